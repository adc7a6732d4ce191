//! What a report says of units and of turns.

use super::Conformance;
use sandtable_core::record::Position;
use sandtable_core::{AnyGame, PARTS_OF_A_STEP, Side, System, fold};
use std::collections::BTreeSet;

impl<S: System> Conformance<S> {
    /// Every step lost is some unit's, and a good part of them are to some enemy's credit.
    pub fn the_units_deeds_add_up_to_their_sides(&self) {
        for scenario in self.typed_scenarios() {
            let loaded = self.harness.loaded(&scenario.request);
            let layout = loaded.layout();
            let place = format!("{:?}", scenario.request);
            let ids: BTreeSet<String> = layout.units.iter().map(|unit| fold(&unit.label.id)).collect();
            assert_eq!(ids.len(), layout.units.len(), "two units have one id: {place}");
            assert!(layout.conditions.iter().all(|sentence| sentence.ends_with('.')), "{place}");
            assert!(!layout.conditions.is_empty(), "{place}");
            let [mut lost, mut credited, mut idle, mut turns, mut destroyed] = [0; 5];
            for playout in 0..scenario.playouts.min(6) {
                let mut game = loaded.game(playout);
                game.play_out().unwrap();
                let outcome = game.outcome();
                for side in Side::BOTH {
                    let units = layout.units.iter().zip(&outcome.units);
                    let own: Vec<_> =
                        units.filter(|(unit, _)| layout.forces[unit.force].side == side).collect();
                    assert_eq!(
                        own.iter().map(|(unit, _)| unit.steps).sum::<u32>(),
                        layout.steps(side),
                        "{place}"
                    );
                    let suffered: u32 = own.iter().map(|(_, record)| record.lost).sum();
                    assert_eq!(suffered, outcome.row.steps_lost[side], "{place}");
                    let inflicted: u32 = own.iter().map(|(_, record)| record.inflicted).sum();
                    assert!(inflicted <= PARTS_OF_A_STEP * outcome.row.steps_lost[side.enemy()], "{place}");
                    lost += suffered;
                    credited += inflicted / PARTS_OF_A_STEP;
                }
                for (unit, record) in layout.units.iter().zip(&outcome.units) {
                    let id = &unit.label.id;
                    assert!(record.entered || !record.has_fought(), "{id} fought off the map: {place}");
                    assert!(record.shots > 0 || record.inflicted == 0, "{id} hit without a shot: {place}");
                    assert!(record.turns(outcome.row.turns) <= 2 * outcome.row.turns, "{id}: {place}");
                    idle += u32::from(record.idle_turns(outcome.row.turns));
                    turns += u32::from(record.turns(outcome.row.turns));
                    destroyed += u32::from(record.destroyed);
                }
            }
            assert!(3 * credited >= lost && destroyed > 0, "{credited} of {lost}, {destroyed}: {place}");
            assert!(0 < idle && idle < turns, "{idle} of {turns}: {place}");
        }
    }

    /// The first is turn 0, and the last is the one before that in which the game ends.
    pub fn each_turn_ends_once_and_the_table_then_agrees_with_the_outcome(&self) {
        for scenario in self.typed_scenarios() {
            let loaded = self.harness.loaded(&scenario.request);
            let mut game = loaded.game(0);
            let mut table = Position::default();
            let mut ended = Vec::new();
            while let Some(turn) = game.finish_turn() {
                game.look(&mut table);
                assert_eq!(table.held, game.outcome().held[usize::from(turn)], "{:?}", scenario.request);
                ended.push(turn);
            }
            assert!(ended[0] == 0 && ended.is_sorted_by(|a, b| a < b), "{ended:?}: {:?}", scenario.request);
            assert!(
                game.outcome().row.turns - ended[ended.len() - 1] <= 2,
                "{ended:?}: {:?}",
                scenario.request
            );
        }
    }
}
