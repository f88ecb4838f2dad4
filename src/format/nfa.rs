//! An automaton as Interactive Sudoku Solver packs it: one stream of bits, each field with its highest bit first.
//!
//! The header has the form, the widths of a state and of the alphabet, and the states that start and accept. A
//! record for each state then lists its moves, or in the second form has a mask of the symbols with one.

use base64::alphabet::URL_SAFE;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use itertools::{Itertools, chain};

use crate::model::{Automaton, Move, SEPARATOR, Shape, SymbolSet, ones};

pub(super) const BASE64: GeneralPurpose = GeneralPurpose::new(
    &URL_SAFE,
    GeneralPurposeConfig::new()
        .with_encode_padding(false)
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

const FORM_BITS: u32 = 2;
const WIDTH_BITS: u32 = 4;
const LISTS: u32 = 0;
const MASKS: u32 = 1;

/// ISS loads no more.
const MAX_STATES: usize = 4096;

/// A symbol may take no bits at all, so a short code can list any number of moves.
const MAX_LISTED: usize = 1 << 20;

struct Bits<'a> {
    bytes: &'a [u8],
    read: usize,
}

impl Bits<'_> {
    fn take(&mut self, width: u32) -> Option<u32> {
        let places = self.read..self.read + width as usize;
        let bit = |place: usize| Some(u32::from(self.bytes.get(place / 8)? >> (7 - place % 8) & 1));
        let number = places.clone().try_fold(0, |number, place| Some(number << 1 | bit(place)?))?;
        self.read = places.end;
        Some(number)
    }
}

fn bit_length(number: usize) -> u32 {
    usize::BITS - number.leading_zeros()
}

pub(super) fn decode(code: &[u8], shape: Shape) -> Result<Automaton, String> {
    let (starts, accepting, moves) = match code {
        [] => Default::default(),
        _ => unpack(&mut Bits { bytes: code, read: 0 }, shape)
            .ok_or("the automaton's code is damaged")?,
    };
    Automaton::new(starts, accepting, moves)
        .ok_or("the automaton has too many states or moves".into())
}

/// The states that start, those that accept, and the moves.
type Unpacked = (Vec<u32>, Vec<u32>, Vec<(u32, Move)>);

fn unpack(bits: &mut Bits, shape: Shape) -> Option<Unpacked> {
    let form = bits.take(FORM_BITS).filter(|&form| form <= MASKS)?;
    let state_bits = bits.take(WIDTH_BITS)? + 1;
    let symbol_count = bits.take(WIDTH_BITS)? + 1;
    let start_count = bits.take(state_bits)?;
    let mut accepting = (start_count..start_count + bits.take(state_bits)?).collect_vec();
    for start in (0..start_count).rev() {
        accepting.extend((bits.take(1)? == 1).then_some(start));
    }
    let head_bits = if form == LISTS { bits.take(WIDTH_BITS)? } else { symbol_count };
    let symbols = |symbol: usize| -> SymbolSet {
        match symbol.checked_sub(shape.digit_count()) {
            None => 1 << (symbol as i64 + shape.values().start()),
            Some(0) => SEPARATOR,
            Some(_) => 0,
        }
    };
    let mut moves = Vec::new();
    let mut from = 0;
    while head_bits > 0
        && moves.len() <= MAX_LISTED
        && let Some(head) = bits.take(head_bits)
    {
        let mut masked = ones(u64::from(head));
        for _ in 0..if form == LISTS { head } else { head.count_ones() } {
            let symbol = match form {
                LISTS => bits.take(bit_length(symbol_count as usize - 1))? as usize,
                _ => masked.next()?,
            };
            moves.push((from, Move { symbols: symbols(symbol), to: bits.take(state_bits)? }));
        }
        from += 1;
    }
    let is_padding = std::iter::from_fn(|| bits.take(1)).all(|bit| bit == 0);
    is_padding.then(|| ((0..start_count).collect(), accepting, moves))
}

/// In the form of lists. `None` if ISS could not load it.
pub(super) fn encode(automaton: &Automaton, shape: Shape) -> Option<Vec<u8>> {
    let starts = automaton.starts();
    let others = (0..automaton.state_count() as u32).filter(|state| !starts.contains(state));
    let (accepting, rest): (Vec<_>, Vec<_>) =
        others.partition(|&state| automaton.is_accepting(state));
    let order = chain!(starts, &accepting, &rest).copied().collect_vec();
    let mut numbers = vec![0; order.len()];
    order.iter().zip(0..).for_each(|(&state, number)| numbers[state as usize] = number);
    let symbol = |bit: usize| {
        if 1 << bit == SEPARATOR {
            shape.digit_count()
        } else {
            bit - *shape.values().start() as usize
        }
    };
    let record = |&state: &u32| {
        let known = SEPARATOR | shape.values().map(|value| 1 << value).sum::<SymbolSet>();
        let each = |own: &Move| {
            ones(own.symbols & known).map(symbol).zip(std::iter::repeat(numbers[own.to as usize]))
        };
        automaton.moves(state).iter().flat_map(each).collect_vec()
    };
    let records = order.iter().map(record).collect_vec();
    let symbol_count = records.iter().flatten().map(|&(symbol, _)| symbol + 1).fold(1, usize::max);
    let state_bits = bit_length(order.len());
    let count_bits = bit_length(records.iter().map(Vec::len).fold(0, usize::max));
    if order.len() > MAX_STATES || symbol_count > 1 << WIDTH_BITS || count_bits >= 1 << WIDTH_BITS {
        return None;
    }
    let mut bits = Vec::new();
    let mut put = |number: usize, width: u32| {
        bits.extend((0..width).rev().map(|bit| (number >> bit & 1) as u8))
    };
    put(LISTS as usize, FORM_BITS);
    put(state_bits as usize - 1, WIDTH_BITS);
    put(symbol_count - 1, WIDTH_BITS);
    put(starts.len(), state_bits);
    put(accepting.len(), state_bits);
    starts.iter().rev().for_each(|&start| put(automaton.is_accepting(start).into(), 1));
    put(count_bits as usize, WIDTH_BITS);
    for record in records {
        put(record.len(), count_bits);
        for (symbol, to) in record {
            put(symbol, bit_length(symbol_count - 1));
            put(to, state_bits);
        }
    }
    Some(
        bits.chunks(8)
            .map(|byte| byte.iter().zip((0..8).rev()).map(|(bit, place)| bit << place).sum())
            .collect(),
    )
}
