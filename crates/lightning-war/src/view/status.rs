//! The scenario and a side's own troops and guns, as a policy reads them.

use super::View;
use crate::board::{Batteries, Battery, Objective, Unit, Units};
use crate::orders::{Call, Line};
use crate::spec::{Calibre, GunType, Method};
use crate::state::{Activity, RangedPoint, Report};
use sandtable_geometry::plane::{Point, Rect};

/// One of a side's batteries.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct BatteryStatus<'a> {
    /// Its name in replays.
    pub name: &'a str,
    /// The id of its asset in the scenario.
    pub asset: &'a str,
    /// Its type of weapon.
    pub kind: GunType,
    /// The weight of its shells.
    pub calibre: Calibre,
    /// How its fire is called.
    pub method: Method,
    /// Its own observer under the German method, or its crew if it fires direct. Nobody else may then call it.
    pub caller: Option<Unit>,
    /// Whether it stands on the board, and fires at what its crew sees.
    pub is_direct: bool,
    /// Whether it has airburst fuzes.
    pub has_airburst: bool,
    /// The rounds in a turn of its fire.
    pub rounds: i32,
    /// What it is doing.
    pub activity: Activity,
    /// The turns of fire that it has left.
    pub ammunition: u8,
    /// How many of those may be white phosphorus.
    pub phosphorus: u8,
    /// The point from which a correction is measured.
    pub last_aim: Option<Point>,
}

/// One of a side's units on the board.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct UnitStatus<'a> {
    /// Its name in replays.
    pub name: &'a str,
    /// Where it is.
    pub at: Point,
    /// Its move in the last movement phase.
    pub step: Point,
    /// Its men, or 1 for a vehicle.
    pub steps: u8,
    /// Whether it has gone to ground.
    pub is_down: bool,
    /// The metres that it moves in a turn over open ground.
    pub speed: i32,
    /// The points of its force's route that are still ahead of it. An observer or a crew has none.
    pub route: &'a [Point],
    /// The turn in which its force sets off.
    pub starts: u8,
}

/// A call whose fire is not over.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PendingCall {
    /// As it was made, but with the batteries and the turns that are left to it.
    pub call: Call,
    /// The turn of its first shells.
    pub due: u16,
}

impl<'a> View<'a> {
    /// The number of the last turn.
    pub fn last_turn(self) -> u8 {
        self.board.turns
    }

    /// The whole board, in metres east and north of its south-west corner.
    pub fn table(self) -> Rect {
        Rect { low: Point::default(), high: self.board.ground.table.size }
    }

    /// Where the side's observers and crews may start.
    pub fn start_zone(self) -> Rect {
        self.army().zone
    }

    /// What the first side attacks. An objective is known by its place in this list.
    pub fn objectives(self) -> &'a [Objective] {
        &self.board.objectives
    }

    /// Whether the terrain lets one point of the board be seen from another, whatever the distance and the smoke.
    pub fn is_clear(self, a: Point, b: Point) -> bool {
        self.board.ground.is_clear(a, b)
    }

    /// How far the wind carries smoke from where it lands.
    pub fn drift(self) -> Point {
        self.board.drift()
    }

    /// The screens of smoke and the fires, which block sight.
    pub fn screens(self) -> impl Iterator<Item = Rect> + 'a {
        self.now.smoke.iter().map(|cloud| cloud.area).chain(self.now.fires.iter().copied())
    }

    /// What intelligence said of the enemy before play.
    pub fn reports(self) -> &'a [Report] {
        &self.ours().reports
    }

    /// All of the side's batteries.
    pub fn batteries(self) -> Batteries {
        self.army().guns.all
    }

    /// The state of one of [`View::batteries`].
    pub fn battery(self, battery: Battery) -> BatteryStatus<'a> {
        let guns = &self.army().guns;
        let info = self.info(battery);
        let state = &self.ours().batteries[battery];
        BatteryStatus {
            name: &info.name,
            asset: &guns.assets[info.asset].id,
            kind: info.kind,
            calibre: info.calibre,
            method: info.method,
            caller: info.eyes,
            is_direct: guns.direct.has(battery),
            has_airburst: info.has_airburst,
            rounds: info.rounds,
            activity: state.activity,
            ammunition: state.ammunition,
            phosphorus: state.phosphorus,
            last_aim: state.last_aim,
        }
    }

    /// The side's units that are on the board, with its observers and crews.
    pub fn units(self) -> Units {
        self.ours().on_board()
    }

    /// Those of [`View::units`] that are observers.
    pub fn observers(self) -> Units {
        self.army().troops.observers & self.units()
    }

    /// Those of [`View::units`] that are the crews of guns.
    pub fn crews(self) -> Units {
        self.army().troops.crews & self.units()
    }

    /// The first unit on the board of each of the side's forces.
    pub(crate) fn leads(self) -> Units {
        let forces = self.army().troops.forces.iter();
        forces.fold(Units::NONE, |leads, force| leads | (force.units & self.units()).lowest())
    }

    /// The state of one of [`View::units`].
    pub fn unit(self, unit: Unit) -> UnitStatus<'a> {
        let ours = self.ours();
        let troops = &self.army().troops;
        let info = &troops.units[unit];
        let force = info.force.map(|force| &troops.forces[force]);
        UnitStatus {
            name: &info.name,
            at: ours.at(unit),
            step: ours.step(unit),
            steps: ours.units[unit].steps,
            is_down: ours.down.has(unit),
            speed: info.speed,
            route: force.map_or(&[], |force| &force.route[ours.units[unit].leg.into()..]),
            starts: force.map_or(0, |force| force.starts),
        }
    }

    /// The side's fire plan: first the scenario's lines, and then its own.
    pub fn plan(self) -> impl Iterator<Item = Line> + 'a {
        self.ours().plan.iter().map(|plotted| plotted.line)
    }

    /// The side's calls whose fire is not over.
    pub fn calls(self) -> impl Iterator<Item = PendingCall> + 'a {
        self.ours().missions.iter().map(|mission| PendingCall { call: mission.call, due: mission.due })
    }

    /// The points that the side's batteries have ranged in on.
    pub fn ranged_points(self) -> impl Iterator<Item = RangedPoint> + 'a {
        self.ours().registered.iter().copied().filter(|point| point.by.any())
    }
}
