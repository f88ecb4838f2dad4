//! A puzzle with its symbols: reading, changing, writing and drawing it.

use js_sys::Error;
use serde_json::json;
use sudoku_chain::{
    self as sc, Cell, Credits, Digit, Edition, Entry, Format, Grid, Layer, Reader, Rule, Shape,
    Style, Symbols, Unread,
};
use wasm_bindgen::prelude::*;

use crate::questions::Solver;
use crate::{invalid, line};

#[wasm_bindgen]
pub struct Puzzle {
    pub(crate) puzzle: sc::Puzzle,
    pub(crate) unread: Unread,
    pub(crate) symbols: Symbols,
    credits: Credits,
}

/// Unread rules stay with their puzzle, and are judged when it is asked about.
fn reader(text: &[u8]) -> Reader<'_> {
    Reader::new(text).ignore_unread(true)
}

/// Up to `limit` puzzles of a text as JSON, each [described](Puzzle::describe) and with the reader's notes.
/// An unreadable one is its `fault`, and is the last unless `goes_on`.
#[wasm_bindgen]
pub fn read(
    text: &[u8],
    symbols: Option<String>,
    file_name: Option<String>,
    limit: u32,
    goes_on: bool,
) -> Result<String, Error> {
    let mut reader = reader(text);
    if let Some(symbols) = symbols {
        reader = reader.symbols(symbols.parse().map_err(invalid)?);
    }
    if let Some(name) = file_name {
        reader = reader.file_name(name);
    }
    let describe = |Entry { puzzle, unread, credits, style, line, notes, .. }| {
        let own = Puzzle { puzzle, unread, symbols: style.symbols, credits };
        json!({ "puzzle": own.description(), "line": line, "notes": notes })
    };
    let mut all = Vec::new();
    for entry in reader.take(limit as usize) {
        let is_last = entry.is_err() && !goes_on;
        all.push(entry.map_or_else(|fault| json!({ "fault": fault.to_string() }), describe));
        if is_last {
            break;
        }
    }
    Ok(serde_json::Value::Array(all).to_string())
}

impl Puzzle {
    /// Another puzzle with these symbols, credits and unread rules.
    pub(crate) fn like(&self, puzzle: sc::Puzzle) -> Self {
        let symbols = self.symbols.suiting(puzzle.shape());
        Self { puzzle, unread: self.unread.clone(), symbols, credits: self.credits.clone() }
    }

    fn in_symbols(puzzle: sc::Puzzle, symbols: Symbols) -> Result<Self, Error> {
        let symbols = symbols.suiting(puzzle.shape());
        symbols.check(puzzle.shape()).map_err(invalid)?;
        Ok(Self { puzzle, unread: Unread::NONE, symbols, credits: Credits::NONE })
    }

    pub(crate) fn grid(&self, numbers: &[u8]) -> Result<Grid, Error> {
        Grid::from_slice(self.puzzle.shape(), numbers).map_err(invalid)
    }

    pub(crate) fn cell(&self, index: u32) -> Result<Cell, Error> {
        let cell = self.puzzle.shape().cells().nth(index as usize);
        cell.ok_or_else(|| invalid("that cell is outside the grid"))
    }

    pub(crate) fn index(&self, cell: Cell) -> usize {
        self.puzzle.shape().position(cell).expect("it is one of the puzzle's")
    }

    pub(crate) fn indices(&self, cells: &[Cell]) -> Vec<usize> {
        cells.iter().map(|&cell| self.index(cell)).collect()
    }

    fn description(&self) -> serde_json::Value {
        let Self { puzzle, unread, symbols, credits } = self;
        let shape = puzzle.shape();
        let rule =
            |rule: &Rule| json!({ "text": rule.to_string(), "cells": self.indices(&rule.cells) });
        let marks = || shape.cells().map(|cell| puzzle.marks(cell)).collect::<Vec<_>>();
        let is_plain = !puzzle.has_rules()
            && unread.is_empty()
            && credits.is_empty()
            && shape.has_usual_boxes();
        let layer = |layer: &Layer| {
            json!({
                "name": layer.name(),
                "corner": layer.corner(),
                "start": self.index(layer.corner()),
                "columns": layer.column_count(),
                "length": layer.cells().len(),
            })
        };
        let mut description = json!({
            "text": if is_plain { puzzle.to_string() } else { self.written(Format::Json, None) },
            "side": shape.side(),
            "symbols": Vec::from_iter(symbols.to_string().chars().take(shape.digit_count())),
            "cells": puzzle.as_slice(),
            "marks": puzzle.has_marks().then(marks),
            "rules": Vec::from_iter(puzzle.rules().map(rule)),
            "unread": unread,
        });
        for (key, name) in [("title", credits.title()), ("author", credits.author())] {
            if let Some(name) = name {
                description[key] = name.into();
            }
        }
        if !shape.is_standard() {
            description["shape"] = json!({
                "rows": shape.row_count(),
                "columns": shape.column_count(),
                "leastDigit": shape.values().start(),
                "holes": self.indices(shape.holes()),
                "layers": Vec::from_iter(shape.layers().iter().map(layer)),
            });
        }
        description
    }

    fn written(&self, format: Format, solution: Option<&Grid>) -> String {
        let mut text = Vec::new();
        let style = Style::new(format, self.symbols.clone());
        let edition = Edition::new(&self.puzzle).unread(&self.unread).credits(&self.credits);
        style.write_edition(&solution.map_or(edition, |grid| edition.solution(grid)), &mut text);
        String::from_utf8_lossy(&text).trim_end().into()
    }
}

#[wasm_bindgen]
impl Puzzle {
    /// From the text, the side and the symbols of a description.
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str, side: usize, symbols: &str) -> Result<Self, Error> {
        let symbols = symbols.parse().map_err(invalid)?;
        if let Some(puzzle) = line::with_side(text, side) {
            return Self::in_symbols(puzzle, symbols);
        }
        let mut reader = reader(text.as_bytes()).side(side).symbols(Symbols::standard());
        let entry = reader.next().ok_or_else(|| invalid("found no puzzle"))?.map_err(invalid)?;
        let Entry { puzzle, unread, credits, .. } = entry;
        Ok(Self { unread, credits, ..Self::in_symbols(puzzle, symbols)? })
    }

    /// From the text of a description without its side, or `None` if that is no line.
    pub fn from_line(text: &str, symbols: Option<String>) -> Result<Option<Self>, Error> {
        let Some(puzzle) = line::any(text) else { return Ok(None) };
        let symbols = symbols.map_or(Ok(Symbols::standard()), |own| own.parse());
        Self::in_symbols(puzzle, symbols.map_err(invalid)?).map(Some)
    }

    /// In the usual boxes, unless their rows are given. One row means no boxes.
    pub fn empty(side: usize, box_rows: Option<usize>) -> Result<Self, Error> {
        let shape = match box_rows {
            None => Shape::with_side(side),
            Some(1) => Shape::without_boxes(side),
            Some(rows) => Shape::new(rows, side / rows.max(1)),
        };
        let shape = shape.map_err(invalid)?;
        Self::in_symbols(sc::Puzzle::empty(shape), Symbols::standard())
    }

    pub fn describe(&self) -> String {
        self.description().to_string()
    }

    /// Reads the one grid of a text, in this shape and these symbols.
    pub fn numbers_in(&self, text: &str) -> Result<Vec<u8>, Error> {
        let reader =
            reader(text.as_bytes()).shape(self.puzzle.shape()).symbols(self.symbols.clone());
        match &reader.take(2).collect::<Result<Vec<_>, _>>().map_err(invalid)?[..] {
            [only] => Ok(only.puzzle.as_slice().into()),
            _ => Err(invalid("found a second grid, expected only one")),
        }
    }

    /// The place of a cell such as `r2c8`.
    pub fn index_of(&self, name: &str) -> Result<usize, Error> {
        let cell = name.parse().map_err(invalid)?;
        self.puzzle.shape().position(cell).ok_or_else(|| invalid("that cell is outside the grid"))
    }

    /// 0 blanks the cells.
    pub fn with_digit(&self, cells: &[u32], number: u32) -> Result<Self, Error> {
        let (mut puzzle, shape) = (self.puzzle.clone(), self.puzzle.shape());
        let greatest = shape.digit_count();
        if number as usize > greatest {
            return Err(invalid(format_args!("found {number}, expected 0 to {greatest}")));
        }
        for &index in cells {
            puzzle.set(self.cell(index)?, Digit::new(number as u8));
        }
        Ok(self.like(puzzle))
    }

    pub fn with_rules(&self, rules: Vec<String>) -> Result<Self, Error> {
        Ok(self.like(self.puzzle.with_parsed_rules(rules).map_err(invalid)?))
    }

    pub fn without_rule(&self, rule: &str) -> Result<Self, Error> {
        let rule = rule.parse().map_err(invalid)?;
        let own = self.puzzle.find_rule(&rule).unwrap_or(&rule);
        Ok(self.like(self.puzzle.without_rule(own).map_err(invalid)?))
    }

    pub fn with_credits(&self, title: Option<String>, author: Option<String>) -> Self {
        let credits = self.credits.with(title.as_deref(), author.as_deref());
        Self { credits, ..self.like(self.puzzle.clone()) }
    }

    pub fn unread_note(&self) -> String {
        self.unread.note()
    }

    pub fn forget_unread(&mut self) {
        self.unread = Unread::NONE;
    }

    /// The solver tells whether unread rules may be left out.
    pub fn write(
        &self,
        solver: &Solver,
        format: &str,
        is_lossy: bool,
        solution: Option<Vec<u8>>,
    ) -> Result<String, Error> {
        let format: Format = format.parse().map_err(invalid)?;
        if format.is_link() {
            // The library writes a link whole or not at all.
            format.check_rules_of(&self.puzzle).map_err(invalid)?;
        }
        if !is_lossy && let Err(loss) = format.check(&self.puzzle, &self.unread) {
            let loses_only_unread = format.check(&self.puzzle, &Unread::NONE).is_ok();
            if !loses_only_unread || solver.refusal(self)?.is_some() {
                return Err(invalid(format_args!("{loss}, or lossy: true leaves that out")));
            }
        }
        let solution = solution.map(|numbers| self.grid(&numbers)).transpose()?;
        match &solution {
            Some(_) if !format.keeps_solution() => {
                Err(invalid("only json and sudokupad hold a solution beside its puzzle"))
            }
            Some(grid) if !self.puzzle.is_solved_by(grid) => Err(invalid(sc::Error::NotASolution)),
            _ => Ok(self.written(format, solution.as_ref())),
        }
    }
}
