//! The auditor's checks on the guns off the map: what is placed, what falls, and what it costs.

use super::{Auditor, Checked, Kind, check};
use crate::board::{Light, Shoot};
use crate::orders::Shell;
use crate::staff::{Call, Firing};
use crate::state::Phase;
use sandtable_core::Side;
use sandtable_geometry::hex::Cell;

impl Auditor<'_> {
    pub(super) fn call(&mut self, side: Side, call: Call) -> Checked {
        let in_time = (self.phase, self.phasing) == (Phase::Artillery, side) && self.fallen == 0;
        check(in_time, Kind::Shot, "a mission is placed out of its phase, or after another has fallen")?;
        self.calls.push(call);
        let called = self.calls.iter().filter(|other| other.observer() == call.observer()).count();
        let is_allowed = call.observer().is_none() || called <= self.board.artillery.most_missions();
        check(is_allowed, Kind::Sighting, "an observer calls too many missions")?;
        match call {
            Call::Batteries(Firing { mission, .. }) => {
                self.observes_for_guns(mission.observer, mission.target, mission.shell == Shell::Illum)
            }
            Call::LongGun { observer: Some(observer), target, .. } => {
                self.observes_for_guns(observer, target, false)
            }
            Call::LongGun { gun, .. } => {
                let needs_observer = self.board.long_guns[usize::from(gun)].needs_observer;
                check(!needs_observer, Kind::Sighting, "a long gun fires without its observer")
            }
        }
    }

    /// The next call must be one that `is_it`.
    fn fall(&mut self, is_it: impl Fn(Call) -> bool) -> Checked {
        let next = self.calls.get(self.fallen).copied();
        self.fallen += 1;
        check(next.is_some_and(is_it), Kind::Shot, "fire falls that is not the next to have been placed")
    }

    /// At the end of a phase.
    pub(super) fn close_calls(&mut self) -> Checked {
        let have_fallen = std::mem::take(&mut self.fallen) == self.calls.len();
        self.calls.clear();
        check(have_fallen, Kind::Shot, "a mission is placed and never resolved")
    }

    pub(super) fn mission(&mut self, fired: u64, shell: Shell, target: Cell) -> Checked {
        self.fall(|call| {
            matches!(call, Call::Batteries(Firing { mission, batteries, .. })
                if (batteries, mission.shell, mission.target) == (fired, shell, target))
        })
    }

    pub(super) fn long_shot(&mut self, kind: u8, aim: Cell, fired: bool) -> Checked {
        let listed = &self.board.long_guns[usize::from(kind)];
        let fit = self.light() == Light::Day && listed.weather >> self.weather & 1 != 0;
        let left = self.long_shots[usize::from(kind)]
            .checked_sub(1)
            .filter(|_| fit && (self.phase, self.phasing) == (Phase::Artillery, listed.side));
        self.long_shots[usize::from(kind)] =
            left.ok_or((Kind::Ammunition, "a long gun fires too often, at night or in the wrong weather"))?;
        for (extra, used) in self.board.scoring.extras.iter().zip(&mut self.extras_used) {
            *used |= fired && extra.long_guns.contains(&kind.into());
        }
        self.fall(|call| matches!(call, Call::LongGun { gun, target, .. } if (gun, target) == (kind, aim)))
    }

    /// Continuous fire on what moves, in another phase, is not counted.
    pub(super) fn count_barrage(&mut self, cell: Cell) -> Checked {
        let taken = &mut self.hexes[cell.index()].barrages;
        *taken += usize::from(self.phase == Phase::Artillery);
        check(
            *taken <= self.board.artillery.most_barrages(),
            Kind::Shot,
            "too many barrages overlap on a hex",
        )
    }

    pub(super) fn spend(
        &mut self,
        side: Side,
        batteries: u64,
        shell: Shell,
        rounds: u16,
        shoot: Shoot,
    ) -> Checked {
        let board = self.board;
        let chart = &board.artillery;
        let in_turn = self.phase == Phase::Artillery
            && self.phasing == side
            && self.batteries_used[side] & batteries == 0;
        check(in_turn, Kind::Ammunition, "a battery fires out of its phase, or twice in a turn")?;
        self.batteries_used[side] |= batteries;
        let price = match shell {
            _ if shoot == Shoot::None && !board.rulings.no_shoot_costs_ammunition => 0,
            Shell::Fast => *chart.fast_ammunition,
            Shell::Continuous => *chart.continuous_ammunition,
            Shell::He | Shell::Smoke | Shell::Illum => 1,
        };
        check(rounds == u16::from(price), Kind::Ammunition, "a mission is not paid for at its price")?;
        for (_, battery) in
            board.armies[side].batteries.iter().enumerate().filter(|(at, _)| batteries >> at & 1 != 0)
        {
            let stock = &mut self.ammunition[side][battery.calibre][shell.stock()];
            *stock = stock
                .checked_sub(rounds)
                .ok_or((Kind::Ammunition, "a battery fires rounds that it does not have"))?;
        }
        Ok(())
    }
}
