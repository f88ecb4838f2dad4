//! Aligned exclusion: list the ways to fill two or three cells, and drop each that clashes, or takes all the
//! candidates of an *excluder*, a narrow cell that sees them all. A candidate in no remaining way goes.

use std::iter::zip;

use itertools::Itertools;

use super::step::Instance;
use super::table::Found;
use crate::logic::sheet::Sheet;
use crate::model::{Cell, DigitSet, all, listed};
use crate::runtime::Budget;

pub(super) fn exclusion(sheet: &Sheet, size: usize, budget: &mut Budget) -> Found {
    let blanks = sheet.blanks().collect_vec();
    let sight =
        blanks.iter().flat_map(|&a| blanks.iter().map(move |&b| sheet.sees(a, b))).collect_vec();
    let marks = blanks.iter().map(|&cell| sheet.marks(cell)).collect();
    let narrow =
        (0..blanks.len()).filter(|&blank| sheet.marks(blanks[blank]).len() <= size).collect_vec();
    Search { size, blanks, marks, sight, chosen: Vec::new() }.choose(&narrow, budget)
}

/// Cells are named by their place among the blanks.
struct Search {
    size: usize,
    blanks: Vec<Cell>,
    marks: Vec<DigitSet>,
    sight: Vec<bool>,
    chosen: Vec<usize>,
}

impl Search {
    #[inline]
    fn sees(&self, a: usize, b: usize) -> bool {
        self.sight[a * self.blanks.len() + b]
    }

    fn choose(&mut self, excluders: &[usize], budget: &mut Budget) -> Found {
        if self.chosen.len() == self.size {
            return Ok(self.judge(excluders));
        }
        budget.pay(1 + self.blanks.len() as u64 / 16)?;
        let mut fewer = Vec::with_capacity(excluders.len());
        for next in self.chosen.last().map_or(0, |last| last + 1)..self.blanks.len() {
            fewer.clear();
            fewer.extend(excluders.iter().filter(|&&excluder| self.sees(next, excluder)));
            if fewer.len() >= 2 {
                self.chosen.push(next);
                if let found @ Some(_) = self.choose(&fewer, budget)? {
                    return Ok(found);
                }
                self.chosen.pop();
            }
        }
        Ok(None)
    }

    fn judge(&self, excluders: &[usize]) -> Option<Instance> {
        let is_linked =
            |&a: &usize| self.marks[a].len() <= 3 && self.chosen.iter().any(|&b| self.sees(a, b));
        if self.size == 3 && !self.chosen.iter().any(is_linked) {
            return None;
        }
        let (mut way, mut used) = ([DigitSet::EMPTY; 3], [DigitSet::EMPTY; 3]);
        self.fill(0, &mut way, excluders, &mut used);
        let losses = zip(&self.chosen, used)
            .map(|(&blank, used)| (self.blanks[blank], self.marks[blank] - used));
        let removed = losses.filter(|(_, lost)| !lost.is_empty()).collect_vec();
        if removed.is_empty() {
            return None;
        }
        let [cells, excluders] = [&self.chosen, excluders]
            .map(|blanks| blanks.iter().map(|&blank| self.blanks[blank]).collect_vec());
        Instance::removing(removed, move |_| {
            format!(
                "each such way to fill {} clashes, or leaves nothing for {}",
                all(&cells),
                listed(&excluders, "or")
            )
        })
    }

    /// Adds to `used` every way that goes on from the first `count` digits of this one.
    fn fill(
        &self,
        count: usize,
        way: &mut [DigitSet; 3],
        excluders: &[usize],
        used: &mut [DigitSet; 3],
    ) {
        let taken = way[..count].iter().fold(DigitSet::EMPTY, |taken, &digit| taken | digit);
        let (blank, earlier) = (self.chosen[count], zip(&self.chosen, &way[..count]));
        let mut free = earlier
            .filter(|&(&other, _)| self.sees(blank, other))
            .fold(self.marks[blank], |free, (_, &digit)| free - digit);
        for last in excluders.iter().filter_map(|&excluder| (self.marks[excluder] - taken).only()) {
            free.remove(last);
        }
        if count + 1 < self.size {
            for digit in free {
                way[count] = digit.into();
                self.fill(count + 1, way, excluders, used);
            }
        } else if !free.is_empty() {
            way[count] = free;
            zip(used, way).for_each(|(used, digits)| *used |= *digits);
        }
    }
}
