//! The position as a policy from another crate reads it.

use super::View;
use crate::board::{Leader, Leaders, River, Team, Teams};
use crate::event::Setback;
use sandtable_core::Side;
use sandtable_geometry::plane::Point;

/// A vehicle, a team, or the teams of a section that act as one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Unit<'a> {
    /// Its name in replays.
    pub name: &'a str,
    /// The id of its section or vehicle in the scenario.
    pub kind: &'a str,
    /// Inches east and north. [`View::position`] gives the same in ticks.
    pub at: [f64; 2],
    /// Its men, or 1 for a vehicle.
    pub steps: u32,
    /// Its points of shock.
    pub shock: u32,
    /// 0 in the open, 1 in light cover and 2 in hard.
    pub cover: u32,
}

impl<'a> View<'a> {
    /// The side whose view it is. The first comes from the south edge.
    pub fn side(self) -> Side {
        self.side
    }

    /// The phases so far, of both sides.
    pub fn phase(self) -> u16 {
        self.now.phase
    }

    /// The turn, from 1.
    pub fn turn(self) -> u16 {
        self.now.turn
    }

    /// Whether the dawn is yet to come.
    pub fn is_dark(self) -> bool {
        self.now.is_dark
    }

    /// Whether our side must still wait for the alarm.
    pub fn is_asleep(self) -> bool {
        self.now.sleeps(self.side)
    }

    /// Our Force Morale.
    pub fn morale(self) -> i32 {
        self.ours().morale
    }

    /// The Force Morale that a setback costs, on each face of the die.
    pub fn morale_losses(self, setback: Setback) -> [i32; 6] {
        setback.losses(&self.board.morale.setbacks).0.map(|loss| loss.0)
    }

    /// The table's north-east corner.
    pub fn table_size(self) -> Point {
        self.board.ground.table.size
    }

    /// The point of our table edge that is straight behind another.
    pub fn edge_behind(self, point: Point) -> Point {
        self.board.home(self.side, point)
    }

    /// How far north our bank is, if there is a river.
    pub fn bank(self) -> Option<i32> {
        self.board.ground.river.as_ref().map(|river| river.banks[self.side])
    }

    /// Where each bridge meets our bank, in the order of their numbers.
    pub fn bridges(self) -> impl Iterator<Item = Point> + 'a {
        let ends =
            move |river: &'a River| (0..river.bridges.len()).map(move |bridge| river.end(bridge, self.side));
        self.board.ground.river.iter().flat_map(ends)
    }

    /// The cover that a team would have at a point of the table, as in [`Unit::cover`].
    pub fn cover_at(self, point: Point) -> u32 {
        self.shelter_at(point).cover as u32
    }

    /// The first side's boats that can come on with a squad.
    pub fn boats_in_reserve(self) -> u8 {
        self.now.boats_in_reserve
    }

    /// The boats that lie on the ground.
    pub fn boats_lying(self) -> &'a [Point] {
        &self.now.boats_lying
    }

    /// The number and place of each jump-off point that we still have.
    pub fn jump_off_points(self) -> impl Iterator<Item = (usize, Point)> + 'a {
        self.ours().kept.iter().map(move |point| (point, self.ours().points[point]))
    }

    /// The teams that a hand commands, on the table or not.
    pub fn teams_of_hand(self, hand: usize) -> Teams {
        self.army().hands[hand].teams
    }

    /// The senior leaders of a hand, on the table or not.
    pub fn seniors_of_hand(self, hand: usize) -> Leaders {
        self.army().hands[hand].seniors
    }

    /// Our teams on the table.
    pub fn on_table(self) -> Teams {
        self.ours().on_table()
    }

    /// Our teams that wait to come on.
    pub fn reserve(self) -> Teams {
        self.ours().reserve
    }

    /// Our senior leaders who wait to come on.
    pub fn seniors_in_reserve(self) -> Leaders {
        self.ours().seniors_off
    }

    /// Our teams that are pinned or broken.
    pub fn pinned(self) -> Teams {
        self.ours().pinned
    }

    /// Our teams that are broken.
    pub fn broken(self) -> Teams {
        self.ours().broken
    }

    /// Our teams that have better cover for having moved tactically.
    pub fn tactical(self) -> Teams {
        self.ours().tactical
    }

    /// Our teams on overwatch.
    pub fn on_overwatch(self) -> Teams {
        self.ours().overwatch
    }

    /// Our teams that carry a boat.
    pub fn carrying(self) -> Teams {
        self.ours().carrying
    }

    /// Our teams that are in a boat.
    pub fn afloat(self) -> Teams {
        self.ours().afloat
    }

    /// The first side's teams that will be rolled for as this phase ends, by how they have moved in it.
    pub fn spotted(self) -> Teams {
        self.now.suspicion.marked.when(self.now.is_asleep)
    }

    /// Where a team is, if it is on the table.
    pub fn position(self, team: Team) -> Option<Point> {
        self.on_table().has(team).then(|| self.ours().at(team))
    }

    /// A team on the table, and those of its section that are together with it.
    pub fn group(self, team: Team) -> Teams {
        self.ours().teams[team].group.when(self.on_table().has(team))
    }

    /// The id in the scenario of a team's section or vehicle.
    pub fn kind(self, team: Team) -> &'a str {
        &self.info(team).kind
    }

    /// Those of some teams that are on the table, taken together, if there are any.
    pub fn unit(self, teams: Teams) -> Option<Unit<'a>> {
        let ours = self.ours();
        let teams = teams & ours.on_table();
        let team = teams.first()?;
        let info = self.info(team);
        let at = ours.at(team);
        Some(Unit {
            name: if teams.has_several() { &info.section } else { &info.name },
            kind: &info.kind,
            at: [at.x, at.y].map(|ticks| self.board.ground.table.length(ticks)),
            steps: teams.sum(|team| ours.teams[team].men.into()) as u32,
            shock: ours.shock(teams) as u32,
            cover: ours.teams[team].cover as u32,
        })
    }

    /// The junior leader that a team's section starts with.
    pub fn leader_of(self, team: Team) -> Option<Leader> {
        self.info(team).leader
    }

    /// Where a leader is, if he is on the table.
    pub fn leader_position(self, leader: Leader) -> Option<Point> {
        self.ours().leaders_on.has(leader).then(|| self.ours().leader_at(leader))
    }
}
