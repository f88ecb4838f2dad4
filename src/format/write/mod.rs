//! Writing grids and puzzles. The reader takes back everything but pictures.

mod picture;
mod text;

pub use picture::Picture;
