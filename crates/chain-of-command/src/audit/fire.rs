//! Sight, fire and close combat, and what they do to men and leaders.

use super::{Auditor, Boat, Counter, Officer, Pool, Whereabouts, distance};
use crate::board::{Leader, Team, Teams};
use crate::event::{Cause, Event, Happening, Manner, Nerve, Volley, Wound};
use crate::spec::{Cover, Role, Weapon};
use sandtable_core::{Check, Side, ensure};
use sandtable_geometry::Id;
use sandtable_geometry::plane::Point;

#[derive(Default)]
pub(crate) struct Combat {
    /// Scored, and not yet taken.
    pub hits: u32,
    /// That each side may yet lose to this action.
    kills: [u32; 2],
    /// `None` for a blast, against which there is no cover.
    volley: Option<Volley>,
    pub burning: Vec<usize>,
    last_cause: Option<Cause>,
    /// Something is pinning teams whatever their shock.
    is_barrage: bool,
}

impl Auditor<'_> {
    /// It gives the benefit of a tick's doubt.
    pub(super) fn is_clear(&self, a: Point, b: Point) -> bool {
        let ground = &self.board.ground;
        (0..ground.table.kinds.len()).all(|piece| {
            let Some(depth) = ground.terrain(Some(piece)).sight_depth else { return true };
            let rect = ground.table.layers.rect(piece);
            rect.chord(a, b) <= f64::from(depth.0 * (i32::from(rect.holds(a)) + i32::from(rect.holds(b))) + 1)
        })
    }

    pub(super) fn sees(&self, side: Side, team: Team, enemy: Team) -> Result<bool, String> {
        let from = self.at(side, team)?;
        let to = self.at(side.enemy(), enemy)?;
        Ok(distance(from, to) <= self.night.visibility(self.board).into() && self.is_clear(from, to))
    }

    fn may_fire(&mut self, side: Side, team: Team, target: Team, manner: Manner) -> Check {
        let army = &self.board.armies[side];
        let counter = self.forces[side].teams[team];
        let is_spotted = || {
            army.mortars.has(team)
                && army.all.iter().any(|friend| self.sees(side, friend, target) == Ok(true))
        };
        ensure(self.sees(side, team, target)? || is_spotted(), "a team fires at what it cannot see")?;
        ensure(
            !self.sleeps(side) && counter.boat != Boat::Afloat && counter.nerve != Some(Nerve::Broken),
            "a team fires that may not",
        )?;
        if manner == Manner::Overwatch {
            let step = self.at(side.enemy(), target)? - self.at(side, team)?;
            let angle = |facing: Point| {
                f64::from(facing.cross(step)).atan2(facing.dot(step).into()).abs().to_degrees()
            };
            ensure(
                !counter.has_acted && counter.watch.is_some_and(|facing| angle(facing) < 45.001),
                "a team fires from overwatch that may not",
            )?;
            self.forces[side].teams[team].has_acted = true;
        }
        Ok(())
    }

    /// The most dice that men could have. A leader's own weapon counts unless he is out, or has given orders.
    fn dice(&self, side: Side, teams: Teams, target: Team, manner: Manner) -> Result<u32, String> {
        let army = &self.board.armies[side];
        let force = &self.forces[side];
        let mut dice = 0;
        let mut shock = 0;
        for team in teams {
            let info = &army.teams[team];
            let counter = force.teams[team];
            let range = distance(self.at(side, team)?, self.at(side.enemy(), target)?);
            let each = |weapon: &Weapon| {
                if range <= weapon.close.0.into() {
                    u32::from(weapon.dice.0)
                } else if weapon.range.is_none_or(|most| range <= most.0.into()) {
                    weapon.far_dice.unwrap_or(weapon.dice).0.into()
                } else {
                    0
                }
            };
            if army.vehicles.has(team) {
                return Ok(each(&info.weapon).max(each(&info.arm)));
            }
            let is_short = counter.men == 1 && info.crew > 1;
            let leaders = (0..army.leaders.len()).map(Leader::new).filter(|&leader| {
                let officer = force.leaders[leader];
                officer.with == Some(team) && !officer.is_stunned && !officer.has_acted
            });
            let arms = u32::from(counter.men.saturating_sub(info.crew)) * each(&info.arm)
                + leaders.map(|leader| each(&army.leaders[leader].weapon)).sum::<u32>();
            let missing = if is_short { info.weapon.short_handed.0.into() } else { 0 };
            dice += each(&info.weapon).saturating_sub(missing);
            if !info.weapon.explosive {
                dice += arms;
            }
            shock += counter.shock;
        }
        let halvings = u32::from(manner == Manner::Moving)
            + u32::from(teams.iter().any(|team| force.teams[team].nerve.is_some()));
        Ok(dice.saturating_sub(shock / self.board.fire.shock_per_die.0 as u32) >> halvings)
    }

    /// The best that a team could have.
    fn cover(&self, side: Side, team: Team) -> Result<Cover, String> {
        let ground = &self.board.ground;
        let counter = self.forces[side].teams[team];
        let at = self.at(side, team)?;
        let piece = (0..ground.table.kinds.len()).rfind(|&piece| ground.table.layers.rect(piece).holds(at));
        let is_bare =
            ground.bank_of(at).is_none() || piece.is_some_and(|piece| self.combat.burning.contains(&piece));
        let terrain = ground.terrain(piece);
        let is_down = counter.boat != Boat::Afloat && (counter.is_tactical || counter.nerve.is_some());
        let cover = if is_bare { Cover::Open } else { terrain.cover }.shifted(is_down.into());
        Ok(self.combat.volley.map_or(Cover::Open, |volley| {
            cover.shifted(-i32::from(volley.explosive && !(volley.mortar && terrain.is_building)))
        }))
    }

    pub(super) fn check_fire(&mut self, side: Side, event: Event) -> Check {
        let board = self.board;
        let army = &self.board.armies[side];
        match event {
            Event::Rolled { .. } | Event::Activated { .. } => {
                self.combat.kills = [0; 2];
                self.combat.is_barrage = false;
            }
            Event::Happened(Happening::Fire(piece)) => self.combat.burning.extend(piece),
            Event::Happened(Happening::Barrage(_)) => self.combat.is_barrage = true,
            Event::Ordered(teams) => teams.iter().for_each(|team| self.forces[side].teams[team].watch = None),
            Event::Watching { teams, toward } => {
                self.forces[side].teams[teams.lead()].watch = Some(toward - self.at(side, teams.lead())?)
            }
            Event::Fired { teams, target, manner, volley, needs, hits } => {
                teams.iter().try_for_each(|team| self.may_fire(side, team, target, manner))?;
                let dice = u32::from(volley.dice[0]) + u32::from(volley.dice[1]);
                let most = self.dice(side, teams, target, manner)?;
                let is_exact = (teams & (army.vehicles | army.mortars)).is_empty() && most < 100;
                ensure(
                    u32::from(hits) <= dice && (dice == most || dice < most && !is_exact),
                    "a volley has the wrong dice",
                )?;
                let charted = [board.fire.close, board.fire.effective]
                    .map(|band| band.of(board.armies[side.enemy()].quality).0);
                ensure(
                    needs == charted || needs == charted.map(|needs| needs + 1),
                    "a volley needs the wrong roll",
                )?;
                self.combat.hits = hits.into();
                self.combat.volley = Some(volley);
            }
            Event::AimedAtArmour { team, target, manner, .. } => self.may_fire(side, team, target, manner)?,
            Event::Threw { team, target, .. } => {
                let range = distance(self.at(side, team)?, self.at(side.enemy(), target)?);
                ensure(range <= board.fire.grenade_range.0.into(), "a grenade is thrown too far")?;
                self.may_fire(side, team, target, Manner::Standing)?;
            }
            Event::Blast { hits, is_shelling, .. } => {
                self.combat.hits = hits.into();
                self.combat.volley =
                    is_shelling.then_some(Volley { explosive: true, mortar: true, dice: [0; 2] });
            }
            Event::Struck { team, cover, hits, kills, shock } => {
                self.combat.hits = self
                    .combat
                    .hits
                    .checked_sub(hits.into())
                    .ok_or("more hits are taken than were scored")?;
                ensure(
                    kills + shock <= hits && cover <= self.cover(side, team)?,
                    "hits are taken in the wrong cover, or do too much",
                )?;
                self.combat.kills[side] = kills.into();
                let counter = &mut self.forces[side].teams[team];
                counter.shock = (counter.shock + u32::from(shock)).min(255);
                counter.is_shaken = true;
            }
            Event::Melee { teams, dice, kills, .. } => {
                let near =
                    self.near(side.enemy(), self.at(side, teams[0].lead())?, board.close_combat.within.0);
                ensure(
                    teams[1].any() && teams[1].is_within(near) && kills[0] <= dice[0] && kills[1] <= dice[1],
                    "a close combat is out of reach, or kills too many",
                )?;
                self.combat.kills[side] = kills[1].into();
                self.combat.kills[side.enemy()] = kills[0].into();
            }
            Event::Pierced { target, dice, strikes, saves, .. } => {
                ensure(
                    strikes <= dice && saves <= army.teams[target].armour,
                    "a strike on armour has too many successes",
                )?;
                self.combat.kills[side] = (strikes > 0 && strikes >= saves).into();
            }
            _ => return self.check_effect(side, event),
        }
        Ok(())
    }

    fn check_effect(&mut self, side: Side, event: Event) -> Check {
        let army = &self.board.armies[side];
        let costs_morale = |role| role != Role::Sentry || self.board.rulings.sentries_cost_morale;
        let Pool { shock, figures } = match event {
            Event::Nerve { teams, .. } => self.pool(side, teams.lead())?,
            _ => Pool::default(),
        };
        let force = &mut self.forces[side];
        match event {
            Event::Shocked { teams, shock } => teams.iter().for_each(|team| {
                force.teams[team].shock = (force.teams[team].shock + u32::from(shock)).min(255)
            }),
            Event::Rallied(team) => {
                force.teams[team].shock =
                    force.teams[team].shock.checked_sub(1).ok_or("a team is rallied with no shock")?
            }
            Event::Transferred { from, to } => {
                force.teams[from].men =
                    force.teams[from].men.checked_sub(1).ok_or("a man comes from nowhere")?;
                force.teams[to].men += 1;
            }
            Event::Killed { team, men, cause } => {
                if !matches!(cause, Cause::Drowned | Cause::Rout | Cause::Withdrawn) {
                    self.combat.kills[side] =
                        self.combat.kills[side].checked_sub(men.into()).ok_or("men die with no kill")?;
                }
                let counter = &mut force.teams[team];
                ensure(
                    cause != Cause::Rout || counter.nerve == Some(Nerve::Broken) || army.vehicles.has(team),
                    "a team routs that is not broken",
                )?;
                counter.men = counter.men.checked_sub(men).ok_or("more men are lost than there were")?;
                force.lost += u32::from(men);
                self.combat.last_cause = Some(cause);
            }
            Event::LeaderHit { leader, wound, .. } => {
                if wound == Wound::Stunned {
                    force.leaders[leader].is_stunned = true;
                }
                force.setbacks += 1;
            }
            Event::LeaderGone { leader, cause } => {
                ensure(
                    std::mem::take(&mut force.leaders[leader]).is_on,
                    "a leader is lost who was not there",
                )?;
                let is_on_foot = (army.leaders[leader].section & army.vehicles).is_empty();
                force.lost += u32::from(is_on_foot);
                force.setbacks += u32::from(is_on_foot && cause == Cause::Rout);
            }
            Event::Gone(team) => {
                let is_empty = force.teams[team].men == 0
                    && force.leaders.iter().all(|Officer { with, .. }| *with != Some(team));
                ensure(is_empty, "a team goes with men still in it")?;
                force.teams[team] = Counter { whereabouts: Whereabouts::Lost, ..Counter::default() };
                let has_left = matches!(self.combat.last_cause, Some(Cause::Rout | Cause::Withdrawn))
                    && !army.vehicles.has(team);
                force.setbacks += u32::from(!has_left && costs_morale(army.teams[team].role));
            }
            Event::Nerve { teams, nerve } => {
                let was = force.teams[teams.lead()].nerve;
                let is_due = match nerve {
                    Nerve::Steady => shock <= figures,
                    Nerve::Pinned if was == Some(Nerve::Broken) => shock < 2 * figures,
                    Nerve::Pinned => shock > figures || self.combat.is_barrage,
                    Nerve::Broken => shock >= 2 * figures,
                };
                ensure(is_due, "a team's nerve does not follow its shock")?;
                teams.iter().for_each(|team| {
                    force.teams[team].nerve = Some(nerve).filter(|_| nerve != Nerve::Steady)
                });
                force.setbacks +=
                    u32::from(nerve == Nerve::Broken && costs_morale(army.teams[teams.lead()].role));
            }
            _ => {}
        }
        Ok(())
    }
}
