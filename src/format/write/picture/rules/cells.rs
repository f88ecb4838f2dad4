//! Signs within one cell: letters on clones, and the shapes for odd and even.

use std::collections::HashMap;

use itertools::Itertools;

use super::super::figure::{Colour, Figure, Paint, Point, Text};
use super::cages::Cages;
use super::routes::Routes;
use super::{Signs, Stratum};
use crate::model::{Cell, DigitSet, Parity, Shape};

const PARITY: Paint = Paint::filled(Colour(0xdddddd));
const TAG: Paint = Paint::filled(Colour(0xffe2a8));
/// The bottom right corner, which totals and dots leave free.
const TAG_PLACE: Point = Point::new(0.82, 0.82);
const TAG_RADIUS: f64 = 0.14;
/// Without the letters that pass for digits.
const LETTERS: &[u8] = b"abcdefghjkmnpqrstuvwxyzACDEFGHJKLMNPQRTUWY";

#[derive(Default)]
pub(super) struct Clones {
    letters: HashMap<Cell, u8>,
    sets: usize,
}

impl Clones {
    /// Gives one letter to cells that all hold one digit: the letter that some of them have, or a new
    /// one. Quads must be drawn first, since they cover corners.
    pub fn draw(&mut self, cells: &[Cell], cages: &Cages, signs: &mut Signs) -> Option<()> {
        let bare =
            cells.iter().filter(|cell| !self.letters.contains_key(cell)).unique().collect_vec();
        let is_covered =
            |cell: &&Cell| cages.has_quad_before(Cell::new(cell.row + 1, cell.column + 1));
        if bare.is_empty() || bare.iter().any(is_covered) {
            return None;
        }
        let known =
            cells.iter().filter_map(|cell| self.letters.get(cell)).dedup().at_most_one().ok()?;
        let &letter = known.or(LETTERS.get(self.sets))?;
        self.sets += usize::from(known.is_none());
        for &cell in bare {
            let place = Point::corner(cell) + TAG_PLACE;
            signs.add(Stratum::Cages, tag(letter).map(|part| part.placed(1.0, place)));
            self.letters.insert(cell, letter);
        }
        let sample = tag(LETTERS[0]).map(|part| part.placed(2.8, Point::ORIGIN));
        signs.caption.explain(sample, "same letter, same digit");
        Some(())
    }
}

fn tag(letter: u8) -> [Figure; 2] {
    let text = Text::new(char::from(letter), Point::new(0.0, -0.015), 1.6 * TAG_RADIUS);
    [Figure::square(Point::ORIGIN, TAG_RADIUS, TAG), Figure::Text(text)]
}

/// A disc where just the odd digits are allowed, or a square for the even ones.
pub(super) fn draw_parity(
    (cell, marks): (Cell, DigitSet),
    shape: Shape,
    routes: &Routes,
    signs: &mut Signs,
) -> Option<()> {
    // On a thermometer either would pass for a bulb.
    let parity =
        Parity::of(marks, shape).filter(|_| !routes.visits(cell, Stratum::Thermometers))?;
    let sign = match parity {
        Parity::Odd => Figure::Circle { centre: Point::ORIGIN, radius: 0.36, paint: PARITY },
        Parity::Even => Figure::square(Point::ORIGIN, 0.33, PARITY),
    };
    signs.add(Stratum::Shading, [sign.clone().placed(1.0, Point::centre(cell))]);
    signs.caption.explain([sign], parity.name());
    Some(())
}
