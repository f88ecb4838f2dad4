//! What a format cannot hold, and boxes that a text does not show.

use crate::shell::{run, transcript};

const KNIGHT: &str = ".Shape~4x4.AntiKnight.~R1C1_1\n";
const MARKED: &str = ".Shape~4x4.~R1C1_1_2\n";

#[test]
fn wording() {
    let tall = format!("{{\"box\":[3,2],\"grid\":\"{:.<36}\"}}\n", 1);
    let fits_tall_boxes = format!("{:.<36}\n", "1.......1");
    transcript(
        "command_losses",
        &[
            ("minimize --format rows", KNIGHT),
            ("convert --format line --rule anti-king", KNIGHT),
            ("convert --format line --rule anti-knight", KNIGHT),
            ("convert --format csv --lossy", MARKED),
            ("canonical --format line", &tall),
            ("canonical --format line --lossy", &tall),
            ("convert --empty --box 3x2", ""),
            ("convert --empty --size 5 --rule latin --format line", ""),
            ("generate --size 4 --rule sum-line,5,r1c1,r1c2 --format fpuzzles --lossy", ""),
            ("generate --pattern - --format line", &tall),
            ("solve --format csv --order lex", KNIGHT),
            ("candidates --format rows", KNIGHT),
            ("candidates --format csv", KNIGHT),
            ("deduce --format csv", MARKED),
            ("deduce --format csv --lossy", MARKED),
            ("canonical --automorphisms --format svg", ""),
            ("count", &fits_tall_boxes),
            ("table --columns count", &format!("puzzle\n{fits_tall_boxes}")),
            ("count --box 2x3", &fits_tall_boxes),
        ],
    );
}

#[test]
fn generated_puzzles_keep_their_boxes() {
    let made = run("generate --box 3x2 -n 5 --seed 1", "").out;
    assert_eq!(run("count", made).out, "1\n".repeat(5));
}

#[test]
fn symbols_are_not_read_back_as_others() {
    let hex = format!("{:.<256}\n", "0123456789ABCDEF");
    let edited = |options| run(&format!("convert --set r1c1=. {options}"), &hex);
    assert_eq!(run("convert", &hex).out, hex);
    assert!(edited("").out.contains("[[0,2,3,4,"));
    assert!(edited("--format line").err.contains("--symbols"));
    for options in ["--format line --lossy", "--symbols 0123456789ABCDEF"] {
        assert_eq!(edited(options).out, hex.replace('0', "."));
    }
}
