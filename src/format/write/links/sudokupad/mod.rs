//! A link for solvers. It is the JSON of f-puzzles, with [`signs`] for the rules that SudokuPad does not draw
//! from their keys, and with every rule in words. A rule that has no key stands under one of our own.

mod places;
mod ruleset;
mod signs;

use itertools::Itertools;
use serde_json::json;

use super::Loss;
use super::fpuzzles::{Document, Members, name};
use crate::format::Edition;
use crate::format::geometry::point;
use crate::model::{Parity, Puzzle};

/// It lists rules in the words of `--rule`. SudokuPad passes over it.
pub(in crate::format) const OWN_KEY: &str = "sudokuchain";

pub(super) fn link(json: &str) -> String {
    let data = lz_str::compress_to_base64(json);
    // In a path, `//` may be collapsed, and `+` may become a space.
    let data = data.trim_end_matches('=').replace('/', "%2F").replace('+', "%2B");
    format!("https://sudokupad.app/fpuzzles{data}")
}

pub(super) fn json(edition: &Edition) -> Result<String, Loss> {
    let puzzle = edition.puzzle;
    let document = Document::of(puzzle)?;
    let sentences = ruleset::sentences(puzzle, &document);
    let Document { mut members, rules, .. } = document;
    show_marks(puzzle, &mut members);
    for keyed in &rules {
        for (key, sign) in signs::of(keyed, puzzle.shape()) {
            members.add(key, sign);
        }
    }
    let keyless = rules.iter().filter(|keyed| keyed.key.is_none());
    members.set(OWN_KEY, json!(keyless.map(|keyed| &keyed.rule).collect_vec()));
    if let Some(solution) = edition.solution {
        members.set("solution", json!(solution.as_slice()));
    }
    members.finish(edition, sentences)
}

/// The sentences that a link to this puzzle has. They say nothing that its rules do not.
pub(in crate::format) fn stated_rules(puzzle: &Puzzle) -> Vec<String> {
    let puzzle = &puzzle.with_tables_as_marks();
    Document::of(puzzle).map_or(Vec::new(), |document| ruleset::sentences(puzzle, &document))
}

/// SudokuPad passes over given pencil marks, and shows only a player's.
fn show_marks(puzzle: &Puzzle, members: &mut Members) {
    for cell in puzzle.blanks() {
        let marks = puzzle.marks(cell);
        if let Some(parity) = Parity::of(marks, puzzle.shape()) {
            members.add(parity.name(), json!({"cell": name(point(cell))}));
        } else if marks != puzzle.shape().digits() {
            let grid = members.0.get_mut("grid").expect("a document has one");
            grid[usize::from(cell.row)][usize::from(cell.column)]["centerPencilMarks"] =
                json!(marks);
        }
    }
}
