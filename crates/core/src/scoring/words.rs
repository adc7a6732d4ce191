//! What scores, in sentences for a report.

use super::{Exit, LossCount, Prize, Scoring, SuddenVictory};
use crate::record::plural;
use crate::{Layout, Side};

/// As in `A, B and C`.
pub fn listed<S: AsRef<str>>(items: &[S]) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

impl Scoring {
    pub(super) fn in_words(&self, layout: &Layout) -> Vec<String> {
        let name = |side: Side| &layout.sides[side].name;
        let mut sentences = Vec::new();
        if !self.is_partial {
            sentences.extend(self.prizes_in_words(layout, "at the end", |prize| prize.at_end));
        }
        sentences.extend(self.prizes_in_words(layout, "at the end of each turn", |prize| prize.each_turn));
        sentences.extend(self.losses.iter().filter_map(|count| count.in_words(layout)));
        sentences.extend(self.exits.iter().filter(|exit| exit.each != 0).map(
            |&Exit { side, each, .. }| {
                format!("The {} side scores {each} VP for each unit that leaves by its exit.", name(side))
            },
        ));
        sentences.extend(self.prices.iter().filter(|price| price.vp > 0).map(|price| {
            format!("The {} side pays {} VP for the option {}.", name(price.buyer), price.vp, price.id)
        }));
        sentences.extend(self.sudden.iter().map(|count| count.in_words(layout)));
        for side in Side::BOTH {
            let end = |vp| format!("The game ends early at a total of {vp} or {}.", ["more", "less"][side]);
            sentences.extend(self.decisive[side].map(end));
        }
        sentences
    }

    /// A sentence for each side that scores by objectives. `when` is as in `at the end`.
    pub fn prizes_in_words(&self, layout: &Layout, when: &str, worth: fn(&Prize) -> [i32; 2]) -> Vec<String> {
        let list = |side: Side| {
            let worths = layout.objectives.iter().zip(self.prizes.iter().map(|prize| worth(prize)[side]));
            let paying = worths.filter(|&(_, vp)| vp != 0);
            listed(&paying.map(|(objective, vp)| format!("{} ({vp} VP)", objective.name)).collect::<Vec<_>>())
        };
        let lists = Side::BOTH.map(list);
        let scorers: Vec<(String, &String)> = match lists[Side::First] == lists[Side::Second] {
            true => vec![("Either side".to_owned(), &lists[Side::First])],
            false => layout.sides.iter().map(|side| format!("The {} side", side.name)).zip(&lists).collect(),
        };
        let paid = scorers.into_iter().filter(|(_, list)| !list.is_empty());
        paid.map(|(scorer, list)| format!("{scorer} scores for what it holds {when}: {list}.")).collect()
    }
}

impl LossCount {
    fn in_words(&self, layout: &Layout) -> Option<String> {
        let bands = self.bands.iter().filter(|&&(_, vp)| vp != 0);
        let bands = bands.map(|&(steps, vp)| format!("{vp:+} from {}", plural(steps, "step")));
        let each = (self.each != 0).then(|| format!("{:+} for each step", self.each));
        let terms: Vec<String> = each.into_iter().chain(bands).collect();
        let side = &layout.sides[self.side].name;
        let formations = layout.formations.iter().zip(&self.formations);
        let own: Vec<_> = formations.filter(|(formation, _)| formation.side == self.side).collect();
        let counting: Vec<&String> =
            own.iter().filter(|(_, counts)| **counts).map(|(formation, _)| &formation.name).collect();
        let whose =
            if counting.len() == own.len() { String::new() } else { format!(" in {}", listed(&counting)) };
        (!terms.is_empty()).then(|| format!("{side} losses{whose} change the total: {}.", listed(&terms)))
    }
}

impl SuddenVictory {
    fn in_words(&self, layout: &Layout) -> String {
        let terms = [
            (self.objectives, format!("it holds {}", plural(self.objectives, "objective"))),
            (self.steps, format!("its enemy has lost {}", plural(self.steps, "step"))),
            (self.exits, format!("it has taken {} off by an exit", plural(self.exits, "unit"))),
        ];
        let terms: Vec<String> =
            terms.into_iter().filter(|&(least, _)| least > 0).map(|(_, term)| term).collect();
        format!("The {} side wins at once when {}.", layout.sides[self.winner].name, listed(&terms))
    }
}
