//! What one unit's fire is worth, by itself.

use super::actor::Actor;
use super::commander::Commander;
use super::heuristic::POINT_VALUE;
use super::intelligence::{Column, Mark};
use super::odds::Salvo;
use super::survey::{Effort, RANGES, Salvos};
use crate::board::{Fix, Traits};
use crate::orders::{Barrage, Shot};
use crate::state::Army;
use crate::units::{MOST_UNITS, UnitId, Units};
use crate::view::{Manner, View};
use sandtable_geometry::hex::Cell;

/// A shot, with its dice and what it is worth.
#[derive(Clone, Copy)]
pub struct Aimed {
    pub(crate) shot: Shot,
    pub(crate) salvo: Salvo,
    pub(crate) value: i32,
}

/// A unit's fire from one hex.
#[derive(Clone, Copy)]
struct Sights<'a> {
    salvos: &'a Salvos,
    fix: Fix,
    height: u8,
    /// The hexes of range that it gains by firing down.
    further: u32,
    theirs: &'a Army,
}

impl<'a> Sights<'a> {
    /// `None` if it cannot fire from there.
    #[inline]
    fn new(view: &View<'a>, actor: &Actor<'a>, from: Cell, manner: Manner) -> Option<Sights<'a>> {
        let effort = match (view.hindrance(actor.unit, actor.profile, from), manner) {
            (0, Manner::Moving) => Effort::Moving,
            (0, _) => Effort::Full,
            (1, Manner::Concentrated) => Effort::Hindered,
            _ => return None,
        };
        Some(Sights {
            salvos: &actor.rating.arms.direct[effort as usize],
            fix: view.board.ground(from).fix,
            height: view.board.ground(from).level,
            further: view.board.bonuses.height_range.0.into(),
            theirs: view.theirs(),
        })
    }

    /// The mark on which its fire is worth most, if it is worth anything.
    #[inline(always)]
    fn best_of<'m>(&self, targets: Units, marks: &'m [Mark<'m>; MOST_UNITS]) -> Option<&'m Mark<'m>> {
        let mut most = 1;
        let mut best = None;
        for mark in targets.among(marks) {
            let value = self.on(mark).value;
            if value >= most {
                most = value;
                best = Some(mark);
            }
        }
        best
    }

    #[inline(always)]
    fn on(&self, mark: &Mark) -> Aimed {
        let target = mark.unit;
        let mut range = self.fix.range(mark.fix);
        if self.height > mark.level && range > 2 {
            std::hint::cold_path();
            range -= self.further;
        }
        let (salvo, long) = self.salvos[mark.column as usize][range as usize % RANGES];
        let (value, suppressive) =
            mark.better_kind(salvo, || self.theirs.fresh.has(target) || self.theirs.op_fire.has(target));
        Aimed { shot: Shot { target, suppressive, long, rapid: false }, salvo, value }
    }
}

impl Commander<'_> {
    /// What an attack must be worth for a unit to make it.
    #[inline]
    pub(crate) fn least(&self, view: &View, unit: UnitId, manner: Manner) -> i32 {
        let weights = &self.heuristic.doctrine.fire;
        let least = if manner == Manner::OpFire { weights.least_op_fire.0 } else { weights.least.0 };
        POINT_VALUE
            * if view.ours().concealed.has(unit) { least.max(weights.least_concealed.0) } else { least }
    }

    /// A unit's best shot from a hex.
    #[inline(always)]
    pub(crate) fn best_shot(&self, view: &View, actor: &Actor, from: Cell, manner: Manner) -> Option<Aimed> {
        let mut targets = view.facing(from, view.exposed());
        let sights = Sights::new(view, actor, from, manner)?;
        let mark = loop {
            let marks = &self.intelligence.marks;
            // Most firers stand too low to gain any range.
            let mark = match sights.height {
                0 => Sights { height: 0, ..sights }.best_of(targets, marks)?,
                _ => sights.best_of(targets, marks)?,
            };
            if !view.is_screened(from, mark.cell) {
                break mark;
            }
            std::hint::cold_path();
            targets -= Units::only(mark.unit);
        };
        let aimed = match actor.is(Traits::FLAME) && sights.fix.range(mark.fix) == 1 {
            true => sights.on(&self.glance_at(view, mark.unit, true)),
            false => sights.on(mark),
        };
        (aimed.value > self.least(view, actor.unit, manner)).then_some(aimed)
    }

    /// A unit's shot on the move at one target, from the hex in which it starts.
    #[inline]
    pub(crate) fn parting_shot(&self, view: &View, actor: &Actor, target: UnitId) -> Option<Aimed> {
        let aimed = Sights::new(view, actor, actor.cell, Manner::Moving)?.on(self.mark(target));
        (aimed.value > self.least(view, actor.unit, Manner::Moving)).then_some(aimed)
    }

    /// Whether a unit has any shot from its hex that is worth more than waiting in op fire.
    pub(crate) fn has_shot(&self, view: &View, actor: &Actor) -> bool {
        let targets = view.facing(actor.cell, view.exposed());
        if targets.is_empty() {
            return false;
        }
        let Some(sights) = Sights::new(view, actor, actor.cell, Manner::Concentrated) else { return false };
        let least = self.least(view, actor.unit, Manner::Concentrated);
        let least = least.max(self.heuristic.doctrine.fire.least_op_fire.0 * POINT_VALUE);
        targets.among(&self.intelligence.marks).any(|mark| {
            let value = sights.on(mark).value;
            value > least && !self.is_hopeless(mark, value) && !view.is_screened(actor.cell, mark.cell)
        })
    }

    /// Whether a shot at a vehicle is worth so small a share of it that the unit had better move or watch.
    #[inline]
    pub(crate) fn is_hopeless(&self, mark: &Mark, value: i32) -> bool {
        mark.column == Column::Vehicle
            && value < mark.worth * self.heuristic.doctrine.fire.hopeless.0 * POINT_VALUE / 1000
    }

    /// A mortar's best barrage, if that is worth more than `least`.
    #[inline]
    pub(crate) fn best_barrage(&self, view: &View, actor: &Actor, least: i32) -> Option<(i32, Barrage)> {
        let arms = &actor.rating.arms;
        let shells = arms.mortars.get(usize::from(view.hindrance(actor.unit, actor.profile, actor.cell)))?;
        let from = view.board.ground(actor.cell).fix;
        let squads = view.exposed() & view.board.roster.armies[view.side.enemy()].squads;
        let furthest = 2 * arms.mortar_reach;
        let mut most = least;
        let mut best = None;
        for mark in squads.among(&self.intelligence.marks) {
            let range = from.range(mark.fix);
            if range > furthest {
                continue;
            }
            let [normal, pinning] = shells[range as usize % RANGES];
            let normal = mark.value(normal, false);
            let pinning = mark.value(pinning, true);
            let value = hex_worth(view, mark, normal.max(pinning));
            if value > most && view.is_spotted(mark.cell) {
                most = value;
                best = Some((mark.cell, pinning >= normal));
            }
        }
        let (cell, suppressive) = best?;
        Some((most, Barrage { lead: actor.unit, supports: Units::NONE, cell, suppressive }))
    }
}

/// Roughly what an area attack that is worth so much on a unit would do to its hex: each other there counts half.
#[inline]
pub(crate) fn hex_worth(view: &View, mark: &Mark, value: i32) -> i32 {
    value * (1 + i32::from(view.spot(mark.cell).count)) / 2
}
