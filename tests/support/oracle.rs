//! A tiny backtracker and a maker of random puzzles. They share no code with the product.
#![allow(dead_code, reason = "each test crate uses a part")]

use rand::prelude::*;
use rand::rngs::ChaCha8Rng;
use sudoku_chain::{Digit, Grid, Puzzle, Shape};

/// A puzzle as the digits allowed in each cell, in reading order. A box of one row is no box.
#[derive(Clone, Debug)]
pub struct Case {
    pub box_rows: usize,
    pub box_columns: usize,
    pub allowed: Vec<Vec<u8>>,
}

impl Case {
    /// Givens taken from a shuffled pattern, `blanks` cells left open.
    pub fn planted(box_rows: usize, box_columns: usize, blanks: usize, seed: u64) -> Self {
        let (side, rng) = (box_rows * box_columns, &mut ChaCha8Rng::seed_from_u64(seed));
        let mut shuffled = |count: usize| rand::seq::index::sample(rng, count, count).into_vec();
        let mut lines = |groups, size| -> Vec<usize> {
            shuffled(groups)
                .into_iter()
                .flat_map(|g| shuffled(size).into_iter().map(move |i| g * size + i))
                .collect()
        };
        let (rows, columns, labels) =
            (lines(box_columns, box_rows), lines(box_rows, box_columns), lines(1, side));
        let digit = |r: usize, c: usize| {
            labels[(r % box_rows * box_columns + r / box_rows + c) % side] as u8 + 1
        };
        let mut allowed: Vec<_> =
            (0..side * side).map(|i| vec![digit(rows[i / side], columns[i % side])]).collect();
        for cell in lines(1, side * side).into_iter().take(blanks) {
            allowed[cell] = (1..=side as u8).collect();
        }
        Self { box_rows, box_columns, allowed }
    }

    /// As `planted`, but a third get a random given and a third lose random pencil marks, so that
    /// some have no solution.
    pub fn random(box_rows: usize, box_columns: usize, blanks: usize, seed: u64) -> Self {
        let mut case = Self::planted(box_rows, box_columns, blanks, seed);
        let (side, rng) = (case.side() as u8, &mut ChaCha8Rng::seed_from_u64(!seed));
        let mut open = case.allowed.iter_mut().filter(|digits| digits.len() > 1);
        match seed % 3 {
            0 => open.for_each(|digits| digits.retain(|_| !rng.random_bool(0.03))),
            1 => open
                .next()
                .into_iter()
                .for_each(|digits| *digits = vec![rng.random_range(1..=side)]),
            _ => {}
        }
        case
    }

    /// One row and one column given.
    pub fn cross(box_rows: usize, box_columns: usize) -> Self {
        let mut case = Self::planted(box_rows, box_columns, 0, 1);
        let side = case.side();
        for cell in (0..side * side).filter(|cell| cell / side != 3 && cell % side != 2) {
            case.allowed[cell] = (1..=side as u8).collect();
        }
        case
    }

    /// A 9×9 from its one-line form.
    pub fn from_line(line: &str) -> Self {
        let allowed = |byte: u8| if byte == b'.' { (1..=9).collect() } else { vec![byte - b'0'] };
        Self { box_rows: 3, box_columns: 3, allowed: line.bytes().map(allowed).collect() }
    }

    pub fn from_puzzle(puzzle: &Puzzle) -> Self {
        let shape = puzzle.shape();
        let allowed = shape.cells().map(|cell| puzzle.marks(cell).iter().map(Digit::get).collect());
        Self {
            box_rows: shape.box_rows(),
            box_columns: shape.box_columns(),
            allowed: allowed.collect(),
        }
    }

    /// The same puzzle, for the product.
    pub fn puzzle(&self) -> Puzzle {
        let shape = match self.box_rows {
            1 => Shape::without_boxes(self.box_columns),
            rows => Shape::new(rows, self.box_columns),
        };
        Puzzle::from_marks(shape.unwrap(), |cell| {
            let allowed =
                &self.allowed[usize::from(cell.row) * self.side() + usize::from(cell.column)];
            allowed.iter().map(|&number| Digit::new(number).unwrap()).collect()
        })
    }

    pub fn side(&self) -> usize {
        self.box_rows * self.box_columns
    }

    fn peers(&self, cell: usize) -> impl Iterator<Item = usize> {
        let (side, height, width) = (self.side(), self.box_rows, self.box_columns);
        let (row, column) = (cell / side, cell % side);
        let corner = (row - row % height) * side + column - column % width;
        (0..side)
            .flat_map(move |i| {
                [row * side + i, i * side + column, corner + i / width * side + i % width]
            })
            .filter(move |&peer| peer != cell)
    }

    fn fits(&self, grid: &[u8], cell: usize, digit: u8) -> bool {
        self.peers(cell).all(|peer| grid[peer] != digit)
    }

    pub fn is_solved_by(&self, grid: &[u8]) -> bool {
        let holds = |cell: usize| {
            self.allowed[cell].contains(&grid[cell]) && self.fits(grid, cell, grid[cell])
        };
        grid.len() == self.allowed.len() && (0..grid.len()).all(holds)
    }

    /// All solutions, sorted.
    pub fn solutions(&self) -> Vec<Vec<u8>> {
        self.solutions_up_to(usize::MAX)
    }

    /// Some `limit` solutions, or all if there are fewer, sorted.
    pub fn solutions_up_to(&self, limit: usize) -> Vec<Vec<u8>> {
        let mut found = Vec::new();
        self.extend(&mut vec![0; self.allowed.len()], &mut found, limit);
        found.sort();
        found
    }

    fn extend(&self, grid: &mut Vec<u8>, found: &mut Vec<Vec<u8>>, limit: usize) {
        let mut best: Option<(usize, Vec<u8>)> = None;
        for cell in (0..grid.len()).filter(|&cell| grid[cell] == 0) {
            let used = self.peers(cell).fold(0u128, |used, peer| used | 1 << grid[peer]);
            let digits: Vec<u8> =
                self.allowed[cell].iter().copied().filter(|digit| used >> digit & 1 == 0).collect();
            if best.as_ref().is_none_or(|(_, fewest)| digits.len() < fewest.len()) {
                let is_forced = digits.len() <= 1;
                best = Some((cell, digits));
                if is_forced {
                    break;
                }
            }
        }
        let Some((cell, digits)) = best else { return found.push(grid.clone()) };
        for digit in digits {
            if found.len() < limit {
                grid[cell] = digit;
                self.extend(grid, found, limit);
            }
        }
        grid[cell] = 0;
    }
}

pub fn flat(grid: Grid) -> Vec<u8> {
    grid.as_slice().to_vec()
}
