//! The heuristic player: its memory, and the order in which it does things in a phase.

use super::commander::Commander;
use super::contacts::Contacts;
use super::danger::Dangers;
use super::firefight::Gun;
use super::gunnery::Aimpoint;
use super::mortars::IdleMortars;
use super::pacing::Wave;
use super::place_notes::PlaceNotes;
use super::screens::Screen;
use crate::board::Goal;

use super::storm::Party;
use super::study::Study;
use crate::board::{Board, PlaceKind, UnitId};
use crate::orders::Order;
use crate::spec::SheetKind;
use crate::staff::Duty;
use crate::state::{Phase, Status};
use crate::view::{Hq, Policy, View};
use sandtable_core::{Dice, Lots};
use sandtable_geometry::Shortlist;
use sandtable_geometry::hex::{Cell, Memo, RankedCell};

/// What a force is making for.
#[derive(Clone, Copy)]
pub struct Aim<'a> {
    pub goal: &'a Goal,
    /// The hex to take: the goal's, or that of an enemy to be cleared from the place.
    pub cell: Cell,
    pub attacks: bool,
    /// An attack has an enemy hex to clear, or a hex to take.
    pub unfinished: bool,
}

#[derive(Clone)]
pub struct Tactician<'a> {
    pub(super) board: &'a Board,
    pub(super) study: &'a Study,
    pub(super) commander: Commander<'a>,
    /// By force.
    aims: Vec<Option<Aim<'a>>>,
    /// By set-up ground, place and role: the units set up there so far.
    pub(super) sent: Vec<PlaceNotes<[u16; 4]>>,
    /// By unit: held back from the firefight, for an assault or to take a hex.
    pub(super) reserved: Vec<bool>,
    /// By unit: it keeps its fire to cover the others' moves, and stays where it is.
    pub(super) covering: Vec<bool>,
    /// Those who wanted to recover as the phase began.
    shaken: Shortlist<UnitId>,
    pub(super) contacts: Contacts,
    pub(super) waves: PlaceNotes<Wave>,
    pub(super) screens: Vec<Screen>,
    /// They break this phase's ties.
    pub(super) lots: Lots,
    /// The units sent to stand on an objective, with its goal.
    pub(super) runners: Vec<(UnitId, &'a Goal)>,
    pub(super) parties: Vec<Party>,
    /// Enemy hexes, ranked for the purpose in hand.
    pub(super) targets: Shortlist<RankedCell>,
    pub(super) guns: Vec<Gun>,
    pub(super) idle_mortars: IdleMortars,
    /// Units that have passed a first test, each with a range where that matters.
    pub(super) picked: Shortlist<(UnitId, u16)>,
    /// By battalion: a unit that could direct its mortars on the target in hand.
    pub(super) spotters: Vec<UnitId>,
    pub(super) aimpoints: Vec<Aimpoint>,
    /// By cell: what shelling it would do, while the guns are being directed.
    pub(super) harm: Memo<i16>,
    pub(super) dangers: Dangers<'a>,
    /// The row on which all its mortars together would fire.
    pub(super) mortar_row: i32,
    /// Whether the enemy has had its action phase this turn.
    pub(super) enemy_has_moved: bool,
    /// The last hexes in which overwatch has destroyed one of its vehicles, in this phase.
    pub(super) traps: std::cell::Cell<[Cell; 4]>,
}

impl<'a> Tactician<'a> {
    pub fn new(board: &'a Board, study: &'a Study) -> Tactician<'a> {
        let units = board.roster.counters.len();
        Tactician {
            board,
            study,
            aims: vec![None; board.roster.forces.len()],
            commander: Commander::new(board, study),
            sent: vec![PlaceNotes::new(board); study.survey.opening.grounds.len()],
            reserved: vec![false; units],
            covering: vec![false; units],
            shaken: Shortlist::new(UnitId::NONE, units),
            contacts: Contacts::new(board, study.side),
            waves: PlaceNotes::new(board),
            screens: Vec::with_capacity(6 * units),
            lots: Lots::default(),
            runners: Vec::with_capacity(2 * study.objective_hexes().len()),
            parties: Vec::with_capacity(units),
            targets: Shortlist::new(RankedCell::default(), units),
            guns: Vec::with_capacity(units),
            idle_mortars: IdleMortars::new(study.survey.mortars.len()),
            picked: Shortlist::new((UnitId::NONE, 0), units),
            spotters: vec![UnitId::NONE; board.roster.formations.len()],
            aimpoints: Vec::with_capacity(units),
            harm: Memo::new(board.grid()),
            dangers: Dangers::new(board, study),
            mortar_row: 0,
            enemy_has_moved: false,
            traps: [Cell::NOWHERE; 4].into(),
        }
    }

    /// Works out from its orders what each force is making for.
    pub(super) fn choose_aims(&mut self, view: View) {
        for (force, _) in self.board.roster.forces_of(view.side) {
            let task = view.staff.task(force);
            let attacks = task.duty == Duty::Sheet(SheetKind::Attack);
            self.aims[usize::from(force)] = task.place.filter(|_| view.is_alive(force)).map(|place| {
                let goals = self.study.walks.goals(self.board, place);
                let idle = Aim { goal: &goals[0], cell: goals[0].cell, attacks, unfinished: false };
                if attacks { self.take_aim(view, force, idle) } else { idle }
            });
        }
    }

    /// The nearest hex of an objective that is still to be taken, or else the nearest enemy at the place.
    fn take_aim(&self, view: View, force: u16, idle: Aim<'a>) -> Aim<'a> {
        let grid = self.board.grid();
        let number = idle.goal.place;
        let place = self.board.place(number);
        let goals = self.study.walks.goals(self.board, number);
        let position = || Commander::position(view, force).unwrap_or(place.centre);
        let is_objective = place.kind == PlaceKind::Objective;
        if is_objective && !view.holds(number as u8) {
            let untaken = goals.iter().filter(|goal| view.open.control[goal.cell.index()] != Some(view.side));
            let nearest = if goals.len() > 1 {
                let from = position();
                untaken.min_by_key(|goal| self.with_lot(grid.distance(from, goal.cell) as i32, goal.cell))
            } else {
                None
            };
            let goal = nearest.unwrap_or(idle.goal);
            return Aim { goal, cell: goal.cell, unfinished: true, ..idle };
        }
        let around = if is_objective { 2 } else { 0 };
        let mut nearest: Option<RankedCell> = None;
        let mut from = None;
        let mut consider = |cell: Cell| {
            let from = *from.get_or_insert_with(position);
            let hexes = self.with_lot(grid.distance(from, cell) as i32, cell);
            nearest = nearest.into_iter().chain([RankedCell::new(hexes, cell)]).min();
        };
        for &cell in &place.cells {
            match around {
                0 if view.enemies().contains(cell) => consider(cell),
                0 => {}
                _ => self.board.sight.table.scan_all(cell, around, view.enemies(), |cell, _| consider(cell)),
            }
        }
        nearest.map_or(idle, |nearest| Aim { cell: nearest.cell(), unfinished: true, ..idle })
    }

    /// Whether any force has ground still to take.
    pub(super) fn is_advancing(&self) -> bool {
        self.aims.iter().flatten().any(|aim| aim.attacks && aim.unfinished)
    }

    #[inline]
    pub(super) fn aim_of(&self, unit: UnitId) -> Option<&Aim<'a>> {
        self.aims[usize::from(self.board.counter(unit).force)].as_ref()
    }

    /// A worth with a hex's lot under it, so that no two are equal for the way that the map faces.
    #[inline]
    pub(super) fn with_lot(&self, worth: i32, cell: Cell) -> i32 {
        self.lots.under(worth, cell.index())
    }

    /// The lot of one of the side's own units, which no change to the other side's forces moves.
    #[inline]
    pub(super) fn lot_of(&self, unit: UnitId) -> i32 {
        let first = self.board.roster.units(self.study.side).next().unwrap_or(unit);
        self.lots.of(unit.index() - first.index())
    }

    /// Whether a suppressed unit is one of enough around an enemy hex for its fire to be worth more than its recovery.
    fn fights_on(&self, view: View, unit: UnitId) -> bool {
        let cell = view.unit(unit).cell;
        let mut enemies = view.enemies().nearby(cell).sides().map(|dir| self.board.grid().step(cell, dir));
        let is_beset = |enemy, least: u8| view.friends().nearby(enemy).count_within(1) >= least.into();
        let least = self.study.doctrine.fire.shaken_hexes;
        view.may_fire(unit) && least.is_some_and(|least| enemies.any(|enemy| is_beset(enemy, least)))
    }

    /// In the last turn a suppressed unit's fire is worth more than its recovery. `before_fire` spares those who
    /// may do better to fight on.
    fn recover(&mut self, hq: &mut Hq, before_fire: bool) {
        let view = hq.view();
        let needs = if view.turns_left() > 1 { Status::SHAKEN } else { Status::PARALYZED };
        if before_fire {
            self.shaken.clear();
            for id in self.board.roster.units(self.study.side) {
                self.shaken.offer(id, view.unit(id).is(needs));
            }
        }
        for &id in self.shaken.iter() {
            let view = hq.view();
            let is_free = view.unit(id).on_map() && view.may_recover(id) && !self.covering[id.index()];
            if !is_free || before_fire && self.fights_on(view, id) {
                continue;
            }
            hq.because(|_| "Shaken, it can do little else".to_owned());
            hq.order(Order::Recover(id));
        }
    }
}

impl Policy for Tactician<'_> {
    fn plot(&mut self, hq: &mut Hq, dice: &mut Dice) {
        self.plot_preparation(hq, dice);
    }

    fn set_up(&mut self, hq: &mut Hq, dice: &mut Dice) {
        self.lots = Lots::draw(dice);
        self.deploy(hq, dice);
    }

    fn infiltrate(&mut self, hq: &mut Hq, dice: &mut Dice) {
        if self.study.doctrine.movement.infiltrate {
            self.choose_aims(hq.view());
            self.send_infiltrators(hq, dice);
        }
    }

    fn command(&mut self, hq: &mut Hq, dice: &mut Dice) {
        self.commander.command(hq, dice);
    }

    /// Shells are better fired first. In the last turn, the last move keeps what it takes.
    fn goes_first(&mut self, view: View, _: &mut Dice) -> bool {
        view.open.phase == Phase::Artillery || view.turns_left() > 1 && self.study.doctrine.moves_first
    }

    fn call_artillery(&mut self, hq: &mut Hq, dice: &mut Dice) {
        self.lots = Lots::draw(dice);
        self.covering.fill(false);
        self.direct_guns(hq, dice);
    }

    /// Strong fire and smoke come first, so that assaults and moves meet a suppressed or blinded enemy. Weak fire
    /// waits, as those who have not fired answer each shot at the ones who move.
    fn act(&mut self, hq: &mut Hq, dice: &mut Dice) {
        self.enemy_has_moved = hq.view().open.first_mover != self.study.side;
        self.lots = Lots::draw(dice);
        self.reserved.fill(false);
        self.covering.fill(false);
        self.traps.set([Cell::NOWHERE; 4]);
        self.recover(hq, true);
        self.choose_aims(hq.view());
        self.choose_runners(hq.view());
        self.find_targets(hq);
        self.choose_parties(hq.view());
        self.open_fire(hq);
        self.recover(hq, false);
        self.lay_screens(hq);
        self.storm(hq);
        self.dangers.forget();
        self.advance(hq, dice);
        self.fire_the_rest(hq);
        self.recover(hq, false);
    }
}
