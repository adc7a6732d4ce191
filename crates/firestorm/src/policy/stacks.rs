//! The strength of each stack in every terrain, worked out once for as long as the stack stays as it is.

use super::forces::Estimate;
use crate::board::{
    ALLIED, Conditions, GERMAN, MOST_TERRAINS, MOST_ZONES, Profile, Ranks, Site, Support, Terrain,
};
use crate::sets::{By, Sector, Units};
use crate::view::View;
use sandtable_core::Side;

/// The strongest units of a stack in one terrain. Estimates look no further than two, whatever the slots.
#[derive(Clone, Copy)]
pub(crate) struct Pair {
    first: i32,
    pub(crate) sum: i32,
    units: u8,
}

/// A [`Pair`] for each terrain, side by side so that all are found at once.
#[derive(Clone, Copy, Default)]
struct Stack {
    /// Those that may still fight.
    members: Units,
    first: Profile,
    sum: Profile,
    units: Profile,
}

impl Stack {
    /// Its loops over the terrains compile to single vector instructions.
    #[inline(never)]
    fn rate(&mut self, members: Units, ranks: &Ranks) {
        let mut first = Profile::default();
        let mut second = Profile::default();
        for unit in members {
            let rank = &ranks.each[unit];
            for at in 0..MOST_TERRAINS {
                second[at] = second[at].max(first[at].min(rank[at]));
                first[at] = first[at].max(rank[at]);
            }
        }
        self.members = members;
        for at in 0..MOST_TERRAINS {
            let both = first[at] + second[at].min(ranks.second_at_most[at]);
            self.first[at] = first[at] / Ranks::POINT;
            self.sum[at] = both / Ranks::POINT;
            self.units[at] = both % Ranks::POINT;
        }
    }
}

/// The stacks and the sectors, as far as they decide a side's strength in a battle.
#[derive(Clone)]
pub(crate) struct Stacks<'a> {
    conditions: &'a Conditions,
    pub(crate) sites: &'a By<Sector, Site>,
    /// By side.
    each: [By<Sector, Stack>; 2],
}

impl<'a> Stacks<'a> {
    pub(crate) fn new(conditions: &'a Conditions) -> Stacks<'a> {
        Stacks { conditions, sites: &conditions.sites[0], each: Default::default() }
    }

    /// Only the Allies' values depend on it.
    pub(crate) fn set_weather(&mut self, conditions: &'a Conditions) {
        if !(conditions.are_fair && self.conditions.are_fair) {
            self.each[ALLIED] = By::default();
        }
        self.conditions = conditions;
    }

    /// It is needed after a change of weather or of ground.
    #[inline]
    pub(crate) fn find_sites(&mut self, view: View) {
        let has_guns = view.board.map.gun_sites.meets(view.state.held[GERMAN]);
        self.sites = &self.conditions.sites[usize::from(has_guns)];
    }

    /// That of a side's units in a sector, for a battle in a `terrain`.
    #[inline(always)]
    fn pair(&mut self, view: View, side: Side, sector: Sector, terrain: Terrain) -> Pair {
        let members = view.stack(side, sector) - view.state.turn.spent[side];
        let stack = &mut self.each[side][sector];
        if stack.members != members {
            stack.rate(members, &self.conditions.ranks[side]);
        }
        self.last_pair(side, sector, terrain)
    }

    /// As [`Stacks::pair`], for a stack that has been asked about since it last changed.
    #[inline]
    pub(crate) fn last_pair(&self, side: Side, sector: Sector, terrain: Terrain) -> Pair {
        let stack = &self.each[side][sector];
        let at = terrain.index();
        Pair { first: stack.first[at].into(), sum: stack.sum[at].into(), units: stack.units[at] }
    }

    /// As [`strongest`](super::forces::strongest), for the side that holds a sector.
    #[inline(always)]
    pub(crate) fn defence(&mut self, view: View, side: Side, sector: Sector) -> Estimate {
        let site = &self.sites[sector];
        let pair = self.pair(view, side, sector, site.terrain);
        let strength = match side {
            ALLIED => supported(view, site, pair) + i32::from(site.destroyer),
            GERMAN => pair.sum + i32::from(site.shelter[usize::from(pair.units) % site.shelter.len()]),
        };
        Estimate {
            strength: strength + supply_modifier(view, side, sector),
            units: pair.units.into(),
            cost: 0,
        }
    }

    /// As [`strongest`](super::forces::strongest), for a German attack.
    #[inline]
    pub(crate) fn german_attack(&mut self, view: View, from: Sector, to: Sector) -> Estimate {
        let site = &self.sites[to];
        let pair = self.pair(view, GERMAN, from, site.terrain);
        let strength = pair.sum + i32::from(site.guns) + supply_modifier(view, GERMAN, from);
        Estimate { strength, units: pair.units.into(), cost: 0 }
    }

    /// The most strength that a side in supply could bring against a sector by land, and one of the largest stacks next door,
    /// where all that have several units count as equal.
    #[inline(always)]
    pub(crate) fn strongest_attack(&mut self, view: View, side: Side, to: Sector) -> (i32, Units) {
        let state = view.state;
        let site = &self.sites[to];
        let mut best = Pair { first: 0, sum: 0, units: 0 };
        let mut largest = Units::NONE;
        for origin in (view.board.map.links.of(to) & state.armies[side].occupied) - state.turn.arrows[to] {
            let pair = self.pair(view, side, origin, site.terrain);
            best.first = best.first.max(pair.first);
            best.sum = best.sum.max(pair.sum);
            if !largest.has_several() {
                largest = view.stack(side, origin);
            }
        }
        match side {
            ALLIED => (supported(view, site, best), largest),
            GERMAN => (best.sum + i32::from(site.guns), largest),
        }
    }
}

/// What a side adds for its state of supply in a sector.
#[inline]
pub(crate) fn supply_modifier(view: View, side: Side, sector: Sector) -> i32 {
    if view.state.supplied[side].has(sector) { 0 } else { view.board.situation.out_of_supply }
}

/// What the tokens that are left can do at a site.
#[inline]
pub(crate) fn support<'s>(view: View, site: &'s Site) -> &'s Support {
    &site.support[view.state.turn.tokens[usize::from(site.zone) % MOST_ZONES].ready() as usize]
}

/// The strength of an Allied `pair` at a `site`, with any tokens that do better.
#[inline]
fn supported(view: View, site: &Site, pair: Pair) -> i32 {
    let support = support(view, site);
    pair.sum.max(pair.first + i32::from(support.beside_a_unit)).max(support.alone.into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::orders::Arrow;
    use crate::policy::forces::strongest;
    use crate::tests::{campaign, shifting_fronts};
    use crate::tokens::Tokens;
    use sandtable_core::PlayoutKey;

    #[test]
    fn tabled_strengths_are_those_that_the_rules_give() {
        for changes in [
            "",
            "combat.slots=1",
            "combat.slots=3 rulings.town_takes_slot=true rulings.scattered_beside_unit=true",
        ] {
            let game = campaign("campaign", changes);
            let board = game.board();
            let conditions = &board.lookups().conditions;
            let mut dice = PlayoutKey::new(2, 0).dice(0, 0);
            let mut stacks = Stacks::new(&conditions[0]);
            let mut armies = crate::state::State::new(board).armies;
            for mut state in shifting_fronts(board).take(600) {
                for side in Side::BOTH {
                    let all = board.roster.armies[side].all;
                    armies[side].place(all.pick(&mut dice).unwrap(), board.map.all.pick(&mut dice).unwrap());
                    state.turn.spent[side] = all.pick(&mut dice).into_iter().collect();
                }
                state.armies = armies;
                state.weather = dice.below(conditions.len() as u32) as u8;
                state.turn.tokens =
                    std::array::from_fn(|_| Tokens::new(dice.below(2) as u8, dice.below(2) as u8));
                let view = View { board, state: &state };
                stacks.set_weather(&conditions[usize::from(state.weather)]);
                stacks.find_sites(view);
                let figures = |estimate: Estimate| (estimate.strength, estimate.units);
                for to in board.map.all {
                    let from = board.map.links.of(to).lead();
                    for side in Side::BOTH {
                        let arrow = Arrow { attacker: side.enemy(), from: Some(from), to };
                        assert_eq!(
                            figures(stacks.defence(view, side, to)),
                            figures(strongest(view, arrow, side))
                        );
                    }
                    let arrow = Arrow { attacker: GERMAN, from: Some(from), to };
                    assert_eq!(
                        figures(stacks.german_attack(view, from, to)),
                        figures(strongest(view, arrow, GERMAN))
                    );
                }
            }
        }
    }
}
