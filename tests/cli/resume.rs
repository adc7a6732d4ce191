//! A run that is stopped in any way and taken up again, and a folder that is drawn again.

use super::*;
use std::process::Child;

const SMALL: &str = "lightning-war/fire-support";

/// The playouts in a folder's checkpoint.
pub fn saved(desk: &Desk, folder: &str) -> Option<u64> {
    let text = fs::read(desk.path(folder).join("sandtable-checkpoint/ledger.json")).ok()?;
    serde_json::from_slice::<Value>(&text).unwrap()["run"]["games"][0]["tally"]["playouts"].as_u64()
}

/// Starts a run that would never end, and waits for a checkpoint of at least so many playouts.
pub fn under_way(desk: &Desk, line: &str, folder: &str, playouts: u64) -> Child {
    let mut child = desk.start(&format!("{line} -n 1e9 --threads 1 --out {folder} --json"));
    wait_until(|| {
        assert_eq!(child.try_wait().unwrap(), None);
        saved(desk, folder).is_some_and(|saved| saved >= playouts)
    });
    child
}

pub fn kill(mut child: Child) {
    child.kill().unwrap();
    child.wait().unwrap();
}

/// Changes a ledger as another build would have written it.
pub fn forge(desk: &Desk, folder: &str, from: &str, to: &str) {
    let name = format!("{folder}/ledger.json");
    let text = desk.read(&name);
    let body = text.split_once("\"run\":").unwrap().1.replacen(from, to, 1);
    let bytes: Vec<u8> = body.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
    let (words, rest) = bytes.as_chunks();
    let words =
        words.iter().map(|&word| u64::from_le_bytes(word)).chain(rest.iter().map(|&byte| byte.into()));
    let sum = std::iter::once(bytes.len() as u64).chain(words).fold(0u64, |hash, word| {
        let z = hash.wrapping_add(0x9e37_79b9_7f4a_7c15) ^ word;
        let z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ z >> 31
    });
    desk.write(&name, &format!("{{\"format\":1,\"checksum\":\"{sum:016x}\",\"run\":{body}"));
}

/// Makes a finished run seem to have taken so many seconds of CPU.
pub fn forge_cpu(desk: &Desk, folder: &str, seconds: u32) {
    let ledger = desk.read(&format!("{folder}/ledger.json"));
    let spent = ledger.split(',').find(|entry| entry.starts_with("\"cpu_seconds\"")).unwrap();
    forge(desk, folder, spent, &format!("\"cpu_seconds\":{seconds}"));
}

#[test]
#[cfg(unix)]
fn a_run_that_is_killed_and_then_terminated_ends_as_an_unbroken_one() {
    let desk = Desk::new();
    let run = format!("run {SMALL} --seed 5");
    let child = under_way(&desk, &run, "cut", 1);
    assert!(desk.exits(&format!("{run} -n 10 --out cut"), 2).contains("another sandtable is writing to it"));
    assert!(desk.exits("report cut", 2).contains("another sandtable is writing to it"));
    kill(child);
    let first = saved(&desk, "cut").unwrap();
    assert!(!desk.path("cut/playouts.parquet").exists() && !desk.path("cut/summary.json").exists());
    let part = fs::File::open(desk.path("cut/sandtable-checkpoint/playouts-00000000000.parquet")).unwrap();
    assert_eq!(numbers(&ParquetReader::new(part).finish().unwrap(), "playout")[..2], [0.0, 1.0]);

    let child = under_way(&desk, &format!("{run} --resume"), "cut", first + 1);
    signal(&child, "TERM");
    let output = child.wait_with_output().unwrap();
    let summary: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((output.status.code(), summary["stopped"].as_str()), (Some(130), Some("interrupt")));

    let all = summary["playouts"].as_u64().unwrap() + 77;
    desk.text(&format!("{run} -n {all} --out cut --resume"));
    desk.text(&format!("{run} -n {all} --out whole"));
    desk.assert_same("cut", "whole");
}

#[test]
fn a_killed_comparison_is_reported_as_far_as_it_got_and_then_resumed() {
    let desk = Desk::new();
    let compare = format!("compare {SMALL} --arm policy:attacker=random");
    kill(under_way(&desk, &compare, "cut", 1));
    let kept = saved(&desk, "cut").unwrap();
    let report = desk.json("report cut");
    assert_eq!(
        (&report["base"]["playouts"], &report["base"]["stopped"]),
        (&json!(kept), &json!("interrupt"))
    );
    desk.text(&format!("{compare} -n {} --out cut --resume", kept + 10));
    desk.text(&format!("{compare} -n {} --out whole", kept + 10));
    desk.assert_same("cut", "whole");
}

#[test]
#[cfg(unix)]
fn a_write_that_fails_keeps_the_checkpoint() {
    let desk = Desk::new();
    let run = format!("run {SMALL}");
    desk.text(&format!("{run} -n 120 --out full"));
    // The ledger and the inputs fit in this limit, and the report does not.
    let limited = format!("ulimit -f 440; exec \"$0\" {run} --fit none -n 300 --out full --resume");
    let mut command = Command::new("sh");
    let output = command
        .args(["-c", &limited, env!("CARGO_BIN_EXE_sandtable")])
        .current_dir(desk.path(""))
        .output()
        .unwrap();
    let error = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.code() == Some(2) && error.contains("the last checkpoint is kept"), "{error}");
    assert_eq!(desk.rows("full").height(), 120);
    desk.text(&format!("{run} --out full --resume"));
    desk.text(&format!("{run} -n 300 --out whole"));
    desk.assert_same("full", "whole");
}

#[test]
fn a_finished_run_is_extended_and_anything_else_is_refused() {
    let desk = Desk::new();
    desk.text("new mine --system lightning-war");
    let run = "run mine --seed 3 --out a --resume";
    assert!(desk.exits(&format!("{run} -n 130"), 0).contains("holds no run yet"));
    let before = desk.read("a/ledger.json");
    for (line, cause) in [
        ("run mine --out a --resume", "its seed is 3, not 1"),
        (&format!("{run} -n 129"), "already has 130 playouts"),
        (&format!("{run} --no-rows"), "was started without --no-rows"),
        (&format!("{run} --policy blue=random"), "not mine (random against best)"),
        (&format!("{run} --shard 1/2"), "is no shard"),
        (
            "compare mine --arm policy:blue=random --seed 3 --out a --resume",
            "is a plain run, not a comparison",
        ),
        ("run mine --resume", "--out"),
    ] {
        let error = desk.exits(line, 2);
        assert!(error.contains(cause), "{line}: {error}");
    }
    let scenario = desk.read("mine/scenario.toml");
    desk.write("mine/scenario.toml", &scenario.replacen("title = \"", "title = \"New ", 1));
    assert!(desk.exits(run, 2).contains("a value in the files of mine"));
    desk.write("mine/scenario.toml", &format!("{scenario}\n# A remark changes nothing.\n"));
    assert_eq!((desk.read("a/ledger.json"), saved(&desk, "a")), (before, None));

    desk.text("run mine --seed random --out a --resume -n 333");
    desk.text("run mine --seed 3 --out whole -n 333");
    desk.assert_same("a", "whole");
    desk.text(run);
    desk.assert_same("a", "whole");

    desk.write("whole/playouts.parquet", "PAR1");
    assert!(
        desk.exits("run mine --seed 3 --out whole --resume", 2).contains("playouts.parquet: it is damaged")
    );
    forge(&desk, "a", "+", "+0");
    assert!(desk.exits(run, 2).contains("is from another build"));
}

#[test]
fn a_report_is_drawn_again_from_the_folder_alone_whichever_build_wrote_it() {
    for system in SYSTEMS {
        let desk = Desk::new();
        desk.text(&format!("new mine --system {system}"));
        let sides = keys(&desk.json("run mine -n 1 --out a")["policies"]);
        let run =
            format!("run mine -n 40 --band 45..55 --policy {}=cautious", sides.split(' ').next().unwrap());
        let summary = desk.json(&format!("{run} --out a"));
        desk.text(&format!("{run} --out whole"));
        fs::remove_dir_all(desk.path("mine")).unwrap();
        let redraw = || {
            fs::remove_dir_all(desk.path("a/charts")).unwrap();
            ["a/report.html", "a/vp.csv"]
                .into_iter()
                .for_each(|file| fs::remove_file(desk.path(file)).unwrap());
            assert_eq!(desk.json("report a"), summary, "{system}");
        };
        fs::remove_dir_all(desk.path("a/replays")).unwrap();
        redraw();
        desk.assert_same("a", "whole");
        ["a", "whole"].into_iter().for_each(|folder| forge(&desk, folder, "+", "+0"));
        redraw();
        desk.assert_same("a", "whole");
    }
}

#[test]
fn a_folder_that_cannot_be_drawn_says_why() {
    let desk = Desk::new();
    desk.text(&format!("run {SMALL} -n 20 --out a"));
    assert!(desk.exits("report nowhere", 2).contains("nowhere: there is no such folder"));
    assert!(desk.exits("report a/charts", 2).contains("holds no ledger.json"));
    let inputs = desk.read("a/inputs/scenario.toml");
    let ledger = desk.read("a/ledger.json");
    desk.write("a/inputs/scenario.toml", &inputs.replacen("fire on call", "no fire", 1));
    assert!(desk.exits("report a", 2).contains("not the values that were played"));
    desk.write("a/inputs/scenario.toml", &format!("\u{feff}{}", inputs.replace('\n', "\r\n")));
    desk.write("a/ledger.json", &format!("\u{feff}{}", ledger.replace(",\"", ",\r\n  \"")));
    desk.text("report a");
    desk.write("a/ledger.json", &ledger.replacen("\"format\":1", "\"format\":2", 1));
    assert!(desk.exits("report a", 2).contains("it has format 2"));
    desk.write("a/ledger.json", &ledger);
    forge(&desk, "a", "\"levels\":[{", "\"levels\":[{\"name\":\"more\",\"from\":0},{");
    assert!(desk.exits("report a", 2).contains("its totals do not add up"));
}
