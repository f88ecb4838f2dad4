//! Killer Sudoku on one line, as forums pass it round. Both forms are 9×9, without givens.

use itertools::Itertools;

use super::sketch::{Sketch, grouped};
use crate::format::geometry::{cell_at, point};
use crate::format::read::entry::{Hints, Reading};
use crate::format::read::error::{Cause, Locator, Place, ReadError};
use crate::model::{Cell, RuleKind, Shape};

const SHAPE: Shape = Shape::CLASSIC;

/// Each stands at its direction from the middle of a 3×3.
const POINTERS: &str = "`^'< >,v.";
const TOTALS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij";

type Cages = Result<Vec<(RuleKind, Vec<Cell>)>, ReadError>;

pub(super) fn is_long(word: &str) -> bool {
    word.starts_with("3x3:") && word.split(':').nth(2) == Some("k")
}

/// One that is damaged counts too, so that it is refused rather than taken for a title.
pub(super) fn is_short(word: &str) -> bool {
    let pointers = word.bytes().filter(|byte| b"<>^".contains(byte)).count();
    let is_exact = || word.chars().all(|c| POINTERS.contains(c) || TOTALS.contains(c));
    let is_near = (40..200).contains(&word.len()) && 3 * pointers >= word.len();
    (is_near || word.len() == 81 && pointers > 0 && is_exact())
        && word.contains(char::is_alphanumeric)
}

pub(super) fn read(text: &str, start: Place, hints: &Hints) -> Reading {
    let rules = if text.contains(':') { long(text, start) } else { short(text, start) }?;
    let mut sketch = Sketch::new(9, hints).map_err(|cause| cause.at(start))?;
    for (kind, cells) in rules {
        let refuse = |fault| Cause::Part { part: "the killer string".into(), fault }.at(start);
        sketch.add(kind, &cells).map_err(refuse)?;
    }
    sketch.finish(None, start.line, hints).map_err(|cause| cause.at(start))
}

/// Each cell is 256 times its cage's total, plus the cage's number.
fn long(text: &str, start: Place) -> Cages {
    let locator = Locator::new(text, start.line);
    let at = |part| Place { column: start.column + locator.of(part).column - 1, ..start };
    let (mut rules, numbers) = match text.split_once(":k:") {
        Some(("3x3:", numbers)) => (Vec::new(), numbers),
        Some(("3x3:d", numbers)) => (vec![(RuleKind::Diagonal, Vec::new())], numbers),
        _ => return Err(Cause::symbol(text, "3x3::k: or 3x3:d:k:").at(start)),
    };
    let words = numbers.split_terminator(':');
    let found = words.clone().count();
    if found != 81 {
        return Err(Cause::PuzzleLength { found, expected: 81 }.at(start));
    }
    let refuse = |word| Cause::symbol(word, "256 times a total, plus a cage's number").at(at(word));
    let numbers: Vec<u16> =
        words.map(|word| word.parse().map_err(|_| refuse(word))).try_collect()?;
    let cages = grouped(SHAPE, numbers).into_iter().filter(|&(number, _)| number >= 256);
    if let Some((_, cells)) = cages.clone().duplicates_by(|(number, _)| number % 256).next() {
        let fault = "its cage has another total in an earlier cell".into();
        return Err(Cause::Part { part: cells[0].to_string(), fault }.at(start));
    }
    rules.extend(cages.map(|(number, cells)| (RuleKind::Cage((number / 256).into()), cells)));
    Ok(rules)
}

/// One cell of each cage has the total, and the others lead to it.
fn short(text: &str, start: Place) -> Cages {
    let found = text.chars().count();
    let Some(symbols) = text.chars().collect_array::<81>() else {
        return Err(Cause::PuzzleLength { found, expected: 81 }.at(start));
    };
    let refuse = |cell, expected| {
        let index = SHAPE.index(cell);
        let cause = Cause::symbol(&symbols[index].to_string(), expected);
        cause.at(Place { column: start.column + index, ..start })
    };
    let head = |mut cell: Cell| {
        for _ in 0..81 {
            let symbol = symbols[SHAPE.index(cell)];
            if let Some(total) = TOTALS.find(symbol) {
                return Ok((cell, total as u32));
            }
            let way = POINTERS.find(symbol).ok_or_else(|| refuse(cell, "a total or a pointer"))?;
            let [row, column] = point(cell);
            let next = cell_at([row + way as i32 / 3 - 1, column + way as i32 % 3 - 1], 9);
            cell = next.ok_or_else(|| refuse(cell, "a pointer that stays in the grid"))?;
        }
        Err(refuse(cell, "pointers that lead to a total, not round in a circle"))
    };
    let heads: Vec<_> = SHAPE.cells().map(head).try_collect()?;
    let cages = grouped(SHAPE, heads).into_iter();
    Ok(cages.map(|((_, total), cells)| (RuleKind::Cage(total), cells)).collect())
}
