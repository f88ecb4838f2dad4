//! Puzzles and grids through serde. Reading checks what it reads.
//!
//! A format without field names cannot tell whether a fourth field follows the three that every
//! puzzle has. So in compact formats, `grid` goes on with the rows of any layers, and then with the words of
//! each rule as bytes.

use std::collections::BTreeMap;
use std::fmt;

use itertools::Itertools;
use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::puzzle::{MarkRows, PuzzleRecord, with_mark_rows};
use crate::model::{Grid, Puzzle, Rule, RuleKind, RuleTally, Shape};

/// Some formats store the name.
const NAME: &str = "Stored";

/// In the form of [`Format::Json`](crate::Format::Json), but `marks` is never left out.
impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let PuzzleRecord { boxes, digits, grid, layers, marks, rules } = PuzzleRecord::of(self);
        let has_names = serializer.is_human_readable();
        let named = rules.filter(|_| has_names);
        let digits = digits.filter(|_| has_names);
        let layers = layers.filter(|_| has_names);
        let further = [named.is_some(), digits.is_some(), layers.is_some()].map(usize::from);
        let mut fields = serializer.serialize_struct(NAME, 3 + further.iter().sum::<usize>())?;
        fields.serialize_field("box", &boxes)?;
        if let Some(digits) = digits {
            fields.serialize_field("digits", &digits)?;
        }
        if self.has_rules() && named.is_none() {
            let rows = self.shape().rows().map(|row| self.as_slice()[row].to_vec());
            let words = self.rules().map(|rule| rule.to_string().into_bytes());
            fields.serialize_field("grid", &rows.chain(words).collect_vec())?;
        } else {
            fields.serialize_field("grid", &grid)?;
        }
        if let Some(layers) = layers {
            fields.serialize_field("layers", &layers)?;
        }
        fields.serialize_field("marks", &marks)?;
        if let Some(rules) = named {
            fields.serialize_field("rules", &rules)?;
        }
        fields.end()
    }
}

#[derive(Deserialize)]
struct Stored {
    #[serde(rename = "box")]
    boxes: Option<[usize; 2]>,
    digits: Option<[u32; 2]>,
    grid: Vec<Vec<u8>>,
    layers: Option<BTreeMap<String, Vec<Vec<u8>>>>,
    marks: Option<MarkRows>,
    rules: Option<Vec<String>>,
}

struct Fields;

impl<'de> Visitor<'de> for Fields {
    type Value = Stored;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a puzzle")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Stored, A::Error> {
        Stored::deserialize(MapAccessDeserializer::new(map))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<Stored, A::Error> {
        let boxes = fields.next_element()?.ok_or_else(|| Error::missing_field("box"))?;
        let grid = fields.next_element()?.ok_or_else(|| Error::missing_field("grid"))?;
        let marks = fields.next_element()?.flatten();
        Ok(Stored { boxes: Some(boxes), digits: None, grid, layers: None, marks, rules: None })
    }
}

impl<'de> Deserialize<'de> for Puzzle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored =
            deserializer.deserialize_struct(NAME, &["box", "grid", "marks", "rules"], Fields)?;
        stored.into_puzzle().map_err(Error::custom)
    }
}

impl Stored {
    fn into_puzzle(self) -> Result<Puzzle, Box<dyn std::error::Error>> {
        let Self { boxes, digits, grid: mut rows, layers, marks, rules } = self;
        let mut tally = RuleTally::default();
        let mut rules: Vec<Rule> =
            rules.iter().flatten().map(|words| tally.read(words)).try_collect()?;
        // A row too many that is no rule is reported as a row. Only in the largest grids can one look like words.
        let side = boxes.map_or(0, |[rows, columns]| rows.saturating_mul(columns));
        let sure_rows = if side >= usize::from(b'a') && side <= Shape::MAX_SIDE { side } else { 0 };
        let is_words = |row: &&Vec<u8>| row.first().is_some_and(u8::is_ascii_lowercase);
        let word_rows = rows.iter().skip(sure_rows).rev().take_while(is_words).count();
        for words in rows.split_off(rows.len() - word_rows) {
            rules.push(tally.read(&String::from_utf8_lossy(&words))?);
        }
        let has_size = rules.iter().any(|rule| matches!(rule.kind, RuleKind::Grid { .. }));
        let shape = match boxes {
            // The rules say the rest.
            _ if has_size => boxes
                .and_then(|[rows, columns]| Shape::with_box(rows, columns).ok())
                .unwrap_or(Shape::CLASSIC),
            Some([rows, columns]) => Shape::with_box(rows, columns)?,
            None => Shape::with_side_or_latin(rows.len())?,
        };
        if let Some([least, greatest]) = digits {
            rules.insert(0, RuleKind::Digits { least, greatest }.into());
        }
        let blank = Puzzle::empty(shape).with_rules(rules)?;
        let shape = blank.shape();
        if digits
            .is_some_and(|[least, greatest]| shape.values() != (least.into()..=greatest.into()))
        {
            return Err("the member \"digits\" and the rule of that name differ".into());
        }
        let mut layers = layers.unwrap_or_default();
        if rows.len() == shape.row_count() {
            for layer in shape.layers() {
                let blank_rows =
                    || blank.layer(layer.name()).into_iter().flatten().map_into().collect();
                rows.extend(layers.remove(layer.name()).unwrap_or_else(blank_rows));
            }
        }
        let givens = Puzzle::from_rows_in(shape, &rows)?;
        if let Some(name) = layers.keys().next() {
            return Err(format!("no rule makes the layer {name:?}").into());
        }
        let puzzle = blank.with_givens(givens.numbers().clone());
        let Some(marks) = marks else { return Ok(puzzle) };
        Ok(with_mark_rows(&puzzle, &marks)
            .ok_or("expected rows that list each cell's pencil marks")?)
    }
}

/// As the puzzle in which every cell is given.
impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Puzzle::from(self.clone()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Grid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::try_from(Puzzle::deserialize(deserializer)?).map_err(Error::custom)
    }
}
