//! A puzzle whose givens and rules arrive one at a time. A rule is checked as it comes, so that a
//! fault is told at its place and a flood ends at the limit.

use crate::format::read::entry::{Entry, Hints};
use crate::format::read::error::Cause;
use crate::format::{Format, Style, Unread};
use crate::model::{Cell, Digit, DigitSet, Puzzle, Rule, RuleKind, Shape};

/// A few bytes may stand for a large table, so tables are limited as they come, as rules are.
const MAX_TABULATED: usize = 4_000_000;

pub(super) struct Sketch {
    blank: Puzzle,
    marks: Vec<DigitSet>,
    rules: Vec<Rule>,
    /// How many digits the tables of its rules list.
    tabulated: usize,
    pub unread: Unread,
}

impl Sketch {
    /// A blank grid with the user's boxes, else the usual ones, else none.
    pub fn new(side: usize, hints: &Hints) -> Result<Self, Cause> {
        if let Some(expected) = hints.side.filter(|&expected| expected != side) {
            return Err(Cause::Side { found: side, expected });
        }
        let shape = hints.shape.map_or(Shape::with_side_or_latin(side), Ok).map_err(Cause::Grid)?;
        Ok(Self {
            blank: Puzzle::empty(shape),
            marks: vec![shape.digits(); shape.area()],
            rules: Vec::new(),
            tabulated: 0,
            unread: Unread::NONE,
        })
    }

    pub fn shape(&self) -> Shape {
        self.blank.shape()
    }

    pub fn side(&self) -> usize {
        self.shape().side()
    }

    pub fn digit(&self, number: u8) -> Option<Digit> {
        Digit::new(number).filter(|&digit| self.shape().digits().contains(digit))
    }

    pub fn restrict(&mut self, cell: Cell, digits: DigitSet) {
        let index = self.shape().index(cell);
        self.marks[index] = self.marks[index] & digits;
    }

    pub fn add(&mut self, kind: RuleKind, cells: &[Cell]) -> Result<(), String> {
        let rule = Rule::new(kind, cells.iter().copied());
        if self.rules.len() == Rule::MAX_COUNT {
            return Err(Cause::TooManyRules.to_string());
        }
        self.tabulated += match &rule.kind {
            RuleKind::Pairs(pairs) | RuleKind::AllPairs(pairs) => 2 * pairs.len(),
            RuleKind::Table(digits) => digits.len(),
            _ => 0,
        };
        if self.tabulated > MAX_TABULATED {
            return Err(format!(
                "the puzzle's tables are past the limit of {MAX_TABULATED} digits"
            ));
        }
        // Its regions may be yet to come.
        if rule.kind != RuleKind::RegionSum {
            self.blank.with_rules([rule.clone()]).map_err(|error| error.to_string())?;
        }
        self.rules.push(rule);
        Ok(())
    }

    /// The position that the next rule will have.
    pub fn next_position(&self) -> usize {
        self.rules.len()
    }

    /// As [`Self::add`], but in place of an earlier rule.
    pub fn replace(
        &mut self,
        position: usize,
        kind: RuleKind,
        cells: &[Cell],
    ) -> Result<(), String> {
        self.add(kind, cells)?;
        self.rules.swap_remove(position);
        Ok(())
    }

    /// As [`Self::add`], but editors keep lines of one cell, of which most kinds say nothing.
    pub fn add_line(&mut self, kind: RuleKind, cells: &[Cell]) -> Result<(), String> {
        use RuleKind::*;
        match (&kind, cells) {
            (Thermo | SlowThermo | Whisper(_) | Palindrome | Nabner | Modular(_), [_]) => Ok(()),
            (Entropic | Pairs(_) | AllPairs(_) | RegionSum | Zipper, [_]) => Ok(()),
            _ => self.add(kind, cells),
        }
    }

    /// `link` is the format that is the puzzle's own, if one is.
    pub fn finish(self, link: Option<Format>, line: usize, hints: &Hints) -> Result<Entry, Cause> {
        let shape = self.shape();
        let symbols = hints.symbols.clone().unwrap_or_default();
        symbols.check(shape).map_err(Cause::Grid)?;
        let puzzle = self.blank.with_marks(|cell| self.marks[shape.index(cell)]);
        let puzzle = puzzle.with_rules(self.rules).map_err(Cause::Rule)?;
        let entry = Entry::new(puzzle, Style::new(Format::Line, symbols), line);
        Ok(Entry { unread: self.unread, link, ..entry })
    }
}

/// The cells of each label, given the labels of all cells. Groups are in the order of their first cells.
pub(super) fn grouped<L: PartialEq>(
    shape: Shape,
    labels: impl IntoIterator<Item = L>,
) -> Vec<(L, Vec<Cell>)> {
    let mut groups: Vec<(L, Vec<Cell>)> = Vec::new();
    for (cell, label) in shape.cells().zip(labels) {
        match groups.iter_mut().find(|(own, _)| *own == label) {
            Some((_, cells)) => cells.push(cell),
            None => groups.push((label, vec![cell])),
        }
    }
    groups
}
