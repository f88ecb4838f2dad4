//! What a solution must obey, besides the givens and pencil marks.
//!
//! Rules belong to a puzzle, and every puzzle derived from it inherits them. A [`rule`] binds groups
//! of cells ([`layout`]), and its [`meaning`] says what a group may hold. Whatever is sound for only
//! some rules asks for a [`proof`].
//!
//! A new kind of rule needs an arm in each of these, and the compiler asks for every one:
//!
//! | What | Where |
//! |---|---|
//! | its meaning | `Layout::groups` and `Rule::allows`, with `Rule::cell_counts` for what is valid |
//! | its spelling | `kinds!`, `numbers` and `with_numbers` in [`kinds`] |
//! | its words for a solver | `RuleKind::noun` and `Rule::meaning` in [`wording`] |
//! | the orders of its cells that mean the same | `Bond::new` |
//! | its lowering | `lower_group` in engine/network/lower.rs |
//! | its drawing | `Room::draw` in format/write/picture/rules/mod.rs |
//!
//! Everywhere else an unlisted kind is safe: it allows no short cut, and no link holds it.

mod automaton;
mod bond;
mod error;
mod kinds;
mod layout;
mod limits;
mod meaning;
mod open;
mod parts;
mod pattern;
mod proof;
mod rule;
mod shaping;
mod units;
mod validate;
mod wording;
mod words;

use std::collections::HashSet;
use std::sync::Arc;

use itertools::{Itertools, chain};

pub use self::automaton::Automaton;
pub(crate) use self::automaton::{Move, SEPARATOR, SymbolSet};
pub(crate) use self::bond::Bond;
use self::error::Fault;
pub use self::error::RuleError;
pub(crate) use self::layout::Layout;
pub(crate) use self::limits::RuleTally;
pub use self::open::OpenRule;
pub use self::pattern::Pattern;
pub(crate) use self::proof::{Classic, DifferencesOnly, DigitBlind, HasRules, Ruleless, UnitsOnly};
pub(crate) use self::rule::cut;
pub use self::rule::{Rule, RuleKind};
pub(crate) use self::shaping::REGIONS;
pub(crate) use self::units::Units;
use super::{Cell, DigitSet, Grid, PerShape, Shape, Unit};

static LATIN: Rule = Rule { kind: RuleKind::Latin, cells: Vec::new() };

/// Each row, each column and each box, if the shape has boxes, holds every digit once. The listed
/// rules hold too.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Rules {
    shape: Shape,
    listed: Option<Arc<Listed>>,
}

#[derive(Debug, PartialEq, Eq, Hash)]
struct Listed {
    /// Checked, each once, and never empty. Those that the shape says are not among them.
    rules: Vec<Rule>,
    are_units: bool,
    are_differences: bool,
    are_digit_blind: bool,
}

impl Rules {
    #[inline]
    pub const fn of(shape: Shape) -> Self {
        Self { shape, listed: None }
    }

    pub fn new(boxed: Shape, rules: impl Iterator<Item = Rule>) -> Result<Self, RuleError> {
        let mut rules = limits::within_limits(rules)?.into_iter().unique().collect_vec();
        let shape = shaping::shape_under(boxed, &rules)?;
        let layout = Layout::new(shape, &rules);
        rules.iter().try_for_each(|rule| rule.check(&layout, boxed))?;
        rules.retain(|rule| !rule.kind.is_of_shape());
        if rules.is_empty() {
            return Ok(Self::of(shape));
        }
        let listed = Listed {
            are_units: rules.iter().all(|rule| rule.is_units(shape)),
            are_differences: rules.iter().all(Rule::only_says_different),
            are_digit_blind: rules.iter().all(Rule::is_digit_blind),
            rules,
        };
        Ok(Self { shape, listed: Some(listed.into()) })
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The error for a cell whose marks do not fit the shape.
    pub fn no_room_for(&self, cell: Cell) -> RuleError {
        let grid = RuleKind::Grid {
            rows: self.shape.row_count() as u32,
            columns: self.shape.column_count() as u32,
            boxes: None,
        };
        RuleError::new(self.shape.rules().last().unwrap_or(&grid.into()), Fault::NoRoom(cell))
    }

    /// All but those of the shape.
    pub fn listed(&self) -> &[Rule] {
        self.listed.as_ref().map_or(&[], |listed| &listed.rules)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Rule> + Clone {
        let is_latin = !self.shape.has_boxes() && !self.shape.is_raw();
        chain!(is_latin.then_some(&LATIN), self.shape.rules(), self.listed())
    }

    /// The listed rule that says the same, though it may name its cells in another order.
    pub fn find(&self, rule: &Rule) -> Result<&Rule, RuleError> {
        if rule.kind.is_of_shape() {
            return Err(RuleError::of(rule, Fault::OfShape));
        }
        let layout = self.layout();
        let bonds = |rule: &Rule| -> HashSet<_> {
            layout.groups(rule).iter().map(|group| Bond::new(rule, &layout, group)).collect()
        };
        let says_the_same = |own: &&Rule| {
            own.kind == rule.kind
                && own.cells.iter().sorted().eq(rule.cells.iter().sorted())
                && Bond::suits(own)
                && bonds(own) == bonds(rule)
        };
        // A rule about all neighbours may be named without its exempt pairs.
        let is_named =
            |own: &&Rule| rule.cells.is_empty() && own.kind == rule.kind && own.anchor().is_none();
        let exact = self.listed().iter().find(|&own| own == rule);
        (exact.or_else(|| self.listed().iter().find(says_the_same)))
            .or_else(|| self.listed().iter().find(is_named))
            .ok_or_else(|| RuleError::of(rule, Fault::Absent))
    }

    pub fn layout(&self) -> Layout {
        Layout::new(self.shape, self.listed())
    }

    /// The groups of cells that hold every digit once.
    pub fn units(&self) -> Arc<Units> {
        static OF_SHAPE: PerShape<Arc<Units>> = PerShape::new();
        if !self.shape.is_standard() || self.listed().iter().any(|rule| rule.is_units(self.shape)) {
            return self.list_units().into();
        }
        Arc::clone(OF_SHAPE.get_or_init(self.shape, || self.list_units().into()))
    }

    fn list_units(&self) -> Units {
        let shape = self.shape;
        let layout = self.layout();
        let mut regions = 0..;
        let mut units: Vec<(Unit, Vec<Cell>)> =
            shape.units().map(|unit| (unit, shape.cells_of(unit).collect())).collect();
        for rule in self.listed().iter().filter(|rule| rule.is_units(shape)) {
            for (cells, number) in layout.groups(rule).into_iter().zip(0usize..) {
                let number = number as u8;
                let name = match (&rule.kind, number) {
                    (RuleKind::MainDiagonal, _) | (RuleKind::Diagonal, 0) => Unit::MainDiagonal,
                    (RuleKind::AntiDiagonal | RuleKind::Diagonal, _) => Unit::AntiDiagonal,
                    (RuleKind::Windoku, _) => Unit::Window(number),
                    (RuleKind::DisjointGroups, _) => Unit::DisjointGroup(number),
                    (RuleKind::Subgrids, _) => Unit::of_subgrid(&cells),
                    _ => Unit::Region(regions.next().unwrap_or_default()),
                };
                units.push((name, cells));
            }
        }
        Units::new(shape, units.into_iter())
    }

    /// Whether a grid has this shape and breaks no rule.
    pub fn allow(&self, grid: &Grid) -> bool {
        grid.shape() == self.shape && self.broken_by(grid).next().is_none()
    }

    /// The rules that a grid of this shape breaks. It vouches for its own rows, columns and boxes.
    pub fn broken_by(&self, grid: &Grid) -> impl Iterator<Item = &Rule> {
        let layout = self.layout();
        self.listed().iter().filter(move |rule| !rule.holds_in(&layout, grid))
    }
}

impl Rule {
    /// Whether all that it says is that each of its groups holds every digit once.
    pub(crate) fn is_units(&self, shape: Shape) -> bool {
        use RuleKind::*;
        match self.kind {
            Latin | Windoku | DisjointGroups | Subgrids => true,
            MainDiagonal | AntiDiagonal | Diagonal => shape.row_count() == shape.unit_size(),
            Region | Distinct => self.cells.iter().unique().count() == shape.unit_size(),
            _ => false,
        }
    }

    /// Whether all that it says is that the cells of each of its groups differ.
    pub(crate) fn only_says_different(&self) -> bool {
        use RuleKind::*;
        matches!(
            self.kind,
            Latin
                | Region
                | Distinct
                | MainDiagonal
                | AntiDiagonal
                | Diagonal
                | Windoku
                | DisjointGroups
                | AntiKnight
                | AntiKing
                | Subgrids
                | Cage(0)
        )
    }

    /// Its cell and the digits that it allows there, if it is a table of one cell.
    pub(crate) fn as_marks(&self, shape: Shape) -> Option<(Cell, DigitSet)> {
        let (RuleKind::Table(values), &[cell]) = (&self.kind, &self.cells[..]) else { return None };
        Some((cell, shape.digits_where(|value| values.contains(&(value as u8)))))
    }

    /// Whether its groups differ, and perhaps more.
    pub(crate) fn has_distinct_groups(&self) -> bool {
        use RuleKind::*;
        self.only_says_different()
            || matches!(self.kind, Cage(_) | Renban | Sandwich(_) | Rellik(_) | Equality)
    }

    /// Whether it has alternatives, a machine, an area or a count, whose propagators see little beyond themselves.
    pub(crate) fn is_compound(&self) -> bool {
        use RuleKind::*;
        matches!(
            self.kind,
            AllOf(_)
                | AnyOf(_)
                | Regex(_)
                | Automaton { .. }
                | Counts(_)
                | CountDistinct
                | ValueIndex
                | HiddenSkyscraper(_)
                | FullRank(_)
                | TiedRank(_)
                | NoTies
                | Connected { .. }
                | DutchFlatmates
        )
    }

    /// Whether renaming the digits of a grid never changes whether it holds.
    fn is_digit_blind(&self) -> bool {
        use RuleKind::*;
        self.only_says_different() || matches!(self.kind, Palindrome | SameValues { .. })
    }
}
