//! What files, posts and programs put around a puzzle in free text. It becomes spaces, so that columns
//! keep their numbers. The user's symbols always stay.

use std::borrow::Cow;
use std::ops::Range;

use crate::format::read::entry::Hints;
use crate::format::read::mention::names_in;

const TAGS: [&str; 5] = ["<pre>", "</pre>", "<code>", "</code>", "`"];

/// A run of cells this long is no row, since rows this wide are written with separators.
pub(in crate::format::read) const LONGER_THAN_A_ROW: usize = 62;

/// From a full-width character to its like in ASCII.
const FULL_WIDTH: u32 = '！' as u32 - '!' as u32;

/// The line without quoting, tags, a label such as `Row 1:` and a closing comment.
pub(super) fn clean<'a>(line: &'a str, hints: &Hints) -> Cow<'a, str> {
    let is_plain = |byte: u8| matches!(byte, b' ' | b',' | b'.' | b'|' | b'+' | b'-' | b'0'..=b'9');
    if line.bytes().all(is_plain) || hints.owns(line) {
        return line.into();
    }
    let mut text = as_ascii(line, hints.characters());
    let lower = text.to_ascii_lowercase();
    for range in tags(&lower).chain(std::iter::once(0..label_length(&lower))) {
        text.replace_range(range.clone(), &" ".repeat(range.len()));
    }
    let comment = closing_comment(&text).map_or(0, str::len);
    text.truncate(text.len() - comment);
    text.into()
}

/// The line without colour codes and invisible marks, and with look-alikes of ASCII replaced.
fn as_ascii(line: &str, symbols: &[char]) -> String {
    let mut text = String::with_capacity(line.len());
    let mut characters = line.chars();
    while let Some(character) = characters.next() {
        match character {
            _ if symbols.contains(&character) => text.push(character),
            // A terminal's control sequence ends at its first letter.
            '\x1b' => _ = characters.find(char::is_ascii_alphabetic),
            '\x1a' | '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' => {}
            '！'..='～' => text.push(char::from((u32::from(character) - FULL_WIDTH) as u8)),
            '·' | '•' | '・' | '⋅' | '∙' | '□' => text.push('.'),
            '…' => text.push_str("..."),
            '‐'..='—' | '−' => text.push('-'),
            '“' | '”' => text.push('"'),
            _ if character.is_whitespace() && character != '\t' => text.push(' '),
            _ => text.push(character),
        }
    }
    text
}

/// The length of any `>` quoting and `row 1:`.
fn label_length(lower: &str) -> usize {
    let rest = lower.trim_start_matches([' ', '>']);
    let after_label = rest
        .strip_prefix("row")
        .map(|number| number.trim_start_matches(|c: char| c == ' ' || c.is_ascii_digit()))
        .and_then(|colon| colon.strip_prefix(':'));
    lower.len() - after_label.unwrap_or(rest).len()
}

/// Those of HTML and Markdown, and whole words in brackets, such as `[code]` or `[done]`.
fn tags(lower: &str) -> impl Iterator<Item = Range<usize>> {
    let known = TAGS.into_iter().flat_map(|tag| lower.match_indices(tag));
    let bracketed = lower.match_indices('[').filter_map(|(start, _)| {
        let rest = &lower[start + 1..];
        let length = rest.find(|c| !matches!(c, 'a'..='z' | '/'))?;
        let is_word = length >= 3 && rest[length..].starts_with(']');
        let is_rule = || names_in(&rest[..length]).iter().any(|name| !name.is_everyday);
        (is_word && !is_rule()).then_some(start..start + length + 2)
    });
    known.map(|(start, tag)| start..start + tag.len()).chain(bracketed)
}

/// A name such as `#12` may stand before a puzzle, and a row may be framed in hashes.
pub(super) fn closing_comment(text: &str) -> Option<&str> {
    let marks = [text.find(" #"), text.find(" //")];
    let comment = &text[marks.into_iter().flatten().min()?..];
    let is_marked_cell =
        comment[2..].starts_with(|c: char| c.is_ascii_digit()) && comment.trim_end().ends_with('|');
    let is_comment = !text.trim_start().starts_with('#') && !holds_run(comment) && !is_marked_cell;
    is_comment.then_some(comment)
}

/// The name in a line such as `[Puzzle]`.
pub(super) fn section_name(line: &str) -> Option<&str> {
    let name = line.trim().strip_prefix('[')?.strip_suffix(']')?;
    let is_name = name.starts_with(char::is_uppercase) || name == "puzzle";
    name.split(' ').next().filter(|_| is_name && !name.contains(','))
}

pub(in crate::format::read) fn is_comment(line: &str) -> bool {
    let line = line.trim();
    let Some(rest) = line.strip_prefix('#') else { return line.starts_with("//") };
    let is_framed_row = rest.ends_with('#')
        && rest.matches('#').count() > 1
        && rest.contains(|c| c != '#' && c != ' ')
        && !rest.contains(char::is_lowercase);
    let name = rest.split([' ', '\t', ',', ';', ':']).next().unwrap_or_default();
    let is_numbered_puzzle = name.parse::<u32>().is_ok() && holds_run(rest);
    let is_faulty_cell = ["DIV/0!", "N/A", "NAME?", "NUM!", "REF!", "VALUE!"].contains(&name);
    !is_framed_row && !is_numbered_puzzle && !is_faulty_cell
}

fn holds_run(text: &str) -> bool {
    text.split(|c: char| !c.is_ascii_digit() && c != '.').any(|run| run.len() >= LONGER_THAN_A_ROW)
}

/// A row without the punctuation of a list in a program, such as `board = np.array([[5, 3, 0],`.
pub(super) fn without_code<'a>(text: &'a str, symbols: &[char]) -> Cow<'a, str> {
    let is_bracket = |c| matches!(c, '[' | ']' | '(' | ')' | '{' | '}') && !symbols.contains(&c);
    let Some(last) = text.rfind(is_bracket) else { return text.into() };
    let code = text[..last].split("dtype=").next().unwrap_or(text);
    let start = (code.find('=').or(code.find("array(")))
        .and_then(|name_end| Some(name_end + text[name_end..].find(is_bracket)?))
        .unwrap_or(0);
    let end = if text[last..].contains(char::is_alphanumeric) { text.len() } else { code.len() };
    let is_kept = |at, c| (start..end).contains(&at) && !is_bracket(c) && c != '\'';
    text.char_indices().map(|(at, c)| if is_kept(at, c) { c } else { ' ' }).collect()
}
