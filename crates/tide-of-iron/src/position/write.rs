//! Writes down all of a game that stands at the end of a round.

use super::sides::copy_id;
use super::spec::{BridgePosition, Counts, Markers, PositionSpec, SidePosition, Token, UnitSpec};
use super::{is_due, strength, whereabouts};
use crate::board::{ATTACKER, Board};
use crate::cards::Cards;
use crate::event::Whereabouts;
use crate::pieces;
use crate::state::{Charges, Marks, Spot, State};
use crate::units::UnitId;
use crate::view::View;
use sandtable_core::{Layout, Outcome, Side};
use sandtable_geometry::hex::Cell;
use sandtable_input::position::holders_table;
use sandtable_input::{At, Keyed, Name, Within};

struct Writer<'a> {
    board: &'a Board,
    state: &'a State,
    outcome: &'a Outcome,
}

fn table<'a, T>(entries: impl IntoIterator<Item = (&'a String, T)>) -> Keyed<T> {
    entries.into_iter().map(|(id, entry)| (id.clone(), entry.into())).collect()
}

pub(super) fn position(board: &Board, layout: &Layout, state: &State, outcome: &Outcome) -> PositionSpec {
    let writer = Writer { board, state, outcome };
    let roster = &board.roster;
    let now = &state.now;
    let view = View::new(board, state, ATTACKER);
    let bridges =
        board.stakes.bridges.iter().zip(now.charges).filter(|&(_, charges)| charges != Charges::default());
    let bridge = |Charges { blown, dead, crossed }| BridgePosition { blown, crossed, safe: dead };
    let delayed = roster.forces.iter().zip(now.sent).filter(|(force, _)| force.weather.is_some());
    PositionSpec {
        initiative: Some(roster.armies[now.initiative].id.clone().into()),
        units: table(roster.units().filter_map(|unit| Some((&roster.counter(unit).id, writer.unit(unit)?)))),
        objectives: holders_table(layout, |objective| view.holder(objective)),
        sides: table(Side::BOTH.map(|side| (&roster.armies[side].id, writer.side(side)))),
        map: writer.markers(),
        bridges: table(bridges.map(|(own, charges)| (&own.label.id, bridge(charges)))),
        bailey_bridges: table(
            now.spans.iter().map(|span| (&roster.counter(span.truck).id, writer.hex(span.cell))),
        ),
        weather: table(
            delayed.filter_map(|(force, sent)| Some((&force.id, sent.filter(|&round| round > 0)?))),
        ),
        so_far: writer.counts(),
    }
}

impl Writer<'_> {
    fn hex(&self, cell: Cell) -> Name {
        self.board.hex_name(cell).into()
    }

    /// Each hex, as many times as it has something.
    fn hexes(&self, times: impl Fn(&Spot) -> u8) -> Vec<Name> {
        let cells = self.board.terrain.grid().cells();
        let cells =
            cells.flat_map(|cell| std::iter::repeat_n(cell, times(&self.state.spots[cell.index()]).into()));
        cells.map(|cell| self.hex(cell)).collect()
    }

    /// A gun that has never been captured has no line on its enemy's side.
    fn unit(&self, unit: UnitId) -> Option<UnitSpec> {
        let board = self.board;
        let counter = board.roster.counter(unit);
        let Some(whereabouts) = whereabouts(board, self.state, unit) else {
            let token = if is_due(board, self.state, counter.force) { Token::HeldUp } else { Token::Waiting };
            return (!counter.is_booty).then(|| UnitSpec { state: vec![token], ..UnitSpec::default() });
        };
        let profile = self.state.now.units[unit.index()].profile;
        let lost = u8::try_from(self.outcome.units[pieces::number(board, unit)].lost).unwrap_or(u8::MAX);
        let mut line = strength::write(board, unit, profile);
        line.lost = (lost != strength::missing(board, unit, profile)).then_some(lost);
        match whereabouts {
            Whereabouts::At(cell) => self.standing(unit, cell, &mut line),
            Whereabouts::Aboard(carrier) => {
                line.aboard = Some(board.roster.counter(carrier).id.clone().into())
            }
            Whereabouts::Left(exit) => {
                line.left_by = Some(board.stakes.exit_ids[usize::from(exit)].clone().into())
            }
            Whereabouts::Bridging(_) | Whereabouts::Lost => {}
        }
        Some(line)
    }

    fn standing(&self, unit: UnitId, cell: Cell, line: &mut UnitSpec) {
        let army = &self.state.now.armies[unit.side()];
        let counter = &self.state.now.units[unit.index()];
        let stack = self.state.spots[cell.index()].units();
        let tokens = [
            (Token::Pinned, (army.shaken - army.disrupted).has(unit)),
            (Token::Disrupted, army.disrupted.has(unit)),
            (Token::Entrenched, counter.dug_in),
            (Token::OpFire, army.op_fire.has(unit)),
            (Token::Concealed, army.concealed.has(unit)),
        ];
        line.at = Some(self.hex(cell));
        line.state = tokens.into_iter().filter_map(|(token, has)| has.then_some(token)).collect();
        if !stack.clone().is_sorted() {
            line.stack = stack.zip(1..).find(|&(other, _)| other == unit).map(|(_, place)| place);
        }
        if army.concealed.has(unit) && counter.hidden_in != cell {
            line.set_up_in = Some(self.hex(counter.hidden_in));
        }
    }

    fn side(&self, side: Side) -> SidePosition {
        let army = &self.state.now.armies[side];
        let names =
            |cards: Cards| cards.iter().map(|card| Name::from(copy_id(self.board, side, card))).collect();
        SidePosition {
            command: Within(army.command),
            initiative_card: Within(army.initiative),
            controls: Some(self.hexes(|spot| (spot.holder == Some(side)).into())),
            hand: Some(names(army.hand - army.paid)),
            paid: names(army.hand & army.paid),
            played: names(self.board.roster.armies[side].all_cards() - army.deck - army.hand),
            concealed: Vec::new(),
            op_fire_placed: true,
        }
    }

    fn markers(&self) -> Markers {
        let marked = |marks: Marks| self.hexes(|spot| spot.is(marks).into());
        let crippled =
            |spot: &Spot| spot.units().filter(|unit| self.state.now.units[unit.index()].is_hulk).count();
        Markers {
            entrenchments: Some(self.hexes(|spot| spot.trenches)),
            wire: Some(marked(Marks::WIRE)),
            mines: Some(marked(Marks::MINES)),
            smoke: marked(Marks::SMOKE),
            ruins: marked(Marks::RUIN),
            wrecks: self.hexes(|spot| spot.hulks.saturating_sub(crippled(spot) as u8)),
        }
    }

    fn counts(&self) -> Counts {
        let now = &self.state.now;
        let any = |count: u16| (count > 0).then(|| At::from(count));
        Counts {
            turn_vp: (now.score.by_turn != 0).then(|| now.score.by_turn.into()),
            demolition_attempts: any(now.demolition_attempts),
            bailey_bridges_built: any(now.baileys_built),
            landing_losses: any(now.landing_losses),
            advance: self.board.stakes.progress.as_ref().map(|_| now.advance.into()),
        }
    }
}
