//! What scores in a scenario, in words that every system shares, and the running score of one game.

mod words;

pub use words::listed;

use crate::{Layout, Level, Metric, Side, Variant};

/// What an objective is worth.
#[derive(Clone, Copy, Debug)]
pub struct Prize {
    /// Who has it at the start.
    pub holder: Option<Side>,
    /// By side: its VP for holding it at the end.
    pub at_end: [i32; 2],
    /// By side: its VP for each turn at whose end it holds it.
    pub each_turn: [i32; 2],
}

/// A count of one side's steps lost.
#[derive(Clone, Debug)]
pub struct LossCount {
    /// As the files spell it.
    pub id: String,
    /// Whose losses they are.
    pub side: Side,
    /// By the layout's formation: whether it counts.
    pub formations: Vec<bool>,
    /// The most that can be lost.
    pub steps: u32,
    /// In rising order: steps, and the first side's VP from that many on.
    pub bands: Vec<(u32, i32)>,
    /// The first side's VP for each step, besides.
    pub each: i32,
}

impl LossCount {
    /// What so many steps add to the first side's total.
    pub fn vp(&self, lost: u32) -> i32 {
        let band = self.bands.iter().rfind(|&&(from, _)| from <= lost);
        self.each * lost as i32 + band.map_or(0, |&(_, vp)| vp)
    }
}

/// A place by which one side's units leave the map, and score.
#[derive(Clone, Copy, Debug)]
pub struct Exit {
    /// Whose units may leave.
    pub side: Side,
    /// That side's VP for each.
    pub each: i32,
    /// The most that can.
    pub units: u32,
}

/// A count that wins at once. Each figure is the least that does.
#[derive(Clone, Copy, Debug)]
pub struct SuddenVictory {
    /// Who wins by it.
    pub winner: Side,
    /// The objectives that it holds.
    pub objectives: u32,
    /// The steps that its enemy has lost.
    pub steps: u32,
    /// Its units that have left by an exit.
    pub exits: u32,
}

/// An option in play that one side pays for.
#[derive(Clone, Debug)]
pub struct Price {
    /// That of the variant which brings it.
    pub id: String,
    /// Who pays.
    pub buyer: Side,
    /// In VP.
    pub vp: u32,
}

/// All that scores. The total is the first side's VP less the second's.
#[derive(Clone, Debug, Default)]
pub struct Scoring {
    /// By objective.
    pub prizes: Vec<Prize>,
    /// At most [`Scorecard::MOST_COUNTS`].
    pub losses: Vec<LossCount>,
    /// At most [`Scorecard::MOST_COUNTS`].
    pub exits: Vec<Exit>,
    /// If both sides have one in the same turn, the total decides.
    pub sudden: Vec<SuddenVictory>,
    /// By side: the total that ends the game, which for the second is the most that does.
    pub decisive: [Option<i32>; 2],
    /// The options in play.
    pub prices: Vec<Price>,
    /// The most turns of a game.
    pub turns: u16,
    /// Whether the system has VP of its own, among which it counts those of objectives at the end. The total here is
    /// then only the rest, and each part of it is reported.
    pub is_partial: bool,
}

/// The running score of a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scorecard {
    /// By side: a bit for each objective that it holds.
    pub held: [u64; 2],
    /// What objectives have added to the total, turn by turn.
    pub by_turn: i32,
    counted: [u32; Scorecard::MOST_COUNTS],
    lost: [u32; 2],
    left: [u32; Scorecard::MOST_COUNTS],
}

impl Scorecard {
    /// Of counts of losses, and of exits.
    pub const MOST_COUNTS: usize = 6;

    /// Who has an objective.
    #[inline]
    pub fn holder(&self, objective: usize) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.held[side] >> objective & 1 != 0)
    }

    /// Gives an objective to a side, or to neither.
    #[inline]
    pub fn hand_over(&mut self, objective: usize, holder: Option<Side>) {
        for side in Side::BOTH {
            self.held[side] =
                self.held[side] & !(1 << objective) | u64::from(holder == Some(side)) << objective;
        }
    }

    /// The same, with the steps that each side has lost, for a system that counts those itself.
    pub fn with_losses(self, lost: [u32; 2]) -> Scorecard {
        Scorecard { lost, ..self }
    }

    /// Counts a unit that has left by an exit.
    pub fn leave_by(&mut self, exit: usize) {
        self.left[exit] += 1;
    }
}

/// One of the parts that the total is the sum of.
#[derive(Clone, Copy)]
enum Part {
    Objectives,
    Turns,
    Losses(usize),
    Exits,
    Prices,
}

fn signed(side: Side, vp: i32) -> i32 {
    vp * [1, -1][side]
}

impl Scoring {
    /// The score before play.
    pub fn start(&self) -> Scorecard {
        let mut card = Scorecard::default();
        for (objective, prize) in self.prizes.iter().enumerate() {
            card.hand_over(objective, prize.holder);
        }
        card
    }

    /// Counts some steps that a formation of a side has lost.
    #[inline]
    pub fn lose(&self, card: &mut Scorecard, side: Side, formation: usize, steps: u32) {
        card.lost[side] += steps;
        for (count, counted) in self.losses.iter().zip(&mut card.counted) {
            *counted += steps * u32::from(count.formations[formation]);
        }
    }

    fn of_holders(&self, card: &Scorecard, worth: impl Fn(&Prize) -> [i32; 2]) -> i32 {
        let held =
            |(at, prize): (usize, &Prize)| card.holder(at).map_or(0, |side| signed(side, worth(prize)[side]));
        self.prizes.iter().enumerate().map(held).sum()
    }

    /// Pays for the objectives that are held as a turn ends.
    #[inline]
    pub fn end_turn(&self, card: &mut Scorecard) {
        card.by_turn += self.of_holders(card, |prize| prize.each_turn);
    }

    fn parts(&self) -> impl Iterator<Item = Part> + Clone {
        let pays_by_turn = self.prizes.iter().any(|prize| prize.each_turn != [0; 2]);
        (!self.is_partial)
            .then_some(Part::Objectives)
            .into_iter()
            .chain(pays_by_turn.then_some(Part::Turns))
            .chain((0..self.losses.len()).map(Part::Losses))
            .chain((!self.exits.is_empty()).then_some(Part::Exits))
            .chain((!self.prices.is_empty()).then_some(Part::Prices))
    }

    /// A total of one part has no columns for its parts.
    fn reported_parts(&self) -> impl Iterator<Item = Part> {
        let has_several = self.is_partial || self.parts().nth(1).is_some();
        self.parts().filter(move |_| has_several)
    }

    fn value(&self, card: &Scorecard, part: Part) -> i32 {
        match part {
            Part::Objectives => self.of_holders(card, |prize| prize.at_end),
            Part::Turns => card.by_turn,
            Part::Losses(count) => self.losses[count].vp(card.counted[count]),
            Part::Exits => self
                .exits
                .iter()
                .zip(card.left)
                .map(|(exit, left)| signed(exit.side, exit.each * left as i32))
                .sum(),
            Part::Prices => self.prices.iter().map(|price| -signed(price.buyer, price.vp as i32)).sum(),
        }
    }

    /// The total, if the game ended now.
    pub fn total(&self, card: &Scorecard) -> i32 {
        self.parts().map(|part| self.value(card, part)).sum()
    }

    /// The total after so many more turns in which nothing changes.
    pub fn outlook(&self, card: &Scorecard, turns: u16) -> i32 {
        self.total(card) + i32::from(turns) * self.of_holders(card, |prize| prize.each_turn)
    }

    /// The figures of the metrics that [`Scoring::describe`] adds.
    pub fn metrics(&self, card: &Scorecard) -> impl Iterator<Item = i32> {
        self.reported_parts().map(|part| self.value(card, part))
    }

    fn sudden_winner(&self, card: &Scorecard, side: Side) -> bool {
        let by_exits = self.exits.iter().zip(card.left).filter(|(exit, _)| exit.side == side);
        let left: u32 = by_exits.map(|(_, left)| left).sum();
        self.sudden.iter().any(|count| {
            count.winner == side
                && card.held[side].count_ones() >= count.objectives
                && card.lost[side.enemy()] >= count.steps
                && left >= count.exits
        })
    }

    /// The side that alone has won by a count.
    pub fn winner_by_count(&self, card: &Scorecard) -> Option<Side> {
        let has_won = Side::BOTH.map(|side| self.sudden_winner(card, side));
        Side::BOTH.into_iter().find(|&side| has_won[side] && !has_won[side.enemy()])
    }

    /// Whether a total has reached either of some [`Scoring::decisive`] ones. It is summed only if there is one.
    pub fn is_decisive(decisive: [Option<i32>; 2], total: impl Fn() -> i32) -> bool {
        Side::BOTH.into_iter().any(|side| decisive[side].is_some_and(|vp| signed(side, total() - vp) >= 0))
    }

    /// Whether the game ends with this turn, however many are left.
    #[inline]
    pub fn is_decided(&self, card: &Scorecard) -> bool {
        Side::BOTH.into_iter().any(|side| self.sudden_winner(card, side))
            || Scoring::is_decisive(self.decisive, || self.total(card))
    }

    /// The place of the result among levels in rising order. A count wins a side its greatest victory.
    pub fn level(&self, card: &Scorecard, levels: &[Level]) -> usize {
        let by_count = self.winner_by_count(card).and_then(|side| Level::greatest_of(levels, side));
        by_count.unwrap_or_else(|| Level::place_of(levels, self.total(card)))
    }

    /// Whether a side starts with most of the objectives or, where there are none, has only to bar its enemy's exit.
    pub fn is_defender(&self, side: Side) -> bool {
        let held = self.prizes.iter().filter(|prize| prize.holder == Some(side)).count();
        let has_exit = |side: Side| self.exits.iter().any(|exit| exit.side == side);
        2 * held > self.prizes.len() || self.prizes.is_empty() && has_exit(side.enemy()) && !has_exit(side)
    }

    /// The VP between one side's having an objective and the other's, for so many turns to the end.
    pub fn swing(&self, objective: usize, turns: u16) -> i32 {
        let Prize { at_end, each_turn, .. } = self.prizes[objective];
        at_end[0] + at_end[1] + i32::from(turns) * (each_turn[0] + each_turn[1])
    }

    /// The hundredths of a VP that a side gives away for each step that it loses, on average.
    pub fn step_cost(&self, side: Side) -> i32 {
        let own = self.losses.iter().filter(|count| count.side == side);
        let cost = |count: &LossCount| {
            let bands = count.bands.last().map_or(0, |&(steps, vp)| 100 * vp / steps as i32);
            -signed(side, 100 * count.each + bands)
        };
        own.map(cost).max().unwrap_or(0)
    }

    /// Every value that a part can have, and perhaps some that it cannot.
    fn values(&self, part: Part) -> Vec<i32> {
        let multiples = |most: u32, vp: i32| (0..=most as i32).map(move |times| times * vp).collect();
        let either = |vp: [i32; 2]| vec![vp[0], 0, -vp[1]];
        match part {
            Part::Objectives => sums(self.prizes.iter().map(|prize| either(prize.at_end))),
            Part::Turns => {
                let all = |side: usize| self.prizes.iter().map(|prize| prize.each_turn[side]).sum::<i32>();
                (-all(1) * i32::from(self.turns)..=all(0) * i32::from(self.turns)).collect()
            }
            Part::Losses(at) => (0..=self.losses[at].steps).map(|lost| self.losses[at].vp(lost)).collect(),
            Part::Exits => {
                sums(self.exits.iter().map(|exit| multiples(exit.units, signed(exit.side, exit.each))))
            }
            Part::Prices => vec![self.value(&Scorecard::default(), part)],
        }
    }

    /// The totals that can be scored, in rising order. Where they are many, all between the least and the most are.
    pub fn totals(&self) -> Vec<i32> {
        sums(self.parts().map(|part| self.values(part)))
    }

    fn metric(&self, part: Part) -> Metric {
        let (id, name) = match part {
            Part::Objectives => ("objective_vp".to_owned(), "Objectives".to_owned()),
            Part::Turns => ("turn_vp".to_owned(), "Objectives, by the turn".to_owned()),
            Part::Losses(at) => {
                (format!("{}_loss_vp", self.losses[at].id), format!("Losses of {}", self.losses[at].id))
            }
            Part::Exits => ("exit_vp".to_owned(), "Exits".to_owned()),
            Part::Prices => ("variant_vp".to_owned(), "Prices of variants".to_owned()),
        };
        let values = self.values(part);
        let least = values.iter().copied().fold(0, i32::min);
        Metric { id, least, most: values.into_iter().fold(0, i32::max), vp_source: Some(name) }
    }

    /// The bounds of the total.
    pub fn vp(&self) -> Metric {
        let parts = || self.parts().map(|part| self.metric(part));
        let least = parts().map(|part| part.least).sum();
        Metric {
            id: "victory points".into(),
            least,
            most: parts().map(|part| part.most).sum(),
            vp_source: None,
        }
    }

    /// Adds the parts of the total after a layout's other metrics, its priced variants, and its conditions in words.
    /// The layout has its sides and objectives.
    pub fn describe(&self, layout: &mut Layout) {
        let conditions = self.in_words(layout);
        layout.conditions.extend(conditions);
        layout.metrics.extend(self.reported_parts().map(|part| self.metric(part)));
        layout.prices = (!self.prices.is_empty()).then(|| layout.metrics.len() - 1);
        layout.by_conditions |= !self.sudden.is_empty();
        layout.variants.extend(self.prices.iter().map(|price| Variant {
            id: price.id.clone(),
            rule: String::new(),
            buyer: price.buyer,
            price: Some(price.vp),
            paid_on_use: false,
            obstacle: None,
            needs: String::new(),
        }));
    }
}

/// The sums of one value from each list, in rising order. Where that is much work, it gives all between the ends.
pub fn sums(lists: impl Iterator<Item = Vec<i32>>) -> Vec<i32> {
    const MOST_PAIRS: usize = 100_000;
    lists.fold(vec![0], |totals, mut values| {
        values.sort_unstable();
        if totals.len() * values.len() > MOST_PAIRS {
            return (totals[0] + values[0]..=totals[totals.len() - 1] + values[values.len() - 1]).collect();
        }
        let mut sums: Vec<i32> =
            totals.iter().flat_map(|total| values.iter().map(move |vp| total + vp)).collect();
        sums.sort_unstable();
        sums.dedup();
        sums
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scoring() -> Scoring {
        let losses = LossCount {
            id: "own".into(),
            side: Side::First,
            formations: vec![true, false],
            steps: 10,
            bands: vec![(5, -3)],
            each: -1,
        };
        Scoring {
            prizes: vec![
                Prize { holder: None, at_end: [4, 2], each_turn: [0; 2] },
                Prize { holder: Some(Side::Second), at_end: [0; 2], each_turn: [1, 1] },
            ],
            losses: vec![losses],
            exits: vec![Exit { side: Side::Second, each: 2, units: 3 }],
            sudden: vec![SuddenVictory { winner: Side::First, objectives: 2, steps: 0, exits: 0 }],
            prices: vec![Price { id: "tiger".into(), buyer: Side::Second, vp: 7 }],
            turns: 3,
            ..Scoring::default()
        }
    }

    #[test]
    fn the_total_is_the_first_sides_vp_less_the_seconds_part_by_part() {
        let scoring = scoring();
        let mut card = scoring.start();
        scoring.end_turn(&mut card);
        card.hand_over(0, Some(Side::First));
        scoring.lose(&mut card, Side::First, 0, 6);
        scoring.lose(&mut card, Side::First, 1, 9);
        card.leave_by(0);
        assert_eq!(scoring.metrics(&card).collect::<Vec<_>>(), [4, -1, -9, -2, 7]);
        assert_eq!((scoring.total(&card), scoring.outlook(&card, 2)), (-1, -3));
        assert_eq!((scoring.vp().least, scoring.vp().most), (-2 - 3 - 13 - 6, 4 + 3 + 7));
    }

    #[test]
    fn each_thing_that_scores_has_its_sentence() {
        let named = |name: &str| crate::Named { id: String::new(), name: name.into() };
        let formation = |name: &str| crate::Formation { name: name.into(), side: Side::First, steps: 5 };
        let layout = Layout {
            sides: ["Blue", "Red"].map(named),
            objectives: ["Mill", "Hill"].map(named).into(),
            formations: ["Rifles", "Tanks"].map(formation).into(),
            ..Layout::default()
        };
        let wanted = [
            "The Blue side scores for what it holds at the end: Mill (4 VP).",
            "The Red side scores for what it holds at the end: Mill (2 VP).",
            "Either side scores for what it holds at the end of each turn: Hill (1 VP).",
            "Blue losses in Rifles change the total: -1 for each step and -3 from 5 steps.",
            "The Red side scores 2 VP for each unit that leaves by its exit.",
            "The Red side pays 7 VP for the option tiger.",
            "The Blue side wins at once when it holds 2 objectives.",
        ];
        assert_eq!(scoring().in_words(&layout), wanted);
    }

    #[test]
    fn a_count_wins_a_sides_greatest_victory_whatever_the_total() {
        let level = |winner, from| Level { name: String::new(), winner: Some(winner), from };
        let levels = [level(Side::Second, 0), level(Side::First, 50), level(Side::First, 60)];
        let scoring = scoring();
        let mut card = scoring.start();
        card.hand_over(0, Some(Side::First));
        assert_eq!((scoring.is_decided(&card), scoring.level(&card, &levels)), (false, 0));
        card.hand_over(1, Some(Side::First));
        assert_eq!((scoring.is_decided(&card), scoring.level(&card, &levels)), (true, 2));
    }
}
