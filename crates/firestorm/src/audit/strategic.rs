//! Invasion day, the ends of rounds, income, arrivals, exploitation and strategic moves.

use super::{Auditor, Checked, Owed, Place, Round, require};
use crate::board::{ALLIED, GERMAN, Stake};
use crate::event::{Award, Cause, Placing};
use crate::orders::Move;
use crate::sets::{Id, Sector, UnitId};
use crate::spec::{Arm, Exploitation};
use sandtable_core::Side;

impl Auditor<'_> {
    pub(super) fn has_room(&self, side: Side, sector: Sector, more: usize) -> bool {
        self.board.roomy().has(sector)
            || self.stack(side, sector).len() + more <= self.board.limits.stacking.into()
    }

    pub(super) fn is_permanent_depot(&self, sector: Sector) -> bool {
        (self.board.map.beaches | self.board.map.ports).has(sector) && self.holds(ALLIED, sector)
    }

    /// Checks what the last strategic phase left.
    pub(super) fn start_round(&mut self, number: u8) -> Checked {
        let board = self.board;
        let ended = self.round.number;
        self.check_settled()?;
        require(
            number == ended + u8::from(self.events > 1) && number <= board.calendar.last_round(),
            "a round is out of order",
        )?;
        for side in Side::BOTH.into_iter().filter(|_| ended > 0) {
            require(
                board.map.all.iter().all(|sector| self.has_room(side, sector, 0)),
                "a sector is over the stacking limit",
            )?;
            let gone = |unit| matches!(self.place(side, unit), Place::Gone | Place::Coming);
            require(self.this_round().withdrawals[side].iter().all(gone), "a unit was not withdrawn")?;
        }
        if ended > 0 {
            self.score = self.score_after_round();
            require(!self.is_over(&self.score), "the game went on after it was decided")?;
            self.depots = board.map.ports.iter().filter(|&port| self.holds(ALLIED, port)).collect();
            self.stranded.clear();
            let is_right = |sector| match self.is_permanent_depot(sector) {
                true => self.round.incomes.contains(&sector) || self.income_of(sector) == 0,
                false => self.stock[sector.index()] == 0 || board.map.beaches.has(sector),
            };
            require(board.map.all.iter().all(is_right), "supply did not arrive, or did not lapse")?;
        }
        let has_entry = board.map.entry_points.iter().any(|entry| self.holds(GERMAN, entry));
        let is_late =
            self.this_round().arrivals[GERMAN].iter().any(|unit| self.place(GERMAN, unit) == Place::Coming);
        let waits =
            |unit| self.place(GERMAN, unit) == Place::Pool && !self.round.moved.contains(&(GERMAN, unit));
        let is_late = is_late || board.roster.armies[GERMAN].all.iter().any(waits);
        require(number == 0 || !has_entry || !is_late, "a German unit did not arrive")?;
        self.round = Round { number, ..Round::default() };
        Ok(())
    }

    pub(super) fn invasion(&mut self, game: usize, winner: Side, decisive: bool) -> Checked {
        let game = self.board.invasion.games.get(game).ok_or("there is no such game")?;
        match (game.stake, winner) {
            (Stake::Beach(Some(_)), GERMAN) => self.owed.push(Owed::Capture(GERMAN, game.sector)),
            (Stake::Raid { .. }, ALLIED) => {
                self.owed.push(Owed::Capture(ALLIED, game.sector));
                self.depots.push(game.sector);
            }
            (Stake::Drop, GERMAN) => {
                self.stranded.extend(self.stack(ALLIED, game.sector));
                self.depots.retain(|&depot| depot != game.sector);
            }
            (Stake::Battery, GERMAN) => self.busy.push(self.board.map.zone_of(game.sector)),
            _ => {}
        }
        self.owe_score(
            Award::FailedLanding,
            if winner == GERMAN { game.forfeit[usize::from(decisive)] } else { 0 },
        );
        require(self.round.number == 0, "invasion day came late")
    }

    fn income_of(&self, sector: Sector) -> i32 {
        let map = &self.board.map;
        let supply = &self.board.supply;
        let base =
            if map.ports.has(sector) { supply.port } else { map.zones[map.zone_of(sector)].beach_supply };
        i32::from(base) + if self.mulberries.contains(&sector) { supply.mulberry.into() } else { 0 }
    }

    pub(super) fn income(&mut self, sector: Sector, points: i32) -> Checked {
        let is_due = self.round.is_strategic
            && self.is_permanent_depot(sector)
            && !self.round.incomes.contains(&sector);
        self.round.incomes.push(sector);
        require(is_due && points == self.income_of(sector), "a depot gained the wrong income")
    }

    pub(super) fn arrival(&mut self, side: Side, unit: UnitId, to: Sector, how: Placing) -> Checked {
        let map = &self.board.map;
        let listed = self.board.unit(side, unit);
        let place = self.place(side, unit);
        match how {
            Placing::Exploitation => return self.exploitation(side, unit, to),
            Placing::Ashore => {
                return require(
                    place == Place::Offshore && listed.home == Some(to),
                    "a unit came ashore from nowhere",
                );
            }
            Placing::Invasion => {
                return require(
                    self.round.number == 0 && place == Place::Coming && listed.home.is_none(),
                    "a unit came from nowhere",
                );
            }
            _ => {}
        }
        let has_come = listed.arrives.is_some_and(|round| round <= self.round.number);
        require(
            place == Place::Pool || place == Place::Coming && has_come,
            "a unit arrived that was not due",
        )?;
        let gates =
            if side == ALLIED { map.beaches & map.zones[listed.zone].sectors } else { map.entry_points };
        let is_its_turn = listed.arrives == Some(self.round.number) || self.round.is_taken_up;
        let is_listed = place == Place::Coming && is_its_turn;
        let own_gate = listed.home.filter(|&home| is_listed && self.holds(side, home));
        require(
            gates.has(to) && self.holds(side, to) && own_gate.is_none_or(|gate| gate == to),
            "a unit arrived in the wrong place",
        )?;
        require(self.paid.iter().all(|&(depot, _)| depot == to), "a landing was paid for by another beach")?;
        self.take_payment(
            Some(to),
            &[(listed.zone, if side == ALLIED { self.board.supply.landing } else { 0 })],
        )
    }

    fn exploitation(&mut self, side: Side, unit: UnitId, to: Sector) -> Checked {
        let board = self.board;
        let map = &board.map;
        let listed = board.unit(side, unit);
        let Place::Map(from) = self.place(side, unit) else {
            return Err("a unit exploited from off the map");
        };
        let is_fit = listed.arm != Arm::Artillery
            && self.is_supplied(side, from)
            && !self.round.moved.contains(&(side, unit));
        require(
            is_fit && (self.round.is_strategic || self.round.number == 0),
            "a unit exploited that could not",
        )?;
        let is_manned = side == ALLIED && (map.defended | map.fortified).has(to);
        let is_open = match board.rulings.exploitation {
            Exploitation::None => false,
            Exploitation::Undefended => !is_manned,
            Exploitation::AnyEmpty => true,
        };
        let is_empty =
            self.holds(side.enemy(), to) && self.stack(side.enemy(), to).is_empty() && !map.beaches.has(to);
        require(is_open && is_empty && map.links.of(from).has(to), "an exploitation went where it may not")?;
        let shares = |&&(other, sector): &&(Side, Sector)| {
            other == side && (side == GERMAN || map.zone_of(sector) == map.zone_of(to))
        };
        let is_allowed =
            self.round.exploited.iter().filter(shares).count() < board.limits.exploitations[side].into();
        require(is_allowed || self.round.number == 0, "there are too many exploitations")?;
        self.round.exploited.push((side, to));
        self.round.moved.push((side, unit));
        self.owed.push(Owed::Capture(side, to));
        self.take_payment(Some(from), &[(listed.zone, listed.cost.attack)])
    }

    pub(super) fn march(
        &mut self,
        side: Side,
        Move { unit, to }: Move,
        sectors: u8,
        roll: Option<u8>,
        ends: Option<Sector>,
    ) -> Checked {
        let map = &self.board.map;
        let longest = self.board.limits.strategic_move;
        let Place::Map(from) = self.place(side, unit) else { return Err("a unit moved from off the map") };
        require(
            self.round.is_strategic && !self.round.moved.contains(&(side, unit)),
            "a unit moved out of turn",
        )?;
        require(
            side == ALLIED
                || self.round.moved.iter().all(|&(other, unit)| other == GERMAN || self.has_exploited(unit)),
            "the Germans moved second",
        )?;
        let open = |sector| {
            self.holds(side, sector) && self.round.exploited.iter().all(|&(_, other)| other != sector)
        };
        let ways = if side == ALLIED { &map.links } else { &map.roads };
        let steps = self.steps(ways, from, open);
        let is_near = steps[to.index()] == Some(sectors) && (1..=longest).contains(&sectors);
        require(is_near && self.has_room(side, to, 1), "a unit moved where it may not")?;
        let is_safe =
            self.steps(&map.safe_roads, from, open)[to.index()].is_some_and(|steps| steps <= longest);
        require(
            roll.is_some() == (side == GERMAN && sectors > 1 && !is_safe),
            "interdiction was not rolled for as it should be",
        )?;
        let is_right = match roll.map(|roll| roll.cmp(&sectors)) {
            Some(std::cmp::Ordering::Less) => ends.is_none(),
            Some(std::cmp::Ordering::Equal) => {
                ends.is_some_and(|end| steps[end.index()].is_some_and(|steps| steps <= 1))
            }
            _ => ends == Some(to),
        };
        self.round.moved.push((side, unit));
        match ends {
            Some(end) => self.places[side][unit.index()] = Place::Map(end),
            None => self.owed.push(Owed::Loss(side, unit, Cause::Interdiction)),
        }
        require(is_right, "a move did not end as its roll says")
    }

    fn has_exploited(&self, unit: UnitId) -> bool {
        matches!(self.place(ALLIED, unit), Place::Map(sector) if self.round.exploited.contains(&(ALLIED, sector)))
    }
}
