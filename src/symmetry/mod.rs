//! Changes that turn solutions into solutions.

mod interchangeable;

pub(crate) use interchangeable::Interchangeable;
