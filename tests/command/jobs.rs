//! Long jobs that are stopped and resumed. The recipes come from the manual.

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use crate::shell::{fresh_folder, run, shell, spawn};
use crate::support::{TRICK, UNIQUE};

/// It has 596,880 solutions.
const PUZZLE: &str =
    "123456789457189236689237145214365897.............................................";

fn recipe(containing: &str) -> &'static str {
    let blocks = include_str!("../../docs/many-machines.md").split("```sh\n").skip(1);
    blocks
        .filter_map(|rest| rest.split("```").next())
        .find(|block| block.contains(containing))
        .unwrap()
}

#[test]
#[ignore = "needs GNU parallel"]
fn a_killed_shard_resumes_to_the_same_bytes() {
    let folder = fresh_folder("shards");
    let write = |name, text: &str| fs::write(folder.join(name), text).unwrap();
    write("puzzle.txt", PUZZLE);
    // A limit on the file's size kills the third shard in the middle of a line.
    write("shard.sh", &format!("[ $2 != 3 ] || ulimit -f 1000\n{}", recipe("Usage")));
    assert!(!shell(recipe("--joblog"), &folder).status.success());
    let cut_short = fs::read(folder.join("part-00003.txt")).expect("is GNU parallel installed?");
    assert!(!cut_short.is_empty() && !cut_short.ends_with(b"\n"));

    write("shard.sh", recipe("Usage"));
    assert!(shell(recipe("--joblog"), &folder).status.success());
    assert!(fs::read_to_string(folder.join("all.txt")).unwrap() == run("enumerate", PUZZLE).out);
    assert_eq!(fs::read_to_string(folder.join("jobs.log")).unwrap().lines().count(), 1 + 4 + 1);
    fs::remove_dir_all(folder).unwrap();
}

#[test]
#[ignore = "needs GNU parallel"]
fn a_batch_is_shared_out_in_order() {
    let (folder, puzzles) = (fresh_folder("pipe"), format!("{TRICK}\n{UNIQUE}\n").repeat(300));
    fs::write(folder.join("puzzles.txt"), &puzzles).unwrap();
    assert!(shell(&recipe("--pipe").replace("10M", "10k"), &folder).status.success());
    assert_eq!(
        fs::read_to_string(folder.join("solutions.txt")).unwrap(),
        run("solve", puzzles).out
    );
}

#[test]
fn ctrl_c_ends_on_a_whole_grid_and_says_how_to_go_on() {
    let arguments =
        format!("enumerate {PUZZLE} --shard 2/3 --format rows --limit 150000 --symbols=-bcdefgh$");
    let mut child = spawn(&arguments);
    let (mut stdout, mut text) = (BufReader::new(child.stdout.take().unwrap()), String::new());
    stdout.read_line(&mut text).unwrap();
    shell(&format!("kill -INT {}", child.id()), Path::new("."));
    stdout.read_to_string(&mut text).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));

    let message = String::from_utf8(output.stderr).unwrap();
    let rest = shell(message.lines().last().unwrap(), Path::new(".")).stdout;
    assert!(text + str::from_utf8(&rest).unwrap() == run(&arguments, "").out, "{message}");
}
