//! What must be joined by edges would take too many clauses. So batsat asks after each round of propagation,
//! and is told what follows and why: lazy clause generation, after Ohrimenko, Stuckey and Codish.

use batsat::{Lit, Theory, TheoryArg, lbool};

use super::formula::Cells;
use super::regions::Regions;
use crate::engine::propagators::{DeadEnd, Flood, Ground, Narrowing, Place, Side};
use crate::model::{Index, ones};

/// Each area has a bit, which some share if they are many. The last is for the regions.
type Parts = u64;
const REGIONS: Parts = 1 << 63;

#[derive(Default)]
pub(super) struct Connections {
    /// For each cell of an area's ground, that it is inside.
    areas: Vec<(Vec<Lit>, Ground)>,
    pub regions: Option<Regions>,
    truth: Option<Lit>,
    /// For each variable, the parts that read it, and why a part has set it.
    readers: Vec<Parts>,
    reasons: Vec<Vec<Lit>>,
    /// How much of the trail has been seen, now and before each level, and who has yet to see it.
    seen: usize,
    levels: Vec<usize>,
    due: Parts,
    flood: Flood,
}

/// The solver, as a part sees it.
pub(super) struct Trail<'a, 'b> {
    solver: &'a mut TheoryArg<'b>,
    reasons: &'a mut [Vec<Lit>],
    truth: Lit,
}

impl Trail<'_, '_> {
    #[inline]
    pub fn value(&self, literal: Lit) -> Option<bool> {
        let value = self.solver.value(literal.var()) ^ !literal.sign();
        (value != lbool::UNDEF).then_some(value == lbool::TRUE)
    }

    pub fn len(&self) -> usize {
        self.solver.model().len()
    }

    /// A literal follows from some that are true.
    pub fn infer(&mut self, literal: Lit, reason: impl IntoIterator<Item = Lit>) -> Narrowing {
        match self.value(literal) {
            Some(true) => {}
            Some(false) => return self.refute(reason.into_iter().chain([!literal])),
            None => {
                let kept = &mut self.reasons[literal.var().idx() as usize];
                kept.clear();
                kept.extend(reason);
                self.solver.propagate(literal);
            }
        }
        Ok(())
    }

    /// Some literals that are true cannot all be.
    pub fn refute(&mut self, reason: impl IntoIterator<Item = Lit>) -> Narrowing {
        // batsat takes a clause of one literal for new, even if the literal is already false for good.
        let clause: Vec<_> =
            reason.into_iter().chain([self.truth]).map(|literal| !literal).collect();
        self.solver.raise_conflict(&clause, false);
        Err(DeadEnd)
    }
}

fn bit_of(area: usize) -> Parts {
    1 << (area % REGIONS.ilog2() as usize)
}

impl Connections {
    pub fn add_area(&mut self, truth: Lit, inside: Vec<Lit>, ground: Ground) {
        self.truth = Some(truth);
        self.watch(bit_of(self.areas.len()), inside.iter().copied());
        self.areas.push((inside, ground));
    }

    pub fn add_regions(&mut self, regions: Regions, truth: Lit) {
        self.truth = Some(truth);
        self.watch(REGIONS, regions.literals());
        self.regions = Some(regions);
    }

    /// That two labels are the same.
    pub fn link(&mut self, cells: &mut Cells, a: Index, b: Index) -> Lit {
        let same = self.regions.as_mut().expect("there are labels").link(cells, a, b);
        self.watch(REGIONS, [same]);
        same
    }

    fn watch(&mut self, part: Parts, literals: impl IntoIterator<Item = Lit>) {
        for variable in literals.into_iter().map(|literal| literal.var().idx() as usize) {
            if self.readers.len() <= variable {
                self.readers.resize(variable + 1, 0);
                self.reasons.resize(variable + 1, Vec::new());
            }
            self.readers[variable] |= part;
        }
        self.due |= part;
    }

    /// Runs the parts that are due, until one has something to say.
    fn check(&mut self, solver: &mut TheoryArg) -> Narrowing {
        let Some(truth) = self.truth else { return Ok(()) };
        for literal in &solver.model()[self.seen..] {
            self.due |= self.readers.get(literal.var().idx() as usize).unwrap_or(&0);
        }
        self.seen = solver.model().len();
        let trail = &mut Trail { solver, reasons: &mut self.reasons, truth };
        for part in ones(self.due).map(|bit| 1 << bit) {
            self.due ^= part;
            if let Some(regions) = self.regions.as_mut().filter(|_| part == REGIONS) {
                regions.infer(trail)?;
            }
            for (_, (inside, ground)) in
                self.areas.iter().enumerate().filter(|&(area, _)| bit_of(area) == part)
            {
                infer_area(inside, ground, &mut self.flood, trail)?;
            }
            if trail.len() > self.seen {
                break;
            }
        }
        Ok(())
    }
}

fn infer_area(inside: &[Lit], ground: &Ground, flood: &mut Flood, trail: &mut Trail) -> Narrowing {
    let side = |&literal: &Lit| match trail.value(literal) {
        Some(true) => Side::Inside,
        Some(false) => Side::Outside,
        None => Side::Open,
    };
    flood.sides.clear();
    flood.sides.extend(inside.iter().map(side));
    let mut literals = Vec::new();
    flood.infer(ground, |place: Place, is_inside: bool, reason: &[Place]| {
        let conclusion = inside[usize::from(place)] ^ !is_inside;
        if trail.value(conclusion) == Some(true) {
            return Ok(());
        }
        let as_it_is = |&place: &Place| {
            inside[usize::from(place)] ^ (trail.value(inside[usize::from(place)]) == Some(false))
        };
        literals.clear();
        literals.extend(reason.iter().map(as_it_is));
        trail.infer(conclusion, literals.iter().copied())
    })
}

impl Theory for Connections {
    fn partial_check(&mut self, solver: &mut TheoryArg) {
        // The solver has been told of any conflict.
        _ = self.check(solver);
    }

    fn final_check(&mut self, solver: &mut TheoryArg) {
        self.partial_check(solver);
    }

    fn create_level(&mut self) {
        self.levels.push(self.seen);
    }

    fn pop_levels(&mut self, count: usize) {
        let kept = self.levels.len() - count;
        self.seen = self.levels[kept];
        self.levels.truncate(kept);
    }

    fn n_levels(&self) -> usize {
        self.levels.len()
    }

    fn explain_propagation(&mut self, literal: Lit) -> &[Lit] {
        &self.reasons[literal.var().idx() as usize]
    }
}
