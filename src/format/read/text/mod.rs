//! Free text, the only form that is cleaned. A line is a comment, a whole puzzle ([`run`]), a border,
//! prose, or a [`row`] of a [`paragraph`].

mod clean;
mod cut;
mod paragraph;
mod row;
mod run;
mod square;

pub(super) use self::clean::is_comment;
use self::clean::{clean, section_name};
use self::paragraph::{Paragraph, read_whole};
use self::row::{Row, border};
pub(super) use self::run::read_run;
use super::entry::{Form, Hints, Reading, has_blanks};
use super::error::{Cause, Place, ReadError};

/// What this crate, or a data frame, writes in place of a grid.
const STAND_INS: [&str; 5] = ["no solution", "unknown", "error", "\"\"", "NaN"];

pub(super) struct Text<'a> {
    hints: &'a Hints,
    paragraph: Paragraph,
    /// After a `[Puzzle]` section, whether this is one. The others hold progress or the solution.
    is_in_puzzle_section: Option<bool>,
    /// The fields of the line before, if it held a puzzle beside others.
    fields: Option<usize>,
}

impl<'a> Text<'a> {
    pub fn new(hints: &'a Hints) -> Self {
        Self { hints, paragraph: Paragraph::default(), is_in_puzzle_section: None, fields: None }
    }

    pub fn is_passing_over(&self) -> bool {
        self.is_in_puzzle_section == Some(false)
    }

    /// Whether a line is neither a puzzle nor a part of one.
    pub fn is_wording(&self, line: &str) -> bool {
        let is_row = || Row::new(0, &clean(line, self.hints), self.hints).is_gridlike;
        let has_run =
            line.split(|c: char| !c.is_ascii_digit() && c != '.').any(|run| run.len() >= 16);
        self.fields.is_none()
            && self.paragraph.rows.len() < 2
            && line.contains(char::is_alphabetic)
            && !has_run
            && !is_row()
    }

    /// Takes a line if it is a bare 9×9, as nearly all of a long file are.
    #[inline]
    pub fn push_plain(&mut self, number: usize, line: &str, out: &mut Vec<Reading>) -> bool {
        let may_be = !self.is_passing_over() && matches!(self.hints.form, None | Some(Form::Line));
        let entry = if may_be { run::read_plain(line, number, self.hints) } else { None };
        entry.map(|entry| self.paragraph.push_whole(Ok(entry), self.hints, out)).is_some()
    }

    /// An error here is past a limit, and ends the reading.
    pub fn push(
        &mut self,
        number: usize,
        line: &str,
        out: &mut Vec<Reading>,
    ) -> Result<(), ReadError> {
        let (hints, text) = (self.hints, &*clean(line, self.hints));
        if hints.form == Some(Form::Line) {
            let whole = || read_whole(&Row::new(number, text, hints), hints);
            let is_due = !line.trim().is_empty() && !line.starts_with('#');
            out.extend(is_due.then(|| run::read_line(text, number, hints).unwrap_or_else(whole)));
            return Ok(());
        }
        if let Some(name) = section_name(line) {
            let is_puzzle = name.to_ascii_lowercase().starts_with("puzzle");
            self.is_in_puzzle_section =
                Some(is_puzzle).filter(|&is| is || self.is_in_puzzle_section.is_some());
        }
        if self.is_passing_over() || is_comment(text) && !hints.owns(line) {
            return Ok(());
        }
        if let Some(reading) = self.read_record(number, text) {
            self.paragraph.push_whole(reading, hints, out);
        } else if text.trim().is_empty() && text.matches('\t').count() < 3 {
            // Three tabs may be a spreadsheet's row of blanks.
            self.paragraph.push_gap(hints, out);
        } else if let Some(look) = border(text, hints.characters()) {
            self.paragraph.push_border(look, hints, out);
        } else {
            self.paragraph.push(Row::new(number, text, hints), hints, out)?;
        }
        Ok(())
    }

    /// A line that is a whole puzzle, or that stands where one should.
    fn read_record(&mut self, number: usize, text: &str) -> Option<Reading> {
        let reading = (self.hints.form != Some(Form::Rows))
            .then(|| run::read_line(text, number, self.hints))?;
        let fields = text.bytes().filter(|byte| b",;\t".contains(byte)).count() + 1;
        let has_gap = || text.split([',', ';', '\t']).any(|field| field.trim().len() < 16);
        let is_due = self.fields.take() == Some(fields) && text.contains(char::is_alphanumeric);
        let reading = match reading {
            None if STAND_INS.contains(&text) => Err(Cause::StandIn(text.into()).on_line(number)),
            None if is_due && (!text.contains(", ") || text.contains(char::is_numeric)) => {
                Err(Cause::MissingField.on_line(number))
            }
            Some(solution @ Ok(_)) if is_due && !has_blanks(&solution) && has_gap() => {
                Err(Cause::MissingField.on_line(number))
            }
            reading => reading?,
        };
        self.fields =
            Some(fields).filter(|_| fields > 1 && (reading.is_err() || has_blanks(&reading)));
        Some(reading)
    }

    pub fn close(&mut self, out: &mut Vec<Reading>) {
        self.paragraph.close(self.hints, out);
        self.fields = None;
    }
}

/// The puzzles in a table's field or a JSON string, which starts at `start`.
pub(super) fn read_field(field: &str, start: Place, hints: &Hints) -> Vec<Reading> {
    if let Some(entry) = run::read_plain(field, start.line, hints) {
        return vec![Ok(entry)];
    }
    let (hints, mut readings) = (Hints { form: None, ..hints.clone() }, Vec::new());
    let mut text = Text::new(&hints);
    // A shorter field is no puzzle, whatever it looks like.
    let mut lines = field.lines().take_while(|_| field.len() >= 15);
    let outcome = lines.try_for_each(|line| text.push(start.line, line, &mut readings));
    text.close(&mut readings);
    readings.extend(outcome.err().map(Err));
    readings.into_iter().map(|reading| reading.map_err(|error| error.after(start.column))).collect()
}
