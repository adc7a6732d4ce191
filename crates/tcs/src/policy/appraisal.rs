//! What each objective and defence area is worth now, what opposes it, and what is on its way there.

use super::place_notes::PlaceNotes;
use super::study::Study;
use crate::board::{Board, MOST_COUNTS, PlaceKind};
use crate::spec::SheetKind;
use crate::staff::Duty;
use crate::view::View;

/// Worth is in hundredths of a victory point.
pub const POINT: i32 = 100;
/// A vehicle weighs this many steps.
const VEHICLE: i32 = 3;
/// The steps that an attack is taken to cost, for each that opposes it.
const EXCHANGE: i32 = 2;
/// A band of losses is never taken to be nearer than this, since no attack is so exact.
const NEAREST_BAND: u32 = 20;

#[derive(Clone, Copy, Debug, Default)]
pub struct Prospect {
    /// What attacking it would gain, less the penalty for the losses.
    pub worth: i32,
    /// The enemy steps in and around it, and the vehicles among them.
    pub opposition: i32,
    pub vehicles: i32,
    /// The strength that is ordered against it, and whether any of it is infantry.
    pub committed: i32,
    pub has_infantry: bool,
}

#[derive(Clone, Debug)]
pub struct Appraisal {
    prospects: PlaceNotes<Prospect>,
    /// By count of losses: what one more step is worth to this side.
    pub rates: [i32; MOST_COUNTS],
    /// What one of its own steps costs this side, at the most.
    pub own_step: i32,
}

/// What a force weighs in an attack.
pub fn strength(view: View, force: u16) -> i32 {
    view.open.strength[usize::from(force)] as i32
        * if view.board.force(force).all_vehicles { VEHICLE } else { 1 }
}

impl Appraisal {
    pub fn new(board: &Board) -> Appraisal {
        Appraisal { prospects: PlaceNotes::new(board), rates: [0; MOST_COUNTS], own_step: 0 }
    }

    #[inline]
    pub fn of(&self, place: u16) -> Prospect {
        self.prospects.get(place)
    }

    /// The steepest slope to any band that each count has not reached.
    pub fn price_losses(&mut self, view: View) {
        for ((rate, count), &lost) in
            self.rates.iter_mut().zip(&view.board.scoring.counts).zip(&view.open.totals.lost)
        {
            let ahead = count.bands.iter().filter(|&&(from, _)| lost < from && from <= count.steps);
            let slopes = ahead
                .map(|&(from, vp)| POINT * (vp - count.vp(lost)) / (from - lost).max(NEAREST_BAND) as i32);
            *rate = slopes.max_by_key(|slope| slope.abs()).unwrap_or(0) * [1, -1][view.side];
        }
        let own =
            view.board.scoring.counts.iter().zip(self.rates).filter(|(count, _)| count.side == view.side);
        self.own_step = own.map(|(_, rate)| -rate).fold(0, i32::max);
    }

    pub fn update(&mut self, view: View, study: &Study) {
        let board = view.board;
        let weights = &study.doctrine.command;
        self.prospects.clear();
        for cell in view.enemies().iter().filter(|cell| study.survey.near_places[cell.index()] != 0) {
            let contents = &view.open.contents[cell.index()];
            let mut prize = 0;
            for (id, unit) in view.open.stack(cell) {
                let rate =
                    board.scoring.stakes[id.index()].map_or(0, |stake| self.rates[usize::from(stake.count)]);
                prize += rate * i32::from(unit.steps);
            }
            for place in study.survey.places_near(cell) {
                let prospect = self.prospects.get_mut(place);
                prospect.worth += prize;
                prospect.opposition +=
                    i32::from(contents.steps) + (VEHICLE - 1) * i32::from(contents.vehicles);
                prospect.vehicles += i32::from(contents.vehicles);
            }
        }
        for &place in &study.survey.watched {
            let prospect = self.prospects.get_mut(place);
            if board.place(place).kind == PlaceKind::Objective {
                let threat = if prospect.opposition > 0 { weights.threat.into() } else { 0 };
                let percent = if view.holds(place as u8) { threat } else { 100 };
                prospect.worth += study.preferences.worth(board, place) * percent / 100;
            }
            if board.command.sides[view.side].takes.contains(&place) {
                prospect.worth += prospect.worth * i32::from(weights.intent) / 100;
            }
        }
        self.count_the_cost(view, study);
        for (force, _) in board.roster.forces_of(view.side) {
            let task = view.staff.task(force);
            let next =
                task.draft.map(|slot| view.staff.sheet(slot)).filter(|draft| draft.kind == SheetKind::Attack);
            let now = task.place.filter(|_| task.duty == Duty::Sheet(SheetKind::Attack));
            now.into_iter()
                .chain(next.map(|draft| draft.place()))
                .for_each(|place| self.commit(view, force, place));
        }
    }

    /// Takes what an attack would lose from each place's worth. A defender's losses are its garrisons', whatever
    /// its reserves do. Where only losses score, an attacker opens the fight at any price.
    fn count_the_cost(&mut self, view: View, study: &Study) {
        let cost = self.own_step * i32::from(study.doctrine.command.thrift) * EXCHANGE;
        let net = |prospect: Prospect| prospect.worth - cost * prospect.opposition / 100;
        let watched = &study.survey.watched;
        let must_open = view.board.victory.objectives.is_empty()
            && view.open.totals.lost == [0; MOST_COUNTS]
            && watched.iter().all(|&place| net(self.of(place)) <= 0);
        if study.attacks() && !must_open {
            for &place in watched {
                self.prospects.get_mut(place).worth = net(self.of(place));
            }
        }
    }

    pub fn commit(&mut self, view: View, force: u16, place: u16) {
        let prospect = self.prospects.get_mut(place);
        prospect.committed += strength(view, force);
        prospect.has_infantry |= view.board.force(force).platoons > 0 && view.is_alive(force);
    }
}
