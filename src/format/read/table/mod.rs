//! Tables with a column of puzzles, for every command. The csv crate parts them into rows, the
//! [`head`] is settled once, and every row gives one result.

mod find;
mod flat;
mod head;
mod parser;
mod rows;
mod sample;

use csv::ByteRecord;

pub(super) use self::find::{Found, find};
pub(super) use self::flat::may_be_flat;
pub(in crate::format) use self::head::Head;
pub(super) use self::rows::{Next, Rows};

pub(super) const DELIMITERS: [u8; 4] = *b",;\t|";

/// One row of a table.
#[derive(Clone, Debug)]
pub(in crate::format) struct Row {
    pub fields: ByteRecord,
    pub(super) line: usize,
    /// The last of any further rows that a stray quote has swallowed.
    pub(super) swallows: Option<usize>,
}

impl Row {
    /// A copy that is allocated at its size. To grow each row would contend with the threads that free them.
    pub(super) fn fitted(&self) -> Self {
        let mut fields = ByteRecord::with_capacity(self.fields.as_slice().len(), self.fields.len());
        fields.extend(&self.fields);
        Self { fields, ..*self }
    }
}
