//! The rules that each ISS item stands for.

use std::collections::{HashMap, HashSet};
use std::num::{NonZeroU8, NonZeroU32};
use std::str::FromStr;

use itertools::{Itertools, iproduct};

use super::arguments::{Arguments, cell};
use super::sections::Item;
use crate::format::geometry::{cell_at, neighbours, point, ray};
use crate::format::read::variant::sketch::{Sketch, grouped};
use crate::format::write::KEY_DIGITS;
use crate::model::{Cell, Digit, DigitSet, RuleKind, RuleKind::*, excerpt};

type Added = Result<(), String>;

pub(super) struct Items {
    sketch: Sketch,
    kropki: Dots,
    xv: Dots,
    /// The position of the rule that each spot has.
    clues: HashMap<Spot, usize>,
}

/// Where a clue stands. Of two at one spot, ISS keeps the last.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Spot {
    item: String,
    /// A cell, a row or a column. ISS compares the text, so `R1C1` and `r1c1` are two spots.
    place: String,
    is_far_end: bool,
}

impl Spot {
    /// The spot that the next argument names.
    fn next(item: &str, arguments: &Arguments) -> Self {
        let place = arguments.peek().unwrap_or_default();
        Self { item: item.into(), place: place.into(), is_far_end: false }
    }
}

/// The pairs that have a dot of one family, and whether all others are denied it.
#[derive(Default)]
struct Dots {
    pairs: Vec<Cell>,
    is_strict: bool,
}

impl Items {
    pub fn new(sketch: Sketch) -> Self {
        Self { sketch, kropki: Dots::default(), xv: Dots::default(), clues: HashMap::new() }
    }

    pub fn add(&mut self, item: &Item) -> Added {
        let name = item.name();
        let arguments = &mut Arguments::new(&item.text, self.sketch.side());
        match name {
            "" | "Given" => self.givens(arguments)?,
            "StrictKropki" => self.kropki.is_strict = true,
            "StrictXV" => self.xv.is_strict = true,
            "X" | "V" | "WhiteDot" | "BlackDot" | "GreaterThan" => self.dots(name, arguments)?,
            "Pair" | "PairX" | "Binary" | "BinaryX" => self.pairs(name, arguments)?,
            "Jigsaw" => self.jigsaw(arguments)?,
            "PillArrow" => self.pill_arrow(arguments)?,
            "Renban" => self.renban(arguments)?,
            "LittleKiller" => self.little_killer(name, arguments)?,
            "Quad" => self.quad(name, arguments)?,
            "Sandwich" => self.sandwich(name, arguments)?,
            "XSum" => self.both_ends(name, |clue: NonZeroU32| XSum(clue.get()), arguments)?,
            "Skyscraper" => {
                self.both_ends(name, |clue: NonZeroU32| Skyscraper(clue.get()), arguments)?
            }
            "NumberedRoom" => {
                self.both_ends(name, |clue: NonZeroU8| NumberedRoom(clue.get()), arguments)?
            }
            _ => self.sketch.add_line(kind(name, arguments)?, &arguments.cells()?)?,
        }
        arguments.end()
    }

    pub fn finish(mut self) -> Result<Sketch, String> {
        if self.kropki.is_strict {
            self.sketch.add(NonConsecutive, &self.kropki.pairs)?;
            self.sketch.add(NoRatio(2), &self.kropki.pairs)?;
        }
        if self.xv.is_strict {
            self.sketch.add(NoXv, &self.xv.pairs)?;
        }
        Ok(self.sketch)
    }

    fn clue(&mut self, spot: Spot, kind: RuleKind, cells: &[Cell]) -> Added {
        if let Some(&position) = self.clues.get(&spot) {
            return self.sketch.replace(position, kind, cells);
        }
        self.clues.insert(spot, self.sketch.next_position());
        self.sketch.add(kind, cells)
    }

    fn givens(&mut self, arguments: &mut Arguments) -> Added {
        while arguments.peek().is_some_and(|word| !word.is_empty()) {
            let expected = "a cell of the grid and its digits, such as R1C2_3";
            let (cell, digits) = arguments.take(expected, |word| {
                let (place, numbers) = word.split_once('_')?;
                let digits = numbers.split('_').map(|n| self.sketch.digit(n.parse().ok()?));
                cell(place, self.sketch.side()).zip(digits.collect())
            })?;
            self.sketch.restrict(cell, digits);
        }
        Ok(())
    }

    /// These bind every two of their cells that are neighbours.
    fn dots(&mut self, name: &str, arguments: &mut Arguments) -> Added {
        let mut earlier = HashSet::new();
        let mut pairs = Vec::new();
        for cell in arguments.cells()?.into_iter().unique() {
            let others = neighbours(cell, self.sketch.side()).filter(|c| earlier.contains(c));
            pairs.extend(others.map(|other| [other, cell]));
            earlier.insert(cell);
        }
        if pairs.is_empty() {
            return Err("found no two cells that share an edge".into());
        }
        for [first, second] in pairs {
            let (kind, dots) = match name {
                "X" => (Sum(10), &mut self.xv),
                "V" => (Sum(5), &mut self.xv),
                "WhiteDot" => (Difference(1), &mut self.kropki),
                "BlackDot" => (Ratio(2), &mut self.kropki),
                _ => {
                    self.sketch.add(Thermo, &[second, first])?;
                    continue;
                }
            };
            dots.pairs.extend([first, second]);
            self.sketch.add(kind, &[first, second])?;
        }
        Ok(())
    }

    fn pairs(&mut self, name: &str, arguments: &mut Arguments) -> Added {
        let side = self.sketch.side() as u8;
        let is_swapped = name.starts_with("Binary");
        let sixes: Vec<usize> = arguments.take("a key in base64url", |key| {
            let value = |byte| KEY_DIGITS.iter().position(|&digit| digit == byte);
            let swap = |value| if is_swapped && value >= 62 { value ^ 1 } else { value };
            key.bytes().map(|byte| value(byte).map(swap)).collect()
        })?;
        let is_set = |&bit: &usize| sixes.get(bit / 6).is_some_and(|six| six >> (bit % 6) & 1 == 1);
        let all = iproduct!(1..=side, 1..=side).enumerate();
        let pairs = all.filter(|(bit, _)| is_set(bit)).map(|(_, pair)| pair.into()).collect();
        let kind = if name.ends_with('X') { AllPairs(pairs) } else { Pairs(pairs) };
        let is_label = |word: &str| word.is_empty() || word.starts_with('_');
        while arguments.peek().is_some() {
            if !arguments.skip_if(is_label) {
                self.sketch.add_line(kind.clone(), &arguments.cells_until(is_label)?)?;
            }
        }
        Ok(())
    }

    fn jigsaw(&mut self, arguments: &mut Arguments) -> Added {
        let shape = self.sketch.shape();
        // Older links give the shape first, which ISS passes over.
        if arguments.remaining() == 2 {
            arguments.skip_if(|_| true);
        }
        let map = arguments.take(&format!("a map of {} characters", shape.area()), |map| {
            Some(map).filter(|map| map.chars().count() == shape.area())
        })?;
        let (regions, others): (Vec<_>, Vec<_>) = (grouped(shape, map.chars()).into_iter())
            .partition(|(_, cells)| cells.len() == shape.side());
        if let [_, (label, cells), ..] = &others[..] {
            let (found, side) = (cells.len(), shape.side());
            return Err(format!("the region {label:?} has {found} cells, expected {side}"));
        }
        regions.iter().try_for_each(|(_, cells)| self.sketch.add(Region, cells))
    }

    fn pill_arrow(&mut self, arguments: &mut Arguments) -> Added {
        let circle: u32 = arguments.take("a pill of 2 or 3 cells", |word| {
            word.parse().ok().filter(|length| (2..=3).contains(length))
        })?;
        let mut cells = arguments.cells()?;
        let pill = cells.get_mut(..circle as usize).unwrap_or_default();
        pill.sort();
        let figures: DigitSet = (1..=9).filter_map(Digit::new).collect();
        for &cell in pill.iter().skip(1) {
            self.sketch.restrict(cell, figures);
        }
        self.sketch.add(Arrow { circle }, &cells)
    }

    fn renban(&mut self, arguments: &mut Arguments) -> Added {
        let cells = arguments.cells()?;
        // In ISS even a cell that is named twice must differ from itself, and none can.
        if let Some(&cell) = cells.iter().duplicates().next() {
            self.sketch.add(Thermo, &[cell, cell])?;
        }
        self.sketch.add(Renban, &cells)
    }

    fn little_killer(&mut self, name: &str, arguments: &mut Arguments) -> Added {
        let side = self.sketch.side();
        let last = side as i32 - 1;
        let total = arguments.number()?;
        let spot = Spot::next(name, arguments);
        let cells = arguments.take("a cell on the border, but no bottom corner", |word| {
            let start = point(cell(word, side)?);
            let step = match start {
                [row, column] if row == last && (column == 0 || column == last) => return None,
                [_, 0] => [1, 1],
                [0, _] => [1, -1],
                [_, column] if column == last => [-1, -1],
                [row, _] if row == last => [-1, 1],
                _ => return None,
            };
            Some(ray(start, step, side))
        })?;
        self.clue(spot, Sum(total), &cells)
    }

    fn quad(&mut self, name: &str, arguments: &mut Arguments) -> Added {
        let side = self.sketch.side();
        let spot = Spot::next(name, arguments);
        let cells: Vec<Cell> = arguments.take("the top left cell of a 2×2", |word| {
            let [row, column] = point(cell(word, side)?);
            iproduct!(0..2, 0..2).map(|(r, c)| cell_at([row + r, column + c], side)).collect()
        })?;
        let mut digits = Vec::new();
        while arguments.peek().is_some() {
            digits.push(arguments.number()?);
        }
        self.clue(spot, Quad(digits), &cells)
    }

    fn sandwich(&mut self, name: &str, arguments: &mut Arguments) -> Added {
        let total = arguments.number()?;
        let spot = Spot::next(name, arguments);
        self.clue(spot, Sandwich(total), &arguments.line()?)
    }

    /// A row or a column, and the clue at each of its ends. An empty clue replaces nothing.
    fn both_ends<T: FromStr>(
        &mut self,
        name: &str,
        kind: fn(T) -> RuleKind,
        arguments: &mut Arguments,
    ) -> Added {
        let spot = Spot::next(name, arguments);
        let mut cells = arguments.line()?;
        for is_far_end in [false, true] {
            if !arguments.skip_if(str::is_empty) && arguments.peek().is_some() {
                let clue = arguments.take("a whole number from 1", |word| word.parse().ok())?;
                self.clue(Spot { is_far_end, ..spot.clone() }, kind(clue), &cells)?;
            }
            cells.reverse();
        }
        Ok(())
    }
}

/// The kind of an item that is one rule, whose remaining arguments are its cells.
fn kind(name: &str, arguments: &mut Arguments) -> Result<RuleKind, String> {
    Ok(match name {
        "NoBoxes" => Latin,
        "AllDifferent" => Distinct,
        "Windoku" => Windoku,
        "DisjointSets" => DisjointGroups,
        "AntiKnight" => AntiKnight,
        "AntiKing" => AntiKing,
        "AntiConsecutive" => return arguments.end().map(|()| NonConsecutive),
        "GlobalEntropy" => GlobalEntropy,
        "GlobalMod" => GlobalMod,
        "Arrow" => Arrow { circle: 1 },
        "DoubleArrow" => DoubleArrow,
        "Zipper" => Zipper,
        "RegionSumLine" => RegionSum,
        "Thermo" => Thermo,
        "Palindrome" => Palindrome,
        "Entropic" => Entropic,
        "Between" => Between,
        "CountingCircles" => CountingCircles,
        "Cage" => Cage(arguments.number()?),
        "Modular" => Modular(arguments.number()?),
        // In ISS the ends always differ.
        "Lockout" => Lockout(arguments.number::<u32>()?.max(1)),
        "Lunchbox" => Sandwich(arguments.number()?),
        "SameValues" => SameValues { parts: arguments.number()? },
        "SumLine" if arguments.ends_in("LOOP") => SumLoop(arguments.number()?),
        "SumLine" => SumLine(arguments.number()?),
        "Whisper" if arguments.peek().is_some_and(|word| word.starts_with(['R', 'r'])) => {
            Whisper(5)
        }
        "Whisper" => Whisper(arguments.number()?),
        "Diagonal" => arguments.take("1 or -1", |word| match word {
            "-1" => Some(MainDiagonal),
            "1" => Some(AntiDiagonal),
            _ => None,
        })?,
        "Indexing" => arguments.take("R or C", |word| match word {
            "R" => Some(RowIndex),
            "C" => Some(ColumnIndex),
            _ => None,
        })?,
        "Sum" => arguments.take("a total, or one with weights such as 5_=_2_-1", |word| {
            let Some((total, weights)) = word.split_once("_=_") else {
                return word.parse().ok().map(Sum);
            };
            let weights = weights.split('_').map(str::parse).try_collect().ok()?;
            Some(WeightedSum { total: total.parse().ok()?, weights })
        })?,
        _ => return Err(format!("the rule {:?} is unknown", excerpt(name))),
    })
}
