//! An area that is joined by edges. What lies beyond its reach is outside, and a *cut cell*, without which
//! it would fall apart, is inside. Cut cells are found by Hopcroft and Tarjan's search.
//!
//! Each conclusion comes with its reason, so that a scout can learn from it.

use std::sync::Arc;

use super::{DeadEnd, Domains, Index, Mask, Narrowing, Propagator};
use crate::model::Lists;

/// A cell's place in the list of those that the area may cover.
pub(crate) type Place = u16;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Side {
    Inside,
    Outside,
    Open,
}

/// Takes a place, whether it must be inside, and the places whose sides say so. It fails if the place is
/// known to be on the other side.
pub(crate) trait Conclude: FnMut(Place, bool, &[Place]) -> Narrowing {}

impl<F: FnMut(Place, bool, &[Place]) -> Narrowing> Conclude for F {}

#[derive(Clone)]
pub(crate) struct Ground {
    pub neighbours: Arc<Lists<Place>>,
    /// The cells of the area, if that is known.
    pub size: Option<usize>,
}

/// The room for a search.
#[derive(Clone, Default)]
pub(crate) struct Flood {
    pub sides: Vec<Side>,
    inside: Vec<Place>,
    /// The places in the order of their visits, and for each place, its number in that from 1.
    order: Vec<Place>,
    visits: Vec<u16>,
    stack: Vec<Visit>,
    distances: Vec<u16>,
    reason: Vec<Place>,
}

#[derive(Clone, Copy)]
struct Visit {
    place: Place,
    next_neighbour: u16,
    /// The earliest visit that its subtree touches, and a place of that subtree which is inside.
    earliest: u16,
    inside: Option<Place>,
}

impl Flood {
    /// Draws conclusions from `sides`. That the area is not empty is left to the caller.
    pub fn infer(&mut self, ground: &Ground, mut conclude: impl Conclude) -> Narrowing {
        let places = 0..self.sides.len() as Place;
        self.inside.clear();
        self.inside
            .extend(places.clone().filter(|&place| self.sides[usize::from(place)] == Side::Inside));
        self.order.clear();
        self.visits.clear();
        self.visits.resize(self.sides.len(), 0);
        let anchor = self.inside.first().copied();
        if let Some((anchor, size)) = anchor.zip(ground.size) {
            let Some(spare) = size.checked_sub(self.inside.len()) else {
                return conclude(self.inside[size], false, &self.inside[..size]);
            };
            self.exclude_far(ground, anchor, spare, &mut conclude)?;
        }
        for start in anchor.into_iter().chain(places) {
            if self.visits[usize::from(start)] != 0
                || self.sides[usize::from(start)] == Side::Outside
            {
                continue;
            }
            let first = self.order.len();
            self.search(ground, start, Some(start) == anchor, &mut conclude)?;
            let found = self.order.len() - first;
            let is_apart = anchor.is_some() && Some(start) != anchor;
            let is_small = ground.size.is_some_and(|size| found < size);
            let is_needed = !is_apart && anchor.is_some() && ground.size == Some(found);
            if is_apart || is_small || is_needed {
                self.explain_walls(ground, first);
                self.reason.extend(anchor.filter(|_| !is_small));
                self.order[first..]
                    .iter()
                    .try_for_each(|&place| conclude(place, is_needed, &self.reason))?;
            }
        }
        Ok(())
    }

    /// Visits all that a place can reach. If it is inside, the cut cells between it and any other are too.
    fn search(
        &mut self,
        ground: &Ground,
        start: Place,
        is_inside: bool,
        conclude: &mut impl Conclude,
    ) -> Narrowing {
        self.stack.clear();
        let mut top = self.visit(start);
        loop {
            if let Some(&next) =
                ground.neighbours[top.place.into()].get(usize::from(top.next_neighbour))
            {
                top.next_neighbour += 1;
                match self.visits[usize::from(next)] {
                    _ if self.sides[usize::from(next)] == Side::Outside => {}
                    0 => {
                        self.stack.push(top);
                        top = self.visit(next);
                    }
                    visit => top.earliest = top.earliest.min(visit),
                }
                continue;
            }
            let Some(mut parent) = self.stack.pop() else { return Ok(()) };
            let is_cut = top.earliest >= self.visits[usize::from(parent.place)];
            if let Some(beyond) = top.inside
                && is_inside
                && is_cut
                && self.sides[usize::from(parent.place)] == Side::Open
            {
                self.explain_walls(ground, usize::from(self.visits[usize::from(top.place)]) - 1);
                self.reason.extend([start, beyond]);
                conclude(parent.place, true, &self.reason)?;
            }
            parent.earliest = parent.earliest.min(top.earliest);
            parent.inside = parent.inside.or(top.inside);
            top = parent;
        }
    }

    #[inline]
    fn visit(&mut self, place: Place) -> Visit {
        self.order.push(place);
        let earliest = self.order.len() as u16;
        self.visits[usize::from(place)] = earliest;
        let inside = (self.sides[usize::from(place)] == Side::Inside).then_some(place);
        Visit { place, next_neighbour: 0, earliest, inside }
    }

    /// The reason becomes what lies outside, around the places that were visited from this one on.
    fn explain_walls(&mut self, ground: &Ground, first: usize) {
        let around = self.order[first..].iter().flat_map(|&place| &ground.neighbours[place.into()]);
        self.reason.clear();
        self.reason
            .extend(around.filter(|&&place| self.sides[usize::from(place)] == Side::Outside));
    }

    /// Leaves out what could be joined to the anchor only by more than `spare` open cells.
    fn exclude_far(
        &mut self,
        ground: &Ground,
        anchor: Place,
        spare: usize,
        conclude: &mut impl Conclude,
    ) -> Narrowing {
        let Self { sides, inside, distances, reason, order: queue, .. } = self;
        distances.clear();
        distances.resize(sides.len(), u16::MAX);
        distances[usize::from(anchor)] = 0;
        reason.clone_from(inside);
        queue.push(anchor);
        let mut done = 0;
        while let Some(&place) = queue.get(done) {
            done += 1;
            for &next in &ground.neighbours[place.into()] {
                let side = sides[usize::from(next)];
                let distance = distances[usize::from(place)] + u16::from(side != Side::Inside);
                if usize::from(distance) <= spare && distance < distances[usize::from(next)] {
                    distances[usize::from(next)] = distance;
                    if side == Side::Outside { &mut *reason } else { &mut *queue }.push(next);
                }
            }
        }
        queue.clear();
        let mut far = (0..).zip(&*distances).filter(|&(_, &distance)| distance == u16::MAX);
        far.try_for_each(|(place, _)| conclude(place, false, reason))
    }
}

impl Ground {
    /// Narrows cells whose digits say on which side they are.
    pub(super) fn narrow<M: Mask>(
        &self,
        cells: &[Index],
        digits: M,
        domains: &mut Domains<M>,
    ) -> Narrowing {
        let Domains { masks, spare, .. } = domains;
        let side = |&cell: &Index| match masks[usize::from(cell)] {
            mask if !mask.meets(digits) => Side::Outside,
            mask if mask.meets(!digits) => Side::Open,
            _ => Side::Inside,
        };
        spare.flood.sides.clear();
        spare.flood.sides.extend(cells.iter().map(side));
        if spare.flood.sides.iter().all(|&side| side == Side::Outside) {
            return Err(DeadEnd);
        }
        spare.flood.infer(self, |place: Place, is_inside: bool, _: &[Place]| {
            let mask = &mut masks[usize::from(cells[usize::from(place)])];
            *mask &= if is_inside { digits } else { !digits };
            if mask.is_empty() { Err(DeadEnd) } else { Ok(()) }
        })
    }
}

/// The cells that hold any of some digits form one area.
pub(crate) struct Area<M> {
    pub cells: Vec<Index>,
    pub digits: M,
    pub ground: Ground,
}

impl<M: Mask> Propagator<M> for Area<M> {
    fn cells(&self) -> &[Index] {
        &self.cells
    }

    fn narrow(&self, domains: &mut Domains<M>) -> Narrowing {
        self.ground.narrow(&self.cells, self.digits, domains)
    }

    fn cost(&self, _: &Domains<M>) -> u64 {
        64 * self.cells.len() as u64
    }
}

/// Each cell has a label. Those with one label form an area, in which no digit repeats.
pub(crate) struct Regions {
    /// The cells, and then their labels.
    pub cells: Vec<Index>,
    pub count: usize,
    pub ground: Ground,
}

impl<M: Mask> Propagator<M> for Regions {
    fn cells(&self) -> &[Index] {
        &self.cells
    }

    fn narrow(&self, domains: &mut Domains<M>) -> Narrowing {
        let (cells, labels) = self.cells.split_at(self.cells.len() / 2);
        for region in (1..=self.count as i64).map(M::digit) {
            self.ground.narrow(labels, region, domains)?;
            let mut held = M::NONE;
            for (&cell, _) in
                cells.iter().zip(labels).filter(|&(_, &label)| domains.get(label) == region)
            {
                let digit = domains.get(cell).if_fixed();
                if held.meets(digit) {
                    return Err(DeadEnd);
                }
                held |= digit;
            }
            for (&cell, &label) in cells.iter().zip(labels) {
                let mask = domains.get(cell);
                if domains.get(label) != region && !mask.meets(!held) {
                    domains.keep(label, !region)?;
                } else if domains.get(label) == region && !mask.is_fixed() {
                    domains.keep(cell, !held)?;
                }
            }
        }
        Ok(())
    }

    fn cost(&self, _: &Domains<M>) -> u64 {
        (64 * self.cells.len() * self.count) as u64
    }
}
