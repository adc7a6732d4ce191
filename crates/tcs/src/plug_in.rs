//! Policies in Rust for the Tactical Combat Series. `examples/policy.rs` has one.
//!
//! A [`Policy`] takes over the phases that it implements. The built-in `best` plays the others, and
//! always writes the op sheets, so units still keep to their orders.

use super::board::{STACK_UNITS, UnitId as Number};
use super::orders::{self, Mission, Pace, Refusal, Shell, Spotter};
use super::state::{Phase, Status};
use super::view::{self, View};
use sandtable_core::{Dice, Side};
use sandtable_geometry::hex::{Cell, Dir};
use sandtable_input::PlugIn;

/// One side's player. A new one is made for each playout, so nothing carries over.
pub trait Policy {
    /// Places the units whose hexes are not printed.
    fn set_up(&mut self, hq: &mut Hq) {
        hq.leave_to_best();
    }

    /// Fires the off-map batteries.
    fn call_artillery(&mut self, hq: &mut Hq) {
        hq.leave_to_best();
    }

    /// Moves and fires.
    fn act(&mut self, hq: &mut Hq) {
        hq.leave_to_best();
    }
}

/// A hex in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hex(Cell);

/// A counter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnitId(Number);

/// A counter as it stands now.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Unit {
    /// For orders.
    pub id: UnitId,
    /// `None` until it is set up or enters.
    pub hex: Option<Hex>,
    /// Those that it has left.
    pub steps: u32,
    /// Its strength in area fire.
    pub fire: u32,
    /// Its strength in point fire.
    pub gun: u32,
    /// Its printed range.
    pub range: u32,
    /// Whether it is a vehicle.
    pub is_vehicle: bool,
    /// Whether it is suppressed or paralyzed.
    pub is_shaken: bool,
}

/// What a side may ask of its units. The rules refuse and count an illegal order.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Order<'a> {
    /// In set-up: puts a unit in a hex, in Fire Mode.
    Place(UnitId, Hex),
    /// In the artillery phase: a battery, numbered from 0, fires high explosive on a hex that a unit observes.
    Shell(u8, UnitId, Hex),
    /// Moves to the next hex, going into Move Mode first if need be.
    Step(UnitId, Hex),
    /// Goes into Fire Mode, which ends the unit's turn.
    Halt(UnitId),
    /// Area fire, by units that see the hex.
    Fire(&'a [UnitId], Hex),
    /// Fire by guns at the vehicles in a hex.
    PointFire(&'a [UnitId], Hex),
    /// An assault from hexes next to the target.
    Assault(&'a [UnitId], Hex),
    /// Gives up a unit's action to recover its morale.
    Recover(UnitId),
}

/// A policy's seat at the table. It shows only what the rules let its side know.
pub struct Hq<'a, 'play, 'game> {
    inner: &'a mut view::Hq<'play, 'game>,
    dice: &'a mut Dice,
    /// Until it has played this phase.
    best: Option<&'a mut dyn view::Policy>,
}

impl Hq<'_, '_, '_> {
    /// The side that this policy plays.
    pub fn side(&self) -> Side {
        self.inner.view().side
    }

    /// The turns still to play, this one included.
    pub fn turns_left(&self) -> u32 {
        self.inner.view().turns_left()
    }

    /// A side's units that are not lost. Counters lie face up in this series.
    pub fn units(&self, side: Side) -> Vec<Unit> {
        let view = self.inner.view();
        let unit = |id| {
            let state = view.unit(id);
            let counter = view.board.counter(id);
            Unit {
                id: UnitId(id),
                hex: state.on_map().then_some(Hex(state.cell)),
                steps: state.steps.into(),
                fire: counter.fire.into(),
                gun: counter.gun.into(),
                range: counter.range.into(),
                is_vehicle: counter.class.is_vehicle(),
                is_shaken: state.is(Status::SHAKEN),
            }
        };
        view.board.roster.units(side).map(unit).filter(|unit| unit.steps > 0).collect()
    }

    /// Every hex of every objective, and whether this side holds that objective.
    pub fn objectives(&self) -> Vec<(Hex, bool)> {
        let view = self.inner.view();
        let objectives = (0..).zip(&view.board.victory.objectives);
        objectives
            .flat_map(|(at, objective)| objective.cells.iter().map(move |&cell| (Hex(cell), view.holds(at))))
            .collect()
    }

    /// The hexes within `range` of one, itself included.
    pub fn around(&self, hex: Hex, range: u8) -> Vec<Hex> {
        let grid = self.inner.view().board.grid();
        grid.disk(grid.hex(hex.0), range).map(Hex).collect()
    }

    /// In hexes.
    pub fn distance(&self, from: Hex, to: Hex) -> u32 {
        self.inner.view().board.grid().distance(from.0, to.0)
    }

    /// Whether a hex is partly protective or better.
    pub fn has_cover(&self, hex: Hex) -> bool {
        self.inner.view().board.ground(hex.0).cover.shelters()
    }

    /// How many batteries this side has.
    pub fn batteries(&self) -> u8 {
        self.inner.view().board.armies[self.side()].batteries.len() as u8
    }

    /// The policy's own dice, which are not the game's. Any other chance would spoil the seeds.
    pub fn dice(&mut self) -> &mut Dice {
        self.dice
    }

    /// Whether the rules allow an order now, and if not, why.
    pub fn check(&self, order: Order) -> Result<(), &'static str> {
        let view = self.inner.view();
        let units = numbers(order);
        let legal = |fine: bool| fine.then_some(()).ok_or("that unit cannot do so now");
        let phase = match order {
            Order::Place(..) => Phase::SetUp,
            Order::Shell(..) => Phase::Artillery,
            _ => Phase::Action,
        };
        (view.open.phase == phase).then_some(()).ok_or("that order belongs to another phase")?;
        match translate(view, order, &units)? {
            orders::Order::Place { unit, cell, .. } => {
                legal(view.awaits_set_up(unit) && view.may_set_up(unit, cell))
            }
            orders::Order::Mission(mission) => view.check_mission(mission).map(drop),
            orders::Order::Step { unit, dir, pace } => view.check_step(unit, dir, pace).map(drop),
            orders::Order::Halt(unit) => view.check_halt(unit),
            orders::Order::Fire { firers, spotters, target } => {
                view.check_fire(firers, spotters, target).map(drop)
            }
            orders::Order::PointFire { firers, target } => view.check_point_fire(firers, target).map(drop),
            orders::Order::Assault { units, target } => view.check_assault(units, target),
            orders::Order::Recover(unit) => view.own(unit).and_then(|_| legal(view.may_recover(unit))),
            _ => Ok(()),
        }
    }

    /// Carries out an order at once, or refuses and counts it.
    pub fn order(&mut self, order: Order) {
        let units = numbers(order);
        match translate(self.inner.view(), order, &units) {
            Ok(order) => self.inner.order(order),
            Err(reason) => self.inner.refuse(reason),
        }
    }

    /// Has `best` play this phase with the units that have not acted. It does so once.
    pub fn leave_to_best(&mut self) {
        let Some(best) = self.best.take() else { return };
        match self.inner.view().open.phase {
            Phase::SetUp => best.set_up(self.inner, self.dice),
            Phase::Artillery => best.call_artillery(self.inner, self.dice),
            _ => best.act(self.inner, self.dice),
        }
    }
}

fn numbers(order: Order) -> Vec<Number> {
    let (Order::Fire(units, _) | Order::PointFire(units, _) | Order::Assault(units, _)) = order else {
        return Vec::new();
    };
    units.iter().take(STACK_UNITS + 1).map(|unit| unit.0).collect()
}

fn translate<'a>(view: View, order: Order, units: &'a [Number]) -> Result<orders::Order<'a>, Refusal> {
    Ok(match order {
        Order::Place(UnitId(unit), Hex(cell)) => orders::Order::Place { unit, cell, moving: false },
        Order::Shell(battery, UnitId(observer), Hex(target)) => orders::Order::Mission(Mission {
            battery,
            battalion: false,
            shell: Shell::He,
            observer: Spotter::Unit(observer),
            target,
        }),
        Order::Step(UnitId(unit), Hex(to)) => {
            let from = view.own(unit)?.cell;
            let dir = Dir::ALL
                .into_iter()
                .find(|&dir| view.board.grid().step(from, dir) == to)
                .ok_or("that is not the next hex")?;
            orders::Order::Step {
                unit,
                dir,
                pace: if view.board.counter(unit).foot == 0 { Pace::Drive } else { Pace::CrossCountry },
            }
        }
        Order::Halt(UnitId(unit)) => orders::Order::Halt(unit),
        Order::Fire(_, Hex(target)) => orders::Order::Fire { firers: units, spotters: &[], target },
        Order::PointFire(_, Hex(target)) => orders::Order::PointFire { firers: units, target },
        Order::Assault(_, Hex(target)) => orders::Order::Assault { units, target },
        Order::Recover(UnitId(unit)) => orders::Order::Recover(unit),
    })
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

impl Seat<'_> {
    fn ask(&mut self, inner: &mut view::Hq, dice: &mut Dice, phase: fn(&mut dyn Policy, &mut Hq)) {
        phase(
            self.policy.get_or_insert_with(self.maker).as_mut(),
            &mut Hq { inner, dice, best: Some(self.best.as_mut()) },
        );
    }
}

impl view::Policy for Seat<'_> {
    fn plot(&mut self, hq: &mut view::Hq, dice: &mut Dice) {
        self.policy = None;
        self.best.plot(hq, dice);
    }

    /// `best` always has its turn, to write the opening op sheets and place what is left.
    fn set_up(&mut self, hq: &mut view::Hq, dice: &mut Dice) {
        self.ask(hq, dice, |policy, hq| {
            policy.set_up(hq);
            hq.leave_to_best();
        });
    }

    fn infiltrate(&mut self, hq: &mut view::Hq, dice: &mut Dice) {
        self.best.infiltrate(hq, dice);
    }

    fn command(&mut self, hq: &mut view::Hq, dice: &mut Dice) {
        self.best.command(hq, dice);
    }

    fn goes_first(&mut self, view: View, dice: &mut Dice) -> bool {
        self.best.goes_first(view, dice)
    }

    fn call_artillery(&mut self, hq: &mut view::Hq, dice: &mut Dice) {
        self.ask(hq, dice, |policy, hq| policy.call_artillery(hq));
    }

    fn act(&mut self, hq: &mut view::Hq, dice: &mut Dice) {
        self.ask(hq, dice, |policy, hq| policy.act(hq));
    }
}
