//! All that is worked out once from a scenario.

mod deck;
mod goals;
mod map;
mod pieces;

pub(crate) use deck::{Command, Deck};
pub(crate) use goals::Goal;
pub(crate) use map::Map;
pub(crate) use pieces::{Profile, Roster};

use crate::spec::{HillCaps, Rulings, SideSpec, Spec};
use sandtable_core::{Diagnostics, Layout, Side, name_or_id};
use sandtable_input::At;

/// The side whose baseline is row 1.
pub const TOP: Side = Side::First;
/// The side whose baseline is row 9.
pub const BOTTOM: Side = Side::Second;
pub(crate) const SIDE_IDS: [&str; 2] = ["top", "bottom"];

/// A battle as it is played.
pub struct Board {
    pub(crate) map: Map,
    pub(crate) roster: Roster,
    pub(crate) deck: Deck,
    pub(crate) goals: Vec<Goal>,
    pub(crate) armies: [Army; 2],
    pub(crate) first: Side,
    pub(crate) last_turn: u16,
    pub(crate) rulings: Rulings,
    pub(crate) hill_caps: HillCaps,
    pub(crate) rampage_dice: u8,
    /// What its playouts report, those of a search too. It is filled in last.
    pub(crate) layout: Layout,
}

pub(crate) struct Army {
    pub name: String,
    /// Its Command at the start, and the most that this grows to.
    pub cards: u8,
    pub most_cards: u8,
    /// Those that win.
    pub banners: u8,
}

impl Army {
    fn new(side: Side, spec: &SideSpec, faults: &mut Diagnostics) -> Army {
        let mut name = spec.name.clone();
        name_or_id(&mut name, SIDE_IDS[side]);
        let most = spec.cards_max.as_ref().unwrap_or(&spec.cards);
        if most.0 < spec.cards.0 {
            faults.warn(most.place.error("`cards_max` is under `cards`, and so has no effect"));
        }
        Army { name, cards: spec.cards.0, most_cards: most.0.max(spec.cards.0), banners: spec.banners.0 }
    }
}

impl Board {
    /// It gives `None` if there is any fault in `faults`.
    pub(crate) fn new(spec: &Spec, faults: &mut Diagnostics) -> Option<Board> {
        crate::sight::prepare();
        let sides = [&spec.sides.top, &spec.sides.bottom];
        let map = Map::new(spec, faults);
        let armies = Side::BOTH.map(|side| Army::new(side, sides[side], faults));
        let board = Board {
            roster: Roster::new(sides, &spec.charts, &map, &armies, faults),
            deck: Deck::new(&spec.charts.cards, &armies, faults),
            goals: goals::read(sides, &map, faults),
            map,
            armies,
            first: Side::BOTH[spec.first as usize],
            last_turn: spec.limits.turns.0,
            rulings: spec.rulings,
            hill_caps: spec.charts.hill_caps,
            rampage_dice: spec.charts.rampage_dice.0,
            layout: Layout::default(),
        };
        board.warn_if_out_of_reach(sides, faults);
        faults.faults().is_empty().then_some(board)
    }

    /// The banners that there are for a side to win.
    pub(crate) fn most_banners(&self, side: Side) -> i32 {
        let goals = self.goals.iter().filter(|goal| goal.side == side);
        let goals: i32 =
            goals.map(|goal| i32::from(goal.banners) * i32::from(goal.most_times(&self.roster))).sum();
        self.roster.of[side.enemy()].len() as i32 + goals
    }

    fn warn_if_out_of_reach(&self, sides: [&At<SideSpec>; 2], faults: &mut Diagnostics) {
        for side in Side::BOTH {
            let most = self.most_banners(side);
            if most < self.armies[side].banners.into() {
                let cause =
                    format!("this side can never win, as there are only {most} banners for it to take");
                faults.warn(sides[side].banners.place.error(cause));
            }
        }
    }

    /// The blocks that a side would have had back by a turn, had every die of every turn been a Rally's.
    pub(crate) fn most_rallied(&self, side: Side, turn: u16) -> u32 {
        u32::from(self.armies[side].most_cards) * u32::from(self.turns_of(side, turn))
    }

    /// How many of the turns so far have been a side's.
    pub(crate) fn turns_of(&self, side: Side, turn: u16) -> u16 {
        (turn + u16::from(side == self.first)) / 2
    }

    /// The side that plays a turn, from 1.
    pub(crate) fn side_in(&self, turn: u16) -> Side {
        if turn % 2 == 1 { self.first } else { self.first.enemy() }
    }
}
