//! The dice of each kind of attack, and who may make it.

use super::View;
use crate::board::{Features, Firepower, Profile, Traits};
use crate::orders::Barrage;
use crate::state::{Marks, Spot};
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

/// One unit's fire on a target.
#[derive(Clone, Copy)]
pub struct Volley<'a> {
    fire: &'a Firepower,
    range: u32,
    /// The hexes that it gains by height and by blast.
    further: u32,
    /// The dice that it gains by blast and by flames.
    more: u8,
    halvings: u8,
    pub(crate) flames: bool,
}

impl Volley<'_> {
    #[inline]
    pub(crate) fn is_close(&self) -> bool {
        self.range == 1
    }

    /// Its dice at long range, or else at normal or close range.
    #[inline]
    pub(crate) fn dice(&self, long: bool) -> u8 {
        let range = if long { self.range.div_ceil(2) } else { self.range };
        match self.fire.at(range.saturating_sub(self.further)) {
            0 => 0,
            dice => halve(dice + self.more, self.halvings),
        }
    }
}

/// Firepower is never halved twice: a unit that would be cannot attack.
#[inline]
fn halve(dice: u8, times: u8) -> u8 {
    match times {
        0 => dice,
        1 => dice.div_ceil(2),
        _ => 0,
    }
}

/// A squad's mortar dice, halved so many times, and whether they are at long range.
pub(crate) fn mortar_fire(profile: &Profile, range: u32, suppressive: bool, halvings: u8) -> (u8, bool) {
    let fire = &profile.area_fire[usize::from(suppressive)];
    let is_long = fire.at(range) == 0;
    let dice = fire.at(if is_long { range.div_ceil(2) } else { range });
    (halve(dice * u8::from(range > 1), halvings), is_long)
}

impl<'a> View<'a> {
    #[inline]
    pub(crate) fn target(&self, unit: UnitId) -> Target<'a> {
        Target { unit, cell: self.at(unit), profile: self.profile(unit) }
    }

    /// How often its own state halves the firepower of a unit of ours in a hex.
    #[inline]
    pub(crate) fn hindrance(&self, unit: UnitId, profile: &Profile, from: Cell) -> u8 {
        self.halvings(profile, from, self.ours().shaken.has(unit))
    }

    #[inline]
    fn halvings(&self, profile: &Profile, from: Cell, is_shaken: bool) -> u8 {
        let spot = self.spot(from);
        let own = u8::from(profile.is(Traits::HEAVY_DAMAGE)) + u8::from(is_shaken);
        if !spot.is(Marks::SMOKE | Marks::MINES | Marks::WIRE) {
            return own;
        }
        std::hint::cold_path();
        own + u8::from(spot.is(Marks::SMOKE))
            + u8::from(spot.is(Marks::MINES))
            + u8::from(spot.is(Marks::WIRE) && !profile.is(Traits::VEHICLE))
    }

    /// A unit's dice from a hex, halved so many times.
    #[inline]
    pub(crate) fn volley(
        &self,
        firer: &'a Profile,
        from: Cell,
        target: Target,
        halvings: u8,
        rapid: bool,
    ) -> Volley<'a> {
        let here = self.board.ground(from);
        let there = self.board.ground(target.cell);
        let bonuses = &self.board.bonuses;
        let range = here.fix.range(there.fix);
        let class = target.profile.class();
        let mut further = 0;
        let mut more = 0;
        if firer.is(Traits::CONCUSSIVE) && there.is(Features::BUILDING) && class == 0 {
            further = bonuses.concussive.0;
            more = bonuses.concussive.0;
        }
        if here.level > there.level {
            further += bonuses.height_range.0;
        }
        let flames = firer.is(Traits::FLAME) && range == 1;
        if flames {
            more += bonuses.flame_fire.0;
        }
        let fire = if rapid { &firer.rapid_fire[class] } else { &firer.fire[class] };
        Volley { fire, range, further: further.into(), more, halvings, flames }
    }

    /// A unit's defence dice against a normal attack and against a suppressive one.
    #[inline(always)]
    pub(crate) fn defence(&self, target: Target, flames: bool) -> [u8; 2] {
        let spot = self.spot(target.cell);
        let covers = &self.board.cover;
        let profile = target.profile;
        let mut cover = spot.cover;
        if spot.is(Marks::SMOKE) {
            cover += covers.smoke.0;
        }
        let mut more = [0; 2];
        if !profile.is(Traits::VEHICLE) {
            if self.is_dug_in(target.unit) {
                cover += covers.entrenchment.0;
            }
            // A unit that is moving is in no stack.
            let has_company = spot.count > u8::from(spot.stack[0] == target.unit);
            let friends = if has_company { profile.traits | self.traits_in(spot) } else { profile.traits };
            more[1] = profile.elites * covers.elite.0;
            if friends.intersects(Traits::MEDIC | Traits::OFFICER) {
                more[0] += u8::from(friends.contains(Traits::MEDIC)) * covers.medic.0;
                more[1] += u8::from(friends.contains(Traits::OFFICER)) * covers.officer.0;
            }
        } else if profile.is(Traits::GUN) && spot.trenches > 0 {
            more[0] = covers.gun_entrenchment.0;
        }
        let burnt = if flames { self.board.bonuses.flame_cover.0 } else { 0 };
        let dice = |more: u8| profile.armour + (cover + more).saturating_sub(burnt);
        [dice(more[0]), dice(more[1])]
    }

    /// The traits that any unit in a hex has.
    #[inline]
    fn traits_in(&self, spot: &Spot) -> Traits {
        let traits = |place: u8| {
            if place < spot.count { self.traits(spot.stack[usize::from(place)]) } else { Traits::empty() }
        };
        traits(0) | traits(1) | traits(2) | traits(3)
    }

    /// A gun needs a squad in its hex that could still act.
    #[inline]
    pub(crate) fn is_manned(&self, unit: UnitId, profile: &Profile) -> bool {
        !profile.is(Traits::GUN) || {
            let army = self.army(unit);
            let crews =
                ((army.fresh | army.op_fire) - army.shaken) & self.board.roster.armies[unit.side()].squads;
            self.spot(self.at(unit)).units().any(|crew| crews.has(crew))
        }
    }

    /// Whether a unit is ours, and has yet to act.
    #[inline]
    pub(crate) fn is_fresh(&self, unit: UnitId) -> bool {
        unit.side() == self.side && self.ours().fresh.has(unit)
    }

    /// Whether a unit of ours can be activated to do anything that it is built for.
    #[inline]
    pub fn is_ready(self, unit: UnitId) -> bool {
        self.is_fresh(unit) && !self.ours().shaken.has(unit)
    }

    /// Whether it can go into op fire, which mortars never do.
    #[inline]
    pub fn can_watch(self, unit: UnitId) -> bool {
        self.is_ready(unit)
            && (self.ours().on_map & self.board.roster.armies[self.side].armed).has(unit)
            && !self.is(unit, Traits::MORTAR)
    }

    /// Whether it can make a concentrated attack. An officer rallies a pinned squad for one.
    #[inline]
    pub fn can_concentrate(self, unit: UnitId) -> bool {
        let ours = self.ours();
        self.is_fresh(unit)
            && ours.on_map.has(unit)
            && (!ours.shaken.has(unit)
                || !ours.disrupted.has(unit) && self.holds(self.at(unit), Traits::OFFICER))
    }

    /// Our units that may add to another's attack, if they see and reach the target.
    #[inline]
    pub(crate) fn supporters(&self, manner: Manner) -> Units {
        let ours = self.ours();
        match manner {
            Manner::Concentrated => ((ours.fresh | ours.op_fire) & ours.on_map) - ours.shaken,
            Manner::OpFire => ours.op_fire,
            Manner::Moving => Units::NONE,
        }
    }

    /// The enemy units that can be fired on.
    #[inline]
    pub(crate) fn exposed(&self) -> Units {
        self.theirs().on_map - self.theirs().concealed
    }

    #[inline]
    pub(crate) fn needs(&self, long: bool, is_close: bool) -> u8 {
        let dice = &self.board.dice;
        match (long, is_close) {
            (true, _) => dice.long.0,
            (false, true) => dice.close.0,
            (false, false) => dice.normal.0,
        }
    }

    /// One squad's mortar dice on a hex, and whether that is at long range. They need someone to see it.
    #[inline]
    pub(crate) fn mortar_dice(
        &self,
        unit: UnitId,
        cell: Cell,
        suppressive: bool,
        supports: bool,
    ) -> (u8, bool) {
        let profile = self.profile(unit);
        let from = self.at(unit);
        let halvings = self.hindrance(unit, profile, from) + u8::from(supports);
        mortar_fire(profile, self.board.distance(from, cell), suppressive, halvings)
    }

    /// Whether a unit of ours that is not fatigued sees a hex.
    #[inline]
    pub(crate) fn is_spotted(&self, cell: Cell) -> bool {
        let spotters = self.overlooking(self.side, cell, self.ours().fresh | self.ours().op_fire);
        spotters.of(self.side).any(|unit| !self.is_screened(self.at(unit), cell))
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
    pub(crate) fn assault_dice(&self, unit: UnitId, from: Cell, supports: bool) -> u8 {
        let profile = self.profile(unit);
        if profile.is(Traits::VEHICLE | Traits::HEAVY_WEAPON) || self.army(unit).shaken.has(unit) {
            return 0;
        }
        let dice = halve(profile.fire[0].at(1), self.halvings(profile, from, false) + u8::from(supports));
        dice + u8::from(dice > 0 && profile.is(Traits::FLAME)) * self.board.bonuses.flame_fire.0
    }

    /// Whether a hex holds enemy units, and no tank that we know of.
    #[inline]
    pub(crate) fn can_assault(&self, cell: Cell) -> bool {
        self.spot(cell).has(self.side.enemy()) && !self.holds(cell, Traits::TANK)
    }

    /// The dice with which a hex answers an assault, and its cover dice.
    pub(crate) fn garrison(&self, cell: Cell, flames: bool) -> (u8, u8) {
        let spot = self.spot(cell);
        let covers = &self.board.cover;
        let theirs = self.theirs();
        let present = self.traits_in(spot);
        let is_led = present.contains(Traits::OFFICER);
        let dice = |unit: UnitId| {
            let profile = self.profile(unit);
            let halvings = self.halvings(profile, cell, !is_led && theirs.shaken.has(unit));
            halve(profile.fire[0].at(1), halvings)
                * u8::from(!profile.is(Traits::GUN) && !theirs.disrupted.has(unit))
        };
        let cover = spot.cover
            + u8::from(spot.is(Marks::SMOKE)) * covers.smoke.0
            + u8::from(spot.trenches > 0 && spot.units().any(|unit| self.is_dug_in(unit)))
                * covers.entrenchment.0
            + u8::from(present.contains(Traits::MEDIC)) * covers.medic.0;
        (
            spot.units().map(dice).sum(),
            cover.saturating_sub(u8::from(flames) * self.board.bonuses.flame_cover.0),
        )
    }
}
