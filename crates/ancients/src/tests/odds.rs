//! Combat against exact enumeration.

use super::drill::{Drill, hex};
use crate::event::Blow;
use crate::policy::Odds;
use crate::rules::{Candidate, Referee};
use crate::state::Turn;
use crate::*;
use sandtable_core::{Context, PlayoutKey, System};
use sandtable_testkit::assert_odds;

const TRIALS: u32 = 20_000;

fn odds(drill: &Drill, ignorable: u8, toll: u8) -> Odds {
    let view = drill.view();
    let [roller, target] = ["G4", "G5"].map(|at| view.fighter(view.piece_at(hex(at)).unwrap()));
    Odds::of(
        view.close_roll(&roller, &target, Blow::Attack, Default::default()),
        target.blocks,
        ignorable,
        toll,
    )
}

/// Every throw is played by the rules. The defender has no dice to battle back with.
#[test]
fn the_players_tables_are_the_count_of_every_throw() {
    let blocked = "terrain.water = ['F6', 'G6']";
    for (setting, dice, ignorable, toll) in [
        ("MI G4, @ F4 | MI3 G5 |", 4, 0, 0),
        ("AX G4 | MI2 G5, LI F5, LI H5 |", 3, 1, 0),
        ("MI G4 | MI G5 | ramparts.NE = ['G5']", 4, 1, 0),
        (&format!("LI G4 | MI2 G5 | {blocked}"), 2, 0, 1),
    ] {
        let mut drill = Drill::new(&format!("{setting}; charts.units.MI.reply_dice = 0"));
        let exact = odds(&drill, ignorable, toll);
        let start = drill.state;
        let target = start.unit_at[hex("G5")].unwrap();
        let mut found = [0.0; 3];
        for throw in 0..6usize.pow(dice) {
            drill.state = start;
            let faces: String = (0..dice).map(|die| b"lmhs+f"[throw / 6usize.pow(die) % 6] as char).collect();
            drill.turn("two_centre G4xG5", &faces);
            let left = drill.state.blocks[target];
            let stays = drill.state.at[target] == hex("G5") && (toll == 0 || !faces.contains('f'));
            let counts =
                [(left == 0).into(), if left > 0 { start.blocks[target] - left } else { 0 }, stays.into()];
            found
                .iter_mut()
                .zip(counts)
                .for_each(|(sum, count)| *sum += f32::from(count) / 6f32.powi(dice as i32));
        }
        let gaps = [exact.kill - found[0], exact.wounds - found[1], exact.stays - found[2]];
        assert!(gaps.iter().all(|gap| gap.abs() < 1e-4), "{setting}: {exact:?} against {found:?}");
    }
}

/// A die of the elephants' makes at least `n` hits with the chance `2 / 6^n`. So two of them make fewer than two
/// with the chance (2/3)^2 + 2 (2/3) (5/18), which is 22/27. Five dice that hit on a third make four or five in 11/243.
#[test]
fn real_dice_kill_as_often_as_the_arithmetic_says() {
    for (setting, exact) in [("EL G4 | LI2 G5", 5.0 / 27.0), ("HI G4 | MI G5", 11.0 / 243.0)] {
        let drill = Drill::new(&format!("{setting} | charts.units.LI = {{ evades = [], reply_dice = 0 }}"));
        assert!((f64::from(odds(&drill, 0, 0).kill) - exact).abs() < 1e-6, "{setting}");
        let board = drill.loaded.board();
        let policies = drill.loaded.players.each_ref().map(|player| Ancients::policy(board, TOP, player));
        let mut cx = Context::<Ancients>::new(board, drill.loaded.layout(), PlayoutKey::new(1, 0), policies);
        let unit = drill.state.unit_at[hex("G4")].unwrap();
        let kills = (0..TRIALS).filter(|&trial| {
            let mut state = drill.state;
            let only = Pieces::only(unit);
            state.turn = Turn { may_move: only, may_battle: only, charging: only, ..Turn::of(TOP) };
            cx.restart(board, PlayoutKey::new(1, trial.into()));
            Referee::new(board, &mut state, &mut cx)
                .resume(Candidate::Move(Move { piece: unit, to: hex("G4") }));
            state.banners[TOP][0] == 1
        });
        assert_odds(kills.count() as u32, TRIALS, exact);
    }
}
