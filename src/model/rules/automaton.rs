//! A finite automaton over digits, and its words: `start=0 accept=1 0:1:0 0:2:1 1:1:1`.

use std::collections::HashMap;
use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use itertools::{Itertools, chain};
use rustc_hash::FxBuildHasher;

use super::error::Fault;
use crate::model::{Lists, Shape, excerpt, ones};

/// Bit `v` stands for the digit with the value `v`.
pub(crate) type SymbolSet = u64;

/// The symbol between two parts of a list.
pub(crate) const SEPARATOR: SymbolSet = 1 << 63;

/// Each value is written as one figure or letter.
pub(super) const VALUES: u32 = 36;

pub(super) const MAX_STATES: usize = 1 << 16;
pub(super) const MAX_MOVES: usize = 1 << 18;

/// A machine that reads digits one by one, and accepts them or not. See [`Rule::from_machine`](super::Rule::from_machine).
#[derive(Clone, Debug)]
pub struct Automaton(Arc<Table>);

#[derive(Debug)]
struct Table {
    starts: Vec<u32>,
    accepting: Vec<u32>,
    moves: Lists<Move>,
    move_count: usize,
    /// One automaton may serve hundreds of rules, which are hashed often.
    hash: u64,
}

/// A way out of a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Move {
    pub symbols: SymbolSet,
    pub to: u32,
}

impl Automaton {
    /// Each move comes with the state that it leaves. `None` if they pass the limits.
    pub(crate) fn new(
        mut starts: Vec<u32>,
        mut accepting: Vec<u32>,
        mut moves: Vec<(u32, Move)>,
    ) -> Option<Self> {
        for states in [&mut starts, &mut accepting] {
            states.sort_unstable();
            states.dedup();
        }
        moves.retain(|(_, own)| own.symbols != 0);
        moves.sort_unstable_by_key(|&(from, own)| (from, own.to));
        moves.dedup_by(|(from, later), (same, kept)| {
            let is_parallel = (*from, later.to) == (*same, kept.to);
            kept.symbols |= if is_parallel { later.symbols } else { 0 };
            is_parallel
        });
        let in_moves = moves.iter().map(|&(from, own)| from.max(own.to));
        let last = chain(&starts, &accepting).copied().chain(in_moves).fold(0, u32::max);
        if last as usize >= MAX_STATES || moves.len() > MAX_MOVES {
            return None;
        }
        let hash = FxBuildHasher.hash_one((&starts, &accepting, &moves));
        let move_count = moves.len();
        let mut rest = moves.into_iter().peekable();
        let leaving = |state| {
            rest.peeking_take_while(|&(from, _)| from == state).map(|(_, own)| own).collect_vec()
        };
        let moves = (0..=last).map(leaving).collect();
        Some(Self(Table { starts, accepting, moves, move_count, hash }.into()))
    }

    pub(super) fn accepting_nothing() -> Self {
        Self::new(Vec::new(), Vec::new(), Vec::new()).expect("it is small")
    }

    /// The states of a user's machine that so many digits can reach.
    pub(super) fn explore<S: Clone + Eq + Hash>(
        shape: Shape,
        length: usize,
        start: S,
        mut step: impl FnMut(&S, i32) -> Option<S>,
        mut accepts: impl FnMut(&S) -> bool,
    ) -> Result<Self, Fault> {
        if *shape.values().end() >= i64::from(VALUES) {
            return Err(Fault::Needs("digits up to 35"));
        }
        let mut numbers = HashMap::from([(start.clone(), 0)]);
        let mut states = vec![start];
        let mut moves = Vec::new();
        let mut explored = 0;
        for _ in 0..length {
            for from in std::mem::replace(&mut explored, states.len())..states.len() {
                for value in shape.values() {
                    let Some(next) = step(&states[from], value as i32) else { continue };
                    let to = *numbers.entry(next).or_insert_with_key(|next| {
                        states.push(next.clone());
                        states.len() as u32 - 1
                    });
                    moves.push((from as u32, Move { symbols: 1 << value, to }));
                }
                if states.len() > MAX_STATES {
                    return Err(Fault::LargeAutomaton);
                }
            }
        }
        let accepting = states.iter().positions(&mut accepts).map(|state| state as u32).collect();
        Self::new(vec![0], accepting, moves).ok_or(Fault::LargeAutomaton)
    }

    pub(crate) fn starts(&self) -> &[u32] {
        &self.0.starts
    }

    pub(crate) fn is_accepting(&self, state: u32) -> bool {
        self.0.accepting.binary_search(&state).is_ok()
    }

    pub(crate) fn state_count(&self) -> usize {
        self.0.moves.len()
    }

    pub(crate) fn move_count(&self) -> usize {
        self.0.move_count
    }

    pub(crate) fn moves(&self, state: u32) -> &[Move] {
        &self.0.moves[state as usize]
    }

    /// All that any move reads.
    pub(crate) fn symbols(&self) -> SymbolSet {
        self.0.moves.iter().flatten().fold(0, |all, own| all | own.symbols)
    }

    /// The states that one symbol leads to from these.
    pub(crate) fn after(&self, states: &[u32], symbol: SymbolSet) -> Vec<u32> {
        let moves = states.iter().flat_map(|&state| self.moves(state));
        moves
            .filter(|own| own.symbols & symbol != 0)
            .map(|own| own.to)
            .sorted_unstable()
            .dedup()
            .collect()
    }

    pub(super) fn accepts(&self, symbols: impl Iterator<Item = SymbolSet>) -> bool {
        let reached =
            symbols.fold(self.starts().to_vec(), |states, symbol| self.after(&states, symbol));
        reached.into_iter().any(|state| self.is_accepting(state))
    }

    pub(super) fn from_words<'a>(
        words: impl Iterator<Item = (&'a str, usize)>,
    ) -> Result<Self, Fault> {
        let mut starts = Vec::new();
        let mut accepting = Vec::new();
        let mut moves = Vec::new();
        for (word, place) in words {
            let added = match word.split_once('=') {
                Some(("start", state)) => state.parse().ok().map(|state| starts.push(state)),
                Some(("accept", state)) => state.parse().ok().map(|state| accepting.push(state)),
                _ => read_move(word).map(|own| moves.push(own)),
            };
            let expected = "start=STATE, accept=STATE, or a move such as 0:135:1";
            added.ok_or_else(|| Fault::Word { place, found: excerpt(word), expected })?;
        }
        Self::new(starts, accepting, moves).ok_or(Fault::LargeAutomaton)
    }
}

fn read_move(word: &str) -> Option<(u32, Move)> {
    let (from, symbols, to) = word.split(':').collect_tuple()?;
    let bit = |symbol: char| match symbol {
        '/' => Some(SEPARATOR),
        _ => symbol.to_digit(VALUES).map(|value| 1 << value),
    };
    let symbols = symbols.chars().try_fold(0, |all, symbol| Some(all | bit(symbol)?))?;
    Some((from.parse().ok()?, Move { symbols, to: to.parse().ok()? })).filter(|_| symbols != 0)
}

/// Each word comes after a space.
impl fmt::Display for Automaton {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.starts().iter().try_for_each(|state| write!(f, " start={state}"))?;
        self.0.accepting.iter().try_for_each(|state| write!(f, " accept={state}"))?;
        let symbol = |bit| char::from_digit(bit as u32, VALUES).unwrap_or('/').to_ascii_uppercase();
        for (from, moves) in self.0.moves.iter().enumerate() {
            for &Move { symbols, to } in moves {
                write!(f, " {from}:{}:{to}", ones(symbols).map(symbol).format(""))?;
            }
        }
        Ok(())
    }
}

impl PartialEq for Automaton {
    fn eq(&self, other: &Self) -> bool {
        let (a, b) = (&*self.0, &*other.0);
        Arc::ptr_eq(&self.0, &other.0)
            || (a.hash, &a.starts, &a.accepting) == (b.hash, &b.starts, &b.accepting)
                && a.moves.iter().eq(b.moves.iter())
    }
}

impl Eq for Automaton {}

impl Hash for Automaton {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.hash);
    }
}
