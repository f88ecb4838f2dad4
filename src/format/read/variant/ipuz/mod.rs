//! ipuz: a JSON object whose `kind` says which rules hold, with `zones` and `cages` for their cells.

mod arithmetic;
mod grid;
mod groups;
mod kinds;
mod styles;

use itertools::Itertools;
use serde_json::Value;

use self::groups::Group;
use self::kinds::Kinds;
use self::styles::Styles;
use super::sketch::Sketch;
use super::values::{add_prose, add_unknown, is_among, is_unset, number, unexpected};
use crate::format::read::entry::{Entry, Hints, Reading};
use crate::format::read::error::{Cause, Place};
use crate::format::{Format, MAX_TEXT};
use crate::model::{Puzzle, Rule, RuleKind, Shape, excerpt};

/// The members that are read elsewhere, and then those that hold no rule.
const OTHERS: &str = "kind puzzle charset empty block boxes diagonal zones cages styles dimensions \
    solution saved checksum annotation volatile showoperators cageborder displaycharset";

const PROSE: &str = "intro notes explanation";

/// An unknown member with one of these in its name may take the place of the boxes, so that even a
/// puzzle with one solution would be misread.
const LAYOUT_WORDS: [&str; 5] = ["box", "region", "jigsaw", "zone", "cage"];

pub(in crate::format::read) fn read(json: &str, start: Place, hints: &Hints) -> Reading {
    let at_start = |cause: Cause| cause.at(start);
    let document = parse(json).map_err(at_start)?;
    let kinds = Kinds::of(&document).map_err(at_start)?;
    let hints = &Hints { is_latin: hints.is_latin || kinds.is_latin, ..hints.clone() };
    let givens = grid::read(&document, start, hints)?;
    with_rules(givens, &document, &kinds, hints).map_err(at_start)
}

fn parse(json: &str) -> Result<Value, Cause> {
    if json.len() > MAX_TEXT {
        return Err(Cause::TextTooLong("ipuz JSON"));
    }
    let invalid = |message| Cause::Syntax { language: "ipuz JSON", message };
    serde_json::from_str(json).map_err(|error| invalid(error.to_string()))
}

fn with_rules(
    givens: Entry,
    document: &Value,
    kinds: &Kinds,
    hints: &Hints,
) -> Result<Entry, Cause> {
    let shape = givens.puzzle.shape();
    check_dimensions(&document["dimensions"], shape).map_err(in_member("dimensions"))?;
    let mut sketch = Sketch::new(shape.side(), hints)?;
    for cell in shape.cells() {
        sketch.restrict(cell, givens.puzzle.marks(cell));
    }
    for kind in kinds.whole_grid_rules() {
        sketch.add(kind, &[]).map_err(in_member("kind"))?;
    }

    let [zones, cages] = groups::read(document, shape.side())?;
    let styles = Styles::of(document);
    for group in zones.iter().chain(&cages) {
        styles.of_group(group.members).map_err(in_member("styles"))?;
    }
    add_zones(&zones, kinds, &mut sketch).map_err(in_member("zones"))?;
    if !cages.is_empty() && !grid::has_digits(document) {
        return Err(in_member("charset")("cages need the digits, in their order".into()));
    }
    for (cage, place) in cages.iter().zip(1..) {
        let refuse = |fault| in_part(format_args!("\"cages\", entry {place}"), fault);
        arithmetic::add_cage(cage, kinds, &mut sketch).map_err(refuse)?;
    }
    for (cell, value) in shape.cells().zip(grid::values(&document["puzzle"])) {
        styles.of_cell(cell, value, &mut sketch.unread).map_err(|fault| in_part(cell, fault))?;
    }
    for (name, value) in document.as_object().into_iter().flatten() {
        add_member(name, value, &mut sketch).map_err(in_member(name))?;
    }

    let mut entry = sketch.finish(None, givens.line, hints)?;
    entry.credits = entry.credits.with(document["title"].as_str(), document["author"].as_str());
    entry.style = givens.style;
    entry.style.format = Format::Json;
    let solution = Some(&document["solution"]).filter(|solution| !is_unset(solution));
    entry.solution = solution.map(|solution| solution.to_string().into());
    Ok(entry)
}

fn check_dimensions(dimensions: &Value, shape: Shape) -> Result<(), String> {
    let fits = |name| number(&dimensions[name]).is_none_or(|length: usize| length == shape.side());
    if fits("width") && fits("height") {
        return Ok(());
    }
    Err(unexpected(dimensions, &format!("the puzzle's side of {}", shape.side())))
}

fn add_zones(zones: &[Group], kinds: &Kinds, sketch: &mut Sketch) -> Result<(), String> {
    // Writers also list the diagonals and the windows that their kinds stand for.
    let layout = Puzzle::empty(sketch.shape()).layout();
    let whole_grid = kinds.whole_grid_rules().into_iter();
    let units = whole_grid.flat_map(|kind| layout.groups(&kind.into())).collect_vec();
    let is_unit =
        |zone: &Group| units.iter().any(|unit| unit.iter().eq(zone.cells.iter().sorted()));

    let kind = if kinds.is_jigsaw { RuleKind::Region } else { RuleKind::Distinct };
    let others = zones.iter().filter(|zone| !is_unit(zone)).collect_vec();
    for zone in &others {
        sketch.add(kind.clone(), &zone.cells)?;
    }
    let covered = others.iter().flat_map(|zone| &zone.cells).unique().count();
    if kinds.is_jigsaw && covered < sketch.shape().area() {
        return Err("some cells of the jigsaw are in none".into());
    }
    Ok(())
}

/// Takes in a member that the grid, the kinds and the groups leave.
fn add_member(name: &str, value: &Value, sketch: &mut Sketch) -> Result<(), String> {
    // A program's own members have its domain in their names, and other programs pass over them.
    let is_extension = name.contains([':', '.']);
    if is_unset(value) || is_among(name, OTHERS) || is_extension {
        return Ok(());
    }
    if name == "rules"
        && let Some(rules) = own_rules(value)
    {
        return rules.into_iter().try_for_each(|rule| sketch.add(rule.kind, &rule.cells));
    }
    if LAYOUT_WORDS.iter().any(|word| name.to_ascii_lowercase().contains(word)) {
        return Err("ipuz has no such member; expected boxes, zones or cages".into());
    }
    if name == "rules" || is_among(name, PROSE) {
        add_prose(value, &mut sketch.unread);
    } else {
        add_unknown(name, value, &mut sketch.unread);
    }
    Ok(())
}

/// The rules of a member that holds nothing but this crate's words for them.
fn own_rules(value: &Value) -> Option<Vec<Rule>> {
    match value {
        Value::String(text) => text.split_terminator(';').map(|words| words.parse().ok()).collect(),
        _ => value.as_array()?.iter().map(|words| words.as_str()?.parse().ok()).collect(),
    }
}

fn in_part(part: impl std::fmt::Display, fault: String) -> Cause {
    Cause::Part { part: format!("ipuz's {part}"), fault }
}

fn in_member(name: &str) -> impl Fn(String) -> Cause {
    move |fault| in_part(format_args!("{:?}", excerpt(name)), fault)
}
