//! Where fire falls: the caller's error, and the deviation of the guns.

use crate::board::{Batteries, Board};
use crate::orders::{Call, Terms, Way};
use crate::spec::Band;
use crate::state::{CallerError, Mission};
use crate::view::View;
use sandtable_core::Dice;
use sandtable_geometry::plane::Point;

/// In metres, along the line of fire.
const GREATEST_SPREAD: i32 = 2000;

/// The standard deviations of fire on a point, east and north. Batteries that fire as one have those of the worst.
pub(super) fn spread(view: View, batteries: Batteries, way: Way, aim: Point) -> Point {
    let chart = &view.board().deviation;
    let own = |battery| {
        chart.along.of(view.band(battery, aim).unwrap_or(Band::Long)).0 * view.info(battery).spread / 100
    };
    let worst = batteries.iter().map(own).max().unwrap_or(0);
    let percent = match way {
        Way::Plan if !view.army().surveyed => chart.from_map.0,
        Way::Platoon => chart.platoon_call.0,
        _ if way.is_adjusted() => chart.adjusted.0,
        _ => 100,
    };
    let along = (worst * percent / 100).min(GREATEST_SPREAD);
    let across = along * chart.across.0 / 100;
    if view.is_from_flank(batteries.lead(), aim) {
        Point::new(along, across)
    } else {
        Point::new(across, along)
    }
}

/// A call that was accepted in the turn `called`, with its fall of shot rolled.
pub fn lay_mission(
    view: View,
    call: Call,
    Terms { way, delay }: Terms,
    called: u8,
    dice: &mut Dice,
) -> Mission {
    let board = view.board();
    // A point that has only been fired at blind is no better known the second time.
    let is_given =
        || view.army().registered.iter().any(|point| point.is_within(board.calls.same_point.0, call.aim));
    let is_blind = way == Way::Registered && !is_given() && !view.sees(call.caller, call.aim);
    let aimed = if is_blind { Way::Map } else { way };
    let is_spotted = view.needs_spotting(call.batteries, way, call.shell);
    let spotting_turns = u16::from(is_spotted && board.rulings.spotting_takes_a_turn);
    let mut mission = Mission {
        call,
        way,
        called,
        due: u16::from(called) + u16::from(delay) + spotting_turns,
        caller_error: match aimed {
            Way::Estimate => CallerError::Estimate(call.aim - view.ours().at(call.caller)),
            Way::Map | Way::Platoon => CallerError::Map,
            _ => CallerError::None,
        },
        spread: spread(view, call.batteries, aimed, call.aim),
        centre: call.aim,
        has_begun: false,
        is_spotted,
    };
    mission.roll_fall(board, dice);
    mission
}

impl Mission {
    /// The guns are laid on a point of the board, but their shells may fall off it.
    pub fn roll_fall(&mut self, board: &Board, dice: &mut Dice) {
        let chart = &board.deviation;
        let error = match self.caller_error {
            CallerError::None => Point::default(),
            CallerError::Map => board.normal_error(Point::new(chart.map.0, chart.map.0), dice),
            CallerError::Estimate(along) => {
                let across = Point::new(along.y, -along.x);
                let spread = Point::new(chart.estimate_across.0, chart.estimate_along.0);
                let thousandths = board.normal_error(spread, dice);
                along.scaled(thousandths.y, 1000) + across.scaled(thousandths.x, 1000)
            }
        };
        let laid = (self.call.aim + error).kept_on(board.ground.table.size);
        self.centre = laid + board.normal_error(self.spread, dice);
    }
}
