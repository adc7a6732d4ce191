//! An officer who draws orders at random, and gives those that are legal.

use super::Policy;
use crate::board::{Batteries, Battery, Unit};
use crate::orders::{Aim, Call, Line, Order};
use crate::spec::{Band, Shell};
use crate::view::View;
use sandtable_core::Dice;
use sandtable_geometry::plane::Point;

const SHELLS: [Shell; 6] = [
    Shell::HighExplosive,
    Shell::HighExplosive,
    Shell::HighExplosive,
    Shell::Airburst,
    Shell::Smoke,
    Shell::WhitePhosphorus,
];

#[derive(Clone)]
pub struct Random;

fn order(view: View, dice: &mut Dice) -> Option<Order> {
    let battery = view.ready().pick(dice)?;
    Some(match dice.below(40) {
        0 => Order::Displace(battery, dice.pick(&Band::ALL)?),
        1 => Order::Send(view.army().troops.eyes().pick(dice)?, view.table().anywhere(dice)),
        _ => Order::Call(Call {
            batteries: Batteries::only(battery) | view.ready().filter(|_| dice.chance(5)),
            caller: view.info(battery).eyes.or(view.callers().pick(dice))?,
            aim: view.table().anywhere(dice),
            shell: dice.pick(&SHELLS)?,
            converged: dice.chance(20),
            turns: 1 + dice.below(3) as u8,
        }),
    })
}

fn line(view: View, dice: &mut Dice) -> Option<Line> {
    let objective = |dice: &mut Dice| {
        (dice.chance(20) && !view.objectives().is_empty())
            .then(|| dice.below(view.objectives().len() as u32) as u8)
    };
    Some(Line {
        batteries: Batteries::only(view.batteries().pick(dice)?),
        aim: if dice.chance(10) { Aim::Counterbattery } else { Aim::Point(view.table().anywhere(dice)) },
        turn: 1 + dice.below(view.last_turn().into()) as u8,
        turns: 1 + dice.below(4) as u8,
        after: objective(dice),
        until: objective(dice),
        shell: dice.pick(&SHELLS)?,
        converged: dice.chance(20),
    })
}

impl Policy for Random {
    fn line_up(&mut self, _: View, _: Point, line: &mut [Unit], dice: &mut Dice) {
        for last in 1..line.len() {
            line.swap(last, dice.below(last as u32 + 1) as usize);
        }
    }

    fn band(&mut self, _: View, _: Battery, dice: &mut Dice) -> Band {
        Band::ALL[dice.below(3) as usize]
    }

    fn post(&mut self, view: View, _: Unit, dice: &mut Dice) -> Point {
        view.start_zone().anywhere(dice)
    }

    fn plot(&mut self, view: View, dice: &mut Dice) -> Option<Line> {
        let tries = if dice.chance(5) { 0 } else { 8 };
        (0..tries).find_map(|_| line(view, dice).filter(|&line| view.may_plot(line)))
    }

    fn order(&mut self, view: View, dice: &mut Dice) -> Option<Order> {
        (0..2).find_map(|_| order(view, dice).filter(|&order| view.may_order(order)))
    }

    fn replies(&mut self, _: View, able: Batteries, _: u32, dice: &mut Dice) -> Batteries {
        able.filter(|_| dice.chance(20))
    }
}
