//! The method for tight grids that have a solution: a search that always makes the likeliest guess, by
//! belief propagation. Branching by such estimates is Gilles Pesant's idea.
//!
//! A candidate meets a few *needs*: its cell needs a digit, and its row, column and box need that digit.
//! Each need sends each of its candidates a *message*, which is high where the rivals are weak, and a
//! candidate's *weight* is the product of its messages. After a few rounds, a cell's weights are about
//! the odds of its digits. They only order the search, which stays complete.
//!
//! Sums are taken in one order, and only by `+ - * /`, so that every machine gets the same bits.

use std::iter::zip;

use fearless_simd::dispatch;
use itertools::Itertools;
use rand::prelude::*;
use rand::rngs::ChaCha8Rng;

use super::{Finding, Method, Question};
use crate::engine::board::{Board, GeneralBoard};
use crate::engine::{Guess, Guide, Search};
use crate::model::{Digit, Index};
use crate::runtime::{Budget, simd};

/// The share of a candidate's own weight that a need leaves out of its message. All of it would be exact
/// on a tree, but units overlap, and beliefs would then feed on themselves.
const DISCOUNT: f32 = 0.9;

/// The rounds of messages before the first guess, and before each later one.
const FIRST_ROUNDS: usize = 10;
const ROUNDS: usize = 2;

/// So that each run goes another way, weights start up to this far from 1.
const NOISE: f32 = 0.1;

/// Added to each weight, so that it can recover.
const MIN_WEIGHT: f32 = 1e-9;

/// The needs of a candidate that are heard: up to three units, and last its cell.
const NEEDS: usize = 4;
const CELL: usize = NEEDS - 1;

/// The candidates that are weighed in about the time of a step.
const CANDIDATES_A_STEP: u64 = 16;

const GUESSES_A_TURN: u64 = 4;

/// A first run may take so many steps after its deepest guess, and each later one a tenth more.
const FIRST_SLACK: u64 = 32;

#[derive(Default)]
pub(super) struct Beliefs(Option<Box<Run>>);

struct Run {
    search: Search<GeneralBoard>,
    weights: Weights,
    slack: u64,
    /// The steps of this run in which it has come no deeper, and how deep it has come.
    lost_steps: u64,
    depth: usize,
    rng: ChaCha8Rng,
}

/// One list for each field of the candidates, so that most of the work runs in lanes.
#[derive(Default)]
struct Weights {
    /// How many candidates are open. They stand first.
    open: usize,
    digits: Vec<Digit>,
    needs: [Vec<u32>; NEEDS],
    /// As their reciprocals, which saves a division.
    messages: [Vec<f32>; NEEDS],
    weights: Vec<f32>,
    /// For each need, the weights of its candidates without its own messages.
    sums: Vec<f32>,
    /// The kinds of need that all cells have. A Latin square has no third unit.
    kinds: Vec<usize>,
    rounds: usize,
}

impl Method for Beliefs {
    fn cost_of_turn(&self) -> Option<u64> {
        let open = self.0.as_ref().map_or(0, |run| run.weights.open as u64);
        Some(GUESSES_A_TURN * (1 + open / CANDIDATES_A_STEP))
    }

    fn turn(&mut self, question: &Question) -> Option<Finding> {
        let Some(run) = &mut self.0 else {
            let Some(board) = question.board() else { return Some(Finding::Unsatisfiable) };
            self.0 = Some(Box::new(Run::new(board, question.seed)));
            return None;
        };
        let budget = &mut Budget::new().steps(GUESSES_A_TURN);
        let finding = Finding::of(run.search.advance_by(budget, &mut run.weights).map(Board::grid));
        run.restart_if_lost();
        finding
    }

    fn end_question(&mut self) {
        self.0 = None;
    }
}

impl Run {
    fn new(board: GeneralBoard, seed: u64) -> Self {
        let mut weights = Weights::new(&board);
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        weights.reset(&mut rng);
        Self {
            search: Search::new(board),
            weights,
            slack: FIRST_SLACK,
            lost_steps: 0,
            depth: 0,
            rng,
        }
    }

    fn restart_if_lost(&mut self) {
        if self.search.depth() > self.depth {
            self.depth = self.search.depth();
            return;
        }
        self.lost_steps += GUESSES_A_TURN;
        if self.lost_steps > self.slack {
            self.search.restart();
            self.weights.reset(&mut self.rng);
            self.slack += self.slack / 10;
            self.lost_steps = 0;
            self.depth = 0;
        }
    }
}

impl Weights {
    fn new(board: &GeneralBoard) -> Self {
        let units = board.units();
        let digit_count = board.shape().digit_count();
        let area = board.shape().area();
        let mut all = Self { sums: vec![0.0; area + units.len() * digit_count], ..Self::default() };
        let heard = (0..area).map(|cell| units.seats(cell).len()).fold(CELL, usize::min);
        all.kinds = (0..heard).chain([CELL]).collect();
        for cell in (0..area).filter(|&cell| board.candidates(cell as Index).len() > 1) {
            for digit in board.candidates(cell as Index) {
                all.digits.push(digit);
                all.needs[CELL].push(cell as u32);
                for (needs, seat) in zip(&mut all.needs[..heard], units.seats(cell)) {
                    needs
                        .push((area + usize::from(seat.unit) * digit_count + digit.index()) as u32);
                }
            }
        }
        Self { open: all.digits.len(), ..all }
    }

    fn reset(&mut self, rng: &mut ChaCha8Rng) {
        let noisy = |_| 1.0 + NOISE * (2.0 * rng.random::<f32>() - 1.0);
        self.weights = self.digits.iter().map(noisy).collect();
        self.messages.fill(vec![1.0; self.digits.len()]);
        self.rounds = FIRST_ROUNDS;
    }

    /// Brings the open candidates to the front. The others keep their messages for when they return.
    fn sort_out(&mut self, board: &GeneralBoard) {
        let is_open = |all: &Self, place: usize| {
            board.is_open(all.needs[CELL][place] as usize, all.digits[place])
        };
        let (mut front, mut back) = (0, self.digits.len());
        while front < back {
            if is_open(self, front) {
                front += 1;
            } else if is_open(self, back - 1) {
                self.digits.swap(front, back - 1);
                self.weights.swap(front, back - 1);
                for &kind in &self.kinds {
                    self.needs[kind].swap(front, back - 1);
                    self.messages[kind].swap(front, back - 1);
                }
            } else {
                back -= 1;
            }
        }
        self.open = front;
    }

    /// Renews the messages of each kind of need in turn, from those of the others.
    #[inline(always)]
    fn round(&mut self) {
        let (weights, sums) = (&mut self.weights[..self.open], &mut self.sums[..]);
        sums.fill(0.0);
        for &kind in &self.kinds {
            let (needs, messages) = (&self.needs[kind], &mut self.messages[kind][..self.open]);
            zip(&mut *weights, &*messages).for_each(|(weight, message)| *weight *= message);
            zip(&*weights, needs).for_each(|(weight, &need)| sums[need as usize] += weight);
            zip(&mut *messages, needs).for_each(|(sum, &need)| *sum = sums[need as usize]);
            for (weight, message) in zip(&mut *weights, messages) {
                *message -= DISCOUNT * *weight;
                *weight = *weight / *message + MIN_WEIGHT;
            }
        }
    }
}

impl Guide<GeneralBoard> for Weights {
    /// The cell with the likeliest digit. Cells are heard last, so a greater weight is a greater share.
    fn split(&mut self, board: &GeneralBoard, guesses: &mut Vec<Guess>) {
        self.sort_out(board);
        for _ in 0..std::mem::replace(&mut self.rounds, ROUNDS) {
            dispatch!(simd::level(), _ => self.round());
        }
        let cells = &self.needs[CELL][..self.open];
        let weight = |&place: &usize| self.weights[place].to_bits();
        let Some(best) = (0..self.open).max_by_key(weight) else { return };
        let places = cells.iter().positions(|&cell| cell == cells[best]).sorted_by_key(weight);
        guesses.extend(
            places.map(|place| Guess { cell: cells[best] as Index, digit: self.digits[place] }),
        );
    }
}
