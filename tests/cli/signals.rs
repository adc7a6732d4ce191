//! A run that is told to stop leaves its report, and tells its shell what it should.
#![cfg(unix)]

use super::resume::{saved, under_way};
use super::*;
use std::os::unix::process::CommandExt;

const RUN: &str = "run lightning-war/fire-support";
const SANDTABLE: &str = env!("CARGO_BIN_EXE_sandtable");

fn stopped(desk: &Desk, folder: &str) -> Value {
    serde_json::from_str::<Value>(&desk.read(&format!("{folder}/summary.json"))).unwrap()["stopped"].clone()
}

/// A shell in a process group of its own, in which `$0` is sandtable.
fn shell(desk: &Desk, script: &str) -> std::process::Child {
    let mut command = Command::new("bash");
    command.args(["-c", script, SANDTABLE]).current_dir(desk.path("")).process_group(0);
    command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
}

#[test]
fn a_signal_that_comes_twice_as_from_timeout_or_a_closing_terminal_leaves_a_report() {
    let desk = Desk::new();
    for name in ["TERM", "HUP"] {
        let child = under_way(&desk, RUN, name, 0);
        let twice = format!("kill -{name} {0}; sleep 0.01; kill -{name} {0}", child.id());
        shell(&desk, &twice).wait().unwrap();
        assert_eq!(child.wait_with_output().unwrap().status.code(), Some(130));
        assert_eq!(stopped(&desk, name), "interrupt");
    }
}

#[test]
fn a_run_under_nohup_outlives_its_terminal() {
    let desk = Desk::new();
    let mut child = shell(&desk, &format!("exec nohup \"$0\" {RUN} -n 1e9 --threads 1 --out a"));
    wait_until(|| saved(&desk, "a").is_some());
    signal(&child, "HUP");
    let before = saved(&desk, "a");
    wait_until(|| {
        assert_eq!(child.try_wait().unwrap(), None);
        saved(&desk, "a") > before
    });
    signal(&child, "TERM");
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[test]
fn ctrl_c_stops_a_shell_loop_of_runs() {
    let desk = Desk::new();
    let mut script =
        shell(&desk, &format!("for n in 1e9 1; do \"$0\" {RUN} -n $n --threads 1 --out run-$n; done"));
    wait_until(|| saved(&desk, "run-1e9").is_some());
    // A terminal sends it to the whole group.
    shell(&desk, &format!("kill -INT -- -{}", script.id())).wait().unwrap();
    script.wait().unwrap();
    assert_eq!(stopped(&desk, "run-1e9"), "interrupt");
    assert!(!desk.path("run-1").exists());
}

#[test]
fn a_program_that_interrupts_its_own_child_gets_the_exit_code() {
    let desk = Desk::new();
    let script = format!(
        "\"$0\" {RUN} -n 1e9 --out a & until [ -e a/.sandtable.lock ]; do sleep 0.02; done; kill -INT $!; wait $!"
    );
    assert_eq!(shell(&desk, &script).wait().unwrap().code(), Some(130));
    assert_eq!(stopped(&desk, "a"), "interrupt");
}
