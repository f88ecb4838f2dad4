//! Lines that hold a whole puzzle as one run of characters, perhaps among other words.

use itertools::Itertools;

use super::clean::{LONGER_THAN_A_ROW, closing_comment};
use crate::format::read::alphabet::is_blank;
use crate::format::read::beside::{Beside, numbers};
use crate::format::read::entry::{Entry, Hints, Reading, whole_side};
use crate::format::read::error::{Cause, Locator, Place, ReadError};
use crate::format::read::role::Role;
use crate::format::read::run::read_run;
use crate::model::{Cell, Digit};

/// Beside other words, a run of cells this long is a damaged puzzle, not a rating or a date.
const LONGER_THAN_A_FIELD: usize = 40;

/// The sides whose runs only their length and their digits tell from a name or a number.
const SMALL_SIDES: [usize; 2] = [4, 6];

/// The most cells that a small puzzle may lack or have too many, and still be known for one.
const MAX_DAMAGE: usize = 2;

/// The lengths of MD5 and SHA hashes in hexadecimal.
const HASH_LENGTHS: [usize; 4] = [32, 40, 64, 128];

/// The puzzle on a line, or `None` if nothing there is close to one. `text` is the cleaned line.
pub(super) fn read(line: &str, text: &str, number: usize, hints: &Hints) -> Option<Reading> {
    // The pencil marks of a 2×2 or a 3×3 are shorter than any other run.
    if hints.side.is_some_and(|side| side < SMALL_SIDES[0] && side.pow(3) == text.chars().count())
        && !text.contains([' ', ','])
        && !text.starts_with("+---")
    {
        return Some(read_run(text, Place { line: number, column: 1 }, hints));
    }
    let shortest = SMALL_SIDES[0].pow(2) - MAX_DAMAGE;
    text.split(' ').find(|word| word.len() >= shortest && !word.starts_with("+---"))?;
    let locator = Locator::new(text, number);
    if let Some((cells, deleted)) = with_progress(text) {
        let reading = read_run(&cells.replace('+', ""), locator.of(cells), hints);
        return Some(reading.and_then(|entry| numbers(deleted).try_fold(entry, delete)));
    }
    let words = words(text, hints.characters());
    let runs = runs(&words, hints);
    // The solution, or a placeholder for it, may stand before the puzzle.
    let is_partly_filled = |run: &&str| !run.chars().map(|c| c == '0' || is_blank(c)).all_equal();
    let puzzles = runs.iter().copied().filter(is_partly_filled);
    let puzzles = puzzles.max_set_by_key(|run| run.len().min(LONGER_THAN_A_ROW));
    let stump = || words.iter().find(|word| word.contains("..") && is_run(word, 5, hints));
    let run = *puzzles.first().or(runs.first().and(stump())).or(runs.first())?;

    let mut beside = Beside::default();
    words.iter().for_each(|word| beside.add_neighbour(run, word));
    let (before, after) = text.split_once(run).unwrap_or_default();
    for words in [before, after, closing_comment(line).unwrap_or_default()] {
        beside.mentions.add_free_text(words);
    }
    let start = locator.of(run);
    let reading = beside.apply(read_run(run, start, hints), hints);
    Some(reading.and_then(|entry| match puzzles.iter().find(|&&other| other != run) {
        Some(other) => Err(second_run(other, locator.of(other), hints)),
        None if is_partly_filled(&run) => Ok(entry),
        None => {
            let others = words.iter().filter(|word| word.len() != run.len());
            others.for_each(|word| beside.add(Role::Other, "", word));
            beside.check_solved(Ok(entry))
        }
    }))
}

fn words<'a>(text: &'a str, symbols: &[char]) -> Vec<&'a str> {
    let is_separator =
        |c: char| (c.is_whitespace() || ",;:|\"'=/&#()[]<>".contains(c)) && !symbols.contains(&c);
    // In a link, a question mark may stand before the puzzle.
    let last_part = |word: &'a str| match word.rsplit_once('?') {
        Some((page, cells)) if cells.len() == 81 && !page.is_empty() => cells,
        _ => word,
    };
    text.split(is_separator).filter(|word| !word.is_empty()).map(last_part).collect()
}

/// The words that are whole grids, or nearly.
fn runs<'a>(words: &[&'a str], hints: &Hints) -> Vec<&'a str> {
    let is_whole = |word: &&str| match words {
        [only] if hints.side == Some(only.chars().count()) => false,
        [only] => is_run(only, LONGER_THAN_A_ROW, hints),
        _ => is_run(word, LONGER_THAN_A_FIELD, hints) || is_small(word, 0, hints),
    };
    let runs = words.iter().copied().filter(is_whole).collect_vec();
    if !runs.is_empty() || words.len() == 1 {
        return runs;
    }
    words.iter().copied().filter(|word| is_small(word, MAX_DAMAGE, hints)).collect()
}

fn second_run(run: &str, start: Place, hints: &Hints) -> ReadError {
    read_run(run, start, hints).err().unwrap_or_else(|| Cause::SecondOnLine.at(start))
}

/// Whether a word is mostly cells, and is no hash, border or set of pencil marks.
fn is_run(word: &str, shortest: usize, hints: &Hints) -> bool {
    let symbols = hints.characters();
    let length = word.chars().count();
    if length < shortest {
        return false;
    }
    let percent =
        |test: &dyn Fn(char) -> bool| 100 * word.chars().filter(|&c| test(c)).count() / length;
    let is_cell = |c: char| {
        c.is_ascii_digit()
            || is_blank(c)
            || symbols.contains(&c)
            || c == char::REPLACEMENT_CHARACTER
    };
    let is_hash = HASH_LENGTHS.contains(&length)
        && !hints.owns(word)
        && word.chars().all(|c| c.is_ascii_hexdigit())
        && percent(&char::is_alphabetic) > 2;
    let is_border = !word.contains(|c: char| c.is_alphanumeric() || symbols.contains(&c))
        && percent(&|c| c == '.' || c == '_' && length == 81) < 90;
    let has_few_symbols = |side: usize| word.chars().unique().count() <= side + 2;
    let is_lettered = || {
        (percent(&is_blank) >= 25
            || whole_side(length).is_some_and(has_few_symbols)
            || length >= 144)
            && percent(&|c| is_cell(c) || c.is_alphanumeric()) >= 90
    };
    (percent(&is_cell) >= 85 || is_lettered())
        && (length == 81 || !word.chars().all_unique())
        && !is_hash
        && !is_border
}

/// Whether a word is a 4×4 or a 6×6, with at most so many cells missing, added or mistyped.
fn is_small(word: &str, damage: usize, hints: &Hints) -> bool {
    let length = word.chars().count();
    // A dash is a blank only among others, since dates and names have them too.
    let has_dashes = word.contains("---") || word.contains("***");
    let is_blank = |c| c == '.' || c == '_' || has_dashes && (c == '-' || c == '*');
    let is_of_side = |&side: &usize| {
        let is_symbol = |c: char| hints.characters().iter().take(side).contains(&c);
        let fits = |&c: &char| is_blank(c) || is_symbol(c) || c.is_digit(side as u32 + 1);
        length.abs_diff(side * side) + word.chars().filter(|c| !fits(c)).count() <= damage
    };
    // A word with a few digits, or a number, has no blanks to speak of.
    let blanks = word.chars().filter(|&c| is_blank(c) || c == '0').count();
    let is_in_grid = |c: char| c.is_ascii_digit() || is_blank(c);
    let is_likely = 4 * blanks >= length || length > 30 && word.chars().all(is_in_grid);
    SMALL_SIDES.iter().any(is_of_side)
        && (damage == 0 || is_likely || word.contains(".."))
        && word.contains(|c: char| c.is_ascii_digit() || hints.characters().contains(&c))
}

/// The cells and the deleted candidates of HoDoKu's `:technique:digits:cells:deleted:…`, or of those two
/// alone. There a `+` marks the digit after it as a player's.
fn with_progress(text: &str) -> Option<(&str, &str)> {
    let text = text.trim();
    let is_library =
        |fields: &&str| fields.get(..4).is_some_and(|code| code.parse::<u16>().is_ok());
    if let Some(fields) = text.strip_prefix(':').filter(is_library) {
        return fields.split(':').chain([""]).skip(2).next_tuple();
    }
    let (cells, deleted) = text.split(':').chain([""]).next_tuple()?;
    let is_marked = |piece: &str| piece.starts_with(|c| ('1'..='9').contains(&c));
    let is_progress = cells.contains('+')
        && cells.split('+').skip(1).all(is_marked)
        && cells.bytes().filter(|&byte| byte != b'+').count() == 81
        && cells.bytes().all(|byte| byte.is_ascii_digit() || b".+".contains(&byte));
    is_progress.then_some((cells, deleted))
}

/// A deleted candidate is written as its digit, row and column.
fn delete(mut entry: Entry, code: usize) -> Reading {
    let puzzle = &mut entry.puzzle;
    let parts @ [digit, row, column] = [code / 100, code / 10 % 10, code % 10];
    if parts.iter().any(|part| !(1..=puzzle.shape().side()).contains(part)) {
        let cause = Cause::symbol(&code.to_string(), "a digit, a row and a column");
        return Err(cause.on_line(entry.line));
    }
    let cell = Cell::new(row as u8 - 1, column as u8 - 1);
    if puzzle.given(cell).is_none() {
        puzzle.set_marks(cell, puzzle.marks(cell) - Digit::from_index(digit - 1).into());
    }
    Ok(entry)
}
