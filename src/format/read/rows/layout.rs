//! What the lines of a paragraph settle together and none can alone: the width of a row, which lines
//! of dashes are rules, whether blanks are drawn as spaces, and a spreadsheet's empty margins.

use itertools::Itertools;

use super::labels;
use super::row::{Member, Row, Spacing};
use crate::format::read::Hints;
use crate::format::read::draft::is_blank_word;

pub(super) struct Layout {
    /// The number of cells in most rows. Lines that may be rules count only if all are such.
    pub width: usize,
    pub is_drawn: bool,
    /// Empty columns on the left and on the right.
    margins: (usize, usize),
    /// Which of the usual blank markers the sure rows use.
    blanks: Vec<&'static str>,
}

impl Layout {
    pub fn of(members: &[Member], hints: &Hints) -> Self {
        let rows = members.iter().map(|member| &member.row);
        let sure = rows.clone().filter(|row| row.doubtful_blank().is_none());
        let drawn_width = |row: &Row| row.drawn.as_ref().map(|cut| cut.cells.len());
        let is_drawn = sure.clone().all(|row| row.drawn.is_some())
            && sure.clone().any(|row| drawn_width(row) != Some(row.width()));
        let width = |row| drawn_width(row).filter(|_| is_drawn).unwrap_or(row.width());
        let votes = rows.map(|row| (row.doubtful_blank().is_none(), width(row))).counts();
        let winner = votes
            .into_iter()
            .max_by_key(|&((is_sure, width), count)| (is_sure, count, width == 9, width));
        let margins @ (left, right) = margins(members, hints);
        let is_used = |blank: &&str| sure.clone().any(|row| row.texts().contains(blank));
        Self {
            width: winner.map_or(0, |((_, width), _)| width.saturating_sub(left + right)),
            is_drawn,
            margins,
            blanks: [".", "0", "_"].into_iter().filter(is_used).collect(),
        }
    }

    /// Whether a line of dashes or the like is surely no row of this grid.
    pub fn is_rule(&self, row: &Row) -> bool {
        row.doubtful_blank().is_some_and(|own| {
            (row.spacing != Spacing::Delimited && row.width() != self.width)
                || self.blanks.iter().any(|&blank| blank != own)
        })
    }

    /// The rows without rules, margins and names, or `None` if rules cannot be told from empty rows.
    pub fn rows(&self, members: Vec<Member>) -> Option<Vec<Member>> {
        let mut rows = without_rules(members, |_, row| self.is_rule(row));
        let (left, right) = self.margins;
        for Member { row, .. } in &mut rows {
            match row.drawn.take().filter(|_| self.is_drawn) {
                Some(cut) => (row.cut, row.spacing) = (cut, Spacing::Spaced),
                None if row.spacing == Spacing::Delimited => row.drop_cells(left, right),
                None => {}
            }
        }
        labels::strip(&mut rows);
        if rows.iter().all(|member| member.row.width() == rows.len()) {
            return Some(rows);
        }

        let is_doubtful = |row: &Row| row.doubtful_blank().is_some();
        let sure = rows.iter().filter(|member| !is_doubtful(&member.row)).count();
        let (count, side) = (rows.len(), self.width.max(1));
        let is_between_grids = |index: usize| index % (side + 1) == side;
        let mut between = rows.iter().enumerate().filter(|&(index, _)| is_between_grids(index));
        // A line of underscores may be the lid of a grid whose cells are underlined.
        let has_lid = count == side + 1 && rows[0].row.spacing != rows[1].row.spacing;
        if sure == 0 && count != side {
            rows.clear();
        } else if has_lid && is_doubtful(&rows[0].row) {
            rows.remove(0);
        } else if sure > 0 && sure.is_multiple_of(side) && !count.is_multiple_of(side) {
            rows = without_rules(rows, |_, row| is_doubtful(row));
        } else if count > side && between.all(|(_, member)| is_doubtful(&member.row)) {
            rows = without_rules(rows, |index, _| is_between_grids(index));
        } else if count > side && sure < count && !count.is_multiple_of(side) && !self.is_drawn {
            return None;
        }
        Some(rows)
    }
}

/// Where blanks are empty fields too, only the expected side tells a margin from a blank column.
fn margins(members: &[Member], hints: &Hints) -> (usize, usize) {
    let rows = members.iter().map(|member| &member.row);
    let rows =
        rows.filter(|row| row.spacing == Spacing::Delimited || row.doubtful_blank().is_none());
    if !rows.clone().all(|row| row.spacing == Spacing::Delimited) {
        return (0, 0);
    }
    let least = |run: fn(&Row) -> usize| rows.clone().map(run).min().unwrap_or(0);
    let left = least(|row| row.texts().take_while(|text| text.is_empty()).count());
    let right = least(|row| row.texts().rev().take_while(|text| text.is_empty()).count());
    let mut cells = rows.clone().flat_map(Row::texts);
    let is_written_blank =
        |text| text == "0" || (!["", "X", "x"].contains(&text) && is_blank_word(text));
    if cells.clone().any(is_written_blank) {
        return (left, right);
    }
    let widest = rows.map(Row::width).max().unwrap_or(0);
    let side = hints.side.or((widest <= 11 && cells.all(|text| text.len() <= 1)).then_some(9));
    match side.and_then(|side| widest.checked_sub(side)) {
        Some(surplus) if surplus <= right => (0, surplus),
        Some(surplus) if surplus <= left => (surplus, 0),
        _ => (0, 0),
    }
}

/// Drops the rows that are rules, and notes each above the row that follows it.
fn without_rules(members: Vec<Member>, is_rule: impl Fn(usize, &Row) -> bool) -> Vec<Member> {
    let (mut rows, mut rule) = (Vec::new(), None);
    for (index, mut member) in members.into_iter().enumerate() {
        if is_rule(index, &member.row) {
            rule = member.row.doubtful_blank().and_then(|blank| blank.chars().next());
        } else {
            member.above.rule = member.above.rule.or(rule.take());
            rows.push(member);
        }
    }
    rows
}
