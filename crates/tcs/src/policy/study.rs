//! What a heuristic player works out once from its weights: its ways on foot, its set-up hexes and its shells.

use super::doctrine::Doctrine;
use super::odds::Odds;
use super::plan::PlannedSheet;
use super::posts::{Site, Siting};
use super::preferences::Preferences;
use crate::board::{Approach, Board, ByPlace, Goal, Light, Survey, Walks};
use crate::orders::Shell;
use rayon::prelude::*;
use sandtable_core::{Choices, Side};
use std::sync::Arc;

#[derive(Debug)]
pub struct Study {
    pub side: Side,
    pub doctrine: Doctrine,
    pub preferences: Preferences,
    pub plan: Vec<PlannedSheet>,
    pub odds: Odds,
    pub survey: Arc<Survey>,
    pub walks: Arc<Walks>,
    /// By turn, then calibre: the high explosive to keep for later.
    pub shells_kept: Vec<Vec<u32>>,
    /// Then by set-up ground.
    sites: ByPlace<Vec<Option<Site>>>,
}

impl Study {
    pub fn new(
        board: &Board,
        side: Side,
        doctrine: Doctrine,
        choices: &Choices,
        plan: Vec<PlannedSheet>,
    ) -> Study {
        let survey = Arc::clone(board.survey(side));
        let study = Study {
            walks: survey.walks(board, doctrine.movement.exposure),
            shells_kept: shells_kept(board, side, &doctrine),
            preferences: Preferences::new(board, side, choices, doctrine.command.spare),
            odds: Odds::new(&board.charts),
            sites: ByPlace::new(board.places.count()),
            side,
            doctrine,
            plan,
            survey,
        };
        // A playout must not have to work out a place that this player can name.
        let planned = study.plan.iter().flat_map(|sheet| sheet.route.iter().copied());
        let places: Vec<u16> =
            board.places.numbers().chain(planned).chain(study.survey.targets.iter().copied()).collect();
        places.into_par_iter().for_each(|place| {
            study.approach(board, place);
            study.walks.goals(board, place);
            study.sites(board, place);
        });
        study
    }

    /// Whether this side has the objectives to take.
    #[inline]
    pub fn attacks(&self) -> bool {
        self.survey.attacks
    }

    #[inline]
    pub fn approach(&self, board: &Board, place: u16) -> &Approach {
        self.survey.approaches.to(board, place)
    }

    /// Each hex of each objective.
    #[inline]
    pub fn objective_hexes(&self) -> &[Goal] {
        &self.walks.objective_hexes
    }

    /// By set-up ground: the best hexes for a force that has a place in mind.
    pub fn sites(&self, board: &Board, place: u16) -> &[Option<Site>] {
        self.sites.get(place, || Siting::new(board, self, place).sites())
    }
}

/// It spends at `haste` percent of an even rate, but at night keeps a share for the daylight.
fn shells_kept(board: &Board, side: Side, doctrine: &Doctrine) -> Vec<Vec<u32>> {
    let army = &board.armies[side];
    let turns = &board.schedule.turns;
    let last = u32::from(board.schedule.last_turn());
    let kept = |turn: u32, calibre: usize| {
        let all = army.rounds(calibre, Shell::He.stock());
        let stock = Shell::He.stock();
        let by_haste = all * (100 - (u32::from(doctrine.artillery.haste) * turn / last).min(100)) / 100;
        let days = turns[turn as usize..].iter().filter(|later| later.light != Light::Night).count() as u32;
        let is_night = turns[turn as usize].light == Light::Night;
        let for_day =
            u32::from(is_night) * all * days / last * u32::from(doctrine.artillery.for_daylight) / 100;
        let to_come = army.rounds_after(turn as u16, calibre, stock);
        if turn < last { by_haste.max(for_day).saturating_sub(to_come) } else { 0 }
    };
    (0..=last).map(|turn| (0..army.ammunition.len()).map(|calibre| kept(turn, calibre)).collect()).collect()
}
