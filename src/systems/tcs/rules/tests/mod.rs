//! A sandbox for the rules: a few counters on a bare map, the built-in charts, and scripted dice.

mod artillery;
mod assault;
mod charts;
mod fire;
mod morale;
mod movement;
mod opening;
mod sight;

use super::*;
use crate::catalog;
use crate::hex::Dir;
use crate::input::{At, Inputs, Request};
use crate::systems::tcs::board::Reaction;
use crate::systems::tcs::describe;
use crate::systems::tcs::event::Shot;
use crate::systems::tcs::orders::{Pace, Watch};
use crate::systems::tcs::spec::Spec;
use crate::systems::tcs::state::Status;
use std::cell::RefCell;
use std::rc::Rc;

const GERMAN: Side = Side::First;
const BRITISH: Side = Side::Second;
const NIGHT: &str = "clock.first_turn = \"2300\"\n";
/// The British force is dug in, in the box from 08.08 to 14.14.
const DEFENDED: &str = "forces.british.defends = \"box\"\n";
/// A main road up column 10.
const ROAD: &str = "map.roads.main = { kind = \"primary\", along = [\"10.01\", \"10.24\"] }\n";

/// A patch that puts terrain in a hex.
fn terrain(kind: &str, hex: &str) -> String {
    format!("map.features.\"{hex}\" = {{ terrain = \"{kind}\", hexes = \"{hex}\" }}\n")
}

fn spec(german: &[&str], british: &[&str], patch: &str) -> Spec {
    let stock = "{ rifle_platoon = 9, grenadier_platoon = 9, engineer_platoon = 3, machine_gun = 9, mortar_3in = 3, \
        mortar_81mm = 3, mortar_4_2in = 3, six_pounder = 3, seventeen_pounder = 1, infantry_gun_75mm = 1, \
        infantry_gun_150mm = 1, sherman = 9, panther = 9, elefant = 1, bren_carrier = 3 }";
    let text = format!(
        r#"format = 1
        include = "raging-storm/parts/game"
        clock = {{ first_turn = "0900", turns = 12 }}
        rulings.orders_margin = 99
        map = {{ columns = 24, sheets.t = 24, ground = "open", lowest_contour = 0, contour_interval = 10 }}
        variants.base.patch.map.zones.box.outline = ["08.08", "08.14", "14.14", "14.08"]
        objectives.corner = {{ hexes = "01.01", vp = 1 }}
        victory.any = {{ name = "Draw", from = 0, winner = "draw" }}
        sides.german = {{ batteries = ["artillery_450_1", "artillery_450_2", "artillery_450_3", "artillery_3_1"], ammunition.150mm.he = 9 }}
        sides.british = {{ batteries = ["field_2_1", "field_2_2"], ammunition.25pdr = {{ he = 4, smoke = 1, illum = 1 }} }}
        formations.g = {{ name = "G", side = "german", morale = 4, units = {stock} }}
        formations.b = {{ name = "B", side = "british", morale = 3, units = {stock} }}
        forces.german = {{ name = "G", formation = "g", units = {german:?} }}
        forces.british = {{ name = "B", formation = "b", units = {british:?} }}
        [variants.test.patch]
        {patch}"#
    );
    let scenario = catalog::scenarios().open_text("test.toml", &text).unwrap();
    let request = Request::new("test").variant("base").variant("test");
    let inputs =
        Inputs::patch(("test".into(), scenario), &request, &catalog::SYSTEMS, &catalog::POLICIES).unwrap();
    Inputs::body(&inputs.scenario).read().unwrap()
}

struct Recorder(Rc<RefCell<Vec<Event>>>);

impl Observer<Event> for Recorder {
    fn notice(&mut self, event: &Event) {
        self.0.borrow_mut().push(event.clone());
    }
}

struct Sandbox {
    play: Play<'static>,
    events: Rc<RefCell<Vec<Event>>>,
}

/// The units are set up and it is the action phase of turn 1, with overwatch held on both sides.
/// German units are numbered from 0, and British ones after them.
fn sandbox(german: &[&str], british: &[&str], patch: &str) -> Sandbox {
    let mut sandbox = Sandbox::empty(german, british, patch);
    sandbox.set_up();
    sandbox.next_turn();
    sandbox
}

impl Sandbox {
    /// Before anything is plotted or set up.
    fn empty(german: &[&str], british: &[&str], patch: &str) -> Sandbox {
        let spec = spec(german, british, patch);
        let board: &Board = Box::leak(Box::new(Board::new(&spec).unwrap()));
        let outcome = Box::leak(Box::new(Outcome::new(&describe::layout("", &spec, board).unwrap())));
        let events = Rc::default();
        let recorder = Box::leak(Box::new(Recorder(Rc::clone(&events))));
        let state = Box::leak(Box::new(State::new(board)));
        let play = Play::new(board, state, PlayoutKey::new(1, 0), outcome, Some(recorder));
        play.staffs.iter_mut().for_each(|staff| staff.watch.least_row = i8::MAX);
        Sandbox { play, events }
    }

    fn set_up(&mut self) {
        for side in Side::BOTH {
            self.play.begin_phase(Phase::SetUp, side);
            self.play.place_printed(side);
            self.play.finish_set_up(side);
        }
    }

    fn next_turn(&mut self) {
        self.play.dice = [0, 1].map(|purpose| self.play.key.dice(purpose, 0));
        if self.play.open.turn > 0 {
            self.play.clean_up();
        }
        self.play.start_turn(self.play.open.turn + 1);
        self.play.open.set_visibility(self.play.board, 20);
        self.play.begin_phase(Phase::Action, GERMAN);
    }

    fn phase(&mut self, phase: Phase, side: Side) {
        self.play.begin_phase(phase, side);
    }

    fn watch(&mut self, side: Side) {
        self.play.staffs[side].watch = Watch::default();
    }

    fn cell(&self, hex: &str) -> Cell {
        self.play.board.terrain.cell(&At { value: hex.to_owned(), ..At::default() }).unwrap()
    }

    fn unit(&self, unit: u16) -> &Unit {
        self.play.open.unit(UnitId(unit))
    }

    fn set(&mut self, unit: u16, status: Status) {
        self.play.open.unit_mut(UnitId(unit)).status = status;
    }

    fn used(&self, rule: Special) -> bool {
        self.play.outcome.rules & rule.bit() != 0
    }

    /// Does something that must roll exactly these dice for each side. A number over 10 is two dice.
    #[track_caller]
    fn rolling(&mut self, rolls: [&[u8]; 2], action: impl FnOnce(&mut Play)) {
        for (dice, rolls) in self.play.dice.iter_mut().zip(rolls) {
            let faces = rolls.iter().flat_map(|&roll| [roll / 10, roll % 10]).filter(|&face| face > 0);
            dice.script(&faces.collect::<Vec<_>>());
        }
        self.events.borrow_mut().clear();
        action(&mut self.play);
        if self.refusal().is_none() {
            assert_eq!(self.play.dice.each_ref().map(Dice::unrolled), [0, 0], "dice were left over");
        }
    }

    fn refusal(&self) -> Option<Refusal> {
        self.events
            .borrow()
            .iter()
            .find_map(|event| if let Event::Refused { reason, .. } = event { Some(*reason) } else { None })
    }

    /// Gives a legal order, with the dice of the side that gives it and of its enemy.
    #[track_caller]
    fn order(&mut self, side: Side, order: Order, own: &[u8], enemy: &[u8]) {
        self.rolling([[own, enemy], [enemy, own]][side], |play| play.obey(side, order));
        assert_eq!(self.refusal(), None);
    }

    /// Gives an illegal order, which must be refused for a reason that holds `words`.
    #[track_caller]
    fn refuses(&mut self, side: Side, order: Order, words: &str) {
        let before = self.play.outcome.refused[side];
        self.rolling([&[], &[]], |play| play.obey(side, order));
        assert!(self.refusal().is_some_and(|reason| reason.contains(words)), "{:?}", self.refusal());
        assert_eq!(self.play.outcome.refused[side], before + 1);
    }

    /// Steps a unit north until an order is refused, and counts the hexes.
    fn walk(&mut self, unit: u16, pace: Pace) -> usize {
        let side = self.play.board.counter(UnitId(unit)).side;
        let mut hexes = 0;
        while self.play.view(side).check_step(UnitId(unit), Dir::North, pace).is_ok() {
            self.order(side, step(unit, Dir::North, pace), &[], &[]);
            hexes += 1;
        }
        hexes
    }

    /// Area fire by some units of one side.
    #[track_caller]
    fn fire(&mut self, firers: &[u16], hex: &str, rolls: &[u8]) {
        let (firers, target) = (ids(firers), self.cell(hex));
        self.order(
            self.play.board.counter(firers[0]).side,
            Order::Fire { firers: &firers, spotters: &[], target },
            rolls,
            &[],
        );
    }

    /// The shots of the last order.
    fn shots(&self) -> Vec<Shot> {
        self.events
            .borrow()
            .iter()
            .filter_map(|event| if let Event::Shot(shot) = event { Some(shot.clone()) } else { None })
            .collect()
    }

    /// Their rows, as the Fire Table names them.
    fn rows(&self) -> Vec<String> {
        self.shots().iter().map(|shot| self.play.board.charts.fire.table.label(shot.row as usize)).collect()
    }

    /// The morale checks of the last order.
    fn checks(&self) -> Vec<(i32, Reaction)> {
        let check = |event: &Event| {
            if let Event::Morale { value, reaction, .. } = *event { Some((value, reaction)) } else { None }
        };
        self.events.borrow().iter().filter_map(check).collect()
    }

    fn sees(&self, from: &str, to: &str) -> bool {
        let (from, to) = (self.cell(from), self.cell(to));
        self.play.view(GERMAN).sees(from, to, self.play.board.grid().distance(from, to))
    }
}

fn ids(units: &[u16]) -> Vec<UnitId> {
    units.iter().copied().map(UnitId).collect()
}

fn step(unit: u16, dir: Dir, pace: Pace) -> Order<'static> {
    Order::Step { unit: UnitId(unit), dir, pace }
}

fn north(unit: u16) -> Order<'static> {
    step(unit, Dir::North, Pace::CrossCountry)
}
