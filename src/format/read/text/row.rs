//! One line on its own: a border, a row or prose, and how it is most likely cut.

use itertools::Itertools;

use super::super::alphabet::{bare, is_blank};
use super::super::draft::whole_side;
use super::super::entry::Hints;
use super::clean::without_code;
use super::cut::{Cut, is_bar};

pub(super) struct Row {
    pub line: usize,
    pub text: String,
    pub cut: Cut,
    pub width: usize,
    /// Whether it is a row, perhaps a faulty one, rather than a title.
    pub is_gridlike: bool,
    pub has_bars: bool,
    /// The first marker that it writes a blank with, or a space for an empty cell.
    pub blank: Option<char>,
    /// Whether it has nothing but blanks of a kind that could as well be a border.
    pub is_doubtful: bool,
    /// The side of the puzzle that it could be on its own.
    pub whole: Option<usize>,
    /// How many of its symbols stand twice. A row has none, and a whole puzzle nearly always some.
    pub repeats: usize,
    pub gap_above: bool,
    pub border_above: Option<char>,
}

/// The character that a border is mostly drawn with. One blank marker alone may be a row instead.
pub(super) fn border(text: &str, symbols: &[char]) -> Option<char> {
    let is_own = text.starts_with("+---") && text.ends_with("---+");
    let is_stroke = |c| "-=_+*~.'`^/\\".contains(c) || ('\u{2500}'..='\u{259f}').contains(&c);
    let ink = text.chars().filter(|&c| !c.is_whitespace() && !is_bar(c, symbols));
    ink.clone().all(|c| is_stroke(c) && (is_own || !symbols.contains(&c))).then_some(())?;
    let is_row = ink.clone().all_equal_value().is_ok_and(is_blank) && !text.contains(":-");
    ink.sorted_unstable().dedup_with_count().max().map(|(_, look)| look).filter(|_| !is_row)
}

impl Row {
    pub fn new(line: usize, text: &str, hints: &Hints) -> Self {
        let symbols = hints.characters();
        let text = without_code(text, symbols);
        let likely = |cut: Cut| {
            let cells = cut.apply(&text, 0, symbols)?;
            let strays = strays(&cells, cells.len(), hints);
            let is_likely = cells.len() >= 4 && 3 * strays <= cells.len();
            (is_likely || matches!(cut, Cut::Fields | Cut::Characters))
                .then_some((cut, cells, strays))
        };
        let cuts = [Cut::Fields, Cut::Bars, Cut::Words, Cut::Characters];
        let (cut, cells, faults) =
            cuts.into_iter().find_map(likely).expect("any line has characters");
        let (width, bars) = (cells.len(), text.matches(|c| is_bar(c, symbols)).count());

        // An empty field at either end may be a margin.
        let inner = cells.strip_prefix(&[""]).unwrap_or(&cells);
        let inner = inner.strip_suffix(&[""]).unwrap_or(inner);
        let texts =
            inner.iter().map(|&cell| if cell.is_empty() { " " } else { bare(cell, width, hints) });
        let is_marker =
            |c: char| (is_blank(c) && c != 'X' || "0 ".contains(c)) && !symbols.contains(&c);
        let is_symbol = |text: &&str| !text.chars().all(is_marker);
        let blank = texts
            .clone()
            .filter(|text| !is_symbol(text))
            .max()
            .and_then(|text| text.chars().next());
        let is_doubtful = blank.is_none_or(|blank| "-_*+ ".contains(blank))
            && !texts.clone().any(|text| is_symbol(&text));
        let repeats = if width < 15 { 0 } else { texts.filter(is_symbol).duplicates().count() };
        let fits =
            |&side: &usize| strays(&cells, side, hints) <= usize::from(repeats > 1) * side / 2;
        let whole = whole_side(width)
            .filter(|side| hints.side.map_or_else(|| fits(side), |asked| asked == *side));

        let is_plain = |cell: &&str| {
            cell.chars().all(|c| c.is_ascii_digit() || is_blank(c) || symbols.contains(&c))
        };
        let is_picture = || {
            bars > 1
                && Cut::Words.apply(&text, 0, symbols).iter().flatten().all(|word| word.len() == 1)
        };
        let tolerance = if cut == Cut::Characters { width / 9 } else { (width + 3) / 8 };
        let is_lettered = || width >= 4 && faults <= tolerance && !is_wording(&cells, cut, repeats);
        let is_gridlike =
            (width > 0 && cells.iter().all(is_plain) || is_picture() || is_lettered())
                && !is_date(&text);
        // Beside written blanks, an empty field at the end is no cell.
        let width = width - usize::from(blank > Some(' ') && cells.last() == Some(&""));
        let (has_bars, gap_above, border_above) = (bars > 0, false, None);
        Self {
            line,
            text,
            cut,
            width,
            is_gridlike,
            has_bars,
            blank,
            is_doubtful,
            whole,
            repeats,
            gap_above,
            border_above,
        }
    }

    pub fn cells(&self, hints: &Hints) -> Vec<&str> {
        self.cut.apply(&self.text, 0, hints.characters()).unwrap_or_default()
    }

    /// Whether it is a number or a few, such as a year, a rating or a size.
    pub fn is_number(&self) -> bool {
        let is_number = |word: &str| word.parse::<f64>().is_ok() && !word.starts_with('.');
        self.width <= 6
            && self.text.split([' ', ',']).all(|word| word.is_empty() || is_number(word))
    }

    /// Whether it could be the columns' names: `1 2 3 …`, `0,1,2,…` or `A B C …`.
    pub fn names_columns(&self, hints: &Hints) -> bool {
        counts_up(self.cells(hints).into_iter().filter(|cell| !cell.is_empty()))
    }
}

/// How many texts could be no cell of a grid with this side: no blank, number or set of symbols.
fn strays(cells: &[&str], side: usize, hints: &Hints) -> usize {
    // Without digits, letters may count from A.
    let letters =
        if cells.iter().any(|cell| cell.starts_with(|c| ('1'..='9').contains(&c))) { 0 } else { 9 };
    let is_symbol =
        |c: char| match (hints.characters().iter().position(|&symbol| symbol == c), c.to_digit(36))
        {
            (Some(index), _) => index < side,
            (_, value) => value.map_or(side > 35 && c.is_numeric(), |value| {
                (1..=side + letters).contains(&(value as usize))
            }),
        };
    let fits = |text: &str| match text.parse::<usize>() {
        Ok(number) if number <= side && (text.len() == 1 || !text.starts_with('0')) => true,
        _ if text.len() == 1 => text.starts_with(|c| is_blank(c) || is_symbol(c)),
        _ if text.starts_with(['c', 'r']) && text.ends_with(char::is_numeric) => false,
        _ => text.chars().all(is_symbol) && text.chars().all_unique(),
    };
    cells.iter().filter(|cell| !fits(bare(cell, side, hints))).count()
}

/// Whether letters that could be symbols are rather words, or a spreadsheet's title.
fn is_wording(cells: &[&str], cut: Cut, repeats: usize) -> bool {
    let is_capitalised = |(a, b): (&&str, &&str)| ("A".."X").contains(a) && ("a".."x").contains(b);
    match cut {
        Cut::Characters => {
            cells.len() <= 35 && cells.iter().tuple_windows().any(is_capitalised)
                || repeats > 1 && cells.iter().unique().count() > cells.len().isqrt() + 2
        }
        _ => cells
            .iter()
            .filter(|cell| !cell.is_empty())
            .exactly_one()
            .is_ok_and(|cell| cell.len() > 3),
    }
}

fn is_date(text: &str) -> bool {
    let digits = |part: &str| if part.parse::<u32>().is_ok() { part.len() } else { 0 };
    let parts =
        || text.trim().split(['-', '.', '/', ':', ' ', 'T']).map(digits).take(7).collect_vec();
    text.matches(['-', '.', '/']).count() >= 2
        && matches!(parts()[..], [4, 2, 2] | [2, 2, 4] | [4, 2, 2, 2, 2, ..] | [2, 2, 4, 2, 2, ..])
}

/// Whether at least four names run from `0`, `1` or `A` without a break. In hexadecimal, A follows 9.
pub(super) fn counts_up<'a>(names: impl Iterator<Item = &'a str>) -> bool {
    let value = |name: &str| match name.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some(usize::from(letter % 32)),
        _ => name.trim_start_matches(['r', 'R', 'c', 'C']).parse().ok(),
    };
    let values = names.map(value).collect::<Option<Vec<_>>>().unwrap_or_default();
    let follows = |(a, b): (&usize, &usize)| b.checked_sub(*a) == Some(1) || (*a, *b) == (9, 1);
    values.len() >= 4 && values[0] <= 1 && values.iter().tuple_windows().all(follows)
}
