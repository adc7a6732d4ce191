//! Op sheets in effect: their ground, their legs, their ends, and defences prepared during play.

use super::*;
use crate::board::Means;
use crate::event::Cause;
use SheetKind::{Attack, HastyDefence, Move, PreparedDefence};

const FAR: [&str; 1] = ["rifle_platoon at 24.24"];
/// Places 1 and 2, and a narrow margin.
const TWO_HILLS: &str =
    "rulings.orders_margin = 1\nobjectives.near.hexes = \"10.12\"\nobjectives.far.hexes = \"10.20\"\n";

fn lose(table: &mut Sandbox, unit: u16, steps: u8) {
    table.referee.take_losses(&mut [UnitId(unit)].into_iter().collect(), steps, Cause::Artillery);
}

#[test]
fn an_attack_takes_its_places_in_order_and_is_done_when_the_last_is_taken_and_clear() {
    let mut table = sandbox(&["grenadier_platoon at 10.11"], &FAR, TWO_HILLS);
    table.implement(GERMAN, draft(Attack, &[1, 2], &[0]));
    let allowed = |table: &Sandbox| {
        table.referee.view(GERMAN).orders_allow(
            UnitId(0),
            table.cell("10.13"),
            table.cell("10.14"),
            Means::Foot,
        )
    };
    assert!(!allowed(&table));
    assert_eq!(table.walk(0, Pace::CrossCountry), 3);
    assert!(allowed(&table));
    table.next_command(GERMAN);
    table.phase(Phase::Action, GERMAN);
    assert_eq!(table.walk(0, Pace::CrossCountry), 6);
    table.next_command(GERMAN);

    assert_eq!(
        (table.duty(0), table.unit(0).is(Status::UNASSIGNED), table.referee.view(GERMAN).sheets_free()),
        (Duty::Unassigned, true, 7)
    );
}

#[test]
fn a_vehicle_may_follow_the_road_to_its_place_outside_its_ground_and_no_other() {
    let road = "map.roads.loop = { kind = \"primary\", along = [\"04.10\", \"10.10\", \"16.10\", \"16.20\", \"10.20\"] }";
    let mut table = sandbox(&["panther at 10.10"], &FAR, &format!("{TWO_HILLS}{road}"));
    table.implement(GERMAN, draft(Attack, &[2], &[0]));
    let view = table.referee.view(GERMAN);
    let means = table.referee.board.counter(UnitId(0)).traction;
    let allowed = |from, to| view.orders_allow(UnitId(0), table.cell(from), table.cell(to), means);
    assert_eq!(
        [allowed("16.12", "16.13"), allowed("06.10", "05.10"), allowed("16.13", "16.12")],
        [true, false, false]
    );
}

#[test]
fn a_move_sheet_allows_overwatch_but_no_attack() {
    let mut table = sandbox(&["grenadier_platoon at 10.10"], &["rifle_platoon at 10.11"], "");
    table.implement(GERMAN, draft(Move, &[0], &[0]));
    let units = ids(&[0]);
    let target = table.cell("10.11");
    table.refuses(GERMAN, Order::Fire { firers: &units, spotters: &[], target }, "no fire action");
    table.refuses(GERMAN, Order::Assault { units: &units, target }, "orders to fight");
    table.watch(GERMAN);
    table.phase(Phase::Action, BRITISH);
    table.order(BRITISH, north(1), &[], &[11]);
    assert_eq!(table.shots()[0].cause, Cause::Overwatch);
}

#[test]
fn a_sheet_fails_at_its_share_of_losses_and_its_forces_can_then_only_rally() {
    let line = "map.front_line = { side = \"german\", along = [\"01.09\", \"24.09\"], behind = \"01.01\" }";
    let mut table = sandbox(&["grenadier_platoon at 10.08"], &FAR, &format!("{TWO_HILLS}{line}"));
    let sheet = |table: &Sandbox, hex| Draft {
        fails_at: 40,
        rally: Some(table.cell(hex)),
        ..draft(Attack, &[2], &[0])
    };
    table.phase(Phase::Command, GERMAN);
    table.refuses(GERMAN, Order::Draw(sheet(&table, "10.15")), "not in the rear");
    table.implement(GERMAN, sheet(&table, "10.02"));
    for duty in [Duty::Sheet(Attack), Duty::Unassigned] {
        lose(&mut table, 0, 1);
        table.next_command(GERMAN);
        assert_eq!(table.duty(0), duty);
    }
    table.phase(Phase::Action, GERMAN);
    table.refuses(GERMAN, north(0), "orders do not let it");
    table.order(GERMAN, step(0, Dir::South, Pace::CrossCountry), &[], &[]);
}

#[test]
fn a_defence_is_no_way_to_attack_or_to_travel() {
    let mut table = sandbox(&["grenadier_platoon at 11.12"], &["rifle_platoon at 10.11"], TWO_HILLS);
    table.phase(Phase::Command, BRITISH);
    table.refuses(BRITISH, Order::Draw(draft(HastyDefence, &[1, 2], &[1])), "too many");
    for (side, place, words) in [(GERMAN, 1, "only what it holds"), (BRITISH, 2, "not at the place")] {
        table.command(side, Order::Draw(draft(HastyDefence, &[place], &[side as u16])), &[]);
        table.next_command(side);
        table.refuses(side, Order::Implement(1), words);
        table.command(side, Order::Scrap(1), &[]);
    }
    table.implement(BRITISH, draft(HastyDefence, &[1], &[1]));
    let assaults = |from, target| {
        table.referee.view(BRITISH).may_assault_into(UnitId(1), table.cell(from), table.cell(target))
    };
    assert_eq!([assaults("10.11", "11.12"), assaults("10.08", "10.09")], [true, false]);
    assert_eq!(table.walk(1, Pace::CrossCountry), 2);
}

#[test]
fn rule_1_7_a_defence_prepared_during_play_is_worth_one_shift_less() {
    let row = |patch: &str, prepares: bool| {
        let mut table = sandbox(
            &["grenadier_platoon at 10.09"],
            &["rifle_platoon at 10.12"],
            &format!("{TWO_HILLS}{patch}"),
        );
        if prepares {
            table.implement(BRITISH, draft(PreparedDefence, &[1], &[1]));
        }
        table.phase(Phase::Action, GERMAN);
        table.set(1, table.unit(1).status | Status::FIRED);
        table.fire(&[0], "10.12", &[11]);
        (table.shots()[0].row, table.used(Special::LateDefence))
    };
    let (open, _) = row("", false);
    assert_eq!(
        [row(DEFENDED, false), row("", true), row(DEFENDED, true)],
        [(open - 2, false), (open - 1, true), (open - 2, false)]
    );
}

#[test]
fn rule_2_3_a_new_sheet_frees_a_force_from_its_area_and_gives_its_strays_their_orders_back() {
    let british = ["rifle_platoon at 10.14", "rifle_platoon at 10.13"];
    let mut table = sandbox(&["grenadier_platoon at 01.24"], &british, &format!("{DEFENDED}{TWO_HILLS}"));
    table.set(2, Status::UNASSIGNED);
    table.phase(Phase::Action, BRITISH);
    assert_eq!(table.walk(1, Pace::CrossCountry), 0);
    table.implement(BRITISH, draft(Attack, &[2], &[1]));
    assert_eq!([1, 2].map(|unit| table.unit(unit).is(Status::UNASSIGNED | Status::DUG_IN)), [false; 2]);
    assert_eq!(table.walk(1, Pace::CrossCountry), 3);
}
