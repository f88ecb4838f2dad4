//! Reading puzzles as people save and type them.
//!
//! ```text
//!                    +-> table: the csv crate ----+
//!  lines -> route --+-> json, xml: their parsers +-> draft or sketch -> out -> Entry
//!                    +-> variant: ISS, links ... -+
//!                    +-> text: cleaned and cut ---+
//! ```
//!
//! Nothing is guessed or dropped that could change an answer: it becomes an error in that puzzle's
//! place, or one of its unread rules.

// What every form needs.
mod entry;
mod error;
mod lines;

// From the texts of cells to a puzzle.
mod alphabet;
mod claim;
mod custom;
mod draft;
mod run;

// What stands beside a puzzle.
mod beside;
mod mention;
mod out;
mod prose;
mod role;

// The forms.
mod json;
mod table;
mod text;
mod variant;
mod xml;

// Whole sources.
mod entries;
mod pattern;
mod record;
mod records;
mod reply;
mod route;

pub(crate) use self::entries::Entries;
pub(crate) use self::entry::Hints;
pub use self::entry::{Columns, Entry, Form};
pub(crate) use self::error::Cause;
pub use self::error::ReadError;
pub(super) use self::json::Members;
pub(super) use self::record::Body;
pub use self::record::Record;
pub use self::records::Records;
pub(super) use self::run::is_bare_puzzle;
pub(super) use self::table::Head;
