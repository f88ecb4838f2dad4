//! Carrying on an enumeration that was stopped. A [`Continuation`] prints the user's own command
//! with a place added, and in the next run [`Start`] goes to that place.

mod arguments;
mod continuation;
mod start;

pub use continuation::{Continuation, Stop};
pub use start::Start;
