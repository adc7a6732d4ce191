//! Where jump-off points go, and when and where units come on.

use super::agenda::{Bid, Task};
use super::commander::Commander;
use super::heuristic::POINT;
use super::reasons::Reason;
use crate::board::{Crossing, Leader, Team, Teams};
use crate::orders::{Actor, Arrival, Deed};
use crate::spec::INCH;
use crate::view::View;
use sandtable_core::Dice;
use sandtable_geometry::Set;
use sandtable_geometry::plane::{LONGEST, Point};

/// A length that is a `margin` short of `reach`, so that rounding cannot take a unit beyond it.
pub(super) fn just_within(reach: i32, margin: i32) -> i32 {
    (reach - margin).max(0)
}

/// What a jump-off point loses in merit for each section that has come on there.
const USED: i32 = 100;

/// Where the defender's next unit is wanted.
struct Threat {
    /// `None` where no jump-off point is free.
    point: Option<usize>,
    enemy: Point,
    distance: i32,
}

impl Commander<'_> {
    /// How far east the attack goes in. It is chosen once, for its merit and by whim.
    fn choose_crossing(&mut self, dice: &mut Dice) -> i32 {
        let crossings = &self.survey.crossings;
        let weights = &self.doctrine().crossing;
        let lanes = &self.heuristic.lanes;
        let mut merit = |crossing: &&Crossing| {
            let distances =
                crossing.to_point * weights.near_point.0 + crossing.to_bridge * weights.near_bridge.0;
            let whim = dice.below(weights.whim.0 as u32 + 1) as i32;
            whim + lanes.merit(crossing.east) - crossing.watchers * weights.watchers.0 - distances / INCH
        };
        *self
            .crossing
            .get_or_insert_with(|| crossings.iter().max_by_key(&mut merit).map_or(0, |best| best.east))
    }

    /// An attacker's lie on either side of his crossing, and a defender's evenly along his edge.
    pub(super) fn edge_point(&mut self, view: View, dice: &mut Dice) -> i32 {
        let number = (view.ours().points.len() - view.army().points.len()) as i32;
        let width = view.board.ground.table.size.x;
        if !self.heuristic.attacks {
            let even = width * (2 * number + 1) / (2 * view.army().edge_points as i32);
            return self.heuristic.lanes.shifted(number as usize, even);
        }
        let out = (number + 1) / 2
            * (1 - number % 2 * 2)
            * self.first_way()
            * self.doctrine().crossing.frontage.0
            * INCH;
        (self.choose_crossing(dice) + out).clamp(0, width)
    }

    /// Puts on the agenda those of some teams' sections that could come on, and are wanted.
    #[inline]
    pub(super) fn weigh_reserve(&mut self, view: View, teams: Teams) {
        let doctrine = self.doctrine();
        let army = view.army();
        let reserve = view.ours().reserve;
        let waiting = teams & reserve & army.firsts;
        if waiting.is_empty() {
            return;
        }
        let is_too_loud = self.is_stalking(view) && view.now.is_dark && !doctrine.night.drive;
        let vehicles = army.vehicles.when(view.may_drive_on() && !is_too_loud);
        // Squads come first, as only so many may enter.
        let squads_first = self.heuristic.attacks && (reserve & army.squads).len() > 4;
        let men = if squads_first { army.squads } else { army.all - army.vehicles };
        for team in (waiting & (vehicles | men.when(view.may_enter(Set::ALL)))) - self.held_back(view) {
            let value = doctrine.values.deploy.0 * POINT + self.heuristic.precedence[team];
            self.agenda.start(team, view.mates(team), Bid::new(Task::Deploy, value));
        }
    }

    /// A section with next to no fire could only cost morale, unless it has a vehicle to fire at or is the last.
    #[inline]
    fn held_back(&self, view: View) -> Teams {
        let has_prey = view.theirs().on_table().meets(view.flipped().army().vehicles);
        let has_squads = (view.ours().on_table() | view.ours().reserve).meets(view.army().squads);
        (self.heuristic.weak - view.army().anti_tank.when(has_prey)).when(has_squads)
    }

    /// The free point that he likes best, by its lane, its distance from his `crossing` and the use that it has had.
    fn next_point(&self, view: View, free: Set<usize>, crossing: i32) -> Option<usize> {
        let merit = |point: usize| {
            let east = view.ours().points[point].x;
            let astray = self.doctrine().crossing.mass.0 * (east - crossing).abs() / INCH;
            let liking = self.heuristic.lanes.merit(east) - astray;
            ((liking - USED * self.deployed[point]) << 8) + self.lot(point)
        };
        free.best(merit).map(|(point, _)| point)
    }

    /// That to the point which is nearest to the enemy, if he is on the table.
    fn threat(view: View, points: Set<usize>) -> Option<Threat> {
        let ours = view.ours();
        let theirs = view.theirs();
        let leading = theirs.on_table() - theirs.digest.following;
        let mut nearest: Option<Threat> = None;
        for point in points {
            let at = ours.points[point];
            let reach = nearest.as_ref().map_or(2 * LONGEST, |threat| threat.distance);
            let Some(enemy) = theirs.places.nearest_within(reach, at, leading) else { continue };
            let enemy = theirs.at(enemy);
            if enemy.distance(at) < reach {
                nearest = Some(Threat { point: Some(point), enemy, distance: enemy.distance(at) });
            }
        }
        nearest.or_else(|| {
            Some(Threat { point: None, enemy: theirs.at(theirs.on_table().first()?), distance: 0 })
        })
    }

    /// A free place on our table edge, about so far east. A vehicle lines up with a bridge.
    fn place_on_edge(&self, view: View, team: Team, east: i32) -> Option<Point> {
        let east = match (&view.board.ground.river, Commander::nearest_bridge(view, east, east)) {
            (Some(river), Some(bridge)) if view.is_vehicle(team) => river.bridges[bridge].east,
            _ => east,
        };
        let step = (view.board.command.room.0 + INCH) * self.first_way();
        let places =
            [0, 1, -1, 4, -4, 8, -8].map(|steps| view.edge_behind(Point::new(east + steps * step, 0)));
        places.into_iter().find(|&at| view.is_beside(at, 0, at) && view.has_room(team, at))
    }

    pub(super) fn arrival(&mut self, view: View, teams: Teams, dice: &mut Dice) -> Option<Arrival> {
        let ours = view.ours();
        let team = teams.lead();
        let size = view.board.ground.table.size;
        let is_vehicle = view.is_vehicle(team);
        let open = view.open_points();
        let free = view.free_points(open);
        let may_come = if is_vehicle {
            view.may_drive_on()
        } else {
            free.any() || open.is_empty() && view.may_enter(open)
        };
        if !may_come {
            return None;
        }
        let (point, toward) = if self.heuristic.attacks {
            let crossing = self.choose_crossing(dice);
            let point = self.next_point(view, free, crossing);
            let east = point.map_or(crossing, |point| ours.points[point].x);
            let east = (east + (dice.below(9) as i32 - 4) * INCH).clamp(0, size.x);
            (point, view.flipped().edge_behind(Point::new(east, 0)))
        } else {
            let threat = Commander::threat(view, if is_vehicle { ours.kept } else { free })?;
            if threat.distance > self.doctrine().defence.deploy_within.0 * INCH && !self.stage.is_impatient {
                return None;
            }
            (threat.point, threat.enemy)
        };
        let point = point.filter(|_| !is_vehicle);
        let at = match point {
            Some(point) => self.stand(view, team, ours.points[point], toward)?,
            None => self.place_on_edge(view, team, toward.x)?,
        };
        let crossing = &self.doctrine().crossing;
        let river = view.board.ground.river.as_ref();
        let supports = !is_vehicle
            && (!view.army().squads.has(team) || dice.chance(crossing.base_of_fire.0.min(100) as u8));
        let walks = river.is_none_or(|river| {
            !river.bridges.is_empty() && dice.chance(crossing.by_bridge.0.min(100) as u8)
        });
        self.supporting = (self.supporting - teams) | teams.when(supports);
        self.lanes[team] = toward.x;
        if let Some(point) = point {
            self.deployed[point] += 1;
        }
        let has_boat = point.is_some() && view.takes_boat(teams) && view.now.boats_in_reserve > 0;
        Some(Arrival { point, at, with_boat: has_boat && self.heuristic.attacks && !supports && !walks })
    }

    /// The best free place in cover from which the enemy is seen, or else a place on the way to him.
    fn stand(&self, view: View, team: Team, point: Point, toward: Point) -> Option<Point> {
        let reach = view.deploys_within();
        let mut best = None;
        let mut most = 0;
        for shelters in
            self.survey.shelters_for(&view.board.ground, point).iter().filter(|_| !view.now.is_asleep)
        {
            for shelter in shelters.places.within(reach, point, Set::ALL) {
                let place = shelters.places.at(shelter);
                let merit = shelters.cover[shelter] as i32 + 3 * i32::from(view.can_see(place, toward));
                let merit = (merit << 8) + self.lot(shelter);
                if merit > most && Commander::is_vacant(view, team, point, place) {
                    best = Some(place);
                    most = merit;
                }
            }
        }
        if best.is_some() {
            return best;
        }
        // Ahead, and then round the rim and in the middle, in tenths of the way.
        let ahead = point.towards(toward, just_within(reach, INCH / 5)) - point;
        let aside = Point::new(ahead.y, -ahead.x).scaled(self.first_way(), 1);
        let tenths = [[10, 0], [7, 7], [7, -7], [0, 10], [0, -10], [0, 0], [-7, 7], [-7, -7], [-10, 0]];
        for [along, across] in tenths {
            let at = point + ahead.scaled(along, 10) + aside.scaled(across, 10);
            if view.has_room(team, at) && view.is_beside(point, reach, at) {
                return Some(at);
            }
        }
        None
    }

    /// For a 4: a senior leader on the table acts, and one off it comes once another is left there or nobody needs him.
    #[inline]
    pub(super) fn use_senior(&mut self, view: View, hand: usize) -> Option<Deed> {
        let ours = view.ours();
        let hand = view.army().hands[hand];
        if let Some(leader) = hand.seniors.iter().find(|&leader| view.is_ready(leader)) {
            self.reason = Reason::None;
            return Some(Deed::Activate(Actor::Leader(leader)));
        }
        let off = (hand.seniors & ours.seniors_off).when(!view.now.is_asleep);
        let waiting =
            || ((hand.teams & ours.reserve & view.army().firsts) - self.held_back(view)).len() as i32;
        let leader =
            off.first().filter(|_| off.has_several() || waiting() < self.doctrine().values.senior.0)?;
        self.bring_senior_on(view, leader, hand.teams)
    }

    /// He comes on near the squad of some teams that is nearest to an open point.
    fn bring_senior_on(&mut self, view: View, leader: Leader, teams: Teams) -> Option<Deed> {
        let ours = view.ours();
        let teams = teams & view.army().squads & ours.on_table();
        let nearest = |point: usize| Some((point, ours.at(ours.places.nearest(ours.points[point], teams)?)));
        let (point, team) = view
            .open_points()
            .iter()
            .filter_map(nearest)
            .min_by_key(|&(point, team)| ours.points[point].squared(team))?;
        let at = ours.points[point].towards(team, just_within(view.deploys_within(), INCH / 5));
        self.reason = Reason::Join;
        view.is_beside(ours.points[point], view.deploys_within(), at).then_some(Deed::Deploy(
            Actor::Leader(leader),
            Arrival { point: Some(point), at, with_boat: false },
        ))
    }
}
