//! Puzzles with rules that take one line. Each form describes itself, so it is told from the
//! untouched line, wherever it stands among other words, and never cleaned.

mod fpuzzles;
mod ipuz;
mod iss;
mod jigsaw;
mod killer;
mod lines;
mod lz;
mod packed;
mod regions;
mod sketch;
mod sudokumaker;
mod values;

pub(super) use self::fpuzzles::read_json as read_fpuzzles;
pub(super) use self::ipuz::read as read_ipuz;
pub(super) use self::lines::IssLines;
pub(super) use self::sudokumaker::read as read_sudokumaker;
use super::entry::{Entry, Form, Hints, Reading};
use super::error::{Cause, Place, offset};
use super::mention::Mentions;
use crate::model::Cell;

/// What ends a puzzle among other words. A short killer string has some of the others as pointers.
const FENCES: [char; 4] = ['\t', '"', ';', '|'];
const PUNCTUATION: [char; 4] = [',', '`', '<', '>'];
const OPENERS: [char; 4] = [' ', '(', '[', '\''];

const MAX_SHORT_LINK: usize = 100;

/// A puzzle's text within a line.
#[derive(Clone, Copy)]
struct Found<'a> {
    /// `Line` stands for cells with a region map.
    form: Form,
    text: &'a str,
}

/// The links of other programs, by a part of their address.
const OTHER_PROGRAMS: [(&str, &str); 3] = [
    ("sudokupad.app/", "SudokuPad's own form of link"),
    ("crackingthecryptic.com/", "SudokuPad's own form of link"),
    ("/penpa-edit", "a link to Penpa+"),
];

/// The puzzle with rules that a line holds, if it holds one.
pub(super) fn read_among_words(line: &str, start: Place, hints: &Hints) -> Option<Reading> {
    if let Some(found) = find(line) {
        return Some(found.read(line, start, hints));
    }
    // A short link beside a grid only says where that came from.
    let link = line.split(' ').find(|word| word.len() > MAX_SHORT_LINK && word.contains("://"))?;
    let (_, name) = OTHER_PROGRAMS.iter().find(|(address, _)| link.contains(address))?;
    Some(Err(Cause::OtherProgram(name).at(start)))
}

/// The puzzle with rules that a table's field or a JSON string is, where ISS text may take several lines.
pub(super) fn read_field(field: &str, start: Place, hints: &Hints) -> Option<Reading> {
    let Some((first, _)) = field.trim().split_once('\n') else {
        return read_among_words(field, start, hints).filter(|_| !hints.owns(field));
    };
    let is_iss = is_whole(first) && iss::is_text(first.trim());
    is_iss.then(|| iss::read(field, start, hints).map_err(|error| error.in_record(start.line)))
}

/// Reads a line that must be in this form.
pub(super) fn read_as(form: Form, line: &str, start: Place, hints: &Hints) -> Reading {
    let found = find(line).filter(|found| found.form == form);
    found.unwrap_or(Found { form, text: line.trim() }).read(line, start, hints)
}

/// Whether a line is a puzzle with rules, and nothing else.
pub(super) fn is_whole(line: &str) -> bool {
    find(line).is_some_and(|found| found.text == line.trim())
}

#[inline]
fn find(line: &str) -> Option<Found<'_>> {
    let trimmed = || line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    if line.len() > 32 && line.contains('|') && jigsaw::is_line(trimmed()) {
        return Some(Found { form: Form::Line, text: trimmed() });
    }
    if iss::is_jigsaw(trimmed()) {
        return Some(Found { form: Form::Iss, text: trimmed() });
    }
    if has_sign(line.as_bytes()) { among_words(trimmed()) } else { None }
}

/// Every other form has one of these signs, and classic lines are spared the search.
fn has_sign(mut bytes: &[u8]) -> bool {
    loop {
        match bytes {
            [b'~' | b'<' | b'>' | b'^', ..] | [b'.', b'A'..=b'Z', b'a'..=b'z', ..] => {
                return true;
            }
            [b':', b'k', ..] | [b'q' | b'e', b'=', ..] => return true,
            [b'N', b'4', b'I', ..] | [b'f', b'p' | b'-', b'u' | b'p', ..] => return true,
            [_, rest @ ..] => bytes = rest,
            [] => return false,
        }
    }
}

fn among_words(line: &str) -> Option<Found<'_>> {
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
                _ if let Some((form, _)) = packed::find(word) => (form, field(rest(word))),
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
    fn read(self, line: &str, start: Place, hints: &Hints) -> Reading {
        let (before, rest) = line.split_at(offset(line, self.text));
        let after = &rest[self.text.len()..];
        let start = Place { column: start.column + before.chars().count(), ..start };
        if find(after).is_some() {
            return Err(Cause::SecondOnLine.at(start));
        }
        let mut entry = match self.form {
            Form::Iss => iss::read(self.text, start, hints),
            Form::FPuzzles | Form::SudokuMaker => match packed::unpack(self.text) {
                Ok(json) if self.form == Form::FPuzzles => read_fpuzzles(&json, start, hints),
                Ok(json) => read_sudokumaker(&json, start, hints),
                Err(cause) => Err(cause.at(start)),
            },
            Form::Killer => killer::read(self.text, start, hints),
            _ => jigsaw::read(self.text, start, hints),
        }?;
        let mut mentions = Mentions::default();
        mentions.add_free_text(before);
        mentions.add_free_text(after);
        mentions.apply(&mut entry, hints);
        Ok(entry)
    }
}

impl Form {
    /// The form of a line that holds ISS text or a link to it, a link to f-puzzles or SudokuMaker,
    /// or a killer string, readable or not.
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
        matches!(self, Self::Iss | Self::FPuzzles | Self::Killer | Self::SudokuMaker)
    }
}
