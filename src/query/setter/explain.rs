//! The reason for a verdict, in a setter's words.

use std::fmt;

use itertools::Itertools;

use super::check::{Contradiction, Verdict, contradiction};
use super::clues::clues_for;
use crate::model::{Cell, Grid, Puzzle, Symbols};
use crate::query::inquiry::Inquiry;
use crate::runtime::Error;

/// The most clues that are suggested, and the most differing cells that a sentence names.
const MAX_CLUES: usize = 30;
const MAX_NAMED: usize = 12;

/// Why a puzzle got its [`Verdict`], and how to mend it. `Display` writes a sentence, and
/// [`Answer`](crate::Answer) has the same as data.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation(pub(in crate::query) Reason);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::query) enum Reason {
    Unique {
        solution: Grid,
        clues: usize,
        redundant: Option<Vec<Cell>>,
    },
    /// `clues` make the first solution the only one.
    Multiple {
        solutions: [Grid; 2],
        differing: Vec<Cell>,
        clues: Option<Vec<Cell>>,
    },
    None {
        contradiction: Contradiction,
        has_marks: bool,
    },
}

pub(in crate::query) fn explain(
    inquiry: &mut Inquiry,
    puzzle: &Puzzle,
    verdict: &Verdict,
) -> Result<Explanation, Error> {
    Ok(Explanation(match verdict.clone() {
        Verdict::Unique(solution) => {
            Reason::Unique { solution, clues: puzzle.givens().count(), redundant: None }
        }
        Verdict::Multiple(first, second) => Reason::Multiple {
            clues: clues_for(inquiry, puzzle, &first, MAX_CLUES)?,
            differing: puzzle.blanks().filter(|&cell| first[cell] != second[cell]).collect(),
            solutions: [first, second],
        },
        Verdict::None => Reason::None {
            contradiction: contradiction(inquiry, puzzle)?.expect("the verdict is this puzzle's"),
            has_marks: puzzle.has_marks(),
        },
    }))
}

impl Explanation {
    /// Also names a unique puzzle's [redundant clues](crate::Solver::redundant_clues).
    #[must_use]
    pub fn with_redundant(mut self, cells: Vec<Cell>) -> Self {
        if let Reason::Unique { redundant, .. } = &mut self.0 {
            *redundant = Some(cells);
        }
        self
    }

    /// The sentence, in any symbols.
    pub fn describe(&self, symbols: &Symbols) -> String {
        match &self.0 {
            Reason::Unique { clues, redundant, .. } => match redundant.as_deref() {
                None => format!("{clues} clues"),
                Some([]) => format!("{clues} clues, none redundant"),
                Some(cells) => format!(
                    "{clues} clues, of which any one of {} is redundant",
                    cells.iter().format(" ")
                ),
            },
            Reason::Multiple { solutions: [first, _], differing, clues } => {
                let clue = |&cell: &Cell| format!("{cell}={}", symbols.name(first.digit(cell)));
                let cure = match clues {
                    Some(cells) => {
                        format!("adding {} makes it unique", cells.iter().map(clue).join(" "))
                    }
                    None => "it needs many more clues".into(),
                };
                let mut cells = differing.iter().take(MAX_NAMED).join(" ");
                if differing.len() > MAX_NAMED {
                    cells += &format!(" and {} more", differing.len() - MAX_NAMED);
                }
                format!("two solutions differ in {cells}; {cure}")
            }
            Reason::None { contradiction, has_marks } => contradicting(contradiction, *has_marks),
        }
    }
}

fn contradicting(Contradiction { givens, suspects }: &Contradiction, has_marks: bool) -> String {
    let mut words = match (givens.iter().join(" "), has_marks) {
        (cells, false) => format!("the givens {cells} contradict each other"),
        (cells, true) if cells.is_empty() => "the pencil marks contradict each other".into(),
        (cells, true) => format!("the pencil marks contradict the givens {cells}"),
    };
    if (1..givens.len()).contains(&suspects.len()) {
        words += &format!("; if one digit is mistyped, it is in {}", suspects.iter().join(" or "));
    }
    words
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.describe(&Symbols::standard()))
    }
}
