//! What files, posts and programs put around a puzzle in free text. It becomes spaces, so that columns
//! keep their numbers. The user's symbols always stay.

use std::borrow::Cow;

use itertools::Itertools;

use super::Hints;
use super::cut::is_bar;

const TAGS: [&str; 5] = ["<pre>", "</pre>", "<code>", "</code>", "`"];

/// The line without quoting, tags, a label such as `Row 1:` and a closing comment.
pub(super) fn clean<'a>(line: &'a str, hints: &Hints) -> Cow<'a, str> {
    let is_plain = |byte: u8| matches!(byte, b' ' | b',' | b'.' | b'|' | b'+' | b'-' | b'0'..=b'9');
    if line.bytes().all(is_plain) || hints.owns(line) {
        return line.into();
    }
    let mut text = as_ascii(line, hints.characters());
    let lower = text.to_ascii_lowercase();
    let rest = lower.trim_start_matches([' ', '>']);
    let is_number = |c: char| c == ' ' || c.is_ascii_digit();
    let number = rest.strip_prefix("row").map(|number| number.trim_start_matches(is_number));
    let start = lower.len() - number.and_then(|end| end.strip_prefix(':')).unwrap_or(rest).len();
    // Tags such as `[code]` or `[done]` are whole words in brackets.
    let bracketed = lower.match_indices('[').filter_map(|(at, _)| {
        let name = lower[at + 1..].find(|c| !matches!(c, 'a'..='z' | '/')).filter(|&n| n >= 3)?;
        lower[at + 1 + name..].starts_with(']').then(|| (at, &lower[at..at + name + 2]))
    });
    let tags = TAGS.into_iter().flat_map(|tag| lower.match_indices(tag)).chain(bracketed);
    for (at, tag) in tags.chain([(0, &lower[..start])]) {
        text.replace_range(at..at + tag.len(), &" ".repeat(tag.len()));
    }
    // A name such as `#12` may stand before a puzzle, and a row may be framed in hashes.
    let comment = [" #", " //"].into_iter().filter_map(|mark| text.find(mark)).min();
    let is_comment = |&at: &usize| !rest.starts_with('#') && !holds_run(&text[at..]);
    text.truncate(comment.filter(is_comment).unwrap_or(text.len()));
    text.into()
}

/// The line without colour codes and invisible marks, and with look-alikes of ASCII replaced.
fn as_ascii(line: &str, symbols: &[char]) -> String {
    let (mut text, mut characters) = (String::with_capacity(line.len()), line.chars());
    while let Some(character) = characters.next() {
        match character {
            _ if symbols.contains(&character) => text.push(character),
            // A terminal's control sequence ends at its first letter.
            '\x1b' => _ = characters.find(char::is_ascii_alphabetic),
            '\x1a' | '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' => {}
            '！'..='～' => text.push(char::from((u32::from(character) - 0xfee0) as u8)),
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

/// The name in a line such as `[Puzzle]`.
pub(super) fn section_name(line: &str) -> Option<&str> {
    let name = line.trim().strip_prefix('[')?.strip_suffix(']')?;
    let is_name = name.starts_with(char::is_uppercase) || name == "puzzle";
    (is_name && !name.contains(',')).then_some(name)
}

pub(in crate::format::read) fn is_comment(line: &str) -> bool {
    let Some(rest) = line.trim().strip_prefix('#') else { return line.trim().starts_with("//") };
    let is_ink = |c: char| c != '#' && c != ' ';
    let is_closed = rest.ends_with('#') && rest.matches('#').count() > 1;
    let is_framed = is_closed && rest.contains(is_ink) && !rest.contains(char::is_lowercase);
    let name = rest.split([' ', '\t', ',', ';', ':']).next().unwrap_or_default();
    !(is_framed || name.parse::<u32>().is_ok() && holds_run(rest))
}

fn holds_run(text: &str) -> bool {
    text.split(|c: char| !c.is_ascii_digit() && c != '.').any(|run| run.len() >= 62)
}

/// A row without the punctuation of a list in a program, such as `board = np.array([[5, 3, 0],`.
pub(super) fn without_code(text: &str, symbols: &[char]) -> String {
    let is_bracket = |c| matches!(c, '[' | ']' | '(' | ')' | '{' | '}') && !symbols.contains(&c);
    let Some(last) = text.rfind(is_bracket) else { return without_margins(text, symbols) };
    let code = text[..last].split("dtype=").next().unwrap_or(text);
    let name_end = code.find('=').or(code.find("array("));
    let start = name_end.and_then(|end| Some(end + text[end..].find(is_bracket)?)).unwrap_or(0);
    let end = if text[last..].contains(char::is_alphanumeric) { text.len() } else { code.len() };
    let is_kept = |at, c| (start..end).contains(&at) && !is_bracket(c) && c != '\'';
    text.char_indices().map(|(at, c)| if is_kept(at, c) { c } else { ' ' }).collect()
}

/// A row without a label before its frame, or a remark after it.
fn without_margins(text: &str, symbols: &[char]) -> String {
    let pieces = text.split(|c| is_bar(c, symbols)).take(300).collect_vec();
    let &[before, first, _, .., after] = &pieces[..] else { return text.into() };
    // Without a frame, the outer stacks are like the inner ones.
    let is_word = |outer: &str| outer.split_whitespace().count() == 1;
    let is_stack =
        |outer: &str| outer.trim().len() <= first.len() && (first.len() < 5 || !is_word(outer));
    let is_closed =
        !is_stack(before) && after.trim().len() < 3 || after.trim().is_empty() && pieces.len() > 6;
    let is_label =
        is_word(before) && before.ends_with(' ') && before.len() != first.len() && is_closed;
    let is_wide = after.trim_end().len() > first.len() + 1;
    let is_remark =
        is_label || text.contains(' ') && (is_wide || !is_stack(after) && before.len() < 2);
    let (start, end) = (usize::from(is_label) * before.len(), usize::from(is_remark) * after.len());
    " ".repeat(start) + &text[start..text.len() - end]
}
