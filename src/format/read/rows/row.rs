//! A line, and where its cells and vertical borders are.

use std::ops::Range;

use itertools::Itertools;

use crate::format::read::draft::Token;
use crate::format::read::error::Place;
use crate::model::Shape;

/// One more than the cells of the largest puzzle: enough to tell that a line has too many.
pub(super) const MAX_CELLS: usize = Shape::MAX_SIDE * Shape::MAX_SIDE + 1;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spacing {
    /// Each character is a cell.
    Compact,
    Spaced,
    Delimited,
}

/// One cell's bytes and first column in its line.
#[derive(Clone)]
pub(super) struct Extent {
    pub bytes: Range<usize>,
    pub column: usize,
}

/// A vertical border and the number of cells before it.
#[derive(Clone, PartialEq)]
pub(super) struct Bar {
    pub cells_before: usize,
    pub look: String,
}

#[derive(Clone, Default)]
pub(super) struct Cut {
    pub cells: Vec<Extent>,
    pub bars: Vec<Bar>,
}

impl Cut {
    /// The same line with a cell for each character, and a bar wherever a word began.
    pub fn by_character(&self, text: &str) -> Self {
        let mut cut = Self::default();
        let mut bars = self.bars.iter().peekable();
        for (index, word) in self.cells.iter().enumerate() {
            let bar = bars.next_if(|bar| bar.cells_before == index);
            let look = bar.map_or(" ".into(), |bar| bar.look.clone());
            cut.bars.push(Bar { cells_before: cut.cells.len(), look });
            let characters = text[word.bytes.clone()].char_indices().zip(word.column..);
            let spans = characters.map(|((at, c), column)| {
                let start = word.bytes.start + at;
                Extent { bytes: start..start + c.len_utf8(), column }
            });
            cut.cells.extend(spans.take(MAX_CELLS.saturating_sub(cut.cells.len())));
        }
        cut
    }
}

#[derive(Clone)]
pub struct Row {
    pub(super) line: usize,
    pub(super) text: String,
    pub(super) spacing: Spacing,
    pub(super) cut: Cut,
    /// The cut if blanks are drawn as spaces. It holds only if every row of the grid has one.
    pub(super) drawn: Option<Cut>,
}

impl Row {
    pub(super) fn texts(&self) -> impl DoubleEndedIterator<Item = &str> + Clone {
        self.cut.cells.iter().map(|span| &self.text[span.bytes.clone()])
    }

    pub(super) fn tokens(&self) -> impl Iterator<Item = Token<'_>> {
        let locator =
            self.cut.cells.iter().map(|span| Place { line: self.line, column: span.column });
        self.texts().zip(locator).map(|(text, place)| Token { text, place })
    }

    pub(super) fn width(&self) -> usize {
        self.cut.cells.len()
    }

    /// Where cell number `index` is, or would be.
    pub(super) fn place_of(&self, index: usize) -> Place {
        let end = || self.text.trim_end().chars().count() + 1;
        Place {
            line: self.line,
            column: self.cut.cells.get(index).map_or_else(end, |span| span.column),
        }
    }

    /// The blank that fills this row, if it could as well be a rule or a spreadsheet's empty row.
    pub(super) fn doubtful_blank(&self) -> Option<&str> {
        self.texts().all_equal_value().ok().filter(|text| ["", "-", "_", "*", "+"].contains(text))
    }

    /// Forgets so many cells on the left and on the right.
    pub(super) fn drop_cells(&mut self, left: usize, right: usize) {
        self.cut.cells.truncate(self.width().saturating_sub(right));
        self.cut.cells.drain(..left.min(self.width()));
        let shift = |bar: &mut Bar| bar.cells_before = bar.cells_before.saturating_sub(left);
        self.cut.bars.iter_mut().for_each(shift);
    }

    pub(super) fn has_bars(&self) -> bool {
        self.cut.bars.iter().any(|bar| !bar.look.trim().is_empty())
    }
}

/// A row within a paragraph, and what stood between it and the row before.
#[derive(Clone)]
pub(super) struct Member {
    pub row: Row,
    pub above: Above,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Above {
    pub gap: bool,
    pub rule: Option<char>,
}
