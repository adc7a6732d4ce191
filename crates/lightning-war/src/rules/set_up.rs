//! Before play: troops, intelligence, battery positions, observers and fire plans.

use super::{Intelligence, Referee};
use crate::board::{Footing, Unit, Units};
use crate::event::Event;
use crate::orders::Line;
use crate::state::{Activity, Plotted, RangedPoint, Report};
use arrayvec::ArrayVec;
use sandtable_core::Side;

impl Referee<'_, '_> {
    /// A side that is given its `reports` plans by those, and not by any that it draws.
    pub fn set_up(&mut self, reports: [Option<&[Report]>; 2]) {
        self.cx.outcome.held[0] = self.state.score.held[Side::First];
        for side in Side::BOTH {
            self.cx.policy(side).start_playout();
            self.deploy(side);
        }
        for side in Side::BOTH {
            let intelligence = self.gather_intelligence(side, reports[side]);
            self.site_batteries(side);
            self.post_observers(side);
            self.draw_up_plan(side, &intelligence);
        }
    }

    #[inline]
    fn place(&mut self, side: Side, unit: Unit, footing: &Footing) {
        self.state.place(self.board, side, unit, footing);
        self.take_ground(side, footing.site);
        self.cx.outcome.enter(self.board.number(side, unit));
        self.tell(side, Event::Placed { unit, at: footing.at });
    }

    fn deploy(&mut self, side: Side) {
        let troops = &self.board.armies[side].troops;
        for force in &troops.forces {
            let mut line = ArrayVec::<Unit, 64>::new();
            line.extend(force.units);
            self.ask(side, |policy, view, dice| policy.line_up(view, force.route[0], &mut line, dice));
            let is_whole = line.iter().copied().collect::<Units>() == force.units;
            if !self.allows(side, is_whole, "order of a line") {
                line = force.units.iter().collect();
            }
            for (place, unit) in (0..).zip(line.iter().copied()) {
                // With no spacing, all stand in one place.
                let place = if self.board.fight.spacing.0 == 0 { 0 } else { place };
                self.place(side, unit, &self.board.armies[side].stations.start(unit, place));
                self.state.camps[side].units[unit].place = place;
            }
            for unit in (force.units - troops.vehicles).when(force.starts_down) {
                self.go_to_ground(side, unit);
            }
            self.state.camps[side].marching |= force.units.when(force.route.len() > 1);
        }
    }

    fn gather_intelligence(&mut self, side: Side, given: Option<&[Report]>) -> Intelligence {
        let intelligence = Intelligence::gather(self.board, side, self.cx.dice.aim(side));
        for &report in given.unwrap_or(&intelligence.reports) {
            self.state.camps[side].reports.push(report);
            self.tell(side, Event::Reported(report));
        }
        intelligence
    }

    fn site_batteries(&mut self, side: Side) {
        let army = &self.board.armies[side];
        for asset in &army.guns.assets {
            let first = asset.batteries.lead();
            let info = &army.guns.batteries[first];
            let distance = info.distance.unwrap_or_else(|| {
                info.distance_of(self.ask(side, |policy, view, dice| policy.band(view, first, dice)))
            });
            for battery in asset.batteries {
                let camp = &mut self.state.camps[side];
                camp.batteries[battery].ammunition = info.ammunition;
                camp.batteries[battery].phosphorus = self.board.artillery.white_phosphorus.0;
                camp.idle.add(battery);
                self.site(side, battery, distance);
                if info.arrives > 0 {
                    self.start(side, battery, Activity::InTransit, info.arrives.into());
                } else {
                    self.come_into_play(side, battery);
                }
            }
        }
        // Only those that are in position can have ranged in.
        let camp = &mut self.state.camps[side];
        let by = camp.idle - army.guns.direct;
        camp.registered.extend(army.registered.iter().map(|&at| RangedPoint { at, by }));
    }

    fn post_observers(&mut self, side: Side) {
        let army = &self.board.armies[side];
        for unit in army.troops.eyes() {
            let chosen = self.ask(side, |policy, view, dice| policy.post(view, unit, dice));
            let is_allowed = self.allows(side, army.zone.holds(chosen), "post");
            let at = if is_allowed { chosen } else { army.zone.centre() };
            self.place(side, unit, &self.board.post(side, unit, at));
        }
    }

    fn draw_up_plan(&mut self, side: Side, intelligence: &Intelligence) {
        let army = &self.board.armies[side];
        for &line in &army.plan {
            let converged = line.converged && self.view(side).may_converge(line.batteries);
            self.plot(side, Line { aim: intelligence.resolve(line.aim), converged, ..line });
        }
        if !army.may_plan {
            return;
        }
        while let Some(line) = self.ask(side, |policy, view, dice| policy.plot(view, dice)) {
            if self.allows(side, self.view(side).may_plot(line), "line of a plan") {
                self.plot(side, line);
            }
        }
    }

    pub(super) fn plot(&mut self, side: Side, line: Line) {
        self.state.camps[side].plan.push(Plotted { line, fall: None });
        self.tell(side, Event::Plotted(line));
    }
}
