//! Puzzles and answers as text: reading every form, and writing a few. Nothing here searches.

mod edition;
mod geometry;
mod nfa;
mod read;
pub(crate) mod schema;
mod style;
mod unread;
mod write;

pub use edition::{Credits, Edition};
pub(crate) use read::{Cause, Entries, Hints};
pub use read::{Columns, Entry, Form, ReadError, Record, Records};
pub use style::{Format, Style};
pub use unread::Unread;
#[cfg(feature = "pdf")]
pub use write::{Booklet, Paper};
pub use write::{Field, Picture, WriteError};

/// The most bytes of one puzzle's ISS text or of another program's JSON, which is also what a link may unpack to.
const MAX_TEXT: usize = 2 << 20;

/// The most cells of a group of extra cells in ISS text.
const MAX_ISS_LAYER: usize = 1000;

/// Of its blocks. Each may become two levels of rules.
const MAX_ISS_DEPTH: usize = crate::model::Rule::MAX_DEPTH / 2;
