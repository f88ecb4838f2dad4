//! Tables with a header. The column of puzzles is chosen once, and every row gives one result.

use csv_core::{ReadRecordResult, ReaderBuilder};
use itertools::Itertools;

use super::beside::{Beside, Role};
use super::entry::{Hints, Reading, has_blanks};
use super::error::{Cause, Place, ReadError};
use super::source::Source;
use super::text;

pub(super) const DELIMITERS: [char; 4] = ['|', '\t', ';', ','];

/// The most lines of one row, and the most fields.
const MAX_LINES: usize = 200;
const MAX_FIELDS: usize = 1 << 16;

/// Reads the table that starts here, or returns `false` if this line is no header.
pub(super) async fn read(source: &mut Source<'_>, hints: &Hints) -> Result<bool, ReadError> {
    let first = source.rest().lines().next().unwrap_or_default();
    let delimiter = DELIMITERS.into_iter().max_by_key(|&d| first.matches(d).count()).unwrap_or(',');
    let parser = &mut ReaderBuilder::new().delimiter(delimiter as u8).build();
    let Some((names, start)) = row(parser, source, 0).await? else { return Ok(false) };
    let Some((first, _)) = row(parser, source, start).await? else { return Ok(false) };
    let roles = names.iter().map(|name| Role::of(name)).collect_vec();
    let Some(column) = choose(&names, &roles, &first, hints) else { return Ok(false) };
    source.consume(start);

    let mut after_gap = false;
    while let Some(line_end) = source.line_end(0).await? {
        let line = source.rest()[..line_end].trim().to_owned();
        let is_comment =
            text::is_comment(&line) && !line.contains(delimiter) || line.starts_with("# ");
        if is_comment || line.chars().all(|c| c == delimiter || "-+=: ".contains(c)) {
            after_gap |= line.is_empty();
            source.consume(line_end);
            continue;
        }
        let (fields, end) = row(parser, source, 0).await?.unwrap_or((Vec::new(), line_end));
        let mut beside = Beside::default();
        let puzzle = fields.get(column).map_or("", String::as_str);
        for ((name, &role), field) in names.iter().zip(&roles).zip(&fields) {
            beside.member(role, name, field);
            beside.neighbour(puzzle, field);
        }
        let place = Place { line: source.line, column: line.find(puzzle).unwrap_or(0) + 1 };
        // A word or two is a row that is cut short; more, or a line of another make, is other text.
        let is_other = fields.len() != names.len()
            && !fields.is_empty()
            && (after_gap || fields[0].split(' ').count() > 2);
        let reading =
            match text::read_field(puzzle, place, &beside.hints(hints)).into_iter().at_most_one() {
                Ok(Some(reading)) => reading,
                Ok(None)
                    if is_other || is_header(&fields) || fields == names || line.contains('\0') =>
                {
                    break;
                }
                Ok(None) => stray(&line, &fields, &names, place, hints)
                    .unwrap_or(Err(Cause::MissingField.on_line(place.line))),
                Err(_) => Err(Cause::SecondPuzzle.at(place)),
            };
        source.out.push(beside.apply(reading)).await;
        source.consume(end);
        after_gap = false;
    }
    Ok(true)
}

/// The puzzle of a row that has too many or too few fields, as where lists were joined.
fn stray(
    line: &str,
    fields: &[String],
    names: &[String],
    place: Place,
    hints: &Hints,
) -> Option<Reading> {
    text::read_field(line, place, hints)
        .pop()
        .filter(|puzzle| fields.len() != names.len() && has_blanks(puzzle))
}

fn is_header(fields: &[String]) -> bool {
    fields.iter().any(|field| field.len() < 16 && Role::of(field) == Role::Puzzle)
        && fields.iter().all(|field| field.len() < 40 && field.parse::<f64>().is_err())
}

/// The column of puzzles, by the names and the first row.
fn choose(names: &[String], roles: &[Role], first: &[String], hints: &Hints) -> Option<usize> {
    let read = |field: &str| text::read_field(field, Place { line: 0, column: 1 }, hints).pop();
    let is_name = |name: &String| name.parse::<f64>().is_err() && read(name).is_none();
    let is_row = !first[0].starts_with(['{', '['])
        && first.len() > 1
        && first.len().abs_diff(names.len()) <= 1
        && !is_header(first);
    let rank = |column: usize| match (roles.get(column)?, read(&first[column])) {
        (Role::Puzzle, Some(_)) => Some(0),
        (Role::Puzzle, None) if first[column].parse::<u32>().is_err() => Some(2),
        (Role::Solution, _) => None,
        (_, reading) => reading.filter(has_blanks).map(|_| 1),
    };
    let is_title = names.iter().filter(|name| !name.is_empty()).count() < 2 && !is_header(names);
    let ranked = (0..first.len()).filter(|_| is_row && !is_title && names.iter().all(is_name));
    ranked.filter_map(|column| Some((rank(column)?, column))).min().map(|(_, column)| column)
}

/// The fields of the row at `offset` and its end, or `None` if there is none or a quote stays open.
async fn row(
    parser: &mut csv_core::Reader,
    source: &mut Source<'_>,
    mut offset: usize,
) -> Result<Option<(Vec<String>, usize)>, ReadError> {
    let (mut bytes, mut ends, mut written, mut width) = (Vec::new(), Vec::new(), 0, 0);
    parser.reset();
    for _ in 0..MAX_LINES {
        let Some(end) = source.line_end(offset).await? else { break };
        let line = &source.rest().as_bytes()[offset..end];
        bytes.resize(written + line.len(), 0);
        ends.resize(MAX_FIELDS.min(width + line.len()), 0);
        let (result, _, more, fields) =
            parser.read_record(line, &mut bytes[written..], &mut ends[width..]);
        (written, width, offset) = (written + more, width + fields, end);
        if result == ReadRecordResult::Record {
            let field = |(&start, &end): (&usize, &usize)| {
                String::from_utf8_lossy(&bytes[start..end]).trim().into()
            };
            return Ok(Some((
                [0].iter().chain(&ends[..width]).tuple_windows().map(field).collect(),
                end,
            )));
        }
    }
    Ok(None)
}
