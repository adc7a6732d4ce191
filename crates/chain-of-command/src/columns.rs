//! The metrics of a playout: their names, their bounds, and where each is read.

use super::board::{ATTACKER, Board, DEFENDER};
use super::event::Alarm;
use super::spec::Spec;
use super::state::State;
use sandtable_core::{Gloss, Metric, Side};

/// A metric.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Column {
    Phases,
    ReachedCap,
    Morale(Side),
    DawnPhase,
    AlarmPhase,
    /// 0 with no alarm, and else from 1 in the order of [`Alarm`].
    AlarmCause,
    AlarmBy(usize),
    AcrossAtAlarm,
    Recycled,
    BoatsSunk,
}

impl Column {
    /// Those that a scenario could have no use for are left out.
    pub fn all(spec: &Spec) -> Vec<Column> {
        let mut all = vec![Column::Phases];
        all.extend(spec.victory.is_none().then_some(Column::ReachedCap));
        all.extend(Side::BOTH.map(Column::Morale));
        if spec.night.surprise {
            all.extend([Column::DawnPhase, Column::AlarmPhase, Column::AlarmCause]);
            all.extend((0..Alarm::IDS.len()).map(Column::AlarmBy).chain([Column::AcrossAtAlarm]));
        }
        all.push(Column::Recycled);
        all.extend(spec.river.is_some().then_some(Column::BoatsSunk));
        all
    }

    pub fn read(self, now: &State) -> i32 {
        let counts = &now.counts;
        let cause = counts.alarm.map_or(0, |cause| cause as i32 + 1);
        match self {
            Column::Phases => now.phase.into(),
            Column::ReachedCap => now.beaten.is_none().into(),
            Column::Morale(side) => now.sides[side].morale,
            Column::DawnPhase => counts.dawn_phase.unwrap_or(now.phase).into(),
            Column::AlarmPhase => counts.alarm_phase.unwrap_or(now.phase).into(),
            Column::AlarmCause => cause,
            Column::AlarmBy(at) => (cause == at as i32 + 1).into(),
            Column::AcrossAtAlarm => counts.across_at_alarm as i32,
            Column::Recycled => counts.recycled,
            Column::BoatsSunk => counts.boats_sunk,
        }
    }

    pub fn metric(self, board: &Board) -> Metric {
        let phases = i32::from(board.limits.phases.0);
        let turns = i32::from(board.limits.turns.0);
        let sections = |side: Side| board.armies[side].firsts.len() as i32;
        let (id, most) = match self {
            Column::Phases => ("phases".into(), phases),
            Column::ReachedCap => ("reached_cap".into(), 1),
            Column::Morale(side) => (format!("{}_morale", board.armies[side].id), board.armies[side].morale),
            Column::DawnPhase => ("dawn_phase".into(), phases),
            Column::AlarmPhase => ("alarm_phase".into(), phases),
            Column::AlarmCause => ("alarm_cause".into(), Alarm::IDS.len() as i32),
            Column::AlarmBy(at) => (format!("alarm_by_{}", Alarm::IDS[at]), 1),
            Column::AcrossAtAlarm => ("squads_across_at_alarm".into(), sections(ATTACKER)),
            Column::Recycled => ("squads_recycled".into(), (sections(ATTACKER) + sections(DEFENDER)) * turns),
            // Survivors who swim back can be sunk again, but each time has cost them a phase.
            Column::BoatsSunk => ("boats_sunk".into(), i32::from(board.boats.count.0) * phases),
        };
        Metric { id, least: 0, most, vp_source: None }
    }

    pub fn gloss(self, board: &Board) -> Gloss {
        let title = match self {
            Column::Phases => "Phases played".into(),
            Column::ReachedCap => "Cut off unfinished".into(),
            Column::Morale(side) => format!("{} Force Morale at the end", board.armies[side].name),
            Column::DawnPhase => "Phases played before dawn".into(),
            Column::AlarmPhase => "Phases played up to the alarm".into(),
            Column::AlarmCause => "What raised the alarm".into(),
            Column::AlarmBy(at) => format!("Alarm raised by {}", Alarm::NAMES[at]),
            Column::AcrossAtAlarm => "Squads across the river at the alarm".into(),
            Column::Recycled => "Lost squads that came back".into(),
            Column::BoatsSunk => "Boats sunk".into(),
        };
        let meanings = match self {
            Column::AlarmCause => [&["no alarm"], &Alarm::NAMES[..]].concat(),
            _ => Vec::new(),
        };
        let codes = (0..).zip(meanings.into_iter().map(String::from)).collect();
        Gloss { metric: self.metric(board).id, title, codes }
    }
}
