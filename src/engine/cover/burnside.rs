//! Burnside's lemma: the number of classes of solutions is the mean number that a symmetry keeps.
//!
//! But for the names of the digits that are not given, a solution is a cover by templates. A cell map keeps
//! it exactly if it permutes the templates. So the solutions that it keeps are the exact covers of the grid by
//! its orbits of templates.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Cells;
use super::count::Kind;
use super::templates::Covering;
use crate::engine::Problem;
use crate::model::{DifferencesOnly, Shape};
use crate::runtime::{Budget, Error, threads};
use crate::symmetry::{CellMap, Group};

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
        let ways = unions(problem.shape(), &covering.templates, map);
        let pieces = ways.keys().copied().sorted_unstable().collect_vec();
        let mut count = 0;
        Kind::Unions(ways).add_covers(&mut count, *size, covering.cells, &pieces, budget)?;
        Ok(count)
    });
    *sum += counts.iter().flatten().sum::<u128>();
    counts.into_iter().try_for_each(|count: Result<_, Error>| count.map(drop))
}

/// The cells of each orbit whose templates do not overlap, and how many orbits cover just those.
fn unions(shape: Shape, templates: &[Cells], map: &CellMap) -> FxHashMap<Cells, u64> {
    let mut ways = FxHashMap::default();
    for &first in templates {
        let mut union = first;
        let mut next = map.apply(shape, first);
        while next > first && next & union == 0 {
            union |= next;
            next = map.apply(shape, next);
        }
        if next == first {
            *ways.entry(union).or_default() += 1;
        }
    }
    ways
}
