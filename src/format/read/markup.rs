//! What files and posts put around puzzles: sections, comments, quoting and tags.

use std::borrow::Cow;

use super::record;

const TAGS: [&str; 6] = ["[code]", "[/code]", "<pre>", "</pre>", "<code>", "</code>"];

/// The line with spaces in place of quoting, tags and a label such as `Row 1:`, so that columns
/// keep their numbers. The user's `symbols` stay.
pub(super) fn without_markup<'a>(text: &'a str, symbols: &[char]) -> Cow<'a, str> {
    let is_quoting = |c: char| c == ' ' || (c == '>' && !symbols.contains(&c));
    let rest = text.trim_start_matches(is_quoting);
    let rest = without_row_label(rest).unwrap_or(rest);
    let start = text.len() - rest.len();
    if text[..start].trim().is_empty() && !rest.contains(['[', '<', '`']) {
        return text.into();
    }
    let mut bare = " ".repeat(start) + rest;
    let lower = bare.to_ascii_lowercase();
    for tag in TAGS.into_iter().chain((!symbols.contains(&'`')).then_some("`")) {
        for (at, _) in lower.match_indices(tag) {
            bare.replace_range(at..at + tag.len(), &" ".repeat(tag.len()));
        }
    }
    bare.into()
}

fn without_row_label(text: &str) -> Option<&str> {
    let number = ["Row", "row", "ROW"].iter().find_map(|word| text.strip_prefix(word))?;
    number.trim_start_matches(|c: char| c == ' ' || c.is_ascii_digit()).strip_prefix(':')
}

/// The name in a line such as `[Puzzle]`.
pub(super) fn section_name(text: &str) -> Option<&str> {
    let name = text.trim().strip_prefix('[')?.strip_suffix(']')?;
    name.starts_with(char::is_alphabetic).then_some(name).filter(|name| !name.contains(','))
}

/// The line up to its comment, or `None` if it is nothing else.
pub(super) fn without_comment(text: &str) -> Option<&str> {
    let trimmed = text.trim();
    let is_framed_in_hashes =
        trimmed.starts_with('#') && trimmed.ends_with('#') && trimmed.matches('#').count() > 2;
    if is_framed_in_hashes
        && !trimmed.contains(char::is_lowercase)
        && trimmed.contains(|c| c != '#' && c != ' ')
    {
        return Some(text);
    }
    let start = [text.find('#'), text.find(" //").or(text.starts_with("//").then_some(0))]
        .into_iter()
        .flatten()
        .min();
    match start.map(|start| text.split_at(start)) {
        Some((before, _)) if before.trim().is_empty() => None,
        // A name such as `#12` may stand before a puzzle, and a stray `#` within one.
        Some((before, comment)) if before.ends_with(' ') && !record::holds_run(comment) => {
            Some(before)
        }
        _ => Some(text),
    }
}
