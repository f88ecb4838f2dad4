//! Cages and quads, whose numbers compete for the corners of cells.

use std::collections::HashSet;

use itertools::Itertools;

use super::super::figure::{Colour, Figure, Paint, Point, Stroke, Text};
use super::outline::Patch;
use super::{Signs, Stratum};
use crate::format::geometry::square_at;
use crate::model::{Cell, Digit, Symbols};

const DASHES: Stroke = Stroke { colour: Colour(0x333333), width: 0.02, dash: Some(0.07) };
const TIE: Stroke = Stroke::solid(DASHES.colour, 0.05);
const INSET: f64 = 0.09;
const TOTAL_SIZE: f64 = 0.23;
/// A longer total would reach the dot on its cell's upper edge.
const TOTAL_ROOM: f64 = 0.33;
const MAX_TOTAL: u32 = 999;

const QUAD: Paint =
    Paint { fill: Some(Colour::WHITE), stroke: Some(Stroke::solid(Colour::BLACK, 0.02)) };
const QUAD_RADIUS: f64 = 0.26;
const QUAD_SIZE: f64 = 0.21;

#[derive(Default)]
pub(super) struct Cages {
    caged: HashSet<Cell>,
    /// The cells that have a quad on their top left corner.
    quads: HashSet<Cell>,
}

impl Cages {
    /// Quads must be drawn first, so that totals and necks can keep clear of them.
    pub fn draw(&mut self, total: u32, cells: &[Cell], signs: &mut Signs) -> Option<()> {
        if total > MAX_TOTAL || cells.iter().any(|cell| self.caged.contains(cell)) {
            return None;
        }
        let patch = Patch::new(cells)?;
        let is_covered =
            |[a, b]: [Cell; 2]| self.has_quad_before(Cell::new(b.row, a.column.max(b.column)));
        if patch.necks().any(is_covered) {
            return None;
        }
        if total > 0 {
            let is_tied = |cell| patch.necks().any(|[a, b]| b == cell && a.column < b.column);
            let is_clear = |&cell: &Cell| !self.has_quad_before(cell) && !is_tied(cell);
            let first = cells.iter().copied().sorted().find(is_clear)?;
            signs.add(Stratum::Labels, label(total, first));
            signs.totals.insert(first);
        }
        let paint = Paint::outlined(DASHES);
        let borders = patch.borders(INSET).into_iter();
        signs.add(Stratum::Cages, borders.map(|points| Figure::Polygon { points, paint }));
        let sample = Figure::square(Point::ORIGIN, 0.35, Paint::outlined(DASHES.scaled(2.0)));
        signs.caption.explain([sample], "cage");
        for neck in patch.necks() {
            let [from, to] = neck.map(Point::centre);
            signs.add(Stratum::Cages, [tie(to - from).placed(1.0, (from + to) * 0.5)]);
            let sample = tie(Point::new(1.0, 1.0)).placed(1.6, Point::ORIGIN);
            signs.caption.explain([sample], "joins one cage");
        }
        self.caged.extend(cells);
        Some(())
    }

    /// Whether a quad covers the top left corner of a cell.
    pub fn has_quad_before(&self, cell: Cell) -> bool {
        self.quads.contains(&cell)
    }

    pub fn draw_quad(
        &mut self,
        digits: &[u8],
        cells: &[Cell],
        symbols: &Symbols,
        signs: &mut Signs,
    ) -> Option<()> {
        let (&first, &last) = cells.iter().minmax().into_option()?;
        let square = square_at(first);
        if digits.len() > 4 || !cells.iter().sorted().eq(&square) || !self.quads.insert(last) {
            return None;
        }
        let circle = |centre, radius| Figure::Circle { centre, radius, paint: QUAD };
        let (centre, rows) = (Point::corner(last), digits.chunks(2));
        let middle = (rows.len() - 1) as f64 / 2.0;
        signs.add(Stratum::Labels, [circle(centre, QUAD_RADIUS)]);
        for (place, row) in rows.enumerate() {
            let row = row.iter().filter_map(|&number| Digit::new(number));
            let words = row.map(|digit| symbols.name(digit)).join(" ");
            let at = centre + Point::new(0.0, (place as f64 - middle) * 0.9 * QUAD_SIZE);
            let text = Text::new(words, at, QUAD_SIZE).within(1.45 * QUAD_RADIUS);
            signs.add(Stratum::Labels, [Figure::Text(text)]);
        }
        let digits = Figure::Text(Text::new("1 2", Point::ORIGIN, 0.4));
        signs.caption.explain([circle(Point::ORIGIN, 0.45), digits], "quad");
        Some(())
    }
}

/// Among many dashes a neck is easily missed, so a solid stroke runs through it.
fn tie(slant: Point) -> Figure {
    Figure::Polyline { points: vec![slant * -0.19, slant * 0.19], stroke: TIE }
}

/// A total, on a white ground that breaks the dashes.
fn label(total: u32, cell: Cell) -> [Figure; 2] {
    let text = Text::new(total, Point::ORIGIN, TOTAL_SIZE).within(TOTAL_ROOM);
    let size = Point::new(Text::width_of(&text.words) * text.size + 0.02, 0.9 * TOTAL_SIZE);
    let corner = Point::corner(cell) + Point::new(0.05, 0.05);
    [
        Figure::Rectangle { corner, size, rounding: 0.0, paint: Paint::filled(Colour::WHITE) },
        Figure::Text(Text { at: corner + size * 0.5, ..text }),
    ]
}
