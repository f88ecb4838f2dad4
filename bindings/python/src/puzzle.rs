//! A puzzle with its symbols: writing and looking at it.

use std::hash::{Hash, Hasher};

use pyo3::prelude::*;
use sudoku_chain::{
    self as sc, Credits, Edition, Entry, Format, Grid, Rule, RuleKind, Shape, Style, Symbols,
    Unread,
};

use crate::errors::invalid;

#[pyclass(frozen, eq, hash, module = "sudoku_chain._native")]
pub struct Puzzle {
    pub puzzle: sc::Puzzle,
    pub unread: Unread,
    credits: Credits,
    symbols: Symbols,
}

/// The rows and columns of a box.
pub type BoxSize = (usize, usize);

/// Symbols are only how it is written, and its unread rules change no answer.
impl PartialEq for Puzzle {
    fn eq(&self, other: &Self) -> bool {
        self.puzzle == other.puzzle
    }
}

impl Hash for Puzzle {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.puzzle.hash(state);
    }
}

impl From<sc::Puzzle> for Puzzle {
    fn from(puzzle: sc::Puzzle) -> Self {
        Self { puzzle, unread: Unread::NONE, credits: Credits::NONE, symbols: Symbols::standard() }
    }
}

impl From<Entry> for Puzzle {
    fn from(entry: Entry) -> Self {
        let Entry { puzzle, unread, credits, style, .. } = entry;
        Self { puzzle, unread, credits, symbols: style.symbols }
    }
}

impl Puzzle {
    /// Another puzzle with these symbols, credits and unread rules.
    pub fn like(&self, puzzle: sc::Puzzle) -> Self {
        let symbols = self.symbols.suiting(puzzle.shape());
        Self { puzzle, unread: self.unread.clone(), credits: self.credits.clone(), symbols }
    }

    pub fn without_unread(self) -> Self {
        Self { unread: Unread::NONE, ..self }
    }

    pub fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    pub fn grid(&self, numbers: &[u8]) -> PyResult<Grid> {
        Grid::from_slice(self.puzzle.shape(), numbers).map_err(invalid)
    }

    fn style(&self, format: Format) -> Style {
        Style::new(format, self.symbols.clone())
    }
}

#[pymethods]
impl Puzzle {
    #[new]
    fn new(
        numbers: &[u8],
        box_size: Option<BoxSize>,
        rules: Vec<String>,
        symbols: Option<&str>,
    ) -> PyResult<Self> {
        let (side, rules) = (numbers.len().isqrt(), parsed(&rules)?);
        let shape = match box_size {
            Some((rows, columns)) => Shape::new(rows, columns),
            None if rules.contains(&RuleKind::Latin.into()) => Shape::without_boxes(side),
            None => Shape::with_side(side),
        };
        let puzzle =
            shape.and_then(|shape| sc::Puzzle::from_slice(shape, numbers)).map_err(invalid)?;
        let symbols = symbols.map_or(Ok(Symbols::standard()), str::parse).map_err(invalid)?;
        let puzzle = puzzle.with_rules(rules).map_err(invalid)?;
        let symbols = symbols.suiting(puzzle.shape());
        symbols.check(puzzle.shape()).map_err(invalid)?;
        Ok(Self { puzzle, unread: Unread::NONE, credits: Credits::NONE, symbols })
    }

    #[getter]
    fn side(&self) -> usize {
        self.puzzle.shape().side()
    }

    /// The rows and columns of the main grid.
    #[getter]
    fn size(&self) -> (usize, usize) {
        (self.puzzle.shape().row_count(), self.puzzle.shape().column_count())
    }

    #[getter]
    fn is_standard(&self) -> bool {
        self.puzzle.shape().is_standard()
    }

    /// The least digit and the greatest.
    #[getter]
    fn digits(&self) -> (i64, i64) {
        self.puzzle.shape().values().into_inner()
    }

    /// Each one's name, its columns and its cells.
    #[getter]
    fn layers(&self) -> Vec<(&str, usize, usize)> {
        let layers = self.puzzle.shape().layers().iter();
        layers.map(|layer| (layer.name(), layer.column_count(), layer.cells().len())).collect()
    }

    /// Of the array that holds one grid. Layers make it flat.
    #[getter]
    fn array_shape(&self) -> Vec<usize> {
        let shape = self.puzzle.shape();
        match shape.layers() {
            [] => vec![shape.row_count(), shape.column_count()],
            _ => vec![shape.area()],
        }
    }

    /// Reads the one grid of a text, in this shape and these symbols.
    fn numbers_in(&self, text: &str) -> PyResult<Vec<u8>> {
        let reader = sc::Reader::new(text.as_bytes()).shape(self.puzzle.shape());
        let entries = reader.symbols(self.symbols.clone()).ignore_unread(true).take(2);
        match &entries.collect::<Result<Vec<_>, _>>().map_err(invalid)?[..] {
            [only] => Ok(only.puzzle.as_slice().into()),
            _ => Err(invalid("found a second grid, expected only one")),
        }
    }

    #[getter]
    fn box_size(&self) -> Option<BoxSize> {
        let shape = self.puzzle.shape();
        shape.has_boxes().then(|| (shape.box_rows(), shape.box_columns()))
    }

    #[getter]
    fn has_usual_boxes(&self) -> bool {
        self.puzzle.shape().has_usual_boxes()
    }

    #[getter]
    fn numbers(&self) -> &[u8] {
        self.puzzle.as_slice()
    }

    #[getter]
    fn rules(&self) -> Vec<String> {
        self.puzzle.rules().map(Rule::to_string).collect()
    }

    /// `None` for the standard ones.
    #[getter]
    fn alphabet(&self) -> Option<String> {
        let shape = self.puzzle.shape();
        let own = |symbols: &Symbols| {
            String::from_iter(symbols.to_string().chars().take(shape.digit_count()))
        };
        Some(own(&self.symbols))
            .filter(|alphabet| *alphabet != own(&Symbols::standard().suiting(shape)))
    }

    #[getter]
    fn has_marks(&self) -> bool {
        self.puzzle.has_marks()
    }

    /// A flag for each cell and digit.
    fn marks(&self) -> Vec<u8> {
        let shape = self.puzzle.shape();
        let flags = |cell| {
            shape.digits().iter().map(move |digit| self.puzzle.marks(cell).contains(digit).into())
        };
        shape.cells().flat_map(flags).collect()
    }

    fn with_rules(&self, rules: Vec<String>) -> PyResult<Self> {
        Ok(self.like(self.puzzle.with_parsed_rules(rules).map_err(invalid)?))
    }

    fn without_rules(&self, rules: Vec<String>) -> PyResult<Self> {
        let without = |puzzle: sc::Puzzle, rule| puzzle.without_rule(puzzle.find_rule(rule)?);
        Ok(self
            .like(parsed(&rules)?.iter().try_fold(self.puzzle.clone(), without).map_err(invalid)?))
    }

    /// Its title and its author.
    #[getter]
    fn credits(&self) -> (Option<&str>, Option<&str>) {
        (self.credits.title(), self.credits.author())
    }

    fn with_credits(&self, title: Option<&str>, author: Option<&str>) -> Self {
        Self { credits: self.credits.with(title, author), ..self.like(self.puzzle.clone()) }
    }

    /// Raises unless the numbers are a full grid of this shape.
    fn is_solved_by(&self, numbers: &[u8]) -> PyResult<bool> {
        Ok(self.puzzle.is_solved_by(&self.grid(numbers)?))
    }

    fn is_solved_by_text(&self, text: &str) -> bool {
        self.puzzle.is_solved_by_text(text, &self.symbols)
    }

    /// Without a format, it is a line if that holds everything, and else JSON.
    #[pyo3(signature = (format, lossy, solution = None))]
    fn write(
        &self,
        format: Option<&str>,
        lossy: bool,
        solution: Option<&[u8]>,
    ) -> PyResult<String> {
        // A puzzle has unread rules only if it needs none of them, so any format may leave them out.
        let check = |format: Format| format.check(&self.puzzle, &Unread::NONE);
        let format = match format {
            Some(name) => name.parse().map_err(invalid)?,
            None if check(Format::Line).is_ok() && solution.is_none() => Format::Line,
            None => Format::Json,
        };
        match check(format) {
            // The library writes a link whole or not at all.
            Err(loss) if format.is_link() => return Err(invalid(loss)),
            Err(loss) if !lossy => {
                return Err(invalid(format_args!("{loss}, or lossy=True leaves that out")));
            }
            _ => {}
        }
        let mut text = Vec::new();
        let mut edition = Edition::new(&self.puzzle).unread(&self.unread).credits(&self.credits);
        let solution = solution.map(|numbers| self.grid(numbers)).transpose()?;
        if let Some(solution) = &solution {
            if !format.keeps_solution() {
                return Err(invalid("only json and sudokupad hold a solution beside its puzzle"));
            } else if !self.puzzle.is_solved_by(solution) {
                return Err(invalid(sc::Error::NotASolution));
            }
            edition = edition.solution(solution);
        }
        self.style(format).write_edition(&edition, &mut text);
        Ok(String::from_utf8_lossy(&text).trim_end().into())
    }

    fn write_solution(&self, numbers: &[u8], format: &str) -> PyResult<String> {
        let style = self.style(format.parse().map_err(invalid)?);
        let grid = self.grid(numbers)?;
        if style.format.is_link() {
            style.format.check_rules_of(&self.puzzle).map_err(invalid)?;
        }
        let mut text = Vec::new();
        style.write_solution(&self.puzzle, &grid, &mut text);
        Ok(String::from_utf8_lossy(&text).trim_end().into())
    }
}

pub fn parsed(rules: &[String]) -> PyResult<Vec<Rule>> {
    Rule::parse_all(rules).map_err(invalid)
}
