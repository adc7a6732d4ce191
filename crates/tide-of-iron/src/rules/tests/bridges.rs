use super::*;
use crate::event::Cause;
use crate::orders::Task;
use Dir::{North, South};

const BLOW: Order = Order::Special(UnitId(128), Task::Demolish(0));

fn mined(first: &str, second: &str, changes: &str) -> Drill {
    let mut drill = Drill::new(first, second, changes);
    drill.state.now.armies[1].command = 3;
    drill.state.now.armies[1].initiative = 4;
    drill
}

#[test]
fn a_bridge_goes_on_four_or_once_it_is_crossed_on_five() {
    for (hexes, faces) in [(1, 3), (3, 2)] {
        let blown = |roll: &u8| {
            let mut drill = mined("sherman 02.12", "rifles 03.16", "");
            assert!(drill.order(advance(a(0), north(hexes)), &[]) && drill.order(BLOW, &[*roll]));
            assert_eq!(
                (drill.state.now.armies[1].command, drill.state.now.armies[1].initiative),
                (0, 2),
                "unspent command pays first"
            );
            drill.state.now.charges[0].blown
        };
        assert_eq!((1..=6).filter(blown).count(), faces);
    }
}

#[test]
fn an_attempt_needs_five_command_and_a_steady_squad_in_the_house() {
    assert!(!Drill::new("rifles 01.01", "rifles 03.16", "").order(BLOW, &[]));
    for (second, changes) in
        [("rifles 03.17", ""), ("half_track 03.16", ""), ("rifles 03.16", "demolition.allowed=false")]
    {
        assert!(!mined("rifles 01.01", second, changes).order(BLOW, &[]), "{second} {changes}");
    }
    let mut drill = mined("rifles 01.01", "rifles 03.16", "");
    drill.with(&[], |referee| referee.suppress(b(0), 1));
    assert!(!drill.order(BLOW, &[]));
}

#[test]
fn a_squad_in_the_house_or_engineers_on_the_bridge_make_it_safe_for_good() {
    let mut drill = mined("rifles 03.15, sherman 03.15", "rifles 09.18", "");
    assert!(drill.order(advance(a(1), north(2)), &[]) && drill.view(Side::First).is_mined(0));
    assert!(drill.order(advance(a(0), north(2)), &[]) && !drill.view(Side::First).is_mined(0));
    let mut drill = mined("engineers 02.14, rifles 02.14", "rifles 03.16", "");
    assert!(
        !drill.order(Order::Special(a(1), Task::Disarm), &[])
            && drill.order(Order::Special(a(0), Task::Disarm), &[])
            && !drill.order(BLOW, &[])
    );
}

#[test]
fn what_is_on_a_bridge_goes_down_with_it_and_nobody_then_holds_it() {
    let mut drill = mined("rifles 02.14, sherman 02.13", "rifles 03.16", "");
    drill.next_round();
    assert_eq!(drill.view(Side::First).objectives_held(), 1);
    drill.order(BLOW, &[6]);
    assert_eq!(
        (drill.condition(a(0)).as_str(), drill.reach(a(1), North), drill.view(Side::First).objectives_held()),
        ("gone", 0, 0)
    );
}

#[test]
fn a_bailey_bridge_opens_two_rounds_after_its_truck_arrives_counts_as_the_bridge_and_can_be_lifted() {
    let mut drill = Drill::new("bailey_truck 07.12, sherman 07.13", "rifles 01.18", "");
    assert!(drill.reach(a(0), North) == 2 && drill.order(advance(a(0), north(2)), &[]));
    drill.next_round();
    assert!(
        drill.reach(a(0), North) == 0
            && drill.order(Order::Special(a(0), Task::Build), &[])
            && drill.reach(a(1), North) == 0
    );
    drill.next_round();
    assert_eq!(
        (drill.hex(a(0)).as_str(), drill.reach(a(1), North), drill.view(Side::First).objectives_held()),
        ("", 5, 1)
    );
    assert!(
        drill.order(Order::Special(a(0), Task::Lift(North)), &[])
            && drill.order(advance(a(1), north(3)), &[])
    );
    drill.next_round();
    assert_eq!(
        (drill.hex(a(0)).as_str(), drill.reach(a(1), South), drill.view(Side::First).objectives_held()),
        ("07.15", 1, 0)
    );
    assert!(drill.order(advance(a(0), [Step::Go(South)]), &[]));
    drill.next_round();
    drill.order(Order::Special(a(0), Task::Build), &[]);
    drill.next_round();
    assert_eq!((drill.state.now.baileys_built, drill.outcome.row.steps_lost), (2, [0, 0]));
}

#[test]
fn a_truck_that_is_lost_in_the_river_builds_nothing() {
    let mut drill = Drill::new("bailey_truck 07.14", "rifles 01.18", "");
    drill.order(Order::Special(a(0), Task::Build), &[]);
    drill.with(&[], |referee| referee.destroy(a(0), Cause::Fire));
    drill.next_round();
    assert_eq!((drill.state.now.baileys_built, drill.view(Side::First).objectives_held()), (0, 0));
}

#[test]
fn a_bridge_that_is_stormed_while_it_is_being_lifted_stays() {
    let mut drill = Drill::new("bailey_truck 07.14", "rifles 07.15", "");
    drill.order(Order::Special(a(0), Task::Build), &[]);
    drill.next_round();
    let cell = drill.cell("07.14");
    assert!(drill.view(Side::Second).can_shift(b(0), drill.cell("07.15"), South), "a retreat may cross it");
    assert!(drill.order(Order::Special(a(0), Task::Lift(South)), &[]));
    let assault = Order::Assault {
        unit: b(0),
        route: Route::new(),
        cell,
        supports: Units::NONE,
        advance: Units::only(b(0)),
    };
    assert!(drill.order(assault, &[4, 1, 1, 1, 1]));
    drill.next_round();
    assert_eq!(
        (drill.hex(b(0)).as_str(), drill.reach(b(0), North) > 0, drill.view(Side::First).objectives_held()),
        ("07.14", true, 0)
    );
}
