//! A side that is played by one of several players, drawn afresh for each playout.

use crate::{PlayoutKey, Side, System};

/// Of the first side's draw, and the second's is next. No system's own streams come near it.
const PURPOSE: u8 = 252;

/// The place among some shares of the one that plays a side in the playout of `key`.
pub fn draw_member(shares: impl Iterator<Item = u32> + Clone, key: PlayoutKey, side: Side) -> usize {
    let mut roll = key.dice(PURPOSE + side as u8, 0).below(shares.clone().sum());
    let mut shares = shares;
    shares.position(|share| roll.checked_sub(share).map(|rest| roll = rest).is_none()).unwrap_or(0)
}

/// One player of a mix, with his policy while he is not playing. That is made when he is first drawn.
pub(crate) struct Member<'a, S: System> {
    pub share: u32,
    pub player: &'a S::Player,
    pub idle: Option<Box<S::Policy<'a>>>,
}

/// The members of a side's mix, of which there are none where it has one player.
pub(crate) struct Mix<'a, S: System> {
    pub members: Vec<Member<'a, S>>,
    /// The place of the one whose policy is in the game.
    pub playing: usize,
}

impl<S: System> Default for Mix<'_, S> {
    fn default() -> Self {
        Mix { members: Vec::new(), playing: 0 }
    }
}

/// A copy leaves the idle policies behind, as they remember nothing.
impl<S: System> Clone for Mix<'_, S> {
    fn clone(&self) -> Self {
        let members = self.members.iter().map(|member| Member { idle: None, ..*member });
        Mix { members: members.collect(), playing: self.playing }
    }
}
