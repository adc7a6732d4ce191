//! A fire plan, from the reports and a guess at when troops will be where.

use super::study::Study;
use crate::board::{ATTACKER, Aim, Batteries, Line};
use crate::spec::Method;
use crate::view::View;
use arrayvec::ArrayVec;
use sandtable_geometry::plane::Point;

/// How near a route must pass to a report for it to matter, and an objective be to it for its fire to wait on that.
const NEAR: i32 = 350;

/// A point, the turn by which its fire should be over, and the objectives that start and stop it.
#[derive(Clone, Copy)]
struct Task {
    aim: Point,
    end: i32,
    after: Option<u8>,
    until: Option<u8>,
}

/// The turn in which the first of our men come to within some metres of a point, and an objective that they take on the way.
fn arrival(study: &Study, view: View, point: Point, short: i32) -> Option<(i32, Option<(u8, i32)>)> {
    let troops = &view.army().troops;
    let board = view.board();
    let pace = study.doctrine.plan.pace.0.max(1) * study.pace / 100 + 1;
    let on_foot = troops.forces.iter().filter(|force| (force.units - troops.vehicles).any());
    let each = on_foot.filter_map(|force| {
        let mut gone = 0;
        let mut taken = None;
        let start = i32::from(force.starts.max(1));
        for leg in force.route.windows(2) {
            let (along, across) = point.beside(leg[0], leg[1]);
            let length = leg[0].distance(leg[1]);
            if across <= NEAR && along <= length + NEAR / 2 {
                return Some((start + (gone + along - short).max(0) / pace, taken));
            }
            gone += length;
            let passed = board
                .objectives
                .iter()
                .position(|objective| objective.at.is_within(board.fight.objective_within.0, leg[1]));
            taken = passed.map(|objective| (objective as u8, start + gone / pace)).or(taken);
        }
        None
    });
    each.min_by_key(|&(turn, _)| turn)
}

fn tasks(study: &Study, view: View) -> ArrayVec<Task, 96> {
    let plan = &study.doctrine.plan;
    let objectives = &view.board().objectives;
    let mut tasks = ArrayVec::new();
    for report in &view.ours().reports {
        let Some((nearest, objective)) =
            (0..).zip(objectives).min_by_key(|(_, objective)| objective.at.squared(report.at))
        else {
            continue;
        };
        if view.side == ATTACKER {
            let Some((end, taken)) = arrival(study, view, report.at, plan.lift.0) else { continue };
            let (after, since) = taken
                .filter(|&(taken, _)| plan.phased && taken != nearest)
                .map_or((None, 0), |(taken, turn)| (Some(taken), turn));
            let until = objective.at.is_within(NEAR, report.at).then_some(nearest);
            tasks.push(Task { aim: report.at, end: (end - since).max(plan.turns.0.into()), after, until });
            continue;
        }
        // The enemy is expected to make straight for the objective, and is met half way and again just short of it.
        let whole = report.at.distance(objective.at);
        let pace = plan.pace.0.max(1) * study.pace / 100 + 1;
        for gone in [(whole - plan.lift.0) / 2, whole - plan.lift.0].into_iter().filter(|&gone| gone > 0) {
            tasks.push(Task {
                aim: report.at.towards(objective.at, gone),
                end: 1 + gone / pace + i32::from(plan.turns.0) / 2,
                after: None,
                until: None,
            });
        }
    }
    tasks
}

/// Each battery takes its share of the tasks in turn, as far as its time and its shells go. The last line comes first.
pub fn draw_up(study: &Study, view: View) -> ArrayVec<Line, { Line::MOST }> {
    let guns = &view.army().guns;
    let plan = &study.doctrine.plan;
    let tasks = tasks(study, view);
    let mut lines = ArrayVec::new();
    let mut next = 0;
    for battery in guns.all - guns.direct {
        let info = view.info(battery);
        let batteries = Batteries::only(battery);
        let given = view
            .ours()
            .plan
            .iter()
            .filter(|(line, _)| line.batteries.has(battery) && line.aim != Aim::Counterbattery);
        let turns_of = |turn: u8, turns: u8| ((1u128 << turns) - 1) << (turn % 128);
        let (used, mut busy) = given.fold((0, 0), |(used, busy), (line, _)| {
            (
                used + i32::from(line.turns),
                busy | turns_of(line.turn, line.turns * u8::from(line.after.is_none())),
            )
        });
        let is_soviet = info.method == Method::Soviet;
        let share = if is_soviet { 100 - plan.counterbattery.0.min(100) } else { plan.share.0.min(100) };
        let mut left = i32::from(info.ammunition) * share / 100 - used;
        let ready = if info.arrives > 0 { i32::from(info.arrives) + i32::from(info.set_up) } else { 1 };
        let shell = study.batteries[usize::from(battery.0)].0;
        let is_rocket = guns.rockets.has(battery);
        for task in tasks.iter().cycle().skip(next).take(tasks.len()) {
            let turns = left.min(if is_rocket { 1 } else { plan.turns.0.into() }).min(task.end + 1 - ready);
            let turn = task.end + 1 - turns;
            if turns <= 0
                || turn > view.board().turns.into()
                || task.after.is_none() && busy & turns_of(turn as u8, turns as u8) != 0
            {
                continue;
            }
            let line = Line {
                batteries,
                aim: Aim::Point(task.aim),
                turn: turn as u8,
                turns: turns as u8,
                after: task.after,
                until: task.until,
                shell,
                converged: false,
            };
            busy |= if task.after.is_none() { turns_of(line.turn, line.turns) } else { 0 };
            left = left - turns;
            next = (next + 1) % tasks.len();
            _ = lines.try_push(line);
        }
        if is_soviet && !is_rocket && plan.counterbattery.0 > 0 {
            // They stand by once their own tasks are done, or else those would go short.
            let turn = (128 - busy.leading_zeros()).clamp(1, 120) as u8;
            _ = lines.try_push(Line {
                batteries,
                aim: Aim::Counterbattery,
                turn,
                turns: view.board().turns,
                after: None,
                until: None,
                shell,
                converged: false,
            });
        }
    }
    lines.reverse();
    lines
}
