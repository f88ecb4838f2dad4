//! A line that a small machine must accept, digit by digit. One pass finds the states that it can
//! reach, and a pass back the moves that lead on to the end, as in Pesant's regular constraint.

use std::panic::RefUnwindSafe;

use super::domains::Spare;
use super::{Domains, Index, Mask, Narrowing, Propagator};

pub(crate) trait Machine: Send + Sync + RefUnwindSafe {
    fn states(&self) -> usize;

    /// The states in which it may start.
    fn starts(&self) -> std::ops::Range<u32>;

    fn accepts(&self, start: u32, state: u32) -> bool;

    /// Visits each state that some of these digits lead to, at this place of the line.
    fn moves<M: Mask>(&self, place: usize, state: u32, digits: M, visit: impl FnMut(M, u32));
}

pub(crate) struct Scan<A> {
    pub cells: Vec<Index>,
    pub machine: A,
}

impl<M: Mask, A: Machine> Propagator<M> for Scan<A> {
    fn cells(&self) -> &[Index] {
        &self.cells
    }

    fn narrow(&self, domains: &mut Domains<M>) -> Narrowing {
        domains.support_none(&self.cells);
        let (get, spare) = domains.split();
        self.machine.starts().for_each(|start| self.pass(start, &get, spare));
        drop(get);
        domains.keep_supported(&self.cells)
    }

    /// A pass reaches no more states than there are ways to fill the cells before.
    fn cost(&self, domains: &Domains<M>) -> u64 {
        let states = self.machine.states() as u64;
        let mut reached = 1;
        let mut moves = 0;
        for &cell in &self.cells {
            let onward = reached * domains.get(cell).len() as u64;
            moves += onward;
            reached = onward.min(states);
        }
        self.machine.starts().len() as u64 * (states + 2 * moves)
    }
}

impl<A: Machine> Scan<A> {
    fn pass<M: Mask>(&self, start: u32, get: impl Fn(Index) -> M, spare: &mut Spare<M>) {
        // `reached` has the states before each cell, from its place in `layers` on. A stamp says in
        // which layer a state was last met, and on the way back, in which it last led to the end.
        let Spare { supported, numbers: [reached, layers, stamps], .. } = spare;
        let machine = &self.machine;
        let length = self.cells.len();
        reached.splice(.., [start]);
        layers.splice(.., [0, 1]);
        stamps.clear();
        stamps.resize(2 * machine.states(), 0);
        for (place, &cell) in self.cells.iter().enumerate() {
            for at in layers[place]..layers[place + 1] {
                machine.moves(place, reached[at as usize], get(cell), |_, next| {
                    if std::mem::replace(&mut stamps[next as usize], place as u32 + 1)
                        <= place as u32
                    {
                        reached.push(next);
                    }
                });
            }
            layers.push(reached.len() as u32);
        }

        let layer = |place: usize| &reached[layers[place] as usize..layers[place + 1] as usize];
        let slot = |place: usize, state: u32| 2 * state as usize + place % 2;
        let stamp = |place: usize| u32::MAX - place as u32;
        for &state in layer(length).iter().filter(|&&state| machine.accepts(start, state)) {
            stamps[slot(length, state)] = stamp(length);
        }
        for (place, &cell) in self.cells.iter().enumerate().rev() {
            for &state in layer(place) {
                machine.moves(place, state, get(cell), |digits, next| {
                    if stamps[slot(place + 1, next)] == stamp(place + 1) {
                        supported[place] |= digits;
                        stamps[slot(place, state)] = stamp(place);
                    }
                });
            }
        }
    }
}

/// Cuts a line into runs of one total. Its state is the total of the run so far.
pub(crate) struct Runs {
    pub total: u32,
    /// The last run may then go on into the first.
    pub is_loop: bool,
}

impl Machine for Runs {
    fn states(&self) -> usize {
        self.total as usize
    }

    fn starts(&self) -> std::ops::Range<u32> {
        0..if self.is_loop { self.total } else { 1 }
    }

    fn accepts(&self, start: u32, state: u32) -> bool {
        state == start
    }

    #[inline]
    fn moves<M: Mask>(&self, _: usize, state: u32, digits: M, mut visit: impl FnMut(M, u32)) {
        let lacking = i64::from(self.total - state);
        for digit in (digits & M::below(lacking + 1)).digits() {
            visit(M::digit(digit), if digit == lacking { 0 } else { state + digit as u32 });
        }
    }
}

/// Counts the skyscrapers that are seen. Its state is that count and the tallest so far.
pub(crate) struct Skyline {
    /// At most the greatest digit.
    pub seen: u32,
    pub greatest_digit: u32,
    pub is_distinct: bool,
}

impl Skyline {
    /// A state's lowest bits hold the tallest.
    fn height_bits(&self) -> u32 {
        self.greatest_digit.ilog2() + 1
    }
}

impl Machine for Skyline {
    fn states(&self) -> usize {
        (self.seen as usize + 1) << self.height_bits()
    }

    fn starts(&self) -> std::ops::Range<u32> {
        0..1
    }

    fn accepts(&self, _: u32, state: u32) -> bool {
        state >> self.height_bits() == self.seen
    }

    #[inline]
    fn moves<M: Mask>(&self, place: usize, state: u32, digits: M, mut visit: impl FnMut(M, u32)) {
        let bits = self.height_bits();
        let (seen, tallest) = (state >> bits, i64::from(state % (1 << bits)));
        let hidden = match self.is_distinct {
            // The earlier cells have used up all lower digits.
            true if tallest <= place as i64 => M::NONE,
            true => digits & M::below(tallest),
            false => digits & M::below(tallest + 1),
        };
        if !hidden.is_empty() {
            visit(hidden, state);
        }
        if seen < self.seen {
            for digit in (digits & !M::below(tallest + 1)).digits() {
                visit(M::digit(digit), (seen + 1) << bits | digit as u32);
            }
        }
    }
}
