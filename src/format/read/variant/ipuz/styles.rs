//! A `style`, which may be a drawing, or a sign between two cells.

use serde_json::{Map, Value, json};

use crate::format::Unread;
use crate::format::read::variant::values::{is_unset, unexpected};
use crate::model::Cell;

/// These carry rules, but which way they point is not known.
const SIGNS: [&str; 3] = ["lessthan", "greaterthan", "equal"];

/// The styles that have names.
pub(super) struct Styles<'a>(&'a Value);

impl<'a> Styles<'a> {
    pub fn of(document: &'a Value) -> Self {
        Self(&document["styles"])
    }

    /// What is drawn on a zone or a cage only shows its rule.
    pub fn of_group(&self, group: &'a Value) -> Result<(), String> {
        self.members(&group["style"]).map(drop)
    }

    pub fn of_cell(&self, cell: Cell, value: &'a Value, unread: &mut Unread) -> Result<(), String> {
        for (name, drawn) in self.members(&value["style"])?.into_iter().flatten() {
            if !is_unset(drawn) && name != "named" {
                let entry = json!({"cell": cell.to_string(), "value": drawn});
                unread.add_drawing(&format!("{name} style"), &entry);
            }
        }
        Ok(())
    }

    fn members(&self, style: &'a Value) -> Result<Option<&'a Map<String, Value>>, String> {
        if is_unset(style) {
            return Ok(None);
        }
        let members = style.as_str().map_or(style, |name| &self.0[name]).as_object();
        let members = members.ok_or_else(|| unexpected(style, "a style, or a name in styles"))?;
        let is_set = |sign: &&str| members.get(*sign).is_some_and(|sides| !is_unset(sides));
        match SIGNS.into_iter().find(is_set) {
            Some(sign) => Err(format!("the rule {sign:?} is unknown")),
            None => Ok(Some(members)),
        }
    }
}
