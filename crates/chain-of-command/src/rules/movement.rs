//! Moves over land: by the dice, in retreat, and a senior leader's.

use super::Referee;
use crate::board::{Class, Ground, Leader, Path, Team, Teams};
use crate::event::{Event, Manner, Motive, Rule};
use crate::orders::{March, Pace};
use crate::spec::{Going, INCH};
use crate::state::Damage;
use crate::view::halved_if;
use sandtable_core::Side;
use sandtable_geometry::plane::{PackedPoint, Point, Rect};

impl Referee<'_, '_> {
    #[inline]
    pub(super) fn roll_to_move(&mut self, side: Side, dice: u8) -> [u8; 3] {
        let mut roll = [0; 3];
        roll[..usize::from(dice)].iter_mut().for_each(|die| *die = self.cx.dice.movement[side].die());
        roll
    }

    /// Each point of the worst team's shock takes off an inch.
    #[inline]
    pub(super) fn reach(&self, side: Side, teams: Teams, inches: i32) -> i32 {
        let troops = &self.state.sides[side];
        let shock =
            (teams & troops.digest.shocked).iter().map(|team| troops.teams[team].shock).max().unwrap_or(0);
        (inches - i32::from(shock)).max(0) * INCH
    }

    /// The inches that a roll gives men in some going. Only in the open does a third die count.
    #[inline]
    fn inches(&self, roll: [u8; 3], going: Going, burden: i32) -> i32 {
        let less = burden + if going == Going::Heavy { self.board.movement.heavy_going.0 } else { 0 };
        let [first, second, third] = roll.map(|die| (i32::from(die) - less).max(0));
        match going {
            Going::Open => first + second + third,
            Going::Broken | Going::Heavy => first + second,
            Going::MediumObstacle if roll[1] > 0 => first.min(second),
            Going::LowObstacle | Going::MediumObstacle => first.max(second),
        }
    }

    pub(super) fn march(&mut self, side: Side, teams: Teams, march: March) {
        let team = teams.lead();
        let is_vehicle = self.view(side).is_vehicle(team);
        if march.without_boat {
            self.put_down_boat(side, team);
        }
        let roll = self.roll_to_move(side, march.pace.dice());
        let mut path = self.board.ground.route(self.state.sides[side].at(team), march.to, march.bridge);
        let going = if is_vehicle {
            self.drive(side, teams, roll, &mut path)
        } else {
            self.step_out(side, teams, march.pace, roll, &mut path)
        };
        self.stop_in_mines(&mut path);
        self.make_room(side, team, &mut path);
        // Bad going turns a run into a walk.
        let pace = if march.pace == Pace::Double && going != Going::Open && !is_vehicle {
            Pace::Normal
        } else {
            march.pace
        };
        self.shift(side, teams, Motive::March(pace, going), roll, &path);
        self.state.sides[side].tactical |= teams.when(pace == Pace::Tactical);
        self.count(Rule::Tactical, pace == Pace::Tactical);
        self.count(Rule::Going, going >= Going::Heavy);
        if !march.without_boat {
            self.carry_boat(side, teams);
        }
        self.listen_to_move(side, teams, pace);
        if pace == Pace::Double && !is_vehicle {
            self.count(Rule::AtTheDouble, true);
            self.shock(side, teams, self.board.movement.double_shock.0);
        }
        self.strike_mines(side, teams, &path);
        // Teams that part no longer pool their shock.
        let mates = self.board.armies[side].sections[team];
        self.test_nerve(side, mates.when(mates != teams));
        self.provoke(side, team);
        let troops = &self.state.sides[side];
        let teams = ((teams & troops.on_table()) - troops.broken).when(!self.is_over());
        let Some(team) = teams.first() else { return };
        if !is_vehicle && self.view(side).at_grips(troops.at(team)).any() {
            return self.close_combat(side, teams, path[0], pace.dice());
        }
        let manner = if pace == Pace::Firing { Manner::Moving } else { Manner::Driving };
        if let Some(target) = march.target.filter(|&target| self.view(side).can_fire(teams, target, manner)) {
            self.count(Rule::MoveAndFire, true);
            self.fire(side, teams, target, manner);
        }
    }

    /// Cuts men's path to what the roll allows in the going that it meets, or to where they come to grips.
    #[inline(always)]
    fn step_out(&self, side: Side, teams: Teams, pace: Pace, roll: [u8; 3], path: &mut Path) -> Going {
        let is_laden = pace == Pace::Normal && (teams & self.state.sides[side].carrying).any();
        let burden = if is_laden { self.board.boats.burden.0 } else { 0 };
        let reach = |going| self.reach(side, teams, self.inches(roll, going, burden));
        let longest = reach(Going::Open);
        Ground::cut(path, longest);
        let going = self.board.ground.going(path);
        if going != Going::Open {
            Ground::cut(path, reach(going));
        }
        let theirs = &self.state.sides[side.enemy()];
        let grips = self.board.close_combat.within.0;
        let men = Teams::ALL - self.board.armies[side.enemy()].vehicles - theirs.afloat;
        let near = theirs.places.within(longest + grips, path[0], men);
        let mut gone = 0;
        for leg in (1..path.len()).filter(|_| near.any()) {
            let from = path[leg - 1];
            let to = path[leg];
            // A little inside the distance, so that rounding cannot leave them just outside it.
            let meets = |enemy| {
                let (along, across) = theirs.at(enemy).beside(from, to);
                let inside = grips - 4;
                let short = f64::from(inside.pow(2) - across.pow(2)).max(0.0).sqrt() as i32;
                (along > 0 && across < inside).then_some((along - short).max(0))
            };
            if let Some(length) =
                near.iter().filter_map(meets).min().filter(|&length| length < from.distance(to))
            {
                Ground::cut(path, gone + length);
                break;
            }
            gone += from.distance(to);
        }
        going
    }

    /// A march may pass through friends, but stops short of ending among them.
    #[inline]
    fn make_room(&self, side: Side, team: Team, path: &mut Path) {
        let view = self.view(side);
        let end = |path: &Path| path[path.len() - 1];
        if view.has_room(team, end(path)) {
            return;
        }
        let room = self.board.command.room.0;
        let margin = Point::new(room, room);
        let Rect { low, high } =
            path.iter().fold(Rect::between(path[0], path[0]), |span, &point| span.with(point));
        let friends = view.ours().places.near(Rect { low: low - margin, high: high + margin })
            - view.mates(team)
            - view.ours().digest.following;
        let is_in_the_way =
            |friend: Point, path: &Path| end(path) != path[0] && friend.is_within(room, end(path));
        let places = friends.iter().map(|friend| view.ours().at(friend));
        while let Some(friend) = places.clone().find(|&friend| is_in_the_way(friend, path)) {
            while is_in_the_way(friend, path) {
                Ground::shorten(path, INCH);
            }
        }
    }

    /// Wheels double the roll from a road, and a vehicle stops short of what it cannot enter.
    fn drive(&self, side: Side, teams: Teams, roll: [u8; 3], path: &mut Path) -> Going {
        let ground = &self.board.ground;
        let info = &self.board.armies[side].teams[teams.lead()];
        let is_on_road =
            ground.bank_of(path[0]).is_none() || ground.terrain(ground.piece_at(path[0])).is_road;
        let is_lame = self.state.sides[side].teams[teams.lead()].damage.contains(Damage::ENGINE);
        let reach = |less: i32| {
            let inches: i32 = roll
                .iter()
                .filter(|&&die| die > 0)
                .map(|&die| (i32::from(die) + info.speed - less).max(0))
                .sum();
            let inches = if info.class == Class::Car && is_on_road { 2 * inches } else { inches };
            self.reach(side, teams, halved_if(is_lame, inches))
        };
        Ground::cut(path, reach(0));
        let going = if ground.going(path) >= Going::Heavy { Going::Heavy } else { Going::Open };
        if going == Going::Heavy {
            Ground::cut(path, reach(self.board.movement.heavy_going.0));
        }
        if let Some((_, length)) = ground.first_entered(path, ground.barring_vehicles) {
            Ground::cut(path, (length - INCH / 2).max(0));
        }
        going
    }

    /// Teams go along a path that starts at the first of them, and close up at its end.
    #[inline]
    pub(super) fn shift(&mut self, side: Side, teams: Teams, motive: Motive, roll: [u8; 3], path: &[Point]) {
        let end = path[path.len() - 1];
        if teams.iter().all(|team| self.state.sides[side].at(team) == end) {
            self.claim(side, end);
        } else {
            self.put(side, teams, end);
        }
        for team in teams.when(motive != Motive::Retreat && end != path[0]) {
            self.state.sides[side].bearings[team].facing = PackedPoint::from(end - path[0]);
        }
        if self.cx.is_watched() {
            let points = path.len() as u8;
            let path = std::array::from_fn(|at| path.get(at).copied().unwrap_or(end));
            self.tell(side, Event::Moved { teams, motive, roll, path, points });
        }
    }

    /// Straight back towards their own edge, as far as the river. Broken men who reach the edge run off it.
    pub(super) fn retreat(&mut self, side: Side, teams: Teams, roll: [u8; 3], length: i32) {
        self.put_down_boat(side, teams.lead());
        let troops = &mut self.state.sides[side];
        troops.overwatch -= teams;
        troops.tactical -= teams;
        let from = troops.at(teams.lead());
        let home = self.board.home(side, from);
        let river = self.board.ground.river.as_ref();
        let mut path = self.board.ground.route(from, home, river.and_then(|river| river.bridge_at(from.x)));
        Ground::cut(&mut path, length);
        self.shift(side, teams, Motive::Retreat, roll, &path);
        if path.last() == Some(&home) && teams.is_within(self.state.sides[side].broken) {
            self.rout(side, teams);
        }
    }

    /// Two dice, whatever the going.
    pub(super) fn walk(&mut self, side: Side, leader: Leader, to: Point, bridge: Option<usize>) {
        let roll = self.roll_to_move(side, 2);
        let mut path = self.board.ground.route(self.state.sides[side].leader_at(leader), to, bridge);
        Ground::cut(&mut path, i32::from(roll[0] + roll[1]) * INCH);
        let left = self.state.sides[side].leaders[leader].with;
        self.settle(side, leader, path[path.len() - 1]);
        self.test_nerve(side, left.into_iter().collect());
    }
}
