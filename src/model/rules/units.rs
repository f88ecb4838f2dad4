//! A puzzle's units as tables. Nothing that reads them knows how many a cell lies in, or their form.
//!
//! Cells are named by their index in reading order, and units by their place in the table.

use std::ops::Range;

use crate::model::{Cell, Index, Lists, Shape, Unit};

/// Where a cell lies in one of its units.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Seat {
    pub unit: u16,
    pub place: u8,
}

#[derive(Debug)]
pub(crate) struct Units {
    shape: Shape,
    names: Vec<Unit>,
    /// The cells of each unit, unit after unit.
    members: Vec<Index>,
    seats: Lists<Seat>,
}

impl Units {
    /// Each unit has [`Shape::unit_size`] cells.
    pub(super) fn new(shape: Shape, units: impl Iterator<Item = (Unit, Vec<Cell>)>) -> Self {
        let mut names = Vec::new();
        let mut members = Vec::new();
        let mut seats = vec![Vec::new(); shape.area()];
        for ((name, cells), unit) in units.zip(0..) {
            for (cell, place) in cells.into_iter().zip(0..) {
                members.push(shape.index(cell) as Index);
                seats[shape.index(cell)].push(Seat { unit, place });
            }
            names.push(name);
        }
        Self { shape, names, members, seats: seats.into_iter().collect() }
    }

    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Rows come first, then columns, then the others.
    pub fn len(&self) -> usize {
        self.names.len()
    }

    pub fn rows(&self) -> Range<usize> {
        0..self.names.partition_point(|name| matches!(name, Unit::Row(_)))
    }

    pub fn columns(&self) -> Range<usize> {
        self.rows().end
            ..self.names.partition_point(|name| matches!(name, Unit::Row(_) | Unit::Column(_)))
    }

    /// The boxes, and then the units of variant rules.
    pub fn others(&self) -> Range<usize> {
        self.columns().end..self.len()
    }

    pub fn name(&self, unit: usize) -> Unit {
        self.names[unit]
    }

    #[inline]
    pub fn members(&self, unit: usize) -> &[Index] {
        let size = self.shape.unit_size();
        &self.members[unit * size..][..size]
    }

    pub fn cells(&self, unit: usize) -> impl Iterator<Item = Cell> + Clone {
        self.members(unit).iter().map(|&index| self.shape.cell(index.into()))
    }

    /// A cell's seats, in the order of the units.
    #[inline]
    pub fn seats(&self, cell: usize) -> &[Seat] {
        &self.seats[cell]
    }

    /// The units that a cell lies in.
    #[inline]
    pub fn of(&self, cell: Cell) -> impl Iterator<Item = usize> + Clone {
        self.seats(self.shape.index(cell)).iter().map(|seat| seat.unit.into())
    }
}
