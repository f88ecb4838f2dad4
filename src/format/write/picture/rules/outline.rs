//! The border of a patch of cells.
//!
//! ```text
//!   +---+
//!   |    \        Cells that share edges form a piece. A neck joins
//!   +--.  `--+    two pieces that meet at a corner.
//!       \    |
//!        +---+
//! ```

use std::collections::{BTreeMap, HashSet};

use itertools::iproduct;

use super::super::figure::Point;
use crate::model::Cell;

/// Rows down and columns across.
type Step = (i8, i8);

const STEPS: [Step; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
const SLANTS: [Step; 4] = [(1, 1), (1, -1), (-1, -1), (-1, 1)];

/// How much of each side a neck opens.
const NECK: f64 = 0.1;

/// Cells that hang together by their edges or corners, each with the first cell of its piece.
pub(in crate::format::write::picture) struct Patch(BTreeMap<Cell, Cell>);

impl Patch {
    /// `None` if the cells fall apart, or one is named twice.
    pub fn new(cells: &[Cell]) -> Option<Self> {
        let mut unreached: HashSet<Cell> = cells.iter().copied().collect();
        let (mut pieces, mut starts) = (BTreeMap::new(), vec![*cells.first()?]);
        while let Some(start) = starts.pop() {
            let mut due = vec![start];
            while let Some(cell) = due.pop() {
                if unreached.remove(&cell) {
                    pieces.insert(cell, start);
                    due.extend(STEPS.iter().filter_map(|&step| moved(cell, step)));
                    starts.extend(SLANTS.iter().filter_map(|&step| moved(cell, step)));
                }
            }
        }
        (pieces.len() == cells.len()).then_some(Self(pieces))
    }

    /// The two cells of each neck.
    pub fn necks(&self) -> impl Iterator<Item = [Cell; 2]> {
        iproduct!(self.0.keys(), [(1, -1), (1, 1)])
            .filter_map(|(&cell, slant)| Some([cell, self.through_neck(cell, slant)?]))
    }

    fn beside(&self, cell: Cell, step: Step) -> Option<Cell> {
        moved(cell, step).filter(|other| self.0.contains_key(other))
    }

    fn through_neck(&self, cell: Cell, slant: Step) -> Option<Cell> {
        self.beside(cell, slant).filter(|other| self.0[other] != self.0[&cell])
    }

    /// The corners of its outer border and of each hole's, moved inward by `inset`.
    pub fn borders(&self, inset: f64) -> Vec<Vec<Point>> {
        let (mut borders, mut walked) = (Vec::new(), HashSet::new());
        for (&start, heading) in iproduct!(self.0.keys(), STEPS) {
            if self.beside(start, left_of(heading)).is_none() && !walked.contains(&(start, heading))
            {
                borders.push(self.walk(start, heading, inset, &mut walked));
            }
        }
        borders
    }

    /// Goes once around, inside the patch, with the border on the left.
    fn walk(
        &self,
        mut cell: Cell,
        mut heading: Step,
        inset: f64,
        walked: &mut HashSet<(Cell, Step)>,
    ) -> Vec<Point> {
        let mut corners = Vec::new();
        while walked.insert((cell, heading)) {
            let (forward, left) =
                (Point::new(heading.1.into(), heading.0.into()), left_of(heading));
            let abreast = Point::centre(cell) - forward.turned() * (0.5 - inset);
            let slant = (heading.0 + left.0, heading.1 + left.1);
            if let Some(other) = self.through_neck(cell, slant) {
                let mouth = abreast + forward * (0.5 - inset - NECK);
                corners
                    .extend([mouth, mouth + (forward - forward.turned()) * (2.0 * inset + NECK)]);
                (cell, heading) = (other, left);
            } else if let Some(ahead) = self.beside(cell, heading) {
                cell = ahead;
                if let Some(around) = self.beside(ahead, left) {
                    corners.push(abreast + forward * (0.5 + inset));
                    (cell, heading) = (around, left);
                }
            } else {
                corners.push(abreast + forward * (0.5 - inset));
                heading = right_of(heading);
            }
        }
        corners
    }
}

fn moved(cell: Cell, (down, across): Step) -> Option<Cell> {
    Some(Cell::new(cell.row.checked_add_signed(down)?, cell.column.checked_add_signed(across)?))
}

fn left_of((down, across): Step) -> Step {
    (-across, down)
}

fn right_of((down, across): Step) -> Step {
    (across, -down)
}
