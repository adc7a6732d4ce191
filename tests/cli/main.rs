//! The real binary, driven as a user or a script would.

mod advise;
mod ancients;
mod browser;
mod calibrate;
mod check;
mod compare;
mod design;
mod files;
mod fit;
mod folders;
mod lightning_war;
mod manual;
mod market_garden;
mod outputs;
mod overlord;
mod phone;
mod positions;
mod released;
mod resume;
mod rows;
mod run;
mod shards;
mod signals;
mod trust;
mod tuning;
mod uman;
mod watch;
mod why;

use polars::prelude::*;
use serde_json::{Value, json};
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

const MICKS: &str = "raging-storm/fighting-micks";

const SYSTEMS: [&str; 6] =
    ["tcs", "firestorm", "tide-of-iron", "chain-of-command", "lightning-war", "ancients"];

/// The commands that fit players, unless they are told not to.
const FITTING: [&str; 12] = [
    "events",
    "advise",
    "calibrate",
    "run",
    "replay",
    "compare",
    "check",
    "sweep",
    "tune",
    "tournament",
    "train",
    "sensitivity",
];

/// An empty working directory, and an empty cache.
struct Desk(tempfile::TempDir, tempfile::TempDir);

impl Desk {
    fn new() -> Desk {
        Desk(tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// `line` is split at spaces.
    fn exact_command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sandtable"));
        command.args(line.split(' ')).current_dir(self.0.path()).env("SANDTABLE_CACHE", self.1.path());
        command
    }

    /// A fit takes seconds, so a line makes none unless it has its own `--fit`.
    fn command(&self, line: &str) -> Command {
        match line.split_once(' ') {
            Some((verb, rest)) if FITTING.contains(&verb) && !rest.contains("--fit") => {
                self.exact_command(&format!("{verb} --fit none {rest}"))
            }
            _ => self.exact_command(line),
        }
    }

    /// With its standard output kept for [`interrupted`].
    fn start(&self, line: &str) -> std::process::Child {
        self.command(line).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap()
    }

    fn output(&self, line: &str) -> Output {
        self.command(line).output().unwrap()
    }

    #[track_caller]
    fn text(&self, line: &str) -> String {
        let output = self.output(line);
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    fn exits(&self, line: &str, code: i32) -> String {
        let output = self.output(line);
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(code), "{line}: {text}");
        text
    }

    #[track_caller]
    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{line} --json"))).unwrap()
    }

    fn rows(&self, folder: &str) -> DataFrame {
        self.parquet(&format!("{folder}/playouts.parquet"))
    }

    fn parquet(&self, name: &str) -> DataFrame {
        ParquetReader::new(fs::File::open(self.path(name)).unwrap()).finish().unwrap()
    }

    /// Two folders hold the same files, which are equal but for what the runs cost.
    #[track_caller]
    fn assert_same(&self, one: &str, other: &str) {
        let manifest = |folder: &str| self.read(&format!("{folder}/manifest.json"));
        assert_eq!(manifest(one), manifest(other));
        let manifest: Value = serde_json::from_str(&manifest(one)).unwrap();
        for name in manifest["files"].as_array().unwrap().iter().map(|name| name.as_str().unwrap()) {
            let [a, b] = [one, other].map(|folder| fs::read(self.path(folder).join(name)).unwrap());
            if name.ends_with(".json") {
                let [a, b] = [a, b].map(|bytes| timeless(serde_json::from_slice(&bytes).unwrap()));
                assert!(a == b, "{name} differs");
            } else {
                assert!(a == b, "{name} differs");
            }
        }
        let count = |folder| fs::read_dir(self.path(folder)).unwrap().count();
        assert_eq!(count(one), count(other));
    }

    fn table(&self, name: &str) -> DataFrame {
        CsvReadOptions::default()
            .with_infer_schema_length(None)
            .into_reader_with_file_handle(fs::File::open(self.path(name)).unwrap())
            .finish()
            .unwrap()
    }
}

fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

fn keys(object: &Value) -> String {
    object.as_object().unwrap().keys().map(String::as_str).collect::<Vec<_>>().join(" ")
}

fn numbers(frame: &DataFrame, column: &str) -> Vec<f64> {
    frame
        .column(column)
        .unwrap()
        .cast(&DataType::Float64)
        .unwrap()
        .f64()
        .unwrap()
        .into_no_null_iter()
        .collect()
}

fn without_timing(mut summary: Value) -> Value {
    summary.as_object_mut().unwrap().remove("timing").unwrap();
    summary
}

/// Without what a run cost at any depth, nor the checksum that covers that.
fn timeless(mut value: Value) -> Value {
    if let Some(object) = value.as_object_mut() {
        let costs = ["timing", "wall_seconds", "cpu_seconds", "threads", "checksum"];
        object.retain(|key, _| !costs.contains(&key.as_str()));
        object.values_mut().for_each(|inner| *inner = timeless(inner.take()));
    } else if let Some(items) = value.as_array_mut() {
        items.iter_mut().for_each(|inner| *inner = timeless(inner.take()));
    }
    value
}

#[track_caller]
fn wait_until(mut has_happened: impl FnMut() -> bool) {
    let began = std::time::Instant::now();
    while !has_happened() {
        assert!(began.elapsed().as_secs() < 600, "it never happened");
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
}

#[cfg(unix)]
fn signal(child: &std::process::Child, name: &str) {
    assert!(
        Command::new("sh").args(["-c", &format!("kill -{name} {}", child.id())]).status().unwrap().success()
    );
}

/// Sends Ctrl-C to a command with `--json`, and gives what it prints.
#[cfg(unix)]
fn interrupted(child: std::process::Child) -> Value {
    signal(&child, "INT");
    let output = child.wait_with_output().unwrap();
    // It dies of the signal once it has reported, which a shell calls 130.
    assert_eq!(std::os::unix::process::ExitStatusExt::signal(&output.status), Some(2));
    serde_json::from_slice(&output.stdout).unwrap()
}
