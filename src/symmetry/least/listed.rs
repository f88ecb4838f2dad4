//! The images under a list of moves. One that has turned out greater stays so, and is not looked at again
//! while the rows that showed it stand.

use std::cmp::Ordering;
use std::sync::Arc;

use super::blank_rows::{BlankRows, Rows};
use crate::model::{DigitBlind, Puzzle, Shape, ones};
use crate::runtime::{Budget, Error};
use crate::symmetry::lines::CellMap;
use crate::symmetry::{Group, MAX_SIDE};

/// More than any 9×9 with a given has.
const MAX_MAPS: u128 = 1 << 20;

/// Stands for all moves that differ from it by the order of blank rows and the names of absent digits.
struct Head {
    map: CellMap,
    /// What each number becomes, and 0 for those that may be renamed freely.
    names: [u8; MAX_SIDE + 1],
}

#[derive(Clone)]
pub(super) struct Listed {
    shape: Shape,
    blank_rows: BlankRows,
    heads: Arc<[Head]>,
    /// Ever more full rows, each with the heads whose images may yet turn out less.
    undecided: Vec<(Vec<u8>, Arc<[u32]>)>,
}

impl Listed {
    pub fn new(
        puzzle: &Puzzle,
        group: &Group,
        blank_rows: BlankRows,
        budget: &mut Budget,
    ) -> Result<Self, Error> {
        if group.len() > MAX_MAPS {
            return Err(Error::TooSymmetric);
        }
        let (shape, mut heads) = (puzzle.shape(), Vec::new());
        let renames = DigitBlind::prove(puzzle).is_some();
        let unchanged = std::array::from_fn(|number| if renames { 0 } else { number as u8 });
        for map in (0..group.len() as usize).map(|index| group.get(index)) {
            budget.pay(1)?;
            let rivals = |row| ones(blank_rows.rivals(row));
            if (0..shape.side()).all(|row| rivals(row).all(|rival| map.0[row] <= map.0[rival])) {
                let mut names = unchanged;
                for (cell, digit) in puzzle.givens() {
                    let source = map.source(shape, cell.row.into(), cell.column.into());
                    names[usize::from(puzzle.as_slice()[source])] = digit.get();
                }
                heads.push(Head { map, names });
            }
        }
        let undecided = vec![(Vec::new(), (0..heads.len() as u32).collect())];
        Ok(Self { shape, blank_rows, heads: heads.into(), undecided })
    }

    pub fn none_is_less(&mut self, rows: &[u8], absent: &[u8]) -> bool {
        self.undecided.retain(|(earlier, _)| rows.starts_with(earlier));
        let (_, heads) = self.undecided.last().expect("every grid starts with no rows");
        let mut left = Vec::new();
        for &index in heads.iter() {
            match self.compare(&self.heads[index as usize], rows, absent) {
                Some(Ordering::Less) => return false,
                Some(Ordering::Greater) => {}
                Some(Ordering::Equal) | None => left.push(index),
            }
        }
        self.undecided.push((rows.to_vec(), left.into()));
        true
    }

    /// The least image under a head beside the rows themselves, or `None` if that takes more rows to tell.
    fn compare(&self, Head { map, names }: &Head, rows: &[u8], absent: &[u8]) -> Option<Ordering> {
        let source =
            |row, column| rows.get(map.source(self.shape, row, column)).map(|&n| usize::from(n));
        let (mut names, mut absent) = (*names, absent.iter());
        let (mut used, mut taken, mut is_sure): (Rows, _, _) = (0, 0, true);
        for (level, own) in rows.chunks(self.shape.side()).enumerate() {
            let choices = ones(self.blank_rows.choices(level, used, taken));
            is_sure &= choices.clone().all(|row| source(row, 0).is_some());
            (_, taken) = choices.filter_map(|row| Some((names[source(row, 0)?], row))).min()?;
            used |= 1 << taken;
            for (column, own) in own.iter().enumerate() {
                let name = &mut names[source(taken, column)?];
                if *name == 0 {
                    *name = *absent.next().expect("there is a name for each absent digit");
                }
                match (*name).cmp(own) {
                    Ordering::Equal => {}
                    // A row that is not known yet might have been the better choice.
                    order => return (is_sure || order.is_lt()).then_some(order),
                }
            }
        }
        Some(Ordering::Equal)
    }
}
