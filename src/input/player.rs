//! What every system makes of a policy file.

use super::{At, PolicyKind, Result};

/// A checked policy file, with all that it works out before play. All threads share it.
pub enum Player<Study> {
    Random,
    Heuristic(Box<Study>),
}

impl<Study> Player<Study> {
    /// A heuristic player studies its side's table of the file, which comes with its name.
    pub fn from_table<Doctrine>(
        kind: &At<PolicyKind>,
        (doctrine, table): (Option<Doctrine>, &str),
        study: impl FnOnce(Doctrine) -> Result<Study>,
    ) -> Result<Player<Study>> {
        match (**kind, doctrine) {
            (PolicyKind::Random, _) => Ok(Player::Random),
            (PolicyKind::Heuristic, Some(doctrine)) => Ok(Player::Heuristic(Box::new(study(doctrine)?))),
            _ => Err(kind.place.error(format!("a heuristic policy for this side needs a table `{table}`"))),
        }
    }
}
