//! A score for each sector, of which the highest is found in a few vector instructions and with no branch.

use crate::sets::{Id, MOST, Sector, Sectors};

const LANES: usize = 4;

/// A score to five figures, with its sector in the last bits. It is a float, since every x86-64 can compare four at once.
#[derive(Clone, Copy)]
pub(crate) struct Scored(f32);

impl Scored {
    const UNLISTED: Scored = Scored(f32::MIN);
    const SECTOR_BITS: u32 = MOST as u32 - 1;

    #[inline]
    fn new(sector: Sector, score: i64) -> Scored {
        Scored(f32::from_bits((score as f32).to_bits() & !Scored::SECTOR_BITS | sector.index() as u32))
    }

    #[inline]
    pub(crate) fn sector(self) -> Sector {
        Sector::new((self.0.to_bits() & Scored::SECTOR_BITS) as usize)
    }

    #[inline]
    pub(crate) fn exceeds(self, score: i64) -> bool {
        f32::from_bits(self.0.to_bits() & !Scored::SECTOR_BITS) > score as f32
    }

    #[inline]
    fn max(self, other: Scored) -> Scored {
        if self.0 > other.0 { self } else { other }
    }
}

#[derive(Clone)]
#[repr(C, align(16))]
pub(crate) struct Scoreboard {
    /// Those of the listed sectors.
    shown: [Scored; MOST],
    /// Those of the others.
    shelved: [Scored; MOST],
    listed: Sectors,
}

impl Default for Scoreboard {
    fn default() -> Scoreboard {
        Scoreboard {
            shown: [Scored::UNLISTED; MOST],
            shelved: [Scored::UNLISTED; MOST],
            listed: Sectors::NONE,
        }
    }
}

impl Scoreboard {
    /// Lists just these `sectors`. Each has the score that it was last given.
    #[inline]
    pub(crate) fn list(&mut self, sectors: Sectors) {
        for sector in self.listed.differences(sectors) {
            std::mem::swap(&mut self.shown[sector], &mut self.shelved[sector]);
        }
        self.listed = sectors;
    }

    /// Scores a sector that is listed.
    #[inline]
    pub(crate) fn set(&mut self, sector: Sector, score: i64) {
        self.shown[sector] = Scored::new(sector, score);
    }

    /// The best of those listed.
    #[inline]
    pub(crate) fn top(&self) -> Scored {
        let [a, b, c, d] = self.top_of_each_lane();
        a.max(b).max(c.max(d))
    }

    /// On its own, it compiles to one instruction for each row.
    #[inline(never)]
    fn top_of_each_lane(&self) -> [Scored; LANES] {
        let (rows, _) = self.shown.as_chunks::<LANES>();
        let mut top = rows[0];
        for row in &rows[1..] {
            for at in 0..LANES {
                top[at] = top[at].max(row[at]);
            }
        }
        top
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use sandtable_core::PlayoutKey;

    #[test]
    fn the_top_is_the_listed_sector_with_the_highest_score() {
        let mut dice = PlayoutKey::new(3, 0).dice(0, 0);
        let mut board = Scoreboard::default();
        let mut scores = [0i64; MOST];
        board.list(Sectors::ALL);
        Sectors::ALL.iter().for_each(|sector| board.set(sector, 0));
        for _ in 0..2000 {
            let listed: Sectors = (0..3).filter_map(|_| Sectors::ALL.pick(&mut dice)).collect();
            board.list(listed);
            scores[listed.lead()] = i64::from(dice.below(20_000)) - 15_000;
            board.set(listed.lead(), scores[listed.lead()]);
            let highest = listed.iter().map(|sector| scores[sector]).max().unwrap();
            let top = board.top();
            assert!(listed.has(top.sector()) && scores[top.sector()] == highest);
            assert!(top.exceeds(highest - 1) && !top.exceeds(highest));
        }
    }
}
