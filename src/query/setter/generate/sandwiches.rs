//! The sandwich totals that a grid has.

use itertools::Itertools;

use crate::model::{Grid, Rule, RuleKind, Unit};

/// One for each row and each column.
pub(super) fn draw(grid: &Grid) -> Vec<Rule> {
    let shape = grid.shape();
    let lines = 0..shape.side() as u8;
    let sandwich = |unit: Unit| {
        let cells = shape.cells_of(unit).collect_vec();
        let mut totals = 0..(shape.side() * shape.side()) as u32;
        totals.find_map(|total| {
            Some(Rule::new(RuleKind::Sandwich(total), cells.clone()))
                .filter(|rule| rule.holds(grid))
        })
    };
    lines.clone().map(Unit::Row).chain(lines.map(Unit::Column)).filter_map(sandwich).collect()
}
