//! Smoke in the wind, white phosphorus, and the fires that it starts.

use super::Referee;
use crate::event::{Event, Rule};
use crate::spec::Cover;
use crate::state::Cloud;
use sandtable_core::Side;
use sandtable_geometry::plane::{Point, Rect};

impl Referee<'_, '_> {
    /// It is as big as the beaten zone, and lies downwind of it.
    pub(super) fn lay_smoke(&mut self, side: Side, zone: Rect) {
        let drift = self.board.drift();
        self.count(Rule::Smoke, true);
        self.screen(side, Rect { low: zone.low + drift, high: zone.high + drift });
    }

    fn screen(&mut self, side: Side, cloud: Rect) {
        let until = self.state.turn + self.board.smoke.lasts.of(self.board.wind.strength).0 - 1;
        if until >= self.state.turn {
            self.state.smoke.retain(|other| other.area != cloud);
            self.state.smoke.push_over_oldest(Cloud { area: cloud, last_turn: until });
        }
        self.tell(side, Event::Screen { cloud, until });
    }

    /// A thin screen across the zone's middle, which the wind does not move. Woods in the zone burn, and buildings may.
    pub(super) fn burn(&mut self, side: Side, zone: Rect, is_from_flank: bool) {
        let ground = &self.board.ground;
        let chart = &self.board.smoke;
        let half = (zone.high - zone.low).scaled(1, 2);
        let depth = chart.phosphorus_depth.0 / 2;
        self.count(Rule::Phosphorus, true);
        self.screen(
            side,
            Rect::around(
                zone.centre(),
                if is_from_flank { Point::new(depth, half.y) } else { Point::new(half.x, depth) },
            ),
        );
        for piece in ground.tinder.filter(|piece| ground.table.layers.rect(piece).overlaps(zone)) {
            let rect = ground.table.layers.rect(piece);
            let is_building = ground.terrain(Some(piece)).cover == Some(Cover::Building);
            let fire = if is_building {
                rect
            } else {
                Rect { low: zone.low.nearest_in(rect), high: zone.high.nearest_in(rect) }
            };
            if !self.state.fires.contains(&fire)
                && (!is_building || self.cx.dice.shells(side).chance(chart.ignites.0 as u8))
            {
                self.ignite(side, fire);
            }
        }
    }

    /// It burns and smokes for the rest of the game, and men in it lose their cover.
    fn ignite(&mut self, side: Side, fire: Rect) {
        self.state.fires.push_over_oldest(fire);
        self.state.burn_out(self.board, fire);
        self.count(Rule::Fires, true);
        self.tell(side, Event::Ignited(fire));
    }
}
