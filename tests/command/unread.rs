//! Rules that were not read.

use crate::shell::{run, transcript};

const OPEN: &str = "{\"grid\":\"1...............\",\"rules\":\"Corners are odd.\"}\n";
const UNIQUE: &str = "{\"grid\":\"1..4..1..1..4.2.\",\"rules\":\"Corners are odd.\"}\n";
const SOLUTION: &str = "1234341221434321";

#[test]
fn wording() {
    let other = UNIQUE.replace("odd", "cosy");
    let table = format!(
        "puzzle,rules,reply\n1...............,Corners are odd.,{SOLUTION}\n\
        1..4..1..1..4.2.,Corners are odd.,{SOLUTION}\n"
    );
    transcript(
        "command_unread",
        &[
            ("count", &[OPEN, UNIQUE, UNIQUE, &other].concat()),
            ("count --set r1c4=4,r2c3=1,r3c2=1,r4c1=4,r4c3=2", OPEN),
            ("count --set r1c2=1", UNIQUE),
            ("convert", OPEN),
            ("convert --ignore-unread", OPEN),
            ("convert --format line", &[OPEN, UNIQUE].concat()),
            ("convert --format line --lossy", OPEN),
            ("convert --solutions", UNIQUE),
            ("convert --distinct", &[OPEN, UNIQUE, UNIQUE].concat()),
            ("convert", &table),
            ("table --answer reply", &table),
            ("table --answer reply --ignore-unread", &table),
        ],
    );
}

#[test]
fn every_question_is_refused() {
    for command in [
        "enumerate",
        "solve",
        "count",
        "count --estimate",
        &format!("rank --grid {SOLUTION}"),
        "sample",
        "check",
        "candidates --lossy",
        "deduce",
        "rate",
        "minimize",
        "canonical",
        "convert --shuffle",
        "convert --solutions --lossy",
        "table --columns count",
        "trace",
    ] {
        let refused = run(command, OPEN);
        assert_eq!(refused.status, 2, "{command}");
        assert!(
            refused.err.contains("odd.\" may state a rule")
                && refused.err.contains("--ignore-unread")
        );
        assert!(!run(&format!("{command} --ignore-unread"), OPEN).err.contains("odd"), "{command}");
        let answered = run(command, UNIQUE);
        assert!(answered.status == 0 && answered.err.starts_with("note: "), "{command}");
    }
}

#[test]
fn a_run_of_puzzles_gets_one_note_on_any_threads() {
    let ran = run("count --threads 3", UNIQUE.repeat(3000));
    assert_eq!((ran.out, ran.err.lines().count()), ("1\n".repeat(3000), 1));
}

#[test]
fn the_check_is_under_the_time_out() {
    let huge =
        format!("{{\"grid\":\"{}\",\"rules\":\"Corners are odd.\"}}\n", ".".repeat(100 * 100));
    let counted = run("count --timeout 0.000001", &huge);
    assert_eq!((counted.out.as_str(), counted.status), ("unknown\n", 3));
    let listed = run("enumerate --timeout 0.000001", &huge);
    assert!(listed.status == 3 && listed.out.is_empty() && listed.err.contains("--at-puzzle=1"));
}
