//! Checks a single battle from its events alone, without the sums that play works out beforehand.

use super::board::Battle;
use super::{ATTACKER, Event};
use sandtable_core::{Check, Observer, Outcome, Side, ensure};

/// A roll to destroy that the battle calls for.
#[derive(PartialEq)]
struct Test {
    side: Side,
    unit: usize,
    needs: u8,
}

pub(super) struct Auditor<'a> {
    battle: &'a Battle,
    /// The attacker's total less the defender's, once the battle is fought.
    margin: Option<i32>,
    due: Vec<Test>,
    lost: [u32; 2],
    so_far: Check,
}

impl<'a> Auditor<'a> {
    pub(super) fn new(battle: &'a Battle) -> Auditor<'a> {
        Auditor { battle, margin: None, due: Vec::new(), lost: [0; 2], so_far: Ok(()) }
    }

    fn attacker_wins(&self, margin: i32) -> bool {
        margin > 0 || margin == 0 && self.battle.charts.rulings.ties_to_attacker
    }

    fn fought(&mut self, rolls: [u8; 2], winner: Side) -> Check {
        let Battle { charts, terrain, troops, .. } = self.battle;
        let faces = charts.dice..=6 * charts.dice;
        ensure(rolls.iter().all(|roll| faces.contains(roll)), "a roll is not on the dice")?;
        let [attack, defence] = Side::BOTH.map(|side| {
            let values = troops[side].units.iter().filter_map(|unit| unit.class.values.at(*terrain));
            i32::from(rolls[side]) + troops[side].modifier + values.sum::<i32>()
        });
        ensure(self.margin.replace(attack - defence).is_none(), "the battle was fought twice")?;
        ensure((winner == ATTACKER) == self.attacker_wins(attack - defence), "the wrong side won")?;
        for side in Side::BOTH {
            if let Some(needs) = charts.destroys_on(attack.abs_diff(defence) as u8, side == winner) {
                self.due.extend(troops[side].on_the_ground().map(|unit| Test { side, unit, needs }));
            }
        }
        Ok(())
    }

    fn check(&mut self, event: Event) -> Check {
        match event {
            Event::Fought { rolls, winner } => self.fought(rolls, winner),
            Event::Tested { side, unit, roll, needs, is_destroyed } => {
                let at = self.due.iter().position(|test| *test == Test { side, unit, needs });
                self.due.remove(at.ok_or("a unit rolled to be destroyed without cause")?);
                self.lost[side] += u32::from(is_destroyed);
                ensure(is_destroyed == (roll >= needs), "a unit's fate is not that of its roll")
            }
        }
    }

    fn check_outcome(&self, outcome: &Outcome) -> Check {
        let row = &outcome.row;
        let margin = self.margin.ok_or("no battle was fought")?;
        ensure(self.due.is_empty(), "a roll to destroy was not made")?;
        let agrees = row.vp == i32::from(self.attacker_wins(margin)) && row.metrics[..] == [margin];
        ensure(agrees, "the result is not what the dice give")?;
        ensure(row.steps_lost == self.lost, "the losses are not those of the events")
    }
}

impl Observer<Event> for Auditor<'_> {
    fn notice(&mut self, event: &Event) {
        if self.so_far.is_ok() {
            self.so_far = self.check(*event);
        }
    }

    fn verdict(&mut self, outcome: &Outcome) -> Check {
        let checked = self.so_far.clone().and_then(|()| self.check_outcome(outcome));
        checked.map_err(|breach| format!("audit: {breach}"))
    }
}
