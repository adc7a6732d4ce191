//! Policies from another crate, through the public API alone.

use sandtable_core::{Dice, MakePolicy};
use sandtable_input::{PlugIn, Request};
use sandtable_study::runner::Batch;
use sandtable_study::{Simulation, Summary};
use sandtable_tcs::{
    Dir, Draft, Hex, Hq, Marker, Mission, Order, Pace, Policy, SheetKind, Shell, Spotter, Tcs, View, Watch,
};
use sandtable_testkit::Harness;

static HARNESS: Harness<Tcs> = Harness::new(sandtable_tcs::entry);

const GAMES: [(&str, &str); 2] =
    [("raging-storm/fighting-micks", "german"), ("raging-storm/duke-of-boots", "british")];

fn load((scenario, side): (&str, &str), maker: Box<MakePolicy<Tcs>>) -> Simulation {
    let mut registry = HARNESS.registry().clone();
    registry.plug_ins.push(PlugIn::new::<Tcs>("ours", maker));
    Simulation::load(&Request::new(scenario).policy(side, "ours"), &registry).unwrap()
}

fn audited(simulation: &Simulation, threads: usize) -> Summary {
    simulation.run(&Batch::new(24).with_audit(true).with_threads(threads)).unwrap()
}

#[derive(Clone)]
struct Absent<'a>(Box<dyn Policy + 'a>);

impl Policy for Absent<'_> {
    fn fallback(&mut self) -> &mut dyn Policy {
        &mut *self.0
    }
}

/// Tries every kind of order on every unit, in every phase, and then lets `best` go on. If it `checks`, it gives
/// only those that are legal.
#[derive(Clone)]
struct Meddler<'a> {
    best: Box<dyn Policy + 'a>,
    checks: bool,
    /// What it remembers must not outlive the playout.
    given: u32,
}

impl Meddler<'_> {
    fn meddle(&mut self, hq: &mut Hq, dice: &mut Dice) {
        let side = hq.view().side();
        let enemies = hq.view().units(side.enemy());
        let objective = hq.view().objectives()[0].0;
        for listed in hq.view().units(side).into_iter().chain(enemies.first().copied()) {
            let view = hq.view();
            let near =
                view.around(listed.hex.unwrap_or(objective), if listed.hex.is_some() { 1 } else { 12 });
            let near = dice.pick(&near).unwrap();
            let target =
                enemies.iter().filter_map(|enemy| enemy.hex).min_by_key(|&enemy| view.distance(near, enemy));
            let is_wild = dice.chance(5);
            let cell = if is_wild { Hex(u16::MAX) } else { near };
            let target = target.filter(|_| !is_wild).unwrap_or(cell);
            let unit = listed.id;
            let force = if is_wild { u16::MAX } else { listed.force };
            let dir = dice.pick(&Dir::ALL).unwrap();
            let observer = Spotter::Unit(unit);
            let draft = Draft {
                kind: SheetKind::Attack,
                route: &[view.place_of(cell)],
                forces: &[force],
                reserves: &[],
                fails_at: 50,
                rally: None,
            };
            let orders = [
                Order::Place { unit, cell, moving: false },
                Order::LayMines(cell),
                Order::Join { force, area: 0 },
                Order::Draw(draft),
                Order::Implement(force),
                Order::Release { force, area: None },
                Order::Mission(Mission { battery: 0, battalion: false, shell: Shell::He, observer, target }),
                Order::LongShot { gun: 0, observer: None, target },
                Order::Enter { unit, cell, pace: Pace::CrossCountry },
                Order::Step { unit, dir, pace: Pace::CrossCountry },
                Order::Tow { unit, gun: unit, dir },
                Order::Halt(unit),
                Order::Exit(unit),
                Order::Fire { firers: &[unit], spotters: &[], target },
                Order::PointFire { firers: &[unit], target },
                Order::AtRoll { unit, target },
                Order::Mark { unit, spotter: unit, target, marker: Marker::Smoke },
                Order::Assault { units: &[unit], target },
                Order::Recover(unit),
                Order::Breach { unit, cell },
            ];
            self.given += 1;
            let order = orders[(self.given + dice.below(3)) as usize % orders.len()];
            if !self.checks || view.check(order).is_ok() {
                hq.order(order);
            }
        }
    }
}

impl Policy for Meddler<'_> {
    fn fallback(&mut self) -> &mut dyn Policy {
        &mut *self.best
    }

    fn set_up(&mut self, hq: &mut Hq, dice: &mut Dice) {
        self.meddle(hq, dice);
        self.best.set_up(hq, dice);
    }

    fn command(&mut self, hq: &mut Hq, dice: &mut Dice) {
        self.meddle(hq, dice);
        self.best.command(hq, dice);
    }

    fn call_artillery(&mut self, hq: &mut Hq, dice: &mut Dice) {
        self.meddle(hq, dice);
        self.best.call_artillery(hq, dice);
    }

    fn act(&mut self, hq: &mut Hq, dice: &mut Dice) {
        self.meddle(hq, dice);
        self.best.act(hq, dice);
    }
}

/// Makes every decision itself: all its forces march on the first objective, and fire on what they meet.
#[derive(Clone)]
struct Marcher;

/// Gives the first of some orders that is legal, and says whether there was one.
fn try_orders<'a>(hq: &mut Hq, orders: impl IntoIterator<Item = Order<'a>>) -> bool {
    let legal = orders.into_iter().find(|&order| hq.view().check(order).is_ok());
    legal.map(|order| hq.order(order)).is_some()
}

fn enemy_hexes(view: View) -> Vec<Hex> {
    view.units(view.side().enemy()).iter().filter_map(|enemy| enemy.hex).collect()
}

impl Policy for Marcher {
    fn plot(&mut self, hq: &mut Hq, _: &mut Dice) {
        let target = hq.view().objectives()[0].0;
        try_orders(hq, [Order::Plot { battery: Some(0), target }]);
    }

    fn set_up(&mut self, hq: &mut Hq, dice: &mut Dice) {
        self.command(hq, dice);
        for unit in hq.view().units(hq.view().side()) {
            let hexes = hq.view().starting_hexes(unit.id);
            try_orders(hq, hexes.into_iter().map(|cell| Order::Place { unit: unit.id, cell, moving: true }));
        }
    }

    fn infiltrate(&mut self, hq: &mut Hq, dice: &mut Dice) {
        self.act(hq, dice);
    }

    fn command(&mut self, hq: &mut Hq, _: &mut Dice) {
        let idle =
            hq.view().forces().into_iter().filter(|force| force.sheet.is_none() && force.areas.is_empty());
        let forces: Vec<u16> = idle.map(|force| force.number).collect();
        let draft = Draft {
            kind: SheetKind::Attack,
            route: &[0],
            forces: &forces,
            reserves: &[],
            fails_at: 100,
            rally: None,
        };
        let drafts: Vec<_> = hq.view().sheets().iter().map(|sheet| Order::Implement(sheet.slot)).collect();
        try_orders(hq, drafts.into_iter().chain([Order::Draw(draft)]));
    }

    fn goes_first(&mut self, _: View, _: &mut Dice) -> bool {
        true
    }

    fn call_artillery(&mut self, hq: &mut Hq, _: &mut Dice) {
        for unit in hq.view().units(hq.view().side()) {
            let observer = Spotter::Unit(unit.id);
            let mission = |target| {
                Order::Mission(Mission { battery: 0, battalion: false, shell: Shell::He, observer, target })
            };
            try_orders(hq, enemy_hexes(hq.view()).into_iter().map(mission));
        }
    }

    fn act(&mut self, hq: &mut Hq, _: &mut Dice) {
        let goal = hq.view().objectives()[0].0;
        for unit in hq.view().units(hq.view().side()).into_iter().map(|unit| unit.id) {
            let firers = [unit];
            let fires = enemy_hexes(hq.view()).into_iter().map(|target| Order::Fire {
                firers: &firers,
                spotters: &[],
                target,
            });
            try_orders(hq, fires.chain([Order::Recover(unit)]));
            while let Some(here) = hq.view().look_at(unit).and_then(|unit| unit.hex) {
                let view = hq.view();
                let is_nearer =
                    |next| view.distance(next, goal) < view.distance(here, goal) && view.is_safe(next);
                let nearer =
                    Dir::ALL.into_iter().filter(|&dir| view.neighbour(here, dir).is_some_and(is_nearer));
                let steps: Vec<_> =
                    nearer.map(|dir| Order::Step { unit, dir, pace: Pace::CrossCountry }).collect();
                if !try_orders(hq, steps) {
                    break;
                }
            }
            try_orders(hq, [Order::Halt(unit)]);
        }
    }
}

#[derive(Clone)]
struct Stuck;

impl Policy for Stuck {
    fn plot(&mut self, hq: &mut Hq, _: &mut Dice) {
        loop {
            hq.order(Order::Watch(Watch::default()));
        }
    }
}

#[test]
fn a_policy_that_leaves_all_to_its_fallback_plays_as_best_does() {
    for game in GAMES {
        let ours = audited(&load(game, Box::new(|start| Box::new(Absent(start.best)))), 2);
        assert_eq!(ours.fingerprint, HARNESS.audited(&Request::new(game.0), 24).fingerprint);
    }
}

#[test]
fn a_policy_is_held_to_the_rules_and_to_its_seed() {
    for game @ (scenario, side) in GAMES {
        let meddler = |checks| {
            load(game, Box::new(move |start| Box::new(Meddler { best: start.best, checks, given: 0 })))
        };
        let careful = meddler(true);
        let summary = audited(&careful, 1);
        assert_eq!(summary.refused_orders[side], 0, "{scenario}");
        assert_eq!(summary.fingerprint, audited(&careful, 2).fingerprint);
        let best = HARNESS.audited(&Request::new(scenario), 24);
        assert!(summary.fingerprint != best.fingerprint && summary.input_hash != best.input_hash);
        assert!(audited(&meddler(false), 2).refused_orders[side] > 0);
    }
}

#[test]
fn a_policy_with_no_fallback_can_make_every_decision() {
    for game @ (_, side) in GAMES {
        let summary = audited(&load(game, Box::new(|_| Box::new(Marcher))), 2);
        assert_eq!(summary.refused_orders[side], 0);
        assert!(summary.metrics[&format!("rounds_fired_{side}")].mean > 0.0);
        assert!(summary.steps_lost.values().all(|lost| lost.mean > 0.0));
    }
}

#[test]
fn a_policy_that_gives_orders_without_end_is_an_error() {
    let error = load(GAMES[0], Box::new(|_| Box::new(Stuck))).run(&Batch::new(1)).err().unwrap();
    assert!(error.to_string().contains("stuck"), "{error}");
}
