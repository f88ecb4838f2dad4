//! A rule in words: `NAME NUMBERS CELLS`. Users store these, so no spelling may change.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use super::error::{Fault, RuleError};
use super::limits::{MAX_DEPTH, RuleTally};
use super::{Automaton, Pattern, Rule, RuleKind, cut};
use crate::model::{Cell, excerpt};

/// The most numbers, and the most cells, of a rule within a sentence.
const BRIEF: usize = 9;

/// The word between two parts of a list of cells.
const CUT: &str = "/";

impl Rule {
    /// Its words for a sentence, with long lists cut short.
    pub(crate) fn brief(&self) -> String {
        fn cut(items: &[impl fmt::Display]) -> String {
            let shown = items.iter().take(BRIEF).map(|item| format!(" {item}"));
            shown.chain((items.len() > BRIEF).then(|| " …".into())).collect()
        }
        let inner = self.kind.inner().iter().map(|rule| match rule.kind.inner() {
            [] => format!("({})", rule.brief()),
            _ => format!("({} …)", rule.kind.name()),
        });
        let word = match &self.kind {
            RuleKind::Layer { name, .. } => format!(" {}", excerpt(name)),
            RuleKind::Regex(pattern) => format!(" {}", excerpt(&pattern.to_string())),
            RuleKind::Automaton { .. } => " …".into(),
            _ => cut(&inner.take(BRIEF + 1).collect_vec()),
        };
        format!("{}{word}{}{}", self.kind.name(), cut(&self.kind.numbers()), cut(&self.cells))
    }

    pub(super) fn read(text: &str, depth: usize, tally: &mut RuleTally) -> Result<Self, RuleError> {
        let refuse = |fault| RuleError::new(&excerpt(text.trim()), fault);
        let text = text.trim_start_matches(is_gap);
        let (name, rest) =
            text.split_at(text.find(|c| is_gap(c) || c == '(').unwrap_or(text.len()));
        let block = match RuleKind::named(name).ok_or_else(|| refuse(Fault::Unknown))? {
            RuleKind::AllOf(_) => RuleKind::AllOf,
            RuleKind::AnyOf(_) => RuleKind::AnyOf,
            kind => {
                let rule = Self::with_words(kind.clone(), rest).map_err(refuse)?;
                tally.add_within(&rule, depth).map_err(refuse)?;
                return Ok(rule);
            }
        };
        if depth >= MAX_DEPTH {
            return Err(refuse(Fault::TooDeep));
        }
        tally.add_within(&block(Vec::new()).into(), depth).map_err(refuse)?;
        let inner = bracketed(rest).ok_or_else(|| refuse(Fault::Brackets))?;
        Ok(block(inner.iter().map(|text| Self::read(text, depth + 1, tally)).try_collect()?).into())
    }

    /// From the words after a name.
    fn with_words(mut kind: RuleKind, mut text: &str) -> Result<Self, Fault> {
        let mut first_place = 2;
        if let RuleKind::Regex(_) | RuleKind::Layer { .. } = kind {
            // A pattern may have commas.
            let word;
            text = text.trim_start_matches(is_gap);
            (word, text) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
            first_place += 1;
            match &mut kind {
                RuleKind::Layer { name, .. } => *name = word.trim_end_matches(',').to_uppercase(),
                _ => kind = RuleKind::Regex(Pattern::new(word.trim_end_matches(','))?),
            }
        }
        let mut words =
            text.split(is_gap).filter(|word| !word.is_empty()).zip(first_place..).peekable();
        if let RuleKind::Automaton { automaton, .. } = &mut kind {
            *automaton = Automaton::from_words(
                words.peeking_take_while(|(word, _)| word.contains([':', '='])),
            )?;
        }

        let is_number =
            |(word, _): &(&str, _)| word.starts_with(|c: char| !c.is_alphabetic() && c != '/');
        let wrong =
            |word: &str, place, expected| Fault::Word { place, found: excerpt(word), expected };
        let numbers: Vec<i32> = (words.peeking_take_while(is_number))
            .map(|(word, place)| word.parse().map_err(|_| wrong(word, place, "a whole number")))
            .try_collect()?;
        let mut kind = kind.with_numbers(&numbers)?;
        let mut cells: Vec<Cell> = Vec::new();
        for (word, place) in words {
            use RuleKind::{Automaton, ChaosArrow, EqualSum};
            match (&mut kind, word) {
                (Automaton { cuts, .. } | EqualSum { cuts } | ChaosArrow { cuts, .. }, CUT) => {
                    cuts.push(cells.len() as u32)
                }
                _ => {
                    cells.push(word.parse().map_err(|_| wrong(word, place, "a cell such as r2c8"))?)
                }
            }
        }
        Ok(Self::new(kind, cells))
    }
}

fn is_gap(character: char) -> bool {
    character.is_whitespace() || character == ','
}

/// What stands within each outermost pair of brackets, if nothing stands outside them.
fn bracketed(text: &str) -> Option<Vec<&str>> {
    let mut parts = Vec::new();
    let mut depth = 0usize;
    let mut start = 0;
    for (at, character) in text.char_indices() {
        match (character, depth) {
            ('(', 0) => start = at + 1,
            (')', 1) => parts.push(&text[start..at]),
            (_, 0) if !is_gap(character) => return None,
            _ => {}
        }
        depth = depth + usize::from(character == '(') - usize::from(character == ')');
    }
    (depth == 0).then_some(parts)
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.kind.name())?;
        match &self.kind {
            RuleKind::Layer { name, .. } => write!(f, " {name}")?,
            RuleKind::Regex(pattern) => write!(f, " {pattern}")?,
            RuleKind::Automaton { automaton, .. } => automaton.fmt(f)?,
            kind => kind.inner().iter().try_for_each(|rule| write!(f, " ({rule})"))?,
        }
        self.kind.numbers().iter().try_for_each(|number| write!(f, " {number}"))?;
        // A rule that was never checked may have any cuts.
        let cuts = self
            .kind
            .cuts()
            .iter()
            .map(|&cut| cut.min(self.cells.len() as u32))
            .sorted()
            .collect_vec();
        for (number, part) in cut(&self.cells, &cuts).enumerate() {
            if number > 0 {
                write!(f, " {CUT}")?;
            }
            part.iter().try_for_each(|cell| write!(f, " {cell}"))?;
        }
        Ok(())
    }
}

/// Takes any case, and commas as well as spaces.
impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        RuleTally::default().read(text)
    }
}
