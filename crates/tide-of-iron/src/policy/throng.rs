//! The hexes of one side's units, laid out so that the compiler tests eight at a time.

use crate::units::MOST_UNITS;
use sandtable_geometry::hex::Hex;

const LANES: usize = 8;
/// Further from any map than is ever asked about.
const FAR_OFF: i16 = 5_000;

pub struct Throng {
    q: [i16; MOST_UNITS],
    r: [i16; MOST_UNITS],
    count: usize,
}

impl Default for Throng {
    fn default() -> Throng {
        Throng { q: [FAR_OFF; MOST_UNITS], r: [FAR_OFF; MOST_UNITS], count: 0 }
    }
}

impl Throng {
    #[inline]
    pub fn push(&mut self, hex: Hex) {
        self.q[self.count] = hex.q;
        self.r[self.count] = hex.r;
        self.count += 1;
    }

    /// Whether any is within `reach` of a hex.
    #[inline]
    pub fn has_within(&self, reach: i16, hex: Hex) -> bool {
        let rows = self.q.as_chunks::<LANES>().0.iter().zip(self.r.as_chunks::<LANES>().0);
        let mut least = [FAR_OFF; LANES];
        for (qs, rs) in rows.take(self.count.div_ceil(LANES)) {
            for lane in 0..LANES {
                let q = qs[lane] - hex.q;
                let r = rs[lane] - hex.r;
                least[lane] = least[lane].min(q.abs().max(r.abs()).max((q + r).abs()));
            }
        }
        least.into_iter().fold(FAR_OFF, i16::min) <= reach
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(sandtable_core::testing::seeded(200))]
        #[test]
        fn it_agrees_with_the_distance_to_each(hexes in prop::collection::vec((-20..20i16, -20..20i16), 0..40), reach in 0..6i16) {
            let mut throng = Throng::default();
            hexes.iter().for_each(|&(q, r)| throng.push(Hex { q, r }));
            let from = Hex { q: 2, r: -3 };
            let is_near = hexes.iter().any(|&(q, r)| Hex { q, r }.distance(from) <= reach as u32);
            prop_assert_eq!(throng.has_within(reach, from), is_near);
        }
    }
}
