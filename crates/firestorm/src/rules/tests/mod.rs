//! Each test sets out a few units on the Overlord map, scripts the orders and the dice, and states the rule.

mod battles;
mod invasion;
mod rounds;
mod strategic;

use super::{Referee, RoundDice};
use crate::Firestorm;
use crate::board::{ALLIED, GERMAN};
use crate::event::{Award, Event};
use crate::orders::{Arrow, Force, Move};
use crate::policy::Policy;
use crate::sets::{Id, Sector, Sectors, UnitId, Units};
use crate::state::State;
use crate::tests::campaign;
use crate::tokens::Tokens;
use crate::view::View;
use sandtable_core::{Context, Dice, Outcome, PlayoutKey, Side};
use sandtable_testkit::{Loaded, Witness};
use std::cell::RefCell;
use std::collections::VecDeque;

/// A player that gives the orders it is handed, and otherwise does nothing.
#[derive(Default)]
struct Script {
    arrows: VecDeque<Arrow>,
    forces: VecDeque<Force>,
    advance: Units,
    exploits: VecDeque<Move>,
    landings: VecDeque<Move>,
    moves: VecDeque<Move>,
}

impl Policy for &RefCell<Script> {
    fn attack(&mut self, _: View, _: Sectors, _: &mut Dice) -> Option<Arrow> {
        self.borrow_mut().arrows.pop_front()
    }

    fn commit(&mut self, _: View, _: Arrow, _: Option<i32>, _: &mut Dice) -> Force {
        self.borrow_mut().forces.pop_front().unwrap_or_default()
    }

    fn retreat(&mut self, _: View, _: Sector, refuges: Sectors, _: &mut Dice) -> Option<Sector> {
        refuges.first()
    }

    fn advance(&mut self, _: View, _: Sector, _: Sector, _: Units, _: &mut Dice) -> Units {
        std::mem::take(&mut self.borrow_mut().advance)
    }

    fn exploit(&mut self, _: View, _: Units, _: Sectors, _: &mut Dice) -> Option<Move> {
        self.borrow_mut().exploits.pop_front()
    }

    fn site_mulberry(&mut self, _: View, beaches: Sectors, _: &mut Dice) -> Option<Sector> {
        beaches.first()
    }

    fn land(&mut self, _: View, _: &mut Dice) -> Option<Move> {
        self.borrow_mut().landings.pop_front()
    }

    fn next_move(&mut self, _: View, _: &mut Dice) -> Option<Move> {
        self.borrow_mut().moves.pop_front()
    }
}

/// The faces that each stream is to show. All must be rolled, and no more.
#[derive(Clone, Copy, Default)]
struct Faces<'a> {
    calendar: &'a [u8],
    initiative: &'a [u8],
    /// The Allied die comes first.
    battle: &'a [u8],
    losses: &'a [u8],
    interdiction: &'a [u8],
}

struct Drill {
    game: Loaded<Firestorm>,
    state: State,
    outcome: Outcome,
    orders: [Script; 2],
    events: Vec<Event>,
    playout: u64,
}

impl Drill {
    /// The D-Day position in a round, with the tokens ready. Each change is a variant or `path=value`.
    fn new(round: u8, changes: &str) -> Drill {
        let game = campaign("campaign", changes);
        let mut state = State::new(game.board());
        state.round = round;
        state.turn.tokens = [Tokens::new(1, 1); 4];
        Drill {
            outcome: Outcome::new(game.layout()),
            game,
            state,
            orders: Default::default(),
            events: Vec::new(),
            playout: 0,
        }
    }

    fn view(&self) -> View<'_> {
        View { board: self.game.board(), state: &self.state }
    }

    fn at(&self, id: &str) -> Sector {
        Sector::new(self.game.board().map.ids.iter().position(|other| other == id).expect(id))
    }

    /// By the start of its name.
    fn unit(&self, side: Side, name: &str) -> UnitId {
        self.game.board().roster.armies[side].those(|unit| unit.name.starts_with(name)).first().expect(name)
    }

    fn units(&self, side: Side, names: &[&str]) -> Units {
        names.iter().map(|name| self.unit(side, name)).collect()
    }

    /// Of units, `air` and `cruiser`.
    fn force(&self, side: Side, names: &[&str]) -> Force {
        let units =
            names.iter().filter(|name| !["air", "cruiser"].contains(name)).map(|name| self.unit(side, name));
        Force { units: units.collect(), air: names.contains(&"air"), cruiser: names.contains(&"cruiser") }
    }

    fn order(&self, side: Side, name: &str, to: &str) -> Move {
        Move { unit: self.unit(side, name), to: self.at(to) }
    }

    /// Gives a side sectors, and takes the enemy's units in them off the map.
    fn give(&mut self, side: Side, ids: &[&str]) {
        for id in ids {
            let sector = self.at(id);
            self.view()
                .stack(side.enemy(), sector)
                .iter()
                .for_each(|unit| self.state.armies[side.enemy()].lift(unit));
            self.state.held[side] = self.state.held[side].with(sector);
            self.state.held[side.enemy()] = self.state.held[side.enemy()].without(sector);
        }
        self.state.trace_supply(self.game.board());
    }

    fn put(&mut self, side: Side, id: &str, names: &[&str]) {
        self.give(side, &[id]);
        let sector = self.at(id);
        self.units(side, names).iter().for_each(|unit| self.state.armies[side].place(unit, sector));
    }

    /// A sector's id, `pool`, `sea` or `gone`.
    fn place_of(&self, side: Side, name: &str) -> &str {
        let unit = self.unit(side, name);
        let army = &self.state.armies[side];
        match () {
            () if army.on_map.has(unit) => &self.game.board().map.ids[army.at[unit].index()],
            () if army.pool.has(unit) => "pool",
            () if side == ALLIED && self.state.offshore.has(unit) => "sea",
            () => "gone",
        }
    }

    fn holder(&self, id: &str) -> Side {
        if self.state.held[ALLIED].has(self.at(id)) { ALLIED } else { GERMAN }
    }

    fn stocks<const N: usize>(&self, ids: [&str; N]) -> [u16; N] {
        ids.map(|id| self.state.stock[self.at(id)])
    }

    fn vp(&self, award: Award) -> i32 {
        self.state.vp[award as usize]
    }

    /// By the holder of `from`, which may be `sea`.
    fn arrow(&self, from: &str, to: &str) -> Arrow {
        Arrow {
            attacker: self.holder(to).enemy(),
            from: (from != "sea").then(|| self.at(from)),
            to: self.at(to),
        }
    }

    fn strength(&self, side: Side, from: &str, to: &str, force: &[&str]) -> i32 {
        self.view().strength(self.arrow(from, to), side, self.force(side, force)).total()
    }

    fn may_commit(&self, side: Side, from: &str, to: &str, force: &[&str]) -> bool {
        self.view().is_legal_force(self.arrow(from, to), side, self.force(side, force))
    }

    fn play<T>(&mut self, faces: Faces, act: impl FnOnce(&mut Referee<true>) -> T) -> T {
        fn streams(dice: &mut RoundDice) -> [&mut Dice; 5] {
            [
                &mut dice.calendar,
                &mut dice.initiative,
                &mut dice.battle,
                &mut dice.losses,
                &mut dice.interdiction,
            ]
        }
        self.playout += 1;
        let board = self.game.board();
        let scripts = std::mem::take(&mut self.orders).map(RefCell::new);
        let policies = scripts.each_ref().map(|script| Box::new(script) as Box<dyn Policy>);
        let mut cx =
            Context::<Firestorm>::new(board, self.game.layout(), PlayoutKey::new(1, self.playout), policies);
        let witness = Witness::default();
        cx.watch(witness.clone());
        cx.outcome = self.outcome.clone();
        let faces = [faces.calendar, faces.initiative, faces.battle, faces.losses, faces.interdiction];
        streams(&mut cx.dice).into_iter().zip(faces).for_each(|(dice, faces)| dice.script(faces));
        let result = act(&mut Referee { board, state: &mut self.state, cx: &mut cx });
        assert_eq!(streams(&mut cx.dice).map(|dice| dice.unrolled()), [0; 5], "dice were left unrolled");
        self.outcome = cx.outcome.clone();
        self.events.extend(witness.take());
        self.orders = scripts.each_ref().map(RefCell::take);
        result
    }

    /// A whole battle. The Allied force and die come first, whoever attacks.
    fn battle(&mut self, from: &str, to: &str, forces: [&[&str]; 2], battle: [u8; 2], losses: &[u8]) {
        let arrow = self.arrow(from, to);
        for side in Side::BOTH {
            self.orders[side].forces = [self.force(side, forces[side])].into();
        }
        self.play(Faces { battle: &battle, losses, ..Faces::default() }, |referee| {
            if let Some(victory) = referee.fight(arrow) {
                referee.take_ground(&[victory]);
            }
        });
    }
}
