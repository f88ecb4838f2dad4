//! Words that name a kind of rule. Beside a puzzle that lacks that kind, they are an unread rule.

use std::collections::HashMap;
use std::sync::LazyLock;

use itertools::Itertools;

use super::entry::{Entry, Hints};
use crate::format::Unread;
use crate::model::{Cell, RuleKind};

/// Setters' names for a variant, and the kinds of rule of which it has at least one.
const ALIASES: [(&str, &str); 26] = [
    ("killer", "cage sum"),
    ("littlekiller", "sum"),
    ("jigsaw irregular nonomino squiggly", "region"),
    ("latinsquare", "latin"),
    ("extraregion asterisk centerdot girandola", "region distinct"),
    ("diagonal sudokux xsudoku x", "diagonal main-diagonal anti-diagonal"),
    ("maindiagonal", "diagonal main-diagonal"),
    ("antidiagonal", "diagonal anti-diagonal"),
    ("windoku hyper", "windoku distinct region"),
    ("disjoint", "disjoint-groups"),
    ("knight", "anti-knight"),
    ("king", "anti-king"),
    ("miracle", "non-consecutive"),
    ("thermo thermometer", "thermo slow-thermo"),
    ("futoshiki inequality inequalitie greaterthan", "thermo"),
    ("kropki consecutive", "difference ratio no-ratio"),
    ("xv", "sum no-xv"),
    ("entropy", "entropic global-entropy"),
    ("quadruple", "quad"),
    ("clone", "same-values"),
    ("betweenline", "between"),
    ("modularline", "modular"),
    ("magicsquare", "sum"),
    ("samurai", "subgrids"),
    ("equalitycage", "equality"),
    ("odd even parity oddeven evenodd kakuro kenken calcudoku", ""),
];

/// Kinds from which variants are built, and by which none is called.
const NAMELESS: &str = "grid digits raw-grid holes layer subgrids all-of any-of regex automaton \
    counts equality tied-rank no-ties connected";

/// Names that have other meanings too, and so do not count in a sentence.
const EVERYDAY: &str = "allpair asterisk between clone consecutive disjoint hyper irregular king \
    knight latin modular samevalue";

/// Everyday names that may be those of a number, so that 1 is no flag.
const QUANTITIES: &str = "boxindex columnindex difference distinct entropy even odd pair parity \
    quad quadruple ratio region rowindex sum table x";

/// The most words of one name.
const MAX_WORDS: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Name {
    /// With spaces between them. A variant that no rule spells has none.
    kinds: &'static str,
    pub is_everyday: bool,
    pub is_quantity: bool,
}

impl Name {
    pub fn is_of_regions(self) -> bool {
        self.kinds == "region"
    }
}

/// By their letters, in the singular.
static NAMES: LazyLock<HashMap<String, Name>> = LazyLock::new(|| {
    let own = RuleKind::names().filter(|name| !NAMELESS.split(' ').contains(name));
    let own = own.map(|name| (name, name));
    let aliases = ALIASES
        .into_iter()
        .flat_map(|(aliases, kinds)| aliases.split(' ').map(move |alias| (alias, kinds)));
    let entry = |(name, kinds): (&str, _)| {
        let key = name.replace('-', "").trim_end_matches('s').to_owned();
        let is_quantity = QUANTITIES.split(' ').contains(&key.as_str());
        let is_everyday = is_quantity || EVERYDAY.split(' ').contains(&key.as_str());
        (key, Name { kinds, is_everyday, is_quantity })
    };
    own.chain(aliases).map(entry).collect()
});

/// For each first letter of a name, the second letters as bits. They spare most words the hashing.
static OPENINGS: LazyLock<[u32; 32]> = LazyLock::new(|| {
    let mut openings = [0; _];
    for (first, second) in NAMES.keys().filter_map(|name| name.bytes().next_tuple()) {
        openings[usize::from(first % 32)] |= 1 << (second % 32);
    }
    openings
});

/// The words of `antiKnight`, `anti_knight` or `Anti-knight`.
pub(super) fn words(text: &str) -> impl Iterator<Item = &[u8]> {
    let humps =
        text.as_bytes().chunk_by(|a, b| !(a.is_ascii_lowercase() && b.is_ascii_uppercase()));
    let words = humps.flat_map(|hump| hump.split(|byte| !byte.is_ascii_alphabetic()));
    words.filter(|word| !word.is_empty() && !is_times(text.as_bytes(), word))
}

/// Whether a word of a text is the `x` of a size, such as `9x9`.
fn is_times(text: &[u8], word: &[u8]) -> bool {
    let place = word.as_ptr().addr() - text.as_ptr().addr();
    word.eq_ignore_ascii_case(b"x")
        && text[..place].trim_ascii_end().last().is_some_and(u8::is_ascii_digit)
        && text[place + 1..].trim_ascii_start().first().is_some_and(u8::is_ascii_digit)
}

/// The names of rules in a text, except where they tell its symmetry.
pub(super) fn names_in(text: &str) -> Vec<Name> {
    let words = words(text).collect_vec();
    let is_symmetry = |word: &&[u8]| word.len() > 7 && word[..7].eq_ignore_ascii_case(b"symmetr");
    let mut names = Vec::new();
    let mut start = 0;
    while start < words.len() {
        let Some((name, length)) = longest_name(&words[start..]) else {
            start += 1;
            continue;
        };
        let around = &words[start.saturating_sub(1)..words.len().min(start + length + 1)];
        if !around.iter().any(is_symmetry) && !names.contains(&name) {
            names.push(name);
        }
        start += length;
    }
    names
}

/// The name that these words start with, and how many it takes.
fn longest_name(words: &[&[u8]]) -> Option<(Name, usize)> {
    if let [first, second, ..] = words[0]
        && OPENINGS[usize::from(first % 32)] & 1 << (second % 32) == 0
    {
        return None;
    }
    let mut letters = String::new();
    let mut longest = None;
    for (word, length) in words.iter().zip(1..=MAX_WORDS) {
        letters.extend(word.iter().map(|byte| char::from(byte.to_ascii_lowercase())));
        if let Some(name) = named(letters.trim_end_matches('s')) {
            longest = Some((name, length));
        }
    }
    longest
}

/// Even an everyday word names a variant if `sudoku` follows it.
fn named(letters: &str) -> Option<Name> {
    match (NAMES.get(letters), letters.strip_suffix("sudoku")) {
        (Some(&name), _) => Some(name),
        (None, Some(stem)) => NAMES.get(stem).map(|&name| Name { is_everyday: false, ..name }),
        (None, None) => None,
    }
}

/// Whether a text names two cells or more, as clues and drawings do.
pub(super) fn names_cells(text: &str) -> bool {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric());
    let may_be_cell = |word: &&str| word.len() >= 4 && word.starts_with(['r', 'R']);
    words.filter(may_be_cell).filter(|word| word.parse::<Cell>().is_ok()).nth(1).is_some()
}

/// The texts beside a puzzle that may state its rules.
#[derive(Clone, Default)]
pub(super) struct Mentions {
    /// Each name once, with the text that has it.
    named: Vec<(Name, Unread)>,
    /// What is unread whatever rules the puzzle has.
    pub unread: Unread,
}

impl Mentions {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.named.is_empty() && self.unread.is_empty()
    }

    pub fn add_name(&mut self, name: Name, text: &str) {
        if !self.has(name) {
            self.named.push((name, Unread::of_words(text)));
        }
    }

    /// Takes in a title, a comment or a field. Its everyday words do not count.
    pub fn add_text(&mut self, text: &str) {
        for name in names_in(text).into_iter().filter(|name| !name.is_everyday) {
            self.add_name(name, text);
        }
    }

    /// Takes in free text, where cells that are named may be clues.
    pub fn add_free_text(&mut self, words: &str) {
        if names_cells(words) && self.unread.is_empty() {
            self.unread.add_words(words);
        } else {
            self.add_text(words);
        }
    }

    /// Takes in those that are new. Sentences of rules replace earlier ones.
    pub fn merge(&mut self, later: &Self) {
        let new = later.named.iter().filter(|(name, _)| !self.has(*name)).cloned().collect_vec();
        self.named.extend(new);
        if !later.unread.is_empty() {
            self.unread = later.unread.clone();
        }
    }

    /// Whether a puzzle that is answered with these could be with those too.
    pub fn covers(&self, other: &Self) -> bool {
        !self.unread.is_empty()
            || other.unread.is_empty() && other.named.iter().all(|(name, _)| self.has(*name))
    }

    fn has(&self, name: Name) -> bool {
        self.named.iter().any(|(own, _)| own.kinds == name.kinds)
    }

    #[inline]
    pub fn apply(&self, entry: &mut Entry, hints: &Hints) {
        if self.is_empty() {
            return;
        }
        entry.unread.append(&self.unread);
        let rules = entry.puzzle.rules().chain(&*hints.rules);
        let is_kept = |name: &Name| match name.kinds {
            "" => entry.puzzle.has_marks(),
            kinds => rules.clone().any(|rule| kinds.split(' ').contains(&rule.kind.name())),
        };
        let lacking = self.named.iter().filter(|(name, _)| !is_kept(name));
        for text in lacking.map(|(_, text)| text).dedup() {
            entry.unread.append(text);
        }
    }
}
