//! The reasons that a heuristic player gives for its decisions. Only a replay asks for them.

use super::evaluation::Evaluation;
use super::forces::strongest;
use crate::board::SURE;
use crate::orders::{Arrow, Decision, Move};
use crate::view::View;

impl Evaluation<'_> {
    pub(crate) fn explain(mut self, view: View, decision: Decision) -> String {
        let side = self.side;
        let map = &view.board.map;
        match decision {
            Decision::Exploit(_) | Decision::March(_) => self.look_ahead(view),
            _ => self.update(view),
        }
        let vp = |tenths: i64| format!("{:.0} VP", tenths as f64 / 10.0);
        let most = |arrow: Arrow, side| strongest(view, arrow, side).strength;
        let wins = |lead: i32| 100 * self.lookups.odds.at(lead).win / SURE;
        match decision {
            Decision::Attack(arrow) => {
                let chance = wins(most(arrow, side) - most(arrow, side.enemy()));
                let stake = vp(self.stake(view, side, arrow.to));
                format!(
                    "Its best arrow: it rates the sector at {stake}, with a {chance}% chance if both sides go all in"
                )
            }
            Decision::Commit { arrow, force, against } => {
                let own = view.strength(arrow, side, force).total();
                let chance = match against {
                    Some(attack) => 100 - wins(attack - own),
                    None => wins(own - most(arrow, side.enemy())),
                };
                let spared =
                    if own < most(arrow, side) { "; more would cost more than it gains" } else { "" };
                let aim = if against.is_some() { "to hold" } else { "against the strongest defence" };
                format!("This has a {chance}% chance {aim}{spared}")
            }
            Decision::Retreat => "The refuge that matters most for the units that hold it".to_owned(),
            Decision::Advance { from, units } if units == view.stack(side, from) => {
                format!("They count for more ahead than in {}", map.name(from))
            }
            Decision::Advance { from, .. } => {
                format!("They count for more ahead, and the rest hold {}", map.name(from))
            }
            Decision::Exploit(Move { to, .. }) => {
                format!("It rates the sector at {}, with no battle", vp(self.conquest(view, side, to)))
            }
            Decision::Mulberry(beach) if self.strategy.mulberries.has(beach) => {
                "The policy's plan calls for it".to_owned()
            }
            Decision::Mulberry(_) => "The beach that is least open to a raid".to_owned(),
            Decision::Land => "There is supply to spare for it, and most on this beach".to_owned(),
            Decision::March(Move { to, .. }) if map.links.of(to).meets(view.state.held[side.enemy()]) => {
                "The place on the front where it adds most".to_owned()
            }
            Decision::March(Move { to, .. }) if self.prizes.sectors.has(to) => {
                "To stand in depth on a prize".to_owned()
            }
            Decision::March(_) => "The first leg toward a post that is out of reach".to_owned(),
        }
    }
}
