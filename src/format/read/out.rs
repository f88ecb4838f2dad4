//! The puzzles that wait to be handed over, and the titles and comments that bear on them.
//!
//! A title holds for every later puzzle, until one that follows a puzzle names another variant or
//! says `classic`. A footer, which touches a puzzle or ends the source, holds for that puzzle too.

use std::mem;

use super::entry::{Hints, Reading};
use super::error::ReadError;
use super::mention::{Mentions, words};
use super::prose;
use super::role::Role;

const CLASSIC: [&str; 4] = ["classic", "standard", "normal", "regular"];

/// The most lines of rules in words that are kept for one puzzle.
const MAX_SENTENCES: usize = 100;

#[derive(Default)]
pub(super) struct Out {
    pub readings: Vec<Reading>,
    /// Whether any puzzle had blanks, so that a record with only a solved grid lacks its own.
    pub has_had_blanks: bool,
    /// A footer, with its line, whose puzzle is no longer among the readings.
    pub late: Option<(usize, Mentions)>,
    has_had_puzzle: bool,
    /// What holds for the latest puzzle.
    titles: Mentions,
    /// What has stood since that.
    recent: Recent,
}

#[derive(Default)]
struct Recent {
    mentions: Mentions,
    /// The line of the first mention.
    line: Option<usize>,
    says_classic: bool,
    is_after_gap: bool,
    /// How many lines have followed one such as `Rules:`.
    sentences: Option<usize>,
}

impl Out {
    #[inline]
    pub fn push(&mut self, reading: Reading, hints: &Hints) {
        self.readings.push(reading);
        let reading = self.readings.last_mut().expect("it was just pushed");
        if let Ok(entry) = reading
            && !hints.rules.is_empty()
        {
            *reading = entry.clone().with_rules(&hints.rules);
        }
        self.begin_puzzle();
        if let Some(Ok(entry)) = self.readings.last_mut() {
            self.has_had_blanks = self.has_had_blanks || entry.has_blanks();
            self.titles.apply(entry, hints);
        }
    }

    /// The titles of the puzzle that comes now.
    #[inline]
    pub fn begin_puzzle(&mut self) -> &Mentions {
        if self.recent.line.is_some() || self.recent.says_classic {
            self.titles = mem::take(&mut self.recent).mentions;
        }
        self.recent.is_after_gap = false;
        self.recent.sentences = None;
        self.has_had_puzzle = true;
        &self.titles
    }

    /// Takes in a line of words.
    pub fn title(&mut self, line: usize, text: &str) {
        let Recent { mentions, sentences, says_classic, .. } = &mut self.recent;
        let label = text.split_once(':').filter(|(label, _)| words(label).count() <= 2);
        let (label, rest) = label.unwrap_or((text, ""));
        let is_label = words(label).count() <= 2;
        match Role::of(label) {
            _ if *sentences >= Some(MAX_SENTENCES) => {}
            Role::Rules if is_label => {
                *sentences = Some(sentences.unwrap_or(0) + 1);
                prose::add(rest, &mut mentions.unread);
            }
            _ if let Some(count) = sentences => {
                *count += 1;
                prose::add(text, &mut mentions.unread);
            }
            Role::Ignored if is_label => {}
            _ => mentions.add_words(text),
        }
        let is_classic =
            |word: &[u8]| CLASSIC.iter().any(|c| c.as_bytes().eq_ignore_ascii_case(word));
        *says_classic |= words(text).next().is_some_and(is_classic);
        if !mentions.is_empty() {
            self.recent.line.get_or_insert(line);
        }
    }

    /// Takes in an empty line.
    pub fn gap(&mut self, hints: &Hints) {
        if !mem::replace(&mut self.recent.is_after_gap, true) {
            self.take_footer(hints);
        }
        self.recent.sentences.take_if(|count| *count > 1);
    }

    /// Whether the lines since the latest puzzle may yet prove to be its footer.
    #[inline]
    pub fn may_amend(&self) -> bool {
        self.has_had_puzzle
            && self.recent.line.is_some()
            && !self.titles.covers(&self.recent.mentions)
    }

    /// Gives the latest puzzle what has stood since.
    pub fn take_footer(&mut self, hints: &Hints) {
        let Some(line) = self.recent.line.filter(|_| self.may_amend()) else { return };
        self.titles.merge(&self.recent.mentions);
        match self.readings.last_mut() {
            Some(Ok(entry)) => self.recent.mentions.apply(entry, hints),
            Some(Err(_)) => {}
            None => self.late = Some((line, self.recent.mentions.clone())),
        }
    }

    /// Puts an error in the place of the latest puzzle, which it shows to be misread.
    pub fn retract(&mut self, error: ReadError, hints: &Hints) {
        self.readings.pop_if(|latest| latest.is_ok());
        self.push(Err(error), hints);
    }
}
