//! The scout for loose grids: local search over partial grids without clashes. It proves nothing.
//!
//! A *need* is a cell without a digit, or a unit without some digit. A move picks a need at random
//! and meets it in the way that evicts the fewest cells. Evicting one keeps the count of holes, and
//! is always done; evicting more is the noise that shakes the search out of a dead end.

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use crate::board::{Board, GeneralBoard, ones};
use crate::grid::{Digit, Grid, Numbers};

/// The chance of a bad move is this over the number of cells, and changes with each epoch. Too
/// much noise melts a large grid, and too little freezes a tight one.
const NOISE: [f64; 5] = [12.0, 12.0, 7.0, 12.0, 16.0];

/// The moves of an epoch, for each cell.
const EPOCH: u64 = 256;

type CellIndex = u16;
const NOBODY: CellIndex = CellIndex::MAX;

pub(super) struct Repair {
    board: GeneralBoard,
    side: usize,
    /// Each cell's digit, or 0.
    numbers: Vec<u8>,
    /// One for each cell, and then one for each unit and digit.
    needs: Vec<Need>,
    /// For each need, the cell that meets it. Kept apart, since choosing a move reads only this.
    holders: Vec<CellIndex>,
    unmet: Vec<u32>,
    moves: u64,
    rng: ChaCha8Rng,
}

#[derive(Clone, Copy, Default)]
struct Need {
    /// Its place in `unmet`.
    place: u32,
    /// What met it last, and the move until which that may not return.
    evicted: Option<Placement>,
    barred_until: u64,
}

#[derive(Clone, Copy, PartialEq)]
struct Placement {
    cell: CellIndex,
    digit: Digit,
}

impl Repair {
    /// Starts from the board's digits, and from as much of `near` as fits beside them.
    pub fn new(board: GeneralBoard, near: Option<&Grid>, rng: ChaCha8Rng) -> Self {
        let shape = board.shape();
        let needs = 0..4 * shape.area() as u32;
        let start = shape.cells().zip(0..).filter_map(|(at, cell)| {
            let digit = board.digit(at).or(near.map(|grid| grid.digit(at)))?;
            board.candidates(at).contains(digit).then_some(Placement { cell, digit })
        });
        let start: Vec<_> = start.collect();
        let mut repair = Self {
            board,
            side: shape.side(),
            numbers: vec![0; shape.area()],
            needs: needs.clone().map(|place| Need { place, ..Need::default() }).collect(),
            holders: vec![NOBODY; needs.len()],
            unmet: needs.collect(),
            moves: 0,
            rng,
        };
        start.into_iter().for_each(|placement| repair.place(placement));
        repair
    }

    /// Makes up to so many moves, and gives the solution if that was enough.
    pub fn turn(&mut self, moves: u64) -> Option<Grid> {
        let area = self.numbers.len();
        let noise = NOISE[(self.moves / (EPOCH * area as u64)) as usize % NOISE.len()];
        let threshold = (noise.min(area as f64 / 20.0) / area as f64 * f64::from(u32::MAX)) as u32;
        for _ in 0..moves {
            let Some(&need) = self.unmet.choose(&mut self.rng) else {
                let numbers = Numbers::collect(self.board.shape(), self.numbers.iter().copied());
                return Some(Grid::from_solved(numbers));
            };
            self.moves += 1;
            if let Some((evictions, placement)) = self.best_move(need as usize)
                && (evictions <= 1 || self.rng.next_u32() < threshold)
            {
                self.place(placement);
            }
        }
        None
    }

    /// The way to meet a need with the fewest evictions, and their number. Ties fall at random.
    fn best_move(&mut self, need: usize) -> Option<(u32, Placement)> {
        let salt = self.rng.next_u32() | 1;
        let Need { evicted, barred_until, .. } = self.needs[need];
        let barred = evicted.filter(|_| self.moves < barred_until);
        let key = |placement: Placement| {
            let name = u32::from(placement.cell) << 8 | u32::from(placement.digit.get());
            let evictions = if barred == Some(placement) { 7 } else { self.evictions(placement) };
            u64::from(evictions << 28 | name.wrapping_mul(salt) >> 4) << 32 | u64::from(name)
        };
        let best = match need.checked_sub(self.numbers.len()) {
            None => {
                let digits = self.board.candidates_at(need).iter();
                digits.map(|digit| key(Placement { cell: need as CellIndex, digit })).min()
            }
            Some(slot) => {
                let (unit, digit) = (slot / self.side, Digit::from_index(slot % self.side));
                let cells = self.board.geometry().members(unit);
                let places = ones(self.board.places(unit, digit));
                places.map(|place| key(Placement { cell: cells[place], digit })).min()
            }
        }?;
        let placement =
            Placement { cell: (best >> 8) as CellIndex, digit: Digit::new(best as u8)? };
        Some(((best >> 60) as u32, placement))
    }

    /// The needs of a placement's cell, row, column and box.
    #[inline]
    fn met_by(&self, Placement { cell, digit }: Placement) -> [usize; 4] {
        let first = self.numbers.len() + digit.index();
        let [row, column, block] = self.board.geometry().seats[usize::from(cell)]
            .map(|seat| first + usize::from(seat.unit) * self.side);
        [cell.into(), row, column, block]
    }

    #[inline]
    fn evictions(&self, placement: Placement) -> u32 {
        let [cell, row, column, block] = self.met_by(placement).map(|need| self.holders[need]);
        let is_another = (block != NOBODY) & (block != row) & (block != column);
        [cell != NOBODY, row != NOBODY, column != NOBODY, is_another].map(u32::from).iter().sum()
    }

    fn place(&mut self, placement: Placement) {
        for need in self.met_by(placement) {
            self.evict(self.holders[need]);
            self.holders[need] = placement.cell;
            let place = self.needs[need].place;
            let last = self.unmet[self.unmet.len() - 1];
            self.unmet.swap_remove(place as usize);
            self.needs[last as usize].place = place;
        }
        self.numbers[usize::from(placement.cell)] = placement.digit.get();
    }

    /// Without the bar on returning, most moves would undo the one before.
    fn evict(&mut self, cell: CellIndex) {
        let number = self.numbers.get_mut(usize::from(cell)).map(std::mem::take);
        let Some(digit) = number.and_then(Digit::new) else { return };
        let evicted = Placement { cell, digit };
        let barred_until = self.moves + 2 + self.unmet.len() as u64;
        for need in self.met_by(evicted) {
            let place = self.unmet.len() as u32;
            self.needs[need] = Need { place, evicted: Some(evicted), barred_until };
            self.holders[need] = NOBODY;
            self.unmet.push(need as u32);
        }
    }
}
