//! The table in plain values, for policies from other crates. Nothing here tells what a concealed enemy is.

use super::{Gait, March, Pace, View};
use crate::board::{Features, Traits};
use crate::orders::{Route, Step};
use crate::state::Marks;
use crate::units::{UnitId, Units};
use sandtable_core::Side;
use sandtable_geometry::hex::{Cell, Dir};

/// A squad or vehicle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Unit<'a> {
    /// Its name in replays.
    pub name: &'a str,
    /// The id of its squad or vehicle in the scenario.
    pub kind: &'a str,
    /// The id of its force.
    pub force: &'a str,
    /// Its hex or its carrier's, unless it is off the map.
    pub cell: Option<Cell>,
    /// The number of that hex, or nothing.
    pub hex: String,
    /// The vehicle that it is aboard.
    pub carrier: Option<UnitId>,
    /// Its figures, or 1 for a vehicle. It has none once it is lost.
    pub steps: u32,
    /// Its movement points, with any damage.
    pub movement: u8,
    /// Guns are vehicles too.
    pub is_vehicle: bool,
    /// It can overrun and push, and cannot be assaulted.
    pub is_tank: bool,
    /// It has a machine gun or a mortar, and so cannot assault.
    pub has_heavy_weapon: bool,
    /// It can move and fire in one action.
    pub can_fire_and_move: bool,
    /// It is a vehicle with light or heavy damage.
    pub is_damaged: bool,
    /// It has not acted in this round.
    pub is_fresh: bool,
    /// It waits to fire on an enemy who moves.
    pub in_op_fire: bool,
    /// It is pinned or disrupted.
    pub is_shaken: bool,
    /// It is disrupted.
    pub is_disrupted: bool,
    /// It is in an entrenchment.
    pub is_entrenched: bool,
    /// The enemy sees only a marker.
    pub is_concealed: bool,
}

/// The marker that stands for a concealed enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct ConcealedUnit {
    /// Its hex.
    pub cell: Cell,
    /// It has not acted in this round.
    pub is_fresh: bool,
    /// It waits to fire on a unit that moves.
    pub in_op_fire: bool,
}

/// A hex of the map, as it is now.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Hex {
    /// The defence dice that its ground gives.
    pub cover: u8,
    /// Its height.
    pub level: u8,
    /// A road runs through it.
    pub has_road: bool,
    /// It is a building, or the ruin of one.
    pub is_building: bool,
    /// It is a river with no bridge standing.
    pub is_water: bool,
    /// It has smoke.
    pub has_smoke: bool,
    /// It has razor wire.
    pub has_wire: bool,
    /// It has a minefield.
    pub has_mines: bool,
    /// Its entrenchments, empty or not.
    pub entrenchments: u8,
    /// The wrecks and crippled vehicles on its road.
    pub wrecks: u8,
    /// The command that it pays each round.
    pub pays: u32,
    /// Who controls it, if that matters.
    pub holder: Option<Side>,
    /// The enemy units that see it, concealed or not.
    pub seen_by: u32,
}

/// One of the scenario's objectives.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Objective<'a> {
    /// Its id in the scenario.
    pub id: &'a str,
    /// Its hex.
    pub cell: Cell,
    /// Whether the first side holds it.
    pub is_held: bool,
    /// The side that holds it, if either does.
    pub holder: Option<Side>,
}

/// One of the scenario's bridges.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Bridge<'a> {
    /// Its id in the scenario.
    pub id: &'a str,
    /// Its hex.
    pub cell: Cell,
    /// The hex from which the second side can blow it.
    pub detonator: Option<Cell>,
    /// It could still be blown.
    pub is_mined: bool,
    /// The first side has been on it, which makes that harder.
    pub is_crossed: bool,
    /// It has been blown.
    pub is_blown: bool,
}

/// A strategy card in a hand.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Card<'a> {
    /// What [`Order::Card`](crate::Order::Card) calls it.
    pub number: u8,
    /// Its name in replays.
    pub name: &'a str,
    /// The command that it costs now.
    pub price: u8,
    /// The least roll that makes contact.
    pub contact: u8,
    /// The dice of its attack.
    pub dice: u8,
    /// It pins, and does not kill.
    pub suppressive: bool,
    /// It strikes the hexes around its target too.
    pub wide: bool,
}

/// A hex in which a unit can end a move.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Move {
    /// The hex.
    pub cell: Cell,
    /// The cheapest way there.
    pub route: Route,
}

impl<'a> View<'a> {
    /// The side whose view it is.
    pub fn side(self) -> Side {
        self.side
    }

    /// The last round.
    pub fn rounds(self) -> u8 {
        self.board.rounds
    }

    /// The side that acts first.
    pub fn initiative(self) -> Side {
        self.state.now.initiative
    }

    /// A side's unspent command.
    pub fn command(self, side: Side) -> u16 {
        self.state.now.armies[side].command
    }

    /// The command on a side's initiative card.
    pub fn initiative_command(self, side: Side) -> u16 {
        self.state.now.armies[side].initiative
    }

    /// Our units on the map, passengers included.
    pub fn friends(self) -> impl Iterator<Item = UnitId> + use<> {
        (self.ours().on_map | self.ours().aboard).of(self.side)
    }

    /// The enemy units that can be fired on: those on the map that are neither concealed nor carried.
    pub fn enemies(self) -> impl Iterator<Item = UnitId> + use<> {
        self.exposed().of(self.side.enemy())
    }

    /// The markers of the concealed enemy units, in the map's order.
    pub fn concealed_enemies(self) -> Vec<ConcealedUnit> {
        let theirs = self.theirs();
        let marker = |unit| ConcealedUnit {
            cell: self.at(unit),
            is_fresh: theirs.fresh.has(unit),
            in_op_fire: theirs.op_fire.has(unit),
        };
        let mut markers: Vec<_> = theirs.concealed.of(self.side.enemy()).map(marker).collect();
        markers.sort_unstable();
        markers
    }

    /// A unit of either side. `None` for an enemy that is concealed, or aboard a vehicle that is.
    pub fn unit(self, unit: UnitId) -> Option<Unit<'a>> {
        let board = self.board;
        let army = self.army(unit);
        let counter = board.roster.armies[unit.side()].counters.get(unit.number())?;
        let carrier = self.carrier(unit);
        if unit.side() != self.side && army.concealed.has(carrier.unwrap_or(unit)) {
            return None;
        }
        let profile = self.profile(unit);
        let cell = (army.on_map | army.aboard).has(unit).then(|| self.whereabouts(unit));
        Some(Unit {
            name: &counter.name,
            kind: &board.profiles.kinds[counter.kind].id,
            force: &board.roster.forces[counter.force].id,
            cell,
            hex: cell.map(|cell| board.hex_name(cell)).unwrap_or_default(),
            carrier,
            steps: profile.steps.into(),
            movement: profile.movement,
            is_vehicle: profile.is(Traits::VEHICLE),
            is_tank: profile.is(Traits::TANK),
            has_heavy_weapon: profile.is(Traits::HEAVY_WEAPON),
            can_fire_and_move: !profile.is(Traits::STATIC),
            is_damaged: profile.is(Traits::DAMAGED),
            is_fresh: army.fresh.has(unit),
            in_op_fire: army.op_fire.has(unit),
            is_shaken: army.shaken.has(unit),
            is_disrupted: army.disrupted.has(unit),
            is_entrenched: self.is_dug_in(unit),
            is_concealed: army.concealed.has(unit),
        })
    }

    /// The defence dice of one of our [`enemies`](View::enemies), against an attack without flames.
    pub fn defence_dice(self, enemy: UnitId, suppressive: bool) -> Option<u8> {
        let is_exposed = enemy.side() != self.side && self.exposed().has(enemy);
        is_exposed.then(|| self.defence(self.target(enemy), false)[usize::from(suppressive)])
    }

    /// Our units on the map that see a hex.
    pub fn friends_seeing(self, cell: Cell) -> Units {
        if self.board.has(cell) { self.lookouts(self.side, cell, self.ours().on_map) } else { Units::NONE }
    }

    /// Every hex of the map.
    pub fn cells(self) -> impl Iterator<Item = Cell> + use<'a> {
        self.board.terrain.grid().cells()
    }

    /// What is in a hex, if it is on the map.
    pub fn hex(self, cell: Cell) -> Option<Hex> {
        self.board.has(cell).then(|| {
            let ground = self.board.ground(cell);
            let spot = self.spot(cell);
            let payers = self.board.stakes.command.iter().filter(|&&(payer, _)| payer == cell);
            Hex {
                cover: spot.cover,
                level: ground.level,
                has_road: ground.is(Features::ROAD),
                is_building: ground.is(Features::BUILDING),
                is_water: spot.is(Marks::WATER),
                has_smoke: spot.is(Marks::SMOKE),
                has_wire: spot.is(Marks::WIRE),
                has_mines: spot.is(Marks::MINES),
                entrenchments: spot.trenches,
                wrecks: spot.hulks,
                pays: payers.map(|&(_, pays)| u32::from(pays)).sum(),
                holder: spot.holder,
                seen_by: self.lookouts(self.side.enemy(), cell, self.theirs().on_map).len(),
            }
        })
    }

    /// The printed number of a hex of the map.
    pub fn hex_name(self, cell: Cell) -> String {
        self.board.hex_name(cell)
    }

    /// The next hex one way, if both are on the map.
    pub fn neighbour(self, cell: Cell, dir: Dir) -> Option<Cell> {
        Some(self.board.step(cell, dir)).filter(|&next| self.board.has(cell) && self.board.has(next))
    }

    /// The range between two hexes of the map.
    pub fn distance(self, from: Cell, to: Cell) -> u32 {
        self.board.distance(from, to)
    }

    /// The hexes in which a unit sets up, enters or aims to land.
    pub fn zone(self, unit: UnitId) -> &'a [Cell] {
        let roster = &self.board.roster;
        let counter = roster.armies[unit.side()].counters.get(unit.number());
        counter.map_or(&[], |_| roster.zone(unit))
    }

    /// The objectives, in the scenario's order.
    pub fn objectives(self) -> impl Iterator<Item = Objective<'a>> {
        let held = self.objectives_held();
        self.board.stakes.objectives.iter().enumerate().map(move |(at, objective)| Objective {
            id: &objective.label.id,
            cell: objective.cell,
            is_held: held >> at & 1 != 0,
            holder: self.holder(at),
        })
    }

    /// The hexes from which a unit of a side leaves the map in the command phase, and scores.
    pub fn exits(self, side: Side) -> impl Iterator<Item = Cell> + use<'a> {
        let exits = self.board.scoring.exits.iter().zip(&self.board.stakes.exits);
        exits.filter(move |(exit, _)| exit.side == side).flat_map(|(_, cells)| cells.iter().copied())
    }

    /// The bridges, in the order by which [`Task::Demolish`](crate::Task::Demolish) numbers them.
    pub fn bridges(self) -> impl Iterator<Item = Bridge<'a>> {
        self.board.stakes.bridges.iter().enumerate().map(move |(at, bridge)| Bridge {
            id: &bridge.label.id,
            cell: bridge.cell,
            detonator: bridge.detonator,
            is_mined: self.is_mined(at),
            is_crossed: self.charges(at).crossed,
            is_blown: self.charges(at).blown,
        })
    }

    /// Each Bailey bridge that is off its truck: the truck, and the hex.
    pub fn bailey_bridges(self) -> impl Iterator<Item = (UnitId, Cell)> + use<'a> {
        self.spans().iter().map(|span| (span.truck, span.cell))
    }

    /// A side's cards, which lie face up.
    pub fn hand(self, side: Side) -> impl Iterator<Item = Card<'a>> {
        let owner = View::new(self.board, self.state, side);
        owner.ours().hand.iter().map(move |number| {
            let spec = &self.board.roster.armies[side].cards[usize::from(number)].spec;
            Card {
                number,
                name: &spec.name,
                price: owner.price(number),
                contact: spec.contact.0,
                dice: spec.dice.0,
                suppressive: spec.suppressive,
                wide: spec.wide,
            }
        })
    }

    /// Each hex that a [ready](View::is_ready) unit of ours can move to, the cheapest first. A passenger dismounts.
    pub fn moves(self, unit: UnitId, pace: Pace) -> Vec<Move> {
        if !self.is_ready(unit) {
            return Vec::new();
        }
        let start = self.march(unit, pace);
        let onward = |march: March, route: &Route, step: Step| {
            let mut route = route.clone();
            route.try_push(step).ok()?;
            Some((self.stride(march, step)?, route))
        };
        let mut open = match start.is(Gait::ABOARD) {
            true => Vec::from_iter(onward(start, &Route::new(), Step::Dismount)),
            false => vec![(start, Route::new())],
        };
        let mut reached = Vec::new();
        let mut moves = Vec::new();
        while let Some(cheapest) = (0..open.len()).min_by_key(|&at| open[at].0.spent) {
            let (march, route) = open.swap_remove(cheapest);
            if reached.contains(&march.at) {
                continue;
            }
            reached.push(march.at);
            open.extend(Dir::ALL.into_iter().filter_map(|dir| onward(march, &route, Step::Go(dir))));
            if !route.is_empty() && self.can_stop(&march) {
                moves.push(Move { cell: march.at, route });
            }
        }
        moves
    }

    /// Whether a squad of ours could end a move by `route` with an assault on a hex, as far as we can see.
    pub fn can_assault_after(self, unit: UnitId, route: &Route, cell: Cell) -> bool {
        let end = || {
            route.iter().try_fold(self.march(unit, Pace::Fighting), |march, &step| self.stride(march, step))
        };
        let can_strike = |end: March| {
            !end.is(Gait::ABOARD | Gait::SNAGGED)
                && self.can_stop(&end)
                && self.assault_dice(unit, end.at, false) > 0
                && self.can_storm(end.at, cell)
        };
        self.is_ready(unit) && end().is_some_and(can_strike) && self.can_assault(cell)
    }
}
