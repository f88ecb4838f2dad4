//! The ways to cut a line into cells. Each gives slices of it, empty for a blank that is not written.

use itertools::Itertools;

use crate::format::read::alphabet::Spacing;
use crate::format::read::draft::MAX_CELLS;
use crate::format::read::error::offset;

/// The most columns of text that one cell of a picture takes.
const MAX_PITCH: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Cut {
    /// At a spreadsheet's commas, semicolons or tabs.
    Fields,
    /// At bars, of which every cell has its own.
    Bars,
    /// At spaces and bars.
    Words,
    Characters,
    /// By position, for a picture in which a blank is a space.
    Columns,
}

/// The user's `symbols` are never taken for punctuation.
#[inline]
pub(super) fn is_bar(c: char, symbols: &[char]) -> bool {
    let is_bar = matches!(c, '|' | '!' | ':' | '#') || !c.is_ascii() && "¦│┃║╎╏┆┇┊┋".contains(c);
    is_bar && !symbols.contains(&c)
}

impl Cut {
    pub fn spacing(self) -> Spacing {
        match self {
            Self::Fields => Spacing::Numbers,
            Self::Characters => Spacing::Compact,
            Self::Bars | Self::Words | Self::Columns => Spacing::Spaced,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Fields => "as fields",
            Self::Bars => "between bars",
            Self::Words => "by words",
            Self::Characters => "by characters",
            Self::Columns => "by position",
        }
    }

    /// `None` where the line is not written this way.
    pub fn apply<'a>(
        self,
        text: &'a str,
        side: Option<usize>,
        symbols: &[char],
    ) -> Option<Vec<&'a str>> {
        let words = unquoted(text, symbols)
            .split(|c: char| c.is_whitespace() || is_bar(c, symbols))
            .filter(|word| !word.is_empty());
        match self {
            Self::Fields => fields(text, symbols),
            Self::Bars => between_bars(text, side, symbols),
            Self::Words => Some(words.take(MAX_CELLS).collect()),
            Self::Characters => Some(
                words.flat_map(|word| word.split_inclusive(|_| true)).take(MAX_CELLS).collect(),
            ),
            Self::Columns => by_position(text, side?, symbols),
        }
    }
}

fn unquoted<'a>(text: &'a str, symbols: &[char]) -> &'a str {
    text.trim().trim_matches(|c| c == '"' && !symbols.contains(&c)).trim()
}

/// Whether a piece of a line is several cells, which tabs or bars set apart from the next few.
fn is_stack(piece: &&str) -> bool {
    piece.contains(' ') || *piece == "|"
}

fn fields<'a>(text: &'a str, symbols: &[char]) -> Option<Vec<&'a str>> {
    let parts_four = |&delimiter: &char| text.matches(delimiter).nth(2).is_some();
    let is_piped = || !text.contains([' ', '.']) && text.split('|').all(|field| field.len() <= 2);
    let delimiter = [',', ';', '\t', '|'].into_iter().find(parts_four);
    // Two or three cells are a row only of a Latin square, which this crate writes with commas.
    let delimiter = delimiter.filter(|&d| d != '|' || is_piped()).or_else(|| {
        let is_tiny = text.contains(',') && text.split(',').all(|field| field.len() == 1);
        is_tiny.then_some(',')
    })?;
    let cells = text.split(delimiter).take(MAX_CELLS).map(|f| unquoted(f, symbols)).collect_vec();
    let are_stacks = text.contains('\t') && cells.iter().any(is_stack);
    (!are_stacks).then_some(cells)
}

fn between_bars<'a>(text: &'a str, side: Option<usize>, symbols: &[char]) -> Option<Vec<&'a str>> {
    let pieces = text.split(|c| is_bar(c, symbols)).take(MAX_CELLS).collect_vec();
    let [first, inner @ .., last] = &pieces[..] else { return None };
    // Without a frame, the blanks at both ends are cells.
    let lacks_frame = side.map_or(pieces.len() == 9, |side| side >= pieces.len());
    let is_framed = first.trim().is_empty() && last.trim().is_empty() && !lacks_frame;
    // Among spaces, bars that touch are one heavy bar.
    let is_spaced = text.trim().contains(' ');
    let is_cell =
        |piece: &&&str| !is_spaced || !piece.is_empty() || offset(text, piece) == text.len();
    let pieces = if is_framed { inner } else { &pieces };
    let cells = pieces.iter().filter(is_cell).map(|cell| cell.trim()).collect_vec();
    (!cells.iter().any(is_stack)).then_some(cells)
}

/// Each stack between two bars has evenly pitched cells. Without a frame there is one more stack at
/// each end, and the first may start before the line does.
fn by_position<'a>(text: &'a str, side: usize, symbols: &[char]) -> Option<Vec<&'a str>> {
    let pieces = text.split(|c| is_bar(c, symbols)).take(side + 3).collect_vec();
    let [first, inner @ .., last] = &pieces[..] else { return None };
    let width = inner.iter().map(|piece| piece.chars().count()).all_equal_value().ok()?;
    let is_framed = first.trim().is_empty() && last.trim().is_empty() && inner.len() > 1;
    let stacks = if is_framed && side.is_multiple_of(inner.len()) { inner } else { &pieces };
    let size = side / stacks.len();
    if size < 2 || size.abs_diff(stacks.len()) > 2 || size * stacks.len() != side {
        return None;
    }
    let pitch = (1..=MAX_PITCH).find(|pitch| (size * pitch).abs_diff(width) <= 1)?;
    let mut cells = Vec::with_capacity(side);
    for stack in stacks {
        let shift =
            if cells.is_empty() { width as isize - stack.chars().count() as isize } else { 0 };
        let mut own = vec![&stack[..0]; size];
        for word in stack.split(' ').flat_map(|word| word.split_inclusive(move |_| pitch == 1)) {
            let column = stack[..offset(stack, word)].chars().count().checked_add_signed(shift)?;
            *own.get_mut(column / pitch).filter(|cell| cell.is_empty())? = word;
        }
        cells.extend(own);
    }
    Some(cells)
}
