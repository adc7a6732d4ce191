//! Proves with a counting allocator that a playout allocates nothing.

use sandtable_core::{Outcome, PlayoutKey, Tally};
use crate::{Catalog, Request};

/// The allocations in some playouts and their tallying, from the very first on a new table.
fn allocations(request: &Request, playouts: u64, audit: bool) -> u64 {
    let simulation = crate::load(request).unwrap();
    let (layout, mut table) = (simulation.game().layout(), simulation.game().table(audit));
    let (mut outcome, mut tally) = (Outcome::new(layout), Tally::new(layout));
    let counted = allocation_counter::measure(|| {
        for playout in 0..playouts {
            outcome.clear();
            table.play(PlayoutKey::new(1, playout), &mut outcome).unwrap();
            tally.add(layout, playout, &outcome).unwrap();
        }
    });
    counted.count_total
}

#[test]
fn no_playout_of_any_scenario_allocates_under_any_policy_or_with_its_variants() {
    let (registry, mut faults) = (Catalog::new().registry, Vec::new());
    for name in registry.scenarios.names() {
        let (plain, inputs) = (Request::new(&name), crate::catalog::resolve(&Request::new(&name)).unwrap());
        let playouts = (inputs.header.playouts / 500).clamp(3, 40);
        let mut requests: Vec<Request> =
            inputs.header.variants.iter().map(|(variant, _)| plain.clone().variant(variant)).collect();
        for policy in ["best", "cautious", "aggressive", "random"] {
            requests.push(
                inputs.header.sides.iter().fold(plain.clone(), |request, side| request.policy(side, policy)),
            );
        }
        let counts = requests.into_iter().map(|request| (allocations(&request, playouts, false), request));
        faults.extend(counts.filter(|&(count, _)| count > 0));
    }
    assert!(faults.is_empty(), "{faults:?}");
}

#[test]
fn the_counter_sees_those_of_an_audit() {
    assert!(allocations(&Request::new("raging-storm/fighting-micks"), 1, true) > 0);
}
