//! Policies from outside the crate, through the public API alone.

use sandtable_core::{Dice, PolicyStart};
use sandtable_input::{PlugIn, Request};
use sandtable_lightning_war::{
    Aim, Band, Batteries, Battery, Call, LightningWar, Line, Order, Point, Policy, Shell, Unit, View, entry,
};
use sandtable_testkit::{Batch, Harness, Simulation, Summary, changed};

static HARNESS: Harness<LightningWar> = Harness::new(entry);

const PLAYOUTS: u64 = 20;

type Make = for<'a> fn(PolicyStart<'a, LightningWar>) -> Box<dyn Policy + 'a>;

/// The attacker may plan in this scenario, so he has every kind of decision.
fn attack(make: Make, changes: &str, threads: usize) -> Result<Summary, String> {
    let mut registry = HARNESS.registry().clone();
    registry.plug_ins.push(PlugIn::new::<LightningWar>("outside", Box::new(make)));
    let request =
        changed(Request::new("lightning-war/prepared-attack").policy("attacker", "outside"), changes);
    let batch = Batch::new(PLAYOUTS).with_audit(true).with_threads(threads);
    Simulation::load(&request, &registry).unwrap().run(&batch).map_err(|error| error.to_string())
}

fn best() -> Summary {
    HARNESS.audited(&Request::new("lightning-war/prepared-attack"), PLAYOUTS)
}

fn call_on(view: View, battery: Battery, aim: Point) -> Option<Call> {
    let caller = view.battery(battery).caller.or(view.observers().first())?;
    Some(Call {
        batteries: Batteries::only(battery),
        caller,
        aim,
        shell: Shell::HighExplosive,
        converged: false,
        turns: 1,
    })
}

#[derive(Clone)]
struct Absent<'a>(Box<dyn Policy + 'a>);

impl Policy for Absent<'_> {
    fn fallback(&mut self) -> &mut dyn Policy {
        &mut *self.0
    }
}

#[test]
fn a_policy_that_leaves_all_to_its_fallback_plays_as_best() {
    let absent = attack(|start| Box::new(Absent(start.best)), "", 2).unwrap();
    assert_eq!(absent.fingerprint, best().fingerprint);
}

/// Makes every decision, and has no fallback.
#[derive(Clone, Default)]
struct Independent {
    /// What it remembers must not outlive the playout.
    lines: u8,
}

impl Policy for Independent {
    fn line_up(&mut self, _: View, _: Point, line: &mut [Unit], _: &mut Dice) {
        line.reverse();
    }

    fn band(&mut self, _: View, _: Battery, _: &mut Dice) -> Band {
        Band::Medium
    }

    fn post(&mut self, view: View, _: Unit, dice: &mut Dice) -> Point {
        view.start_zone().anywhere(dice)
    }

    fn plot(&mut self, view: View, dice: &mut Dice) -> Option<Line> {
        let report = view.reports().get(usize::from(self.lines))?;
        self.lines += 1;
        let line =
            Line::new(Batteries::only(view.batteries().pick(dice)?), Aim::Point(report.at), self.lines, 1);
        view.may_plot(line).then_some(line)
    }

    fn order(&mut self, view: View, dice: &mut Dice) -> Option<Order> {
        let mut aim = dice.pick(view.reports())?.at;
        view.sightings(view.callers(), |enemy| aim = enemy.at);
        let battery = view.ready().pick(dice)?;
        let order = match dice.below(20) {
            0 => Order::Displace(battery, Band::Short),
            1 => Order::Send(view.observers().pick(dice)?, view.start_zone().anywhere(dice)),
            _ => Order::Call(call_on(view, battery, aim)?),
        };
        view.may_order(order).then_some(order)
    }

    fn replies(&mut self, _: View, able: Batteries, _: u32, _: &mut Dice) -> Batteries {
        able.lowest()
    }
}

#[test]
fn a_policy_that_makes_every_decision_is_held_to_the_rules_and_to_its_seed() {
    let [alone, shared] =
        [1, 2].map(|threads| attack(|_| Box::new(Independent::default()), "", threads).unwrap());
    assert_eq!(alone.fingerprint, shared.fingerprint);
    assert_eq!(alone.refused_orders["attacker"], 0);
    assert!(alone.metrics["calls_attacker"].mean > 5.0);
    let best = best();
    assert!(alone.fingerprint != best.fingerprint && alone.input_hash != best.input_hash);
}

/// Gives each kind of illegal line and order once, and then leaves all to `best`.
#[derive(Clone)]
struct Careless<'a> {
    best: Box<dyn Policy + 'a>,
    lines: usize,
    orders: usize,
}

impl Policy for Careless<'_> {
    fn fallback(&mut self) -> &mut dyn Policy {
        &mut *self.best
    }

    fn plot(&mut self, view: View, dice: &mut Dice) -> Option<Line> {
        let sound = Line::new(view.batteries().lowest(), Aim::Counterbattery, 1, 1);
        let illegal = [
            Line { batteries: Batteries::ALL, ..sound },
            Line { aim: Aim::Force(0), ..sound },
            Line { turn: 200, turns: 200, ..sound },
            Line { after: Some(200), ..sound },
        ];
        self.lines += 1;
        illegal.get(self.lines - 1).copied().or_else(|| self.best.plot(view, dice))
    }

    fn order(&mut self, view: View, dice: &mut Dice) -> Option<Order> {
        if self.orders == 7 {
            return self.best.order(view, dice);
        }
        let battery = view.ready().first().unwrap();
        let sound = call_on(view, battery, view.table().centre()).unwrap();
        assert!(view.accepts(sound).is_some());
        let illegal = [
            Order::Call(Call { batteries: Batteries::NONE, ..sound }),
            Order::Call(Call { batteries: Batteries::ALL, ..sound }),
            Order::Call(Call { aim: Point::new(i32::MAX, i32::MIN), ..sound }),
            Order::Call(Call { turns: 0, ..sound }),
            Order::Call(Call { caller: Unit(sound.caller.0 + 64), ..sound }),
            Order::Send(Unit(sound.caller.0 + 64), sound.aim),
            Order::Displace(Battery(battery.0 + 64), Band::Long),
        ];
        self.orders += 1;
        Some(illegal[self.orders - 1])
    }
}

#[test]
fn illegal_lines_and_orders_are_counted_and_change_nothing() {
    let careless =
        attack(|start| Box::new(Careless { best: start.best, lines: 0, orders: 0 }), "", 2).unwrap();
    assert_eq!(careless.refused_orders["attacker"], (4 + 7) * PLAYOUTS);
    assert_eq!(careless.fingerprint, best().fingerprint);
}

/// Posts his observers off the board, and answers with batteries that he does not have.
#[derive(Clone)]
struct Astray<'a>(Box<dyn Policy + 'a>);

impl Policy for Astray<'_> {
    fn fallback(&mut self) -> &mut dyn Policy {
        &mut *self.0
    }

    fn post(&mut self, _: View, _: Unit, _: &mut Dice) -> Point {
        Point::new(-1, i32::MAX)
    }

    fn replies(&mut self, _: View, _: Batteries, _: u32, _: &mut Dice) -> Batteries {
        Batteries::ALL
    }
}

#[test]
fn illegal_posts_and_replies_are_counted() {
    let refused = |changes| {
        attack(|start| Box::new(Astray(start.best)), changes, 2).unwrap().refused_orders["attacker"]
    };
    let observers = 3;
    assert_eq!(refused("no-counterbattery"), observers * PLAYOUTS);
    assert!(refused("") > observers * PLAYOUTS);
}

#[derive(Clone, Copy, PartialEq)]
enum Rut {
    Lines,
    LegalOrders,
    IllegalOrders,
}

#[derive(Clone)]
struct Stuck<'a>(Box<dyn Policy + 'a>, Rut);

impl Policy for Stuck<'_> {
    fn fallback(&mut self) -> &mut dyn Policy {
        &mut *self.0
    }

    fn plot(&mut self, view: View, _: &mut Dice) -> Option<Line> {
        (self.1 == Rut::Lines).then(|| Line::new(view.batteries().lowest(), Aim::Counterbattery, 1, 1))
    }

    fn order(&mut self, view: View, _: &mut Dice) -> Option<Order> {
        let to = if self.1 == Rut::IllegalOrders { Point::new(-1, -1) } else { view.table().centre() };
        (self.1 != Rut::Lines).then_some(Order::Send(view.observers().first()?, to))
    }
}

#[test]
fn a_stuck_policy_is_an_error() {
    let makers: [Make; 3] = [
        |start| Box::new(Stuck(start.best, Rut::Lines)),
        |start| Box::new(Stuck(start.best, Rut::LegalOrders)),
        |start| Box::new(Stuck(start.best, Rut::IllegalOrders)),
    ];
    for make in makers {
        let error = attack(make, "", 1).unwrap_err();
        assert!(error.contains("stuck"), "{error}");
    }
}
