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
use crate::event::Shot;
use crate::orders::{Draft, Pace, Spotter, Watch};
use crate::policy::Player;
use crate::spec::SheetKind;
use crate::staff::{Duty, Staff, Stage};
use crate::state::{Phase, Status};
use crate::tests::HARNESS;
use sandtable_core::{Compiled, Diagnostics, Dice, PlayoutKey};
use sandtable_geometry::hex::Dir;
use sandtable_input::{At, Inputs, Reader, Request};
use sandtable_testkit::Witness;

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
fn inputs(german: &[&str], british: &[&str], patch: &str) -> Inputs {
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
    Inputs::patch(("test".into(), scenario), &request, registry, &mut Reader::default()).unwrap()
}

struct Sandbox {
    referee: Referee<'static, 'static>,
    witness: Witness<Event>,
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
        let compiled =
            sandtable_input::compile::<Tcs>(&inputs(german, british, patch), &mut Diagnostics::default());
        let Compiled { board, description, .. } = &*Box::leak(Box::new(compiled.unwrap()));
        let policies = Side::BOTH.map(|_| Player::Random.policy(board));
        let cx =
            Box::leak(Box::new(Context::new(board, &description.layout, PlayoutKey::new(1, 0), policies)));
        let state = Box::leak(Box::new(State::new(board)));
        state.staffs.iter_mut().for_each(|staff| staff.watch.least_row = i8::MAX);
        let witness = Witness::default();
        cx.watch(witness.clone());
        Sandbox { referee: Referee { board, state, cx }, witness }
    }

    /// Each side's first force starts on a sheet to attack the corner, if it may and has no other duty.
    fn set_up(&mut self) {
        for side in Side::BOTH {
            self.referee.begin_phase(Phase::SetUp, side);
            self.referee.place_printed(side);
            let forces: Vec<u16> =
                self.referee.board.roster.forces_of(side).map(|(force, _)| force).take(1).collect();
            if self.referee.view(side).check_draft(draft(SheetKind::Attack, &[0], &forces)).is_ok() {
                self.referee.obey(side, Order::Draw(draft(SheetKind::Attack, &[0], &forces)));
            }
            self.referee.finish_set_up(side);
        }
    }

    /// Starts the next turn, and stops in a side's command phase with its sheets reviewed.
    fn next_command(&mut self, side: Side) {
        self.next_turn();
        self.phase(Phase::Command, side);
        self.referee.review_sheets(side);
        self.referee.add_weighted_turns(side);
    }

    /// Gives an order of the command phase, which rolls exactly these dice.
    #[track_caller]
    fn command(&mut self, side: Side, order: Order, faces: &[u8]) {
        self.referee.cx.dice.staff.script(faces);
        self.order(side, order, &[], &[]);
        assert_eq!(self.referee.cx.dice.staff.unrolled(), 0, "dice were left over");
        self.referee.state.staffs.iter_mut().for_each(Staff::note_drafts);
    }

    /// Draws a sheet, and waits until a roll of 66 puts it into effect.
    #[track_caller]
    fn implement(&mut self, side: Side, draft: Draft) {
        self.phase(Phase::Command, side);
        self.command(side, Order::Draw(draft), &[]);
        let slot = self.referee.state.staffs[side].task(draft.forces[0]).draft.unwrap();
        while self.referee.view(side).check_implement(slot) == Err("the sheet has too few weighted turns") {
            self.next_command(side);
        }
        self.command(side, Order::Implement(slot), &[6, 6]);
        self.phase(Phase::Action, side);
    }

    fn duty(&self, force: u16) -> Duty {
        self.referee.state.staffs[self.referee.board.force(force).side].task(force).duty
    }

    fn place(&self, id: &str) -> u16 {
        self.referee.board.places.named(&At { value: id.to_owned(), ..At::default() }).unwrap()
    }

    /// The first side's VP, if the game ended now.
    fn vp(&mut self) -> i32 {
        self.referee.score();
        self.referee.cx.outcome.row.vp
    }

    fn next_turn(&mut self) {
        self.referee.cx.dice.fire = [0, 1].map(|purpose| self.referee.cx.key().dice(purpose, 0));
        if self.referee.state.open.turn > 0 {
            self.referee.clean_up();
        }
        self.referee.start_turn(self.referee.state.open.turn + 1);
        self.referee.state.open.set_visibility(self.referee.board, 20);
        self.referee.begin_phase(Phase::Action, GERMAN);
    }

    fn phase(&mut self, phase: Phase, side: Side) {
        self.referee.begin_phase(phase, side);
    }

    fn watch(&mut self, side: Side) {
        self.referee.state.staffs[side].watch = Watch::default();
    }

    fn cell(&self, hex: &str) -> Cell {
        self.referee.board.terrain.cell(&At { value: hex.to_owned(), ..At::default() }).unwrap()
    }

    fn unit(&self, unit: u16) -> &UnitState {
        self.referee.state.open.unit(UnitId(unit))
    }

    fn set(&mut self, unit: u16, status: Status) {
        self.referee.state.open.unit_mut(UnitId(unit)).status = status;
    }

    fn used(&self, rule: Special) -> bool {
        self.referee.cx.outcome.rules & rule.bit() != 0
    }

    /// Does something that must roll exactly these dice for each side. A number over 10 is two dice.
    #[track_caller]
    fn rolling(&mut self, rolls: [&[u8]; 2], action: impl FnOnce(&mut Referee)) {
        for (dice, rolls) in self.referee.cx.dice.fire.iter_mut().zip(rolls) {
            let faces = rolls.iter().flat_map(|&roll| [roll / 10, roll % 10]).filter(|&face| face > 0);
            dice.script(&faces.collect::<Vec<_>>());
        }
        self.witness.take();
        action(&mut self.referee);
        if self.refusal().is_none() {
            assert_eq!(
                self.referee.cx.dice.fire.each_ref().map(Dice::unrolled),
                [0, 0],
                "dice were left over"
            );
        }
    }

    fn refusal(&self) -> Option<Refusal> {
        self.witness
            .events()
            .iter()
            .find_map(|event| if let Event::Refused { reason, .. } = event { Some(*reason) } else { None })
    }

    /// Places a legal mission, which falls with the next order.
    #[track_caller]
    fn call(&mut self, side: Side, order: Order) {
        self.rolling([&[], &[]], |referee| referee.obey(side, order));
        assert_eq!(self.refusal(), None);
    }

    /// Gives a legal order, with the dice of the side that gives it and of its enemy. A mission falls at once.
    #[track_caller]
    fn order(&mut self, side: Side, order: Order, own: &[u8], enemy: &[u8]) {
        self.rolling([[own, enemy], [enemy, own]][side], |referee| {
            referee.obey(side, order);
            referee.resolve_calls(side);
        });
        assert_eq!(self.refusal(), None);
    }

    /// Gives an illegal order, which must be refused for a reason that holds `words`.
    #[track_caller]
    fn refuses(&mut self, side: Side, order: Order, words: &str) {
        let before = self.referee.cx.outcome.refused[side];
        self.rolling([&[], &[]], |referee| referee.obey(side, order));
        assert!(self.refusal().is_some_and(|reason| reason.contains(words)), "{:?}", self.refusal());
        assert_eq!(self.referee.cx.outcome.refused[side], before + 1);
    }

    /// Steps a unit north until an order is refused, and counts the hexes.
    fn walk(&mut self, unit: u16, pace: Pace) -> usize {
        let side = self.referee.board.counter(UnitId(unit)).side;
        let mut hexes = 0;
        while self.referee.view(side).check_step(UnitId(unit), Dir::North, pace).is_ok() {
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
            self.referee.board.counter(firers[0]).side,
            Order::Fire { firers: &firers, spotters: &[], target },
            rolls,
            &[],
        );
    }

    /// The shots of the last order.
    fn shots(&self) -> Vec<Shot> {
        self.witness
            .events()
            .iter()
            .filter_map(|event| if let Event::Shot(shot) = event { Some(shot.clone()) } else { None })
            .collect()
    }

    /// Their rows, as the Fire Table names them.
    fn rows(&self) -> Vec<String> {
        self.shots()
            .iter()
            .map(|shot| self.referee.board.charts.fire.table.label(shot.row as usize))
            .collect()
    }

    /// The morale checks of the last order.
    fn checks(&self) -> Vec<(i32, Reaction)> {
        let check = |event: &Event| {
            if let Event::Morale { value, reaction, .. } = *event { Some((value, reaction)) } else { None }
        };
        self.witness.events().iter().filter_map(check).collect()
    }

    fn sees(&self, from: &str, to: &str) -> bool {
        let from = self.cell(from);
        let to = self.cell(to);
        self.referee.view(GERMAN).sees(from, to, self.referee.board.grid().distance(from, to))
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
