//! The plane against brute force.

use super::*;
use crate::Set;
use proptest::prelude::*;

fn point(most: i32) -> impl Strategy<Value = Point> {
    (0..=most, 0..=most).prop_map(|(x, y)| Point::new(x, y))
}

fn rect(most: i32) -> impl Strategy<Value = Rect> {
    (point(most), point(most)).prop_map(|(a, b)| Rect::between(a, b))
}

#[test]
fn bearings_run_clockwise_from_north() {
    let steps =
        [0, 30, 90, 180, -90].map(|degrees| Point::bearing(degrees, 100)).map(|step| (step.x, step.y));
    assert_eq!(steps, [(0, 100), (50, 87), (100, 0), (0, -100), (-100, 0)]);
}

#[test]
fn a_step_towards_the_point_itself_stays_there_whatever_its_length() {
    let at = Point::new(7, 9);
    assert_eq!([-5, 0, 5].map(|length| at.towards(at, length)), [at; 3]);
}

#[test]
fn a_crowd_of_any_table_finds_those_that_a_look_at_each_does() {
    let dice = &mut sandtable_core::PlayoutKey::new(1, 0).dice(0, 0);
    let sizes =
        [Point::new(10, 15), Point::new(2047, 900), Point::new(1000, 2048), Point::new(LONGEST, LONGEST)];
    for size in sizes {
        let table = Rect { low: Point::default(), high: size };
        let mut crowd = Crowd::<usize, 32, 16>::new(size);
        for _ in 0..10_000 {
            let id = dice.below(64) as usize;
            let far = table.anywhere(dice);
            match dice.below(3) {
                0 => crowd.remove(id),
                1 => crowd.put(id, far),
                _ => crowd.put(id, crowd.at(id).towards(far, size.y / 20)),
            }
            let point = table.anywhere(dice);
            let reach = dice.below(size.y as u32) as i32;
            let among = Set::ALL.filter(|_| dice.chance(30));
            let squared = |id: usize| crowd.at(id).squared(point);
            let within = (among & crowd.all()).filter(|id| squared(id) <= reach * reach);
            let nearest = within.iter().min_by_key(|&id| squared(id));
            assert_eq!(crowd.any_within(reach, point, among), within.any());
            assert_eq!(crowd.nearest_within(reach, point, among), nearest);
            assert_eq!(crowd.nearest_by_guess(reach, point, among, id), nearest.map(|id| (id, squared(id))));
            let rect = Rect::around(point, Point::new(reach / 2, reach));
            assert_eq!(crowd.inside(rect), crowd.all().filter(|id| rect.holds(crowd.at(id))));
            assert!(within.is_within(crowd.near_to(reach, Rect::between(point, point))));
            assert!(within.iter().all(|id| crowd.bounds(within).holds(crowd.at(id))));
        }
    }
}

proptest! {
    #![proptest_config(sandtable_core::testing::seeded(400))]

    #[test]
    fn a_line_meets_a_rectangle_if_one_of_its_points_is_in_it(rect in rect(12), a in point(12), b in point(12)) {
        // Every edge is crossed at a multiple of 1/27720, which 1 to 12 all divide.
        const PARTS: i32 = 27_720;
        let large = Rect { low: rect.low.scaled(PARTS, 1), high: rect.high.scaled(PARTS, 1) };
        let first = (0..=PARTS).find(|&part| large.holds(a.scaled(PARTS - part, 1) + b.scaled(part, 1)));
        prop_assert_eq!([rect.meets(a, b), rect.meets(b, a)], [first.is_some(); 2]);
        prop_assert!(first.is_none_or(|part| rect.entry(a, b) == a.distance(b) * part / PARTS));
    }

    #[test]
    fn sight_is_the_same_both_ways_and_never_through_more_than_its_depth(rect in rect(60), a in point(60), b in point(60), depth in 0..30) {
        let is_clear = !rect.meets(a, b) || rect.shows_through(depth, a, b);
        prop_assert_eq!(is_clear, !rect.meets(b, a) || rect.shows_through(depth, b, a));
        prop_assert!(!is_clear || rect.chord(a, b) <= f64::from(depth * (i32::from(rect.holds(a)) + i32::from(rect.holds(b)))));
    }

    #[test]
    fn the_index_of_pieces_misses_none(rects in prop::collection::vec(rect(LONGEST), 0..64), a in point(LONGEST), b in point(LONGEST)) {
        let layers = Layers::new(Point::new(LONGEST, LONGEST), &rects);
        prop_assert_eq!(layers.at(a), rects.iter().rposition(|rect| rect.holds(a)));
        prop_assert_eq!(layers.along(a, b, Set::ALL), (0..rects.len()).filter(|&at| rects[at].meets(a, b)).collect());
    }

    #[test]
    fn a_crowd_finds_all_that_are_near_after_any_moves(
        moves in prop::collection::vec((0..64usize, prop::option::weighted(0.8, point(1440))), 0..200), centre in point(1440), reach in 0..900,
    ) {
        let mut crowd = Crowd::<usize>::new(Point::new(1440, 1440));
        let mut places = [None; 64];
        for (id, place) in moves {
            places[id] = place;
            match place {
                Some(place) => crowd.put(id, place),
                None => crowd.remove(id),
            }
        }
        let near = (0..64).filter(|&id| places[id].is_some_and(|place| place.is_within(reach, centre)));
        prop_assert_eq!(crowd.any_within(reach, centre, Set::ALL), near.clone().count() > 0);
        prop_assert_eq!(crowd.within(reach, centre, Set::ALL), near.collect());
        let square = Rect::around(centre, Point::new(reach, reach));
        prop_assert_eq!(crowd.inside(square), (0..64).filter(|&id| places[id].is_some_and(|place| square.holds(place))).collect());
        let nearest = (0..64).filter_map(|id| Some((places[id]?.squared(centre), id))).min();
        prop_assert_eq!(crowd.nearest(centre, crowd.all()), nearest.map(|(_, id)| id));
    }

    #[test]
    fn a_crowd_finds_those_that_are_off_the_table(places in prop::collection::vec(point(900), 0..64), centre in point(900), reach in 0..200) {
        let corner = Point::new(300, 300);
        let mut crowd = Crowd::<usize>::new(Point::new(300, 150));
        places.iter().enumerate().for_each(|(id, &place)| crowd.put(id, place - corner));
        let near = (0..places.len()).filter(|&id| places[id].is_within(reach, centre));
        prop_assert_eq!(crowd.within(reach, centre - corner, Set::ALL), near.collect());
    }

    #[test]
    fn a_step_towards_a_goal_is_as_long_as_asked_to_within_rounding(a in point(LONGEST), b in point(LONGEST), length in 0..LONGEST) {
        let end = a.towards(b, length);
        prop_assert!(Rect::between(a, b).holds(end) && (-2..=1).contains(&(a.distance(end) - length.min(a.distance(b)))));
    }
}
