//! The stances of all pieces. A replay compares them after every event, so each is kept as one number.

use crate::record::Stance;

/// So many are compared at once.
const RUN: usize = 32;

/// A list of [`Stance`]s, to which a system adds by `push` or `extend`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stances(Vec<u64>);

#[inline]
fn pack(Stance { site, offset, strength, states }: Stance) -> u64 {
    let site = site.map_or(0, |site| 1 << 16 | u64::from(site));
    let [across, down] = offset.map(|step| u64::from(step.cast_unsigned()));
    site | across << 32 | down << 40 | u64::from(strength) << 48 | u64::from(states) << 56
}

fn unpack(packed: u64) -> Stance {
    let [low, high, is_placed, _, across, down, strength, states] = packed.to_le_bytes();
    let site = (is_placed != 0).then_some(u16::from_le_bytes([low, high]));
    Stance { site, offset: [across, down].map(u8::cast_signed), strength, states }
}

impl Stances {
    /// Adds that of the next piece.
    #[inline]
    pub fn push(&mut self, stance: Stance) {
        self.0.push(pack(stance));
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    /// Tells of each piece whose stance is not as `before`. One that is not listed there was off the map.
    pub(crate) fn compare(&self, before: &Stances, mut tell: impl FnMut(usize, Stance)) {
        let mut old_runs = before.0.chunks(RUN);
        for (first, run) in (0..).step_by(RUN).zip(self.0.chunks(RUN)) {
            let old = old_runs.next().unwrap_or_default();
            if run == old {
                continue;
            }
            for (at, &packed) in run.iter().enumerate() {
                if packed != old.get(at).copied().unwrap_or(pack(Stance::default())) {
                    tell(first + at, unpack(packed));
                }
            }
        }
    }
}

impl Extend<Stance> for Stances {
    #[inline]
    fn extend<I: IntoIterator<Item = Stance>>(&mut self, stances: I) {
        self.0.extend(stances.into_iter().map(pack));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn stance() -> impl Strategy<Value = Stance> {
        let any_stance = any::<(Option<u16>, [i8; 2], u8, u8)>()
            .prop_map(|(site, offset, strength, states)| Stance { site, offset, strength, states });
        prop_oneof![20 => Just(Stance::default()), 1 => any_stance]
    }

    proptest! {
        #[test]
        fn a_comparison_finds_just_those_that_differ(
            before in prop::collection::vec(stance(), 0..100),
            now in prop::collection::vec(stance(), 0..100),
        ) {
            let list = |stances: &[Stance]| Stances(stances.iter().copied().map(pack).collect());
            let mut found = Vec::new();
            list(&now).compare(&list(&before), |at, stance| found.push((at, stance)));
            let differs = |&(at, stance): &(usize, Stance)| stance != before.get(at).copied().unwrap_or_default();
            prop_assert_eq!(found, now.into_iter().enumerate().filter(differs).collect::<Vec<_>>());
        }
    }
}
