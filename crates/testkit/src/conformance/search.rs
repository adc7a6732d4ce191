//! What a system with a policy called `search` must do.

use super::Conformance;
use super::play::allocations;
use sandtable_core::{Searchable, Side};
use sandtable_study::runner::Batch;

impl<S: Searchable> Conformance<S> {
    /// With a small budget, on the template. It keeps the rules, repeats, allocates nothing, and is not just `best`.
    pub fn search_plays_within_the_rules_and_changes_some_choices(&self) {
        let scenario = self.scenarios().remove(0);
        let plain = self.harness.load(&scenario.request).unwrap();
        let searching = self.harness.resolve(&scenario.played_by(["search"; 2])).unwrap();
        for side in Side::BOTH {
            let mut policy = searching.policies[side].1.clone();
            policy.retune("search.playouts", "16").unwrap();
            let game = plain.with_policy(side, policy).unwrap();
            let batch = Batch::new(6).with_audit(true);
            let summary = game.run(&batch).unwrap();
            assert_eq!(summary.refused_orders.values().sum::<u64>(), 0);
            assert_ne!(summary.fingerprint, plain.run(&batch).unwrap().fingerprint);
            let replayed = (0..6).map(|playout| game.replay(1, playout, false).row.hash(playout));
            assert_eq!(summary.fingerprint, format!("{:016x}", replayed.fold(0, u64::wrapping_add)));
            assert_eq!(allocations(game.setup().unwrap(), 2, false), 0);
        }
    }
}
