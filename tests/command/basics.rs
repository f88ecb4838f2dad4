use std::io::{BufRead, BufReader};

use crate::shell::{run, spawn, transcript};
use crate::support::{IMPOSSIBLE, TRICK, UNIQUE, WITH_125};

#[test]
fn answers() {
    let batch = format!("{TRICK}\n{IMPOSSIBLE}\n{UNIQUE}\n");
    transcript(
        "command_answers",
        &[
            ("enumerate", &batch),
            ("solve", &batch),
            ("solve --format json", &batch),
            ("solve --format rows --order lex", &batch),
            ("count", &batch),
            ("count --limit 2 --format json", &batch),
            (&format!("count {WITH_125} --engine relay"), ""),
            ("enumerate --empty --size 4 -n 2 --format boxed", ""),
            ("enumerate --empty --box 3x2 -n 1 --format csv", ""),
            ("enumerate --empty --size 4 -n 2 --format json --engine plain", ""),
        ],
    );
}

#[test]
fn errors() {
    transcript(
        "command_errors",
        &[
            ("solve", &format!("55{}\n", ".".repeat(79))),
            ("count", &format!("{TRICK}\n{}\n{UNIQUE}\n", &TRICK[1..])),
            ("solve missing.txt", ""),
            ("enumerate --empty --size 7", ""),
            ("enumerate --empty --size 9 --box 2x3", ""),
            ("enumerate --empty --size 16 --engine relay", ""),
            ("solve --timeout 0", ""),
        ],
    );
}

#[test]
fn a_time_out_is_unknown() {
    let ran = run("solve --engine plain --timeout 0.01", IMPOSSIBLE);
    assert_eq!((ran.out.as_str(), ran.status), ("unknown\n", 3));
}

#[test]
fn the_stream_ends_quietly_with_its_reader() {
    let mut child = spawn("enumerate --empty");
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((first.len(), output.status.code(), output.stderr), (81, Some(0), vec![]));
}

#[cfg(target_os = "linux")]
#[test]
fn a_failed_write_is_reported() {
    let full = std::fs::File::create("/dev/full").unwrap();
    let output = std::process::Command::new(crate::shell::BINARY)
        .args(["solve", TRICK])
        .stdout(full)
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write the output"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_failed_stack_allocation_is_reported() {
    let script =
        r#"ulimit -v 100000; exec "$0" enumerate --empty --size 64 --engine plain --threads 1"#;
    let output = std::process::Command::new("sh")
        .args(["-c", script, crate::shell::BINARY])
        .output()
        .unwrap();
    assert_eq!((output.status.code(), output.stdout), (Some(2), vec![]));
    assert!(String::from_utf8_lossy(&output.stderr).contains("no memory for a link's stack"));
}
