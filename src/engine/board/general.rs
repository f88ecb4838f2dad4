//! The board for any units at any side: naked singles, hidden singles and locked candidates. Matching
//! costs too much to repeat at every guess, so it runs on loading, and thus whenever a scout is asked.
//!
//! Every change is the removal of one candidate. The trail of removals is at once the queue of
//! consequences to draw and the record for undoing them, so nothing is copied and nothing recurses.

use std::iter::zip;
use std::sync::Arc;

use super::{Board, Branching, matching};
use crate::engine::Problem;
use crate::engine::geometry::Geometry;
use crate::engine::propagators::DeadEnd;
use crate::model::{
    Digit, DigitSet, Grid, Index, Marks, Numbers, Places, Shape, Units, UnitsOnly, ones,
};

/// The `spare` of a cell with one candidate: above that of any open cell.
const SETTLED: u8 = u8::MAX;

#[derive(Clone)]
pub(crate) struct GeneralBoard {
    geometry: Arc<Geometry>,
    state: State,
    /// The length of the trail before each placement.
    checkpoints: Vec<usize>,
}

#[derive(Clone)]
struct State {
    digit_count: usize,
    candidates: Vec<DigitSet>,
    /// For each cell, its number of candidates less two, wrapping.
    spare: Vec<u8>,
    /// For each unit and digit, where the digit may go: `candidates` seen the other way round.
    places: Vec<Places>,
    trail: Vec<Removal>,
}

#[derive(Clone, Copy)]
struct Removal {
    cell: Index,
    digit: Digit,
}

impl GeneralBoard {
    /// The board of a problem, or `None` if it is seen at once to have no solution.
    pub fn load(problem: UnitsOnly<Problem>) -> Option<Self> {
        let shape = problem.shape();
        let geometry = problem.geometry();
        let mut state = State {
            digit_count: shape.digit_count(),
            candidates: vec![DigitSet::EMPTY; shape.area()],
            spare: Vec::with_capacity(shape.area()),
            places: vec![0; geometry.units.len() * shape.digit_count()],
            trail: Vec::new(),
        };
        for (cell, candidates) in beside_givens(&geometry.units, problem.marks()).enumerate() {
            candidates.iter().for_each(|digit| state.toggle(&geometry.units, cell, digit));
            state.spare.push((candidates.len() as u8).wrapping_sub(2));
        }
        state.review_all(&geometry).and_then(|()| state.match_all(&geometry)).ok()?;
        state.trail.clear();
        Some(Self { geometry, state, checkpoints: Vec::new() })
    }

    #[inline]
    pub fn units(&self) -> &Arc<Units> {
        &self.geometry.units
    }

    pub fn open_cells(&self) -> usize {
        self.state.spare.iter().filter(|&&spare| spare != SETTLED).count()
    }

    /// Whether a digit is one of several candidates of a cell.
    #[inline]
    pub fn is_open(&self, cell: usize, digit: Digit) -> bool {
        let bytes = self.state.candidates[cell].bits().to_le_bytes();
        let is_candidate = bytes[digit.index() / 8 % bytes.len()] >> (digit.index() % 8) & 1 == 1;
        is_candidate & (self.state.spare[cell] != SETTLED)
    }

    #[inline]
    pub fn places(&self, unit: usize, digit: Digit) -> Places {
        self.state.places(unit, digit)
    }
}

/// Each cell's marks without the givens of its units. That is far quicker than removing them one by one.
fn beside_givens(units: &Units, marks: &Marks) -> impl Iterator<Item = DigitSet> {
    let givens_of =
        |unit| units.members(unit).iter().filter_map(|&cell| marks.given(cell)).collect();
    let givens: Vec<DigitSet> = (0..units.len()).map(givens_of).collect();
    marks.shape().indices().map(move |cell| {
        let seats = units.seats(cell.into()).iter().filter(|_| marks.given(cell).is_none());
        seats.fold(marks.get(cell), |digits, seat| digits - givens[usize::from(seat.unit)])
    })
}

impl State {
    #[inline]
    fn places(&self, unit: usize, digit: Digit) -> Places {
        self.places[unit * self.digit_count + digit.index()]
    }

    /// Flips a candidate in both views.
    #[inline(always)]
    fn toggle(&mut self, units: &Units, cell: usize, digit: Digit) {
        let candidates = &mut self.candidates[cell];
        *candidates = DigitSet::from_bits(candidates.bits() ^ DigitSet::from(digit).bits());
        for seat in units.seats(cell) {
            self.places[usize::from(seat.unit) * self.digit_count + digit.index()] ^=
                1 << seat.place;
        }
    }

    #[inline(always)]
    fn remove(&mut self, units: &Units, cell: usize, digit: Digit) {
        self.toggle(units, cell, digit);
        self.spare[cell] = self.spare[cell].wrapping_sub(1);
        self.trail.push(Removal { cell: cell as Index, digit });
    }

    fn keep_only(&mut self, units: &Units, cell: usize, digits: DigitSet) {
        for other in self.candidates[cell] - digits {
            self.remove(units, cell, other);
        }
    }

    /// Removes a digit from a unit, except at the `kept` places.
    #[inline(always)]
    fn confine(&mut self, units: &Units, unit: usize, digit: Digit, kept: Places) {
        for place in ones(self.places(unit, digit) & !kept) {
            self.remove(units, units.members(unit)[place].into(), digit);
        }
    }

    /// A cell with one candidate takes it from its peers.
    #[inline(always)]
    fn review_cell(&mut self, units: &Units, cell: usize) -> Result<(), DeadEnd> {
        let candidates = self.candidates[cell];
        if let Some(digit) = candidates.only() {
            for seat in units.seats(cell) {
                self.confine(units, seat.unit.into(), digit, 1 << seat.place);
            }
        }
        if candidates.is_empty() { Err(DeadEnd) } else { Ok(()) }
    }

    /// A digit with one place takes that cell. One whose places all lie in a crossing unit leaves
    /// the rest of that unit.
    #[inline(always)]
    fn review_unit(
        &mut self,
        geometry: &Geometry,
        unit: usize,
        digit: Digit,
    ) -> Result<(), DeadEnd> {
        let units = &*geometry.units;
        let places = self.places(unit, digit);
        if places == 0 {
            return Err(DeadEnd);
        }
        let first = places.trailing_zeros() as usize;
        if places & (places - 1) == 0 {
            self.keep_only(units, units.members(unit)[first].into(), digit.into());
            return Ok(());
        }
        for crossing in geometry.crossings(unit, first) {
            if places & !crossing.here == 0 {
                self.confine(units, crossing.other.into(), digit, crossing.there);
            }
        }
        Ok(())
    }

    /// Draws the consequences of the trail from `next` on, including those that it adds.
    fn propagate(&mut self, geometry: &Geometry, mut next: usize) -> Result<(), DeadEnd> {
        while let Some(&Removal { cell, digit }) = self.trail.get(next) {
            self.review_cell(&geometry.units, cell.into())?;
            for seat in geometry.units.seats(cell.into()) {
                self.review_unit(geometry, seat.unit.into(), digit)?;
            }
            next += 1;
        }
        Ok(())
    }

    fn review_all(&mut self, geometry: &Geometry) -> Result<(), DeadEnd> {
        let units = &*geometry.units;
        let shape = units.shape();
        (0..shape.area()).try_for_each(|cell| self.review_cell(units, cell))?;
        for unit in 0..units.len() {
            for digit in shape.digits() {
                self.review_unit(geometry, unit, digit)?;
            }
        }
        self.propagate(geometry, 0)
    }

    /// Removes what no pairing of a unit's cells and digits can use, until nothing changes.
    fn match_all(&mut self, geometry: &Geometry) -> Result<(), DeadEnd> {
        let units = &*geometry.units;
        let mut unit = 0;
        let mut unchanged = 0;
        while unchanged < units.len() {
            let members = units.members(unit).iter().map(|&cell| usize::from(cell));
            let open = members.filter(|&cell| self.spare[cell] != SETTLED);
            let (cells, before): (Vec<_>, Vec<_>) =
                open.map(|cell| (cell, self.candidates[cell])).unzip();
            let checkpoint = self.trail.len();
            for (cell, kept) in zip(cells, matching::supported(&before).ok_or(DeadEnd)?) {
                self.keep_only(units, cell, kept);
            }
            self.propagate(geometry, checkpoint)?;
            unchanged = if self.trail.len() == checkpoint { unchanged + 1 } else { 0 };
            unit = (unit + 1) % units.len();
        }
        Ok(())
    }
}

impl Board for GeneralBoard {
    fn shape(&self) -> Shape {
        self.units().shape()
    }

    fn open_cell(&self, branching: Branching) -> Option<Index> {
        let spare = &self.state.spare;
        let most = match branching {
            Branching::ReadingOrder => SETTLED - 1,
            Branching::MostConstrained => spare.iter().copied().fold(SETTLED - 1, u8::min),
        };
        spare.iter().position(|&spare| spare <= most).map(|cell| cell as Index)
    }

    #[inline]
    fn candidates(&self, cell: Index) -> DigitSet {
        self.state.candidates[usize::from(cell)]
    }

    fn place(&mut self, cell: Index, digit: Digit) -> bool {
        let checkpoint = self.state.trail.len();
        self.checkpoints.push(checkpoint);
        self.state.keep_only(&self.geometry.units, cell.into(), digit.into());
        let fits = self.state.propagate(&self.geometry, checkpoint).is_ok();
        if !fits {
            self.undo();
        }
        fits
    }

    fn undo(&mut self) {
        let checkpoint = self.checkpoints.pop().expect("there is a placement to undo");
        let state = &mut self.state;
        for index in checkpoint..state.trail.len() {
            let Removal { cell, digit } = state.trail[index];
            state.toggle(&self.geometry.units, cell.into(), digit);
            state.spare[usize::from(cell)] = state.spare[usize::from(cell)].wrapping_add(1);
        }
        state.trail.truncate(checkpoint);
    }

    fn forget_history(&mut self) {
        self.state.trail.clear();
        self.checkpoints.clear();
    }

    fn grid(&self) -> Grid {
        let numbers = self.state.candidates.iter().map(|set| set.first().map_or(0, Digit::get));
        Grid::from_solved(Numbers::collect(self.shape(), numbers))
    }
}
