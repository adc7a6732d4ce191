//! Slices of a run on several machines, and their merge.

use super::*;

const RUN: &str = "run lightning-war/fire-support --seed 9";

fn play_shards(desk: &Desk, line: &str, of: usize) {
    (1..=of).for_each(|number| _ = desk.text(&format!("{line} --shard {number}/{of} --out s{number}")));
}

#[test]
fn merged_shards_are_the_run_of_one_machine_and_can_be_extended() {
    let desk = Desk::new();
    let run = format!("run {MICKS} --variant elefants --policy british=cautious");
    play_shards(&desk, &format!("{run} -n 211"), 3);
    assert_eq!(numbers(&desk.rows("s2"), "playout"), (70..140).map(f64::from).collect::<Vec<_>>());
    let second = desk.json("report s2");
    assert_eq!((&second["shard"], &second["playouts"]), (&json!({ "number": 2, "of": 3 }), &json!(70)));
    assert!(desk.read("s2/report.html").contains("-n 211 --shard 2"));

    let merged = desk.json("merge s3 s1 s2 --out all");
    let whole = desk.json(&format!("{run} -n 211 --out whole"));
    assert_eq!(without_timing(merged), without_timing(whole));
    desk.assert_same("all", "whole");
    desk.text(&format!("{run} -n 260 --out all --resume"));
    desk.text(&format!("{run} -n 260 --out whole"));
    desk.assert_same("all", "whole");
}

#[test]
fn merged_shards_of_a_factorial_comparison_are_that_of_one_machine() {
    let desk = Desk::new();
    let compare =
        format!("compare {MICKS} --arm naval-gunfire --arm policy:german=cautious --factorial -n 101");
    play_shards(&desk, &compare, 2);
    let merged = desk.json("merge s1 s2 --out all");
    let whole = desk.json(&format!("{compare} --out whole"));
    assert_eq!(timeless(merged), timeless(whole));
    desk.assert_same("all", "whole");
    ["all", "whole"].into_iter().for_each(|folder| resume::forge(&desk, folder, "+", "+0"));
    fs::remove_file(desk.path("all/report.html")).unwrap();
    desk.text("report all");
    desk.assert_same("all", "whole");
}

#[test]
fn a_merge_names_every_shard_that_is_wrong_and_writes_nothing() {
    let desk = Desk::new();
    play_shards(&desk, &format!("{RUN} -n 90"), 3);
    let refused = |folders: &str, causes: &[&str]| {
        let error = desk.exits(&format!("merge {folders} --out all"), 2);
        assert!(causes.iter().all(|cause| error.contains(cause)), "{error}");
        assert!(!desk.path("all").exists());
    };
    refused("s2", &["shards 1/3, 3/3 are missing"]);
    refused(
        "s1 s2 s2 gone",
        &["s2: shard 2/3 is doubled", "gone: there is no such folder", "shard 3/3 is missing"],
    );
    for (other, cause) in [
        (
            "run lightning-war/fire-support -n 90 --shard 1/3",
            "odd: shard 1/3 is from other inputs: its seed is 1, not 9",
        ),
        (&format!("{RUN} -n 90 --shard 1/3 --policy attacker=random"), "odd: shard 1/3 is from other inputs"),
        (&format!("{RUN} -n 91 --shard 1/3"), "odd: shard 1/3 is from another split: 91 playouts"),
        (&format!("{RUN} -n 90 --shard 1/4"), "odd: shard 1/4 is from another split"),
        (&format!("{RUN} -n 30"), "odd: it is no shard"),
        (&format!("{RUN} -n 90 --shard 1/3 --no-rows"), "odd: shard 1/3 has no rows"),
    ] {
        desk.text(&format!("{other} --out odd"));
        refused("odd s2 s3", &[cause]);
    }
    assert_eq!(desk.json("merge odd s2 s3 --no-rows --out bare")["playouts"], 90);
    assert!(desk.exits("merge s1 s2 s3 --out s2", 2).contains("shard 2/3 would be written over"));

    resume::forge(&desk, "odd", "+", "+0");
    refused("odd s2 s3", &["odd: shard 1/3 is from another build"]);
    let mut rows = fs::read(desk.path("s2/playouts.parquet")).unwrap();
    rows[40] ^= 1;
    fs::write(desk.path("s2/playouts.parquet"), rows).unwrap();
    desk.write("s3/ledger.json", &desk.read("s3/ledger.json").replacen("\"seed\":9", "\"seed\":8", 1));
    refused("s1 s2 s3", &["s2/playouts.parquet: it is damaged", "s3/ledger.json: it is damaged"]);
}

#[test]
#[cfg(unix)]
fn an_interrupted_shard_is_unfinished() {
    let desk = Desk::new();
    let line = format!("{RUN} -n 1e9 --shard 2/2 --out s2");
    let child =
        desk.command(&format!("{line} --json")).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    while !desk.path("s2/inputs").exists() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    assert_eq!(interrupted(child)["stopped"], "interrupt");
    assert_eq!(numbers(&desk.rows("s2"), "playout")[0], 5e8);
    assert!(desk.exits("merge s2 --out all", 2).contains("s2: shard 2/2 is unfinished"));
    assert!(
        desk.exits(&format!("{} --resume", line.replace("1e9", "2e9")), 2).contains("slice cannot change")
    );
}

#[test]
fn a_shard_needs_a_fixed_count_and_seed() {
    let desk = Desk::new();
    for (more, cause) in [
        ("--precision 1", "cannot be used with"),
        ("--max-time 5s", "cannot be used with"),
        ("--seed random", "its own seed"),
        ("-n 3", "4 shards need at least as many playouts"),
    ] {
        assert!(desk.exits(&format!("run {MICKS} --shard 1/4 {more}"), 2).contains(cause), "{more}");
    }
    assert!(!desk.path("reports").exists());
}
