//! How ISS cuts a text: into sections at blank lines and comments, and those into items at dots.

/// Fewer cells than this are no grid.
const LEAST_CELLS: usize = 4;

/// A run of lines. Whitespace within it means nothing, even inside an item.
pub(super) struct Section<'a>(pub &'a str);

pub(super) struct Item<'a> {
    /// The slice of the text that it stands in, which tells its place.
    pub source: &'a str,
    /// Its name and arguments, without whitespace.
    pub text: String,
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
    pub fn items(&self) -> Result<impl Iterator<Item = Item<'a>> + use<'a>, String> {
        if self.is_grid() {
            return Err("found a grid or a map, expected items such as .~R1C2_3".into());
        }
        let sources = self.0.split('.').map(|source| source.trim_matches(is_space));
        let item = |source: &'a str| Item { source, text: source.replace(is_space, "") };
        Ok(sources.filter(|source| !source.is_empty()).map(item))
    }

    /// Even a grid of nothing but dots says something, since ISS takes its side from it.
    fn is_grid(&self) -> bool {
        let has_item = self.0.contains(|c: char| c == '~' || c.is_ascii_lowercase());
        !has_item && self.0.chars().filter(|&c| !is_space(c)).count() >= LEAST_CELLS
    }
}

impl Item<'_> {
    pub fn name(&self) -> &str {
        self.text.split('~').next().unwrap_or_default()
    }
}

fn is_space(character: char) -> bool {
    character.is_whitespace() || character == '\u{feff}'
}
