//! Before play: troops, intelligence, battery positions, observers and fire plans.

use super::Referee;
use crate::board::{Aim, Line, Unit, Units};
use crate::event::Event;
use crate::spec::Exposure;
use crate::state::{Activity, Report, UnitState};
use arrayvec::ArrayVec;
use sandtable_core::Side;
use sandtable_geometry::plane::{Point, Rect};

impl Referee<'_, '_> {
    pub(super) fn set_up(&mut self) {
        for side in Side::BOTH {
            self.cx.policy(side).start_playout();
            self.deploy(side);
        }
        for side in Side::BOTH {
            let believed = self.gather_intelligence(side);
            self.site_batteries(side);
            self.post_observers(side);
            self.draw_up_plan(side, &believed);
        }
    }

    fn place(&mut self, side: Side, unit: Unit, at: Point, shelter: Option<Exposure>) {
        let info = &self.board.armies[side].troops.units[unit];
        let camp = &mut self.state.camps[side];
        camp.units[unit] = UnitState { steps: info.steps, leg: 1, goal: at, ..UnitState::default() };
        self.put(side, unit, at);
        let cover = &mut self.state.camps[side].units[unit].cover;
        *cover = shelter.filter(|_| info.armour.is_none()).unwrap_or(*cover);
        self.tell(side, Event::Placed { unit, at });
    }

    fn deploy(&mut self, side: Side) {
        let board = self.board;
        for force in &board.armies[side].troops.forces {
            for unit in force.units {
                let at = force.route[0] + board.armies[side].troops.units[unit].offset;
                self.place(side, unit, at.kept_on(board.ground.table.size), force.shelter);
            }
            self.state.camps[side].marching |= force.units.when(force.route.len() > 1);
        }
    }

    /// Each enemy force may be reported, near where it is, and some reports are of nothing. They come in order from
    /// south to north, so that a player cannot tell which. Gives where each force is believed to be, reported or not.
    fn gather_intelligence(&mut self, side: Side) -> ArrayVec<Point, 32> {
        let board = self.board;
        let mut believed = ArrayVec::new();
        let mut reports = ArrayVec::<Report, 48>::new();
        let quality = board.armies[side].intelligence;
        let forces = &board.armies[side.enemy()].troops.forces;
        for force in forces {
            let at = (force.route[0] + self.error(side, Point::new(quality.error.0, quality.error.0)))
                .kept_on(board.ground.table.size);
            believed.push(at);
            let is_found = self.cx.dice.aim[side].chance(quality.found.0 as u8) && force.units.any();
            reports.extend(is_found.then_some(Report { at, is_dug_in: force.shelter.is_some() }));
        }
        let area = believed.iter().fold(Rect::between(believed[0], believed[0]), |area, &at| area.with(at));
        for _ in 0..quality.false_reports.0 {
            let at = area.anywhere(&mut self.cx.dice.aim[side]);
            let like = &forces[self.cx.dice.aim[side].below(forces.len() as u32) as usize];
            reports.push(Report { at, is_dug_in: like.shelter.is_some() });
        }
        reports.sort_unstable_by_key(|report| (report.at.y, report.at.x, report.is_dug_in));
        reports.iter().for_each(|&report| self.tell(side, Event::Reported(report)));
        self.state.camps[side].reports = reports;
        believed
    }

    fn site_batteries(&mut self, side: Side) {
        let board = self.board;
        let army = &self.board.armies[side];
        for asset in &army.guns.assets {
            let first = asset.batteries.lead();
            let info = &army.guns.batteries[asset.batteries.lead()];
            let distance = info.distance.unwrap_or_else(|| {
                info.distance_of(self.ask(side, |policy, view, dice| policy.band(view, first, dice)))
            });
            for battery in asset.batteries {
                let camp = &mut self.state.camps[side];
                camp.batteries[battery].ammunition = info.ammunition;
                camp.batteries[battery].phosphorus = board.artillery.white_phosphorus.0;
                camp.idle.add(battery);
                self.site(side, battery, distance);
                if info.arrives > 0 {
                    self.start(side, battery, Activity::InTransit, info.arrives.into());
                }
            }
        }
        // Only those that are in position can have ranged in.
        let camp = &mut self.state.camps[side];
        camp.registered.extend(army.registered.iter().map(|&point| (point, camp.idle - army.guns.direct)));
    }

    fn post_observers(&mut self, side: Side) {
        let army = &self.board.armies[side];
        let eyes: Units = army.troops.observers | army.troops.crews;
        for unit in eyes {
            let at = self.ask(side, |policy, view, dice| policy.post(view, unit, dice));
            let at = if self.allows(side, army.zone.holds(at), "post") { at } else { army.zone.centre() };
            self.place(side, unit, at, army.posts_ready.then_some(Exposure::Foxholes));
            self.state.camps[side].units[unit].posted =
                if army.posts_ready { 0 } else { army.troops.units[unit].sets_up + 1 };
        }
    }

    fn draw_up_plan(&mut self, side: Side, believed: &[Point]) {
        let army = &self.board.armies[side];
        for &line in &army.plan {
            let aim = if let Aim::Force(force) = line.aim { Aim::Point(believed[force]) } else { line.aim };
            self.plot(
                side,
                Line {
                    aim,
                    converged: line.converged && self.view(side).may_converge(line.batteries),
                    ..line
                },
            );
        }
        while let Some(line) =
            army.may_plan.then(|| self.ask(side, |policy, view, dice| policy.plot(view, dice))).flatten()
        {
            if self.allows(side, self.view(side).may_plot(line), "line of a plan") {
                self.plot(side, line);
            }
        }
    }

    pub(super) fn plot(&mut self, side: Side, line: Line) {
        self.state.camps[side].plan.push((line, None));
        self.tell(side, Event::Plotted(line));
    }
}
