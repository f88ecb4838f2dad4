//! Parts of messages.

use std::fmt::Display;

use itertools::Itertools;

const MAX_CHARACTERS: usize = 60;

/// Enough of a text to find it by.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(MAX_CHARACTERS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `a`, `a and b`, or `a, b and c`.
pub(crate) fn listed(items: impl IntoIterator<Item = impl Display>, word: &str) -> String {
    let mut items = items.into_iter().map(|item| item.to_string()).collect_vec();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {word} {last}", items.join(", ")) }
}

pub(crate) fn all(items: impl IntoIterator<Item = impl Display>) -> String {
    listed(items, "and")
}

/// With a capital and a full stop.
pub(crate) fn sentence(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}
