//! Where lines run, and whether the eye can follow one more.

use std::collections::HashMap;

use itertools::Itertools;

use super::super::figure::Colour;
use super::Stratum;
use crate::model::Cell;

/// How lines that look alike may meet, besides crossing straight over each other.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Meeting {
    /// Two joined lines would read as one longer line, which means something else.
    Never,
    /// The rule speaks of single steps, so it does not matter whose step is whose.
    Freely,
    /// They may share a bulb and branch later.
    FromBulb { is_slow: bool },
    /// They may share a circle and branch later, and their heads may share a cell.
    AsArrows,
    /// They may share the ring at an end.
    AtEnds,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Look {
    pub layer: Stratum,
    pub colour: Colour,
    pub meeting: Meeting,
}

/// A line's way through one cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Visit {
    cell: Cell,
    look: Look,
    before: Option<Cell>,
    after: Option<Cell>,
}

impl Look {
    /// `None` if the line jumps, or meets itself where that matters. A closed one goes on from its
    /// last cell to its first.
    pub fn along(self, cells: &[Cell], is_closed: bool) -> Option<Vec<Visit>> {
        let (first, last) =
            (cells.first().filter(|_| is_closed), cells.last().filter(|_| is_closed));
        let visit = |(place, &cell): (usize, &Cell)| Visit {
            cell,
            look: self,
            before: cells[..place].last().or(last).copied(),
            after: cells.get(place + 1).or(first).copied(),
        };
        let visits = cells.iter().enumerate().map(visit).collect_vec();
        let is_joined = |visit: &Visit| visit.after.is_none_or(|next| touch(visit.cell, next));
        let is_long_enough = cells.len() >= if is_closed { 3 } else { 2 };
        let is_simple = self.meeting == Meeting::Freely || cells.iter().all_unique();
        (is_long_enough && is_simple && visits.iter().all(is_joined)).then_some(visits)
    }

    /// A cell that a line starts in, whichever way it leaves.
    pub fn start_in(self, cell: Cell) -> Visit {
        Visit { cell, look: self, before: None, after: None }
    }
}

impl Visit {
    fn can_join(&self, other: &Self) -> bool {
        if self.look.layer != other.look.layer {
            return true;
        }
        let share_a_step = self.neighbours().any(|cell| other.neighbours().contains(&cell));
        let cross = self.is_straight() && other.is_straight() && !share_a_step;
        if cross || self.look.colour != other.look.colour {
            return !share_a_step;
        }
        let both = |test: fn(&Self) -> bool| test(self) && test(other);
        let come_together = self.look == other.look && self.before == other.before;
        match self.look.meeting {
            Meeting::Never => false,
            Meeting::Freely => true,
            Meeting::FromBulb { .. } => come_together,
            Meeting::AsArrows => {
                come_together || both(|visit| visit.before.is_some() && visit.after.is_none())
            }
            Meeting::AtEnds => !share_a_step && both(|visit| visit.neighbours().count() == 1),
        }
    }

    fn neighbours(&self) -> impl Iterator<Item = Cell> {
        self.before.into_iter().chain(self.after)
    }

    fn is_straight(&self) -> bool {
        let Cell { row, column } = self.cell;
        let is_opposite =
            |(a, b): (Cell, Cell)| a.row + b.row == 2 * row && a.column + b.column == 2 * column;
        self.before.zip(self.after).is_some_and(is_opposite)
    }
}

#[derive(Default)]
pub(super) struct Routes {
    visits: HashMap<Cell, Vec<Visit>>,
}

impl Routes {
    pub fn visits(&self, cell: Cell, layer: Stratum) -> bool {
        self.visits.get(&cell).into_iter().flatten().any(|visit| visit.look.layer == layer)
    }

    /// Records a line, unless it would hide another or be confused with it.
    pub fn take(&mut self, line: Vec<Visit>) -> Option<()> {
        let fits = |new: &Visit| {
            self.visits.get(&new.cell).into_iter().flatten().all(|old| new.can_join(old))
        };
        if !line.iter().all(fits) {
            return None;
        }
        for visit in line {
            let visits = self.visits.entry(visit.cell).or_default();
            if !visits.contains(&visit) {
                visits.push(visit);
            }
        }
        Some(())
    }
}

/// Whether two cells share an edge or a corner.
pub(super) fn touch(a: Cell, b: Cell) -> bool {
    a.row.abs_diff(b.row).max(a.column.abs_diff(b.column)) == 1
}
