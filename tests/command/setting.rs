use itertools::Itertools;

use crate::shell::{fresh_folder, run, shell, transcript};
use crate::support::{IMPOSSIBLE, TRICK, UNIQUE, snapshot};

const SMALL: &str = "12..34..21..43..";

#[test]
fn wording() {
    let batch = format!("{UNIQUE}\n{TRICK}\n{IMPOSSIBLE}\n");
    transcript(
        "command_setting",
        &[
            ("check --redundant", &batch),
            ("check --format json", "1..4..1..1..4.2.\n12..34..21..43..\n1......2..1....1\n"),
            ("check --set r1c3=3,r3c3=4", SMALL),
            ("check --set r5c1=1", SMALL),
            ("check --empty --size 25", ""),
            ("candidates", TRICK),
            ("candidates --counts", SMALL),
            ("candidates --counts --format json --set r1c3=3,r3c3=4", SMALL),
            ("deduce --set r1c3=3", SMALL),
            ("deduce --format json --symbols ABCD", "123434122143432.\n"),
            ("deduce", "12.....3..4.....\n"),
            ("minimize", &batch),
            ("generate --size 4 -n 2 --seed 1 --solutions --symmetry mirror", ""),
            ("generate --size 4 --seed 1 --solutions --format json", ""),
        ],
    );
}

#[test]
fn a_sentence_for_each_technique() {
    let hard = ".3...79.....13...5.9..8.....15..6.......21....64.....8..32...7.........265....19.";
    let harder =
        "647....2.9.......7....1..9..73.4.......9....1.1.7...52.8........5..24......56....";
    let steps = run("deduce", format!("{hard}\n{harder}\n")).out;
    let pattern = |line: &&str| line.replace(|c: char| c.is_ascii_digit(), "");
    snapshot(
        "deduction_sentences",
        &steps.lines().filter(|line| line.contains(':')).unique_by(pattern).join("\n"),
    );
}

#[test]
fn generating_does_not_depend_on_threads() {
    let out =
        |threads| run(&format!("generate --size 6 -n 600 --seed 3 --threads {threads}"), "").out;
    assert_eq!((out(1), out(1).lines().unique().count()), (out(3), 600));
}

#[test]
fn rules_as_clues() {
    let draft = r#"{"title":"Week one","grid":"1..4..1..1..4.2.","rules":["cage 3 r1c1 r1c2"]}"#;
    transcript(
        "command_rules_as_clues",
        &[
            ("check --redundant", draft),
            ("check --redundant --format json", draft),
            ("minimize --rules", draft),
            ("convert --without cage,3,r1c2,r1c1 --author Us", draft),
            ("convert --without anti-king", draft),
            ("convert --author Us --format line", SMALL),
            ("solve --title Two", SMALL),
            ("candidates --of sum,?,r1c3,r2c3", &format!("{SMALL}\n11..............\n")),
            ("candidates --of sum,?,r1c3,r2c3 --counts --format json", SMALL),
            ("candidates --of cage,?,r5c5", SMALL),
            ("generate - -n 2 --seed 1 --solutions", "12..............\n11..............\n"),
            ("generate --size 4 --kind killer --seed 1 --format line", ""),
            ("generate --size 4 --kind thermo --set r1c1=2 --seed 1 --title New", ""),
        ],
    );
}

#[test]
#[ignore = "needs script"]
fn a_json_draft_gets_a_grid_in_a_terminal_and_json_in_a_pipe() {
    let folder = fresh_folder("terminal");
    std::fs::write(folder.join("draft.json"), format!(r#"{{"grid":"{SMALL}"}}"#)).unwrap();
    for command in ["candidates", "deduce"] {
        let out = |script: String| String::from_utf8(shell(&script, &folder).stdout).unwrap();
        assert!(
            out(format!("script -qc 'sudoku-chain {command} draft.json' /dev/null"))
                .contains("+--")
        );
        assert!(out(format!("sudoku-chain {command} draft.json")).starts_with('{'));
    }
}
