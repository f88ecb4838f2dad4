//! JSON and JSON Lines: where a document ends, and whether it is valid. [`find`] has the puzzles in it.

mod find;

use std::borrow::Cow;

use itertools::Itertools;
use serde_json::value::RawValue;

use self::find::Finder;
use super::entry::{Form, Hints};
use super::error::{Cause, Locator, MAX_DEPTH, Place, ReadError};
use super::source::Source;

pub(super) fn may_start(line: &str) -> bool {
    let is_value = |c: char| c.is_ascii_digit() || "[{\"-".contains(c);
    let inside = line.strip_prefix(['[', '{']).map(str::trim_start);
    inside.is_some_and(|rest| {
        rest.is_empty() || rest.starts_with("null") || rest.starts_with(is_value)
    })
}

/// The length of the document that starts here. `Err` has that of lines that only begin like one,
/// as rows in a program's brackets do.
pub(super) async fn frame(
    source: &mut Source<'_>,
    hints: &Hints,
) -> Result<Result<usize, usize>, ReadError> {
    let (mut length, mut depth, mut next_record) = (0, 0usize, None);
    while let Some(end) = source.line_end(length).await? {
        let (before, line) = (&source.rest()[..length], &source.rest()[length..end]);
        if length > 0 && line.starts_with("{\"") {
            // A record of JSON Lines that is cut short must not take the next ones with it.
            let next_record = *next_record.get_or_insert(length);
            if before.starts_with("{\"") && !before.trim_end().ends_with([',', '[', ':']) {
                return Ok(Ok(next_record));
            }
        }
        for (at, byte) in outside_strings(line) {
            depth = (depth + usize::from(b"[{".contains(&byte)))
                .saturating_sub(usize::from(b"]}".contains(&byte)));
            if depth > MAX_DEPTH {
                return Err(Cause::TooDeep.on_line(source.line_at(length + at)));
            }
        }
        length = end;
        if depth == 0 {
            break;
        }
    }
    let text = &source.rest()[..length];
    let is_plain = hints.form != Some(Form::Json)
        && !text.contains("\":")
        && match values(&without_nan(text)).exactly_one() {
            Ok(Ok(value)) => find::is_row(value.get()),
            _ => depth == 0 || !text.contains('"'),
        };
    Ok(if is_plain { Err(length) } else { Ok(length) })
}

pub(super) async fn read(source: &mut Source<'_>, length: usize, hints: &Hints) {
    let (line, (text, out)) = (source.line, source.document(length));
    let text = without_nan(text);
    let finder = Finder { locator: Locator::new(&text, line), hints };
    for value in values(&text) {
        match value {
            Ok(value) => finder.read(value.get(), out).await,
            Err(error) => {
                let message = error.to_string().split(" at line").next().unwrap_or_default().into();
                let place =
                    Place { line: line + error.line().max(1) - 1, column: error.column().max(1) };
                out.push(Err(Cause::Syntax { language: "JSON", message }.at(place))).await;
                break;
            }
        }
    }
    source.consume(length);
}

/// A comma may follow, as in a record that was copied out of a list.
fn values(text: &str) -> impl Iterator<Item = serde_json::Result<&RawValue>> {
    serde_json::Deserializer::from_str(text.trim_end().trim_end_matches([',', ';'])).into_iter()
}

/// The bytes that lie in no string, with their offsets. No string runs over a line.
fn outside_strings(text: &str) -> impl Iterator<Item = (usize, u8)> {
    let (mut in_string, mut is_escaped) = (false, false);
    text.bytes().enumerate().filter(move |&(_, byte)| {
        match byte {
            _ if std::mem::take(&mut is_escaped) => {}
            b'\\' => is_escaped = in_string,
            b'"' => in_string = !in_string,
            _ => {}
        }
        !in_string
    })
}

/// Python writes these words for floats that JSON lacks. Each becomes an empty string of its length.
fn without_nan(text: &str) -> Cow<'_, str> {
    let mut mended = Cow::Borrowed(text);
    for (at, _) in outside_strings(text).filter(|(_, byte)| b"NI-".contains(byte)) {
        if let Some(word) =
            ["NaN", "Infinity", "-Infinity"].into_iter().find(|word| mended[at..].starts_with(word))
        {
            mended
                .to_mut()
                .replace_range(at..at + word.len(), &format!("{:1$}", "\"\"", word.len()));
        }
    }
    mended
}
