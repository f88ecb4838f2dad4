//! Tells the form of each stretch of the input from its untouched first line, and sends it to its reader.

use super::entry::{Form, Hints};
use super::error::{Cause, ReadError};
use super::source::Source;
use super::text::{Text, is_comment};
use super::{json, table, xml};

/// An error here is past a limit, or at binary data, and ends the reading.
pub(super) async fn read(source: &mut Source<'_>, hints: &Hints) -> Result<(), ReadError> {
    let mut text = Text::new(hints);
    // Lines that were looked at and are no document are not looked at again.
    let mut plain_until = 0;
    while let Some(end) = source.line_end(0).await? {
        let (number, line, out) = source.first_line(end);
        if text.push_plain(number, line, out) {
            source.consume(end);
        } else if hints.form != Some(Form::Line) && line.contains('\0') {
            return Err(Cause::Binary.on_line(number));
        } else if number >= plain_until
            && let Some(form) = tell(line, hints, &text)
        {
            let document =
                if form == Form::Json { json::frame(source, hints).await? } else { Ok(0) };
            let Ok(length) = document.inspect_err(|&end| plain_until = source.line_at(end)) else {
                continue;
            };
            text.close(&mut source.out.group);
            match form {
                Form::Json => json::read(source, length, hints).await,
                Form::Xml => xml::read(source, hints).await?,
                _ if table::read(source, hints).await? => {}
                _ => plain_until = number + 1,
            }
        } else {
            text.push(number, line, out)?;
            source.consume(end);
        }
    }
    text.close(&mut source.out.group);
    Ok(())
}

/// The form that a line may start, or `None` for free text.
fn tell(line: &str, hints: &Hints, text: &Text) -> Option<Form> {
    let start = line.trim_start();
    let may_be_header =
        || start.contains(table::DELIMITERS) && !is_comment(start) && text.is_wording(line);
    match hints.form {
        _ if start.is_empty() || text.is_passing_over() => None,
        Some(Form::Line | Form::Rows) => None,
        Some(Form::Json | Form::Xml) => hints.form,
        _ if hints.owns(line) => None,
        None if json::may_start(start) => Some(Form::Json),
        None if xml::starts(start) => Some(Form::Xml),
        _ => may_be_header().then_some(Form::Csv),
    }
}
