//! A battery, as its officer thinks of it when he looks for a target.

use super::targets::Target;
use crate::board::{Army, Batteries, Battery, Board, Unit};
use crate::view::View;
use sandtable_geometry::plane::Point;

pub struct Gun {
    pub battery: Battery,
    /// Its own observer or crew, if it has one.
    pub eyes: Option<Unit>,
    /// Those of its asset, if one caller can call them all.
    pub fellows: Batteries,
    pub is_direct: bool,
    pub has_airburst: bool,
    /// The thousandths of its zone that a turn's rounds cover.
    pub coverage: i32,
    /// The turns that it takes to answer a call on a new point.
    pub first_delay: u8,
    /// How far its zone reaches to each side of its aim.
    reach: i32,
    /// It fires direct, or its adjusted fire is as slow as a first mission and so is led as far.
    adjusts_anywhere: bool,
}

impl Gun {
    pub fn new(board: &Board, army: &Army, battery: Battery) -> Gun {
        let info = &army.guns.batteries[battery];
        let deadly = i64::from(board.effects.lethality.0) * i64::from(info.rounds * info.area);
        let zone = info.usual_zone();
        let first_delay = board.first_delay(info);
        let is_direct = army.guns.direct.has(battery);
        let adjusted_delays = [board.calls.correction.0, board.calls.registered.0];
        Gun {
            battery,
            eyes: info.eyes,
            fellows: army.guns.assets[info.asset].batteries.when(info.eyes.is_none()),
            is_direct,
            has_airburst: info.has_airburst,
            coverage: (10 * deadly / i64::from(zone.x * zone.y)).min(2000) as i32,
            first_delay,
            adjusts_anywhere: is_direct || first_delay > 1 && adjusted_delays.contains(&first_delay),
            reach: zone.x / 2,
        }
    }

    #[inline]
    pub fn last_aim(&self, view: View) -> Option<Point> {
        view.ours().batteries[self.battery].last_aim
    }

    #[inline]
    pub fn would_burn(&self, view: View, target: &Target) -> bool {
        target.burns && view.ours().batteries[self.battery].phosphorus > 0
    }

    /// A point that it has ranged in on will do for an aim, if its zone would reach that far.
    #[inline]
    pub fn ranged_near(&self, view: View, aim: Point) -> Option<Point> {
        self.ranged_within(view, self.reach, aim)
    }

    #[inline]
    fn ranged_within(&self, view: View, reach: i32, aim: Point) -> Option<Point> {
        let ranged = view.ours().registered.iter().filter(|point| point.by.has(self.battery));
        ranged.map(|point| point.at).find(|point| point.is_within(reach, aim))
    }

    /// False only where a target that is to be at `next` must wait for a first mission, which is not adjusted.
    #[inline]
    pub fn might_adjust(&self, view: View, next: Point) -> bool {
        let calls = &view.board().calls;
        self.adjusts_anywhere
            || self.last_aim(view).is_some_and(|last| last.is_within(calls.corrects_within.0, next))
            || self.ranged_within(view, self.reach.max(calls.same_point.0), next).is_some()
    }
}
