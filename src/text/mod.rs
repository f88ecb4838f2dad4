//! Puzzles and grids as text: reading every form, and writing a few.

mod picture;
mod read;
mod style;

pub use picture::Picture;
pub use read::{Entry, ReadError, Reader};
pub use style::{Format, Style};
