//! The puzzles of a source, in groups.

use std::io::Read;
use std::mem;

use super::custom;
use super::entry::{Columns, Hints, Reading};
use super::error::{Cause, ReadError};
use super::lines::Lines;
use super::records::Records;
use super::route::Router;

const MAX_GROUP: usize = 1024;

/// Each group was read without waiting for the source.
pub(crate) struct Entries<'a> {
    /// They may change until reading begins.
    pub hints: Hints,
    pub(super) source: Option<Box<dyn Read + 'a>>,
    router: Option<Router<'a>>,
    has_given_any: bool,
}

impl<'a> Entries<'a> {
    pub fn new(source: impl Read + 'a, hints: Hints) -> Self {
        Self { hints, source: Some(Box::new(source)), router: None, has_given_any: false }
    }

    pub fn only(self) -> Reading {
        let mut readings = self.flatten();
        let first = readings.next().unwrap_or_else(|| Err(Cause::NoPuzzle.anywhere()))?;
        match readings.next().transpose()? {
            Some(second) => Err(Cause::SecondPuzzle.on_line(second.line)),
            None => Ok(first),
        }
    }

    pub fn records(self, columns: Columns) -> Result<Records<'a>, ReadError> {
        let source = self.source.ok_or_else(|| Cause::NoPuzzle.anywhere())?;
        Records::open(Router::new(Lines::new(source), Hints { columns, ..self.hints }.into()))
    }
}

impl Iterator for Entries<'_> {
    type Item = Vec<Reading>;

    fn next(&mut self) -> Option<Vec<Reading>> {
        if let Some(source) = self.source.take() {
            if let Some(shape) = self.hints.shape.filter(|shape| !shape.is_standard()) {
                return Some(vec![custom::in_shape(source, shape, &self.hints)]);
            }
            self.router = Some(Router::new(Lines::new(source), self.hints.clone().into()));
        }
        let router = self.router.as_mut()?;
        let settled = |router: &Router| {
            router.out.readings.len().saturating_sub(usize::from(router.may_amend()))
        };
        while !router.has_ended
            && (router.is_ready() && router.out.readings.len() < MAX_GROUP || settled(router) == 0)
        {
            router.step();
            if let Some((line, _)) = router.out.late.take() {
                router.out.readings.push(Err(Cause::Late(line).anywhere()));
            }
        }
        let settled = settled(router);
        let mut kept = Vec::with_capacity(if router.has_ended { 0 } else { settled + 1 });
        kept.extend(router.out.readings.drain(settled..));
        let mut group = mem::replace(&mut router.out.readings, kept);
        if group.is_empty() && !self.has_given_any {
            group.push(Err(Cause::NoPuzzle.anywhere()));
        }
        self.has_given_any = true;
        (!group.is_empty()).then_some(group)
    }
}
