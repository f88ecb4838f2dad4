//! What kind of line this is: a gap, a rule, a row or prose.

use itertools::Itertools;

use super::cut::{cut, is_bar};
use super::row::{Row, Spacing};
use crate::format::read::alphabet::is_blank;
use crate::format::read::draft::{is_blank_word, is_number};

pub enum Kind {
    Gap,
    /// A horizontal border, and the character that it is mostly drawn with.
    Rule(char),
    Row(Row),
    /// Anything else, cut as a row in case it stands where one should.
    Prose(Row),
}

impl Kind {
    pub fn of(line: usize, text: &str, symbols: &[char]) -> Self {
        // Three tabs may be a spreadsheet's row of blanks.
        if text.trim().is_empty() && text.matches('\t').count() < 3 {
            return Self::Gap;
        }
        if let Some(look) = rule(text, symbols) {
            return Self::Rule(look);
        }
        let row = cut(line, text, symbols);
        if is_gridlike(&row, symbols) { Self::Row(row) } else { Self::Prose(row) }
    }
}

/// A line of one blank marker alone may be a row, and is left for its paragraph to settle.
fn rule(text: &str, symbols: &[char]) -> Option<char> {
    let is_border = |c| "-=_+*~.'`^/\\".contains(c) || ('\u{2500}'..='\u{259f}').contains(&c);
    let ink = text.chars().filter(|&c| !c.is_whitespace() && !is_bar(c));
    let is_markdown = text.contains("|:-") || text.contains("-:|");
    let is_rule = ink.clone().all(|c| is_border(c) && !symbols.contains(&c))
        && (is_markdown || !ink.clone().all_equal_value().is_ok_and(is_blank));
    let (look, _) = is_rule.then(|| ink.counts())?.into_iter().max_by_key(|&(c, n)| (n, c))?;
    Some(look)
}

/// Whether a line is a row, perhaps a faulty one, rather than a title.
fn is_gridlike(row: &Row, symbols: &[char]) -> bool {
    let width = row.width();
    let is_plain = |text: &str| {
        is_blank_word(text)
            || text.chars().all(|c| c.is_ascii_digit() || c == '.' || symbols.contains(&c))
    };
    let plain = row.texts().filter(|text| is_plain(text)).count();
    let is_lone_title = || {
        row.texts().filter(|text| !text.is_empty()).exactly_one().is_ok_and(|text| text.len() > 3)
    };
    match row.spacing {
        _ if row.drawn.is_some() && row.texts().all(|text| text.len() <= 3) => true,
        _ if width < 3 || is_date(&row.text) => false,
        Spacing::Delimited if is_lone_title() => false,
        Spacing::Compact if holds_word(row, symbols) => false,
        _ if 10 * plain >= 7 * width => true,
        Spacing::Compact => is_run_of_letters(row, plain),
        Spacing::Spaced | Spacing::Delimited => {
            let words = row.texts().filter(|text| !is_plain(text) && text.chars().nth(1).is_some());
            let ascends = |text: &str| {
                text.chars().take_while(char::is_ascii).tuple_windows().all(|(a, b)| a < b)
            };
            width >= 4 && (words.count() <= width / 8 || row.texts().all(ascends))
        }
    }
}

fn is_date(text: &str) -> bool {
    let digits = |part: &str| if is_number(part) { part.len() } else { 0 };
    let parts = text.trim().split(['-', '.', '/', ':', ' ', 'T']).map(digits).take(7).collect_vec();
    let is_punctuated = text.contains(['-', '.', '/']);
    is_punctuated
        && matches!(parts[..], [4, 2, 2] | [2, 2, 4] | [4, 2, 2, 2, 2, ..] | [2, 2, 4, 2, 2, ..])
}

/// Whether two letters in a row cannot be symbols of so narrow a grid, as in `No. 1234`.
fn holds_word(row: &Row, symbols: &[char]) -> bool {
    let is_letter = |c: char| c.is_ascii_alphabetic() && !is_blank(c) && !symbols.contains(&c);
    let is_foreign = |a: char, b: char| row.width() <= 9 || a.is_uppercase() != b.is_uppercase();
    let mut pairs = row.text.chars().tuple_windows();
    row.width() <= 35 && pairs.any(|(a, b)| is_letter(a) && is_letter(b) && is_foreign(a, b))
}

/// Whether a compact line of letters is a row of a large grid, and not a few words.
fn is_run_of_letters(row: &Row, plain: usize) -> bool {
    let (width, characters) = (row.width(), row.texts().flat_map(str::chars));
    let letters = characters.clone().filter(|&c| c.is_alphabetic() && !is_blank(c));
    let is_within_side = |c: char| {
        (!c.is_ascii() && width > 35)
            || c.to_digit(36).is_some_and(|value| value as usize <= width + 10)
    };
    let strays = characters.filter(|&c| !is_within_side(c) && !is_blank(c) && !c.is_numeric());
    let starts = row.cut.bars.iter().map(|bar| bar.cells_before).chain([width]);
    let has_even_stacks = starts.tuple_windows().map(|(a, b)| b - a).all_equal();
    strays.count() <= usize::from(width > 9)
        && (row.has_bars() || has_even_stacks || plain >= width / 3)
        && (letters.into_iter().all_unique() || plain >= width / 3 || row.has_bars())
}
