//! What the name of a column or a member says of its values.

use itertools::Itertools;

use super::entry::Columns;
use super::mention::{Name, names_in, words};

const PUZZLE: &[&str] = &[
    "board", "given", "grid", "initial", "input", "mission", "problem", "puzzle", "question",
    "quiz", "quizze", "sudoku", "unsolved",
];
const SOLUTION: &[&str] = &["solution", "solved", "answer", "truth"];
const RULES: &[&str] = &["rule", "ruleset", "constraint"];
const KIND: &[&str] = &["type", "kind", "mode", "variant", "variation"];
const BOX: &[&str] = &["box", "boxe", "block", "subgrid"];
const NOTES: &[&str] = &["candidate", "pencil", "pencilmark"];
/// Words such as `diagonal` and `skyscraper` have other meanings under these.
const METHOD: &[&str] = &["symmetry", "symmetric", "technique", "strategy", "strategie", "hardest"];
/// They add nothing to a name, as in `quizString`.
const FILLER: &[&str] = &["string", "str", "data", "text", "line"];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Puzzle,
    Solution,
    /// A list of rules, or prose.
    Rules,
    /// The unread rules that this crate wrote.
    Unread,
    /// Its value names the variant.
    Kind,
    /// It is named for a rule, and holds a flag or that rule's clues.
    Rule(Name),
    BoxRows,
    BoxColumns,
    Box,
    /// Pencil marks, which may be a player's.
    Notes,
    Ignored,
    Other,
}

impl Role {
    /// As the name says, unless the user has named the columns.
    pub fn among(columns: &Columns, name: &str) -> Self {
        match Self::of(name) {
            _ if columns.puzzle.as_deref() == Some(name) => Self::Puzzle,
            _ if columns.answer.as_deref() == Some(name) => Self::Ignored,
            Self::Puzzle if columns.puzzle.is_some() => Self::Ignored,
            role => role,
        }
    }

    pub fn of(name: &str) -> Self {
        // Most names are those that this crate writes.
        match name {
            "puzzle" | "grid" => return Self::Puzzle,
            "box" => return Self::Box,
            "unread" => return Self::Unread,
            "x" | "X" => return Self::Other,
            _ => {}
        }
        let mut words = words(name).map(singular).collect_vec();
        words.pop_if(|last| is_among(last, FILLER));
        let has = |list| words.iter().any(|word| is_among(word, list));
        let ends_in = |list| words.last().is_some_and(|word| is_among(word, list));
        match names_in(name).first() {
            _ if has(METHOD) => Self::Ignored,
            _ if ends_in(KIND) => Self::Kind,
            _ if has(SOLUTION) => Self::Solution,
            Some(&rule) if !(rule.is_everyday && has(PUZZLE)) => Self::Rule(rule),
            _ if has(RULES) => Self::Rules,
            _ if has(BOX) && has(&["height", "row", "h"]) => Self::BoxRows,
            _ if has(BOX) && has(&["width", "col", "column", "w"]) => Self::BoxColumns,
            _ if has(BOX) => Self::Box,
            _ if has(NOTES) => Self::Notes,
            Some(&rule) if rule.is_of_regions() => Self::Rule(rule),
            _ if ends_in(PUZZLE) => Self::Puzzle,
            _ => Self::Other,
        }
    }
}

fn singular(word: &[u8]) -> &[u8] {
    word.strip_suffix(b"s").or(word.strip_suffix(b"S")).unwrap_or(word)
}

fn is_among(word: &[u8], list: &[&str]) -> bool {
    list.iter().any(|listed| listed.as_bytes().eq_ignore_ascii_case(word))
}
