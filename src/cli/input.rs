//! From files, standard input and arguments to numbered tasks.

use std::fmt;
use std::fs::File;
use std::io::{self, BufReader, ErrorKind};
use std::path::{Path, PathBuf};

use clap::Args;
use itertools::Either;
use sudoku_chain::{Format, Job, Puzzle, Reader, Style, Symbols};

use crate::options::ShapeOptions;

const BUFFER_BYTES: usize = 1 << 16;

#[derive(Args)]
pub struct Input {
    /// A file, `-` for standard input (the default), or a one-line puzzle
    #[arg(value_name = "INPUT")]
    sources: Vec<PathBuf>,

    /// Take the blank grid as the puzzle
    #[arg(long, conflicts_with = "sources", help_heading = "Input")]
    empty: bool,

    #[command(flatten)]
    pub shape: ShapeOptions,
}

#[derive(Clone, Copy)]
pub enum Source<'a> {
    Empty,
    Stdin,
    File(&'a Path),
    Argument(&'a str),
}

impl<'a> Source<'a> {
    fn new(word: &'a Path) -> Self {
        // Even the smallest puzzle has 16 cells, and file names are seldom mostly digits and dots.
        let is_puzzle = |text: &str| {
            let cells = text.chars().filter(|c| c.is_ascii_digit() || "._*".contains(*c)).count();
            text.len() >= 16 && (4 * cells >= 3 * text.len() || text.parse::<Puzzle>().is_ok())
        };
        match word.to_str() {
            Some("-") => Self::Stdin,
            Some(text) if !word.exists() && is_puzzle(text) => Self::Argument(text),
            _ => Self::File(word),
        }
    }

    fn open(self) -> io::Result<Reader<'a>> {
        Ok(match self {
            Self::Empty => return Err(ErrorKind::NotFound.into()),
            Self::Stdin => Reader::new(BufReader::with_capacity(BUFFER_BYTES, io::stdin())),
            Self::File(path) => {
                Reader::new(BufReader::with_capacity(BUFFER_BYTES, File::open(path)?))
            }
            Self::Argument(text) => Reader::new(text.as_bytes()),
        })
    }
}

impl fmt::Display for Source<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("the empty grid"),
            Self::Stdin => f.write_str("standard input"),
            Self::File(path) => path.display().fmt(f),
            Self::Argument(_) => f.write_str("the typed puzzle"),
        }
    }
}

/// Where a puzzle came from.
#[derive(Clone, Copy)]
pub struct Origin<'a> {
    pub source: Source<'a>,
    line: usize,
    /// Its place among all puzzles of the run, from 1.
    pub number: usize,
}

impl fmt::Display for Origin<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.source {
            Source::Stdin | Source::File(_) => write!(f, "{}, line {}", self.source, self.line),
            source => source.fmt(f),
        }
    }
}

/// A puzzle to answer, and the style to answer it in.
pub struct Task<'a> {
    pub puzzle: Puzzle,
    pub style: Style,
    pub origin: Origin<'a>,
}

impl Job for Task<'_> {
    fn puzzle(&self) -> Option<&Puzzle> {
        Some(&self.puzzle)
    }
}

pub struct Unreadable<'a> {
    pub message: String,
    /// The place that it keeps in the output, unless a whole input is at fault.
    pub place: Option<(Origin<'a>, Format)>,
}

pub type Item<'a> = Result<Task<'a>, Box<Unreadable<'a>>>;

impl Input {
    /// The puzzles of all inputs, in groups that were read without waiting.
    pub fn items(&self, format: Option<Format>) -> impl Iterator<Item = Vec<Item<'_>>> {
        let mut sources: Vec<_> = self.sources.iter().map(|word| Source::new(word)).collect();
        if sources.is_empty() {
            sources.push(if self.empty { Source::Empty } else { Source::Stdin });
        }
        let mut number = 0;
        sources.into_iter().flat_map(move |source| self.read(source, format)).map(
            move |mut group| {
                for item in &mut group {
                    let origin = match item {
                        Ok(task) => Some(&mut task.origin),
                        Err(unreadable) => unreadable.place.as_mut().map(|(origin, _)| origin),
                    };
                    if let Some(origin) = origin {
                        number += 1;
                        origin.number = number;
                    }
                }
                group
            },
        )
    }

    fn read<'a>(
        &'a self,
        source: Source<'a>,
        format: Option<Format>,
    ) -> impl Iterator<Item = Vec<Item<'a>>> {
        let origin = move |line| Origin { source, line, number: 0 };
        let only = |item| Either::Left(std::iter::once(vec![item]));
        let mut reader = match (source, source.open()) {
            (Source::Empty, _) => {
                let style = Style::new(format.unwrap_or_default(), Symbols::standard());
                return only(Ok(Task {
                    puzzle: Puzzle::empty(self.shape.shape()),
                    style,
                    origin: origin(1),
                }));
            }
            (_, Ok(reader)) => reader,
            (_, Err(error)) => {
                return only(Err(Box::new(Unreadable {
                    message: format!("cannot open {source}: {error}"),
                    place: None,
                })));
            }
        };
        if let Some(shape) = self.shape.boxes.or(self.shape.size) {
            reader = reader.shape(shape);
        }
        Either::Right(reader.groups().map(move |group| {
            let item = |entry: Result<sudoku_chain::Entry, _>| match entry {
                Ok(entry) => {
                    let style =
                        Style::new(format.unwrap_or(entry.style.format), entry.style.symbols);
                    Ok(Task { puzzle: entry.puzzle, style, origin: origin(entry.line) })
                }
                Err(error) => Err(Box::new(Unreadable {
                    message: format!("{source}, {error}"),
                    place: Some((origin(0), format.unwrap_or_default())),
                })),
            };
            group.into_iter().map(item).collect()
        }))
    }
}
