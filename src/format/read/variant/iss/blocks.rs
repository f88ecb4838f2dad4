//! The items at the top and within blocks, as givens and rules.

use std::collections::HashMap;

use super::arguments::{Arguments, cell};
use super::items::{self, Clue, Family, Spot, sixes};
use super::sections::{Item, Refusal};
use super::setup::Setup;
use crate::format::geometry::point;
use crate::format::read::variant::sketch::Sketch;
use crate::model::{Cell, Layout, Rule, RuleKind, Shape};

/// The [`weight`] of all clues, as they are read and as they are copied.
const MAX_WEIGHT: usize = 400_000;

const OUTSIDE_CLUES: [&str; 7] = [
    "LittleKiller",
    "Sandwich",
    "XSum",
    "Skyscraper",
    "NumberedRoom",
    "HiddenSkyscraper",
    "FullRank",
];

/// Besides those of the [`Setup`].
const ONLY_AT_THE_TOP: [&str; 18] = [
    "Container",
    "Diagonal",
    "Windoku",
    "DisjointSets",
    "AntiKnight",
    "AntiKing",
    "AntiConsecutive",
    "AntiTaxicab",
    "GlobalEntropy",
    "GlobalMod",
    "DutchFlatmates",
    "RegionSameValues",
    "ConnectedValues",
    "ChaosCount",
    "ChaosArrow",
    "SearchPriority",
    "Binary",
    "BinaryX",
];

/// Besides the outside clues.
const NOT_ON_RAW_GRIDS: [&str; 13] = [
    "NoBoxes",
    "Jigsaw",
    "RegionSize",
    "RegionSameValues",
    "Diagonal",
    "Windoku",
    "DisjointSets",
    "AntiKnight",
    "AntiKing",
    "Indexing",
    "FullRankTies",
    "Doppelganger",
    "ChaosConstruction",
];

/// Where an item stands.
#[derive(Clone, Copy, PartialEq)]
enum Within {
    Top,
    Block,
    Replicate,
}

/// A clue, and the item that it is blamed on.
type Stated<'i, 'a> = (Clue, &'i Item<'a>);

struct Blocks<'s> {
    sketch: &'s Sketch,
    setup: &'s Setup,
    weight: usize,
}

/// The items at the top, and those of containers.
pub(super) fn at_the_top<'i, 'a>(items: &'i [Item<'a>]) -> Vec<&'i Item<'a>> {
    let with_inner = |item: &'i Item<'a>| match item.name() {
        "Container" => at_the_top(&item.inner),
        _ => vec![item],
    };
    items.iter().flat_map(with_inner).collect()
}

pub(super) fn add_all<'a>(
    items: &[Item<'a>],
    setup: &Setup,
    sketch: &mut Sketch,
) -> Result<(), Refusal<'a>> {
    let clues = Blocks { sketch, setup, weight: 0 }.all_of(items, Within::Top)?;
    let mut dotted: HashMap<Family, Vec<Cell>> = HashMap::new();
    for (clue, item) in clues {
        match clue {
            Clue::Marks(cell, digits) => sketch.restrict(cell, digits),
            Clue::Rule(rule) => {
                let rule = with_runs(rule, sketch.layout());
                sketch.add_rule(rule).map_err(|fault| item.refusal(fault))?;
            }
            Clue::Dot(family, rule) => {
                dotted.entry(family).or_default().extend(&rule.cells);
                sketch.add_rule(rule).map_err(|fault| item.refusal(fault))?;
            }
        }
    }
    let top = at_the_top(items);
    let denials = [
        (setup.is_kropki_strict, "StrictKropki", RuleKind::NonConsecutive, Some(Family::Kropki)),
        (setup.is_kropki_strict, "StrictKropki", RuleKind::NoRatio(2), Some(Family::Kropki)),
        (setup.is_xv_strict, "StrictXV", RuleKind::NoXv, Some(Family::Xv)),
        (setup.has_no_ties, "FullRankTies", RuleKind::NoTies, None),
    ];
    for (_, name, kind, family) in denials.into_iter().filter(|denial| denial.0) {
        let exempt = family.and_then(|family| dotted.get(&family)).map_or(&[][..], Vec::as_slice);
        let item = top.iter().rfind(|item| item.name() == name).expect("it was noted");
        sketch.add(kind, exempt).map_err(|fault| item.refusal(fault))?;
    }
    Ok(())
}

impl Blocks<'_> {
    /// Of two clues at one spot, the last wins.
    fn all_of<'i, 'a>(
        &mut self,
        items: &'i [Item<'a>],
        within: Within,
    ) -> Result<Vec<Stated<'i, 'a>>, Refusal<'a>> {
        let mut clues = Vec::new();
        let mut spots = HashMap::new();
        for item in items {
            for (spot, stated) in self.item(item, within)? {
                match spot.map(|spot| *spots.entry(spot).or_insert(clues.len())) {
                    Some(earlier) if earlier < clues.len() => clues[earlier] = stated,
                    _ => clues.push(stated),
                }
            }
        }
        Ok(clues)
    }

    fn item<'i, 'a>(
        &mut self,
        item: &'i Item<'a>,
        within: Within,
    ) -> Result<Vec<(Option<Spot>, Stated<'i, 'a>)>, Refusal<'a>> {
        let name = item.name();
        let refuse = |fault| item.refusal(fault);
        self.check_place(name, within).map_err(|fault| item.refusal(fault))?;
        let inner = if within == Within::Top { Within::Block } else { within };
        let arguments = &mut Arguments::new(&item.text, self.sketch.shape());
        let clues = match name {
            _ if Setup::ITEMS.contains(&name) => return Ok(Vec::new()),
            "Container" => return Ok(unspotted(self.all_of(&item.inner, within)?)),
            "And" => unspotted(self.all_of(&item.inner, inner)?),
            "Or" => unspotted(vec![(Clue::Rule(self.any_of(&item.inner, inner)?), item)]),
            "Replicate" => {
                let clues = self.all_of(&item.inner, Within::Replicate)?;
                unspotted(self.replicate(&clues, arguments).map_err(refuse)?)
            }
            _ => {
                let clues = items::read(name, arguments, self.sketch.layout(), self.setup)
                    .map_err(refuse)?;
                self.check(clues.iter().map(|(_, clue)| clue)).map_err(refuse)?;
                clues.into_iter().map(|(spot, clue)| (spot, (clue, item))).collect()
            }
        };
        arguments.end().map_err(refuse)?;
        Ok(clues)
    }

    fn check_place(&self, name: &str, within: Within) -> Result<(), &'static str> {
        let is_outside = OUTSIDE_CLUES.contains(&name);
        if within != Within::Top
            && (Setup::ITEMS.contains(&name) || ONLY_AT_THE_TOP.contains(&name))
        {
            Err("it cannot stand within And, Or or Replicate")
        } else if within == Within::Replicate && is_outside {
            Err("it cannot stand within Replicate")
        } else if self.sketch.shape().is_raw() && (is_outside || NOT_ON_RAW_GRIDS.contains(&name)) {
            Err("it needs rows and columns, which a Raw grid lacks")
        } else if self.setup.has_chaos && name == "RegionSumLine" {
            Err("it cannot stand beside ChaosConstruction")
        } else {
            Ok(())
        }
    }

    /// Finds a fault while its item is still known.
    fn check<'c>(&mut self, clues: impl Iterator<Item = &'c Clue>) -> Result<(), String> {
        for clue in clues {
            self.spend(clue)?;
            if let Some(rule) = clue.rule().filter(|rule| rule.kind != RuleKind::RegionSum) {
                self.sketch.check(rule)?;
            }
        }
        Ok(())
    }

    fn spend(&mut self, clue: &Clue) -> Result<(), String> {
        self.weight += clue.rule().map_or(1, weight);
        if self.weight > MAX_WEIGHT {
            Err(format!(
                "the clues and their copies pass the limit of {MAX_WEIGHT} cells and digits"
            ))
        } else {
            Ok(())
        }
    }

    fn any_of<'a>(&mut self, items: &[Item<'a>], within: Within) -> Result<Rule, Refusal<'a>> {
        let shape = self.sketch.shape();
        let mut alternatives = Vec::new();
        for item in items {
            let mut parts = Vec::new();
            for (_, (clue, item)) in self.item(item, within)? {
                parts.push(match clue {
                    Clue::Dot(Family::Kropki, _) if self.setup.is_kropki_strict => {
                        return Err(
                            item.refusal("under StrictKropki, a dot cannot stand within Or")
                        );
                    }
                    Clue::Dot(Family::Xv, _) if self.setup.is_xv_strict => {
                        return Err(
                            item.refusal("under StrictXV, an X or a V cannot stand within Or")
                        );
                    }
                    Clue::Rule(rule) | Clue::Dot(_, rule) => rule,
                    Clue::Marks(cell, digits) => {
                        let values = digits.iter().map(|digit| digit.get() - shape.shift() as u8);
                        Rule::new(RuleKind::Table(values.collect()), [cell])
                    }
                });
            }
            alternatives.push(if parts.len() == 1 {
                parts.remove(0)
            } else {
                RuleKind::AllOf(parts).into()
            });
        }
        Ok(RuleKind::AnyOf(alternatives).into())
    }

    fn replicate<'i, 'a>(
        &mut self,
        clues: &[Stated<'i, 'a>],
        arguments: &mut Arguments,
    ) -> Result<Vec<Stated<'i, 'a>>, String> {
        let shape = self.sketch.shape();
        let mask = arguments.optional("a mask in base64url", sixes)?.unwrap_or_default();
        let origin =
            arguments.optional("a cell", |word| cell(word, shape))?.unwrap_or(Cell::new(0, 0));
        let move_all = |step: [i32; 2]| {
            let to = move |cell| {
                shape.moved(cell, step).filter(|&own| shape.layer_of(own) == shape.layer_of(origin))
            };
            clues.iter().map(move |(clue, item)| Some((moved(clue, &to)?, *item)))
        };
        let strays =
            || "a cell of its items, moved or not, lies outside the grid of its origin".to_owned();
        move_all([0, 0]).try_for_each(|clue| clue.map(drop)).ok_or_else(strays)?;
        let mut copies = Vec::new();
        for places in (0..6 * mask.len()).filter(|bit| mask[bit / 6] >> (bit % 6) & 1 == 1) {
            let [row, column] = point(
                later_cell(shape, origin, places)
                    .ok_or("a target lies past the end of its grid")?,
            );
            for copy in move_all([row - point(origin)[0], column - point(origin)[1]]) {
                let copy = copy.ok_or_else(strays)?;
                self.spend(&copy.0)?;
                copies.push(copy);
            }
        }
        Ok(copies)
    }
}

fn unspotted<T>(clues: Vec<T>) -> Vec<(Option<Spot>, T)> {
    clues.into_iter().map(|clue| (None, clue)).collect()
}

/// About the memory of a copy, in cells.
fn weight(rule: &Rule) -> usize {
    let digits = match &rule.kind {
        RuleKind::Pairs(pairs) | RuleKind::AllPairs(pairs) => pairs.len() / 8,
        RuleKind::Quad(digits) => digits.len(),
        RuleKind::Counts(counts) => counts.len(),
        kind => kind.cuts().len() + kind.automaton().map_or(0, |own| own.move_count() / 16),
    };
    1 + rule.cells.len() + digits + rule.kind.inner().iter().map(weight).sum::<usize>()
}

/// The cell so many places after another, in the same grid.
fn later_cell(shape: Shape, cell: Cell, places: usize) -> Option<Cell> {
    let index = Some(shape.index(cell) + places).filter(|&index| index < shape.area())?;
    Some(shape.cell(index)).filter(|&later| shape.layer_of(later) == shape.layer_of(cell))
}

fn moved(clue: &Clue, to: &dyn Fn(Cell) -> Option<Cell>) -> Option<Clue> {
    Some(match *clue {
        Clue::Marks(cell, digits) => Clue::Marks(to(cell)?, digits),
        Clue::Rule(ref rule) => Clue::Rule(moved_rule(rule, to)?),
        Clue::Dot(family, ref rule) => Clue::Dot(family, moved_rule(rule, to)?),
    })
}

fn moved_rule(rule: &Rule, to: &dyn Fn(Cell) -> Option<Cell>) -> Option<Rule> {
    let inner =
        || rule.kind.inner().iter().map(|inner| moved_rule(inner, to)).collect::<Option<_>>();
    let kind = match rule.kind {
        RuleKind::AllOf(_) => RuleKind::AllOf(inner()?),
        RuleKind::AnyOf(_) => RuleKind::AnyOf(inner()?),
        _ => rule.kind.clone(),
    };
    Some(Rule::new(kind, rule.cells.iter().map(|&cell| to(cell)).collect::<Option<Vec<_>>>()?))
}

/// In ISS, the cells in no region make one more. A line through those is restated by its runs.
fn with_runs(rule: Rule, layout: &Layout) -> Rule {
    let all = |rules: Vec<Rule>| rules.into_iter().map(|rule| with_runs(rule, layout)).collect();
    let kind = match rule.kind {
        RuleKind::AllOf(rules) => RuleKind::AllOf(all(rules)),
        RuleKind::AnyOf(rules) => RuleKind::AnyOf(all(rules)),
        RuleKind::RegionSum if rule.cells.iter().any(|&cell| layout.region_of(cell).is_none()) => {
            let ends = layout.runs(&rule.cells).scan(0, |end, run| {
                *end += run.len() as u32;
                Some(*end)
            });
            RuleKind::EqualSum {
                cuts: ends.take_while(|&end| (end as usize) < rule.cells.len()).collect(),
            }
        }
        kind => kind,
    };
    Rule::new(kind, rule.cells)
}
