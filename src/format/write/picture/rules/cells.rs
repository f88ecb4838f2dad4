//! Signs within one cell: letters on clones, and the shapes for odd and even.

use std::collections::HashMap;

use itertools::Itertools;

use super::super::figure::{Colour, Figure, Paint, Point, Text};
use super::cages::Cages;
use super::routes::Routes;
use super::{Signs, Stratum};
use crate::model::{Cell, Digit, Puzzle};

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

/// A disc where the pencil marks are just the odd digits, and a square for the even ones.
pub(super) fn draw_parities(puzzle: &Puzzle, routes: &Routes, signs: &mut Signs) {
    let shape = puzzle.shape();
    let digits_from = |first| (first..shape.digit_count()).step_by(2).map(Digit::from_index);
    // On a thermometer either would pass for a bulb.
    for cell in puzzle.blanks().filter(|&cell| !routes.visits(cell, Stratum::Thermometers)) {
        let (sign, meaning) = match puzzle.marks(cell) {
            marks if marks.iter().eq(digits_from(0)) => {
                (Figure::Circle { centre: Point::ORIGIN, radius: 0.36, paint: PARITY }, "odd")
            }
            marks if marks.iter().eq(digits_from(1)) => {
                (Figure::square(Point::ORIGIN, 0.33, PARITY), "even")
            }
            _ => continue,
        };
        signs.add(Stratum::Shading, [sign.clone().placed(1.0, Point::centre(cell))]);
        signs.caption.explain([sign], meaning);
        signs.parities.insert(cell);
    }
}
