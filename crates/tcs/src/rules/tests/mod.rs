//! A sandbox for the rules: a few counters on a bare map, the built-in charts, and scripted dice.

mod arrivals;
mod artillery;
mod assault;
mod charts;
mod command;
mod fire;
mod morale;
mod movement;
mod opening;
mod options;
mod progress;
mod sight;
mod victory;

use super::*;
use crate::board::Reaction;
use crate::describe;
use crate::event::Shot;
use crate::orders::{Draft, Pace, Spotter, Watch};
use crate::spec::{SheetKind, Spec};
use crate::staff::{Duty, Stage};
use crate::state::Status;
use crate::tests::HARNESS;
use sandtable_geometry::hex::Dir;
use sandtable_input::{At, Inputs, Reader, Request};
use std::cell::RefCell;
use std::rc::Rc;

const GERMAN: Side = Side::First;
const BRITISH: Side = Side::Second;
const NIGHT: &str = "clock.first_turn = \"2300\"\n";
/// The British force is dug in, in the box from 08.08 to 14.14.
const DEFENDED: &str = "forces.british.defends = \"box\"\n";
/// A main road up column 10.
const ROAD: &str = "map.roads.main = { kind = \"primary\", along = [\"10.01\", \"10.24\"] }\n";

const STOCK: &str = "{ rifle_platoon = 9, grenadier_platoon = 9, engineer_platoon = 3, machine_gun = 9, mortar_3in = 3, \
        mortar_81mm = 3, mortar_4_2in = 3, six_pounder = 3, seventeen_pounder = 1, infantry_gun_75mm = 1, \
        infantry_gun_150mm = 1, sherman = 9, panther = 9, elefant = 1, tiger = 9, bren_carrier = 3 }";

/// A patch that puts terrain in a hex.
fn terrain(kind: &str, hex: &str) -> String {
    format!("map.features.\"{hex}\" = {{ terrain = \"{kind}\", hexes = \"{hex}\" }}\n")
}

/// A line `# with NAME` in the patch applies one of the game's variants.
fn spec(german: &[&str], british: &[&str], patch: &str) -> Spec {
    let text = format!(
        r#"format = 1
        include = "raging-storm/parts/game"
        clock = {{ first_turn = "0900", turns = 12 }}
        rulings.orders_margin = 99
        artillery.calibres = {{ 25pdr = {{ good = 16, bad = 8 }}, 105mm = {{ good = 20, bad = 10 }}, 150mm = {{ good = 30, bad = 15 }}, 240mm = {{ good = 50, bad = 25 }} }}
        map = {{ columns = 24, sheets.t = 24, ground = "open", lowest_contour = 0, contour_interval = 10 }}
        variants.base.patch.map.zones.box.outline = ["08.08", "08.14", "14.14", "14.08"]
        objectives.corner = {{ hexes = "01.01", vp = 1 }}
        victory.any = {{ name = "Draw", from = 0, winner = "draw" }}
        sides.german = {{ batteries = ["artillery_450_1", "artillery_450_2", "artillery_450_3", "artillery_3_1"], ammunition.150mm.he = 9 }}
        sides.british = {{ batteries = ["field_2_1", "field_2_2"], ammunition.25pdr = {{ he = 4, smoke = 1, illum = 1 }} }}
        formations.g = {{ name = "G", side = "german", morale = 4, units = {STOCK} }}
        formations.b = {{ name = "B", side = "british", morale = 3, units = {STOCK} }}
        forces.german = {{ name = "G", formation = "g", units = {german:?} }}
        forces.british = {{ name = "B", formation = "b", units = {british:?} }}
        [variants.test.patch]
        {patch}"#
    );
    let registry = HARNESS.registry();
    let scenario = Reader::open_text(&registry.scenarios, "test.toml", &text).unwrap();
    let options = patch.lines().filter_map(|line| line.strip_prefix("# with "));
    let request = options.fold(Request::new("test").variant("base").variant("test"), Request::variant);
    let inputs =
        Inputs::patch(("test".into(), scenario), &request, registry, &mut Reader::default()).unwrap();
    Spec::read(&inputs).unwrap()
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

    /// Each side's first force starts on a sheet to attack the corner, if it may and has no other duty.
    fn set_up(&mut self) {
        for side in Side::BOTH {
            self.play.begin_phase(Phase::SetUp, side);
            self.play.place_printed(side);
            let forces: Vec<u16> =
                self.play.board.roster.forces_of(side).map(|(force, _)| force).take(1).collect();
            if self.play.view(side).check_draft(draft(SheetKind::Attack, &[0], &forces)).is_ok() {
                self.play.obey(side, Order::Draw(draft(SheetKind::Attack, &[0], &forces)));
            }
            self.play.finish_set_up(side);
        }
    }

    /// Starts the next turn, and stops in a side's command phase with its sheets reviewed.
    fn next_command(&mut self, side: Side) {
        self.next_turn();
        self.phase(Phase::Command, side);
        self.play.review_sheets(side);
        self.play.add_weighted_turns(side);
    }

    /// Gives an order of the command phase, which rolls exactly these dice.
    #[track_caller]
    fn command(&mut self, side: Side, order: Order, faces: &[u8]) {
        self.play.staff_dice.script(faces);
        self.order(side, order, &[], &[]);
        assert_eq!(self.play.staff_dice.unrolled(), 0, "dice were left over");
        self.play.note_drafts();
    }

    /// Draws a sheet, and waits until a roll of 66 puts it into effect.
    #[track_caller]
    fn implement(&mut self, side: Side, draft: Draft) {
        self.phase(Phase::Command, side);
        self.command(side, Order::Draw(draft), &[]);
        let slot = self.play.staffs[side].task(draft.forces[0]).draft.unwrap();
        while self.play.view(side).check_implement(slot) == Err("the sheet has too few weighted turns") {
            self.next_command(side);
        }
        self.command(side, Order::Implement(slot), &[6, 6]);
        self.phase(Phase::Action, side);
    }

    fn duty(&self, force: u16) -> Duty {
        self.play.staffs[self.play.board.force(force).side].task(force).duty
    }

    fn place(&self, id: &str) -> u16 {
        self.play.board.places.named(&At { value: id.to_owned(), ..At::default() }).unwrap()
    }

    /// The first side's VP, if the game ended now.
    fn vp(&mut self) -> i32 {
        self.play.score();
        self.play.outcome.row.vp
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
        let firers = ids(firers);
        let target = self.cell(hex);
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
        let from = self.cell(from);
        let to = self.cell(to);
        self.play.view(GERMAN).sees(from, to, self.play.board.grid().distance(from, to))
    }
}

fn draft<'a>(kind: SheetKind, route: &'a [u16], forces: &'a [u16]) -> Draft<'a> {
    Draft { kind, route, forces, reserves: &[], fails_at: 100, rally: None }
}

/// A patch that adds a force of its own formation. `traits` are the formation's, each with a comma after it.
fn force(id: &str, side: &str, traits: &str, units: &[&str]) -> String {
    format!(
        "formations.{id} = {{ name = \"{id}\", side = \"{side}\", morale = 3, {traits} units = {STOCK} }}\n\
forces.{id}.name = \"{id}\"\nforces.{id}.formation = \"{id}\"\nforces.{id}.units = {units:?}\n"
    )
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
