//! The heuristic player: its memory, and the order in which it does things in a phase.

use super::advance::Hitch;
use super::aims::Aim;
use super::commander::Commander;
use super::contacts::{Contact, Contacts};
use super::danger::{self, Dangers};
use super::errands::Errand;
use super::gunnery::OBSERVED_WITHIN;
use super::lulls::Lulls;
use super::mortars::IdleMortars;
use super::pacing::Wave;
use super::place_notes::PlaceNotes;
use super::salvo::Gun;
use super::screens::{SCREENED_WITHIN, Screen};
use super::storm::Party;
use super::study::Study;
use crate::board::{Board, Goal, UnitId};
use crate::orders::Order;
use crate::state::{Phase, Status};
use crate::view::{Hq, Policy, View};
use sandtable_core::{Dice, Lots};
use sandtable_geometry::Shortlist;
use sandtable_geometry::hex::{Cell, Memo, RankedCell};
use std::collections::BinaryHeap;

/// The lots of a side's own units, which no change to the other side's forces moves.
#[derive(Clone, Copy)]
pub struct UnitLots {
    lots: Lots,
    first: UnitId,
}

impl UnitLots {
    #[inline]
    pub fn of(self, unit: UnitId) -> i32 {
        self.lots.of(unit.index() - self.first.index())
    }
}

#[derive(Clone)]
pub struct Tactician<'a> {
    pub(super) board: &'a Board,
    pub(super) study: &'a Study,
    pub(super) commander: Commander<'a>,
    /// By force.
    pub(super) aims: Vec<Option<Aim<'a>>>,
    /// By set-up ground, place and role: the units set up there so far.
    pub(super) sent: Vec<PlaceNotes<[u16; 4]>>,
    /// By unit: held back from the firefight, for an assault or to take a hex.
    pub(super) reserved: Vec<bool>,
    /// By unit: it keeps its fire to cover the others' moves, and stays where it is.
    pub(super) covering: Vec<bool>,
    /// Those who wanted to recover as the phase began.
    shaken: Vec<UnitId>,
    pub(super) contacts: Contacts,
    /// Those that were not fired on before the moves, and may be after them.
    pub(super) second_looks: Vec<Contact>,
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
    pub(super) lulls: Lulls,
    /// Those who have something to do in the moves of this phase.
    pub(super) errands: Vec<Errand>,
    /// By cell: the last unit that has tried to leave it in this phase, and what stopped it.
    pub(super) stuck: Memo<Option<(UnitId, Hitch)>>,
    pub(super) aimpoints: BinaryHeap<RankedCell>,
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
        let fire = &study.doctrine.fire;
        let farthest = fire.infantry_range.max(fire.weapons_range);
        let reach = OBSERVED_WITHIN.max(SCREENED_WITHIN).max(farthest.into());
        Tactician {
            board,
            study,
            aims: vec![None; board.roster.forces.len()],
            commander: Commander::new(board, study),
            sent: vec![PlaceNotes::new(board); study.survey.opening.grounds.len()],
            reserved: vec![false; units],
            covering: vec![false; units],
            shaken: Vec::with_capacity(units),
            contacts: Contacts::new(board, study.side, reach),
            second_looks: Vec::with_capacity(units),
            waves: PlaceNotes::new(board),
            screens: Vec::with_capacity(6 * units),
            lots: Lots::default(),
            runners: Vec::with_capacity(2 * study.objective_hexes().len()),
            parties: Vec::with_capacity(units),
            targets: Shortlist::new(RankedCell::default(), units),
            guns: Vec::with_capacity(units),
            idle_mortars: IdleMortars::new(board),
            lulls: Lulls::new(board),
            errands: Vec::with_capacity(units),
            stuck: Memo::new(board.grid()),
            aimpoints: BinaryHeap::with_capacity(units),
            harm: Memo::new(board.grid()),
            dangers: Dangers::new(board, study),
            mortar_row: 0,
            enemy_has_moved: false,
            traps: [Cell::NOWHERE; 4].into(),
        }
    }

    /// A worth with a hex's lot under it, so that no two are equal for the way that the map faces.
    #[inline]
    pub(super) fn with_lot(&self, worth: i32, cell: Cell) -> i32 {
        self.lots.under(worth, cell.index())
    }

    #[inline]
    pub(super) fn unit_lots(&self) -> UnitLots {
        UnitLots {
            lots: self.lots,
            first: self.board.roster.units(self.study.side).next().unwrap_or(UnitId(0)),
        }
    }

    /// Whether a suppressed unit is one of enough around an enemy hex for its fire to be worth more than its recovery.
    fn fights_on(&self, view: View, unit: UnitId) -> bool {
        let cell = view.unit(unit).cell;
        let mut enemies = view.enemies().nearby(cell).sides().map(|dir| self.board.grid().step(cell, dir));
        let is_beset = |enemy, least: u8| view.friends().nearby(enemy).count_within(1) >= least.into();
        let least = self.study.doctrine.fire.shaken_hexes;
        view.may_fire(unit) && least.is_some_and(|least| enemies.any(|enemy| is_beset(enemy, least)))
    }

    /// Whether a unit's recovery would draw more overwatch than it is worth.
    fn lies_low(&self, view: View, id: UnitId) -> bool {
        let recovered = view.unit(id).status - Status::SHAKEN;
        let nerve = self.study.doctrine.fire.recovery_nerve;
        nerve.is_some_and(|nerve| danger::exceeds(view, &self.study.odds, id, recovered, nerve.into()))
    }

    /// In the last turn a suppressed unit's fire is worth more than its recovery. `before_fire` spares those who
    /// may do better to fight on.
    fn recover(&mut self, hq: &mut Hq, before_fire: bool) {
        let view = hq.view();
        let needs = if view.turns_left() > 1 { Status::SHAKEN } else { Status::PARALYZED };
        if before_fire {
            self.shaken.clear();
            let units = view.open.units_in(self.board.roster.numbers(self.study.side));
            self.shaken.extend(units.filter(|(_, unit)| unit.is(needs) && unit.on_map()).map(|(id, _)| id));
        }
        for &id in self.shaken.iter() {
            let view = hq.view();
            let is_free = view.unit(id).on_map() && view.may_recover(id) && !self.covering[id.index()];
            if !is_free || before_fire && self.fights_on(view, id) || self.lies_low(view, id) {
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
        self.aims.fill(None);
        self.contacts.forget();
        self.lulls.forget();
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
