//! The items that settle the shape, or what other items mean. They may stand anywhere at the top.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::arguments::Arguments;
use super::sections::{Item, Refusal};
use super::{DEFAULT_SIDE, MAX_SIDE};
use crate::format::MAX_ISS_LAYER;
use crate::format::read::variant::sketch::{Sketch, grouped};
use crate::model::{Rule, RuleKind, Shape, usual_boxes};

/// What `Shape` says.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Frame {
    rows: usize,
    columns: usize,
    digits: [usize; 2],
    is_raw: bool,
}

#[derive(Default)]
pub(super) struct Setup {
    pub region_size: Option<usize>,
    pub may_tie: bool,
    pub has_no_ties: bool,
    pub has_chaos: bool,
    pub is_kropki_strict: bool,
    pub is_xv_strict: bool,
}

impl Frame {
    pub fn of<'a>(items: &[&Item<'a>]) -> Result<Self, Refusal<'a>> {
        let mut stated = None;
        for item in items.iter().filter(|item| item.name() == "Shape") {
            let frame = Self::read(&item.text).map_err(|fault| item.refusal(fault))?;
            if stated.replace(frame).is_some_and(|earlier| earlier != frame) {
                return Err(item.refusal("an earlier one gave another shape"));
            }
        }
        let side = DEFAULT_SIDE;
        Ok(stated.unwrap_or(Self { rows: side, columns: side, digits: [1, side], is_raw: false }))
    }

    fn read(item: &str) -> Result<Self, String> {
        let mut arguments = Arguments::new(item, Shape::CLASSIC);
        let [rows, columns] = arguments.take("a size from 1x1 to 16x16", |size| {
            pair(size, 'x')
                .filter(|lengths| lengths.iter().all(|length| (1..=MAX_SIDE).contains(length)))
        })?;
        let side = rows.max(columns);
        let is_raw = arguments.ends_in("Raw");
        let fewest = if is_raw { 1 } else { side };
        let digits = arguments.optional(
            &format!("from {fewest} to 16 digits, which start at 0 or 1"),
            |digits| {
                let [least, greatest] =
                    pair(digits, '-').or_else(|| Some([1, digits.parse().ok()?]))?;
                let count = greatest.checked_sub(least)?.checked_add(1)?;
                (least <= 1 && (fewest..=MAX_SIDE).contains(&count)).then_some([least, greatest])
            },
        )?;
        arguments.skip_if(|kind| kind == "Sudoku");
        arguments.end()?;
        Ok(Self { rows, columns, digits: digits.unwrap_or([1, side]), is_raw })
    }

    pub fn side(self) -> usize {
        self.rows.max(self.columns)
    }

    fn rules(self, region_size: Option<usize>) -> Vec<RuleKind> {
        let Self { rows, columns, digits: [least, greatest], is_raw } = self;
        // Without a size, a square keeps the boxes that the user may have named.
        let boxes = region_size.map(|size| usual_boxes(rows, columns, size));
        let mut kinds = vec![
            RuleKind::Grid {
                rows: rows as u32,
                columns: columns as u32,
                boxes: boxes.flatten().map(|lengths| lengths.map(|length| length as u32)),
            },
            RuleKind::Digits { least: least as u32, greatest: greatest as u32 },
        ];
        kinds.extend((boxes == Some(None)).then_some(RuleKind::Latin));
        kinds.extend(is_raw.then_some(RuleKind::Raw));
        kinds
    }
}

impl Setup {
    /// The names of its items.
    pub const ITEMS: [&str; 11] = [
        "Shape",
        "RegionSize",
        "Var",
        "NoBoxes",
        "Jigsaw",
        "FullRankTies",
        "StrictKropki",
        "StrictXV",
        "ChaosConstruction",
        "YinYang",
        "Doppelganger",
    ];

    /// Gives a blank sketch its shape and its regions.
    pub fn read<'a>(
        items: &[&Item<'a>],
        frame: Frame,
        sketch: &mut Sketch,
    ) -> Result<Self, Refusal<'a>> {
        let mut setup = Self::default();
        let mut layers = BTreeMap::new();
        let mut shaping = Vec::new();
        let own = items
            .iter()
            .filter(|item| Self::ITEMS.contains(&item.name()) && item.name() != "Shape");
        for &item in own.clone() {
            let arguments = &mut Arguments::new(&item.text, sketch.shape());
            let read = match item.name() {
                "Var" => layer(arguments, frame)
                    .map(|(name, kind)| _ = layers.insert(name, (item, kind))),
                "Jigsaw" => continue,
                name => setup.note(name, arguments).map(|()| shaping.push(item)),
            };
            read.and_then(|()| arguments.end()).map_err(|fault| item.refusal(fault))?;
        }

        let side = frame.side();
        let is_standard =
            frame == Frame { rows: side, columns: side, digits: [1, side], is_raw: false };
        if !is_standard || side == 1 || setup.region_size.is_some() {
            let blamed = items.iter().rfind(|item| ["Shape", "RegionSize"].contains(&item.name()));
            let reshaped = sketch.reshape(frame.rules(setup.region_size).into_iter().map_into());
            reshaped.map_err(|fault| blamed.expect("one of them says so").refusal(fault))?;
        }
        shaping.sort_by_key(|item| item.name() != "NoBoxes");
        for item in shaping.into_iter().unique_by(|item| item.name()) {
            let kind = match item.name() {
                "NoBoxes" => RuleKind::Latin,
                "ChaosConstruction" => RuleKind::Chaos(
                    setup.region_size.filter(|&size| size != side).unwrap_or(0) as u32,
                ),
                "YinYang" => RuleKind::YinYang,
                "Doppelganger" if setup.region_size.is_some_and(|size| size != side) => {
                    return Err(item.refusal("its regions must be as large as its rows"));
                }
                "Doppelganger" => RuleKind::Doppelganger,
                _ => continue,
            };
            sketch.reshape([kind.into()]).map_err(|fault| item.refusal(fault))?;
        }
        if let Some(&(last, _)) = layers.values().next_back() {
            let kinds = layers.into_values().map(|(_, kind)| kind.into());
            sketch.reshape(kinds).map_err(|fault| last.refusal(fault))?;
        }
        for item in own.filter(|item| item.name() == "Jigsaw") {
            let regions = setup.jigsaw(&item.text, sketch.shape());
            regions
                .and_then(|regions| sketch.reshape(regions))
                .map_err(|fault| item.refusal(fault))?;
        }
        Ok(setup)
    }

    fn note(&mut self, name: &str, arguments: &mut Arguments) -> Result<(), String> {
        match name {
            "RegionSize" => {
                let size =
                    |word: &str| word.parse().ok().filter(|size| (1..=MAX_SIDE).contains(size));
                self.region_size = Some(arguments.take("a size from 1 to 16", size)?);
            }
            "FullRankTies" => {
                let modes = ["only-unclued", "any", "none"];
                let mode = arguments.optional("only-unclued, any or none", |word| {
                    modes.contains(&word).then_some(word)
                })?;
                self.may_tie = mode == Some("any");
                self.has_no_ties = mode == Some("none");
            }
            "StrictKropki" => self.is_kropki_strict = true,
            "StrictXV" => self.is_xv_strict = true,
            "ChaosConstruction" => self.has_chaos = true,
            _ => {}
        }
        Ok(())
    }

    fn jigsaw(&self, item: &str, shape: Shape) -> Result<Vec<Rule>, String> {
        let mut arguments = Arguments::new(item, shape);
        // Older links give the shape first, which ISS passes over.
        if arguments.remaining() == 2 {
            arguments.skip_if(|_| true);
        }
        let map = arguments.take(&format!("a map of {} characters", shape.main_area()), |map| {
            Some(map).filter(|map| map.chars().count() == shape.main_area())
        })?;
        arguments.end()?;
        let size = self.region_size.unwrap_or(shape.side());
        let groups = grouped(shape, map.chars());
        if groups.len() == 1 {
            return Ok(Vec::new());
        }
        let (regions, others): (Vec<_>, Vec<_>) = groups
            .into_iter()
            .partition(|(_, cells)| (shape.side()..=shape.digit_count()).contains(&cells.len()));
        if let Some((label, cells)) =
            others.get(1).or(regions.iter().find(|(_, cells)| cells.len() != size))
        {
            return Err(format!("the region {label:?} has {} cells, expected {size}", cells.len()));
        }
        Ok(regions.into_iter().map(|(_, cells)| Rule::new(RuleKind::Region, cells)).collect())
    }
}

fn layer(arguments: &mut Arguments, frame: Frame) -> Result<(String, RuleKind), String> {
    let name = arguments.take("a name in capital letters", |name| {
        name.bytes().all(|letter| letter.is_ascii_uppercase()).then(|| format!("V{name}"))
    })?;
    arguments.skip_if(|_label| true);
    let size = arguments.optional(
        "up to 1000 cells, as a count or as ROWSxCOLUMNS up to 16 wide",
        |size| {
            let [columns, len] = match pair(size, 'x') {
                Some([rows, columns]) => [columns, rows.checked_mul(columns)?],
                None => [frame.columns, size.parse().ok()?],
            };
            (columns <= MAX_SIDE && (1..=MAX_ISS_LAYER).contains(&len))
                .then_some([columns as u32, len as u32])
        },
    )?;
    let [columns, len] = size.unwrap_or([1, 1]);
    Ok((name.clone(), RuleKind::Layer { name, columns, len }))
}

fn pair(text: &str, between: char) -> Option<[usize; 2]> {
    let (first, second) = text.split_once(between)?;
    Some([first.parse().ok()?, second.parse().ok()?])
}
