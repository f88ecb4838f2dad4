//! What kind of line this is, and how a row divides into cells.

use std::ops::Range;

use itertools::Itertools;

use super::Hints;
use super::alphabet::is_blank;
use super::draft::{Token, is_blank_word, is_number};
use super::error::Place;
use crate::grid::Shape;

/// One more than the cells of the largest puzzle: enough to tell that a line has too many.
const MOST_CELLS: usize = Shape::MAX_SIDE * Shape::MAX_SIDE + 1;

pub(super) enum Kind {
    Gap,
    /// A horizontal border, and the character that it is mostly drawn with.
    Rule(char),
    Row(Row),
    Prose,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spacing {
    /// Each character is a cell.
    Compact,
    Spaced,
    Delimited,
}

/// One cell's bytes and first column in its line.
#[derive(Clone)]
pub(super) struct Span {
    bytes: Range<usize>,
    column: usize,
}

/// A vertical border and the number of cells before it.
#[derive(Clone, PartialEq)]
pub(super) struct Bar {
    pub cells_before: usize,
    pub look: String,
}

#[derive(Clone, Default)]
pub(super) struct Cut {
    pub cells: Vec<Span>,
    pub bars: Vec<Bar>,
}

pub(super) struct Row {
    pub line: usize,
    text: String,
    pub spacing: Spacing,
    pub cut: Cut,
    /// The cut if blanks are drawn as spaces. It holds only if every row of the grid has one.
    pub drawn: Option<Cut>,
}

impl Row {
    pub fn texts(&self) -> impl Iterator<Item = &str> + Clone {
        self.cut.cells.iter().map(|span| &self.text[span.bytes.clone()])
    }

    pub fn tokens(&self) -> impl Iterator<Item = Token<'_>> {
        let places =
            self.cut.cells.iter().map(|span| Place { line: self.line, column: span.column });
        self.texts().zip(places).map(|(text, place)| Token { text, place })
    }

    pub fn width(&self) -> usize {
        self.cut.cells.len()
    }

    /// Where cell number `index` is, or would be.
    pub fn place_of(&self, index: usize) -> Place {
        let end = || self.text.trim_end().chars().count() + 1;
        Place {
            line: self.line,
            column: self.cut.cells.get(index).map_or_else(end, |span| span.column),
        }
    }

    /// The blank that fills this row, if it could as well be a rule or a spreadsheet's empty row.
    pub fn doubtful_blank(&self) -> Option<&str> {
        self.texts().all_equal_value().ok().filter(|text| ["", "-", "_", "*", "+"].contains(text))
    }

    /// A line of prose as a row, for when it stands where a row should.
    pub fn from_prose(line: usize, text: &str, hints: &Hints) -> Self {
        cut(line, text, hints)
    }
}

fn is_bar(c: char) -> bool {
    "|!¦:#│┃║╎╏┆┇┊┋".contains(c)
}

fn is_border(c: char) -> bool {
    is_bar(c) || "-=_+*~.'`^/\\".contains(c) || ('\u{2500}'..='\u{259f}').contains(&c)
}

pub(super) fn classify(line: usize, text: &str, hints: &Hints) -> Kind {
    if text.trim().is_empty() && text.matches('\t').count() < 3 {
        return Kind::Gap;
    }
    let symbols = hints.symbols.as_ref().map_or(&[][..], |symbols| symbols.characters());
    let ink = text.chars().filter(|&c| !c.is_whitespace() && !is_bar(c));
    if let Some(middle) = ink.clone().nth(ink.clone().count() / 3)
        && ink.clone().all(|c| is_border(c) && !symbols.contains(&c))
        && !(ink.clone().all_equal() && is_blank(middle))
    {
        return Kind::Rule(
            ink.counts()
                .into_iter()
                .max_by_key(|&(c, count)| (count, c))
                .map_or(middle, |(c, _)| c),
        );
    }
    let row = cut(line, text, hints);
    if is_gridlike(&row, symbols) { Kind::Row(row) } else { Kind::Prose }
}

fn cut(line: usize, text: &str, hints: &Hints) -> Row {
    let symbols = hints.symbols.as_ref().map_or(&[][..], |symbols| symbols.characters());
    let text = without_brackets(text, symbols);
    if let Some(cells) = fields(&text) {
        return Row {
            line,
            text,
            spacing: Spacing::Delimited,
            cut: Cut { cells, bars: Vec::new() },
            drawn: None,
        };
    }
    let is_bar = |c| is_bar(c) && !symbols.contains(&c);
    let text = without_margins(text, is_bar);
    let words = words(&text, is_bar);
    let drawn = drawn(&text, &words, is_bar);
    let (spacing, cut) = match is_compact(&text, &words.cells) {
        true => (Spacing::Compact, characters(&text, &words)),
        false => (Spacing::Spaced, words),
    };
    Row { line, text, spacing, cut, drawn }
}

/// Blanks out the punctuation of a list in a program, such as `board = [[5, 3, 0],`.
fn without_brackets(text: &str, symbols: &[char]) -> String {
    let is_bracket = |c: char| "[](){}".contains(c) && !symbols.contains(&c);
    let (Some(first), Some(last)) = (text.find(is_bracket), text.rfind(is_bracket)) else {
        return text.into();
    };
    let start = if text[..first].contains('=') { first } else { 0 };
    let end = if text[last..].contains(char::is_alphanumeric) { text.len() } else { last };
    let kept = |at, c| (start..end).contains(&at) && !is_bracket(c) && c != '\'';
    text.char_indices().map(|(at, c)| if kept(at, c) { c } else { ' ' }).collect()
}

/// Blanks out a label before a framed row and a remark after it.
fn without_margins(text: String, is_bar: impl Fn(char) -> bool + Copy) -> String {
    let segments = || text.split(is_bar).take(MOST_CELLS);
    let widths = segments().map(|segment| segment.chars().count()).collect_vec();
    let &[before, first, .., last, _] = widths.as_slice() else { return text };
    let (Some(start), Some(end)) = (text.find(is_bar), text.rfind(is_bar)) else { return text };
    let words = |text: &str| text.split_whitespace().count();
    let inner_words = segments().nth(1).map_or(0, words);
    let is_label = words(&text[..start]) == 1 && first >= 5 && last >= 5 && inner_words > 1;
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
fn fields(text: &str) -> Option<Vec<Span>> {
    let is_piped = || !text.contains([' ', '.']) && text.split('|').all(|field| field.len() <= 2);
    let delimiter = [',', ';', '\t', '|']
        .into_iter()
        .filter(|&d| d != '|' || is_piped())
        .find(|&d| text.matches(d).nth(2).is_some())?;
    let (mut start, mut column) = (0, 1);
    let mut spans = Vec::new();
    for field in text.split(delimiter).take(MOST_CELLS) {
        let bare = field.trim();
        let bare =
            bare.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).map_or(bare, str::trim);
        // Tabs also indent, and set stacks apart.
        if delimiter == '\t' && (bare.contains(' ') || bare == "|") {
            return None;
        }
        let offset = bare.as_ptr().addr() - field.as_ptr().addr();
        spans.push(Span {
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
            _ if cells_before == MOST_CELLS => break,
            _ => cut.cells.push(Span { bytes: at..at + c.len_utf8(), column }),
        }
    }
    cut
}

/// Whether the words are runs of cells, as in `530 070 000`, rather than a cell each.
fn is_compact(text: &str, words: &[Span]) -> bool {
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

fn characters(text: &str, words: &Cut) -> Cut {
    let mut cut = Cut::default();
    let mut bars = words.bars.iter().peekable();
    for (index, word) in words.cells.iter().enumerate() {
        let look = bars
            .next_if(|bar| bar.cells_before == index)
            .map_or(" ".into(), |bar| bar.look.clone());
        cut.bars.push(Bar { cells_before: cut.cells.len(), look });
        let spans =
            text[word.bytes.clone()].char_indices().zip(word.column..).map(|((at, c), column)| {
                let start = word.bytes.start + at;
                Span { bytes: start..start + c.len_utf8(), column }
            });
        cut.cells.extend(spans.take(MOST_CELLS.saturating_sub(cut.cells.len())));
    }
    cut
}

/// Cuts by position, for pictures in which a blank is a space: the segments between bars are
/// equally wide, and each is one cell or a stack of evenly pitched cells.
fn drawn(text: &str, words: &Cut, is_bar: impl Fn(char) -> bool + Copy) -> Option<Cut> {
    let is_symbol = |span: &Span| !matches!(&text[span.bytes.clone()], "." | "_" | "0" | "-" | "*");
    let bars =
        text.chars().zip(1usize..).filter(|&(c, _)| is_bar(c)).take(MOST_CELLS).collect_vec();
    let width = bars
        .iter()
        .tuple_windows()
        .map(|(a, b)| b.1 - a.1 - 1)
        .filter(|&width| width > 0)
        .all_equal_value()
        .ok()?;
    if !words.cells.iter().all(is_symbol) {
        return None;
    }
    // The column before each segment. Without a frame, there is one more at each end.
    let mut segments = bars
        .iter()
        .tuple_windows()
        .filter(|(a, b)| b.1 > a.1 + 1)
        .map(|(a, _)| a.1 as isize)
        .collect_vec();
    let (first, last) = (bars.first()?.1, bars.last()?.1);
    if words.cells.first().is_some_and(|word| word.column < first)
        || (first >= width
            && words.cells.last().is_none_or(|word| word.column > first)
            && !is_framed(&segments, width))
    {
        segments.insert(0, first as isize - width as isize - 1);
        segments.push(last as isize);
    }
    let count = segments.len();
    let layouts = [count, count + 1, count - 1, count + 2]
        .into_iter()
        .flat_map(|cells| [(cells, 2, 1), (cells, 3, 0), (cells, 4, 1)]);
    let (cells, pitch, _) = match (count, width) {
        (4.., ..=5) => (1, width, 0),
        (3, 3) => (3, 1, 0),
        _ => layouts
            .into_iter()
            .find(|&(cells, pitch, spare)| cells > 1 && cells * pitch + spare == width)?,
    };
    let pieces = if pitch == 1 && cells > 1 { characters(text, words) } else { words.clone() };
    let mut pieces = pieces.cells.into_iter().peekable();
    let mut cut = Cut::default();
    for before in segments {
        let look = bars
            .iter()
            .filter(|bar| (before - 1..=before).contains(&(bar.1 as isize)))
            .map(|bar| bar.0)
            .collect();
        cut.bars.push(Bar { cells_before: cut.cells.len(), look });
        for cell in 0..cells {
            let end = before + ((cell + 1) * pitch) as isize;
            let blank = Span { bytes: 0..0, column: end.max(1) as usize };
            let piece = pieces.next_if(|piece| piece.column as isize <= end);
            if piece.as_ref().is_some_and(|piece| {
                cells > 1 && text[piece.bytes.clone()].chars().count() >= pitch.max(2)
            }) {
                return None;
            }
            cut.cells.push(piece.unwrap_or(blank));
        }
    }
    pieces.next().is_none().then_some(cut)
}

/// Whether these segments are a whole row, and not the inner part of one without a frame.
fn is_framed(segments: &[isize], width: usize) -> bool {
    if width <= 5 && segments.len() >= 4 {
        Shape::with_side(segments.len()).is_ok()
    } else {
        segments.len() > 1
    }
}

/// Whether a line is a row, perhaps a faulty one, rather than a title.
fn is_gridlike(row: &Row, symbols: &[char]) -> bool {
    let width = row.width();
    let is_plain = |text: &str| {
        is_blank_word(text)
            || text.chars().all(|c| c.is_ascii_digit() || c == '.' || symbols.contains(&c))
    };
    let plain = row.texts().filter(|text| is_plain(text)).count();
    let is_date = || {
        let parts = row
            .text
            .trim()
            .split(['-', '.', '/'])
            .map(|part| if is_number(part) { part.len() } else { 0 });
        matches!(parts.take(4).collect_vec()[..], [4, 2, 2] | [2, 2, 4])
    };
    let letters =
        || row.texts().flat_map(str::chars).filter(|&c| c.is_alphabetic() && !is_blank(c));
    let is_lettered = || {
        let within = |c: char| {
            !c.is_ascii() && width > 35
                || c.to_digit(36).is_some_and(|value| value as usize <= width + 10)
        };
        let in_one_case = width > 35 || letters().map(char::is_lowercase).all_equal();
        let strays = row
            .texts()
            .flat_map(str::chars)
            .filter(|&c| !within(c) && !is_blank(c) && !c.is_numeric())
            .count();
        in_one_case
            && strays <= usize::from(width > 9)
            && (letters().all_unique() || plain >= width / 3 || row.cut.bars.len() > 1)
    };
    match row.spacing {
        _ if row.drawn.is_some() && (width == 0 || row.texts().all(|text| text.len() <= 3)) => true,
        _ if width < 3 || is_date() => false,
        Spacing::Delimited
            if row
                .texts()
                .filter(|text| !text.is_empty())
                .exactly_one()
                .is_ok_and(|text| text.len() > 3) =>
        {
            false
        }
        _ if 10 * plain >= 7 * width => true,
        Spacing::Compact => is_lettered(),
        Spacing::Spaced | Spacing::Delimited => {
            let is_cell = |text: &str| is_plain(text) || text.chars().nth(1).is_none();
            let is_marks = |text: &str| {
                text.chars().take_while(char::is_ascii).tuple_windows().all(|(a, b)| a < b)
            };
            width >= 4
                && (row.texts().filter(|text| !is_cell(text)).count() <= width / 8
                    || row.texts().all(is_marks))
        }
    }
}
