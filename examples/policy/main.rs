//! Policies in Rust, one for each system, each against the built-in `best`: `cargo run --release --example policy`.

mod ancients;
mod chain_of_command;
mod firestorm;
mod lightning_war;
mod tcs;
mod tide_of_iron;

use sandtable::{Batch, Catalog, Error, Request};

/// A scenario, the side that our policy plays in it, and that policy's name.
const MATCHES: [[&str; 3]; 6] = [
    ["raging-storm/fighting-micks", "german", tcs::NAME],
    ["overlord/us-sector", "allied", firestorm::NAME],
    ["market-garden/bridge-too-far", "german", tide_of_iron::NAME],
    ["uman/river-crossing", "german", chain_of_command::NAME],
    ["lightning-war/fire-support", "defender", lightning_war::NAME],
    ["ancients/marathon", "bottom", ancients::NAME],
];

fn catalog() -> Catalog {
    Catalog::new()
        .with_policy(tcs::NAME, tcs::make)
        .with_policy(firestorm::NAME, firestorm::make)
        .with_policy(tide_of_iron::NAME, tide_of_iron::make)
        .with_policy(chain_of_command::NAME, chain_of_command::make)
        .with_policy(lightning_war::NAME, lightning_war::make)
        .with_policy(ancients::NAME, ancients::make)
}

fn main() -> Result<(), Error> {
    let catalog = catalog();
    for [scenario, side, ours] in MATCHES {
        for policy in ["best", ours] {
            let summary =
                catalog.load(&Request::new(scenario).policy(side, policy))?.run(&Batch::new(2000))?;
            let wins = summary.outcomes[side];
            let [rate, low, high] = [wins.rate, wins.low, wins.high].map(|fraction| 100.0 * fraction);
            let refused = summary.refused_orders[side];
            println!(
                "{scenario}, {side} {policy}: wins {rate:.1}% ({low:.1} to {high:.1}), {refused} illegal orders"
            );
        }
    }
    Ok(())
}

#[test]
fn each_policy_plays_its_own_game_within_the_rules() {
    for [scenario, side, ours] in MATCHES {
        let [best, own] = ["best", ours].map(|policy| {
            let simulation = catalog().load(&Request::new(scenario).policy(side, policy)).unwrap();
            simulation.run(&Batch::new(20).with_audit(true)).unwrap()
        });
        assert!(own.fingerprint != best.fingerprint && own.refused_orders[side] == 0, "{ours}");
    }
}
