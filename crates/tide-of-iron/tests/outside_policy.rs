//! Policies from another crate, through the public API alone.

use sandtable_core::{Dice, MakePolicy, Side};
use sandtable_input::{PlugIn, Request};
use sandtable_testkit::{Batch, Harness, Simulation, Summary};
use sandtable_tide_of_iron::{
    Attack, Barrage, Cell, Dir, Manner, Order, Pace, Placement, Policy, Route, Shot, Step, Task, TideOfIron,
    UnitId, Units, View,
};

static HARNESS: Harness<TideOfIron> = Harness::new(sandtable_tide_of_iron::entry);

const SCENARIO: &str = "market-garden/bridge-too-far";
const SIDES: [&str; 2] = ["allied", "german"];
const PLAYOUTS: u64 = 8;

fn audited(side: &str, threads: usize, maker: Box<MakePolicy<TideOfIron>>) -> Summary {
    let mut registry = HARNESS.registry().clone();
    registry.plug_ins.push(PlugIn::new::<TideOfIron>("outside", maker));
    let simulation = Simulation::load(&Request::new(SCENARIO).policy(side, "outside"), &registry).unwrap();
    simulation.run(&Batch::new(PLAYOUTS).with_audit(true).with_threads(threads)).unwrap()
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
    let best = HARNESS.audited(&Request::new(SCENARIO), PLAYOUTS);
    for side in SIDES {
        assert_eq!(
            audited(side, 2, Box::new(|start| Box::new(Absent(start.best)))).fingerprint,
            best.fingerprint
        );
    }
}

fn any<T>(items: impl IntoIterator<Item = T>, dice: &mut Dice) -> Option<T> {
    let items: Vec<T> = items.into_iter().collect();
    let at = dice.below(items.len() as u32);
    items.into_iter().nth(at as usize)
}

fn alone(lead: UnitId, target: UnitId) -> Attack {
    Attack { lead, supports: Units::NONE, shot: Shot { target, ..Shot::default() } }
}

/// Makes every decision itself, and checks each with its view.
#[derive(Clone)]
struct Careful;

impl Careful {
    fn order(view: View, unit: UnitId, dice: &mut Dice) -> Option<Order> {
        let is_legal = |attack: &Attack| view.attack_dice(attack, Manner::Concentrated).is_some();
        let attack = view.enemies().map(|target| alone(unit, target)).find(is_legal);
        let assault = view.moves(unit, Pace::Fighting).into_iter().find_map(|end| {
            let mut beside = Dir::ALL.into_iter().filter_map(|dir| view.neighbour(end.cell, dir));
            let cell = beside.find(|&cell| view.can_assault_after(unit, &end.route, cell))?;
            Some(Order::Assault {
                unit,
                route: end.route,
                cell,
                supports: Units::NONE,
                advance: Units::only(unit),
            })
        });
        let goal = view.objectives().last()?.cell;
        let nearest =
            view.moves(unit, Pace::Advance).into_iter().min_by_key(|end| view.distance(end.cell, goal));
        let tasks =
            (0..view.bridges().count()).map(Task::Demolish).chain([Task::Dig, Task::Disarm, Task::Build]);
        let orders = [
            attack.filter(|_| view.can_concentrate(unit)).map(Order::Fire),
            assault,
            nearest.map(|end| Order::Advance { unit, route: end.route }),
            any(tasks.filter(|&task| view.can_do(unit, task)), dice).map(|task| Order::Special(unit, task)),
        ];
        any(orders.into_iter().flatten(), dice)
    }
}

impl Policy for Careful {
    fn place(&mut self, view: View, unit: UnitId, dice: &mut Dice) -> Option<Placement> {
        let hexes =
            view.zone(unit).iter().flat_map(|&cell| [Placement::At(cell), Placement::Concealed(cell)]);
        let all = hexes.chain(view.carriers(unit).map(Placement::Aboard));
        any(all.filter(|&placement| view.can_place(unit, placement)), dice)
    }

    fn watch(&mut self, view: View, dice: &mut Dice) -> Units {
        view.friends().filter(|&unit| view.can_watch(unit) && dice.chance(30)).collect()
    }

    fn act(&mut self, view: View, dice: &mut Dice) -> Order {
        for card in view.playable() {
            let mut cells = view.enemies().filter_map(|enemy| view.unit(enemy)?.cell);
            if let Some(cell) = cells.find(|&cell| view.can_aim(card, cell)) {
                return Order::Card { card, cell };
            }
        }
        match view.friends().find(|&unit| view.is_ready(unit)) {
            Some(unit) => Careful::order(view, unit, dice).unwrap_or(Order::Rest(unit)),
            None => Order::Pass,
        }
    }

    fn op_fire(&mut self, view: View, mover: UnitId, watchers: Units, _: &mut Dice) -> Option<Attack> {
        let mut attacks = watchers.of(view.side()).map(|lead| alone(lead, mover));
        attacks.find(|attack| view.attack_dice(attack, Manner::OpFire).is_some())
    }

    fn refuge(&mut self, view: View, _: UnitId, choices: &[Cell], _: &mut Dice) -> Cell {
        *choices.iter().max_by_key(|&&cell| view.hex(cell).unwrap().cover).unwrap()
    }

    fn bid(&mut self, view: View, _: &mut Dice) -> u16 {
        view.command(view.side()) / 2
    }

    fn deck(&mut self, _: View, choices: &[usize], _: &mut Dice) -> usize {
        choices[0]
    }
}

#[test]
fn a_policy_with_no_fallback_plays_within_the_rules_on_any_thread() {
    for (side, enemy) in SIDES.into_iter().zip(SIDES.into_iter().rev()) {
        let [one, two] = [1, 2].map(|threads| audited(side, threads, Box::new(|_| Box::new(Careful))));
        assert_eq!(one.fingerprint, two.fingerprint);
        assert_eq!(one.refused_orders[side], 0);
        assert!(one.steps_lost[enemy].mean > 10.0, "it fights");
    }
}

/// Places no op fire and takes half of the actions itself, so that `best` is not asked at every turn.
#[derive(Clone)]
struct Interfering<'a>(Box<dyn Policy + 'a>);

impl Policy for Interfering<'_> {
    fn fallback(&mut self) -> &mut dyn Policy {
        &mut *self.0
    }

    fn watch(&mut self, _: View, _: &mut Dice) -> Units {
        Units::NONE
    }

    fn act(&mut self, view: View, dice: &mut Dice) -> Order {
        let is_gun = |&unit: &UnitId| view.is_ready(unit) && view.unit(unit).unwrap().has_heavy_weapon;
        match view.friends().find(is_gun).filter(|_| dice.chance(50)) {
            Some(unit) => Order::Rest(unit),
            None => self.0.act(view, dice),
        }
    }
}

#[test]
fn best_still_plans_and_gives_legal_orders_when_it_is_asked_only_now_and_then() {
    let [allied, german] =
        SIDES.map(|side| audited(side, 1, Box::new(|start| Box::new(Interfering(start.best)))));
    assert_eq!([allied.refused_orders["allied"], german.refused_orders["german"]], [0, 0]);
    assert!(allied.metrics["xxx_corps_advance"].mean > 8.0, "the column starts within 6 hexes of the edge");
}

/// Gives orders with no regard to the rules, or even to the map and the order of battle.
#[derive(Clone)]
struct Careless;

fn any_unit(side: Side, view: View, dice: &mut Dice) -> UnitId {
    let units: Units = if dice.chance(80) { view.friends().collect() } else { view.enemies().collect() };
    any(units.of(side), dice).unwrap_or_default()
}

fn any_cell(view: View, dice: &mut Dice) -> Cell {
    any(view.cells(), dice).filter(|_| dice.chance(80)).unwrap_or(Cell(u16::MAX))
}

impl Policy for Careless {
    fn place(&mut self, view: View, unit: UnitId, dice: &mut Dice) -> Option<Placement> {
        if dice.chance(80) {
            Careful.place(view, unit, dice)
        } else {
            Some(Placement::At(any_cell(view, dice)))
        }
    }

    fn watch(&mut self, view: View, dice: &mut Dice) -> Units {
        view.friends().filter(|_| dice.chance(20)).chain(view.enemies().take(1)).collect()
    }

    fn act(&mut self, view: View, dice: &mut Dice) -> Order {
        let ready = any(view.friends().filter(|&unit| view.is_ready(unit)), dice);
        let unit = ready.unwrap_or_else(|| any_unit(view.side(), view, dice));
        let other = any_unit(Side::BOTH[dice.below(2) as usize], view, dice);
        let cell = any_cell(view, dice);
        let dir = Dir::ALL[dice.below(6) as usize];
        let steps = [
            Step::Go(dir),
            Step::Go(dir),
            Step::Push(dir),
            Step::Mount(other),
            Step::Dismount,
            Step::Entrench,
        ];
        let route: Route = (0..dice.below(5)).filter_map(|_| dice.pick(&steps)).collect();
        let supports = if dice.chance(50) { Units::only(other) } else { Units::NONE };
        let attack = Attack { supports, ..alone(unit, other) };
        let tasks =
            [Task::Heal(other), Task::Haul(other, dir), Task::Demolish(9), Task::Build, Task::Lift(dir)];
        match dice.below(7) {
            0 => Order::Advance { unit, route },
            1 => Order::Fire(attack),
            2 => Order::Barrage(Barrage { lead: unit, supports, cell, suppressive: true }),
            3 => Order::FireAndMove { unit, route, shot: attack.shot, fires_first: dice.chance(50) },
            4 => Order::Assault { unit, route, cell, supports, advance: supports },
            5 => Order::Special(unit, dice.pick(&tasks).unwrap()),
            _ if dice.chance(10) => Order::Card { card: dice.below(256) as u8, cell },
            _ => Order::OpFire(unit),
        }
    }

    fn op_fire(&mut self, view: View, mover: UnitId, _: Units, dice: &mut Dice) -> Option<Attack> {
        Some(alone(any_unit(view.side(), view, dice), mover))
    }

    fn refuge(&mut self, view: View, _: UnitId, _: &[Cell], dice: &mut Dice) -> Cell {
        any_cell(view, dice)
    }

    fn bid(&mut self, _: View, _: &mut Dice) -> u16 {
        u16::MAX
    }

    fn deck(&mut self, _: View, _: &[usize], _: &mut Dice) -> usize {
        usize::MAX
    }
}

/// No policy can be stuck: each order spends a unit, a card or command, or else ends the side's round.
#[test]
fn illegal_orders_are_refused_and_counted_and_break_no_rule() {
    for (side, enemy) in SIDES.into_iter().zip(SIDES.into_iter().rev()) {
        let summary = audited(side, 1, Box::new(|_| Box::new(Careless)));
        assert!(summary.refused_orders[side] > 10 * PLAYOUTS);
        assert_eq!(summary.refused_orders[enemy], 0);
    }
}
