//! The library, through its public API alone.

use sandtable::tcs::{Hq, Order};
use sandtable::{
    Batch, Catalog, Dice, Request, Summary, chain_of_command, firestorm, lightning_war, tcs, tide_of_iron,
};
use std::num::NonZeroUsize;

fn audited(catalog: &Catalog, request: Request, threads: usize) -> Summary {
    let mut batch = Batch::new(60);
    (batch.audit, batch.threads) = (true, NonZeroUsize::new(threads));
    catalog.load(&request).unwrap().run(&batch).unwrap()
}

struct Absent;
impl tcs::Policy for Absent {}
impl firestorm::Policy for Absent {}
impl tide_of_iron::Policy for Absent {}
impl chain_of_command::Policy for Absent {}
impl lightning_war::Policy for Absent {}

/// Tries every kind of order on every unit. With `checks` it gives only those that are legal.
struct Meddler {
    checks: bool,
    given: u32,
}

impl Meddler {
    fn meddle(&mut self, hq: &mut Hq) {
        let (objective, enemies) = (hq.objectives()[0].0, hq.units(hq.side().enemy()));
        for unit in hq.units(hq.side()).into_iter().chain(enemies.first().copied()) {
            let near = hq.around(unit.hex.unwrap_or(objective), if unit.hex.is_some() { 1 } else { 12 });
            let (Some(hex), ids) = (hq.dice().pick(&near), [unit.id]) else { continue };
            let target = enemies
                .iter()
                .filter_map(|enemy| enemy.hex)
                .min_by_key(|&enemy| hq.distance(hex, enemy))
                .unwrap_or(hex);
            let orders = [
                Order::Place(unit.id, hex),
                Order::Shell(0, unit.id, target),
                Order::Step(unit.id, hex),
                Order::Halt(unit.id),
                Order::Fire(&ids, target),
                Order::PointFire(&ids, target),
                Order::Assault(&ids, target),
                Order::Recover(unit.id),
            ];
            // What it remembers must not outlive the playout.
            self.given += 1;
            let order = orders[(self.given + hq.dice().below(3)) as usize % orders.len()];
            if !self.checks || hq.check(order).is_ok() {
                hq.order(order);
            }
        }
        hq.leave_to_best();
    }
}

impl tcs::Policy for Meddler {
    fn set_up(&mut self, hq: &mut Hq) {
        self.meddle(hq);
    }

    fn call_artillery(&mut self, hq: &mut Hq) {
        self.meddle(hq);
    }

    fn act(&mut self, hq: &mut Hq) {
        self.meddle(hq);
    }
}

impl firestorm::Policy for Meddler {
    fn attack(&mut self, choices: &[firestorm::Attack], dice: &mut Dice) -> Option<usize> {
        self.given += 1;
        Some((self.given + dice.below(9)) as usize % (choices.len() + usize::from(!self.checks)))
    }

    fn commit(
        &mut self,
        _: &firestorm::Attack,
        _: Option<i32>,
        choices: &[firestorm::Force],
        dice: &mut Dice,
    ) -> Option<usize> {
        Some(dice.below(choices.len() as u32 + u32::from(!self.checks)) as usize)
    }
}

impl tide_of_iron::Policy for Meddler {
    fn act(
        &mut self,
        _: &tide_of_iron::Unit,
        choices: &[tide_of_iron::Choice],
        dice: &mut Dice,
    ) -> Option<usize> {
        Some(dice.below(choices.len() as u32 + u32::from(!self.checks)) as usize)
    }
}

impl chain_of_command::Policy for Meddler {
    fn act(
        &mut self,
        _: &chain_of_command::Unit,
        choices: &[chain_of_command::Choice],
        dice: &mut Dice,
    ) -> Option<usize> {
        Some(dice.below(choices.len() as u32 + u32::from(!self.checks)) as usize)
    }
}

impl lightning_war::Policy for Meddler {
    fn call(
        &mut self,
        _: &lightning_war::Battery,
        choices: &[lightning_war::Choice],
        dice: &mut Dice,
    ) -> Option<usize> {
        Some(dice.below(choices.len() as u32 + u32::from(!self.checks)) as usize)
    }
}

#[test]
fn a_policy_in_rust_is_held_to_the_rules_and_to_its_seed() {
    let (careful, careless) = (|| Meddler { checks: true, given: 0 }, || Meddler { checks: false, given: 0 });
    let catalog = Catalog::new()
        .with_tcs_policy("absent", || Absent)
        .with_tcs_policy("careful", careful)
        .with_tcs_policy("careless", careless)
        .with_firestorm_policy("absent", || Absent)
        .with_firestorm_policy("careful", careful)
        .with_firestorm_policy("careless", careless)
        .with_tide_of_iron_policy("absent", || Absent)
        .with_tide_of_iron_policy("careful", careful)
        .with_tide_of_iron_policy("careless", careless)
        .with_chain_of_command_policy("absent", || Absent)
        .with_chain_of_command_policy("careful", careful)
        .with_chain_of_command_policy("careless", careless)
        .with_lightning_war_policy("absent", || Absent)
        .with_lightning_war_policy("careful", careful)
        .with_lightning_war_policy("careless", careless);
    for (scenario, side) in [
        ("raging-storm/fighting-micks", "german"),
        ("raging-storm/duke-of-boots", "british"),
        ("overlord/us-sector", "allied"),
        ("overlord/us-sector", "german"),
        ("market-garden/bridge-too-far", "allied"),
        ("uman/river-crossing", "soviet"),
        ("lightning-war/fire-support", "attacker"),
    ] {
        let run = |policy, threads| audited(&catalog, Request::new(scenario).policy(side, policy), threads);
        let (best, careful) = (run("best", 2), run("careful", 1));
        assert_eq!(run("absent", 2).fingerprint, best.fingerprint);
        assert_eq!(
            (&run("careful", 2).fingerprint, careful.refused_orders[side]),
            (&careful.fingerprint, 0),
            "{scenario}"
        );
        assert!(careful.fingerprint != best.fingerprint && careful.input_hash != best.input_hash);
        assert!(run("careless", 2).refused_orders[side] > 0);
    }
}

#[cfg(feature = "report")]
#[test]
fn the_frames_hold_the_playouts_that_the_summary_counts() {
    let frames =
        sandtable::load(&Request::new("overlord/us-sector")).unwrap().frames(&Batch::new(120)).unwrap();
    let wins = frames.playouts["winner"].str().unwrap().iter().filter(|&side| side == Some("allied")).count();
    assert_eq!((frames.playouts.height(), wins as u64), (120, frames.summary.outcomes["allied"].count));
    assert_eq!(frames.objectives.height(), frames.summary.objectives.len());
}
