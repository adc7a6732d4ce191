//! Phases and turns, command dice, entry, and Force Morale.

use super::{Auditor, Counter, Officer, Whereabouts, distance};
use crate::board::Teams;
use crate::event::{Event, Happening, Nerve, Purchase};
use crate::orders::{Actor, Arrival};
use crate::spec::{UnitLimit, VehicleLimit};
use sandtable_core::{Check, Side, ensure};
use sandtable_geometry::plane::Point;

#[derive(Default)]
pub(crate) struct Clock {
    pub phase: u16,
    pub turn: u16,
    pub phasing: Side,
    /// The hands that have rolled two sixes in this phase, and those that did in the last.
    pub doubles: Vec<usize>,
    last_doubles: Vec<usize>,
    hand: usize,
    /// The total of the hand's dice that are unspent.
    pips: u32,
    /// The orders that are left to whoever was last activated, or has interrupted.
    orders: u8,
    turn_ends: bool,
    /// The points that units have entered by in this phase.
    entries: Vec<Option<usize>>,
    /// When each side's last vehicle entered.
    vehicle_phases: [Option<u16>; 2],
    vehicle_turns: [Option<u16>; 2],
    last_purchase: Option<Purchase>,
}

impl Auditor<'_> {
    pub(super) fn check_command(&mut self, side: Side, event: Event) -> Check {
        let board = self.board;
        let army = &self.board.armies[side];
        let clock = &mut self.clock;
        let force = &mut self.forces[side];
        match event {
            Event::Turn(turn) => {
                ensure(turn == clock.turn + 1 && turn <= board.limits.turns.0, "a turn is out of order")?;
                clock.turn = turn;
                let broken = self
                    .forces
                    .iter()
                    .flat_map(|force| &force.teams)
                    .any(|team| team.nerve == Some(Nerve::Broken));
                ensure(!broken, "a broken team outlasts the turn")?;
            }
            Event::TurnEnds { .. } => {
                ensure(std::mem::take(&mut clock.turn_ends), "a turn ends with no cause")?;
                for force in &mut self.forces {
                    for team in &mut force.teams {
                        team.is_tactical = false;
                        team.watch = None;
                    }
                    force.leaders.iter_mut().for_each(|leader| leader.is_stunned = false);
                }
            }
            Event::Phase(phase) => {
                let passes = clock.doubles.is_empty();
                ensure(
                    phase == clock.phase + 1 && self.beaten.is_none() && !clock.turn_ends,
                    "a phase is out of order",
                )?;
                ensure(phase == 1 || (side != clock.phasing) == passes, "the wrong side has the phase")?;
                clock.phase = phase;
                clock.phasing = side;
                clock.entries = Vec::new();
                clock.last_doubles = std::mem::take(&mut clock.doubles);
                for force in &mut self.forces {
                    force.teams.iter_mut().for_each(|team| team.has_acted = false);
                    force.leaders.iter_mut().for_each(|leader| leader.has_acted = false);
                }
            }
            Event::Rolled { hand, faces } => {
                let dice = army.dice.saturating_sub(board.morale.dice_lost.at(force.morale).0);
                ensure(
                    side == clock.phasing && faces.iter().sum::<u8>() == dice,
                    "a hand has the wrong dice",
                )?;
                let repeats = &clock.last_doubles;
                ensure(
                    repeats.is_empty() || repeats.contains(&hand) || board.rulings.whole_side_repeats,
                    "a hand rolls again without two sixes",
                )?;
                clock.doubles.extend((faces[5] >= 2).then_some(hand));
                clock.turn_ends = clock.turn_ends || faces[5] >= 3;
                clock.hand = hand;
                clock.pips = (1..=4).zip(faces).map(|(face, count)| face * u32::from(count)).sum();
                force.credit += i32::from(faces[4]) + i32::from(faces[5] >= 4) * board.command.points.0;
            }
            Event::Happened(Happening::Heartened) => force.morale = (force.morale + 1).min(army.morale),
            Event::Bought(purchase) => {
                force.credit -= board.command.points.0;
                ensure(force.credit >= 0, "a Chain of Command die is not paid for")?;
                clock.turn_ends = clock.turn_ends || purchase == Purchase::EndTurn;
                clock.last_purchase = Some(purchase);
                if purchase == Purchase::SkipRoll {
                    force.setbacks =
                        force.setbacks.checked_sub(1).ok_or("a roll is spared that was not due")?;
                }
            }
            Event::Activated { actor, pips } => {
                let (price, hand, orders) = match actor {
                    Actor::Team(team) => (1, army.teams[team].hand, 1),
                    Actor::Section(team) => (2, army.teams[team].hand, 1),
                    Actor::Leader(leader) => {
                        let info = &army.leaders[leader];
                        let officer = &mut force.leaders[leader];
                        ensure(
                            !(officer.is_stunned || officer.is_on && officer.has_acted),
                            "a leader acts twice, or while he is out",
                        )?;
                        officer.has_acted = true;
                        (if info.section.is_empty() { 4 } else { 3 }, info.hand, info.orders)
                    }
                };
                ensure(
                    side == clock.phasing && hand == clock.hand && pips == price,
                    "an activation has the wrong die",
                )?;
                clock.pips = clock.pips.checked_sub(price.into()).ok_or("an activation is not paid for")?;
                clock.orders = orders;
            }
            // A leader who failed to arrive has not acted.
            Event::Delayed { actor, roll } => {
                ensure(roll < board.command.arrives_on.0, "a unit is delayed by a good roll")?;
                if let Actor::Leader(leader) = actor {
                    force.leaders[leader].has_acted = false;
                }
            }
            Event::Ordered(teams) if side != clock.phasing => {
                ensure(
                    clock.last_purchase.take() == Some(Purchase::Interrupt),
                    "a team acts in the enemy's phase",
                )?;
                teams.iter().for_each(|team| force.teams[team].has_acted = true);
            }
            Event::Ordered(teams) => {
                clock.orders = clock.orders.checked_sub(1).ok_or("there are too many orders")?;
                for team in teams {
                    let counter = &mut force.teams[team];
                    ensure(!std::mem::replace(&mut counter.has_acted, true), "a team acts twice in a phase")?;
                    ensure(counter.nerve != Some(Nerve::Broken), "a broken team acts")?;
                }
            }
            Event::Rallied(_) | Event::Transferred { .. } | Event::Threw { .. } => {
                clock.orders = clock
                    .orders
                    .checked_sub(1)
                    .filter(|_| side == clock.phasing)
                    .ok_or("there are too many orders")?;
            }
            Event::Point { point, at } if clock.phase == 0 => {
                ensure(
                    army.points.get(point).map_or(at == board.home(side, at), |&given| at == given),
                    "a jump-off point is out of place",
                )?;
                force.points.push(Some(at));
            }
            Event::Point { point, at } => {
                let from = force
                    .points
                    .get_mut(point)
                    .and_then(|old| old.replace(at))
                    .ok_or("a lost jump-off point moves")?;
                let is_paid = clock.last_purchase.take() == Some(Purchase::MovePoint);
                ensure(
                    is_paid && distance(from, at) <= board.command.point_moves.0.into(),
                    "a jump-off point is out of place",
                )?;
            }
            Event::PointLost { point, captured } => {
                let at = force
                    .points
                    .get_mut(point)
                    .and_then(Option::take)
                    .ok_or("a jump-off point is lost twice")?;
                force.setbacks += u32::from(captured);
                let is_due = if captured {
                    self.near(side.enemy(), at, board.command.contact.0).any()
                } else {
                    self.forces[side].morale <= board.morale.point_lost_at.0
                };
                ensure(is_due, "a jump-off point is lost with no cause")?;
            }
            Event::Placed { teams, at, arrival } => self.place(side, teams, at, arrival)?,
            Event::Withdrew(team) => force.teams[team] = Counter::default(),
            Event::LeaderPlaced { leader, with, .. } => {
                force.leaders[leader] = Officer { with, is_on: true, ..force.leaders[leader] }
            }
            Event::Recycled { section, by_choice } => {
                force.setbacks += u32::from(by_choice);
                for team in section {
                    let was = std::mem::replace(&mut force.teams[team].whereabouts, Whereabouts::Returning);
                    ensure(
                        was == Whereabouts::Lost && army.recycled.has(team),
                        "a squad is recycled that may not be",
                    )?;
                }
            }
            Event::Returned(teams) => {
                ensure(clock.pips == 0, "a squad returns in the middle of a turn")?;
                for team in teams {
                    let was = std::mem::take(&mut force.teams[team].whereabouts);
                    ensure(was == Whereabouts::Returning, "a squad returns that was not recycled")?;
                }
            }
            Event::PhaseEnds => clock.pips = 0,
            Event::Setback { setback, roll, morale } => {
                force.setbacks = force.setbacks.checked_sub(1).ok_or("morale is rolled for no setback")?;
                force.morale = (force.morale - setback.losses(&board.morale.setbacks)[roll].0).max(0);
                ensure(
                    morale == force.morale && self.beaten.is_none(),
                    "Force Morale is not what the chart gives",
                )?;
                self.beaten = (morale == 0).then_some(side);
            }
            Event::Destroyed => {
                ensure(
                    army.all.iter().all(|team| force.teams[team].whereabouts == Whereabouts::Lost),
                    "a side with units left is destroyed",
                )?;
                force.morale = 0;
                self.beaten = Some(side);
            }
            _ => {}
        }
        Ok(())
    }

    fn place(&mut self, side: Side, teams: Teams, at: Point, arrival: Option<Arrival>) -> Check {
        let board = self.board;
        let army = &self.board.armies[side];
        ensure(self.clock.phase == 0 || !self.sleeps(side), "a unit comes on before the alarm")?;
        let is_open = |point: Point| {
            let enemies = self.near(side.enemy(), point, board.command.shut_within.0);
            enemies.iter().all(|enemy| self.forces[side.enemy()].teams[enemy].nerve == Some(Nerve::Broken))
        };
        let reach = f64::from(board.command.deploy_within.of(army.quality).0);
        let serves =
            |point: &Option<Point>| point.is_some_and(|point| is_open(point) && distance(point, at) <= reach);
        let points = &self.forces[side].points;
        let is_vehicle = (teams & army.vehicles).any();
        let is_in_place = match arrival {
            None if self.clock.phase == 0 => army.teams[teams.lead()].post == Some(at),
            None => points.iter().any(serves),
            Some(Arrival { point: Some(point), .. }) => points.get(point).is_some_and(serves),
            Some(_) => {
                at == board.home(side, at) && (is_vehicle || !points.iter().flatten().copied().any(is_open))
            }
        };
        let has_room = arrival.is_none() || self.near(side, at, board.command.room.0).is_empty();
        ensure(is_in_place && has_room, "a unit comes on where it may not")?;
        let clock = &mut self.clock;
        let is_within_limit = match arrival {
            None => true,
            Some(_) if is_vehicle => {
                let last_phase = clock.vehicle_phases[side].replace(clock.phase);
                let last_turn = clock.vehicle_turns[side].replace(clock.turn);
                match army.one_vehicle_per {
                    VehicleLimit::Unlimited => true,
                    VehicleLimit::Phase => last_phase != Some(clock.phase),
                    VehicleLimit::Turn => last_turn != Some(clock.turn),
                }
            }
            Some(Arrival { point, .. }) => {
                let limit = army.one_unit_per;
                let is_first = clock.entries.iter().all(|&other| limit == UnitLimit::Point && other != point);
                clock.entries.push(point);
                is_first || limit == UnitLimit::Unlimited
            }
        };
        ensure(is_within_limit, "more units enter than the limit")?;
        for team in teams {
            let counter = &mut self.forces[side].teams[team];
            ensure(counter.whereabouts == Whereabouts::Reserve, "a unit comes on that is not in reserve")?;
            *counter =
                Counter { whereabouts: Whereabouts::At(at), men: army.teams[team].men, ..Counter::default() };
        }
        Ok(())
    }
}
