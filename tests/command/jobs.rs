//! The manual's recipes for long jobs.

use std::fs;
use std::path::{Path, PathBuf};

use crate::shell::{fresh_folder, run, shell};
use crate::support::{TRICK, UNIQUE, WITH_125, WITH_847};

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

fn folder_with_scripts(name: &str) -> PathBuf {
    let folder = fresh_folder(name);
    for script in ["job.sh", "shard.sh"] {
        fs::write(folder.join(script), recipe(&format!("Usage: {script}"))).unwrap();
    }
    folder
}

/// The path that a script prints.
fn printed_path(script: &str, folder: &Path) -> PathBuf {
    let output = shell(script, folder);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    folder.join(String::from_utf8(output.stdout).unwrap().trim_end())
}

#[test]
#[ignore = "needs GNU parallel"]
fn a_killed_shard_resumes_to_the_same_bytes() {
    let folder = folder_with_scripts("shards");
    let write = |name, text: &str| fs::write(folder.join(name), text).unwrap();
    write("puzzle.txt", PUZZLE);
    let job = printed_path("sh job.sh puzzle.txt 4", &folder);
    // A limit on the file's size kills the third shard in the middle of a line.
    write("shard.sh", &format!("[ $2 != 3 ] || ulimit -f 1000\n{}", recipe("Usage: shard.sh")));
    assert!(!shell(recipe("jobs.log"), &folder).status.success());
    let cut_short = fs::read(job.join("part-00003.txt")).expect("is GNU parallel installed?");
    assert!(!cut_short.is_empty() && !cut_short.ends_with(b"\n"));

    write("shard.sh", recipe("Usage: shard.sh"));
    let all = printed_path(recipe("jobs.log"), &folder);
    assert!(fs::read_to_string(all).unwrap() == run("enumerate", PUZZLE).out);
    assert_eq!(fs::read_to_string(job.join("jobs.log")).unwrap().lines().count(), 1 + 4 + 1);
    fs::remove_dir_all(folder).unwrap();
}

#[test]
#[ignore = "needs GNU parallel"]
fn shards_start_afresh_after_an_edit() {
    let folder = folder_with_scripts("edited");
    for (puzzle, shards) in [(WITH_847, "n=4"), (WITH_125, "n=4"), (WITH_125, "n=3")] {
        fs::write(folder.join("puzzle.txt"), puzzle).unwrap();
        let all = printed_path(&recipe("jobs.log").replace("n=4", shards), &folder);
        assert_eq!(fs::read_to_string(all).unwrap(), run("enumerate", puzzle).out);
    }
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
fn a_shard_resumes_after_nul_bytes_and_reads_its_number_as_decimal() {
    let folder = folder_with_scripts("crashed");
    fs::write(folder.join("my puzzle.txt"), WITH_847).unwrap();
    let job = printed_path("sh job.sh 'my puzzle.txt' 12", &folder);
    fs::write(folder.join("my puzzle.txt"), "an edit that does not reach the job").unwrap();
    let whole = run("enumerate --shard 10/12", WITH_847).out;
    for kept in [0, 82, 200] {
        let part = job.join("part-00010.txt");
        fs::write(&part, [&whole.as_bytes()[..kept], &[0; 500]].concat()).unwrap();
        assert!(shell("sh shard.sh job-*/ 010", &folder).status.success());
        assert_eq!(fs::read_to_string(part).unwrap(), whole);
    }
}

#[test]
#[ignore = "needs GNU parallel and bc"]
fn a_count_in_parts_is_kept_only_for_its_own_puzzle() {
    let folder = folder_with_scripts("counts");
    let count = |draft: &str, shards: &str| {
        fs::write(folder.join("draft.json"), draft).unwrap();
        String::from_utf8(shell(&recipe("counts.log").replace("n=100", shards), &folder).stdout)
    };
    assert_eq!(count(PUZZLE, "n=5").unwrap(), "596880\n");
    assert_eq!(count(WITH_847, "n=5").unwrap(), "847\n");
    assert_eq!(count(WITH_847, "n=3").unwrap(), "847\n");
    assert_eq!(count("no puzzle", "n=3").unwrap(), "");

    assert_eq!(count(PUZZLE, "n=5").unwrap(), "596880\n");
    let log = printed_path("echo $(sh job.sh draft.json 5)/parts-*/counts.log", &folder);
    assert_eq!(fs::read_to_string(log).unwrap().lines().count(), 1 + 5);
}
