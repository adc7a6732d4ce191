//! A turn's fire on one point: its deviation, its ammunition, and where it falls.

use super::Referee;
use crate::board::Batteries;
use crate::event::{Event, Rule};
use crate::orders::Way;
use crate::spec::{Band, Quarter, Shell};
use crate::state::Barrage;
use sandtable_core::Side;
use sandtable_geometry::plane::{Point, Rect};

impl Referee<'_, '_> {
    /// Those that have a turn of some shell ready.
    #[inline(always)]
    pub(super) fn loaded(&self, side: Side, batteries: Batteries, shell: Shell) -> Batteries {
        let camp = &self.state.camps[side];
        batteries.filter(|battery| {
            camp.can_fire(battery, self.state.turn)
                && (shell != Shell::WhitePhosphorus || camp.batteries[battery].phosphorus > 0)
        })
    }

    /// Where fire that is laid on `laid` falls. Batteries that fire as one have the spread of the worst.
    pub(super) fn deviate(
        &mut self,
        side: Side,
        batteries: Batteries,
        way: Way,
        aim: Point,
        laid: Point,
    ) -> Point {
        let view = self.view(side);
        let chart = &self.board.deviation;
        let own = |battery| {
            chart.along.of(view.band(battery, aim).unwrap_or(Band::Long)).0 * view.info(battery).spread / 100
        };
        let percent = match way {
            Way::Plan if !view.army().surveyed => chart.from_map.0,
            Way::Platoon => chart.platoon_call.0,
            _ if way.is_adjusted() => chart.adjusted.0,
            _ => 100,
        };
        let along = (batteries.best(own).map_or(0, |(_, spread)| spread) * percent / 100).min(2000);
        let across = along * chart.across.0 / 100;
        let is_from_flank = matches!(view.quarter(batteries.lead(), aim), Quarter::East | Quarter::West);
        laid + self
            .error(side, if is_from_flank { Point::new(along, across) } else { Point::new(across, along) })
    }

    /// Gives the rounds, and the square metres that they cover: all of them, and those that can harm a tank.
    #[inline(always)]
    pub(super) fn expend(&mut self, side: Side, batteries: Batteries, shell: Shell) -> (i32, [i64; 2]) {
        let board = self.board;
        let guns = &self.board.armies[side].guns;
        let mut rounds = 0;
        let mut areas = [0; 2];
        for battery in batteries {
            let info = &guns.batteries[battery];
            let state = &mut self.state.camps[side].batteries[battery];
            state.ammunition -= 1;
            state.phosphorus -= u8::from(shell == Shell::WhitePhosphorus);
            state.loaded = u16::from(self.state.turn)
                + 1
                + if guns.rockets.has(battery) { board.reload.into() } else { 0 };
            let area = i64::from(info.rounds * info.area);
            let is_out = state.ammunition == 0;
            rounds = rounds + info.rounds;
            areas = [areas[0] + area, areas[1] + area * i64::from(info.calibre >= board.effects.harms_tanks)];
            self.count(Rule::Ammunition, is_out);
        }
        self.state.camps[side].counts.rounds += rounds;
        (rounds, areas)
    }

    pub(super) fn bombard(
        &mut self,
        side: Side,
        batteries: Batteries,
        way: Way,
        shell: Shell,
        aim: Point,
        zone: Rect,
    ) {
        let guns = &self.board.armies[side].guns;
        let effects = &self.board.effects;
        for mortar in batteries & guns.mortars {
            self.state.camps[side].batteries[mortar].band =
                self.view(side).band(mortar, aim).unwrap_or(Band::Long);
        }
        let crews = (batteries & guns.direct).iter().filter_map(|battery| guns.batteries[battery].eyes);
        self.state.camps[side].exposed |= crews.collect();
        let (rounds, areas) = self.expend(side, batteries, shell);
        let size = zone.high - zone.low;
        let is_narrow = self.view(side).zone(batteries, aim, false, zone.centre()) != zone;
        let rules = [
            (Rule::MortarRange, (batteries & guns.mortars).any()),
            (Rule::Rockets, (batteries & guns.rockets).any()),
            (Rule::Massed, batteries.has_several()),
            (Rule::Airburst, shell == Shell::Airburst),
            (Rule::Converged, is_narrow),
        ];
        rules.into_iter().for_each(|(rule, took_effect)| self.count(rule, took_effect));
        self.tell(side, Event::Landed { batteries, way, shell, aim, zone, rounds });
        if shell == Shell::Smoke {
            return self.lay_smoke(side, zone);
        }
        let percent = effects.lethality.0
            * if shell == Shell::WhitePhosphorus { effects.white_phosphorus.0 } else { 100 }
            / 100;
        let weight = areas.map(|area| (area << 16) * i64::from(percent) / (100 * i64::from(size.x * size.y)));
        let mut barrage =
            Barrage { side, zone, weight, is_airburst: shell == Shell::Airburst, struck: Default::default() };
        for victims in [side.enemy(), side] {
            let camp = &self.state.camps[victims];
            barrage.struck[victims] = camp.places.near(zone).filter(|unit| zone.holds(camp.at(unit)));
            barrage.struck[victims].iter().for_each(|unit| self.shell(victims, unit, &barrage));
        }
        self.count(Rule::Intelligence, way == Way::Plan && barrage.struck[side.enemy()].is_empty());
        self.state.barrages.push(barrage);
        if shell == Shell::WhitePhosphorus {
            self.burn(side, zone, self.view(side).quarter(batteries.lead(), aim));
        }
    }
}
