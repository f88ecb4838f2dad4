//! Grids that are written one row a line.
//!
//! `kind` tells rows from rules and prose, and `cut` and `drawn` divide a row into cells. `paragraph`
//! gathers the rows that belong together, `layout` settles what they leave open one by one,
//! `labels` takes off the names of rows and columns, and `grid` or `whole` reads them.

mod cut;
mod drawn;
mod grid;
mod kind;
mod labels;
mod layout;
mod paragraph;
mod row;
mod whole;

pub(super) use kind::Kind;
pub(super) use paragraph::Paragraph;
