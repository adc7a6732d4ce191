//! Any legal order, at random.

use crate::board::Traits;
use crate::orders::{Attack, Barrage, Order, Placement, Route, Shot, Step, Task};
use crate::units::{UnitId, Units};
use crate::view::{Gait, Manner, March, Pace, Policy, View};
use sandtable_core::Dice;
use sandtable_geometry::hex::{Cell, Dir};

#[derive(Clone)]
pub struct Random;

/// One of some items, each as likely.
fn any<T>(items: impl IntoIterator<Item = T>, dice: &mut Dice) -> Option<T> {
    items
        .into_iter()
        .zip(1..)
        .fold(None, |kept, (item, count)| if dice.below(count) == 0 { Some(item) } else { kept })
}

/// A walk that ends where it may. It does each kind of work at most once, and then stops, as the table has changed.
fn wander(view: View, unit: UnitId, pace: Pace, dice: &mut Dice) -> (Route, March) {
    let mut march = view.march(unit, pace);
    let mut route = Route::new();
    let mut kept = (0, march);
    let start = march.at;
    while !route.is_full() && !dice.chance(10) {
        let work = [Step::Dismount, Step::Entrench, Step::CutWire, Step::LaySmoke].into_iter();
        let work = work.chain(Dir::ALL.map(Step::Push)).chain(view.spot(march.at).units().map(Step::Mount));
        let steps = Dir::ALL.into_iter().filter(|&dir| view.board.step(march.at, dir) != start).map(Step::Go);
        let steps = steps.chain(work.filter(|&step| {
            pace == Pace::Advance && !matches!(step, Step::Mount(_) if route.contains(&Step::Dismount))
                || step == Step::Dismount
        }));
        let Some((step, next)) = any(steps.filter_map(|step| Some((step, view.stride(march, step)?))), dice)
        else {
            break;
        };
        march = next;
        route.push(step);
        kept = if view.can_stop(&march) { (route.len(), march) } else { kept };
        if !matches!(step, Step::Go(_) | Step::Dismount) {
            break;
        }
    }
    route.truncate(kept.0);
    (route, kept.1)
}

fn shots(view: View, targets: Units, rapid: bool) -> impl Iterator<Item = Shot> {
    let kinds = [(false, false), (false, true), (true, false), (true, true)];
    targets
        .of(view.side.enemy())
        .flat_map(move |target| kinds.map(|(suppressive, long)| Shot { target, suppressive, long, rapid }))
}

/// A legal attack by `lead` on one of `targets`, which each of `others` that can joins half of the time.
fn attack(
    view: View,
    lead: UnitId,
    targets: Units,
    others: Units,
    manner: Manner,
    dice: &mut Dice,
) -> Option<Attack> {
    let rapid = manner == Manner::OpFire && view.is(lead, Traits::MACHINE_GUN) && dice.chance(50);
    let is_legal = |attack: &Attack| view.attack_dice(attack, manner).is_some();
    let alone = any(
        shots(view, targets, rapid).map(|shot| Attack { lead, supports: Units::NONE, shot }).filter(is_legal),
        dice,
    )?;
    let others = view.lookouts(view.side, view.at(alone.shot.target), others).of(view.side);
    Some(Attack {
        supports: others
            .filter(|&other| is_legal(&Attack { supports: Units::only(other), ..alone }) && dice.chance(25))
            .collect(),
        ..alone
    })
}

fn order(view: View, unit: UnitId, dice: &mut Dice) -> Option<Order> {
    let profile = view.profile(unit);
    let cell = view.at(unit);
    let enemy = view.side.enemy();
    let stands = view.ours().on_map.has(unit);
    let is_ready = view.is_ready(unit);
    let seen = |cell| view.lookouts(enemy, cell, view.exposed());
    match dice.below(8) {
        0 if view.can_concentrate(unit) => {
            attack(view, unit, seen(cell), view.ours().fresh, Manner::Concentrated, dice).map(Order::Fire)
        }
        1 if view.can_concentrate(unit) && profile.is(Traits::MORTAR) => {
            let suppressive = dice.chance(50);
            let barrages = view.exposed().of(enemy).map(|foe| Barrage {
                lead: unit,
                supports: Units::NONE,
                cell: view.at(foe),
                suppressive,
            });
            any(barrages.filter(|barrage| view.barrage_dice(barrage).is_some()), dice).map(Order::Barrage)
        }
        1 if is_ready && stands && !profile.is(Traits::STATIC) => {
            let shot = attack(view, unit, seen(cell), Units::NONE, Manner::Moving, dice)?.shot;
            let (route, _) = wander(view, unit, Pace::Fighting, dice);
            Some(Order::FireAndMove { unit, route, shot, fires_first: true })
        }
        2 if is_ready && !profile.is(Traits::VEHICLE | Traits::HEAVY_WEAPON) => {
            let (route, end) = wander(view, unit, Pace::Fighting, dice);
            let is_able = !end.is(Gait::ABOARD | Gait::SNAGGED) && view.assault_dice(unit, end.at, false) > 0;
            let cells = Dir::ALL
                .map(|dir| view.board.step(end.at, dir))
                .into_iter()
                .filter(|&cell| is_able && view.can_assault(cell) && view.can_storm(end.at, cell));
            any(cells, dice).map(|cell| Order::Assault {
                unit,
                route,
                cell,
                supports: Units::NONE,
                advance: Units::only(unit),
            })
        }
        3 if view.can_watch(unit) && dice.chance(30) => Some(Order::OpFire(unit)),
        4 if stands => {
            let others = view.spot(cell).units().flat_map(|other| {
                Dir::ALL.map(|dir| Task::Haul(other, dir)).into_iter().chain([Task::Heal(other)])
            });
            let tasks = [Task::Dig, Task::LayWire, Task::Disarm, Task::Build]
                .into_iter()
                .chain((0..view.board.stakes.bridges.len()).map(Task::Demolish));
            any(tasks.chain(others).filter(|&task| view.can_do(unit, task)), dice)
                .map(|task| Order::Special(unit, task))
        }
        5 | 6 if is_ready => Some(wander(view, unit, Pace::Advance, dice).0)
            .filter(|route| !route.is_empty())
            .map(|route| Order::Advance { unit, route }),
        _ => None,
    }
}

impl Policy for Random {
    fn place(&mut self, view: View, unit: UnitId, dice: &mut Dice) -> Option<Placement> {
        if view.must_mount(unit) {
            return any(view.carriers(unit), dice).map(Placement::Aboard);
        }
        let zone = view.board.roster.zone(unit);
        let is_open = |&cell: &Cell| view.can_place(unit, Placement::At(cell));
        let cell = (0..8)
            .filter_map(|_| dice.pick(zone))
            .find(is_open)
            .or_else(|| any(zone.iter().copied().filter(is_open), dice))?;
        Some(
            Some(Placement::Concealed(cell))
                .filter(|&hidden| view.can_place(unit, hidden) && dice.chance(50))
                .unwrap_or(Placement::At(cell)),
        )
    }

    fn watch(&mut self, view: View, dice: &mut Dice) -> Units {
        view.ours().on_map.of(view.side).filter(|&unit| view.can_watch(unit) && dice.chance(20)).collect()
    }

    fn act(&mut self, view: View, dice: &mut Dice) -> Order {
        if dice.chance(5) {
            let card = any(view.playable(), dice).and_then(|card| {
                let cells = view.exposed().of(view.side.enemy()).map(|enemy| view.at(enemy));
                any(cells.filter(|&cell| view.can_aim(card, cell)), dice)
                    .map(|cell| Order::Card { card, cell })
            });
            let lifts =
                view.spans().iter().flat_map(|span| Dir::ALL.map(|dir| (span.truck, Task::Lift(dir))));
            let lift = any(lifts.filter(|&(truck, task)| view.can_do(truck, task)), dice)
                .map(|(truck, task)| Order::Special(truck, task));
            if let Some(order) = any(card.into_iter().chain(lift), dice) {
                return order;
            }
        }
        let fresh = view.ours().fresh;
        let Some(unit) = fresh.of(view.side).nth(dice.below(fresh.len()) as usize) else {
            return Order::Pass;
        };
        (0..8).find_map(|_| order(view, unit, dice)).unwrap_or(Order::Rest(unit))
    }

    fn op_fire(&mut self, view: View, mover: UnitId, watchers: Units, dice: &mut Dice) -> Option<Attack> {
        let lead = any(watchers.of(view.side), dice).filter(|_| dice.chance(50))?;
        attack(view, lead, Units::only(mover), watchers, Manner::OpFire, dice)
    }

    fn refuge(&mut self, _: View, _: UnitId, choices: &[Cell], dice: &mut Dice) -> Cell {
        dice.pick(choices).unwrap_or_default()
    }

    fn bid(&mut self, view: View, dice: &mut Dice) -> u16 {
        dice.below(u32::from(view.ours().command) + 1) as u16
    }

    fn deck(&mut self, _: View, choices: &[usize], dice: &mut Dice) -> usize {
        dice.pick(choices).unwrap_or(0)
    }
}
