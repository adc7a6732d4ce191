//! A player who draws deeds and orders at random, until one is legal.

use super::Policy;
use crate::board::{Team, Teams};
use crate::event::Setback;
use crate::orders::{
    Action, Activation, Actor, Arrival, Deed, March, Order, Pace, Pips, Provocation, Reaction,
};
use crate::view::View;
use sandtable_core::Dice;
use sandtable_geometry::plane::Point;

/// The draws after which he gives up, and passes.
const TRIES: usize = 12;

#[derive(Clone)]
pub(crate) struct Random;

fn anywhere(view: View, dice: &mut Dice) -> Point {
    let size = view.board.ground.table.size;
    Point::new(dice.below(size.x as u32) as i32, dice.below(size.y as u32) as i32)
}

/// One of our jump-off points, and a place near it.
fn near_point(view: View, reach: i32, dice: &mut Dice) -> Option<(usize, Point)> {
    let point = view.ours().kept.pick(dice)?;
    Some((point, view.ours().points[point].towards(anywhere(view, dice), dice.below(reach as u32) as i32)))
}

fn bridge(view: View, dice: &mut Dice) -> Option<usize> {
    let bridges = view.board.ground.river.as_ref()?.bridges.len();
    Some(dice.below(bridges as u32 + 1) as usize).filter(|&bridge| bridge < bridges)
}

fn action(view: View, team: Team, dice: &mut Dice) -> Option<Action> {
    let to = anywhere(view, dice);
    let target = view.targets(team).pick(dice);
    Some(match dice.below(16) {
        0..=3 => {
            let pace = dice.pick(&Pace::ALL)?;
            let target = target.filter(|_| dice.chance(50));
            Action::Move(March {
                pace,
                to,
                bridge: bridge(view, dice),
                target,
                without_boat: dice.chance(10),
            })
        }
        4..=6 => Action::Fire(target?),
        7 => Action::Launch,
        8 => Action::Row(to.x),
        9 => view.light_of(team).map_or(Action::Look, Action::Searchlight),
        10 => Action::Overwatch(to),
        11 => Action::CoveringFire(view.theirs().at(target?)),
        12 => Action::Grenade(target?),
        13 => Action::Rally,
        14 => Action::Transfer(view.ours().teams[team].group.pick(dice)?),
        _ => Action::Walk { to, bridge: bridge(view, dice) },
    })
}

fn deed(view: View, hand: usize, dice: &mut Dice) -> Option<Deed> {
    let army = view.army();
    let command = &view.board.command;
    let team = army.hands[hand].teams.pick(dice)?;
    let actor = match dice.below(200) {
        0 if dice.chance(10) => return Some(Deed::Recycle(team)),
        1 => {
            return near_point(view, view.board.boats.dump_within.0, dice)
                .map(|(point, at)| Deed::LeaveBoat { point, at });
        }
        2 => {
            return near_point(view, command.point_moves.0, dice)
                .map(|(point, to)| Deed::MovePoint { point, to });
        }
        3 => return Some(Deed::EndTurn),
        ..60 => Actor::Team(team),
        60..120 => Actor::Section(team),
        120..180 => Actor::Leader(view.info(team).leader?),
        _ => Actor::Leader(army.hands[hand].seniors.pick(dice)?),
    };
    let is_on = if let Actor::Leader(leader) = actor {
        view.ours().leaders_on.has(leader)
    } else {
        view.ours().on_table().has(team)
    };
    if is_on {
        return Some(Deed::Activate(actor));
    }
    let place = near_point(view, view.deploys_within(), dice).filter(|_| dice.chance(70));
    let with_boat = dice.chance(50);
    let at = place.map_or(view.board.home(view.side, anywhere(view, dice)), |(_, at)| at);
    Some(Deed::Deploy(actor, Arrival { point: place.map(|(point, _)| point), at, with_boat }))
}

impl Policy for Random {
    fn place_point(&mut self, view: View, dice: &mut Dice) -> i32 {
        anywhere(view, dice).x
    }

    fn deed(&mut self, view: View, hand: usize, pips: Pips, dice: &mut Dice) -> Option<Deed> {
        (0..TRIES).find_map(|_| deed(view, hand, dice).filter(|&deed| view.may_do(deed, hand, pips)))
    }

    fn order(&mut self, view: View, activation: Activation, dice: &mut Dice) -> Option<Order> {
        let mut draw = || {
            let team = match activation.actor {
                Actor::Team(team) | Actor::Section(team) => team,
                Actor::Leader(leader) => view.in_command(leader).pick(dice).unwrap_or_default(),
            };
            let teams = if dice.chance(70) { view.ours().teams[team].group } else { Teams::only(team) };
            Some(Order { teams, action: action(view, team, dice)? })
        };
        (0..TRIES).find_map(|_| draw().filter(|&order| view.may_order(activation, order)))
    }

    fn react(&mut self, view: View, provocation: Provocation, dice: &mut Dice) -> Option<Reaction> {
        let reaction = match dice.below(20) {
            0 => {
                let team = view.ours().on_table().pick(dice)?;
                Reaction::Interrupt(Order {
                    teams: view.ours().teams[team].group,
                    action: action(view, team, dice)?,
                })
            }
            1 => {
                let (point, at) = near_point(view, view.deploys_within(), dice)?;
                Reaction::Ambush { team: view.ours().reserve.pick(dice)?, point, at }
            }
            _ => Reaction::Overwatch(Teams::only(view.watchers(provocation.enemy).pick(dice)?)),
        };
        view.may_react(provocation, reaction).then_some(reaction)
    }

    fn skips_roll(&mut self, _: View, _: Setback, dice: &mut Dice) -> bool {
        dice.chance(50)
    }
}
