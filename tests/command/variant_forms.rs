use crate::shell::{run, transcript};

const ISS: &str = ".Shape~4x4.Cage~5~R1C1~R2C3.~R1C2_3\n";

#[test]
fn rules_go_in_and_out() {
    let grid = "[[{},{},{},{}],[{},{},{},{}],[{},{},{},{}],[{},{},{},{}]]";
    let drawn = format!(r#"{{"size":4,"grid":{grid},"diagonal+":true,"circle":[{{}}]}}"#);
    transcript(
        "command_variant_forms",
        &[
            ("convert", ISS),
            ("convert --format fpuzzles", ISS),
            ("convert --format line", ISS),
            ("convert --rule anti-king", "1 . . .\n. . . .\n. . . .\n. . . .\n"),
            ("solve --engine plain", ISS),
            ("solve --engine plain --format json", ISS),
            ("solve --engine plain --ignore-unread", &drawn),
            ("enumerate --format fpuzzles", ".Shape~4x4.CountingCircles~R1C1\n"),
            ("convert --from iss", ".Windoku\nSunday\n.Thermo~R1C1~R0C1\n"),
            ("convert --empty --size 5 --rule latin --format json", ""),
            ("convert --empty --size 5", ""),
            ("convert --empty --size 4 --rule AntiKnight", ""),
            ("count", "1............... anti-knight\n"),
            ("count https://example.org/?id=1", ""),
            ("count --empty --rule sum,5,1,r1c1,r1c2", ""),
            ("convert --empty --size 4 --rule thermo,r1c1,r5c1", ""),
        ],
    );
}

#[test]
fn an_argument_with_rules_is_no_file() {
    assert!(run("convert .AntiKing --format json", "").out.contains("anti-king"));
    for arguments in ["count .Wormhole~R1C1", "count --empty --rule Wormhole"] {
        let ran = run(arguments, "");
        assert!(ran.status == 2 && ran.err.contains("\"Wormhole\" is unknown"), "{}", ran.err);
    }
}

#[test]
fn a_typed_link_goes_to_the_reader() {
    for link in ["https://sudokumaker.app/?puzzle=abc", "sudokupad.app/abc"] {
        let ran = run(&format!("count {link}"), "");
        assert!(ran.status == 2 && ran.err.contains("the typed puzzle"), "{}", ran.err);
    }
}

#[test]
fn a_generated_puzzle_keeps_its_rules() {
    let made = run("generate --size 4 --rule diagonal --seed 1", "").out;
    assert_eq!(run("count", &made).out, "1\n");
}
