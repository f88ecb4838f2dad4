//! Values in another program's JSON, which is loose about their types.

use std::str::FromStr;

use serde_json::Value;

use crate::format::Unread;
use crate::format::read::prose;
use crate::model::excerpt;

/// The names of members that say what a puzzle is called, where it is from, or how it was rated.
const LABELS: &str = "author copyright created date difficulty editor id level licence license \
    link name number origin publication publisher rating seed setter source tags title uniqueid url \
    version";

/// Numbers are often stored as strings.
pub(super) fn number<T: FromStr>(value: &Value) -> Option<T> {
    match value {
        Value::String(text) => text.trim().parse().ok(),
        Value::Number(number) => number.as_f64()?.to_string().parse().ok(),
        _ => None,
    }
}

pub(super) fn unexpected(found: &Value, expected: &str) -> String {
    let found = if found.is_null() { "nothing".into() } else { excerpt(&found.to_string()) };
    format!("found {found}, expected {expected}")
}

/// Whether it is what programs write for a member that is not in use.
pub(super) fn is_unset(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => true,
        Value::Bool(true) | Value::Number(_) => false,
        Value::String(text) => text.trim().is_empty(),
        Value::Array(list) => list.is_empty(),
        Value::Object(members) => members.is_empty(),
    }
}

/// Whether a name is among these, which have spaces between them.
pub(super) fn is_among(name: &str, names: &str) -> bool {
    names.split(' ').any(|listed| listed == name)
}

/// Adds what stands where rules are stated in sentences.
pub(super) fn add_prose(value: &Value, unread: &mut Unread) {
    match value {
        Value::String(text) => prose::add(text, unread),
        Value::Array(lines) => lines.iter().for_each(|line| add_prose(line, unread)),
        _ if is_unset(value) => {}
        _ => prose::add(&value.to_string(), unread),
    }
}

/// Adds a member that the form does not have, since it may state a rule.
pub(super) fn add_unknown(name: &str, value: &Value, unread: &mut Unread) {
    if is_unset(value) || is_among(&name.to_ascii_lowercase(), LABELS) {
        return;
    }
    match value {
        Value::String(text) => prose::add(&format!("{name}: {text}"), unread),
        _ => prose::add(&format!("{name}: {value}"), unread),
    }
}
