//! `table`

mod row;

use std::iter;

use clap::Args;
use itertools::{Either, Itertools};
use sudoku_chain::{Columns, Entry, Error, Field, Format, Job, Puzzle, Record, Records, Solver};

use self::row::{Column, Row};
use crate::input::Input;
use crate::options::{Resources, one_of};
use crate::printer::Printer;
use crate::report::Out;
use crate::run::in_order;
use crate::status::{Status, fail};
use crate::task::{Origin, Source};

/// The rows that are queued at a time.
const GROUP: usize = 256;

/// A row of fewer bytes cannot hold a 25×25, so its chain needs few stacks.
const SHORT_ROW: usize = 600;

/// Add columns to a data set in CSV or JSON Lines, and grade its answers
#[derive(Args)]
#[command(after_help = "Examples:
  sudoku-chain table puzzles.csv --columns solution,clues,rating
  sudoku-chain table replies.jsonl --answer reply")]
pub struct Table {
    /// The columns to add, with commas between
    #[arg(
        long,
        value_name = "LIST",
        value_enum,
        value_delimiter = ',',
        required_unless_present = "answer"
    )]
    columns: Vec<Column>,

    /// Add `correct`, which says whether this column holds any solution of the row's puzzle
    #[arg(long, value_name = "COLUMN")]
    answer: Option<String>,

    /// The column of puzzles [default: told from the names and the content]
    #[arg(long, value_name = "COLUMN")]
    puzzle: Option<String>,

    /// Stop each count at N solutions
    #[arg(short = 'n', long, value_name = "N")]
    limit: Option<u128>,

    #[command(flatten)]
    input: Input,

    /// How rows are written [default: as the input]
    #[arg(long, value_name = "FORMAT", value_parser = one_of::<Format>(["csv", "json"]), help_heading = "Output")]
    format: Option<Format>,

    #[command(flatten)]
    resources: Resources,
}

enum Item<'a> {
    Header(Vec<u8>),
    /// The puzzle of a long row is read before a thread takes it, so that it can wait for its stacks.
    Row {
        origin: Origin<'a>,
        record: Record,
        format: Format,
        entry: Option<Box<Result<Entry, String>>>,
    },
    Unreadable(String),
}

impl Job for Item<'_> {
    fn puzzle(&self) -> Option<&Puzzle> {
        let Self::Row { entry: Some(entry), .. } = self else { return None };
        Result::as_ref(entry).ok().map(|entry| &entry.puzzle)
    }
}

/// The names of the added fields.
struct Names {
    csv: Vec<&'static str>,
    json: Vec<&'static str>,
}

impl Names {
    fn of(&self, format: Format) -> &[&'static str] {
        if format == Format::Json { &self.json } else { &self.csv }
    }
}

impl Table {
    pub fn run(mut self) -> Status {
        if let Err(message) = self.input.check() {
            return fail(message);
        }
        self.columns = self.columns.iter().copied().unique().collect();
        let names = self.names();
        let mut first = None;
        let items = self.input.readers().flat_map(|(source, reader)| {
            let records = reader.and_then(|reader| {
                reader.records(self.named_columns()).map_err(|error| format!("{source}: {error}"))
            });
            match records.and_then(|records| self.items(source, records, &names, &mut first)) {
                Ok(items) => Either::Left(items),
                Err(message) => Either::Right(iter::once(Item::Unreadable(message))),
            }
        });
        let groups = items.chunks(GROUP);
        let solver = self.resources.solver();
        let work = |item, out: &mut Out| match item {
            Item::Header(text) => out.text.extend(text),
            Item::Unreadable(message) => out.error(message),
            Item::Row { origin, record, format, entry } => {
                let entry =
                    entry.map_or_else(|| self.read(origin, &record, format), |entry| *entry);
                let fields = entry
                    .map(|entry| self.fields(&solver, origin, &record, &entry, format, out))
                    .inspect_err(|message| out.error(message));
                let fields = fields.into_iter().flatten().chain(iter::repeat(Field::Empty));
                let added = names.of(format).iter().copied().zip(fields).collect_vec();
                record.write(&added, format, &mut out.text);
            }
        };
        in_order(&solver, Printer::new(None), groups.into_iter().map(Vec::from_iter), work)
    }

    fn names(&self) -> Names {
        let in_format = |format| {
            let own = self.columns.iter().flat_map(|column| column.names(format));
            own.copied().chain(self.answer.as_ref().map(|_| "correct")).collect()
        };
        Names { csv: in_format(Format::Csv), json: in_format(Format::Json) }
    }

    fn named_columns(&self) -> Columns {
        let mut columns = Columns::new();
        if let Some(name) = &self.puzzle {
            columns = columns.puzzle(name);
        }
        if let Some(name) = &self.answer {
            columns = columns.answer(name);
        }
        columns
    }

    /// The header is written once, so every later input must have that of the `first`.
    fn items<'a>(
        &'a self,
        source: Source<'a>,
        records: Records<'a>,
        names: &Names,
        first: &mut Option<(Format, Vec<u8>)>,
    ) -> Result<impl Iterator<Item = Item<'a>> + use<'a>, String> {
        let format = self.format.unwrap_or(records.own_format());
        let mut header = Vec::new();
        records.write_header(names.of(format), format, &mut header);
        if (records.own_format(), format) == (Format::Json, Format::Csv) {
            return Err(format!(
                "{source}: JSON Lines has no fixed columns, so it cannot become CSV"
            ));
        } else if first.as_ref().is_some_and(|first| *first != (format, header.clone())) {
            return Err(format!("{source}: its columns are not those of the first input"));
        }
        let header =
            first.replace((format, header.clone())).is_none().then_some(Item::Header(header));
        Ok(header.into_iter().chain(records.map(move |record| match record {
            Ok(record) => self.item(source, record, format),
            Err(error) => Item::Unreadable(format!("{source}: {error}")),
        })))
    }

    fn item<'a>(&self, source: Source<'a>, record: Record, format: Format) -> Item<'a> {
        let origin = Origin { source, line: record.line(), number: 0 };
        let entry = (record.size() >= SHORT_ROW).then(|| self.read(origin, &record, format).into());
        Item::Row { origin, record, format, entry }
    }

    fn read(&self, origin: Origin, record: &Record, format: Format) -> Result<Entry, String> {
        let entry = record.check_format(format).and_then(|()| record.entry());
        let mut entry = entry.map_err(|error| format!("{}, {error}", origin.source))?;
        self.input.prepare(&mut entry).map_err(|cause| format!("{origin}: {cause}"))?;
        Ok(entry)
    }

    fn fields(
        &self,
        solver: &Solver,
        origin: Origin,
        record: &Record,
        entry: &Entry,
        format: Format,
        out: &mut Out,
    ) -> Vec<Field> {
        entry.notes.iter().for_each(|note| out.note(origin, note));

        let solver = &self.resources.for_one_puzzle(solver, None);
        if let Err(error) = solver.check_unread(&entry.puzzle, &entry.unread) {
            out.unanswered(origin, &error.into());
            return Vec::new();
        }
        out.note_unread(origin, &entry.unread);

        let mut row = Row::new(solver, entry, self.limit, format);
        self.columns.iter().for_each(|&column| row.add(column));
        let mut fields = row.fields;
        for error in row.errors.into_iter().unique_by(Error::to_string) {
            if let Error::NoSolution | Error::NotUnique = error {
                out.note(origin, error);
                out.raise(Status::Negative);
            } else {
                out.unanswered(origin, &error.into());
            }
        }
        if let Some(name) = &self.answer {
            match record.answer() {
                Some(text) => fields.push(Field::Flag(entry.is_solved_by_text(&text))),
                None => out.error(format_args!("{origin}: it has no {name:?} to grade")),
            }
        }
        fields
    }
}
