//! The techniques, in the order in which they are tried.

use super::chains::{self, Forcing};
use super::step::{Instance, RatingStep};
use super::{Rating, aligned, basic, grave, loops, wings};
use crate::logic::sheet::Sheet;
use crate::model::Shape;
use crate::runtime::{Budget, Error};

pub(super) type Found = Result<Option<Instance>, Error>;

pub(super) struct Technique {
    pub name: &'static str,
    /// It never falls along the table.
    pub least: Rating,
    finder: Finder,
    holds: Holds,
}

/// Where a technique is sound, and of use.
#[derive(Clone, Copy)]
enum Holds {
    Always,
    /// Where rows and columns are units.
    InSquares,
    /// It counts on one solution that no rule singles out, or chains through rules do the same.
    WithoutRules,
}

enum Finder {
    Quick(fn(&Sheet) -> Option<Instance>),
    Long(fn(&Sheet, &mut Budget) -> Found),
}

#[rustfmt::skip]
pub(super) const TECHNIQUES: [Technique; 30] = [
    quick(10, "full house", basic::full_house),
    quick(12, "hidden single in a box", |sheet| basic::hidden_single(sheet, basic::boxes(sheet))),
    quick(15, "hidden single in a line", |sheet| basic::hidden_single(sheet, basic::lines(sheet))),
    quick(17, "direct pointing", |sheet| basic::direct_locked(sheet, basic::boxes(sheet))),
    quick(19, "direct claiming", |sheet| basic::direct_locked(sheet, basic::lines(sheet))),
    quick(20, "direct hidden pair", |sheet| basic::direct_hidden_set(sheet, 2)),
    quick(23, "naked single", basic::naked_single),
    quick(25, "direct hidden triple", |sheet| basic::direct_hidden_set(sheet, 3)),
    quick(26, "pointing", |sheet| basic::locked(sheet, basic::boxes(sheet))),
    quick(28, "claiming", |sheet| basic::locked(sheet, basic::lines(sheet))),
    quick(30, "naked pair", |sheet| basic::naked_set(sheet, 2)),
    quick(32, "X-wing", |sheet| basic::fish(sheet, 2)).only(Holds::InSquares),
    quick(34, "hidden pair", |sheet| basic::hidden_set(sheet, 2)),
    quick(36, "naked triple", |sheet| basic::naked_set(sheet, 3)),
    quick(38, "swordfish", |sheet| basic::fish(sheet, 3)).only(Holds::InSquares),
    quick(40, "hidden triple", |sheet| basic::hidden_set(sheet, 3)),
    quick(42, "XY-wing", |sheet| wings::wing(sheet, 2)),
    quick(44, "XYZ-wing", |sheet| wings::wing(sheet, 3)),
    long(45, "unique loop", loops::unique_loop),
    quick(50, "naked quad", |sheet| basic::naked_set(sheet, 4)),
    quick(52, "jellyfish", |sheet| basic::fish(sheet, 4)).only(Holds::InSquares),
    quick(54, "hidden quad", |sheet| basic::hidden_set(sheet, 4)),
    quick(56, "bivalue universal grave", grave::grave).only(Holds::WithoutRules),
    long(62, "aligned pair exclusion", |sheet, budget| aligned::exclusion(sheet, 2, budget)),
    long(65, "simple chain", chains::simple),
    long(75, "aligned triple exclusion", |sheet, budget| aligned::exclusion(sheet, 3, budget)),
    long(75, "Nishio", |sheet, budget| chains::forcing(sheet, Forcing::Nishio, budget)),
    long(80, "multiple chains", |sheet, budget| chains::forcing(sheet, Forcing::Multiple, budget)),
    long(85, "dynamic chains", |sheet, budget| chains::forcing(sheet, Forcing::Dynamic, budget)),
    long(90, "dynamic chains plus", |sheet, budget| chains::forcing(sheet, Forcing::Plus, budget)),
];

/// Whether a step can have this value. Loops, graves and chains fill whole ranges.
pub(crate) fn is_on_the_scale(rating: Rating, shape: Shape) -> bool {
    match rating.tenths() {
        // Among three boxes, direct pointing from the third finds the same digit first.
        19 => shape.box_rows().max(shape.box_columns()) > 3,
        45..=54 | 56..=62 | 65.. => true,
        _ => TECHNIQUES.iter().any(|technique| technique.least == rating),
    }
}

const fn quick(tenths: u8, name: &'static str, find: fn(&Sheet) -> Option<Instance>) -> Technique {
    Technique {
        name,
        least: Rating::from_tenths(tenths),
        finder: Finder::Quick(find),
        holds: Holds::Always,
    }
}

const fn long(tenths: u8, name: &'static str, find: fn(&Sheet, &mut Budget) -> Found) -> Technique {
    Technique {
        name,
        least: Rating::from_tenths(tenths),
        finder: Finder::Long(find),
        holds: Holds::WithoutRules,
    }
}

impl Technique {
    const fn only(self, holds: Holds) -> Self {
        Self { holds, ..self }
    }

    pub fn suits_variants_in(&self, shape: Shape) -> bool {
        match self.holds {
            Holds::Always => true,
            Holds::InSquares => shape.is_regular(),
            Holds::WithoutRules => false,
        }
    }

    #[inline]
    pub fn find(&self, sheet: &Sheet, budget: &mut Budget) -> Result<Option<RatingStep>, Error> {
        let found = match self.finder {
            Finder::Quick(find) => find(sheet),
            Finder::Long(find) => find(sheet, budget)?,
        };
        Ok(found.map(|instance| instance.into_step(self.name, self.least)))
    }
}
