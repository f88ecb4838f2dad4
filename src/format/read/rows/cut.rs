//! How a line divides into cells: at a spreadsheet's delimiters, at spaces and bars, or after
//! every character.

use itertools::Itertools;

use super::drawn::drawn;
use super::row::{Bar, Cut, Extent, MAX_CELLS, Row, Spacing};
use crate::format::read::draft::is_number;

pub(super) fn is_bar(c: char) -> bool {
    "|!¦:#│┃║╎╏┆┇┊┋".contains(c)
}

/// Any line as a row. The user's `symbols` are never taken for punctuation.
pub(super) fn cut(line: usize, text: &str, symbols: &[char]) -> Row {
    let text = without_brackets(text, symbols);
    if let Some(cells) = fields(&text) {
        let cut = Cut { cells, bars: Vec::new() };
        return Row { line, text, spacing: Spacing::Delimited, cut, drawn: None };
    }
    let is_bar = |c| is_bar(c) && !symbols.contains(&c);
    let text = without_margins(text, is_bar);
    let words = words(&text, is_bar);
    let drawn = drawn(&text, &words, is_bar);
    let (spacing, cut) = match is_compact(&text, &words.cells) {
        true => (Spacing::Compact, words.by_character(&text)),
        false => (Spacing::Spaced, words),
    };
    Row { line, text, spacing, cut, drawn }
}

/// Blanks out the punctuation of a list in a program, such as `board = np.array([[5, 3, 0],`.
fn without_brackets(text: &str, symbols: &[char]) -> String {
    let is_bracket = |c: char| "[](){}".contains(c) && !symbols.contains(&c);
    let code = text.split("dtype=").next().unwrap_or(text);
    let Some(last) = code.rfind(is_bracket) else { return text.into() };
    let after_name = code[..last].find('=').or(code[..last].find("array(")).unwrap_or(0);
    let is_named = after_name > 0 || code.starts_with("array(");
    let start =
        code[after_name..].find(is_bracket).filter(|_| is_named).map_or(0, |at| after_name + at);
    let end = if code[last..].contains(char::is_alphanumeric) { code.len() } else { last };
    let kept = |at, c| (start..end).contains(&at) && !is_bracket(c) && c != '\'';
    text.char_indices().map(|(at, c)| if kept(at, c) { c } else { ' ' }).collect()
}

/// Blanks out a label before a framed row and a remark after it.
fn without_margins(text: String, is_bar: impl Fn(char) -> bool + Copy) -> String {
    let segments = || text.split(is_bar).take(MAX_CELLS);
    let widths = segments().map(|segment| segment.chars().count()).collect_vec();
    let &[before, first, .., last, _] = widths.as_slice() else { return text };
    let (Some(start), Some(end)) = (text.find(is_bar), text.rfind(is_bar)) else { return text };
    let words = |text: &str| text.split_whitespace().count();
    let inner_words = segments().nth(1).map_or(0, words);
    let is_label = words(&text[..start]) == 1
        && before > 1
        && ((first >= 5 && last >= 5 && inner_words > 1)
            || (first == last
                && before != first
                && widths.len() > 5
                && text[end..].trim().chars().count() == 1));
    let is_framed = words(&text[..start]) == 0 || is_label;
    let after = text[end..].chars().skip(1).collect::<String>();
    // Without a closing bar, the last stack looks like a remark.
    let is_stack = words(&after) == inner_words && after.trim().len().abs_diff(first) <= 2;
    if !is_framed {
        return text;
    }
    let end = if is_stack { text.len() } else { text.len() - after.len() };
    " ".repeat(before) + &text[start..end]
}

/// The fields of a spreadsheet's row, unquoted and trimmed.
fn fields(text: &str) -> Option<Vec<Extent>> {
    let is_piped = || !text.contains([' ', '.']) && text.split('|').all(|field| field.len() <= 2);
    let delimiter = [',', ';', '\t', '|']
        .into_iter()
        .filter(|&d| d != '|' || is_piped())
        .find(|&d| text.matches(d).nth(2).is_some())?;
    let (mut start, mut column) = (0, 1);
    let mut spans = Vec::new();
    for field in text.split(delimiter).take(MAX_CELLS) {
        let bare = field.trim();
        let bare =
            bare.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).map_or(bare, str::trim);
        // Tabs also indent, and set stacks apart.
        if delimiter == '\t' && (bare.contains(' ') || bare == "|") {
            return None;
        }
        let offset = bare.as_ptr().addr() - field.as_ptr().addr();
        spans.push(Extent {
            bytes: start + offset..start + offset + bare.len(),
            column: column + offset,
        });
        (start, column) = (start + field.len() + 1, column + field.chars().count() + 1);
    }
    Some(spans)
}

/// Splits at spaces and bars. Bars that touch are one.
fn words(text: &str, is_bar: impl Fn(char) -> bool) -> Cut {
    let mut cut = Cut::default();
    for ((at, c), column) in text.char_indices().zip(1..) {
        let cells_before = cut.cells.len();
        match (cut.cells.last_mut(), cut.bars.last_mut()) {
            _ if c.is_whitespace()
                || c == '"' && text.starts_with('"') && text.len() > 7 && !text.contains(' ') => {}
            (_, Some(bar)) if is_bar(c) && bar.cells_before == cells_before => bar.look.push(c),
            _ if is_bar(c) => cut.bars.push(Bar { cells_before, look: c.into() }),
            (Some(word), _) if word.bytes.end == at => word.bytes.end += c.len_utf8(),
            _ if cells_before == MAX_CELLS => break,
            _ => cut.cells.push(Extent { bytes: at..at + c.len_utf8(), column }),
        }
    }
    cut
}

/// Whether the words are runs of cells, as in `530 070 000`, rather than a cell each.
fn is_compact(text: &str, words: &[Extent]) -> bool {
    let words = words.iter().map(|span| &text[span.bytes.clone()]);
    let long = words.clone().filter(|word| word.chars().nth(1).is_some() && *word != "-1");
    let could_be_marks = |word: &str| {
        word.chars().tuple_windows().all(|(a, b)| a < b) && !word.contains(['.', '_', '0'])
    };
    let beyond_side = |word: &str| {
        word.chars().any(|c| c.to_digit(36).is_some_and(|value| value as usize > words.len()))
    };
    let is_float = |word: &str| {
        word.split_once('.').is_some_and(|(whole, zeros)| {
            is_number(whole) && whole.len() == 1 && ["", "0"].contains(&zeros)
        })
    };
    match words.len() {
        0..4 => long.clone().next().is_some(),
        4..10 if long.clone().count() + 1 >= words.len() && !words.clone().all(is_float) => {
            let is_padded = words.len() == 9 && words.clone().all(|word| word.len() == 2);
            let is_even = words.clone().map(str::len).all_equal();
            !is_padded
                && long
                    .clone()
                    .filter(|word| !could_be_marks(word) || (is_even && beyond_side(word)))
                    .count()
                    > words.len() / 2
        }
        _ => false,
    }
}
