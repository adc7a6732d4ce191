//! From a policy's file to the built-in player that it describes.

use super::general::General;
use super::lures::{self, Lure};
use super::random::Random;
use super::searching::Searching;
use super::weights::{Mistakes, Weights, share};
use super::{Policy, PolicyFile};
use crate::board::{Board, Profile};
use crate::hex::Hex;
use crate::spec::{Arm, Terrain};
use sandtable_core::{Choice, Choices, Diagnostics, Search, SearchBudget, Side};
use sandtable_input::doctrine_of;

const PRESS: &str = "press";
/// As the bottom side sees the sections.
const WINGS: [&str; 3] = ["west", "centre", "east"];
/// The dice of a typical attacker, by which cover is judged, and the share of his hits that a camp or a rampart stops.
const TYPICAL_DICE: f32 = 4.0;
const WALLS: f32 = 0.3;

/// A checked policy file, with all that it works out before play. All threads share it.
pub struct Player {
    /// `None` plays at random.
    strategy: Option<Strategy>,
    /// Where it searches: how much, and the enemy that it imagines.
    search: Option<(SearchBudget, Strategy)>,
}

/// One side's weights on one board.
pub(super) struct Strategy {
    pub side: Side,
    pub weights: Weights,
    pub mistakes: Mistakes,
    /// By piece: the hits that it expects of an attack, and the worth of a hex nearer the enemy.
    pub punch: [f32; 64],
    pub advance: [f32; 64],
    /// By hex: the share of a threat that its terrain leaves.
    pub exposure: [f32; Hex::COUNT],
    /// By section: what is added to the share of that worth.
    pub press: [f32; 3],
    /// By goal: what each hex is worth for it.
    pub lures: Vec<Lure>,
}

/// Elephants are taken to face a middling enemy.
fn punch(profile: Profile) -> f32 {
    match profile.arm {
        Arm::Elephant => 1.5,
        _ => f32::from(profile.dice) * if profile.swords { 2.0 } else { 1.0 } / 6.0,
    }
}

impl Strategy {
    fn new(board: &Board, side: Side, weights: Weights, mistakes: Mistakes, choices: &Choices) -> Strategy {
        let profiles = board.roster.profiles;
        let advance = |profile: Profile| {
            let usual = match profile.arm {
                _ if !profile.swords => weights.advance_light,
                Arm::Foot => weights.advance_foot,
                _ => weights.advance_mounted,
            };
            usual * (1.0 + share(mistakes.haste)) * (1.0 + weights.weight * (punch(profile) - 1.0).max(0.0))
        };
        let exposure = |at: usize| {
            let terrain = board.map.terrain[at];
            let cap = board
                .map
                .ground(terrain)
                .close_cap
                .or((terrain == Terrain::Hill).then_some(board.hill_caps.uphill));
            let walls = if terrain == Terrain::Camp || board.map.ramparts[at] != 0 { WALLS } else { 0.0 };
            1.0 - weights.cover.min(1.0)
                * cap.map_or(walls, |cap| (1.0 - f32::from(cap.0) / TYPICAL_DICE).max(0.0))
        };
        Strategy {
            side,
            exposure: std::array::from_fn(exposure),
            punch: profiles.map(punch),
            advance: profiles.map(advance),
            press: WINGS.map(|wing| choices.of(PRESS, wing) as f32 / Choice::MOST as f32),
            lures: board.goals.iter().map(|goal| lures::of(goal, board, side, &weights, choices)).collect(),
            weights,
            mistakes,
        }
    }
}

impl Player {
    /// How hard to press in each section, and how much to want each goal.
    pub(crate) fn choices(board: &Board) -> Vec<Choice> {
        let aims = Choice::aims(board.goals.iter().map(|goal| goal.id.as_str()));
        WINGS.into_iter().map(|wing| Choice::new(PRESS, wing)).chain(aims).collect()
    }

    pub(crate) fn new(
        file: PolicyFile,
        choices: &Choices,
        board: &Board,
        side: Side,
        faults: &mut Diagnostics,
    ) -> Option<Player> {
        let weights =
            faults.keep(doctrine_of(&file.kind, file.weights, "weights"))?.map(|weights| weights.scaled());
        let mistakes = file.mistakes.unwrap_or_default();
        let enemy = |weights| Strategy::new(board, side.enemy(), weights, mistakes, &Choices::default());
        faults.keep(
            file.kind
                .place
                .require(weights.is_some() || file.search.is_none(), "only a heuristic policy can search"),
        )?;
        Some(Player {
            strategy: weights.map(|weights| Strategy::new(board, side, weights, mistakes, choices)),
            search: file.search.zip(weights).map(|(search, weights)| (search.budget(), enemy(weights))),
        })
    }

    /// The policy for one thread.
    pub(crate) fn policy<'a>(&'a self, board: &'a Board) -> Box<dyn Policy + 'a> {
        let Some(own) = &self.strategy else { return Box::new(Random) };
        let Some((budget, enemy)) = &self.search else { return Box::new(General::new(own)) };
        let policies =
            Side::BOTH.map(|side| Box::new(General::new(if side == own.side { own } else { enemy })) as _);
        Box::new(Searching {
            general: General::new(own),
            search: Search::new(board, &board.layout, own.side, *budget, policies),
        })
    }
}
