//! Grids that are written one row a line.
//!
//! `kind` tells rows from rules and prose, and `cut` and `drawn` divide a row into cells. `block`
//! gathers the rows that belong together, `layout` settles what they leave open one by one,
//! `labels` takes off the names of rows and columns, and `grid` or `whole` reads them.

mod block;
mod cut;
mod drawn;
mod grid;
mod kind;
mod labels;
mod layout;
mod row;
mod whole;

pub(super) use block::Block;
pub(super) use kind::Kind;
