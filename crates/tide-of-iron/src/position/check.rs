//! Checks a position part by part, and builds its state. A part that needs a faulty one waits until that is mended.

use super::spec::{Counts, PositionSpec};
use super::{Position, is_due};
use crate::board::{ATTACKER, Board, DEFENDER, Traits, cell_named};
use crate::columns::count;
use crate::pieces;
use crate::spec::Conveyance;
use crate::state::{Phase, State};
use crate::units::{MOST_UNITS, Units};
use crate::view::View;
use sandtable_core::{Diagnostics, Layout, Side};
use sandtable_geometry::hex::Cell;
use sandtable_input::position::unlisted;
use sandtable_input::{At, Keyed, Name, Result, find};

/// A position as far as it has been checked.
pub struct Checker<'a> {
    pub(super) board: &'a Board,
    pub(super) layout: &'a Layout,
    pub(super) turn: &'a At<u16>,
    pub(super) state: State,
    pub(super) lost: [u8; 2 * MOST_UNITS],
    /// By side: the units that the file names.
    pub(super) listed: [Units; 2],
    /// By side: those that wait for the next arrivals, though they are due.
    pub(super) held_up: [Units; 2],
    pub(super) unsaid: [super::Unsaid; 2],
}

pub(super) fn position(
    board: &Board,
    layout: &Layout,
    turn: &At<u16>,
    spec: PositionSpec,
    faults: &mut Diagnostics,
) -> Option<Position> {
    let mut checker = Checker {
        board,
        layout,
        turn,
        state: State::new(board),
        lost: [0; 2 * MOST_UNITS],
        listed: [Units::NONE; 2],
        held_up: [Units::NONE; 2],
        unsaid: Default::default(),
    };
    checker.state.now.round = turn.value as u8;
    checker.state.now.next = Phase::NewRound;
    let sides = checker.by_side(spec.sides, faults);
    let cards = sides.as_ref().and_then(|sides| checker.command_and_cards(sides, &spec.initiative, faults));
    checker.bridges(&spec.bridges, &spec.bailey_bridges, faults)?;
    let markers = checker.markers(&spec.map, faults);
    checker.units(spec.units, faults)?;
    let sides = sides?;
    let control = checker.control(&sides, &spec.objectives, faults);
    let counts = checker.counts(&spec.so_far, faults);
    checker.weather(&spec.weather, faults)?;
    let left_out = checker.arrivals();
    checker.secrets(&sides, faults)?;
    cards.and(markers).and(control).and(counts)?;
    checker.warn_of(left_out, faults);
    let Checker { state, lost, unsaid, .. } = checker;
    Some(Position { state, lost, unsaid, measures_advance: spec.so_far.advance.is_none() })
}

impl Checker<'_> {
    pub(super) fn view(&self, side: Side) -> View<'_> {
        View::new(self.board, &self.state, side)
    }

    pub(super) fn cell(&self, hex: &Name) -> Result<Cell> {
        cell_named(&self.board.terrain.atlas, hex)
    }

    /// A force that waits on the weather has been sent if any of it has come.
    fn weather(&mut self, table: &Keyed<u8>, faults: &mut Diagnostics) -> Option<()> {
        let forces = &self.board.roster.forces;
        let now = &mut self.state.now;
        let stated = faults.keep_all(table.iter().map(|(id, round)| {
            let force = find("force", id, forces.iter().map(|force| &force.id));
            let force = force.map_err(|error| error.or_at(&round.place))?;
            round.place.require((1..=now.round).contains(&round.value), "this round has not been played")?;
            Ok((force, round.value))
        }))?;
        for (number, force) in forces.iter().enumerate().filter(|(_, force)| force.weather.is_some()) {
            let waiting = force.units & now.armies[force.side].waiting;
            let stated = stated.iter().find(|&&(other, _)| other == number).map(|&(_, round)| round);
            let sent = stated.or((waiting != force.units).then_some(force.round.min(now.round)));
            // The rest of it keeps to the scenario's time.
            now.sent[number] = sent.filter(|_| force.round <= now.round || waiting.is_empty());
        }
        Some(())
    }

    /// Notes who is due and comes at once. It gives, by side, those of them that the file leaves out.
    fn arrivals(&mut self) -> [Units; 2] {
        let board = self.board;
        let mut left_out = [Units::NONE; 2];
        for (number, force) in board.roster.forces.iter().enumerate() {
            if !is_due(board, &self.state, number) {
                continue;
            }
            let side = force.side;
            let coming = (force.units & self.state.now.armies[side].waiting) - self.held_up[side];
            left_out[side] |= coming - self.listed[side];
            if force.round == 0 {
                self.unsaid[side].setting_up |= coming;
            } else if !board.rulings.arrive_before_actions {
                self.unsaid[side].entering |= coming;
            }
        }
        left_out
    }

    /// A side's markers account for as many units as they are.
    fn warn_of(&self, left_out: [Units; 2], faults: &mut Diagnostics) {
        let is_short = |&side: &Side| left_out[side].len() as usize > self.unsaid[side].markers.len();
        let units = Side::BOTH.into_iter().filter(is_short).flat_map(|side| left_out[side].of(side));
        faults.warn_of(unlisted(self.layout, self.turn, units.map(|unit| pieces::number(self.board, unit))));
    }

    /// None may be more than the rounds so far allow, since a report has room for no more.
    fn counts(&mut self, counts: &Counts, faults: &mut Diagnostics) -> Option<()> {
        let board = self.board;
        let rounds = self.turn.value;
        let mut bounded = |count: &Option<At<u16>>, least: u16, most: u16| {
            faults.keep(count.as_ref().map_or(Ok(least), |count| count.within(least, most)))
        };
        let standing = self.state.now.spans.len() as u16;
        let most_built = (count(board, Traits::BRIDGING) as u16 * rounds.div_ceil(3)).max(standing);
        let built = bounded(&counts.bailey_bridges_built, standing, most_built);
        let landing_losses = bounded(&counts.landing_losses, 0, self.airborne_losses());
        let advance =
            bounded(&counts.advance, 0, board.stakes.progress.as_ref().map_or(0, |road| road.length));
        let defender = &self.state.now.armies[DEFENDER];
        let spent = self.most_command().saturating_sub(defender.command + defender.initiative);
        let attempts = bounded(&counts.demolition_attempts, 0, spent / u16::from(board.demolition.cost.0));
        let pay = |side: Side| {
            i32::from(rounds) * board.scoring.prizes.iter().map(|prize| prize.each_turn[side]).sum::<i32>()
        };
        let turn_vp = counts.turn_vp.as_ref().map_or(Ok(0), |vp| vp.within(-pay(DEFENDER), pay(ATTACKER)));
        let now = &mut self.state.now;
        now.score.by_turn = faults.keep(turn_vp)?;
        now.baileys_built = built?;
        now.landing_losses = landing_losses?;
        now.advance = advance?;
        now.demolition_attempts = attempts?;
        Some(())
    }

    /// All that the command hexes can have paid.
    pub(super) fn most_command(&self) -> u16 {
        self.turn.value * self.board.stakes.command.iter().map(|&(_, pays)| u16::from(pays)).sum::<u16>()
    }

    /// The steps that those who came by air have lost, of those that they came with.
    fn airborne_losses(&self) -> u16 {
        let roster = &self.board.roster;
        let by_air = roster.forces.iter().filter(|force| force.by != Conveyance::Ground);
        let units = by_air.flat_map(|force| force.units.of(force.side));
        let losses = units
            .map(|unit| self.lost[unit.index()].min(self.board.profile(roster.counter(unit).profile).steps));
        losses.map(u16::from).sum()
    }
}
