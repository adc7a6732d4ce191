//! The dice of each kind of attack, and who may make it.

use super::View;
use crate::board::{Features, Profile, Traits};
use crate::orders::{Attack, Barrage};
use crate::state::Marks;
use crate::units::{UnitId, Units};
use sandtable_geometry::hex::Cell;

/// The action that an attack is part of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manner {
    /// The unit does nothing else.
    Concentrated,
    /// Fire and movement, at half firepower.
    Moving,
    /// On an enemy who has just entered a hex.
    OpFire,
}

/// What an attack would roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AttackDice {
    /// How many.
    pub dice: u8,
    /// The least roll of one that succeeds.
    pub needs: u8,
    /// A flamethrower takes part, which lessens the target's cover.
    pub flames: bool,
}

/// What a firer needs to know of a unit.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    pub(crate) unit: UnitId,
    pub(crate) cell: Cell,
    pub(crate) profile: &'a Profile,
}

/// One unit's dice against a target. `normal` is also those at close range.
#[derive(Clone, Copy, Debug, Default)]
pub struct Volley {
    pub(crate) normal: u8,
    pub(crate) long: u8,
    pub(crate) is_close: bool,
    pub(crate) flames: bool,
}

/// Firepower is never halved twice: a unit that would be cannot attack.
#[inline]
fn halve(dice: u8, times: u8) -> u8 {
    [dice, dice.div_ceil(2), 0][usize::from(times.min(2))]
}

impl<'a> View<'a> {
    #[inline]
    pub(crate) fn target(self, unit: UnitId) -> Target<'a> {
        Target { unit, cell: self.at(unit), profile: self.profile(unit) }
    }

    /// How often its own state halves a unit's firepower in a hex.
    #[inline(always)]
    pub(crate) fn hindrance(self, unit: UnitId, profile: &Profile, from: Cell) -> u8 {
        let spot = self.spot(from);
        u8::from(profile.is(Traits::HEAVY_DAMAGE))
            + u8::from(spot.is(Marks::SMOKE))
            + u8::from(spot.is(Marks::MINES))
            + u8::from(spot.is(Marks::WIRE) && !profile.is(Traits::VEHICLE))
            + u8::from(self.army(unit).shaken.has(unit))
    }

    /// A unit's dice from a hex, halved so many times.
    #[inline(always)]
    pub(crate) fn volley(
        self,
        firer: &Profile,
        from: Cell,
        target: Target,
        halvings: u8,
        rapid: bool,
    ) -> Volley {
        let here = self.board.ground(from);
        let there = self.board.ground(target.cell);
        let bonuses = &self.board.bonuses;
        let range = here.hex.distance(there.hex);
        let class = target.profile.class();
        let blast = u8::from(firer.is(Traits::CONCUSSIVE) && there.is(Features::BUILDING) && class == 0)
            * bonuses.concussive.0;
        let further = u32::from(blast + u8::from(here.level > there.level) * bonuses.height_range.0);
        let flames = firer.is(Traits::FLAME) && range == 1;
        let fire = if rapid { &firer.rapid_fire[class] } else { &firer.fire[class] };
        let dice = |range: u32| {
            let dice = fire.at(range.saturating_sub(further));
            halve(dice + u8::from(dice > 0) * (blast + u8::from(flames) * bonuses.flame_fire.0), halvings)
        };
        Volley { normal: dice(range), long: dice(range.div_ceil(2)), is_close: range == 1, flames }
    }

    /// A unit's defence dice against a normal attack and against a suppressive one.
    #[inline(always)]
    pub(crate) fn defence(self, target: Target, flames: bool) -> [u8; 2] {
        let spot = self.spot(target.cell);
        let covers = &self.board.cover;
        let profile = target.profile;
        let mut cover = [spot.cover + u8::from(spot.is(Marks::SMOKE)) * covers.smoke.0; 2];
        if profile.is(Traits::VEHICLE) {
            cover[0] += u8::from(profile.is(Traits::GUN) && spot.trenches > 0) * covers.gun_entrenchment.0;
        } else {
            let friends =
                spot.units().fold(profile.traits, |traits, unit| traits | self.profile(unit).traits);
            let trench = u8::from(self.is_dug_in(target.unit)) * covers.entrenchment.0;
            cover[0] += trench + u8::from(friends.contains(Traits::MEDIC)) * covers.medic.0;
            cover[1] += trench
                + u8::from(friends.contains(Traits::OFFICER)) * covers.officer.0
                + profile.elites * covers.elite.0;
        }
        cover.map(|cover| {
            profile.armour + cover.saturating_sub(u8::from(flames) * self.board.bonuses.flame_cover.0)
        })
    }

    /// A gun needs a squad in its hex that could still act.
    #[inline(always)]
    pub(crate) fn is_manned(self, unit: UnitId, profile: &Profile) -> bool {
        !profile.is(Traits::GUN) || {
            let army = self.army(unit);
            let crews =
                ((army.fresh | army.op_fire) - army.shaken) & self.board.roster.armies[unit.side()].squads;
            self.spot(self.at(unit)).units().any(|crew| crews.has(crew))
        }
    }

    /// Whether a unit of ours can be activated to do anything that it is built for.
    #[inline]
    pub fn is_ready(self, unit: UnitId) -> bool {
        unit.side() == self.side && (self.ours().fresh - self.ours().shaken).has(unit)
    }

    /// Whether it can go into op fire, which mortars never do.
    #[inline]
    pub fn can_watch(self, unit: UnitId) -> bool {
        self.is_ready(unit)
            && (self.ours().on_map & self.board.roster.armies[self.side].armed).has(unit)
            && !self.profile(unit).is(Traits::MORTAR)
    }

    /// Whether it can make a concentrated attack. An officer rallies a pinned squad for one.
    #[inline]
    pub fn can_concentrate(self, unit: UnitId) -> bool {
        let ours = self.ours();
        unit.side() == self.side
            && (ours.fresh & (ours.on_map - ours.disrupted)).has(unit)
            && (!ours.shaken.has(unit) || self.holds(self.at(unit), Traits::OFFICER))
    }

    /// Our units that may add to another's attack, if they see and reach the target.
    #[inline]
    pub(crate) fn supporters(self, manner: Manner) -> Units {
        let ours = self.ours();
        match manner {
            Manner::Concentrated => ((ours.fresh | ours.op_fire) & ours.on_map) - ours.shaken,
            Manner::OpFire => ours.op_fire,
            Manner::Moving => Units::NONE,
        }
    }

    /// The enemy units that can be fired on.
    #[inline]
    pub(crate) fn exposed(self) -> Units {
        self.theirs().on_map - self.theirs().concealed
    }

    /// The dice of an attack of ours, or `None` if it is illegal.
    /// That the lead may be activated is not checked.
    pub fn attack_dice(self, attack: &Attack, manner: Manner) -> Option<AttackDice> {
        let Attack { lead, supports, shot } = *attack;
        let target = self.target(shot.target);
        let firers = supports | Units::only(lead);
        let is_legal = shot.target.side() != self.side
            && self.exposed().has(shot.target)
            && self.lookouts(self.side, target.cell, firers) == firers
            && (supports - self.supporters(manner)).is_empty()
            && !supports.has(lead)
            && !(shot.suppressive && target.profile.is(Traits::VEHICLE))
            && !(shot.rapid && manner != Manner::OpFire)
            && !(shot.long && manner == Manner::Moving);
        let mut dice = 0u8;
        let mut is_close = true;
        let mut flames = false;
        for unit in firers.of(self.side).filter(|_| is_legal) {
            let profile = self.profile(unit);
            let from = self.at(unit);
            let halvings =
                self.hindrance(unit, profile, from) + u8::from(unit != lead || manner == Manner::Moving);
            let volley = self.volley(profile, from, target, halvings, shot.rapid);
            let own = if shot.long { volley.long } else { volley.normal };
            if own == 0
                || !self.is_manned(unit, profile)
                || manner == Manner::OpFire && profile.is(Traits::MORTAR)
            {
                return None;
            }
            dice = dice.saturating_add(own);
            is_close = is_close && volley.is_close;
            flames = flames || volley.flames;
        }
        is_legal.then(|| AttackDice { dice, needs: self.needs(shot.long, is_close), flames })
    }

    #[inline]
    pub(crate) fn needs(self, long: bool, is_close: bool) -> u8 {
        let dice = &self.board.dice;
        [dice.normal, dice.close, dice.long, dice.long][usize::from(long) * 2 + usize::from(is_close)].0
    }

    /// One squad's mortar dice on a hex, and whether that is at long range. They need someone to see it.
    #[inline]
    pub(crate) fn mortar_dice(
        self,
        unit: UnitId,
        cell: Cell,
        suppressive: bool,
        supports: bool,
    ) -> (u8, bool) {
        let profile = self.profile(unit);
        let from = self.at(unit);
        let fire = &profile.area_fire[usize::from(suppressive)];
        let range = self.board.distance(from, cell);
        let dice = if fire.at(range) > 0 { fire.at(range) } else { fire.at(range.div_ceil(2)) };
        (
            halve(dice * u8::from(range > 1), self.hindrance(unit, profile, from) + u8::from(supports)),
            fire.at(range) == 0,
        )
    }

    /// Whether a unit of ours that is not fatigued sees a hex.
    #[inline]
    pub(crate) fn is_spotted(self, cell: Cell) -> bool {
        !self.lookouts(self.side, cell, self.ours().fresh | self.ours().op_fire).is_empty()
    }

    /// As [`View::attack_dice`], for mortars.
    pub fn barrage_dice(self, barrage: &Barrage) -> Option<AttackDice> {
        let Barrage { lead, supports, cell, suppressive } = *barrage;
        let is_legal = self.board.has(cell)
            && self.is_spotted(cell)
            && !supports.has(lead)
            && (supports - self.supporters(Manner::Concentrated)).is_empty();
        let mut dice = 0u8;
        let mut long = false;
        for unit in (supports | Units::only(lead)).of(self.side).filter(|_| is_legal) {
            let (own, is_long) = Some(self.mortar_dice(unit, cell, suppressive, unit != lead))
                .filter(|(dice, _)| *dice > 0)?;
            dice = dice.saturating_add(own);
            long = long || is_long;
        }
        is_legal.then_some(AttackDice {
            dice,
            needs: if long { self.board.dice.long.0 } else { self.board.dice.area.0 },
            flames: false,
        })
    }

    /// A squad's dice in an assault from a hex. None means that it cannot take part.
    #[inline]
    pub(crate) fn assault_dice(self, unit: UnitId, from: Cell, supports: bool) -> u8 {
        let profile = self.profile(unit);
        let is_able =
            !profile.is(Traits::VEHICLE | Traits::HEAVY_WEAPON) && !self.army(unit).shaken.has(unit);
        let dice = halve(profile.fire[0].at(1), self.hindrance(unit, profile, from) + u8::from(supports))
            * u8::from(is_able);
        dice + u8::from(dice > 0 && profile.is(Traits::FLAME)) * self.board.bonuses.flame_fire.0
    }

    /// Whether a hex holds enemy units, and no tank that we know of.
    #[inline]
    pub(crate) fn can_assault(self, cell: Cell) -> bool {
        self.spot(cell).has(self.side.enemy()) && !self.holds(cell, Traits::TANK)
    }

    /// The dice with which a hex answers an assault, and its cover dice.
    pub(crate) fn garrison(self, cell: Cell, flames: bool) -> (u8, u8) {
        let spot = self.spot(cell);
        let covers = &self.board.cover;
        let theirs = self.theirs();
        let is_led = self.holds(cell, Traits::OFFICER);
        let dice = |unit: UnitId| {
            let profile = self.profile(unit);
            let halvings = self.hindrance(unit, profile, cell) - u8::from(is_led && theirs.shaken.has(unit));
            halve(profile.fire[0].at(1), halvings)
                * u8::from(!profile.is(Traits::GUN) && !theirs.disrupted.has(unit))
        };
        let cover = spot.cover
            + u8::from(spot.is(Marks::SMOKE)) * covers.smoke.0
            + u8::from(spot.units().any(|unit| self.is_dug_in(unit))) * covers.entrenchment.0
            + u8::from(self.holds(cell, Traits::MEDIC)) * covers.medic.0;
        (
            spot.units().map(dice).sum(),
            cover.saturating_sub(u8::from(flames) * self.board.bonuses.flame_cover.0),
        )
    }
}
