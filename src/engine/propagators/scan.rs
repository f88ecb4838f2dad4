//! A line that a small machine must accept, digit by digit. One pass finds the states that it can
//! reach, and a pass back the moves that lead on to the end, as in Pesant's regular constraint.

use std::hint::select_unpredictable;
use std::panic::RefUnwindSafe;

use super::domains::Spare;
use super::{Domains, Index, LIGHT, Mask, Narrowing, Propagator};
use crate::model::Shape;

pub(crate) trait Machine: Send + Sync + RefUnwindSafe {
    fn states(&self) -> usize;

    /// The states in which it may start.
    fn starts(&self) -> std::ops::Range<u32>;

    fn accepts(&self, start: u32, state: u32) -> bool;

    /// The most moves of one state, and of a whole pass if that is known.
    fn most_moves(&self, digits: usize) -> (usize, Option<u64>) {
        (digits + 1, None)
    }

    /// Visits each state that some of these digits lead to, at this place of the line. It may visit others,
    /// with no digit.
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
        if let (_, Some(moves @ ..=LIGHT)) = self.machine.most_moves(0) {
            return moves;
        }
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

/// A move that a pass has made.
#[derive(Clone, Copy, Default)]
pub(super) struct Step<M> {
    from: u32,
    to: u32,
    digits: M,
}

impl<A: Machine> Scan<A> {
    /// Whether a move is open is too hard to predict to ask, so each is written down and then kept or not.
    fn pass<M: Mask>(&self, start: u32, get: impl Fn(Index) -> M, spare: &mut Spare<M>) {
        // A stamp says before which cell a state was last met, and on the way back, where it last led to the end.
        let Spare { supported, steps, numbers: [reached, onward, ends, stamps], .. } = spare;
        let machine = &self.machine;
        let length = self.cells.len();
        stamps.clear();
        stamps.resize(2 * machine.states(), 0);
        for states in [&mut *reached, &mut *onward] {
            states.resize(states.len().max(machine.states() + 1), 0);
        }
        ends.splice(.., [0]);
        reached[0] = start;
        let mut reached_count = 1;
        let mut step_count = 0;
        for (place, &cell) in self.cells.iter().enumerate() {
            let (mask, stamp) = (get(cell), place as u32 + 1);
            let room = step_count + reached_count * machine.most_moves(mask.len()).0 + 1;
            steps.resize(steps.len().max(room), Step::default());
            let mut onward_count = 0;
            for &from in &reached[..reached_count] {
                machine.moves(place, from, mask, |digits, to| {
                    let is_open = !digits.is_empty();
                    let old = stamps[to as usize];
                    steps[step_count] = Step { from, to, digits };
                    step_count += usize::from(is_open);
                    onward[onward_count] = to;
                    onward_count += usize::from(is_open & (old != stamp));
                    stamps[to as usize] = select_unpredictable(is_open, stamp, old);
                });
            }
            ends.push(step_count as u32);
            std::mem::swap(reached, onward);
            reached_count = onward_count;
        }

        let slot = |place: usize, state: u32| 2 * state as usize + place % 2;
        let stamp = |place: usize| u32::MAX - place as u32;
        for &state in
            reached[..reached_count].iter().filter(|&&state| machine.accepts(start, state))
        {
            stamps[slot(length, state)] = stamp(length);
        }
        for place in (0..length).rev() {
            let mut kept = M::NONE;
            for &Step { from, to, digits } in &steps[ends[place] as usize..ends[place + 1] as usize]
            {
                let leads_on = stamps[slot(place + 1, to)] == stamp(place + 1);
                let own = &mut stamps[slot(place, from)];
                *own = select_unpredictable(leads_on, stamp(place), *own);
                kept |= digits & M::all_if(leads_on);
            }
            supported[place] |= kept;
        }
    }
}

/// Cuts a line into runs of one total. Its state is the total of the run so far.
pub(crate) struct Runs {
    pub total: u32,
    /// The last run may then go on into the first.
    pub is_loop: bool,
    /// How far a digit's number is above its value.
    pub shift: i64,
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
        let closing = i64::from(self.total - state) + self.shift;
        for digit in (digits & M::below(closing + 1)).digits() {
            visit(
                M::digit(digit),
                if digit == closing { 0 } else { state + (digit - self.shift) as u32 },
            );
        }
    }
}

/// Counts the skyscrapers that are seen. Its state is that count and the tallest so far.
pub(crate) struct Skyline {
    /// At most the greatest digit.
    pub seen: u32,
    pub greatest_digit: u32,
    /// Only where there is no 0.
    pub is_distinct: bool,
    /// The digits up to this one are never seen.
    pub ground: u32,
}

impl Skyline {
    pub fn new(shape: Shape, seen: u32, is_distinct: bool) -> Self {
        let ground = shape.shift() as u32;
        Self {
            seen,
            greatest_digit: shape.digit_count() as u32,
            is_distinct: is_distinct && ground == 0,
            ground,
        }
    }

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
        self.ground..self.ground + 1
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
