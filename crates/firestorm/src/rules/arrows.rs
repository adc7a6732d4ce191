//! The initiative, and where an arrow may go (p. 9).

use super::Referee;
use crate::board::{ALLIED, GERMAN, die_each};
use crate::event::{Event, Rule};
use crate::orders::{Arrow, Decision};
use crate::sets::{Sector, Sectors};
use crate::view::View;
use sandtable_core::Side;

impl View<'_> {
    /// The sectors that a side's arrows may start from.
    #[inline]
    fn origins(self, side: Side) -> Sectors {
        let View { board, state } = self;
        let rulings = &board.rulings;
        let manned = if rulings.attack_from_empty { state.held[side] } else { state.armies[side].occupied };
        manned - state.turn.taken.when(!rulings.attack_from_taken)
    }

    /// The origins of the arrows that a side may still place into a sector by land.
    #[inline]
    pub fn approaches(self, side: Side, to: Sector) -> Sectors {
        let by_sea_alone = self.sea_targets(side).has(to) && !self.board.rulings.lost_beach_by_land;
        let unused = self.board.map.links.of(to) - self.state.turn.arrows[to];
        (unused & self.origins(side)).when(self.state.held[side.enemy()].has(to) && !by_sea_alone)
    }

    /// The beaches that a side may land on, as often as it likes (p. 8).
    #[inline]
    pub fn sea_targets(self, side: Side) -> Sectors {
        (self.board.map.beaches & self.state.held[GERMAN]).when(side == ALLIED)
    }

    /// The enemy's sectors that border on a side's, or that it can land on.
    #[inline]
    fn frontier(self, side: Side) -> Sectors {
        self.board.map.links.around(self.state.held[side]) & self.state.held[side.enemy()]
            | self.sea_targets(side)
    }

    /// Whether a side may place any arrow into a sector.
    #[inline]
    pub fn can_attack(self, side: Side, to: Sector) -> bool {
        self.sea_targets(side).has(to) || !self.approaches(side, to).is_empty()
    }

    /// All the arrows that a side may place into some `targets`.
    pub fn arrows(self, attacker: Side, targets: Sectors) -> impl Iterator<Item = Arrow> {
        targets.iter().flat_map(move |to| {
            let by_land = self.approaches(attacker, to).iter().map(Some);
            let by_sea = self.sea_targets(attacker).has(to).then_some(None);
            by_land.chain(by_sea).map(move |from| Arrow { attacker, from, to })
        })
    }

    fn is_legal_arrow(self, Arrow { attacker, from, to }: Arrow) -> bool {
        from.map_or(self.sea_targets(attacker).has(to), |from| self.approaches(attacker, to).has(from))
    }
}

impl<const WATCHED: bool> Referee<'_, '_, WATCHED> {
    #[inline]
    pub(super) fn roll_initiative(&mut self) -> Side {
        let round = self.round();
        if let Some(winner) = round.initiative {
            self.tell(Event::Initiative { rolls: None, winner });
            return winner;
        }
        let rolls = die_each(&mut self.cx.dice.initiative);
        let weather = self.view().weather();
        let lead = i32::from(rolls[ALLIED]) + round.bonus + weather.bonus - i32::from(rolls[GERMAN]);
        let takes_tie = weather.ties.unwrap_or(round.ties) == ALLIED;
        let winner = if lead + i32::from(takes_tie) > 0 { ALLIED } else { GERMAN };
        self.count(Rule::Initiative, true);
        self.tell(Event::Initiative { rolls: Some(rolls), winner });
        winner
    }

    /// An arrow into `zone`. A side that has none to place passes it to the other.
    #[inline(always)]
    pub(super) fn place_arrow(&mut self, zone: Sectors) -> Option<Arrow> {
        let first = self.roll_initiative();
        for side in [first, first.enemy()] {
            let arrow = match side {
                ALLIED => self.ask_for_arrow(ALLIED, zone),
                GERMAN => self.ask_for_arrow(GERMAN, zone),
            };
            if let Some(arrow) = arrow {
                self.mark_arrow(arrow);
                return Some(arrow);
            }
            self.tell(Event::Passed(side));
        }
        None
    }

    #[inline(always)]
    pub(super) fn mark_arrow(&mut self, arrow: Arrow) {
        if let Some(from) = arrow.from {
            self.state.turn.arrows[from].add(arrow.to);
            self.state.turn.arrows[arrow.to].add(from);
        }
        self.tell(Event::Arrow(arrow));
    }

    /// `None` if the side has no arrow into `zone`, or gives an illegal one.
    #[inline(always)]
    fn ask_for_arrow(&mut self, side: Side, zone: Sectors) -> Option<Arrow> {
        let targets = self.view().frontier(side) & zone;
        if !targets.iter().any(|to| self.view().can_attack(side, to)) {
            return None;
        }
        let arrow = self.ask(side, |policy, view, dice| policy.attack(view, targets, dice));
        self.explain(side, || arrow.map(Decision::Attack));
        let fits = |arrow: Arrow| arrow.attacker == side && zone.has(arrow.to);
        let is_legal = arrow.is_some_and(|arrow| fits(arrow) && self.view().is_legal_arrow(arrow));
        if self.allows(side, is_legal, "arrow") { arrow } else { None }
    }
}
