//! A game that is taken up from a position.

use super::{Auditor, Checked, Place, Round, require};
use crate::board::{ALLIED, GERMAN};
use crate::event::{Event, Fact, Flow, Placing, Whereabouts};
use crate::sets::Id;

impl Auditor<'_> {
    /// A position comes first and whole. Between it and the next round, only overdue units arrive.
    pub(super) fn check_order_of_position(&self, event: Event) -> Checked {
        let is_opening = self.events == self.facts + 1;
        if matches!(event, Event::Stated(_) | Event::TakenUp(_)) {
            return require(is_opening, "a position was stated in the middle of a game");
        }
        require(!is_opening || self.facts == 0, "a position was stated and not taken up")?;
        let may_follow = match event {
            Event::Placed { side, units, how: Placing::Reinforcement, .. } => {
                units.iter().all(|unit| self.place(side, unit) == Place::Coming)
            }
            Event::Supply { why: Flow::Spent, .. } | Event::Refused { .. } | Event::Round(_) => true,
            _ => false,
        };
        require(may_follow || !self.round.is_taken_up, "the round of a position was played on")
    }

    pub(super) fn learn(&mut self, fact: Fact) {
        let board = self.board;
        let map = &board.map;
        self.facts += 1;
        match fact {
            Fact::Ground { allied, unclaimed } => {
                for sector in map.all {
                    self.owner[sector.index()] = Some(if allied.has(sector) { ALLIED } else { GERMAN });
                }
                for (objective, &town) in map.objectives.iter().enumerate() {
                    self.score
                        .hand_over(objective, self.owner[town.index()].filter(|_| !unclaimed.has(town)));
                }
            }
            Fact::Unit { side, unit, whereabouts, lost } => {
                self.places[side][unit.index()] = match whereabouts {
                    Whereabouts::Coming => Place::Coming,
                    Whereabouts::At(sector) => Place::Map(sector),
                    Whereabouts::Offshore => Place::Offshore,
                    Whereabouts::Pool => Place::Pool,
                    Whereabouts::Withdrawn | Whereabouts::Destroyed => Place::Gone,
                };
                self.lost[side] += u32::from(lost);
                board.stakes.shared.lose(
                    &mut self.score,
                    side,
                    board.unit(side, unit).formation,
                    lost.into(),
                );
            }
            Fact::Stock { sector, points } => self.stock[sector.index()] = points.into(),
            Fact::Sources { depots, mulberries } => {
                self.depots = (depots - map.beaches).iter().collect();
                self.mulberries = mulberries.iter().collect();
            }
            Fact::Setbacks { stranded, batteries } => {
                self.stranded = stranded.iter().collect();
                self.busy = batteries.iter().map(|sector| map.zone_of(sector)).collect();
            }
            Fact::Awarded { award, vp } => self.vp[award.side()] += vp,
            Fact::Paid(lead) => self.score.by_turn = lead,
        }
    }

    pub(super) fn take_up(&mut self, number: u8) -> Checked {
        require(number < self.board.calendar.last_round(), "a position leaves no round to play")?;
        self.round = Round { number, is_taken_up: true, ..Round::default() };
        self.check_settled()
    }

    /// Starts the round after a position, which has already been paid and supplied for its own.
    pub(super) fn leave_position(&mut self, number: u8) -> Checked {
        let board = self.board;
        let ended = self.round.number;
        self.check_settled()?;
        require(number == ended + 1, "a round is out of order")?;
        let has_entry = board.map.entry_points.iter().any(|entry| self.holds(GERMAN, entry));
        let due = board.roster.armies[GERMAN].those(|unit| unit.arrives.is_some_and(|round| round <= ended));
        let is_late = due.iter().any(|unit| self.place(GERMAN, unit) == Place::Coming);
        require(!has_entry || !is_late, "a German unit did not arrive")?;
        self.round = Round { number, ..Round::default() };
        Ok(())
    }
}
