//! The tables `batteries` and `ranged`.

use super::{Checker, bounded, forbid};
use crate::board::{Batteries, Battery, BatteryInfo};
use crate::position::spec::{BatteryEntry, BatteryWord, RangedEntry};
use crate::position::{BatteryPosition, CampPosition};
use crate::spec::GunType;
use crate::state::{Activity, BatteryState, Camp, RangedPoint};
use sandtable_core::{Diagnostics, Side};
use sandtable_input::position::unlisted;
use sandtable_input::{At, Keyed, Name, Place, Result, find};

impl Checker<'_> {
    fn all_batteries(&self) -> Vec<(Side, Battery)> {
        let of_side =
            |side: Side| self.board.armies[side].guns.all.iter().map(move |battery| (side, battery));
        Side::BOTH.into_iter().flat_map(of_side).collect()
    }

    pub(super) fn info(&self, side: Side, battery: Battery) -> &BatteryInfo {
        &self.board.armies[side].guns.batteries[battery]
    }

    fn find_battery(&self, id: &str, place: &Place) -> Result<(Side, Battery)> {
        let all = self.all_batteries();
        let ids =
            all.iter().map(|&(side, battery)| &self.layout.units[self.info(side, battery).number].label.id);
        Ok(all[find("battery", id, ids).map_err(|error| error.or_at(place))?])
    }

    pub(super) fn batteries(
        &self,
        table: &Keyed<BatteryEntry>,
        camps: &mut [CampPosition; 2],
        faults: &mut Diagnostics,
    ) -> Option<()> {
        let listed = faults.keep_all(table.iter().map(|(id, entry)| self.find_battery(id, &entry.place)))?;
        let mut missing = Vec::new();
        let mut checked = Vec::new();
        for (side, battery) in self.all_batteries() {
            let info = self.info(side, battery);
            let entry = listed.iter().position(|&other| other == (side, battery)).map(|at| &table[at].value);
            if entry.is_none() && self.turn >= info.arrives.max(1) {
                missing.push(info.number);
            }
            let state = (info.arrives > 0).then_some(BatteryWord::ToCome);
            let as_set_up = BatteryEntry { state, ..BatteryEntry::default() };
            checked.push(self.add_battery(side, battery, entry.unwrap_or(&as_set_up), &mut camps[side]));
        }
        let warning = unlisted(self.layout, self.stated_turn, missing.into_iter());
        faults.warn_of(
            warning.map(|warning| warning.help("list each under `batteries`, with its `ammunition`")),
        );
        faults.keep_all(checked).map(drop)
    }

    fn add_battery(
        &self,
        side: Side,
        battery: Battery,
        entry: &BatteryEntry,
        camp: &mut CampPosition,
    ) -> Result<()> {
        let info = self.info(side, battery);
        let usual = if info.arrives > self.turn { BatteryWord::ToCome } else { BatteryWord::Ready };
        let word = entry.state.unwrap_or(usual);
        let (activity, until) = self.activity(info, word, entry)?;
        if word != BatteryWord::Ready {
            forbid(&entry.last_aim, "a battery that is not `ready` has no aim to correct from")?;
        }
        let spent = spent(info, entry)?;
        let phosphorus = self.board.artillery.white_phosphorus.0;
        let phosphorus_spent = bounded(&entry.phosphorus_spent, 0, phosphorus.min(spent))?.unwrap_or(0);
        let reload = if info.kind == GunType::Rocket { self.board.reload } else { 0 };
        let state = BatteryState {
            activity,
            until,
            loaded: bounded(&entry.loaded, 0, u16::from(self.turn) + 1 + u16::from(reload))?.unwrap_or(0),
            ammunition: info.ammunition - spent,
            phosphorus: phosphorus - phosphorus_spent,
            last_aim: self.optional_point(&entry.last_aim)?,
            ..BatteryState::default()
        };
        if self.board.armies[side].guns.direct.has(battery) {
            forbid(&entry.distance, "a gun that fires direct is on the board, so it has no `distance`")?;
        }
        // A mortar's range is measured to each target, from its place behind the edge.
        let nearest = if info.kind == GunType::Mortar { 0 } else { info.ranges[0] };
        let distance = bounded(&entry.distance, nearest, info.ranges[3])?;
        camp.batteries.push(BatteryPosition { state, distance });
        camp.to_come |= Batteries::only(battery).when(word == BatteryWord::ToCome);
        // No battery fires twice in a turn, whatever a position says that it has left.
        camp.counts.rounds += info.rounds * i32::from(spent.min(self.turn));
        Ok(())
    }

    /// What a battery is doing, and the turn at whose start that is over.
    fn activity(
        &self,
        info: &BatteryInfo,
        word: BatteryWord,
        entry: &BatteryEntry,
    ) -> Result<(Activity, u16)> {
        let next_turn = u16::from(self.turn) + 1;
        let stage = |activity: Activity, turns: u8| -> Result<(Activity, u16)> {
            let latest = next_turn.max(u16::from(self.turn) + u16::from(turns));
            Ok((activity, bounded(&entry.until, next_turn, latest)?.unwrap_or(latest)))
        };
        let untimed = || {
            forbid(
                &entry.until,
                "only a battery that is `taking_down`, `on_the_road` or `setting_up` has an `until`",
            )
        };
        match word {
            BatteryWord::Ready => untimed().map(|()| (Activity::Waiting, 0)),
            BatteryWord::ToCome => {
                untimed().map(|()| (Activity::InTransit, next_turn.max(info.arrives.into())))
            }
            // One that is hit starts to take down in the next turn.
            BatteryWord::TakingDown => stage(Activity::TakingDown, info.take_down + 1),
            BatteryWord::OnTheRoad => stage(Activity::InTransit, self.board.artillery.moves_in.0),
            BatteryWord::SettingUp => stage(Activity::SettingUp, info.set_up),
        }
    }

    /// Some batteries of one side.
    pub(super) fn group(&self, names: &At<Vec<Name>>) -> Result<(Side, Batteries)> {
        let found = Diagnostics::gather(names.iter().map(|name| self.find_battery(name, &name.place)))?;
        let &(side, _) =
            found.first().ok_or_else(|| names.place.error("there must be at least one battery"))?;
        names
            .place
            .require(found.iter().all(|&(own, _)| own == side), "these batteries are not all of one side")?;
        Ok((side, found.into_iter().map(|(_, battery)| battery).collect()))
    }

    /// Those of a side's batteries off the board that are in position.
    fn ready(&self, side: Side, camp: &CampPosition) -> Batteries {
        let off_board = self.board.armies[side].guns.off_board();
        off_board.filter(|battery| !camp.batteries[battery].state.activity.is_shifting())
    }

    pub(super) fn ranged(
        &self,
        table: &Keyed<Vec<RangedEntry>>,
        camps: &mut [CampPosition; 2],
        faults: &mut Diagnostics,
    ) -> Option<()> {
        for side in Side::BOTH {
            let by = self.ready(side, &camps[side]).filter(|battery| self.info(side, battery).arrives == 0);
            camps[side].registered =
                self.board.armies[side].registered.iter().map(|&at| RangedPoint { at, by }).collect();
        }
        let added = table.iter().map(|(id, entries)| {
            let side = self.side(id, &entries.place)?;
            let most = Camp::most_ranged(&self.board.armies[side]);
            entries.place.require(
                entries.len() <= most,
                format!("this side can have ranged in on at most {most} points"),
            )?;
            let ready = self.ready(side, &camps[side]);
            camps[side].registered =
                Diagnostics::gather(entries.iter().map(|entry| self.ranged_point(side, ready, entry)))?;
            Ok(())
        });
        faults.keep_all(added).map(drop)
    }

    fn ranged_point(&self, side: Side, ready: Batteries, entry: &RangedEntry) -> Result<RangedPoint> {
        let at = self.point(&entry.at)?;
        let by = match &entry.by {
            None => ready,
            Some(names) if names.is_empty() => Batteries::NONE,
            Some(names) => {
                let (owner, by) = self.group(names)?;
                let cause = "only this side's batteries that are `ready` off the board can have ranged in";
                names.place.require(owner == side && by.is_within(ready), cause)?;
                by
            }
        };
        Ok(RangedPoint { at, by })
    }
}

/// The turns of fire that a battery has used.
fn spent(info: &BatteryInfo, entry: &BatteryEntry) -> Result<u8> {
    let held = |turns: &At<u8>| {
        let cause = format!(
            "{} is more turns of fire than the {} that this battery began with",
            turns.value, info.ammunition
        );
        turns.place.require(turns.value <= info.ammunition, cause).map(|()| turns.value)
    };
    match (&entry.ammunition, &entry.spent) {
        (Some(_), Some(spent)) => Err(spent.place.error("a battery has either `ammunition` or `spent`")),
        (Some(left), None) => Ok(info.ammunition - held(left)?),
        (None, Some(spent)) => held(spent),
        (None, None) => Ok(0),
    }
}
