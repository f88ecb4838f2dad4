//! Rules that mean no more than other rules together.

use std::borrow::Cow;
use std::iter::zip;

use itertools::{Itertools, chain};

use super::shaping::{COLOURS, LACKED_BY_BOXES, LACKED_BY_COLUMNS, LACKED_BY_ROWS, ZERO};
use super::{Layout, Rule, RuleKind};
use crate::model::{Cell, Unit};

impl Layout {
    /// The rules that a rule is made of, if any.
    pub fn parts<'a>(&self, rule: &'a Rule) -> Cow<'a, [Rule]> {
        match rule.kind {
            RuleKind::Doppelganger => self.doppelganger().into(),
            RuleKind::YinYang => self.yin_yang().into(),
            _ => rule.kind.inner().into(),
        }
    }

    fn cells_of_layer(&self, name: &str) -> Vec<Cell> {
        self.shape.layer(name).map_or(Vec::new(), |layer| layer.cells().collect())
    }

    fn yin_yang(&self) -> Vec<Rule> {
        let first = *self.shape.values().start() as u8;
        let colours = [first, first + 1];
        let cells = self.cells_of_layer(COLOURS);
        let coloured = cells.iter().map(|&cell| one_of(colours, cell));
        let areas = colours.map(|colour| {
            Rule::new(RuleKind::Connected { size: 0, digits: vec![colour] }, [cells[0]])
        });
        let mixed = |square| Rule::new(RuleKind::Quad(colours.to_vec()), square);
        chain!(coloured, areas, self.blocks([2, 2], &cells).into_iter().map(mixed)).collect()
    }

    fn doppelganger(&self) -> Vec<Rule> {
        let shape = self.shape;
        let not_zero = |cell| one_of(1..=shape.side() as u8, cell);
        let mut families =
            vec![(LACKED_BY_ROWS, Unit::Row as fn(u8) -> Unit), (LACKED_BY_COLUMNS, Unit::Column)];
        let mut zeros = self.cells_of_layer(ZERO);
        if shape.has_boxes() {
            families.push((LACKED_BY_BOXES, Unit::Box));
        } else {
            zeros.extend(self.cells_of_layer(LACKED_BY_BOXES));
        }
        let mut rules = zeros.into_iter().map(|cell| one_of([0], cell)).collect_vec();
        let mut lacked_at = vec![Vec::new(); shape.main_area()];
        for (name, unit) in families {
            let lacked = self.cells_of_layer(name);
            for (&own, number) in zip(&lacked, 0..) {
                let cells = shape.cells_of(unit(number));
                cells.clone().for_each(|cell| lacked_at[shape.index(cell)].push(own));
                rules.push(not_zero(own));
                rules.push(Rule::new(RuleKind::Distinct, cells.chain([own])));
            }
            rules.push(Rule::new(RuleKind::Distinct, lacked));
        }
        for (cell, lacked) in zip(shape.main_cells(), lacked_at) {
            rules.push(
                RuleKind::AnyOf(vec![not_zero(cell), Rule::new(RuleKind::Distinct, lacked)]).into(),
            );
        }
        rules
    }
}

fn one_of(values: impl IntoIterator<Item = u8>, cell: Cell) -> Rule {
    Rule::new(RuleKind::Table(values.into_iter().collect()), [cell])
}
