//! The ways to place one digit: a cell in every unit, and no two that must differ.

use super::Cells;
use crate::engine::Problem;
use crate::model::{Digit, DigitSet, Index, Lists, Units, ones, set_of};

/// A classic 10×10 has 460,800 templates, and a 9×9 without boxes 362,880.
const MAX_TEMPLATES: usize = 1 << 19;

/// What the rules ask of a template.
pub(crate) struct Templates {
    pub(super) rows: Vec<Cells>,
    peers: Vec<Cells>,
    /// The units beyond the shape's own, which a template could miss.
    further_units: Vec<Cells>,
}

/// There are more templates than were wanted.
pub(super) struct TooMany;

impl Templates {
    pub fn new(units: &Units, peers: &Lists<Index>) -> Self {
        let shape = units.shape();
        let cells_of = |unit| set_of(units.members(unit));
        Self {
            rows: (0..shape.row_count()).map(cells_of).collect(),
            peers: peers.iter().map(set_of).collect(),
            further_units: (shape.units().count()..units.len()).map(cells_of).collect(),
        }
    }

    /// Appends each template that adds to `taken` an `allowed` cell of each row in the set `rows`, unless
    /// `found` would then hold more than `most`. No allowed cell may be a peer of a taken one.
    pub(super) fn list(
        &self,
        rows: u64,
        taken: Cells,
        allowed: Cells,
        most: usize,
        found: &mut Vec<Cells>,
    ) -> Result<(), TooMany> {
        let Some(row) = ones(rows).next() else {
            if self.further_units.iter().all(|unit| unit & taken != 0) {
                found.push(taken);
            }
            return if found.len() > most { Err(TooMany) } else { Ok(()) };
        };
        for cell in ones(allowed & self.rows[row]) {
            self.list(
                rows ^ 1 << row,
                taken | 1 << cell,
                allowed & !self.peers[cell],
                most,
                found,
            )?;
        }
        Ok(())
    }
}

/// A problem's solutions as covers. Each digit has an *anchor* that only its own templates cover: its
/// givens, or else an added cell beyond the grid. But the digits of one interchangeable set are *free*:
/// they have none, and share their templates.
pub(super) struct Covering {
    pub templates: Vec<Cells>,
    /// The grid's cells and the added ones.
    pub cells: Cells,
    pub anchors: Vec<(Digit, Cells)>,
    pub free: DigitSet,
    pub first_row: Cells,
}

impl Covering {
    /// The rules must only say which cells differ. At most so many templates are wanted.
    pub fn new(problem: &Problem, most: usize) -> Result<Self, TooMany> {
        let shape = problem.shape();
        let marks = problem.marks();
        let network = problem.small_network();
        let rules = network.templates.as_ref().expect("the shape suits");
        let cells_where = |test: &dyn Fn(Index) -> bool| -> Cells {
            shape.indices().filter(|&cell| test(cell)).map(|cell| 1 << cell).sum()
        };
        let given: DigitSet = shape.indices().filter_map(|cell| marks.given(cell)).collect();
        let interchangeable = problem.interchangeable();
        let sets = (shape.digits() - given).iter().map(|digit| interchangeable.with(digit));
        let mut covering = Self {
            templates: Vec::new(),
            cells: cells_where(&|_| true),
            anchors: Vec::new(),
            free: sets.max_by_key(|set| set.len()).unwrap_or_default(),
            first_row: rules.rows[0],
        };
        for digit in (shape.digits() - covering.free).iter().chain(covering.free.first()) {
            let givens = cells_where(&|cell| marks.given(cell) == Some(digit));
            let mut allowed = cells_where(&|cell| marks.get(cell).contains(digit));
            ones(givens).for_each(|cell| allowed &= !rules.peers[cell]);
            let mut added = 0;
            if !covering.free.contains(digit) {
                added = if givens == 0 { 1 << (shape.area() + digit.index()) } else { 0 };
                covering.cells |= added;
                covering.anchors.push((digit, givens | added));
            }
            let rows = (1 << shape.row_count()) - 1;
            rules.list(rows, added, allowed, most.min(MAX_TEMPLATES), &mut covering.templates)?;
        }
        Ok(covering)
    }

    pub fn anchored_cells(&self) -> Cells {
        self.anchors.iter().fold(0, |all, (_, cells)| all | cells)
    }
}
