//! What one JSON value holds: puzzles of its own, values with puzzles deeper in them, and what stands
//! beside those.

use std::mem;

use itertools::Itertools;

use super::grid;
use super::members::{Members, elements, text};
use crate::format::read::beside::Beside;
use crate::format::read::claim::{Claim, Content};
use crate::format::read::entry::{Entry, Hints, Reading, has_blanks};
use crate::format::read::error::{Cause, Locator, MAX_DEPTH, Place, ReadError};
use crate::format::read::role::Role;
use crate::format::read::text::PLACEHOLDERS;
use crate::format::read::variant;
use crate::format::schema::with_mark_rows;
use crate::format::{Format, Style};
use crate::model::{Puzzle, excerpt};

/// A longer list is no record of one puzzle.
const MAX_FIELDS: usize = 64;

pub(super) struct Contents<'a> {
    pub readings: Vec<Reading>,
    pub inner: Vec<&'a str>,
    /// What holds for both.
    pub beside: Beside,
}

pub(super) struct Finder<'a> {
    pub locator: Locator<'a>,
    pub hints: &'a Hints,
    pub solutions: Solutions,
}

/// What becomes of a record that has a solved grid, and no puzzle.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::format::read) enum Solutions {
    Read,
    /// Other records have puzzles, so its own is missing.
    Refuse,
}

struct Candidate<'n, 'a> {
    name: &'n str,
    value: &'a str,
    role: Role,
    claim: Claim,
    readings: Vec<Reading>,
}

impl<'a> Finder<'a> {
    /// `depth` counts the lists and objects around the value.
    pub fn examine(&self, value: &'a str, beside: Beside, depth: usize) -> Contents<'a> {
        let start = self.locator.of(value);
        let own = |readings, beside: Beside| self.finish(readings, Vec::new(), beside);
        if depth > MAX_DEPTH {
            return own(vec![Err(Cause::TooDeep.at(start))], beside);
        }
        if value.starts_with('{')
            && let Ok(members) = serde_json::from_str::<Members>(value)
        {
            return match self.foreign(value, &members, start) {
                Some(reading) => own(vec![reading], beside),
                None if has_custom_shape(&members) => {
                    self.custom(value, &members, start, beside, depth)
                }
                None if is_column(&members) => {
                    Contents { readings: Vec::new(), inner: column(value), beside }
                }
                None => self.record(&members.iter().collect_vec(), start, beside, depth),
            };
        }
        let items = elements(value);
        let readings = self.grids(value, &items, &beside.hints(self.hints), depth);
        if !readings.is_empty() {
            own(readings, beside)
        } else if depth > 0 && self.is_record(&items, depth) {
            self.record(&items.iter().map(|&item| ("", item)).collect_vec(), start, beside, depth)
        } else {
            Contents { readings, inner: items, beside }
        }
    }

    /// Whether there is a readable puzzle anywhere in a value, or one that is named as such.
    pub fn holds_puzzle(&self, value: &'a str, depth: usize) -> bool {
        if depth > MAX_DEPTH {
            return true;
        }
        let finder = &self.apart(value);
        if value.starts_with('{')
            && let Ok(members) = serde_json::from_str::<Members>(value)
        {
            let holds =
                |(name, value): (&str, &'a str)| match Role::among(&self.hints.columns, name) {
                    Role::Puzzle if !value.starts_with('{') => value.len() > 16 || is_void(value),
                    Role::Puzzle | Role::Other => finder.holds_puzzle(value, depth + 1),
                    _ => false,
                };
            return has_custom_shape(&members) || members.iter().any(holds);
        }
        let items = elements(value);
        finder.grids(value, &items, self.hints, depth).iter().any(Result::is_ok)
            || items.iter().any(|item| finder.holds_puzzle(item, depth + 1))
    }

    /// A finder that does not move this one's locator on.
    fn apart(&self, value: &'a str) -> Self {
        Self { locator: Locator::new(value, 1), ..*self }
    }

    /// The puzzle of an object in another program's form.
    fn foreign(&self, object: &str, members: &Members, start: Place) -> Option<Reading> {
        let has_cell_objects = |grid: &str| {
            let brackets = grid.bytes().filter(|byte| !byte.is_ascii_whitespace());
            brackets.take(3).eq(*b"[[{")
        };
        let has_cells = |puzzle: &str| puzzle.contains("\"cells\"");
        if members.get("size").is_some() && members.get("grid").is_some_and(has_cell_objects) {
            Some(variant::read_fpuzzles(object, start, self.hints))
        } else if members.get("kind").is_some_and(|kind| kind.contains("ipuz.org")) {
            Some(variant::read_ipuz(object, start, self.hints))
        } else if members.get("formatVersion").is_some()
            && ["puzzle", "sudoku"].into_iter().filter_map(|name| members.get(name)).any(has_cells)
        {
            Some(variant::read_sudokumaker(object, start, self.hints))
        } else {
            None
        }
    }

    /// A record whose shape is not standard is read as it is written, and in no looser form.
    fn custom(
        &self,
        object: &str,
        members: &Members<'a>,
        start: Place,
        mut beside: Beside,
        depth: usize,
    ) -> Contents<'a> {
        for (name, value) in members.iter().filter(|(name, _)| !STORED.contains(name)) {
            add(&mut beside, Role::among(&self.hints.columns, name), name, value, depth);
        }
        let reading = serde_json::from_str::<Puzzle>(object)
            .map_err(|fault| ReadError::in_json(&fault, start.line))
            .and_then(|puzzle| {
                let symbols =
                    self.hints.symbols.clone().unwrap_or_default().suiting(puzzle.shape());
                symbols.check(puzzle.shape()).map_err(|error| Cause::Grid(error).at(start))?;
                Ok(Entry::new(puzzle, Style::new(Format::Json, symbols), start.line))
            });
        self.finish(vec![reading], Vec::new(), beside)
    }

    /// What a string or a list is itself, as opposed to what lies deeper in it.
    fn grids(&self, value: &str, items: &[&str], hints: &Hints, depth: usize) -> Vec<Reading> {
        if !value.starts_with('"') {
            return Vec::from_iter(grid::read(value, items, &self.locator, hints));
        }
        let start = self.locator.of(&value[1..]);
        let mut readings = super::read_field(&text(value), start, hints, depth + 1);
        readings.iter_mut().flatten().for_each(|entry| entry.style.format = Format::Json);
        readings
    }

    /// Whether a list is one puzzle with its name or its solution, like a row of a table.
    fn is_record(&self, items: &[&'a str], depth: usize) -> bool {
        if items.len() > MAX_FIELDS || items.iter().any(|item| item.starts_with('{')) {
            return false;
        }
        let read =
            |item: &&'a str| self.apart(item).grids(item, &elements(item), self.hints, depth);
        let readings = items.iter().map(read).collect_vec();
        let is_filler = |(item, readings): (&&str, &Vec<_>)| readings.is_empty() && is_void(item);
        readings.iter().flatten().filter(|reading| has_blanks(reading)).count() == 1
            && readings.iter().flatten().all(Result::is_ok)
            && items.iter().zip(&readings).filter(|&pair| !is_filler(pair)).count() > 1
    }

    fn record(
        &self,
        members: &[(&str, &'a str)],
        start: Place,
        mut beside: Beside,
        depth: usize,
    ) -> Contents<'a> {
        // Boxes and rules come first, since they bear on how a grid is read.
        let mut rest = Vec::new();
        for &(name, value) in members.iter().filter(|&&(name, _)| name != "marks") {
            let role = Role::among(&self.hints.columns, name);
            let may_be_puzzle = match role {
                Role::Other if self.hints.columns.puzzle.is_some() => false,
                Role::Other | Role::Puzzle if value.starts_with('{') => {
                    self.holds_puzzle(value, depth + 1)
                }
                Role::Other | Role::Puzzle | Role::Solution => true,
                _ => false,
            };
            if may_be_puzzle {
                rest.push((name, value, role));
            } else if let Some(values) = self.column_beside(members, role, value, depth) {
                add_column(&mut beside, role, name, &values, depth);
            } else {
                add(&mut beside, role, name, value, depth);
            }
        }
        let hints = &beside.hints(self.hints);
        let mut candidates = Vec::new();
        for (name, value, role) in rest {
            let mut readings = self.grids(value, &elements(value), hints, depth);
            match self.claim(role, value, &readings, depth) {
                Some(claim) => {
                    if claim == Claim::NamedButMissing {
                        readings.push(Err(Cause::NoGrid.at(start)));
                    }
                    candidates.push(Candidate { name, value, role, claim, readings });
                }
                None => add(&mut beside, role, name, value, depth),
            }
        }
        let (mut readings, inner) = self.choose(candidates, start, &mut beside);
        let marks = members.iter().find(|&&(name, value)| name == "marks" && value != "null");
        if let (Some(&(_, marks)), [Ok(entry)]) = (marks, &readings[..]) {
            readings[0] = with_marks(entry, marks, start);
        }
        self.finish(readings, inner, beside)
    }

    /// The values of a member that has one for each puzzle of another, as a data frame's columns do.
    fn column_beside(
        &self,
        members: &[(&str, &'a str)],
        role: Role,
        value: &'a str,
        depth: usize,
    ) -> Option<Vec<&'a str>> {
        let is_box = role == Role::Box && value.starts_with('[') && !value.contains('"');
        let values = if is_box { Vec::new() } else { column(value) };
        let has_as_many_puzzles = |&(name, other): &(&str, &'a str)| {
            let items = column(other);
            // Rules beside a list of `puzzles` hold for all of them.
            (name != "puzzles" || other.starts_with('{'))
                && items.len() == values.len()
                && self.apart(other).grids(other, &items, self.hints, depth).is_empty()
                && self.holds_puzzle(other, depth + 1)
        };
        // Trying each rule of a long list as a puzzle would take longer than solving.
        let mut others = members.iter().filter(|&&(_, other)| other != value);
        (values.len() > 1 && others.any(has_as_many_puzzles)).then_some(values)
    }

    fn claim(
        &self,
        role: Role,
        value: &'a str,
        readings: &[Reading],
        depth: usize,
    ) -> Option<Claim> {
        let is_deep = || value.starts_with(['[', '{']) && self.holds_puzzle(value, depth + 1);
        match Content::of(readings.first()) {
            Content::Other if role != Role::Solution && is_deep() => Some(Claim::Deep),
            Content::Other if value.parse::<f64>().is_ok() => None,
            content => Claim::of(role, content),
        }
    }

    /// The puzzles with the best claim, and the values with more in them. The others stand beside those.
    fn choose(
        &self,
        mut candidates: Vec<Candidate<'_, 'a>>,
        start: Place,
        beside: &mut Beside,
    ) -> (Vec<Reading>, Vec<&'a str>) {
        let best = candidates.iter().map(|candidate| candidate.claim).min();
        let mut readings = Vec::new();
        let mut inner = Vec::new();
        for Candidate { name, value, role, claim, readings: own } in &mut candidates {
            match own.first() {
                _ if *claim == Claim::Deep => inner.push(*value),
                Some(Err(error)) if error.is_map() && *role == Role::Other => beside.add_map(),
                _ if Some(*claim) == best => readings.append(own),
                // Among puzzles under names of their own, a damaged one keeps its place.
                Some(Err(_)) if best == Some(Claim::HasBlanks) && is_void(value) => {
                    readings.append(own)
                }
                _ => beside.add(*role, name, &text(value)),
            }
        }
        if best >= Some(Claim::Solved) && self.solutions == Solutions::Refuse {
            return (vec![Err(Cause::NoGrid.at(start))], inner);
        }
        if best >= Some(Claim::Solved) {
            readings =
                mem::take(&mut readings).into_iter().map(|r| beside.check_solved(r)).collect();
        }
        for entry in readings.iter_mut().flatten().filter(|_| best == Some(Claim::NamedSolution)) {
            entry.notes.push("there is no puzzle here, so its solution is read".into());
        }
        (readings, inner)
    }

    fn finish(&self, readings: Vec<Reading>, inner: Vec<&'a str>, beside: Beside) -> Contents<'a> {
        let readings =
            readings.into_iter().map(|reading| beside.apply(reading, self.hints)).collect();
        Contents { readings, inner, beside }
    }
}

/// The members of a puzzle's own record.
const STORED: [&str; 6] = ["box", "digits", "grid", "layers", "marks", "rules"];

fn has_custom_shape(members: &Members) -> bool {
    let Some(grid) = members.get("grid").filter(|grid| grid.starts_with('[')) else { return false };
    let has_size = |rules: &str| elements(rules).iter().any(|rule| rule.starts_with("\"grid "));
    let are_odd = |digits| {
        serde_json::from_str(digits).is_ok_and(|own: [usize; 2]| own != [1, elements(grid).len()])
    };
    members.get("rules").is_some_and(has_size)
        || members.get("digits").is_some_and(are_odd)
        || members.get("layers").is_some_and(|layers| layers.starts_with('{'))
}

/// A data frame writes a column as an object whose names are numbers.
fn is_column(members: &Members) -> bool {
    let mut names = members.iter().map(|(name, _)| name).peekable();
    names.peek().is_some() && names.all(|name| name.parse::<u64>().is_ok())
}

/// The values of a list, or of such an object.
fn column(value: &str) -> Vec<&str> {
    match value.starts_with('{').then(|| serde_json::from_str::<Members>(value)) {
        Some(Ok(members)) if is_column(&members) => {
            members.iter().map(|(_, value)| value).collect()
        }
        _ => elements(value),
    }
}

/// Puzzles are read apart from their rows, so a column is refused if it gives them different rules.
fn add_column(beside: &mut Beside, role: Role, name: &str, values: &[&str], depth: usize) {
    let bears_on_puzzle = |value: &&str| {
        let mut alone = Beside::default();
        add(&mut alone, role, name, value, depth);
        alone.bears_on_puzzle()
    };
    if values.iter().all_equal() {
        add(beside, role, name, values[0], depth);
    } else if values.iter().any(bears_on_puzzle) {
        let name = excerpt(name);
        beside.add_obstacle(format!(
            "a column {name:?} that differs by row; save the rows as records"
        ));
    }
}

/// Options may be gathered in an object of their own.
fn add(beside: &mut Beside, role: Role, name: &str, value: &str, depth: usize) {
    let is_open = matches!(role, Role::Other | Role::Puzzle | Role::Rules | Role::Kind);
    match (is_open && value.starts_with('{')).then(|| serde_json::from_str::<Members>(value)) {
        Some(Ok(members)) if depth < MAX_DEPTH => {
            for (inner_name, value) in members.iter() {
                let is_rule = role == Role::Rules && ["true", "\"true\""].contains(&value);
                match Role::of(inner_name) {
                    Role::Other if is_rule => beside.add_unread(name, inner_name),
                    Role::Other => add(beside, role, inner_name, value, depth + 1),
                    own => add(beside, own, inner_name, value, depth + 1),
                }
            }
        }
        _ => beside.add(role, name, &text(value)),
    }
}

fn with_marks(entry: &Entry, marks: &str, start: Place) -> Reading {
    let rows = serde_json::from_str::<Vec<_>>(marks).ok();
    match rows.and_then(|rows| with_mark_rows(&entry.puzzle, &rows)) {
        Some(puzzle) => Ok(Entry { puzzle, ..entry.clone() }),
        None => Err(Cause::symbol(marks, "rows of each cell's pencil marks").at(start)),
    }
}

/// Whether a value that holds no puzzle stands where one is missing, should its neighbours be puzzles.
pub(super) fn is_void(value: &str) -> bool {
    let text = text(value);
    value.starts_with('{')
        || ["", "[]"].contains(&&*text)
        || PLACEHOLDERS.contains(&&*text)
        || value.starts_with('"')
            && text.contains("..")
            && text.chars().all(|c| c == '.' || c.is_ascii_digit())
}
