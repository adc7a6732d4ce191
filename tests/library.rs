//! The library, through its public API alone. Each system tests its own outside policies.

use sandtable::rules::{PlayoutKey, Progress};
use sandtable::{Batch, Catalog, Request, firestorm};

const SECTOR: &str = "overlord/us-sector";

#[test]
fn a_policy_in_rust_is_found_by_its_name_which_the_input_hash_covers() {
    let catalog = Catalog::new().with_policy::<firestorm::Firestorm>("the-same", |start| start.best);
    let run = |policy| {
        catalog.load(&Request::new(SECTOR).policy("german", policy)).unwrap().run(&Batch::new(60)).unwrap()
    };
    let [best, same] = ["best", "the-same"].map(run);
    assert_eq!(same.fingerprint, best.fingerprint);
    assert_ne!(same.input_hash, best.input_hash);
}

#[test]
fn a_game_is_advanced_by_hand_and_branched() {
    let simulation = sandtable::load(&Request::new(SECTOR)).unwrap();
    let mut game = simulation.game(1, 7).unwrap();
    while game.outcome().row.turns < 2 {
        assert_eq!(game.advance(), Progress::Playing);
    }
    let mut branch = game.copy();
    branch.reseed(PlayoutKey::new(99, 0));
    branch.play_out().unwrap();
    game.play_out().unwrap();
    assert_eq!(game.outcome().row, simulation.replay(1, 7, false).row);
    assert_ne!(branch.outcome().row, game.outcome().row);
}

#[cfg(feature = "report")]
#[test]
fn the_frames_hold_the_playouts_that_the_summary_counts() {
    let frames = sandtable::load(&Request::new(SECTOR)).unwrap().frames(&Batch::new(120)).unwrap();
    let wins = frames.playouts["winner"].str().unwrap().iter().filter(|&side| side == Some("allied")).count();
    assert_eq!((frames.playouts.height(), wins as u64), (120, frames.summary.outcomes["allied"].count));
    assert_eq!(frames.objectives.height(), frames.summary.objectives.len());
}

#[cfg(feature = "report")]
#[test]
fn a_folder_with_unfinished_work_is_refused_until_it_is_resumed() {
    let folder = tempfile::tempdir().unwrap();
    let simulation = sandtable::load(&Request::new(SECTOR)).unwrap();
    let cut = Batch::new(80);
    cut.interrupt.store(true, std::sync::atomic::Ordering::Relaxed);
    assert_eq!(simulation.run_into(&cut, folder.path()).unwrap().playouts, 1);
    assert!(
        simulation.run_into(&Batch::new(80), folder.path()).unwrap_err().to_string().contains("unfinished")
    );
    let mut options = sandtable::RunOptions::default();
    options.resume = Some(sandtable::Resume::default());
    let resumed = simulation.run_into_with(&Batch::new(80), folder.path(), &options).unwrap();
    assert_eq!(resumed.fingerprint, simulation.run(&Batch::new(80)).unwrap().fingerprint);
}
