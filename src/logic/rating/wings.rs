//! A pivot that holds x and y sees two pincers, which hold x and z, and y and z. One of the three must be z.

use itertools::Itertools;

use super::step::Instance;
use crate::logic::sheet::Sheet;
use crate::model::listed;

/// A pivot of three candidates holds z too.
pub(super) fn wing(sheet: &Sheet, pivot_size: usize) -> Option<Instance> {
    let bivalue = sheet.blanks().filter(|&cell| sheet.marks(cell).len() == 2).collect_vec();
    sheet.blanks().filter(|&cell| sheet.marks(cell).len() == pivot_size).find_map(|pivot| {
        let own = sheet.marks(pivot);
        let is_pincer = |&&cell: &&_| {
            (sheet.marks(cell) & own).len() == pivot_size - 1 && sheet.sees(pivot, cell)
        };
        let pincers = bivalue.iter().filter(is_pincer).collect_vec();
        pincers.into_iter().tuple_combinations().find_map(|(&a, &b)| {
            let (first, second) = (sheet.marks(a), sheet.marks(b));
            let z = (first & second).only().filter(|&z| (first | second) == own | z.into())?;
            let holders = [pivot, a, b]
                .into_iter()
                .filter(|&cell| sheet.marks(cell).contains(z))
                .collect_vec();
            let losers = sheet.blanks().filter(|&cell| {
                sheet.marks(cell).contains(z)
                    && holders.iter().all(|&holder| sheet.sees(cell, holder))
            });
            Instance::removing(sheet.removals(losers, z.into()), move |words| {
                format!(
                    "whether {pivot} is {}, {} is {}",
                    words.any(own),
                    listed(&holders, "or"),
                    words.all(z)
                )
            })
        })
    })
}
