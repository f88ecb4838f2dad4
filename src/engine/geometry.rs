//! How a problem's units overlap, as tables, so that propagation follows data and does no arithmetic.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::model::{Lists, Places, Units, ones};

/// The two or more cells that a unit shares with another.
#[derive(Clone, Copy, Default)]
pub(super) struct Crossing {
    pub here: Places,
    pub there: Places,
    pub other: u16,
}

pub(super) struct Geometry {
    pub units: Arc<Units>,
    crossings: Vec<Crossing>,
    /// For each place of each unit, the crossings that it lies in.
    crossings_at: Lists<u32>,
}

impl Geometry {
    pub fn new(units: Arc<Units>) -> Self {
        let size = units.shape().unit_size();
        let mut crossings = Vec::new();
        let mut crossings_at = vec![Vec::new(); units.len() * size];
        for unit in 0..units.len() {
            for crossing in crossings_of(&units, unit) {
                for place in ones(crossing.here) {
                    crossings_at[unit * size + place].push(crossings.len() as u32);
                }
                crossings.push(crossing);
            }
        }
        Self { units, crossings, crossings_at: crossings_at.into_iter().collect() }
    }

    #[inline]
    pub fn crossings(&self, unit: usize, place: usize) -> impl Iterator<Item = &Crossing> {
        let listed = &self.crossings_at[unit * self.units.shape().unit_size() + place];
        listed.iter().map(|&index| &self.crossings[index as usize])
    }
}

fn crossings_of(units: &Units, unit: usize) -> impl Iterator<Item = Crossing> {
    let mut shared = BTreeMap::new();
    for (place, &cell) in units.members(unit).iter().enumerate() {
        for seat in units.seats(cell.into()).iter().filter(|seat| usize::from(seat.unit) != unit) {
            let start = Crossing { other: seat.unit, ..Crossing::default() };
            let crossing = shared.entry(seat.unit).or_insert(start);
            crossing.here |= 1 << place;
            crossing.there |= 1 << seat.place;
        }
    }
    shared.into_values().filter(|crossing| crossing.here.count_ones() > 1)
}
