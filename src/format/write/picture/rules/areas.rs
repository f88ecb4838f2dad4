//! Heavy borders around a jigsaw's regions, and shading for other sets of cells.

use std::collections::HashSet;

use itertools::{Itertools, chain, iproduct};

use super::super::figure::{Colour, Figure, Paint, Point};
use super::outline::Patch;
use super::palette::Palette;
use super::{Signs, Stratum};
use crate::model::{Cell, Layout, Rule, RuleKind, Shape};

const RED: Colour = Colour(0xffd9d9);
const BLUE: Colour = Colour(0xd5e8ff);
const GREEN: Colour = Colour(0xd7f3d2);
const YELLOW: Colour = Colour(0xfff5bd);
const TINTS: [Colour; 9] = [
    YELLOW,
    Colour(0xe8dafa),
    Colour(0xffdfba),
    Colour(0xc4f2ec),
    GREEN,
    BLUE,
    RED,
    Colour(0xe6d8bf),
    Colour(0xf7c4ea),
];

#[derive(Default)]
pub(super) struct Areas {
    bordered: HashSet<Cell>,
    shaded: HashSet<Cell>,
    palette: Palette,
    /// How many sets of different digits are shaded.
    sets: usize,
}

impl Areas {
    /// Among boxes, another heavy border would read as theirs.
    pub fn border(&mut self, rule: &Rule, layout: &Layout, signs: &mut Signs) -> Option<()> {
        if layout.shape.has_boxes() || rule.cells.iter().any(|cell| self.bordered.contains(cell)) {
            return None;
        }
        let patch = Patch::new(&rule.cells).filter(|patch| patch.necks().next().is_none())?;
        signs.borders.extend(patch.borders(0.0));
        self.bordered.extend(&rule.cells);
        Some(())
    }

    /// A set has a tint to itself, so its cells need not touch.
    pub fn shade(&mut self, rule: &Rule, layout: &Layout, signs: &mut Signs) -> Option<()> {
        use RuleKind::*;
        let name = rule.kind.name();
        let (meaning, customary) = match rule.kind {
            ColumnIndex => (name.into(), RED),
            RowIndex => (name.into(), BLUE),
            BoxIndex if layout.shape.has_boxes() => (name.into(), GREEN),
            // The boxes that it counts in are not drawn.
            BoxIndex => return None,
            Windoku => (name.into(), YELLOW),
            _ => (format!("{name} #{}", self.sets + 1), YELLOW),
        };
        let cells =
            if rule.kind == Windoku { layout.groups(rule).concat() } else { rule.cells.clone() };
        let colour = self.palette.offer(&meaning, chain([customary], TINTS))?;
        if cells.iter().any(|cell| self.shaded.contains(cell)) {
            return None;
        }
        self.palette.take(&meaning, colour);
        self.sets += usize::from(matches!(rule.kind, Region | Distinct));
        let paint = Paint::filled(colour);
        let square = |&cell| Figure::square(Point::centre(cell), 0.5, paint);
        signs.add(Stratum::Shading, cells.iter().unique().map(square));
        signs.caption.explain([Figure::square(Point::ORIGIN, 0.45, paint)], meaning);
        self.shaded.extend(cells);
        Some(())
    }

    /// Cells that bordered regions leave over would look like one more region.
    pub fn mark_strays(&self, shape: Shape, signs: &mut Signs) {
        if self.bordered.is_empty() || self.bordered.len() == shape.main_area() {
            return;
        }
        // Dots, since the cells may have a tint already.
        let dots = |centre: Point| {
            let steps = iproduct!([-0.36, 0.36], [-0.36, 0.36]);
            let paint = Paint::filled(Colour::GREY);
            steps.map(move |(x, y)| Figure::square(centre + Point::new(x, y), 0.04, paint))
        };
        let strays = shape
            .main_cells()
            .filter(|&cell| !self.bordered.contains(&cell) && !shape.is_hole(cell));
        signs.add(Stratum::Diagonals, strays.map(Point::centre).flat_map(dots));
        signs.caption.explain(dots(Point::ORIGIN), "in no bordered region");
    }
}
