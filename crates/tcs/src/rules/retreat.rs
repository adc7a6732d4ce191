//! The "save yourself" retreat, and leaving and rejoining a defence area (2.3).

use super::Referee;
use crate::board::{Light, Means, PROHIBITED, UnitId, facing};
use crate::event::{Cause, Event, Travel};
use crate::spec::{Cover, Special};
use crate::staff::Duty;
use crate::state::{Marks, Stack, Status};
use arrayvec::ArrayVec;
use sandtable_core::{Lots, Side, Streams};
use sandtable_geometry::hex::{Cell, Dir};

type Path = ArrayVec<Cell, 8>;

/// How good one step of a retreat is: by distance from the threat, then cover, then nearness to the rear, then lot.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Merit(u32);

impl Merit {
    /// Worse than any step.
    const NONE: Merit = Merit(0);

    fn new(distance: u32, cover: Cover, is_rearward: bool, lot: i32, dir: Dir) -> Merit {
        let rank = (distance + 1) << 3 | (cover as u32) << 1 | u32::from(is_rearward);
        Merit(rank << 11 | (lot as u32) << 3 | dir as u32)
    }

    fn dir(self) -> Option<Dir> {
        (self != Merit::NONE).then(|| Dir::ALL[self.0 as usize % 8])
    }
}

impl Referee<'_, '_> {
    /// Guns are abandoned. The rest lose steps and run, each hex's units together, and end suppressed.
    pub(super) fn retreat(&mut self, mut units: Stack, threat: Option<Cell>) {
        let board = self.board;
        let is_gun = |id: UnitId| board.counter(id).class.is_gun();
        units.iter().filter(|&&id| is_gun(id)).for_each(|&id| self.eliminate(id, Cause::Retreat));
        units.retain(|id| !is_gun(*id));
        self.take_losses(&mut units, board.charts.morale.retreat_steps, Cause::Retreat);
        while let Some(&first) = units.first() {
            let from = self.state.open.unit(first).cell;
            let party: Stack =
                units.iter().copied().filter(|&id| self.state.open.unit(id).cell == from).collect();
            units.retain(|id| !party.contains(id));
            self.run(&party, from, threat);
        }
    }

    fn run(&mut self, party: &[UnitId], from: Cell, threat: Option<Cell>) {
        let board = self.board;
        let side = board.counter(party[0]).side;
        let front = board.grid().step(from, facing(board.armies[side].rear)[0].opposite());
        let lots = self.lots_of(side);
        let threat = threat.or_else(|| self.nearest_enemy(side, from, lots)).unwrap_or(front);
        // 2.3: stay in the defence area; failing that, get away from the enemy; failing that, go to the rear.
        let area = self.area_of(party[0]);
        let inside = area.and_then(|area| self.escape(party, from, threat, Some(area)));
        let away = inside.or_else(|| self.escape(party, from, threat, None));
        let Some(path) = away.or_else(|| area.and_then(|_| self.escape(party, from, front, None))) else {
            return party.iter().for_each(|&id| self.eliminate(id, Cause::Retreat));
        };
        self.shake(party, Status::SHAKEN);
        for &id in party {
            self.state.open.unit_mut(id).status -= Status::DUG_IN | Status::PARALYZED;
            for (at, &cell) in path.iter().enumerate() {
                if at + 1 < path.len() && self.may_pass(id) && !board.ground(cell).is_prize() {
                    self.pass_through(side, cell);
                } else {
                    self.relocate(id, cell, Travel::Retreat);
                }
            }
            if self.is_in_area(id) == Some(false) && !self.state.open.unit(id).is(Status::UNASSIGNED) {
                self.state.open.unit_mut(id).status |= Status::UNASSIGNED;
                self.state.open.left_in[id.index()] = self.state.open.turn;
                self.tell(|| Event::Assigned { unit: id, assigned: false });
            }
        }
    }

    /// A path that ends farther from `threat`, or `within` an area no nearer, and by day never next to the enemy.
    fn escape(&mut self, party: &[UnitId], from: Cell, threat: Cell, within: Option<u16>) -> Option<Path> {
        let board = self.board;
        let grid = board.grid();
        let side = board.counter(party[0]).side;
        let lots = self.lots_of(side);
        let view = self.view(side);
        let mut rearward = [false; 6];
        facing(board.armies[view.side].rear).iter().for_each(|&dir| rearward[dir as usize] = true);
        let mut path = Path::new();
        let mut at = from;
        let mut turned_by_line = false;
        let danger = grid.hex(threat);
        let area = within.map(|area| &board.area(area).distance);
        for _ in 0..board.charts.morale.retreat_hexes.value {
            let here = grid.hex(at).distance(danger);
            let mut merits = [Merit::NONE; 6];
            for dir in Dir::ALL {
                let distance = grid.hex(at).step(dir).distance(danger);
                if distance >= here && board.ground(at).cost(Means::Foot, dir) != PROHIBITED {
                    let next = grid.step(at, dir);
                    let cover = board.ground(next).cover;
                    merits[dir as usize] =
                        Merit::new(distance, cover, rearward[dir as usize], lots.of(next.index()), dir);
                }
            }
            let next = loop {
                let Some(dir) = merits.into_iter().fold(Merit::NONE, Merit::max).dir() else { break None };
                let next = grid.step(at, dir);
                let ground = board.ground(next);
                merits[dir as usize] = Merit::NONE;
                turned_by_line |= ground.fatal_to(view.side) && area.is_none();
                if area.is_none_or(|area| area.at(next) == 0)
                    && ground.open_to(view.side)
                    && !ground.fatal_to(view.side)
                    && (view.open.light == Light::Night || !view.is_near_enemy(next, 1))
                    && !view.open.marks(next).contains(Marks::MINED)
                    && view.has_room_for(party, next)
                    && next != from
                    && !path.contains(&next)
                {
                    break Some(next);
                }
            };
            let Some(next) = next else { break };
            path.push(next);
            at = next;
        }
        self.used(Special::FrontLine, turned_by_line);
        (grid.distance(at, threat) > grid.distance(from, threat) || within.is_some() && at != from)
            .then_some(path)
    }

    /// Those by which a player settles what the rules leave to him in the course of a fire.
    pub(super) fn lots_of(&mut self, side: Side) -> Lots {
        Lots::draw(self.cx.dice.policy(side))
    }

    fn area_of(&self, id: UnitId) -> Option<u16> {
        let duty = self.view(self.board.counter(id).side).task_of(id).duty;
        if let Duty::Area(area) = duty { Some(area) } else { None }
    }

    /// `None` for a unit that has no defence area.
    fn is_in_area(&self, id: UnitId) -> Option<bool> {
        self.area_of(id).map(|area| self.board.area(area).distance.at(self.state.open.unit(id).cell) == 0)
    }

    /// 2.3: an unassigned unit that is back in its area in time has its orders again.
    pub(super) fn rejoin(&mut self, id: UnitId) {
        if self.is_in_area(id) == Some(true)
            && self.state.open.turn - self.state.open.left_in[id.index()]
                <= self.board.rulings.rejoin_turns.into()
        {
            self.state.open.unit_mut(id).status -= Status::UNASSIGNED;
            self.tell(|| Event::Assigned { unit: id, assigned: true });
        }
    }
}
