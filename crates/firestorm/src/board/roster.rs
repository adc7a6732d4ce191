//! The units in play, and when each comes and goes.

use super::charts::{Charts, Class, MOST_TERRAINS, Terrain, Values};
use super::map::Map;
use super::{ALLIED, GERMAN};
use crate::sets::{By, Id, MOST, Sector, Sectors, UnitId, Units};
use crate::spec::{Arm, Cost, FormationSpec, Rulings, Spec, UnitSpec};
use sandtable_core::{Formation, Side};
use sandtable_input::{At, Diagnostics, Name, Place, Result, fold};

#[derive(Clone, Debug, Default)]
pub(crate) struct Unit {
    /// Its key in its formation.
    pub(crate) key: String,
    pub(crate) name: String,
    /// Its line in the files.
    pub(crate) place: Place,
    pub(crate) arm: Arm,
    /// The arm that it pays as.
    pub(crate) pays_as: Arm,
    pub(crate) values: Values,
    /// Nothing for a German.
    pub(crate) cost: Cost,
    /// Its place among the formations of both sides.
    pub(crate) formation: usize,
    pub(crate) zone: usize,
    /// Where it starts or arrives. `None` if only a game of invasion day brings it.
    pub(crate) home: Option<Sector>,
    /// The list that it is on; 0 for D-Day.
    pub(crate) turn: u8,
    /// The round in whose strategic phase it arrives, with 0 for set-up. `None` if it does not arrive.
    pub(crate) arrives: Option<u8>,
    /// The round in whose strategic phase it is withdrawn.
    pub(crate) leaves: Option<u8>,
}

/// One side's units.
#[derive(Debug, Default)]
pub(crate) struct Army {
    pub(crate) id: String,
    pub(crate) name: String,
    /// The place of its first unit among those of both sides.
    pub(crate) first_number: usize,
    pub(crate) all: Units,
    pub(crate) units: By<UnitId, Unit>,
    /// Those in place on D-Day.
    pub(crate) starting: Units,
    /// Infantry and armour.
    pub(crate) exploiters: Units,
    usable: [Units; MOST_TERRAINS],
}

impl Army {
    #[inline]
    pub(crate) fn usable_in(&self, terrain: Terrain) -> Units {
        self.usable[terrain.index()]
    }

    pub(crate) fn those(&self, test: impl Fn(&Unit) -> bool) -> Units {
        self.all.filter(|unit| test(&self.units[unit]))
    }

    /// Where it has units on D-Day.
    pub(crate) fn starting_sectors(&self) -> Sectors {
        self.starting.iter().filter_map(|unit| self.units[unit].home).collect()
    }

    /// `units` are numbered in order, and any past the most that a side may have are left out.
    fn new(spec: &Spec, side: Side, units: &[Unit]) -> Army {
        let mut army = Army::default();
        if let Some((id, listed)) = spec.sides.get_index(side as usize) {
            army.id = id.clone();
            army.name = listed.name.clone();
        }
        for (number, unit) in (0..MOST).map(UnitId::new).zip(units) {
            army.all.add(number);
            army.units[number] = unit.clone();
        }
        army.starting = army.those(|unit| unit.home.is_some() && unit.arrives.is_none());
        army.exploiters = army.those(|unit| unit.arm != Arm::Artillery);
        army.usable = std::array::from_fn(|at| army.those(|unit| unit.values.at(Terrain::new(at)).is_some()));
        army
    }
}

/// A unit with no `at`, which only invasion day can bring.
#[derive(Debug)]
struct Extra {
    id: String,
    side: Side,
    /// `None` if its zone is not in play.
    number: Option<UnitId>,
}

#[derive(Debug)]
pub(crate) struct Roster {
    pub(crate) armies: [Army; 2],
    pub(crate) formations: Vec<Formation>,
    pub(crate) formation_ids: Vec<String>,
    extras: Vec<Extra>,
}

impl Roster {
    /// It gives `None` if any unit has a fault. Without a map, it checks only what needs none.
    pub(crate) fn new(
        spec: &Spec,
        charts: &Charts,
        map: Option<&Map>,
        faults: &mut Diagnostics,
    ) -> Option<Roster> {
        let mut builder = Builder {
            spec,
            charts,
            map,
            faults,
            units: Default::default(),
            formations: Vec::new(),
            formation_ids: Vec::new(),
            extras: Vec::new(),
        };
        let mut is_whole = true;
        for (id, formation) in &spec.formations {
            is_whole = builder.add_formation(id, formation).is_some() && is_whole;
        }
        let Builder { units, formations, formation_ids, extras, .. } = builder;
        let mut armies = Side::BOTH.map(|side| Army::new(spec, side, &units[side]));
        armies[GERMAN].first_number = armies[ALLIED].all.len() as usize;
        let roster = Roster { armies, formations, formation_ids, extras };
        let excess = units.iter().filter_map(|units| units.get(MOST));
        let cause = format!("a side may have {MOST} units at most");
        let fits = faults.keep_all(excess.map(|unit| unit.place.require(false, &cause)));
        check_german_start(spec, roster.lodgement(map?, &spec.rulings), faults);
        (is_whole && fits.is_some()).then_some(roster)
    }

    /// What the Allies hold before any game of invasion day.
    pub(crate) fn lodgement(&self, map: &Map, rulings: &Rulings) -> Sectors {
        map.beaches
            | map.granted
            | self.armies[ALLIED].starting_sectors()
            | map.doubtful.when(rulings.doubtful_sectors_allied)
    }

    /// A side's unit that has no `at`, if its zone is in play.
    pub(crate) fn extra(&self, side: Side, name: &Name) -> Result<Option<UnitId>> {
        let own: Vec<&Extra> = self.extras.iter().filter(|extra| extra.side == side).collect();
        let what = format!("{} unit without an `at`", self.armies[side].name);
        Ok(own[name.among(&what, own.iter().map(|extra| &extra.id))?].number)
    }
}

/// A roster, as far as its formations have been read.
struct Builder<'a> {
    spec: &'a Spec,
    charts: &'a Charts,
    map: Option<&'a Map>,
    faults: &'a mut Diagnostics,
    /// Those in play, by side.
    units: [Vec<Unit>; 2],
    formations: Vec<Formation>,
    formation_ids: Vec<String>,
    extras: Vec<Extra>,
}

impl Builder<'_> {
    /// Adds those of its units that are sound, and gives `None` if any is not.
    fn add_formation(&mut self, id: &str, formation: &FormationSpec) -> Option<()> {
        let side = self.faults.keep(self.spec.side(&formation.side));
        let zone = self.faults.keep(self.spec.zone(&formation.zone));
        let units: Vec<Option<Unit>> =
            formation.units.values().map(|listed| self.read_unit(listed)).collect();
        let side = side?;
        let zone = zone?;
        let map = self.map?;
        let before = self.units[side].len();
        let mut added = 0;
        for ((id, listed), unit) in formation.units.iter().zip(units) {
            let Some(unit) = unit else { continue };
            let cost = if side == ALLIED { unit.cost } else { Cost::default() };
            let unit = Unit { key: id.clone(), cost, formation: self.formations.len(), zone, ..unit };
            let result = self.add_unit(map, side, id, listed, unit);
            added += usize::from(self.faults.keep(result).is_some());
        }
        let steps = (self.units[side].len() - before) as u32;
        if steps > 0 {
            self.formations.push(Formation { name: formation.name.clone(), side, steps });
            self.formation_ids.push(id.to_owned());
        }
        (added == formation.units.len()).then_some(())
    }

    /// All that a unit's own line says, with the cost that it would have as an Allied unit.
    fn read_unit(&mut self, listed: &At<UnitSpec>) -> Option<Unit> {
        let spec = self.spec;
        let class = self.faults.keep(ground_class(self.charts, &listed.class));
        let home = self.faults.keep(home(listed, spec));
        let leaves = self.faults.keep(withdrawal(listed, &spec.rulings));
        let class = class?;
        let pays_as = if class.mechanised || listed.mechanised { Arm::Armour } else { class.arm };
        Some(Unit {
            name: listed.name.clone(),
            place: listed.place.clone(),
            arm: class.arm,
            pays_as,
            values: class.values,
            cost: match pays_as {
                Arm::Infantry => spec.supply.infantry,
                Arm::Artillery => spec.supply.artillery,
                _ => spec.supply.armour,
            },
            home: home?,
            turn: listed.turn,
            arrives: (listed.turn > 0).then(|| round_of_list(listed.turn, &spec.rulings)),
            leaves: leaves?,
            ..Unit::default()
        })
    }

    fn add_unit(&mut self, map: &Map, side: Side, id: &str, listed: &At<UnitSpec>, unit: Unit) -> Result<()> {
        let in_play = !map.zones[unit.zone].sectors.is_empty();
        match &listed.at {
            Some(at) if in_play => check_home(at, &unit, side, map)?,
            Some(_) => {}
            None => {
                let is_new = self.extras.iter().all(|other| fold(&other.id) != fold(id));
                listed.place.require(is_new, "another unit without an `at` has this id")?;
                let number = in_play.then(|| UnitId::new(self.units[side].len()));
                self.extras.push(Extra { id: id.to_owned(), side, number });
            }
        }
        self.units[side].extend(in_play.then_some(unit));
        Ok(())
    }
}

fn ground_class<'a>(charts: &'a Charts, name: &Name) -> Result<&'a Class> {
    let class = charts.class(name)?;
    name.place.require(class.arm.is_ground(), "aircraft and ships are a zone's tokens, not units")?;
    Ok(class)
}

fn home(listed: &At<UnitSpec>, spec: &Spec) -> Result<Option<Sector>> {
    listed.place.require(listed.at.is_some() || listed.turn == 0, "a unit with a `turn` needs an `at`")?;
    listed.at.as_ref().map(|name| spec.sector(name)).transpose()
}

/// A turn's list is carried out in the strategic phase before its round, or by the ruling in its own.
fn round_of_list(turn: u8, rulings: &Rulings) -> u8 {
    turn - u8::from(!rulings.arrive_after_battles)
}

/// The round in whose strategic phase a unit leaves, if it does.
fn withdrawal(listed: &UnitSpec, rulings: &Rulings) -> Result<Option<u8>> {
    let earliest = listed.turn.max(1);
    match (&listed.withdrawn_in, &listed.withdrawn_after) {
        (Some(_), Some(round)) => Err(round.place.error("give this or `withdrawn_in`, not both")),
        (Some(turn), None) => {
            Ok(Some(round_of_list(turn.within(earliest.saturating_add(1), u8::MAX)?, rulings)))
        }
        (None, round) => round.as_ref().map(|round| round.within(earliest, u8::MAX)).transpose(),
    }
}

fn check_home(at: &Name, unit: &Unit, side: Side, map: &Map) -> Result<()> {
    let is_among = |sectors: Sectors| unit.home.is_some_and(|home| sectors.has(home));
    at.place.require(is_among(map.all), "this sector is not in play, and the unit's zone is")?;
    let (gates, what) = match side {
        ALLIED => (map.beaches & map.zones[unit.zone].sectors, "a beach of its zone"),
        GERMAN => (map.entry_points, "an entry point"),
    };
    let cause = format!("a reinforcement arrives at {what}, and `{}` is not one", at.value);
    at.place.require(unit.arrives.is_none() || is_among(gates), cause)
}

fn check_german_start(spec: &Spec, lodgement: Sectors, faults: &mut Diagnostics) {
    let germans =
        spec.formations.values().filter(|formation| matches!(spec.side(&formation.side), Ok(GERMAN)));
    let starting = germans.flat_map(|formation| formation.units.values()).filter(|unit| unit.turn == 0);
    for at in starting.filter_map(|unit| unit.at.as_ref()) {
        if spec.sector(at).is_ok_and(|sector| lodgement.has(sector)) {
            faults.fault(at.place.error(format!("`{}` starts in enemy hands", at.value)));
        }
    }
}
