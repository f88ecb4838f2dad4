//! Rules that are stated in sentences, which only a person can read.

use itertools::Itertools;

use super::mention::words;
use crate::format::Unread;

/// The words of every way to say that normal rules apply, and of no further rule.
const NORMAL: &str = "1 9 3x3 9x9 a all and any applied applies apply are basic classic default \
    digit digits each every exactly false fill from grid in into just n na nan none normal null number \
    numbers of once only ordinary place plain regular rule rules so standard sudoku that the through to \
    traditional usual vanilla with contain contains must appear appears";

/// They say no more than the normal rules do if all three are named.
const UNITS: [&str; 3] = ["row", "column", "box"];

/// Adds the prose that stands where rules are expected, unless it only says that normal ones apply.
pub(super) fn add(prose: &str, unread: &mut Unread) {
    if !is_normal(prose) {
        unread.add_words(prose);
    }
}

/// Whether a title starts by saying that the puzzle is no variant.
pub(super) fn says_classic(title: &str) -> bool {
    let start = words(title).take(2).map(<[u8]>::to_ascii_lowercase).collect_vec();
    matches!(
        start.iter().map(Vec::as_slice).collect_vec()[..],
        [b"classic", ..]
            | [b"standard" | b"normal" | b"regular"]
            | [b"standard" | b"normal" | b"regular", b"sudoku" | b"rules"]
    )
}

pub(super) fn is_normal(prose: &str) -> bool {
    let prose = prose.to_lowercase();
    let names_units = UNITS.iter().all(|unit| prose.contains(unit));
    let is_unit = |word: &str| UNITS.contains(&word.trim_end_matches("es").trim_end_matches('s'));
    let is_known = |word: &str| NORMAL.split(' ').any(|known| known == word);
    let mut words = prose.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.all(|word| is_known(word) || names_units && is_unit(word))
}
