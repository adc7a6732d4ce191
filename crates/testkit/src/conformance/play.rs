//! Whole playouts: they repeat, keep the rules, use every rule, allocate nothing, and reward good play.

use super::{Conformance, Contest};
use crate::changed;
use sandtable_core::{PlayoutKey, Side, System, Tally};
use sandtable_input::{Request, Setup};
use sandtable_study::runner::Batch;
use sandtable_study::{Mean, Summary};
use std::collections::BTreeMap;

/// The allocations in some playouts and their tallying, from the very first of a new game.
pub(super) fn allocations(setup: &Setup, playouts: u64, audit: bool) -> u64 {
    let mut game = setup.game(PlayoutKey::new(1, 0));
    let mut tally = Tally::new(setup.layout());
    let counted = allocation_counter::measure(|| {
        for playout in 0..playouts {
            game.restart(PlayoutKey::new(1, playout));
            if audit {
                game.audit();
            }
            game.play_out().unwrap();
            tally.add(setup.layout(), playout, game.outcome()).unwrap();
        }
    });
    counted.count_total
}

/// Whether the first side does clearly better in `good` than in `bad`: by 10 points of score, or where the odds
/// are pinned, by its VP or by the losses of both sides.
fn is_clearly_better(good: &Summary, bad: &Summary) -> bool {
    let is_above = |high: &Mean, low: &Mean| high.low > low.high;
    let is_pinned = |summary: &Summary| !(0.1..=0.9).contains(&summary.score.value);
    let by_losses = is_above(&bad.steps_lost[0], &good.steps_lost[0])
        && is_above(&good.steps_lost[1], &bad.steps_lost[1]);
    let by_score = good.score.value - bad.score.value >= 0.1 && good.score.low > bad.score.high;
    by_score || is_pinned(good) && is_pinned(bad) && (is_above(&good.vp, &bad.vp) || by_losses)
}

impl<S: System> Conformance<S> {
    /// A replay starts from a new game and is watched, and a batch reuses one game for each thread.
    pub fn a_playout_is_the_same_on_any_thread_after_any_other_and_in_a_replay(&self) {
        let policies = self.policies();
        for (at, scenario) in self.scenarios().iter().enumerate() {
            let other = policies[at % policies.len()].as_str();
            for pair in [["best", "best"], [other, "random"]] {
                let simulation = self.harness.load(&scenario.played_by(pair)).unwrap();
                let replayed = (0..scenario.playouts)
                    .map(|playout| simulation.replay(1, playout, false).row.hash(playout));
                let fingerprint = simulation.run(&Batch::new(scenario.playouts)).unwrap().fingerprint;
                assert_eq!(
                    fingerprint,
                    format!("{:016x}", replayed.fold(0, u64::wrapping_add)),
                    "{:?}",
                    scenario.request
                );
            }
        }
        let template = self.harness.load(&self.scenarios()[0].request).unwrap();
        let on = |threads| template.run(&Batch::new(160).with_threads(threads)).unwrap().fingerprint;
        assert_eq!(on(1), on(3));
    }

    /// The audit finds no breach, and no order is refused.
    pub fn every_policy_plays_every_scenario_within_the_rules(&self) {
        let policies = self.policies();
        for scenario in self.scenarios() {
            for (first, second) in policies.iter().zip(policies.iter().cycle().skip(1)) {
                self.harness.audited(&scenario.played_by([first, second]), scenario.playouts);
            }
            for variant in &scenario.variants {
                self.harness.audited(&scenario.request.clone().variant(variant), 3);
            }
        }
    }

    /// No rule is dead, and the manual names each by its id.
    pub fn every_special_rule_takes_effect_and_is_in_the_manual(&self) {
        let mut counts = BTreeMap::new();
        for (request, playouts) in (self.coverage)() {
            for (id, rate) in self.harness.audited(&request, playouts).rules {
                *counts.entry(id).or_insert(0) += rate.count;
            }
        }
        let lacking =
            counts.iter().filter(|&(id, &count)| count == 0 || !self.page.contains(&format!("`{id}`")));
        assert_eq!(lacking.collect::<Vec<_>>(), [], "dead, or not in the manual");
        assert_eq!(counts.len(), self.rules);
    }

    /// Under any policy, and with any variant. The counter is shown to work on an audit, which does allocate.
    pub fn no_playout_allocates(&self) {
        let scenarios = self.scenarios();
        for scenario in &scenarios {
            let varied = scenario.variants.iter().map(|variant| scenario.request.clone().variant(variant));
            let policies = self.policies();
            for request in policies.iter().map(|policy| scenario.played_by([policy, policy])).chain(varied) {
                let simulation = self.harness.load(&request).unwrap();
                assert_eq!(
                    allocations(simulation.setup().unwrap(), scenario.playouts, false),
                    0,
                    "{request:?}"
                );
            }
        }
        let template = self.harness.load(&scenarios[0].request).unwrap();
        assert!(allocations(template.setup().unwrap(), 1, true) > 0);
    }

    /// Each side in turn is `random` and then `best`, against the same `best` enemy.
    pub fn best_beats_random_on_each_side(&self) {
        assert!(!self.contests.is_empty());
        for &Contest { scenario, changes, playouts } in self.contests {
            let request = changed(Request::new(scenario), changes);
            let sides = self.harness.resolve(&request).unwrap().header.sides;
            let play =
                |request: &Request| self.harness.load(request).unwrap().run(&Batch::new(playouts)).unwrap();
            let both = play(&request);
            let [first, second] =
                Side::BOTH.map(|side| play(&request.clone().policy(&sides[side], "random")));
            let figures = |summary: &Summary| format!("{:?}, {:?}", summary.score, summary.vp);
            assert!(
                is_clearly_better(&both, &first),
                "{scenario}: {} against {}",
                figures(&both),
                figures(&first)
            );
            assert!(
                is_clearly_better(&second, &both),
                "{scenario}: {} against {}",
                figures(&second),
                figures(&both)
            );
        }
    }
}
