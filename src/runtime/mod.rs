//! Limits on work, and its share of the machine. Nothing here handles cells, digits or puzzles.

mod budget;
mod error;
pub(crate) mod memory;
mod part;
pub(crate) mod permits;
pub(crate) mod pipeline;
mod progress;
pub(crate) mod simd;
pub(crate) mod threads;

pub use budget::{Budget, Step};
pub use error::Error;
pub use part::Part;
pub(crate) use part::number_of_count;
pub use progress::Progress;
pub(crate) use threads::lock;
/// The clock: that of `std`, except in WebAssembly, where that one panics.
pub(crate) use web_time::Instant;
