//! The board for every shape: naked singles, hidden singles and locked candidates. Matching
//! costs too much to repeat at every guess, so it runs on loading, and thus whenever a scout is asked.
//!
//! Every change is the removal of one candidate. The trail of removals is at once the queue of
//! consequences to draw and the record for undoing them, so nothing is copied and nothing recurses.

use std::iter::zip;
use std::rc::Rc;

use super::geometry::{CROSSING, Geometry, Places, ones};
use super::{Board, Branching, matching};
use crate::grid::{Cell, Digit, DigitSet, Grid, Numbers, Puzzle, Shape};

/// The `spare` of a cell with one candidate: above that of any open cell.
const SETTLED: u8 = u8::MAX;

#[derive(Clone)]
pub(crate) struct GeneralBoard {
    geometry: Rc<Geometry>,
    candidates: Vec<DigitSet>,
    /// For each cell, its number of candidates less two, wrapping.
    spare: Vec<u8>,
    /// For each unit and digit, where the digit may go: `candidates` seen the other way round.
    places: Vec<Places>,
    trail: Vec<Removal>,
    /// The length of the trail before each placement.
    checkpoints: Vec<usize>,
}

#[derive(Clone, Copy)]
struct Removal {
    cell: u16,
    digit: Digit,
}

/// A cell or a digit of a unit has nowhere left to go.
struct Contradiction;

impl GeneralBoard {
    #[inline]
    pub fn geometry(&self) -> &Geometry {
        &self.geometry
    }

    #[inline]
    pub fn candidates_at(&self, cell: usize) -> DigitSet {
        self.candidates[cell]
    }

    #[inline]
    pub fn places(&self, unit: usize, digit: Digit) -> Places {
        self.places[self.slot(unit, digit)]
    }

    #[inline]
    fn slot(&self, unit: usize, digit: Digit) -> usize {
        unit * self.geometry.shape.side() + digit.index()
    }

    /// Flips a candidate in both views.
    #[inline]
    fn toggle(&mut self, cell: usize, digit: Digit) {
        let candidates = &mut self.candidates[cell];
        *candidates = DigitSet::from_bits(candidates.bits() ^ DigitSet::from(digit).bits());
        for seat in self.geometry.seats[cell] {
            let slot = self.slot(seat.unit.into(), digit);
            self.places[slot] ^= 1 << seat.place;
        }
    }

    #[inline]
    fn remove(&mut self, cell: usize, digit: Digit) {
        self.toggle(cell, digit);
        self.spare[cell] = self.spare[cell].wrapping_sub(1);
        self.trail.push(Removal { cell: cell as u16, digit });
    }

    fn keep_only(&mut self, cell: usize, digit: Digit) {
        for other in self.candidates[cell] - digit.into() {
            self.remove(cell, other);
        }
    }

    /// Removes a digit from a unit, except at the `kept` places.
    #[inline]
    fn confine(&mut self, unit: usize, digit: Digit, kept: Places) {
        for place in ones(self.places(unit, digit) & !kept) {
            self.remove(self.geometry.members(unit)[place].into(), digit);
        }
    }

    /// A cell with one candidate takes it from its peers.
    #[inline]
    fn review_cell(&mut self, cell: usize) -> Result<(), Contradiction> {
        let candidates = self.candidates[cell];
        if let Some(digit) = candidates.only() {
            for seat in self.geometry.seats[cell] {
                self.confine(seat.unit.into(), digit, 1 << seat.place);
            }
        }
        if candidates.is_empty() { Err(Contradiction) } else { Ok(()) }
    }

    /// A digit with one place takes that cell. One whose places all lie in a crossing unit leaves
    /// the rest of that unit.
    #[inline(always)]
    fn review_unit(&mut self, kind: usize, unit: usize, digit: Digit) -> Result<(), Contradiction> {
        let places = self.places(unit, digit);
        if places == 0 {
            return Err(Contradiction);
        }
        let first = places.trailing_zeros() as u8;
        let cell = usize::from(self.geometry.members(unit)[usize::from(first)]);
        if places & (places - 1) == 0 {
            self.keep_only(cell, digit);
            return Ok(());
        }
        for &crossing in CROSSING[kind] {
            if places & !self.geometry.overlap(kind, crossing, first) == 0 {
                let seat = self.geometry.seats[cell][crossing];
                let shared = self.geometry.overlap(crossing, kind, seat.place);
                self.confine(seat.unit.into(), digit, shared);
            }
        }
        Ok(())
    }

    /// Draws the consequences of the trail from `next` on, including those that it adds.
    fn propagate(&mut self, mut next: usize) -> Result<(), Contradiction> {
        while let Some(&Removal { cell, digit }) = self.trail.get(next) {
            self.review_cell(cell.into())?;
            let [row, column, block] = self.geometry.seats[usize::from(cell)];
            self.review_unit(0, row.unit.into(), digit)?;
            self.review_unit(1, column.unit.into(), digit)?;
            self.review_unit(2, block.unit.into(), digit)?;
            next += 1;
        }
        Ok(())
    }

    fn review_all(&mut self) -> Result<(), Contradiction> {
        let shape = self.geometry.shape;
        (0..shape.area()).try_for_each(|cell| self.review_cell(cell))?;
        for unit in 0..self.geometry.unit_count() {
            for digit in shape.digits() {
                self.review_unit(unit / shape.side(), unit, digit)?;
            }
        }
        self.propagate(0)
    }

    /// Removes what no pairing of a unit's cells and digits can use, until nothing changes.
    fn match_all(&mut self) -> Result<(), Contradiction> {
        let units = self.geometry.unit_count();
        let (mut unit, mut unchanged) = (0, 0);
        while unchanged < units {
            let members = self.geometry.members(unit).iter().map(|&cell| usize::from(cell));
            let open = members.filter(|&cell| self.spare[cell] != SETTLED);
            let (cells, before): (Vec<_>, Vec<_>) =
                open.map(|cell| (cell, self.candidates[cell])).unzip();
            let checkpoint = self.trail.len();
            for (cell, kept) in zip(cells, matching::supported(&before).ok_or(Contradiction)?) {
                (self.candidates[cell] - kept).iter().for_each(|digit| self.remove(cell, digit));
            }
            self.propagate(checkpoint)?;
            unchanged = if self.trail.len() == checkpoint { unchanged + 1 } else { 0 };
            unit = (unit + 1) % units;
        }
        Ok(())
    }
}

impl Board for GeneralBoard {
    fn load(puzzle: &Puzzle) -> Option<Self> {
        let shape = puzzle.shape();
        let mut board = Self {
            geometry: Rc::new(Geometry::new(shape)),
            candidates: vec![DigitSet::EMPTY; shape.area()],
            spare: Vec::with_capacity(shape.area()),
            places: vec![0; 3 * shape.area()],
            trail: Vec::new(),
            checkpoints: Vec::new(),
        };
        // Far quicker than removing each given from its peers one by one.
        let start = super::PlainBoard::load(puzzle)?;
        for (index, cell) in shape.cells().enumerate() {
            let candidates = start.candidates(cell);
            candidates.iter().for_each(|digit| board.toggle(index, digit));
            board.spare.push((candidates.len() as u8).wrapping_sub(2));
        }
        board.review_all().and_then(|()| board.match_all()).ok()?;
        board.trail.clear();
        Some(board)
    }

    fn shape(&self) -> Shape {
        self.geometry.shape
    }

    fn open_cell(&self, branching: Branching) -> Option<Cell> {
        let most = match branching {
            Branching::ReadingOrder => SETTLED - 1,
            Branching::MostConstrained => self.spare.iter().copied().fold(SETTLED - 1, u8::min),
        };
        self.spare.iter().position(|&spare| spare <= most).map(|index| self.shape().cell(index))
    }

    fn candidates(&self, cell: Cell) -> DigitSet {
        self.candidates[self.shape().index(cell)]
    }

    fn place(&mut self, cell: Cell, digit: Digit) -> bool {
        let checkpoint = self.trail.len();
        self.checkpoints.push(checkpoint);
        self.keep_only(self.shape().index(cell), digit);
        let fits = self.propagate(checkpoint).is_ok();
        if !fits {
            self.undo();
        }
        fits
    }

    fn undo(&mut self) {
        let checkpoint = self.checkpoints.pop().expect("there is a placement to undo");
        for index in checkpoint..self.trail.len() {
            let Removal { cell, digit } = self.trail[index];
            self.toggle(cell.into(), digit);
            self.spare[usize::from(cell)] = self.spare[usize::from(cell)].wrapping_add(1);
        }
        self.trail.truncate(checkpoint);
    }

    fn forget_history(&mut self) {
        self.trail.clear();
        self.checkpoints.clear();
    }

    fn grid(&self) -> Grid {
        let numbers = self.candidates.iter().map(|digits| digits.first().map_or(0, Digit::get));
        Grid::from_solved(Numbers::collect(self.shape(), numbers))
    }
}
