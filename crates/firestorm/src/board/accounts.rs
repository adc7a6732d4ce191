//! Whose supply each depot holds, and what each Allied unit pays from it.

use super::roster::Army;
use super::{MOST_ZONES, Map};
use crate::sets::{By, Sector, Sectors, UnitId, Units};

/// Supply points by account, 16 bits to each. A nation has its own account, unless they share.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Points(u64);

impl Points {
    pub(crate) const NONE: Points = Points(0);
    /// No bill comes near this, and the most depots with this much each fit in 15 bits.
    pub(crate) const PLENTY: u16 = 500;
    const TOP_BITS: u64 = 0x8000_8000_8000_8000;

    fn one_in(account: usize) -> Points {
        Points(1 << (16 * account))
    }

    #[inline]
    pub(crate) fn of(self, account: u8) -> u16 {
        (self.0 >> (16 * (usize::from(account) % MOST_ZONES))) as u16
    }

    #[inline]
    pub(crate) fn times(self, count: u16) -> Points {
        Points(self.0 * u64::from(count))
    }

    #[inline]
    pub(crate) fn plus(self, other: Points) -> Points {
        Points(self.0 + other.0)
    }

    /// Empties the first account that has any points, and gives it with those.
    #[inline]
    pub(crate) fn take_account(&mut self) -> Option<(u8, u16)> {
        let account = (self.0 != 0).then(|| self.0.trailing_zeros() as u8 / 16)?;
        let points = self.of(account);
        self.0 -= u64::from(points) << (16 * account);
        Some((account, points))
    }

    /// An account that is short borrows its top bit, so one subtraction compares them all.
    #[inline]
    pub(crate) fn covers(self, bill: Points) -> bool {
        ((self.0 | Points::TOP_BITS) - bill.0) & Points::TOP_BITS == Points::TOP_BITS
    }
}

/// What the Allied units cost in one role.
#[derive(Debug, Default)]
pub(crate) struct Tariff {
    pub(crate) prices: By<UnitId, u8>,
    /// The same, each in the unit's own account.
    pub(crate) bills: By<UnitId, Points>,
}

#[derive(Debug)]
pub(crate) struct Accounts {
    pub(crate) of_sector: By<Sector, u8>,
    pub(crate) of_unit: By<UnitId, u8>,
    /// One point in each sector's account.
    pub(crate) point: By<Sector, Points>,
    pub(crate) attack: Tariff,
    pub(crate) defence: Tariff,
    /// For a force at sea or cut off.
    pub(crate) free: Tariff,
    sectors: [Sectors; MOST_ZONES],
    units: [Units; MOST_ZONES],
}

impl Accounts {
    pub(crate) fn new(map: &Map, allies: &Army, are_shared: bool) -> Accounts {
        let account = |zone: usize| if are_shared { 0 } else { zone };
        let of_sector = |sector| account(map.zone_of(sector));
        let of_unit = |unit: UnitId| account(allies.units[unit].zone);
        let tariff = |prices: By<UnitId, u8>| Tariff {
            bills: By::from_fn(|unit| Points::one_in(of_unit(unit)).times(prices[unit].into())),
            prices,
        };
        Accounts {
            of_sector: By::from_fn(|sector| of_sector(sector) as u8),
            of_unit: By::from_fn(|unit| of_unit(unit) as u8),
            point: By::from_fn(|sector| Points::one_in(of_sector(sector))),
            attack: tariff(By::from_fn(|unit| allies.units[unit].cost.attack)),
            defence: tariff(By::from_fn(|unit| allies.units[unit].cost.defence)),
            free: Tariff::default(),
            sectors: std::array::from_fn(|account| map.all.filter(|sector| of_sector(sector) == account)),
            units: std::array::from_fn(|account| allies.all.filter(|unit| of_unit(unit) == account)),
        }
    }

    /// The sectors whose supply points are in an account.
    #[inline]
    pub(crate) fn sectors(&self, account: u8) -> Sectors {
        self.sectors[usize::from(account) % MOST_ZONES]
    }

    /// The units that pay from an account.
    #[inline]
    pub(crate) fn units(&self, account: u8) -> Units {
        self.units[usize::from(account) % MOST_ZONES]
    }
}
