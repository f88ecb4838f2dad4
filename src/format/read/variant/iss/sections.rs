//! How ISS cuts a text: into sections at blank lines and comments, those into items at dots, and those into blocks.

use super::grids;
use crate::format::MAX_ISS_DEPTH;

const BLOCKS: [&str; 4] = ["And", "Or", "Replicate", "Container"];

/// A run of lines. Whitespace within it means nothing, even inside an item.
pub(super) struct Section<'a>(pub &'a str);

pub(super) struct Item<'a> {
    /// The slice of the text that it stands in, which tells its place.
    pub source: &'a str,
    /// Its name and arguments, without whitespace.
    pub text: String,
    /// The items of a block.
    pub inner: Vec<Item<'a>>,
}

/// What is wrong, and in which item.
pub(super) struct Refusal<'a> {
    pub source: &'a str,
    /// `None` for a whole section.
    pub item: Option<String>,
    pub fault: String,
}

pub(super) fn sections(text: &str) -> Vec<Section<'_>> {
    let mut sections = Vec::new();
    let mut start = 0;
    let mut end = 0;
    for line in text.split_inclusive('\n') {
        if line.starts_with('#') || line.chars().all(is_space) {
            sections.push(&text[start..end]);
            start = end + line.len();
        }
        end += line.len();
    }
    sections.push(&text[start..]);
    sections.into_iter().filter(|lines| !lines.is_empty()).map(Section).collect()
}

impl<'a> Section<'a> {
    /// Its items, but for the empty ones.
    pub fn items(&self) -> Result<Vec<Item<'a>>, Refusal<'a>> {
        let source = self.0;
        let bare = source.replace(is_space, "");
        match grids::as_items(source, &bare).map_err(|fault| Refusal {
            source,
            item: None,
            fault,
        })? {
            Some(text) => nested(text.split('.').map(|text| Item::new(source, text))),
            None => {
                nested(source.split('.').map(|text| Item::new(text.trim_matches(is_space), text)))
            }
        }
    }
}

fn nested<'a>(items: impl Iterator<Item = Item<'a>>) -> Result<Vec<Item<'a>>, Refusal<'a>> {
    let mut top = Vec::new();
    let mut open: Vec<Item> = Vec::new();
    for item in items.filter(|item| !item.text.trim_matches('~').is_empty()) {
        let whole = match item.name() {
            name if BLOCKS.contains(&name) && open.len() == MAX_ISS_DEPTH => {
                return Err(item.refusal(format!("blocks nest more than {} deep", open.len())));
            }
            name if BLOCKS.contains(&name) => {
                open.push(item);
                continue;
            }
            "End" if item.text != "End" => return Err(item.refusal("it takes no arguments")),
            "End" => open.pop().ok_or_else(|| item.refusal("no block is open"))?,
            _ => item,
        };
        open.last_mut().map_or(&mut top, |block| &mut block.inner).push(whole);
    }
    open.last().map_or(Ok(top), |block| Err(block.refusal("the block has no End in its section")))
}

impl<'a> Item<'a> {
    fn new(source: &'a str, text: &str) -> Self {
        Self { source, text: text.replace(is_space, ""), inner: Vec::new() }
    }

    pub fn name(&self) -> &str {
        self.text.split('~').next().unwrap_or_default()
    }

    pub fn refusal(&self, fault: impl ToString) -> Refusal<'a> {
        Refusal { source: self.source, item: Some(self.text.clone()), fault: fault.to_string() }
    }
}

fn is_space(character: char) -> bool {
    character.is_whitespace() || character == '\u{feff}'
}
