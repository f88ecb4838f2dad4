//! Puzzles and grids through serde. Reading checks what it reads.
//!
//! A format without field names cannot tell whether a fourth field follows the three that every
//! puzzle has. So in compact formats, the words of each rule are one more row of `grid`, as bytes.

use std::fmt;

use itertools::Itertools;
use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::puzzle::{MarkRows, PuzzleRecord, with_mark_rows};
use crate::model::{Grid, Puzzle, Rule, Shape};

/// Some formats store the name.
const NAME: &str = "Stored";

/// In the form of [`Format::Json`](crate::Format::Json), but `marks` is never left out.
impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let PuzzleRecord { boxes, grid, marks, rules, .. } = PuzzleRecord::of(self);
        let named = rules.filter(|_| serializer.is_human_readable());
        let mut fields = serializer.serialize_struct(NAME, 3 + usize::from(named.is_some()))?;
        fields.serialize_field("box", &boxes)?;
        if self.has_rules() && named.is_none() {
            let words = self.rules().map(|rule| rule.to_string().into_bytes());
            fields.serialize_field("grid", &self.rows().map_into().chain(words).collect_vec())?;
        } else {
            fields.serialize_field("grid", &grid)?;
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
    boxes: [usize; 2],
    grid: Vec<Vec<u8>>,
    marks: Option<MarkRows>,
    rules: Option<Vec<Rule>>,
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
        Ok(Stored { boxes, grid, marks: fields.next_element()?.flatten(), rules: None })
    }
}

impl<'de> Deserialize<'de> for Puzzle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { boxes, grid, marks, rules } =
            deserializer.deserialize_struct(NAME, &["box", "grid", "marks", "rules"], Fields)?;
        let shape = Shape::with_box(boxes[0], boxes[1]).map_err(Error::custom)?;
        // A row too many that is no rule is reported as a row.
        let is_words = |row: &&Vec<u8>| row.first().is_some_and(u8::is_ascii_lowercase);
        let words = grid.iter().skip(shape.row_count()).rev().take_while(is_words).count();
        let (rows, words) = grid.split_at(grid.len() - words);
        let mut puzzle = Self::from_rows_in(shape, rows).map_err(Error::custom)?;
        if let Some(marks) = marks {
            puzzle = with_mark_rows(&puzzle, &marks)
                .ok_or_else(|| Error::custom("expected rows that list each cell's pencil marks"))?;
        }
        let mut rules = rules.unwrap_or_default();
        for words in words {
            rules.push(String::from_utf8_lossy(words).parse().map_err(Error::custom)?);
        }
        puzzle.with_rules(rules).map_err(Error::custom)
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
