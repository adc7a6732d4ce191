//! The command chart, and what each side's staff may do (1.8).

use super::Board;
use super::places::Places;
use super::schedule::Schedule;
use crate::spec::{Attaches, SheetKind, Spec, Weights};
use sandtable_core::Side;
use sandtable_input::{Diagnostics, Roll};

/// The most places on an op sheet, whatever the rulings.
pub const SHEET_PLACES: usize = 16;
const USUAL_PREP: u8 = 3;

#[derive(Debug)]
pub struct Command {
    pub dice: Roll,
    pub weights: Weights,
    pub company: u8,
    pub battalion: u8,
    pub reserve_roll: i8,
    /// By type of sheet.
    columns: [Vec<u16>; 4],
    /// By prep rating plus size, up to the last printed row: the lowest roll in each column.
    rows: Vec<Vec<u8>>,
    pub sides: [Headquarters; 2],
}

#[derive(Debug)]
pub struct Headquarters {
    /// By turn.
    pub prep: Vec<u8>,
    pub sheets: usize,
    pub sheets_at_start: bool,
    /// The places that its commander's intent names (1.8d, 1.8e).
    pub takes: Vec<u16>,
    pub holds: Vec<u16>,
}

impl Command {
    pub fn new(
        spec: &Spec,
        schedule: Option<&Schedule>,
        places: Option<&Places>,
        faults: &mut Diagnostics,
    ) -> Option<Command> {
        let chart = &spec.command;
        let listed = &chart.columns;
        let columns = [&listed.march, &listed.hasty_defence, &listed.attack, &listed.prepared_defence];
        // The commonest, so that one column of the wrong length is the only fault.
        let lengths = columns.map(|column| column.len());
        let width = lengths
            .into_iter()
            .rev()
            .max_by_key(|length| lengths.iter().filter(|&other| other == length).count())?;
        for column in columns {
            let fine = column.len() == width && column.is_sorted();
            faults
                .keep(column.place.require(fine, format!("each type needs {width} numbers in rising order")));
        }
        for row in chart.table.values() {
            let is_whole = row
                .place
                .require(row.len() == width, format!("a row needs {width} rolls, with 0 for a dash"));
            faults.keep(is_whole.and_then(|()| chart.dice.check(row)));
        }
        faults.keep(spec.rulings.sheet_places.within(1, SHEET_PLACES as u8));
        let last = chart.table.iter().last().map_or(0, |(from, _)| from.max(0));
        let [first, second] = Side::BOTH.map(|side| Headquarters::new(spec, side, schedule, places, faults));
        Some(Command {
            dice: chart.dice,
            weights: chart.weights,
            company: faults.keep(chart.sizes.company.within(1, 20))?,
            battalion: chart.sizes.battalion,
            reserve_roll: chart.reserve_roll,
            columns: columns.map(|column| column.value.clone()),
            rows: (0..=last).map(|row| chart.table.at(row).clone()).collect(),
            sides: [first?, second?],
        })
    }

    /// The lowest roll that puts a sheet into effect, if it may be rolled for yet.
    /// `rating` is the prep rating plus the size. Each row past the last is one column to the left.
    pub fn needs(&self, kind: SheetKind, rating: usize, weighted_turns: u16) -> Option<u8> {
        let reached = self.columns[kind as usize].partition_point(|&least| least <= weighted_turns);
        let row = rating.min(self.rows.len() - 1);
        let column = reached.checked_sub(1 + rating - row)?;
        Some(self.rows[row][column]).filter(|&roll| roll > 0)
    }
}

impl Headquarters {
    fn new(
        spec: &Spec,
        side: Side,
        schedule: Option<&Schedule>,
        places: Option<&Places>,
        faults: &mut Diagnostics,
    ) -> Option<Headquarters> {
        let own = &spec.sides[side as usize].command;
        let sheets = faults.keep(own.sheets.within(1, 100));
        let [takes, holds] = [&own.takes, &own.holds].map(|names| {
            let places = places?;
            faults.keep_all(names.iter().map(|name| places.named(name)))
        });
        let schedule = schedule?;
        let changes = own
            .prep
            .iter()
            .map(|(time, rating)| Ok((schedule.keyed_time(time, &rating.place)?, rating.within(0, 20)?)));
        let mut changes = faults.keep_all(changes)?;
        changes.sort_unstable();
        let first = changes.first().map_or(USUAL_PREP, |&(_, rating)| rating);
        let rating =
            |turn| changes.iter().rfind(|((_, from), _)| *from <= turn).map_or(first, |change| change.1);
        Some(Headquarters {
            prep: (0..=schedule.last_turn()).map(rating).collect(),
            sheets: sheets?.into(),
            sheets_at_start: own.sheets_at_start,
            takes: takes?,
            holds: holds?,
        })
    }
}

impl Board {
    /// The size of an op sheet. A company counts one and so does a group of vehicles. A whole battalion counts less, and its
    /// own weapons and its attachments nothing.
    pub(crate) fn sheet_size(&self, forces: &[u16]) -> u8 {
        let mut size = 0;
        for (at, &force) in forces.iter().enumerate() {
            let listed = self.force(force);
            let hosted = || forces.iter().any(|&host| self.can_host(host, force));
            let is_kin = |other: &&u16| self.force(**other).formation == listed.formation;
            let platoons: u16 = forces.iter().filter(is_kin).map(|&kin| self.force(kin).platoons).sum();
            let companies = platoons.div_ceil(self.command.company.into()).max(1);
            size += match self.attaches(force) {
                Some(Attaches::Anywhere) => 0,
                Some(_) if hosted() => 0,
                _ if listed.all_vehicles => 1,
                _ if forces[..at].iter().any(|other| is_kin(&other)) => 0,
                _ if platoons == self.roster.formations[usize::from(listed.formation)].platoons => {
                    companies.min(self.command.battalion.into())
                }
                _ => companies,
            };
        }
        size.min(u8::MAX.into()) as u8
    }

    /// Whether a sheet that is drawn in a turn could be rolled for by the last, if it earned all that it can.
    pub(crate) fn has_time_for_sheet(&self, side: Side, kind: SheetKind, forces: &[u16], drawn: u16) -> bool {
        let Weights { unassigned, assigned, night, engaged, vehicles } = self.command.weights;
        let is_mounted = forces.iter().all(|&force| self.force(force).all_vehicles);
        let most = [unassigned, assigned, night, engaged].into_iter().fold(0, u8::max);
        let each_turn = u16::from(most) * if is_mounted { vehicles.max(1).into() } else { 1 };
        let size = usize::from(self.sheet_size(forces));
        (drawn..=self.schedule.last_turn()).any(|turn| {
            let rating = usize::from(self.command.sides[side].prep[usize::from(turn)]) + size;
            self.command.needs(kind, rating, each_turn.saturating_mul(turn - drawn + 1)).is_some()
        })
    }
}
