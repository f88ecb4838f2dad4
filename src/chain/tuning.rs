//! What sets the walk of the `auto` engine apart from the plain one.

#[derive(Clone, Copy, Default)]
pub(crate) struct Tuning {
    /// Links to start at once. Any others start on first use.
    pub eager_links: usize,
    /// Whether the last band may be filled as a block.
    pub last_band: bool,
}

impl Tuning {
    /// A link for each blank, and nothing else.
    pub fn plain(blanks: usize) -> Self {
        Self { eager_links: blanks, ..Self::default() }
    }
}
