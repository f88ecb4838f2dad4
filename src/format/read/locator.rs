//! From a part of a document back to its line and column.

use super::error::Place;

/// Asked in order, it reads the text once.
pub(super) struct Locator<'a> {
    pub text: &'a str,
    pub first_line: usize,
    offset: usize,
    place: Place,
}

impl<'a> Locator<'a> {
    pub fn new(text: &'a str, first_line: usize) -> Self {
        Self { text, first_line, offset: 0, place: Place { line: first_line, column: 1 } }
    }

    /// `part` must be a slice of the text.
    pub fn of(&mut self, part: &str) -> Place {
        self.at(part.as_ptr().addr() - self.text.as_ptr().addr())
    }

    /// The place of a byte offset, or the latest place given if the offset lies before that.
    pub fn at(&mut self, offset: usize) -> Place {
        for character in self.text.get(self.offset..offset).unwrap_or_default().chars() {
            let Place { line, column } = self.place;
            self.place = if character == '\n' {
                Place { line: line + 1, column: 1 }
            } else {
                Place { line, column: column + 1 }
            };
            self.offset += character.len_utf8();
        }
        self.place
    }
}
