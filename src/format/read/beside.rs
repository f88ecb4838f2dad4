//! What stands beside a puzzle in its record or on its line: its solution, its boxes and its rules.

use std::sync::Arc;

use itertools::Itertools;
use serde_json::Value;

use super::draft::is_map;
use super::entry::{Form, Hints, MIN_CELLS, Reading, whole_side};
use super::error::Cause;
use super::mention::{Mentions, Name, names_cells, names_in};
use super::prose;
use super::role::Role;
use crate::format::Credits;
use crate::model::{Cell, Puzzle, Rule, RuleKind, RuleTally, Shape, excerpt};

/// Longer than any hash or date, so that a value of this length may be a puzzle in some other form.
const MIN_CODE: usize = 65;

/// What may stand between the labels of a map.
const SEPARATORS: [char; 8] = [' ', '\n', ',', ';', '/', '|', '[', ']'];

/// How programs, and spreadsheets in several languages, say that a flag is not set.
const NO: [&str; 16] = [
    "", "-", "f", "false", "falsch", "falso", "faux", "n", "n/a", "na", "nan", "no", "none",
    "null", "off", "onwaar",
];

#[derive(Clone, Default)]
pub(super) struct Beside {
    box_rows: Option<usize>,
    box_columns: Option<usize>,
    /// Shared, since all the puzzles within a record inherit them.
    rules: Option<Arc<[Rule]>>,
    /// Why the puzzle cannot be read.
    fault: Option<Fault>,
    pub mentions: Mentions,
    /// The setters' forms among the values. Each is unread unless it is the puzzle.
    foreign: Mentions,
    credits: Credits,
    /// What the title and the author may say of rules.
    credited: Mentions,
    /// Whether the record lists its unread rules, and so those of its title too.
    lists_unread: bool,
    /// A long value that was not understood.
    code: Option<String>,
    solution: Option<Box<str>>,
}

#[derive(Clone)]
enum Fault {
    Rules(String),
    Obstacle(String),
    Map,
}

impl Beside {
    /// Takes in a named value other than the puzzle, as its JSON or its field's text.
    pub fn add(&mut self, role: Role, name: &str, value: &str) {
        let bare = value.trim_matches([' ', '\n', '"', '[', ']', '{', '}']);
        let number = || bare.strip_suffix(".0").unwrap_or(bare).parse().ok();
        if value.len() >= MIN_CODE && !matches!(role, Role::Solution | Role::Rules | Role::Ignored)
        {
            self.code.get_or_insert_with(|| format!("{:?}", excerpt(&labelled(name, value))));
        }
        match role {
            Role::Solution if is_data(bare) => {
                _ = self.solution.get_or_insert_with(|| value.into())
            }
            Role::Rules => self.add_rules(value),
            Role::Unread => self.add_stored(value),
            Role::Kind => self.add_kind(value),
            Role::Rule(rule) => self.add_clues(rule, name, value, bare),
            Role::BoxRows => self.box_rows = number(),
            Role::BoxColumns => self.box_columns = number(),
            Role::Box if let Some([rows, columns]) = numbers(bare).collect_array() => {
                self.box_rows = Some(rows);
                self.box_columns = Some(columns);
            }
            Role::Box | Role::Notes if is_data(bare) => self.add_unread(name, value),
            Role::Other if name.eq_ignore_ascii_case("title") && is_name(value) => {
                self.credits = self.credits.with(Some(value), None);
                self.credited.add_text(value);
            }
            Role::Other if name.eq_ignore_ascii_case("author") && is_name(value) => {
                self.credits = self.credits.with(None, Some(value));
                self.credited.add_text(value);
            }
            Role::Puzzle | Role::Other => self.add_other(name, value),
            Role::Solution | Role::Box | Role::Notes | Role::Ignored => {}
        }
    }

    /// Takes in a value beside a puzzle of one run, whatever its name.
    pub fn add_neighbour(&mut self, run: &str, value: &str) {
        let is_cells = || value.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
        if value.len() == 2 * run.len() && run.len() >= MIN_CODE && is_cells() {
            let what = "a field of two grids, as where files are joined without a newline";
            self.add_obstacle(what.into());
        } else if value.len() != run.len() || value == run {
            // It is no grid of this size.
        } else if is_map_run(value) {
            self.add_map();
        } else if is_cells() && !value.contains(['.', '0']) {
            self.solution.get_or_insert_with(|| value.into());
        }
    }

    pub fn add_map(&mut self) {
        self.fault = Some(Fault::Map);
    }

    pub fn add_obstacle(&mut self, what: String) {
        self.fault = Some(Fault::Obstacle(what));
    }

    /// Whether it may make a puzzle mean something else than it does alone.
    pub fn bears_on_puzzle(&self) -> bool {
        self.box_rows.or(self.box_columns).is_some()
            || !self.rules().is_empty()
            || self.fault.is_some()
            || !self.mentions.is_empty()
            || !self.credited.is_empty()
    }

    pub fn add_unread(&mut self, name: &str, value: &str) {
        self.mentions.unread.add_words(&labelled(name, value));
    }

    fn add_other(&mut self, name: &str, value: &str) {
        let lists_cells = || value.contains("\"cells\"") || value.contains("'cells'");
        if !value.bytes().any(|byte| byte.is_ascii_alphabetic()) {
            if value.len() > MIN_CELLS && is_map_run(&value.replace(SEPARATORS, "")) {
                self.add_map();
            }
        } else if Form::of_variant(value).is_some() {
            self.foreign.unread.add_words(&labelled(name, value));
        } else if value.starts_with(['[', '{']) && (names_cells(value) || lists_cells()) {
            self.add_unread(name, value);
        } else {
            self.mentions.add_text(value);
        }
    }

    fn add_kind(&mut self, value: &str) {
        // Beside a number, as in `latin-1` or `5 consecutive wins`, a word has its other meaning.
        let mut words = value.split(|c: char| !c.is_ascii_alphanumeric());
        let is_wordy = words.any(|word| word.parse::<u32>().is_ok());
        for name in names_in(value).into_iter().filter(|name| !(name.is_everyday && is_wordy)) {
            self.mentions.add_name(name, value);
        }
    }

    fn add_clues(&mut self, rule: Name, name: &str, value: &str, bare: &str) {
        let is_list = value.starts_with(['[', '{']) && is_set(bare);
        let are_clues = is_list || is_data(bare) && bare.contains(|c: char| c.is_ascii_digit());
        let is_yes = ["t", "true", "y", "yes"].iter().any(|word| word.eq_ignore_ascii_case(bare))
            || !rule.is_quantity && ["1", "1.0"].contains(&bare);
        let is_sure = !rule.is_everyday || rule.is_of_regions() && !bare.contains('-');
        if is_map_run(bare) {
            self.add_map();
        } else if are_clues && is_sure {
            self.add_obstacle(format!("{:?} in a form that is not read", excerpt(name)));
        } else if is_list || is_yes || !rule.is_everyday && is_set(bare) {
            self.mentions.add_name(rule, &labelled(name, value));
        }
    }

    /// Takes rules in a JSON list or between semicolons. Any other text is prose.
    fn add_rules(&mut self, value: &str) {
        if !is_set(value) || value.parse::<f64>().is_ok() {
            return;
        }
        if value.matches(['"', ';']).count() > 2 * Rule::MAX_COUNT {
            self.fault = Some(Fault::Rules(Cause::TooManyRules.to_string()));
            return;
        }
        let listed: Option<Vec<String>> = serde_json::from_str(value).ok();
        let texts = match &listed {
            Some(texts) => texts.iter().map(String::as_str).collect(),
            None if value.split_terminator(';').all(is_spelt) => {
                value.split_terminator(';').collect()
            }
            None => vec![value],
        };
        let mut rules = self.rules().to_vec();
        let mut tally = RuleTally::default();
        for text in texts {
            // One word in a field may be any name of a variant.
            let is_meant = is_spelt(text) && (listed.is_some() || text.trim().contains([' ', ',']));
            match tally.read(text) {
                Ok(rule) if is_meant || rule.anchor().is_some() || needs_no_cells(&rule) => {
                    rules.push(rule);
                }
                Err(error) if is_meant && !prose::is_normal(text) => {
                    self.fault = Some(Fault::Rules(error.to_string()));
                    return;
                }
                _ => prose::add(text, &mut self.mentions.unread),
            }
        }
        self.rules = Some(rules.into());
    }

    fn add_stored(&mut self, value: &str) {
        match serde_json::from_str::<Vec<Value>>(value) {
            Ok(all) => {
                self.lists_unread = true;
                all.into_iter().for_each(|one| self.mentions.unread.add_stored(one));
            }
            Err(_) if is_data(value) => self.mentions.unread.add_words(value),
            Err(_) => {}
        }
    }

    fn rules(&self) -> &[Rule] {
        self.rules.as_deref().unwrap_or_default()
    }

    /// The hints for the puzzle that this stands beside.
    pub fn hints(&self, hints: &Hints) -> Hints {
        Hints {
            boxes: self.box_rows.zip(self.box_columns).map(Into::into).or(hints.boxes),
            is_latin: hints.is_latin
                || self.rules().iter().any(|rule| rule.kind == RuleKind::Latin),
            ..hints.clone()
        }
    }

    /// Refuses a solved grid that nothing names as the puzzle, if the puzzle may be here too.
    pub fn check_solved(&self, reading: Reading) -> Reading {
        let entry = reading?;
        match &self.code {
            Some(code) if !entry.has_blanks() => {
                Err(Cause::OnlySolution(code.clone()).on_line(entry.line))
            }
            _ => Ok(entry),
        }
    }

    pub fn apply(&self, reading: Reading, hints: &Hints) -> Reading {
        let mut entry = reading?.with_rules(self.rules())?;
        if let Some(fault) = self.fault.clone() {
            let cause = match fault {
                Fault::Rules(fault) => Cause::Part { part: "the rules".into(), fault },
                Fault::Obstacle(what) => Cause::Obstacle(what),
                Fault::Map => Cause::Map,
            };
            return Err(cause.on_line(entry.line));
        }
        self.mentions.apply(&mut entry, hints);
        if !self.lists_unread {
            self.credited.apply(&mut entry, hints);
        }
        if !self.credits.is_empty() {
            entry.credits = self.credits.with(entry.credits.title(), entry.credits.author());
        }
        if entry.link.is_none() && !entry.puzzle.has_rules() {
            self.foreign.apply(&mut entry, hints);
        }
        if self.solution.is_some() {
            entry.solution = self.solution.clone();
        }
        Ok(entry)
    }
}

pub(super) fn numbers(text: &str) -> impl Iterator<Item = usize> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok())
}

fn labelled(name: &str, value: &str) -> String {
    if name.is_empty() { value.into() } else { format!("{name}: {value}") }
}

/// Whether it is words, and no stand-in for a missing value.
fn is_name(value: &str) -> bool {
    !["null", "NaN"].contains(&value) && !value.starts_with("{\"") && !value.starts_with("[\"")
}

/// A grid of zeros is not.
fn is_data(value: &str) -> bool {
    value.len() >= MIN_CELLS && value.contains(|c: char| c.is_alphanumeric() && c != '0')
}

fn is_set(value: &str) -> bool {
    let is_no = NO.iter().any(|word| word.eq_ignore_ascii_case(value));
    !is_no && value.contains(|c: char| c.is_alphanumeric() && c != '0')
}

/// A map has a label for every cell, and no label on most of them, as a blank would be.
fn is_map_run(value: &str) -> bool {
    let labels = value.as_bytes();
    let is_even = |side| labels.iter().counts().values().all(|&count| count < 2 * side);
    labels.iter().all(u8::is_ascii_alphanumeric)
        && is_map(labels)
        && whole_side(labels.len()).is_some_and(is_even)
}

/// Whether a text has the form of a rule: a name, numbers and cells.
fn is_spelt(text: &str) -> bool {
    let mut words = text.split([' ', ',']).filter(|word| !word.is_empty());
    let is_word = |word: &str| word.chars().all(|c| c.is_ascii_alphabetic() || "-_".contains(c));
    let is_argument = |word: &str| word.parse::<Cell>().is_ok() || word.parse::<i64>().is_ok();
    let Some(name) = words.next().filter(|name| is_word(name)) else { return false };
    // These have words of their own, and names that no prose starts with.
    ["any-of", "all-of", "regex", "automaton"].contains(&name)
        || words.all(|word| is_argument(word) || word == "/")
}

fn needs_no_cells(rule: &Rule) -> bool {
    Puzzle::empty(Shape::CLASSIC).with_rules([rule.clone()]).is_ok()
}
