//! What stands beside a puzzle in its record: its solution, its box shape, or a rule.

use itertools::Itertools;

use super::entry::{Hints, Reading};
use super::error::Cause;

/// How the names of variants and their parts begin.
const RULES: &str = "adjacen anti arrow cage consec constraint diagonal disjoint greater hyper irregular \
    jigsaw killer king knight kropki magic nonconsec orth palindrome region renban sandwich thermo whisper windoku xv";
const PUZZLES: &str =
    "board givens grid initial input mission problem puzzle question quiz sudoku unsolved";

/// What the name of a column or a member says of it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Puzzle,
    Solution,
    Rule,
    /// Its value may name a variant.
    Kind,
    Box,
    BoxRows,
    BoxColumns,
    Notes,
    Other,
}

/// The words of `antiKnight`, `anti_knight` or `Anti knight`.
fn words(name: &str) -> Vec<String> {
    let humps =
        name.as_bytes().chunk_by(|a, b| !(a.is_ascii_lowercase() && b.is_ascii_uppercase()));
    let words = humps.flat_map(|hump| hump.split(|byte| !byte.is_ascii_alphabetic()));
    words
        .filter(|word| !word.is_empty())
        .map(|word| String::from_utf8_lossy(word).to_lowercase())
        .collect()
}

fn any_starts(words: &[String], stems: &str) -> bool {
    words.iter().any(|word| stems.split(' ').any(|stem| word.starts_with(stem)))
}

impl Role {
    pub fn of(name: &str) -> Self {
        let mut words = if name.len() > 40 { Vec::new() } else { words(name) };
        words.pop_if(|last| ["string", "str", "data", "text", "line"].contains(&last.as_str()));
        let has = |stems| any_starts(&words, stems);
        match words.concat().as_str() {
            "box" | "boxshape" | "boxsize" => Self::Box,
            "type" | "kind" | "mode" | "variant" | "rule" | "rules" => Self::Kind,
            _ if has("solution solved answer truth") => Self::Solution,
            _ if has("box block sub") && has("height row") => Self::BoxRows,
            _ if has("box block sub") && has("width col") => Self::BoxColumns,
            _ if has(RULES) && !has("symm") => Self::Rule,
            _ if has("candidates pencil") => Self::Notes,
            _ if any_starts(&words[words.len().saturating_sub(1)..], PUZZLES) => Self::Puzzle,
            _ => Self::Other,
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct Beside {
    boxes: [Option<usize>; 2],
    rule: Option<String>,
    pub note: Option<String>,
    solution: Option<Box<str>>,
    /// The length of a field that holds two grids.
    glued: Option<usize>,
}

impl Beside {
    /// Takes in a named value, as its JSON or its field's text.
    pub fn member(&mut self, role: Role, name: &str, value: &str) {
        let bare = value.trim_matches([' ', '\n', '"', '[', ']', '{', '}']);
        let is_unset = || {
            ["", "0", "false", "no", "none", "null"].iter().any(|no| bare.eq_ignore_ascii_case(no))
        };
        let is_word = || {
            bare.chars().all(char::is_alphabetic)
                && !["true", "yes"].contains(&&*bare.to_lowercase())
        };
        let names_variant =
            || bare.len() < 1000 && any_starts(&words(bare), &RULES.replace(" region", ""));
        match role {
            Role::Puzzle | Role::Other => {}
            _ if is_unset() => {}
            Role::Solution if is_stated(bare) => {
                _ = self.solution.get_or_insert_with(|| value.into())
            }
            Role::Rule if !is_word() || names_variant() => {
                self.rule = Some(format!("the rule {name:?}"))
            }
            Role::Kind if names_variant() || (name == "rules" && value.starts_with('[')) => {
                self.rule =
                    Some(format!("the rule {:?}", String::from_iter(bare.chars().take(60))));
            }
            Role::Box => self.boxes = numbers(bare).map(Some).collect_array().unwrap_or(self.boxes),
            Role::BoxRows => self.boxes[0] = bare.parse().ok(),
            Role::BoxColumns => self.boxes[1] = bare.parse().ok(),
            Role::Notes if bare.len() >= 16 => {
                self.note = Some(format!("the pencil marks in {name:?} are passed over"))
            }
            _ => {}
        }
    }

    /// Takes in a field that has no telling name, beside a puzzle of one run.
    pub fn neighbour(&mut self, puzzle: &str, field: &str) {
        let is_cells = || field.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
        if field.len() == 2 * puzzle.len() && puzzle.len() > 40 && is_cells() {
            // Joining files without a last newline glues one line's solution to the next one's puzzle.
            self.glued = Some(field.len());
        } else if field.len() != puzzle.len() {
        } else if is_region_map(field.as_bytes()) {
            self.rule = Some("a region map".into());
        } else if is_cells() && !field.contains(['.', '0']) {
            self.solution.get_or_insert_with(|| field.into());
        }
    }

    pub fn hints(&self, hints: &Hints) -> Hints {
        let [rows, columns] = self.boxes;
        Hints { boxes: rows.zip(columns).map(Into::into).or(hints.boxes), ..hints.clone() }
    }

    #[inline]
    pub fn apply(&self, reading: Reading) -> Reading {
        let mut entry = reading?;
        if let Some(rule) = &self.rule {
            return Err(Cause::Rule(rule.clone()).on_line(entry.line));
        }
        if let Some(found) = self.glued {
            return Err(Cause::PuzzleLength { found, expected: found / 2 }.on_line(entry.line));
        }
        entry.notes.extend(self.note.clone());
        entry.solution = self.solution.clone().or(entry.solution);
        Ok(entry)
    }
}

/// A count, a flag or a grid of zeros is no stated solution.
fn is_stated(text: &str) -> bool {
    text.len() >= 16 && text.contains(|c: char| c.is_alphanumeric() && c != '0')
}

pub(super) fn numbers(text: &str) -> impl Iterator<Item = usize> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok())
}

/// Each label of a region map occurs once for each row, and unlike a digit it mostly stands in runs.
pub(super) fn is_region_map(labels: &[u8]) -> bool {
    let (side, repeats) =
        (labels.len().isqrt(), labels.windows(2).filter(|pair| pair[0] == pair[1]));
    side >= 4
        && 4 * repeats.count() >= labels.len()
        && labels.iter().counts().values().all(|&count| count == side)
}
