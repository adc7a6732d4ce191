//! The fire that is to come, and what it is aimed by: the tables `calls`, `aims`, `plan` and `reports`.

use super::{Checker, bounded, forbid};
use crate::board::{Batteries, Unit};
use crate::orders::{Aim, Call, Line, Way};
use crate::position::spec::{AimEntry, CallEntry, LineEntry, ReportEntry};
use crate::position::{AimPosition, CallPosition, CampPosition};
use crate::spec::{Method, Shell};
use crate::state::{Camp, Plotted, Report};
use sandtable_core::{Diagnostics, Side};
use sandtable_geometry::Id;
use sandtable_geometry::plane::Point;
use sandtable_input::{At, Keyed, Name, Place, Result, find};

/// The most turns between a call and its fire: the longest delay that a chart can give, and a spotting round.
const LONGEST_WAIT: u16 = 31;

/// What a call or a line asks of its batteries.
struct Task {
    batteries: Batteries,
    aim: Point,
    shell: Shell,
    converged: bool,
}

impl Checker<'_> {
    fn check_task(&self, side: Side, task: Task, camp: &CampPosition, place: &Place) -> Result<()> {
        let guns = &self.board.armies[side].guns;
        let has_shell =
            task.batteries.iter().all(|battery| self.board.has_shell(&guns.batteries[battery], task.shell));
        place.require(has_shell, "these batteries do not all have this shell")?;
        place.require(
            !task.converged || guns.may_converge(task.batteries),
            "these batteries cannot converge their fire",
        )?;
        let is_in_range = (task.batteries & guns.mortars).iter().all(|mortar| {
            let info = &guns.batteries[mortar];
            let distance = camp.batteries[mortar].distance.or(info.distance).unwrap_or(0);
            info.band_at(distance + self.board.range_from_edge(info, task.aim)).is_some()
        });
        place.require(is_in_range, "this point is out of the mortars' range")
    }

    pub(super) fn calls(
        &self,
        table: &Keyed<CallEntry>,
        camps: &mut [CampPosition; 2],
        faults: &mut Diagnostics,
    ) -> Option<()> {
        faults.keep_all(table.values().map(|entry| self.add_call(entry, camps))).map(drop)
    }

    fn add_call(&self, entry: &At<CallEntry>, camps: &mut [CampPosition; 2]) -> Result<()> {
        let (side, batteries) = self.group(&entry.batteries)?;
        let camp = &mut camps[side];
        let place = &entry.batteries.place;
        entry.place.require(self.turn > 0, "no fire is called before turn 1")?;
        let is_ready = batteries.iter().all(|battery| !camp.batteries[battery].state.activity.is_shifting());
        place.require(is_ready, "a battery that is not `ready` has no call")?;
        let is_free = camp.calls.iter().all(|other| !other.call.batteries.meets(batteries));
        place.require(is_free, "a battery has one call at a time")?;
        let aim = self.point(&entry.at)?;
        let shell = entry.shell.unwrap_or_default();
        let converged = entry.converged.unwrap_or(false);
        self.check_task(side, Task { batteries, aim, shell, converged }, camp, &entry.place)?;
        let caller = self.caller(side, batteries, entry)?;
        let way = self.way(side, batteries, caller, entry)?;
        let longest_wait = if way == Way::Direct { 0 } else { LONGEST_WAIT };
        let due = entry.due.within(1, u16::from(self.turn) + longest_wait)?;
        let latest = due.min(self.turn.into()) as u8;
        camp.calls.push(CallPosition {
            call: Call {
                batteries,
                caller,
                aim,
                shell,
                converged,
                turns: entry.turns.map_or(1, |turns| turns.0),
            },
            way,
            called: bounded(&entry.called, 1, latest)?.unwrap_or(latest),
            due,
            fall: self.fall(&entry.falls)?,
        });
        Ok(())
    }

    fn caller(&self, side: Side, batteries: Batteries, entry: &CallEntry) -> Result<Unit> {
        let army = &self.board.armies[side];
        let lead = self.info(side, batteries.lead());
        let has_own_eyes = batteries.iter().any(|battery| self.info(side, battery).eyes.is_some());
        let place = &entry.batteries.place;
        place.require(
            !has_own_eyes || !batteries.has_several(),
            "a battery with its own observer or crew fires alone",
        )?;
        let may_be_called = has_own_eyes || batteries.iter().all(|battery| !army.guns.soviet.has(battery));
        place.require(may_be_called, "guns of the Soviet method fire only to plan, or direct")?;
        let Some(name) = &entry.caller else {
            return Ok(lead.eyes.or(army.troops.observers.first()).unwrap_or(army.troops.line.lead()));
        };
        let ids =
            army.troops.all().iter().map(|unit| &self.layout.units[self.board.number(side, unit)].label.id);
        let caller = Unit::new(name.among("unit of this side", ids)?);
        let is_platoon = lead.method == Method::American && army.troops.line.has(caller);
        let may_call =
            lead.eyes.map_or(is_platoon || army.troops.observers.has(caller), |eyes| eyes == caller);
        name.place.require(may_call, "this unit may not call these batteries")?;
        Ok(caller)
    }

    fn way(&self, side: Side, batteries: Batteries, caller: Unit, entry: &CallEntry) -> Result<Way> {
        let army = &self.board.armies[side];
        let first = match self.info(side, batteries.lead()).method {
            _ if batteries.meets(army.guns.direct) => Way::Direct,
            Method::German | Method::Soviet => Way::Estimate,
            Method::American if army.troops.line.has(caller) => Way::Platoon,
            Method::British | Method::American => Way::Map,
        };
        let Some(way) = &entry.way else { return Ok(first) };
        let is_adjusted = first != Way::Direct && matches!(way.value, Way::Correction | Way::Registered);
        way.place.require(
            way.value == first || is_adjusted,
            "this caller cannot call these batteries in this way",
        )?;
        Ok(way.value)
    }

    pub(super) fn aims(
        &self,
        table: &Keyed<AimEntry>,
        camps: &mut [CampPosition; 2],
        faults: &mut Diagnostics,
    ) -> Option<()> {
        let of_side = |side: Side| (0..self.board.armies[side].plan.len()).map(move |line| (side, line));
        let lines: Vec<(Side, usize)> = Side::BOTH.into_iter().flat_map(of_side).collect();
        let id = |&(side, line): &(Side, usize)| {
            let army = &self.board.armies[side];
            format!("{}_{}", army.label.id, army.plan_ids[line])
        };
        let added = table.iter().map(|(key, entry)| {
            let found = find("line of a plan", key, lines.iter().map(id));
            let (side, line) = lines[found.map_err(|error| error.or_at(&entry.place))?];
            if !matches!(self.board.armies[side].plan[line].aim, Aim::Force(_)) {
                forbid(
                    &entry.at,
                    "only a line that is aimed `on` a force has its point left to intelligence",
                )?;
            }
            let at = self.optional_point(&entry.at)?;
            camps[side].aims.push(AimPosition { line, at, fall: self.fall(&entry.falls)? });
            Ok(())
        });
        faults.keep_all(added).map(drop)
    }

    pub(super) fn plan(
        &self,
        table: &Keyed<LineEntry>,
        camps: &mut [CampPosition; 2],
        faults: &mut Diagnostics,
    ) -> Option<()> {
        faults.keep_all(table.values().map(|entry| self.add_line(entry, camps))).map(drop)
    }

    fn add_line(&self, entry: &At<LineEntry>, camps: &mut [CampPosition; 2]) -> Result<()> {
        let (side, batteries) = self.group(&entry.batteries)?;
        let army = &self.board.armies[side];
        entry.place.require(army.may_plan, "the scenario does not let this side's player add to its plan")?;
        let is_indirect = !batteries.meets(army.guns.direct);
        entry.batteries.place.require(is_indirect, "a gun that fires direct takes no part in a plan")?;
        let shell = entry.shell.unwrap_or_default();
        let converged = entry.converged.unwrap_or(false);
        let aim = match (self.optional_point(&entry.at)?, entry.counterbattery.unwrap_or(false)) {
            (Some(aim), false) => {
                self.check_task(side, Task { batteries, aim, shell, converged }, &camps[side], &entry.place)?;
                Aim::Point(aim)
            }
            (None, true) => Aim::Counterbattery,
            _ => return Err(entry.place.error("a line of a plan has one of `at` and `counterbattery`")),
        };
        let objective = |name: &Option<Name>| {
            let ids = self.layout.objectives.iter().map(|objective| &objective.id);
            name.as_ref().map(|name| name.among("objective", ids).map(|at| at as u8)).transpose()
        };
        let line = Line {
            after: objective(&entry.after)?,
            until: objective(&entry.until)?,
            shell,
            converged,
            ..Line::new(batteries, aim, entry.turn.0, entry.turns.0)
        };
        let lines = camps[side].own_lines.get_or_insert_default();
        lines.push(Plotted { line, fall: self.fall(&entry.falls)? });
        let too_many = format!("a plan may have at most {} lines, with the scenario's own", Line::MOST);
        entry.place.require(army.plan.len() + lines.len() <= Line::MOST, too_many)
    }

    pub(super) fn reports(
        &self,
        table: &Keyed<Vec<ReportEntry>>,
        camps: &mut [CampPosition; 2],
        faults: &mut Diagnostics,
    ) -> Option<()> {
        let report = |entry: &ReportEntry| {
            self.point(&entry.at).map(|at| Report { at, is_dug_in: entry.dug_in.unwrap_or(false) })
        };
        let added = table.iter().map(|(id, entries)| {
            let side = self.side(id, &entries.place)?;
            let most = Camp::most_reports(self.board, side);
            entries.place.require(
                entries.len() <= most,
                format!("this side's intelligence gives at most {most} reports"),
            )?;
            camps[side].reports = Some(Diagnostics::gather(entries.iter().map(report))?);
            Ok(())
        });
        faults.keep_all(added).map(drop)
    }
}
