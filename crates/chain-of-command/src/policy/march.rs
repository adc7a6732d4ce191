//! Whether a unit moves, by what way and at what pace.

use super::agenda::{Bid, Idea};
use super::commander::Commander;
use super::goals::Destination;
use super::heuristic::POINT;
use super::reasons::{Goal, Reason};
use crate::board::{Team, Teams};
use crate::orders::{Action, March, Pace};
use crate::spec::INCH;
use crate::view::{View, halved_if};
use sandtable_geometry::Set;
use sandtable_geometry::plane::Point;

/// What two dice give on average.
pub(super) const BOUND: i32 = 7 * INCH;

impl Commander<'_> {
    /// Whether there is still something to gain by not being noticed.
    #[inline]
    pub(super) fn is_stalking(&self, view: View) -> bool {
        view.now.sleeps(view.side.enemy()) && view.theirs().kept.any()
    }

    /// What a move is worth to a team that has no errand, and is not seen in the open.
    #[inline]
    pub(super) fn urge_unseen(&self) -> i32 {
        (self.doctrine().values.advance.0 * POINT) << u8::from(self.stage.is_impatient)
    }

    /// The same for any team that has no errand.
    #[inline]
    pub(super) fn urge(&self, view: View, team: Team) -> i32 {
        let digest = &view.ours().digest;
        let exposed =
            if (digest.in_sight - digest.covered).has(team) { self.doctrine().values.exposed.0 } else { 0 };
        self.urge_unseen() + ((exposed * POINT) << u8::from(self.stage.is_impatient))
    }

    pub(super) fn nearest_bridge(view: View, from: i32, to: i32) -> Option<usize> {
        let bridges = &view.board.ground.river.as_ref()?.bridges;
        (0..bridges.len())
            .min_by_key(|&at| 2 * (bridges[at].east - from).abs() + (bridges[at].east - to).abs())
    }

    /// The best move for some teams, whose best shot from where they are is `shot`.
    #[inline]
    pub(super) fn find_move(&mut self, view: View, teams: Teams, shot: Bid) -> Option<Idea> {
        let team = teams.lead();
        if self.is_shaken(view, teams) && view.can_move(teams) {
            // Once out of sight, they stay until they have been rallied.
            let is_seen = view.ours().digest.in_sight.has(team);
            if !is_seen && !self.stage.is_impatient {
                return None;
            }
            if is_seen && let Some(withdrawal) = self.withdrawal(view, teams) {
                return Some(withdrawal);
            }
        }
        self.manoeuvre(view, teams, shot)
    }

    #[inline]
    fn manoeuvre(&mut self, view: View, teams: Teams, shot: Bid) -> Option<Idea> {
        let ours = view.ours();
        let theirs = view.theirs();
        let team = teams.lead();
        let values = &self.doctrine().values;
        let at = ours.at(team);
        let state = &ours.teams[team];
        let urge = self.urge(view, team);
        let errand = self.errand(view, teams);
        let urge = errand.map_or(urge, |errand| urge.max(errand.urge));
        if ours.afloat.has(team) {
            let row = Idea::new(teams, Action::Row(at.x), urge + 1, Reason::Bound(Goal::FarBank));
            return view.can_row(teams).then_some(row);
        }
        if !view.can_move(teams)
            || state.shock > 5 && !self.stage.is_impatient
            || (shot.value > urge.max(values.assault.0 * POINT))
        {
            return None;
        }
        let is_jammed = self.got_nowhere(view, team);
        // Until the alarm, those who have yet to cross heed no enemy whom they cannot charge.
        let is_heedless = view.now.is_asleep
            && self.heuristic.attacks
            && Commander::river_to_cross(view, team).is_some()
            && !self.is_in_charge_range(view, team);
        let enemy = if is_heedless { None } else { self.nearest.to(view, team) };
        if let Some(assault) = enemy.and_then(|enemy| self.assault(view, teams, enemy)) {
            return Some(assault);
        }
        let enemy = enemy.or_else(|| theirs.on_table().first()).map(|enemy| theirs.at(enemy));
        let destination = if let Some(errand) = errand {
            errand.to.map(|to| Destination { to, goal: errand.goal })
        } else if self.heuristic.attacks {
            self.attack(view, teams, enemy, shot)
        } else {
            self.defend(view, team, enemy, shot)
        };
        let Destination { mut to, goal } = destination?;
        if goal == Goal::Water && self.stage.wave_goes && self.stage.is_launched && view.can_launch(teams) {
            return Some(Idea::new(teams, Action::Launch, urge + 1, Reason::Bound(Goal::FarBank)));
        }
        let ground = &view.board.ground;
        let mut bridge = if ground.bank_of(at) == ground.bank_of(to) {
            None
        } else {
            Commander::nearest_bridge(view, at.x, to.x)
        };
        let is_near = |inches: i32| enemy.is_some_and(|enemy| enemy.is_within(inches * INCH, at));
        let is_pressing_on = self.heuristic.attacks && self.stage.is_impatient;
        if !view.now.is_asleep && !is_pressing_on && !view.is_vehicle(team) && is_near(36) {
            let is_straight = ground.bank_of(at).is_some() && ground.bank_of(at) == ground.bank_of(to);
            let next = if is_straight {
                Some(to)
            } else {
                ground.route(at, to, bridge).into_iter().find(|&next| next != at)
            };
            to = next
                .filter(|&next| next != at)
                .and_then(|next| self.by_cover(view, teams, next, goal))
                .unwrap_or(to);
        }
        to = self.aside(view, team, to).filter(|&to| !at.is_within(INCH / 2, to))?;
        if is_jammed {
            to = self.sidestep(view, team, to, bridge.take())?;
        }
        let to = self.round_mines(view, at, to);
        let pace = self.pace(view, teams, to, shot.value, is_near(self.doctrine().march.run_beyond.0));
        let fires = pace == Pace::Firing;
        let without_boat = !ours.carrying.has(team) || goal != Goal::Water;
        let action =
            Action::Move(March { pace, to, bridge, target: shot.target().filter(|_| fires), without_boat });
        let value = match goal {
            Goal::Rear => self.doctrine().defence.retire.0 * POINT,
            // Rounding up to an odd number keeps it above 0.
            _ if fires => halved_if(!view.is_vehicle(team), (urge + shot.value).min(urge * 2)) | 1,
            _ => urge,
        };
        // Those in front go first.
        let value = value + i32::from(value > 0) * view.depth(at) / INCH;
        Some(Idea::new(teams, action, value, Reason::Bound(goal)))
    }

    /// The nearest place beside a point that has room, if they are near enough for that to matter.
    #[inline]
    fn aside(&self, view: View, team: Team, to: Point) -> Option<Point> {
        let at = view.ours().at(team);
        let ground = &view.board.ground;
        if !at.is_within(2 * BOUND, to) || view.has_room(team, to) {
            return Some(to);
        }
        let step = (view.board.command.room.0 + INCH / 2)
            * if at.x == to.x { self.first_way() } else { (at.x - to.x).signum() };
        for steps in [1, -1] {
            let place = to + Point::new(steps * step, 0);
            if ground.table.holds(place) && ground.bank_of(place).is_some() && view.has_room(team, place) {
                return Some(place);
            }
        }
        None
    }

    #[inline]
    fn pace(&self, view: View, teams: Teams, to: Point, shot: i32, is_near_enemy: bool) -> Pace {
        let ours = view.ours();
        let team = teams.lead();
        let doctrine = self.doctrine();
        let state = &ours.teams[team];
        let is_laden = ours.carrying.has(team);
        let is_far = !ours.at(team).is_within(BOUND * 3 / 2, to);
        let is_stalking = self.is_stalking(view);
        let may_run = if is_stalking { doctrine.night.run } else { !is_near_enemy || view.now.is_asleep };
        if view.is_vehicle(team) {
            return match shot {
                1.. => Pace::Firing,
                _ if may_run => Pace::Double,
                _ => Pace::Normal,
            };
        }
        let creeps = is_stalking && doctrine.night.creep && view.now.suspicion.marked.has(team);
        if view.army().guns.has(team) || ours.at(team).is_within(2 * INCH, to) || creeps {
            Pace::Tactical
        } else if is_laden || state.shock >= 2 {
            Pace::Normal
        } else if shot > doctrine.march.fire_on_move.0 * POINT {
            Pace::Firing
        } else if may_run && is_far {
            Pace::Double
        } else {
            Pace::Normal
        }
    }

    /// How near to an enemy men must be to charge him.
    #[inline]
    fn charge_range(&self, view: View) -> i32 {
        view.board.close_combat.within.0 + self.doctrine().march.assault_reach.0 * INCH
    }

    #[inline]
    pub(super) fn is_in_charge_range(&self, view: View, team: Team) -> bool {
        view.army().squads.has(team)
            && view.theirs().places.any_within(self.charge_range(view), view.ours().at(team), Teams::ALL)
    }

    #[inline]
    fn assault(&self, view: View, teams: Teams, enemy: Team) -> Option<Idea> {
        let doctrine = self.doctrine();
        let ground = &view.board.ground;
        let team = teams.lead();
        let at = view.ours().at(team);
        let to = view.theirs().at(enemy);
        let reach = self.charge_range(view);
        if !at.is_within(reach, to) || !view.army().squads.has(team) || view.army().guns.has(team) {
            return None;
        }
        let is_dry = ground.bank_of(to).is_some()
            && (ground.bank_of(at) == ground.bank_of(to) || ground.bank_of(at).is_none());
        if !is_dry || ground.first_entered(&[at, to], ground.minefields).is_some() {
            return None;
        }
        let dice = view.assault_dice(teams, to)?;
        let march = March { pace: Pace::Normal, to, bridge: None, target: None, without_boat: true };
        (i32::from(dice[0]) * 100 >= i32::from(dice[1]) * doctrine.march.assault_odds.0).then(|| {
            Idea::new(teams, Action::Move(march), doctrine.values.assault.0 * POINT, Reason::Assault { dice })
        })
    }

    /// The free place in cover that is best on the way to a point, or near it, if any beats the open.
    fn by_cover(&self, view: View, teams: Teams, to: Point, goal: Goal) -> Option<Point> {
        let ours = view.ours();
        let worth = self.doctrine().march.cover.0 * INCH;
        let at = ours.at(teams.lead());
        let is_to_stay = matches!(goal, Goal::Support | Goal::Wait);
        let left = at.distance(to);
        let cover = ours.teams[teams.lead()].cover as i32;
        let mut best = None;
        let mut most = (left.min(BOUND) << 8) + 255;
        if is_to_stay && cover > 0 && cover * worth >= left {
            return Some(at);
        }
        for shelters in self.survey.shelters_for(&view.board.ground, at) {
            for shelter in shelters.places.within(BOUND * 3 / 2, at, Set::ALL) {
                let place = shelters.places.at(shelter);
                let gain = left - place.distance(to);
                let merit =
                    ((gain.min(BOUND) + shelters.cover[shelter] as i32 * worth) << 8) + self.lot(shelter);
                if merit > most
                    && (gain >= 2 * INCH || is_to_stay && cover == 0)
                    && Commander::is_vacant(view, teams.lead(), at, place)
                {
                    best = Some(place);
                    most = merit;
                }
            }
        }
        best
    }

    /// Whether a place on the same bank as `from` is clear of the enemy and of others of ours.
    #[inline]
    pub(super) fn is_vacant(view: View, team: Team, from: Point, place: Point) -> bool {
        view.board.ground.bank_of(place) == view.board.ground.bank_of(from)
            && view.has_room(team, place)
            && view.at_grips(place).is_empty()
    }
}
