//! The method for loose grids: tabu search over partial grids without clashes. It proves nothing.
//!
//! A *need* is a cell without a digit, or a unit without some digit. A move picks a need at random
//! and meets it in the way that evicts the fewest cells. Evicting one keeps the count of holes, and
//! is always done; evicting more is the noise that shakes the search out of a dead end.

use std::iter::once;
use std::sync::Arc;

use rand::prelude::*;
use rand::rngs::ChaCha8Rng;

use super::{Finding, Method, Question};
use crate::engine::Guess;
use crate::engine::board::{Board, GeneralBoard};
use crate::model::{Digit, Grid, Index, Numbers, Units, ones};

/// The chance of a bad move is this over the number of cells, and changes with each epoch. Too
/// much noise melts a large grid, and too little freezes a tight one.
const NOISE: [f64; 5] = [12.0, 12.0, 7.0, 12.0, 16.0];

/// The moves of an epoch, for each cell.
const EPOCH: u64 = 256;

/// What a barred move counts as: more evictions than any other.
const BARRED: u32 = 7;

/// The moves of a turn, and the moves that count as a step.
const MOVES: u64 = 1024;
const MOVES_A_STEP: u64 = 4;

const NOBODY: Index = Index::MAX;

struct Tabu {
    board: GeneralBoard,
    digit_count: usize,
    /// Each cell's digit, or 0.
    numbers: Vec<u8>,
    /// One for each cell, and then one for each unit and digit.
    needs: Vec<Need>,
    /// For each need, the cell that meets it. Kept apart, since choosing a move reads only this.
    holders: Vec<Index>,
    unmet: Vec<u32>,
    moves: u64,
    rng: ChaCha8Rng,
}

#[derive(Clone, Copy, Default)]
struct Need {
    /// Its place in `unmet`.
    place: u32,
    /// What met it last, and the move until which that may not return.
    evicted: Option<Guess>,
    barred_until: u64,
}

/// The search for the question at hand.
#[derive(Default)]
pub(super) struct TabuRun(Option<Box<Tabu>>);

impl Method for TabuRun {
    fn cost_of_turn(&self) -> Option<u64> {
        Some(MOVES / MOVES_A_STEP)
    }

    fn turn(&mut self, question: &Question) -> Option<Finding> {
        if let Some(tabu) = &mut self.0 {
            return tabu.turn().map(Finding::Witness);
        }
        let Some(board) = question.board() else { return Some(Finding::Unsatisfiable) };
        let rng = ChaCha8Rng::seed_from_u64(question.seed);
        self.0 = Some(Box::new(Tabu::new(board, question.near.as_ref(), rng)));
        None
    }

    fn end_question(&mut self) {
        self.0 = None;
    }
}

impl Tabu {
    /// Starts from the board's digits, and from as much of `near` as fits beside them.
    fn new(board: GeneralBoard, near: Option<&Grid>, rng: ChaCha8Rng) -> Self {
        let shape = board.shape();
        let units = Arc::clone(board.units());
        let needs = 0..(shape.area() + units.len() * shape.digit_count()) as u32;
        let start = shape.indices().filter_map(|cell| {
            let digit = board.digit(cell).or(near.map(|grid| grid.digit_at(cell)))?;
            board.candidates(cell).contains(digit).then_some(Guess { cell, digit })
        });
        let start: Vec<_> = start.collect();
        let mut tabu = Self {
            board,
            digit_count: shape.digit_count(),
            numbers: vec![0; shape.area()],
            needs: needs.clone().map(|place| Need { place, ..Need::default() }).collect(),
            holders: vec![NOBODY; needs.len()],
            unmet: needs.collect(),
            moves: 0,
            rng,
        };
        start.into_iter().for_each(|guess| tabu.place(&units, guess));
        tabu
    }

    /// Makes up to [`MOVES`] moves, and gives the solution if that was enough.
    fn turn(&mut self) -> Option<Grid> {
        let area = self.numbers.len();
        let units = Arc::clone(self.board.units());
        let noise = NOISE[(self.moves / (EPOCH * area as u64)) as usize % NOISE.len()];
        let threshold = (noise.min(area as f64 / 20.0) / area as f64 * f64::from(u32::MAX)) as u32;
        for _ in 0..MOVES {
            let Some(&need) = self.unmet.choose(&mut self.rng) else {
                let numbers = Numbers::collect(self.board.shape(), self.numbers.iter().copied());
                return Some(Grid::from_solved(numbers));
            };
            self.moves += 1;
            if let Some((evictions, guess)) = self.best_move(need as usize)
                && (evictions <= 1 || self.rng.next_u32() < threshold)
            {
                self.place(&units, guess);
            }
        }
        None
    }

    /// The way to meet a need with the fewest evictions, and their number. Ties fall at random.
    fn best_move(&mut self, need: usize) -> Option<(u32, Guess)> {
        let salt = self.rng.next_u32() | 1;
        let Need { evicted, barred_until, .. } = self.needs[need];
        let barred = evicted.filter(|_| self.moves < barred_until);
        let key = |guess: Guess| {
            let name = u32::from(guess.cell) << 8 | u32::from(guess.digit.get());
            let evictions = if barred == Some(guess) { BARRED } else { self.evictions(guess) };
            u64::from(evictions << 28 | name.wrapping_mul(salt) >> 4) << 32 | u64::from(name)
        };
        let best = match need.checked_sub(self.numbers.len()) {
            None => {
                let digits = self.board.candidates(need as Index).iter();
                digits.map(|digit| key(Guess { cell: need as Index, digit })).min()
            }
            Some(slot) => {
                let (unit, digit) =
                    (slot / self.digit_count, Digit::from_index(slot % self.digit_count));
                let cells = self.board.units().members(unit);
                let places = ones(self.board.places(unit, digit));
                places.map(|place| key(Guess { cell: cells[place], digit })).min()
            }
        }?;
        let guess = Guess { cell: (best >> 8) as Index, digit: Digit::new(best as u8)? };
        Some(((best >> 60) as u32, guess))
    }

    /// The holder for a box is often that for the row or the column, and is evicted only once.
    #[inline]
    fn evictions(&self, guess: Guess) -> u32 {
        let mut holders = needs_of(self.board.units(), guess).map(|need| self.holders[need]);
        let [cell, row, column] = [(); 3].map(|()| holders.next().unwrap_or(NOBODY));
        let is_another = |&holder: &_| (holder != NOBODY) & (holder != row) & (holder != column);
        let lines: u32 = [cell, row, column].map(|holder| u32::from(holder != NOBODY)).iter().sum();
        (lines + holders.filter(is_another).count() as u32).min(BARRED - 1)
    }

    fn place(&mut self, units: &Units, guess: Guess) {
        for need in needs_of(units, guess) {
            self.evict(units, self.holders[need]);
            self.holders[need] = guess.cell;
            let place = self.needs[need].place;
            let last = self.unmet[self.unmet.len() - 1];
            self.unmet.swap_remove(place as usize);
            self.needs[last as usize].place = place;
        }
        self.numbers[usize::from(guess.cell)] = guess.digit.get();
    }

    /// Without the bar on returning, most moves would undo the one before.
    fn evict(&mut self, units: &Units, cell: Index) {
        let number = self.numbers.get_mut(usize::from(cell)).map(std::mem::take);
        let Some(digit) = number.and_then(Digit::new) else { return };
        let evicted = Guess { cell, digit };
        let barred_until = self.moves + 2 + self.unmet.len() as u64;
        for need in needs_of(units, evicted) {
            let place = self.unmet.len() as u32;
            self.needs[need] = Need { place, evicted: Some(evicted), barred_until };
            self.holders[need] = NOBODY;
            self.unmet.push(need as u32);
        }
    }
}

/// The needs that a guess meets: that of its cell, then those of its row, column and other units.
#[inline]
fn needs_of(units: &Units, Guess { cell, digit }: Guess) -> impl Iterator<Item = usize> {
    let digit_count = units.shape().digit_count();
    let first = units.shape().area() + digit.index();
    let seats = units.seats(cell.into()).iter();
    once(cell.into()).chain(seats.map(move |seat| first + usize::from(seat.unit) * digit_count))
}
