//! How many dice a unit rolls, which faces hit, and how many flags may be ignored.

use crate::board::Command;
use crate::event::{Blow, FLAG, Faces, HELMET, SWORDS};
use crate::hex::{Hex, Hexes};
use crate::orders::Piece;
use crate::sight;
use crate::spec::{Arm, Effect, Few, Terrain};
use crate::view::View;

/// A piece as it stands when a combat starts, or as it would stand.
#[derive(Clone, Copy, Default)]
pub(crate) struct Fighter {
    pub piece: Piece,
    pub hex: Hex,
    pub terrain: Terrain,
    pub blocks: u8,
    pub is_fresh: bool,
    /// A leader is attached, and adds so many dice.
    pub has_leader: bool,
    pub bonus_dice: u8,
    /// A leader is attached or beside it.
    pub is_led: bool,
    pub is_supported: bool,
}

/// A roll that is about to be made.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Roll {
    pub dice: u8,
    /// The face of the target's class. A leader has none.
    pub class: Option<u8>,
    pub swords: bool,
    pub helmets: bool,
    pub flags: bool,
    /// Each sword that hits is rolled again.
    pub repeats: bool,
    pub ignored_swords: u8,
    /// Hits of its own class that the target ignores.
    pub ignored_hits: u8,
    /// Terrain has taken dice away.
    pub is_capped: bool,
}

impl Roll {
    /// One in which only a unit's class hits, or against a leader a helmet.
    pub fn bare(view: View, dice: u8, target: Piece) -> Roll {
        let profile = view.profile(target);
        let class = (!profile.is_leader()).then_some(profile.class as u8);
        Roll { dice, class, helmets: class.is_none(), ..Roll::default() }
    }

    /// The same against a unit that evades.
    pub fn evaded(self) -> Roll {
        Roll { swords: false, helmets: false, flags: false, ..self }
    }

    pub fn sword_hits(self, faces: Faces) -> u8 {
        if self.swords { faces[SWORDS].saturating_sub(self.ignored_swords) } else { 0 }
    }

    pub fn hits(self, faces: Faces) -> u8 {
        let own = self.class.map_or(0, |class| faces[usize::from(class)].saturating_sub(self.ignored_hits));
        own.saturating_add(self.sword_hits(faces)).saturating_add(faces[HELMET] * u8::from(self.helmets))
    }

    pub fn flags(self, faces: Faces) -> u8 {
        faces[FLAG] * u8::from(self.flags)
    }
}

/// The most dice that a cap allows.
fn dice_of(cap: Option<Few>) -> u8 {
    cap.map_or(u8::MAX, |cap| cap.0)
}

impl View<'_> {
    #[inline(always)]
    pub(crate) fn fighter(self, piece: Piece) -> Fighter {
        self.fighter_at(piece, self.hex(piece))
    }

    /// A piece as it would be if it moved to a hex.
    #[inline(always)]
    pub(crate) fn fighter_at(self, piece: Piece, hex: Hex) -> Fighter {
        let profile = self.profile(piece);
        let heeds_others = profile.arm != Arm::Elephant;
        let leader = self.leader_of(piece).or(self.state.leader_at[hex]).filter(|_| heeds_others);
        let beside = (hex.around() - self.hex(piece).only()).when(heeds_others);
        Fighter {
            piece,
            hex,
            terrain: self.terrain(hex),
            blocks: self.blocks(piece),
            is_fresh: profile.can_be_fresh && self.blocks(piece) == profile.blocks,
            has_leader: leader.is_some(),
            bonus_dice: leader.map_or(0, |leader| self.profile(leader).bonus_dice),
            is_led: leader.is_some() || beside.meets(self.state.leaders[profile.side]),
            is_supported: (beside & self.occupied(profile.side)).has_several(),
        }
    }

    /// The dice that terrain leaves of some.
    fn capped(self, dice: u8, cap: u8, terrain: Terrain) -> u8 {
        match terrain {
            Terrain::Camp if self.board.rulings.camp_die_before_cap => dice.saturating_sub(1).min(cap),
            Terrain::Camp => dice.min(cap).saturating_sub(1),
            _ => dice.min(cap),
        }
    }

    /// Those of a missile unit on some terrain that has moved so many hexes, at a target on other terrain.
    #[inline]
    pub(crate) fn fire_dice(
        self,
        unit: Piece,
        moved: u8,
        from: Terrain,
        into: Terrain,
        command: Command,
    ) -> u8 {
        let map = &self.board.map;
        let cap = dice_of(map.ground(from).fire_from_cap).min(dice_of(map.ground(into).fire_into_cap));
        self.capped(self.profile(unit).fire[usize::from(moved > 0)], cap, from) + command.dice
    }

    pub(crate) fn fire_roll(self, dice: u8, target: Piece) -> Roll {
        let roll = Roll::bare(self, dice, target);
        Roll { flags: roll.class.is_some(), ..roll }
    }

    /// A roll in close combat. `command` is that of the side whose turn it is.
    #[inline(always)]
    pub(crate) fn close_roll(self, roller: &Fighter, target: &Fighter, blow: Blow, command: Command) -> Roll {
        let own = self.profile(roller.piece);
        let other = self.profile(target.piece);
        let is_reply = blow.is_reply();
        let base = match own.arm {
            Arm::Elephant if !other.is_leader() => other.elephant_dice,
            _ if is_reply => own.reply_dice,
            _ => own.dice,
        } + u8::from(roller.is_fresh);
        let mut dice = base;
        if roller.terrain != Terrain::Open || target.terrain != Terrain::Open {
            let hills = self.board.hill_caps;
            let on_hill = if own.arm == Arm::Foot { hills.foot } else { hills.mounted };
            let uphill = (target.terrain == Terrain::Hill).then_some(hills.uphill);
            let hill = if roller.terrain == Terrain::Hill { Some(on_hill) } else { uphill };
            let [here, there] =
                [self.board.map.ground(roller.terrain), self.board.map.ground(target.terrain)];
            let cap = dice_of(hill).min(dice_of(here.close_cap)).min(dice_of(there.close_cap));
            dice = self.capped(base, cap, roller.terrain);
        }
        let is_capped = dice < base;
        let is_spent = blow == Blow::Bonus && command.effect == Effect::Clash;
        if !is_reply && !is_spent {
            dice += command.dice;
        }
        if !is_reply || self.board.rulings.leader_dice_in_replies {
            dice += roller.bonus_dice;
        }
        if other.is_leader() {
            return Roll { is_capped, ..Roll::bare(self, dice, target.piece) };
        }
        Roll {
            dice,
            class: Some(other.class as u8),
            swords: own.swords && other.arm != Arm::Elephant,
            helmets: roller.is_led || own.helmets_hit,
            flags: true,
            repeats: own.arm == Arm::Elephant,
            ignored_swords: other.ignores_swords + self.defences(roller.hex, target, blow),
            ignored_hits: (other.arm == Arm::Elephant && own.has_horses()).into(),
            is_capped,
        }
    }

    /// How many of a camp and a rampart protect a unit from a roll.
    #[inline(always)]
    pub(crate) fn defences(self, from: Hex, target: &Fighter, blow: Blow) -> u8 {
        let is_bare = self.board.map.ramparts[target.hex] == 0 && target.terrain != Terrain::Camp;
        if is_bare || self.profile(target.piece).arm != Arm::Foot {
            0
        } else {
            self.walls(from, target, blow)
        }
    }

    #[cold]
    fn walls(self, from: Hex, target: &Fighter, blow: Blow) -> u8 {
        let rulings = &self.board.rulings;
        let edges = self.board.map.ramparts[target.hex];
        let in_camp = target.terrain == Terrain::Camp && (!blow.is_reply() || rulings.camp_guards_attacker);
        let is_covered =
            edges & sight::entry_edges(from, target.hex) != 0 && !self.state.cleared.has(target.hex);
        u8::from(in_camp) + u8::from(is_covered && (!blow.is_reply() || rulings.rampart_guards_attacker))
    }

    #[inline(always)]
    pub(crate) fn ignorable_flags(self, roller: &Fighter, target: &Fighter, blow: Blow) -> u8 {
        let other = self.profile(target.piece);
        let is_unmoved =
            other.arm == Arm::Elephant && blow != Blow::Fire && self.profile(roller.piece).has_horses();
        let own = u8::from(target.has_leader) + u8::from(target.is_supported) + u8::from(target.is_fresh);
        own + u8::from(is_unmoved) + other.ignores_flags + self.defences(roller.hex, target, blow)
    }

    /// Whether one hex can be seen from another, for a piece that has come from `origin`.
    #[inline]
    pub(crate) fn sees(self, origin: Hex, from: Hex, to: Hex) -> bool {
        let map = &self.board.map;
        let pieces = self.occupied(self.side) | self.occupied(self.side.enemy());
        let clear = Hexes::BOARD
            - (pieces - origin.only())
            - self.still(map.blocks_sight)
            - self.hills_between(from, to);
        sight::passed(from, to).iter().all(|&[left, right]| clear.meets(left.only() | right.only()))
    }

    /// All the hills, less the group that both ends of a line stand on.
    #[inline]
    fn hills_between(self, from: Hex, to: Hex) -> Hexes {
        let hills = self.still(self.board.map.hills);
        if !(hills.has(from) && hills.has(to)) {
            return hills;
        }
        let group = from.only().linked(hills);
        hills - group.when(group.has(to))
    }
}
