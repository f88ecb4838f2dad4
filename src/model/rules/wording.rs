//! A rule in a solver's words.

use itertools::Itertools;

use super::{Rule, RuleKind, cut};
use crate::model::{all, listed};

impl RuleKind {
    /// What setters call a rule of this kind, such as `thermometer`.
    pub fn noun(&self) -> &'static str {
        use RuleKind::*;
        match self {
            Latin => "Latin square",
            Region => "region",
            Distinct => "group",
            MainDiagonal => "main diagonal",
            AntiDiagonal => "anti-diagonal",
            Diagonal => "diagonals",
            Windoku => "windoku",
            DisjointGroups => "disjoint groups",
            AntiKnight => "anti-knight",
            AntiKing => "anti-king",
            Cage(_) => "cage",
            Sum(_) | WeightedSum { .. } => "sum",
            Arrow { .. } => "arrow",
            DoubleArrow => "double arrow",
            Zipper => "zipper line",
            RegionSum => "region sum line",
            Thermo => "thermometer",
            SlowThermo => "slow thermometer",
            Whisper(_) => "whisper line",
            Difference(_) => "white dot",
            Ratio(_) => "black dot",
            NonConsecutive => "non-consecutive",
            NoRatio(_) => "no ratios",
            NoXv => "no X or V",
            Palindrome => "palindrome",
            Renban => "renban line",
            Nabner => "nabner line",
            Modular(_) => "modular line",
            Entropic => "entropic line",
            Pairs(_) | AllPairs(_) => "pairs",
            ColumnIndex => "column indexer",
            RowIndex => "row indexer",
            BoxIndex => "box indexer",
            NumberedRoom(_) => "numbered room",
            Between => "between line",
            Lockout(_) => "lockout line",
            Sandwich(_) => "sandwich",
            XSum(_) => "X-sum",
            Skyscraper(_) => "skyscraper",
            SumLine(_) => "sum line",
            SumLoop(_) => "sum loop",
            Quad(_) => "quadruple",
            SameValues { .. } => "clone",
            CountingCircles => "counting circles",
            GlobalEntropy => "global entropy",
            GlobalMod => "global modularity",
            Table(_) => "table",
            Grid { .. } => "grid",
            Digits { .. } => "digits",
            Raw => "raw grid",
            Holes => "holes",
            Layer { .. } => "layer",
            Subgrids => "overlapping grids",
            AllOf(_) => "rules together",
            AnyOf(_) => "alternatives",
            Regex(_) => "pattern",
            Automaton { .. } => "automaton",
            Counts(_) => "counts",
            CountDistinct => "count of digits",
            EqualSum { .. } => "equal sums",
            ValueIndex => "value indexer",
            Rellik(_) => "rellik cage",
            Equality => "equality cage",
            HiddenSkyscraper(_) => "hidden skyscraper",
            FullRank(_) | TiedRank(_) => "rank",
            NoTies => "no ties",
            Connected { .. } => "connected area",
            AntiTaxicab => "anti-taxicab",
            DutchFlatmates => "Dutch flatmates",
            Doppelganger => "doppelganger",
            YinYang => "yin-yang",
            Chaos(_) => "chaos construction",
            ChaosCount(_) => "chaos count",
            ChaosArrow { .. } => "chaos arrow",
        }
    }
}

impl Rule {
    /// What all rules of its kind say, where each one's sign shows its own number.
    pub(crate) fn meaning_of_sign(&self) -> String {
        use RuleKind::*;
        String::from(match self.kind {
            Cage(_) => "the digits do not repeat, and add up to any total in its corner",
            Region | Distinct => "digits do not repeat in an outlined or shaded area",
            Sum(_) => "the digits that the clue marks add up to it",
            Sandwich(_) => {
                "a clue outside is the total of the digits between the least and the greatest of its row or column"
            }
            XSum(_) => "the first X digits from a clue outside add up to it, where X is the first",
            Skyscraper(_) => {
                "a clue outside counts the digits that exceed all before them, seen from its side"
            }
            NumberedRoom(_) => {
                "the first digit from a clue outside is the place that holds the clue"
            }
            Quad(_) => "the four cells around a circle hold the digits in it",
            NonConsecutive | NoRatio(_) | NoXv if !self.cells.is_empty() => {
                let sign = if self.kind == NoXv { "an X or a V" } else { "a dot" };
                let meaning = Self::from(self.kind.clone()).meaning();
                return format!("{meaning}, unless {sign} joins them");
            }
            _ => return self.meaning(),
        })
    }

    /// What it says to someone who has its list of cells, and perhaps no sign.
    fn meaning_of_list(&self) -> String {
        use RuleKind::*;
        match self.kind {
            Thermo => "the digits rise in this order".into(),
            SlowThermo => "the digits rise in this order, or stay the same".into(),
            Arrow { circle: 1 } => "the first digit is the total of the others".into(),
            Arrow { circle } => format!("the first {circle} digits spell the total of the others"),
            DoubleArrow => "the first and the last digit have the same total as the others".into(),
            CountingCircles => "each digit is the number of these cells that hold it".into(),
            _ => self.meaning(),
        }
    }

    /// What it says, with its numbers but without its cells, as in `the digits add up to 10 and do not repeat`.
    pub fn meaning(&self) -> String {
        use RuleKind::*;
        let exempt = if self.cells.is_empty() { "" } else { ", except for some pairs" };
        let rows = |rows: &mut dyn Iterator<Item = &[u8]>| {
            listed(rows.map(|row| row.iter().join("-")), "or")
        };
        match &self.kind {
            Latin => "there are no boxes".into(),
            Region | Distinct | Cage(0) => "the digits do not repeat".into(),
            MainDiagonal => "digits do not repeat on the diagonal from the top left".into(),
            AntiDiagonal => "digits do not repeat on the diagonal from the top right".into(),
            Diagonal => "digits do not repeat on either long diagonal".into(),
            Windoku => "digits do not repeat in a shaded window".into(),
            DisjointGroups => "cells at the same place in their boxes differ".into(),
            AntiKnight => "cells a knight's move apart differ".into(),
            AntiKing => "cells a king's move apart differ".into(),
            Cage(total) => format!("the digits add up to {total} and do not repeat"),
            Sum(total) => format!("the digits add up to {total}"),
            WeightedSum { total, weights } => format!("the digits, times {}, add up to {total}", all(weights)),
            Arrow { circle: 1 } => "the digits on the shaft add up to the digit in the circle".into(),
            Arrow { .. } => "the digits on the shaft add up to the number that the pill spells".into(),
            DoubleArrow => "the digits between the two circles add up to the total of the circles".into(),
            Zipper => "digits equally far from the middle make one total, and a middle cell holds it".into(),
            RegionSum => "the digits have the same total in each box or region that the line passes".into(),
            Thermo => "the digits rise from the bulb".into(),
            SlowThermo => "the digits rise from the bulb, or stay the same".into(),
            Whisper(gap) => format!("neighbours on the line differ by {gap} or more"),
            Difference(gap) => format!("the two digits differ by {gap}"),
            Ratio(2) => "one digit is twice the other".into(),
            Ratio(ratio) => format!("one digit is {ratio} times the other"),
            NonConsecutive => format!("digits that share an edge never differ by 1{exempt}"),
            NoRatio(ratio) => format!("digits that share an edge are never in a ratio of 1 to {ratio}{exempt}"),
            NoXv => format!("digits that share an edge never add up to 5 or 10{exempt}"),
            Palindrome => "the digits read the same from either end".into(),
            Renban => "the digits differ and form one unbroken run, in any order".into(),
            Nabner => "any two digits on the line differ by 2 or more".into(),
            Modular(n) => format!("any {n} digits in a row on the line leave different remainders when divided by {n}"),
            Entropic => "any three digits in a row on the line are one low (1-3), one middle (4-6) and one high (7-9)".into(),
            Pairs(pairs) => format!("each digit and the next are {}", rows(&mut pairs.iter().map(|pair| &pair[..]))),
            AllPairs(pairs) => format!("each digit and any later one are {}", rows(&mut pairs.iter().map(|pair| &pair[..]))),
            ColumnIndex => "its digit is the column in which its row holds the number of its own column".into(),
            RowIndex => "its digit is the row in which its column holds the number of its own row".into(),
            BoxIndex => "its digit is the place at which its box holds the number of its own place".into(),
            NumberedRoom(digit) => format!("the first digit is the place on the line that holds {digit}"),
            Between => "the digits on the line lie strictly between those at its ends".into(),
            Lockout(gap) => format!("the ends differ by {gap} or more, and each digit on the line is below both or above both"),
            Sandwich(total) => format!("the digits between the least and the greatest add up to {total}"),
            XSum(total) => format!("the first X digits add up to {total}, where X is the first"),
            Skyscraper(seen) => format!("{seen} of the digits exceed all before them, the first included"),
            SumLine(total) | SumLoop(total) => format!("the line can be cut into runs that each add up to {total}"),
            Quad(digits) => format!("the cells hold {}", all(digits)),
            &SameValues { parts } if parts as usize == self.cells.len() => "the cells hold the same digit".into(),
            SameValues { parts } => format!("cut into {parts} equal parts, the cells hold the same digits in each"),
            CountingCircles => "a digit in a circle is the number of circles that hold it".into(),
            GlobalEntropy => "every 2×2 holds a low (1-3), a middle (4-6) and a high (7-9) digit".into(),
            GlobalMod => "every 2×2 holds all three remainders by 3".into(),
            Table(digits) => format!("the digits, in order, are {}", rows(&mut digits.chunks(self.cells.len().max(1)))),
            Grid { .. } => "digits do not repeat in a row, a column or a box".into(),
            Digits { least, greatest } => format!("the digits run from {least} to {greatest}"),
            Raw => "digits may repeat, unless a rule says otherwise".into(),
            Holes => "these places hold no digit".into(),
            Layer { name, .. } => format!("the extra cells {name} hold digits too"),
            Subgrids => "each of the overlapping grids is a Sudoku".into(),
            AllOf(rules) => format!("each of these holds: {}", rules.iter().map(Self::nested).join(" and ")),
            AnyOf(rules) => format!("one of these holds: {}", rules.iter().map(Self::nested).join(" or ")),
            Regex(pattern) => format!("the digits, in order, match {pattern}"),
            Automaton { automaton, .. } => format!("the digits, in order, are accepted by the machine{automaton}"),
            Counts(counts) => {
                let each = counts.iter().map(|[times, digit]| format!("{times} of the digit {digit}"));
                format!("the cells hold exactly {}", all(each))
            }
            CountDistinct => "the first digit is the number of different digits in the other cells".into(),
            EqualSum { cuts } => {
                let lengths = cut(&self.cells, cuts).map(<[_]>::len);
                format!("cut into parts of {} cells, the digits have one total in each", all(lengths))
            }
            ValueIndex => "the second digit is the place, among the later cells, that equals the first".into(),
            Rellik(total) => format!("the digits do not repeat, and no choice of them adds up to {total}"),
            Equality => "the digits do not repeat, half of them are odd, and half are low and half high".into(),
            HiddenSkyscraper(digit) => format!("the first digit that is less than an earlier one is {digit}"),
            FullRank(rank) => format!("of all rows and columns, read both ways, this is number {rank} from the least, and equals no other"),
            TiedRank(rank) => format!("of all rows and columns, read both ways, this is number {rank} from the least"),
            NoTies => "all rows and columns, read both ways, differ".into(),
            Connected { size: 0, digits } => format!("the cells that hold {} form one area", listed(digits, "or")),
            Connected { size, digits } => format!("the cells that hold {} form one area of {size}", listed(digits, "or")),
            AntiTaxicab => "two cells that hold a digit are never that many steps apart, by rows plus columns".into(),
            DutchFlatmates => "each 5 has a 1 right above it, or a 9 right below it".into(),
            Doppelganger => "each row, column and box holds a 0 and lacks another digit, no two of a kind lack the same, and at each 0 its three lack different digits".into(),
            YinYang => "each of two colours forms one area, and every 2×2 has both".into(),
            Chaos(_) => "the grid is to be cut into regions of equal size, in which digits do not repeat".into(),
            ChaosCount(0) => "the first digit is how many of the cells lie in its region".into(),
            ChaosArrow { offset: 0, .. } => "the first digit counts the cells that the arms pass within its region".into(),
            ChaosCount(offset) => format!("the first digit, plus {offset}, is how many of the cells lie in its region"),
            ChaosArrow { offset, .. } => format!("the first digit, plus {offset}, counts the cells that the arms pass within its region"),
        }
    }

    /// It in full, as in `cage at r1c1 r1c2: the digits add up to 10 and do not repeat`.
    pub fn in_words(&self) -> String {
        let noun = self.kind.noun();
        let meaning = self.meaning_of_list();
        match self.anchor() {
            _ if self.cells.is_empty() => format!("{noun}: {meaning}"),
            Some(_) => format!("{noun} at {}: {meaning}", self.cells.iter().join(" ")),
            None => {
                let pairs = self.cells.chunks(2).map(|pair| pair.iter().join("-"));
                format!("{noun}: {meaning}, namely {}", all(pairs))
            }
        }
    }

    fn nested(&self) -> String {
        format!("({})", self.in_words())
    }
}
