//! A setter's edits, which keep what they do not speak of, and the pictures of the board. Only the page uses them.

use js_sys::Error;
use serde_json::json;
use sudoku_chain::{self as sc, Cell, Digit, DigitSet, Picture, Rule, RuleKind, Shape};
use wasm_bindgen::prelude::*;

use crate::invalid;
use crate::puzzle::Puzzle;

const PARITIES: [&str; 2] = ["even", "odd"];

#[wasm_bindgen]
impl Puzzle {
    /// With a given in these cells, or with 0 a blank. Their pencil marks stay beneath it.
    pub fn typed(&self, cells: &[u32], number: u8) -> Result<Self, Error> {
        let mut puzzle = self.puzzle.clone();
        let given = Digit::new(number).filter(|&digit| puzzle.shape().digits().contains(digit));
        for &index in cells {
            let cell = self.cell(index)?;
            puzzle = with_cell(&puzzle, cell, given, allowed(&puzzle, cell))?;
        }
        Ok(self.like(puzzle))
    }

    /// Makes cells `odd` or `even`, or with anything else frees them.
    pub fn with_parity(&self, cells: &[u32], parity: &str) -> Result<Self, Error> {
        let mut puzzle = self.puzzle.clone();
        let digits = of_parity(puzzle.shape(), parity);
        for &index in cells {
            let cell = self.cell(index)?;
            puzzle = with_cell(&puzzle, cell, puzzle.given(cell), digits)?;
        }
        Ok(self.like(puzzle))
    }

    /// Some rules in place of others. A rule about all neighbours goes on exempting just those with a sign.
    pub fn changed(&self, old: Vec<String>, new: Vec<String>) -> Result<Self, Error> {
        let old = Rule::parse_all(old).map_err(invalid)?;
        let new = Rule::parse_all(new).map_err(invalid)?;
        let before = Vec::from_iter(self.puzzle.rules().cloned());
        let follows_signs = |rule: &Rule| {
            signed(&rule.kind, &before).is_some_and(|cells| edges(&cells) == edges(&rule.cells))
        };
        let kept = before.iter().filter(|rule| !old.contains(rule));
        let after = Vec::from_iter(kept.chain(&new).cloned());
        let updated = after.iter().map(|rule| match signed(&rule.kind, &after) {
            Some(cells) if follows_signs(rule) || new.contains(rule) && rule.cells.is_empty() => {
                Rule::new(rule.kind.clone(), cells)
            }
            _ => rule.clone(),
        });

        let mut base = self.puzzle.clone();
        if old.contains(&RuleKind::Latin.into()) {
            base = with_boxes(&base)?;
        }
        // A region cannot go before the lines that pass through it.
        let mut own = Vec::from_iter(base.rules().cloned());
        own.sort_by_key(|rule| rule.kind == RuleKind::Region);
        let bare = own.iter().try_fold(base, |puzzle, rule| puzzle.without_rule(rule));
        Ok(self.like(bare.and_then(|bare| bare.with_rules(updated)).map_err(invalid)?))
    }

    /// The picture without any digit, where each cell lies in it, and each rule in words.
    pub fn backdrop(&self, is_dark: bool) -> Result<String, Error> {
        let puzzle = &self.puzzle;
        let shape = puzzle.shape();
        let parity =
            |cell| PARITIES.into_iter().find(|own| allowed(puzzle, cell) == of_parity(shape, own));
        let signs = shape
            .cells()
            .filter_map(|cell| Some(table(shape, cell, of_parity(shape, parity(cell)?))));
        let blank = puzzle.cleared().with_rules(signs).map_err(invalid)?;
        let picture = [Picture::puzzle(&blank, &self.symbols)];
        let (margin, width) = picture[0].grid_frame().expect("a puzzle has a grid");
        let place =
            |cell: Cell| (!shape.holes().contains(&cell)).then_some([cell.row, cell.column]);
        let words = |rule: &Rule| json!({ "noun": rule.kind.noun(), "meaning": rule.meaning(), "isShape": is_shape(&rule.kind) });
        let backdrop = json!({
            "svg": if is_dark { Picture::dark_sheet(&picture) } else { Picture::sheet(&picture) },
            "margin": margin,
            "pitch": width / shape.column_count() as f64,
            "places": Vec::from_iter(shape.cells().map(place)),
            "parities": Vec::from_iter(shape.cells().map(parity)),
            "words": Vec::from_iter(puzzle.rules().map(words)),
        });
        Ok(backdrop.to_string())
    }

    /// The picture for solvers, with the rules in words.
    pub fn handout(&self) -> String {
        Picture::sheet(&[Picture::puzzle(&self.puzzle, &self.symbols).with_rules_in_words()])
    }
}

fn is_shape(kind: &RuleKind) -> bool {
    use RuleKind::*;
    matches!(kind, Grid { .. } | Digits { .. } | Raw | Holes | Layer { .. } | Subgrids)
}

fn of_parity(shape: Shape, parity: &str) -> DigitSet {
    let remainder = PARITIES.iter().position(|&own| own == parity);
    shape.digits_where(|value| remainder.is_none_or(|own| own as i64 == value % 2))
}

/// A given hides its cell's pencil marks, so they are kept as a table of that one cell.
fn table(shape: Shape, cell: Cell, digits: DigitSet) -> Rule {
    let all = shape.digits().iter().zip(shape.values());
    let values = all.filter(|&(digit, _)| digits.contains(digit)).map(|(_, value)| value as u8);
    Rule::new(RuleKind::Table(values.collect()), [cell])
}

fn tables_of(puzzle: &sc::Puzzle, cell: Cell) -> impl Iterator<Item = (&Rule, &[u8])> {
    puzzle.rules().filter_map(move |rule| match &rule.kind {
        RuleKind::Table(values) if rule.cells == [cell] => Some((rule, &values[..])),
        _ => None,
    })
}

/// What a cell may hold, whatever its given.
fn allowed(puzzle: &sc::Puzzle, cell: Cell) -> DigitSet {
    let shape = puzzle.shape();
    let marks = if puzzle.given(cell).is_some() { shape.digits() } else { puzzle.marks(cell) };
    let is_listed =
        |value: i64| tables_of(puzzle, cell).all(|(_, own)| own.contains(&(value as u8)));
    marks & shape.digits_where(is_listed)
}

fn with_cell(
    puzzle: &sc::Puzzle,
    cell: Cell,
    given: Option<Digit>,
    allowed: DigitSet,
) -> Result<sc::Puzzle, Error> {
    let shape = puzzle.shape();
    if shape.holes().contains(&cell) {
        return Ok(puzzle.clone());
    }
    // One pencil mark would pass for a given.
    let as_marks = (given.is_none() && allowed.len() != 1).then_some(allowed);
    let own = given.map(DigitSet::from).or(as_marks).unwrap_or(shape.digits());
    let mut changed =
        puzzle.with_marks(|other| if other == cell { own } else { puzzle.marks(other) });
    for (rule, _) in tables_of(puzzle, cell) {
        changed = changed.without_rule(rule).map_err(invalid)?;
    }
    let needs_table = as_marks.is_none() && allowed != shape.digits();
    changed.with_rules(needs_table.then(|| table(shape, cell, allowed))).map_err(invalid)
}

/// The cells of the signs that a rule about all neighbours exempts, if this is such a rule.
fn signed(negative: &RuleKind, rules: &[Rule]) -> Option<Vec<Cell>> {
    if !matches!(negative, RuleKind::NonConsecutive | RuleKind::NoRatio(_) | RuleKind::NoXv) {
        return None;
    }
    let is_edge = |cells: &[Cell]| matches!(cells, [a, b] if a.row.abs_diff(b.row) + a.column.abs_diff(b.column) == 1);
    let signs = rules.iter().filter(|rule| rule.kind.is_sign_for(negative) && is_edge(&rule.cells));
    Some(signs.flat_map(|rule| rule.cells.clone()).collect())
}

fn edges(cells: &[Cell]) -> std::collections::BTreeSet<[Cell; 2]> {
    cells.as_chunks().0.iter().map(|&[a, b]| [a.min(b), a.max(b)]).collect()
}

/// Its givens and marks in the usual boxes, without any rule.
fn with_boxes(puzzle: &sc::Puzzle) -> Result<sc::Puzzle, Error> {
    if !puzzle.shape().is_standard() {
        return Err(invalid("only a plain square can get its boxes back"));
    }
    let shape = Shape::with_side(puzzle.shape().side()).map_err(invalid)?;
    Ok(sc::Puzzle::from_marks(shape, |cell| puzzle.marks(cell)))
}
