//! The lines between the rows of a picture, and the boxes that they and its bars draw.

use itertools::Itertools;

use super::cut::{Cut, is_bar};
use super::row::Row;
use crate::format::read::alphabet::is_blank;
use crate::format::read::error::{Cause, offset};

/// The character that a border is mostly drawn with. One blank marker alone may be a row instead.
pub(super) fn border(text: &str, symbols: &[char]) -> Option<char> {
    if text.starts_with("+---") && text.bytes().all(|byte| b"+-".contains(&byte)) {
        return Some('-');
    }
    let is_stroke = |c| "-=_+*~.'`^/\\".contains(c) || ('\u{2500}'..='\u{259f}').contains(&c);
    let ink = text.chars().filter(|&c| !c.is_whitespace() && !is_bar(c, symbols));
    let is_row = || ink.clone().all_equal_value().is_ok_and(is_blank) && !text.contains(":-");
    if !ink.clone().all(|c| is_stroke(c) && !symbols.contains(&c)) || is_row() {
        return None;
    }
    ink.sorted_unstable().dedup_with_count().max().map(|(_, look)| look)
}

/// The rows and columns of the boxes that the borders draw, if they draw any.
pub(super) fn drawn_boxes(
    rows: &[&Row],
    cells: &[&str],
    cut: Cut,
    symbols: &[char],
) -> Result<Option<[usize; 2]>, Cause> {
    let side = rows.len();
    let bars = |row: usize| bars(&rows[row].text, &cells[row * side..][..side], cut, symbols);
    // A jigsaw has other bars in nearly every row, where a slip of the finger has them in one.
    let in_columns =
        |row: usize| rows[row].text.char_indices().filter(|&(_, c)| is_bar(c, symbols));
    let are_straight = || (1..side).all(|row| in_columns(row).eq(in_columns(0)));
    if rows[0].has_bars && !are_straight() && (0..side).map(bars).unique().count() > side / 2 + 1 {
        return Err(Cause::CrookedBorders);
    }
    let borders = rows[1..].iter().map(|row| row.border_above.or(row.gap_above.then_some(' ')));
    Ok(match (period(&borders.collect_vec()), period(&bars(0))) {
        (Some(rows), Some(columns)) => Some([rows, columns]),
        (Some(rows), None) => Some([rows, side / rows]),
        (None, Some(columns)) => Some([side / columns, columns]),
        (None, None) => None,
    })
}

/// What parts each two cells of a row. Between characters, a space does too.
fn bars<'a>(text: &'a str, cells: &[&str], cut: Cut, symbols: &[char]) -> Vec<Option<&'a str>> {
    let bar = |(left, right): (&&str, &&str)| {
        let between = text.get(offset(text, left) + left.len()..offset(text, right))?;
        let look = between.trim_matches(|c| !is_bar(c, symbols));
        (!look.is_empty() || cut == Cut::Characters && !between.is_empty()).then_some(look)
    };
    cells.iter().tuple_windows().map(bar).collect()
}

/// The distance between box borders, given what lies between each two cells. Where every cell has a
/// border, theirs look different.
fn period<Look: PartialEq>(between: &[Option<Look>]) -> Option<usize> {
    let side = between.len() + 1;
    let heavy = between.iter().positions(|look| look.is_some() && *look != between[0]);
    let period = heavy.clone().next()? + 1;
    let is_regular =
        side.is_multiple_of(period) && heavy.eq((period - 1..side - 1).step_by(period));
    is_regular.then_some(period)
}
