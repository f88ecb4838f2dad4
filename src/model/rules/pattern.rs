//! A regular expression over digits. Its automaton is Glushkov's, with a state for each digit that it reads.

use std::fmt;
use std::iter::Peekable;
use std::str::{CharIndices, FromStr};
use std::sync::Arc;

use itertools::Itertools;

use super::automaton::{MAX_MOVES, VALUES};
use super::error::{Fault, RuleError};
use super::{Automaton, Move, SymbolSet};

/// With all repeats written out.
pub(super) const MAX_LENGTH: usize = 4096;

/// Of groups and stacked repeats.
pub(super) const MAX_DEPTH: usize = 32;

const ANY: SymbolSet = (1 << VALUES) - 1;

/// A regular expression over digits, such as `1[2-4]*(5|6)`. `A` is 10.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pattern {
    text: Arc<str>,
    automaton: Automaton,
    /// The digits that it spells out.
    pub(super) named: SymbolSet,
}

impl Pattern {
    pub(super) fn new(text: &str) -> Result<Self, Fault> {
        let text = text.replace(char::is_whitespace, "");
        if text.len() > 4 * MAX_LENGTH {
            return Err(Fault::LargePattern);
        }
        let mut parser = Parser { rest: text.char_indices().peekable(), end: text.len(), named: 0 };
        let tree = parser.alternatives(0)?;
        if parser.rest.peek().is_some() {
            return Err(parser.fault("no closing bracket, since none is open"));
        } else if tree.length() > MAX_LENGTH {
            return Err(Fault::LargePattern);
        }
        let automaton = Builder::default().finish(&tree).ok_or(Fault::LargePattern)?;
        let named = parser.named;
        Ok(Self { text: if text.is_empty() { "()".into() } else { text.into() }, automaton, named })
    }

    pub(crate) fn automaton(&self) -> &Automaton {
        &self.automaton
    }
}

impl FromStr for Pattern {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        Self::new(text).map_err(|fault| RuleError::new(&format_args!("regex {text}"), fault))
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

enum Tree {
    Digits(SymbolSet),
    Sequence(Vec<Tree>),
    Either(Vec<Tree>),
    Repeat { body: Box<Tree>, least: usize, most: Option<usize> },
}

impl Tree {
    fn length(&self) -> usize {
        match self {
            Self::Digits(_) => 1,
            Self::Sequence(parts) | Self::Either(parts) => {
                parts.iter().map(Self::length).fold(0, usize::saturating_add).max(1)
            }
            Self::Repeat { body, least, most } => {
                body.length().saturating_mul(most.unwrap_or(*least).max(1))
            }
        }
    }
}

struct Parser<'a> {
    rest: Peekable<CharIndices<'a>>,
    end: usize,
    named: SymbolSet,
}

impl Parser<'_> {
    fn peek(&mut self) -> Option<char> {
        self.rest.peek().map(|&(_, symbol)| symbol)
    }

    fn skip(&mut self, symbol: char) -> bool {
        self.rest.next_if(|&(_, own)| own == symbol).is_some()
    }

    fn expect(&mut self, symbol: char, expected: &'static str) -> Result<(), Fault> {
        if self.skip(symbol) { Ok(()) } else { Err(self.fault(expected)) }
    }

    fn fault(&mut self, expected: &'static str) -> Fault {
        Fault::Pattern { place: self.rest.peek().map_or(self.end, |&(at, _)| at) + 1, expected }
    }

    fn alternatives(&mut self, depth: usize) -> Result<Tree, Fault> {
        let mut alternatives = Vec::new();
        loop {
            let mut sequence = Vec::new();
            while self.peek().is_some_and(|next| !"|)".contains(next)) {
                sequence.push(self.repeated(depth)?);
            }
            alternatives.push(Tree::Sequence(sequence));
            if !self.skip('|') {
                return Ok(Tree::Either(alternatives));
            }
        }
    }

    fn repeated(&mut self, depth: usize) -> Result<Tree, Fault> {
        if depth > MAX_DEPTH {
            return Err(Fault::LargePattern);
        }
        let mut tree = self.atom(depth)?;
        for _ in 0..=MAX_DEPTH {
            let Some((least, most)) = self.repeat()? else { return Ok(tree) };
            tree = Tree::Repeat { body: tree.into(), least, most };
        }
        Err(Fault::LargePattern)
    }

    fn repeat(&mut self) -> Result<Option<(usize, Option<usize>)>, Fault> {
        Ok(Some(match self.rest.next_if(|&(_, next)| "*+?{".contains(next)) {
            None => return Ok(None),
            Some((_, '*')) => (0, None),
            Some((_, '+')) => (1, None),
            Some((_, '?')) => (0, Some(1)),
            Some(_) => {
                let least = self.number().ok_or_else(|| self.fault("a number of repeats"))?;
                let most = if self.skip(',') { self.number() } else { Some(least) };
                if most.is_some_and(|most| most < least) {
                    return Err(self.fault("the greater number of repeats last"));
                }
                self.expect('}', "a closing brace")?;
                (least, most)
            }
        }))
    }

    fn number(&mut self) -> Option<usize> {
        let figures = self.rest.peeking_take_while(|(_, next)| next.is_ascii_digit());
        let figures = figures.map(|(_, figure)| figure as usize - '0' as usize);
        figures.reduce(|number, figure| number.saturating_mul(10).saturating_add(figure))
    }

    fn atom(&mut self, depth: usize) -> Result<Tree, Fault> {
        if self.skip('(') {
            let group = self.alternatives(depth + 1)?;
            return self.expect(')', "a closing bracket").map(|()| group);
        }
        Ok(Tree::Digits(if self.skip('.') {
            ANY
        } else if self.skip('[') {
            self.class()?
        } else {
            self.digit()?.1
        }))
    }

    fn class(&mut self) -> Result<SymbolSet, Fault> {
        let is_negated = self.skip('^');
        let mut digits = 0;
        while digits == 0 || !self.skip(']') {
            let (first, low) = self.digit()?;
            let (last, high) = if self.skip('-') { self.digit()? } else { (first, low) };
            let are_alike = first.is_ascii_digit() == last.is_ascii_digit()
                && first.is_ascii_lowercase() == last.is_ascii_lowercase();
            if high < low || !are_alike {
                return Err(self.fault("a rising range of figures, or of letters, before this"));
            }
            digits |= 2 * high - low;
        }
        Ok(if is_negated { ANY & !digits } else { digits })
    }

    fn digit(&mut self) -> Result<(char, SymbolSet), Fault> {
        let symbol = self.peek().unwrap_or_default();
        let value = symbol.to_digit(VALUES).ok_or_else(|| self.fault("a digit"))?;
        self.rest.next();
        self.named |= 1 << value;
        Ok((symbol, 1 << value))
    }
}

/// The states in which a part's first digit and its last can be read.
struct Ends {
    first: Vec<u32>,
    last: Vec<u32>,
    may_be_empty: bool,
}

impl Ends {
    const EMPTY: Self = Self { first: Vec::new(), last: Vec::new(), may_be_empty: true };
}

/// Each method gives `None` past the limit on moves. State 0 is the start.
#[derive(Default)]
struct Builder {
    /// What leads into each later state.
    symbols: Vec<SymbolSet>,
    moves: Vec<(u32, Move)>,
}

impl Builder {
    fn finish(mut self, tree: &Tree) -> Option<Automaton> {
        let Ends { first, mut last, may_be_empty } = self.build(tree)?;
        self.join(&[0], &first)?;
        last.extend(may_be_empty.then_some(0));
        Automaton::new(vec![0], last, self.moves)
    }

    fn build(&mut self, tree: &Tree) -> Option<Ends> {
        match *tree {
            Tree::Digits(symbols) => {
                self.symbols.push(symbols);
                let state = self.symbols.len() as u32;
                Some(Ends { first: vec![state], last: vec![state], may_be_empty: false })
            }
            Tree::Sequence(ref parts) => parts.iter().try_fold(Ends::EMPTY, |before, part| {
                let after = self.build(part)?;
                self.follow(before, after)
            }),
            Tree::Either(ref parts) => {
                let mut all = Ends { may_be_empty: false, ..Ends::EMPTY };
                for part in parts {
                    let Ends { first, last, may_be_empty } = self.build(part)?;
                    all.first.extend(first);
                    all.last.extend(last);
                    all.may_be_empty |= may_be_empty;
                }
                Some(all)
            }
            Tree::Repeat { ref body, least, most } => self.repeat(body, least, most),
        }
    }

    /// From the last copy back, so that `x{1,3}` is `x(x(x)?)?`, which has few moves.
    fn repeat(&mut self, body: &Tree, least: usize, most: Option<usize>) -> Option<Ends> {
        let copies = most.unwrap_or(least.max(1));
        let mut after = Ends::EMPTY;
        for copy in (0..copies).rev() {
            let own = self.build(body)?;
            if most.is_none() && copy == copies - 1 {
                self.join(&own.last, &own.first)?;
            }
            after = self.follow(own, after)?;
            after.may_be_empty |= copy >= least;
        }
        Some(after)
    }

    fn follow(&mut self, mut before: Ends, mut after: Ends) -> Option<Ends> {
        self.join(&before.last, &after.first)?;
        if before.may_be_empty {
            before.first.extend(after.first);
        }
        if after.may_be_empty {
            after.last.extend(before.last);
        }
        let may_be_empty = before.may_be_empty && after.may_be_empty;
        Some(Ends { first: before.first, last: after.last, may_be_empty })
    }

    fn join(&mut self, sources: &[u32], targets: &[u32]) -> Option<()> {
        if self.moves.len() + sources.len() * targets.len() > MAX_MOVES {
            return None;
        }
        for (&from, &to) in sources.iter().cartesian_product(targets) {
            self.moves.push((from, Move { symbols: self.symbols[to as usize - 1], to }));
        }
        Some(())
    }
}
