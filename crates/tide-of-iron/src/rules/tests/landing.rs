use super::*;

const BY_AIR: &str = "forces.a0.by=parachute";

fn aimed(first: &str, hex: &str, changes: &str) -> Drill {
    let mut drill = Drill::new(first, "rifles 09.18", changes);
    drill.players[0].aim = drill.cell(hex);
    drill
}

#[test]
fn drift_has_the_exact_odds_of_each_reading() {
    let glider = "forces.a0.by=glider forces.a0.gliders=1";
    let cases = [
        (BY_AIR, false, [3, 1, 1, 1, 0]),
        (BY_AIR, true, [2, 1, 1, 1, 1]),
        (glider, false, [4, 2, 0, 0, 0]),
        (glider, true, [3, 3, 0, 0, 0]),
    ];
    for (by, on_equal, exact) in cases {
        let mut drill = aimed("rifles", "05.07", &format!("{by} rulings.drift_on_equal={on_equal}"));
        let mut sixths = [0; 5];
        let mut places = Vec::new();
        for faces in (1..=6).flat_map(|roll| (1..=6).map(move |dir| [roll, dir])) {
            drill.state = State::new(drill.loaded.board());
            drill.with(&faces, |referee| referee.arrivals());
            let view = drill.view(Side::First);
            sixths[view.board.distance(view.at(a(0)), drill.cell("05.07")) as usize] += 1;
            places.push(view.at(a(0)));
        }
        places.sort_unstable();
        places.dedup();
        assert_eq!(
            (sixths, places.len()),
            (exact.map(|count| 6 * count), 1 + 6 * exact[1..].iter().filter(|&&count| count > 0).count()),
            "{by} {on_equal}"
        );
    }
}

#[test]
fn a_squad_rolls_two_dice_off_clear_ground_and_hills_and_climbs_out_of_a_river() {
    let cases: [(&str, &[u8], [&str; 2]); 5] = [
        ("05.05", &[6, 1], ["05.05", "4"]),
        ("06.06", &[6, 1, 5, 6], ["06.06", "2"]),
        ("05.14", &[6, 1, 5, 4], ["05.15", "3"]),
        ("02.14", &[6, 1, 1, 1], ["02.15", "4"]),
        ("05.02", &[3, 4], ["05.01", "4"]),
    ];
    for (aim, faces, result) in cases {
        let mut drill = aimed("rifles", aim, &format!("{BY_AIR} 05.05:hill 06.06:woods"));
        drill.with(faces, |referee| referee.parachute(a(0)));
        assert_eq!([drill.hex(a(0)), drill.condition(a(0))], result);
        assert_eq!(drill.state.now.landing_losses, 4 - result[1].parse::<u16>().unwrap());
    }
}

#[test]
fn a_glider_off_clear_ground_is_lost_with_its_gun_and_squad() {
    for (faces, lost) in [([3, 1], 0), ([2, 1], 5)] {
        let mut drill = aimed(
            "rifles",
            "05.05",
            "forces.a0.by=glider forces.a0.gliders=1 forces.a0.units.six_pounder=1 05.06:hill",
        );
        drill.with(&faces, |referee| referee.arrivals());
        assert_eq!(
            (drill.state.now.landing_losses, drill.view(Side::First).ours().on_map.len()),
            (lost, if lost == 0 { 2 } else { 0 })
        );
    }
}
