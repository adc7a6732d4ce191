//! What a heuristic player works out from his weights before play.

use super::costs::Costs;
use super::danger::Class;
use super::doctrine::Doctrine;
use super::goals::Goals;
use super::odds::{Gains, Odds};
use super::posts::Posts;
use super::survey::{Arms, Survey};
use super::targets::Goal;
use super::temper::Temper;
use crate::board::{ATTACKER, Board, Profile, ProfileId, Traits};
use crate::units::Units;
use sandtable_core::{Choices, Side};
use sandtable_geometry::hex::Cell;
use std::sync::Arc;

/// Values are in these parts of a point.
pub(crate) const POINT_VALUE: i32 = 255;
/// The worth of a figure, by which all else is measured.
pub(crate) const FIGURE: i32 = 10;

/// What a profile is worth and what it can do.
#[derive(Clone)]
pub struct Rating {
    /// In points.
    pub(crate) worth: i32,
    /// Elsewhere and on a goal: of a normal attack, and of suppression on a squad that is steady, pinned or disrupted.
    pub(crate) gains: [[Gains; 4]; 2],
    /// The points that it loses by a hit, on average.
    pub(crate) stake: i32,
    pub(crate) class: Class,
    pub(crate) fires_on_the_move: bool,
    /// With no passengers.
    pub(crate) temper: Temper,
    pub(crate) arms: Arc<Arms>,
}

pub struct Heuristic {
    pub(crate) doctrine: Doctrine,
    pub(crate) goals: Arc<Goals>,
    pub(crate) odds: &'static Odds,
    ratings: Vec<Rating>,
    /// By goal: what it is worth as an objective and for its command, whatever the position.
    pub(crate) worths: Vec<i32>,
    pub(crate) costs: Costs,
    pub(crate) posts: Posts,
    /// A single hex that our tanks must reach, in which one squad at most may stand.
    pub(crate) reserved: Cell,
    /// The percentage of its usual caution that a unit has: more, where its losses score.
    pub(crate) caution: i32,
    /// The enemy's losses bring victory nearer.
    pub(crate) hunts: bool,
    pub(crate) armed_enemies: Units,
}

impl Heuristic {
    pub(crate) fn new(board: &Board, side: Side, doctrine: Doctrine, choices: &Choices) -> Heuristic {
        let survey = board.survey.get_or_init(|| Survey::new(board));
        let goals = Arc::clone(&survey.goals);
        let scoring = &board.scoring;
        let is_costly = |side: Side| {
            scoring.step_cost(side) > 0
                || scoring.sudden.iter().any(|count| count.winner != side && count.steps > 0)
        };
        let caution = 100 + i32::from(is_costly(side)) * doctrine.march.thrift.0;
        let profiles = board.profiles.all.iter().zip(&survey.arms);
        let unused = rate(board, &doctrine, caution, &Profile::default(), &Arc::default());
        let rating = |(profile, arms): (&Profile, &Option<Arc<Arms>>)| match arms {
            Some(arms) => rate(board, &doctrine, caution, profile, arms),
            None => unused.clone(),
        };
        let mut ratings: Vec<Rating> = profiles.map(rating).collect();
        ratings[ProfileId::MARKER.index()].arms = Arc::clone(&survey.concealed[side.enemy()]);
        let wanted = goals.rendezvous.iter().map(|rendezvous| &goals.all[rendezvous.goal]);
        let reserved = wanted
            .filter(|goal| side == ATTACKER && !goal.is_zone())
            .map(|goal| goal.cell)
            .next_back()
            .unwrap_or(Cell::NOWHERE);
        let posts = Posts::new(board, side, &doctrine, choices, survey);
        let worths = goals.all.iter().map(|goal| standing_worth(board, goal, &doctrine, choices)).collect();
        let costs = Costs::new(&goals, side, &doctrine);
        Heuristic {
            caution,
            hunts: is_costly(side.enemy()),
            armed_enemies: board.roster.armies[side.enemy()].armed,
            reserved,
            costs,
            doctrine,
            goals,
            odds: survey.odds,
            ratings,
            worths,
            posts,
        }
    }

    #[inline]
    pub(crate) fn rating(&self, profile: ProfileId) -> &Rating {
        &self.ratings[profile.index()]
    }
}

fn standing_worth(board: &Board, goal: &Goal, doctrine: &Doctrine, choices: &Choices) -> i32 {
    let aim = goal.objective.map_or(100, |at| choices.aim(&board.stakes.objectives[at].label.id));
    goal.need * doctrine.goals.objective.0 / 100 * aim / 100 + goal.pays * doctrine.goals.income.0
}

fn worth(doctrine: &Doctrine, profile: &Profile) -> i32 {
    let worth = &doctrine.worth;
    let classes = [
        (Traits::TANK, worth.tank),
        (Traits::GUN, worth.gun),
        (Traits::BRIDGING, worth.bridge_truck),
        (Traits::TRUCK, worth.truck),
        (Traits::VEHICLE, worth.light),
    ];
    match classes.into_iter().find(|&(traits, _)| profile.is(traits)) {
        Some((_, whole)) if profile.is(Traits::HEAVY_DAMAGE) => whole.0 * 3 / 10,
        Some((_, whole)) if profile.is(Traits::LIGHT_DAMAGE) => whole.0 * 7 / 10,
        Some((_, whole)) => whole.0,
        // Half a figure more for the base itself, which can hold a hex.
        None => {
            let figures = i32::from(profile.steps + u8::from(profile.is(Traits::OFFICER))) * 2
                + i32::from(profile.elites + profile.steps.min(1));
            FIGURE * figures / 2 + i32::from(profile.is(Traits::HEAVY_WEAPON)) * worth.crew.0
        }
    }
}

fn rate(board: &Board, doctrine: &Doctrine, caution: i32, profile: &Profile, arms: &Arc<Arms>) -> Rating {
    let whole = worth(doctrine, profile);
    let limits = &board.hits;
    let after =
        |levels: u8| worth(doctrine, (0..levels).fold(profile, |profile, _| board.profile(profile.hurt)));
    let normal = |hits: u8| match (profile.is(Traits::VEHICLE), profile.is(Traits::DAMAGED)) {
        (false, _) => after(hits),
        _ if hits == 0 => whole,
        (true, true) => after(1 + 2 * u8::from(hits >= limits.destroy_damaged.0)),
        (true, false) => {
            after(1 + u8::from(hits >= limits.heavy_damage.0) + 2 * u8::from(hits >= limits.destroy.0))
        }
    };
    // What is left when it is steady, pinned, disrupted and routed.
    let shaken = [0, 2, 3].map(|halves| whole - (whole * halves * doctrine.worth.pin.0 / 200).min(whole));
    let suppressed = |state: usize, disrupts: u8, routs: u8| {
        move |hits: u8| match hits {
            0 => shaken[state],
            _ if hits >= routs => 0,
            _ => shaken[1 + usize::from(hits >= disrupts)],
        }
    };
    let gains = |left: &dyn Fn(u8) -> i32| {
        let left = [0, 1, 2, 3, 4].map(left);
        Gains::new([0, 1, 2, 3].map(|hits| left[hits] - left[hits + 1]))
    };
    let gains = match profile.is(Traits::VEHICLE) {
        true => [gains(&normal), Gains::default(), Gains::default(), Gains::default()],
        false => [
            gains(&normal),
            gains(&suppressed(0, limits.disrupt.0, limits.rout.0)),
            gains(&suppressed(1, 1, limits.rout_pinned.0)),
            gains(&suppressed(2, 1, 1)),
        ],
    };
    let stake = (2 * (whole - normal(1)) + whole - normal(2)) / 4;
    let class = Class::of(profile);
    Rating {
        worth: whole,
        gains: [gains, gains.map(|gains| gains.percent(100 + doctrine.worth.on_goal.0))],
        stake,
        class,
        fires_on_the_move: profile.is_armed() && !profile.is(Traits::STATIC),
        temper: Temper::new(&doctrine.march, class, profile.is(Traits::TRUCK), stake, caution),
        arms: Arc::clone(arms),
    }
}
