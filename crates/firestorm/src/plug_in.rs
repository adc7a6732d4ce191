//! Policies in Rust for Firestorm.
//!
//! A [`Policy`] picks its side's attacks and forces from those that are legal. The built-in `best` makes
//! any choice that it declines, and all the others: retreats, advances, landings and strategic moves.

use super::orders::{self, Arrow, Move};
use super::sets::{Id, Sector, Sectors, Set, Units};
use super::view::{self, View};
use sandtable_core::{Dice, Side};
use sandtable_input::PlugIn;

/// One side's general. A new one is made for each playout. His `dice` are his own, and not the game's.
pub trait Policy {
    /// The place in `choices` of the next attack.
    fn attack(&mut self, _choices: &[Attack], _dice: &mut Dice) -> Option<usize> {
        None
    }

    /// The place in `choices` of what to commit to a battle. A defender is told the attacker's strength as `against`.
    fn commit(
        &mut self,
        _battle: &Attack,
        _against: Option<i32>,
        _choices: &[Force],
        _dice: &mut Dice,
    ) -> Option<usize> {
        None
    }
}

/// An arrow on the map.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Attack<'a> {
    /// The round, from 1.
    pub round: u32,
    /// The id of the sector that it starts from. `None` is the sea.
    pub from: Option<&'a str>,
    /// The id of the sector attacked.
    pub to: &'a str,
    /// What that sector is worth.
    pub vp: i32,
    /// The most that the attacker could add to his roll.
    pub attack: i32,
    /// The most that the defender could add to his.
    pub defence: i32,
}

/// What a side could commit.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Force {
    /// The units that it puts at risk.
    pub units: u32,
    /// Whether it uses the zone's aircraft.
    pub air: bool,
    /// Whether it uses the zone's cruiser.
    pub cruiser: bool,
    /// All that would be added to the side's roll.
    pub strength: i32,
}

/// The most units that a force is chosen from. They are the strongest there.
const MOST_CANDIDATES: usize = 8;

fn forces(view: View, arrow: Arrow, side: Side) -> Vec<orders::Force> {
    let mut units: Vec<_> = view.available(arrow, side).iter().collect();
    units.sort_by_key(|&unit| std::cmp::Reverse(view.values(side, arrow.to)[unit]));
    let mut sets = vec![Units::NONE];
    for &unit in units.iter().take(MOST_CANDIDATES) {
        sets.extend(
            sets.clone()
                .into_iter()
                .filter(|set| (set.len() as u8) < view.board.charts.slots)
                .map(|set| set.with(unit)),
        );
    }
    let with_tokens =
        |units| (0..4).map(move |bits| orders::Force { units, air: bits & 1 != 0, cruiser: bits & 2 != 0 });
    sets.into_iter().flat_map(with_tokens).filter(|&force| view.is_legal_force(arrow, side, force)).collect()
}

fn describe<'a>(view: View<'a>, arrow: Arrow) -> Attack<'a> {
    let map = &view.board.map;
    let strongest = |side| {
        forces(view, arrow, side)
            .into_iter()
            .map(|force| view.strength(arrow, side, force).total())
            .max()
            .unwrap_or(0)
    };
    Attack {
        round: view.state.round.into(),
        from: arrow.from.map(|from| map.ids[from.index()].as_str()),
        to: &map.ids[arrow.to.index()],
        vp: map.vp[arrow.to],
        attack: strongest(arrow.attacker),
        defence: strongest(arrow.attacker.enemy()),
    }
}

/// What a [`PlugIn`] for this system holds.
pub type Maker = Box<dyn Fn() -> Box<dyn Policy> + Send + Sync>;

/// `best` itself, or a plug-in that has it to fall back on.
pub(super) fn seat<'a>(
    plug_in: Option<&'a PlugIn>,
    side: Side,
    best: Box<dyn view::Policy + 'a>,
) -> Box<dyn view::Policy + 'a> {
    match plug_in.and_then(PlugIn::maker::<Maker>) {
        Some(maker) => Box::new(Seat { maker, side, policy: None, best }),
        None => best,
    }
}

struct Seat<'a> {
    maker: &'a Maker,
    side: Side,
    policy: Option<Box<dyn Policy>>,
    best: Box<dyn view::Policy + 'a>,
}

impl view::Policy for Seat<'_> {
    fn start_playout(&mut self) {
        self.policy = None;
    }

    fn start_round(&mut self) {
        self.best.start_round();
    }

    /// A choice that is not among those offered is an illegal order.
    fn place_arrow(&mut self, view: View, targets: Sectors, dice: &mut Dice) -> Option<Arrow> {
        let attacker = self.side;
        let arrows_into = |to| {
            let by_sea = (view.sea_targets(attacker) & Set::only(to)).iter().map(|_| None);
            view.approaches(attacker, to).iter().map(Some).chain(by_sea).map(move |from| Arrow {
                attacker,
                from,
                to,
            })
        };
        let arrows: Vec<Arrow> = targets.iter().flat_map(arrows_into).collect();
        let choices: Vec<Attack> = arrows.iter().map(|&arrow| describe(view, arrow)).collect();
        match self.policy.get_or_insert_with(self.maker).attack(&choices, dice) {
            Some(at) => arrows.get(at).copied(),
            None => self.best.place_arrow(view, targets, dice),
        }
    }

    fn commit(&mut self, view: View, arrow: Arrow, against: Option<i32>, dice: &mut Dice) -> orders::Force {
        let legal = forces(view, arrow, self.side);
        let choice = |&force: &orders::Force| Force {
            units: force.units.len(),
            air: force.air,
            cruiser: force.cruiser,
            strength: view.strength(arrow, self.side, force).total(),
        };
        let choices: Vec<Force> = legal.iter().map(choice).collect();
        let illegal = || orders::Force { units: (0..64).map(Id::new).collect(), ..Default::default() };
        match self.policy.get_or_insert_with(self.maker).commit(
            &describe(view, arrow),
            against,
            &choices,
            dice,
        ) {
            Some(at) => legal.get(at).copied().unwrap_or_else(illegal),
            None => self.best.commit(view, arrow, against, dice),
        }
    }

    fn retreat(&mut self, view: View, from: Sector, refuges: Sectors, dice: &mut Dice) -> Option<Sector> {
        self.best.retreat(view, from, refuges, dice)
    }

    fn advance(&mut self, view: View, from: Sector, to: Sector, fought: Units, dice: &mut Dice) -> Units {
        self.best.advance(view, from, to, fought, dice)
    }

    fn exploit(&mut self, view: View, units: Units, targets: Sectors, dice: &mut Dice) -> Option<Move> {
        self.best.exploit(view, units, targets, dice)
    }

    fn site_mulberry(&mut self, view: View, beaches: Sectors, dice: &mut Dice) -> Option<Sector> {
        self.best.site_mulberry(view, beaches, dice)
    }

    fn land(&mut self, view: View, dice: &mut Dice) -> Option<Move> {
        self.best.land(view, dice)
    }

    fn plan_moves(&mut self, view: View) {
        self.best.plan_moves(view);
    }

    fn next_move(&mut self, view: View, dice: &mut Dice) -> Option<Move> {
        self.best.next_move(view, dice)
    }
}
