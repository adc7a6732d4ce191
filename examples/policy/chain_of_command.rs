//! A policy for Chain of Command that overrides one decision, and leaves the rest to `best`.

use sandtable::chain_of_command::{Action, Activation, ChainOfCommand, Manner, Order, Policy, View};
use sandtable::{Dice, PolicyStart};

/// What `--policy` calls it.
pub const NAME: &str = "finish-them-off";

/// Makes the policy for one playout.
pub fn make(start: PolicyStart<'_, ChainOfCommand>) -> Box<dyn Policy + '_> {
    Box::new(FinishThemOff { best: start.best })
}

/// Fires on the most shaken enemy that it has ten dice for, and otherwise does as `best` would.
#[derive(Clone)]
struct FinishThemOff<'a> {
    best: Box<dyn Policy + 'a>,
}

impl Policy for FinishThemOff<'_> {
    fn fallback(&mut self) -> &mut dyn Policy {
        self.best.as_mut()
    }

    fn order(&mut self, view: View, activation: Activation, dice: &mut Dice) -> Option<Order> {
        let proposal = self.best.order(view, activation, dice)?;
        let teams = proposal.teams;
        let Some(team) = teams.first() else { return Some(proposal) };
        let enemy = view.flipped();
        let fire = |target| Order { teams, action: Action::Fire(target) };
        let target = view
            .targets(team)
            .iter()
            .filter(|&target| view.fire_dice(teams, target, Manner::Standing) >= 10)
            .filter(|&target| view.may_order(activation, fire(target)))
            .max_by_key(|&target| enemy.unit(enemy.group(target)).map(|unit| unit.shock));
        Some(target.map_or(proposal, fire))
    }
}
