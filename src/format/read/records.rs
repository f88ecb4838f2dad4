//! The rows of a data set. They are found by the same steps as its puzzles are.

use std::collections::VecDeque;
use std::fmt;
use std::iter::FusedIterator;
use std::sync::Arc;

use super::error::{Cause, MAX_BYTES, ReadError};
use super::record::{Body, Record};
use super::route::Router;
use super::table::Head;
use crate::format::Format;

/// The rows of a data set. See [`Reader::records`](crate::Reader::records).
pub struct Records<'a> {
    router: Router<'a>,
    /// `None` for JSON Lines.
    pub(in crate::format) head: Option<Arc<Head>>,
    /// The titles and comments above a CSV.
    pub(in crate::format) opening: Vec<u8>,
    in_hand: VecDeque<Result<Record, ReadError>>,
}

impl<'a> Records<'a> {
    /// Reads on until the columns are known.
    pub(super) fn open(mut router: Router<'a>) -> Result<Self, ReadError> {
        router.records = Some(Vec::new());
        let mut opening = Vec::new();
        while router.table.is_none() && router.records.as_ref().is_some_and(Vec::is_empty) {
            if let Some(reading) = router.out.readings.pop() {
                return Err(reading.err().unwrap_or_else(|| Cause::NoPuzzleColumn.anywhere()));
            }
            if router.has_ended || opening.len() > MAX_BYTES {
                let cause = match &router.hints().columns.puzzle {
                    _ if opening.trim_ascii().is_empty() => Cause::NoPuzzle,
                    Some(name) => Cause::NoColumn(name.to_string()),
                    None => Cause::NoPuzzleColumn,
                };
                return Err(cause.anywhere());
            }
            let start = router.lines.position();
            router.step();
            if router.table.is_none() {
                opening.extend(router.lines.since(start));
            }
        }
        let head = router.table.clone();
        let columns = &router.hints().columns;
        for name in columns.puzzle.iter().chain(&columns.answer) {
            if head.as_ref().is_some_and(|head| head.column(name).is_none()) {
                return Err(Cause::NoColumn(name.to_string()).anywhere());
            }
        }
        let mut records = Self { router, head, opening, in_hand: VecDeque::new() };
        records.take_step();
        Ok(records)
    }

    /// [`Format::Csv`] or [`Format::Json`].
    pub fn own_format(&self) -> Format {
        if self.head.is_some() { Format::Csv } else { Format::Json }
    }

    /// Takes what the latest step has found. A puzzle in another form or table has no row to be written in.
    fn take_step(&mut self) {
        let outside = |line| Cause::OutsideTable.on_line(line);
        if let Some((line, footer)) = self.router.out.late.take() {
            match self.in_hand.back_mut() {
                Some(Ok(record)) => record.titles.merge(&footer),
                Some(Err(_)) => {}
                None => self.in_hand.push_back(Err(Cause::Late(line).anywhere())),
            }
        }
        let (faults, strays): (Vec<_>, Vec<_>) =
            self.router.out.readings.drain(..).partition(Result::is_err);
        self.in_hand.extend(strays.into_iter().flatten().map(|entry| Err(outside(entry.line))));
        for record in self.router.records.iter_mut().flat_map(|records| records.drain(..)) {
            let head = match &record.body {
                Body::Csv(head, _) => Some(&**head),
                Body::Json(_) => None,
            };
            let is_own = match (head, &self.head) {
                (Some(head), Some(own)) => Arc::ptr_eq(head, own) || head == own,
                (head, own) => head.is_none() && own.is_none(),
            };
            self.in_hand.push_back(if is_own { Ok(record) } else { Err(outside(record.line)) });
        }
        self.in_hand.extend(faults.into_iter().filter_map(Result::err).map(Err));
    }
}

impl Iterator for Records<'_> {
    type Item = Result<Record, ReadError>;

    /// An error stands for lines that are no row, such as those after a quote that is never closed.
    fn next(&mut self) -> Option<Self::Item> {
        while !self.router.has_ended && self.in_hand.len() <= usize::from(self.router.may_amend()) {
            self.router.step();
            self.take_step();
        }
        self.in_hand.pop_front()
    }
}

impl FusedIterator for Records<'_> {}

impl fmt::Debug for Records<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Records").finish_non_exhaustive()
    }
}
