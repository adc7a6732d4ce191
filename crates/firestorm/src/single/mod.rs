//! One battle by itself, for the odds of an attack: the listed units, two modifiers and the dice.

mod audit;
mod board;
pub(crate) mod levers;
mod log;
#[cfg(test)]
mod tests;

use crate::Firestorm;
use crate::policy::PolicyFile;
use crate::spec::BattleSpec;
use board::Battle;
use sandtable_core::{
    Choices, Context, Description, Diagnostics, Dice, Heading, Observer, PlayoutKey, Progress, Record, Side,
    Streams, System,
};

const ATTACKER: Side = Side::First;
const DEFENDER: Side = Side::Second;

/// The rules for a scenario whose `kind` is `battle`. It has no state, and neither side has anything to decide.
pub(crate) struct SingleBattle;

/// What happens in a single battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    /// The rolls are by side.
    Fought { rolls: [u8; 2], winner: Side },
    /// The roll to destroy, for the unit at this place in its side's list.
    Tested { side: Side, unit: usize, roll: u8, needs: u8, is_destroyed: bool },
}

/// Seeding a stream costs as much as the battle does, so each is made only when it is rolled.
#[derive(Clone)]
pub(crate) struct BattleDice {
    key: PlayoutKey,
    turn: u16,
    policies: [Option<Dice>; 2],
}

impl BattleDice {
    fn battle(&self) -> Dice {
        self.key.dice(0, self.turn)
    }

    /// Each side has its own, so that a change to one side's units leaves the other's luck as it was.
    fn losses(&self, side: Side) -> Dice {
        self.key.dice(1 + side as u8, self.turn)
    }
}

impl Streams for BattleDice {
    fn new(key: PlayoutKey, turn: u16) -> BattleDice {
        BattleDice { key, turn, policies: [None, None] }
    }

    fn policy(&mut self, side: Side) -> &mut Dice {
        self.policies[side].get_or_insert_with(|| self.key.dice(3 + side as u8, self.turn))
    }
}

impl System for SingleBattle {
    const NAME: &'static str = Firestorm::NAME;

    type Spec = BattleSpec;
    type PolicySpec = PolicyFile;
    type Board = Battle;
    type State = ();
    type Event = Event;
    type Streams = BattleDice;
    type Player = ();
    type Policy<'a> = ();

    fn compile(
        spec: BattleSpec,
        heading: &Heading,
        faults: &mut Diagnostics,
    ) -> Option<(Battle, Description)> {
        let battle = Battle::new(&spec, faults)?;
        let layout = battle.layout(&heading.title, &spec.edition);
        Some((battle, Description { layout, ..Description::default() }))
    }

    fn player(_: &Battle, _: Side, _: PolicyFile, _: &Choices, _: &mut Diagnostics) -> Option<()> {
        Some(())
    }

    fn policy(_: &Battle, _: Side, _: &()) -> Box<()> {
        Box::new(())
    }

    fn start(_: &Battle) {}

    fn advance<'a>(battle: &'a Battle, _: &mut (), cx: &mut Context<'a, SingleBattle>) -> Progress {
        cx.start_turn(1);
        let mut dice = cx.dice.battle();
        let rolls = [battle.charts.roll(&mut dice), battle.charts.roll(&mut dice)];
        let margin = battle.lead() + i32::from(rolls[ATTACKER]) - i32::from(rolls[DEFENDER]);
        let result = battle.charts.decide(margin);
        let won = result.attacker_wins;
        let winner = if won { ATTACKER } else { DEFENDER };
        cx.tell(battle, &(), || Event::Fought { rolls, winner });
        for unit in Side::BOTH.into_iter().flat_map(|side| battle.numbers(side)) {
            cx.outcome.enter(unit);
            cx.outcome.fire(unit);
        }
        for side in Side::BOTH {
            if let Some(needs) = battle.charts.destroys_on(result.gap, side == winner) {
                roll_to_destroy(battle, side, needs, cx);
            }
        }
        let outcome = &mut cx.outcome;
        outcome.row.level = won.into();
        outcome.row.vp = won.into();
        outcome.row.objectives = won.into();
        outcome.row.metrics.push(margin);
        outcome.held[1] = won.into();
        outcome.control[0] = Some(winner);
        Progress::Over
    }

    fn resample(_: &Battle, _: &mut (), _: Side, _: &mut Dice) {}

    fn auditor(battle: &Battle) -> impl Observer<Event> {
        audit::Auditor::new(battle)
    }

    fn log<'a>(battle: &'a Battle, record: &'a mut Record) -> impl Observer<Event> + 'a {
        log::Log { battle, record }
    }
}

fn roll_to_destroy(battle: &Battle, side: Side, needs: u8, cx: &mut Context<SingleBattle>) {
    let mut dice = cx.dice.losses(side);
    for unit in battle.troops[side].on_the_ground() {
        let roll = dice.die();
        let is_destroyed = roll >= needs;
        cx.tell(battle, &(), || Event::Tested { side, unit, roll, needs, is_destroyed });
        if is_destroyed {
            cx.outcome.lose(side, side as usize, 0, 0, 1);
            let number = battle.numbers(side).start + unit;
            cx.outcome.suffer(number, 1);
            cx.outcome.destroy(number);
            cx.outcome.inflict(battle.numbers(side.enemy()), 1);
        }
    }
}
