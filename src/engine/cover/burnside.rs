//! Burnside's lemma: the number of classes of solutions is the mean number that a symmetry keeps.
//!
//! But for the names of the digits that are not given, a solution is a cover by templates. A cell map keeps
//! it exactly if it permutes the templates. So the solutions that it keeps are the exact covers of the grid by
//! its orbits of templates.

use itertools::Itertools;

use super::Cells;
use super::count::steps_to_sift;
use super::templates::Covering;
use crate::engine::Problem;
use crate::model::{DifferencesOnly, Shape};
use crate::runtime::{Budget, Error, threads};
use crate::symmetry::{CellMap, Group};

/// The cells of an orbit whose templates do not overlap, and how many orbits cover just those.
#[derive(Clone, Copy)]
struct Union {
    cells: Cells,
    ways: u64,
}

/// Adds to `sum` the covers that each map of a problem's group keeps, but for the identity: if the budget
/// runs out, those counted so far. The shape must [suit](super::suits), and no cell has pencil marks.
pub(crate) fn add_kept(
    sum: &mut u128,
    problem: DifferencesOnly<Problem>,
    group: &Group,
    threads: usize,
    budget: &mut Budget,
) -> Result<(), Error> {
    let covering = Covering::new(&problem, usize::MAX).map_err(|_| Error::OutOfReach)?;
    let classes = group.classes(budget)?;
    // Conjugate maps keep equally many.
    let counts = threads::map(&classes[1..], threads, budget, |(map, size), budget| {
        budget.pay(covering.templates.len() as u64 / 4)?;
        let mut unions = unions(problem.shape(), &covering.templates, map);
        Ok(size * u128::from(covers(covering.cells, &mut unions, 0, budget)?))
    });
    *sum += counts.iter().flatten().sum::<u128>();
    counts.into_iter().try_for_each(|count: Result<_, Error>| count.map(drop))
}

/// In the order of their first cells.
fn unions(shape: Shape, templates: &[Cells], map: &CellMap) -> Vec<Union> {
    let orbit = |&first: &Cells| {
        let mut union = first;
        let mut next = map.apply(shape, first);
        while next > first && next & union == 0 {
            union |= next;
            next = map.apply(shape, next);
        }
        (next == first).then_some(union)
    };
    let all = templates.iter().filter_map(orbit).sorted_by_key(|cells| !cells.reverse_bits());
    all.dedup_with_count().map(|(ways, cells)| Union { cells, ways: ways as u64 }).collect()
}

/// The ways to cover `open` by the unions from `start` on, which all lie within it.
///
/// These searches are so shallow that a [matrix](super::matrix) would double their time.
fn covers(
    open: Cells,
    unions: &mut Vec<Union>,
    start: usize,
    budget: &mut Budget,
) -> Result<u64, Error> {
    let end = unions.len();
    let first_cell = open & open.wrapping_neg();
    let others = start + unions[start..].partition_point(|union| union.cells & first_cell != 0);
    let mut count = 0;
    for index in start..others {
        let Union { cells: taken, ways } = unions[index];
        budget.pay(steps_to_sift(&unions[others..]))?;
        let mut covered = taken;
        for other in others..end {
            if unions[other].cells & taken == 0 {
                covered |= unions[other].cells;
                unions.push(unions[other]);
            }
        }
        if taken == open {
            count += ways;
        } else if covered == open {
            count += ways * covers(open ^ taken, unions, end, budget)?;
        }
        unions.truncate(end);
    }
    Ok(count)
}
