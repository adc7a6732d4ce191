use super::*;
use crate::event::{Cause, Marker};
use crate::orders::{Barrage, Task};
use crate::tests::EXACT_ATTACKS;
use Manner::{Concentrated, Moving};

fn long(attack: Attack) -> Attack {
    Attack { shot: Shot { long: true, ..attack.shot }, ..attack }
}

fn suppress(attack: Attack) -> Order {
    Order::Fire(Attack { shot: Shot { suppressive: true, ..attack.shot }, ..attack })
}

fn assault(unit: UnitId, cell: Cell, supports: Units) -> Order {
    Order::Assault { unit, route: Route::new(), cell, supports, advance: Units::only(unit) }
}

#[test]
fn hits_fall_as_the_exact_odds_say() {
    for (dice, needs, defence, mean, tails) in EXACT_ATTACKS {
        let changes = format!(
            "vehicles.sherman.vehicle_fire={dice} dice.normal={needs} vehicles.panzer_iv.armour={defence}"
        );
        let mut drill = Drill::new("sherman 05.01", "panzer_iv 05.04", &changes);
        let mut counts = [0.0; 4];
        let trials = 4000;
        for playout in 0..trials {
            drill.seeded(playout, |referee| {
                referee.cx.outcome.clear();
                referee.state.set_profile(referee.board, b(0), referee.board.roster.counter(b(0)).profile);
                referee.place(b(0), referee.state.now.units[b(0).index()].at, crate::event::Placing::SetUp);
                referee.concentrate(&shot(a(0), b(0)))
            });
            drill.state.now.armies[1].tanks_lost = 0;
            let hits = drill
                .events
                .iter()
                .find_map(|event| if let Event::Defended { hits, .. } = event { Some(*hits) } else { None })
                .unwrap_or(0);
            let each = [hits, (hits >= 1).into(), (hits >= 3).into(), (hits >= 4).into()];
            counts.iter_mut().zip(each).for_each(|(count, more)| *count += f64::from(more) / trials as f64);
        }
        let is_near = |seen: f64, exact: f64| {
            (seen - exact).abs() < 3.5 * (exact * (1.0 - exact) / trials as f64).sqrt()
        };
        assert!(
            (counts[0] - mean).abs() < 0.08
                && counts[1..].iter().zip(tails).all(|(&seen, exact)| is_near(seen, exact)),
            "{changes}: {counts:?}"
        );
    }
}

#[test]
fn the_published_examples_roll_their_dice() {
    let drill = Drill::new(
        "rifles 05.04, mg 05.02, mg 05.02, elites 04.03",
        "half_track 05.05, rifles 06.04, german_mg 07.04, german_mg 07.04",
        "05.05:rough squads.elites.figures=elite,elite,elite,elite",
    );
    assert_eq!(drill.dice(shot(a(0), b(0)), Concentrated), Some((4, 4)));
    assert_eq!(drill.dice(shot(a(3), b(1)), Moving), Some((4, 5)));
    assert_eq!(drill.view(Side::First).defence(drill.view(Side::First).target(b(0)), false)[0], 2);
    let mut crews = Drill::new(
        "mg 05.01, mg 05.01, half_track 05.09",
        "rifles 05.06, half_track 05.04, german_mg 05.06, german_mg 05.06",
        "",
    );
    let pair = |lead, other, target| Attack { supports: Units::only(other), ..shot(lead, target) };
    assert_eq!(
        [pair(a(0), a(1), b(0)), pair(a(0), a(1), b(1)), pair(b(2), b(3), a(0))]
            .map(|attack| crews.dice(attack, Concentrated).unwrap().0),
        [5, 3, 6]
    );
    assert!(
        crews.order(Order::Fire(pair(a(0), a(1), b(0))), &[1; 5])
            && crews.view(Side::First).ours().fresh == Units::only(a(2))
    );
}

#[test]
fn range_sets_the_band_and_the_figures_that_fire() {
    let drill = Drill::new(
        "mg 05.01, rifles 08.01",
        "rifles 05.02, rifles 05.05, rifles 05.06, rifles 05.09, rifles 05.11, rifles 05.12, rifles 08.06",
        "08.01:hill",
    );
    let both = |target| {
        [shot(a(0), b(target)), long(shot(a(0), b(target)))].map(|attack| drill.dice(attack, Concentrated))
    };
    assert_eq!([0, 1, 2].map(|target| both(target)[0]), [Some((5, 4)), Some((5, 5)), Some((3, 5))]);
    assert_eq!([3, 4, 5].map(both), [[None, Some((5, 6))], [None, Some((3, 6))], [None, None]]);
    assert_eq!(drill.dice(shot(a(1), b(6)), Concentrated), Some((4, 5)), "height adds a hex");
    assert_eq!(drill.dice(long(shot(a(1), b(6))), Moving), None);
}

#[test]
fn woods_and_smoke_block_sight_and_a_hill_sees_over_all_but_the_hex_behind() {
    let mut drill = Drill::new(
        "sherman 05.01, sherman 08.01, engineers 03.03, sherman 03.01",
        "rifles 05.04, rifles 08.04, rifles 08.05, rifles 03.05",
        "05.03:woods 08.01:hill 08.03:woods",
    );
    let sees = |drill: &Drill, lead, target| drill.dice(shot(a(lead), b(target)), Concentrated).is_some();
    assert_eq!(
        [(0, 0), (1, 1), (1, 2), (3, 3)].map(|(lead, target)| sees(&drill, lead, target)),
        [false, false, true, true]
    );
    assert!(drill.order(advance(a(2), [Step::LaySmoke]), &[]));
    drill.next_round();
    assert_eq!(
        (
            sees(&drill, 3, 3),
            drill.dice(shot(a(2), b(3)), Concentrated),
            drill.dice(shot(a(2), b(3)), Moving)
        ),
        (false, Some((2, 5)), None)
    );
    drill.next_round();
    assert!(sees(&drill, 3, 3));
}

#[test]
fn suppression_follows_its_table_and_wears_off_sooner_with_an_officer() {
    let cases: [(&[u8], &str); 7] = [
        (&[2], "4 pinned"),
        (&[3], "4 disrupted"),
        (&[4], "gone"),
        (&[1, 2], "4 disrupted"),
        (&[1, 3], "gone"),
        (&[3, 1], "gone"),
        (&[1, 1, 1], "gone"),
    ];
    for (hits, result) in cases {
        let mut drill = Drill::new("rifles 01.01", "rifles 05.05", "");
        drill.with(&[], |referee| hits.iter().for_each(|&hits| referee.suppress(b(0), hits)));
        assert_eq!(drill.condition(b(0)), result, "{hits:?}");
    }
    let mut drill = Drill::new("rifles 05.01", "rifles 05.05, rifles 05.04, leaders 05.04, rifles 05.04", "");
    drill.with(&[], |referee| {
        [(0, 3), (1, 3), (3, 1)].into_iter().for_each(|(unit, hits)| referee.suppress(b(unit), hits))
    });
    assert!(drill.order(Order::Fire(shot(b(3), a(0))), &[1, 1]), "a rallied squad fires at half");
    drill.next_round();
    assert_eq!([0, 1].map(|unit| drill.condition(b(unit))), ["4 pinned", "4"]);
    assert!(!drill.order(advance(b(0), north(1)), &[]));
    // The officer and two elites give three dice against suppression.
    assert!(drill.order(suppress(shot(a(0), b(2))), &[5, 5, 1, 1, 5, 5, 1]) && drill.condition(b(2)) == "4");
}

#[test]
fn damage_follows_its_table_and_heavy_damage_destroys_trucks_and_guns() {
    let cases: [(&str, &[u8], &str); 8] = [
        ("panzer_iv", &[2], "light"),
        ("panzer_iv", &[3], "heavy"),
        ("panzer_iv", &[4], "gone"),
        ("panzer_iv", &[1, 3], "heavy"),
        ("panzer_iv", &[1, 4], "gone"),
        ("panzer_iv", &[3, 1], "gone"),
        ("gmc", &[3], "gone"),
        ("flak_36", &[1, 1], "gone"),
    ];
    for (kind, hits, result) in cases {
        let mut drill = Drill::new("rifles 01.01", &format!("{kind} 05.05"), "");
        drill.with(&[], |referee| hits.iter().for_each(|&hits| referee.damage(b(0), hits, Cause::Fire)));
        assert_eq!(
            (drill.condition(b(0)).as_str(), drill.outcome.row.steps_lost[1]),
            (result, (result == "gone").into()),
            "{kind} {hits:?}"
        );
    }
}

#[test]
fn thick_armour_turns_one_die() {
    let mut drill = Drill::new("sherman 05.01", "tiger 05.05", "");
    drill.order(Order::Fire(shot(a(0), b(0))), &[5, 5, 5, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]);
    assert_eq!(drill.condition(b(0)), "light");
}

#[test]
fn a_crew_takes_two_hits_and_a_medic_restores_a_regular() {
    let mut drill = Drill::new("mg 05.01, medics 05.01", "rifles 09.12", "");
    drill.with(&[], |referee| referee.wound(a(0), 3, Cause::Fire));
    assert_eq!((drill.condition(a(0)), drill.outcome.row.steps_lost[0]), ("1".into(), 2));
    assert!(!drill.view(Side::First).profile(a(0)).is(Traits::MACHINE_GUN));
    assert!(!drill.view(Side::First).can_do(a(1), Task::Heal(a(1))));
    assert!(drill.order(Order::Special(a(1), Task::Heal(a(0))), &[4]) && drill.condition(a(0)) == "2");
}

#[test]
fn specialists_tanks_and_guns_have_their_bonuses() {
    let mut drill = Drill::new(
        "anti_tank 05.02, flamethrowers 07.04, sherman 07.13, six_pounder 04.01, rifles 04.01",
        "panzer_iv 05.05, rifles 07.05",
        "07.05:building",
    );
    let attacks = [shot(a(0), b(0)), shot(a(1), b(1)), shot(a(2), b(1)), shot(a(3), b(0))];
    assert_eq!(
        attacks.map(|attack| drill.dice(attack, Concentrated)),
        [Some((7, 5)), Some((8, 4)), Some((9, 5)), Some((9, 5))]
    );
    assert!(
        drill.order(Order::Fire(attacks[1]), &[4, 1, 1, 1, 1, 1, 1, 1]) && drill.condition(b(1)) == "3",
        "flames leave no cover"
    );
    drill.order(Order::Fire(attacks[2]), &[5, 5, 5, 5, 1, 1, 1, 1, 1, 5, 5, 5]);
    assert!(
        drill.events.contains(&Event::Marked { cell: drill.cell("07.05"), marker: Marker::Ruin })
            && drill.view(Side::First).spot(drill.cell("07.05")).cover == 2
    );
    drill.order(Order::Rest(a(4)), &[]);
    assert_eq!(drill.dice(attacks[3], Concentrated), None, "a gun needs a fresh squad");
}

#[test]
fn a_mortar_needs_a_spotter_and_its_suppression_spares_vehicles_and_the_concealed() {
    let mut drill = Drill::new(
        "mortar 05.01, rifles 06.05",
        "rifles 05.07, half_track 05.07, rifles 05.07",
        "05.02:woods 05.07:woods",
    );
    drill.state.set_concealed(drill.loaded.board(), b(2), true);
    let barrage = Barrage { lead: a(0), supports: Units::NONE, cell: drill.cell("05.07"), suppressive: true };
    assert!(
        drill.view(Side::First).barrage_dice(&Barrage { cell: drill.cell("05.02"), ..barrage }).is_none(),
        "it is too near"
    );
    assert!(drill.order(Order::Barrage(barrage), &[5, 6, 5, 1, 1, 1]));
    assert_eq!([0, 1, 2].map(|unit| drill.condition(b(unit))), ["4 disrupted", "whole", "4"]);
    drill.order(Order::Rest(a(1)), &[]);
    assert!(drill.view(Side::First).barrage_dice(&barrage).is_none());
}

#[test]
fn op_fire_stops_a_pinned_squad_and_a_machine_gun_fires_once_at_each_mover() {
    let mut drill = Drill::new("rifles 05.01, rifles 05.01", "german_mg 05.07", "");
    drill.watch(b(0));
    assert!(drill.order(advance(a(0), north(4)), &[1, 1, 1, 1]) && drill.hex(a(0)) == "05.05");
    assert!(drill.order(advance(a(1), north(4)), &[5, 1, 1, 1]));
    assert_eq!([drill.hex(a(1)), drill.condition(a(1))], ["05.02", "4 pinned"]);
}

#[test]
fn losses_do_not_stop_a_squad_nor_light_damage_a_tank_but_it_stops_a_half_track() {
    for (kind, firer, faces, end) in [
        ("rifles", "rifles 05.06", &[5, 1, 1, 1][..], "05.05"),
        ("sherman", "stug 05.08", &[5, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1], "05.06"),
        ("half_track", "stug 05.08", &[5, 1, 1, 1, 1, 1, 1, 1, 1, 1], "05.02"),
    ] {
        let mut drill = Drill::new(&format!("{kind} 05.01"), firer, "");
        drill.watch(b(0));
        assert!(drill.order(advance(a(0), north(if kind == "rifles" { 4 } else { 6 })), faces));
        assert_eq!(
            (drill.hex(a(0)).as_str(), drill.view(Side::Second).ours().op_fire),
            (end, Units::NONE),
            "{kind}"
        );
    }
}

#[test]
fn an_assault_that_hits_harder_drives_out_the_defenders_and_takes_their_gun() {
    let mut drill = Drill::new("elites 05.04, rifles 04.04", "rifles 05.05, flak_36 05.05", "05.05:rough");
    drill.with(&[], |referee| referee.suppress(b(0), 1));
    // Seven dice and two in support, two for the pinned defenders, and one for cover.
    let faces = [4, 4, 4, 1, 1, 1, 1, 1, 1, 4, 1, 5];
    assert!(drill.order(assault(a(0), drill.cell("05.05"), Units::only(a(1))), &faces));
    assert_eq!(
        [drill.hex(a(0)), drill.condition(a(0)), drill.hex(b(0)), drill.condition(b(0)), drill.hex(a(2))],
        ["05.05", "3", "05.06", "2 disrupted", "05.05"]
    );
    assert_eq!(drill.outcome.row.steps_lost, [1, 3]);
}

#[test]
fn an_even_assault_fails_and_none_is_made_on_a_tank_or_by_a_crew() {
    let mut drill = Drill::new("rifles 05.04, mg 05.04, rifles 07.04", "rifles 05.05, panzer_iv 07.05", "");
    assert!(drill.order(assault(a(0), drill.cell("05.05"), Units::NONE), &[4, 1, 1, 1, 4, 1, 1, 1]));
    assert_eq!([drill.hex(a(0)), drill.hex(b(0))], ["05.04", "05.05"]);
    assert!(
        !drill.order(assault(a(1), drill.cell("05.05"), Units::NONE), &[])
            && !drill.order(assault(a(2), drill.cell("07.05"), Units::NONE), &[])
    );
}

#[test]
fn a_squad_that_loses_its_last_firepower_on_the_way_makes_no_assault_and_is_not_at_fault() {
    let mut drill = Drill::new(
        "veterans 05.03",
        "rifles 05.05",
        "figures.elite.infantry_fire=0 squads.veterans.figures=elite,regular",
    );
    drill.watch(b(0));
    let cell = drill.cell("05.05");
    let order =
        Order::Assault { unit: a(0), route: north(1), cell, supports: Units::NONE, advance: Units::NONE };
    // The op fire's four dice, and none for an assault.
    assert!(drill.order(order, &[4, 1, 1, 1]));
    assert_eq!([drill.hex(a(0)), drill.condition(a(0)), drill.condition(b(0))], ["05.04", "1", "4"]);
    drill.next_round();
    assert!(!drill.order(assault(a(0), cell, Units::NONE), &[]), "with none to start with, it is illegal");
}

#[test]
fn a_concealed_unit_is_a_blank_marker_until_an_enemy_comes_beside_it() {
    let mut drill = Drill::new("rifles 05.01", "german_mg 05.05", "05.05:woods");
    drill.state.set_concealed(drill.loaded.board(), b(0), true);
    assert!(
        drill.dice(shot(a(0), b(0)), Concentrated).is_none()
            && !drill.view(Side::First).profile(b(0)).is_armed()
    );
    drill.order(advance(a(0), north(3)), &[]);
    assert!(drill.view(Side::First).profile(b(0)).is(Traits::MACHINE_GUN));
}

#[test]
fn dice_that_are_rolled_in_pairs_succeed_as_they_would_one_by_one() {
    let mut dice = sandtable_core::PlayoutKey::new(1, 0).dice(0, 0);
    for needs in 1..=7 {
        for faces in (0..216).map(|fall: u8| [fall / 36 + 1, fall / 6 % 6 + 1, fall % 6 + 1]) {
            dice.script(&faces);
            let successes = faces.iter().filter(|&&face| face >= needs).count();
            assert_eq!(usize::from(crate::rules::roll(&mut dice, 3, needs).successes), successes);
        }
    }
}
