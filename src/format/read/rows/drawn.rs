//! Cutting a row by position, for pictures in which a blank is a space. Each segment between bars
//! is one cell or a stack of evenly pitched cells:
//!
//! ```text
//! | 5 | 3 |   ‖   | 7 |   ‖      | 5 3   |   7   |       |
//! ```

use itertools::Itertools;

use super::row::{Bar, Cut, Extent, MAX_CELLS};
use crate::model::Shape;

/// The cut by position, if the line can be such a picture. `words` is its cut at spaces.
pub(super) fn drawn(text: &str, words: &Cut, is_bar: impl Fn(char) -> bool) -> Option<Cut> {
    let is_written_blank =
        |span: &Extent| matches!(&text[span.bytes.clone()], "." | "_" | "0" | "-" | "*");
    if words.bars.is_empty() || words.cells.iter().any(is_written_blank) {
        return None;
    }
    let bars = text.chars().zip(1..).filter(|&(c, _)| is_bar(c)).take(MAX_CELLS).collect_vec();
    let segments = segments(&bars, words)?;
    let widths = segments.iter().map(|&(_, width)| width);
    // A table's columns may differ in width, since each holds one cell.
    let is_table = segments.len() >= 4 && widths.clone().all(|width| width <= 5);
    let (cells, pitch) = match is_table {
        true => (1, None),
        false => stack(segments.len() as isize, widths.clone().all_equal_value().ok()?)
            .map(|(cells, pitch)| (cells, Some(pitch)))?,
    };

    let pieces = if pitch == Some(1) { words.by_character(text) } else { words.clone() };
    let mut pieces = pieces.cells.into_iter().peekable();
    let overflows = |piece: &Extent| {
        pitch.is_some_and(|pitch| text[piece.bytes.clone()].chars().count() >= pitch.max(2))
    };
    let mut cut = Cut::default();
    for (before, width) in segments {
        let own_bars = bars.iter().filter(|(_, column)| (before - 1..=before).contains(column));
        let look = own_bars.map(|&(bar, _)| bar).collect();
        cut.bars.push(Bar { cells_before: cut.cells.len(), look });
        for end in (1..=cells).map(|cell| before + cell * pitch.map_or(width, |p| p as isize)) {
            cut.cells.push(match pieces.next_if(|piece| piece.column as isize <= end) {
                Some(piece) if overflows(&piece) || (piece.column as isize) <= before => {
                    return None;
                }
                Some(piece) => piece,
                None => Extent { bytes: 0..0, column: end.max(1) as usize },
            });
        }
    }
    pieces.next().is_none().then_some(cut)
}

/// The column before each segment, and its width. Without a frame there is one more segment at
/// each end, and the first may start before the line does.
fn segments(bars: &[(char, isize)], words: &Cut) -> Option<Vec<(isize, isize)>> {
    let columns = bars.iter().map(|&(_, column)| column);
    let segments = columns.tuple_windows().map(|(a, b)| (a, b - a - 1));
    let mut segments = segments.filter(|&(_, width)| width > 0).collect_vec();
    let (first, last, width) = (bars.first()?.1, bars.last()?.1, segments.first()?.1);
    let is_whole_row = match (segments.len(), width) {
        (count @ 4.., ..=5) => Shape::with_side(count).is_ok(),
        (count, _) => count > 1,
    };
    let starts_before_bars = words.cells.first().is_some_and(|word| (word.column as isize) < first);
    if starts_before_bars || (first >= width && !is_whole_row) {
        segments.insert(0, (first - width - 1, width));
        segments.push((last, width));
    }
    Some(segments)
}

/// The cells in each of `count` stacks of this width, and the columns that each cell takes.
fn stack(count: isize, width: isize) -> Option<(isize, usize)> {
    // Boxes are nearly square. Each pitch is listed with the columns that it leaves spare.
    let sizes = [count, count + 1, count - 1, count + 2];
    let layouts = [(2, 1), (3, 0), (3, 1), (4, 1), (1, 0)].into_iter().cartesian_product(sizes);
    layouts
        .filter(|&((pitch, _), cells)| cells > 1 && (pitch > 1 || (cells, count) == (3, 3)))
        .find(|&((pitch, spare), cells)| cells * pitch + spare == width)
        .map(|((pitch, _), cells)| (cells, pitch as usize))
}
