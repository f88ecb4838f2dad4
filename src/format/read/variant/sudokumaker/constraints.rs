//! The rules that each type of constraint stands for.

use itertools::{Itertools, iproduct};
use serde_json::Value;

use super::dots::{Dots, Family};
use super::places::{Places, list, numbers, whole};
use super::{Added, ROWS_AND_COLUMNS, lines};
use crate::format::geometry::square_at;
use crate::format::read::variant::regions::Regions;
use crate::format::read::variant::sketch::{Sketch, grouped};
use crate::format::read::variant::values::{is_unset, unexpected};
use crate::model::{Cell, DigitSet, Rule, RuleKind, RuleKind::*, excerpt};

const REGIONS: u32 = 1;

/// The digits 1 to 9 by thirds, and by remainders, where bit d is digit d.
pub(super) const THIRDS: [u128; 3] = [14, 112, 896];
const REMAINDERS: [u128; 3] = [146, 292, 584];

pub(super) struct Constraints<'a> {
    sketch: &'a mut Sketch,
    places: Places,
    /// In the first version, a clue outside the grid that has no value has 0.
    is_zero_none: bool,
    has_regions: bool,
    /// Unless they are the boxes.
    regions: Option<Regions>,
    dots: Dots,
}

/// Regions come first, since other constraints go by them.
pub(super) fn turn(constraint: &Value) -> bool {
    constraint["type"] != REGIONS
}

/// Whether it has a list of its clues, and nothing in any list.
fn is_empty(constraint: &Value) -> bool {
    let members = constraint.as_object().into_iter().flat_map(|members| members.values());
    members.filter_map(Value::as_array).map(Vec::len).max() == Some(0)
}

impl<'a> Constraints<'a> {
    pub fn new(sketch: &'a mut Sketch, is_zero_none: bool) -> Self {
        let places = Places(sketch.side());
        Self {
            sketch,
            places,
            is_zero_none,
            has_regions: false,
            regions: None,
            dots: Dots::default(),
        }
    }

    pub fn add(&mut self, own: &Value) -> Added {
        let code: u32 = whole(&own["type"])?;
        let name = || {
            excerpt(
                own["name"].as_str().or(own["definition"]["name"].as_str()).unwrap_or("unnamed"),
            )
        };
        let places = self.places;
        let cells = || places.cells(&own["cells"]);
        let lines = || places.lines(&own["lines"]);
        let sketch = &mut *self.sketch;
        match code {
            0 | ROWS_AND_COLUMNS if !is_unset(&own["areas"]) => {
                return Err("its areas are not read".into());
            }
            0 | ROWS_AND_COLUMNS | 4000 | 4001 => {}
            1000 => sketch.unread.add_words(&format!("custom code: {}", name())),
            2000..=2002 => {
                let key = ["lines", "cages", "symbols"][code as usize - 2000];
                list(&own[key])?.iter().for_each(|drawing| sketch.unread.add_drawing(key, drawing));
            }
            _ if own["solverIgnored"] == true && is_empty(own) => {}
            _ if own["solverIgnored"] == true => {
                let words =
                    format!("a constraint of type {code} that only players see: {}", name());
                sketch.unread.add_words(&words);
            }
            REGIONS => self.add_regions(&own["regions"])?,
            10 => sketch.add(MainDiagonal, &[])?,
            11 => sketch.add(AntiDiagonal, &[])?,
            12 => sketch.add(AntiKing, &[])?,
            13 => sketch.add(AntiKnight, &[])?,
            14 => match &self.regions {
                Some(regions) => regions.add_disjoint_groups(sketch)?,
                None if self.has_regions => sketch.add(DisjointGroups, &[])?,
                None => return Err("it goes by regions, and there are none".into()),
            },
            15 => self.dots.forbid_consecutive(),
            16 => self.add_global_groups(numbers(&own["groups"])?)?,
            100 | 101 => sketch.restrict_to_parity(&cells()?, code == 100),
            102 | 103 => sketch.add_extremes(&cells()?.into_iter().collect(), code == 102)?,
            200 => self.dots.add(Family::Differences, own, sketch)?,
            201 => self.dots.add(Family::Ratios, own, sketch)?,
            202 => self.dots.add(Family::Sums, own, sketch)?,
            300 => {
                let kind = if own["slow"] == true { SlowThermo } else { Thermo };
                self.add_each(kind, places.lines(&own["thermometers"])?, 2)?;
            }
            301 | 304 => {
                list(&own["cages"])?.iter().try_for_each(|cage| self.add_cage(cage, code))?
            }
            302 => {
                for group in places.lines(&own["groups"])? {
                    self.add_each(SameValues { parts: group.len() as u32 }, [group], 2)?;
                }
            }
            303 => {
                for clue in list(&own["clues"])?.iter().filter(|clue| !is_unset(&clue["digits"])) {
                    sketch
                        .add(Quad(numbers(&clue["digits"])?), &places.corner(&clue["corner"])?)?;
                }
            }
            305 => self.add_each(Distinct, [cells()?], 2)?,
            306 => self.add_each(CountingCircles, [cells()?], 1)?,
            400 => self.add_each(Renban, lines::joined(lines()?), 2)?,
            401 => {
                let gap = own.get("minDifference").map_or(Ok(5), whole)?;
                self.add_each(Whisper(gap), lines()?, 2)?;
            }
            402 => self.add_each(Palindrome, lines()?, 2)?,
            403 => self.add_each(Between, lines()?, 3)?,
            404 => self.add_region_sums(lines()?, own["singleRegionTotals"] == true)?,
            405 => {
                let lines = lines()?;
                let threes = lines.iter().flat_map(|line| line.windows(3).map(Vec::from));
                self.add_each(WeightedSum { total: 0, weights: vec![1, -2, 1] }, threes, 3)?;
            }
            406 => lines::add_grouped(&lines()?, numbers(&own["groups"])?, sketch)?,
            407 => self.add_each(Lockout(places.0 as u32 / 2), lines()?, 2)?,
            408 => {
                list(&own["bulbsWithArrows"])?.iter().try_for_each(|bulb| self.add_arrows(bulb))?
            }
            409 => self.add_each(DoubleArrow, lines()?, 3)?,
            500..=504 => {
                list(&own["clues"])?.iter().try_for_each(|clue| self.add_outside(clue, code))?
            }
            600 => self.add_each(RowIndex, [cells()?], 1)?,
            601 => self.add_each(ColumnIndex, [cells()?], 1)?,
            _ => return Err("that type is unknown".into()),
        }
        Ok(())
    }

    pub fn finish(self) -> Added {
        if !self.has_regions {
            self.sketch.add(Latin, &[])?;
        }
        self.dots.add_negatives(self.sketch)
    }

    /// A group of fewer than `least` cells says nothing.
    fn add_each(
        &mut self,
        kind: RuleKind,
        groups: impl IntoIterator<Item = Vec<Cell>>,
        least: usize,
    ) -> Added {
        let mut groups = groups.into_iter().filter(|cells| cells.len() >= least);
        groups.try_for_each(|cells| self.sketch.add(kind.clone(), &cells))
    }

    fn add_regions(&mut self, labels: &Value) -> Added {
        let shape = self.sketch.shape();
        let label = |value: &Value| value.as_u64().map(|label| label as usize);
        let labels = list(labels)?.iter().map(label).collect_vec();
        if labels.len() != shape.area() {
            return Err(format!("found {} cells, expected {}", labels.len(), shape.area()));
        }
        if std::mem::replace(&mut self.has_regions, true) {
            let further = grouped(shape, labels).into_iter().filter(|(label, _)| label.is_some());
            return self.add_each(Distinct, further.map(|(_, cells)| cells), 2);
        }
        self.regions = Regions::add(labels, self.sketch)?;
        Ok(())
    }

    /// Every 2×2 has a digit of each group.
    fn add_global_groups(&mut self, mut groups: Vec<u128>) -> Added {
        let shape = self.sketch.shape();
        groups.sort_unstable();
        match shape.side() {
            9 if groups == THIRDS => return self.sketch.add(GlobalEntropy, &[]),
            9 if groups == REMAINDERS => return self.sketch.add(GlobalMod, &[]),
            _ => {}
        }
        let squares = shape.cells().map(square_at).filter(|square| shape.contains(square[3]));
        for (square, &group) in iproduct!(squares, &groups) {
            let digits = DigitSet::from_bits(group >> 1) & shape.digits();
            let digits = digits.iter().map(|digit| digit.get()).collect_vec();
            let holds_one = |cell| Rule::new(Table(digits.clone()), [cell]);
            self.sketch.add(AnyOf(square.map(holds_one).into()), &[])?;
        }
        Ok(())
    }

    fn add_cage(&mut self, cage: &Value, code: u32) -> Added {
        let value = &cage["value"];
        let kind = match code {
            301 if is_unset(value) => Cage(0),
            301 => Cage(whole(value)?),
            _ if is_unset(value) => return Ok(()),
            // Look and say: `2305` is two 3s and no 5.
            _ => {
                let text = value.as_str().map_or_else(|| value.to_string(), Into::into);
                let figures: Option<Vec<_>> =
                    text.chars().map(|figure| figure.to_digit(10)).collect();
                match figures.as_deref().map(<[_]>::as_chunks) {
                    Some((counts, [])) => Counts(counts.to_vec()),
                    _ => return Err(unexpected(value, "counts and digits, two by two")),
                }
            }
        };
        self.add_each(kind, [self.places.cells(&cage["cells"])?], 1)
    }

    fn add_region_sums(&mut self, lines: Vec<Vec<Cell>>, is_once_a_region: bool) -> Added {
        let shape = self.sketch.shape();
        let region_of = |cell| match &self.regions {
            Some(regions) => regions.of(cell),
            None => self.has_regions.then(|| shape.box_of(cell).into()),
        };
        let rules = lines::region_sums(lines, is_once_a_region, region_of)?;
        rules.into_iter().try_for_each(|rule| self.sketch.add_rule(rule))
    }

    fn add_arrows(&mut self, bulb: &Value) -> Added {
        let circle = self.places.cells(&bulb["bulbCells"])?.into_iter().sorted().collect_vec();
        let arrows = self.places.lines(&bulb["arrows"])?;
        let arrows = arrows.iter().map(|line| [&circle, line.get(1..).unwrap_or(&[])].concat());
        self.add_each(Arrow { circle: circle.len() as u32 }, arrows, circle.len() + 1)
    }

    fn add_outside(&mut self, clue: &Value, code: u32) -> Added {
        let value = &clue["value"];
        if is_unset(value) || self.is_zero_none && *value == 0 && code != 501 {
            return Ok(());
        }
        let kind = match code {
            500 => Sum(whole(value)?),
            501 => Sandwich(whole(value)?),
            502 => XSum(whole(value)?),
            503 => Skyscraper(whole(value)?),
            _ => NumberedRoom(whole(value)?),
        };
        self.sketch.add(kind, &self.places.view(clue)?)
    }
}
