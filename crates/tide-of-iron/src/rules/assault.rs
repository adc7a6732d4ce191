//! Assaults, retreats, and the capture of guns.

use super::movement::Ending;
use super::{Referee, roll};
use crate::board::Traits;
use crate::event::{Action, Cause, Event, Placing, Rule};
use crate::orders::Route;
use crate::state::Marks;
use crate::units::{UnitId, Units};
use crate::view::{Gait, Pace};
use sandtable_core::Side;
use sandtable_geometry::hex::{Cell, Dir};

impl Referee<'_, '_> {
    /// Says whether the unit may assault at all.
    pub(super) fn assault(
        &mut self,
        unit: UnitId,
        route: &Route,
        cell: Cell,
        supports: Units,
        advance: Units,
    ) -> bool {
        let side = unit.side();
        let view = self.view(unit.side());
        if view.is(unit, Traits::VEHICLE | Traits::HEAVY_WEAPON) {
            return false;
        }
        let end =
            route.iter().try_fold(view.march(unit, Pace::Fighting), |march, &step| view.stride(march, step));
        let is_snagged = end.is_some_and(|march| march.is(Gait::SNAGGED));
        let was_known = view.can_assault(cell);
        self.activate(unit, Action::Assault);
        let ending = self.march(unit, route, Pace::Fighting, Ending::AsOrdered);
        let view = self.view(side);
        // Op fire on the way may have taken the only figures that could fight, which is no fault of the order.
        let is_disarmed = ending == Ending::Upset && view.assault_dice(unit, view.at(unit), false) == 0;
        if ending == Ending::Stopped || is_disarmed {
            return true;
        }
        let is_able = |unit: UnitId| {
            view.ours().on_map.has(unit)
                && view.can_storm(view.at(unit), cell)
                && view.assault_dice(unit, view.at(unit), supports.has(unit)) > 0
        };
        let is_legal = was_known
            && is_able(unit)
            && !is_snagged
            && !supports.has(unit)
            && supports.len() <= self.board.bonuses.assault_supports.0.into()
            && supports.of(side).all(is_able);
        // What was concealed there may have proved to be a tank.
        let is_open = view.can_assault(cell);
        if self.allows(side, is_legal, "assault") && is_open {
            self.storm(unit, cell, supports, advance);
        }
        true
    }

    fn storm(&mut self, unit: UnitId, cell: Cell, supports: Units, advance: Units) {
        let side = unit.side();
        let board = self.board;
        let party = supports | Units::only(unit);
        let view = self.view(side);
        let dice = party
            .of(side)
            .map(|squad| view.assault_dice(squad, view.at(squad), squad != unit))
            .fold(0, u8::saturating_add);
        let flames = party.of(side).any(|squad| view.is(squad, Traits::FLAME));
        let (answer, cover) = view.garrison(cell, flames);
        let defenders = view.spot(cell).units().collect::<Units>() & board.roster.armies[side.enemy()].armed;
        let before = Side::BOTH.map(|side| self.toll(side));
        self.spend(unit, supports, false);
        let stream = &mut self.cx.dice.fire[side];
        let [attack, reply] = [dice, answer].map(|dice| roll(stream, dice, board.dice.assault.0));
        let cover = roll(stream, cover, board.dice.defence.0);
        self.count(Rule::Assault, true);
        self.count(Rule::Flamethrower, flames);
        self.tell(Event::Assaulted { unit, supports, cell, attack, reply, cover });
        let hits = attack.successes.saturating_sub(cover.successes);
        self.wound(unit, reply.successes, Cause::Assault);
        self.share_out(cell, hits);
        let view = self.view(side.enemy());
        if hits > reply.successes || view.spot(cell).units().all(|unit| view.is(unit, Traits::GUN)) {
            let winners = advance & party & view.theirs().on_map;
            self.carry(cell, unit, winners);
        }
        self.note_attack(side, party, before[side]);
        self.note_attack(side.enemy(), defenders, before[side.enemy()]);
    }

    /// Hits fall on the squads one at a time, the strongest first, and what is left over on one light vehicle.
    fn share_out(&mut self, cell: Cell, hits: u8) {
        for left in (1..=hits).rev() {
            let Some(side) = self.state.spot(cell).units().next().map(UnitId::side) else { return };
            let view = self.view(side);
            let with = |wanted: bool| {
                view.spot(cell).units().filter(move |&unit| view.is(unit, Traits::VEHICLE) == wanted)
            };
            let squad = with(false).max_by_key(|&unit| (view.profile(unit).steps, unit));
            match (squad, with(true).filter(|&unit| !view.is(unit, Traits::GUN)).min()) {
                (Some(squad), _) => self.wound(squad, 1, Cause::Assault),
                (None, Some(vehicle)) => return self.damage(vehicle, left, Cause::Assault),
                (None, None) => return,
            }
        }
    }

    /// The defenders retreat and the winners advance. Guns stay, and are taken if anyone comes in.
    fn carry(&mut self, cell: Cell, lead: UnitId, winners: Units) {
        let side = lead.side();
        for unit in self.state.spot(cell).units() {
            if !self.view(unit.side()).is(unit, Traits::GUN) {
                self.retreat(unit, cell);
            }
        }
        if winners.is_empty() || self.state.spot(cell).is(Marks::WATER) {
            return;
        }
        let guns = self.state.spot(cell).units().map(|gun| (gun, self.state.now.units[gun.index()].profile));
        let guns: arrayvec::ArrayVec<_, 4> = guns.collect();
        for &(gun, _) in &guns {
            self.destroy(gun, Cause::Assault);
            self.state.army(gun).written_off.add(gun);
        }
        let first = winners & Units::only(lead);
        for unit in first.of(side).chain((winners - first).of(side)) {
            if self.view(side).has_room(cell, false) {
                self.place(unit, cell, Placing::Advance);
            }
        }
        for (gun, profile) in guns {
            if let Some(twin) =
                self.board.roster.counter(gun).twin.filter(|_| self.view(side).has_room(cell, true))
            {
                self.state.set_profile(self.board, twin, profile);
                self.count(Rule::GunCaptured, true);
                self.note_entry(twin);
                self.place(twin, cell, Placing::Capture);
            }
        }
    }

    /// A pinned squad that retreats is disrupted. A disrupted one is lost, as is any unit with nowhere to go.
    fn retreat(&mut self, unit: UnitId, from: Cell) {
        let view = self.view(unit.side());
        let can_move = !view.ours().disrupted.has(unit)
            && view.profile(unit).movement > 0
            && !view.spot(from).is(Marks::WATER);
        let is_pinned = view.ours().shaken.has(unit);
        let ways = Dir::ALL.into_iter().filter(|&dir| can_move && view.can_shift(unit, from, dir));
        let Some(cell) = self.refuge(unit, ways.map(|dir| self.board.step(from, dir)).collect()) else {
            return self.destroy(unit, Cause::Assault);
        };
        self.spend(unit, Units::NONE, false);
        self.place(unit, cell, Placing::Retreat);
        if is_pinned {
            self.shake(unit, true);
        }
    }
}
