//! The Kropki dots that a grid has.

use itertools::Itertools;

use crate::model::{Cell, Grid, Puzzle, Rule, RuleKind};

/// A dot on every edge that can have one, and has no other sign. `are_all_shown` adds the rules which say so.
pub(super) fn draw(draft: &Puzzle, grid: &Grid, are_all_shown: bool) -> Vec<Rule> {
    let shape = grid.shape();
    let cells = shape.main_cells().filter(|&cell| !shape.is_hole(cell));
    let later = |a: Cell| shape.neighbours(a).filter(move |&b| a < b && !shape.is_hole(b));
    let edges = cells.flat_map(|a| later(a).map(move |b| [a, b]));
    let is_free = |edge: &[Cell; 2]| draft.rules().all(|rule| !rule.cells.iter().sorted().eq(edge));
    let dot = |edge: [Cell; 2]| {
        let both = [RuleKind::Difference(1), RuleKind::Ratio(2)].map(|kind| Rule::new(kind, edge));
        both.into_iter().find(|dot| dot.holds(grid))
    };
    let mut rules = edges.filter(is_free).filter_map(dot).collect_vec();
    if are_all_shown {
        let dotted = rules.iter().flat_map(|dot| dot.cells.clone()).collect_vec();
        let negatives = [RuleKind::NonConsecutive, RuleKind::NoRatio(2)];
        let negatives = negatives.map(|kind| Rule::new(kind, dotted.clone()));
        // An edge that had another sign may lack its dot.
        rules.extend(negatives.into_iter().filter(|rule| rule.holds(grid)));
    }
    rules
}
