//! What a format cannot hold of a puzzle.

use super::links::{self, MAX_SIDE};
use crate::format::{Edition, Format, Unread};
use crate::model::{Puzzle, Rule, Shape};

/// Why a [`Format`] cannot hold a puzzle. The message names the first thing that would be lost.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the format {} cannot hold {loss}; json holds it all", format.name())]
pub struct WriteError {
    format: Format,
    loss: Loss,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Loss {
    #[error("the rule {:?}", .0.brief())]
    Rule(Rule),
    #[error("the rule {:?} beside another clue at the same place", .0.brief())]
    SecondClue(Rule),
    #[error("a side of {0}, which is past its limit of {MAX_SIDE}")]
    Side(usize),
    #[error("so many rules")]
    TooMany,
    #[error("the pencil marks")]
    Marks,
    #[error("boxes of {0}")]
    Boxes(Shape),
    #[error("{0}, which may be a rule")]
    Unread(Unread),
}

impl Loss {
    /// For a shape that is not standard.
    pub fn of_shape(shape: Shape) -> Self {
        Self::Rule(shape.rules().last().expect("it has rules").clone())
    }
}

impl Format {
    /// Whether this format holds all of a puzzle: its rules, pencil marks and boxes, and any rules
    /// that were not read.
    ///
    /// ```
    /// use sudoku_chain::{Format, Puzzle, Unread};
    ///
    /// let puzzle: Puzzle = ".Shape~4x4.~R1C1_1_2".parse()?;
    /// assert!(Format::Line.check(&puzzle, &Unread::NONE).is_ok());
    /// assert!(Format::Csv.check(&puzzle, &Unread::NONE).unwrap_err().to_string().contains("marks"));
    /// # Ok::<(), sudoku_chain::ReadError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If something would be lost, or the grid is too large for a link.
    #[inline]
    pub fn check(self, puzzle: &Puzzle, unread: &Unread) -> Result<(), WriteError> {
        self.check_besides(puzzle, unread, &[], None)
    }

    /// As [`check`](Self::check), where whoever reads the text back will supply these rules and
    /// boxes. A link is read by another program, so it must hold them all the same.
    ///
    /// ```
    /// use sudoku_chain::{Format, Puzzle, Unread};
    ///
    /// let puzzle: Puzzle = ".Shape~4x4.AntiKing".parse()?;
    /// assert!(Format::Line.check_besides(&puzzle, &Unread::NONE, &["anti-king".parse()?], None).is_ok());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If something else would be lost, or the grid is too large for a link.
    #[inline]
    pub fn check_besides(
        self,
        puzzle: &Puzzle,
        unread: &Unread,
        rules: &[Rule],
        boxes: Option<Shape>,
    ) -> Result<(), WriteError> {
        let shape = puzzle.shape();
        let held = match self {
            Self::Json => Ok(()),
            Self::FPuzzles | Self::SudokuPad => {
                links::text(self, &Edition::new(puzzle).unread(unread)).map(drop)
            }
            _ if !self.keeps_marks_of(puzzle) => Err(Loss::Marks),
            _ if !self.keeps_boxes_of(puzzle) && boxes != Some(shape) => Err(Loss::Boxes(shape)),
            _ if !unread.is_empty() => Err(Loss::Unread(unread.clone())),
            _ => self.hold_rules(puzzle, rules),
        };
        held.map_err(|loss| WriteError { format: self, loss })
    }

    /// Whether this format holds all of a puzzle's rules. A picture shows them.
    ///
    /// ```
    /// use sudoku_chain::{Format, Puzzle};
    ///
    /// let puzzle: Puzzle = ".Shape~4x4.SumLine~5~R1C1~R1C2~R2C2~R2C3".parse()?;
    /// assert!(Format::Iss.check_rules_of(&puzzle).is_ok());
    /// assert!(Format::FPuzzles.check_rules_of(&puzzle).unwrap_err().to_string().contains("sum-line"));
    /// # Ok::<(), sudoku_chain::ReadError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a rule would be lost, or the grid is too large for a link.
    #[inline]
    pub fn check_rules_of(self, puzzle: &Puzzle) -> Result<(), WriteError> {
        self.hold_rules(puzzle, &[]).map_err(|loss| WriteError { format: self, loss })
    }

    #[inline]
    fn hold_rules(self, puzzle: &Puzzle, supplied: &[Rule]) -> Result<(), Loss> {
        match self {
            Self::Json | Self::Svg => Ok(()),
            Self::Iss | Self::FPuzzles | Self::SudokuPad => {
                links::text(self, &Edition::new(puzzle)).map(drop)
            }
            // No text is read back in such a shape.
            _ if !puzzle.shape().is_standard() => Err(Loss::of_shape(puzzle.shape())),
            Self::Line | Self::Rows | Self::Boxed | Self::Csv => {
                let lost = puzzle.rules().find(|rule| !supplied.contains(rule));
                lost.map_or(Ok(()), |rule| Err(Loss::Rule(rule.clone())))
            }
        }
    }
}
