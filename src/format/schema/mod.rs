//! The one serde schema: what the `json` format, the command's answers and `Serialize` all write.
//!
//! Users store these. A member may be added, but none may go or change its meaning. Digits are
//! numbers from 1, and cells are named as `"r2c8"`.

mod answer;
mod puzzle;
mod stored;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub(crate) use self::answer::{
    AnswerRecord, BookmarkRecord, CandidateRecord, ClueRecord, EventRecord, NumberRecord,
    RatingStepRecord, RemovalRecord, StepRecord,
};
pub(crate) use self::puzzle::{EditionRecord, Layers, PuzzleRecord, Rows, with_mark_rows};
use crate::model::{Cell, Digit, DigitSet, Rule};

/// Appends one line of JSON.
pub(crate) fn write_json(record: &impl Serialize, out: &mut Vec<u8>) {
    serde_json::to_writer(&mut *out, record).expect("the schema has only string keys");
    out.push(b'\n');
}

/// As `"r2c8"`.
impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Cell {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}

/// As its words.
impl Serialize for Rule {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Rule {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}

/// As its number.
impl Serialize for Digit {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u8(self.get())
    }
}

/// As its numbers, ascending.
impl Serialize for DigitSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Some formats must know the length first.
        Vec::from_iter(*self).serialize(serializer)
    }
}
