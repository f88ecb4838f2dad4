//! Uniform solutions under local rules that few classic grids obey, however they are renamed. A class of
//! fillings is drawn in proportion to its solutions, and then one of those, through the class's minlex form.

use itertools::Itertools;
use rand::distr::weighted::WeightedIndex;
use rand::prelude::*;

use super::count::exact;
use super::inquiry::Inquiry;
use super::sample::{Cost, Sampler, Summing, sampler};
use super::sum::Form;
use crate::engine::{Fillings, LocalRules, Problem};
use crate::model::{Grid, Marks, Numbers};
use crate::runtime::Error;
use crate::symmetry::Move;

/// Each form keeps a sampler, whose memory grows with its steps.
const MAX_FORMS: usize = 128;
const MAX_STEPS: f64 = (1 << 26) as f64;

const MAX_CLASSES: usize = 1 << 16;

pub(super) struct ByClassPlan {
    fillings: Fillings,
    classes: Vec<Class>,
    forms: Vec<Problem>,
}

pub(super) struct ByClass {
    fillings: Fillings,
    classes: Vec<Class>,
    /// For each form, unless it has no solution.
    samplers: Vec<Option<Sampler>>,
    weights: WeightedIndex<u128>,
}

struct Class {
    fillings: u128,
    /// The place of its form, and the move from there.
    form: usize,
    way_back: Move,
}

impl ByClassPlan {
    /// `None` unless it applies, and beats a `rival` of so many steps.
    pub fn new(
        inquiry: &mut Inquiry,
        problem: &Problem,
        rival: f64,
    ) -> Result<Option<Self>, Error> {
        let budget = &mut inquiry.budget;
        let Some(local) = LocalRules::of(problem).into_iter().next() else { return Ok(None) };
        let fillings = local.fillings((rival / 16.0) as u64, budget)?;
        let Some(fillings) = fillings.filter(|all| all.classes().len() <= MAX_CLASSES) else {
            return Ok(None);
        };
        let mut givens: Vec<Numbers> = Vec::new();
        let mut classes = Vec::new();
        for (guesses, allowed) in fillings.classes() {
            let Some(form) = Form::of(&local.base.below(&guesses), budget)? else {
                return Ok(None);
            };
            let place =
                givens.iter().position(|known| *known == form.givens).unwrap_or(givens.len());
            if place == MAX_FORMS {
                return Ok(None);
            }
            classes.push(Class { fillings: allowed, form: place, way_back: form.way_back() });
            givens.extend((place == givens.len()).then_some(form.givens));
        }
        let forms = givens.into_iter().map(Marks::of_givens).map(Problem::ruleless).collect_vec();
        let Some(typical) = forms.get(forms.len() / 2) else { return Ok(None) };
        let Some(summing) = Summing::of(typical, rival, budget)? else { return Ok(None) };
        // Each form is counted, and then gets a sampler.
        let cost =
            Cost { start: 2.0 * summing.cost().start * forms.len() as f64, ..summing.cost() };
        Ok((cost.usual() < rival && cost.start <= MAX_STEPS).then_some(Self {
            fillings,
            classes,
            forms,
        }))
    }

    /// `None` if there is no solution.
    pub fn prepare(self, inquiry: &mut Inquiry) -> Result<Option<ByClass>, Error> {
        let Self { fillings, classes, forms } = self;
        let counts: Vec<u128> = forms.iter().map(|form| exact(inquiry, form)).try_collect()?;
        let samplers = forms.iter().map(|form| sampler(inquiry, form)).try_collect()?;
        let weights =
            WeightedIndex::new(classes.iter().map(|class| class.fillings * counts[class.form]));
        Ok(weights.ok().map(|weights| ByClass { fillings, classes, samplers, weights }))
    }
}

impl ByClass {
    pub fn draw<R: Rng + ?Sized>(&self, rng: &mut R) -> Result<Grid, Error> {
        let place = self.weights.sample(rng);
        let class = &self.classes[place];
        let grid = self.samplers[class.form].as_ref().expect("the class has weight").draw(rng)?;
        Ok(self.fillings.rename(place, &class.way_back.apply_to_grid(&grid), rng))
    }
}
