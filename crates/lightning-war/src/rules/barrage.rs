//! A turn's fire on one point: its ammunition, and who is under it.

use super::Referee;
use crate::board::{Batteries, PackedBatteries, Units};
use crate::event::{Event, Rule};
use crate::orders::Way;
use crate::spec::{Band, Shell};
use crate::state::{Barrage, Coverage};
use sandtable_core::Side;
use sandtable_geometry::plane::{Point, Rect};

/// What some batteries fire in a turn.
#[derive(Default)]
pub struct Volley {
    rounds: i32,
    /// In square metres.
    coverage: Coverage,
}

impl Referee<'_, '_> {
    /// Those that have a turn of some shell ready.
    #[inline]
    pub(super) fn loaded(&self, side: Side, batteries: Batteries, shell: Shell) -> Batteries {
        let camp = &self.state.camps[side];
        batteries.filter(|battery| {
            camp.can_fire(battery, self.state.turn)
                && (shell != Shell::WhitePhosphorus || camp.batteries[battery].phosphorus > 0)
        })
    }

    /// Each battery spends a turn of its shells.
    #[inline]
    pub(super) fn expend(&mut self, side: Side, batteries: Batteries, shell: Shell) -> Volley {
        let guns = &self.board.armies[side].guns;
        let mut volley = Volley::default();
        for battery in batteries {
            let info = &guns.batteries[battery];
            let reload = if guns.rockets.has(battery) { self.board.reload } else { 0 };
            let state = &mut self.state.camps[side].batteries[battery];
            state.ammunition -= 1;
            state.phosphorus -= u8::from(shell == Shell::WhitePhosphorus);
            state.loaded = u16::from(self.state.turn) + 1 + u16::from(reload);
            let is_out = state.ammunition == 0;
            self.count(Rule::Ammunition, is_out);
            self.cx.outcome.fire(info.number);
            let area = i64::from(info.rounds * info.area);
            volley.rounds += info.rounds;
            volley.coverage.by_all += area;
            if info.calibre >= self.board.effects.harms_tanks {
                volley.coverage.by_heavy += area;
            }
        }
        self.state.camps[side].counts.rounds += volley.rounds;
        volley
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
        for mortar in batteries & guns.mortars {
            self.state.camps[side].batteries[mortar].band =
                self.view(side).band(mortar, aim).unwrap_or(Band::Long);
        }
        let crews = (batteries & guns.direct).iter().filter_map(|battery| guns.batteries[battery].eyes);
        self.state.camps[side].exposed |= crews.collect();
        let Volley { rounds, coverage } = self.expend(side, batteries, shell);
        self.count(Rule::MortarRange, batteries.meets(guns.mortars));
        self.count(Rule::Rockets, batteries.meets(guns.rockets));
        self.count(Rule::Massed, batteries.has_several());
        self.count(Rule::Airburst, shell == Shell::Airburst);
        self.tell(side, Event::Landed { batteries, way, shell, aim, zone, rounds });
        if shell == Shell::Smoke {
            return self.lay_smoke(side, zone);
        }
        let struck = self.strike(side, batteries, shell, zone, coverage);
        self.count(Rule::Intelligence, way == Way::Plan && struck.is_empty());
        if shell == Shell::WhitePhosphorus {
            self.burn(side, zone, self.view(side).is_from_flank(batteries.lead(), aim));
        }
    }

    /// Rolls against every unit in a zone, which then stays live for the turn. Gives the enemy's that were in it.
    fn strike(
        &mut self,
        side: Side,
        batteries: Batteries,
        shell: Shell,
        zone: Rect,
        areas: Coverage,
    ) -> Units {
        let effects = &self.board.effects;
        let of_shell = if shell == Shell::WhitePhosphorus { effects.white_phosphorus.0 } else { 100 };
        let percent = i64::from(effects.lethality.0 * of_shell / 100);
        let size = zone.high - zone.low;
        let share = |area: i64| area * 65_536 * percent / (100 * i64::from(size.x * size.y));
        let mut barrage = Barrage {
            side,
            batteries: PackedBatteries::new(batteries),
            zone,
            coverage: Coverage { by_all: share(areas.by_all), by_heavy: share(areas.by_heavy) },
            is_airburst: shell == Shell::Airburst,
            struck: [Units::NONE; 2],
        };
        for victims in [side.enemy(), side] {
            barrage.struck[victims] = self.state.camps[victims].places.inside(zone);
            for unit in barrage.struck[victims] {
                self.shell(victims, unit, &barrage);
            }
        }
        self.state.barrages.push(barrage);
        barrage.struck[side.enemy()]
    }
}
