//! A link's rules in words, one sentence a line. The reader knows them by making them again, so a sentence
//! that was released may not change.

use std::collections::HashSet;
use std::iter::zip;

use itertools::{Itertools, chain};

use super::super::edges;
use super::super::fpuzzles::{Boxes, Document, Keyed};
use super::{places, signs};
use crate::model::{Parity, Puzzle, Rule, RuleKind, Shape, all, listed, sentence};

pub(super) fn sentences(puzzle: &Puzzle, document: &Document) -> Vec<String> {
    let side = puzzle.shape().side();
    let unrepeated = match document.boxes {
        Boxes::Usual => None,
        Boxes::Regions => Some("a row, a column or an outlined region"),
        Boxes::None => Some("a row or a column"),
    };
    let opening = unrepeated.map_or("normal Sudoku rules apply".into(), |units| {
        format!("fill in 1 to {side}, with no repeat in {units}")
    });
    let signed = zip(&document.rules, places::are_legible(&document.rules, side))
        .map(|(keyed, is_legible)| by_sign(keyed, puzzle.shape()).filter(|_| is_legible))
        .collect_vec();
    // A sign can stand for only one meaning, and must not pass for that of a rule without a key.
    let meanings = signed.iter().flatten().unique().counts_by(|(sign, _)| sign);
    let keyless = document.rules.iter().filter(|keyed| keyed.key.is_none());
    let keyless: HashSet<_> = keyless.map(|keyed| keyed.rule.kind.name()).collect();
    let of_rule = |(Keyed { rule, key }, signed): (&Keyed, &Option<(String, String)>)| match signed
    {
        Some((sign, meaning))
            if meanings[sign] == 1
                && !(rule.kind.is_line() && keyless.contains(rule.kind.name())) =>
        {
            format!("{sign}: {meaning}")
        }
        // A solver, and the reader, see a cage.
        _ if rule.kind == RuleKind::Distinct && *key == Some("killercage") => {
            Rule::new(RuleKind::Cage(0), rule.cells.clone()).in_words()
        }
        _ => rule.in_words(),
    };
    let all = chain!([opening], zip(&document.rules, &signed).map(of_rule), of_marks(puzzle));
    all.unique().map(|words| sentence(&words)).collect()
}

/// What a solver sees of a rule and what that means, unless it takes a list of its cells to tell.
fn by_sign(Keyed { rule, key }: &Keyed, shape: Shape) -> Option<(String, String)> {
    let noun = rule.kind.noun();
    let sign = match (*key)? {
        "clone" => return None,
        "killercage" => {
            return Some(("cage".into(), Rule::from(RuleKind::Cage(0)).meaning_of_sign()));
        }
        "extraregion" => return Some(("shaded region".into(), rule.meaning())),
        "xv" if rule.kind == RuleKind::Sum(5) => return Some(("V".into(), rule.meaning())),
        "xv" => return Some(("X".into(), rule.meaning())),
        "nonconsecutive" | "negative" => {
            let exempt = Rule::new(rule.kind.clone(), edges(&rule.cells).into_iter().flatten());
            return Some((noun.into(), exempt.meaning_of_sign()));
        }
        "littlekillersum" => "arrow outside the grid".into(),
        "difference" | "ratio" => match rule.kind {
            RuleKind::Difference(number @ 2..) | RuleKind::Ratio(number @ 3..) => {
                format!("{noun} with a {number}")
            }
            _ => noun.into(),
        },
        _ => signs::look(&rule.kind, shape).map_or(noun.into(), |look| format!("{noun} ({look})")),
    };
    Some((sign, rule.meaning_of_sign()))
}

/// A solver can rub out pencil marks, so they are stated too.
fn of_marks(puzzle: &Puzzle) -> Vec<String> {
    let narrowed = puzzle.blanks().filter(|&cell| puzzle.marks(cell) != puzzle.shape().digits());
    let narrowed = narrowed.collect_vec();
    let words = |marks| match Parity::of(marks, puzzle.shape()) {
        Some(Parity::Odd) => "grey circle: the digit is odd".into(),
        Some(Parity::Even) => "grey square: the digit is even".into(),
        None => {
            let cells = narrowed.iter().filter(|&&cell| puzzle.marks(cell) == marks);
            format!(
                "only {} can stand in {}",
                listed(marks.iter().map(|digit| digit.get()), "or"),
                all(cells)
            )
        }
    };
    narrowed.iter().map(|&cell| puzzle.marks(cell)).unique().map(words).collect()
}
