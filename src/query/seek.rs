//! From an index to its solution, cell by cell: whole branches are counted and passed.

use super::count::count;
use super::descent::rough_count;
use super::inquiry::Inquiry;
use super::walk::Walk;
use crate::engine::{Branches, Problem, strategy};
use crate::model::{Grid, Shape};
use crate::runtime::Error;

/// Once a seek has begun, so few solutions are quicker to walk past than to count by a sum.
const SHORT: u128 = 1 << 13;

/// An estimate that is carried down from fork to fork is renewed when it comes within so many times the index.
const DRIFT: f64 = 1e4;

/// Where a seek counts from.
#[derive(Clone, Copy)]
pub(super) enum Origin<'a> {
    /// The first solution, of so many if that is known.
    Start { total: Option<u128> },
    /// The solution that follows this one.
    After(&'a Grid),
}

/// Whether walking so far is quicker than a jump, whose estimates take longer in a larger grid.
pub(super) fn is_near(shape: Shape, distance: u128) -> bool {
    distance <= 128 * (shape.area() * shape.digit_count()) as u128
}

/// The solution at `index`, in lexicographic order.
pub(super) fn seek(
    inquiry: &mut Inquiry,
    problem: &Problem,
    origin: Origin,
    mut index: u128,
) -> Result<Option<Grid>, Error> {
    let after = if let Origin::After(grid) = origin { Some(grid) } else { None };
    if is_near(problem.shape(), index) {
        return walk_past(inquiry, Walk::after(problem, after), &mut index);
    }
    let Some(mut branches) = Branches::between(problem, after, None) else { return Ok(None) };
    if let Origin::Start { total: Some(total) } = origin {
        branches.set_size(total);
    }
    // For each fork above, an estimate for one of its branches.
    let mut shares = Vec::new();
    loop {
        shares.truncate(branches.path().len());
        let mut estimate = shares.last().copied().unwrap_or(0.0);
        let has_origin = after.is_some_and(|grid| branches.contains(grid));
        let way = match has_origin || branches.path().is_empty() {
            true => Way::Enter,
            false => choose_way(inquiry, &mut branches, &mut estimate, index)?,
        };
        match way {
            Way::Pass(size) => index -= size,
            Way::Enter => match branches.split(&mut inquiry.budget)? {
                Some(digits) => shares.push(estimate / digits.len() as f64),
                // It is one solution, and the index lies far beyond.
                None => index -= u128::from(!has_origin),
            },
            Way::Walk => {
                match walk_past(inquiry, Walk::after(&branches.problem(), None), &mut index)? {
                    None => {}
                    found => return Ok(found),
                }
            }
        }
        if !branches.advance() {
            return Ok(None);
        }
    }
}

/// What is done with a branch.
enum Way {
    /// It has so many solutions, all before the index.
    Pass(u128),
    Enter,
    Walk,
}

/// `estimate` is the branch's rough size, which it may renew.
fn choose_way(
    inquiry: &mut Inquiry,
    branches: &mut Branches,
    estimate: &mut f64,
    index: u128,
) -> Result<Way, Error> {
    let branch = branches.problem();
    // A count that walks is no quicker than passing the branch, and is lost if the index is there.
    let (is_far, margin) = match strategy(&branch).counter.only_walks() {
        true => (!is_near(branch.shape(), index), 0.5),
        false => (index > SHORT, 2.0),
    };
    // A branch that seems to hold the index is entered without a count. Were the guess
    // wrong, its own branches would be passed one by one.
    if branches.size().is_none() && is_far && *estimate < DRIFT * index as f64 {
        *estimate = rough_count(&branch, &mut inquiry.budget)?;
        if *estimate < margin * index as f64
            && let Some(size) = count(inquiry, &branch, index.saturating_add(1))?.settled()?
        {
            branches.set_size(size);
        }
    }
    Ok(match branches.size() {
        Some(size) if size <= index => Way::Pass(size),
        _ if is_far => Way::Enter,
        _ => Way::Walk,
    })
}

/// The solution at `index` in a walk. If there is none, `index` is less by all that are there.
fn walk_past(
    inquiry: &mut Inquiry,
    mut walk: Walk,
    index: &mut u128,
) -> Result<Option<Grid>, Error> {
    let mut passed = 0;
    walk.pass(&mut passed, *index, &mut inquiry.budget)?.settled()?;
    *index -= passed;
    walk.next(&mut inquiry.budget)
}
