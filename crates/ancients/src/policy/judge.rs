//! What a battle and a hex are worth, in banners.

use super::odds::Odds;
use super::player::Strategy;
use super::survey::Survey;
use crate::board::{Command, Profile};
use crate::event::Blow;
use crate::hex::{Hex, Hexes};
use crate::orders::Piece;
use crate::rules::{Fighter, Roll};
use crate::spec::{Arm, Terrain};
use crate::view::View;

/// A leader's chances of dying with his unit, and when it is hurt.
const WITH_HIS_UNIT: f32 = 1.0 / 6.0;
const WHEN_IT_IS_HURT: f32 = 1.0 / 36.0;
/// The hits that a missile unit expects of a volley.
pub(super) const VOLLEY: f32 = 0.3;
/// The hexes from the enemy within which an advance has its full worth.
const NEAR: u8 = 4;

/// One side's eyes on one position.
#[derive(Clone, Copy)]
pub(super) struct Judge<'a> {
    pub view: View<'a>,
    pub strategy: &'a Strategy,
    pub survey: &'a Survey,
}

/// A piece as a target.
#[derive(Clone, Copy, Default)]
pub(super) struct Mark {
    pub fighter: Fighter,
    /// The worth of killing it, and of each block short of that.
    pub kill: f32,
    pub wound: f32,
    /// The blocks that each flag would cost it.
    pub toll: u8,
}

/// What does not change from hex to hex as a unit looks for one.
pub(super) struct Bearing<'a> {
    profile: &'a Profile,
    pub mark: Mark,
    friends: Hexes,
    /// The share of their worth that company and support have before they come.
    hope: f32,
    /// Those that could help it.
    leaders: Hexes,
    /// The threat of the enemies beside it, who could follow if it stepped away.
    pursuit: f32,
    /// Where it could retreat to.
    open: Hexes,
    /// What is left of a threat, for each of its blocks.
    frailty: f32,
    volley: f32,
    deterrent: f32,
    advance: f32,
    /// What it is worth to be no further from the enemy than it can strike.
    menace: f32,
}

impl<'a> Judge<'a> {
    /// The worth of the banner that a piece's death would give, with that of the piece.
    #[inline]
    pub fn worth(self, piece: Piece) -> f32 {
        let weights = &self.strategy.weights;
        let profile = self.view.profile(piece);
        let urgency = match self.view.banners_needed(profile.side.enemy()) {
            1 => weights.last_banner,
            2 => weights.last_banner / 2.0,
            _ => 0.0,
        };
        let own =
            if profile.is_leader() { weights.leader } else { weights.punch * self.strategy.punch[piece] };
        (1.0 + urgency + own) * if profile.side == self.view.side { weights.own } else { 1.0 }
    }

    /// The passable hexes with no unit.
    pub fn empty(self) -> Hexes {
        let [top, bottom] = self.view.state.units;
        self.view.board.map.passable - top - bottom
    }

    #[inline(always)]
    pub fn mark(self, piece: Piece) -> Mark {
        let view = self.view;
        let fighter = view.fighter(piece);
        let worth = self.worth(piece);
        let leader = view.leader_of(piece).map_or(0.0, |leader| self.worth(leader));
        let full = f32::from(view.profile(piece).blocks.max(1));
        let wound = worth * self.strategy.weights.wound / full;
        let earlier = wound * (full - f32::from(fighter.blocks.max(1))) / 2.0;
        Mark {
            fighter,
            kill: worth - earlier + leader * WITH_HIS_UNIT,
            wound: wound + leader * WHEN_IT_IS_HURT,
            toll: toll(view.profile(piece), fighter.hex, self.empty()),
        }
    }

    /// The odds of a roll, and the worth of what it takes from its target.
    #[inline(always)]
    pub fn harm(self, roller: &Fighter, target: &Mark, blow: Blow, roll: Roll) -> (Odds, f32) {
        let ignorable = self.view.ignorable_flags(roller, &target.fighter, blow);
        let odds = Odds::of(roll, target.fighter.blocks, ignorable, target.toll);
        (odds, odds.kill * target.kill + odds.wounds * target.wound)
    }

    /// What a close combat is worth to the attacker if its target stands, and if it evades.
    pub fn outcomes(self, attacker: &Mark, defender: &Mark, blow: Blow, command: Command) -> [f32; 2] {
        let view = self.view;
        let weights = &self.strategy.weights;
        let roll = view.close_roll(&attacker.fighter, &defender.fighter, blow, command);
        let (odds, harm) = self.harm(&attacker.fighter, defender, blow, roll);
        if roll.class.is_none() {
            return [harm; 2];
        }
        let reply = view.close_roll(&defender.fighter, &attacker.fighter, Blow::BattleBack, command);
        let (_, suffered) = self.harm(&defender.fighter, attacker, Blow::BattleBack, reply);
        let follows_up = blow == Blow::Attack && view.has_bonus_combat(&attacker.fighter);
        let ground = weights.push
            + weights.relief * self.strategy.punch[defender.fighter.piece]
            + if follows_up { weights.momentum } else { 0.0 };
        let profile = view.profile(defender.fighter.piece);
        let is_pinned = defender.toll >= profile.retreat;
        let stays = if is_pinned { 1.0 - odds.kill } else { odds.stays };
        let standing = harm + (1.0 - stays) * ground - stays * suffered;
        if !profile.evades.has(attacker.fighter.piece) || is_pinned || profile.is_fixed {
            return [standing, f32::MAX];
        }
        let abandoned = if profile.is_machine { defender.wound } else { 0.0 };
        [standing, self.harm(&attacker.fighter, defender, blow, roll.evaded()).1 + weights.evade + abandoned]
    }

    /// The defender is taken to answer as well as he can.
    pub fn close_combat(self, attacker: &Mark, defender: &Mark, blow: Blow, command: Command) -> f32 {
        let [standing, evading] = self.outcomes(attacker, defender, blow, command);
        standing.min(evading)
    }

    pub fn fire(self, firer: &Fighter, target: &Mark, dice: u8) -> f32 {
        let (odds, harm) =
            self.harm(firer, target, Blow::Fire, self.view.fire_roll(dice, target.fighter.piece));
        harm + (1.0 - odds.stays) * self.strategy.weights.push
    }

    /// What is left of a threat to a unit, for each of its blocks.
    #[inline]
    pub fn frailty(self, unit: Piece) -> f32 {
        let evades = self.view.profile(unit).evades.meets(self.view.board.roster.foot);
        (if evades { self.strategy.weights.evasion } else { 1.0 }) / f32::from(self.view.blocks(unit))
    }

    /// The worth of a hex nearer the enemy.
    #[inline]
    pub fn advance(self, unit: Piece) -> f32 {
        let full = f32::from(self.view.profile(unit).blocks);
        let lost = 4.0 - 4.0 * f32::from(self.view.blocks(unit)) / full;
        // On a border, the two sections count alike.
        let x = self.view.hex(unit).x();
        let section = |x: i32| usize::from(x > 8) + usize::from(x > 16);
        let eagerness = self.survey.eagerness[section(x)] + self.survey.eagerness[section(x + 1)];
        let spirit = (1.0 - self.strategy.weights.wounded * lost).max(-0.5);
        self.strategy.advance[unit] * spirit * eagerness / 2.0
    }

    /// The share of its worth that a unit risks, under a threat of some share of its blocks.
    #[inline]
    pub fn risk(self, share: f32) -> f32 {
        let risk = share * (self.strategy.weights.danger + self.strategy.weights.finish * share);
        if risk < 1.0 { risk } else { 1.0 }
    }

    /// `coming` are the hexes of the friends who may yet move.
    pub fn bearing(self, unit: Piece, coming: Hexes) -> Bearing<'a> {
        let view = self.view;
        let weights = &self.strategy.weights;
        let profile = view.profile(unit);
        let here = view.hex(unit);
        let mark = self.mark(unit);
        let heeds_leaders = profile.swords && profile.arm != Arm::Elephant && !mark.fighter.has_leader;
        let is_engaged = here.around().meets(view.state.units[view.side.enemy()]);
        Bearing {
            profile,
            mark,
            friends: view.occupied(view.side) - here.only(),
            hope: if here.near(2).meets(coming) { weights.hope } else { 0.0 },
            leaders: view.state.leaders[view.side].when(heeds_leaders),
            open: self.empty() | here.only(),
            pursuit: if is_engaged { weights.pursuit * self.survey.threat(here, 0.0) } else { 0.0 },
            frailty: self.frailty(unit),
            volley: VOLLEY * weights.missiles / f32::from(mark.fighter.blocks),
            deterrent: if profile.evades.meets(view.board.roster.foot) {
                0.0
            } else {
                weights.deter * self.strategy.punch[unit]
            },
            advance: self.advance(unit),
            menace: if mark.fighter.blocks > 1 { weights.menace * self.strategy.punch[unit] } else { 0.0 },
        }
    }

    /// What it is worth for a unit to be on a hex when the enemy's turn comes.
    pub fn post(self, unit: &Bearing, hex: Hex) -> f32 {
        let weights = &self.strategy.weights;
        let around = hex.around();
        let mut threat = self.survey.threat(hex, weights.gang);
        if unit.pursuit > threat && around.has(unit.mark.fighter.hex) {
            threat = unit.pursuit;
        }
        threat *= self.strategy.exposure[hex];
        let mut worth = self.survey.lure[hex];
        if self.view.terrain(hex) != Terrain::Open || self.view.board.map.ramparts[hex] != 0 {
            worth += self.ground(unit, hex);
        }
        let contact = if threat < 1.0 { threat } else { 1.0 };
        let beside = around & unit.friends;
        let second = weights.support * (1.0 + contact);
        worth += match beside.any() {
            true if beside.has_several() => weights.company + second,
            true => weights.company + unit.hope * second,
            false => unit.hope * weights.company,
        };
        if around.meets(unit.leaders) {
            worth += weights.led;
        }
        let mut share = threat * unit.frailty;
        if threat > 0.0 {
            worth += contact
                * (unit.deterrent - weights.trapped * f32::from(toll(unit.profile, hex, unit.open).min(2)));
        }
        if self.survey.shot[0].has(hex) {
            share += unit.volley * if self.survey.shot[1].has(hex) { 2.0 } else { 1.0 };
        }
        let distance = self.survey.distance[hex].max(unit.profile.closest());
        if distance <= unit.profile.moves.max(unit.profile.charge) + 1 {
            worth += unit.menace;
        }
        let to_go = f32::from(distance.min(NEAR)) + weights.far * f32::from(distance.saturating_sub(NEAR));
        worth - unit.mark.kill * self.risk(share) - unit.advance * to_go
    }

    /// The worth of a hex's terrain to a unit, besides its cover.
    #[inline(never)]
    fn ground(self, unit: &Bearing, hex: Hex) -> f32 {
        let weights = &self.strategy.weights;
        let map = &self.view.board.map;
        let terrain = self.view.terrain(hex);
        let is_fortified =
            unit.profile.arm == Arm::Foot && (terrain == Terrain::Camp || map.ramparts[hex] != 0);
        let strength = if is_fortified || terrain == Terrain::Hill { weights.ground } else { 0.0 };
        let lost_dice =
            map.ground(terrain).close_cap.map_or(0, |cap| unit.profile.dice.saturating_sub(cap.0));
        let wades = terrain == Terrain::Marsh && hex != unit.mark.fighter.hex;
        strength
            - weights.hamper * f32::from(lost_dice) / 2.0
            - if wades { unit.mark.wound / 6.0 } else { 0.0 }
    }

    /// What it is worth for a leader to be on a hex, with the unit that is there or alone.
    pub fn leader_post(self, leader: Piece, hex: Hex) -> f32 {
        let view = self.view;
        let weights = &self.strategy.weights;
        if hex == Hex::OFF {
            return -weights.leader - weights.alone;
        }
        let others = view.state.leaders[view.side] - view.hex(leader).only();
        let served = (hex.around() & view.state.units[view.side]) - others.around() - others;
        let nearness = 3.0 / (2.0 + f32::from(self.survey.distance[hex].max(1)));
        let threat = self.survey.threat(hex, weights.gang);
        let mut worth = weights.neighbours * served.iter().count() as f32 * nearness;
        let risk = match view.state.unit_at[hex] {
            Some(unit) => {
                let is_heeded = view.profile(unit).arm != Arm::Elephant;
                worth += if is_heeded { weights.lead * self.strategy.punch[unit] * nearness } else { 0.0 };
                weights.exposed * (threat / f32::from(view.blocks(unit))).min(1.5) / 2.0
            }
            None => {
                worth -= weights.alone;
                (threat / 3.0).min(0.8) + if self.survey.shot[0].has(hex) { 0.15 } else { 0.0 }
            }
        };
        let mud =
            if view.terrain(hex) == Terrain::Marsh && hex != view.hex(leader) { 1.0 / 6.0 } else { 0.0 };
        worth - (risk + mud) * self.worth(leader)
    }
}

/// The blocks that a flag would cost a unit on a hex, as far as its first step and the board's edge tell.
#[inline]
pub(super) fn toll(profile: &Profile, hex: Hex, open: Hexes) -> u8 {
    let is_free = hex.back(profile.side).meets(open) || profile.arm == Arm::Elephant;
    if is_free { profile.retreat.saturating_sub(hex.rows_behind(profile.side)) } else { profile.retreat }
}
