//! The minlex form: the least image of a puzzle, built row by row from the arrangements that tie for least.
//!
//! Few ties go on side by side. Many go on one by one, and as soon as one of them reaches an image that an
//! earlier one gave, a symmetry of the puzzle maps the two to each other, and its rest is skipped.

use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::Range;

use itertools::chain;

use super::arrangement::{Arrangement, Row};
use super::nibbles::{Line, lines_of};
use super::{Group, MAX_SIDE, Move, can_transpose};
use crate::model::{Numbers, Puzzle, Ruleless, Shape};
use crate::runtime::{Budget, Error};

/// The most ties that go on side by side. The first row of a full 9×9 has 108.
const MAX_TIES: usize = 128;

/// Without boxes all lines may change places, which gives far more moves.
const MAX_LATIN_SIDE: usize = 12;

/// Arrangements that give a puzzle's form: at least one, and enough to lead to all.
#[derive(Clone)]
pub(super) struct Ways(Vec<Arrangement>);

impl Ways {
    /// The minlex form of a puzzle, and the ways to it.
    pub fn find(puzzle: Ruleless, budget: &mut Budget) -> Result<(Puzzle, Self), Error> {
        let shape = puzzle.shape();
        let max_side = if shape.has_boxes() { MAX_SIDE } else { MAX_LATIN_SIDE };
        if puzzle.has_marks() {
            return Err(Error::HasMarks);
        } else if shape.side() > max_side {
            return Err(Error::SideTooLarge { max_side });
        }
        let lines = &lines_of(shape, puzzle.as_slice());
        let mut search = Search {
            shape,
            lines,
            least: [0; _],
            known: 0,
            ties: Vec::with_capacity(20),
            ways: Vec::new(),
            nesting: 0,
            shared_nesting: 0,
            budget,
        };
        search.start();
        if search.descend(0, 0..search.ties.len()).is_break() {
            return Err(Error::OutOfBudget);
        }
        let mut cells = [0; MAX_SIDE * MAX_SIDE];
        for (level, row) in search.least[..shape.side()].iter().enumerate() {
            cells[level * shape.side()..][..MAX_SIDE].copy_from_slice(&row.to_be_bytes());
        }
        Ok((Puzzle::from_givens(Numbers::padded(shape, &cells)), Self(search.ways)))
    }

    pub fn first(&self, shape: Shape) -> Move {
        let (map, names) = self.0[0].settle(shape);
        Move::of_map(shape, &map, names)
    }

    /// The cell maps that keep the puzzle.
    pub fn group(&self, shape: Shape) -> Group {
        let first = self.0[0];
        let (map, _) = first.settle(shape);
        let others = self.0[1..].iter().map(|way| way.settle(shape).0);
        let back = map.inverse();
        Group::new(chain(first.variations(shape, map), others).map(|other| other.then(&back)))
    }
}

struct Search<'a> {
    shape: Shape,
    lines: &'a [[Line; MAX_SIDE]; 2],
    /// The least image so far, of which `known` rows are valid.
    least: [Row; MAX_SIDE],
    known: usize,
    /// The ties of each level, one run after another.
    ties: Vec<Arrangement>,
    ways: Vec<Arrangement>,
    /// How many ties the search is within that go on alone, and how many of those hold the first way.
    nesting: usize,
    shared_nesting: usize,
    budget: &'a mut Budget,
}

enum Halt {
    Repeated,
    OutOfBudget,
}

impl Search<'_> {
    /// Only the lines that can start with the most blanks are tried as the first row.
    fn start(&mut self) {
        let (shape, mut blanks) = (self.shape, [[0; MAX_SIDE]; 2]);
        let blanks = &mut blanks[..1 + usize::from(can_transpose(shape))];
        for (blanks, lines) in blanks.iter_mut().zip(self.lines) {
            for (blanks, line) in blanks.iter_mut().zip(&lines[..shape.side()]) {
                *blanks = line.leading_blanks(shape) as u8;
            }
        }
        let most = blanks.as_flattened().iter().copied().fold(0, u8::max);
        for (kind, blanks) in blanks.iter().enumerate() {
            let rows = blanks[..shape.side()]
                .iter()
                .rfold(0, |rows, &count| rows << 1 | u16::from(count == most));
            self.ties.push(Arrangement::new(shape, kind == 1).starting_among(rows));
        }
    }

    fn descend(&mut self, level: usize, parents: Range<usize>) -> ControlFlow<Halt> {
        if level == self.shape.side() {
            return self.arrive(parents);
        }
        let start = self.ties.len();
        for parent in parents {
            let parent = self.ties[parent];
            for row in parent.next_rows() {
                let line = self.lines[usize::from(parent.is_transposed)][row];
                let bound = if level < self.known { self.least[level] } else { Row::MAX };
                parent.extend(self.shape, (level, row, line), bound, |child, image| {
                    self.offer(level, start, child, image)
                })?;
            }
        }
        if self.ties.len() > start {
            self.descend(level + 1, start..self.ties.len())?;
        }
        self.ties.truncate(start);
        Continue(())
    }

    /// Takes an arrangement that is at least as good as the ties of its level, which begin at `start`.
    #[inline]
    fn offer(
        &mut self,
        level: usize,
        start: usize,
        child: Arrangement,
        image: Row,
    ) -> ControlFlow<Halt> {
        if level >= self.known || image < self.least[level] {
            (self.least[level], self.known) = (image, level + 1);
            self.ties.truncate(start);
            self.ways.clear();
        }
        self.ties.push(child);
        if !self.budget.spend(1) {
            Break(Halt::OutOfBudget)
        } else if self.ties.len() - start > MAX_TIES {
            self.one_by_one(level + 1, start)
        } else {
            Continue(())
        }
    }

    #[cold]
    fn one_by_one(&mut self, level: usize, start: usize) -> ControlFlow<Halt> {
        for end in (start + 1..=self.ties.len()).rev() {
            self.nesting += 1;
            let flow = self.descend(level, end - 1..end);
            self.nesting -= 1;
            self.shared_nesting = self.shared_nesting.min(self.nesting);
            self.ties.truncate(end - 1);
            if !matches!(flow, Break(Halt::Repeated) if self.nesting == self.shared_nesting) {
                flow?;
            }
        }
        Continue(())
    }

    fn arrive(&mut self, whole: Range<usize>) -> ControlFlow<Halt> {
        if self.ways.is_empty() {
            self.shared_nesting = self.nesting;
        } else if self.nesting > self.shared_nesting {
            self.ways.push(self.ties[whole.start]);
            return Break(Halt::Repeated);
        }
        self.ways.extend_from_slice(&self.ties[whole]);
        Continue(())
    }
}
