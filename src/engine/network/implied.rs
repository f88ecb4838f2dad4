//! Constraints that follow from several rules together. They change no answer, and end searches early.
//!
//! Each comes from an *area* of whole units, whose digits are known. Taking away the sums that
//! nearly fill it leaves the total of a few cells in it or just outside: a killer's innies and
//! outies. Taking away as many other units leaves two parts with the same digits: a jigsaw's leftovers.

use itertools::{Itertools, chain, iproduct};

use super::constraint::{Constraint, Equation, take_away};
use super::lower_grid::uncrossed;
use super::merged::merged;
use crate::model::{Cell, Unit, Units};

/// With larger units, an area is one unit.
const MAX_UNIT_SIZE: usize = 16;

/// More cells than this, left of an area, say too little.
const MAX_LEFT: usize = 8;

/// So many of the shortest sums are kept for each row of the grid.
const SUMS_A_ROW: usize = 4;

pub(super) struct Implied {
    /// Its units, if it comes from an area.
    pub area: Vec<usize>,
    pub constraint: Constraint,
}

impl From<Constraint> for Implied {
    fn from(constraint: Constraint) -> Self {
        Self { area: Vec::new(), constraint }
    }
}

pub(super) fn implied(units: &Units, constraints: &[Constraint]) -> Vec<Implied> {
    let has_sums = constraints.iter().any(|constraint| matches!(constraint, Constraint::Sum(_)));
    let has_regions = (0..units.len()).any(|unit| matches!(units.name(unit), Unit::Region(_)));
    let areas = if has_sums || has_regions { areas(units) } else { Vec::new() };
    chain!(
        sums(units, &areas, constraints),
        leftovers(units, &areas),
        uncrossed(units.shape(), constraints).into_iter().map_into()
    )
    .collect()
}

/// Lists of units: each alone, runs of rows, runs of columns, and two boxes or regions that touch.
fn areas(units: &Units) -> Vec<Vec<usize>> {
    let shape = units.shape();
    let mut areas = (0..units.len()).map(|unit| vec![unit]).collect_vec();
    if shape.unit_size() > MAX_UNIT_SIZE {
        return areas;
    }
    let (rows, columns) = (units.rows(), units.columns());
    for (first, last) in [rows, columns].into_iter().flat_map(Itertools::tuple_combinations) {
        areas.push((first..=last).collect());
    }
    let blocks = units.others().filter(|&unit| {
        matches!(units.name(unit), Unit::Box(_) | Unit::Region(_) | Unit::SubgridBox(_))
    });
    let blocks = blocks.take(shape.area() / shape.unit_size());
    let blocks = blocks.map(|unit| (unit, units.cells(unit).collect_vec())).collect_vec();
    let are_neighbours = |(a, b): (&Cell, &Cell)| a.steps_to(*b) == 1;
    for ((a, first), (b, second)) in blocks.iter().tuple_combinations() {
        if iproduct!(first, second).any(are_neighbours) {
            areas.push(vec![*a, *b]);
        }
    }
    areas
}

/// How often each cell lies in an area.
fn cover(units: &Units, area: &[usize]) -> Vec<i64> {
    let mut weights = vec![0; units.shape().area()];
    let cells = area.iter().flat_map(|&unit| units.members(unit));
    cells.for_each(|&cell| weights[usize::from(cell)] += 1);
    weights
}

fn sums(units: &Units, areas: &[Vec<usize>], constraints: &[Constraint]) -> Vec<Implied> {
    let given = constraints.iter().filter_map(|constraint| match constraint {
        Constraint::Sum(equation) => Some(equation),
        _ => None,
    });
    let given = given.collect_vec();
    let unit_total: usize = (1..=units.shape().digit_count()).sum();
    let rest = |area: &Vec<usize>| {
        let mut weights = cover(units, area);
        let whole = (area.len() * unit_total) as i64;
        let mut take = |sum: &&Equation| Some(take_away(&mut weights, &sum.terms)? * sum.total);
        let taken = given.iter().filter_map(&mut take).reduce(|a, b| a + b)?;
        let is_short = weights.iter().filter(|&&weight| weight != 0).count() <= MAX_LEFT;
        let terms = (0..).zip(weights).filter(|&(_, weight)| weight != 0);
        is_short.then(|| Equation { terms: terms.collect(), total: whole - taken })
    };
    let found = areas.iter().filter(|_| !given.is_empty()).filter_map(|area| {
        let mut equation = rest(area)?;
        if equation.terms.first().is_some_and(|&(_, weight)| weight < 0) {
            equation.terms.iter_mut().for_each(|(_, weight)| *weight = -*weight);
            equation.total = -equation.total;
        }
        Some((equation, area))
    });
    found
        .sorted_by(|(a, _), (b, _)| (a.terms.len(), a).cmp(&(b.terms.len(), b)))
        .dedup_by(|(a, _), (b, _)| a == b)
        .filter(|(equation, _)| !given.contains(&equation))
        .take(SUMS_A_ROW * units.shape().row_count())
        .map(|(equation, area)| Implied {
            area: area.clone(),
            constraint: Constraint::Sum(equation),
        })
        .chain(merged(units, &given).into_iter().map(Constraint::Sum).map_into())
        .collect()
}

fn leftovers(units: &Units, areas: &[Vec<usize>]) -> Vec<Implied> {
    let shape = units.shape();
    let line_count = units.columns().end;
    let regions = (0..units.len()).filter(|&unit| matches!(units.name(unit), Unit::Region(_)));
    let regions = regions
        .take(shape.area() / shape.unit_size())
        .map(|unit| units.members(unit).iter().map(|&cell| (cell, 1)).collect_vec());
    let regions = regions.collect_vec();
    let parts = |area: &Vec<usize>| {
        let mut weights = cover(units, area);
        let taken: i64 = regions.iter().filter_map(|region| take_away(&mut weights, region)).sum();
        let part = |sign: i64| {
            let cells = (0..).zip(&weights).flat_map(|(cell, &w)| (0..w * sign).map(move |_| cell));
            cells.collect_vec()
        };
        let mut parts = [part(1), part(-1)];
        parts.sort();
        (taken == area.len() as i64 && (1..=MAX_LEFT).contains(&parts[0].len())).then_some(parts)
    };
    let lines = areas.iter().filter(|area| area[0] < line_count && !regions.is_empty());
    lines
        .filter_map(|area| Some((parts(area)?, area)))
        .sorted_by_key(|(parts, _)| (parts[0].len(), parts.clone()))
        .dedup_by(|(a, _), (b, _)| a == b)
        .map(|(parts, area)| Implied {
            area: area.clone(),
            constraint: Constraint::SameDigits(parts.concat(), parts[0].len()),
        })
        .collect()
}
