//! Warships and railway guns (4.1a, 4.2a).

use super::{Referee, require};
use crate::board::{Guns, Light, Shoot};
use crate::event::{Cause, Event};
use crate::orders::{Refusal, Spotter};
use crate::spec::Marker;
use crate::staff::Call;
use crate::view::View;
use sandtable_core::Side;
use sandtable_geometry::hex::{Cell, Dir};
use std::iter::once;

impl View<'_> {
    fn suits_long_gun(&self, gun: u8) -> bool {
        self.open.light == Light::Day
            && self.board.long_guns[usize::from(gun)].weather >> self.open.weather & 1 != 0
    }

    /// How many more shots this side may fire from a kind of long gun in this turn.
    #[inline]
    pub fn long_shots(&self, gun: u8) -> u8 {
        let left = self.staff.long_shots.get(usize::from(gun)).copied().unwrap_or(0);
        if left > 0 && self.suits_long_gun(gun) { left } else { 0 }
    }

    pub(crate) fn check_long_shot(
        &self,
        gun: u8,
        observer: Option<Spotter>,
        target: Cell,
    ) -> Result<(), Refusal> {
        require(self.long_shots(gun) > 0, "no such gun can fire now")?;
        require(self.board.has(target), "there is no such hex")?;
        match observer {
            Some(observer) => self.check_observer(observer, target, false).map(drop),
            None => {
                require(!self.board.long_guns[usize::from(gun)].needs_observer, "these guns need an observer")
            }
        }
    }
}

impl Referee<'_, '_> {
    /// After the weather is known.
    pub(super) fn ready_long_guns(&mut self) {
        let new_hour = self.board.schedule.turns[usize::from(self.state.open.turn)].new_hour;
        for (gun, listed) in (0..).zip(&self.board.long_guns) {
            // Rolled in any weather, so that one kind's weather leaves another's dice alone.
            let roll = listed.count.is_none().then(|| self.cx.dice.staff.die());
            if new_hour || !listed.once_an_hour {
                let count = listed.count.or(roll.map(|roll| roll.div_ceil(2))).unwrap_or(0);
                self.state.staffs[listed.side].long_shots[usize::from(gun)] = count;
                if let Some(roll) =
                    roll.filter(|_| listed.once_an_hour || self.view(listed.side).suits_long_gun(gun))
                {
                    self.tell(|| Event::LongGunsReady { gun, roll, count });
                }
            }
        }
    }

    pub(super) fn call_long_shot(
        &mut self,
        side: Side,
        gun: u8,
        observer: Option<Spotter>,
        target: Cell,
    ) -> Result<(), Refusal> {
        self.view(side).check_long_shot(gun, observer, target)?;
        self.state.staffs[side].long_shots[usize::from(gun)] -= 1;
        self.place_call(side, Call::LongGun { gun, observer, target });
        Ok(())
    }

    /// Any shoot scatters, and a good one stays good where it falls.
    pub(super) fn fire_long_shot(&mut self, side: Side, gun: u8, target: Cell) {
        let board = self.board;
        let listed = &board.long_guns[usize::from(gun)];
        let roll = self.board.artillery.dice.throw(&mut self.cx.dice.fire[side]);
        let shoot = board.armies[side].shoots(listed.as_range.into(), 0)[usize::from(roll)];
        let aim = (shoot != Shoot::None).then(|| {
            let dir = Dir::ALL[usize::from(self.cx.dice.fire[side].die() - 1)];
            board.grid().hex(target)
                + dir.times(self.cx.dice.fire[side].die().saturating_sub(listed.scatter_less).into())
        });
        let landed = aim.and_then(|aim| board.grid().cell(aim));
        self.tell(|| Event::LongShot { gun, target, roll: board.artillery.dice.shown(roll), shoot, landed });
        let Some(aim) = aim else { return };
        for extra in board.scoring.extras.iter().filter(|extra| extra.long_guns.contains(&gun.into())) {
            self.use_extra(extra);
        }
        let weight = match shoot {
            Shoot::Good => (listed.shell.good.into(), Some(listed.shell.vehicle_kill.into())),
            _ => (listed.shell.bad.into(), None),
        };
        let before = self.toll(side);
        self.barrage(side, Cause::Artillery, aim, listed.radius, |_| weight);
        self.count_fire(once(board.number_of(Guns::Long(gun))), before);
        if listed.leaves_smoke {
            self.cover(Some(Marker::Smoke), aim, listed.radius);
        }
    }
}
