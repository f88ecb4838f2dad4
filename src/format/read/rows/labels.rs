//! The names that people and spreadsheets put above the columns and before the rows.

use itertools::Itertools;

use super::row::{Above, Member, Row};
use crate::format::read::draft::is_blank_word;

/// Whether a row could be the columns' names: `1 2 3 …`, `0,1,2,…`, `A B C …` or `c1 c2 …`.
pub(super) fn names_columns(row: &Row) -> bool {
    counts_up(row.texts().filter(|text| !text.is_empty()))
}

/// Whether the first line of a paragraph is a number or the columns' names, given only the second.
pub(super) fn is_heading(first: &Row, second: &Row, between: Above) -> bool {
    let is_lettered = |row: &Row| {
        row.texts().any(|text| text.starts_with(char::is_alphabetic) && !is_blank_word(text))
    };
    let stands_apart = (!first.has_bars() && (second.has_bars() || between.rule.is_some()))
        || (second.width() <= 9 && is_lettered(first) && !is_lettered(second));
    let is_short = first.drawn.is_none()
        && first.width() <= 6
        && 2 * first.width() <= second.width()
        && second.doubtful_blank().is_none();
    is_short || (names_columns(first) && stands_apart)
}

/// Whether the first row counts up, or has the one rule beneath it, as in a Markdown table.
pub(super) fn may_have_head(rows: &[Member]) -> bool {
    rows.first().is_some_and(|first| names_columns(&first.row))
        || rows.iter().positions(|member| member.above.rule.is_some()).eq([1])
}

/// Takes off a row and a column of names, where that leaves a square.
pub(super) fn strip(rows: &mut Vec<Member>) {
    let Some((first, body)) = rows.split_first().filter(|_| rows.len() >= 4) else { return };
    let has_width = |rows: &[Member], width| rows.iter().all(|member| member.row.width() == width);
    let are_named = |rows: &[Member]| {
        has_width(rows, rows.len() + 1)
            && counts_up(rows.iter().filter_map(|member| member.row.texts().next()))
    };
    // Were this a grid, its second row and second column would both start with the first symbol.
    let is_corner_free = first.row.texts().filter(|text| !text.is_empty()).count() == body.len();
    if may_have_head(rows) && (has_width(body, body.len()) || (is_corner_free && are_named(body))) {
        rows.remove(0);
        rows[0].above = Above::default();
    }
    if are_named(rows) {
        rows.iter_mut().for_each(|member| member.row.drop_cells(1, 0));
    }
}

/// Whether at least four names run from `0`, `1` or `A` without a break.
fn counts_up<'a>(names: impl Iterator<Item = &'a str>) -> bool {
    let value = |name: &str| match name.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some(usize::from(letter % 32)),
        _ => name.trim_start_matches(['r', 'R', 'c', 'C']).parse().ok(),
    };
    let Some(values) = names.map(value).collect::<Option<Vec<_>>>() else { return false };
    // Hexadecimal names go on from 9 to A.
    let follows = |(a, b): (&usize, &usize)| b.checked_sub(*a) == Some(1) || (*a, *b) == (9, 1);
    values.len() >= 4 && values[0] <= 1 && values.iter().tuple_windows().all(follows)
}
