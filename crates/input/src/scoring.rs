//! The words for what scores, as the files give them.

use super::{At, Bands, Diagnostics, Keyed, Name, Place, Result, TableOr, Within, find};
use sandtable_core::scoring::{Exit, LossCount, Price, Prize, Scorecard, Scoring, SuddenVictory};
use sandtable_core::{Formation, Level, Side};
use schemars::JsonSchema;
use serde::Deserialize;

type Vp = Within<i32, 0, 255>;

/// A table of VP by side, or a number for the first side alone.
pub type SideVp = TableOr<Keyed<Vp>, Vp>;

// `Z` is how the system gives a zone.
/// What scores besides objectives, and what ends the game early.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(bound = "Z: Deserialize<'de>")]
pub struct ScoringSpec<Z> {
    /// The game ends after a turn in which the VP total is this or more. Left out, no total is high enough to
    /// end it.
    pub sudden_victory: Option<i16>,
    /// The game ends after a turn in which the VP total is this or less. Left out, no total is low enough to
    /// end it.
    pub sudden_defeat: Option<i16>,
    /// Up to six ways to win at once, by id. Left out, there are none.
    #[serde(default)]
    pub sudden: At<Keyed<SuddenSpec>>,
    /// Up to six counts of lost steps that earn VP, by id. Left out, losses score nothing.
    #[serde(default)]
    pub losses: At<Keyed<LossSpec>>,
    /// Up to six places by which a side's units leave the map for VP, by id. Left out, there are none.
    #[serde(default)]
    pub exits: At<Keyed<ExitSpec<Z>>>,
}

impl<Z> Default for ScoringSpec<Z> {
    fn default() -> ScoringSpec<Z> {
        ScoringSpec {
            sudden_victory: None,
            sudden_defeat: None,
            sudden: At::default(),
            losses: At::default(),
            exits: At::default(),
        }
    }
}

/// A way to win at once. It takes effect at the end of a turn in which all its figures are reached.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct SuddenSpec {
    /// The side that gains its greatest level of victory, once all the figures given here are reached.
    winner: Name,
    /// How many objectives the winner must hold. Left out, it needs none.
    #[serde(default)]
    objectives: u8,
    /// How many steps the winner's enemy must have lost. Left out, it need lose none.
    #[serde(default)]
    steps: u16,
    /// How many of the winner's units must have left by an exit. Left out, none need leave.
    #[serde(default)]
    exits: u8,
}

/// A count of one side's steps lost, and what it is worth to the first side.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct LossSpec {
    /// The side whose lost steps are counted.
    side: Name,
    /// The ids of the forces whose losses count (in Firestorm, of formations). Left out, all of that side's
    /// count.
    forces: Option<Vec<Name>>,
    /// VP added to the total, in bands keyed by steps lost. The first side's own losses need a minus sign, as
    /// in `{ 10 = -1, 25 = -3 }`. Give this, `each` or both.
    vp: Option<Bands<i8>>,
    /// Whether the VP of all the bands reached are added up. Left out, only the last band reached counts.
    #[serde(default)]
    cumulative: bool,
    /// VP added to the total for each step lost. The first side's own losses need a minus sign. Left out, it
    /// is 0.
    #[serde(default)]
    each: Within<i32, -20, 20>,
}

/// A place by which one side's units leave the map at the end of a turn, and score.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct ExitSpec<Z> {
    /// The side whose units may leave here.
    side: Name,
    /// Where units leave. On a map of hexes it is a zone's id, and on a table it is a rectangle of four
    /// figures.
    pub zone: Z,
    /// The VP that this side earns for each unit that leaves.
    each: Within<i32, 0, 20>,
}

/// The price of an optional rule, under the id of the variant whose patch adds this table.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct OptionSpec {
    /// The side that pays for the optional rule.
    buyer: Name,
    /// The VP that the buyer pays.
    price: u8,
}

/// The keys of an objective that every system reads alike.
pub struct PrizeSpec<'a> {
    /// A side, or `none`.
    pub held_by: &'a Option<Name>,
    /// For holding it at the end.
    pub vp: &'a Option<SideVp>,
    /// For holding it as each turn ends.
    pub each_turn: &'a Option<SideVp>,
}

/// What the words for scoring may name, and how much there is to lose.
pub struct Scorer<'a> {
    /// The ids of the sides.
    pub sides: [&'a str; 2],
    /// The layout's. Those that are the scenario's forces come first.
    pub formations: &'a [Formation],
    /// The ids of the scenario's forces.
    pub forces: Vec<&'a str>,
    /// [`sandtable_core::Layout::returns`].
    pub returns: u32,
    /// By side: the units that could leave by an exit.
    pub units: [u32; 2],
    /// Where the table `victory` is.
    pub victory: &'a Place,
    /// The most in a game.
    pub turns: u16,
}

impl Scorer<'_> {
    fn side(&self, name: &Name) -> Result<Side> {
        Ok(Side::BOTH[name.among("side", self.sides)?])
    }

    fn by_side(&self, vp: &SideVp) -> Result<[i32; 2]> {
        let table = match vp {
            TableOr::Other(first) => return Ok([first.0, 0]),
            TableOr::Table(table) => table,
        };
        let mut both = [0; 2];
        for (id, vp) in table {
            both[find("side", id, self.sides).map_err(|error| error.or_at(&vp.place))?] = vp.0;
        }
        Ok(both)
    }

    /// It starts with the second side, and is worth 1 VP to the first, unless the file says otherwise.
    pub fn prize(&self, spec: PrizeSpec) -> Result<Prize> {
        let holder = |name: &Name| name.among("side", self.sides.into_iter().chain(["none"]));
        let holder = spec.held_by.as_ref().map_or(Ok(Side::Second as usize), holder)?;
        let usual = [spec.each_turn.is_none().into(), 0];
        Ok(Prize {
            holder: Side::BOTH.get(holder).copied(),
            at_end: spec.vp.as_ref().map_or(Ok(usual), |vp| self.by_side(vp))?,
            each_turn: spec.each_turn.as_ref().map_or(Ok([0; 2]), |vp| self.by_side(vp))?,
        })
    }

    fn count(&self, id: &str, spec: &At<LossSpec>) -> Result<LossCount> {
        let side = self.side(&spec.side)?;
        spec.place
            .require(spec.vp.is_some() || spec.each.0 != 0, "give `vp` in bands of steps, or for `each`")?;
        let is_counted = |formation: &Formation| formation.side == side && spec.forces.is_none();
        let mut formations: Vec<bool> = self.formations.iter().map(is_counted).collect();
        for name in spec.forces.iter().flatten() {
            let force = name.among("force", &self.forces)?;
            name.place.require(self.formations[force].side == side, "that is the other side's")?;
            formations[force] = true;
        }
        let mut bands = Vec::new();
        let mut total = 0;
        for (from, vp) in spec.vp.iter().flat_map(Bands::iter) {
            vp.place.require(from > 0, "a band starts at 1 step or more")?;
            total = i32::from(vp.value) + if spec.cumulative { total } else { 0 };
            bands.push((from as u32, total));
        }
        let counted = self.formations.iter().zip(&formations).filter(|(_, counts)| **counts);
        let steps = counted.map(|(formation, _)| formation.steps).sum::<u32>() * (1 + self.returns);
        Ok(LossCount { id: id.to_owned(), side, formations, steps, bands, each: spec.each.0 })
    }

    /// Checks one count that wins at once.
    pub fn sudden(&self, spec: &At<SuddenSpec>, levels: &[Level]) -> Result<SuddenVictory> {
        let winner = self.side(&spec.winner)?;
        let has_level = Level::greatest_of(levels, winner).is_some();
        spec.winner.place.require(has_level, "no level of `victory` is won by this side")?;
        let has_count = spec.objectives > 0 || spec.steps > 0 || spec.exits > 0;
        spec.place.require(has_count, "give the `objectives`, `steps` or `exits` that win")?;
        Ok(SuddenVictory {
            winner,
            objectives: spec.objectives.into(),
            steps: spec.steps.into(),
            exits: spec.exits.into(),
        })
    }

    /// Checks all that scores, and warns of what is suspect in it.
    pub fn read<'a, Z>(
        &self,
        objectives: impl Iterator<Item = PrizeSpec<'a>>,
        table: &At<ScoringSpec<Z>>,
        options: &Keyed<OptionSpec>,
        levels: &[Level],
        faults: &mut Diagnostics,
    ) -> Option<Scoring> {
        let prizes = faults.keep_all(objectives.map(|objective| self.prize(objective)));
        let scoring = self.read_with(prizes, table, options, levels, faults)?;
        if scoring.prizes.is_empty() && scoring.losses.is_empty() && scoring.exits.is_empty() {
            let help = "give `objectives`, `scoring.losses` or `scoring.exits`";
            return faults.keep(Err(self.victory.error("nothing scores").help(help)));
        }
        Some(scoring)
    }

    /// The same, where the objectives have been read already, and it is no fault that nothing here scores.
    pub fn read_with<Z>(
        &self,
        prizes: Option<Vec<Prize>>,
        table: &At<ScoringSpec<Z>>,
        options: &Keyed<OptionSpec>,
        levels: &[Level],
        faults: &mut Diagnostics,
    ) -> Option<Scoring> {
        let are_few = faults.keep_all([
            at_most(&table.losses.place, table.losses.len(), "counts of losses"),
            at_most(&table.exits.place, table.exits.len(), "exits"),
            at_most(&table.sudden.place, table.sudden.len(), "counts that win at once"),
        ]);
        let losses = faults.keep_all(table.losses.iter().map(|(id, count)| self.count(id, count)));
        let exits = faults.keep_all(table.exits.values().map(|exit| {
            let side = self.side(&exit.side)?;
            Ok(Exit { side, each: exit.each.0, units: self.units[side] })
        }));
        let sudden = faults.keep_all(table.sudden.values().map(|count| self.sudden(count, levels)));
        let prices = faults.keep_all(options.iter().map(|(id, option)| {
            Ok(Price { id: id.clone(), buyer: self.side(&option.buyer)?, vp: option.price.into() })
        }));
        are_few?;
        let scoring = Scoring {
            prizes: prizes?,
            losses: losses?,
            exits: exits?,
            sudden: sudden?,
            decisive: [table.sudden_victory, table.sudden_defeat].map(|total| total.map(i32::from)),
            prices: prices?,
            turns: self.turns,
            is_partial: false,
        };
        let vp = scoring.vp();
        let spread = format!("the total could vary by over {WIDEST} VP");
        faults.keep(table.place.require(vp.most - vp.least <= WIDEST, spread))?;
        self.warn(&scoring, table, faults);
        Some(scoring)
    }

    fn warn<Z>(&self, scoring: &Scoring, table: &ScoringSpec<Z>, faults: &mut Diagnostics) {
        for (count, listed) in scoring.losses.iter().zip(table.losses.values()) {
            if (1..=count.steps).any(|lost| count.vp(lost) * [1, -1][count.side] > 0) {
                let cause = format!(
                    "the count `{}` rewards `{}` for its own losses",
                    count.id, self.sides[count.side]
                );
                let help = format!(
                    "VP go to the total of `{}`, so write those for its losses with a minus sign, and the others without",
                    self.sides[0]
                );
                faults.warn(listed.place.error(cause).help(help));
            }
        }
        for (count, listed) in scoring.sudden.iter().zip(table.sudden.values()) {
            let enemies = self.formations.iter().filter(|formation| formation.side != count.winner);
            let has_exit = scoring.exits.iter().any(|exit| exit.side == count.winner);
            let is_in_reach = count.objectives as usize <= scoring.prizes.len()
                && count.steps <= enemies.map(|formation| formation.steps).sum::<u32>() * (1 + self.returns)
                && count.exits <= self.units[count.winner] * u32::from(has_exit);
            if !is_in_reach {
                faults.warn(listed.place.error("this count asks for more than there is").help("lower it"));
            }
        }
    }
}

/// The most by which a total may vary, as a tally has a slot for each.
pub const WIDEST: i32 = 20_000;

fn at_most(place: &Place, count: usize, what: &str) -> Result<()> {
    let most = Scorecard::MOST_COUNTS;
    place.require(count <= most, format!("there may be at most {most} {what}"))
}
