//! A pattern of clues: a grid with `#` or a digit wherever one is to stand.

use super::entries::Entries;
use super::entry::Hints;
use super::error::{Cause, ReadError};
use super::lines::Lines;
use crate::model::Puzzle;

impl Entries<'_> {
    pub fn pattern(self) -> Result<Puzzle, ReadError> {
        let mut lines = Lines::new(self.source.ok_or_else(|| Cause::NoPuzzle.anywhere())?);
        let given = self.hints.characters().first().map_or("1".into(), char::to_string);
        let mut text = String::new();
        while let Some(line) = lines.next()? {
            let line = line.text();
            let is_comment = line.starts_with("# ") && line.contains(char::is_lowercase);
            text += &if is_comment { line.into_owned() } else { line.replace('#', &given) };
            text.push('\n');
        }
        let hints = |side| Hints { side, ..self.hints.clone() };
        let entries = |side| Entries::new(text.as_bytes(), hints(side));
        // Without its digits, a 16×16 looks like sixteen 4×4, one to a line.
        let is_sixteen = entries(self.hints.side).flatten().flatten().count() == 16;
        Ok(entries(if is_sixteen { Some(16) } else { self.hints.side }).only()?.puzzle)
    }
}
