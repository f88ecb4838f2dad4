//! Puzzles in JSON: rows, a flat list or a one-line string, wherever they lie in a value.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde_json::value::RawValue;

use super::draft::{Boxes, Draft, Token, whole_side};
use super::error::{Cause, Place, ReadError};
use super::locator::Locator;
use super::{Hints, Reading, record};
use crate::format::Format;
use crate::format::schema::with_mark_rows;
use crate::model::Shape;

/// No list of cells is longer than this in bytes, however it is indented.
const LONGEST_LIST: usize = 64 * Shape::MAX_SIDE * Shape::MAX_SIDE;

pub(super) enum Parsed {
    Readings(Vec<Reading>),
    /// It only began like JSON, as rows in a program's brackets do.
    PlainText,
}

pub(super) fn read(locator: Locator, hints: &Hints) -> Parsed {
    let (text, first_line) = (locator.text, locator.first_line);
    let mut finder = Finder { locator, hints, readings: Vec::new() };
    for value in serde_json::Deserializer::from_str(text).into_iter::<&RawValue>() {
        let before = finder.readings.len();
        match value {
            // A short list is one row of a grid.
            Ok(value) if is_row(value) => return Parsed::PlainText,
            Ok(value) => finder.visit(value, None),
            Err(_) if !text.contains(':') && text.lines().any(holds_several_values) => {
                return Parsed::PlainText;
            }
            Err(error) => {
                let message = error.to_string().split(" at line").next().unwrap_or_default().into();
                let last_line = text.lines().count();
                let place = Place {
                    line: first_line + error.line().clamp(1, last_line) - 1,
                    column: error.column().max(1),
                };
                finder.readings.push(Err(Cause::Syntax { language: "JSON", message }.at(place)));
                break;
            }
        }
        if finder.readings.len() == before {
            finder.readings.push(Err(Cause::NoGrid.on_line(first_line)));
        }
    }
    Parsed::Readings(finder.readings)
}

/// Broken JSON with a row on each line may be a list as a program prints it.
fn holds_several_values(line: &str) -> bool {
    line.split([',', ' ']).filter(|word| !word.is_empty()).nth(1).is_some()
        || (line.starts_with('[') && line.contains(']'))
}

fn is_cell(value: &RawValue) -> bool {
    !value.get().starts_with(['[', '{', 't', 'f'])
        && (value.get().len() <= 6 || !value.get().starts_with('"'))
}

fn elements(value: &RawValue) -> Option<Vec<&RawValue>> {
    let first = value.get().strip_prefix('[')?.trim_start();
    if value.get().len() > LONGEST_LIST && !first.starts_with(['[', '{', '"']) {
        return None;
    }
    serde_json::from_str(value.get()).ok()
}

fn cells(value: &RawValue) -> Option<Vec<&RawValue>> {
    elements(value).filter(|cells| {
        cells.len() >= 4
            && cells.iter().copied().filter(|cell| !is_cell(cell)).count() <= 1
            && is_cell(cells[0])
    })
}

fn is_row(value: &RawValue) -> bool {
    cells(value).is_some_and(|cells| cells.len() <= 61 && !is_whole(&cells))
}

/// A row never repeats a symbol, nor goes without one above its own square root.
fn is_whole(cells: &[&RawValue]) -> bool {
    let numbers = cells.iter().filter_map(|cell| unquoted(cell).parse::<usize>().ok());
    whole_side(cells.len()).is_some_and(|side| numbers.clone().all(|number| number <= side))
}

fn unquoted(value: &RawValue) -> &str {
    value.get().strip_prefix('"').and_then(|text| text.strip_suffix('"')).unwrap_or(value.get())
}

struct Finder<'a> {
    locator: Locator<'a>,
    hints: &'a Hints,
    readings: Vec<Reading>,
}

impl Finder<'_> {
    fn visit(&mut self, value: &RawValue, boxes: Option<Boxes>) {
        if value.get().starts_with('"') {
            let place = self.locator.of(unquoted(value));
            let text = format!("\"{}\" .", unquoted(value));
            let reading = record::read(&text, place.line, self.hints, false);
            self.readings.extend(reading.map(as_json));
        } else if let Ok(members) = serde_json::from_str(value.get()) {
            self.visit_object(&members, boxes);
        } else if let Some(cells) = cells(value) {
            self.read_flat(&cells, boxes);
        } else if let Some(elements) = elements(value) {
            self.visit_list(&elements, boxes);
        }
    }

    fn visit_object(&mut self, members: &BTreeMap<String, &RawValue>, boxes: Option<Boxes>) {
        let own_boxes = members.get("box").and_then(|value| serde_json::from_str(value.get()).ok());
        let boxes = own_boxes.map(|[rows, columns]: [usize; 2]| Boxes { rows, columns }).or(boxes);
        let is_answer = |key: &str| {
            ["solution", "solved", "answer"].iter().any(|word| key.to_lowercase().contains(word))
        };
        let in_order = members
            .iter()
            .filter(|(key, _)| *key != "marks")
            .sorted_by_key(|(_, value)| value.get().as_ptr());
        let (answers, others): (Vec<_>, Vec<_>) = in_order.partition(|(key, _)| is_answer(key));
        let before = self.readings.len();
        for group in [others, answers] {
            if self.readings.len() == before {
                group.into_iter().for_each(|(_, value)| self.visit(value, boxes));
            }
        }
        if let (Some(marks), [Ok(entry)]) = (
            members.get("marks").filter(|marks| marks.get() != "null"),
            &mut self.readings[before..],
        ) {
            let rows = serde_json::from_str::<Vec<_>>(marks.get()).ok();
            match rows.and_then(|rows| with_mark_rows(&entry.puzzle, &rows)) {
                Some(puzzle) => entry.puzzle = puzzle,
                None => {
                    let expected = "rows that list each cell's pencil marks".into();
                    let cause =
                        Cause::Symbol { found: marks.get().chars().take(20).collect(), expected };
                    self.readings[before] = Err(cause.at(self.locator.of(marks.get())));
                }
            }
        }
    }

    /// A list of rows is a grid. Any other list may hold several.
    fn visit_list(&mut self, elements: &[&RawValue], boxes: Option<Boxes>) {
        let is_row_text = |row: &&RawValue| {
            row.get().starts_with('"') && unquoted(row).chars().count() == elements.len()
        };
        let is_cell_text = |row: &&RawValue| {
            unquoted(row)
                .chars()
                .all(|c| c.is_ascii_digit() || ".-_".contains(c) || c.is_ascii_uppercase())
        };
        if (4..62).contains(&elements.len())
            && elements.iter().filter(|row| is_row_text(row) && is_cell_text(row)).count()
                > elements.len() / 2
        {
            let rows = elements
                .iter()
                .map(|row| {
                    Token::characters(unquoted(row), self.locator.of(unquoted(row))).collect()
                })
                .collect();
            return self.read_rows(rows, elements[0], boxes, false);
        }
        let rows = Some(elements).filter(|rows| (4..=2 * Shape::MAX_SIDE).contains(&rows.len()));
        let rows =
            rows.and_then(|rows| rows.iter().map(|row| cells(row)).collect::<Option<Vec<_>>>());
        let repeats = |row: &Vec<&RawValue>| {
            !row.iter()
                .map(|cell| unquoted(cell))
                .filter(|text| text.starts_with(|c| ('1'..='9').contains(&c)))
                .all_unique()
        };
        let are_puzzles = |rows: &Vec<Vec<&RawValue>>| {
            rows.iter().any(|row| is_whole(row) && repeats(row))
                || (rows.iter().all(|row| is_whole(row)) && rows[0].len() != rows.len())
        };
        match rows.filter(|rows| !are_puzzles(rows)) {
            Some(rows) => {
                let rows = rows.iter().map(|row| self.tokens(row)).collect();
                self.read_rows(rows, elements[0], boxes, true);
            }
            None => elements.iter().for_each(|element| self.visit(element, boxes)),
        }
    }

    fn tokens<'v>(&mut self, cells: &[&'v RawValue]) -> Vec<Token<'v>> {
        cells
            .iter()
            .map(|cell| Token { text: unquoted(cell).trim(), place: self.locator.of(cell.get()) })
            .collect()
    }

    fn read_flat(&mut self, cells: &[&RawValue], boxes: Option<Boxes>) {
        let start = self.locator.of(cells[0].get());
        let reading = match whole_side(cells.len()) {
            Some(side) => Draft {
                cells: self.tokens(cells),
                side,
                boxes,
                format: Format::Json,
                is_separated: true,
            }
            .read(self.hints),
            // A short list is some other field, such as ratings.
            None if cells.len() < 15 => return,
            None => Err(record::wrong_length(cells.len(), start, self.hints)),
        };
        self.readings.push(reading);
    }

    fn read_rows(
        &mut self,
        rows: Vec<Vec<Token>>,
        first: &RawValue,
        boxes: Option<Boxes>,
        is_separated: bool,
    ) {
        let fallback = self.locator.of(first.get());
        let start = |row: &[Token]| row.first().map_or(fallback, |token| token.place);
        let side = rows.len();
        let uneven = |row: &Vec<Token>| -> ReadError {
            match rows.iter().map(Vec::len).all_equal() {
                true => Cause::RowCount { found: side, side: row.len() }.at(start(row)),
                false => Cause::RowLength { found: row.len(), expected: side }.at(start(row)),
            }
        };
        self.readings.push(match rows.iter().find(|row| row.len() != side) {
            Some(row) => Err(uneven(row)),
            None => Draft { cells: rows.concat(), side, boxes, format: Format::Json, is_separated }
                .read(self.hints),
        });
    }
}

fn as_json(reading: Reading) -> Reading {
    reading.map(|mut entry| {
        entry.style.format = Format::Json;
        entry
    })
}
