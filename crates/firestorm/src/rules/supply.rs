//! Allied supply points: where they come from, and who can spend them (pp. 10, 13 and 14).

use super::Referee;
use crate::board::{ALLIED, Points};
use crate::event::{Event, Flow, Rule};
use crate::orders::Decision;
use crate::sets::{Sector, Sectors, Set};
use crate::view::View;

/// A bill, with the depots that it is to be paid from.
#[derive(Clone, Copy)]
pub(super) struct Payment {
    bill: Points,
    depots: Sectors,
}

impl View<'_> {
    /// The Allied sectors that roads link to an Allied sector or to one beside it, but for other drop
    /// zones, whose points are their own units'.
    #[inline]
    pub(crate) fn network(self, sector: Sector) -> Sectors {
        let map = &self.board.map;
        let held = self.state.held[ALLIED];
        let near = map.links.of(sector).with(sector) & held;
        let network = self.state.networks.joined_to(&map.roads, near, held);
        if self.state.round > 1 {
            return network;
        }
        std::hint::cold_path();
        network - self.board.drop_zones.without(sector)
    }

    /// What the depots in a network hold.
    #[inline]
    pub(crate) fn funds(self, network: Sectors) -> Points {
        let depots = network & self.state.depots;
        depots.iter().map(|depot| self.points_in(depot)).fold(Points::NONE, Points::plus)
    }

    #[inline]
    fn points_in(self, depot: Sector) -> Points {
        self.board.accounts.point[depot].times(self.state.stock[depot].min(Points::PLENTY))
    }

    /// What they hold in one account.
    #[inline]
    pub(crate) fn balance(self, network: Sectors, account: u8) -> u16 {
        let depots = network & self.state.depots & self.board.accounts.sectors(account);
        depots.iter().map(|depot| self.state.stock[depot].min(Points::PLENTY)).sum()
    }

    /// How a bill is to be paid. A force at sea, which has no `base`, has no depots.
    #[inline]
    pub(super) fn payment(self, base: Option<Sector>, bill: Points) -> Payment {
        let payer = base.filter(|_| bill != Points::NONE);
        Payment { bill, depots: payer.map_or(Set::NONE, |base| self.network(base) & self.state.depots) }
    }

    /// It counts no more depots than it takes to cover the bill.
    #[inline]
    pub(super) fn can_make(self, payment: Payment) -> bool {
        let mut funds = Points::NONE;
        payment.bill == Points::NONE
            || payment.depots.iter().any(|depot| {
                funds = funds.plus(self.points_in(depot));
                funds.covers(payment.bill)
            })
    }
}

impl<const WATCHED: bool> Referee<'_, '_, WATCHED> {
    #[inline]
    pub(super) fn change_stock(&mut self, sector: Sector, points: i32, why: Flow) {
        if points != 0 {
            self.state.stock[sector] = (i32::from(self.state.stock[sector]) + points) as u16;
            self.state.supply_spent += points.unsigned_abs() * u32::from(why == Flow::Spent);
            self.tell(Event::Supply { sector, points, why });
        }
    }

    /// Each point comes from a depot that can land no unit if there is one, and else the fullest beach.
    #[inline(always)]
    pub(super) fn pay(&mut self, Payment { mut bill, depots }: Payment) {
        let board = self.board;
        self.count(Rule::SupplyCost, bill != Points::NONE);
        while let Some((account, points)) = bill.take_account() {
            let depots = depots & board.accounts.sectors(account);
            let inland = depots - board.map.beaches;
            for _ in 0..points {
                let stock = &self.state.stock;
                let stocked = inland.filter(|depot| stock[depot] > 0);
                let first_choice = if stocked.any() { stocked } else { depots };
                let mut depot = first_choice.lead();
                for other in first_choice - first_choice.lowest() {
                    if stock[other] >= stock[depot] {
                        depot = other;
                    }
                }
                if self.state.round <= 1 {
                    self.count(Rule::DropZone, board.drop_zones.has(depot));
                }
                self.change_stock(depot, -1, Flow::Spent);
            }
        }
    }

    /// Drop zones close, Mulberries are built, and every beach and port gains its income.
    pub(super) fn supply_step(&mut self) {
        let board = self.board;
        let map = &board.map;
        let held = self.state.held[ALLIED];
        let before = self.state.depots;
        self.state.depots = (map.beaches | map.ports) & held;
        self.state.stranded = Set::NONE;
        for depot in before - self.state.depots.when(board.rulings.supply_accumulates) {
            self.change_stock(depot, -i32::from(self.state.stock[depot]), Flow::Lapsed);
        }
        if self.state.depots != before {
            self.state.trace_supply(board);
        }
        if self.state.round >= board.supply.mulberries_after_round {
            map.zones_in_play()
                .for_each(|(at, zone)| self.build_mulberries(at, zone.sectors & map.beaches & held));
        }
        for depot in self.state.depots {
            let income = board.income(depot, self.state.mulberries.has(depot));
            self.count(Rule::Port, map.ports.has(depot));
            self.change_stock(depot, income.into(), Flow::Income);
        }
    }

    /// One to a beach. A zone that holds none keeps its Mulberry until it does.
    fn build_mulberries(&mut self, zone: usize, beaches: Sectors) {
        while self.state.mulberries_due[zone] > 0
            && let free = beaches - self.state.mulberries
            && let Some(first) = free.first()
        {
            let chosen = self.ask(ALLIED, |policy, view, dice| policy.site_mulberry(view, free, dice));
            self.explain(ALLIED, || chosen.map(Decision::Mulberry));
            let chosen = chosen.filter(|&beach| free.has(beach));
            self.allows(ALLIED, chosen.is_some(), "Mulberry");
            let beach = chosen.unwrap_or(first);
            self.state.mulberries_due[zone] -= 1;
            self.state.mulberries.add(beach);
            self.count(Rule::Mulberry, true);
            self.tell(Event::MulberryBuilt(beach));
        }
    }
}
