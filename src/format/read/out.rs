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

/// The most words of a label such as `The rules are:`, or of a line that is a title and no sentence.
const MAX_LABEL: usize = 3;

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
    /// Whether an empty line has followed those, after which only whole sentences are rules.
    has_paused: bool,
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
        self.recent.has_paused = false;
        self.has_had_puzzle = true;
        &self.titles
    }

    /// Takes in a line of words.
    pub fn title(&mut self, line: usize, text: &str) {
        let Recent { mentions, sentences, says_classic, has_paused, .. } = &mut self.recent;
        let is_short = |text: &str| words(text).count() <= MAX_LABEL;
        let labelled = text.split_once(':').or(text.split_once(" - "));
        let (label, rest) = labelled.filter(|(label, _)| is_short(label)).unwrap_or((text, ""));
        let role = Role::of(label);
        let is_rule = match sentences {
            Some(_) => !*has_paused || !is_short(text),
            None => text.to_ascii_lowercase().contains("rules apply"),
        };
        if *sentences >= Some(MAX_SENTENCES) {
            return;
        }
        if role == Role::Rules && is_short(label) {
            *sentences = Some(sentences.unwrap_or(0) + 1);
            *has_paused = false;
            prose::add(rest, &mut mentions.unread);
        } else if is_rule {
            *sentences = Some(sentences.unwrap_or(1) + 1);
            prose::add(text, &mut mentions.unread);
        } else if role != Role::Ignored || !is_short(label) {
            mentions.add_free_text(text);
        }
        *says_classic |= prose::says_classic(text);
        if !mentions.is_empty() {
            self.recent.line.get_or_insert(line);
        }
    }

    /// Takes in an empty line.
    pub fn gap(&mut self, hints: &Hints) {
        if !mem::replace(&mut self.recent.is_after_gap, true) {
            self.take_footer(hints);
        }
        self.recent.has_paused = self.recent.sentences > Some(1);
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
