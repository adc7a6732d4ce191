//! What never happens in a scenario, or always does: the parts of its design that are not in play.

use super::Facts;
use crate::whole_percent;
use sandtable_core::scoring::listed;
use sandtable_core::{Course, Force, ForceTotals, Histogram, Metric, PARTS_OF_A_STEP, Side};

/// With fewer games, nothing can be said never to happen.
const FEWEST_GAMES: u64 = 30;
/// What happens in no more than this share of games hardly ever does.
const HARDLY_EVER: f64 = 0.05;
/// A force that fights in a smaller share of games is out of the fight.
const SELDOM: f64 = 0.35;
/// So is a late one that, step for step, deals and takes a smaller share of the harm that its side does.
const SMALL_PART: f64 = 0.6;
/// One that is in play for a smaller share of the turns comes late.
const LATE: f64 = 0.34;
/// What hurts the side that is ahead does not explain the result, and so counts for this much.
const AGAINST_THE_RESULT: f64 = 0.3;
const LEAST_WEIGHT: f64 = 0.08;
const MOST_NAMED: usize = 3;

/// A part of the design that is not in play.
pub(super) struct Cause {
    pub sentence: String,
    /// About how much is at stake, as a share of a side's strength or of the VP. What is surely a cause, and not the
    /// effect of another, counts for more.
    weight: f64,
}

impl Cause {
    pub fn is_weighty(&self) -> bool {
        self.weight >= LEAST_WEIGHT
    }

    fn new(facts: Facts, sufferer: Side, stake: f64, sentence: String) -> Cause {
        Cause {
            sentence,
            weight: if sufferer == facts.underdog { stake } else { AGAINST_THE_RESULT * stake },
        }
    }
}

/// The weightiest of each kind, the weightiest first.
pub(super) fn all(facts: Facts) -> Vec<Cause> {
    let Facts { layout, tally, .. } = facts;
    if tally.playouts < FEWEST_GAMES {
        return Vec::new();
    }
    let forces = layout.forces.iter().zip(&tally.participation.forces);
    let sources = layout.metrics.iter().zip(&tally.metrics).enumerate();
    let sources = sources.filter(|&(at, _)| layout.prices != Some(at));
    let kinds: [Vec<Cause>; 3] = [
        forces.filter_map(|(force, totals)| absent_force(facts, force, totals)).collect(),
        Side::BOTH.into_iter().filter_map(|side| untaken_objectives(facts, side)).collect(),
        sources.filter_map(|(_, (metric, values))| fixed_source(facts, metric, values)).collect(),
    ];
    let weightiest = |kind: Vec<Cause>| kind.into_iter().max_by(|a, b| a.weight.total_cmp(&b.weight));
    let mut causes: Vec<Cause> = kinds.into_iter().filter_map(weightiest).collect();
    causes.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    causes
}

/// As in `never fights` and `fights in only 4% of games`.
fn rarely(verb: &str, share: f64) -> String {
    match share {
        0.0 => format!("never {verb}"),
        _ if share < 0.01 => format!("{verb} in under 1% of games"),
        _ => format!("{verb} in only {} of games", whole_percent(share)),
    }
}

/// The steps that some units inflict and lose, for each step that they have.
fn harm(facts: Facts, units: impl Iterator<Item = usize> + Clone) -> f64 {
    let totals = units.clone().map(|unit| &facts.tally.participation.units[unit]);
    let parts: u64 =
        totals.map(|totals| totals.inflicted.sum + totals.lost.sum * u64::from(PARTS_OF_A_STEP)).sum();
    let steps: u32 = units.map(|unit| facts.layout.units[unit].steps).sum();
    parts as f64 / f64::from(steps.max(1))
}

fn absent_force(facts: Facts, force: &Force, totals: &ForceTotals) -> Option<Cause> {
    let Facts { layout, tally, .. } = facts;
    let fought = facts.share(totals.fought);
    let entered = facts.share(totals.entered);
    let steps: u32 = force.units.iter().map(|&unit| layout.units[unit].steps).sum();
    let own_turns = force.units.iter().map(|&unit| tally.participation.units[unit].turns).max()?;
    // From a position, a force may have been lost already. Guns that may be captured are no force until then.
    if layout.has_position && own_turns == 0 && entered > 0.0 || steps == 0 && entered < SELDOM {
        return None;
    }
    let game_turns = tally.participation.units.iter().map(|unit| unit.turns).max()?;
    let is_late = (own_turns as f64) < LATE * game_turns as f64 && facts.share(totals.left) < SELDOM;
    let comrades = layout
        .forces
        .iter()
        .filter(|other| other.side == force.side)
        .flat_map(|other| other.units.iter().copied());
    let part = harm(facts, force.units.iter().copied()) / harm(facts, comrades).max(1.0);
    let fights = rarely("gets into the fight", fought);
    let what = match (is_late, fought < SELDOM) {
        (true, _) if entered < SELDOM => rarely("comes into play", entered),
        (true, true) => format!("comes too late, and {fights}"),
        (true, false) if part < SMALL_PART => format!(
            "comes too late to matter: it is in play for {:.1} of a game's {:.1} turns",
            facts.share(own_turns),
            facts.share(game_turns)
        ),
        (false, true) => fights,
        _ => return None,
    };
    let strength = layout.steps(force.side);
    let side = facts.name(force.side);
    let whose = if steps > 0 {
        format!("{steps} of the {side} side's {strength} steps")
    } else {
        format!("{side} support")
    };
    let share = (1.0 - fought.min(part)) * f64::from(steps) / f64::from(strength.max(1));
    // A force that is there and does not fight may be doing its job, or have been left behind by another fault.
    let stake = if is_late { 0.5 * f64::from(share > 0.03) + 3.0 * share } else { 0.5 * share };
    let sentence = format!("The force “{}” ({whose}) {what}.", force.name);
    Some(Cause::new(facts, force.side, stake, sentence))
}

/// Those that a side hardly ever ends with, but for any that it starts with. Where it hardly ever takes some of them
/// at all, only those are named.
fn untaken_objectives(facts: Facts, side: Side) -> Option<Cause> {
    let Facts { layout, tally, .. } = facts;
    let rate = |held: &u64| facts.share([*held, tally.playouts - held][side]);
    let rates =
        |by_turn: &Vec<u64>| by_turn[usize::from(layout.turns_before)..].iter().map(rate).collect::<Vec<_>>();
    let all: Vec<_> = layout.objectives.iter().zip(tally.held.iter().map(rates)).collect();
    let seldom = |held: fn(&[f64]) -> f64| -> (Vec<_>, Vec<f64>) {
        let rates = all.iter().map(|(objective, rates)| (*objective, held(rates)));
        let mut rare: Vec<_> = rates.filter(|&(_, rate)| rate <= HARDLY_EVER).collect();
        rare.sort_by(|a, b| a.1.total_cmp(&b.1));
        rare.into_iter().unzip()
    };
    let (untaken, rates, deed) = match seldom(|rates| rates.iter().copied().fold(0.0, f64::max)) {
        (untaken, rates) if !untaken.is_empty() => (untaken, rates, "takes"),
        _ => {
            let (unkept, rates) = seldom(|rates| rates[0].max(rates[rates.len() - 1]));
            (unkept, rates, "ends up holding")
        }
    };
    let often = rates.into_iter().reduce(f64::max)?;
    let mut names: Vec<String> =
        untaken.iter().take(MOST_NAMED).map(|objective| objective.name.clone()).collect();
    names.extend((untaken.len() > MOST_NAMED).then(|| format!("{} more", untaken.len() - MOST_NAMED)));
    let (verb, them) = match untaken.len() {
        1 => ("is", "it"),
        2 => ("are", "either"),
        _ => ("are", "any of them"),
    };
    let how = if often == 0.0 { "never" } else { "hardly ever" };
    let sentence = format!(
        "{} {verb} out of the {} side's reach: it {how} {deed} {them}.",
        listed(&names),
        facts.name(side)
    );
    let share = untaken.len() as f64 / layout.objectives.len() as f64;
    // To take nothing at all is more often the effect of a fault than the fault itself.
    Some(Cause::new(facts, side, 0.1 + 0.5 * share.min(0.6), sentence))
}

fn fixed_source(facts: Facts, metric: &Metric, values: &Histogram) -> Option<Cause> {
    let name = metric.vp_source.as_ref().filter(|_| metric.least < metric.most)?;
    let (usual, count) = values.bars().max_by_key(|&(_, count)| count)?;
    let share = facts.share(count);
    if share < 1.0 - HARDLY_EVER {
        return None;
    }
    let vp = &facts.layout.vp;
    let of_all = |points: i32| f64::from(points.abs()) / f64::from((vp.most - vp.least).max(1));
    let when =
        if share == 1.0 { "every game".to_owned() } else { format!("{} of games", whole_percent(share)) };
    let how = if share == 1.0 { "never vary" } else { "hardly vary" };
    let sentence = format!("The VP from “{name}” {how}: they add {usual} to the total in {when}.");
    let is_nearer_least = usual - metric.least < metric.most - usual;
    let sufferer = if is_nearer_least { Side::First } else { Side::Second };
    // Points that are always scored are a gift, unless they were there from the start, as those of objectives are.
    let stake = match usual {
        0 => 0.2 * of_all(metric.most - metric.least),
        _ if were_there_at_first(facts, usual) => 0.2 * of_all(usual),
        _ => 0.45 + of_all(usual),
    };
    Some(Cause::new(facts, sufferer, stake, sentence))
}

/// Whether they are the total at the start, and every objective ends as it started.
fn were_there_at_first(facts: Facts, vp: i32) -> bool {
    let courses = &facts.tally.courses;
    let is_unchanged =
        |course: &&Course| course.standings[0].vp == vp && course.standings[0].held == course.ending().held;
    2 * courses.iter().filter(is_unchanged).count() > courses.len()
}
