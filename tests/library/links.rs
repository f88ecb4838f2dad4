//! A link has the same solutions in the program that it is for, or is refused. The spellings here
//! are those that the programs take, where the plain one fails there.

use itertools::Itertools;
use rand::prelude::*;
use rand::rngs::ChaCha8Rng;
use serde_json::{Value, json};
use sudoku_chain::{Edition, Format, Puzzle, Shape, Style, Symbols, Unread};

use crate::support::rules::{random_rule, square_names};
use crate::variant_forms::{as_text, blank, entry, fpuzzles, solutions};

const ROW: &str = "r1c1 r1c2 r1c3 r1c4";
const SQUARE: &str = "r1c2 r1c3 r2c2 r2c3";

fn iss_items(puzzle: &Puzzle) -> String {
    let link = as_text(puzzle, Format::Iss).replace("%3D", "=");
    link.trim().split('.').skip_while(|item| !item.starts_with("Shape")).skip(1).join(".")
}

/// The members of a link, but for its grid.
fn fpuzzles_keys(puzzle: &Puzzle) -> Value {
    let link = as_text(puzzle, Format::FPuzzles);
    let data = format!("{}A", link.trim().split_once('=').unwrap().1);
    let json = String::from_utf16(&lz_str::decompress_from_base64(&data).unwrap()).unwrap();
    let mut members: Value = json.parse().unwrap();
    members.as_object_mut().unwrap().retain(|key, _| key != "size" && key != "grid");
    members
}

fn assert_not_held(format: Format, rules: &str) {
    let error = format.check_rules_of(&blank(4, rules)).expect_err(rules).to_string();
    let name = rules.split(' ').next().unwrap();
    assert!(error.contains(&format!("the rule \"{name}")), "{error}");
}

#[test]
fn iss_gets_the_spelling_that_it_reads_rightly() {
    for (rules, expected) in [
        ("renban r1c1 r1c2 r2c2 r1c1".into(), "Renban~R1C1~R1C2~R2C2"),
        (format!("quad 1 1 2 {SQUARE}; quad 3 1 r2c3 r2c2 r1c3 r1c2"), "Quad~R1C2~1~1~2~3"),
        (format!("sandwich 5 {ROW}; sandwich 5 r1c4 r1c3 r1c2 r1c1"), "Sandwich~5~R1"),
        ("between r1c1 r1c2; same-values 1 r1c1 r1c2".into(), ""),
        ("between r1c1 r2c2 r2c3 r2c2 r3c1".into(), "Between~R1C1~R2C2~R2C3~R3C1"),
        (
            "arrow 2 r1c1 r1c3 r2c2 r3c3 r4c4".into(),
            "Sum~0_=_10_1_-1_-1_-1~R1C1~R1C3~R2C2~R3C3~R4C4",
        ),
        (
            "same-values 3 r1c1 r1c2 r1c3 r2c1 r2c2 r2c3 r3c1 r3c2 r4c3".into(),
            "SameValues~2~R1C1~R1C2~R1C3~R2C1~R2C2~R2C3.SameValues~2~R1C1~R1C2~R1C3~R3C1~R3C2~R4C3",
        ),
        (
            "all-pairs 1 2 r1c1 r2c3 r4c4".into(),
            "Pair~CAA~_all-pairs~R1C1~R2C3~~R2C3~R4C4~~R1C1~R4C4",
        ),
    ] {
        assert_eq!(iss_items(&blank(4, &rules)), expected);
    }
    let large = blank(12, "arrow 2 r1c1 r1c2 r2c2 r3c2");
    assert_eq!(iss_items(&large), "Sum~0_=_10_1_-1_-1~R1C1~R1C2~R2C2~R3C2");
}

#[test]
fn neither_tool_has_two_clues_at_a_place() {
    for format in [Format::Iss, Format::FPuzzles] {
        assert_not_held(format, &format!("x-sum 3 {ROW}; x-sum 10 {ROW}"));
        assert_not_held(format, &format!("skyscraper 1 {ROW}; skyscraper 2 {ROW}"));
        assert_not_held(format, &format!("sandwich 0 {ROW}; sandwich 5 r1c4 r1c3 r1c2 r1c1"));
    }
    assert_not_held(Format::FPuzzles, "difference 1 r1c1 r1c2; difference 2 r1c2 r1c1");
}

#[test]
fn what_iss_would_reject_or_misread_is_refused() {
    for rule in ["lockout 0", "sum-line 31", "sum-loop 31", "x-sum 0", "skyscraper 0"] {
        assert_not_held(Format::Iss, &format!("{rule} {ROW}"));
    }
    assert_not_held(Format::Iss, &format!("skyscraper 5 {ROW}"));
    assert_not_held(Format::Iss, "sandwich 6 r1c1 r2c2 r3c3");
    assert_not_held(Format::Iss, "sum 205 101 1 r1c1 r2c3");
    assert_not_held(Format::Iss, "sum 206 100 3 r1c1 r1c1");
    assert_not_held(Format::Iss, "sum 100 49 1 r1c1 r2c3");
    assert_not_held(Format::Iss, "cage 33 r1c1");
    assert_not_held(Format::Iss, "same-values 2 r1c1 r2c3 r1c1 r3c2");
}

#[test]
fn fpuzzles_gets_only_what_its_editor_can_make() {
    for rule in ["whisper 3", "modular 2", "lockout 1", "difference 1", "double-arrow"] {
        assert_not_held(Format::FPuzzles, &format!("{rule} r1c1 r2c2"));
    }
    assert_not_held(Format::FPuzzles, &format!("x-sum 0 {ROW}"));
    assert_not_held(Format::FPuzzles, &format!("quad 1 {ROW}"));
    assert_not_held(Format::FPuzzles, "cage 4 r1c1 r1c1");
    assert_not_held(Format::FPuzzles, "box-index r1c2; latin");

    let looped = fpuzzles_keys(&blank(4, "whisper 2 r1c1 r1c2 r2c2 r1c1"));
    let lines = looped["whispers"].as_array().unwrap().iter().map(|entry| &entry["lines"][0]);
    let pairs = json!([["R1C1", "R1C2"], ["R1C2", "R2C2"], ["R2C2", "R1C1"]]);
    assert_eq!(json!(lines.collect_vec()), pairs);

    // Its `disjointgroups` would go by regions.
    let latin = fpuzzles_keys(&blank(4, "latin; disjoint-groups"));
    assert_eq!(latin.as_object().unwrap().keys().collect_vec(), ["extraregion"]);
}

#[test]
fn links_of_random_rules_read_back_with_their_solutions() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let empty = Puzzle::empty(Shape::new(2, 2).unwrap());
    let mut held = 0;
    for name in square_names().into_iter().chain(["latin"]).flat_map(|name| [name; 12]) {
        let rules = (0..rng.random_range(1..=2)).map(|_| random_rule(name, 4, rng)).collect_vec();
        let Ok(puzzle) = empty.with_rules(rules) else { continue };
        for format in [Format::Iss, Format::FPuzzles] {
            if format.check_rules_of(&puzzle).is_ok() {
                let link = as_text(&puzzle, format);
                assert_eq!(solutions(&entry(&link).puzzle), solutions(&puzzle), "{puzzle}");
                held += 1;
            }
        }
    }
    assert!(held > 500, "{held}");
}

#[test]
fn unread_rules_travel_in_an_fpuzzles_link() {
    let first = entry(&fpuzzles(json!({
        "antiking": true,
        "circle": [{"cells": ["R1C1"], "width": 0.5}],
        "ruleset": "Circles are odd.",
    })));
    assert_ne!(first.unread, Unread::NONE);
    let mut link = Vec::new();
    let style = Style::new(Format::FPuzzles, Symbols::standard());
    style.write_edition(&Edition::new(&first.puzzle).unread(&first.unread), &mut link);
    assert!(link.starts_with(b"https://www.f-puzzles.com/"));
    let second = entry(str::from_utf8(&link).unwrap());
    assert_eq!(second.puzzle, first.puzzle);
    assert_eq!(second.unread, first.unread);

    let ipuz = r#"{"kind": ["http://ipuz.org/sudoku#1"],
        "puzzle": [[{"style": {"highlight": true}}, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]]}"#;
    let drawn = entry(ipuz);
    let error = Format::FPuzzles.check(&drawn.puzzle, &drawn.unread).unwrap_err();
    assert!(error.to_string().contains("highlight"), "{error}");
}
