//! What stands beside a puzzle in its record: its solution, its box shape, or a rule.

use std::rc::Rc;

use itertools::Itertools;

use super::entry::{Form, Hints, Reading};
use super::error::Cause;
use super::stated::{self, Stated};
use crate::format::Unread;
use crate::model::{Rule, RuleKind, excerpt};

const RULES: &str = "adj anti antiking antiknight arrow cage consecutive constraint diagonal disjoint \
    hyper inequalitie irregular jigsaw killer king knight kropki magic minigrid nonconsecutive \
    palindrome region renban sandwich thermo thermometer whisper windoku xv";
const PUZZLES: &str =
    "board given grid initial input mission problem puzzle question quiz quizze sudoku unsolved";
/// As people, programs and spreadsheets in some languages write it.
const YES: &str = "1 t true verdadero vero vrai waar wahr x y yes";

/// What the name of a column or a member says of it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Puzzle,
    Solution,
    Rule,
    /// Its value may name a variant.
    Kind,
    /// The rows of a box, its columns, or both.
    Box(Option<usize>),
    Notes,
    Other,
}

/// The words of `antiKnights`, `anti_knights` or `Anti knights`, in the singular.
fn words(name: &str) -> Vec<String> {
    let humps =
        name.as_bytes().chunk_by(|a, b| !(a.is_ascii_lowercase() && b.is_ascii_uppercase()));
    let words = humps.flat_map(|hump| hump.split(|byte| !byte.is_ascii_alphabetic()));
    let word = |word| String::from_utf8_lossy(word).to_lowercase().trim_end_matches('s').into();
    words.filter(|word| !word.is_empty()).take(40).map(word).collect()
}

fn any_of(words: &[String], list: &str) -> bool {
    list.split(' ').any(|listed| words.iter().any(|word| word == listed))
}

impl Role {
    pub fn of(name: &str) -> Self {
        let mut words = words(name);
        words.pop_if(|last| ["string", "str", "data", "text", "line"].contains(&last.as_str()));
        let (has, last) = (|list| any_of(&words, list), &words[words.len().saturating_sub(1)..]);
        let (is_box, is_symmetry) = (has("box block subgrid"), has("symmetry symmetric"));
        match words.concat().as_str() {
            "sudokux" | "xsudoku" => Self::Rule,
            _ if any_of(last, "type kind mode variant rule") && !is_symmetry => Self::Kind,
            _ if has("solution solved answer truth") => Self::Solution,
            _ if is_box && has("height row h") => Self::Box(Some(0)),
            _ if is_box && has("width col column w") => Self::Box(Some(1)),
            _ if is_box => Self::Box(None),
            _ if has(RULES) && !is_symmetry => Self::Rule,
            _ if has("candidate pencil pencilmark") => Self::Notes,
            _ if any_of(last, PUZZLES) => Self::Puzzle,
            _ => Self::Other,
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct Beside {
    boxes: [Option<usize>; 2],
    /// What makes the puzzle unreadable.
    obstacle: Option<String>,
    /// A variant that is named, which is an obstacle unless the puzzle has rules.
    variant: Option<String>,
    /// Whether some value is in a form with rules. It need not be the one that is read.
    has_variant: bool,
    /// Shared, since all the puzzles within a record inherit them.
    rules: Option<Rc<Stated>>,
    pub note: Option<String>,
    unread: Unread,
    solution: Option<Box<str>>,
}

impl Beside {
    /// Takes in a named value, as its JSON or its field's text.
    pub fn member(&mut self, role: Role, name: &str, value: &str) {
        if role == Role::Kind && stated::has_rules(name, value) {
            match stated::listed(value) {
                Some(rules) => return self.add_rules(rules),
                None => return self.unread.add_words(value),
            }
        } else if name == "unread" {
            let stored: Vec<_> = serde_json::from_str(value).unwrap_or_default();
            return stored.into_iter().for_each(|stored| self.unread.add_stored(stored));
        }
        let bare = value.trim_matches([' ', '\n', '"', '[', ']', '{', '}']);
        // A data frame writes flags and sizes so, once their column has a gap. `adj_rating` is no flag.
        let is_whole =
            || matches!(role, Role::Box(_)) || any_of(words(name).pop().as_slice(), RULES);
        let bare = bare.strip_suffix(".0").filter(|_| is_whole()).unwrap_or(bare);
        // A count, a flag or a grid of zeros is not.
        let is_data = bare.len() >= 16 && bare.contains(|c: char| c.is_alphanumeric() && c != '0');
        let is_list = !bare.is_empty() && value.starts_with(['[', '{']);
        let is_yes = || YES.split(' ').any(|word| word.eq_ignore_ascii_case(bare));
        let names_rule = || {
            let (words, has_digits) = (words(bare), bare.contains(char::is_numeric) && !is_list);
            // Beside digits, as in `9x9` or `latin-1`, the last two name no rule.
            any_of(&words, &RULES.replace("region", "odd even"))
                || !has_digits && any_of(&words, "x latin")
        };
        let is_set = || is_list || is_data || is_yes() || name == "constraints" && names_rule();
        let shown = || excerpt(bare);
        let both = || numbers(bare).map(Some).collect_array();
        match role {
            Role::Solution if is_data => _ = self.solution.get_or_insert_with(|| value.into()),
            Role::Rule if is_set() => self.obstacle = Some(format!("the rule {name:?}")),
            Role::Kind if value.starts_with('{') => {}
            Role::Kind if names_rule() => self.variant = Some(format!("the rule {:?}", shown())),
            Role::Box(Some(axis)) => self.boxes[axis] = bare.parse().ok(),
            Role::Box(None) => self.boxes = both().unwrap_or(self.boxes),
            Role::Notes if is_data => {
                self.note = Some(format!("the marks in {name:?} are passed over"))
            }
            Role::Other if !is_list => self.has_variant |= Form::of_variant(value).is_some(),
            _ => {}
        }
    }

    pub fn add_rules(&mut self, rules: Stated) {
        let earlier = self.rules.as_deref().cloned().unwrap_or(Ok(Vec::new()));
        self.rules = Some(Rc::new(earlier.and_then(|earlier| Ok([earlier, rules?].concat()))));
    }

    fn rules(&self) -> Result<&[Rule], &String> {
        self.rules.as_deref().map_or(Ok(&[]), Result::as_deref)
    }

    /// Takes in a field, whatever its name, beside a puzzle of one run.
    pub fn neighbour(&mut self, puzzle: &str, field: &str) {
        if field.len() == 2 * puzzle.len()
            && puzzle.len() > 40
            && is_digits_and_dots(field.as_bytes())
        {
            self.obstacle =
                Some("a field of two grids, as where files are joined without a newline".into());
        } else if field.len() != puzzle.len() || field == puzzle {
        } else if is_region_map(field.as_bytes()) {
            self.obstacle = Some("a region map".into());
        } else if is_digits_and_dots(field.as_bytes()) && !field.contains(['.', '0']) {
            self.solution.get_or_insert_with(|| field.into());
        }
    }

    pub fn hints(&self, hints: &Hints) -> Hints {
        let [rows, columns] = self.boxes;
        let boxes = rows.zip(columns).map(Into::into).or(hints.boxes);
        let is_latin =
            self.rules().is_ok_and(|all| all.iter().any(|rule| rule.kind == RuleKind::Latin));
        Hints { boxes, is_latin: is_latin || hints.is_latin, ..hints.clone() }
    }

    pub fn apply(&self, reading: Reading) -> Reading {
        let mut entry = reading?;
        match self.rules() {
            Ok([]) => {}
            Ok(rules) => entry = entry.with_rules(rules)?,
            Err(fault) => {
                let cause = Cause::Part { part: "the rules".into(), fault: fault.clone() };
                return Err(cause.on_line(entry.line));
            }
        }
        let variant = self.variant.as_ref().filter(|_| !entry.puzzle.has_rules());
        if let Some(obstacle) = self.obstacle.as_ref().or(variant) {
            return Err(Cause::Obstacle(obstacle.clone()).on_line(entry.line));
        }
        entry.unread.append(&self.unread);
        entry.notes.extend(self.note.clone());
        if self.has_variant && entry.link.is_none() && !entry.puzzle.has_rules() {
            entry.notes.push("a link or text beside it is passed over, with its rules".into());
        }
        entry.solution = self.solution.clone().or(entry.solution);
        Ok(entry)
    }
}

pub(super) fn is_digits_and_dots(field: &[u8]) -> bool {
    field.iter().all(|&byte| byte.is_ascii_digit() || byte == b'.')
}

pub(super) fn numbers(text: &str) -> impl Iterator<Item = usize> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok())
}

/// Each label of a region map occurs once for each row, and unlike a digit it mostly stands in runs.
pub(super) fn is_region_map(labels: &[u8]) -> bool {
    let runs = labels.windows(2).filter(|pair| pair[0] == pair[1] && pair[0] != 0).count();
    let is_even = || labels.iter().counts().values().all(|&count| count * count == labels.len());
    labels.len() >= 16 && 4 * runs >= labels.len() && is_even()
}
