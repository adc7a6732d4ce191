//! Policies in Rust for Tide of Iron.
//!
//! The built-in `best` decides which unit acts next, and proposes its action. A [`Policy`] may pick any other from
//! those offered. `best` makes all other choices: the set-up, op fire, retreats, command and cards.

use super::board::Traits;
use super::orders::{Attack, Order, Placement, Route, Shot, Step};
use super::units::{UnitId, Units};
use super::view::{self, Manner, Pace, View};
use sandtable_core::Dice;
use sandtable_geometry::hex::{Cell, Dir};
use sandtable_input::PlugIn;

/// One side's player. A new one is made for each playout. His `dice` are his own, and not the game's.
pub trait Policy {
    /// The place in `choices` of what a unit does. The first is what `best` would do, as is `None`.
    fn act(&mut self, _unit: &Unit, _choices: &[Choice], _dice: &mut Dice) -> Option<usize> {
        None
    }
}

/// A squad or vehicle on the map.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Unit<'a> {
    /// Its name in replays.
    pub name: &'a str,
    /// The id of its squad or vehicle in the scenario.
    pub kind: &'a str,
    /// The id of its force.
    pub force: &'a str,
    /// The number of its hex.
    pub hex: String,
    /// Its figures, or 1 for a vehicle.
    pub steps: u32,
    /// Guns are vehicles too.
    pub is_vehicle: bool,
}

/// One thing that a unit could do.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Choice<'a> {
    /// What `best` proposes.
    Proposal,
    /// Concentrated fire by the unit alone.
    #[non_exhaustive]
    Fire {
        /// The enemy unit.
        target: Unit<'a>,
        /// The attack dice.
        dice: u32,
        /// The least roll of one that succeeds.
        needs: u32,
        /// The target's defence dice.
        defence: u32,
        /// It pins, and does not kill.
        suppressive: bool,
    },
    /// An advance by the cheapest route.
    #[non_exhaustive]
    Move {
        /// The number of the hex where it ends.
        hex: String,
        /// The defence dice that the hex gives.
        cover: u32,
        /// The enemy units that see it.
        seen_by: u32,
        /// The hexes from there to each objective, in the scenario's order.
        to_objectives: Vec<u32>,
    },
    /// It goes into op fire.
    OpFire,
    /// It is fatigued, and does nothing.
    Rest,
}

fn describe(view: View<'_>, unit: UnitId) -> Unit<'_> {
    let board = view.board;
    let counter = view.board.roster.counter(unit);
    let profile = view.profile(unit);
    Unit {
        name: &counter.name,
        kind: &board.profiles.kinds[counter.kind].id,
        force: &board.roster.forces[counter.force].id,
        hex: board.hex_name(view.whereabouts(unit)),
        steps: profile.steps.into(),
        is_vehicle: profile.is(Traits::VEHICLE),
    }
}

/// Each hex that a unit can end an advance in, with its cheapest route.
fn destinations(view: View, unit: UnitId) -> Vec<(Cell, Route)> {
    let start = view.march(unit, Pace::Advance);
    let first = if start.aboard {
        view.stride(start, Step::Dismount).map(|march| (march, [Step::Dismount].into_iter().collect()))
    } else {
        Some((start, Route::new()))
    };
    let mut open: Vec<(_, Route)> = first.into_iter().collect();
    let mut settled: Vec<(_, Route)> = Vec::new();
    while let Some(at) = (0..open.len()).min_by_key(|&at| open[at].0.spent) {
        let (march, route) = open.swap_remove(at);
        if settled.iter().all(|(other, _): &(view::March, _)| other.at != march.at) {
            let onward = Dir::ALL.into_iter().filter(|_| !route.is_full());
            open.extend(onward.filter_map(|dir| {
                Some((view.go(march, dir)?, route.iter().copied().chain([Step::Go(dir)]).collect()))
            }));
            settled.push((march, route));
        }
    }
    settled
        .into_iter()
        .filter(|(march, route)| !route.is_empty() && view.can_stop(march))
        .map(|(march, route)| (march.at, route))
        .collect()
}

fn alternatives(view: View<'_>, unit: UnitId) -> Vec<(Choice<'_>, Order)> {
    let board = view.board;
    let enemy = view.side.enemy();
    let mut all = Vec::new();
    let targets = view.exposed().of(enemy).filter(|_| view.can_concentrate(unit));
    for (target, suppressive) in targets.flat_map(|target| [(target, false), (target, true)]) {
        let attacks = [false, true].map(|long| Attack {
            lead: unit,
            supports: Units::NONE,
            shot: Shot { target, suppressive, long, rapid: false },
        });
        if let Some((attack, (throw, flames))) = attacks
            .into_iter()
            .find_map(|attack| Some((attack, view.attack_throw(&attack, Manner::Concentrated)?)))
        {
            let defence = view.defence(view.target(target), flames)[usize::from(suppressive)].into();
            all.push((
                Choice::Fire {
                    target: describe(view, target),
                    dice: throw.dice.into(),
                    needs: throw.needs.into(),
                    defence,
                    suppressive,
                },
                Order::Fire(attack),
            ));
        }
    }
    for (cell, route) in if view.is_ready(unit) { destinations(view, unit) } else { Vec::new() } {
        let choice = Choice::Move {
            hex: board.hex_name(cell),
            cover: view.spot(cell).cover.into(),
            seen_by: view.lookouts(enemy, cell, view.theirs().on_map).len(),
            to_objectives: board
                .stakes
                .objectives
                .iter()
                .map(|objective| board.distance(cell, objective.cell))
                .collect(),
        };
        all.push((choice, Order::Advance { unit, route }));
    }
    all.extend(view.can_watch(unit).then_some((Choice::OpFire, Order::OpFire(unit))));
    all.push((Choice::Rest, Order::Rest(unit)));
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
        Some(maker) => Box::new(Seat { maker, policy: None, best }),
        None => best,
    }
}

struct Seat<'a> {
    maker: &'a Maker,
    policy: Option<Box<dyn Policy>>,
    best: Box<dyn view::Policy + 'a>,
}

impl view::Policy for Seat<'_> {
    fn start_playout(&mut self) {
        self.policy = None;
        self.best.start_playout();
    }

    /// A choice that is not among those offered is an illegal order.
    fn act(&mut self, view: View, dice: &mut Dice) -> Order {
        let proposal = self.best.act(view, dice);
        let Some(unit) = proposal.unit().filter(|&unit| view.ours().fresh.has(unit)) else { return proposal };
        let (choices, mut orders): (Vec<Choice>, Vec<Order>) =
            [(Choice::Proposal, proposal)].into_iter().chain(alternatives(view, unit)).unzip();
        let at = self
            .policy
            .get_or_insert_with(self.maker)
            .act(&describe(view, unit), &choices, dice)
            .unwrap_or(0);
        let on_itself =
            Attack { lead: unit, supports: Units::NONE, shot: Shot { target: unit, ..Shot::default() } };
        if at < orders.len() { orders.swap_remove(at) } else { Order::Fire(on_itself) }
    }

    fn place(&mut self, view: View, unit: UnitId, dice: &mut Dice) -> Option<Placement> {
        self.best.place(view, unit, dice)
    }

    fn watch(&mut self, view: View, dice: &mut Dice) -> Units {
        self.best.watch(view, dice)
    }

    fn op_fire(&mut self, view: View, mover: UnitId, watchers: Units, dice: &mut Dice) -> Option<Attack> {
        self.best.op_fire(view, mover, watchers, dice)
    }

    fn refuge(&mut self, view: View, unit: UnitId, choices: &[Cell], dice: &mut Dice) -> Cell {
        self.best.refuge(view, unit, choices, dice)
    }

    fn bid(&mut self, view: View, dice: &mut Dice) -> u16 {
        self.best.bid(view, dice)
    }

    fn deck(&mut self, view: View, choices: &[usize], dice: &mut Dice) -> usize {
        self.best.deck(view, choices, dice)
    }
}
