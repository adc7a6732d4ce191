//! A game can be written down at the end of any turn, and taken up from there.

use super::Conformance;
use super::spoiled::{changes, mutate};
use crate::Loaded;
use proptest::test_runner::TestRunner;
use sandtable_core::{AnyGame, Diagnostics, Game, PlayoutKey};
use sandtable_input::position::{Paused, start_from};
use sandtable_input::{PositionOrigin, Positions, Reader, Request};
use sandtable_study::runner::Batch;

/// The most turns of one game after which it is written down.
const MOST_POSITIONS: usize = 4;

fn from(request: &Request, text: &str) -> Request {
    request.clone().position_text(PositionOrigin::File("position.toml".into()), text.to_owned())
}

/// Copies of a game at the ends of turns that are spread over all of it, each with its turn.
fn pauses<S: Positions>(mut game: Game<'_, S>) -> Vec<(u16, Game<'_, S>)> {
    let all: Vec<_> = std::iter::from_fn(|| Some((game.finish_turn()?, game.clone()))).collect();
    let stride = all.len().div_ceil(MOST_POSITIONS);
    let last = all.len() - 1;
    all.into_iter()
        .enumerate()
        .filter(|&(at, _)| at % stride == 0 || at == last)
        .map(|(_, pause)| pause)
        .collect()
}

impl<S: Positions> Conformance<S> {
    fn written(&self, loaded: &Loaded<S>, game: &Game<S>, turn: u16) -> String {
        let paused = Paused { game, turn, title: "", members: [None; 2] };
        self.harness.registry().systems[0].write_position(&loaded.compiled, &paused).unwrap()
    }

    /// Has the playouts of `loaded` start from a position, which must give no warning.
    fn start(&self, loaded: &mut Loaded<S>, text: &str) {
        let file = Reader::open_text(&self.harness.registry().scenarios, "position.toml", text).unwrap();
        let mut faults = Diagnostics::default();
        let started = start_from(&mut loaded.compiled, &file, &mut faults);
        faults.first_fault(started).unwrap_or_else(|fault| panic!("{fault}\n{text}"));
        assert!(faults.warnings().is_empty(), "{}\n{text}", faults.warnings()[0]);
    }

    /// With the same dice and `random`, which remembers nothing, it ends in the same row. It is written down again
    /// as the same text.
    pub fn a_position_that_is_saved_and_loaded_plays_on_as_its_game_did(&self) {
        for scenario in self.typed_scenarios() {
            let request = scenario.played_by(["random"; 2]);
            let whole = self.harness.loaded(&request);
            let mut resumed = self.harness.loaded(&request);
            for (turn, mut original) in
                (0..scenario.playouts.min(12) / 3).flat_map(|at| pauses(whole.game(at)))
            {
                let text = self.written(&whole, &original, turn);
                self.start(&mut resumed, &text);
                let mut copy = resumed.game(7);
                copy.audit();
                assert_eq!(copy.finish_turn(), Some(turn));
                assert_eq!(self.written(&resumed, &copy, turn), text, "{request:?}");
                original.reseed(PlayoutKey::new(1, 7));
                original.play_out().unwrap();
                copy.play_out().unwrap_or_else(|breach| panic!("{breach}: {request:?}\n{text}"));
                assert_eq!(copy.outcome().row, original.outcome().row, "{request:?}\n{text}");
            }
        }
    }

    /// The audit finds no breach and no order is refused, whoever played up to it. A replay starts with its counters.
    pub fn every_policy_takes_up_a_position_within_the_rules(&self) {
        let policies = self.policies();
        for scenario in self.typed_scenarios() {
            let whole = self.harness.loaded(&scenario.request);
            for ((turn, game), policy) in pauses(whole.game(0)).into_iter().zip(policies.iter().cycle()) {
                let text = self.written(&whole, &game, turn);
                let request = from(&scenario.played_by([policy, "best"]), &text);
                let simulation = self.harness.load(&request).unwrap();
                let summary = simulation.run(&Batch::new(2).with_audit(true));
                let summary = summary.unwrap_or_else(|fault| panic!("{fault}\n{text}"));
                assert_eq!(summary.refused_orders.values().sum::<u64>(), 0, "{request:?}");
                let replay = simulation.replay(1, 0, true);
                assert!(replay.fault.is_none() && replay.events[0].turn == turn, "{request:?}");
                assert!(
                    replay.changes.iter().any(|&(event, _)| replay.events[event].turn == turn),
                    "{request:?}"
                );
            }
        }
    }

    /// So `best` loses nothing that matters by forgetting the game so far. Each position is played on with its own
    /// game's dice, which makes the test a paired one.
    pub fn scores_from_many_positions_average_to_the_score_from_the_start(&self) {
        let request = self.scenarios().remove(0).request;
        let whole = self.harness.loaded(&request);
        let mut resumed = self.harness.loaded(&request);
        let score = |game: &mut Game<S>| {
            game.play_out().unwrap();
            whole.layout().score_of(game.outcome().row.level)
        };
        let mut changes = Vec::new();
        for playout in 0..u64::from(crate::cases(400)) {
            let mut pauses = pauses(whole.game(playout));
            let (turn, mut original) = pauses.swap_remove((playout as usize % 3).min(pauses.len() - 1));
            self.start(&mut resumed, &self.written(&whole, &original, turn));
            changes.push(score(&mut resumed.game(playout)) - score(&mut original));
        }
        let count = changes.len() as f64;
        let mean = changes.iter().sum::<f64>() / count;
        let error = changes.iter().map(|change| change * change).sum::<f64>().sqrt() / count;
        println!("{}: the positions score {mean:+.4} more, with an error of {error:.4}", S::NAME);
        assert!(mean.abs() <= 3.0 * error, "{mean} with an error of {error}");
    }

    /// A position that gives nothing but its turn plays, with a warning of the units that it leaves out.
    pub fn what_a_position_leaves_out_is_drawn_afresh(&self) {
        for scenario in self.typed_scenarios() {
            for turn in [0, 2] {
                let request = from(&scenario.request, &format!("format = 1\nturn = {turn}"));
                let summary = self.harness.audited(&request, 2);
                assert!(turn == 0 || summary.warnings.concat().contains("leaves out"), "{request:?}");
            }
        }
    }

    /// One to three lines are dropped, repeated, cut short or given another word.
    pub fn any_spoiled_position_is_refused_with_its_place_or_plays(&self) {
        let request = self.scenarios().remove(0).request;
        let whole = self.harness.loaded(&request);
        let texts: Vec<String> =
            pauses(whole.game(0)).iter().map(|(turn, game)| self.written(&whole, game, *turn)).collect();
        let tested = TestRunner::new(crate::seeded(crate::cases(100))).run(&changes(), |changes| {
            let unspoiled = changes[0].0.get(&texts).clone();
            let text = changes.iter().fold(unspoiled, |text, (_, line, change)| mutate(&text, *line, change));
            match self.harness.load(&from(&request, &text)) {
                Ok(simulation) => {
                    let played = simulation.run(&Batch::new(2).with_audit(true));
                    proptest::prop_assert!(played.is_ok(), "{played:?}\n{text}");
                }
                Err(fault) => proptest::prop_assert!(fault.to_string().contains("position.toml"), "{fault}"),
            }
            Ok(())
        });
        tested.unwrap();
    }
}
