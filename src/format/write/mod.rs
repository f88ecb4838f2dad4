//! Writing grids and puzzles. The reader takes back everything but pictures.

mod links;
mod loss;
mod picture;
mod records;
mod text;

pub(super) use links::{DRAWINGS, KEY_DIGITS, OWN_KEY, iss_text, stated_rules};
pub use loss::WriteError;
pub use picture::Picture;
#[cfg(feature = "pdf")]
pub use picture::{Booklet, Paper};
pub use records::Field;
