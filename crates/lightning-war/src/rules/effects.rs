//! What shells do to men and vehicles, and losses of every kind.

use super::Referee;
use crate::board::Unit;
use crate::event::{Cause, Event, Rule};
use crate::spec::Exposure;
use crate::state::Barrage;
use sandtable_core::Side;

/// 1 - exp(-x), with both in 65,536ths. It is (1 - x/4096) to the 4,096th power, so that platforms agree.
pub fn chance_of_hit(x: i64) -> u32 {
    const ONE: u64 = 1 << 31;
    let miss = (0..12).fold(ONE - ((x.min(1 << 20) as u64) << 3), |miss, _| (miss * miss) >> 31);
    ((ONE - miss) >> 15) as u32
}

impl Referee<'_, '_> {
    /// Each man is hit with the chance that some round falls near enough, and the unit is down for the turn.
    #[inline]
    pub(super) fn shell(&mut self, side: Side, unit: Unit, barrage: &Barrage) {
        let chart = &self.board.effects;
        let exposure = self.state.camps[side].exposure(unit);
        let is_own = side == barrage.side;
        let of_fuze = if barrage.is_airburst { chart.airburst.of(exposure).0 } else { 100 };
        let covered =
            if exposure == Exposure::Tank { barrage.coverage.by_heavy } else { barrage.coverage.by_all };
        let chance = chance_of_hit(
            covered.saturating_mul((self.board.to_shells.of(exposure) * of_fuze).into()) / 10_000,
        );
        let dice = self.cx.dice.shells(barrage.side);
        let mut hits = 0;
        for _ in 0..self.state.camps[side].units[unit].steps {
            hits += u8::from(dice.below(65_536) < chance);
        }
        self.tell(side, Event::Shelled { unit, exposure, chance, hits, is_own });
        self.go_to_ground(side, unit);
        if hits > 0 {
            self.count(if exposure >= Exposure::Soft { Rule::Vehicles } else { Rule::Personnel }, true);
            self.count(Rule::Friendly, is_own);
            self.state.camps[side].counts.friendly_losses += i32::from(hits) * i32::from(is_own);
            let lost =
                self.lose(side, unit, hits, if is_own { Cause::OwnArtillery } else { Cause::Artillery });
            if !is_own {
                self.credit_guns(barrage, exposure, lost);
            }
        }
    }

    /// The batteries whose shells could have done the harm share it.
    fn credit_guns(&mut self, barrage: &Barrage, exposure: Exposure, steps: u32) {
        let guns = &self.board.armies[barrage.side].guns;
        let harmful = barrage.batteries.unpacked().filter(|battery| {
            exposure != Exposure::Tank || guns.batteries[battery].calibre >= self.board.effects.harms_tanks
        });
        self.cx.outcome.inflict(harmful.iter().map(|battery| guns.batteries[battery].number), steps);
    }

    #[inline]
    pub(super) fn go_to_ground(&mut self, side: Side, unit: Unit) {
        if !self.state.camps[side].down.has(unit) {
            self.state.camps[side].down.add(unit);
            self.tell(side, Event::Down(unit));
        }
    }

    /// A unit with too few men left leaves the field. Gives the steps lost, with any that fled.
    pub(super) fn lose(&mut self, side: Side, unit: Unit, steps: u8, cause: Cause) -> u32 {
        let troops = &self.board.armies[side].troops;
        let camp = &mut self.state.camps[side];
        camp.units[unit].steps -= steps;
        let left = camp.units[unit].steps;
        self.cx.outcome.lose(
            side,
            troops.units[unit].formation,
            cause as usize,
            self.board.ground.table.site(camp.at(unit)),
            steps.into(),
        );
        let number = self.board.number(side, unit);
        self.cx.outcome.suffer(number, steps.into());
        if left == 0 {
            self.cx.outcome.destroy(number);
            camp.take_off(unit);
            self.count(Rule::ObserverLost, troops.observers.has(unit));
        }
        self.board.scoring.lose(&mut self.state.score, side, troops.units[unit].formation, steps.into());
        self.tell(side, Event::Lost { unit, steps, cause });
        if (1..=troops.units[unit].breaks_at).contains(&left) {
            self.count(Rule::Breaks, true);
            return u32::from(steps) + self.lose(side, unit, left, Cause::Fled);
        }
        steps.into()
    }
}
