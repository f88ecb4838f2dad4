//! Another program's form means what that program means by it, or is refused by name.

use itertools::Itertools;
use proptest::prelude::*;
use serde_json::{Value, json};
use sudoku_chain::{Cell, Form, Puzzle, Reader};

use crate::support::seeded;
use crate::variant_forms::{assert_refused, assert_rules, entry, fpuzzles, packed, solutions};

const UNIQUE: &str = "1..4..1..1..4.2.";

fn count(text: &str) -> usize {
    solutions(&entry(text).puzzle).len()
}

fn unread(text: &str) -> Value {
    json!(entry(text).unread)
}

fn iss(items: &str) -> String {
    format!(".Shape~4x4.{items}")
}

/// A link holds a text of several lines as one puzzle.
fn iss_link(text: &str) -> String {
    let query = text.bytes().map(|byte| format!("%{byte:02X}")).join("");
    format!("https://sigh.github.io/Interactive-Sudoku-Solver/?q={query}")
}

#[test]
fn in_iss_the_last_clue_at_a_place_wins() {
    let row = "r1c1 r1c2 r1c3 r1c4";
    for (items, expected) in [
        ("Quad~R1C2~1~2.AntiKing.Quad~R1C2~3", "quad 3 r1c2 r1c3 r2c2 r2c3; anti-king".into()),
        ("Sandwich~0~R1.Sandwich~5~R1", format!("sandwich 5 {row}")),
        ("LittleKiller~3~R1C2.LittleKiller~5~R1C2", "sum 5 r1c2 r2c1".into()),
        ("XSum~R1~3~7.XSum~R1~10~", format!("x-sum 10 {row}; x-sum 7 r1c4 r1c3 r1c2 r1c1")),
        ("XSum~R1~3.Skyscraper~R1~2", format!("x-sum 3 {row}; skyscraper 2 {row}")),
        ("NumberedRoom~R1~3.NumberedRoom~R1~2", format!("numbered-room 2 {row}")),
    ] {
        assert_rules(&iss(items), &expected);
    }
    assert_eq!(entry(&iss("Quad~R1C1~1.Quad~r1c1~2")).puzzle.rules().count(), 2);
}

/// The counts are those of ISS.
#[test]
fn odd_iss_items_have_its_solutions() {
    for (items, expected) in [
        ("Given~R1C1_1_2.~R1C1_2_3", 72),
        ("Shape~4x4~~Sudoku.Quad~R1C2~1~2.Quad~R1C2~3", 216),
        ("Renban~R1C1~R1C2~R2C2~R1C1", 0),
        ("Lockout~0~R1C1~R2C3", 144),
        ("GreaterThan~R1C1~R1C2~R1C1", 144),
        ("NoBoxes.Jigsaw~4x4~0000112211223333", 288),
    ] {
        assert_eq!(count(&iss(items)), expected, "{items}");
    }
    let pill = entry(".Shape~12x12.PillArrow~2~R1C2~R1C1~R2C2~R3C2").puzzle;
    assert_eq!([0, 1].map(|column| pill.marks(Cell::new(0, column)).len()), [12, 9]);
    assert_refused(&iss("WhiteDot~R1C1~R2C2"), "share an edge");
    assert_refused(&iss("Skyscraper~R1~0"), "from 1");
    assert_refused(&iss("LittleKiller~3~R4C1"), "a diagonal starts");
    assert_refused(&iss("Shape~4x4~~Raw"), "another shape");
}

#[test]
fn iss_text_may_take_several_lines() {
    let text = "# .AntiKing\r\n.Shape~4x4\r\n.Ther mo~R1C1\n  ~R1C2\n\n.~R1C3_1\n";
    assert_eq!(entry(&iss_link(text)).puzzle, entry(&iss("Thermo~R1C1~R1C2.~R1C3_1")).puzzle);
    assert_rules(&format!("{}+.Anti+King", iss_link(".Shape~4x4")), "anti-king");
    assert_refused(&iss_link(".AntiKing\n #.Windoku"), "AntiKing#");
    assert_refused(&iss_link(".Thermo~R1C1\n# no end\n~R1C2"), "R1C2");
    assert_eq!(
        entry(&iss_link(".AntiKing\n\n..3.............")).puzzle,
        entry(&iss("AntiKing.~R1C3_3")).puzzle
    );
}

fn grid_with(first: Value) -> Value {
    let mut grid = json!(vec![vec![json!({}); 4]; 4]);
    grid[0][0] = first;
    grid
}

#[test]
fn an_fpuzzles_cell_may_hold_a_rule() {
    let with = |first| fpuzzles(json!({"grid": grid_with(first)}));
    assert_eq!(count(&with(json!({"parity": "Odd"}))), 144);
    assert_eq!(count(&with(json!({"c": "#FFA0A0", "candidates": [1], "parity": null}))), 288);
    assert_rules(&with(json!({"extreme": "Maximum"})), "thermo r1c2 r1c1; thermo r2c1 r1c1");
    assert_refused(&with(json!({"parity": "Prime"})), "Prime");
    assert_refused(&with(json!({"wormhole": true})), "wormhole");
    assert_refused(&with(json!({"value": 3})), "\"given\": true");
    assert_eq!(count(&with(json!({"value": 3, "given": false}))), 288);
}

#[test]
fn on_a_jigsaw_fpuzzles_goes_by_regions() {
    let jigsaw = |map: [&str; 4], key: &str, value: &Value| {
        let cell = |label: char| json!({"region": label.to_digit(4)});
        fpuzzles(json!({"grid": map.map(|row| row.chars().map(cell).collect_vec()), key: value}))
    };
    let indexer = json!([{"cells": ["R2C3"]}]);
    for (key, value) in [("disjointgroups", json!(true)), ("boxindexer", indexer)] {
        assert_eq!(count(&jigsaw(["0000", "1122", "1122", "3333"], key, &value)), 144, "{key}");
        assert_refused(&jigsaw(["0000", "11..", "11..", "3333"], key, &value), "in none");
    }
}

#[test]
fn fpuzzles_prose_and_drawings_are_unread_unless_they_change_nothing() {
    let clear = |value| json!({"cells": ["R1C1"], "value": value, "outlineC": "#0000", "fontC": "#00000000"});
    let harmless = fpuzzles(json!({
        "ruleset": "Normal sudoku rules apply.",
        "source": "A magazine",
        "activeConstraints": ["Thermometer"],
        "fogofwar": ["R1C1"],
        "negative": ["foglight"],
        "metadata": {"msgcorrect": "Well done", "antiking": false},
        "line": [{"fromConstraint": "Renban"}, {"isNewConstraint": true}, {"isLLConstraint": true}],
        "cage": [{"cells": ["R1C1"], "value": "FOW"}, {"value": "title: Fog"}, clear("author: Me")],
    }));
    assert_eq!(unread(&harmless), json!([]));
    assert_eq!(count(&harmless), 288);

    let seen = json!({"cells": ["R1C1"], "value": "sum: odd", "outlineC": "#000000"});
    for (members, expected) in [
        (json!({"ruleset": ["Odd corners."]}), json!(["Odd corners."])),
        (json!({"metadata": {"rules": "Odd corners."}}), json!(["Odd corners."])),
        (json!({"cage": [clear("rules: Odd corners.")]}), json!(["Odd corners."])),
        (json!({"corners": "odd"}), json!(["corners: odd"])),
        (json!({"cage": [seen]}), json!([{"cage": seen}])),
    ] {
        assert_eq!(unread(&fpuzzles(members)), expected);
    }
    assert_rules(&fpuzzles(json!({"metadata": {"antiknight": true}})), "anti-knight");
    assert_rules(&fpuzzles(json!({"cage": [{"value": "antiking: true"}]})), "anti-king");
    assert_refused(&fpuzzles(json!({"customConstraintDefinitions": "() => 0"})), "code");
    assert_refused(&fpuzzles(json!({"circle": {"cells": ["R1C1"]}})), "a list");
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_link_unpacks_to_what_was_packed(words in "[ab é€😀]{0,300}") {
        let prose = format!("x{words}x");
        prop_assert_eq!(unread(&packed(&fpuzzles(json!({"ruleset": prose})))), json!([prose]));
    }
}

/// `kinds` has what follows `sudoku` in each URL.
fn ipuz(kinds: &[&str], members: Value) -> String {
    let urls = kinds.iter().map(|kind| format!("http://ipuz.org/sudoku{kind}#1")).collect_vec();
    let mut all = json!({"version": "http://ipuz.org/v2", "kind": urls, "puzzle": vec![[0; 4]; 4]});
    all.as_object_mut().unwrap().extend(members.as_object().unwrap().clone());
    all.to_string()
}

#[test]
fn ipuz_givens_come_in_many_spellings() {
    let rows = |symbols: &str, blank: Value| {
        let cell = |cell: char| match cell.to_digit(5) {
            Some(digit) => json!(symbols.chars().nth(digit as usize - 1)),
            None => blank.clone(),
        };
        json!(UNIQUE.chars().map(cell).collect_vec().chunks(4).collect_vec())
    };
    let numbers = [1, 0, 0, 4, 0, 0, 1, 0, 0, 1, 0, 0, 4, 0, 2, 0];
    let objects = numbers.map(|given| json!({"given": given}));
    for members in [
        json!({"puzzle": UNIQUE}),
        json!({"puzzle": ["1..4", "..1.", ".1..", "4.2."]}),
        json!({"puzzle": numbers}),
        json!({"puzzle": numbers.chunks(4).collect_vec(), "dimensions": {"width": 4, "height": 4}}),
        json!({"puzzle": objects.chunks(4).collect_vec(), "saved": vec![[3; 4]; 4]}),
        json!({"puzzle": rows("1234", json!("-")), "empty": "-", "charset": "123456789"}),
        json!({"puzzle": rows("WORD", json!(0)), "charset": "WORD"}),
        json!({"puzzle": rows("0123", json!(-1)), "charset": "0123", "empty": -1}),
        json!({"puzzle": rows("ABCD", json!(0))}),
    ] {
        let text = ipuz(&[""], members);
        assert_eq!(text.parse::<Puzzle>().unwrap().to_string(), UNIQUE, "{text}");
    }
}

#[test]
fn ipuz_kinds_zones_and_cages_are_their_rules() {
    let cage = |operator| json!([{"cells": [[1, 1], [2, 1]], "value": 2, "operator": operator}]);
    let window = json!([{"rect": [2, 2, 3, 3], "style": {"color": "CCCCCC"}}]);
    let strips = [[1, 1, 4, 1], [1, 2, 2, 3], [3, 2, 4, 3], [1, 4, 4, 4]];
    let strips = strips.map(|rect| json!({"rect": rect}));
    for (kinds, members, expected) in [
        (&["/latinsquare", "/diagonalsudoku"][..], json!({}), "latin; diagonal"),
        (&[""], json!({"boxes": false, "rules": ["anti-king"]}), "latin; anti-king"),
        (&["/hypersudoku"], json!({"zones": window}), "windoku"),
        (&[""], json!({"zones": [{"cells": [[1, 2], [4, 3]]}]}), "distinct r2c1 r3c4"),
        (&[""], json!({"zones": [{"cells": [[0, 1], [3, 2]]}]}), "distinct r2c1 r3c4"),
        (&["/killersudoku"], json!({"cages": cage(None)}), "cage 2 r1c1 r1c2"),
        (&["/calcudoku"], json!({"cages": cage(Some("+"))}), "latin; sum 2 r1c1 r1c2"),
        (&["/calcudoku"], json!({"cages": cage(Some("-"))}), "latin; difference 2 r1c1 r1c2"),
        (&["/calcudoku"], json!({"cages": cage(Some("/"))}), "latin; ratio 2 r1c1 r1c2"),
        (&["/calcudoku"], json!({"cages": cage(Some("*"))}), "latin; table 1 2 2 1 r1c1 r1c2"),
        (
            &["/jigsawsudoku"],
            json!({"zones": strips}),
            "latin; region r1c1 r1c2 r1c3 r1c4; region r2c1 r2c2 r3c1 r3c2; \
             region r2c3 r2c4 r3c3 r3c4; region r4c1 r4c2 r4c3 r4c4",
        ),
    ] {
        assert_rules(&ipuz(kinds, members), expected);
    }
    let five = json!({"puzzle": vec![[0; 5]; 5]});
    assert_rules(&ipuz(&["/latinsquare"], five.clone()), "latin");
    assert_refused(&ipuz(&[""], five), "5");
}

#[test]
fn a_calcudoku_s_product_has_all_its_ways() {
    let latin = solutions(&entry(&ipuz(&["/latinsquare"], json!({}))).puzzle);
    for product in 0..=50 {
        let cage = json!({"cells": [[1, 1], [2, 1], [2, 2]], "value": product, "operator": "*"});
        let fitting = latin.iter().filter(|grid| grid[0] * grid[1] * grid[5] == product);
        assert_eq!(count(&ipuz(&["/calcudoku"], json!({"cages": [cage]}))), fitting.count());
    }
    let vast = json!({"rect": [1, 1, 9, 9], "value": 1 << 30, "operator": "*"});
    let members = json!({"puzzle": vec![[0; 9]; 9], "cages": [vast]});
    assert_refused(&ipuz(&["/calcudoku"], members), "too many ways");
}

fn ipuz_rows_with(first: Value) -> Value {
    let mut rows = json!(vec![[0; 4]; 4]);
    rows[0][0] = first;
    rows
}

#[test]
fn what_ipuz_leaves_open_is_refused() {
    let cages = json!([{"cells": [[1, 1], [2, 1]], "value": 3}]);
    let signed = ipuz_rows_with(json!({"style": "less"}));
    for (kind, members, cause) in [
        ("/greaterthansudoku", json!({}), "greaterthansudoku"),
        ("/killersudoku", json!({}), "\"cages\""),
        ("/wordoku", json!({}), "\"charset\""),
        ("/latinsquare", json!({"boxes": true}), "no boxes"),
        ("/jigsawsudoku", json!({"zones": [{"rect": [1, 1, 2, 2]}]}), "in none"),
        ("/calcudoku", json!({"cages": cages}), "operator"),
        ("/killersudoku", json!({"cages": cages, "charset": "WORD"}), "digits"),
        ("", json!({"cages": cages}), "killersudoku"),
        ("", json!({"zones": [{"cells": [[0, 0], [4, 4]]}]}), "0 to 3"),
        ("", json!({"zones": [{"line": [[1, 1], [2, 2]]}]}), "line"),
        ("", json!({"puzzle": ipuz_rows_with(json!(null))}), "hole"),
        ("", json!({"puzzle": ipuz_rows_with(json!("#"))}), "hole"),
        ("", json!({"puzzle": ipuz_rows_with(json!(5))}), "r1c1"),
        ("", json!({"charset": "0123"}), "both a symbol and the blank"),
        ("", json!({"puzzle": signed, "styles": {"less": {"lessthan": "R"}}}), "lessthan"),
        ("", json!({"dimensions": {"width": 4, "height": 6}}), "dimensions"),
        ("", json!({"puzzle": UNIQUE, "regions": "0000112211223333"}), "regions"),
    ] {
        assert_refused(&ipuz(&[kind], members), cause);
    }
}

#[test]
fn ipuz_prose_and_drawings_are_unread() {
    let circled = ipuz_rows_with(json!({"style": {"shapebg": "circle"}}));
    for (members, expected) in [
        (json!({"intro": "Normal rules apply.", "author": "Me", "com.example:seed": 7}), json!([])),
        (json!({"notes": "Odd corners."}), json!(["Odd corners."])),
        (json!({"hyper": true}), json!(["hyper: true"])),
        (
            json!({"puzzle": circled}),
            json!([{"shapebg style": {"cell": "r1c1", "value": "circle"}}]),
        ),
    ] {
        assert_eq!(unread(&ipuz(&[""], members)), expected);
    }
}

/// `cell` spells a cell from its digit and whether it is editable. The player has filled each blank.
fn open_sudoku(attribute: &str, version: u8, cell: fn(char, u8) -> String) -> String {
    let cells = UNIQUE.chars().map(|c| if c == '.' { cell('3', 1) } else { cell(c, 0) }).join("");
    format!("<opensudoku><game {attribute}=\"version: {version}&#10;{cells}\"/></opensudoku>")
}

#[test]
fn open_sudoku_exports_give_only_their_givens() {
    for text in [
        open_sudoku("data", 1, |digit, editable| format!("{digit}|1,2,|{editable}|")),
        open_sudoku("data", 2, |digit, editable| format!("{digit}|6||{editable}|")),
        open_sudoku("data", 3, |digit, editable| format!("{digit}|6|{editable}|")),
        open_sudoku("cells_data", 4, |digit, editable| format!("{digit}|1|0|{editable}|")),
        open_sudoku("cells_data", 5, |digit, editable| format!("{digit}|1|0|1|{editable}|")),
    ] {
        let entries = Reader::new(text.as_bytes()).form(Form::Xml);
        assert_eq!(entries.map(|entry| entry.unwrap().puzzle.to_string()).collect_vec(), [UNIQUE]);
    }
    let three = |digit, editable| format!("{digit}|6|{editable}|");
    assert_refused(&open_sudoku("data", 6, three), "version \"6\"");
    assert_refused(&open_sudoku("data", 5, three), "48 fields");
    assert_refused(&open_sudoku("data", 3, |digit, _| format!("{digit}|6|2|")), "editable");
}
