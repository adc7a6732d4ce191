//! A policy in Rust for each built-in system, measured against `best`: `cargo run --release --example policy`.

use sandtable::tcs::{Hq, Order};
use sandtable::{
    Batch, Catalog, Dice, Error, Request, chain_of_command, firestorm, lightning_war, tcs, tide_of_iron,
};

/// Every unit that can fires on the biggest stack in range. `best` then moves those that have not fired.
struct MassedFire;

impl tcs::Policy for MassedFire {
    fn act(&mut self, hq: &mut Hq) {
        let mut enemies = hq.units(hq.side().enemy());
        enemies.sort_by_key(|enemy| std::cmp::Reverse(enemy.steps));
        for target in enemies.iter().filter_map(|enemy| enemy.hex) {
            let near = hq
                .units(hq.side())
                .into_iter()
                .filter(|unit| unit.hex.is_some_and(|hex| hq.distance(hex, target) <= 2));
            let firers: Vec<_> =
                near.map(|unit| unit.id).filter(|&id| hq.check(Order::Fire(&[id], target)).is_ok()).collect();
            if hq.check(Order::Fire(&firers, target)).is_ok() {
                hq.order(Order::Fire(&firers, target));
            }
        }
        hq.leave_to_best();
    }
}

/// Attacks where the odds are best, and leaves the choice of units to `best`.
struct LineOfLeastResistance;

impl firestorm::Policy for LineOfLeastResistance {
    fn attack(&mut self, choices: &[firestorm::Attack], _: &mut Dice) -> Option<usize> {
        (0..choices.len()).max_by_key(|&at| (choices[at].attack - choices[at].defence, choices[at].vp))
    }
}

/// Takes any shot with at least four more dice than its target has, and otherwise does as `best` would.
struct SureShots;

impl tide_of_iron::Policy for SureShots {
    fn act(
        &mut self,
        _: &tide_of_iron::Unit,
        choices: &[tide_of_iron::Choice],
        _: &mut Dice,
    ) -> Option<usize> {
        choices.iter().position(|choice| {
            matches!(choice, tide_of_iron::Choice::Fire { dice, defence, needs: ..6, suppressive: false, .. } if *dice >= defence + 4)
        })
    }
}

/// Fires on the most shaken enemy that it has ten dice for, and otherwise does as `best` would.
struct FinishThemOff;

impl chain_of_command::Policy for FinishThemOff {
    fn act(
        &mut self,
        _: &chain_of_command::Unit,
        choices: &[chain_of_command::Choice],
        _: &mut Dice,
    ) -> Option<usize> {
        let shock = |(at, choice): (usize, &chain_of_command::Choice)| match choice {
            chain_of_command::Choice::Fire { target, dice: 10.., .. } => Some((target.shock, at)),
            _ => None,
        };
        choices.iter().enumerate().filter_map(shock).max().map(|(_, at)| at)
    }
}

/// Fires on any moving force that its shells can reach by next turn, and otherwise does as `best` would.
struct SnapShots;

impl lightning_war::Policy for SnapShots {
    fn call(
        &mut self,
        _: &lightning_war::Battery,
        choices: &[lightning_war::Choice],
        _: &mut Dice,
    ) -> Option<usize> {
        choices.iter().position(|choice| {
            matches!(choice, lightning_war::Choice::Fire { delay: 1, lead: 1, is_dug_in: false, .. })
        })
    }
}

fn main() -> Result<(), Error> {
    let catalog = Catalog::new()
        .with_tcs_policy("massed-fire", || MassedFire)
        .with_firestorm_policy("least-resistance", || LineOfLeastResistance)
        .with_tide_of_iron_policy("sure-shots", || SureShots)
        .with_chain_of_command_policy("finish-them-off", || FinishThemOff)
        .with_lightning_war_policy("snap-shots", || SnapShots);
    for (scenario, side, ours) in [
        ("raging-storm/fighting-micks", "german", "massed-fire"),
        ("overlord/us-sector", "allied", "least-resistance"),
        ("market-garden/bridge-too-far", "german", "sure-shots"),
        ("uman/river-crossing", "german", "finish-them-off"),
        ("lightning-war/fire-support", "defender", "snap-shots"),
    ] {
        for policy in ["best", ours] {
            let summary =
                catalog.load(&Request::new(scenario).policy(side, policy))?.run(&Batch::new(2000))?;
            let (wins, refused) = (summary.outcomes[side], summary.refused_orders[side]);
            println!(
                "{scenario}, {side} {policy}: wins {:.1}% ({:.1} to {:.1}), {refused} illegal orders",
                100.0 * wins.rate,
                100.0 * wins.low,
                100.0 * wins.high
            );
        }
    }
    Ok(())
}
