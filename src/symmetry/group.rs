//! A group of cell maps, held as a chain of stabilisers by the method of Schreier and Sims, so that its
//! elements are counted and numbered without being listed.

use std::ops::ControlFlow;

use rand::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::lines::{CellMap, LINES};
use crate::model::Shape;
use crate::runtime::{Budget, Error};

#[derive(Clone)]
pub(crate) struct Group {
    /// The `n`th is for the maps that leave the first `n` lines alone.
    stabilisers: Vec<Stabiliser>,
}

#[derive(Clone)]
struct Stabiliser {
    line: usize,
    generators: Vec<CellMap>,
    /// For each line that can come to this one, a map that brings it, and that map's inverse.
    cosets: Vec<[CellMap; 2]>,
    /// Each line's place among those.
    places: [Option<u8>; LINES],
}

impl Group {
    pub fn trivial() -> Self {
        Self { stabilisers: Vec::new() }
    }

    pub(super) fn new(generators: impl Iterator<Item = CellMap>) -> Self {
        let mut group = Self::trivial();
        generators.for_each(|map| group.insert(map));
        group
    }

    pub(super) fn insert(&mut self, generator: CellMap) {
        self.add(0, generator);
    }

    pub fn len(&self) -> u128 {
        self.stabilisers.iter().map(|level| level.cosets.len() as u128).product()
    }

    pub(super) fn get(&self, mut index: usize) -> CellMap {
        self.product(|count| {
            let place = index % count;
            index /= count;
            place
        })
    }

    /// Each map is as likely as any other.
    pub fn random<R: Rng + ?Sized>(&self, rng: &mut R) -> CellMap {
        self.product(|count| rng.random_range(0..count as u32) as usize)
    }

    /// Visits every map, far more quickly than by its number.
    pub(super) fn each(
        &self,
        visit: &mut impl FnMut(&CellMap) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        fn extend(
            start: &CellMap,
            levels: &[&Stabiliser],
            visit: &mut impl FnMut(&CellMap) -> ControlFlow<()>,
        ) -> ControlFlow<()> {
            let Some((level, rest)) = levels.split_first() else { return visit(start) };
            level.cosets.iter().try_for_each(|[map, _]| extend(&start.then(map), rest, visit))
        }
        extend(&CellMap::identity(), &self.moving().collect::<Vec<_>>(), visit)
    }

    /// The first of each orbit among some sets of cells, which the group must permute, and the orbit's size.
    pub fn orbits(
        &self,
        shape: Shape,
        sets: impl Iterator<Item = u128>,
        budget: &mut Budget,
    ) -> Result<Vec<(u128, usize)>, Error> {
        if self.generators().is_empty() {
            return Ok(sets.map(|set| (set, 1)).collect());
        }
        let mut seen = FxHashSet::default();
        let mut orbits = Vec::new();
        for first in sets {
            let before = seen.len();
            let mut unvisited = Vec::from_iter(seen.insert(first).then_some(first));
            while let Some(set) = unvisited.pop() {
                budget.pay(1 + self.generators().len() as u64 / 2)?;
                let images = self.generators().iter().map(|map| map.apply(shape, set));
                unvisited.extend(images.filter(|&image| seen.insert(image)));
            }
            orbits.extend((seen.len() > before).then_some((first, seen.len() - before)));
        }
        Ok(orbits)
    }

    /// The maps that keep a set of cells whose orbit has this size. By Schreier's lemma, they are generated
    /// by the differences between two ways to reach one image.
    pub fn keeping(
        &self,
        shape: Shape,
        cells: u128,
        orbit: usize,
        budget: &mut Budget,
    ) -> Result<Self, Error> {
        let mut kept = Self::trivial();
        let mut ways = FxHashMap::from_iter([(cells, CellMap::identity())]);
        let mut unvisited = vec![cells];
        while kept.len() * (orbit as u128) < self.len()
            && let Some(set) = unvisited.pop()
        {
            budget.pay(4 * self.generators().len() as u64)?;
            for generator in self.generators() {
                let image = generator.apply(shape, set);
                let way = generator.then(&ways[&set]);
                match ways.get(&image) {
                    Some(known) => kept.insert(known.inverse().then(&way)),
                    None => {
                        ways.insert(image, way);
                        unvisited.push(image);
                    }
                }
            }
        }
        Ok(kept)
    }

    fn generators(&self) -> &[CellMap] {
        self.stabilisers.first().map_or(&[], |level| &level.generators)
    }

    /// The levels whose line some map moves.
    fn moving(&self) -> impl DoubleEndedIterator<Item = &Stabiliser> {
        self.stabilisers.iter().filter(|level| level.cosets.len() > 1)
    }

    /// The map made of the cosets that `choose` picks, from the last level on.
    fn product(&self, mut choose: impl FnMut(usize) -> usize) -> CellMap {
        self.moving().rfold(CellMap::identity(), |rest, Stabiliser { cosets, .. }| {
            cosets[choose(cosets.len())][0].then(&rest)
        })
    }

    /// One map of each conjugacy class, with the size of the class. The identity comes first.
    pub fn classes(&self, budget: &mut Budget) -> Result<Vec<(CellMap, u128)>, Error> {
        let generators: Vec<_> = self.generators().iter().map(|map| (map, map.inverse())).collect();
        let (mut is_seen, mut classes) = (vec![false; self.len() as usize], Vec::new());
        for first in 0..is_seen.len() {
            if std::mem::replace(&mut is_seen[first], true) {
                continue;
            }
            let (mut open, mut size) = (vec![self.get(first)], 0);
            while let Some(member) = open.pop() {
                budget.pay(generators.len() as u64)?;
                size += 1;
                for (map, inverse) in &generators {
                    let conjugate = inverse.then(&member).then(map);
                    let index = self.index(0, conjugate).expect("a group holds its products");
                    if !std::mem::replace(&mut is_seen[index as usize], true) {
                        open.push(conjugate);
                    }
                }
            }
            classes.push((self.get(first), size));
        }
        Ok(classes)
    }

    /// The number of a map within a stabiliser, or `None` if it is not in it.
    fn index(&self, level: usize, mut map: CellMap) -> Option<u128> {
        let mut index = 0;
        for Stabiliser { line, cosets, places, .. } in self.stabilisers.iter().skip(level) {
            let place = places[usize::from(map.0[*line])]?;
            index = index * cosets.len() as u128 + u128::from(place);
            if place > 0 {
                map = cosets[usize::from(place)][1].then(&map);
            }
        }
        (map == CellMap::identity()).then_some(index)
    }

    fn add(&mut self, level: usize, generator: CellMap) {
        if self.index(level, generator).is_some() {
            return;
        }
        if level == self.stabilisers.len() {
            let (generators, cosets) = (Vec::new(), vec![[CellMap::identity(); 2]]);
            let places = std::array::from_fn(|line| (line == level).then_some(0));
            self.stabilisers.push(Stabiliser { line: level, generators, cosets, places });
        }
        self.stabilisers[level].generators.push(generator);
        for [coset, _] in self.stabilisers[level].cosets.clone() {
            self.close(level, generator.then(&coset));
        }
    }

    /// Sees to it that a product is in its stabiliser: as a new coset, or as an old one times a map of the next.
    fn close(&mut self, level: usize, map: CellMap) {
        let Stabiliser { generators, cosets, places, .. } = &mut self.stabilisers[level];
        match &mut places[usize::from(map.0[level])] {
            Some(place) => {
                let rest = cosets[usize::from(*place)][1].then(&map);
                self.add(level + 1, rest);
            }
            place => {
                *place = Some(cosets.len() as u8);
                cosets.push([map, map.inverse()]);
                generators.clone().iter().for_each(|next| self.close(level, next.then(&map)));
            }
        }
    }
}
