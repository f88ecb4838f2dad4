//! The diagrams of rules that read a line digit by digit.

use std::cmp::Ordering;

use itertools::Itertools;

use crate::engine::propagators::{Diagram, Machine};
use crate::model::{Automaton, Digit, DigitSet, SEPARATOR, Shape};

/// A separator is read after each number of cells in `cuts`.
pub(super) fn of_automaton(
    shape: Shape,
    automaton: &Automaton,
    length: usize,
    cuts: &[u32],
) -> Diagram {
    let past_cuts = |cells: usize, states: Vec<u32>| {
        let separators = cuts.iter().filter(|&&cut| cut as usize == cells);
        separators.fold(states, |states, _| automaton.after(&states, SEPARATOR))
    };
    let is_cut = (1..=length as u32).map(|cells| cuts.contains(&cells)).collect_vec();
    let moves = |place: usize, &state: &u32, moves: &mut Vec<(u64, u32)>| {
        for own in automaton.moves(state) {
            let digits = own.symbols >> shape.values().start() & shape.digits().bits() as u64;
            if is_cut[place] {
                moves.extend(past_cuts(place + 1, vec![own.to]).into_iter().map(|to| (digits, to)));
            } else {
                moves.push((digits, own.to));
            }
        }
    };
    let starts = past_cuts(0, automaton.starts().to_vec());
    Diagram::unroll(length, starts, moves, |&state| automaton.is_accepting(state))
}

/// For a machine of at most 16 digits.
pub(crate) fn of_machine(shape: Shape, machine: &impl Machine, length: usize) -> Diagram {
    let all = shape.digits().bits() as u16;
    let moves = |place, &(start, state): &(u32, u32), moves: &mut Vec<_>| {
        machine.moves(place, state, all, |digits, next| moves.push((digits.into(), (start, next))));
    };
    let starts = machine.starts().map(|start| (start, start)).collect();
    Diagram::unroll(length, starts, moves, |&(start, state)| machine.accepts(start, state))
}

/// The state is the tallest so far, until one is hidden.
pub(super) fn hidden_skyscraper(
    shape: Shape,
    length: usize,
    hidden: i64,
    is_distinct: bool,
) -> Diagram {
    let step = |_, &tallest: &Option<i64>, digit| match tallest {
        Some(tallest)
            if is_distinct && (digit == tallest || digit == hidden && digit > tallest) =>
        {
            None
        }
        Some(tallest) if digit >= tallest => Some(Some(digit)),
        Some(_) => (digit == hidden).then_some(None),
        None => (!is_distinct || digit != hidden).then_some(None),
    };
    Diagram::of_steps(length, shape.digit_count(), Some(0), step, Option::is_none)
}

/// The state is how many cells of the sum are left, and what they must make.
pub(crate) fn x_sum(shape: Shape, length: usize, total: i64) -> Diagram {
    let step = |place, &(left, lacking): &(i64, i64), digit| {
        let value = digit - shape.shift();
        match (if place == 0 { value } else { left }, place) {
            (0, 0) => None,
            (0, _) => Some((0, lacking)),
            (left, _) => Some((left - 1, lacking - value)).filter(|_| value <= lacking),
        }
    };
    Diagram::of_steps(length, shape.digit_count(), (0, total), step, |&state| state == (0, 0))
}

/// Labels come up in order from 1, and the last is `count`.
pub(super) fn first_in_order(shape: Shape, length: usize, count: i64) -> Diagram {
    let step = |_, &last: &i64, label: i64| (label <= last + 1).then_some(last.max(label));
    Diagram::of_steps(length, shape.digit_count(), 0, step, |&last| last == count)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Comparing {
    Equal,
    /// The first line's digit waits for the second's.
    Pending(i64),
    Settled,
}

/// Two lines of one length, with their cells in turn, compare in one of some ways. With a `head`, a further
/// cell goes first, and they need only do so if it holds that digit.
pub(super) fn comparison(
    shape: Shape,
    head: Option<i64>,
    length: usize,
    allows: fn(Ordering) -> bool,
) -> Diagram {
    let step = |place, &state: &Comparing, digit: i64| match (state, head) {
        (_, Some(head)) if place == 0 => {
            Some(if digit == head { state } else { Comparing::Settled })
        }
        (Comparing::Equal, _) => Some(Comparing::Pending(digit)),
        (Comparing::Pending(first), _) if first == digit => Some(Comparing::Equal),
        (Comparing::Pending(first), _) => allows(first.cmp(&digit)).then_some(Comparing::Settled),
        (Comparing::Settled, _) => Some(state),
    };
    let accepts = |&state: &Comparing| state == Comparing::Settled || allows(Ordering::Equal);
    let length = usize::from(head.is_some()) + 2 * length;
    Diagram::of_steps(length, shape.digit_count(), Comparing::Equal, step, accepts)
}

/// Cells in a ring never run through one set of digits, the other, the first and the other again.
pub(super) fn unalternating(shape: Shape, length: usize, sets: [DigitSet; 2]) -> Diagram {
    let step = |_, &(runs, last): &(u8, Option<usize>), digit| match sets
        .iter()
        .position(|set| set.contains(Digit::from_index(digit as usize - 1)))
    {
        own if own.is_none() || own == last => Some((runs, last)),
        own => (runs < 3).then_some((runs + 1, own)),
    };
    Diagram::of_steps(length, shape.digit_count(), (0, None), step, |_| true)
}
