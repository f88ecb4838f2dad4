//! A problem as a formula in batsat.
//!
//! A variable says that a cell holds a digit. A further one says that a *triad*, the cells that a
//! box shares with a line, holds it. Each row, column and box then has a digit in exactly one of
//! its triads, which keeps the formula small and lets unit propagation see locked candidates. Any other
//! unit has a digit in exactly one of its cells.

use std::ops::Range;
use std::sync::Arc;

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};
use itertools::Itertools;

use super::Finding;
use crate::engine::Problem;
use crate::model::{Digit, Grid, Index, Marks, Numbers, Units, UnitsOnly};

/// Longer lists of exclusive literals are split, since a clause for each pair grows as the square.
const MAX_PAIRWISE: usize = 10;

/// A cell's third unit is its box.
const BOX_SEAT: usize = 2;

/// The clauses written in a turn.
const CLAUSES_A_TURN: u64 = 200_000;

pub(super) struct Formula {
    solver: Solver<Allowance>,
    units: Arc<Units>,
    marks: Marks,
    /// For each cell, the literals of its marks, ascending. A given has none.
    literals: Vec<Vec<Lit>>,
    /// The formula is written in parts, so that a turn stays short: first rows, then digits.
    parts_written: usize,
    scratch: Vec<Lit>,
}

/// Stops batsat when it has learnt so many clauses.
#[derive(Default)]
struct Allowance(u64);

impl Callbacks for Allowance {
    fn on_new_clause(&mut self, _: &[Lit], kind: ClauseKind) {
        self.0 = self.0.saturating_sub(u64::from(kind == ClauseKind::Learnt));
    }

    fn stop(&self) -> bool {
        self.0 == 0
    }
}

impl Formula {
    /// The problem's marks must already leave out the digits of each cell's given peers. There is room for
    /// at least so many learnt clauses.
    pub fn new(problem: UnitsOnly<Problem>, learnt: u64) -> Self {
        let min_learnts_lim = learnt.try_into().unwrap_or(i32::MAX);
        let solver = Solver::new(
            SolverOpts { min_learnts_lim, ..SolverOpts::default() },
            Allowance::default(),
        );
        Self {
            solver,
            units: Arc::clone(problem.units()),
            marks: problem.marks().clone(),
            literals: Vec::new(),
            parts_written: 0,
            scratch: Vec::new(),
        }
    }

    /// Writes a part of the formula, or searches for so many conflicts for a solution that has the givens
    /// of `narrowed`.
    pub fn turn(&mut self, narrowed: &Marks, conflicts: u64) -> Option<Finding> {
        let shape = self.marks.shape();
        let enough = self.solver.num_clauses() + CLAUSES_A_TURN;
        while self.parts_written < shape.row_count() + shape.digit_count() {
            match self.parts_written.checked_sub(shape.row_count()) {
                None => self.write_cells(self.parts_written),
                Some(index) => self.write_digit(Digit::from_index(index)),
            }
            self.parts_written += 1;
            if self.solver.num_clauses() > enough {
                return None;
            }
        }
        self.solver.cb_mut().0 = conflicts;
        let added = self.marks.blanks().filter_map(|cell| Some((cell, narrowed.given(cell)?)));
        let assumed: Option<Vec<_>> =
            added.map(|(cell, digit)| self.literal(cell, digit)).collect();
        let Some(assumed) = assumed else { return Some(Finding::Unsatisfiable) };
        match self.solver.solve_limited(&assumed) {
            answer if answer == lbool::TRUE => Some(Finding::Witness(self.model())),
            answer if answer == lbool::FALSE => Some(Finding::Unsatisfiable),
            _ => None,
        }
    }

    pub fn variables(&self) -> u64 {
        self.solver.num_vars().into()
    }

    fn write_cells(&mut self, row: usize) {
        for &cell in Arc::clone(&self.units).members(row) {
            let mut literals = Vec::new();
            if self.marks.given(cell).is_none() {
                literals.extend(self.marks.get(cell).iter().map(|_| self.new_literal()));
                self.exactly_one(&literals);
            }
            self.literals.push(literals);
        }
    }

    fn write_digit(&mut self, digit: Digit) {
        let units = Arc::clone(&self.units);
        let shape = units.shape();
        let mut first_unwritten = 0;
        if shape.has_boxes() {
            let rows = 0..shape.row_count();
            let columns = rows.end..rows.end + shape.column_count();
            self.write_triads(digit, rows, shape.box_columns());
            self.write_triads(digit, columns, shape.box_rows());
            first_unwritten = shape.units().count();
        }
        for cells in (first_unwritten..units.len()).map(|unit| units.members(unit)) {
            if !self.has_given(cells, digit) {
                self.exactly_one(&self.places(cells, digit));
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
                let literals = self.places(triad, digit);
                if !literals.is_empty() {
                    let held = self.one_of(&literals);
                    in_line.push(held);
                    in_boxes[usize::from(units.seats(triad[0].into())[BOX_SEAT].unit)].push(held);
                }
            }
            self.exactly_one(&in_line);
        }
        // As many boxes as lines lack the digit, so an empty list needs no clause to fail.
        for triads in in_boxes.iter().filter(|triads| !triads.is_empty()) {
            self.exactly_one(triads);
        }
    }

    fn has_given(&self, cells: &[Index], digit: Digit) -> bool {
        cells.iter().any(|&cell| self.marks.given(cell) == Some(digit))
    }

    /// The literals of a digit in those of these cells that may take it.
    fn places(&self, cells: &[Index], digit: Digit) -> Vec<Lit> {
        cells.iter().filter_map(|&cell| self.literal(cell, digit)).collect()
    }

    fn literal(&self, cell: Index, digit: Digit) -> Option<Lit> {
        let digits = self.marks.get(cell);
        let lower = (digits.bits() & ((1 << digit.index()) - 1)).count_ones() as usize;
        self.literals[usize::from(cell)].get(lower).copied().filter(|_| digits.contains(digit))
    }

    fn new_literal(&mut self) -> Lit {
        Lit::new(self.solver.new_var_default(), true)
    }

    fn add(&mut self, clause: impl IntoIterator<Item = Lit>) {
        self.scratch.clear();
        self.scratch.extend(clause);
        self.solver.add_clause_reuse(&mut self.scratch);
    }

    fn exactly_one(&mut self, literals: &[Lit]) {
        if literals.len() > MAX_PAIRWISE {
            let groups = literals
                .chunks(literals.len().isqrt())
                .map(|group| self.one_of(group))
                .collect_vec();
            return self.exactly_one(&groups);
        }
        self.add(literals.iter().copied());
        for (&a, &b) in literals.iter().tuple_combinations() {
            self.add([!a, !b]);
        }
    }

    /// A literal that is true when one of these is, where no two may be.
    fn one_of(&mut self, literals: &[Lit]) -> Lit {
        if let &[only] = literals {
            return only;
        }
        let any = self.new_literal();
        self.add(literals.iter().copied().chain([!any]));
        for (index, &literal) in literals.iter().enumerate() {
            self.add([!literal, any]);
            literals[..index].iter().for_each(|&other| self.add([!literal, !other]));
        }
        any
    }

    fn model(&self) -> Grid {
        let shape = self.marks.shape();
        let is_true = |literal| self.solver.value_lit(literal) == lbool::TRUE;
        let number = |cell| {
            let chosen = self
                .marks
                .get(cell)
                .iter()
                .find(|&digit| self.literal(cell, digit).is_none_or(is_true));
            chosen.expect("a model gives every cell a digit").get()
        };
        Grid::from_solved(Numbers::collect(shape, shape.indices().map(number)))
    }
}
