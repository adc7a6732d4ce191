//! What a fit needs of a system: its players can be mixed, and its choices matter.

use super::Conformance;
use sandtable_core::{Choice, PlayoutKey, Side, System};
use sandtable_input::{Library, Member, Node, Request};
use sandtable_study::Simulation;
use sandtable_study::runner::Batch;
use std::collections::BTreeSet;

const PLAYOUTS: u64 = 24;

impl<S: System> Conformance<S> {
    fn template(&self) -> Simulation {
        self.harness.load(&Request::new(Library::template(S::NAME))).unwrap()
    }

    /// A game that is started again takes up whichever policy is drawn, as if it had always had it.
    pub fn a_mix_plays_each_game_as_the_member_that_it_draws(&self) {
        let library = Library::policies(&self.harness.registry().policies, S::NAME);
        let names = ["best", "random", "aggressive"];
        let policy = |name: &str| library.open(name).unwrap().1;
        let members = names.map(|name| Member { name: name.to_owned(), share: 1, policy: policy(name) });
        let template = self.template();
        for side in Side::BOTH {
            let mixed = template.with_policy(side, Node::mix(S::NAME, members.iter().cloned())).unwrap();
            let setup = mixed.setup().unwrap();
            let mut game = setup.game(PlayoutKey::new(9, 9));
            let mut drawn = BTreeSet::new();
            for playout in 0..PLAYOUTS {
                let key = PlayoutKey::new(1, playout);
                let name = setup.drawn(side, key).unwrap();
                drawn.insert(name);
                game.restart(key);
                game.play_out().unwrap();
                let alone = template.with_policy(side, policy(name)).unwrap().replay(1, playout, false);
                assert_eq!(game.outcome().row, alone.row, "{name} in playout {playout}");
            }
            assert_eq!(drawn.len(), names.len());
        }
    }

    /// At 0 a choice changes nothing, and at its ends it changes play in some scenario and breaks no rule.
    pub fn each_kind_of_choice_changes_play_within_the_rules(&self) {
        let mut offered = BTreeSet::new();
        let mut telling = BTreeSet::new();
        for scenario in self.typed_scenarios().into_iter().filter(|scenario| scenario.playouts >= 10) {
            let simulation = self.harness.load(&scenario.request).unwrap();
            let batch = Batch::new(scenario.playouts).with_audit(true);
            let plain = simulation.run(&batch).unwrap().fingerprint;
            for side in Side::BOTH {
                let choices = simulation.setup().unwrap().board().choices(side);
                for kind in choices.iter().map(|choice| choice.kind).collect::<BTreeSet<_>>() {
                    // Neighbours go opposite ways, as only their difference may matter.
                    let play = |value: i32| {
                        let mut policy = simulation.inputs().policies[side].1.clone();
                        let own = choices.iter().filter(|choice| choice.kind == kind);
                        for (choice, sign) in own.zip([1, -1].into_iter().cycle()) {
                            let path = format!("choices.{}.{kind}.{}", scenario.sides[side], choice.subject);
                            policy.retune(&path, &(sign * value).to_string()).unwrap();
                        }
                        let summary = simulation.with_policy(side, policy).unwrap().run(&batch).unwrap();
                        assert_eq!(summary.refused_orders[side as usize], 0);
                        summary.fingerprint
                    };
                    assert_eq!(play(0), plain);
                    offered.insert((side as usize, kind));
                    if [Choice::MOST, -Choice::MOST].map(play) != [plain.clone(), plain.clone()] {
                        telling.insert((side as usize, kind));
                    }
                }
            }
        }
        assert!(!offered.is_empty());
        assert_eq!(telling, offered);
    }
}
