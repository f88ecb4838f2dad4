//! One group of a rule's cells, in a form that is the same however its cells were named. A cage's cells may
//! come in any order, and a whisper may be drawn from either end.

use std::iter::zip;

use itertools::{Itertools, chain};

use super::{Layout, Rule, RuleKind, cut};
use crate::model::{Cell, Index};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Bond {
    pub kind: RuleKind,
    /// Within a part, the order of the cells means nothing.
    parts: Vec<Vec<Index>>,
    order: Order,
    /// Where one kind says different things of its groups, by how their cells lie.
    variety: usize,
}

/// In which other orders the parts mean the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Order {
    Fixed,
    Reversible,
    /// From any part on, in either direction.
    Cyclic,
    Any,
}

impl Bond {
    /// Whether a rule's bonds tell all the moves that keep it. Those of the others are kept only by moves that
    /// leave each cell in its place.
    pub fn suits(rule: &Rule) -> bool {
        use RuleKind::*;
        !matches!(
            rule.kind,
            AllOf(_) | AnyOf(_) | FullRank(_) | TiedRank(_) | NoTies | Connected { .. }
        )
    }

    /// For one of a rule's [groups](Layout::groups).
    pub fn new(rule: &Rule, layout: &Layout, group: &[Cell]) -> Self {
        use RuleKind::*;
        let indices = |cells: &[Cell]| {
            cells.iter().map(|&cell| layout.shape.index(cell) as Index).collect_vec()
        };
        let cells = indices(group);
        let last = cells.len() - 1;
        let singly = |cells: &[Index]| cells.iter().map(|&cell| vec![cell]).collect_vec();
        let mut kind = rule.kind.clone();
        let (parts, order) = match &mut kind {
            Latin
            | Region
            | Distinct
            | MainDiagonal
            | AntiDiagonal
            | Diagonal
            | Windoku
            | DisjointGroups
            | AntiKnight
            | AntiKing
            | Cage(_)
            | Sum(_)
            | Whisper(_)
            | Difference(_)
            | Ratio(_)
            | NonConsecutive
            | NoRatio(_)
            | NoXv
            | Palindrome
            | Renban
            | Nabner
            | Modular(_)
            | Entropic
            | CountingCircles
            | GlobalEntropy
            | GlobalMod
            | Grid { .. }
            | Digits { .. }
            | Raw
            | Holes
            | Layer { .. }
            | Subgrids
            | Counts(_)
            | Rellik(_)
            | Equality
            | AntiTaxicab => (vec![cells], Order::Fixed),
            CountDistinct => (vec![vec![cells[0]], cells[1..].to_vec()], Order::Fixed),
            EqualSum { cuts } => {
                let parts = cut(&cells, &std::mem::take(cuts)).map(Vec::from).collect_vec();
                (parts.into_iter().filter(|part| !part.is_empty()).collect(), Order::Any)
            }
            Quad(digits) => {
                digits.sort_unstable();
                (vec![cells], Order::Fixed)
            }
            Pairs(pairs) | AllPairs(pairs) => {
                pairs.sort_unstable();
                pairs.dedup();
                let is_symmetric = pairs.iter().all(|&[a, b]| pairs.binary_search(&[b, a]).is_ok());
                (singly(&cells), if is_symmetric { Order::Any } else { Order::Fixed })
            }
            WeightedSum { weights, .. } => {
                let terms = zip(weights.iter().copied(), cells).sorted().collect_vec();
                weights.sort_unstable();
                let alike = terms.chunk_by(|a, b| a.0 == b.0);
                (
                    alike.map(|terms| terms.iter().map(|term| term.1).collect()).collect(),
                    Order::Fixed,
                )
            }
            Arrow { circle } => {
                let (circle, shaft) = cells.split_at(*circle as usize);
                (chain(singly(circle), [shaft.to_vec()]).collect(), Order::Fixed)
            }
            DoubleArrow | Between | Lockout(_) => {
                (vec![vec![cells[0], cells[last]], cells[1..last].to_vec()], Order::Fixed)
            }
            Zipper => {
                let pair = |place: usize| [place, last - place].into_iter().dedup();
                let pairs = (0..=last / 2).map(|place| pair(place).map(|at| cells[at]).collect());
                (pairs.collect(), Order::Any)
            }
            RegionSum => (layout.runs(group).map(indices).collect(), Order::Any),
            SameValues { parts } => {
                (cells.chunks(cells.len() / *parts as usize).map(Vec::from).collect(), Order::Any)
            }
            Sandwich(_) | SumLine(_) => (singly(&cells), Order::Reversible),
            SumLoop(_) => (singly(&cells), Order::Cyclic),
            Thermo
            | SlowThermo
            | ColumnIndex
            | RowIndex
            | BoxIndex
            | NumberedRoom(_)
            | XSum(_)
            | Skyscraper(_)
            | Table(_)
            | Regex(_)
            | Automaton { .. }
            | ValueIndex
            | HiddenSkyscraper(_)
            | DutchFlatmates
            | AllOf(_)
            | AnyOf(_)
            | FullRank(_)
            | TiedRank(_)
            | NoTies
            | Connected { .. }
            | Doppelganger
            | YinYang
            | Chaos(_)
            | ChaosCount(_)
            | ChaosArrow { .. } => (singly(&cells), Order::Fixed),
        };
        let variety = match kind {
            AntiTaxicab => group[0].steps_to(group[1]),
            DutchFlatmates => usize::from(group[0].row == 0),
            _ => 0,
        };
        // These differ only in the cells that their groups have.
        if let RowIndex | BoxIndex = kind {
            kind = ColumnIndex;
        }
        Self { kind, parts, order, variety }.in_least_order()
    }

    pub fn mapped(&self, map: impl Fn(Index) -> Index) -> Self {
        let parts = self.parts.iter().map(|part| part.iter().map(|&cell| map(cell)).collect());
        Self { kind: self.kind.clone(), parts: parts.collect(), ..*self }.in_least_order()
    }

    /// Each cell, with a number for its part that is the same in any order that means the same.
    pub fn roles(&self) -> impl Iterator<Item = (Index, usize)> {
        self.parts.iter().enumerate().flat_map(|(place, part)| {
            let role = match self.order {
                Order::Fixed => place,
                Order::Reversible => place.min(self.parts.len() - 1 - place),
                Order::Cyclic | Order::Any => part.len(),
            };
            part.iter().map(move |&cell| (cell, role))
        })
    }

    fn in_least_order(mut self) -> Self {
        self.parts.iter_mut().for_each(|part| part.sort_unstable());
        let starts = match self.order {
            Order::Fixed => return self,
            Order::Any => {
                self.parts.sort_unstable();
                return self;
            }
            Order::Reversible => 1,
            Order::Cyclic => self.parts.len(),
        };
        let reversed = self.parts.iter().rev().cloned().collect_vec();
        let orders = [&self.parts, &reversed].into_iter().cartesian_product(0..starts);
        let rotated = orders.map(|(parts, start)| chain(&parts[start..], &parts[..start]));
        let least = rotated.min_by(|a, b| a.clone().cmp(b.clone()));
        Self { parts: least.into_iter().flatten().cloned().collect(), ..self }
    }
}
