//! The reason for a verdict, in a setter's words.

use std::fmt;

use itertools::{Itertools, chain};

use super::check::{Contradiction, Verdict, contradiction};
use super::clues::clues_for;
use crate::model::{Cell, Grid, HasRules, Puzzle, Rule, Symbols, counted};
use crate::query::inquiry::Inquiry;
use crate::runtime::Error;

/// The most clues that are suggested, and the most differing cells that a sentence names.
const MAX_CLUES: usize = 30;
const MAX_NAMED: usize = 12;

/// Why a puzzle got its [`Verdict`], and how to mend it. `Display` writes a sentence, and
/// [`Answer`](crate::Answer) has the same as data.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation(pub(in crate::query) Reason);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::query) enum Reason {
    Unique {
        solution: Grid,
        clues: usize,
        redundant: Option<Vec<Cell>>,
        rules: usize,
        redundant_rules: Option<Vec<Rule>>,
    },
    /// `clues` make the first solution the only one.
    Multiple {
        solutions: [Grid; 2],
        differing: Vec<Cell>,
        clues: Option<Vec<Cell>>,
    },
    None {
        contradiction: Contradiction,
        has_marks: bool,
    },
}

pub(in crate::query) fn explain(
    inquiry: &mut Inquiry,
    puzzle: &Puzzle,
    verdict: &Verdict,
) -> Result<Explanation, Error> {
    Ok(Explanation(match verdict.clone() {
        Verdict::Unique(solution) if puzzle.is_solved_by(&solution) => Reason::Unique {
            solution,
            clues: puzzle.givens().count(),
            redundant: None,
            rules: puzzle.rule_set().listed().len(),
            redundant_rules: None,
        },
        Verdict::Multiple(first, second)
            if puzzle.is_solved_by(&first) && puzzle.is_solved_by(&second) =>
        {
            Reason::Multiple {
                clues: clues_for(inquiry, puzzle, &first, MAX_CLUES)?,
                differing: puzzle.blanks().filter(|&cell| first[cell] != second[cell]).collect(),
                solutions: [first, second],
            }
        }
        Verdict::None => Reason::None {
            contradiction: contradiction(inquiry, puzzle)?.ok_or(Error::WrongVerdict)?,
            has_marks: puzzle.has_marks(),
        },
        _ => return Err(Error::WrongVerdict),
    }))
}

impl Explanation {
    /// Also names a unique puzzle's [redundant clues](crate::Solver::redundant_clues).
    #[must_use]
    pub fn with_redundant(mut self, cells: Vec<Cell>) -> Self {
        if let Reason::Unique { redundant, .. } = &mut self.0 {
            *redundant = Some(cells);
        }
        self
    }

    /// Also names a unique puzzle's [redundant rules](crate::Solver::redundant_rules), if it has any rules.
    #[must_use]
    pub fn with_redundant_rules(mut self, rules: Vec<Rule>) -> Self {
        if let Reason::Unique { rules: 1.., redundant_rules, .. } = &mut self.0 {
            *redundant_rules = Some(rules);
        }
        self
    }

    /// What is at fault, if the puzzle has no solution.
    pub fn contradiction(&self) -> Option<&Contradiction> {
        if let Reason::None { contradiction, .. } = &self.0 { Some(contradiction) } else { None }
    }

    /// The sentence, in any symbols.
    pub fn describe(&self, symbols: &Symbols) -> String {
        match &self.0 {
            Reason::Unique { clues, redundant, rules, redundant_rules, .. } => {
                let cells = redundant.as_ref().map(|cells| cells.iter().join(" "));
                let of_rules = redundant_rules.as_ref().map(|redundant| {
                    let quotes = redundant.iter().map(|rule| format!("\"{rule}\"")).join(", ");
                    needing(*rules, "rule", Some(quotes))
                });
                chain([needing(*clues, "clue", cells)], of_rules).join("; ")
            }
            Reason::Multiple { solutions: [first, _], differing, clues } => {
                let clue = |&cell: &Cell| format!("{cell}={}", symbols.name(first.digit(cell)));
                let cure = match clues {
                    Some(cells) => {
                        format!("adding {} makes it unique", cells.iter().map(clue).join(" "))
                    }
                    None => "it needs many more clues".into(),
                };
                let mut cells = differing.iter().take(MAX_NAMED).join(" ");
                if differing.len() > MAX_NAMED {
                    cells += &format!(" and {} more", differing.len() - MAX_NAMED);
                }
                let are_extra = differing.iter().all(|&cell| !first.shape().is_in_main(cell));
                let place = if are_extra { "only in the extra cells" } else { "in" };
                format!("two solutions differ {place} {cells}; {cure}")
            }
            Reason::None { contradiction, has_marks } => contradicting(contradiction, *has_marks),
        }
    }
}

/// `redundant` lists those that are, if that is known.
fn needing(count: usize, noun: &str, redundant: Option<String>) -> String {
    let all = counted(count, noun);
    match redundant.as_deref() {
        None => all,
        Some("") => format!("{all}, none redundant"),
        Some(some) => format!("{all}, of which any one of {some} is redundant"),
    }
}

fn contradicting(contradiction: &Contradiction, has_marks: bool) -> String {
    let Contradiction { givens, rules, suspects, suspect_rules } = contradiction;
    let quoted = |rule: &Rule| format!("\"{}\"", rule.brief());
    let parties = [
        has_marks.then(|| "the pencil marks".into()),
        (!rules.is_empty()).then(|| {
            let noun = if rules.len() == 1 { "rule" } else { "rules" };
            format!("the {noun} {}", rules.iter().map(quoted).join(", "))
        }),
        (!givens.is_empty()).then(|| format!("the givens {}", givens.iter().join(" "))),
    ];
    let parties = parties.into_iter().flatten().collect_vec();
    let mut words = match &parties[..] {
        [one] if rules.len() == 1 => format!("{one} cannot be met"),
        [one, other] if rules.len() == 1 && !has_marks => format!("{one} contradicts {other}"),
        [one, others @ ..] if !others.is_empty() => {
            format!("{one} contradict {}", others.join(" and "))
        }
        _ => format!("{} contradict each other", parties.concat()),
    };
    if (1..givens.len() + rules.len()).contains(&(suspects.len() + suspect_rules.len())) {
        let places = chain(suspects.iter().map(Cell::to_string), suspect_rules.iter().map(quoted));
        let clue = if suspect_rules.is_empty() { "digit" } else { "clue" };
        words += &format!("; if one {clue} is mistyped, it is in {}", places.format(" or "));
    }
    words
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.describe(&Symbols::standard()))
    }
}
