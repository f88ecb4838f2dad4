//! Which field of a row, or member of a record, is its puzzle. Its name counts, and what it holds.

use super::entry::Reading;
use super::role::Role;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Content {
    Puzzle,
    /// Zeros and ones, which say where a puzzle's givens are.
    Mask,
    FaultyGrid,
    SolvedGrid,
    Other,
}

impl Content {
    pub fn of(reading: Option<&Reading>) -> Self {
        let is_mask = |numbers: &[u8]| {
            let ones = || numbers.iter().filter(|&&number| number == 1).count();
            numbers.iter().all(|&number| number <= 1) && ones() > 1
        };
        match reading {
            Some(Ok(entry)) if !entry.has_blanks() => Self::SolvedGrid,
            Some(Ok(entry)) if is_mask(entry.puzzle.as_slice()) => Self::Mask,
            Some(Ok(_)) => Self::Puzzle,
            Some(Err(_)) => Self::FaultyGrid,
            None => Self::Other,
        }
    }
}

/// How sure it is that a value is the puzzle, the surest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Claim {
    Named,
    HasBlanks,
    NamedButSolved,
    Mask,
    /// It has puzzles deeper in it.
    Deep,
    NamedButMissing,
    Faulty,
    Solved,
    NamedSolution,
}

impl Claim {
    pub fn of(role: Role, content: Content) -> Option<Self> {
        match (role, content) {
            (Role::Puzzle, Content::SolvedGrid) => Some(Self::NamedButSolved),
            (Role::Puzzle, Content::Other) => Some(Self::NamedButMissing),
            (Role::Puzzle, _) => Some(Self::Named),
            (_, Content::Other) => None,
            (Role::Other, Content::Puzzle) => Some(Self::HasBlanks),
            (Role::Other, Content::Mask) => Some(Self::Mask),
            (Role::Other, Content::FaultyGrid) => Some(Self::Faulty),
            (Role::Other, Content::SolvedGrid) => Some(Self::Solved),
            (Role::Solution, _) => Some(Self::NamedSolution),
            _ => None,
        }
    }
}
