//! Puzzles with rules that take one line. Each form describes itself, so it is told from the
//! untouched line, wherever it stands among other words, and never cleaned.

mod fpuzzles;
mod iss;
mod jigsaw;
mod killer;
mod sketch;

use itertools::Itertools;

pub(super) use self::fpuzzles::read_json as read_fpuzzles;
use super::Entries;
use super::entry::{Entry, Form, Hints, Reading};
use super::error::{Cause, Locator, Place, ReadError, offset};
use crate::model::Cell;

/// What ends a puzzle among other words. A short killer string has some of the others as pointers.
const FENCES: [char; 4] = ['\t', '"', ';', '|'];
const PUNCTUATION: [char; 4] = [',', '`', '<', '>'];
const OPENERS: [char; 4] = [' ', '(', '[', '\''];

/// A puzzle's text within a line.
#[derive(Clone, Copy)]
pub(super) struct Found<'a> {
    /// `Line` stands for cells with a region map.
    pub form: Form,
    pub text: &'a str,
}

#[inline]
pub(super) fn find(line: &str) -> Option<Found<'_>> {
    let trimmed = || line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    if line.len() > 32 && line.contains('|') && jigsaw::is_line(trimmed()) {
        return Some(Found { form: Form::Line, text: trimmed() });
    }
    if has_sign(line.as_bytes()) { among_words(trimmed()) } else { None }
}

/// Every other form has one of these signs, and classic lines are spared the search.
fn has_sign(mut bytes: &[u8]) -> bool {
    loop {
        match bytes {
            [b'~' | b'<' | b'>' | b'^' | b'{', ..] | [b'.', b'A'..=b'Z', b'a'..=b'z', ..] => {
                return true;
            }
            [b':', b'k', ..] | [b'q', b'=', ..] => return true,
            [b'N', b'4', b'I', ..] | [b'f', b'p' | b'-', b'u' | b'p', ..] => return true,
            [_, rest @ ..] => bytes = rest,
            [] => return false,
        }
    }
}

fn among_words(line: &str) -> Option<Found<'_>> {
    let is_object = line.starts_with('{') && line[1..].trim_start().starts_with('"');
    if is_object && (line.contains("\"rules\"") || line.contains("\"size\"") && line.contains("}]"))
    {
        return Some(Found { form: Form::Json, text: line });
    }
    let line = line.split(" #").next().unwrap_or(line);
    if iss::is_names(line.trim_end()) {
        return Some(Found { form: Form::Iss, text: line });
    }
    let rest = |word| &line[offset(line, word)..];
    for phrase in line.split(|c| c == ' ' || FENCES.contains(&c)) {
        // A backtick is a pointer too, but never in the first cell.
        let code = phrase.strip_prefix('`').and_then(|code| code.strip_suffix('`'));
        if let Some(text) = code.or(Some(phrase)).filter(|text| killer::is_short(text)) {
            return Some(Found { form: Form::Killer, text });
        }
        for word in phrase.split(|c| PUNCTUATION.contains(&c) || OPENERS.contains(&c)) {
            let (form, text) = match word {
                _ if word.len() < 4 => continue,
                _ if killer::is_long(word) => (Form::Killer, word),
                _ if fpuzzles::start(word).is_some() => (Form::FPuzzles, field(rest(word))),
                _ if iss::query(word).is_some() => (Form::Iss, iss_link(rest(word))),
                _ if iss::is_text(word) => (Form::Iss, iss_text(rest(word))),
                _ => continue,
            };
            return Some(Found { form, text });
        }
    }
    None
}

fn field(rest: &str) -> &str {
    rest.split(|c| FENCES.contains(&c) || PUNCTUATION.contains(&c)).next().unwrap_or(rest)
}

fn iss_link(rest: &str) -> &str {
    whole_items(field(rest).split(' ').next().unwrap_or(rest), rest)
}

fn iss_text(rest: &str) -> &str {
    whole_items(field(rest), rest)
}

/// If what follows the text could be more of its items, that is read too, and so is not dropped.
fn whole_items<'a>(text: &'a str, rest: &'a str) -> &'a str {
    let mut later = rest[text.len()..].split(|c: char| !c.is_alphanumeric() && !".~".contains(c));
    let goes_on = later.any(|word| {
        word.contains('~')
            || iss::is_text(word)
            || iss::is_names(word)
            || word.parse::<Cell>().is_ok()
    });
    if goes_on { rest } else { text.trim_end_matches([' ', ')', ']', '\'']) }
}

impl Found<'_> {
    /// `line` is the text that this was found in, and starts at `start`.
    pub fn read(self, line: &str, start: Place, hints: &Hints) -> Reading {
        let column = start.column + line[..offset(line, self.text)].chars().count();
        let (text, start) = (self.text, Place { column, ..start });
        let mut entry = match self.form {
            Form::Iss => iss::read(text, start, hints),
            Form::FPuzzles => fpuzzles::read_link(text, start, hints),
            Form::Killer => killer::read(text, start, hints),
            Form::Json => read_object(text, start, hints),
            _ => jigsaw::read(text, start, hints),
        }?;
        if find(&line[offset(line, text) + text.len()..]).is_some() {
            entry.notes.push("only the first puzzle on this line is read".into());
        }
        Ok(entry)
    }
}

/// JSON with rules, in a field or under [`Form::Line`], where free text would lose them.
fn read_object(text: &str, start: Place, hints: &Hints) -> Reading {
    let hints = Hints { form: Some(Form::Json), ..hints.clone() };
    match Entries::new(text.as_bytes(), hints).flatten().exactly_one() {
        Ok(Ok(entry)) => Ok(Entry { line: start.line, ..entry }),
        Ok(Err(error)) => Err(error.on_line(start.line).after(start.column)),
        Err(_) => Err(Cause::SecondPuzzle.at(start)),
    }
}

impl Form {
    /// The form of a line that holds ISS text or a link to it, an f-puzzles link or a killer string,
    /// readable or not.
    ///
    /// ```
    /// use sudoku_chain::Form;
    ///
    /// assert_eq!(Form::of_variant(".Shape~4x4.AntiKing"), Some(Form::Iss));
    /// assert_eq!(Form::of_variant("1..4..1..1..4..1"), None);
    /// ```
    pub fn of_variant(line: &str) -> Option<Self> {
        find(line).map(|found| found.form).filter(|form| form.is_variant())
    }

    pub(super) fn is_variant(self) -> bool {
        matches!(self, Self::Iss | Self::FPuzzles | Self::Killer)
    }
}
