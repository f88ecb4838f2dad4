//! The board of the classic walks: it infers nothing. It leaves out the digits that are already in
//! a cell's units, and asks a rule's plain meaning when the last cell of a group is filled.

use std::sync::Arc;

use itertools::Itertools;

use super::{Board, Branching};
use crate::engine::Problem;
use crate::model::{
    Cell, Digit, DigitSet, Grid, HasRules, Index, Layout, Marks, Numbers, Rule, Shape, Units,
};

#[derive(Clone)]
pub(crate) struct PlainBoard {
    units: Arc<Units>,
    layout: Arc<Layout>,
    marks: Marks,
    numbers: Numbers,
    /// In reading order. The first `filled` of them hold a digit.
    blanks: Vec<Index>,
    filled: usize,
    /// The digits in each unit.
    used: Vec<DigitSet>,
    /// For each cell, the groups that it is the last blank of.
    completed_by: Vec<Vec<Group>>,
    /// The cells of the groups that have been checked since the steps were last taken.
    checked_cells: u64,
}

#[derive(Clone)]
struct Group {
    rule: Arc<Rule>,
    cells: Vec<Cell>,
}

/// The cells of groups that are checked in about the time of a step.
const CELLS_A_STEP: u64 = 64;

impl PlainBoard {
    /// The board of a problem, or `None` if its givens clash or break a rule.
    pub fn load(problem: &Problem) -> Option<Self> {
        let shape = problem.shape();
        let marks = problem.marks();
        let mut board = Self {
            units: Arc::clone(problem.units()),
            layout: problem.rule_set().layout().into(),
            marks: marks.clone(),
            numbers: marks.numbers().clone(),
            blanks: marks.blanks().collect(),
            filled: 0,
            used: vec![DigitSet::EMPTY; problem.units().len()],
            completed_by: vec![Vec::new(); shape.area()],
            checked_cells: 0,
        };
        for cell in shape.indices() {
            let Some(digit) = marks.given(cell) else { continue };
            if board.used_around(cell).contains(digit) {
                return None;
            }
            board.change_used(cell, |used| used.insert(digit));
        }
        let rules = problem.rule_set().iter().filter(|rule| !rule.is_units(shape));
        for rule in rules.cloned().map(Arc::new) {
            for cells in board.layout.groups(&rule) {
                let indices = cells.iter().map(|&cell| shape.index(cell));
                let last_blank = indices.filter(|&cell| marks.given(cell as Index).is_none()).max();
                let group = Group { rule: Arc::clone(&rule), cells };
                match last_blank {
                    Some(cell) => board.completed_by[cell].push(group),
                    None if board.obeys(&group) => {}
                    None => return None,
                }
            }
        }
        Some(board)
    }

    fn used_around(&self, cell: Index) -> DigitSet {
        let seats = self.units.seats(cell.into()).iter();
        seats.fold(DigitSet::EMPTY, |used, seat| used | self.used[usize::from(seat.unit)])
    }

    fn change_used(&mut self, cell: Index, change: impl Fn(&mut DigitSet)) {
        for seat in self.units.seats(cell.into()) {
            change(&mut self.used[usize::from(seat.unit)]);
        }
    }

    fn obeys(&self, Group { rule, cells }: &Group) -> bool {
        let shift = self.shape().shift();
        let digits =
            cells.iter().map(|&cell| i64::from(*self.numbers.at(cell)) - shift).collect_vec();
        rule.allows(&self.layout, cells, &digits)
    }
}

impl Board for PlainBoard {
    fn shape(&self) -> Shape {
        self.numbers.shape()
    }

    fn open_cell(&self, _: Branching) -> Option<Index> {
        self.blanks.get(self.filled).copied()
    }

    fn candidates(&self, cell: Index) -> DigitSet {
        match self.digit(cell) {
            Some(digit) => digit.into(),
            None => self.marks.get(cell) - self.used_around(cell),
        }
    }

    fn digit(&self, cell: Index) -> Option<Digit> {
        Digit::new(self.numbers.as_slice()[usize::from(cell)]).or(self.marks.given(cell))
    }

    fn place(&mut self, cell: Index, digit: Digit) -> bool {
        self.change_used(cell, |used| used.insert(digit));
        self.numbers.as_mut_slice()[usize::from(cell)] = digit.get();
        self.filled += 1;
        let groups = &self.completed_by[usize::from(cell)];
        self.checked_cells += groups.iter().map(|group| group.cells.len() as u64).sum::<u64>();
        let fits = groups.iter().all(|group| self.obeys(group));
        if !fits {
            self.undo();
        }
        fits
    }

    fn undo(&mut self) {
        self.filled -= 1;
        let cell = self.blanks[self.filled];
        let digit = self.digit(cell).expect("a filled blank holds a digit");
        self.change_used(cell, |used| used.remove(digit));
        self.numbers.as_mut_slice()[usize::from(cell)] = 0;
    }

    fn take_steps(&mut self) -> u64 {
        std::mem::take(&mut self.checked_cells) / CELLS_A_STEP
    }

    fn grid(&self) -> Grid {
        Grid::from_solved(self.numbers.clone())
    }
}
