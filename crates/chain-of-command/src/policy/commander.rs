//! The heuristic player. He thinks of the best thing for each unit to do, and spends a hand's dice on the best of those.

use super::Policy;
use super::doctrine::Doctrine;
use super::heuristic::{Heuristic, POINT};
use super::reasons::Reason;
use crate::board::{Leader, Survey, Team, Teams};
use crate::event::Setback;
use crate::orders::{Action, Activation, Actor, Deed, Order, Pips, Provocation, Reaction};
use crate::view::View;
use arrayvec::ArrayVec;
use sandtable_core::{Dice, Lots};
use sandtable_geometry::Set;

/// What some teams would do with an activation. For a section in reserve, the action is only a placeholder.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Idea {
    pub order: Order,
    pub value: i32,
    pub reason: Reason,
}

impl Idea {
    #[inline]
    pub fn new(teams: Teams, action: Action, value: i32, reason: Reason) -> Idea {
        Idea { order: Order { teams, action }, value, reason }
    }

    #[inline]
    pub fn none(teams: Teams) -> Idea {
        Idea::new(teams, Action::Look, 0, Reason::None)
    }

    #[inline]
    pub fn improve(&mut self, other: Idea) {
        if other.value > self.value {
            *self = other;
        }
    }
}

/// One roll of a hand. No hand rolls twice in a phase.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Roll {
    phase: u16,
    hand: usize,
}

#[derive(Clone)]
pub(crate) struct Commander<'a> {
    pub heuristic: &'a Heuristic,
    pub survey: &'a Survey,
    /// The last that he has had ideas for.
    planned: Option<Roll>,
    /// For the hand in play.
    ideas: ArrayVec<Idea, 64>,
    /// That of the unit that has just been activated.
    chosen: Option<Idea>,
    pub reason: Reason,
    /// How far east the attack goes in, once that is decided.
    pub crossing: Option<i32>,
    /// How far east each section goes forward.
    pub lanes: [i32; 64],
    /// Those who give fire from their own bank, and do not cross.
    pub supporting: Teams,
    /// The attack has left its start line.
    pub is_launched: bool,
    /// Enough squads are by the river, or over it, for more to cross.
    pub wave_goes: bool,
    /// By jump-off point: the sections that have come on there.
    pub deployed: [i32; 64],
    /// For his ties, drawn at his first decision.
    lots: Option<Lots>,
    /// The last phase in which his men and the enemy's saw each other.
    pub last_contact: u16,
}

impl<'a> Commander<'a> {
    pub fn new(heuristic: &'a Heuristic, survey: &'a Survey) -> Commander<'a> {
        Commander {
            heuristic,
            survey,
            planned: None,
            ideas: ArrayVec::new(),
            chosen: None,
            reason: Reason::None,
            crossing: None,
            lanes: [0; 64],
            supporting: Teams::NONE,
            is_launched: false,
            wave_goes: false,
            deployed: [0; 64],
            lots: None,
            last_contact: 0,
        }
    }

    #[inline]
    pub fn doctrine(&self) -> &'a Doctrine {
        &self.heuristic.doctrine
    }

    /// The lot of a place or a point, from 0 to 255.
    #[inline]
    pub fn lot(&self, number: usize) -> i32 {
        self.lots.unwrap_or_default().of(number)
    }

    /// 1 if he looks east first in this game, and -1 if he looks west.
    #[inline]
    pub fn first_way(&self) -> i32 {
        1 - 2 * (self.lot(usize::MAX) / 128)
    }

    /// The best thing for teams that are together to do.
    fn think(&self, view: View, teams: Teams, may_move: bool) -> Idea {
        let ours = view.ours();
        let values = &self.doctrine().values;
        if view.now.sleeps(view.side) {
            return self.keep_watch(view, teams);
        }
        let mut best = Idea::none(teams);
        let shock = ours.shock(teams);
        if shock > 0 {
            let is_broken = (teams & ours.broken).any();
            let value = if is_broken { values.rescue.0 } else { values.rally.0 * shock.min(4) };
            best = Idea::new(teams, Action::Rally, value * POINT, Reason::Rally);
            if is_broken {
                return best;
            }
        }
        let shot = self.best_shot(view, teams);
        best.improve(shot);
        if may_move {
            best.improve(self.withdrawal(view, teams).unwrap_or_else(|| self.manoeuvre(view, teams, shot)));
        }
        if shot.value == 0 {
            best.improve(self.overwatch(view, teams));
        }
        best
    }

    /// The cheapest way to activate some teams: a die that shows the price before dice that add up to it.
    #[inline]
    fn actor(view: View, idea: &Idea, pips: Pips) -> Option<Actor> {
        let Order { teams, action } = idea.order;
        let ours = view.ours();
        let team = teams.lead();
        let is_arriving = teams.is_within(ours.reserve);
        let is_with_them = |leader: Leader| {
            view.is_ready(leader) && ours.leaders[leader].with.is_some_and(|with| teams.has(with))
        };
        let leader =
            view.info(team).leader.filter(|&leader| is_arriving || is_with_them(leader)).map(Actor::Leader);
        let needs_leader = matches!(action, Action::Rally | Action::Overwatch(_) | Action::CoveringFire(_));
        let section = (!needs_leader && view.acts_on_two(team)).then_some(Actor::Section(team));
        let can_split = !teams.has_several() || matches!(action, Action::Fire(_));
        let single = (!needs_leader && can_split && view.acts_on_one(team)).then_some(Actor::Team(team));
        let has = |face| pips.showing(face) > 0;
        let wants_leader = !is_arriving && ours.teams[team].shock > 0;
        let prefers_leader = wants_leader && leader.is_some() && has(3);
        if single.is_some() && has(1) && !teams.has_several() && !prefers_leader {
            single
        } else if leader.is_some() && has(3) && (wants_leader || section.is_none() || !has(2)) {
            leader
        } else if section.is_some() && pips.less(2).is_some() {
            section
        } else if single.is_some() && has(1) {
            single
        } else {
            leader.filter(|_| pips.less(3).is_some())
        }
    }

    /// Takes the best idea for teams among some.
    #[inline]
    fn take_best(&mut self, among: Teams) -> Option<Idea> {
        let mut best = None;
        let mut most = 0;
        for (at, idea) in self.ideas.iter().enumerate() {
            if idea.value > most && idea.order.teams.is_within(among) {
                best = Some(at);
                most = idea.value;
            }
        }
        best.map(|at| self.ideas.swap_remove(at))
    }

    /// An idea as it stands now, for one who has been activated, if it is still legal or another is.
    #[inline]
    fn confirm(&self, view: View, activation: Activation, idea: Idea) -> Option<Idea> {
        let fit = |mut idea: Idea| {
            let is_for_one = matches!(idea.order.action, Action::Overwatch(_) | Action::CoveringFire(_));
            if is_for_one || matches!(activation.actor, Actor::Team(_)) {
                idea.order.teams = Teams::only(idea.order.teams.lead());
            }
            (idea.value > 0 && idea.order.action != Action::Rally && view.may_order(activation, idea.order))
                .then_some(idea)
        };
        fit(idea).or_else(|| {
            let teams = idea.order.teams & view.ready();
            let teams = teams & view.ours().teams[teams.first()?].group;
            // Rallying is left to a leader's spare orders.
            let mut again = self.best_shot(view, teams);
            if idea.order.action != Action::Rally && !view.now.sleeps(view.side) {
                again = self.think(view, teams, !activation.has_arrived);
            }
            fit(again)
        })
    }

    /// Has an idea for each unit of a hand that has just rolled.
    fn plan(&mut self, view: View, hand: usize, pips: Pips) {
        self.ideas.clear();
        if pips == Pips::default() {
            return;
        }
        self.review(view);
        let ours = view.ours();
        let own = view.army().hands[hand].teams;
        let mut left = (own & ours.on_table()) - ours.activated;
        while let Some(team) = left.first() {
            let teams = ours.teams[team].group & left;
            left -= teams;
            let idea = self.think(view, teams, true);
            if idea.value > 0 {
                self.ideas.push(idea);
            }
        }
        let able = view.army().vehicles.when(view.may_drive_on())
            | (Teams::ALL - view.army().vehicles).when(view.may_enter(Set::ALL));
        for team in own & ours.reserve & view.army().firsts & able {
            let value = self.worth_deploying(view, team);
            self.ideas.push(Idea::new(view.info(team).mates, Action::Look, value, Reason::Deploy));
        }
    }

    /// The idea that a team was activated for, or a new one if another policy activated it.
    fn idea_for(&mut self, view: View, activation: Activation, team: Team) -> Option<Idea> {
        if let Some(idea) = self.chosen.take().filter(|idea| idea.order.teams.has(team)) {
            return Some(idea);
        }
        let is_alone = activation.actor == Actor::Team(team);
        let teams = if is_alone { Teams::only(team) } else { view.ours().teams[team].group } & view.ready();
        teams.any().then(|| {
            self.review(view);
            self.think(view, teams, !activation.has_arrived)
        })
    }

    fn give(&mut self, idea: Idea) -> Order {
        self.reason = idea.reason;
        idea.order
    }

    /// A leader keeps his last order for the idea that he was activated for, unless that is a move.
    fn lead(&mut self, view: View, activation: Activation, leader: Leader) -> Option<Order> {
        let reach = view.in_command(leader);
        let is_urgent = |idea: &Idea| {
            idea.order.action != Action::Rally
                && (activation.orders == 1 || matches!(idea.order.action, Action::Move(_)))
        };
        if activation.orders > 0 && !self.chosen.as_ref().is_some_and(is_urgent) {
            let is_senior = view.army().seniors.has(leader);
            let chore = self
                .chore(view, leader, reach)
                .filter(|chore| !is_senior || chore.value > 0 || self.ideas.is_empty());
            if let Some(chore) = chore.filter(|chore| view.may_order(activation, chore.order)) {
                return Some(self.give(chore));
            }
        }
        while let Some(idea) =
            self.chosen.take().or_else(|| self.take_best(reach.when(activation.orders > 0)))
        {
            if let Some(idea) = self.confirm(view, activation, idea) {
                return Some(self.give(idea));
            }
        }
        let chore = self.chore(view, leader, reach).filter(|chore| view.may_order(activation, chore.order));
        let last =
            chore.or_else(|| self.walk(view, leader).filter(|walk| view.may_order(activation, walk.order)));
        last.map(|idea| self.give(idea))
    }
}

impl Policy for Commander<'_> {
    fn start_playout(&mut self) {
        *self = Commander::new(self.heuristic, self.survey);
    }

    fn place_point(&mut self, view: View, dice: &mut Dice) -> i32 {
        self.lots.get_or_insert_with(|| Lots::draw(dice));
        self.reason = Reason::Crossing;
        self.edge_point(view, dice)
    }

    fn deed(&mut self, view: View, hand: usize, pips: Pips, dice: &mut Dice) -> Option<Deed> {
        self.lots.get_or_insert_with(|| Lots::draw(dice));
        let roll = Roll { phase: view.now.phase, hand };
        if self.planned.replace(roll) != Some(roll) {
            self.plan(view, hand, pips);
        }
        self.chosen = None;
        if pips.showing(4) > 0
            && let Some(deed) = self.use_senior(view, hand)
        {
            return Some(deed);
        }
        while let Some(idea) = self.take_best(Teams::ALL.when(pips.0[..3] != [0; 3])) {
            let teams = idea.order.teams;
            let ours = view.ours();
            if teams.is_within(ours.reserve - view.army().vehicles) && !view.may_enter(Set::ALL) {
                continue;
            }
            let Some(actor) = Commander::actor(view, &idea, pips) else { continue };
            if teams.is_within(ours.reserve) {
                let Some(arrival) = self.arrival(view, teams, dice) else { continue };
                self.reason = idea.reason;
                return Some(Deed::Deploy(actor, arrival));
            }
            let able = if idea.order.action == Action::Rally { ours.on_table() } else { view.ready() };
            if teams.is_within(able) {
                self.chosen = Some(idea);
                self.reason = Reason::None;
                return Some(Deed::Activate(actor));
            }
        }
        self.housekeeping(view, hand)
    }

    fn order(&mut self, view: View, activation: Activation, _: &mut Dice) -> Option<Order> {
        let fresh = view.arriving(activation.actor) & view.ready();
        if activation.has_arrived && fresh.any() {
            self.chosen = Some(self.think(view, fresh, false));
        }
        match activation.actor {
            Actor::Leader(leader) => self.lead(view, activation, leader),
            Actor::Team(team) | Actor::Section(team) => {
                let idea = self.idea_for(view, activation, team)?;
                self.confirm(view, activation, idea).map(|idea| self.give(idea))
            }
        }
    }

    fn react(&mut self, view: View, provocation: Provocation, _: &mut Dice) -> Option<Reaction> {
        let (reaction, reason) = self.answer(view, provocation)?;
        self.reason = reason;
        view.may_react(provocation, reaction).then_some(reaction)
    }

    fn skips_roll(&mut self, view: View, setback: Setback, _: &mut Dice) -> bool {
        let losses = view.morale_losses(setback);
        let sixths = losses.iter().sum();
        let [.., on_a_six] = losses;
        self.reason = Reason::Skip { sixths };
        sixths >= self.doctrine().chain.skip_roll.0 || view.morale() <= on_a_six
    }

    fn explain(&self, view: View) -> Option<String> {
        self.reason.text(view)
    }
}
