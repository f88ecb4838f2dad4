use itertools::Itertools;

use crate::shell::{run, transcript};
use crate::support::{HARD_MARKS, TRICK, UNIQUE};

const SMALL: &str = "12..34..21..43..\n..43..12..34..21\n1...............\n";

#[test]
fn wording() {
    transcript(
        "command_symmetry",
        &[
            ("canonical --automorphisms", SMALL),
            ("canonical --automorphisms --format json", "12..34..21..43.."),
            ("canonical --automorphisms --format rows", "12..34..21..43.."),
            ("canonical --rule diagonal", TRICK),
            ("canonical --empty --size 25", ""),
            ("convert --distinct", SMALL),
            ("convert --shuffle --seed 1", SMALL),
            ("convert --shuffle --seed 1 --rule diagonal", TRICK),
            ("enumerate --empty --size 4 --distinct", ""),
            ("enumerate --empty --distinct -n 2 --shard 2/416", ""),
            ("enumerate --empty --distinct --order random", ""),
            ("enumerate --empty --size 16 --distinct", ""),
            ("count --distinct", SMALL),
            ("count --empty --size 8 --shard 2/3", ""),
            ("generate --size 4 --distinct -n 100 --seed 1", ""),
        ],
    );
}

#[test]
fn disguised_puzzles_are_dropped() {
    let puzzles = format!("{UNIQUE}\n{TRICK}\n");
    let disguised = run("convert --shuffle --seed 2", puzzles.repeat(400)).out;
    assert_eq!(disguised.lines().unique().count(), 800);
    assert_eq!(run("convert --distinct --threads 3", puzzles.clone() + &disguised).out, puzzles);
}

#[test]
fn pencil_marks_are_never_ignored() {
    for command in ["canonical", "convert --distinct", "enumerate --distinct", "count --distinct"] {
        let ran = run(command, HARD_MARKS);
        assert!(ran.status == 2 && ran.err.contains("pencil marks"), "{command}: {}", ran.err);
    }
    assert_eq!(run("count", run("convert --shuffle --seed 1", HARD_MARKS).out).out, "1\n");
}

#[test]
fn threads_change_nothing() {
    for command in [
        "enumerate --empty --size 8 --distinct -n 12000",
        "generate --size 6 --distinct -n 300 --seed 1",
        "convert --shuffle --seed 1",
    ] {
        let out = |threads| run(&format!("{command} --threads {threads}"), SMALL.repeat(300)).out;
        assert!(out(1) == out(3) && out(1).lines().count() >= 300, "{command}");
    }
}
