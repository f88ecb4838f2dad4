//! The columns that can be added, and their fields in one row.

use clap::ValueEnum;
use sudoku_chain::{Count, Entry, Error, Field, Format, Puzzle, Rated, Solver, Style};

#[derive(Clone, Copy, PartialEq, Eq, Hash, ValueEnum)]
pub enum Column {
    /// One solution, on one line
    Solution,
    /// The number of givens
    Clues,
    /// The number of solutions
    Count,
    /// As `rate` gives it
    Rating,
    /// easy, medium, hard or expert
    Difficulty,
    /// The hardest technique of the rating
    Technique,
    /// The minlex form
    Canonical,
}

impl Column {
    /// Those of its fields. A member of JSON should have one type, so there a lower bound has no plus,
    /// and a second member tells it apart.
    pub fn names(self, format: Format) -> &'static [&'static str] {
        match (self, format) {
            (Self::Solution, _) => &["solution"],
            (Self::Clues, _) => &["clues"],
            (Self::Count, Format::Json) => &["count", "count_status"],
            (Self::Count, _) => &["count"],
            (Self::Rating, Format::Json) => &["rating", "rating_status"],
            (Self::Rating, _) => &["rating"],
            (Self::Difficulty, _) => &["difficulty"],
            (Self::Technique, _) => &["technique"],
            (Self::Canonical, _) => &["canonical"],
        }
    }
}

/// The questions about one row's puzzle, on one budget.
pub struct Row<'a> {
    solver: &'a Solver,
    entry: &'a Entry,
    limit: Option<u128>,
    format: Format,
    /// Once it has been asked for.
    rated: Option<Option<Rated>>,
    pub fields: Vec<Field>,
    pub errors: Vec<Error>,
}

impl<'a> Row<'a> {
    pub fn new(solver: &'a Solver, entry: &'a Entry, limit: Option<u128>, format: Format) -> Self {
        Self { solver, entry, limit, format, rated: None, fields: Vec::new(), errors: Vec::new() }
    }

    /// Adds a field for each of a column's names. Without an answer they are empty.
    pub fn add(&mut self, column: Column) {
        let length = self.fields.len() + column.names(self.format).len();
        if let Err(error) = self.ask(column) {
            self.errors.push(error);
        }
        self.fields.resize(length, Field::Empty);
    }

    fn ask(&mut self, column: Column) -> Result<(), Error> {
        let puzzle = &self.entry.puzzle;
        let field = match column {
            Column::Solution => {
                Some(self.line(&self.solver.solve(puzzle)?.ok_or(Error::NoSolution)?.into()))
            }
            Column::Clues => Some(Field::Integer(puzzle.givens().count() as u128)),
            Column::Count => return self.add_count(),
            Column::Rating => return self.add_rating(),
            Column::Difficulty => {
                self.rated()?.map(|rated| Field::Text(rated.rating.difficulty().to_string()))
            }
            Column::Technique => self.rated()?.map(|rated| Field::Text(rated.hardest.into())),
            Column::Canonical => Some(self.line(self.solver.canonical(puzzle)?.form())),
        };
        self.fields.extend(field);
        Ok(())
    }

    fn add_count(&mut self) -> Result<(), Error> {
        let count = self.solver.count_up_to(&self.entry.puzzle, self.limit.unwrap_or(u128::MAX))?;
        self.errors.extend(matches!(count, Count::Interrupted(_)).then_some(Error::OutOfBudget));
        self.fields.push(match (count, self.format) {
            (Count::Exact(count), _) => Field::Integer(count),
            (Count::Limited(count), Format::Json) if self.limit.is_some() => Field::Integer(count),
            (_, Format::Json) => Field::Empty,
            _ => Field::Text(count.to_string()),
        });
        if self.format == Format::Json {
            self.fields.push(Field::Text(count.status().into()));
        }
        Ok(())
    }

    fn add_rating(&mut self) -> Result<(), Error> {
        let Some(rated) = self.rated()? else { return Ok(()) };
        if self.format == Format::Json {
            self.fields.push(Field::Decimal(rated.rating.into()));
            self.fields.push(Field::Text(rated.status().into()));
        } else {
            self.fields.push(Field::Text(rated.brief()));
        }
        Ok(())
    }

    fn rated(&mut self) -> Result<Option<Rated>, Error> {
        if self.rated.is_none() {
            self.rated = Some(None);
            self.rated = Some(Some(self.solver.rate(&self.entry.puzzle)?));
        }
        Ok(self.rated.flatten())
    }

    fn line(&self, puzzle: &Puzzle) -> Field {
        // Growing it could wait for the thread that reads.
        let mut text = Vec::with_capacity(puzzle.shape().area() + 1);
        Style::new(Format::Line, self.entry.style.symbols.clone()).write_puzzle(puzzle, &mut text);
        text.truncate(text.trim_ascii_end().len());
        Field::Text(String::from_utf8(text).expect("symbols are characters"))
    }
}
