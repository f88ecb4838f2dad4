//! What a Sudoku is: shapes, cells, digits, rules, puzzles and completed grids.

mod bits;
mod cell;
mod clash;
mod custom;
mod digit;
mod error;
mod grid;
mod lists;
mod marks;
mod name;
mod numbers;
mod parity;
mod per_shape;
mod phrases;
mod puzzle;
mod rules;
mod shape;
mod symbols;

pub(crate) use bits::{Places, ones, set_of};
pub use cell::{Cell, Unit};
pub(crate) use cell::{Index, two_by_two};
pub use clash::{Breach, Clash};
pub use custom::Layer;
pub(crate) use custom::{Blueprint, usual_boxes};
pub use digit::{Digit, DigitSet, Digits};
pub use error::GridError;
pub use grid::Grid;
pub(crate) use lists::Lists;
pub(crate) use marks::Marks;
pub use name::NameError;
pub(crate) use name::named;
pub(crate) use numbers::{Numbers, Padded};
pub(crate) use parity::Parity;
pub(crate) use per_shape::PerShape;
pub(crate) use phrases::{all, counted, excerpt, listed, sentence};
pub use puzzle::Puzzle;
pub use rules::{Automaton, OpenRule, Pattern, Rule, RuleError, RuleKind};
pub(crate) use rules::{
    Bond, Classic, DifferencesOnly, DigitBlind, HasRules, Layout, Ruleless, Rules, Units, UnitsOnly,
};
pub(crate) use rules::{Move, REGIONS, RuleTally, SEPARATOR, SymbolSet, cut};
pub use shape::Shape;
pub use symbols::Symbols;
