//! What stands beside a puzzle and may state a rule that was not taken in.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::model::excerpt;

/// The most that one message quotes.
const MAX_QUOTED: usize = 3;

/// The unread rules of a puzzle: prose, drawings, and names of rules that it lacks.
///
/// They are never dropped if they could change an answer; see
/// [`Solver::check_unread`](crate::Solver::check_unread). `Display` quotes the first few.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Unread(Vec<Arc<Value>>);

impl Unread {
    /// No unread rules.
    pub const NONE: Self = Self(Vec::new());

    /// Whether there are none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// What to tell the user of an answer that is given all the same.
    pub fn note(&self) -> String {
        format!(
            "{self} may state a rule that was not read, but the puzzle has one solution without it"
        )
    }

    pub(super) fn of_words(words: &str) -> Self {
        Self(vec![Arc::new(words.trim().into())])
    }

    pub(super) fn add_words(&mut self, words: &str) {
        self.append(&Self::of_words(words));
    }

    /// Adds one entry of a key of f-puzzles, such as `circle`.
    pub(super) fn add_drawing(&mut self, key: &str, entry: &Value) {
        self.add_stored(json!({ key: entry }));
    }

    /// Adds one as JSON stores it: words as a string, and a drawing as an object with its key.
    pub(super) fn add_stored(&mut self, stored: Value) {
        self.0.push(stored.into());
    }

    pub(super) fn append(&mut self, later: &Self) {
        self.0.extend_from_slice(&later.0);
    }

    pub(super) fn words(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|stored| stored.as_str())
    }

    pub(super) fn drawings(&self) -> impl Iterator<Item = (&String, &Value)> {
        self.0.iter().filter_map(|stored| stored.as_object()).flatten()
    }
}

impl fmt::Display for Unread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = self.words().map(|words| format!("{:?}", excerpt(words)));
        let drawings = self.drawings().map(|(key, _)| format!("a drawn {:?}", excerpt(key)));
        let mut quotes = words.chain(drawings).unique();
        write!(f, "{}", quotes.by_ref().take(MAX_QUOTED).format(", "))?;
        if quotes.next().is_some() {
            f.write_str(", and more")?;
        }
        Ok(())
    }
}

/// As the member `unread` of [`Format::Json`](crate::Format::Json).
impl Serialize for Unread {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(Arc::as_ref))
    }
}
