//! Policies in Rust for Lightning War.
//!
//! Each turn a [`Policy`] is asked about every battery that could take a call, and may pick one of the calls that are
//! offered. The built-in `best` then deals with the batteries that are left to it, and makes all other choices: range
//! bands, posts, plans and counterbattery fire.

use super::board::{Batteries, Battery as Id, Line, Unit};
use super::orders::{Call, Order};
use super::spec::{Band, Exposure, Shell};
use super::view::{self, View};
use sandtable_core::Dice;
use sandtable_geometry::plane::Point;
use sandtable_input::PlugIn;

/// One side's artillery officer. A new one is made for each playout. His `dice` are his own, and not the game's.
pub trait Policy {
    /// The place in `choices` of what a battery does. The first leaves it to `best`, as does `None`.
    fn call(&mut self, _battery: &Battery, _choices: &[Choice], _dice: &mut Dice) -> Option<usize> {
        None
    }
}

/// One that is waiting for a call.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Battery<'a> {
    /// Its name in replays.
    pub name: &'a str,
    /// The id of its asset in the scenario.
    pub asset: &'a str,
    /// The turns of fire that it has left.
    pub ammunition: u32,
    /// The turns of the game that are left after this one.
    pub turns_left: u32,
}

/// One thing that a battery could do.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Choice {
    /// Whatever `best` would have it do.
    Proposal,
    /// It takes no call this turn.
    Hold,
    /// One turn of high explosive on an enemy force that is in sight.
    #[non_exhaustive]
    Fire {
        /// Metres east and north.
        aim: [i32; 2],
        /// The turns of the force's last move by which the aim leads it.
        lead: u32,
        /// The turns until the fire lands.
        delay: u32,
        /// The men and vehicles that are seen.
        steps: u32,
        /// They are in foxholes, or under a roof.
        is_dug_in: bool,
    },
}

fn calls(view: View, battery: Id) -> Vec<(Choice, Option<Call>)> {
    let mut all = vec![(Choice::Proposal, None), (Choice::Hold, None)];
    let batteries = Batteries::only(battery);
    view.sightings(view.callers(), |enemy| {
        for lead in if enemy.step == Point::default() { 0..=0 } else { 0..=6 } {
            let aim = enemy.at + enemy.step.scaled(lead, 1);
            let each = view.callers().iter().map(|caller| Call {
                batteries,
                caller,
                aim,
                shell: Shell::HighExplosive,
                converged: false,
                turns: 1,
            });
            let quickest =
                each.filter_map(|call| Some((call, view.accepts(call)?.1))).min_by_key(|&(_, delay)| delay);
            let is_dug_in = matches!(enemy.exposure, Exposure::Foxholes | Exposure::Roofed);
            all.extend(quickest.map(|(call, delay)| {
                (
                    Choice::Fire {
                        aim: [aim.x, aim.y],
                        lead: lead as u32,
                        delay: delay.into(),
                        steps: enemy.steps as u32,
                        is_dug_in,
                    },
                    Some(call),
                )
            }));
        }
    });
    all
}

/// What a [`PlugIn`] for this system holds.
pub type Maker = Box<dyn Fn() -> Box<dyn Policy> + Send + Sync>;

/// `best` itself, or a plug-in that has it to fall back on.
pub(super) fn seat<'a>(
    plug_in: Option<&'a PlugIn>,
    best: Box<dyn view::Policy + 'a>,
) -> Box<dyn view::Policy + 'a> {
    match plug_in.and_then(PlugIn::maker::<Maker>) {
        Some(maker) => {
            Box::new(Seat { maker, policy: None, best, unasked: Batteries::NONE, taken: Batteries::NONE })
        }
        None => best,
    }
}

struct Seat<'a> {
    maker: &'a Maker,
    policy: Option<Box<dyn Policy>>,
    best: Box<dyn view::Policy + 'a>,
    /// In this turn: those that the plug-in has yet to be asked about, and those that it has not left to `best`.
    unasked: Batteries,
    taken: Batteries,
}

impl view::Policy for Seat<'_> {
    fn start_playout(&mut self) {
        self.policy = None;
        self.best.start_playout();
    }

    fn start_turn(&mut self, view: View, dice: &mut Dice) {
        self.unasked = view.ready();
        self.taken = Batteries::NONE;
        self.best.start_turn(view, dice);
    }

    /// A choice that is not among those offered is an illegal order.
    fn order(&mut self, view: View, dice: &mut Dice) -> Option<Order> {
        while let Some(id) = self.unasked.first() {
            self.unasked.remove(id);
            let info = view.info(id);
            let (choices, calls): (Vec<_>, Vec<_>) = calls(view, id).into_iter().unzip();
            let battery = Battery {
                name: &info.name,
                asset: &view.army().guns.assets[info.asset].id,
                ammunition: view.ours().batteries[id].ammunition.into(),
                turns_left: (view.board().turns - view.turn()).into(),
            };
            let at = self.policy.get_or_insert_with(self.maker).call(&battery, &choices, dice).unwrap_or(0);
            self.taken |= Batteries::only(id).when(at > 0);
            match calls.get(at) {
                Some(None) => {}
                Some(Some(call)) => return Some(Order::Call(*call)),
                None => return Some(Order::Send(Unit(0), Point::new(-1, -1))),
            }
        }
        let without_taken = |order| match order {
            Order::Call(call) => Order::Call(Call { batteries: call.batteries - self.taken, ..call }),
            other => other,
        };
        std::iter::from_fn(|| self.best.order(view, dice))
            .map(without_taken)
            .find(|&order| view.may_order(order))
    }

    fn band(&mut self, view: View, battery: Id, dice: &mut Dice) -> Band {
        self.best.band(view, battery, dice)
    }

    fn post(&mut self, view: View, unit: Unit, dice: &mut Dice) -> Point {
        self.best.post(view, unit, dice)
    }

    fn plot(&mut self, view: View, dice: &mut Dice) -> Option<Line> {
        self.best.plot(view, dice)
    }

    fn replies(&mut self, view: View, able: Batteries, firing: u32, dice: &mut Dice) -> Batteries {
        self.best.replies(view, able, firing, dice)
    }
}
