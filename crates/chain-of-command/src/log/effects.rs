//! What happens to teams, leaders and vehicles, in words.

use super::{Depth, Log};
use crate::event::{Alarm, Cause, Event, Nerve, Wound};
use crate::spec::{Cover, Effect};
use sandtable_core::record::plural;

impl Log<'_> {
    pub(super) fn tell_of_effect(&mut self, event: Event) {
        let army = &self.board.armies[self.side];
        match event {
            Event::Withdrew(team) => _ = self.effect("ambush", team, "slips away"),
            Event::Mined(teams) => _ = self.of(Depth::Effect, "mines", teams, &[], "runs into mines"),
            Event::Left { teams, exit } => {
                let stakes = &self.board.stakes;
                let text = format!("leaves the table, for {} VP", stakes.scoring.exits[exit].each);
                self.action("exit", teams, &[stakes.exits[exit].centre()], &text);
            }
            Event::Struck { team, cover, hits, kills, shock } => {
                let cover = match cover {
                    Cover::Open => "the open",
                    Cover::Light => "light cover",
                    Cover::Hard => "hard cover",
                };
                let text = format!(
                    "takes {} in {cover}: {}, {shock} shock",
                    plural(hits, "hit"),
                    plural(kills, "kill")
                );
                self.effect("hits", team, &text).figures.hits = Some(hits.into());
            }
            Event::Shocked { teams, shock } => {
                let each = if teams.has_several() { " a team" } else { "" };
                self.of(Depth::Effect, "shock", teams, &[], &format!("takes {shock} shock{each}"));
            }
            Event::Killed { team, men, cause } => {
                let kind = if cause == Cause::Withdrawn { "withdrawal" } else { "loss" };
                let text = format!("loses {} ({})", plural(men, "step"), words(cause));
                self.effect(kind, team, &text).steps = Some(men.into());
            }
            Event::LeaderHit { leader, wound: Wound::Stunned, .. } => {
                self.of_leader(Depth::Effect, "wound", leader, "is wounded, and out until the turn ends");
            }
            Event::LeaderHit { leader, wound: Wound::Light, .. } => {
                self.of_leader(Depth::Effect, "wound", leader, "is wounded, and has an order fewer");
            }
            Event::LeaderGone { leader, cause } if !army.leaders[leader].section.meets(army.vehicles) => {
                let text = format!("is lost ({})", words(cause));
                self.of_leader(Depth::Effect, "loss", leader, &text).steps = Some(1);
            }
            Event::Nerve { teams, nerve } => {
                let text = match nerve {
                    Nerve::Steady => "is no longer pinned",
                    Nerve::Pinned => "is pinned",
                    Nerve::Broken => "breaks",
                };
                self.of(Depth::Effect, "nerve", teams, &[], text);
            }
            Event::Gone(team) => _ = self.effect("gone", team, "is gone"),
            Event::Recycled { section, .. } => {
                self.of(Depth::Effect, "recycled", section, &[], "will be back in reserve next turn");
            }
            Event::Pierced { target, dice, needs, strikes, saves } => {
                let struck = plural(strikes, "strike");
                let text = format!("takes {struck} from {dice} dice on {needs}+, and saves {saves}");
                let figures = &mut self.effect("armour", target, &text).figures;
                figures.strength = Some(dice.into());
                figures.needs = Some(needs.into());
                figures.hits = Some(strikes.into());
            }
            Event::Damaged { team, roll, effect } => {
                self.effect("damage", team, &format!("rolls {roll}: {}", damage(effect))).roll = Some(roll);
            }
            Event::Listened { team, cause, roll, up_to } => {
                let verb = if matches!(cause, Alarm::Sentry | Alarm::Searchlight) { "seen" } else { "heard" };
                let text = match roll {
                    Some(roll) => format!("is {verb} on {up_to} or less, and the roll is {roll}"),
                    None => format!("is {verb}"),
                };
                self.effect("noise", team, &text).roll = roll;
            }
            _ => {}
        }
    }
}

fn words(cause: Cause) -> String {
    Cause::IDS[cause as usize].replace('_', " ")
}

fn damage(effect: Effect) -> &'static str {
    match effect {
        Effect::Nothing => "no damage",
        Effect::Halts => "it cannot move in its next phase",
        Effect::Reverses => "it reverses",
        Effect::GunnerOut => "it cannot fire in its next phase",
        Effect::CrewOut => "it misses its next phase",
        Effect::Engine => "its speed is halved",
        Effect::Sights => "its sights are damaged",
        Effect::Commander => "its commander is hit",
        Effect::Immobilised => "it is immobilised",
        Effect::MachineGun => "its machine gun is lost",
        Effect::MainGun => "its gun is lost",
        Effect::KnockedOut => "it is knocked out",
        Effect::Explodes => "it blows up",
    }
}
