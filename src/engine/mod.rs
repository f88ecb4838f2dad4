//! The means of search: a [`problem`], the boards, scouts and sums that take one, and the cursor over its
//! [`branches`]. [`strategy`] picks among them.
//!
//! Nothing here knows of coroutines, of the order that a user asked for, or of text.

pub(crate) mod bands;
pub(crate) mod board;
mod branches;
pub(crate) mod cover;
mod geometry;
mod local;
mod minirows;
mod network;
mod problem;
mod propagators;
pub(crate) mod reasoner;
mod remainders;
pub(crate) mod scout;
mod search;
mod strategy;
mod sum;

pub(crate) use branches::Branches;
pub(crate) use local::{Fillings, LocalRules};
pub(crate) use network::{Basis, Equation, Premise, RulesApart};
pub(crate) use problem::{Compiler, Guess, Problem};
pub(crate) use remainders::Remainders;
pub(crate) use search::{Guide, Search};
pub(crate) use strategy::{BoardKind, Counter, load, narrowed, strategy};
pub(crate) use sum::{Plan, Weights};
