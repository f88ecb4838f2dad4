//! The rules that each f-puzzles key stands for.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde_json::Value;

use super::drawings::Drawing;
use super::entries::Clue;
use super::in_part;
use crate::format::read::error::Cause;
use crate::format::read::variant::regions::Regions;
use crate::format::read::variant::sketch::Sketch;
use crate::format::read::variant::values::{
    add_prose, add_unknown, is_among, is_unset, number, unexpected,
};
use crate::format::write::{DRAWINGS, OWN_KEY};
use crate::model::{Cell, RuleError, RuleKind, RuleKind::*, excerpt};

/// Read elsewhere, or of no weight: the editor's settings, fog, and a `solution`, which is sometimes wrong.
const OTHERS: &str = "size grid solution disabledlogic truecandidatesoptions \
    highlightConflicts successMessage activeConstraints fogofwar foglight triggereffect";

type Added = Result<(), String>;

pub(super) struct Keys<'a> {
    pub sketch: &'a mut Sketch,
    regions: Option<Regions>,
    pending: Pending,
}

/// What the rules that depend on other entries wait for.
#[derive(Default)]
struct Pending {
    negatives: Vec<RuleKind>,
    /// The pairs with a `difference` or a `ratio`.
    dotted: Vec<Cell>,
    /// The pairs with an `xv`.
    lettered: Vec<Cell>,
    ratios: BTreeSet<u32>,
    minima: BTreeSet<Cell>,
    maxima: BTreeSet<Cell>,
}

fn unknown(key: &str) -> String {
    format!("the rule {:?} is unknown", excerpt(key))
}

/// The rule of a key that holds `true`.
fn flag(key: &str) -> Option<RuleKind> {
    Some(match key {
        "diagonal-" => MainDiagonal,
        "diagonal+" => AntiDiagonal,
        "antiknight" => AntiKnight,
        "antiking" => AntiKing,
        "disjointgroups" => DisjointGroups,
        "nonconsecutive" => NonConsecutive,
        _ => return None,
    })
}

/// The rule of each line of an entry.
fn kind(key: &str, clue: &Clue) -> Result<RuleKind, String> {
    Ok(match key {
        "extraregion" => Distinct,
        "killercage" => Cage(clue.value()?.unwrap_or(0)),
        "doublearrow" => DoubleArrow,
        "zipperline" => Zipper,
        "regionsumline" => RegionSum,
        "thermometer" => Thermo,
        "slowthermometer" => SlowThermo,
        "whispers" => Whisper(clue.value()?.unwrap_or(clue.side.div_ceil(2) as u32)),
        "difference" => Difference(clue.value()?.unwrap_or(1)),
        "ratio" => Ratio(clue.value()?.unwrap_or(2)),
        "palindrome" => Palindrome,
        "renban" => Renban,
        "nabner" => Nabner,
        "modularline" => Modular(clue.value()?.unwrap_or(3)),
        "entropicline" => Entropic,
        "columnindexer" => ColumnIndex,
        "rowindexer" => RowIndex,
        "boxindexer" => BoxIndex,
        "betweenline" => Between,
        "lockout" => Lockout(clue.value()?.unwrap_or(clue.side as u32 / 2)),
        "xv" => match clue.members["value"].as_str() {
            Some("X" | "x") => Sum(10),
            Some("V" | "v") => Sum(5),
            _ => return Err(unexpected(&clue.members["value"], "a value of X or V")),
        },
        "quadruple" => {
            let values = &clue.members["values"];
            let digits = values.as_array().and_then(|all| all.iter().map(number).collect());
            Quad(digits.ok_or_else(|| unexpected(values, "a list of digits as its values"))?)
        }
        _ => return Err(unknown(key)),
    })
}

impl<'a> Keys<'a> {
    pub fn new(sketch: &'a mut Sketch, regions: Option<Regions>) -> Self {
        Self { sketch, regions, pending: Pending::default() }
    }

    /// Takes in one member of the puzzle's object.
    pub fn read(&mut self, key: &str, value: &Value) -> Result<(), Cause> {
        if is_unset(value) || is_among(key, OTHERS) {
            return Ok(());
        }
        let name = format!("{:?}", excerpt(key));
        let added = match (key, flag(key), value) {
            ("ruleset" | "rules", ..) => self.metadata("rules", value),
            ("title" | "author", ..) => self.metadata(key, value),
            ("metadata", _, Value::Object(members)) => {
                members.iter().try_for_each(|(name, value)| self.metadata(name, value))
            }
            ("customConstraintDefinitions", ..) => Err("it is code, which is not run".into()),
            (_, Some(kind), Value::Bool(true)) => self.switch_on(kind),
            (_, Some(_), _) => Err(unexpected(value, "true or false")),
            (_, None, Value::Array(entries)) => {
                for (entry, place) in entries.iter().zip(1..) {
                    let refuse = |fault| in_part(format_args!("{name}, entry {place}"), fault);
                    self.add(key, entry).map_err(refuse)?;
                }
                Ok(())
            }
            // Trying it as an entry tells an unknown key from a known one that lacks its list.
            _ if self.add(key, &Value::Null) == Err(unknown(key)) => self.unknown(key, value),
            _ => Err(unexpected(value, "a list of entries")),
        };
        added.map_err(|fault| in_part(&name, fault))
    }

    /// A member that f-puzzles does not have is a rule if it is shaped like one, and else may be.
    pub fn unknown(&mut self, name: &str, value: &Value) -> Added {
        if !value.is_string() && !value.is_number() {
            return Err(unknown(name));
        }
        add_unknown(name, value, &mut self.sketch.unread);
        Ok(())
    }

    /// Makes cells `odd`, `even`, a `minimum` or a `maximum`.
    pub fn mark(&mut self, key: &str, cells: &[Cell]) {
        match key {
            "minimum" => self.pending.minima.extend(cells),
            "maximum" => self.pending.maxima.extend(cells),
            parity => self.sketch.restrict_to_parity(cells, parity == "even"),
        }
    }

    fn metadata(&mut self, name: &str, value: &Value) -> Added {
        let word = value.as_str().map(str::trim);
        match (name, flag(name)) {
            ("rules" | "ruleset", _) => add_prose(value, &mut self.sketch.unread),
            ("title", _) => self.sketch.credits = self.sketch.credits.with(word, None),
            ("author", _) => self.sketch.credits = self.sketch.credits.with(None, word),
            (_, Some(kind)) if value == true || word == Some("true") => self.switch_on(kind)?,
            (_, Some(_)) if word != Some("false") => {
                add_unknown(name, value, &mut self.sketch.unread);
            }
            _ => {}
        }
        Ok(())
    }

    fn switch_on(&mut self, kind: RuleKind) -> Added {
        match (&kind, &self.regions) {
            (NonConsecutive, _) => self.deny(kind),
            (DisjointGroups, Some(regions)) => regions.add_disjoint_groups(self.sketch),
            _ => self.sketch.add(kind, &[]),
        }
    }

    fn drawing(&mut self, key: &str, entry: &Value) -> Added {
        match Drawing::of(key, entry) {
            Drawing::Harmless => {}
            Drawing::Metadata { name, text } => self.metadata(name, &text.into())?,
            Drawing::Unread => self.sketch.unread.add_drawing(key, entry),
        }
        Ok(())
    }

    fn add(&mut self, key: &str, members: &Value) -> Added {
        let clue = &Clue { members, side: self.sketch.side() };
        match key {
            _ if DRAWINGS.contains(&key) => self.drawing(key, members)?,
            OWN_KEY => {
                let words =
                    members.as_str().ok_or_else(|| unexpected(members, "a rule's words"))?;
                self.sketch
                    .add_rule(words.parse().map_err(|error: RuleError| error.to_string())?)?;
            }
            "negative" => match members.as_str() {
                Some("ratio") => self.deny(NoRatio(2))?,
                Some("xv") => self.deny(NoXv)?,
                Some("foglight") => {}
                _ => return Err(unexpected(members, "the rule ratio or xv")),
            },
            "odd" | "even" | "minimum" | "maximum" => self.mark(key, &clue.cells()?),
            "arrow" => self.arrow(clue)?,
            "clone" => self.clones(clue)?,
            "sandwichsum" => self.outside(clue.value()?.map(Sandwich), || clue.row())?,
            "xsum" => self.outside(clue.value()?.map(XSum), || clue.row())?,
            "skyscraper" => self.outside(clue.value()?.map(Skyscraper), || clue.row())?,
            "littlekillersum" => self.outside(clue.value()?.map(Sum), || clue.slant())?,
            _ => {
                let kind = kind(key, clue)?;
                clue.lines()?.iter().try_for_each(|cells| self.line(kind.clone(), cells))?;
            }
        }
        Ok(())
    }

    fn line(&mut self, kind: RuleKind, cells: &[Cell]) -> Added {
        match kind {
            Quad(digits) if digits.is_empty() => return Ok(()),
            BoxIndex if let Some(regions) = &self.regions => {
                return cells.iter().try_for_each(|&cell| regions.add_indexer(cell, self.sketch));
            }
            Sum(_) if cells.len() != 2 => {
                return Err(format!("found {} cells, expected 2", cells.len()));
            }
            Sum(_) => self.pending.lettered.extend(cells),
            Difference(_) => self.pending.dotted.extend(cells),
            Ratio(ratio) => {
                self.pending.dotted.extend(cells);
                self.pending.ratios.insert(ratio);
            }
            _ => {}
        }
        self.sketch.add_line(kind, cells)
    }

    fn deny(&mut self, kind: RuleKind) -> Added {
        if !self.pending.negatives.contains(&kind) {
            self.pending.negatives.push(kind);
        }
        Ok(())
    }

    /// A clue without a value says nothing.
    fn outside(
        &mut self,
        kind: Option<RuleKind>,
        cells: impl Fn() -> Result<Vec<Cell>, String>,
    ) -> Added {
        kind.map_or(Ok(()), |kind| self.sketch.add(kind, &cells()?))
    }

    fn arrow(&mut self, clue: &Clue) -> Added {
        let circle = clue.cells()?.into_iter().sorted().collect_vec();
        clue.lines()?.iter().try_for_each(|line| match line.split_first() {
            Some((first, shaft)) if circle.contains(first) && !clue.members["lines"].is_null() => {
                self.sketch.add(Arrow { circle: circle.len() as u32 }, &[&circle, shaft].concat())
            }
            _ => Err("expected lines that start in its circle".into()),
        })
    }

    fn clones(&mut self, clue: &Clue) -> Added {
        let cells = clue.cells()?;
        let clones = clue.list(&clue.members["cloneCells"])?;
        if cells.len() != clones.len() {
            return Err(format!("found {} cloneCells, expected {}", clones.len(), cells.len()));
        }
        cells
            .into_iter()
            .zip(clones)
            .try_for_each(|(a, b)| self.sketch.add(SameValues { parts: 2 }, &[a, b]))
    }

    /// Adds the rules that depend on other entries.
    pub fn finish(self) -> Added {
        let Pending { negatives, dotted, lettered, ratios, minima, maxima } = self.pending;
        self.sketch.add_extremes(&minima, false)?;
        self.sketch.add_extremes(&maxima, true)?;
        negatives.into_iter().try_for_each(|kind| match kind {
            NoXv => self.sketch.add(kind, &lettered),
            NoRatio(_) if !ratios.is_empty() => {
                ratios.iter().try_for_each(|&ratio| self.sketch.add(NoRatio(ratio), &dotted))
            }
            _ => self.sketch.add(kind, &dotted),
        })
    }
}
