//! The ways to choose the column sets of one stack's three boxes, gathered by their classes.

use std::collections::HashMap;

use itertools::Itertools;

use super::Masks;
use super::class::Class;
use crate::engine::bands::{Mask, Partition};
use crate::model::{Digit, DigitSet};
use crate::symmetry::Interchangeable;

/// A class's place in its box's list.
pub(super) type ClassIndex = u16;

pub(super) struct Stack {
    /// Its place in the grid, from the left.
    pub place: usize,
    /// For each band, the classes that its box can have.
    pub classes: [Vec<Class>; 3],
    /// Sorted by their classes.
    pub terms: Vec<Term>,
    /// The common factor that the terms' weights leave out.
    pub factor: u32,
    /// Each box's column sets, term after term.
    choices: Vec<[Partition; 3]>,
    indices: [Vec<Option<ClassIndex>>; 3],
}

/// The choices that have the same three classes, and so the same effect on the bands.
pub(super) struct Term {
    pub classes: [ClassIndex; 3],
    pub weight: u32,
    first_choice: u32,
}

/// A term that stands for all that permuting interchangeable digits turns it into.
pub(super) struct Orbit {
    pub term: usize,
    pub weight: u32,
}

impl Stack {
    pub fn new(marks: &Masks, place: usize) -> Self {
        let class_of = [0, 1, 2].map(|band| Class::of_each(marks, band, place));
        let fits = |band: usize, columns: Partition| class_of[band][columns.index()].is_some();
        let mut choices = Vec::new();
        for top in Partition::all().filter(|&top| fits(0, top)) {
            let lower = top.completions().iter().filter(|[b, c]| fits(1, *b) && fits(2, *c));
            choices.extend(lower.map(|&[middle, bottom]| [top, middle, bottom]));
        }

        let mut classes = [const { Vec::new() }; 3];
        let indices = [0, 1, 2].map(|band| {
            let (mut indices, mut seen) = (vec![None; Partition::COUNT], HashMap::new());
            for columns in choices.iter().map(|choice| choice[band].index()) {
                if let (None, Some(class)) = (indices[columns], class_of[band][columns]) {
                    indices[columns] = Some(*seen.entry(class).or_insert_with(|| {
                        classes[band].push(class);
                        classes[band].len() as ClassIndex - 1
                    }));
                }
            }
            indices
        });
        let mut stack = Self { place, classes, terms: Vec::new(), factor: 1, choices, indices };
        stack.gather_terms();
        stack
    }

    fn classes_of(&self, choice: [Partition; 3]) -> [ClassIndex; 3] {
        [0, 1, 2].map(|band| self.indices[band][choice[band].index()].expect("the choice fits"))
    }

    fn gather_terms(&mut self) {
        // Packed into one number, since sorting is most of the time that planning takes.
        let pack =
            |classes: [ClassIndex; 3]| classes.iter().fold(0, |all, &c| all << 11 | u64::from(c));
        let keys = self
            .choices
            .iter()
            .zip(0..)
            .map(|(&choice, at)| pack(self.classes_of(choice)) << 20 | at);
        let keys = keys.sorted_unstable().collect_vec();
        self.choices = keys.iter().map(|key| self.choices[(key % (1 << 20)) as usize]).collect();
        let sizes = keys.chunk_by(|a, b| a >> 20 == b >> 20).map(|run| run.len() as u32);
        let divides_all = |&factor: &u32| sizes.clone().all(|size| size % factor == 0);
        self.factor = [6, 2].into_iter().find(divides_all).unwrap_or(1);
        let mut first_choice = 0;
        for size in sizes {
            let classes = self.classes_of(self.choices[first_choice as usize]);
            self.terms.push(Term { classes, weight: size / self.factor, first_choice });
            first_choice += size;
        }
    }

    /// The column sets that a term stands for.
    pub fn choices(&self, term: &Term) -> &[[Partition; 3]] {
        &self.choices[term.first_choice as usize..][..(term.weight * self.factor) as usize]
    }

    pub fn orbits(&self, interchangeable: &Interchangeable) -> Vec<Orbit> {
        let relabellings =
            interchangeable.sets().iter().flat_map(|&set| generators(set)).collect_vec();
        let image = |term: &Term, labels: &Vec<Mask>| {
            let relabel = |columns: Partition| {
                Partition::new(columns.parts().map(|set| labels[usize::from(set)]))
            };
            let classes = self.classes_of(self.choices(term)[0].map(relabel));
            self.terms.partition_point(|term| term.classes < classes)
        };
        let (mut orbits, mut is_seen) = (Vec::new(), vec![false; self.terms.len()]);
        for first in 0..self.terms.len() {
            let (mut pending, mut weight) = (vec![first], 0);
            while let Some(next) = pending.pop() {
                if !std::mem::replace(&mut is_seen[next], true) {
                    weight += self.terms[next].weight;
                    pending
                        .extend(relabellings.iter().map(|labels| image(&self.terms[next], labels)));
                }
            }
            orbits.extend((weight > 0).then_some(Orbit { term: first, weight }));
        }
        orbits
    }
}

/// A swap and a rotation, which between them make every permutation of a set. Each is given as
/// the image of every set of digits.
fn generators(set: DigitSet) -> [Vec<Mask>; 2] {
    [2, set.len()].map(|length| {
        let mut labels: [usize; 9] = std::array::from_fn(|index| index);
        let cycle = set.iter().take(length).map(Digit::index).collect_vec();
        cycle.iter().circular_tuple_windows().for_each(|(&old, &new)| labels[old] = new);
        let image = |set: Mask| (0..9).map(|old| (set >> old & 1) << labels[old]).sum();
        (0..1 << 9).map(image).collect()
    })
}
