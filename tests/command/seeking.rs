use crate::shell::{run, transcript};
use crate::support::{IMPOSSIBLE, TRICK, WITH_847};

#[test]
fn places_in_a_sequence() {
    transcript(
        "command_seeking",
        &[
            ("enumerate --empty --skip 1000000000000000000000 -n 2", ""),
            ("enumerate --empty --size 4 --skip 286", ""),
            ("enumerate --empty --size 4 --skip 288", ""),
            ("enumerate --empty --size 4 --shard 30/60", ""),
            ("enumerate --empty --size 4 --after 4321214334121234", ""),
            ("enumerate --empty --size 4 --after 43212143341212", ""),
            ("enumerate --empty --size 4 --after 4321214334121243", ""),
            ("enumerate --after 4321214334121234", "1...............\n"),
            ("enumerate --shard 9/8", ""),
            ("enumerate --skip 1 --order any", ""),
            ("enumerate --skip 1", IMPOSSIBLE),
            ("rank --empty --size 4 --grid 4321214334121234", ""),
            ("count --estimate", &format!("{TRICK}\n{IMPOSSIBLE}\n")),
            ("sample", IMPOSSIBLE),
            ("sample --empty --size 16", ""),
        ],
    );
}

#[test]
fn a_seed_gives_the_same_output_on_any_threads() {
    for command in ["sample -n 20", "count --estimate", "enumerate --order random -n 20"] {
        let input = format!("{WITH_847}\n{:.<81}\n", &TRICK[..40]);
        let out = |seed, threads| {
            run(&format!("{command} --seed {seed} --threads {threads}"), &input).out
        };
        assert_eq!(out(1, 1), out(1, 3));
        assert_ne!(out(1, 1), out(2, 1));
    }
}

#[test]
fn one_long_sequence_is_the_same_on_any_threads() {
    let out =
        |threads| run(&format!("enumerate --empty --size 6 -n 50000 --threads {threads}"), "").out;
    assert_eq!(out(1).len(), 50_000 * 37);
    assert!(out(1) == out(3));
}

#[test]
fn a_grid_that_breaks_a_rule_is_refused_by_that_rule() {
    let ran = run("rank --empty --size 4 --rule anti-king --grid 1234341221434321", "");
    assert!(ran.status == 2 && ran.err.contains("breaks the rule anti-king"), "{}", ran.err);
}

#[test]
fn long_work_under_rules() {
    let parts = (1..=4)
        .map(|part| run(&format!("count --empty --size 6 --rule anti-king --part {part}/4"), ""));
    assert_eq!(parts.map(|ran| ran.out.trim().parse::<u32>().unwrap()).sum::<u32>(), 74_160);
    assert_eq!(run("count --empty --part 1/2 --shard 1/2", "").status, 2);

    let ran = run("sample --empty --size 16 --approximate -n 3", "");
    assert_eq!((ran.status, ran.out.lines().count()), (0, 3));

    let ran = run("candidates --empty --size 12 --counts --timeout 1 --format json", "");
    assert!(ran.status == 3 && ran.err.contains("without their counts"), "{}", ran.err);
    assert!(ran.out.contains("marks"), "{}", ran.out);
}
