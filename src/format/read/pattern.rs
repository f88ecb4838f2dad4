//! A pattern of clues: a grid with `#` or a digit wherever one is to stand.

use std::io::Read;

use itertools::Itertools;

use super::error::{Cause, MAX_BYTES};
use super::{Entries, Hints, ReadError};
use crate::model::Puzzle;

impl Entries<'_> {
    pub fn pattern(mut self) -> Result<Puzzle, ReadError> {
        let mut bytes = Vec::new();
        self.take_text()
            .take(MAX_BYTES as u64 + 1)
            .read_to_end(&mut bytes)
            .map_err(|error| Cause::Io(error).anywhere())?;
        if bytes.len() > MAX_BYTES {
            return Err(Cause::TooLong("pattern").anywhere());
        }
        let given = self.hints.characters().first().map_or("1".into(), char::to_string);
        let is_comment = |line: &str| line.starts_with("# ") && line.contains(char::is_lowercase);
        let mut lines = String::from_utf8_lossy(&bytes)
            .split_inclusive(['\n', '\r'])
            .map(String::from)
            .collect_vec();
        lines
            .iter_mut()
            .filter(|line| !is_comment(line))
            .for_each(|line| *line = line.replace('#', &given));
        let text = lines.concat();
        // Without its digits, a 16×16 looks like sixteen 4×4, one to a line.
        let entries = |side| Entries::new(text.as_bytes(), Hints { side, ..self.hints.clone() });
        let is_sixteen = entries(self.hints.side).flatten().flatten().count() == 16;
        Ok(entries(if is_sixteen { Some(16) } else { self.hints.side }).only()?.puzzle)
    }
}
