//! The puzzles in a valid JSON value: rows, flat lists or strings, wherever they lie. Values stay
//! slices of the text, so a long list takes no more memory than its text.

use std::borrow::Cow;

use itertools::Itertools;
use serde_json::value::RawValue;

use super::super::alphabet::Spacing;
use super::super::beside::{Beside, Role};
use super::super::draft::{Draft, MAX_CELLS, whole_side};
use super::super::entry::{Hints, Reading, has_blanks};
use super::super::error::{Cause, Locator};
use super::super::source::Out;
use super::super::text::read_field;
use crate::format::Format;
use crate::format::schema::with_mark_rows;

type Values<'a> = Box<dyn Iterator<Item = &'a str> + 'a>;

/// A list's elements, or an object's names and values in turn.
fn children(value: &str) -> impl Iterator<Item = &str> + Clone {
    let mut rest = value.strip_prefix(['[', '{']).unwrap_or_default();
    std::iter::from_fn(move || {
        let mut values = serde_json::Deserializer::from_str(rest).into_iter::<&RawValue>();
        let child = values.next()?.ok()?.get();
        rest = &rest[values.byte_offset()..].trim_start()[1..];
        Some(child)
    })
}

/// What a string says, or the text of any other value.
fn text(value: &str) -> Cow<'_, str> {
    let escaped = if value.contains('\\') { serde_json::from_str(value).ok() } else { None };
    escaped.map_or(value.trim_matches('"').into(), Cow::Owned)
}

/// The texts of a list of cells, of which one may be faulty.
fn cells(value: &str) -> Option<Vec<&str>> {
    let is_cell = |cell: &str| {
        !cell.starts_with(['[', '{', 't', 'f']) && (cell.len() < 6 || !cell.starts_with('"'))
    };
    children(value).next().filter(|&first| value.starts_with('[') && is_cell(first))?;
    let cells = children(value).take(MAX_CELLS).collect_vec();
    let others = cells.iter().filter(|cell| !is_cell(cell)).count();
    (others <= 1).then(|| cells.into_iter().map(|cell| cell.trim_matches(['"', ' '])).collect())
}

/// A row has a digit above its own square root, or else a length that is no square.
fn is_whole(cells: &[&str]) -> bool {
    let greatest = cells.iter().filter_map(|cell| cell.parse().ok()).max();
    whole_side(cells.len()).is_some_and(|side| greatest <= Some(side))
}

pub(super) fn is_row(value: &str) -> bool {
    cells(value).is_some_and(|cells| cells.len() <= 61 && !is_whole(&cells))
}

pub(super) struct Finder<'a> {
    pub locator: Locator<'a>,
    pub hints: &'a Hints,
}

impl<'a> Finder<'a> {
    pub async fn read(&self, document: &'a str, out: &mut Out) {
        let (start, mut is_bare) = (self.locator.of(document), true);
        // For each open list or object: its values, what stands beside them, and whether one was a puzzle.
        let mut levels =
            vec![(Box::new([document].into_iter()) as Values, Beside::default(), false)];
        while let Some((values, beside, has_puzzles)) = levels.last_mut() {
            let (Some(value), mut beside) = (values.next(), beside.clone()) else {
                levels.pop();
                continue;
            };
            let (mut readings, inner) = match value.starts_with('{') {
                true => self.object(value, &mut beside),
                false => (self.grids(value, &beside), Vec::new()),
            };
            // A record that lacks its puzzle keeps its place.
            let is_record =
                ["null", "\"\""].contains(&value) || value.starts_with('{') && inner.is_empty();
            if readings.is_empty()
                && *has_puzzles
                && (is_record || value.len() < 18 && value.contains(".."))
            {
                readings.push(Err(Cause::NoGrid.at(self.locator.of(value))));
            }
            *has_puzzles |= readings.iter().any(Result::is_ok);
            is_bare &= readings.is_empty();
            if readings.is_empty() {
                let list = children(value).take_while(|_| value.starts_with('['));
                levels.push((Box::new(inner.into_iter().chain(list)), beside.clone(), false));
            }
            for mut reading in readings {
                reading.iter_mut().for_each(|entry| entry.style.format = Format::Json);
                out.push(beside.apply(reading)).await;
            }
        }
        if is_bare {
            out.push(Err(Cause::NoGrid.on_line(start.line))).await;
        }
    }

    /// An object's own puzzles, or else the members to search further.
    fn object(&self, object: &'a str, beside: &mut Beside) -> (Vec<Reading>, Vec<&'a str>) {
        let start = self.locator.of(object);
        let members =
            children(object).tuples().map(|(name, value)| (name.trim_matches('"'), value));
        members.clone().for_each(|(name, value)| beside.member(Role::of(name), name, &text(value)));
        // The least rank wins, so a solution is read only where nothing else could be the puzzle.
        let (mut ranked, mut inner) = (Vec::new(), Vec::new());
        for (name, value) in members.clone().filter(|&(name, _)| name != "marks") {
            let (role, mut readings) = (Role::of(name), self.grids(value, beside));
            let rank = match (role, readings.first()) {
                (Role::Puzzle | Role::Other, None)
                    if value.starts_with(['[', '{']) && value.len() > 32 =>
                {
                    inner.push(value);
                    2
                }
                (Role::Puzzle, None) if value.parse::<f64>().is_err() => {
                    readings.push(Err(Cause::NoGrid.at(start)));
                    3
                }
                (Role::Puzzle, Some(_)) => 0,
                (Role::Other, Some(first)) if has_blanks(first) => 1,
                (Role::Other, Some(Err(_))) => 3,
                (Role::Other | Role::Solution, Some(_)) => 4 + u8::from(role == Role::Solution),
                _ => continue,
            };
            ranked.push((rank, readings));
        }
        let best = ranked.into_iter().min_set_by_key(|&(rank, _)| rank);
        if let [(5, _), ..] = best[..] {
            beside.note = Some("there is no puzzle here, so its solution is read".into());
        }
        let mut readings = best.into_iter().flat_map(|(_, readings)| readings).collect_vec();
        let marks = members.clone().find(|&(name, value)| name == "marks" && value != "null");
        if let (Some((_, marks)), [Ok(entry)]) = (marks, &mut readings[..]) {
            let rows = serde_json::from_str::<Vec<_>>(marks).ok();
            match rows.and_then(|rows| with_mark_rows(&entry.puzzle, &rows)) {
                Some(puzzle) => entry.puzzle = puzzle,
                None => {
                    readings[0] =
                        Err(Cause::symbol(marks, "rows of each cell's pencil marks").at(start))
                }
            }
        }
        (readings, inner)
    }

    /// What a string or a list is itself, as opposed to what lies deeper in it.
    fn grids(&self, value: &str, beside: &Beside) -> Vec<Reading> {
        let (hints, start) = (&beside.hints(self.hints), self.locator.of(&value[1..]));
        let draft = |cells: &[&str]| {
            let locate = &|index: usize| self.locator.of(cells[index]);
            vec![
                Draft {
                    cells,
                    boxes: None,
                    format: Format::Json,
                    spacing: Spacing::Numbers,
                    locate,
                }
                .read(hints),
            ]
        };
        let rows = children(value).take(if value.starts_with('[') { 256 } else { 0 });
        if value.starts_with('"') {
            return read_field(&text(value), start, hints);
        } else if let Some(cells) = cells(value) {
            // A short list is some other field, such as ratings.
            return if cells.len() < 15 { Vec::new() } else { draft(&cells) };
        } else if rows.clone().all(|row| row.starts_with('"') && row.len() < 62) {
            let readings = read_field(&rows.clone().map(text).join("\n"), start, hints);
            return if readings.len() == 1 && rows.count() < 62 { readings } else { Vec::new() };
        }
        let rows: Vec<_> = rows.map(cells).collect::<Option<_>>().unwrap_or_default();
        let (side, width) = (rows.len(), rows.first().map_or(0, Vec::len));
        let repeats =
            |row: &[&str]| !row.iter().filter(|cell| cell.parse().unwrap_or(0) > 0).all_unique();
        let are_puzzles = rows.iter().any(|row| is_whole(row) && repeats(row))
            || width != side && rows.iter().all(|row| is_whole(row));
        let cause = match rows.iter().find(|row| row.len() != side) {
            _ if side == 0 || hints.boxes.is_none() && (are_puzzles || side.min(width) < 4) => {
                return Vec::new();
            }
            None => return draft(&rows.concat()),
            Some(_) if rows.iter().map(Vec::len).all_equal() => {
                Cause::RowCount { found: side, side: width }.at(start)
            }
            Some(row) => {
                Cause::RowLength { found: row.len(), expected: side }.at(self.locator.of(row[0]))
            }
        };
        vec![Err(cause)]
    }
}
