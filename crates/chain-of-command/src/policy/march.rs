//! Whether a unit moves, by what way and at what pace.

use super::commander::{Commander, Idea};
use super::goals::Destination;
use super::heuristic::POINT;
use super::reasons::{Goal, Reason};
use crate::board::{ATTACKER, Leader, Team, Teams};
use crate::orders::{Action, March, Pace};
use crate::spec::{Cover, INCH};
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

    #[inline]
    pub(super) fn is_impatient(&self, view: View) -> bool {
        let doctrine = self.doctrine();
        !view.now.is_asleep
            && i32::from(view.now.phase - self.last_contact)
                > [doctrine.defence.patience, doctrine.crossing.patience][usize::from(self.heuristic.attacks)]
                    .0
    }

    /// Notes any contact, and decides whether the attack leaves its start line, and whether it crosses.
    #[inline]
    pub(super) fn review(&mut self, view: View) {
        // Sentries who have fallen back are not worth waiting for.
        let theirs =
            view.theirs().on_table() - view.flipped().army().sentries - view.flipped().army().vehicles;
        if view.now.is_asleep
            || theirs.iter().any(|team| (view.theirs().teams[team].sees - view.army().vehicles).any())
        {
            self.last_contact = view.now.phase;
        }
        if view.side != ATTACKER {
            return;
        }
        let ours = view.ours();
        let doctrine = self.doctrine();
        let squads = view.army().squads & view.army().firsts;
        let has_all = (squads & ours.reserve).is_empty() || self.is_impatient(view);
        let north_of = |line: i32| (squads & ours.on_table()).filter(|team| ours.at(team).y >= line);
        if !self.is_launched {
            let is_mustered = north_of(self.survey.unseen_line.saturating_sub(BOUND)).len() as i32
                >= doctrine.night.muster.0;
            self.is_launched = is_mustered || has_all || !view.now.is_asleep || !view.now.is_dark;
        }
        let bank = view.board.ground.river.as_ref().map_or(0, |river| river.banks[ATTACKER]);
        let wave = north_of(bank - 2 * BOUND) - ours.pinned - self.supporting;
        self.wave_goes = view.now.is_asleep || has_all || wave.len() as i32 >= doctrine.crossing.wave.0;
    }

    pub(super) fn nearest_bridge(view: View, from: i32, to: i32) -> Option<usize> {
        let bridges = &view.board.ground.river.as_ref()?.bridges;
        (0..bridges.len())
            .min_by_key(|&at| 2 * (bridges[at].east - from).abs() + (bridges[at].east - to).abs())
    }

    /// The best move for some teams, whose best shot from where they are is `shot`.
    #[inline]
    pub(super) fn manoeuvre(&self, view: View, teams: Teams, shot: Idea) -> Idea {
        let ours = view.ours();
        let theirs = view.theirs();
        let team = teams.lead();
        let values = &self.doctrine().values;
        let at = ours.at(team);
        let state = &ours.teams[team];
        let none = Idea::none(teams);
        if self.is_stalking(view) && self.doctrine().night.freeze && view.now.suspicion.marked.has(team) {
            return none;
        }
        let urge = (values.advance.0
            + if state.cover == Cover::Open && state.sees.any() { values.exposed.0 } else { 0 })
            * POINT;
        let urge = if self.is_impatient(view) { 2 * urge } else { urge };
        let errand = self.errand(view, teams);
        let urge = errand.map_or(urge, |errand| urge.max(errand.urge));
        if ours.afloat.has(team) {
            return if view.can_row(teams) {
                Idea::new(teams, Action::Row(at.x), urge + 1, Reason::Bound(Goal::FarBank))
            } else {
                none
            };
        }
        if !view.can_move(teams)
            || state.shock > 5 && !self.is_impatient(view)
            || (shot.value > urge.max(values.assault.0 * POINT))
        {
            return none;
        }
        let enemy = theirs.places.nearest(at, theirs.on_table() - view.flipped().army().vehicles);
        if let Some(assault) = enemy.and_then(|enemy| self.assault(view, teams, enemy)) {
            return assault;
        }
        let enemy = enemy.or_else(|| theirs.on_table().first()).map(|enemy| theirs.at(enemy));
        let destination = if let Some(errand) = errand {
            errand.to.map(|to| Destination { to, goal: errand.goal })
        } else if self.heuristic.attacks {
            self.attack(view, teams, enemy, shot)
        } else {
            self.defend(view, team, enemy, shot)
        };
        let Some(Destination { to, goal }) = destination else { return none };
        if goal == Goal::Water && self.wave_goes && self.is_launched && view.can_launch(teams) {
            return Idea::new(teams, Action::Launch, urge + 1, Reason::Bound(Goal::FarBank));
        }
        let ground = &view.board.ground;
        let bridge = if ground.bank_of(at) == ground.bank_of(to) {
            None
        } else {
            Commander::nearest_bridge(view, at.x, to.x)
        };
        let is_near = |inches: i32| enemy.is_some_and(|enemy| enemy.is_within(inches * INCH, at));
        let to = match ground.route(at, to, bridge).iter().find(|&&next| next != at) {
            Some(&next) if !view.now.is_asleep && !view.is_vehicle(team) && is_near(36) => {
                self.by_cover(view, teams, next, goal).unwrap_or(to)
            }
            _ => to,
        };
        let Some(to) = self.aside(view, team, to).filter(|&to| !at.is_within(INCH / 2, to)) else {
            return none;
        };
        let to = self.round_mines(view, at, to);
        let target = if let Action::Fire(target) = shot.order.action { Some(target) } else { None };
        let pace = self.pace(view, teams, to, shot.value, is_near(self.doctrine().march.run_beyond.0));
        let fires = pace == Pace::Firing;
        let without_boat = !ours.carrying.has(team) || goal != Goal::Water;
        let action = Action::Move(March { pace, to, bridge, target: target.filter(|_| fires), without_boat });
        let value = match goal {
            Goal::Rear => self.doctrine().defence.retire.0 * POINT,
            // Rounding up to an odd number keeps it above 0.
            _ if fires => halved_if(!view.is_vehicle(team), (urge + shot.value).min(urge * 2)) | 1,
            _ => urge,
        };
        // Those in front go first.
        Idea::new(teams, action, value + i32::from(value > 0) * view.depth(at) / INCH, Reason::Bound(goal))
    }

    /// The nearest place beside a point that has room, if they are near enough for that to matter.
    #[inline(always)]
    fn aside(&self, view: View, team: Team, to: Point) -> Option<Point> {
        let at = view.ours().at(team);
        let ground = &view.board.ground;
        if !at.is_within(2 * BOUND, to) || view.has_room(team, to) {
            return Some(to);
        }
        let step = (view.board.command.room.0 + INCH / 2)
            * if at.x == to.x { self.first_way() } else { (at.x - to.x).signum() };
        let places = [1, -1, 2, -2].into_iter().map(|steps| to + Point::new(steps * step, 0));
        places
            .filter(|&place| ground.table.holds(place) && ground.bank_of(place).is_some())
            .find(|&place| view.has_room(team, place))
    }

    #[inline(always)]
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

    #[inline]
    fn assault(&self, view: View, teams: Teams, enemy: Team) -> Option<Idea> {
        let doctrine = self.doctrine();
        let ground = &view.board.ground;
        let team = teams.lead();
        let at = view.ours().at(team);
        let to = view.theirs().at(enemy);
        let reach = view.board.close_combat.within.0 + doctrine.march.assault_reach.0 * INCH;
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
    #[inline(always)]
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
        for shelters in &self.survey.shelters {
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
    #[inline(always)]
    pub(super) fn is_vacant(view: View, team: Team, from: Point, place: Point) -> bool {
        view.board.ground.bank_of(place) == view.board.ground.bank_of(from)
            && view.has_room(team, place)
            && view.at_grips(place).is_empty()
    }

    /// A senior leader goes to the team of his that is most shaken and near.
    pub(super) fn walk(&self, view: View, leader: Leader) -> Option<Idea> {
        let ours = view.ours();
        let at = view.ours().leader_at(leader);
        let teams =
            (view.army().leaders[leader].commands & view.army().squads & ours.on_table()) - ours.afloat;
        let need = |team: Team| {
            i32::from(ours.teams[team].shock) * 3 * INCH + i32::from(ours.teams[team].sees.any()) * BOUND
                - ours.at(team).distance(at)
        };
        let (team, _) = teams.when(view.army().seniors.has(leader)).best(need)?;
        let to = Some(ours.at(team)).filter(|_| ours.leaders[leader].with != Some(team))?;
        let bridge = Commander::nearest_bridge(view, at.x, to.x);
        Some(Idea::new(Teams::NONE, Action::Walk { to, bridge }, 1, Reason::Join))
    }
}
