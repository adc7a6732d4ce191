//! Concentrated fire, fire and movement, op fire and area attacks.

use super::movement::Ending;
use super::{Referee, roll};
use crate::board::{Features, Traits};
use crate::event::{Action, Cause, Event, Marker, Rule};
use crate::orders::{Attack, Barrage, Route, Shot};
use crate::state::Marks;
use crate::units::{UnitId, Units};
use crate::view::{AttackDice, Manner, Pace};
use sandtable_core::Side;
use sandtable_geometry::hex::Cell;

/// An attack that has been rolled, on its way to one unit.
#[derive(Clone, Copy)]
pub struct Blow {
    pub(crate) by: Side,
    pub(crate) successes: u8,
    pub(crate) suppressive: bool,
    pub(crate) flames: bool,
    pub(crate) cause: Cause,
}

impl Referee<'_, '_> {
    /// Says whether the attack was legal, as do the next two.
    #[inline(never)]
    pub(super) fn concentrate(&mut self, attack: &Attack) -> bool {
        let lead = attack.lead;
        let Some(dice) = self.view(lead.side()).check_attack(attack, Manner::Concentrated) else {
            return false;
        };
        self.count(Rule::Rally, self.state.now.armies[lead.side()].shaken.has(lead));
        self.activate(lead, Action::Fire);
        self.fire(attack, dice, Manner::Concentrated);
        true
    }

    pub(super) fn shell(&mut self, barrage: &Barrage) -> bool {
        let Barrage { lead, supports, cell, suppressive } = *barrage;
        let Some(AttackDice { dice, needs, .. }) = self.view(lead.side()).barrage_dice(barrage) else {
            return false;
        };
        self.activate(lead, Action::Fire);
        self.spend(lead, supports, false);
        let throw = roll(&mut self.cx.dice.fire[lead.side()], dice, needs);
        self.tell(Event::Shelled { barrage: *barrage, throw });
        let before = self.toll(lead.side());
        self.strike_hex(
            cell,
            Blow {
                by: lead.side(),
                successes: throw.successes,
                suppressive,
                flames: false,
                cause: Cause::Mortars,
            },
        );
        self.note_attack(lead.side(), supports | Units::only(lead), before);
        true
    }

    #[inline(never)]
    pub(super) fn fire_and_move(
        &mut self,
        unit: UnitId,
        route: &Route,
        shot: Shot,
        fires_first: bool,
    ) -> bool {
        let side = unit.side();
        let attack = Attack { lead: unit, supports: Units::NONE, shot };
        if self.view(side).is(unit, Traits::STATIC) {
            return false;
        }
        self.activate(unit, Action::FireAndMove);
        let cell = self.state.unit(shot.target).at;
        let hulks = self.state.spot(cell).hulks;
        let ending = if fires_first {
            Ending::AsOrdered
        } else {
            self.march(unit, route, Pace::Fighting, Ending::AsOrdered)
        };
        match self.view(side).attack_dice(&attack, Manner::Moving).filter(|_| ending != Ending::Stopped) {
            Some(dice) => {
                self.count(Rule::FireAndMove, true);
                self.fire(&attack, dice, Manner::Moving);
            }
            // Losses on the way may have taken the figures that had the range.
            None => _ = self.allows(side, ending != Ending::AsOrdered, "attack"),
        }
        if fires_first {
            let is_new_wreck = self.state.spot(cell).hulks > hulks;
            self.march(
                unit,
                route,
                Pace::Fighting,
                if is_new_wreck { Ending::Upset } else { Ending::AsOrdered },
            );
        }
        true
    }

    /// Offers the enemy one attack on a unit that has entered a hex, and says whether he took it.
    /// `fired` are the machine guns that have had their attack on this move.
    pub(super) fn draw_op_fire(&mut self, mover: UnitId, cell: Cell, fired: &mut Units) -> bool {
        let side = mover.side().enemy();
        let view = self.view(side);
        let watchers = view.lookouts(side, cell, view.ours().op_fire - *fired);
        if watchers.is_empty() || !view.exposed().has(mover) {
            return false;
        }
        let Some(attack) = self.ask(side, |policy, view, dice| policy.op_fire(view, mover, watchers, dice))
        else {
            return false;
        };
        self.hear(side);
        let firers = attack.supports | Units::only(attack.lead);
        let is_theirs =
            attack.lead.side() == side && attack.shot.target == mover && (firers - watchers).is_empty();
        let Some(dice) = is_theirs.then(|| self.view(side).attack_dice(&attack, Manner::OpFire)).flatten()
        else {
            return self.allows(side, false, "op fire");
        };
        *fired |= firers;
        self.count(Rule::OpFire, true);
        self.count(Rule::RapidOpFire, attack.shot.rapid);
        self.fire(&attack, dice, Manner::OpFire);
        true
    }

    /// Those who attack are revealed, and fatigued unless they `stay` in op fire.
    #[inline]
    pub(super) fn spend(&mut self, lead: UnitId, supports: Units, stay: bool) {
        let firers = supports | Units::only(lead);
        let army = self.state.army(lead);
        if !stay {
            army.fresh -= firers;
            army.op_fire -= firers;
        }
        let hiders = army.concealed & firers;
        if !hiders.is_empty() {
            self.reveal_all(lead.side(), hiders);
        }
    }

    #[cold]
    fn reveal_all(&mut self, side: Side, hiders: Units) {
        hiders.of(side).for_each(|unit| self.reveal(unit));
    }

    #[inline(always)]
    fn fire(&mut self, attack: &Attack, dice: AttackDice, manner: Manner) {
        let AttackDice { dice, needs, flames } = dice;
        let Attack { lead, supports, shot } = *attack;
        let side = lead.side();
        let view = self.view(lead.side());
        let firer = view.traits(lead);
        let cell = view.at(shot.target);
        let is_vehicle = view.is(shot.target, Traits::VEHICLE);
        let blasts = firer.intersects(Traits::CONCUSSIVE)
            && !is_vehicle
            && self.board.ground(cell).is(Features::BUILDING);
        self.count(Rule::CombinedFire, !supports.is_empty());
        self.count(Rule::Concussive, blasts);
        self.count(Rule::AntiTank, is_vehicle && firer.contains(Traits::ANTI_TANK));
        self.count(Rule::Flamethrower, flames);
        self.spend(lead, supports, shot.rapid);
        let throw = roll(&mut self.cx.dice.fire[side], dice, needs);
        self.tell(Event::Fired { attack: *attack, op_fire: manner == Manner::OpFire, throw });
        let cause = if manner == Manner::OpFire { Cause::OpFire } else { Cause::Fire };
        let before = self.toll(side);
        self.strike(
            shot.target,
            Blow { by: side, successes: throw.successes, suppressive: shot.suppressive, flames, cause },
        );
        self.note_attack(side, supports | Units::only(lead), before);
        if blasts && !shot.suppressive {
            self.batter(cell, throw.successes);
        }
    }

    /// One roll falls on every unit in a hex that is not concealed, and each has its own defence.
    pub(super) fn strike_hex(&mut self, cell: Cell, blow: Blow) {
        self.count(Rule::AreaAttack, true);
        for unit in self.state.spot(cell).units() {
            let view = self.view(unit.side());
            if !(view.ours().concealed.has(unit) || blow.suppressive && view.is(unit, Traits::VEHICLE)) {
                self.strike(unit, blow);
            }
        }
        if blow.successes >= self.board.hits.clear_wire.0 && self.state.spot(cell).is(Marks::WIRE) {
            self.mark(cell, Marker::WireCut);
        }
        if !blow.suppressive && self.board.ground(cell).is(Features::BUILDING) {
            self.batter(cell, blow.successes);
        }
    }

    fn batter(&mut self, building: Cell, successes: u8) {
        if successes >= self.board.hits.wreck_building.0 && !self.state.spot(building).is(Marks::RUIN) {
            self.mark(building, Marker::Ruin);
        }
    }

    /// Rolls a unit's defence, if there is anything to cancel, and applies the hits.
    fn strike(&mut self, unit: UnitId, blow: Blow) {
        if blow.successes == 0 {
            return;
        }
        let view = self.view(unit.side());
        let target = view.target(unit);
        let suppressive = blow.suppressive;
        let traits = target.profile.traits;
        let dice = view.defence(target, blow.flames)[usize::from(suppressive)];
        let mut throw = roll(&mut self.cx.dice.fire[blow.by], dice, self.board.dice.defence.0);
        let is_turned = traits.contains(Traits::THICK) && throw.successes < dice;
        throw.successes += u8::from(is_turned);
        self.count(Rule::ThickArmour, is_turned);
        let hits = blow.successes.saturating_sub(throw.successes);
        self.tell(Event::Defended { unit, throw, hits, suppressive });
        match hits {
            0 => {}
            _ if suppressive => self.suppress(unit, hits),
            _ if traits.contains(Traits::VEHICLE) => self.damage(unit, hits, blow.cause),
            _ => self.wound(unit, hits, blow.cause),
        }
    }
}
