//! A hash that is the same on every platform and in every release. It is not cryptographic.

/// Folds words into 64 bits with the SplitMix64 finaliser (Steele, Lea and Flood 2014).
#[derive(Clone, Copy, Debug, Default)]
pub struct StableHash(u64);

impl StableHash {
    /// The hash with one more word.
    #[inline]
    #[must_use]
    pub fn word(self, word: u64) -> StableHash {
        let mut z = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15) ^ word;
        z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        StableHash(z ^ z >> 31)
    }

    /// The hash with a text and its length.
    #[must_use]
    pub fn text(self, text: &str) -> StableHash {
        text.bytes().fold(self.word(text.len() as u64), |hash, byte| hash.word(byte.into()))
    }

    /// Its value.
    #[inline]
    pub fn finish(self) -> u64 {
        self.0
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_first_word_is_splitmix64s_first_output() {
        assert_eq!(super::StableHash::default().word(0).finish(), 0xe220_a839_7b1d_cdaf);
    }
}
