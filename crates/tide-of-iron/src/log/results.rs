//! The words for combat, cards, bridges and command.

use super::{Log, dice, set_throw};
use crate::board::{ATTACKER, DEFENDER, ProfileId, Traits};
use crate::event::{BridgeNews, Cause, Event};
use crate::units::{UnitId, Units};
use sandtable_core::Side;
use sandtable_core::record::plural;

impl Log<'_> {
    fn hurt(&mut self, unit: UnitId, left: ProfileId, steps: u8, cause: Cause) {
        let profile = self.board.profile(left);
        let is_vehicle = self.board.profile(self.board.roster.counter(unit).profile).is(Traits::VEHICLE);
        let text = match (left == ProfileId::GONE, cause) {
            (true, Cause::Rout) => "is routed".to_owned(),
            (true, Cause::Carrier) => "is lost with its vehicle".to_owned(),
            (true, Cause::Landing) => "is lost in the landing".to_owned(),
            (true, Cause::Demolition) => "goes down with the bridge".to_owned(),
            (true, Cause::Abandoned) => "has nowhere to be pushed, and is abandoned".to_owned(),
            (true, _) if is_vehicle => "is destroyed".to_owned(),
            (true, _) => "is wiped out".to_owned(),
            _ if profile.is(Traits::HEAVY_DAMAGE) => "is heavily damaged".to_owned(),
            _ if is_vehicle => "is lightly damaged".to_owned(),
            _ if steps == 0 => "loses its weapon".to_owned(),
            _ => format!("loses {}, and has {} left", plural(steps, "figure"), profile.steps),
        };
        self.of(3, if steps > 0 { "loss" } else { "damage" }, unit, &text).steps =
            (steps > 0).then_some(steps.into());
    }

    pub(super) fn combat(&mut self, event: Event) {
        let kind = |suppressive: bool| if suppressive { "suppressive" } else { "normal" };
        match event {
            Event::Fired { attack, op_fire, throw } => {
                let lead = attack.lead;
                let target = attack.shot.target;
                let cell = self.places[target.index()];
                let with = self.with(lead.side(), attack.supports);
                let range = self.board.distance(self.places[lead.index()], cell);
                let name = self.name(target);
                let text = format!(
                    "{}{with} {} at {name} in {}, range {range}, {}: {}",
                    self.name(lead),
                    if op_fire { "takes op fire" } else { "fires" },
                    self.hex(cell),
                    kind(attack.shot.suppressive),
                    dice(throw)
                );
                let (depth, kind) = if op_fire { (3, "op_fire") } else { (2, "fire") };
                let units = attack.supports | Units::only(lead);
                let entry = self.write(depth, kind, Some(lead.side()), units, &[cell], text);
                set_throw(entry, throw);
                entry.figures.range = Some(range.into());
                entry.target = Some(name.to_owned());
            }
            Event::Shelled { barrage, throw } => {
                let lead = barrage.lead;
                let with = self.with(barrage.lead.side(), barrage.supports);
                let text = format!(
                    "{}{with} shells {}, {}: {}",
                    self.name(lead),
                    self.hex(barrage.cell),
                    kind(barrage.suppressive),
                    dice(throw)
                );
                let range = self.board.distance(self.places[lead.index()], barrage.cell);
                let units = barrage.supports | Units::only(lead);
                let entry = self.write(2, "barrage", Some(lead.side()), units, &[barrage.cell], text);
                set_throw(entry, throw);
                entry.figures.range = Some(range.into());
            }
            Event::Assaulted { unit, supports, cell, attack, reply, cover } => {
                let name = self.name(unit);
                let with = self.with(unit.side(), supports);
                let text = format!(
                    "{name}{with} assaults {}: {}; cover stops {}; the defenders answer with {}",
                    self.hex(cell),
                    dice(attack),
                    dice(cover),
                    dice(reply)
                );
                let units = supports | Units::only(unit);
                set_throw(self.write(2, "assault", Some(unit.side()), units, &[cell], text), attack);
            }
            Event::Defended { unit, throw, hits, .. } => {
                let defence = if throw.dice == 0 {
                    "has no defence".to_owned()
                } else {
                    format!("defends with {}", dice(throw))
                };
                let entry = self.of(3, "defence", unit, &format!("{defence}: {}", plural(hits, "hit")));
                set_throw(entry, throw);
                entry.figures.hits = Some(hits.into());
            }
            Event::Shaken { unit, disrupted } => {
                _ = self.of(3, "suppression", unit, if disrupted { "is disrupted" } else { "is pinned" })
            }
            Event::Hurt { unit, profile, steps, cause } => self.hurt(unit, profile, steps, cause),
            Event::Healed { unit, roll, .. } => {
                let result =
                    if roll >= self.board.dice.heal.0 { "gets a figure back" } else { "is no better" };
                self.of(3, "healing", unit, &format!("{result}, on a roll of {roll}")).roll = Some(roll);
            }
            _ => self.bookkeeping(event),
        }
    }

    fn bookkeeping(&mut self, event: Event) {
        let board = self.board;
        let card = |side: Side, card: u8| &board.roster.armies[side].cards[usize::from(card)].spec;
        match event {
            Event::Drew { side, card: at } => {
                _ = self.plain(
                    2,
                    "draw",
                    side,
                    &[],
                    format!("{} card drawn: {}", self.side(side), card(side, at).name),
                )
            }
            Event::Called { side, card: at, cell, cost, roll } => {
                let spec = card(side, at);
                let hex = self.hex(cell);
                let text = format!(
                    "{} {} on {hex}, for {cost} command, rolls {roll} for contact on {}+",
                    self.side(side),
                    spec.name,
                    spec.contact.0
                );
                self.plain(2, "card", side, &[cell], text).roll = Some(roll);
            }
            Event::Struck { side, drift, throw, .. } => {
                let text = format!("It {}: {}", self.drift(drift), dice(throw));
                set_throw(self.plain(3, "strike", side, &[drift.cell], text), throw);
            }
            Event::Demolition { bridge, roll, needs } => {
                let text = format!("It rolls {roll}, and needs {needs}+");
                let entry = self.plain(3, "demolition", DEFENDER, &[board.stakes.bridges[bridge].cell], text);
                entry.roll = Some(roll);
                entry.figures.needs = Some(needs.into());
            }
            Event::Bridge { bridge, news } => {
                let (side, text) = match news {
                    BridgeNews::Crossed => (ATTACKER, "has been crossed, and is now harder to blow"),
                    BridgeNews::DetonatorSmashed => (ATTACKER, "is safe: its detonator is smashed"),
                    BridgeNews::Disarmed => (ATTACKER, "is safe: its charges are lifted"),
                    BridgeNews::Blown => (DEFENDER, "is blown"),
                };
                let bridge = &board.stakes.bridges[bridge];
                self.plain(3, "bridge", side, &[bridge.cell], format!("{} {text}", bridge.label.name));
            }
            Event::Bailey { truck, cell, stands } => {
                let text = format!(
                    "The Bailey bridge at {} {}",
                    self.hex(cell),
                    if stands { "is open" } else { "is taken up" }
                );
                self.write(2, "bailey", Some(truck.side()), Units::only(truck), &[cell], text);
            }
            Event::Control { cell, side } => {
                _ = self.plain(
                    3,
                    "control",
                    side,
                    &[cell],
                    format!("{} control of {}", self.side(side), self.hex(cell)),
                )
            }
            Event::Income { side, command, bid } => {
                self.plain(
                    2,
                    "command",
                    side,
                    &[],
                    format!(
                        "{} command: {command} gained, {bid} put on the initiative card",
                        self.side(side)
                    ),
                );
            }
            Event::Initiative(side) => {
                _ = self.plain(2, "initiative", side, &[], format!("{} initiative", self.side(side)))
            }
            Event::Ended { level } => {
                _ = self.plain(
                    1,
                    "end",
                    None,
                    &[],
                    format!("The result: {}", board.stakes.levels[usize::from(level)].level.name),
                )
            }
            _ => {}
        }
    }
}
