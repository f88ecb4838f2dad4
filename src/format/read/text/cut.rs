//! The ways to cut a line into cells. Each gives slices of it, empty for a blank that is not written.

use itertools::Itertools;

use super::{MAX_CELLS, Spacing, offset};

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Cut {
    /// At a spreadsheet's commas, semicolons or tabs.
    Fields,
    /// At bars, of which every cell has its own.
    Bars,
    /// At spaces and bars.
    #[default]
    Words,
    Characters,
    /// By position, for a picture in which a blank is a space.
    Columns,
}

/// The user's `symbols` are never taken for punctuation.
pub(super) fn is_bar(c: char, symbols: &[char]) -> bool {
    (matches!(c, '|' | '!' | ':' | '#') || !c.is_ascii() && "¦│┃║╎╏┆┇┊┋".contains(c))
        && !symbols.contains(&c)
}

impl Cut {
    /// The ways to cut one line alone. The first that [is likely](Self::is_likely) is taken.
    pub const LIKELY: [Self; 4] = [Self::Fields, Self::Bars, Self::Words, Self::Characters];

    pub fn is_likely(self, cells: usize, strays: usize) -> bool {
        matches!(self, Self::Fields | Self::Characters) || cells >= 4 && 3 * strays <= cells
    }

    pub fn spacing(self) -> Spacing {
        if self == Self::Characters { Spacing::Compact } else { Spacing::Spaced }
    }

    pub fn name(self) -> &'static str {
        ["as fields", "between bars", "by words", "by characters", "by position"][self as usize]
    }

    /// `None` where the line is not written this way. `side` is 0 where it is not known yet.
    pub fn apply<'a>(self, text: &'a str, side: usize, symbols: &[char]) -> Option<Vec<&'a str>> {
        let is_bar = |c| is_bar(c, symbols);
        let unquoted =
            |text: &'a str| text.trim().trim_matches(|c| c == '"' && !symbols.contains(&c)).trim();
        let words = || unquoted(text).split(|c: char| c.is_whitespace() || is_bar(c));
        let characters = || words().flat_map(|word| word.split_inclusive(|_| true));
        let mut cells: Vec<_> = match self {
            _ if let Some(cells) = nine_digits(text, self, symbols) => return Some(cells.into()),
            Self::Words => {
                return Some(words().filter(|w| !w.is_empty()).take(MAX_CELLS).collect());
            }
            Self::Characters => return Some(characters().take(MAX_CELLS).collect()),
            Self::Columns => return by_position(text, side, is_bar),
            Self::Fields if !text.bytes().any(|byte| b",;\t|".contains(&byte)) => return None,
            Self::Fields => {
                let is_piped =
                    !text.contains([' ', '.']) && text.split('|').all(|field| field.len() <= 2);
                let mut delimiters = ",;\t|".chars().take(3 + usize::from(is_piped));
                let delimiter = delimiters.find(|&d| text.matches(d).count() > 2)?;
                text.split(delimiter).take(MAX_CELLS).map(unquoted).collect()
            }
            Self::Bars if !text.contains(is_bar) => return None,
            Self::Bars => text.split(is_bar).take(MAX_CELLS).collect(),
        };
        if self == Self::Bars {
            // Among spaces, bars that touch are one heavy bar. A frame has nothing outside it.
            let (last, is_spaced) = (cells.len() - 1, text.trim().contains(' '));
            let is_open =
                [cells.len(), cells.len() + 1].contains(&side) || side == 0 && cells.len() == 9;
            let is_framed =
                last > 0 && cells[0].trim().is_empty() && cells[last].trim().is_empty() && !is_open;
            cells = cells[usize::from(is_framed)..=last - usize::from(is_framed)].to_vec();
            cells.retain(|cell| !is_spaced || !cell.is_empty() || offset(text, cell) == text.len());
            cells.iter_mut().for_each(|cell| *cell = cell.trim());
        }
        // Tabs also indent, and they and bars set stacks apart.
        let is_stack = |cell: &&str| cell.contains(' ') || *cell == "|";
        (self == Self::Fields && !text.contains('\t') || !cells.iter().any(is_stack))
            .then_some(cells)
    }
}

/// The fast path: nine digits or dots, all set apart alike or in threes, with bars only at stacks.
pub(super) fn nine_digits<'a>(text: &'a str, cut: Cut, symbols: &[char]) -> Option<[&'a str; 9]> {
    (symbols.is_empty() && matches!(cut, Cut::Fields | Cut::Words | Cut::Characters))
        .then_some(())?;
    let (mut cells, mut count, mut is_open) = ([""; 9], 0, true);
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'0'..=b'9' | b'.' if count < 9 && (is_open || cut == Cut::Characters) => {
                (cells[count], count, is_open) = (&text[at..at + 1], count + 1, false);
            }
            b',' if cut == Cut::Fields && !is_open && count < 9 => is_open = true,
            _ if cut == Cut::Fields => return None,
            b' ' | b'|' if count % 3 == 0 || byte == b' ' && cut == Cut::Words => is_open = true,
            _ => return None,
        }
    }
    (count == 9).then_some(cells)
}

/// Each stack between two bars has evenly pitched cells. Without a frame there is one more stack at
/// each end, and the first may start before the line does.
fn by_position(text: &str, side: usize, is_bar: impl Fn(char) -> bool + Copy) -> Option<Vec<&str>> {
    let pieces = text.split(is_bar).take(side + 3).collect_vec();
    let &[first, ref inner @ .., last] = &pieces[..] else { return None };
    let width = inner.iter().map(|piece| piece.chars().count()).all_equal_value().ok()?;
    let is_framed = first.trim().is_empty() && last.trim().is_empty() && inner.len() > 1;
    let stacks = if is_framed && side.is_multiple_of(inner.len()) { inner } else { &pieces };
    let is_box = |&size: &usize| size > 1 && size.abs_diff(stacks.len()) <= 2;
    let size =
        Some(side / stacks.len()).filter(is_box).filter(|size| size * stacks.len() == side)?;
    let pitch = (1..=5).find(|pitch| (size * pitch).abs_diff(width) <= 1)?;
    let mut cells = Vec::with_capacity(side);
    for stack in stacks {
        let shift =
            if cells.is_empty() { width as isize - stack.chars().count() as isize } else { 0 };
        let mut own = vec![&stack[..0]; size];
        for word in stack.split(' ').flat_map(|word| word.split_inclusive(move |_| pitch == 1)) {
            let column = stack[..offset(stack, word)].chars().count().checked_add_signed(shift)?;
            *own.get_mut(column / pitch).filter(|cell| cell.is_empty())? = word;
        }
        cells.extend(own);
    }
    Some(cells)
}
