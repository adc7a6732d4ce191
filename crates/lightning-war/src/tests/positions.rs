//! Games that start from a position.

use super::{HARNESS, PREPARED, SUPPORT, loaded};
use crate::LightningWar;
use crate::board::{ATTACKER, DEFENDER, Unit};
use crate::event::{Event, Fact};
use crate::spec::Exposure;
use crate::state::Activity;
use sandtable_core::{AnyGame, Diagnostics, Game};
use sandtable_input::position::{Paused, start_from};
use sandtable_input::{Library, Reader};
use sandtable_testkit::{Forgery, Loaded, forge};

const PAGE: &str = include_str!("../../../../docs/games/lightning-war/files.md");
const EXIT: &str =
    "scoring.exits.road.side=blue scoring.exits.road.zone=400,850,600,950 scoring.exits.road.each=1";

/// The manual's, which is for the template.
fn example() -> &'static str {
    let section = PAGE.split_once("## Positions").unwrap().1;
    section.split_once("```toml\n").unwrap().1.split_once("```").unwrap().0
}

fn template(changes: &str) -> Loaded<LightningWar> {
    loaded(&Library::template("lightning-war"), changes)
}

fn start(loaded: &mut Loaded<LightningWar>, text: &str) -> Diagnostics {
    let file = Reader::open_text(&HARNESS.registry().scenarios, "position.toml", text).unwrap();
    let mut faults = Diagnostics::default();
    start_from(&mut loaded.compiled, &file, &mut faults);
    faults
}

#[track_caller]
fn resumed(changes: &str, text: &str) -> Loaded<LightningWar> {
    let mut loaded = template(changes);
    let faults = start(&mut loaded, text);
    assert!(faults.faults().is_empty(), "{}", faults.faults()[0]);
    loaded
}

fn taken_up(loaded: &Loaded<LightningWar>) -> Game<'_, LightningWar> {
    let mut game = loaded.game(0);
    game.audit();
    game.advance();
    game
}

#[test]
fn the_manuals_position_plays_on_within_the_rules() {
    let mut loaded = template("");
    let faults = start(&mut loaded, example());
    assert!(faults.faults().is_empty() && faults.warnings().is_empty(), "{faults:?}");
    let mut game = taken_up(&loaded);
    assert_eq!(game.outcome().row.steps_lost, [16, 7]);
    assert_eq!(game.state.camps[DEFENDER].units[Unit(0)].cover, Exposure::Foxholes);
    let left = [0, 1, 2].map(|unit| game.state.camps[ATTACKER].units[Unit(unit)]);
    assert_eq!(left.map(|unit| (unit.place, unit.leg)), [(0, 1), (1, 1), (2, 1)]);
    assert_eq!(game.state.camps[ATTACKER].batteries[1].activity, Activity::Computing);
    game.play_out().unwrap();
    assert!(game.outcome().row.turns == 18 && game.state.camps[ATTACKER].counts.calls > 0);
}

#[test]
fn what_is_still_to_come_keeps_to_the_scenarios_time() {
    let text = "format = 1\nturn = 3\nbatteries.blue_field_1.state = 'to_come'";
    for (arrives, wanted) in [(9, 9), (2, 4), (0, 4)] {
        let loaded = resumed(&format!("attacker.guns.field.arrives={arrives}"), text);
        let mut game = taken_up(&loaded);
        assert_eq!(game.state.camps[ATTACKER].batteries[1].until, wanted);
        game.play_out().unwrap();
    }
}

#[test]
fn the_score_so_far_has_the_exits_and_what_was_paid_by_the_turn() {
    let text =
        "format = 1\nturn = 9\nturn_vp = 4\nunits.left_squad_1.exit = 'road'\nobjectives.hamlet = 'blue'";
    let loaded = resumed(&format!("{EXIT} objectives.hamlet.each_turn=2"), text);
    let mut game = taken_up(&loaded);
    assert_eq!(loaded.board().scoring.total(&game.state.score), 1 + 4 + 1);
    assert_eq!(game.state.taken[0], Some(9));
    game.play_out().unwrap();
}

/// The suite has only each scenario as it stands.
#[test]
fn fires_rockets_direct_fire_and_exits_are_written_down_and_play_on() {
    let exit =
        "scoring.exits.road.side=attacker scoring.exits.road.zone=0,800,700,900 scoring.exits.road.each=1";
    let cases = [
        (PREPARED, "white-phosphorus attacker.nation=soviet rulings.spotting_takes_a_turn=true".to_owned()),
        (
            SUPPORT,
            "preregistered attacker.nation=germany attacker.posts_ready=false defender.nation=soviet"
                .to_owned(),
        ),
        (
            SUPPORT,
            format!("{exit} objectives.wood.each_turn=1 counterbattery.chance.medium=60 ground.spacing=0"),
        ),
    ];
    for (scenario, changes) in cases {
        let changes = format!("{changes} attacker:random defender:random");
        let whole = loaded(scenario, &changes);
        let mut resumed = loaded(scenario, &changes);
        let mut game = whole.game(0);
        let mut ending = game.clone();
        ending.play_out().unwrap();
        while let Some(turn) = game.finish_turn() {
            let paused = Paused { game: &game, turn, title: "", members: [None; 2] };
            let text = crate::entry().write_position(&whole.compiled, &paused).unwrap();
            let faults = start(&mut resumed, &text);
            assert!(faults.faults().is_empty(), "{}\n{text}", faults.faults()[0]);
            let mut copy = taken_up(&resumed);
            copy.play_out().unwrap_or_else(|breach| panic!("{breach}\n{text}"));
            assert_eq!(copy.outcome().row, ending.outcome().row, "{changes}\n{text}");
        }
    }
}

/// All that an officer forgets is which reports he had settled, and the suite's template hardly has any.
#[test]
fn best_nearly_always_ends_a_large_game_from_a_position_as_it_would_have() {
    const GAMES: u64 = 30;
    for scenario in [SUPPORT, PREPARED] {
        let whole = loaded(scenario, "");
        let mut resumed = loaded(scenario, "");
        let ends_alike = |&playout: &u64| {
            let mut game = whole.game(playout);
            let turn = (0..3 + playout / 2).filter_map(|_| game.finish_turn()).last().unwrap();
            let paused = Paused { game: &game, turn, title: "", members: [None; 2] };
            let text = crate::entry().write_position(&whole.compiled, &paused).unwrap();
            assert!(start(&mut resumed, &text).faults().is_empty());
            let mut copy = resumed.game(playout);
            copy.play_out().unwrap();
            game.play_out().unwrap();
            copy.outcome().row == game.outcome().row
        };
        let alike = (0..GAMES).filter(ends_alike).count() as u64;
        println!("{scenario}: {alike} of {GAMES} end in the same row");
        assert!(5 * alike >= 4 * GAMES, "{scenario}: {alike}");
    }
}

#[test]
fn a_fault_is_refused_with_its_line_and_its_cause() {
    let call = |rest: &str| format!("calls.a = {{ at = [500, 700], {rest} }}");
    let cases: [(&str, &str); 32] = [
        ("units.left_sqad_1 = {}", "did you mean `left_squad_1`?"),
        ("units.left_squad_1.men = 3", "unknown key"),
        ("units.left_squad_1.at = [500, 1300]", "off the table"),
        ("units.left_squad_1.steps = 11", "more steps than the 10"),
        ("units.left_squad_1.steps = 4", "leaves the field"),
        ("units.left_squad_1 = { at = [1, 1], leg = 3 }", "outside 1 to 2"),
        ("units.left_squad_1.place = 1", "`at` some point"),
        ("units.left_squad_1.sent_to = [1, 1]", "follows its route"),
        ("units.left_squad_1 = { at = [1, 1], exit = 'road' }", "not in this exit"),
        ("units.garrison_squad_1.exit = 'road'", "the other side's"),
        ("units.support_tank_1.shelter = 'roofed'", "has its armour"),
        ("units.blue_field_1 = {}", "under `batteries`"),
        ("batteries.blue_field_1.ammunition = 6", "than the 5"),
        ("batteries.blue_field_1 = { ammunition = 1, spent = 1 }", "either"),
        ("batteries.blue_field_1.distance = 99000", "is outside"),
        ("batteries.blue_field_1.until = 5", "has an `until`"),
        ("batteries.blue_field_1 = { state = 'setting_up', until = 4 }", "is outside 5"),
        ("ranged.red = [{ at = [1, 1], by = ['blue_mortars_1'] }]", "only this side's"),
        (&call("batteries = ['blue_mortars_1', 'red_field_1'], due = 5"), "not all of one side"),
        (&call("batteries = ['blue_field_1'], due = 5"), "not `ready`"),
        (&call("batteries = ['red_field_1'], due = 5, caller = 'garrison_squad_1'"), "may not call"),
        (&call("batteries = ['red_field_1'], due = 5, way = 'map'"), "in this way"),
        (&call("batteries = ['red_field_1'], due = 5, shell = 'airburst'"), "have this shell"),
        (&call("batteries = ['blue_mortars_1'], due = 5, converged = true"), "cannot converge"),
        ("plan.a = { batteries = ['red_field_1'], at = [1, 1], turn = 5, turns = 1 }", "does not let"),
        ("aims.blue_smoke.at = [1, 1]", "aimed `on` a force"),
        ("smoke.a = { area = [0, 0, 9, 9], until = 99 }", "is outside 4"),
        ("fires = [[420, 860, 580, 950]]", "more fires"),
        ("fallen.hamlet = 5", "outside 0 to 4"),
        ("objectives.hamlet = 'green'", "unknown side"),
        ("turn_vp = 1", "outside 0 to 0"),
        ("sides.blue.friendly_losses = 1", "outside 0 to 0"),
    ];
    let mut loaded = template(EXIT);
    for (line, cause) in cases {
        let faults = start(&mut loaded, &format!("format = 1\nturn = 4\n{line}"));
        let said: String = faults.faults().iter().map(ToString::to_string).collect();
        assert!(said.contains("position.toml:3") && said.contains(cause), "{line}: {said}");
    }
    let won =
        start(&mut template("scoring.sudden_victory=1"), "format = 1\nturn = 4\nobjectives.hamlet = 'blue'");
    assert!(won.faults()[0].to_string().contains("has won already"));
}

#[test]
fn a_false_event_after_a_position_is_a_breach() {
    const FORGERIES: [Forgery<(sandtable_core::Side, Event)>; 7] = [
        ("out of order", forge!((_, Event::Turn(turn)) => *turn += 1)),
        ("moves too far", forge!((_, Event::Moved { from, .. }) => from.y += 1)),
        ("not ordered", forge!((_, Event::Resumed(Fact::Call { due, .. })) => *due += 1)),
        (
            "does not have",
            forge!((_, Event::Resumed(Fact::Battery { battery, state })) if battery.0 == 1 => state.ammunition = 0),
        ),
        (
            "out of time",
            forge!((_, Event::Resumed(Fact::Battery { state, .. })) if state.until > 0 => state.until += 1),
        ),
        ("more steps", forge!((_, Event::Resumed(Fact::Unit { steps, .. })) => *steps = 11)),
        (
            "middle of a game",
            forge!((_, event @ Event::Down(_)) => *event = Event::Resumed(Fact::Turn { turn: 9, turn_vp: 0 })),
        ),
    ];
    resumed("", example()).assert_caught(5, &FORGERIES);
}
