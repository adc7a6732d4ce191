//! A fire plan, from the reports and a guess at when troops will be where.

use super::briefing::Briefing;
use crate::board::{Batteries, Battery, Force};
use crate::orders::{Aim, Line};
use crate::rules::Intelligence;
use crate::spec::{MOST_TURNS, Method, Shell};
use crate::view::View;
use arrayvec::ArrayVec;
use sandtable_geometry::plane::Point;

/// How near a route must pass to a report for it to matter, and an objective be to it for its fire to wait on that.
const NEAR: i32 = 350;

pub type Lines = ArrayVec<Line, { Line::MOST }>;
/// A defender has two for each report.
type Tasks = ArrayVec<Task, { 2 * Intelligence::MOST_REPORTS }>;

/// A point to be shelled, with the objectives that start and stop its fire.
#[derive(Clone, Copy)]
struct Task {
    aim: Point,
    /// The turn by which its fire should be over.
    end: i32,
    after: Option<u8>,
    until: Option<u8>,
}

/// When an objective is expected to fall.
#[derive(Clone, Copy)]
struct Capture {
    objective: u8,
    turn: i32,
}

/// When a force is expected to be so near to a point that fire on it must lift.
struct Arrival {
    turn: i32,
    /// The last on its way.
    capture: Option<Capture>,
}

/// The turns in which a battery has lines, a bit for each.
#[derive(Default)]
struct Timetable(u128);

impl Timetable {
    /// A line that waits for an objective has no turns of its own.
    fn of(line: &Line) -> u128 {
        if line.after.is_some() { 0 } else { ((1 << line.turns) - 1) << line.turn }
    }

    fn is_free_for(&self, line: &Line) -> bool {
        self.0 & Timetable::of(line) == 0
    }

    fn book(&mut self, line: &Line) {
        self.0 |= Timetable::of(line);
    }

    /// The turn after the last that is booked.
    fn first_free_turn(&self) -> u8 {
        ((u128::BITS - self.0.leading_zeros()) as u8).clamp(1, MOST_TURNS)
    }
}

/// `None` if the force's route does not pass the point.
fn arrival(briefing: &Briefing, view: View, force: &Force, point: Point) -> Option<Arrival> {
    let start = i32::from(force.starts.max(1));
    let mut gone = 0;
    let mut capture = None;
    for leg in force.route.windows(2) {
        let (along, across) = point.beside(leg[0], leg[1]);
        let length = leg[0].distance(leg[1]);
        if across <= NEAR && along <= length + NEAR / 2 {
            let to_lift = (gone + along - briefing.doctrine.plan.lift.0).max(0);
            return Some(Arrival { turn: start + to_lift / briefing.pace, capture });
        }
        gone += length;
        let reach = view.board().fight.objective_within.0;
        if let Some(passed) =
            view.objectives().iter().position(|objective| objective.at.is_within(reach, leg[1]))
        {
            capture = Some(Capture { objective: passed as u8, turn: start + gone / briefing.pace });
        }
    }
    None
}

/// An attacker shells a report until the first of his men come up to it.
fn attackers_task(briefing: &Briefing, view: View, aim: Point, nearest: Option<u8>) -> Option<Task> {
    let plan = &briefing.doctrine.plan;
    let troops = &view.army().troops;
    let on_foot = troops.forces.iter().filter(|force| (force.units - troops.vehicles).any());
    let first =
        on_foot.filter_map(|force| arrival(briefing, view, force, aim)).min_by_key(|arrival| arrival.turn)?;
    let capture = first.capture.filter(|capture| plan.phased && Some(capture.objective) != nearest);
    Some(Task {
        aim,
        end: (first.turn - capture.map_or(0, |capture| capture.turn)).max(plan.turns.0.into()),
        after: capture.map(|capture| capture.objective),
        until: nearest.filter(|&nearest| view.objectives()[usize::from(nearest)].at.is_within(NEAR, aim)),
    })
}

/// The enemy is expected to make straight for the objective, and is met half way and again just short of it.
fn defenders_tasks(briefing: &Briefing, from: Point, objective: Point) -> impl Iterator<Item = Task> {
    let plan = &briefing.doctrine.plan;
    let to_lift = from.distance(objective) - plan.lift.0;
    [to_lift / 2, to_lift].into_iter().filter(|&gone| gone > 0).map(move |gone| Task {
        aim: from.towards(objective, gone),
        end: 1 + gone / briefing.pace + i32::from(plan.turns.0) / 2,
        after: None,
        until: None,
    })
}

fn tasks(briefing: &Briefing, view: View) -> Tasks {
    let mut tasks = Tasks::new();
    for report in view.reports() {
        let numbered = (0u8..).zip(view.objectives());
        let nearest = numbered.min_by_key(|(_, objective)| objective.at.squared(report.at));
        let is_ours = nearest.is_some_and(|(number, _)| view.holder(number.into()) == Some(view.side()));
        let troops = &view.army().troops;
        // An enemy who is not dug in is expected to come on, unless it is for us to go to him.
        if !troops.advances() || is_ours && !report.is_dug_in {
            let posts = troops.forces.iter().map(|force| force.route[0]);
            let goal =
                nearest.map(|(_, objective)| objective.at).or(posts.min_by_key(|at| at.squared(report.at)));
            tasks.extend(goal.into_iter().flat_map(|goal| defenders_tasks(briefing, report.at, goal)));
        } else {
            tasks.extend(attackers_task(briefing, view, report.at, nearest.map(|(number, _)| number)));
        }
    }
    tasks
}

/// A plan as it is drawn up.
struct Draft {
    tasks: Tasks,
    /// The task with which the next battery starts.
    next: usize,
    lines: Lines,
}

impl Draft {
    /// A line for which no plan has room is left out.
    fn add(&mut self, line: Line) {
        _ = self.lines.try_push(line);
    }

    /// Gives a battery as many of the tasks as its time and its share of shells allow.
    fn employ(&mut self, briefing: &Briefing, view: View, battery: Battery) {
        let plan = &briefing.doctrine.plan;
        let info = view.info(battery);
        let batteries = Batteries::only(battery);
        let is_soviet = info.method == Method::Soviet;
        let is_rocket = view.army().guns.rockets.has(battery);
        let share = if is_soviet { 100 - plan.counterbattery.0.min(100) } else { plan.share.0.min(100) };
        let mut shells = i32::from(info.ammunition) * share / 100;
        let mut timetable = Timetable::default();
        for given in view.plan().filter(|line| line.batteries.has(battery) && line.aim != Aim::Counterbattery)
        {
            shells -= i32::from(given.turns);
            timetable.book(&given);
        }
        let ready = if info.arrives > 0 { i32::from(info.arrives) + i32::from(info.set_up) } else { 1 };
        let longest = if is_rocket { 1 } else { plan.turns.0.into() };
        let shell = if info.has_airburst { Shell::Airburst } else { Shell::HighExplosive };
        for at in self.next..self.next + self.tasks.len() {
            let Task { aim, end, after, until } = self.tasks[at % self.tasks.len()];
            let turns = shells.min(longest).min(end + 1 - ready);
            let turn = end + 1 - turns;
            if turns <= 0 || turn > view.last_turn().into() {
                continue;
            }
            let line = Line {
                after,
                until,
                shell,
                ..Line::new(batteries, Aim::Point(aim), turn as u8, turns as u8)
            };
            if timetable.is_free_for(&line) {
                timetable.book(&line);
                shells -= turns;
                self.next = (self.next + 1) % self.tasks.len();
                self.add(line);
            }
        }
        if is_soviet && !is_rocket && plan.counterbattery.0 > 0 {
            // They stand by once their own tasks are done, or else those would go short.
            let turn = timetable.first_free_turn();
            self.add(Line { shell, ..Line::new(batteries, Aim::Counterbattery, turn, view.last_turn()) });
        }
    }
}

/// Each battery takes its share of the tasks in turn. The last line comes first.
pub fn draw_up(briefing: &Briefing, view: View) -> Lines {
    let mut draft = Draft { tasks: tasks(briefing, view), next: 0, lines: Lines::new() };
    for gun in briefing.guns.iter().filter(|gun| !gun.is_direct) {
        draft.employ(briefing, view, gun.battery);
    }
    draft.lines.reverse();
    draft.lines
}
