//! What the URLs in `kind` say, with the members `boxes` and `diagonal`. All of them apply.

use serde_json::Value;

use super::in_member;
use crate::format::read::error::Cause;
use crate::format::read::variant::values::{is_unset, unexpected};
use crate::model::{RuleKind, excerpt};

#[derive(Default)]
pub(super) struct Kinds {
    pub is_latin: bool,
    pub is_jigsaw: bool,
    pub is_killer: bool,
    pub is_calcudoku: bool,
    is_diagonal: bool,
    is_hyper: bool,
}

impl Kinds {
    pub fn of(document: &Value) -> Result<Self, Cause> {
        let mut kinds = Self::default();
        let urls = match &document["kind"] {
            Value::Array(urls) => urls,
            url => std::slice::from_ref(url),
        };
        for url in urls {
            kinds.add(url, document).map_err(in_member("kind"))?;
        }
        match flag(document, "boxes")? {
            Some(false) => kinds.is_latin = true,
            Some(true) if kinds.is_latin => {
                return Err(in_member("boxes")("found true, but this kind has no boxes".into()));
            }
            _ => {}
        }
        kinds.is_diagonal |= flag(document, "diagonal")? == Some(true);
        Ok(kinds)
    }

    fn add(&mut self, url: &Value, document: &Value) -> Result<(), String> {
        let url = url.as_str().ok_or_else(|| unexpected(url, "a URL"))?;
        let path = url.split_once("ipuz.org/").map_or(url, |(_, path)| path);
        let name = path.split('#').next().unwrap_or_default().trim_end_matches('/');
        let needs = |member: &str| match is_unset(&document[member]) {
            true => Err(format!("{name:?} needs the member {member:?}")),
            false => Ok(()),
        };
        match name {
            "sudoku" => {}
            "sudoku/wordoku" => needs("charset")?,
            "sudoku/latinsquare" => self.is_latin = true,
            "sudoku/diagonalsudoku" => self.is_diagonal = true,
            "sudoku/hypersudoku" => self.is_hyper = true,
            "sudoku/jigsawsudoku" => {
                needs("zones")?;
                self.is_jigsaw = true;
                self.is_latin = true;
            }
            "sudoku/killersudoku" => {
                needs("cages")?;
                self.is_killer = true;
            }
            "sudoku/calcudoku" => {
                needs("cages")?;
                self.is_calcudoku = true;
                self.is_latin = true;
            }
            _ => return Err(format!("the kind {:?} is unknown", excerpt(name))),
        }
        Ok(())
    }

    pub fn whole_grid_rules(&self) -> Vec<RuleKind> {
        let rules = [
            self.is_latin.then_some(RuleKind::Latin),
            self.is_diagonal.then_some(RuleKind::Diagonal),
            self.is_hyper.then_some(RuleKind::Windoku),
        ];
        rules.into_iter().flatten().collect()
    }
}

fn flag(document: &Value, name: &str) -> Result<Option<bool>, Cause> {
    match &document[name] {
        Value::Null => Ok(None),
        &Value::Bool(flag) => Ok(Some(flag)),
        other => Err(in_member(name)(unexpected(other, "true or false"))),
    }
}
