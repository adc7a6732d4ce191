//! Why a command failed, for a person and for a script.

use super::Exit;
use sandtable_input::{InputError, printable};
use sandtable_study::Error;
use sandtable_study::validate::Remark;
use serde_json::{Value, json};

pub struct Failure {
    pub exit: Exit,
    /// For standard error.
    pub text: String,
    /// The value of `error` with `--json`.
    pub document: Value,
}

impl Failure {
    fn of(exit: Exit, kind: &str, message: &str, faults: &[InputError]) -> Failure {
        let faults: Vec<Remark> = faults.iter().map(Remark::from).collect();
        let document = json!({ "kind": kind, "exit_code": exit as u8, "message": message, "faults": faults });
        Failure { exit, text: format!("error: {message}"), document }
    }

    pub fn new(error: &Error) -> Failure {
        let message = error.to_string();
        match error {
            Error::Input(fault) => {
                Failure::of(Exit::BadInput, "input", &message, std::slice::from_ref(fault))
            }
            Error::Inputs(faults) => Failure::of(Exit::BadInput, "input", &message, faults),
            Error::Fault { .. } | Error::Fit { .. } => Failure::of(Exit::OurFault, "fault", &message, &[]),
            Error::Output { .. } => Failure::of(Exit::BadInput, "output", &message, &[]),
            _ => Failure::of(Exit::BadInput, "system", &message, &[]),
        }
    }

    pub fn usage(error: &clap::Error) -> Failure {
        let lines: Vec<String> = error.to_string().lines().map(printable).collect();
        Failure::of(Exit::BadInput, "usage", lines.join("\n").trim_start_matches("error: "), &[])
    }

    /// The panic's own message is on standard error already.
    pub fn panic() -> Failure {
        Failure::of(
            Exit::OurFault,
            "fault",
            "sandtable panicked, which is its own fault and not the input's",
            &[],
        )
    }
}
