//! What the enemy could do to each hex in his next turn, and what each is worth for the goals.

use super::lures::{self, Lure};
use super::player::Strategy;
use crate::hex::{Hex, Hexes};
use crate::orders::Piece;
use crate::view::View;

/// Threats are counted in so many parts of a hit.
const PARTS: f32 = 16.0;

/// By hex.
#[derive(Clone)]
pub(super) struct Survey {
    /// The threat of the strongest enemy who could attack it, and that of all.
    strongest: [u8; Hex::COUNT],
    total: [u8; Hex::COUNT],
    /// The hexes that one, and several, of the enemy's missile units could reach.
    pub shot: [Hexes; 2],
    /// The hexes beside an enemy, those beside two friends, and those of its own exits.
    pub fronts: Hexes,
    pub company: Hexes,
    pub exits: Hexes,
    /// To the nearest enemy unit.
    pub distance: [u8; Hex::COUNT],
    pub lure: Lure,
    /// By section: the share of its usual worth that an advance has.
    pub eagerness: [f32; 3],
}

fn combine(all: &mut [u8; Hex::COUNT], more: &[u8; Hex::COUNT], join: fn(u8, u8) -> u8) {
    all.iter_mut().zip(more).for_each(|(all, &more)| *all = join(*all, more));
}

impl Survey {
    pub const BLANK: Survey = Survey {
        strongest: [0; _],
        total: [0; _],
        shot: [Hexes::NONE; 2],
        fronts: Hexes::NONE,
        company: Hexes::NONE,
        exits: Hexes::NONE,
        distance: [0; _],
        lure: [0.0; _],
        eagerness: [0.0; 3],
    };

    /// What it finds is true only of some hexes.
    pub fn look(&mut self, view: View, strategy: &Strategy, hexes: Hexes) {
        self.strongest.fill(0);
        self.total.fill(0);
        self.distance.fill(u8::MAX);
        self.shot = [Hexes::NONE; 2];
        for unit in view.units(view.side.enemy()) {
            combine(&mut self.distance, &view.board.map.steps[view.hex(unit)], u8::min);
            self.add_threat(view, strategy, unit, hexes);
        }
        self.fronts = view.occupied(view.side.enemy()).around();
        self.company = view.occupied(view.side).beside_several();
        if !strategy.lures.is_empty() {
            self.exits = lures::weigh(view, strategy, &mut self.lure);
        }
        let impatience = 1.0 + strategy.weights.impatience * f32::from(view.turn());
        self.eagerness = strategy.press.map(|press| impatience + press);
        for card in view.hand() {
            for (at, orders) in view.board.deck.faces[card].command.sections.into_iter().enumerate() {
                self.eagerness[[2 - at, at][view.side]] +=
                    if orders > 0 { strategy.weights.follow_up } else { 0.0 };
            }
        }
    }

    fn add_threat(&mut self, view: View, strategy: &Strategy, unit: Piece, hexes: Hexes) {
        let profile = view.profile(unit);
        let here = view.hex(unit);
        if profile.range > 0 && !here.around().meets(view.state.units[view.side]) {
            let shot = here.near(profile.range + profile.fire_moves.min(1));
            self.shot[1] |= self.shot[0] & shot;
            self.shot[0] |= shot;
        }
        let steps = profile.moves.max(profile.charge);
        if !here.near(steps + 1).meets(hexes) {
            return;
        }
        // Its own friends may have moved by then.
        let open = view.board.map.passable - view.occupied(view.side);
        let stops = view.stops(unit);
        let first = here.only() | (here.around() & open).when(steps > 0);
        let reached = (1..steps).fold(first, |reached, _| reached | (reached - stops).around() & open);
        let is_led = (here.around() | here.only()).meets(view.state.leaders[profile.side]);
        let helmets = if is_led { f32::from(profile.dice) / 6.0 } else { 0.0 };
        let threat = (strategy.punch[unit] + helmets)
            * if view.blocks(unit) == 1 { strategy.weights.shaken } else { 1.0 };
        let threat = if profile.swords { threat } else { threat * strategy.weights.skirmishers };
        let threats = reached.around().spread((PARTS * threat) as u8);
        combine(&mut self.total, &threats, u8::saturating_add);
        combine(&mut self.strongest, &threats, u8::max);
    }

    /// In hits, where enemies after the strongest count for a share.
    pub fn threat(&self, hex: Hex, gang: f32) -> f32 {
        (f32::from(self.strongest[hex]) + gang * f32::from(self.total[hex] - self.strongest[hex])) / PARTS
    }
}
