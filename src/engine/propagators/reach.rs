//! How far some arms reach from their common start before their cells hold another digit.

use super::{Domains, Index, Mask, Narrowing, Propagator};

/// The counter's number plus an offset is the cells that all arms pass, without their start.
pub(crate) struct Reach {
    /// The counter, the start, and then the further cells of each arm.
    pub cells: Vec<Index>,
    pub lengths: Vec<usize>,
    pub offset: i64,
}

impl Reach {
    fn arms(&self) -> impl Iterator<Item = &[Index]> {
        self.lengths.iter().scan(&self.cells[2..], |rest, &length| rest.split_off(..length))
    }
}

/// The least and the most cells that an arm passes.
fn span<M: Mask>(arm: &[Index], digit: M, domains: &Domains<M>) -> (i64, i64) {
    let masks = arm.iter().map(|&cell| domains.get(cell));
    let sure = masks.clone().take_while(|&mask| mask == digit).count();
    (sure as i64, masks.take_while(|mask| mask.meets(digit)).count() as i64)
}

impl<M: Mask> Propagator<M> for Reach {
    fn cells(&self) -> &[Index] {
        &self.cells
    }

    fn narrow(&self, domains: &mut Domains<M>) -> Narrowing {
        let [counter, start] = [self.cells[0], self.cells[1]];
        let spans = |digit, domains: &Domains<M>| {
            let spans = self.arms().map(|arm| span(arm, digit, domains));
            spans.fold((0, 0), |all, own| (all.0 + own.0, all.1 + own.1))
        };
        let mut digits = M::NONE;
        let mut counts = M::NONE;
        for digit in domains.get(start).digits().map(M::digit) {
            let (least, most) = spans(digit, domains);
            let own = domains.get(counter) & M::range(least - self.offset, most - self.offset);
            digits |= digit & M::all_if(!own.is_empty());
            counts |= own;
        }
        domains.keep(start, digits)?;
        domains.keep(counter, counts)?;
        if !digits.is_fixed() {
            return Ok(());
        }
        for arm in self.arms() {
            let (least, most) = spans(digits, domains);
            let (sure, possible) = span(arm, digits, domains);
            let needed = counts.least() + self.offset - (most - possible);
            domains.keep_in_all(&arm[..needed.clamp(0, possible) as usize], digits)?;
            if sure < possible && least == counts.greatest() + self.offset {
                domains.keep(arm[sure as usize], !digits)?;
            }
        }
        Ok(())
    }
}
