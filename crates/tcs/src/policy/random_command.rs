//! The random player's op sheets: any forces, any mission, any places.

use super::random::Random;

use crate::orders::{Draft, Order};
use crate::spec::{Attaches, SheetKind};
use crate::staff::{Duty, Itinerary, Stage};
use crate::view::Hq;
use sandtable_core::Dice;
use sandtable_geometry::hex::Cell;

/// The chances in percent, each turn, of drawing a sheet and of scrapping any one.
const DRAWS: u8 = 50;
const SCRAPS: u8 = 2;

impl Random<'_> {
    /// Shares the forces out among as many sheets as it may have.
    pub(super) fn open_with_sheets(&mut self, hq: &mut Hq, dice: &mut Dice) {
        for left in (1..=hq.view().sheets_free()).rev() {
            let kind = dice
                .pick(&[SheetKind::Attack, SheetKind::Attack, SheetKind::Move])
                .unwrap_or(SheetKind::Attack);
            self.write(hq, kind, (100 / left).max(1) as u8, dice);
        }
    }

    pub(super) fn manage_sheets(&mut self, hq: &mut Hq, dice: &mut Dice) {
        let board = self.board;
        let side = hq.view().side;
        for slot in 0..hq.view().staff.sheets.len() as u16 {
            let view = hq.view();
            let sheet = view.staff.sheet(slot);
            if sheet.stage != Stage::Over && !view.holds_at_all_costs(sheet) && dice.chance(SCRAPS) {
                hq.order(Order::Scrap(slot));
            } else if view.check_implement(slot).is_ok() {
                hq.order(Order::Implement(slot));
            }
        }
        for (force, _) in board.roster.forces_of(side) {
            let task = hq.view().staff.task(force);
            if task.duty == Duty::Reserve {
                let area = task.sheet.is_none().then(|| dice.below(board.roster.areas.len() as u32) as u16);
                if hq.view().check_release(force, area).is_ok() {
                    hq.order(Order::Release { force, area });
                }
            }
        }
        if let Some(kind) = dice.pick(&SheetKind::ALL).filter(|_| dice.chance(DRAWS)) {
            self.write(hq, kind, 10, dice);
        }
    }

    /// Draws a sheet that takes each free force with a `chance` in percent, if that is legal.
    fn write(&mut self, hq: &mut Hq, kind: SheetKind, chance: u8, dice: &mut Dice) {
        let view = hq.view();
        let board = self.board;
        let free = board
            .roster
            .forces_of(view.side)
            .map(|(force, _)| force)
            .filter(|&force| view.may_draw_for(force));
        self.forces.clear();
        self.forces.extend(free.filter(|_| dice.chance(chance)));
        while let Some(at) = self.forces.iter().position(|&force| {
            board.attaches(force) == Some(Attaches::Regiment)
                && !self.forces.iter().any(|&host| board.can_host(host, force))
        }) {
            self.forces.remove(at);
        }
        let places = board.places.named.len() as u32;
        let length = 1 + dice.below(board.rulings.sheet_places.value.into());
        let route: Itinerary = match self.forces.first().and_then(|&force| view.staff.task(force).place) {
            Some(place) if kind.defends() => [place].into_iter().collect(),
            _ => (0..length).map(|_| dice.below(places) as u16).collect(),
        };
        let reserves = &self.forces[..usize::from(self.forces.len() > 1 && dice.chance(20))];
        let rally = Some(Cell(dice.below(board.grid().size() as u32) as u16))
            .filter(|&cell| board.is_rear(view.side, cell));
        let draft = Draft {
            kind,
            route: &route,
            forces: &self.forces,
            reserves,
            fails_at: 50 + dice.below(51) as u8,
            rally,
        };
        if view.check_draft(draft).is_ok() {
            hq.order(Order::Draw(draft));
        }
    }
}
