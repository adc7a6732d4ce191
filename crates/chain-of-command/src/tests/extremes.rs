//! Values at the ends of their ranges, which mean something and so must play rightly.

use super::{loaded, run};
use crate::event::Event;
use crate::orders::Arrival;
use proptest::prelude::*;
use sandtable_testkit::{cases, seeded};

#[test]
fn units_that_may_deploy_no_distance_from_a_point_come_on_at_the_point_itself() {
    let changes = "command.deploy_within.regular=0";
    run(changes, 20);
    let mut points = [[None; 6]; 2];
    let mut arrivals = [0; 2];
    for (side, event) in loaded(changes).witnessed(0).0 {
        match event {
            Event::Point { point, at } => points[side][point] = Some(at),
            Event::Placed { arrival: Some(Arrival { point: Some(point), at, .. }), .. } => {
                assert_eq!(Some(at), points[side][point]);
                arrivals[side] += 1;
            }
            _ => {}
        }
    }
    assert!(arrivals.iter().all(|&count| count > 3), "{arrivals:?}");
}

#[test]
fn a_beam_of_no_length_catches_nobody() {
    let caught = |length| {
        let changes = format!("searchlights.length={length} soviet:random german:random");
        run(&changes, 40).rules["searchlight"].count
    };
    assert_eq!(caught(0), 0);
    assert!(caught(48) > 0);
}

const EXTREMES: [&str; 26] = [
    "command.together=0",
    "command.room=0",
    "command.deploy_within.regular=0.1",
    "command.shut_within=0",
    "command.contact=0",
    "command.point_moves=0",
    "command.rain_sight=0",
    "command.barrage_across=400",
    "command.points=1",
    "movement.broken_run=0",
    "movement.double_shock=6",
    "fire.covering=0",
    "fire.grenade_range=400",
    "close_combat.within=0",
    "night.visibility=0",
    "searchlights.length=0.1",
    "searchlights.width=0",
    "searchlights.team_spread=400",
    "boats.dump_within=0",
    "boats.burden=6",
    "river.width=1",
    "river.bridges.west.width=0",
    "leaders.junior.range=0",
    "weapons.rifle.dice=0",
    "weapons.belt_lmg.dice=0",
    "terrain.woods.sight_depth=0",
];

proptest! {
    #![proptest_config(seeded(cases(20)))]
    #[test]
    fn any_mix_of_extremes_plays_cleanly(
        extremes in prop::sample::subsequence(&EXTREMES[..], 1..8),
        soviet in prop::sample::select(&["best", "rush", "sneak", "random"][..]),
        german in prop::sample::select(&["best", "aggressive", "random"][..]),
    ) {
        run(&format!("{} soviet:{soviet} german:{german}", extremes.join(" ")), 5);
    }
}
