//! The good hexes for set-up, ranked by a player's weights.

use super::study::Study;
use crate::board::{Board, Goal, PlaceKind, Ranked, Role, UnitId, ranked};
use sandtable_geometry::hex::Cell;

/// The most hexes that are ranked for one use.
const MOST_POSTS: usize = 160;
/// The merit of each hex in the way that a set-up leans, at the most.
const MOST_PULL: f64 = 10.0;

/// By role: the best hexes of one set-up ground, for one place.
pub type Site = [Ranked; 4];

/// Ranks hexes for the forces that are to take or hold one place.
pub struct Siting<'a> {
    board: &'a Board,
    study: &'a Study,
    goal: &'a Goal,
}

impl<'a> Siting<'a> {
    pub fn new(board: &'a Board, study: &'a Study, place: u16) -> Siting<'a> {
        Siting { board, study, goal: &study.walks.goals(board, place)[0] }
    }

    /// By set-up ground. A defence area has none for a place outside it.
    pub fn sites(&self) -> Vec<Option<Site>> {
        let place = self.board.place(self.goal.place);
        let grounds = self.study.survey.opening.grounds.iter().zip(&self.study.preferences.leans);
        let sites = grounds.map(|(ground, lean)| {
            let pull = |cell| {
                lean.merit(
                    self.board.terrain.atlas.names.drawn(self.board.grid().hex(cell).centre()),
                    MOST_PULL,
                )
            };
            let rank = |unit| {
                ranked(ground.cells.iter().copied(), MOST_POSTS, |cell| self.merit(unit, cell) + pull(cell))
            };
            let is_wanted = place.cells.iter().any(|&cell| self.board.is_in_area(ground.area, cell));
            is_wanted.then(|| ground.examples.map(|unit| unit.map(rank).unwrap_or_default()))
        });
        sites.collect()
    }

    fn merit(&self, unit: UnitId, cell: Cell) -> i32 {
        let Siting { board, study, goal } = *self;
        let survey = &study.survey;
        let counter = board.counter(unit);
        let ground = board.ground(cell);
        let weights = &study.doctrine.set_up;
        let nearness = i32::from(weights.nearness);
        let cover = i32::from(weights.cover);
        let place = board.place(goal.place);
        let to_centre = || board.grid().distance(cell, goal.cell) as i32;
        let range =
            if place.kind == PlaceKind::Objective { place.distance.at(cell).into() } else { to_centre() };
        let shelter = cover * (ground.cover as i32 - 1);
        let on_road = i32::from(ground.roads != 0);
        let defends = !study.attacks();
        match Role::of(counter) {
            Role::Troops if defends && ground.is_sunken() => shelter - nearness * range - 2 * cover,
            Role::Troops if defends => {
                let field = survey
                    .opening
                    .fields_of_fire
                    .get(usize::from(goal.place))
                    .map_or(0, |seen| seen[cell.index()]);
                shelter - nearness * range + i32::from(weights.field) * i32::from(field) / 8
            }
            Role::Troops => shelter - nearness * i32::from(goal.foot.field.at(cell).min(2000)) / 8,
            Role::Mortar if defends => {
                shelter + 2 * survey.opening.depth(cell).min(12) - nearness * (range - 2).abs()
            }
            Role::Mortar => {
                let off = i32::from(place.distance.at(cell)) - 12;
                -2 * cover * i32::from(survey.shelter.shown[cell.index()]) - nearness * off.abs() / 2
            }
            // A gun is sited for the stretch of road that it commands.
            Role::Gun if defends && !board.force_of(unit).reserve => {
                let commanded = i32::from(survey.opening.roads_commanded[cell.index()].min(8));
                shelter - nearness * range + i32::from(weights.roads) * (commanded + 4 * on_road) / 4
            }
            Role::Gun | Role::Vehicle if defends || counter.drive == 0 => {
                shelter - nearness * range + 1000 * on_road
            }
            Role::Gun | Role::Vehicle => {
                let way = study.approach(board, goal.place).drive(counter.traction).field.at(cell);
                -nearness.max(1) * i32::from(way.min(4000)) / 8 - nearness * range / 2
            }
        }
    }
}
