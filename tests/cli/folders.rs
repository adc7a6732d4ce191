//! No command destroys work that is in its folder, or touches what is outside it.

use super::resume::{forge_cpu, kill, saved, under_way};
use super::*;

const SMALL: &str = "overlord/battle";

/// Every command that writes a folder, but for its `--out`.
fn writers(desk: &Desk) -> Vec<String> {
    desk.text(&format!("run {SMALL} -n 4 --shard 1/1 --out shard"));
    desk.write("games.csv", "winner\nattacker\n");
    let vary = "--vary attacker.modifier=0..1";
    let studies = [
        "run",
        "compare --arm attacker.modifier=1",
        &format!("sweep {vary}"),
        &format!("tune {vary}"),
        "tournament",
        "sensitivity --draws 2",
        "calibrate --playtests games.csv --draws 20",
    ];
    studies.iter().map(|study| format!("{study} {SMALL} -n 4")).chain(["merge shard".to_owned()]).collect()
}

/// The name and content of every file under a folder.
pub fn contents(folder: &std::path::Path) -> Vec<(PathBuf, Vec<u8>)> {
    let mut files = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            files.extend(contents(&path));
        } else if !path.ends_with(".sandtable.lock") {
            files.push((path.clone(), fs::read(path).unwrap()));
        }
    }
    files.sort();
    files
}

#[track_caller]
fn assert_protected(desk: &Desk, writers: &[String], folder: &str, why: &str) {
    let before = contents(&desk.path(folder));
    for writer in writers {
        let error = desk.exits(&format!("{writer} --out {folder}"), 2);
        assert!([why, "--resume", "--force"].iter().all(|words| error.contains(words)), "{writer}: {error}");
    }
    assert!(contents(&desk.path(folder)) == before);
}

#[test]
fn every_command_refuses_unfinished_or_costly_work_and_replaces_cheap_work() {
    let desk = Desk::new();
    let writers = writers(&desk);
    kill(under_way(&desk, "run lightning-war/fire-support", "killed", 1));
    assert_protected(&desk, &writers, "killed", "the checkpoint of an unfinished run");
    desk.text("report killed");
    assert_protected(&desk, &writers, "killed", "unfinished work");

    desk.text(&format!("run {SMALL} -n 4 --out night"));
    forge_cpu(&desk, "night", 36_000);
    assert_protected(&desk, &writers, "night", "took 10 hours of CPU");
    desk.write("night/ledger.json", "{");
    assert_protected(&desk, &writers[..1], "night", "cost cannot be told");

    desk.text(&format!("{} --out sweep", writers[2]));
    let mut manifest: Value = serde_json::from_str(&desk.read("sweep/manifest.json")).unwrap();
    assert!(manifest["work"]["cpu_seconds"].as_f64().unwrap() > 0.0);
    manifest["work"]["cpu_seconds"] = json!(61);
    desk.write("sweep/manifest.json", &manifest.to_string());
    assert_protected(&desk, &writers, "sweep", "took 61 seconds of CPU");

    for (writer, folder) in writers.iter().zip(["killed", "night", "sweep"]) {
        desk.text(&format!("{writer} --out {folder} --force"));
    }
    writers.iter().for_each(|writer| _ = desk.text(&format!("{writer} --out sweep")));
    desk.text(&format!("{} --out fresh", writers[7]));
    assert_eq!(desk.read("sweep/manifest.json"), desk.read("fresh/manifest.json"));
}

#[test]
fn a_merge_that_is_submitted_again_keeps_a_run_that_was_taken_further() {
    let desk = Desk::new();
    desk.text(&format!("run {SMALL} -n 40 --shard 1/1 --out shard"));
    assert_eq!(desk.json("merge shard --out all --resume")["playouts"], 40);
    desk.text(&format!("run {SMALL} -n 90 --out all --resume"));
    assert_eq!(desk.json("merge shard --out all --resume")["playouts"], 90);
    assert_eq!(desk.rows("all").height(), 90);
}

#[test]
#[cfg(unix)]
fn an_interrupted_run_leaves_a_finished_result_alone_and_can_be_resumed() {
    let desk = Desk::new();
    let run = "run lightning-war/fire-support";
    desk.text(&format!("{run} -n 30 --out a"));
    let finished = contents(&desk.path("a"));
    let is_kept = || finished.iter().all(|(path, bytes)| fs::read(path).unwrap() == *bytes);
    let mut played = 0;
    for options in ["--seed 2 --force", "--seed 2 --resume"] {
        let cut = interrupted(under_way(&desk, &format!("{run} {options}"), "a", played + 1));
        played = cut["playouts"].as_u64().unwrap();
        assert!(is_kept() && saved(&desk, "a") == Some(played));
        assert!(desk.path("a/sandtable-checkpoint/report.html").exists());
    }
    assert_eq!(desk.json("report a")["playouts"], 30);
    assert_eq!(desk.json("report a/sandtable-checkpoint")["playouts"], played);
    assert!(is_kept());
    desk.text(&format!("{run} --seed 2 -n {} --out a --resume", played + 5));
    desk.text(&format!("{run} --seed 2 -n {} --out whole", played + 5));
    desk.assert_same("a", "whole");
}

#[test]
#[cfg(unix)]
fn an_interrupted_study_goes_beside_a_finished_result_and_is_protected_where_it_stands_alone() {
    let desk = Desk::new();
    let sweep = format!("sweep {SMALL} --vary attacker.modifier=0..1");
    let interrupt = |folder: &str| {
        let child = desk.start(&format!("{sweep} -n 1e9 --out {folder} --json"));
        wait_until(|| desk.path(folder).join(".sandtable.lock").exists());
        assert_eq!(interrupted(child)["interrupted"], true);
    };
    desk.text(&format!("{sweep} -n 9 --out a"));
    let finished = desk.read("a/sweep.json");
    interrupt("a");
    assert!(desk.read("a/sweep.json") == finished && desk.path("a/interrupted-1/report.html").exists());
    interrupt("b");
    assert_protected(&desk, &[format!("{sweep} -n 9")], "b", "unfinished work");
}

#[test]
#[cfg(unix)]
fn nothing_is_written_or_removed_through_a_link() {
    let desk = Desk::new();
    let run = format!("run {SMALL} -n 4 --out a");
    desk.text(&run);
    ["thesis.txt", "ledger.json", "vp.svg"]
        .iter()
        .for_each(|name| desk.write(&format!("home/{name}"), "mine"));
    let home = contents(&desk.path("home"));
    let link = |name: &str| std::os::unix::fs::symlink(desk.path("home"), desk.path("a").join(name)).unwrap();
    link("mine");
    let entries =
        format!("[\"mine/thesis.txt\", \"../home/thesis.txt\", {},", json!(desk.path("home/thesis.txt")));
    desk.write("a/manifest.json", &desk.read("a/manifest.json").replacen('[', &entries, 1));
    desk.text(&run);

    link("sandtable-checkpoint");
    assert!(desk.exits(&format!("{run} --force"), 2).contains("sandtable-checkpoint: it is a link"));
    fs::remove_file(desk.path("a/sandtable-checkpoint")).unwrap();
    fs::remove_dir_all(desk.path("a/charts")).unwrap();
    link("charts");
    for line in [run.as_str(), &format!("{run} --force"), "report a"] {
        assert!(desk.exits(line, 2).contains("charts: it is a link"), "{line}");
    }
    assert!(contents(&desk.path("home")) == home);
}

#[test]
fn the_parts_of_a_checkpoint_hold_no_playout_twice_after_a_kill_and_a_resume() {
    let desk = Desk::new();
    let run = "run lightning-war/fire-support";
    kill(under_way(&desk, run, "a", 1));
    let first = saved(&desk, "a").unwrap();
    // As if the kill came after a part was written, and before the record that would have listed it.
    let home = desk.path("a/sandtable-checkpoint");
    fs::copy(
        home.join("playouts-00000000000.parquet"),
        home.join(format!("playouts-{:011}.parquet", first + 1)),
    )
    .unwrap();
    kill(under_way(&desk, &format!("{run} --resume"), "a", first + 1));
    let parts = contents(&home)
        .into_iter()
        .filter(|(path, _)| path.extension().is_some_and(|ending| ending == "parquet"));
    let rows = parts.map(|(_, bytes)| ParquetReader::new(std::io::Cursor::new(bytes)).finish().unwrap());
    let playouts: Vec<f64> = rows.flat_map(|rows| numbers(&rows, "playout")).collect();
    assert!(
        playouts.len() as u64 > first && (0..).zip(&playouts).all(|(at, &playout)| f64::from(at) == playout)
    );
}

#[test]
fn report_says_when_the_rows_are_damaged_or_gone() {
    let desk = Desk::new();
    desk.text(&format!("run {SMALL} -n 40 --out a"));
    assert!(!desk.text("report a").contains("damaged"));
    desk.write("a/playouts.parquet", "PAR1");
    assert!(desk.text("report a").contains("playouts.parquet: it is damaged"));
    fs::remove_file(desk.path("a/playouts.parquet")).unwrap();
    assert!(desk.json("report a")["warnings"].to_string().contains("playouts.parquet: it is missing"));
}
