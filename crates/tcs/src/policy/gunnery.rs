//! Off-map artillery: which hexes are worth shelling, and how much of the ammunition to spend now.

use super::contacts::Contact;
use super::tactician::Tactician;
use crate::board::{Light, Targets, UnitId};
use crate::orders::{Mission, Order, Shell, Spotter};
use crate::staff::{Call, Firing};
use crate::state::Marks;
use crate::view::{Hq, View};
use sandtable_core::{Dice, Lots};
use sandtable_geometry::hex::{Cell, Dir, Nearby, RankedCell};

/// The strength at which hexes are compared.
const NOMINAL_STRENGTH: u32 = 20;
/// Illumination farther off than this shows little worth the round.
const ILLUM_RANGE: u32 = 6;

/// The groups, from the biggest down, for which an observer is sought.
const ILLUM_TRIES: usize = 6;
/// Beyond this range from an observer, few missions are good shoots.
pub const OBSERVED_WITHIN: u32 = 11;
const FEW_BATTERIES: usize = 2;

/// The reason for illumination.
pub const LIGHT: &str = "To light the biggest group that only the dark hides";

impl Tactician<'_> {
    pub(super) fn direct_guns(&mut self, hq: &mut Hq, dice: &mut Dice) {
        let study = self.study;
        let view = hq.view();
        let doctrine = &study.doctrine.artillery;
        let stocked = |shell: Shell| view.staff.ammunition.iter().any(|rounds| rounds[shell.stock()] > 0);
        let has_he = study.survey.batteries.iter().any(|&battery| self.budget(view, battery) > 0);
        let smokes = doctrine.smoke && view.open.light != Light::Night && stocked(Shell::Smoke);
        if doctrine.illuminate && view.open.light == Light::Night && has_he && stocked(Shell::Illum) {
            self.light_up(hq);
        }
        let has_long_guns = (0..self.board.long_guns.len() as u8).any(|gun| hq.view().long_shots(gun) > 0);
        if smokes {
            self.choose_aims(hq.view());
        }
        let mut smokes = smokes && self.is_advancing();
        if has_he || smokes || has_long_guns {
            self.contacts.draw_up(hq.view());
        }
        self.aimpoints.clear();
        if has_he || has_long_guns {
            self.find_aimpoints(hq.view());
        }
        if has_long_guns {
            self.direct_long_guns(hq);
        }
        // Smoke is worth more than a shoot, and with few batteries none would be left over for it.
        let batteries = &study.survey.batteries;
        let smokes_before = if batteries.len() <= FEW_BATTERIES { 0 } else { batteries.len() - 1 };
        for (at, &battery) in batteries.iter().enumerate() {
            if smokes && at == smokes_before {
                smokes = self.blind(hq);
            }
            if !self.aimpoints.is_empty() && hq.view().staff.batteries_used >> battery & 1 == 0 {
                self.shell_best(hq, battery, &batteries[at..], dice);
            }
        }
        if smokes {
            self.blind(hq);
        }
    }

    /// The nearest unit or tower that can observe a hex.
    pub(super) fn observer(&self, view: View, cell: Cell) -> Option<Spotter> {
        let mut nearest = self.tower_seeing(view, cell);
        for line in self.contacts.lines(view, self.contacts.at(cell)) {
            if line.range < nearest.map_or(OBSERVED_WITHIN + 1, |(_, range)| range)
                && let Some(unit) = Self::observer_in(view, line.cell)
                && !view.is_smoked(cell, line)
            {
                nearest = Some((Spotter::Unit(unit), line.range));
            }
        }
        nearest.map(|(spotter, _)| spotter)
    }

    #[inline]
    fn is_observed(&self, view: View, contact: Contact) -> bool {
        for line in self.contacts.lines(view, contact) {
            if line.range <= OBSERVED_WITHIN
                && Self::observer_in(view, line.cell).is_some()
                && !view.is_smoked(contact.cell, line)
            {
                return true;
            }
        }
        false
    }

    #[inline]
    fn tower_seeing(&self, view: View, cell: Cell) -> Option<(Spotter, u32)> {
        let towers = (0..).zip(&self.board.towers).filter(|(_, tower)| tower.outlook.contains(cell));
        towers.into_iter().find_map(|(tower, _)| {
            Some((Spotter::Tower(tower), view.check_observer(Spotter::Tower(tower), cell, false).ok()?))
        })
    }

    #[inline]
    fn observer_in(view: View, cell: Cell) -> Option<UnitId> {
        view.open
            .stack(cell)
            .map(|(id, _)| id)
            .find(|&id| view.can_observe(id) && view.may_call(Spotter::Unit(id)))
    }

    /// The steps that a good shoot would take from a hex, in 36ths. Friends count against it.
    #[inline]
    fn harm(&self, view: View, cell: Cell) -> i32 {
        self.harm.find(cell).unwrap_or_else(|| self.note_harm(view, cell)).into()
    }

    #[inline(never)]
    fn note_harm(&self, view: View, cell: Cell) -> i16 {
        let target = view.exposure(cell, Targets::SOFT);
        let row = self.board.charts.row(NOMINAL_STRENGTH) + view.barrage_shift(&target);
        let is_enemy = view.open.is_held_by(view.side.enemy(), cell);
        let weight = if is_enemy { 100 } else { -i32::from(self.study.doctrine.artillery.caution) };
        let harm = (self.study.odds.losses(row, target.steps) * weight / 100) as i16;
        self.harm.note(cell, harm);
        harm
    }

    /// Ranks the enemy hexes that an observer may see.
    fn find_aimpoints(&mut self, view: View) {
        self.harm.forget();
        for &contact in self.contacts.all() {
            if self.is_observed(view, contact) {
                self.aimpoints.push(self.aimpoint(view, contact.cell));
            }
        }
        let towers = &self.board.towers;
        for (at, tower) in towers.iter().enumerate().filter(|&(at, _)| view.mans(at as u8)) {
            for cell in view.enemies().iter().filter(|&cell| tower.outlook.contains(cell)) {
                let is_listed = (0..at)
                    .any(|other| view.mans(other as u8) && towers[other].outlook.contains(cell))
                    || self.is_observed(view, self.contacts.at(cell));
                if !is_listed && view.check_observer(Spotter::Tower(at as u8), cell, false).is_ok() {
                    self.aimpoints.push(self.aimpoint(view, cell));
                }
            }
        }
    }

    /// Its rank is the steps that a good shoot would take from its zone, in 36ths, less the risk to friends, with its lot.
    fn aimpoint(&self, view: View, cell: Cell) -> RankedCell {
        let survey = &self.study.survey;
        let weights = &self.study.doctrine.artillery;
        let bars_tanks = survey.has_tanks && view.first_of(cell, Targets::GUN).is_some();
        let weight = i32::from(weights.objective_weight) * i32::from(survey.importance[cell.index()])
            + i32::from(weights.gun_weight) * i32::from(bars_tanks);
        let mut value = self.harm(view, cell) * (40 + weight) / 40;
        for next in Dir::ALL.map(|dir| self.board.grid().step(cell, dir)) {
            if !view.open.is_empty(next) {
                value += self.harm(view, next);
            }
        }
        RankedCell::new(self.with_lot(value, cell), cell)
    }

    /// Takes out the aimpoint of most value, if that is at least `least`, with an observer who may still call fire.
    fn best_aimpoint(&mut self, view: View, least: i32) -> Option<(RankedCell, Spotter)> {
        while let Some(point) =
            self.aimpoints.pop().filter(|point| point.rank() >= (least * Lots::COUNT).into())
        {
            if !Self::is_saturated(view, point.cell())
                && let Some(observer) = self.observer(view, point.cell())
            {
                return Some((point, observer));
            }
        }
        self.aimpoints.clear();
        None
    }

    /// The missions placed so far whose zones hold a hex.
    fn missions_over(view: View, cell: Cell) -> impl Iterator<Item = Mission> {
        let missions = view.staff.calls.iter().filter_map(|call| match *call {
            Call::Batteries(Firing { mission, .. }) => Some(mission),
            Call::LongGun { .. } => None,
        });
        missions.filter(move |&mission| {
            view.board.grid().distance(mission.target, cell) <= view.zone_radius(mission).into()
        })
    }

    /// Whether one more barrage on a hex would be one more than can attack it.
    fn is_saturated(view: View, cell: Cell) -> bool {
        let most = view.board.artillery.most_barrages();
        let barrages = || Self::missions_over(view, cell).filter(|mission| mission.shell.is_explosive());
        view.staff.calls.len() >= most && barrages().count() >= most
    }

    /// The rounds of a battery's calibre that may still be fired this turn.
    fn budget(&self, view: View, battery: u8) -> u32 {
        let calibre = self.board.armies[self.study.side].batteries[usize::from(battery)].calibre;
        let keep = self.study.shells_kept[usize::from(view.open.turn)][calibre];
        u32::from(view.rounds_left(battery, Shell::He)).saturating_sub(keep)
    }

    /// Fires a battery at the best aimpoint, if it is good enough. `rest` is the batteries yet to be used.
    fn shell_best(&mut self, hq: &mut Hq, battery: u8, rest: &[u8], dice: &mut Dice) {
        let view = hq.view();
        let doctrine = &self.study.doctrine.artillery;
        let army = &self.board.armies[self.study.side];
        let listed = &army.batteries[usize::from(battery)];
        let turns_left = view.turns_left();
        let budget = self.budget(view, battery);
        if budget == 0 {
            return;
        }
        let least = if turns_left > 2 { doctrine.least_value.into() } else { 1 };
        let Some((point, observer)) = self.best_aimpoint(view, least) else { return };
        let sharing = rest
            .iter()
            .filter(|&&other| army.batteries[usize::from(other)].calibre == listed.calibre)
            .count() as u32;
        let affords = |shell| budget >= view.rounds_for(shell).into();
        let shell = match () {
            _ if affords(Shell::Continuous) && dice.chance(doctrine.continuous) => Shell::Continuous,
            _ if affords(Shell::Fast) && (doctrine.fast || budget > 2 * sharing) => Shell::Fast,
            _ => Shell::He,
        };
        let single = Mission { battery, battalion: false, shell, observer, target: point.cell() };
        let promise = point.rank() as i32 / Lots::COUNT;
        self.aimpoints.push(RankedCell::new(point.rank() as i32 - promise / 4 * Lots::COUNT, point.cell()));
        let joint = Mission { battalion: true, shell: Shell::He, ..single };
        let massed = doctrine.battalion && budget >= sharing && self.is_massed(view, single.target);
        let mission = if massed && view.check_mission(joint).is_ok() { joint } else { single };
        hq.because(|_| {
            format!(
                "The best target in sight, rated at {:.1} steps; rounds to spare this turn: {budget}",
                f64::from(promise) / 36.0
            )
        });
        hq.order(Order::Mission(mission));
    }

    /// Whether battalion fire would catch three times the stacks that a battery would, and no friend.
    fn is_massed(&self, view: View, cell: Cell) -> bool {
        let radius = self.board.artillery.battalion_radius.min(Nearby::FARTHEST);
        let enemies = view.enemies().nearby(cell);
        !view.friends().nearby(cell).within(radius)
            && enemies.count_within(radius) >= 3 * enemies.count_within(1)
    }

    /// The biggest group of the enemy that only the dark hides, and a unit that could call light on it.
    pub(super) fn darkest_target(&mut self, view: View) -> Option<(Cell, UnitId)> {
        let board = self.board;
        let reach = ILLUM_RANGE.min(view.open.visibility.into());
        self.targets.clear();
        for cell in view.enemies().iter() {
            let is_hidden = !view.open.marks(cell).contains(Marks::LIT)
                && !board.ground(cell).is_sunken()
                && !view.friends().nearby(cell).within(2);
            let company = if is_hidden { view.enemies().nearby(cell).count_within(2) as i32 } else { 0 };
            if company > 1 {
                self.targets.offer(RankedCell::new(self.with_lot(company, cell), cell), true);
            }
        }
        for _ in 0..ILLUM_TRIES {
            let biggest = self.targets.iter().copied().max().filter(|group| group.rank() > 0)?;
            let cell = biggest.cell();
            let lines = board.sight.table.seen(cell, reach, view.friends());
            let mut clear =
                lines.filter(|&line| view.sees_out(line.cell, line.range) && !view.is_smoked(cell, line));
            if let Some(observer) = clear.find_map(|line| Self::observer_in(view, line.cell)) {
                return Some((cell, observer));
            }
            self.targets
                .iter_mut()
                .filter(|group| **group == biggest)
                .for_each(|group| *group = RankedCell::default());
        }
        None
    }

    /// The lightest battery that has the round fires it.
    fn fire_marker(&self, hq: &mut Hq, shell: Shell, target: Cell, observer: Spotter) {
        let missions = self.study.survey.batteries.iter().rev().map(|&battery| Mission {
            battery,
            battalion: false,
            shell,
            observer,
            target,
        });
        if let Some(mission) = missions.into_iter().find(|&mission| hq.view().check_mission(mission).is_ok())
        {
            hq.because(|_| {
                if shell == Shell::Smoke { "To blind the fire that the advance must cross" } else { LIGHT }
                    .to_owned()
            });
            hq.order(Order::Mission(mission));
        }
    }

    fn light_up(&mut self, hq: &mut Hq) {
        if let Some((target, observer)) = self.darkest_target(hq.view()) {
            self.fire_marker(hq, Shell::Illum, target, Spotter::Unit(observer));
        }
    }

    /// Smokes the enemy hex whose fire threatens the advance most, if no friend is at grips with it. Says whether there
    /// was one.
    fn blind(&mut self, hq: &mut Hq) -> bool {
        let view = hq.view();
        let has_round = |&battery: &u8| {
            view.staff.batteries_used >> battery & 1 == 0 && view.rounds_left(battery, Shell::Smoke) > 0
        };
        if !self.study.survey.batteries.iter().any(has_round) {
            return false;
        }
        self.count_mortars(view);
        let least = i32::from(self.study.doctrine.artillery.least_threat).max(1);
        let is_apart = |cell: Cell| {
            !view.friends().nearby(cell).within(1)
                && !view.open.marks(cell).contains(Marks::SMOKE)
                && Self::missions_over(view, cell).all(|mission| mission.shell != Shell::Smoke)
        };
        let apart = self.contacts.all().iter().filter(|contact| is_apart(contact.cell));
        let threats =
            apart.map(|&contact| (self.threat_by_side(view, contact).iter().sum::<i32>(), contact.cell));
        let worst = threats
            .filter(|&(threat, _)| threat >= least)
            .max_by_key(|&(threat, cell)| self.with_lot(threat, cell));
        if let Some((cell, observer)) = worst.and_then(|(_, cell)| Some((cell, self.observer(view, cell)?))) {
            self.fire_marker(hq, Shell::Smoke, cell, observer);
        }
        worst.is_some()
    }
}
