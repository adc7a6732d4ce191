//! Taking a game up from a position, and drawing what that leaves unsaid.

use super::Referee;
use crate::board::{ATTACKER, Bearing, Features};
use crate::event::{Event, Fact, Whereabouts};
use crate::orders::Placement;
use crate::pieces;
use crate::position::{Position, whereabouts};
use crate::state::Marks;
use crate::units::Units;
use sandtable_core::{Side, Streams};
use sandtable_geometry::hex::Cell;

impl Referee<'_, '_> {
    /// What is unsaid follows the order of a status phase: cards, op fire, and then reinforcements.
    pub(crate) fn take_up(&mut self, position: &Position) {
        self.state.clone_from(&position.state);
        self.start_playout();
        self.count_the_past(position);
        if self.cx.is_watched() {
            self.tell_of_the_map();
            self.tell_of_the_sides();
            self.tell_of_the_units(position);
        }
        self.set_up_the_rest(position);
        for side in Side::BOTH {
            (0..position.unsaid[side].draws).for_each(|_| _ = self.draw(side));
        }
        let allowed = self.state.now.round > 0 || self.board.rulings.op_fire_at_set_up;
        for side in [self.state.now.initiative, self.state.now.initiative.enemy()] {
            self.watch(side, allowed && position.unsaid[side].op_fire);
        }
        self.bring_only(position.unsaid.each_ref().map(|unsaid| unsaid.entering));
        if position.measures_advance {
            self.note_progress();
        }
        self.cx.outcome.held.fill(self.state.now.score.held[ATTACKER]);
        self.cx.outcome.advance.fill(self.state.now.advance);
    }

    fn count_the_past(&mut self, position: &Position) {
        let board = self.board;
        let outcome = &mut self.cx.outcome;
        for unit in board.roster.units() {
            let Some(whereabouts) = whereabouts(board, self.state, unit) else { continue };
            let number = pieces::number(board, unit);
            let lost = position.lost[unit.index()].into();
            outcome.enter(number);
            outcome.lose_earlier(unit.side(), board.roster.counter(unit).force, number, lost);
            match whereabouts {
                Whereabouts::At(cell) => outcome.control[cell.index()] = Some(unit.side()),
                Whereabouts::Aboard(_) => {}
                Whereabouts::Left(_) | Whereabouts::Bridging(_) => outcome.leave(number),
                Whereabouts::Lost => outcome.destroy(number),
            }
        }
    }

    fn tell_of_the_map(&mut self) {
        let board = self.board;
        let works = &board.works;
        let now = &self.state.now;
        let round = Fact::Round { round: now.round, initiative: now.initiative, turn_vp: now.score.by_turn };
        self.tell(Event::Given(round));
        for cell in board.terrain.grid().cells() {
            let spot = *self.state.spot(cell);
            let ground = board.ground(cell);
            let was_marked = ground.is(Features::MARKER)
                || ground.is_bridge()
                || [&works.entrenchments, &works.wire, &works.mines]
                    .iter()
                    .any(|cells| cells.contains(&cell));
            if was_marked || spot.is(!Marks::WATER) || spot.hulks > 0 || spot.trenches > 0 {
                let hex = Fact::Hex {
                    cell,
                    marks: spot.marks,
                    hulks: spot.hulks,
                    trenches: spot.trenches,
                    holder: spot.holder,
                };
                self.tell(Event::Given(hex));
            }
        }
        for bridge in 0..board.stakes.bridges.len() {
            self.tell(Event::Given(Fact::Bridge { bridge, charges: self.state.now.charges[bridge] }));
        }
    }

    fn tell_of_the_sides(&mut self) {
        let roster = &self.board.roster;
        for force in 0..roster.forces.len() {
            if self.state.now.sent[force].is_some() {
                self.tell(Event::Given(Fact::Sent(force)));
            }
        }
        for side in Side::BOTH {
            let army = self.state.now.armies[side];
            let drawn = roster.armies[side].all_cards() - army.deck;
            self.tell(Event::Given(Fact::Command { side, unspent: army.command, bid: army.initiative }));
            self.tell(Event::Given(Fact::Cards { side, drawn, hand: army.hand, paid: army.paid }));
        }
    }

    fn tell_of_the_units(&mut self, position: &Position) {
        let board = self.board;
        for passengers in [false, true] {
            for unit in board.roster.units() {
                let army = *self.state.army(unit);
                let whereabouts = whereabouts(board, self.state, unit);
                let Some(whereabouts) = whereabouts.filter(|_| army.aboard.has(unit) == passengers) else {
                    continue;
                };
                let counter = *self.state.unit(unit);
                let bearing = Bearing {
                    pinned: (army.shaken - army.disrupted).has(unit),
                    disrupted: army.disrupted.has(unit),
                    entrenched: counter.dug_in,
                };
                self.tell(Event::Given(Fact::Unit {
                    unit,
                    profile: counter.profile,
                    whereabouts,
                    bearing,
                    in_op_fire: army.op_fire.has(unit),
                    concealed: army.concealed.has(unit),
                    lost: position.lost[unit.index()],
                }));
            }
        }
    }

    /// Those that the position does not place set up by the rules of round 0, under its markers first.
    fn set_up_the_rest(&mut self, position: &Position) {
        let round = std::mem::take(&mut self.state.now.round);
        for side in Side::BOTH {
            let unsaid = &position.unsaid[side];
            unsaid.markers.iter().for_each(|&cell| self.hide_one(side, unsaid.setting_up, cell));
        }
        self.bring_only(position.unsaid.each_ref().map(|unsaid| unsaid.setting_up));
        self.state.now.round = round;
    }

    /// Conceals any one of some units that could set up so in a hex. With none left, the marker hides nothing.
    fn hide_one(&mut self, side: Side, units: Units, cell: Cell) {
        let placement = Placement::Concealed(cell);
        let view = self.view(side);
        let fitting: Units =
            (units & view.ours().waiting).of(side).filter(|&unit| view.can_place(unit, placement)).collect();
        let drawn = self.cx.dice.policy(side).below(fitting.len().max(1));
        if let Some(unit) = fitting.of(side).nth(drawn as usize) {
            self.arrive(unit);
            self.install(unit, placement);
        }
    }

    /// The arrivals of some of each side's waiting units. The others go on waiting.
    fn bring_only(&mut self, units: [Units; 2]) {
        let others = Side::BOTH.map(|side| self.state.now.armies[side].waiting - units[side]);
        for side in Side::BOTH {
            self.state.now.armies[side].waiting -= others[side];
        }
        self.arrivals();
        for side in Side::BOTH {
            self.state.now.armies[side].waiting |= others[side];
        }
    }
}
