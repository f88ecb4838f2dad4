//! SudokuMaker's links and files, on a 4×4.

use serde_json::{Value, json};

use crate::variant_forms::{assert_refused, assert_rules, blank, entry, solutions};

fn boxes() -> Value {
    json!({"type": 1, "regions": [0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3]})
}

fn file(constraints: &[Value]) -> Value {
    let puzzle = json!({"size": 4, "cells": vec![json!({}); 16], "constraints": constraints});
    json!({"formatVersion": "1.5.0", "puzzle": puzzle})
}

fn with_boxes(constraints: Value) -> String {
    file(&[constraints.as_array().unwrap().clone(), vec![boxes()]].concat()).to_string()
}

#[test]
fn types_are_their_rules() {
    for (constraint, expected) in [
        (json!({"type": 11}), "anti-diagonal"),
        (json!({"type": 13, "disabled": true}), ""),
        (
            json!({"type": 102, "cells": [0, 1]}),
            "thermo r2c1 r1c1; thermo r1c3 r1c2; thermo r2c2 r1c2",
        ),
        (
            json!({"type": 200, "clues": [{"edge": 1, "value": 2}, {"edge": 13, "value": 1}]}),
            "difference 2 r1c1 r1c2; difference 1 r2c2 r3c2",
        ),
        (
            json!({"type": 202, "clues": [{"edge": 1, "value": 5}], "negative": [5, 10]}),
            "sum 5 r1c1 r1c2; no-xv r1c1 r1c2",
        ),
        (
            json!({"type": 300, "slow": true, "thermometers": [[0, 5], [3]]}),
            "slow-thermo r1c1 r2c2",
        ),
        (
            json!({"type": 301, "cages": [{"cells": [0, 1], "value": "7"}, {"cells": [2, 6], "value": ""}]}),
            "cage 7 r1c1 r1c2; cage 0 r1c3 r2c3",
        ),
        (json!({"type": 302, "groups": [[0, 6, 9]]}), "same-values 3 r1c1 r2c3 r3c2"),
        (
            json!({"type": 303, "clues": [{"corner": 1, "digits": [2]}, {"corner": 6}]}),
            "quad 2 r1c1 r1c2",
        ),
        (
            json!({"type": 304, "cages": [{"cells": [0, 6, 7], "value": "2304"}]}),
            "counts 2 3 0 4 r1c1 r2c3 r2c4",
        ),
        (
            json!({"type": 400, "lines": [[0, 1], [15, 14], [5, 1]]}),
            "renban r1c1 r1c2 r2c2; renban r4c4 r4c3",
        ),
        (json!({"type": 404, "lines": [[0, 1, 2]]}), "region-sum r1c1 r1c2 r1c3"),
        (json!({"type": 404, "lines": [[1, 2, 6, 5, 1]]}), "equal-sum r1c2 r2c2 / r1c3 r2c3"),
        (
            json!({"type": 404, "lines": [[1, 2, 5]], "singleRegionTotals": true}),
            "equal-sum r1c2 r2c2 / r1c3",
        ),
        (json!({"type": 405, "lines": [[0, 1, 2], [4, 5]]}), "sum 0 1 -2 1 r1c1 r1c2 r1c3"),
        (json!({"type": 406, "lines": [[0, 1]], "groups": [10, 20]}), "modular 2 r1c1 r1c2"),
        (
            json!({"type": 406, "lines": [[0, 1]], "groups": [2, 24]}),
            "pairs 1 3 1 4 3 1 4 1 r1c1 r1c2",
        ),
        (
            json!({"type": 408, "bulbsWithArrows": [{"bulbCells": [0], "arrows": [[0, 5, 6], [0]]}]}),
            "arrow r1c1 r2c2 r2c3",
        ),
        (
            json!({"type": 500, "clues": [{"outerCell": 3, "diagonal": 1, "value": 5}, {"outerCell": 1}]}),
            "sum 5 r1c2 r2c1",
        ),
        (
            json!({"type": 503, "clues": [{"outerCell": 11, "value": 2}]}),
            "skyscraper 2 r1c4 r1c3 r1c2 r1c1",
        ),
    ] {
        assert_rules(&with_boxes(json!([constraint])), expected);
    }
    assert_rules(&file(&[]).to_string(), "latin");
}

#[test]
fn a_dot_lifts_the_negatives_that_it_would_clash_with() {
    let ratio = |overrides| json!({"type": 201, "clues": [{"edge": 1, "value": 2}], "overrideNegativeDifferences": overrides});
    assert_rules(
        &with_boxes(json!([{"type": 15}, ratio(true)])),
        "ratio 2 r1c1 r1c2; non-consecutive r1c1 r1c2",
    );
    assert_rules(
        &with_boxes(json!([{"type": 15}, ratio(false)])),
        "ratio 2 r1c1 r1c2; non-consecutive",
    );

    let no_threes = entry(&with_boxes(json!([{"type": 200, "clues": [], "negative": [2]}]))).puzzle;
    let mut expected = solutions(&blank(4, ""));
    expected.retain(|grid| {
        let across = (0..16).filter(|at| at % 4 > 0).map(|at| grid[at].abs_diff(grid[at - 1]));
        across.chain((4..16).map(|at| grid[at].abs_diff(grid[at - 4]))).all(|gap| gap != 2)
    });
    assert!(!expected.is_empty());
    assert_eq!(solutions(&no_threes), expected);
}

#[test]
fn a_link_has_its_givens_and_credits_however_its_plus_arrives() {
    let mut document = file(&[boxes()]);
    document["puzzle"]["cells"][0] = json!({"value": 3, "given": true});
    document["puzzle"]["cells"][1] = json!({"value": 1, "candidates": 6});
    document["puzzle"]["name"] = "Week one ~ ??? >>>".into();
    let data = lz_str::compress_to_encoded_uri_component(&document.to_string());
    assert!(data.contains('+') || data.contains('-'), "{data}");
    for plus in ["+", "%2B", " "] {
        let read = entry(&format!("https://sudokumaker.app/?puzzle={}", data.replace('+', plus)));
        assert_eq!(read.puzzle.to_string(), "3...............");
        assert_eq!(read.credits.title(), Some("Week one ~ ??? >>>"));
    }
}

#[test]
fn what_may_be_a_rule_is_unread_or_refused() {
    for constraint in [
        json!({"type": 1000, "definition": {"name": "Magic"}}),
        json!({"type": 2002, "symbols": [[0, 0]]}),
        json!({"type": 12, "solverIgnored": true}),
    ] {
        let read = entry(&with_boxes(json!([constraint])));
        assert!(!read.unread.is_empty() && !read.puzzle.has_rules(), "{constraint}");
    }
    assert!(
        entry(&with_boxes(json!([{"type": 2000, "lines": []}, {"type": 4000}]))).unread.is_empty()
    );
    assert_refused(&with_boxes(json!([{"type": 777}])), "constraint 1, of type 777");
    assert_refused(&with_boxes(json!([{"type": 305, "cells": [0, 16]}])), "a cell of the grid");
    assert_refused(&with_boxes(json!([])).replace("1.5.0", "2.0.0"), "a version up to");
    assert_refused(
        &with_boxes(json!([])).replace("\"size\"", "\"type\":\"custom\",\"size\""),
        "custom",
    );

    let flood = json!({"formatVersion": "1.5.0", "padding": "a".repeat(3 << 20)}).to_string();
    let data = lz_str::compress_to_encoded_uri_component(&flood);
    assert_refused(&format!("https://sudokumaker.app/?puzzle={data}"), "limit");
}
