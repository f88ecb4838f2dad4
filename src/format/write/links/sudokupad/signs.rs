//! The drawings for rules that SudokuPad does not draw by itself, in the colours that setters are used to.
//! `fromConstraint` tells readers that a drawing is no further rule.

use itertools::{Itertools, chain};
use serde_json::{Value, json};

use super::super::fpuzzles::{Keyed, name, names};
use crate::format::geometry::{STRAIGHT, views};
use crate::model::{Cell, Rule, RuleKind, RuleKind::*, Shape};

/// The key of a drawing, and its entry.
type Sign = (&'static str, Value);

/// It lets digits and lines show through.
const SHADE: &str = "#F0C04050";

struct Ink {
    constraint: &'static str,
    look: &'static str,
    colour: &'static str,
    /// Of a line, where 1 is half a cell.
    width: f64,
}

fn ink(kind: &RuleKind, shape: Shape) -> Option<Ink> {
    let (constraint, look, colour, width) = match kind {
        Renban => ("Renban", "pink", "#F067F0", 0.25),
        &Whisper(gap) if gap as usize + 1 == shape.side().div_ceil(2) => {
            ("Dutch Whispers", "orange", "#FF9A00", 0.1875)
        }
        Whisper(_) => ("German Whispers", "green", "#67F067", 0.1875),
        Nabner => ("Nabner", "yellow", "#C9C883", 0.25),
        Zipper => ("Zipper Line", "lavender", "#CDB1EC", 0.15625),
        Modular(_) => ("Modular Line", "teal", "#33BBBB", 0.15625),
        Entropic => ("Entropic Line", "peach", "#FFCCAA", 0.15625),
        RegionSum => ("Region Sum Line", "blue", "#2ECBFF", 0.15625),
        DoubleArrow => ("Double Arrow", "purple, between circles", "#C54B8B", 0.15),
        SlowThermo => ("Slow Thermometer", "blue, with a bulb", "#6495ED", 0.3),
        Lockout(_) => ("Lockout", "between diamonds", "#AABEEF", 0.15),
        SumLine(_) | SumLoop(_) => ("Sum Line", "brown", "#C4A07C", 0.15625),
        RowIndex => ("Row Indexer", "a green cell", "#7CC77C", 0.0),
        ColumnIndex => ("Column Indexer", "a red cell", "#C77C7C", 0.0),
        BoxIndex => ("Box Indexer", "a blue cell", "#7C7CC7", 0.0),
        XSum(_) => ("X Sum", "in a circle", "#000000", 0.0),
        Skyscraper(_) => ("Skyscraper", "in a frame", "#000000", 0.0),
        NumberedRoom(_) => ("Numbered Room", "in a diamond", "#000000", 0.0),
        _ => return None,
    };
    Some(Ink { constraint, look, colour, width })
}

/// How a solver tells its sign from others.
pub(super) fn look(kind: &RuleKind, shape: Shape) -> Option<&'static str> {
    match kind {
        Thermo | Palindrome => Some("grey"),
        _ => ink(kind, shape).map(|ink| ink.look),
    }
}

pub(super) fn of(Keyed { rule, key }: &Keyed, shape: Shape) -> Vec<Sign> {
    let ink = ink(&rule.kind, shape);
    let mut signs = match ink.as_ref().and_then(|ink| customary(rule, ink, shape)) {
        Some(signs) => signs,
        None if key.is_some() => Vec::new(),
        None => shading(rule),
    };
    let constraint = ink.map_or(rule.kind.noun(), |ink| ink.constraint);
    signs.iter_mut().for_each(|(_, sign)| sign["fromConstraint"] = constraint.into());
    signs
}

fn customary(rule: &Rule, &Ink { colour, width, .. }: &Ink, shape: Shape) -> Option<Vec<Sign>> {
    let cells = &rule.cells;
    let (first, last) = (cells.first()?, cells.last()?);
    let path = chain(cells, Some(first).filter(|_| matches!(rule.kind, SumLoop(_))));
    let line = ("line", json!({"lines": [names(path)], "outlineC": colour, "width": width}));
    let diamond = |cell| {
        let (key, mut square) = figure("rectangle", cell, 0.55, "#E7E6FF", "#0000FF");
        square["angle"] = 45.into();
        (key, square)
    };
    let outside = |frame: &str, clue: u32| {
        let place = [name(views(cells, STRAIGHT, shape).first()?.from)];
        let text =
            |value, size| json!({"cells": place, "value": value, "fontC": colour, "size": size});
        Some(vec![("text", text(frame.into(), 1.2)), ("text", text(clue.to_string(), 0.7))])
    };
    let ring = |cell| figure("circle", cell, 0.85, "#EAEAEA", colour);
    Some(match rule.kind {
        DoubleArrow => vec![line, ring(first), ring(last)],
        SlowThermo => vec![line, figure("circle", first, 0.8, colour, colour)],
        Lockout(_) => vec![line, diamond(first), diamond(last)],
        RowIndex | ColumnIndex | BoxIndex => {
            let cage = |cell| json!({"cells": names([cell]), "outlineC": colour, "fontC": colour});
            cells.iter().map(|cell| ("cage", cage(cell))).collect()
        }
        XSum(clue) => outside("◯", clue)?,
        Skyscraper(clue) => outside("▯", clue)?,
        NumberedRoom(clue) => outside("◇", clue.into())?,
        _ => vec![line],
    })
}

/// For a rule without a sign of its own. The words name its cells.
fn shading(rule: &Rule) -> Vec<Sign> {
    let cells = rule.with_inner().into_iter().flat_map(|rule| &rule.cells).unique();
    cells.map(|cell| figure("rectangle", cell, 0.9, SHADE, SHADE)).collect()
}

fn figure(key: &'static str, cell: &Cell, size: f64, fill: &str, outline: &str) -> Sign {
    let cells = names([cell]);
    (
        key,
        json!({"cells": cells, "width": size, "height": size, "baseC": fill, "outlineC": outline}),
    )
}
