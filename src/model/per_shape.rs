//! Tables that depend on nothing but a shape, and so are made once in a process.

use std::sync::OnceLock;

use super::Shape;

/// For each side, a value for each height of its boxes.
pub(crate) struct PerShape<T>([OnceLock<Box<[OnceLock<T>]>>; Shape::MAX_SIDE + 1]);

impl<T> PerShape<T> {
    pub const fn new() -> Self {
        Self([const { OnceLock::new() }; _])
    }

    #[inline]
    pub fn get_or_init(&self, shape: Shape, make: impl FnOnce() -> T) -> &T {
        let heights = || (0..=shape.side()).map(|_| OnceLock::new()).collect();
        self.0[shape.side()].get_or_init(heights)[shape.box_rows()].get_or_init(make)
    }
}
