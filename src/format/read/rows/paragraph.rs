//! Gathers rows into grids. A grid is read as soon as it is square, unless there is doubt about
//! its rows; then it waits for the paragraph to end, at a title, a gap or another kind of puzzle.

use std::mem;

use super::layout::Layout;
use super::row::{Above, Member, Row, Spacing};
use super::{Kind, grid, labels, whole};
use crate::format::read::error::{Cause, ReadError};
use crate::format::read::{Hints, Reading, record};
use crate::model::{GridError, Shape};

/// Past this many waiting rows, or cells, a paragraph is settled as it stands.
const MAX_ROWS: usize = 4 * 9 * 10;
const MAX_CELLS: usize = 1 << 20;

pub struct Paragraph<'a> {
    hints: &'a Hints,
    members: Vec<Member>,
    above_next: Above,
}

impl<'a> Paragraph<'a> {
    pub fn new(hints: &'a Hints) -> Self {
        Self { hints, members: Vec::new(), above_next: Above::default() }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    /// An error here is past a limit, and ends the reading.
    pub fn push(&mut self, kind: Kind, out: &mut Vec<Reading>) -> Result<(), ReadError> {
        match kind {
            Kind::Row(row) => return self.push_row(row, out),
            Kind::Prose(row) if self.is_damaged_row(&row) => return self.push_row(row, out),
            Kind::Rule(look) => {
                // The bottom of one frame and the top of the next.
                if self.above_next.rule.is_some() && self.layout().is_drawn {
                    self.close(out);
                }
                self.above_next.rule = Some(look);
            }
            Kind::Gap if self.allows_gap() => self.above_next.gap = true,
            Kind::Gap | Kind::Prose(_) => self.close(out),
        }
        Ok(())
    }

    fn push_row(&mut self, row: Row, out: &mut Vec<Reading>) -> Result<(), ReadError> {
        if self.stands_alone(&row) {
            self.close(out);
            out.push(whole::read(&row, self.hints));
            return Ok(());
        }
        if matches!(&self.members[..], [first] if labels::is_heading(&first.row, &row, self.above_next))
        {
            self.members.clear();
        }
        self.split_at_false_gap(out);
        self.members.push(Member { row, above: mem::take(&mut self.above_next) });

        let (count, layout) = (self.members.len(), self.layout());
        let width = layout.width;
        if count.min(width) > Shape::MAX_SIDE {
            return Err(Cause::Grid(GridError::TooLarge(width)).on_line(self.members[0].row.line));
        }
        let rows = || self.rows().filter(|row| !layout.is_rule(row));
        let height = rows().count();
        let is_square = width >= 4
            && height.is_multiple_of(width)
            && rows().all(|row| row.doubtful_blank().is_none());
        if count >= MAX_ROWS
            || count * width > MAX_CELLS
            || (is_square && (height > width || self.all_could_be_whole()))
        {
            self.close(out);
        } else if is_square {
            let readings = self.read(&layout, self.members.clone());
            if !readings.iter().any(|reading| self.may_go_on(reading)) {
                out.extend(readings);
                self.members.clear();
            }
        }
        Ok(())
    }

    /// A square may lack its last row if its first is the columns' names, or if a row was typed
    /// twice, which makes givens clash.
    fn may_go_on(&self, square: &Reading) -> bool {
        square.as_ref().is_ok_and(|entry| {
            (entry.line == self.members[0].row.line && labels::may_have_head(&self.members))
                || entry.puzzle.clash().is_some()
        })
    }

    /// Reads what has gathered.
    pub fn close(&mut self, out: &mut Vec<Reading>) {
        self.above_next = Above::default();
        if self.members.is_empty() {
            return;
        }
        let layout = self.layout();
        if self.all_could_be_whole()
            && (self.members.len() != layout.width || self.rows().any(whole::is_sure))
        {
            out.extend(self.members.drain(..).map(|member| whole::read(&member.row, self.hints)));
        } else {
            let members = mem::take(&mut self.members);
            out.extend(self.read(&layout, members));
        }
    }

    fn read(&self, layout: &Layout, members: Vec<Member>) -> Vec<Reading> {
        let (line, side, hints) = (members[0].row.line, layout.width, self.hints);
        let error = match layout.rows(members).as_deref() {
            None => Cause::RuleOrRow.on_line(line),
            Some([]) => return Vec::new(),
            // A number on its own, such as a year, or the columns' names under a grid.
            Some([only]) if only.row.width() <= 5 || labels::names_columns(&only.row) => {
                return Vec::new();
            }
            Some([only]) if side > 16 => record::wrong_length(side, only.row.place_of(0), hints),
            Some(rows) if grid::uneven_row(rows, rows.len()).is_none() => {
                return vec![grid::read(rows, hints)];
            }
            Some(rows) if side > 0 && rows.len().is_multiple_of(side) => {
                return rows.chunks(side).map(|rows| grid::read(rows, hints)).collect();
            }
            Some(rows) => grid::uneven_row(rows, side).unwrap_or_else(|| {
                Cause::RowCount { found: rows.len(), side }.on_line(rows[0].row.line)
            }),
        };
        vec![Err(error)]
    }

    fn layout(&self) -> Layout {
        Layout::of(&self.members, self.hints)
    }

    fn rows(&self) -> impl Iterator<Item = &Row> + Clone {
        self.members.iter().map(|member| &member.row)
    }

    /// Whether a line is a whole puzzle, or too long for anything else.
    fn stands_alone(&self, row: &Row) -> bool {
        match whole::side(row, self.hints) {
            Some(side) => {
                // A spaced line of sixteen with a repeat is more often a row with a slip.
                let is_sure = whole::is_sure(row) && (side > 4 || row.spacing == Spacing::Compact);
                (self.hints.side == Some(side) || is_sure) && self.all_could_be_whole()
            }
            None if self.hints.side == Some(row.width()) => false,
            None if whole::is_nearly_small(row) => self.all_could_be_whole(),
            None => row.width() > Shape::MAX_SIDE || whole::is_long_run(row),
        }
    }

    fn all_could_be_whole(&self) -> bool {
        self.rows()
            .all(|row| whole::side(row, self.hints).is_some() && row.doubtful_blank().is_none())
    }

    /// Amid a grid, prose of about a row's width is a row with a fault.
    fn is_damaged_row(&self, prose: &Row) -> bool {
        let width = self.layout().width;
        (2..width).contains(&self.members.len())
            && !self.above_next.gap
            && prose.width().abs_diff(width) <= 1
            && !self.all_could_be_whole()
    }

    /// The number of rows before the first gap within the paragraph.
    fn band_height(&self) -> Option<usize> {
        self.members.iter().skip(1).position(|member| member.above.gap).map(|index| index + 1)
    }

    /// Gaps within a grid come after every band, or after every row.
    fn allows_gap(&self) -> bool {
        let layout = self.layout();
        let (count, width) = (self.rows().filter(|row| !layout.is_rule(row)).count(), layout.width);
        let height = self.band_height().unwrap_or(count);
        let is_even = self.members.len() > count
            || (width.is_multiple_of(height) && count.is_multiple_of(height));
        (1..width).contains(&count) && is_even
    }

    /// Where a gap is due and missing, the gap before did not lie within a grid but ended one.
    fn split_at_false_gap(&mut self, out: &mut Vec<Reading>) {
        let above = self.above_next;
        let has_rules = above.rule.is_some()
            || self.members.iter().any(|member| member.row.doubtful_blank().is_some());
        if !above.gap
            && !has_rules
            && self.band_height().is_some_and(|height| self.members.len().is_multiple_of(height))
        {
            let start = self.members.iter().rposition(|member| member.above.gap).unwrap_or(0);
            let rest = self.members.split_off(start);
            self.close(out);
            self.members = rest;
        }
    }
}
