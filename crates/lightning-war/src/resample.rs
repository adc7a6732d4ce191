//! Draws again what a side cannot know: where its own calls will fall, and what the enemy's officer has been told and
//! has decided. What the scenario states stays, and so does what shells and bullets have done.

use crate::board::{Batteries, Board, Units};
use crate::orders::{Aim, Call, Line};
use crate::rules::{Intelligence, lay_mission};
use crate::spec::{Band, Method, Shell};
use crate::state::{Activity, Mission, Plotted, Stage, State};
use crate::view::View;
use sandtable_core::{Dice, Side};
use sandtable_geometry::plane::Point;

/// How often a post is drawn, in the search for one that would not have been found.
const POST_DRAWS: usize = 16;
/// The turns of fire in a line of a plan that is drawn.
const LINE_TURNS: u8 = 2;

pub fn resample(board: &Board, state: &mut State, side: Side, dice: &mut Dice) {
    if state.next == Stage::SetUp {
        return;
    }
    let turn = state.turn;
    for mission in state.camps[side].missions.iter_mut() {
        if !mission.has_begun && !has_been_spotted(board, mission, turn) {
            mission.roll_fall(board, dice);
        }
    }
    let mut enemy = Enemy { board, state, side: side.enemy(), dice };
    enemy.draw_intelligence();
    enemy.draw_bands();
    enemy.draw_posts();
    enemy.draw_plan();
    enemy.drop_calls();
    enemy.draw_calls();
}

fn has_been_spotted(board: &Board, mission: &Mission, turn: u8) -> bool {
    mission.spotting_turn(board).is_some_and(|spotted| spotted <= turn.into())
}

/// The side whose secrets are drawn again.
struct Enemy<'a> {
    board: &'a Board,
    state: &'a mut State,
    side: Side,
    dice: &'a mut Dice,
}

impl Enemy<'_> {
    /// His reports, and with them the aim of each of the scenario's lines on a force that has not yet fired.
    fn draw_intelligence(&mut self) {
        let intelligence = Intelligence::gather(self.board, self.side, self.dice);
        let camp = &mut self.state.camps[self.side];
        camp.reports.clear();
        camp.reports.extend_from_slice(&intelligence.reports);
        for (plotted, given) in camp.plan.iter_mut().zip(&self.board.armies[self.side].plan) {
            if plotted.fall.is_none() {
                plotted.line.aim = intelligence.resolve(given.aim);
            }
        }
    }

    /// For each asset whose distance the scenario leaves to him.
    fn draw_bands(&mut self) {
        let guns = &self.board.armies[self.side].guns;
        for asset in &guns.assets {
            let info = &guns.batteries[asset.batteries.lead()];
            if info.distance.is_none() {
                let band = Band::ALL[self.dice.below(3) as usize];
                for battery in asset.batteries {
                    let state = &mut self.state.camps[self.side].batteries[battery];
                    state.band = band;
                    state.distance = info.distance_of(band);
                }
            }
        }
    }

    /// Each observer or crew that has not shown itself has stood somewhere in his zone since the start.
    fn draw_posts(&mut self) {
        let army = &self.board.armies[self.side];
        let camp = &mut self.state.camps[self.side];
        let hidden = (army.troops.eyes() & camp.on_board()) - camp.exposed;
        camp.down -= hidden;
        camp.moving -= hidden;
        camp.marching -= hidden;
        for barrage in self.state.barrages.iter_mut() {
            barrage.struck[self.side] -= hidden;
        }
        for unit in hidden {
            let at = self.unfound_post();
            let steps = self.state.camps[self.side].units[unit].steps;
            self.state.place(self.board, self.side, unit, &self.board.post(self.side, unit, at));
            self.state.camps[self.side].units[unit].steps = steps;
            self.state.camps[self.side].courses.forget(unit);
        }
    }

    /// In a zone that has been overrun, it may be a point that the next fire phase finds.
    fn unfound_post(&mut self) -> Point {
        let zone = self.board.armies[self.side].zone;
        let finders = &self.state.camps[self.side.enemy()].places;
        let is_unfound = |&at: &Point| !finders.any_within(self.board.fight.finds_within.0, at, Units::ALL);
        (0..POST_DRAWS).map(|_| zone.anywhere(self.dice)).find(is_unfound).unwrap_or(zone.centre())
    }

    /// In place of the lines that he added, guns that cannot be called have lines for all their shells, and any other
    /// battery has one on an even chance. Each is on a report, in some later turn.
    fn draw_plan(&mut self) {
        let army = &self.board.armies[self.side];
        self.state.camps[self.side].plan.truncate(army.plan.len());
        let turns_left = self.board.turns - self.state.turn;
        if !army.may_plan || turns_left == 0 {
            return;
        }
        for battery in army.guns.all - army.guns.direct {
            let lines = match army.guns.batteries[battery].method {
                Method::Soviet => {
                    self.state.camps[self.side].batteries[battery].ammunition.div_ceil(LINE_TURNS)
                }
                _ => u8::from(self.dice.chance(50)),
            };
            for _ in 0..lines {
                let Some(report) = self.dice.pick(&self.state.camps[self.side].reports) else { return };
                let turn = self.state.turn + 1 + self.dice.below(turns_left.into()) as u8;
                let line = Line::new(Batteries::only(battery), Aim::Point(report.at), turn, LINE_TURNS);
                if View::new(self.board, self.state, self.side).may_plot(line) {
                    self.state.camps[self.side].plan.push(Plotted { line, fall: None });
                }
            }
        }
    }

    /// Fire that has begun ends with this turn. Only a call whose spotting round has just been seen is still to land.
    fn drop_calls(&mut self) {
        let turn = self.state.turn;
        let camp = &mut self.state.camps[self.side];
        camp.missions.retain(|mission| !mission.has_begun && has_been_spotted(self.board, mission, turn));
        camp.missions.iter_mut().for_each(|mission| mission.call.turns = 1);
        for battery in self.board.armies[self.side].guns.all - camp.called() {
            if camp.batteries[battery].activity == Activity::Computing {
                camp.batteries[battery].activity = Activity::Waiting;
                camp.idle.add(battery);
            }
        }
    }

    /// On an even chance, each battery that could take a call has one that is still to land.
    fn draw_calls(&mut self) {
        for battery in View::new(self.board, self.state, self.side).ready() {
            if self.dice.chance(50)
                && let Some(mission) = self.draw_mission(Batteries::only(battery))
            {
                let camp = &mut self.state.camps[self.side];
                camp.missions.push(mission);
                camp.batteries[battery].activity = Activity::Computing;
                camp.idle.remove(battery);
            }
        }
    }

    /// It is on a unit that has shown itself, or else on a report, and was called since the battery was last busy.
    fn draw_mission(&mut self, batteries: Batteries) -> Option<Mission> {
        let view = View::new(self.board, self.state, self.side);
        let targets = &self.state.camps[self.side.enemy()];
        let aim = match (targets.exposed & targets.on_board()).pick(self.dice) {
            Some(unit) => targets.at(unit),
            None => self.dice.pick(view.reports())?.at,
        };
        let caller =
            view.info(batteries.lead()).eyes.or((view.callers() & view.observers()).pick(self.dice))?;
        let call = Call { batteries, caller, aim, shell: Shell::HighExplosive, converged: false, turns: 1 };
        let terms = view.accepts(call)?;
        let battery = &view.ours().batteries[batteries.lead()];
        let free_since = battery.loaded.max(battery.until).max(1);
        let turns_free = (u16::from(view.turn()) + 1).saturating_sub(free_since);
        let choices = turns_free.min(terms.delay.into());
        if choices == 0 {
            return None;
        }
        let called = view.turn() - self.dice.below(choices.into()) as u8;
        Some(lay_mission(view, call, terms, called, self.dice))
    }
}
