use super::*;
use crate::event::Cause;
use crate::orders::Task;
use Dir::North;

#[test]
fn each_unit_goes_as_far_as_its_points_allow() {
    let cases = [
        ("gmc 02.01", "", 12),
        ("gmc 05.01", "", 4),
        ("gmc 05.01", "05.03:woods", 1),
        ("sherman 02.01", "terrain.clear.soft=true 02.03:woods", 6),
        ("sherman 05.01", "terrain.clear.soft=true", 4),
        ("half_track 05.01", "terrain.clear.soft=true", 5),
        ("sherman 05.01", "rulings.any_road_exit_slows=true", 4),
        ("sherman 05.01", "05.02:woods 05.03:hill", 3),
        ("sherman 05.01", "05.02:building", 0),
        ("sherman 05.01", "05.02:high_hill", 0),
        ("rifles 05.01", "terrain.clear.soft=true", 5),
        ("rifles 05.01", "forces.a0.without=double_time", 4),
        ("leaders 05.01", "05.02:building", 5),
        ("rifles 05.11", "", 2),
        ("rifles 02.11", "", 5),
    ];
    for (unit, changes, hexes) in cases {
        assert_eq!(Drill::new(unit, "rifles 09.18", changes).reach(a(0), North), hexes, "{unit} {changes}");
    }
}

#[test]
fn fire_and_movement_costs_a_squad_one_point_and_a_vehicle_two() {
    for (kind, hexes, faces) in [("rifles", 3, 2), ("sherman", 4, 3)] {
        let order = |hexes| Order::FireAndMove {
            unit: a(0),
            route: north(hexes),
            shot: Shot { target: b(0), ..Shot::default() },
            fires_first: false,
        };
        let drill = || Drill::new(&format!("{kind} 05.01"), "rifles 05.08", "");
        assert!(
            drill().order(order(hexes), &vec![1; faces]) && !drill().order(order(hexes + 1), &[]),
            "{kind}"
        );
    }
}

#[test]
fn a_wreck_slows_a_vehicle_by_a_quarter_until_a_tank_pushes_it_aside_for_half() {
    let mut drill =
        Drill::new("sherman 02.01, gmc 02.01, bren_carrier 02.03, rifles 02.01", "rifles 09.18", "");
    drill.with(&[], |referee| referee.destroy(a(2), Cause::Fire));
    assert_eq!([0, 1, 3].map(|unit| drill.reach(a(unit), North)), [4, 7, 5]);
    assert!(
        drill.order(
            advance(a(0), [Step::Go(North), Step::Push(North), Step::Go(North), Step::Go(North)]),
            &[]
        )
    );
    assert_eq!((drill.hex(a(0)).as_str(), drill.reach(a(1), North)), ("02.04", 12));
}

#[test]
fn a_wreck_closes_a_bridge_or_by_the_other_reading_only_slows_a_vehicle() {
    for (closes, reaches) in [(true, [0, 0]), (false, [4, 5])] {
        let ruling = format!("rulings.wreck_closes_road={closes}");
        let mut drill = Drill::new("sherman 02.13, gmc 02.13, sherman 02.14", "rifles 09.01", &ruling);
        drill.with(&[], |referee| referee.destroy(a(2), Cause::Fire));
        assert_eq!([0, 1].map(|unit| drill.reach(a(unit), North)), reaches, "{ruling}");
    }
}

#[test]
fn a_crippled_vehicle_is_pushed_off_the_road_and_fires_on_or_off_a_bridge_and_is_lost() {
    let mut drill = Drill::new("sherman 02.13, sherman 02.14, half_track 02.13", "rifles 02.18", "");
    drill.with(&[], |referee| referee.damage(a(1), 3, Cause::Fire));
    assert_eq!(drill.reach(a(0), North), 0);
    assert!(
        !drill.order(advance(a(2), [Step::Push(North)]), &[])
            && drill.order(advance(a(0), [Step::Push(North), Step::Go(North), Step::Go(North)]), &[])
    );
    assert_eq!(drill.condition(a(1)), "gone");
    let mut drill = Drill::new("sherman 02.01, sherman 02.02", "rifles 02.06", "");
    drill.with(&[], |referee| referee.damage(a(1), 3, Cause::Fire));
    assert!(drill.order(advance(a(0), [Step::Push(North)]), &[]));
    assert_eq!(
        (drill.hex(a(1)).as_str(), drill.dice(shot(a(1), b(0)), Manner::Concentrated)),
        ("03.03", Some((3, 5)))
    );
}

#[test]
fn a_move_may_pass_a_full_hex_but_not_end_in_one() {
    let mut drill = Drill::new(
        "sherman 02.03, sherman 02.03, sherman 02.01, sherman 02.01, rifles 02.02",
        "rifles 09.18",
        "",
    );
    assert!(drill.order(advance(a(2), north(3)), &[]) && drill.order(advance(a(4), north(1)), &[]));
    assert!(!drill.order(advance(a(3), north(2)), &[]) && drill.hex(a(3)) == "02.02");
}

#[test]
fn passengers_ride_pay_to_get_out_and_are_lost_with_their_vehicle() {
    let mut drill = Drill::new("gmc 02.01, rifles 02.01, rifles 02.01, rifles 02.02", "rifles 09.18", "");
    assert!([1, 2].into_iter().all(|unit| drill.order(advance(a(unit), [Step::Mount(a(0))]), &[])));
    assert!(!drill.order(advance(a(3), [Step::Go(Dir::South), Step::Mount(a(0))]), &[]), "it is full");
    drill.order(advance(a(0), north(9)), &[]);
    drill.next_round();
    assert!(
        drill.order(advance(a(1), [Step::Dismount].into_iter().chain(north(3))), &[])
            && drill.hex(a(1)) == "02.13"
    );
    drill.with(&[], |referee| referee.destroy(a(0), Cause::Fire));
    assert_eq!((drill.condition(a(2)).as_str(), drill.outcome.row.steps_lost[0]), ("gone", 5));
}

#[test]
fn a_tank_overruns_squads_and_pins_those_in_the_open() {
    let mut drill =
        Drill::new("sherman 05.03, sherman 07.03", "engineers 05.05, rifles 05.05, stug 07.05", "");
    drill.order(Order::Special(b(0), Task::Dig), &[]);
    assert!(drill.order(advance(b(1), [Step::Entrench]), &[]));
    assert_eq!([0, 1].map(|unit| drill.reach(a(unit), North)), [4, 1]);
    assert!(drill.order(advance(a(0), north(3)), &[]));
    assert_eq!([0, 1].map(|unit| drill.condition(b(unit))), ["4 pinned", "4"]);
    assert_eq!(drill.view(Side::First).defence(drill.view(Side::First).target(b(1)), false), [2, 2]);
}

#[test]
fn wire_stops_all_but_tanks_and_engineers_who_can_cut_it() {
    let mut drill =
        Drill::new("rifles 02.01, gmc 02.01, sherman 02.01, engineers 02.02", "engineers 02.03", "");
    assert!(
        drill.order(Order::Special(b(0), Task::LayWire), &[])
            && !drill.view(Side::First).can_do(a(3), Task::LayWire)
    );
    drill.with(&[], |referee| referee.destroy(b(0), Cause::Fire));
    assert_eq!([0, 1, 2, 3].map(|unit| drill.reach(a(unit), North)), [2, 2, 6, 5]);
    assert!(
        drill.order(advance(a(3), [Step::Go(North), Step::CutWire]), &[]) && drill.reach(a(0), North) == 5
    );
}

#[test]
fn a_gun_moves_one_hex_with_a_squad_and_both_are_fatigued() {
    let mut drill = Drill::new("six_pounder 05.01, rifles 05.01", "rifles 09.18", "");
    assert!(drill.reach(a(0), North) == 0 && drill.order(Order::Special(a(1), Task::Haul(a(0), North)), &[]));
    assert_eq!(
        ([drill.hex(a(0)), drill.hex(a(1))], drill.view(Side::First).ours().fresh),
        (["05.02"; 2].map(String::from), Units::NONE)
    );
}

#[test]
fn a_tank_pushes_a_crippled_enemy_aside() {
    let mut drill = Drill::new("sherman 02.01", "panzer_iv 02.02", "");
    drill.with(&[], |referee| referee.damage(b(0), 3, Cause::Fire));
    assert!(drill.order(advance(a(0), [Step::Push(North), Step::Go(North)]), &[]));
    assert_eq!([drill.hex(a(0)), drill.hex(b(0))], ["02.02", "03.03"]);
}

#[test]
fn engineers_who_pass_through_wire_cannot_assault() {
    let mut drill = Drill::new("engineers 02.01", "engineers 02.02, rifles 02.04", "");
    drill.order(Order::Special(b(0), Task::LayWire), &[]);
    drill.with(&[], |referee| referee.destroy(b(0), Cause::Fire));
    let cell = drill.cell("02.04");
    assert!(!drill.order(
        Order::Assault { unit: a(0), route: north(2), cell, supports: Units::NONE, advance: Units::NONE },
        &[]
    ));
}
