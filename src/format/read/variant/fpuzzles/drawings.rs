//! What an entry of `line`, `circle`, `rectangle`, `text` or `cage` stands for.

use serde_json::Value;

use crate::format::read::variant::values::{is_among, is_unset};

/// Any of these marks the picture of a rule that has a key of its own.
const RULE_MARKS: [&str; 4] =
    ["fromConstraint", "isNewConstraint", "isLLConstraint", "fromRangskSolver"];

/// The values of a cage that says which cells start lit.
const FOG: &str = "FOW FOGLIGHT";

pub(super) enum Drawing<'a> {
    /// It adds nothing to the rules that have keys.
    Harmless,
    /// A cage that nobody sees, which holds a member of `metadata`.
    Metadata { name: &'a str, text: &'a str },
    /// Only a person can tell whether it is a rule.
    Unread,
}

impl<'a> Drawing<'a> {
    pub fn of(key: &str, entry: &'a Value) -> Self {
        if RULE_MARKS.iter().any(|&mark| !is_unset(&entry[mark])) {
            return Self::Harmless;
        }
        let Some(value) = entry["value"].as_str().filter(|_| key == "cage") else {
            return Self::Unread;
        };
        let is_unseen =
            is_unset(&entry["cells"]) || is_clear(&entry["outlineC"]) && is_clear(&entry["fontC"]);
        match value.split_once(':') {
            Some((name, text)) if is_unseen && is_name(name) => Self::Metadata { name, text },
            None if is_among(&value.to_ascii_uppercase(), FOG) => Self::Harmless,
            _ => Self::Unread,
        }
    }
}

fn is_name(word: &str) -> bool {
    !word.is_empty() && !word.contains(char::is_whitespace)
}

/// Whether a colour has an opacity, as in `#RGBA` or `#RRGGBBAA`, and that is 0.
fn is_clear(colour: &Value) -> bool {
    let colour = colour.as_str().unwrap_or_default().as_bytes();
    matches!(colour, b"transparent" | [b'#', _, _, _, b'0'] | [b'#', _, _, _, _, _, _, b'0', b'0'])
}
