//! A whole rule system from outside the crate: battles of Risk. It gains every command, as in
//!
//!     cargo run --release --example risk -- run examples/risk.toml --set armies.attacker=5
//!     cargo run --release --example risk -- tune examples/risk.toml --set armies.defender=20 --vary armies.attacker=1..40

use sandtable::rules::{Files, Outline, Playout, Rules};
use sandtable::{Catalog, InputError, Side};
use serde::Deserialize;
use std::process::ExitCode;

#[derive(Deserialize)]
struct Risk {
    armies: Armies,
}

#[derive(Deserialize)]
struct Armies {
    attacker: u8,
    defender: u8,
}

impl Rules for Risk {
    const SYSTEM: &'static str = "risk";

    fn load(files: &Files) -> Result<Risk, InputError> {
        let risk: Risk = files.scenario()?;
        if risk.armies.attacker == 0 || risk.armies.defender == 0 {
            return Err(files.error("armies", "each side needs an army"));
        }
        Ok(risk)
    }

    /// Every roll costs an army, so there are fewer turns than armies.
    fn outline(&self) -> Outline {
        let armies = [self.armies.attacker, self.armies.defender].map(u16::from);
        Outline::new(armies[0] + armies[1], 0..=1, armies).objective("territory")
    }

    fn play(&self, playout: &mut Playout) {
        let mut armies = [self.armies.attacker, self.armies.defender].map(usize::from);
        while !armies.contains(&0) {
            playout.next_turn();
            let (mut dice, counts) = ([[0; 3]; 2], [armies[0].min(3), armies[1].min(2)]);
            for side in Side::BOTH {
                dice[side][..counts[side]].fill_with(|| playout.dice(side).die());
                dice[side].sort_unstable_by(|a, b| b.cmp(a));
            }
            playout.note(|| format!("{:?} against {:?}", &dice[0][..counts[0]], &dice[1][..counts[1]]));
            for (attack, defence) in dice[0].into_iter().zip(dice[1]).take(counts[0].min(counts[1])) {
                let loser = if attack > defence { Side::Second } else { Side::First };
                armies[loser] -= 1;
                playout.lose(loser, 1);
            }
        }
        if armies[Side::Second] == 0 {
            playout.take(0, Side::First);
            playout.score(1);
        }
    }
}

fn main() -> ExitCode {
    Catalog::new().with_system::<Risk>().main()
}

#[cfg(test)]
mod tests {
    use super::*;
    use sandtable::{Batch, Request};

    /// Osborne (2003), Mathematics Magazine 76:129. Four standard errors are 0.0045.
    #[test]
    fn the_odds_are_those_of_the_markov_chain() {
        for (armies, exact) in [("1", 0.416_667), ("3", 0.470_251), ("5", 0.506_203), ("10", 0.567_593)] {
            let request = Request::new("examples/risk.toml")
                .set("armies.attacker", armies)
                .set("armies.defender", armies);
            let summary = Catalog::new()
                .with_system::<Risk>()
                .load(&request)
                .unwrap()
                .run(&Batch::new(200_000))
                .unwrap();
            assert!(
                (summary.outcomes["attacker"].rate - exact).abs() < 0.0045,
                "{armies}: {:?}",
                summary.outcomes
            );
            assert_eq!(summary.objectives["territory"], summary.outcomes["attacker"]);
        }
    }
}
