//! Whether a direct attack is legal, and the dice that its firers bring together.

use super::View;
use super::fire::{AttackDice, Manner, Target};
use crate::board::Traits;
use crate::orders::{Attack, Shot};
use crate::units::{UnitId, Units};

/// What some of the firers bring to an attack.
#[derive(Clone, Copy)]
struct Share {
    dice: u8,
    is_close: bool,
    flames: bool,
}

impl View<'_> {
    /// The dice of an attack of ours, or `None` if it is illegal.
    /// That the lead may be activated is not checked.
    pub fn attack_dice(self, attack: &Attack, manner: Manner) -> Option<AttackDice> {
        self.check_attack(attack, manner)
    }

    /// The same, compiled into the rules where the manner is known.
    #[inline(always)]
    pub(crate) fn check_attack(&self, attack: &Attack, manner: Manner) -> Option<AttackDice> {
        let Attack { lead, supports, shot } = *attack;
        let target = self.target(shot.target);
        let is_legal = shot.target.side() != self.side
            && self.theirs().on_map.has(shot.target)
            && !self.theirs().concealed.has(shot.target)
            && !(shot.suppressive && target.profile.is(Traits::VEHICLE))
            && !(shot.rapid && manner != Manner::OpFire)
            && !(shot.long && manner == Manner::Moving);
        let seeing = self.overlooking(self.side, target.cell, self.ours().on_map);
        if !is_legal || lead.side() != self.side || !seeing.has(lead) {
            return None;
        }
        let mut all = self.share(lead, target, shot, manner, manner == Manner::Moving)?;
        if !supports.is_empty() {
            let able = (seeing & self.supporters(manner)) - Units::only(lead);
            if !(supports - able).is_empty() {
                return None;
            }
            all = self.supported(all, attack, manner)?;
        }
        Some(AttackDice { dice: all.dice, needs: self.needs(shot.long, all.is_close), flames: all.flames })
    }

    /// The lead's share of an attack with those of its supports, if each has one.
    #[inline(never)]
    fn supported(&self, lead: Share, attack: &Attack, manner: Manner) -> Option<Share> {
        let target = self.target(attack.shot.target);
        attack.supports.of(self.side).try_fold(lead, |all, unit| {
            let own = self.share(unit, target, attack.shot, manner, true)?;
            Some(Share {
                dice: all.dice.saturating_add(own.dice),
                is_close: all.is_close && own.is_close,
                flames: all.flames || own.flames,
            })
        })
    }

    /// What one of ours that overlooks a target brings to a shot, if it can take part.
    #[inline(always)]
    fn share(
        &self,
        unit: UnitId,
        target: Target,
        shot: Shot,
        manner: Manner,
        is_halved: bool,
    ) -> Option<Share> {
        let profile = self.profile(unit);
        let from = self.at(unit);
        let halvings = self.hindrance(unit, profile, from) + u8::from(is_halved);
        let volley = self.volley(profile, from, target, halvings, shot.rapid);
        let dice = volley.dice(shot.long);
        let can_fire = dice > 0
            && !self.is_screened(from, target.cell)
            && self.is_manned(unit, profile)
            && !(manner == Manner::OpFire && profile.is(Traits::MORTAR));
        can_fire.then_some(Share { dice, is_close: volley.is_close(), flames: volley.flames })
    }
}
