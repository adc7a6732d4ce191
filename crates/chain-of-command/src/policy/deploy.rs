//! Where jump-off points go, and when and where units come on.

use super::commander::Commander;
use super::firefight::fire_dice;
use super::heuristic::POINT;
use super::reasons::Reason;
use crate::board::{Crossing, Leader, Team, Teams};
use crate::orders::{Actor, Arrival, Deed};
use crate::spec::INCH;
use crate::view::View;
use sandtable_core::Dice;
use sandtable_geometry::Set;
use sandtable_geometry::plane::Point;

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

    #[inline]
    pub(super) fn worth_deploying(&self, view: View, team: Team) -> i32 {
        let doctrine = self.doctrine();
        let is_loud =
            view.is_vehicle(team) && self.is_stalking(view) && view.now.is_dark && !doctrine.night.drive;
        let is_squad = view.army().squads.has(team);
        // Squads come first, as only so many may enter.
        let waits = !is_squad
            && !view.is_vehicle(team)
            && self.heuristic.attacks
            && (view.ours().reserve & view.army().squads).len() > 4;
        if is_loud || waits || self.holds_back(view, team) {
            0
        } else {
            doctrine.values.deploy.0 * POINT + i32::from(is_squad)
        }
    }

    /// A section with next to no fire could only cost morale, unless it has a vehicle to fire at or is the last.
    fn holds_back(&self, view: View, team: Team) -> bool {
        let info = view.info(team);
        let dice = info.mates.sum(|mate| fire_dice(view.info(mate), view.info(mate).men));
        let has_prey = || {
            info.weapon.armour_piercing.0 > 0
                && view.theirs().on_table().meets(view.flipped().army().vehicles)
        };
        let has_squads = || (view.ours().on_table() | view.ours().reserve).meets(view.army().squads);
        dice < self.doctrine().values.least_dice.0 && !view.is_vehicle(team) && !has_prey() && has_squads()
    }

    /// The free point that he likes best, by its lane, its distance from his `crossing` and the use that it has had.
    fn next_point(&self, view: View, free: Set<usize>, crossing: i32) -> Option<usize> {
        let merit = |point: usize| {
            let east = view.ours().points[point].x;
            let astray = self.doctrine().crossing.mass.0 * (east - crossing).abs() / INCH;
            let liking = self.heuristic.lanes.merit(east) - astray;
            ((liking - USED * self.deployed[point]) << 8) + self.lot(point)
        };
        free.iter().max_by_key(|&point| merit(point))
    }

    /// That to the point which is nearest to the enemy, if he is on the table.
    fn threat(view: View, points: Set<usize>) -> Option<Threat> {
        let ours = view.ours();
        let theirs = view.theirs();
        let threat = |point: usize| {
            let enemy = theirs.at(theirs.places.nearest(ours.points[point], theirs.on_table())?);
            Some(Threat { point: Some(point), enemy, distance: enemy.distance(ours.points[point]) })
        };
        let nearest = points.iter().filter_map(threat).min_by_key(|threat| threat.distance);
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
            if threat.distance > self.doctrine().defence.deploy_within.0 * INCH && !self.is_impatient(view) {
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
        for shelters in self.survey.shelters.iter().filter(|_| !view.now.is_asleep) {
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
        // Ahead, and then round the rim and in the middle, in tenths of the way.
        let ahead = point.towards(toward, just_within(reach, INCH / 5)) - point;
        let aside = Point::new(ahead.y, -ahead.x).scaled(self.first_way(), 1);
        let tenths = [[10, 0], [7, 7], [7, -7], [0, 10], [0, -10], [0, 0], [-7, 7], [-7, -7], [-10, 0]];
        let mut places = tenths
            .into_iter()
            .map(|[along, across]| point + ahead.scaled(along, 10) + aside.scaled(across, 10));
        best.or_else(|| places.find(|&at| view.has_room(team, at) && view.is_beside(point, reach, at)))
    }

    /// For a 4: a senior leader on the table acts, and one off it comes once another is left there or nobody needs him.
    pub(super) fn use_senior(&mut self, view: View, hand: usize) -> Option<Deed> {
        let ours = view.ours();
        let hand = view.army().hands[hand];
        if let Some(leader) = hand.seniors.iter().find(|&leader| view.is_ready(leader)) {
            self.reason = Reason::None;
            return Some(Deed::Activate(Actor::Leader(leader)));
        }
        let off = (hand.seniors & ours.seniors_off).when(!view.now.is_asleep);
        let waiting = (hand.teams & ours.reserve & view.army().firsts)
            .filter(|team| !self.holds_back(view, team))
            .len() as i32;
        let leader: Leader =
            off.first().filter(|_| off.has_several() || waiting < self.doctrine().values.senior.0)?;
        let teams = hand.teams & view.army().squads & ours.on_table();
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
