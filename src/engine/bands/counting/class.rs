//! What a box's column sets leave open for its rows. Column sets that leave the same are one
//! *class*: without pencil marks, those that differ only in their order.

use itertools::{Itertools, iproduct};

use super::Masks;
use crate::engine::bands::{Mask, Partition, split};

/// The ways to put a column's three digits, ascending, into the three rows.
const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// A column's digits, and a bit for each of the [`ORDERS`] that its cells allow.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Column {
    digits: Mask,
    orders: u8,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Class([Column; 3]);

impl Class {
    /// The class of each partition in one box, or `None` where the box cannot take it.
    pub fn of_each(marks: &Masks, band: usize, stack: usize) -> Vec<Option<Self>> {
        let mut known = [[None; 1 << 9]; 3];
        let mut column = |place: usize, digits: Mask| {
            let cells = || marks.band(band).map(|row| row[3 * stack + place]);
            let orders =
                *known[place][usize::from(digits)].get_or_insert_with(|| allowed(cells(), digits));
            (orders != 0).then_some(Column { digits, orders })
        };
        let class = |partition: Partition| {
            let [a, b, c] = partition.parts();
            let mut columns = [column(0, a)?, column(1, b)?, column(2, c)?];
            columns.sort_unstable();
            Some(Self(columns))
        };
        Partition::all().map(class).collect()
    }

    /// The number of [`Self::rows`].
    pub fn len(self) -> usize {
        self.0.iter().map(|column| column.orders.count_ones() as usize).product()
    }

    /// Each way to fill the box, as the digit sets of its rows.
    pub fn rows(self) -> Vec<Partition> {
        let [left, middle, right] = self.0.map(|Column { digits, orders }| {
            let allowed = (0..ORDERS.len()).filter(move |order| orders >> order & 1 == 1);
            let digits = split(digits);
            allowed.map(|order| ORDERS[order].map(|place| digits[place])).collect_vec()
        });
        let mut rows = Vec::with_capacity(self.len());
        for (a, b) in iproduct!(&left, &middle) {
            rows.extend(
                right.iter().map(|c| Partition::new([0, 1, 2].map(|r| a[r] | b[r] | c[r]))),
            );
        }
        rows
    }
}

fn allowed(cells: [Mask; 3], digits: Mask) -> u8 {
    let digits = split(digits);
    let fits = |order: &[usize; 3]| (0..3).all(|row| cells[row] & digits[order[row]] != 0);
    ORDERS.iter().enumerate().map(|(bit, order)| u8::from(fits(order)) << bit).sum()
}
