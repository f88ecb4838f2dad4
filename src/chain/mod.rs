//! The chain: one stackful coroutine, a *link*, for each empty cell, and a flat *driver*.
//!
//! ```text
//!  end  <-  link  <->  link  <->  link  <->  ...  <->  link  ->  solution
//!             \__________\__________\____________________\____ one shared board
//! ```
//!
//! Read [`link`] and [`driver`] first: they are the whole idea, which is Benoit Daloze's, from his
//! entry to TRICK 2015. The other files serve them.

mod driver;
mod link;

mod block;
mod chooser;
mod coroutines;
#[cfg(any(target_family = "wasm", test))]
mod generators;
mod observer;
mod relay;
mod rescue;
mod shared;
#[cfg(not(target_family = "wasm"))]
mod stackful;
#[cfg(not(target_family = "wasm"))]
mod stacks;
mod tuning;

pub(crate) use block::Block;
pub(crate) use chooser::Chooser;
pub use link::Outcome;
pub(crate) use observer::Observer;
pub use observer::{Event, Stats};
pub(crate) use rescue::Rescue;
pub(crate) use shared::Shared;
pub(crate) use tuning::Tuning;

cfg_select! {
    target_family = "wasm" => {
        type Links = generators::Generators;

        /// Generators need no stacks to wait for.
        pub(crate) struct Reservation;

        impl Reservation {
            pub fn wait_for(_links: usize) -> Self {
                Self
            }
        }
    }
    _ => {
        type Links = stackful::Stackful;

        pub(crate) use stacks::Reservation;
        pub use stacks::limit_stacks;
    }
}

pub(crate) type Driver<B> = driver::Driver<B, Links>;
pub(crate) type Relay = relay::Relay<Links>;

use crate::runtime::{Budget, Error, Step};

/// A chain, whatever its board and its way of walking.
pub(crate) trait Chain {
    /// Walks on until it has added one or more solutions to `block`.
    fn walk(&mut self, block: &mut Block, budget: &mut Budget) -> Result<Step<()>, Error>;
}

#[cfg(test)]
mod tests;
