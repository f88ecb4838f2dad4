//! A problem as a formula in batsat.
//!
//! A variable says that a cell holds a digit. A further one says that a *triad*, the cells that a
//! box shares with a line, holds it. Each row, column and box then has a digit in exactly one of
//! its triads, which keeps the formula small and lets unit propagation see locked candidates. Any other
//! unit has a digit in exactly one of its cells. All other rules are left to the [encoder](super::encoder).

use std::ops::Range;
use std::sync::Arc;

use batsat::{Lit, SolverInterface, lbool};
use itertools::Itertools;

use super::Finding;
use super::cnf::Cnf;
use super::encoder::{Encoder, TooLarge};
use crate::engine::Problem;
use crate::model::{Digit, DigitSet, Grid, Index, Marks, Numbers, Units, UnitsOnly};

/// A cell's third unit is its box.
const BOX_SEAT: usize = 2;

/// The clauses written in a turn.
const CLAUSES_A_TURN: u64 = 200_000;

pub(super) struct Formula {
    cells: Cells,
    units: Arc<Units>,
    encoder: Option<Encoder>,
    /// The formula is written in parts, so that a turn stays short: first cells, then digits, then rules.
    digits_written: usize,
}

/// The clauses, and the literals of each cell.
pub(super) struct Cells {
    pub cnf: Cnf,
    pub marks: Marks,
    /// For each cell, the literals of its marks, ascending.
    literals: Vec<Vec<Lit>>,
}

impl Cells {
    /// That a cell holds a digit.
    pub fn holds(&self, cell: Index, digit: Digit) -> Lit {
        let digits = self.marks.get(cell);
        let lower = (digits.bits() & ((1 << digit.index()) - 1)).count_ones() as usize;
        if digits.contains(digit) {
            self.literals[usize::from(cell)][lower]
        } else {
            !self.cnf.truth
        }
    }

    /// The literals of those of some digits that a cell may take.
    pub fn among(&self, cell: Index, digits: DigitSet) -> Vec<Lit> {
        (self.marks.get(cell) & digits).iter().map(|digit| self.holds(cell, digit)).collect()
    }

    /// The literals of a digit in those of some cells that may take it.
    pub fn places(&self, cells: &[Index], digit: Digit) -> Vec<Lit> {
        cells
            .iter()
            .map(|&cell| self.holds(cell, digit))
            .filter(|&own| own != !self.cnf.truth)
            .collect()
    }

    /// A new literal that says whether two cells hold the same digit.
    pub fn equality(&mut self, a: Index, b: Index) -> Lit {
        let same = self.cnf.new_literal();
        for digit in self.marks.get(a) | self.marks.get(b) {
            let (x, y) = (self.holds(a, digit), self.holds(b, digit));
            self.cnf.add([!same, !x, y]);
            self.cnf.add([!same, x, !y]);
            self.cnf.add([same, !x, !y]);
        }
        same
    }

    fn write_next(&mut self) {
        let literals = match self.marks.get(self.literals.len() as Index).len() {
            1 => vec![self.cnf.truth],
            count => (0..count).map(|_| self.cnf.new_literal()).collect(),
        };
        self.cnf.exactly_one(&literals);
        self.literals.push(literals);
    }
}

impl Formula {
    /// The problem's marks must already leave out the digits of each cell's given peers. There is room for
    /// at least so many learnt clauses.
    pub fn new(problem: &Problem, learnt: u64) -> Self {
        Self {
            cells: Cells {
                cnf: Cnf::new(learnt),
                marks: problem.marks().clone(),
                literals: Vec::new(),
            },
            units: Arc::clone(problem.units()),
            encoder: UnitsOnly::prove(problem).is_none().then(|| Encoder::new(problem)),
            digits_written: 0,
        }
    }

    /// Leaves out a solution that it has found.
    pub fn exclude(&mut self, grid: &Grid) {
        let held =
            self.cells.marks.blanks().map(|cell| self.cells.holds(cell, grid.digit_at(cell)));
        let clause = held.map(|literal| !literal).collect_vec();
        self.cells.cnf.add(clause);
    }

    /// Writes a part of the formula, or searches for so many conflicts for a solution that has the givens
    /// of `narrowed`, or without those for any.
    pub fn turn(
        &mut self,
        narrowed: Option<&Marks>,
        conflicts: u64,
    ) -> Result<Option<Finding>, TooLarge> {
        let enough = self.cells.cnf.solver.num_clauses() + CLAUSES_A_TURN;
        while self.write_part()? {
            if self.cells.cnf.solver.num_clauses() > enough {
                return Ok(None);
            }
        }
        let added =
            self.cells.marks.blanks().filter_map(|cell| Some((cell, narrowed?.given(cell)?)));
        let assumed = added.map(|(cell, digit)| self.cells.holds(cell, digit)).collect_vec();
        let solver = &mut self.cells.cnf.solver;
        solver.cb_mut().0 = conflicts;
        let answer = match &mut self.encoder {
            Some(encoder) => solver.solve_limited_th(&mut encoder.theory, &assumed),
            None => solver.solve_limited(&assumed),
        };
        Ok(match answer {
            _ if answer == lbool::TRUE => Some(Finding::Witness(self.model())),
            _ if answer == lbool::FALSE => Some(Finding::Unsatisfiable),
            _ => None,
        })
    }

    pub fn variables(&self) -> u64 {
        self.cells.cnf.solver.num_vars().into()
    }

    /// Says whether there was one left to write.
    fn write_part(&mut self) -> Result<bool, TooLarge> {
        let shape = self.units.shape();
        if self.cells.literals.len() < shape.area() {
            self.cells.write_next();
        } else if self.digits_written < shape.digit_count() {
            self.write_digit(Digit::from_index(self.digits_written));
            self.digits_written += 1;
        } else {
            return self
                .encoder
                .as_mut()
                .map_or(Ok(false), |encoder| encoder.write_next(&mut self.cells));
        }
        Ok(true)
    }

    fn write_digit(&mut self, digit: Digit) {
        let units = Arc::clone(&self.units);
        let shape = units.shape();
        let mut first_unwritten = 0;
        if shape.has_boxes() && shape.is_regular() {
            self.write_triads(digit, units.rows(), shape.box_columns());
            self.write_triads(digit, units.columns(), shape.box_rows());
            first_unwritten = shape.units().count();
        }
        for cells in (first_unwritten..units.len()).map(|unit| units.members(unit)) {
            if !self.has_given(cells, digit) {
                let places = self.cells.places(cells, digit);
                self.cells.cnf.exactly_one(&places);
            }
        }
    }

    /// `lines` are the units that are rows, or those that are columns.
    fn write_triads(&mut self, digit: Digit, lines: Range<usize>, triad_length: usize) {
        let units = Arc::clone(&self.units);
        let mut in_boxes = vec![Vec::new(); units.len()];
        for cells in lines.map(|line| units.members(line)) {
            if self.has_given(cells, digit) {
                continue;
            }
            let mut in_line = Vec::new();
            for triad in cells.chunks(triad_length) {
                let literals = self.cells.places(triad, digit);
                if !literals.is_empty() {
                    let held = self.cells.cnf.one_of(&literals);
                    in_line.push(held);
                    in_boxes[usize::from(units.seats(triad[0].into())[BOX_SEAT].unit)].push(held);
                }
            }
            self.cells.cnf.exactly_one(&in_line);
        }
        // As many boxes as lines lack the digit, so an empty list needs no clause to fail.
        for triads in in_boxes.iter().filter(|triads| !triads.is_empty()) {
            self.cells.cnf.exactly_one(triads);
        }
    }

    fn has_given(&self, cells: &[Index], digit: Digit) -> bool {
        cells.iter().any(|&cell| self.cells.marks.given(cell) == Some(digit))
    }

    fn model(&self) -> Grid {
        let Self { cells, units, .. } = self;
        let number = |cell| {
            let is_held = |&digit: &Digit| {
                cells.cnf.solver.value_lit(cells.holds(cell, digit)) == lbool::TRUE
            };
            cells
                .marks
                .get(cell)
                .iter()
                .find(is_held)
                .expect("a model gives every cell a digit")
                .get()
        };
        Grid::from_solved(Numbers::collect(units.shape(), units.shape().indices().map(number)))
    }
}
