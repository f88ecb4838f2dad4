//! A puzzle whose givens and rules arrive one at a time. A rule is checked as it comes, so that a
//! fault is told at its place and a flood ends at the limit.

use std::collections::BTreeSet;

use crate::format::geometry::neighbours;
use crate::format::read::entry::{Entry, Hints};
use crate::format::read::error::Cause;
use crate::format::{Credits, Format, Style, Unread};
use crate::model::{Cell, Digit, DigitSet, Layout, Puzzle, Rule, RuleKind, RuleTally, Shape};

pub(super) struct Sketch {
    blank: Puzzle,
    layout: Layout,
    marks: Vec<DigitSet>,
    rules: Vec<Rule>,
    tally: RuleTally,
    pub unread: Unread,
    pub credits: Credits,
}

impl Sketch {
    /// A blank grid with the user's boxes, else the usual ones, else none.
    pub fn new(side: usize, hints: &Hints) -> Result<Self, Cause> {
        if let Some(expected) = hints.side.filter(|&expected| expected != side) {
            return Err(Cause::Side { found: side, expected });
        }
        let shape = hints.shape.map_or(Shape::with_side_or_latin(side), Ok).map_err(Cause::Grid)?;
        Ok(Self::on(Puzzle::empty(shape)))
    }

    fn on(blank: Puzzle) -> Self {
        let shape = blank.shape();
        Self {
            layout: blank.layout(),
            blank,
            marks: vec![shape.digits(); shape.area()],
            rules: Vec::new(),
            tally: RuleTally::default(),
            unread: Unread::NONE,
            credits: Credits::NONE,
        }
    }

    /// Starts again with more rules, which may change the shape.
    pub fn reshape(&mut self, rules: impl IntoIterator<Item = Rule>) -> Result<(), String> {
        *self = Self::on(self.blank.with_rules(rules).map_err(|error| error.to_string())?);
        Ok(())
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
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

    pub fn restrict_to_parity(&mut self, cells: &[Cell], is_even: bool) {
        let digits = self.shape().digits().iter().skip(is_even.into()).step_by(2).collect();
        cells.iter().for_each(|&cell| self.restrict(cell, digits));
    }

    /// Each cell is less, or greater, than each of its neighbours that is not one of them.
    pub fn add_extremes(&mut self, cells: &BTreeSet<Cell>, are_maxima: bool) -> Result<(), String> {
        for &own in cells {
            for other in neighbours(own, self.side()).filter(|other| !cells.contains(other)) {
                self.add(RuleKind::Thermo, &if are_maxima { [other, own] } else { [own, other] })?;
            }
        }
        Ok(())
    }

    pub fn add(&mut self, kind: RuleKind, cells: &[Cell]) -> Result<(), String> {
        self.add_rule(Rule::new(kind, cells.iter().copied()))
    }

    pub fn add_rule(&mut self, rule: Rule) -> Result<(), String> {
        if self.rules.len() == Rule::MAX_COUNT {
            return Err(Cause::TooManyRules.to_string());
        }
        self.tally.add(&rule).map_err(|error| error.to_string())?;
        // Its regions may be yet to come.
        if rule.kind != RuleKind::RegionSum {
            self.check(&rule)?;
        }
        self.rules.push(rule);
        Ok(())
    }

    pub fn check(&self, rule: &Rule) -> Result<(), String> {
        rule.check(&self.layout, self.shape()).map_err(|error| error.to_string())
    }

    /// As [`Self::add`], but editors keep lines of one cell, of which most kinds say nothing.
    pub fn add_line(&mut self, kind: RuleKind, cells: &[Cell]) -> Result<(), String> {
        if says_nothing(&kind, cells) { Ok(()) } else { self.add(kind, cells) }
    }

    /// `link` is the format that is the puzzle's own, if one is.
    pub fn finish(self, link: Option<Format>, line: usize, hints: &Hints) -> Result<Entry, Cause> {
        let shape = self.shape();
        let symbols = hints.symbols.clone().unwrap_or_default().suiting(shape);
        symbols.check(shape).map_err(Cause::Grid)?;
        let puzzle = self.blank.with_marks(|cell| self.marks[shape.index(cell)]);
        let puzzle = puzzle.with_rules(self.rules).map_err(Cause::Rule)?;
        let entry = Entry::new(puzzle, Style::new(Format::Line, symbols), line);
        Ok(Entry { unread: self.unread, credits: self.credits, link, ..entry })
    }
}

/// Whether it is a line of one cell, of a kind that needs two.
pub(super) fn says_nothing(kind: &RuleKind, cells: &[Cell]) -> bool {
    use RuleKind::*;
    let needs_two = matches!(
        kind,
        Thermo
            | SlowThermo
            | Whisper(_)
            | Palindrome
            | Nabner
            | Modular(_)
            | Entropic
            | Pairs(_)
            | AllPairs(_)
            | RegionSum
            | Zipper
    );
    needs_two && cells.len() == 1
}

/// The cells of each label, given the labels of all cells. Groups are in the order of their first cells.
pub(super) fn grouped<L: PartialEq>(
    shape: Shape,
    labels: impl IntoIterator<Item = L>,
) -> Vec<(L, Vec<Cell>)> {
    let mut groups: Vec<(L, Vec<Cell>)> = Vec::new();
    for (cell, label) in shape.main_cells().zip(labels) {
        match groups.iter_mut().find(|(own, _)| *own == label) {
            Some((_, cells)) => cells.push(cell),
            None => groups.push((label, vec![cell])),
        }
    }
    groups
}
