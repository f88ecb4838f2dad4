//! What stands under a grid: a legend of its signs, then the rules that have none. The unit is the
//! size of the letters.

use itertools::Itertools;

use super::figure::{Anchor, Figure, Point, Text};
use super::rules::title;
use crate::model::{Puzzle, Rule, RuleKind, sentence};

const LINE_HEIGHT: f64 = 1.5;
/// The side of a cell in the legend.
const SAMPLE_SIZE: f64 = 1.4;
const SAMPLE_ROOM: f64 = 1.8;
const ENTRY_GAP: f64 = 1.2;
/// Of the lines that continue an entry or a rule.
const INDENT: f64 = SAMPLE_ROOM;
/// Short rules stand abreast, in columns of at least this width.
const COLUMN_WIDTH: f64 = 15.0;
/// In bytes. A longer one is a table in prose, and no easier to read than the rule's own words.
const MAX_SENTENCE: usize = 400;

#[derive(Default)]
pub(super) struct Caption<'a> {
    legend: Vec<Entry>,
    listed: Vec<&'a Rule>,
    sentences: Vec<String>,
}

struct Entry {
    /// Within one cell whose centre is the origin. A rule about the whole grid may have none.
    sample: Vec<Figure>,
    meaning: String,
    /// It is written in place of the meaning.
    sentence: Option<String>,
}

impl<'a> Caption<'a> {
    /// Adds to the legend, unless that meaning is there already.
    pub fn explain(&mut self, sample: impl IntoIterator<Item = Figure>, meaning: impl ToString) {
        let meaning = meaning.to_string();
        if self.legend.iter().all(|entry| entry.meaning != meaning) {
            self.legend.push(Entry {
                sample: sample.into_iter().collect(),
                meaning,
                sentence: None,
            });
        }
    }

    pub fn list(&mut self, rule: &'a Rule) {
        self.listed.push(rule);
    }

    /// States each kind of sign, and each rule that has none, in a sentence. It stands beside its sign, if it can.
    pub fn put_in_words(&mut self, puzzle: &'a Puzzle) {
        use RuleKind::*;
        let listed = std::mem::take(&mut self.listed);
        let has_holes = !puzzle.shape().holes().is_empty();
        for rule in puzzle.rules() {
            let words = match rule.kind {
                _ if listed.contains(&rule) => rule.in_words(),
                // The grid shows these, and the legend explains an odd or even cell.
                Latin | Holes | Table(_) => continue,
                Grid { .. } | Raw if has_holes => continue,
                _ => format!("{}: {}", rule.kind.noun(), rule.meaning_of_sign()),
            };
            if words.len() > MAX_SENTENCE {
                self.listed.push(rule);
            } else if let Some(entry) = self.entry_of(rule).filter(|_| !listed.contains(&rule)) {
                entry.sentence = Some(sentence(&words));
            } else {
                self.sentences.push(sentence(&words));
            }
        }
        self.legend.retain(|entry| !entry.sample.is_empty());
    }

    fn entry_of(&mut self, rule: &Rule) -> Option<&mut Entry> {
        let title = title(&rule.kind);
        self.legend.iter_mut().find(|entry| entry.meaning == title && !entry.sample.is_empty())
    }

    /// The caption set to a width, and its height.
    pub fn set(mut self, width: f64) -> (Vec<Figure>, f64) {
        let mut page = Page { width, figures: Vec::new(), lines: 0, used: width };
        self.legend.sort_by_key(|entry| entry.sample.is_empty());
        self.legend.into_iter().for_each(|entry| page.add_entry(entry));
        page.used = width;
        self.listed.into_iter().for_each(|rule| page.add_rule(rule));
        for words in self.sentences.iter().unique() {
            page.make_room(width + 1.0);
            page.add_words(words);
        }
        (page.figures, page.lines as f64 * LINE_HEIGHT)
    }
}

struct Page {
    width: f64,
    figures: Vec<Figure>,
    lines: usize,
    /// How much of the last line is taken.
    used: f64,
}

impl Page {
    fn add_entry(&mut self, Entry { sample, meaning, sentence }: Entry) {
        let meaning = sentence.unwrap_or(meaning);
        let lead = if sample.is_empty() { 0.0 } else { SAMPLE_ROOM };
        self.make_room(lead + Text::width_of(&meaning));
        let centre = self.on_last_line(self.used + SAMPLE_SIZE / 2.0);
        self.figures.extend(sample.into_iter().map(|figure| figure.placed(SAMPLE_SIZE, centre)));
        self.used += lead;
        self.add_words(&meaning);
    }

    fn add_rule(&mut self, rule: &Rule) {
        // Nobody could read an automaton's table.
        let has_table =
            rule.with_inner().iter().any(|rule| matches!(rule.kind, RuleKind::Automaton { .. }));
        let words = if has_table { rule.brief() } else { rule.to_string() };
        let column = self.width / (self.width / COLUMN_WIDTH).floor().max(1.0);
        self.used = (self.used / column).ceil() * column;
        self.make_room(Text::width_of(&words));
        self.add_words(&words);
    }

    fn make_room(&mut self, length: f64) {
        if self.used + length > self.width {
            (self.lines, self.used) = (self.lines + 1, 0.0);
        }
    }

    /// Words that run over several lines have the last of them to themselves.
    fn add_words(&mut self, words: &str) {
        let (mut line, mut start, first) = (String::new(), self.used, self.lines);
        for word in words.split_inclusive(' ') {
            if self.used + Text::width_of(word.trim_end()) > self.width {
                self.write(line.trim_end(), start);
                (line, start, self.used) = (String::new(), INDENT, INDENT);
                self.lines += 1;
            }
            line.push_str(word);
            self.used += Text::width_of(word);
        }
        self.write(&line, start);
        self.used = if self.lines == first { self.used + ENTRY_GAP } else { self.width };
    }

    fn write(&mut self, words: &str, x: f64) {
        let text = Text::new(words, self.on_last_line(x), 1.0);
        self.figures.push(Figure::Text(Text { anchor: Anchor::Start, ..text }));
    }

    fn on_last_line(&self, x: f64) -> Point {
        Point::new(x, (self.lines as f64 - 0.5) * LINE_HEIGHT)
    }
}
