//! The format in which a puzzle is written, and the refusal of one that would lose part of it.

use std::fmt::Display;
use std::io::{self, IsTerminal};

use itertools::Itertools;
use sudoku_chain::{Booklet, Credits, Format, Puzzle, Reader, Style, Symbols, Unread};

use crate::fault::Fault;
use crate::formats::{GridFormat, PuzzleFormat};
use crate::options::ShapeOptions;
use crate::task::{Source, Task};

/// The format that holds everything.
const COMPLETE: Format = Format::Json;

/// What the user has said about how puzzles are written.
#[derive(Clone, Copy)]
pub struct Writing<'a> {
    pub grids: &'a GridFormat,
    chosen: Option<Format>,
    is_lossy: bool,
    author: Option<&'a str>,
    /// What is typed on the command line can be typed again, and so is not lost.
    typed: &'a ShapeOptions,
}

impl<'a> Writing<'a> {
    pub fn new(format: &'a PuzzleFormat, typed: &'a ShapeOptions) -> Self {
        let PuzzleFormat { grids, author, lossy } = format;
        Self { grids, chosen: grids.chosen(), is_lossy: *lossy, author: author.as_deref(), typed }
    }

    /// The booklet, if one is asked for. It fails if a typed title or author would be lost.
    pub fn booklet(&self, prints_puzzles: bool) -> Result<Option<Booklet>, String> {
        let has_credits = prints_puzzles && self.chosen.is_none_or(Format::keeps_credits);
        if self.author.is_some() && !has_credits {
            return Err("--author needs a puzzle in --format json, fpuzzles or sudokupad".into());
        }
        self.grids.booklet(has_credits)
    }

    /// A puzzle's own credits, but for those that were typed.
    #[inline]
    pub fn credits(&self, own: &Credits) -> Credits {
        match self.has_typed_credits() {
            true => own.with(self.grids.title.as_deref(), self.author),
            false => own.clone(),
        }
    }

    #[inline]
    fn has_typed_credits(&self) -> bool {
        self.grids.title.is_some() || self.author.is_some()
    }

    /// The format for a task's puzzle, and for any other with its rules and boxes.
    #[inline]
    pub fn format_of_puzzle(&self, task: &Task) -> Result<Format, String> {
        let Some(format) = self.chosen else { return Ok(self.default_format(task)) };
        if format.is_link() {
            return check_link(format, &task.puzzle).map(|()| format);
        }
        let ShapeOptions { rules, boxes, .. } = self.typed;
        match format.check_besides(&task.puzzle, &Unread::NONE, rules, *boxes) {
            Err(loss) if !self.is_lossy => Err(refusal(loss)),
            _ => Ok(format),
        }
    }

    /// It holds typed rules too, since typing one is how it is added to a stored puzzle.
    #[inline]
    fn default_format(&self, task: &Task) -> Format {
        let is_made = matches!(task.origin.source, Source::Empty | Source::Generator);
        let boxes = self.typed.boxes.filter(|_| !is_made);
        match task.own_format.check_besides(&task.puzzle, &Unread::NONE, &[], boxes) {
            Ok(()) if task.own_format.keeps_credits() || !self.has_typed_credits() => {
                task.own_format
            }
            _ => COMPLETE,
        }
    }

    /// Whether unread rules can be left as they are, with no search to tell if they matter.
    pub fn settles_unread(&self, task: &Task) -> bool {
        let may_drop = self.is_lossy && self.chosen.is_some();
        may_drop || task.style.format.check(&task.puzzle, &task.unread).is_ok()
    }

    /// The format for a puzzle whose unread rules may matter.
    pub fn format_with_unread(&self, task: &Task) -> Result<Format, String> {
        match self.chosen.map(|format| format.check(&task.puzzle, &task.unread)) {
            Some(Err(loss)) => Err(format!("{} or --ignore-unread", refusal(loss))),
            _ => Ok(self.chosen.unwrap_or(COMPLETE)),
        }
    }

    /// The style for a puzzle that was made from the task's. An alphabet is told from the symbols
    /// in use, so with other givens the same text may be read in another.
    #[inline]
    pub fn style_of(&self, task: &Task, puzzle: &Puzzle) -> Result<Style, Fault> {
        let Style { format, symbols, .. } = &task.style;
        let is_usual = *symbols == Symbols::standard() || *symbols == Symbols::decimal();
        if is_usual || self.typed.symbols.is_some() || keeps_symbols(&task.style, puzzle) {
            return Ok(task.style.clone());
        }
        match self.chosen {
            None => Ok(Style::new(COMPLETE, symbols.clone())),
            Some(_) if self.is_lossy => Ok(task.style.clone()),
            Some(_) => Err(Fault::Failed(refusal(format_args!(
                "the format {} would be read back in other symbols; name them with --symbols, \
                or take {}",
                format.name(),
                COMPLETE.name(),
            )))),
        }
    }

    /// The format for pencil marks that answer a question about a task's puzzle. Like a solution,
    /// they lose nothing by leaving out its rules and boxes.
    pub fn format_of_marks(&self, task: &Task) -> Result<Format, String> {
        match (self.chosen, task.style.format) {
            (Some(format), _) => check_link(format, &task.puzzle).map(|()| format),
            // A person cannot read a line of marks.
            (None, Format::Line | Format::Csv) => Ok(Format::Boxed),
            (None, Format::Json) if io::stdout().is_terminal() => Ok(Format::Boxed),
            (None, own) => Ok(own),
        }
    }

    /// Fails if the chosen format would leave out these pencil marks.
    pub fn check_marks(&self, marks: &Puzzle) -> Result<(), String> {
        match self.chosen {
            Some(format) if !self.is_lossy && !format.keeps_marks_of(marks) => {
                format.check(marks, &Unread::NONE).map_err(refusal)
            }
            _ => Ok(()),
        }
    }
}

/// A link has the solutions of its puzzle in another program, so not even `--lossy` drops a rule.
#[inline]
pub fn check_link(format: Format, puzzle: &Puzzle) -> Result<(), String> {
    if !format.is_link() {
        return Ok(());
    }
    format.check(puzzle, &Unread::NONE).map_err(|loss| loss.to_string())
}

pub fn refusal(loss: impl Display) -> String {
    format!("{loss}, or give --lossy")
}

fn keeps_symbols(style: &Style, puzzle: &Puzzle) -> bool {
    if !matches!(style.format, Format::Line | Format::Rows | Format::Boxed) {
        return true;
    }
    let mut text = Vec::new();
    style.write_puzzle(puzzle, &mut text);
    let reader = Reader::new(&text[..]).shape(puzzle.shape()).ignore_unread(true);
    matches!(reader.exactly_one(), Ok(Ok(read)) if read.puzzle.as_slice() == puzzle.as_slice())
}
