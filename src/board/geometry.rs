//! A shape's cells and units as tables, so that propagation follows data and does no arithmetic.

use crate::grid::{Digit, DigitSet, Shape};

/// The kinds of unit, in the order of [`Shape::units_of`].
const ROW: usize = 0;
const COLUMN: usize = 1;
const BOX: usize = 2;

/// For each kind of unit, the kinds that it shares more than one cell with.
pub(super) const CROSSING: [&[usize]; 3] = [&[BOX], &[BOX], &[ROW, COLUMN]];

/// A set of places within one unit: bit `i` is its cell number `i`.
pub(crate) type Places = u128;

/// The places in a set, ascending.
#[inline]
pub(crate) fn ones(places: Places) -> impl Iterator<Item = usize> {
    DigitSet::from_bits(places).iter().map(Digit::index)
}

/// Where a cell lies in one of its units.
#[derive(Clone, Copy, Default)]
pub(crate) struct Seat {
    pub unit: u16,
    pub place: u8,
}

pub(crate) struct Geometry {
    pub shape: Shape,
    /// For each cell, its seat in its row, column and box.
    pub seats: Vec<[Seat; 3]>,
    /// The cells of each unit, unit after unit.
    members: Vec<u16>,
    /// `[place][from][to]`: for the cell at `place` in a unit of kind `from`, the places there
    /// that also lie in its unit of kind `to`.
    overlaps: Vec<[[Places; 3]; 3]>,
}

impl Geometry {
    pub fn new(shape: Shape) -> Self {
        let side = shape.side();
        let cells = shape.units().flat_map(|unit| shape.cells_of(unit));
        let members: Vec<u16> = cells.map(|cell| shape.index(cell) as u16).collect();
        let mut seats = vec![[Seat::default(); 3]; shape.area()];
        let mut overlaps = vec![[[0; 3]; 3]; side];
        for (unit, cells) in members.chunks(side).enumerate() {
            for (place, &cell) in cells.iter().enumerate() {
                seats[usize::from(cell)][unit / side] =
                    Seat { unit: unit as u16, place: place as u8 };
            }
        }
        // Every unit of a kind is cut alike, so the first of each speaks for all.
        for (from, cells) in members.chunks(side).step_by(side).enumerate() {
            for &to in CROSSING[from] {
                let unit_at = |place: usize| seats[usize::from(cells[place])][to].unit;
                for (place, overlap) in overlaps.iter_mut().enumerate() {
                    let shared = (0..side).filter(|&other| unit_at(other) == unit_at(place));
                    overlap[from][to] = shared.map(|other| 1 << other).sum();
                }
            }
        }
        Self { shape, seats, members, overlaps }
    }

    pub fn unit_count(&self) -> usize {
        3 * self.shape.side()
    }

    #[inline]
    pub fn members(&self, unit: usize) -> &[u16] {
        let side = self.shape.side();
        &self.members[unit * side..][..side]
    }

    #[inline]
    pub(super) fn overlap(&self, from: usize, to: usize, place: u8) -> Places {
        self.overlaps[usize::from(place)][from][to]
    }
}
