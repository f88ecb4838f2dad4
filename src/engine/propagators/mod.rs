//! Propagators: each takes from its cells some candidates that no solution of its constraint has.
//!
//! [`Propagator`] states what each must keep to. How much it sees beyond that is only a matter of speed.

mod any;
mod area;
mod blocks;
mod cases;
mod classic;
mod diagram;
mod different;
mod domains;
mod linear;
mod mask;
mod meter;
mod occurrences;
mod pair;
mod reach;
mod scan;
mod segment;
mod sight;

use std::panic::RefUnwindSafe;

pub(crate) use self::any::AnyOf;
pub(crate) use self::area::{Area, Flood, Ground, Place, Regions, Side};
pub(crate) use self::blocks::{BLOCK, Block, BlockCells, InBlocks, Sizes};
pub(crate) use self::cases::{CaseTable, Cases};
pub(crate) use self::classic::ClassicUnits;
pub(crate) use self::diagram::{Diagram, Edge};
pub(crate) use self::different::AllDifferent;
pub(crate) use self::domains::{DeadEnd, Domains, Narrowing, State};
pub(crate) use self::linear::{Linear, Term};
pub(crate) use self::mask::Mask;
pub(crate) use self::meter::{LIGHT, Meter};
pub(crate) use self::occurrences::{Circles, Contains, CountDistinct, SameDigits};
pub(crate) use self::pair::{Pair, Supports};
pub(crate) use self::reach::Reach;
pub(crate) use self::scan::{Machine, Runs, Scan, Skyline};
pub(crate) use self::segment::{Ends, SegmentSum};
pub(crate) use self::sight::Sight;
use crate::model::Index;

/// About the operations that a simple propagator needs for each of its cells.
const COST_OF_A_CELL: u64 = 8;

/// One constraint at work. All boards of a problem share it, on any thread.
///
/// - **Soundness.** It never takes a candidate that could be right. Once all its cells are fixed, it fails
///   just if the constraint does.
/// - **Reasons.** It reads the candidates of its [cells](Self::cells) alone, though it may narrow others. So
///   those candidates and its rule are the whole reason for what it takes.
/// - **State.** What it learns it keeps in a [`State`] of the domains, which is undone with them.
/// - **Cost.** It says beforehand what a call may [cost](Self::cost). The [`Meter`] leaves out a call that
///   is too dear, except the last, when all its cells are fixed.
/// - **Entailment.** It can [tell](Self::is_entailed) when it has no more to do in a branch.
pub(crate) trait Propagator<M: Mask>: Send + Sync + RefUnwindSafe {
    fn cells(&self) -> &[Index];

    fn narrow(&self, domains: &mut Domains<M>) -> Narrowing;

    /// About the most operations that `narrow` takes on these candidates, or on fewer.
    fn cost(&self, _: &Domains<M>) -> u64 {
        COST_OF_A_CELL * self.cells().len() as u64
    }

    /// Whether every choice among its candidates is sure to satisfy it. It is asked only after `narrow`
    /// has seen them.
    fn is_entailed(&self, domains: &Domains<M>) -> bool {
        domains.are_fixed(self.cells())
    }
}
