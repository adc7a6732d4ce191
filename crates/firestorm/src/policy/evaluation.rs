//! What a sector, a unit and a point of supply are worth just now, in tenths of a VP of the lead.

use super::pockets::Pockets;
use super::strategy::{Prizes, Strategy, WORTH_OF_A_VP};
use crate::board::{ALLIED, ArmyLookups, Board, GERMAN, Lookups};
use crate::orders::Arrow;
use crate::sets::{By, Id, MOST, Sector, Sectors, Set};
use crate::view::View;
use sandtable_core::{Lots, Side};

/// The whole of the campaign, as a share that is still to come.
const WHOLE: i64 = 256;
/// Once no more battles than this are left, ground and units start to lose their worth.
const HORIZON: i64 = 16;

#[derive(Clone, Copy, PartialEq)]
struct Moment {
    round: u8,
    battles_left: u8,
    looks_ahead: bool,
}

/// A general's reading of the map. It is a function of the position alone, kept up as that changes.
#[derive(Clone)]
pub(crate) struct Evaluation<'a> {
    pub(crate) strategy: &'a Strategy,
    pub(crate) lookups: &'a Lookups,
    /// Those of our own side.
    pub(crate) army: &'a ArmyLookups,
    pub(crate) side: Side,
    /// They break this round's ties.
    pub(crate) lots: Lots,
    prizes: &'a Prizes,
    /// The prizes that were our own when `draw` was summed.
    own_prizes: Sectors,
    draw: By<Sector, i32>,
    /// Out of [`WHOLE`]: how much the future matters, and how much of a town's VP count as won.
    future: i64,
    finality: i64,
    /// The battles that the supply in hand must last for, in tenths.
    need: i64,
    /// When it was last reckoned.
    moment: Option<Moment>,
    /// By side.
    pockets: [Pockets; 2],
}

impl<'a> Evaluation<'a> {
    pub(crate) fn new(board: &'a Board, strategy: &'a Strategy) -> Evaluation<'a> {
        let prizes = &strategy.prizes[0];
        let lookups = board.lookups();
        let mut evaluation = Evaluation {
            strategy,
            lookups,
            army: &lookups.armies[strategy.side],
            side: strategy.side,
            lots: Lots::default(),
            prizes,
            own_prizes: Set::NONE,
            draw: By::default(),
            future: 0,
            finality: 0,
            need: 0,
            moment: None,
            pockets: Default::default(),
        };
        evaluation.start_from(prizes);
        evaluation
    }

    fn start_from(&mut self, prizes: &'a Prizes) {
        self.prizes = prizes;
        self.own_prizes = Set::NONE;
        self.draw = By::from_fn(|sector| {
            prizes.sectors.iter().map(|prize| prizes.draws[prize].while_enemys[sector]).sum()
        });
    }

    /// With `ahead`, it is for the round that is about to start.
    #[inline]
    pub(crate) fn update(&mut self, view: View, ahead: bool) {
        let now = Some(Moment {
            round: view.state.round,
            battles_left: view.state.battles_left,
            looks_ahead: ahead,
        });
        if self.moment != now || self.own_prizes != self.prizes.sectors & view.state.held[self.side] {
            self.moment = now;
            self.reckon(view, ahead);
        }
    }

    fn reckon(&mut self, view: View, ahead: bool) {
        let strategy = self.strategy;
        let state = view.state;
        let last = view.board.calendar.last_round();
        let round = (state.round + u8::from(ahead)).min(last);
        let prizes = &strategy.prizes[strategy.prizes_in[usize::from(round)]];
        if !std::ptr::eq(prizes, self.prizes) {
            self.start_from(prizes);
        }
        let own = prizes.sectors & state.held[self.side];
        for prize in own.differences(self.own_prizes) {
            let draw = &prizes.draws[prize];
            let mut now = &draw.while_ours;
            let mut before = &draw.while_enemys;
            if !own.has(prize) {
                std::mem::swap(&mut now, &mut before);
            }
            for sector in (0..MOST).map(Sector::new) {
                self.draw[sector] += now[sector] - before[sector];
            }
        }
        self.own_prizes = own;
        let in_round =
            if round > state.round { self.lookups.usual_battles } else { state.battles_left.into() };
        let left = in_round + i64::from(last - round) * self.lookups.usual_battles;
        self.future = left.min(HORIZON) * (WHOLE / HORIZON);
        let early = strategy.doctrine.ground.early_town.0 * WHOLE / 100;
        self.finality = WHOLE + (early - WHOLE) * left.min(2 * HORIZON) / (2 * HORIZON);
        let saving = strategy.doctrine.supply.as_ref().map_or(0, |supply| supply.saving.0);
        self.need = 10 * in_round + saving * i64::from(round < last);
    }

    /// What a sector is worth to whichever side holds it, supply apart.
    #[inline]
    pub(crate) fn ground(&self, sector: Sector) -> i64 {
        let position = i64::from(self.draw[sector]) + self.strategy.doctrine.ground.any.0;
        (WORTH_OF_A_VP * self.prizes.vp[sector] * self.finality + position * self.future) >> WHOLE.ilog2()
    }

    /// What decides between sectors that are otherwise equal, in place of their order in the file.
    #[inline]
    pub(crate) fn lot(&self, sector: Sector) -> i32 {
        self.lots.of(sector.index())
    }

    #[inline]
    pub(crate) fn is_prize(&self, sector: Sector) -> bool {
        self.prizes.sectors.has(sector)
    }

    /// What it is worth that `attacker` should win a battle for a sector, its losses apart.
    #[inline(always)]
    pub(crate) fn stake(&mut self, view: View, attacker: Side, sector: Sector) -> i64 {
        let View { board, state } = view;
        let map = &board.map;
        let doctrine = &self.strategy.doctrine;
        let defender = attacker.enemy();
        if attacker == GERMAN && map.beaches.has(sector) {
            return 10 * i64::from(board.stakes.awards.beach_raid) * doctrine.ground.raid.0 / 100;
        }
        let pays = attacker == ALLIED && (map.entry_points - state.turn.scored).has(sector);
        let mut stake = self.conquest(view, attacker, sector)
            + 10 * i64::from(board.stakes.awards.entry_point) * i64::from(pays);
        if !map.links.of(sector).meets(state.held[defender]) {
            let each = self.unit(view, defender, false) * doctrine.battle.trap.0 / 100;
            stake += each * i64::from(view.stack(defender, sector).len());
        }
        stake
    }

    /// What it is worth that a sector should pass to `attacker`, with the supply that this cuts and restores.
    #[inline]
    pub(crate) fn conquest(&mut self, view: View, attacker: Side, sector: Sector) -> i64 {
        let map = &view.board.map;
        let state = view.state;
        let defender = attacker.enemy();
        let around = map.links.of(sector);
        let cut_off = state.held[attacker] - state.supplied[attacker];
        let behind = self.pockets[defender].behind(view, defender, sector);
        let mut worth = self.ground(sector);
        if !behind.is_empty() {
            worth += self.pocket(view, defender, behind);
        }
        if around.meets(cut_off) && around.meets(state.supplied[attacker]) {
            worth += self.pocket(view, attacker, map.roads.flood(around & cut_off, cut_off));
        }
        worth
    }

    /// What it costs a side to have these sectors out of supply.
    fn pocket(&self, view: View, side: Side, sectors: Sectors) -> i64 {
        let cuts = &self.strategy.doctrine.cuts;
        let each = |sector| {
            let stack = view.stack(side, sector);
            let units = i64::from(!stack.is_empty()) + i64::from(stack.has_several());
            cuts.sector.0 + cuts.unit.0 * units + cuts.town.0 * self.prizes.vp[sector] / 5
        };
        let cost: i64 = sectors.iter().map(each).sum();
        cost * self.future * if side == self.side { cuts.own.0 } else { 100 } / (100 * WHOLE)
    }

    /// What it costs a side to have a unit destroyed.
    #[inline]
    pub(crate) fn unit(&self, view: View, side: Side, is_supplied: bool) -> i64 {
        let battle = &self.strategy.doctrine.battle;
        let worth = if side == self.side { battle.own_unit.0 } else { battle.enemy_unit.0 };
        ((worth * self.future) >> WHOLE.ilog2())
            + view.board.stakes.unit_cost[side]
            + 10 * i64::from(view.board.stakes.awards.unit_cut_off) * i64::from(!is_supplied)
    }

    /// What it costs the Allies that an attack should fail, besides its losses.
    #[inline]
    pub(crate) fn forfeit(&self, view: View, arrow: Arrow) -> i64 {
        10 * i64::from(view.board.stakes.awards.failed_landing) * i64::from(arrow.from.is_none())
    }

    /// What a point of supply is worth, out of `funds`.
    #[inline]
    pub(crate) fn supply_point(&self, funds: u16) -> i64 {
        let price = self.strategy.doctrine.supply.as_ref().map_or(0, |supply| supply.price.0);
        i64::from((price * self.need) as u32 / (10 * (u32::from(funds) + 1)))
    }

    /// What it costs to use aircraft or a cruiser now, and not in a later battle of the round.
    #[inline]
    pub(crate) fn token(&self, view: View) -> i64 {
        let token = self.strategy.doctrine.supply.as_ref().map_or(0, |supply| supply.token.0);
        token * i64::from(view.state.battles_left) / 10
    }
}
