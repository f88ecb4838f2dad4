//! The rows of a data set, written back with more fields.

use std::borrow::Cow;
use std::collections::HashMap;

use csv::ByteRecord;
use itertools::{Itertools, chain};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use crate::format::read::{Body, Cause, Head, Members, is_bare_puzzle};
use crate::format::schema::write_json;
use crate::format::{Format, ReadError, Record, Records};

/// A value that is added to a [`Record`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Field {
    /// Nothing in CSV, and `null` in JSON.
    Empty,
    /// `true` or `false`.
    Flag(bool),
    /// A whole number.
    Integer(u128),
    /// A finite number, written with its point.
    Decimal(f64),
    /// A string.
    Text(String),
}

impl Field {
    fn text(&self) -> Cow<'_, str> {
        match self {
            Self::Empty => "".into(),
            Self::Flag(flag) => flag.to_string().into(),
            Self::Integer(number) => number.to_string().into(),
            Self::Decimal(number) => format!("{number:?}").into(),
            Self::Text(text) => text.into(),
        }
    }
}

impl Records<'_> {
    /// In CSV, appends the lines above the rows, with these names added to any header. A name that is taken gets `_2`.
    pub fn write_header(&self, added: &[&str], format: Format, out: &mut Vec<u8>) {
        let Some(head) = self.head.as_ref().filter(|_| format == Format::Csv) else { return };
        for line in
            self.opening.split(|byte| b"\r\n".contains(byte)).filter(|line| !line.is_empty())
        {
            let mut builder = csv::ReaderBuilder::new();
            builder.has_headers(false).delimiter(head.delimiter);
            for fields in builder.from_reader(line).byte_records().flatten() {
                write_fields(head, &fields, out);
            }
        }
        let Some(header) = &head.header else { return };
        let mut names = Names::new(head.names.iter().map(String::as_str));
        let added = added.iter().map(|name| names.unused(name)).collect_vec();
        let width = header.len() - usize::from(is_markdown(head));
        write_row(head, header, width, added.iter().map(String::as_bytes), out);
        if is_markdown(head) {
            out.extend(format!("{}|\n", "|---".repeat(width - 1 + added.len())).bytes());
        }
    }
}

impl Record {
    /// Whether [`write`](Self::write) keeps all of the row in a format.
    ///
    /// # Errors
    ///
    /// If it has bytes that are not UTF-8, which only CSV passes through.
    pub fn check_format(&self, format: Format) -> Result<(), ReadError> {
        let is_kept = match &self.body {
            Body::Csv(..) if format == Format::Csv => true,
            Body::Csv(head, row) => chain(head.header.iter().flatten(), &row.fields)
                .all(|field| str::from_utf8(field).is_ok()),
            Body::Json(line) => str::from_utf8(line).is_ok(),
        };
        if is_kept { Ok(()) } else { Err(Cause::Encoding.on_line(self.line())) }
    }

    /// Appends the row with more fields, and a newline. A row of CSV becomes an object unless the `format` is CSV, in which
    /// text that a spreadsheet would run as a formula gets a leading `'`. A line of JSON stays one, and if it is not
    /// valid it stays as it is.
    pub fn write(&self, added: &[(&str, Field)], format: Format, out: &mut Vec<u8>) {
        match &self.body {
            Body::Csv(head, row) if format == Format::Csv => {
                let texts = added.iter().map(|(_, field)| field.text()).collect_vec();
                let width = head.width - usize::from(is_markdown(head));
                write_row(head, &row.fields, width, texts.iter().map(|text| text.as_bytes()), out);
            }
            Body::Csv(head, row) => {
                let mut names = Names::new([]);
                let member = |(column, field)| {
                    let unnamed = if head.puzzle.contains(&column) { "puzzle" } else { "column" };
                    let name = head.names.get(column).map_or(unnamed, String::as_str);
                    (names.unused(name), Member::Text(String::from_utf8_lossy(field)))
                };
                let own = row.fields.iter().enumerate().map(member).collect();
                write_object(own, added, out);
            }
            Body::Json(line) => match serde_json::from_slice::<Members>(line) {
                Ok(Members(own)) => {
                    let own = own.into_iter().map(|(name, value)| (name, Member::Raw(value)));
                    write_object(own.collect(), added, out);
                }
                Err(_) => out.extend(chain(line, b"\n")),
            },
        }
    }
}

#[derive(Serialize)]
#[serde(untagged)]
enum Member<'a> {
    Raw(&'a RawValue),
    Text(Cow<'a, str>),
    Added(&'a Field),
}

struct Object<'a>(Vec<(String, Member<'a>)>);

impl Serialize for Object<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

fn write_object<'a>(
    mut members: Vec<(String, Member<'a>)>,
    added: &'a [(&str, Field)],
    out: &mut Vec<u8>,
) {
    let mut names = Names::new(members.iter().map(|(name, _)| name.as_str()));
    members.extend(added.iter().map(|(name, field)| (names.unused(name), Member::Added(field))));
    write_json(&Object(members), out);
}

/// The names that are taken, each with the last number that was put after it.
struct Names(HashMap<String, usize>);

impl Names {
    fn new<'a>(taken: impl IntoIterator<Item = &'a str>) -> Self {
        Self(taken.into_iter().map(|name| (name.to_owned(), 1)).collect())
    }

    fn unused(&mut self, name: &str) -> String {
        let mut unused = name.to_owned();
        while self.0.contains_key(&unused) {
            let number = self.0.get_mut(name).expect("the bare name was tried first");
            *number += 1;
            unused = format!("{name}_{number}");
        }
        self.0.insert(unused.clone(), 1);
        unused
    }
}

/// Whether the rows stand between bars, so that added fields go before the last.
fn is_markdown(head: &Head) -> bool {
    head.delimiter == b'|'
        && matches!(&head.names[..], [first, .., last] if first.is_empty() && last.is_empty())
}

/// The added fields come after so many of the row's own, and so stay under their names however long it is.
fn write_row<'a>(
    head: &Head,
    own: &'a ByteRecord,
    width: usize,
    added: impl Iterator<Item = &'a [u8]>,
    out: &mut Vec<u8>,
) {
    let named = own.iter().take(width).pad_using(width, |_| &[]);
    write_fields(head, chain!(named, added, own.iter().skip(width)), out);
}

fn write_fields<'a>(head: &Head, fields: impl IntoIterator<Item = &'a [u8]>, out: &mut Vec<u8>) {
    let mut writer =
        csv::WriterBuilder::new().buffer_capacity(256).delimiter(head.delimiter).from_writer(out);
    let guarded = |field: &'a [u8]| match is_formula(field) {
        true => Cow::Owned([b"'", field].concat()),
        false => Cow::Borrowed(field),
    };
    writer
        .write_record(fields.into_iter().map(guarded))
        .and_then(|()| Ok(writer.flush()?))
        .expect("a vector takes every write");
}

/// Numbers and bare puzzles are not, though they may start with a minus.
fn is_formula(field: &[u8]) -> bool {
    let starts_like_one = matches!(field, [b'\t' | b'\r', ..])
        || matches!(field.trim_ascii_start(), [b'=' | b'+' | b'-' | b'@', ..]);
    if !starts_like_one {
        return false;
    }
    let text = String::from_utf8_lossy(field);
    let is_number = text.trim().replace(',', ".").parse().is_ok_and(f64::is_finite);
    !is_number && !is_bare_puzzle(&text)
}
