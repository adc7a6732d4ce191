//! What every rule system must do, whatever its game.

mod accidents;
mod copies;
mod extremes;
mod fitting;
mod levers;
mod play;
mod positions;
mod search;
mod spoiled;
mod units;

use crate::{Harness, changed};
use sandtable_core::{Side, System};
use sandtable_input::{Effort, Library, Request};
use sandtable_study::Simulation;

/// What the suite needs to be told of a system. It finds the scenarios, variants and policies by itself.
pub struct Conformance<S: System> {
    /// The system.
    pub harness: &'static Harness<S>,
    /// Requests, each with its playouts, in which between them every special rule takes effect.
    pub coverage: fn() -> Vec<(Request, u64)>,
    /// How many special rules those list.
    pub rules: usize,
    /// The manual's page, which names each rule.
    pub page: &'static str,
    /// Where `best` must beat `random`, on each side.
    pub contests: &'static [Contest],
    /// What must not move the odds.
    pub accidents: Accidents,
    /// What a side may know.
    pub secrets: Secrets<S>,
    /// Text to add to a copy of `best`, so that spoiling the file reaches what only a user's policy has.
    pub policy_extras: &'static str,
}

/// A scenario in which the players make a difference.
pub struct Contest {
    /// A built-in name.
    pub scenario: &'static str,
    /// As [`changed`] takes them.
    pub changes: &'static str,
    /// For each pair of policies.
    pub playouts: u64,
}

/// Copies of a scenario that differ only in what should not matter.
pub struct Accidents {
    /// The tables whose order means something, such as `sides`. The suite reverses all the template's others.
    pub ordered: &'static [&'static str],
    /// A scenario, and then its copies that are mirrored or turned. There are none where the map has no directions.
    pub turned: fn() -> Vec<Simulation>,
    /// For each copy.
    pub playouts: u64,
}

/// How to see a state as one side does, and as no one does.
pub struct Secrets<S: System> {
    /// All that a side may know of a state, as text.
    pub known: fn(&S::Board, &S::State, Side) -> String,
    /// All that matters in a state, as text.
    pub whole: fn(&S::Board, &S::State) -> String,
    /// Whether anything in the built-in scenarios is ever hidden from a side.
    pub any: bool,
}

/// Declares the suite's tests for a [`Conformance`].
#[macro_export]
macro_rules! conformance_tests {
    ($suite:expr) => {
        $crate::conformance_tests!($suite;
            a_playout_is_the_same_on_any_thread_after_any_other_and_in_a_replay
            a_copy_at_any_cut_plays_on_as_the_unbroken_game
            copies_with_other_dice_go_their_own_ways
            resampling_draws_again_all_that_a_side_cannot_know_and_nothing_else
            every_policy_plays_every_scenario_within_the_rules
            every_special_rule_takes_effect_and_is_in_the_manual
            no_playout_allocates
            best_beats_random_on_each_side
            reordered_mirrored_and_turned_copies_have_the_same_odds
            a_mix_plays_each_game_as_the_member_that_it_draws
            each_kind_of_choice_changes_play_within_the_rules
            any_spoiled_file_is_refused_with_its_place_or_plays
            zero_and_extreme_values_are_refused_or_play_within_the_rules
            the_units_deeds_add_up_to_their_sides
            each_turn_ends_once_and_the_table_then_agrees_with_the_outcome
            a_position_that_is_saved_and_loaded_plays_on_as_its_game_did
            every_policy_takes_up_a_position_within_the_rules
            scores_from_many_positions_average_to_the_score_from_the_start
            what_a_position_leaves_out_is_drawn_afresh
            any_spoiled_position_is_refused_with_its_place_or_plays
            each_lever_gives_a_scenario_that_differs
        );
    };
    ($suite:expr; $($test:ident)*) => {$(
        #[test]
        fn $test() {
            $suite.$test();
        }
    )*};
}

/// A built-in scenario, with the playouts that a quick test can afford of it.
struct Scenario {
    request: Request,
    sides: [String; 2],
    variants: Vec<String>,
    playouts: u64,
}

impl Scenario {
    fn played_by(&self, policies: [&str; 2]) -> Request {
        let [first, second] = &self.sides;
        changed(self.request.clone(), &format!("{first}:{} {second}:{}", policies[0], policies[1]))
    }
}

impl<S: System> Conformance<S> {
    /// The system's template, and then its built-in scenarios.
    fn scenarios(&self) -> Vec<Scenario> {
        let library = &self.harness.registry().scenarios;
        let is_ours =
            |name: &String| library.open(name).unwrap().1.get("system").unwrap().as_setting() == S::NAME;
        let names = library.names().into_iter().filter(is_ours);
        let scenario = |name| {
            let request = Request::new(name);
            let header = self.harness.resolve(&request).unwrap().header;
            Scenario {
                request,
                sides: header.sides,
                variants: header.variants.into_iter().map(|(name, _)| name).collect(),
                playouts: (header.playouts / 500).clamp(3, 20),
            }
        };
        [Library::template(S::NAME)].into_iter().chain(names).map(scenario).collect()
    }

    /// Those of [`Conformance::scenarios`] that these very rules play, and not those of another kind.
    fn typed_scenarios(&self) -> Vec<Scenario> {
        let mut scenarios = self.scenarios();
        scenarios.retain(|scenario| {
            self.harness.compile(&self.harness.resolve(&scenario.request).unwrap()).is_ok()
        });
        assert!(scenarios.len() > 1, "only the template compiles");
        scenarios
    }

    fn policies(&self) -> Vec<String> {
        self.harness.registry().quick_policy_names(S::NAME, Effort::None)
    }
}
