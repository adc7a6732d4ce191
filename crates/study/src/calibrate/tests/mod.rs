//! Calibrations of a small game whose truth is known.

mod bands;
mod saved;
mod sheets;
mod tables;

use super::*;
use crate::toy::skirmish::{SCENARIO, registry};
use sandtable_core::Side;
use tempfile::TempDir;

/// A folder for the files of one test.
struct Folder(TempDir);

impl Folder {
    fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    fn write(&self, name: &str, text: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.path().join(name);
        std::fs::write(&path, text).unwrap();
        path
    }

    fn playtests(&self, sheet: impl AsRef<[u8]>) -> CalibrateOptions {
        CalibrateOptions::default().with_playtests(self.write("games.csv", sheet))
    }

    fn evidence(&self, cases: &str) -> CalibrateOptions {
        CalibrateOptions::default().with_evidence(self.write("history.toml", format!("format = 1\n{cases}")))
    }

    /// The error for some evidence, without the folder's path.
    fn refusal(&self, options: &CalibrateOptions) -> String {
        let error = plan(&registry(), &Request::new(SCENARIO), options).err().expect("it is refused");
        error.to_string().replace(&format!("{}{}", self.0.path().display(), std::path::MAIN_SEPARATOR), "")
    }
}

fn calibrate_with(
    request: &Request,
    options: &CalibrateOptions,
    batch: impl Fn(Batch) -> Batch,
) -> Calibration {
    let registry = registry();
    let plan = plan(&registry, request, options).unwrap();
    plan.play(&batch(Batch::new(plan.default_playouts())), &|_| {}).unwrap()
}

fn calibrate(options: &CalibrateOptions) -> Calibration {
    calibrate_with(&Request::new(SCENARIO), options, |batch| batch)
}

/// The scenario with its risks at these values.
fn truth(van: u32, rear: u32, guard: f64, ambush: bool) -> Request {
    let risks = [
        ("van", van.to_string()),
        ("rear", rear.to_string()),
        ("guard", guard.to_string()),
        ("ambush", ambush.to_string()),
    ];
    risks
        .into_iter()
        .fold(Request::new(SCENARIO), |request, (name, value)| request.set(format!("risk.{name}"), value))
}

fn true_score(request: &Request) -> f64 {
    Simulation::load(request, &registry())
        .unwrap()
        .run(&Batch::new(10_000).with_seed(99))
        .unwrap()
        .score
        .value
}

/// So many games of a request, as a spreadsheet.
fn table(request: &Request, games: u64, seed: u64) -> String {
    let mut text = "winner,vp,steps_lost_red,steps_lost_blue\n".to_owned();
    let simulation = Simulation::load(request, &registry()).unwrap();
    let mut write = |rows: &[sandtable_core::Row]| {
        for row in rows {
            let winner = if row.vp > 0 { "red" } else { "blue" };
            text += &format!(
                "{winner},{},{},{}\n",
                row.vp,
                row.steps_lost[Side::First],
                row.steps_lost[Side::Second]
            );
        }
        Ok(())
    };
    simulation.play(&Batch::new(games).with_seed(seed), &mut write).unwrap();
    text
}

fn shift<'a>(found: &'a Calibration, path: &str) -> &'a Shift {
    found.estimates.iter().find(|shift| shift.path == path).unwrap()
}
