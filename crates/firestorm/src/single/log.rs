//! A single battle's events in words.

use super::Event;
use super::board::Battle;
use sandtable_core::{LogEntry, Observer, Record, Side};

pub(super) struct Log<'a> {
    pub(super) battle: &'a Battle,
    pub(super) record: &'a mut Record,
}

impl Log<'_> {
    fn entry(&self, kind: &'static str, side: Side, roll: u8, text: String) -> LogEntry {
        let side = Some(self.battle.sides[side].id.clone());
        LogEntry { turn: 1, kind, side, roll: Some(roll), text, depth: 1, ..LogEntry::default() }
    }

    fn total(&self, side: Side, roll: u8) -> LogEntry {
        let troops = &self.battle.troops[side];
        let units = troops.units.iter().map(|unit| format!(", {} {:+}", unit.class.id, unit.value));
        let modifier = (troops.modifier != 0).then(|| format!(", modifier {:+}", troops.modifier));
        let parts: String = units.chain(modifier).collect();
        let total = i32::from(roll) + troops.strength;
        let text = format!("{}: rolls {roll}{parts} = {total}", self.battle.sides[side].name);
        let units = troops.units.iter().map(|unit| unit.class.id.clone()).collect();
        LogEntry { units, ..self.entry("roll", side, roll, text) }
    }
}

impl Observer<Event> for Log<'_> {
    fn notice(&mut self, event: &Event) {
        let battle = self.battle;
        match *event {
            Event::Fought { rolls, .. } => {
                let text = format!("A battle in {} terrain", battle.charts.terrains[battle.terrain.index()]);
                self.record.entries.push(LogEntry { turn: 1, kind: "turn", text, ..LogEntry::default() });
                let totals = Side::BOTH.map(|side| self.total(side, rolls[side]));
                self.record.entries.extend(totals);
            }
            Event::Tested { side, unit, roll, needs, is_destroyed } => {
                let owner = &battle.sides[side].name;
                let class = &battle.troops[side].units[unit].class.id;
                let fate = if is_destroyed { "is destroyed" } else { "survives" };
                let text = format!("{owner}'s {class} rolls {roll} against {needs}+, and {fate}");
                let entry = self.entry(if is_destroyed { "loss" } else { "test" }, side, roll, text);
                let steps = is_destroyed.then_some(1);
                self.record.entries.push(LogEntry { units: vec![class.clone()], steps, ..entry });
            }
        }
    }
}
