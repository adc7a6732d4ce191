//! What is legal in a scenario but probably not meant.

use super::ground::{Means, PROHIBITED};
use super::roster::{Start, UnitId};
use super::scoring::LossCount;
use super::{Board, paint};
use crate::spec::{Class, LossSpec, Spec};
use sandtable_core::Side;
use sandtable_core::scoring::sums;
use sandtable_geometry::hex::{Cell, Field};
use sandtable_input::{At, Diagnostics, InputError, fold, level_warnings};
use std::collections::{BTreeMap, BTreeSet};

/// Where some units could go if no enemy and no orders held them back.
pub struct Reach {
    /// For each kind of mover: the cost of getting to each hex, and what it can spend in the whole game.
    fields: Vec<(Field, u32)>,
}

impl Reach {
    pub fn new(board: &Board, side: Side, units: impl Iterator<Item = UnitId>) -> Reach {
        const MEANS: [Means; 4] = [Means::FootOnRoad, Means::Track, Means::Wheel, Means::Heavy];
        let lead = board.armies[side].infiltration.map_or(0, |rule| rule.allowances.into());
        let mut movers: BTreeMap<(usize, u8), (BTreeSet<Cell>, u32)> = BTreeMap::new();
        let mut zones = BTreeSet::new();
        for unit in units {
            let counter = board.counter(unit);
            let force = board.force_of(unit);
            let turns =
                u32::from((board.schedule.last_turn() + 1).saturating_sub(force.arrives.max(1))) + lead;
            let driving = MEANS.iter().position(|&means| means == counter.traction).unwrap_or(0);
            for kind in [(0, counter.foot), (driving, counter.drive)] {
                let (starts, most_turns) = movers.entry(kind).or_default();
                *most_turns = turns.max(*most_turns);
                match board.roster.postings[unit.index()].start {
                    Start::At(cell) => _ = starts.insert(cell),
                    _ if zones.insert((kind, counter.force)) => starts.extend(force.zone.iter()),
                    _ => {}
                }
            }
        }
        let field = |((means, allowance), (starts, turns)): ((usize, u8), (BTreeSet<Cell>, u32))| {
            // A field is of the way to its goals, so each step is priced backwards. No hex takes more than a turn.
            let field = Field::new(board.grid(), starts.into_iter().map(|cell| (cell, 0)), |to, back| {
                let ground = board.ground(to);
                let cost = board.ground(board.grid().step(to, back)).cost(MEANS[means], back.opposite());
                (allowance > 0 && cost != PROHIBITED && ground.open_to(side) && !ground.fatal_to(side))
                    .then_some(cost.min(allowance).into())
            });
            (field, turns * u32::from(allowance))
        };
        Reach { fields: movers.into_iter().map(field).collect() }
    }

    pub fn has_way_to(&self, cell: Cell) -> bool {
        self.fields.iter().any(|(field, _)| field.at(cell) != Field::UNREACHABLE)
    }

    fn has_time_for(&self, cell: Cell) -> bool {
        self.fields.iter().any(|(field, budget)| {
            u32::from(field.at(cell)) <= (*budget).min(u32::from(Field::UNREACHABLE) - 1)
        })
    }
}

impl Board {
    pub(crate) fn warnings(&self, spec: &Spec) -> Vec<InputError> {
        [
            self.clock_warnings(spec),
            if self.victory.terms.sudden.is_empty() {
                level_warnings(&spec.victory, &self.totals())
            } else {
                Vec::new()
            },
            self.objective_warnings(spec),
            self.force_warnings(spec),
            self.counter_warnings(spec),
            self.loss_warnings(spec),
            self.height_warnings(spec),
            self.rear_warnings(spec),
        ]
        .concat()
    }

    fn clock_warnings(&self, spec: &Spec) -> Vec<InputError> {
        let turns = self.schedule.last_turn();
        let mut warnings = Vec::new();
        let ends = self.schedule.turns[usize::from(turns)].time;
        if let Some(last) = spec.clock.last_turn.as_ref().filter(|last| last.value != ends) {
            let cause = format!(
                "the turn count is at odds with the clock: the last of {turns} turns from {} is at {ends}, not {}",
                spec.clock.first_turn, last.value
            );
            let help = if spec.clock.turns.is_some() {
                "`turns` is what is played; remove it to go by `last_turn`"
            } else {
                "give the time at which a turn starts"
            };
            warnings.push(last.place.error(cause).help(help));
        }
        for (time, rounds) in spec.sides.values().flat_map(|side| &side.resupply) {
            let is_late = self.schedule.keyed_time(time, &rounds.place).is_ok_and(|(_, turn)| turn > turns);
            let cause = format!("the resupply at {time} falls after the last turn");
            warnings.extend(
                (is_late && !rounds.place.is_built_in())
                    .then(|| rounds.place.error(cause).help(format!("the last turn is at {ends}"))),
            );
        }
        warnings
    }

    fn objective_warnings(&self, spec: &Spec) -> Vec<InputError> {
        let objectives = &self.victory.objectives;
        let mut warnings = Vec::new();
        let reach = Reach::new(self, Side::First, self.roster.units(Side::First));
        for (at, (objective, listed)) in objectives.iter().zip(spec.objectives.values()).enumerate() {
            let id = &objective.label.id;
            let side = &self.armies[Side::First].name;
            for other in &objectives[..at] {
                let shared = objective.cells.iter().find(|cell| other.cells.contains(cell));
                let cause = |&cell| {
                    format!(
                        "{} is in two objectives, `{}` and `{id}`",
                        self.terrain.name(cell),
                        other.label.id
                    )
                };
                warnings.extend(
                    shared.map(|cell| {
                        listed.place.error(cause(cell)).help("it scores for both; leave it in one")
                    }),
                );
            }
            let beyond: Vec<Cell> =
                objective.cells.iter().copied().filter(|&cell| !reach.has_time_for(cell)).collect();
            let Some(&cell) = beyond
                .first()
                .filter(|_| self.rulings.whole_objective || beyond.len() == objective.cells.len())
            else {
                continue;
            };
            let (why, help) = match reach.has_way_to(cell) {
                true => {
                    ("it is too far to go in the turns that there are", "add turns, or start a force nearer")
                }
                false => (
                    "no way leads there",
                    "look at the terrain, front line and limits around it with `show --map`",
                ),
            };
            let cause = format!(
                "no {side} unit can reach {} of the objective `{id}`: {why}",
                self.terrain.name(cell)
            );
            warnings.push(listed.place.error(cause).help(help));
        }
        warnings
    }

    fn force_warnings(&self, spec: &Spec) -> Vec<InputError> {
        let last = self.schedule.last_turn();
        let mut warnings = Vec::new();
        for force in &self.roster.forces {
            if force.arrives.max(force.orders_from) > last {
                let cause =
                    format!("the time for `{}` falls after the last turn, so it takes no part", force.id);
                let help = format!("the last turn is at {}", self.schedule.turns[usize::from(last)].time);
                warnings.push(spec.forces[&force.id].place.error(cause).help(help));
            }
            if force.hexes_needed > force.zone.iter().count() {
                let cause = format!(
                    "`{}` may not fit its set-up hexes, and a unit with no room stays off the map",
                    force.id
                );
                warnings.push(
                    spec.forces[&force.id].place.error(cause).help("give it more hexes, or fewer units"),
                );
            }
            for unit in force.units() {
                let counter = self.counter(unit);
                let posting = &self.roster.postings[unit.index()];
                if counter.foot > 0
                    || counter.drive == 0
                    || warnings.last().is_some_and(|last| last.place() == Some(&posting.place))
                {
                    continue;
                }
                let can_leave = |cell| self.ground(cell).is_drivable(counter.traction);
                let stuck = match posting.start {
                    Start::At(cell) => (!can_leave(cell)).then(|| format!("at {}", self.terrain.name(cell))),
                    _ => (!force.zone.iter().any(can_leave)).then(|| "wherever it starts".to_owned()),
                };
                let cause = |whereabouts| {
                    format!("{} is stuck off-road {whereabouts}, and can never move", posting.name)
                };
                warnings.extend(stuck.map(|stuck| {
                    posting
                        .place
                        .error(cause(stuck))
                        .help("start it on a road, or on ground that it can drive on")
                }));
            }
        }
        warnings
    }

    /// Blank cells that leave a counter in play useless.
    fn counter_warnings(&self, spec: &Spec) -> Vec<InputError> {
        let lines = || spec.forces.values().flat_map(|force| &force.units);
        let in_play = spec.counters.iter().filter(|(id, counter)| {
            !counter.place.is_built_in() && lines().any(|line| fold(&line.counter) == fold(id))
        });
        let warnings = in_play.flat_map(|(id, counter)| {
            let class = counter.class;
            let gun = counter.gun.unwrap_or(0);
            let moves = counter.foot.or(counter.track).or(counter.wheel).is_some();
            let mut warnings = Vec::new();
            let mut lacks = |keys, effect| {
                let cause = format!("the counter `{id}` has no {keys}, so it {effect}");
                warnings.push(counter.place.error(cause).help("fill it in, or write 0 if that is meant"));
            };
            if !class.is_gun() && !moves {
                lacks("`foot`, `track` or `wheel`", "never moves");
            }
            if counter.fire.unwrap_or(gun).max(gun) > 0 && counter.range.is_none() {
                lacks("`range`", "never fires but in an assault");
            }
            if matches!(class, Class::Tank | Class::AntiTankGun) && counter.gun.is_none() {
                lacks("`gun`", "has no point fire");
            }
            if !class.is_vehicle() && gun == 0 && counter.fire.is_none() {
                lacks("`fire`", "has no area fire");
            }
            warnings
        });
        warnings.collect()
    }

    fn loss_warnings(&self, spec: &Spec) -> Vec<InputError> {
        let counts = self.scoring.counts.iter().zip(spec.scoring.iter().flat_map(|scoring| &scoring.losses));
        let perverse =
            counts.filter(|(count, _)| count.bands.iter().any(|&(_, vp)| vp * [1, -1][count.side] > 0));
        let warning = |(count, (id, listed)): (&LossCount, (&String, &At<LossSpec>))| {
            let first = &self.armies[Side::First].name;
            let side = &self.armies[count.side].name;
            let help = format!(
                "VP go to the {first} total, so write those for {first} losses with a minus sign, and the others without"
            );
            listed
                .place
                .error(format!("the count `{id}` rewards the {side} side for its own losses"))
                .help(help)
        };
        perverse.map(warning).collect()
    }

    fn height_warnings(&self, spec: &Spec) -> Vec<InputError> {
        /// In contours.
        const CLIFF: u8 = 5;
        let given: BTreeMap<_, _> =
            paint::levels(spec, &self.terrain.atlas, &mut Diagnostics::default()).into_iter().collect();
        let blank = self.grid().cells().find(|&cell| !given.contains_key(&self.grid().hex(cell)));
        let row = spec.map.heights.values().next().filter(|_| given.values().all(|&level| level >= CLIFF));
        let warning = |(cell, row): (Cell, &At<_>)| {
            let hex = self.terrain.name(cell);
            let lowest = spec.map.lowest_contour;
            let cause = format!(
                "hexes with no height, such as {hex}, lie at {lowest} m, far under all that have one"
            );
            row.place.error(cause).help("set `map.lowest_contour` to the height of the plain")
        };
        blank.zip(row).map(warning).into_iter().collect()
    }

    /// Every VP total that the parts of the score can add up to, in rising order.
    fn totals(&self) -> Vec<i32> {
        let scoring = &self.scoring;
        let mut parts = vec![self.victory.terms.totals()];
        for count in &scoring.counts {
            parts.push(
                count
                    .bands
                    .iter()
                    .filter(|&&(from, _)| from <= count.steps)
                    .map(|&(_, vp)| vp)
                    .chain([0])
                    .collect(),
            );
        }
        parts.extend(
            scoring.exit.iter().map(|exit| vec![0, exit.vp]).chain([vec![0, -scoring.friendly_fire]]),
        );
        parts.extend(
            scoring
                .extras
                .iter()
                .map(|extra| vec![extra.vp(), if extra.paid_on_use { 0 } else { extra.vp() }]),
        );
        sums(parts.into_iter())
    }
}
