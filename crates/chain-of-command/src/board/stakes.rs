//! What a game is played for: Force Morale alone, or VP too, in the words that all systems share.

use super::map::Map;
use super::{ATTACKER, Army, DEFENDER};
use crate::spec::{ForceSpec, Spec};
use sandtable_core::scoring::{Scorecard, Scoring};
use sandtable_core::{Diagnostics, Formation, Level, Side};
use sandtable_geometry::plane::Rect;
use sandtable_input::scoring::{PrizeSpec, Scorer};
use sandtable_input::{At, level_warnings, levels};

pub(crate) struct Stakes {
    /// Where no VP are counted, it says only who starts with each objective.
    pub scoring: Scoring,
    /// From the worst for the first side to the best.
    pub levels: Vec<Level>,
    pub counts_vp: bool,
    /// The area of each exit.
    pub exits: Vec<Rect>,
}

/// The place among the levels of a game that nobody won, where no VP are counted.
pub(crate) const UNFINISHED: usize = 1;

impl Stakes {
    pub(super) fn new(
        spec: &Spec,
        map: &Map,
        armies: &[Army; 2],
        faults: &mut Diagnostics,
    ) -> Option<Stakes> {
        let scorer = Scorer {
            sides: armies.each_ref().map(|army| army.id.as_str()),
            formations: &formations(spec, armies),
            forces: spec.forces.keys().map(String::as_str).collect(),
            returns: returns(spec, armies),
            units: armies.each_ref().map(|army| army.firsts.len()),
            victory: spec.victory.as_ref().map_or(&spec.forces.place, |victory| &victory.place),
            turns: spec.limits.turns.0,
        };
        let prizes = spec.objectives.values().map(|objective| PrizeSpec {
            held_by: &objective.held_by,
            vp: &objective.vp,
            each_turn: &objective.each_turn,
        });
        for objective in spec.objectives.values().filter(|objective| objective.squads_across.is_some()) {
            let cause = "a count of squads starts with the second side, so it has no `held_by`";
            faults.keep(objective.place.require(objective.held_by.is_none(), cause))?;
        }
        let Some(victory) = &spec.victory else {
            refuse_vp(spec, faults)?;
            let prizes = faults.keep_all(prizes.map(|prize| scorer.prize(prize)))?;
            let scoring = Scoring { prizes, ..Scoring::default() };
            return Some(Stakes {
                scoring,
                levels: levels_by_morale(armies),
                counts_vp: false,
                exits: Vec::new(),
            });
        };
        let levels = faults.keep(levels(victory, spec.sides.keys()))?;
        let can_win = |side: Side| Level::greatest_of(&levels, side).is_some();
        let cause = "each side needs a level that it wins, for when its enemy's Force Morale is gone";
        faults.keep(victory.place.require(can_win(ATTACKER) && can_win(DEFENDER), cause))?;
        let no_table = At::default();
        let table = spec.scoring.as_ref().unwrap_or(&no_table);
        let exits: Vec<_> = table.exits.values().map(|exit| map.area(&exit.zone, faults)).collect();
        let scoring = scorer.read(prizes, table, &spec.options, &levels, faults)?;
        faults.warn_of(level_warnings(victory, &scoring.totals()));
        Some(Stakes { scoring, levels, counts_vp: true, exits: exits.into_iter().collect::<Option<_>>()? })
    }

    /// The place of a result among the levels. A side that is beaten loses by the most, whatever its VP.
    pub fn level(&self, beaten: Option<Side>, score: &Scorecard) -> usize {
        let by_morale = beaten.and_then(|side| Level::greatest_of(&self.levels, side.enemy()));
        by_morale.unwrap_or_else(|| {
            if self.counts_vp { self.scoring.level(score, &self.levels) } else { UNFINISHED }
        })
    }

    /// The side whose table of weights a side plays by. One that starts with most of the objectives defends, as does
    /// one that has only an exit to bar. Where there is neither, the second side does.
    pub fn role(&self, side: Side) -> Side {
        if self.scoring.prizes.is_empty() && self.exits.is_empty() {
            side
        } else if self.scoring.is_defender(side) {
            DEFENDER
        } else {
            ATTACKER
        }
    }
}

fn levels_by_morale(armies: &[Army; 2]) -> Vec<Level> {
    let victory =
        |side: Side, from| Level { name: format!("{} victory", armies[side].name), winner: Some(side), from };
    vec![
        victory(DEFENDER, -armies[DEFENDER].morale),
        Level { name: "Unfinished".into(), winner: None, from: 0 },
        victory(ATTACKER, 1),
    ]
}

/// VP that no table `victory` reads would be ignored.
fn refuse_vp(spec: &Spec, faults: &mut Diagnostics) -> Option<()> {
    let scored =
        spec.objectives.values().filter(|objective| objective.vp.is_some() || objective.each_turn.is_some());
    let places = (scored.map(|objective| &objective.place))
        .chain(spec.scoring.as_ref().map(|table| &table.place))
        .chain(spec.options.values().map(|option| &option.place));
    let cause = "VP count only in a scenario with a table `victory`";
    faults.keep_all(places.map(|place| place.require(false, cause))).map(drop)
}

pub(crate) fn formations(spec: &Spec, armies: &[Army; 2]) -> Vec<Formation> {
    let formation = |(at, force): (usize, &At<ForceSpec>)| {
        let side = if spec.side_named(&force.side) == Ok(ATTACKER) { ATTACKER } else { DEFENDER };
        Formation { name: force.name.clone(), side, steps: armies[side].steps(at) }
    };
    spec.forces.values().enumerate().map(formation).collect()
}

/// A squad comes back at most once a turn.
pub(crate) fn returns(spec: &Spec, armies: &[Army; 2]) -> u32 {
    if armies.iter().any(|army| army.recycled.any()) { spec.limits.turns.0.into() } else { 0 }
}
