//! One line on its own: how it is most likely cut, and whether it is a row or a title.

use std::ops::Range;

use itertools::Itertools;

use super::clean::without_code;
use super::cut::{Cut, is_bar};
use crate::format::Format;
use crate::format::read::alphabet::{bare, is_blank};
use crate::format::read::draft::Draft;
use crate::format::read::entry::{Hints, Reading};
use crate::format::read::error::{Locator, offset};
use crate::model::{Digit, DigitSet};

/// The side of the smallest grid with boxes.
pub(super) const MIN_SIDE: usize = 4;

/// Stands for a blank that is an empty cell.
pub(super) const EMPTY: char = ' ';

/// The longest plain row. A longer line with a bar may be a jigsaw.
const MAX_PLAIN: usize = 32;

#[derive(Debug, PartialEq)]
pub(super) struct Row {
    pub line: usize,
    pub text: String,
    pub cut: Cut,
    cells: Vec<Range<usize>>,
    /// Its cells, less any empty field that only ends the line.
    pub width: usize,
    /// Whether it is a row, perhaps a faulty one, rather than a title.
    pub is_gridlike: bool,
    pub has_bars: bool,
    /// A marker that it writes a blank with, or else [`EMPTY`] if it has such a cell.
    pub blank: Option<char>,
    /// Whether it has nothing but blanks of a kind that borders are drawn with too.
    pub may_be_border: bool,
    /// Whether it counts up as the columns' names do.
    pub names_columns: bool,
    /// The side of the puzzle that it could be on its own.
    pub whole: Option<usize>,
    /// How many of its symbols stand twice. A row has none, and a whole puzzle nearly always some.
    pub repeats: usize,
    pub gap_above: bool,
    pub border_above: Option<char>,
}

impl Row {
    /// The fast path, which gives what [`new`](Self::new) would: nine cells of a classic puzzle without
    /// a repeat, in one run or each apart.
    pub fn plain(line: usize, text: &[u8], hints: &Hints) -> Option<Self> {
        if text.len() > MAX_PLAIN || hints.symbols.is_some() || hints.side.is_some_and(|s| s != 9) {
            return None;
        }
        let mut cells = Vec::with_capacity(9);
        let mut seen = DigitSet::EMPTY;
        let mut blank = None;
        let mut bars = 0;
        for (place, &byte) in text.iter().enumerate() {
            match byte {
                b'1'..=b'9' => seen.insert(Digit::from_index((byte - b'1').into())),
                b'.' | b'0' => blank = blank.max(Some(byte.into())),
                b'|' => bars += 1,
                b' ' => {}
                _ => return None,
            }
            if byte != b'|' && byte != b' ' {
                cells.push(place..place + 1);
            }
        }
        let givens = text.iter().filter(|byte| (b'1'..=b'9').contains(byte)).count();
        let are_apart = || cells.windows(2).all(|pair| pair[0].end < pair[1].start);
        let cut = match text.len() {
            _ if cells.len() != 9 || givens != seen.len() => return None,
            9 => Cut::Characters,
            _ if bars <= 4 && are_apart() => Cut::Words,
            _ => return None,
        };
        let text = str::from_utf8(text).ok()?;
        Some(Self {
            line,
            text: text.into(),
            cut,
            width: 9,
            is_gridlike: true,
            has_bars: bars > 0,
            blank,
            may_be_border: false,
            names_columns: givens >= 8 && counts_up(cells.iter().map(|cell| &text[cell.clone()])),
            whole: None,
            repeats: 0,
            gap_above: false,
            border_above: None,
            cells,
        })
    }

    pub fn new(line: usize, text: &str, hints: &Hints) -> Self {
        let symbols = hints.characters();
        let text = without_code(text, symbols);
        let (cut, cells, strays) = likely_cut(&text, hints);
        let (given, blank) = givens_and_blank(&cells, hints);
        let repeats = repeats(&given);
        let has_bars = text.contains(|c| is_bar(c, symbols));

        let is_plain = |c: char| c.is_ascii_digit() || is_blank(c) || symbols.contains(&c);
        let is_plain = !cells.is_empty() && given.iter().all(|cell| cell.chars().all(is_plain));
        let is_picture = || has_bars && text.split(' ').all(|word| word.chars().nth(1).is_none());
        let is_lettered = || is_lettered(&given, cut, cells.len(), strays);

        let fits =
            |side| count_strays(&cells, side, hints) <= if repeats > 1 { side / 2 } else { 0 };
        let is_whole = |&side: &usize| hints.side.map_or_else(|| fits(side), |own| own == side);
        let ends_in_nothing = blank > Some(EMPTY) && cells.last() == Some(&"");
        let range = |cell: &&str| offset(&text, cell)..offset(&text, cell) + cell.len();
        Self {
            line,
            cut,
            cells: cells.iter().map(range).collect(),
            width: cells.len() - usize::from(ends_in_nothing),
            is_gridlike: (is_plain || is_picture() || is_lettered() || is_beside_map(&text))
                && !is_date(&text),
            has_bars,
            blank,
            may_be_border: given.is_empty() && blank.is_none_or(|blank| "-_*+ ".contains(blank)),
            names_columns: counts_up(cells.iter().copied().filter(|cell| !cell.is_empty())),
            whole: hints.whole_side(cells.len()).filter(is_whole),
            repeats,
            gap_above: false,
            border_above: None,
            text: text.to_string(),
        }
    }

    pub fn cells(&self) -> Vec<&str> {
        self.cells.iter().map(|range| &self.text[range.clone()]).collect()
    }

    pub fn first_cell(&self) -> Option<&str> {
        Some(&self.text[self.cells.first()?.clone()])
    }

    pub fn has_empty_cell(&self) -> bool {
        self.cells.iter().any(Range::is_empty)
    }

    /// Whether it is a number or a few, such as a year, a rating or a size.
    pub fn is_number(&self) -> bool {
        let is_number = |word: &str| word.parse::<f64>().is_ok() && !word.starts_with('.');
        self.text.split([' ', ',']).all(|word| word.is_empty() || is_number(word))
    }

    pub fn is_short_word(&self) -> bool {
        self.width <= 5 && !self.text.trim().contains([' ', ','])
    }

    /// Whether it is the columns' names, should the grid beside it have bars.
    pub fn is_caption(&self) -> bool {
        self.names_columns && !self.has_bars
    }

    /// A spaced line of sixteen with a repeat is more often a row with a slip.
    pub fn is_surely_whole(&self, hints: &Hints) -> bool {
        match self.whole {
            Some(side) if hints.side == Some(side) => true,
            Some(side) => self.repeats > 0 && (side > MIN_SIDE || self.cut == Cut::Characters),
            None => self.width > 36 && self.repeats > 4 && hints.side != Some(self.width),
        }
    }

    pub fn read_whole(&self, hints: &Hints) -> Reading {
        let cells = &self.cells()[..self.width];
        let locator = Locator::new(&self.text, self.line);
        let locate = &|index: usize| locator.of(cells.get(index).unwrap_or(&""));
        let spacing = self.cut.spacing();
        Draft { cells, boxes: None, format: Format::Line, spacing, locate }.read(hints)
    }
}

/// The first cut that gives enough texts which could be cells, those texts, and how many could not.
fn likely_cut<'a>(text: &'a str, hints: &Hints) -> (Cut, Vec<&'a str>, usize) {
    let attempt = |cut: Cut| {
        let cells = cut.apply(text, None, hints.characters())?;
        let is_sure = matches!(cut, Cut::Fields | Cut::Characters);
        if !is_sure && cells.len() < MIN_SIDE && hints.side != Some(cells.len()) {
            return None;
        }
        let strays = count_strays(&cells, cells.len(), hints);
        (is_sure || 3 * strays <= cells.len()).then_some((cut, cells, strays))
    };
    let cuts = [Cut::Fields, Cut::Bars, Cut::Words, Cut::Characters];
    cuts.into_iter().find_map(attempt).expect("any line has characters")
}

/// The cells that are not blank, and a marker of those that are.
fn givens_and_blank<'a>(cells: &[&'a str], hints: &Hints) -> (Vec<&'a str>, Option<char>) {
    let is_marker =
        |c: char| (is_blank(c) && c != 'X' || c == '0') && !hints.characters().contains(&c);
    // An empty field at either end may be a margin.
    let inner = cells.strip_prefix(&[""]).unwrap_or(cells);
    let inner = inner.strip_suffix(&[""]).unwrap_or(inner);
    let mut given = Vec::with_capacity(inner.len());
    let mut blank = None;
    for cell in inner {
        match bare(cell, cells.len(), hints) {
            _ if cell.is_empty() => blank = blank.max(Some(EMPTY)),
            text if text.chars().all(is_marker) => blank = blank.max(text.chars().next()),
            text => given.push(text),
        }
    }
    (given, blank)
}

fn repeats(given: &[&str]) -> usize {
    // Hashing would take longer than all the rest of a short row.
    if given.len() > 32 {
        return given.iter().duplicates().count();
    }
    let is_second =
        |index: &usize| given[..*index].iter().filter(|&&g| g == given[*index]).count() == 1;
    (1..given.len()).filter(is_second).count()
}

/// How many texts could be no cell of a grid with this side: no blank, number or set of symbols.
fn count_strays(cells: &[&str], side: usize, hints: &Hints) -> usize {
    // Without digits, letters may count from A.
    let has_digits = cells.iter().any(|cell| cell.starts_with(|c| ('1'..='9').contains(&c)));
    let greatest = side as u32 + if has_digits { 0 } else { 9 };
    let is_symbol = |c: char| match hints.characters().iter().position(|&symbol| symbol == c) {
        Some(index) => index < side,
        None if c == char::REPLACEMENT_CHARACTER => true,
        None => c.to_digit(36).map_or(side > 35 && c.is_numeric(), |n| (1..=greatest).contains(&n)),
    };
    let fits = |text: &str| match text.as_bytes() {
        &[byte] => byte == b'0' || is_blank(byte.into()) || is_symbol(byte.into()),
        [b'1'..=b'9', ..] if text.parse().is_ok_and(|number: usize| number <= side) => true,
        [b'c' | b'r', b'0'..=b'9', ..] => false,
        _ => text.chars().all(is_symbol) && text.chars().all_unique(),
    };
    cells.iter().filter(|cell| !fits(bare(cell, side, hints))).count()
}

/// Whether letters are a row's symbols, rather than words or a spreadsheet's title.
fn is_lettered(given: &[&str], cut: Cut, width: usize, strays: usize) -> bool {
    if width < MIN_SIDE {
        return false;
    }
    if cut != Cut::Characters {
        let is_title = matches!(given, [title] if title.len() > 3);
        return strays <= (width + 3) / 8 && !is_title;
    }
    let kinds = given.iter().filter(|&&cell| cell != "\u{fffd}").unique().count();
    let is_prose =
        given.len() > kinds + 1 && kinds > width.isqrt() + 1 && !given.contains(&"\u{fffd}");
    let is_capitalised = |pair: &[&str]| {
        pair[0].starts_with(char::is_uppercase) && pair[1].starts_with(char::is_lowercase)
    };
    // Above 35 symbols, the alphabet has both cases.
    let has_words = width <= 35 && given.windows(2).any(is_capitalised);
    let has_letters = given.iter().any(|cell| cell.starts_with(char::is_alphabetic));
    let has_accents = has_letters && given.contains(&"\u{fffd}");
    strays <= width / 9 && !is_prose && !has_words && !has_accents
}

/// Whether a row has as many labels beside it as it has cells.
fn is_beside_map(text: &str) -> bool {
    text.split_whitespace().collect_tuple().is_some_and(|(cells, labels): (&str, &str)| {
        cells.len() == labels.len()
            && cells.contains("..")
            && cells.chars().all(|c| c == '.' || c.is_ascii_digit())
    })
}

fn is_date(text: &str) -> bool {
    let parts = text.trim().split(['-', '.', '/', ' ', 'T']);
    let lengths = parts.take_while(|part| part.parse::<u16>().is_ok()).map(str::len).next_array();
    matches!(lengths, Some([4, 2, 2] | [2, 2, 4]))
        && (text.len() <= 11 || text.contains(':'))
        && text.contains(['-', '.', '/'])
}

/// Whether at least four names run from `0`, `1` or `A` without a break. In hexadecimal, A follows 9.
pub(super) fn counts_up<'a>(names: impl Iterator<Item = &'a str>) -> bool {
    let mut values = names.map(|name| match name.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some(usize::from(letter % 32)),
        _ => name.trim_start_matches(['r', 'R', 'c', 'C']).parse().ok(),
    });
    let Some(Some(first @ (0 | 1))) = values.next() else { return false };
    let follow = |last: usize, value| {
        (value == Some(last + 1) || last >= 9 && value == Some(last - 8)).then_some(last + 1)
    };
    values.try_fold(first, follow) >= Some(first + MIN_SIDE - 1)
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::seq::{IndexedRandom, SliceRandom};
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn a_plain_row_is_what_any_row_would_be() {
        let random = &mut ChaCha8Rng::seed_from_u64(1);
        let hints = &Hints::default();
        let gaps: [&[&str]; 4] = [&[""], &[" "], &[" ", " ", " ", " | ", "|"], &["", " ", "|"]];
        let mut plain_count = 0;
        for _ in 0..20_000 {
            let mut cells = *b"123456789";
            if random.random() {
                cells.shuffle(random);
            }
            for _ in 0..random.random_range(0..14) {
                cells[random.random_range(0..9)] = *b"....05".choose(random).unwrap();
            }
            let gaps = gaps.choose(random).unwrap();
            let mut text = gaps.choose(random).unwrap().to_string();
            for cell in cells {
                text.push(cell.into());
                text.push_str(gaps.choose(random).unwrap());
            }
            if let Some(row) = Row::plain(1, text.as_bytes(), hints) {
                assert_eq!(row, Row::new(1, &text, hints));
                plain_count += 1;
            }
        }
        assert!(plain_count > 5_000);
    }
}
