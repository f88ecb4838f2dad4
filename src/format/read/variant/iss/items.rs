//! The clues that each ISS item stands for.

use std::collections::HashSet;
use std::num::NonZeroU32;
use std::str::FromStr;

use base64::Engine;
use itertools::{Itertools, chain, iproduct};
use percent_encoding::percent_decode_str;

use super::arguments::{Arguments, cell};
use super::setup::Setup;
use crate::format::geometry::ray;
use crate::format::nfa::{self, BASE64};
use crate::format::read::variant::sketch::says_nothing;
use crate::format::write::KEY_DIGITS;
use crate::model::{
    Cell, DigitSet, Layout, Pattern, REGIONS, Rule, RuleKind, RuleKind::*, SEPARATOR, excerpt,
    usual_boxes,
};

type Added = Result<(), String>;

pub(super) enum Clue {
    Marks(Cell, DigitSet),
    Rule(Rule),
    /// A rule whose pair is exempt where its family is strict.
    Dot(Family, Rule),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Family {
    Kropki,
    Xv,
}

impl Clue {
    pub fn rule(&self) -> Option<&Rule> {
        if let Self::Rule(rule) | Self::Dot(_, rule) = self { Some(rule) } else { None }
    }
}

/// Where a clue stands. Of two at one spot, ISS keeps the last.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Spot {
    item: String,
    /// A cell, a row or a column. ISS compares the text, so `R1C1` and `r1c1` are two spots.
    place: String,
    is_far_end: bool,
}

struct Reader<'r, 'a> {
    name: &'r str,
    arguments: &'r mut Arguments<'a>,
    layout: &'r Layout,
    setup: &'r Setup,
    clues: Vec<(Option<Spot>, Clue)>,
}

pub(super) fn read(
    name: &str,
    arguments: &mut Arguments,
    layout: &Layout,
    setup: &Setup,
) -> Result<Vec<(Option<Spot>, Clue)>, String> {
    let mut reader = Reader { name, arguments, layout, setup, clues: Vec::new() };
    reader.read().map(|()| reader.clues)
}

/// The values of a key's characters.
pub(super) fn sixes(key: &str) -> Option<Vec<usize>> {
    key.bytes().map(|byte| KEY_DIGITS.iter().position(|&digit| digit == byte)).collect()
}

fn is_label(word: &str) -> bool {
    word.is_empty() || word.starts_with('_')
}

impl Reader<'_, '_> {
    fn read(&mut self) -> Added {
        match self.name {
            "" | "Given" => self.givens(),
            "X" | "V" | "WhiteDot" | "BlackDot" | "GreaterThan" => self.dots(),
            "Pair" | "PairX" | "Binary" | "BinaryX" => self.pairs(),
            "PillArrow" => self.pill_arrow(),
            "Renban" => self.renban(),
            "LittleKiller" => self.little_killer(),
            "Quad" => self.quad(),
            "Sandwich" => self.sandwich(),
            "XSum" => self.both_ends(|clue: NonZeroU32| XSum(clue.get())),
            "Skyscraper" => self.both_ends(|clue: NonZeroU32| Skyscraper(clue.get())),
            "NumberedRoom" => self.both_ends(NumberedRoom),
            "HiddenSkyscraper" => self.both_ends(HiddenSkyscraper),
            "FullRank" if self.setup.may_tie => self.both_ends(TiedRank),
            "FullRank" => self.both_ends(FullRank),
            "Windoku" | "DisjointSets" => self.boxlike(),
            "RegionSameValues" => self.same_regions(),
            "Regex" => self.regex(),
            "NFA" => self.automaton(),
            "EqualSum" => {
                let (cells, cuts) = self.arguments.parts_until(|_| false)?;
                self.add(EqualSum { cuts }, cells)
            }
            "ConnectedValues" => self.connected(),
            "ChaosCount" | "ChaosArrow" => self.chaos_clue(),
            "SearchPriority" => {
                self.arguments.number::<i64>().and(self.arguments.cells()).map(drop)
            }
            name => {
                let kind = kind(name, self.arguments)?;
                let cells = self.arguments.cells()?;
                self.add(kind, cells)
            }
        }
    }

    fn add(&mut self, kind: RuleKind, cells: Vec<Cell>) -> Added {
        if self.clues.len() > Rule::MAX_COUNT {
            return Err(format!("it makes more than {} rules", Rule::MAX_COUNT));
        } else if !says_nothing(&kind, &cells) {
            self.clues.push((None, Clue::Rule(Rule::new(kind, cells))));
        }
        Ok(())
    }

    /// The spot that the next argument names.
    fn next_spot(&self) -> Spot {
        let place = self.arguments.peek().unwrap_or_default();
        Spot { item: self.name.into(), place: place.into(), is_far_end: false }
    }

    fn add_at(&mut self, spot: Spot, kind: RuleKind, cells: Vec<Cell>) -> Added {
        self.clues.push((Some(spot), Clue::Rule(Rule::new(kind, cells))));
        Ok(())
    }

    fn givens(&mut self) -> Added {
        let shape = self.layout.shape;
        while self.arguments.peek().is_some_and(|word| !word.is_empty()) {
            let expected = "a cell of the grid and its digits, such as R1C2_3";
            let (cell, digits) = self.arguments.take(expected, |word| {
                let (place, values) = word.split_once('_')?;
                let digits = values.split('_').map(|value| shape.digit_of(value.parse().ok()?));
                cell(place, shape).zip(digits.collect())
            })?;
            self.clues.push((None, Clue::Marks(cell, digits)));
        }
        Ok(())
    }

    /// These bind every two of their cells that are neighbours.
    fn dots(&mut self) -> Added {
        let mut earlier = HashSet::new();
        for cell in self.arguments.cells()?.into_iter().unique() {
            for other in self.layout.shape.neighbours(cell).filter(|other| earlier.contains(other))
            {
                let dot = |family, kind| Clue::Dot(family, Rule::new(kind, [other, cell]));
                let clue = match self.name {
                    "X" => dot(Family::Xv, Sum(10)),
                    "V" => dot(Family::Xv, Sum(5)),
                    "WhiteDot" => dot(Family::Kropki, Difference(1)),
                    "BlackDot" => dot(Family::Kropki, Ratio(2)),
                    _ => Clue::Rule(Rule::new(Thermo, [cell, other])),
                };
                self.clues.push((None, clue));
            }
            earlier.insert(cell);
        }
        if self.clues.is_empty() {
            Err("found no two cells that share an edge".into())
        } else {
            Ok(())
        }
    }

    fn pairs(&mut self) -> Added {
        let values = self.layout.shape.values().map(|value| value as u8);
        let is_swapped = self.name.starts_with("Binary");
        let mut sixes = self.arguments.take("a key in base64url", sixes)?;
        sixes.iter_mut().filter(|six| is_swapped && **six >= 62).for_each(|six| *six ^= 1);
        let is_set = |&bit: &usize| sixes.get(bit / 6).is_some_and(|six| six >> (bit % 6) & 1 == 1);
        let all = iproduct!(values.clone(), values).enumerate();
        let pairs = all.filter(|(bit, _)| is_set(bit)).map(|(_, pair)| pair.into()).collect();
        self.add_lists(if self.name.ends_with('X') { AllPairs(pairs) } else { Pairs(pairs) })
    }

    /// A rule for each list of cells, between labels.
    fn add_lists(&mut self, kind: RuleKind) -> Added {
        while self.arguments.peek().is_some() {
            if !self.arguments.skip_if(is_label) {
                let cells = self.arguments.cells_until(is_label)?;
                self.add(kind.clone(), cells)?;
            }
        }
        Ok(())
    }

    fn regex(&mut self) -> Added {
        let text =
            self.arguments.take("a pattern in base64url", |word| match word.contains('%') {
                true => percent_decode_str(word).decode_utf8().ok().map(String::from),
                false => String::from_utf8(BASE64.decode(word).ok()?).ok(),
            })?;
        self.add_lists(Regex(Pattern::from_str(&text).map_err(|error| error.to_string())?))
    }

    fn automaton(&mut self) -> Added {
        let code =
            self.arguments.take("an automaton in base64url", |word| BASE64.decode(word).ok())?;
        let automaton = nfa::decode(&code, self.layout.shape)?;
        let reads_separators = automaton.symbols() & SEPARATOR != 0;
        while self.arguments.peek().is_some() {
            if self.arguments.skip_if(is_label) {
                continue;
            }
            let (cells, cuts) = self.arguments.parts_until(is_label)?;
            if !cuts.is_empty() && !reads_separators {
                return Err("a list has a separator, which the automaton never reads".into());
            }
            self.add(Automaton { automaton: automaton.clone(), cuts }, cells)?;
        }
        Ok(())
    }

    fn pill_arrow(&mut self) -> Added {
        let circle: u32 = self.arguments.take("a pill of 2 or 3 cells", |word| {
            word.parse().ok().filter(|length| (2..=3).contains(length))
        })?;
        let mut cells = self.arguments.cells()?;
        let pill = cells.get_mut(..circle as usize).unwrap_or_default();
        pill.sort();
        let shape = self.layout.shape;
        let figures: DigitSet = (0..=9).filter_map(|value| shape.digit_of(value)).collect();
        for &cell in pill.iter().skip(1).filter(|_| figures != shape.digits()) {
            self.clues.push((None, Clue::Marks(cell, figures)));
        }
        self.add(Arrow { circle }, cells)
    }

    fn renban(&mut self) -> Added {
        let cells = self.arguments.cells()?;
        // In ISS even a cell that is named twice must differ from itself, and none can.
        if let Some(&cell) = cells.iter().duplicates().next() {
            self.add(Thermo, vec![cell, cell])?;
        }
        self.add(Renban, cells)
    }

    fn little_killer(&mut self) -> Added {
        let shape = self.layout.shape;
        let (bottom, right) = (shape.row_count() as i32 - 1, shape.column_count() as i32 - 1);
        let total = self.arguments.number()?;
        let spot = self.next_spot();
        let starts = chain!(
            (0..=bottom).map(|row| ([row, 0], [1, 1])),
            (1..bottom).map(|row| ([row, right], [-1, -1])),
            (1..=right).map(|column| ([0, column], [1, -1])),
            (1..right).map(|column| ([bottom, column], [-1, 1])),
        );
        let lines =
            starts.map(|(start, step)| ray(start, step, shape)).filter(|line| line.len() > 1);
        let mut lines = lines.unique_by(|line| line.iter().copied().sorted().collect_vec());
        let cells =
            self.arguments.take("a cell on the border at which a diagonal starts", |word| {
                let start = cell(word, shape)?;
                lines.find(|line| line[0] == start)
            })?;
        self.add_at(spot, Sum(total), cells)
    }

    fn quad(&mut self) -> Added {
        let shape = self.layout.shape;
        let spot = self.next_spot();
        let cells = self.arguments.take("the top left cell of a 2×2", |word| {
            let corner = cell(word, shape)?;
            iproduct!(0..2, 0..2).map(|step| shape.moved(corner, step.into())).collect()
        })?;
        let mut digits = Vec::new();
        while self.arguments.peek().is_some() {
            digits.push(self.arguments.number()?);
        }
        self.add_at(spot, Quad(digits), cells)
    }

    fn sandwich(&mut self) -> Added {
        let total = self.arguments.number()?;
        let spot = self.next_spot();
        let cells = self.arguments.line()?;
        self.add_at(spot, Sandwich(total), cells)
    }

    /// A row or a column, and the clue at each of its ends. An empty clue replaces nothing.
    fn both_ends<T: FromStr>(&mut self, kind: fn(T) -> RuleKind) -> Added {
        let spot = self.next_spot();
        let mut cells = self.arguments.line()?;
        for is_far_end in [false, true] {
            if let Some(clue) =
                self.arguments.optional("a whole number from 1", |word| word.parse().ok())?
            {
                self.add_at(Spot { is_far_end, ..spot.clone() }, kind(clue), cells.clone())?;
            }
            cells.reverse();
        }
        Ok(())
    }

    /// Windows and disjoint sets, which go by the boxes that the grid could have.
    fn boxlike(&mut self) -> Added {
        let shape = self.layout.shape;
        let side = shape.side();
        let is_windoku = self.name == "Windoku";
        let size =
            self.setup.region_size.unwrap_or(if is_windoku { shape.digit_count() } else { side });
        if shape.row_count() != shape.column_count() {
            return Err("it needs a square grid".into());
        }
        let groups = match usual_boxes(side, side, size) {
            None => Vec::new(),
            Some(_) if shape.is_regular() && size == side => {
                return self.add(if is_windoku { Windoku } else { DisjointGroups }, Vec::new());
            }
            Some(boxes) if is_windoku => self.layout.windows(boxes),
            Some(boxes) => self.layout.disjoint_groups(boxes),
        };
        groups.into_iter().try_for_each(|cells| self.add(Distinct, cells))
    }

    fn same_regions(&mut self) -> Added {
        let shape = self.layout.shape;
        let units = shape.all_units().map(|unit| shape.cells_of(unit).collect_vec());
        let in_regions = shape
            .main_cells()
            .filter(|_| !shape.has_boxes())
            .into_group_map_by(|&cell| self.layout.region_of(cell));
        let regions = in_regions
            .into_iter()
            .filter(|(region, _)| region.is_some())
            .sorted()
            .map(|(_, cells)| cells);
        let largest = units.chain(regions).max_set_by_key(Vec::len);
        if largest[0].len() == shape.digit_count() {
            return Ok(());
        }
        self.add(SameValues { parts: largest.len() as u32 }, largest.concat())
    }

    fn connected(&mut self) -> Added {
        let shape = self.layout.shape;
        let corner = self
            .arguments
            .optional("the name of a group", |name| Some(shape.layer(name)?.corner()))?;
        let digits = self.arguments.digits()?;
        let size =
            self.arguments.optional("a size from 1", |word| word.parse::<NonZeroU32>().ok())?;
        self.add(
            Connected { size: size.map_or(0, NonZeroU32::get), digits },
            corner.into_iter().collect(),
        )
    }

    /// Its lists name the labels of cells, and the rule names the cells themselves.
    fn chaos_clue(&mut self) -> Added {
        let shape = self.layout.shape;
        let labels = shape.layer(REGIONS).ok_or("it needs ChaosConstruction")?;
        let counter = self.arguments.cell()?;
        let offset = self.arguments.optional("0 or 1", |word| word.parse().ok())?.unwrap_or(0);
        let (listed, cuts) = self.arguments.parts_until(str::is_empty)?;
        let listed = listed.into_iter().map(|label| Some(shape.cell(labels.place_of(label)?)));
        let cells = chain([Some(counter)], listed)
            .collect::<Option<_>>()
            .ok_or("it may list only CC cells")?;
        match self.name {
            "ChaosArrow" => self
                .add(ChaosArrow { offset, cuts: cuts.iter().map(|cut| cut + 1).collect() }, cells),
            _ if cuts.is_empty() => self.add(ChaosCount(offset), cells),
            _ => Err("its list cannot be cut".into()),
        }
    }
}

/// The kind of an item that is one rule, whose remaining arguments are its cells.
fn kind(name: &str, arguments: &mut Arguments) -> Result<RuleKind, String> {
    Ok(match name {
        "AllDifferent" => Distinct,
        "AntiKnight" => AntiKnight,
        "AntiKing" => AntiKing,
        "AntiConsecutive" => return arguments.end().map(|()| NonConsecutive),
        "AntiTaxicab" => AntiTaxicab,
        "DutchFlatmates" => DutchFlatmates,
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
        "CountDistinct" => CountDistinct,
        "ValueIndexing" => ValueIndex,
        "EqualityCage" => Equality,
        "RellikCage" => Rellik(arguments.number()?),
        "Cage" => Cage(arguments.number()?),
        "Modular" => Modular(arguments.number()?),
        // In ISS the ends always differ.
        "Lockout" => Lockout(arguments.number::<u32>()?.max(1)),
        "Lunchbox" => Sandwich(arguments.number()?),
        "SameValues" => SameValues { parts: arguments.number()? },
        "SumLine" if arguments.ends_in("LOOP") => SumLoop(arguments.number()?),
        "SumLine" => SumLine(arguments.number()?),
        "Whisper" if arguments.peek().is_some_and(|word| word.starts_with(char::is_alphabetic)) => {
            Whisper(5)
        }
        "Whisper" => Whisper(arguments.number()?),
        "ContainAtLeast" => Quad(arguments.digits()?),
        "ContainExact" => {
            let counts = arguments.digits()?.into_iter().sorted().dedup_with_count();
            Counts(counts.map(|(times, digit)| [times as u32, digit.into()]).collect())
        }
        "LookAndSay" => {
            arguments.take("pairs of a count and a digit, with each digit once", |word| {
                let figures: Vec<u32> =
                    word.chars().map(|figure| figure.to_digit(10)).collect::<Option<_>>()?;
                let (counts @ [_, ..], []) = figures.as_chunks() else { return None };
                let mut present =
                    counts.iter().filter(|[times, _]| *times > 0).map(|[_, digit]| digit);
                present.all_unique().then(|| Counts(counts.to_vec()))
            })?
        }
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
