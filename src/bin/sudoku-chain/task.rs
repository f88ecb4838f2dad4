//! One puzzle of a run, and where it came from.

use std::fmt;
use std::path::Path;
use std::time::Instant;

use itertools::Itertools;
use rand::rngs::ChaCha8Rng;
use sudoku_chain::{Credits, Form, Format, Grid, Job, Puzzle, Reader, Solver, Style, Unread};

use crate::fault::Fault;
use crate::pipe;

/// Sites whose links the reader knows by name, though it may not read them.
const SITES: [&str; 2] = ["sudokumaker.app", "sudokupad.app"];

#[derive(Clone, Copy)]
pub enum Source<'a> {
    Empty,
    Generator,
    Stdin,
    File(&'a Path),
    Argument(&'a str),
    /// Percent-encoded text, in which a command to continue carries what a pipe gave.
    Data(&'a str),
}

impl<'a> Source<'a> {
    pub fn new(word: &'a Path, symbols: &str) -> Self {
        match word.to_str() {
            Some("-") => Self::Stdin,
            Some(text) if text.starts_with(pipe::DATA) && !word.exists() => Self::Data(text),
            Some(text) if !word.exists() && is_puzzle(text, symbols) => Self::Argument(text),
            _ => Self::File(word),
        }
    }
}

/// Whether an argument that names no file was meant as a puzzle.
fn is_puzzle(text: &str, symbols: &str) -> bool {
    if Form::of_variant(text).is_some() || text.starts_with("{\"") || is_link(text) {
        return true;
    }
    // Even the smallest puzzle has 16 cells, and file names are seldom mostly digits and dots.
    let is_cell = |&c: &char| c.is_ascii_digit() || "._*".contains(c) || symbols.contains(c);
    let is_mostly_cells = 4 * text.chars().filter(is_cell).count() >= 3 * text.chars().count();
    let reader = Reader::new(text.as_bytes()).ignore_unread(true);
    text.len() >= 16 && (is_mostly_cells || matches!(reader.exactly_one(), Ok(Ok(_))))
}

fn is_link(text: &str) -> bool {
    let address = text.split_once("://").map_or(text, |(_, rest)| rest);
    let host = address.split(['/', '?']).next().unwrap_or(address);
    SITES.iter().any(|site| host.ends_with(site))
}

impl fmt::Display for Source<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("the empty grid"),
            Self::Generator => f.write_str("generated"),
            Self::Stdin => f.write_str("standard input"),
            Self::File(path) => path.display().fmt(f),
            Self::Data(_) => f.write_str("the typed data"),
            Self::Argument(_) => f.write_str("the typed puzzle"),
        }
    }
}

/// Where a puzzle came from.
#[derive(Clone, Copy)]
pub struct Origin<'a> {
    pub source: Source<'a>,
    pub line: usize,
    /// Its place among all puzzles of the run, from 1.
    pub number: usize,
}

impl Origin<'_> {
    /// This puzzle's own stream: the same on any thread, and no echo of another puzzle's.
    pub fn rng(self, seed: u64) -> ChaCha8Rng {
        Solver::new().seed(seed).rng(self.number as u64)
    }

    pub fn made(number: usize) -> Self {
        Self { source: Source::Generator, line: 0, number }
    }
}

impl fmt::Display for Origin<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.source {
            Source::Stdin | Source::File(_) | Source::Data(_) => {
                write!(f, "{}, line {}", self.source, self.line)
            }
            Source::Generator => write!(f, "puzzle {}", self.number),
            source => source.fmt(f),
        }
    }
}

/// A puzzle to answer, and the style to answer it in.
pub struct Task<'a> {
    pub puzzle: Puzzle,
    pub style: Style,
    /// The format for the puzzle itself, which may be a link where `style` suits its solutions.
    pub own_format: Format,
    pub origin: Origin<'a>,
    /// What the user should know about how it was read.
    pub notes: Vec<String>,
    pub unread: Unread,
    pub credits: Credits,
    /// When its unread rules began to be checked, which counts towards its time-out.
    pub started: Option<Instant>,
}

impl Task<'_> {
    /// The solution that is the value of an option, in this puzzle's shape and symbols.
    pub fn read_grid(&self, option: &str, text: &str) -> Result<Grid, Fault> {
        let refuse = |cause: &dyn fmt::Display| Fault::Failed(format!("{option}: {cause}"));
        let reader = Reader::new(text.as_bytes()).shape(self.puzzle.shape()).ignore_unread(true);
        let entry = reader.symbols(self.style.symbols.clone()).exactly_one();
        let entry =
            entry.map_err(|_| refuse(&"expected one grid"))?.map_err(|error| refuse(&error))?;
        let grid = Grid::try_from(entry.puzzle).map_err(|error| refuse(&error))?;
        if grid.shape() == self.puzzle.shape()
            && let Some(rule) = self.puzzle.broken_rules(&grid).next()
        {
            return Err(refuse(&format_args!(
                "the grid is not a solution: it breaks the rule {rule}"
            )));
        }
        Ok(grid)
    }

    /// A solution on one line, in the shortest form that [`Self::read_grid`] reads back. Even the
    /// largest is well within the 128 KiB that Linux allows an argument.
    pub fn grid_argument(&self, grid: &Grid) -> String {
        let write = |format| {
            let mut text = Vec::new();
            Style::new(format, self.style.symbols.clone()).write_grid(grid, &mut text);
            String::from_utf8_lossy(&text).lines().join(" ")
        };
        let reads_back = |text: &String| self.read_grid("", text).is_ok_and(|read| read == *grid);
        let plain = [Format::Line, Format::Rows].into_iter().map(write).find(reads_back);
        plain.unwrap_or_else(|| write(Format::Json))
    }
}

impl Job for Task<'_> {
    fn puzzle(&self) -> Option<&Puzzle> {
        Some(&self.puzzle)
    }
}
