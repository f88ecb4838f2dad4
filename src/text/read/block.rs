//! Gathers rows into grids. A grid is read as soon as it is square, unless there is doubt about
//! its rows; then it waits for the block to end, at a title, a gap or another kind of puzzle.

use std::mem;

use itertools::Itertools;

use super::draft::{Boxes, Draft, is_blank_word, whole_side};
use super::error::{Cause, ReadError};
use super::row::{Kind, Row, Spacing};
use super::{Hints, Reading, record};
use crate::grid::{GridError, Shape};
use crate::text::Format;

/// Past this many waiting rows, or cells, a block is settled as it stands.
const MOST_ROWS: usize = 4 * 9 * 10;
const MOST_CELLS: usize = 1 << 20;

/// What stood between a row and the one before it.
#[derive(Clone, Copy, Default)]
struct Above {
    gap: bool,
    rule: Option<char>,
}

struct Member {
    row: Row,
    above: Above,
}

pub(super) struct Block<'a> {
    hints: &'a Hints,
    members: Vec<Member>,
    above_next: Above,
}

impl<'a> Block<'a> {
    pub fn new(hints: &'a Hints) -> Self {
        Self { hints, members: Vec::new(), above_next: Above::default() }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    pub fn push(
        &mut self,
        kind: Kind,
        line: usize,
        text: &str,
        out: &mut Vec<Reading>,
    ) -> Result<(), ReadError> {
        match kind {
            Kind::Row(row) => return self.push_row(row, out),
            Kind::Rule(look) => {
                // The bottom of one frame and the top of the next.
                if self.above_next.rule.is_some() && self.is_drawn() {
                    self.close(out)?;
                }
                self.above_next.rule = Some(look);
            }
            Kind::Gap if self.allows_gap() => self.above_next.gap = true,
            Kind::Gap => self.close(out)?,
            Kind::Prose => {
                // Amid a grid, a line of about a row's width is a damaged row.
                let row = Row::from_prose(line, text, self.hints);
                let is_amid =
                    (2..self.width()).contains(&self.members.len()) && !self.above_next.gap;
                if is_amid && row.width().abs_diff(self.width()) <= 1 && !self.all_could_be_whole()
                {
                    return self.push_row(row, out);
                }
                self.close(out)?;
            }
        }
        Ok(())
    }

    fn push_row(&mut self, row: Row, out: &mut Vec<Reading>) -> Result<(), ReadError> {
        let is_whole = self
            .whole_side(&row)
            .is_some_and(|side| self.hints.side == Some(side) || surely_whole(&row));
        let is_long =
            row.width() > Shape::MAX_SIDE || (row.spacing == Spacing::Compact && row.width() > 61);
        let is_asked_row = self.hints.side == Some(row.width());
        if (is_whole && self.all_could_be_whole())
            || (is_long && !is_asked_row && self.whole_side(&row).is_none())
        {
            self.close(out)?;
            out.push(self.read_whole(&row));
            return Ok(());
        }
        if self
            .members
            .iter()
            .exactly_one()
            .is_ok_and(|first| is_heading(&first.row, &row, self.above_next))
        {
            self.members.clear();
        }
        self.split_at_false_gap(out)?;
        self.members.push(Member { row, above: mem::take(&mut self.above_next) });

        let (count, width) = (self.members.len(), self.width());
        if count > Shape::MAX_SIDE && width > Shape::MAX_SIDE {
            return Err(Cause::Grid(GridError::TooLarge(width)).on_line(self.members[0].row.line));
        }
        let rows = self.members.iter().filter(|member| !self.is_rule(&member.row, width));
        let is_square = rows.clone().count() == width
            && width >= 4
            && rows.clone().all(|member| member.row.doubtful_blank().is_none());
        if is_square || count >= MOST_ROWS || count * width > MOST_CELLS {
            self.close(out)?;
        }
        Ok(())
    }

    /// Reads what has gathered.
    pub fn close(&mut self, out: &mut Vec<Reading>) -> Result<(), ReadError> {
        self.above_next = Above::default();
        if self.members.is_empty() {
            return Ok(());
        }
        let side = self.width();
        if self.all_could_be_whole() && self.members.len() != side {
            out.extend(self.members.iter().map(|member| self.read_whole(&member.row)));
            self.members.clear();
            return Ok(());
        }
        let line = self.members[0].row.line;
        match self.take_rows(side) {
            None => out.push(Err(Cause::RuleOrRow.on_line(line))),
            Some(rows) if rows.iter().all(|member| member.row.width() <= 5) && rows.len() <= 1 => {}
            Some(rows) if rows.len() == 1 && side > 16 => {
                out.push(Err(record::wrong_length(side, rows[0].row.place_of(0), self.hints)));
            }
            Some(rows) if side > 0 && rows.len().is_multiple_of(side) => {
                out.extend(rows.chunks(side).map(|rows| self.read_grid(rows)))
            }
            Some(rows) => out.push(Err(uneven_row(&rows, side).unwrap_or_else(|| {
                Cause::RowCount { found: rows.len(), side }.on_line(rows[0].row.line)
            }))),
        }
        Ok(())
    }

    fn is_drawn(&self) -> bool {
        let mut rows = self
            .members
            .iter()
            .map(|member| &member.row)
            .filter(|row| row.doubtful_blank().is_none());
        rows.clone().all(|row| row.drawn.is_some())
            && rows.any(|row| row.drawn.as_ref().is_some_and(|cut| cut.cells.len() != row.width()))
    }

    /// The empty columns that a spreadsheet has on the left and on the right of the grid.
    fn padding(&self) -> (usize, usize) {
        let rows = self.members.iter().map(|member| &member.row);
        if !rows.clone().all(|row| row.spacing == Spacing::Delimited) {
            return (0, 0);
        }
        let cells = rows.clone().flat_map(Row::texts);
        let left = rows
            .clone()
            .map(|row| row.texts().take_while(|text| text.is_empty()).count())
            .min()
            .unwrap_or(0);
        let right = rows
            .clone()
            .map(|row| row.texts().fold(0, |run, text| if text.is_empty() { run + 1 } else { 0 }))
            .min()
            .unwrap_or(0);
        let widest = rows.map(Row::width).max().unwrap_or(0);
        let side = self
            .hints
            .side
            .or_else(|| (widest <= 11 && cells.clone().all(|text| text.len() <= 1)).then_some(9));
        match side.and_then(|side| widest.checked_sub(side)) {
            _ if cells.clone().any(|text| {
                text == "0"
                    || (!text.is_empty() && text != "X" && text != "x" && is_blank_word(text))
            }) =>
            {
                (left, right)
            }
            Some(surplus) if surplus <= right => (0, surplus),
            Some(surplus) if surplus <= left => (surplus, 0),
            _ => (0, 0),
        }
    }

    /// The number of cells in most rows. Rows that may be rules count only if all are such.
    fn width(&self) -> usize {
        let (is_drawn, (left, right)) = (self.is_drawn(), self.padding());
        let width = |row: &Row| {
            row.drawn.as_ref().filter(|_| is_drawn).map_or(row.width(), |cut| cut.cells.len())
        };
        let votes = self
            .members
            .iter()
            .map(|member| (member.row.doubtful_blank().is_none(), width(&member.row)))
            .counts();
        let winner = votes
            .into_iter()
            .max_by_key(|&((is_sure, width), count)| (is_sure, count, width == 9, width));
        winner.map_or(0, |((_, width), _)| width.saturating_sub(left + right))
    }

    /// Whether a row of dashes or the like is surely no row of this grid.
    fn is_rule(&self, row: &Row, width: usize) -> bool {
        let Some(blank) = row.doubtful_blank() else { return false };
        let mut cells = self
            .members
            .iter()
            .filter(|member| member.row.doubtful_blank().is_none())
            .flat_map(|member| member.row.texts());
        let is_other_blank =
            |text: &str| text != blank && (text == "." || text == "0" || text == "_");
        (row.spacing != Spacing::Delimited && row.width() != width) || cells.any(is_other_blank)
    }

    /// Takes the rows, without those that turn out to be rules or padding.
    fn take_rows(&mut self, side: usize) -> Option<Vec<Member>> {
        let (is_drawn, (left, right)) = (self.is_drawn(), self.padding());
        let rules = self.members.iter().map(|member| self.is_rule(&member.row, side)).collect_vec();
        let mut rows = without_rules(mem::take(&mut self.members), |index, _| rules[index]);

        let is_doubtful = |member: &Member| member.row.doubtful_blank().is_some();
        let (sure, side) = (rows.iter().filter(|member| !is_doubtful(member)).count(), side.max(1));
        let between = |index: usize| index % (side + 1) == side;
        if sure == 0 && rows.len() != side {
            rows.clear();
        } else if sure > 0 && sure.is_multiple_of(side) && !rows.len().is_multiple_of(side) {
            rows = without_rules(rows, |_, member| is_doubtful(member));
        } else if rows.len() > side
            && rows.iter().enumerate().all(|(index, member)| !between(index) || is_doubtful(member))
        {
            rows = without_rules(rows, |index, _| between(index));
        } else if rows.len() > side && sure < rows.len() && !rows.len().is_multiple_of(side) {
            return None;
        }
        for Member { row, .. } in &mut rows {
            if let Some(cut) = row.drawn.take().filter(|_| is_drawn) {
                (row.cut, row.spacing) = (cut, Spacing::Spaced);
            }
            row.cut.cells.truncate(row.width().saturating_sub(right));
            row.cut.cells.drain(..left.min(row.width()));
        }
        Some(rows)
    }

    /// The rows in the block, were it to end here.
    fn row_count(&self) -> usize {
        let width = self.width();
        self.members.iter().filter(|member| !self.is_rule(&member.row, width)).count()
    }

    /// The number of rows before the first gap within the block.
    fn band_height(&self) -> Option<usize> {
        self.members.iter().skip(1).position(|member| member.above.gap).map(|index| index + 1)
    }

    /// Gaps within a grid come after every band, or after every row.
    fn allows_gap(&self) -> bool {
        let (count, width) = (self.row_count(), self.width());
        let height = self.band_height().unwrap_or(count);
        let is_even = self.members.len() > count
            || (width.is_multiple_of(height) && count.is_multiple_of(height));
        (1..width).contains(&count) && is_even
    }

    /// Where a gap is due and missing, the gap before did not lie within a grid but ended one.
    fn split_at_false_gap(&mut self, out: &mut Vec<Reading>) -> Result<(), ReadError> {
        let above = self.above_next;
        let has_rules = above.rule.is_some()
            || self.members.iter().any(|member| member.row.doubtful_blank().is_some());
        if !above.gap
            && !has_rules
            && self.band_height().is_some_and(|height| self.members.len().is_multiple_of(height))
        {
            let start = self.members.iter().rposition(|member| member.above.gap).unwrap_or(0);
            let rest = self.members.split_off(start);
            self.close(out)?;
            self.members = rest;
        }
        Ok(())
    }

    /// The side of the puzzle that this row could be on its own.
    fn whole_side(&self, row: &Row) -> Option<usize> {
        let side = whole_side(row.width()).filter(|_| self.hints.side != Some(row.width()))?;
        let is_beyond = |text: &str| match (text.parse::<usize>(), &self.hints.symbols) {
            (Ok(number), None) => number > side,
            (_, Some(symbols)) => {
                text.chars().any(|c| symbols.characters().iter().skip(side).contains(&c))
            }
            _ => {
                !is_blank_word(text)
                    && (side <= 9 && !surely_whole(row) || text.chars().count() > 1)
            }
        };
        let beyond = row.texts().filter(|text| is_beyond(text)).count();
        // One stray symbol leaves a puzzle that repeats many others a puzzle, with an error.
        let repeats = row.texts().filter(|text| is_symbol(text)).duplicates().count();
        (beyond == 0
            || repeats > 1
            || self.hints.side == Some(side)
            || row.width() > Shape::MAX_SIDE && surely_whole(row))
        .then_some(side)
    }

    fn all_could_be_whole(&self) -> bool {
        self.members.iter().all(|member| {
            self.whole_side(&member.row).is_some() && member.row.doubtful_blank().is_none()
        })
    }

    fn read_whole(&self, row: &Row) -> Reading {
        let width = row.width();
        match self.whole_side(row).or_else(|| whole_side(width).filter(|_| surely_whole(row))) {
            Some(side) => {
                let is_separated = row.spacing != Spacing::Compact;
                Draft {
                    cells: row.tokens().collect(),
                    side,
                    boxes: None,
                    format: Format::Line,
                    is_separated,
                }
                .read(self.hints)
            }
            None if surely_whole(row) => {
                Err(record::wrong_length(width, row.place_of(0), self.hints))
            }
            None => Err(Cause::Grid(GridError::TooLarge(width)).on_line(row.line)),
        }
    }

    fn read_grid(&self, rows: &[Member]) -> Reading {
        let side = rows.len();
        if let Some(error) = uneven_row(rows, side) {
            return Err(error);
        }
        let is_ruled = rows[1..].iter().any(|member| member.above.rule.is_some());
        let has_bars = rows[0].row.cut.bars.iter().any(|bar| !bar.look.trim().is_empty());
        let format = match rows[0].row.spacing {
            Spacing::Delimited => Format::Csv,
            _ if is_ruled || has_bars => Format::Boxed,
            _ => Format::Rows,
        };
        let cells = rows.iter().flat_map(|member| member.row.tokens()).collect();
        let is_separated = rows.iter().any(|member| member.row.spacing != Spacing::Compact);
        Draft { cells, side, boxes: drawn_boxes(rows), format, is_separated }.read(self.hints)
    }
}

fn is_symbol(text: &str) -> bool {
    text != "0" && !is_blank_word(text)
}

/// A row never repeats a symbol, and a whole puzzle nearly always does.
fn surely_whole(row: &Row) -> bool {
    !row.texts().filter(|text| is_symbol(text)).all_unique()
        || (row.spacing == Spacing::Compact && row.width() > 61)
}

/// Whether the first line of a block is a number or the columns' names, given the second.
fn is_heading(first: &Row, second: &Row, between: Above) -> bool {
    let names = first
        .texts()
        .filter(|text| !text.is_empty())
        .map(|text| text.trim_start_matches(['c', 'C']));
    let values = names.map(|text| {
        if text.is_empty() {
            Some(12)
        } else {
            usize::from_str_radix(text, if text.len() == 1 { 36 } else { 10 }).ok()
        }
    });
    let counts_up = first.width() > 3
        && values.tuple_windows().all(|(a, b)| a.is_some() && a.map(|a| a + 1) == b);
    let is_lettered = |row: &Row| {
        row.texts().any(|text| text.starts_with(char::is_alphabetic) && !is_blank_word(text))
    };
    let has_bars = |row: &Row| row.cut.bars.iter().any(|bar| !bar.look.trim().is_empty());
    let stands_apart = (!has_bars(first) && has_bars(second))
        || (second.width() <= 9 && is_lettered(first) && !is_lettered(second));
    let is_short = first.drawn.is_none()
        && first.width() <= 6
        && 2 * first.width() <= second.width()
        && second.doubtful_blank().is_none();
    is_short || (counts_up && (stands_apart || (between.rule.is_some() && !has_bars(first))))
}

/// Drops the rows that are rules, and notes each above the row that follows it.
fn without_rules(members: Vec<Member>, is_rule: impl Fn(usize, &Member) -> bool) -> Vec<Member> {
    let (mut rows, mut rule) = (Vec::new(), None);
    for (index, mut member) in members.into_iter().enumerate() {
        if is_rule(index, &member) {
            rule = member.row.doubtful_blank().and_then(|blank| blank.chars().next());
        } else {
            member.above.rule = member.above.rule.or(rule.take());
            rows.push(member);
        }
    }
    rows
}

fn uneven_row(rows: &[Member], side: usize) -> Option<ReadError> {
    let row = &rows.iter().find(|member| member.row.width() != side)?.row;
    Some(Cause::RowLength { found: row.width(), expected: side }.at(row.place_of(side)))
}

/// The boxes that the borders draw, if they draw any.
fn drawn_boxes(rows: &[Member]) -> Option<Boxes> {
    let side = rows.len();
    let bars = rows[0].row.cut.bars.iter().map(|bar| (bar.cells_before, bar.look.clone()));
    let rules = rows.iter().enumerate().filter_map(|(index, member)| {
        Some((index, member.above.rule.or(member.above.gap.then_some(' '))?))
    });
    match (period(rules.collect(), side), period(bars.collect(), side)) {
        (Some(rows), Some(columns)) => Some(Boxes { rows, columns }),
        (Some(rows), None) => Some(Boxes { rows, columns: side / rows }),
        (None, columns) => columns.map(|columns| Boxes { rows: side / columns, columns }),
    }
}

/// The distance between box borders. Where every cell has a border, theirs look different.
fn period<Look: PartialEq>(mut borders: Vec<(usize, Look)>, side: usize) -> Option<usize> {
    borders.retain(|&(at, _)| (1..side).contains(&at));
    let thin = borders.first().filter(|(at, _)| *at == 1).map(|(_, look)| look);
    let thick =
        borders.iter().filter(|(_, look)| Some(look) != thin).map(|&(at, _)| at).collect_vec();
    let period = *thick.first()?;
    (side.is_multiple_of(period) && thick.into_iter().eq((period..side).step_by(period)))
        .then_some(period)
}
