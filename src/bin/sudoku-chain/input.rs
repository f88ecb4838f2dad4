//! From files, standard input and arguments to numbered tasks.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::BoolishValueParser;
use sudoku_chain::{Entry, Form, Format, Puzzle, ReadError, Reader, Rule, Symbols, Unread};

use crate::edit::Edits;
use crate::files::FileId;
use crate::options::{ShapeOptions, described, fitting_boxes};
use crate::pipe;
use crate::task::{Origin, Source, Task};

const BUFFER_BYTES: usize = 1 << 16;

const FORMS: [(Form, &str); 9] = [
    (
        Form::Line,
        "One puzzle a line; every line but an empty one or a # comment is answered at once",
    ),
    (Form::Rows, "Grids with one row a line, bare or boxed"),
    (Form::Csv, "A table with a column of puzzles, or a spreadsheet's rows of cells"),
    (Form::Json, "JSON or JSON Lines"),
    (Form::Xml, "OpenSudoku's XML"),
    (Form::Iss, "Interactive Sudoku Solver's text or links, one a line"),
    (Form::FPuzzles, "f-puzzles' JSON, or its links, one a line"),
    (Form::Killer, "Long or short killer strings, one a line"),
    (Form::SudokuMaker, "SudokuMaker's JSON, or its links, one a line"),
];

#[derive(Args)]
pub struct Input {
    /// A file, `-` for standard input (the default), or a one-line puzzle
    #[arg(value_name = "INPUT", help_heading = "Input")]
    sources: Vec<PathBuf>,

    /// Take the blank grid as the puzzle
    #[arg(long, conflicts_with = "sources", help_heading = "Input")]
    empty: bool,

    #[command(flatten)]
    pub shape: ShapeOptions,

    /// The form of the input, so that nothing is guessed [default: told from the content]
    #[arg(long, value_name = "FORM", value_parser = described(&FORMS, Form::name), help_heading = "Input")]
    from: Option<Form>,

    /// Whether a cell such as `12` is two pencil marks [default: told from the grid]
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new(), hide_possible_values = true, help_heading = "Input")]
    marks: Option<bool>,

    /// Change cells first, as in r1c6=8,r2c3=. where a dot blanks a cell
    #[arg(long, value_name = "CLUES", help_heading = "Input")]
    set: Vec<Edits>,

    /// Take this rule out of every puzzle; may be repeated
    #[arg(long, value_name = "RULE", help_heading = "Input")]
    without: Vec<Rule>,

    /// Go by the rules that were read, though prose, a drawing or a title may state others
    #[arg(long, help_heading = "Input")]
    ignore_unread: bool,

    /// Whether a solution that stands beside its puzzle gets a note if it is wrong.
    #[arg(skip)]
    pub checks_solutions: bool,
}

pub struct Unreadable<'a> {
    pub message: String,
    /// The place that it keeps in the output, unless a whole input is at fault.
    pub place: Option<(Origin<'a>, Format)>,
}

pub type Item<'a> = Result<Task<'a>, Box<Unreadable<'a>>>;

/// An item's place in the output.
pub fn place_of<'a>(item: &Item<'a>) -> Option<(Origin<'a>, Format)> {
    item.as_ref().map_or_else(|bad| bad.place, |task| Some((task.origin, task.style.format)))
}

impl Input {
    pub fn check(&self) -> Result<(), String> {
        match FileId::of_stream(io::stdout()).and_then(|output| self.source_in(output)) {
            // Grids would be read again as puzzles, until the disk is full.
            Some(source) => Err(format!("{source} is both an input and the output")),
            None => self.shape.check(self.empty),
        }
    }

    /// For a command that needs no input: without any, its puzzle is the blank grid. Tells whether that is so.
    pub fn default_to_empty(&mut self) -> bool {
        self.empty = self.sources.is_empty();
        self.empty
    }

    /// The input that is this file, if any is.
    pub fn source_in(&self, file: FileId) -> Option<Source<'_>> {
        self.sources().into_iter().find(|source| match source {
            Source::File(path) => FileId::of_path(path) == Some(file),
            Source::Stdin => FileId::of_stream(io::stdin()) == Some(file),
            _ => false,
        })
    }

    /// The inputs that cannot be read a second time.
    pub fn pipes(&self) -> Vec<&Path> {
        if self.sources.is_empty() && !self.empty {
            return vec![Path::new("-")];
        }
        self.sources.iter().map(PathBuf::as_path).filter(|word| pipe::is_pipe(word)).collect()
    }

    /// The value of `--symbols`.
    pub fn symbols(&self) -> Option<String> {
        self.shape.symbols.as_ref().map(Symbols::to_string)
    }

    /// A reader for each input, or why there is none.
    pub fn readers(&self) -> impl Iterator<Item = (Source<'_>, Result<Reader<'_>, String>)> {
        self.sources().into_iter().map(|source| match self.open(source) {
            Ok(text) => (
                source,
                text.map(|text| self.reader(source, text)).ok_or("--empty is no table".into()),
            ),
            Err(error) => (source, Err(format!("cannot open {source}: {error}"))),
        })
    }

    /// Does to a puzzle that was read all that the options ask for.
    #[inline]
    pub fn prepare(&self, entry: &mut Entry) -> Result<(), String> {
        if entry.are_boxes_assumed {
            check_assumed_boxes(entry)?;
        }
        if self.checks_solutions && entry.has_wrong_solution() {
            entry
                .notes
                .push("the solution that stands beside this puzzle does not solve it".into());
        }
        if self.ignore_unread {
            entry.unread = Unread::NONE;
        }
        self.edit(&mut entry.puzzle, &entry.style.symbols)
    }

    #[inline]
    fn edit(&self, puzzle: &mut Puzzle, symbols: &Symbols) -> Result<(), String> {
        for rule in &self.without {
            let smaller = puzzle.find_rule(rule).and_then(|own| puzzle.without_rule(own));
            *puzzle = smaller.map_err(|error| format!("--without: {error}"))?;
        }
        self.set.iter().try_for_each(|edits| edits.apply(puzzle, symbols))
    }

    fn sources(&self) -> Vec<Source<'_>> {
        let symbols = self.symbols().unwrap_or_default();
        let mut sources: Vec<_> =
            self.sources.iter().map(|word| Source::new(word, &symbols)).collect();
        if sources.is_empty() {
            sources.push(if self.empty { Source::Empty } else { Source::Stdin });
        }
        sources
    }

    /// The puzzles of all inputs, in groups that were read without waiting.
    pub fn items(&self, format: Option<Format>) -> impl Iterator<Item = Vec<Item<'_>>> {
        let mut numbering =
            Numbering { chosen: format, latest: format.unwrap_or_default(), count: 0 };
        let mut sources = self.sources().into_iter();
        let mut open = None;
        std::iter::from_fn(move || {
            loop {
                if let Some((source, groups)) = &mut open
                    && let Some(group) = Iterator::next(groups)
                {
                    return Some(
                        Vec::into_iter(group)
                            .map(|entry| numbering.item(self, *source, entry))
                            .collect(),
                    );
                }
                let source = sources.next()?;
                match self.open(source) {
                    Ok(Some(text)) => open = Some((source, self.reader(source, text).groups())),
                    Ok(None) => {
                        let blank = self.shape.blank().expect("the rules were checked");
                        let mut task = self.shape.task(blank, format, numbering.origin(source, 1));
                        let edited = self.edit(&mut task.puzzle, &task.style.symbols);
                        return Some(vec![unless_refused(task, edited)]);
                    }
                    Err(error) => {
                        let message = match source {
                            Source::File(path) if path.starts_with("https:") => format!(
                                "{source} holds no puzzle, and nothing is fetched; give the long \
                                link or the JSON that the site exports"
                            ),
                            _ => format!("cannot open {source}: {error}"),
                        };
                        return Some(vec![Err(Box::new(Unreadable { message, place: None }))]);
                    }
                }
            }
        })
    }

    /// The text of a source. The empty grid has none.
    fn open<'a>(&self, source: Source<'a>) -> io::Result<Option<Box<dyn BufRead + 'a>>> {
        Ok(Some(match source {
            Source::Empty | Source::Generator => return Ok(None),
            Source::Stdin => {
                Box::new(BufReader::with_capacity(BUFFER_BYTES, pipe::Copied(io::stdin())))
            }
            Source::File(path) if pipe::is_pipe(path) => {
                Box::new(BufReader::with_capacity(BUFFER_BYTES, pipe::Copied(File::open(path)?)))
            }
            Source::File(path) => {
                Box::new(BufReader::with_capacity(BUFFER_BYTES, File::open(path)?))
            }
            Source::Argument(text) => Box::new(text.as_bytes()),
            Source::Data(text) => Box::new(io::Cursor::new(pipe::decode(text))),
        }))
    }

    /// Reading never searches: unread rules are checked on the threads, within the time-out.
    fn reader<'a>(&self, source: Source, text: impl BufRead + 'a) -> Reader<'a> {
        let mut reader = self.shape.reader(text).ignore_unread(true);
        if let Source::File(path) = source {
            reader = reader.file_name(path);
        }
        if let Some(form) = self.from {
            reader = reader.form(form);
        }
        if let Some(marks) = self.marks {
            reader = reader.marks(marks);
        }
        reader
    }
}

/// Givens that clash in the boxes that were assumed, and fit others, are likely meant for those.
fn check_assumed_boxes(entry: &Entry) -> Result<(), String> {
    let shape = entry.puzzle.shape();
    let Some(clash) = entry.puzzle.clash() else { return Ok(()) };
    let fitting = fitting_boxes(&entry.puzzle);
    if fitting.is_empty() {
        return Ok(());
    }
    Err(format!(
        "the text does not show its boxes; under --box {shape}, {clash}, while {fitting} would fit. \
        Give the one that is meant"
    ))
}

#[inline]
fn unless_refused(task: Task, outcome: Result<(), String>) -> Item {
    let Err(cause) = outcome else { return Ok(task) };
    let message = format!("{}: {cause}", task.origin);
    Err(Box::new(Unreadable { message, place: Some((task.origin, task.style.format)) }))
}

/// Gives each puzzle its number and its format.
struct Numbering {
    chosen: Option<Format>,
    /// An unreadable puzzle has no format of its own, and takes that of the one before.
    latest: Format,
    count: usize,
}

impl Numbering {
    fn origin<'a>(&mut self, source: Source<'a>, line: usize) -> Origin<'a> {
        self.count += 1;
        Origin { source, line, number: self.count }
    }

    #[inline]
    fn item<'a>(
        &mut self,
        input: &Input,
        source: Source<'a>,
        entry: Result<Entry, ReadError>,
    ) -> Item<'a> {
        match entry {
            Ok(mut entry) => {
                let prepared = input.prepare(&mut entry);
                let own_format = self.chosen.unwrap_or_else(|| entry.puzzle_format());
                let Entry { puzzle, mut style, line, notes, unread, credits, .. } = entry;
                style.format = self.chosen.unwrap_or(style.format);
                self.latest = style.format;
                let origin = self.origin(source, line);
                let task = Task {
                    puzzle,
                    style,
                    own_format,
                    origin,
                    notes,
                    unread,
                    credits,
                    started: None,
                };
                unless_refused(task, prepared)
            }
            Err(error) => {
                let place = error.line().map(|line| (self.origin(source, line), self.latest));
                let joint = if place.is_some() { "," } else { ":" };
                Err(Box::new(Unreadable { message: format!("{source}{joint} {error}"), place }))
            }
        }
    }
}
