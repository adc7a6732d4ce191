//! Policies in Rust for Chain of Command.
//!
//! The built-in `best` spends the command dice, and proposes an order for each unit that it activates. A [`Policy`] may
//! pick any other from those offered. `best` makes all other choices: deployment, reactions and Chain of Command dice.

use super::board::{Team, Teams};
use super::event::{Manner, Setback};
use super::orders::{Action, Deed, March, Order, Pace, Pips, Reaction};
use super::spec::INCH;
use super::view::{self, Activation, View};
use sandtable_core::Dice;
use sandtable_geometry::plane::Point;
use sandtable_input::PlugIn;

/// One side's player. A new one is made for each playout. His `dice` are his own, and not the game's.
pub trait Policy {
    /// The place in `choices` of what a unit does. The first is what `best` would do, as is `None`.
    fn act(&mut self, _unit: &Unit, _choices: &[Choice], _dice: &mut Dice) -> Option<usize> {
        None
    }
}

/// A vehicle, a team, or the teams of a section that act as one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Unit<'a> {
    /// Its name in replays.
    pub name: &'a str,
    /// The id of its section or vehicle in the scenario.
    pub kind: &'a str,
    /// Inches east and north.
    pub at: [f64; 2],
    /// Its men, or 1 for a vehicle.
    pub steps: u32,
    /// Its points of shock.
    pub shock: u32,
    /// 0 in the open, 1 in light cover and 2 in hard.
    pub cover: u32,
}

/// One thing that a unit could do.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Choice<'a> {
    /// What `best` proposes.
    Proposal,
    /// It stands and fires.
    #[non_exhaustive]
    Fire {
        /// The enemy team.
        target: Unit<'a>,
        /// The fire dice, or against a vehicle the armour-piercing dice.
        dice: u32,
    },
    /// It goes straight towards one of the eight points of the compass, as far as the dice and the river allow.
    #[non_exhaustive]
    Move {
        /// In degrees clockwise from north.
        bearing: u32,
        /// 1 is tactical, 2 normal and 3 at the double.
        dice: u32,
    },
    /// It does nothing.
    Wait,
}

fn describe(view: View<'_>, teams: Teams) -> Unit<'_> {
    let ours = view.ours();
    let info = view.info(teams.lead());
    let at = view.ours().at(teams.lead());
    Unit {
        name: if teams.has_several() { &info.section } else { &info.name },
        kind: &info.kind,
        at: [at.x, at.y].map(|ticks| view.board.ground.table.length(ticks)),
        steps: teams.sum(|team| ours.teams[team].men.into()) as u32,
        shock: ours.shock(teams) as u32,
        cover: ours.teams[teams.lead()].cover as u32,
    }
}

fn alternatives(view: View<'_>, teams: Teams) -> impl Iterator<Item = (Choice<'_>, Action)> {
    let team = teams.lead();
    let ground = &view.board.ground;
    let shots = view.targets(team).iter().map(move |target| {
        let dice = match view.flipped().is_vehicle(target) {
            true => view.piercing(team, target, Manner::Standing),
            false => view.volley(view.bearing(teams, target), target, Manner::Standing).dice.iter().sum(),
        };
        (
            Choice::Fire { target: describe(view.flipped(), Teams::only(target)), dice: dice.into() },
            Action::Fire(target),
        )
    });
    let ways = (0..360)
        .step_by(45)
        .flat_map(|bearing| [Pace::Tactical, Pace::Normal, Pace::Double].map(|pace| (bearing, pace)));
    let moves = ways.map(move |(bearing, pace)| {
        let from = view.ours().at(team);
        let to = from + Point::bearing(bearing, 48 * INCH);
        let bridge = ground.river.as_ref().and_then(|river| river.bridge_at(from.x));
        let march =
            March { pace, to: to.kept_on(ground.table.size), bridge, target: None, without_boat: false };
        (Choice::Move { bearing: bearing as u32, dice: pace.dice().into() }, Action::Move(march))
    });
    shots.chain(moves).chain([(Choice::Wait, Action::Look)])
}

/// What a [`PlugIn`] for this system holds.
pub type Maker = Box<dyn Fn() -> Box<dyn Policy> + Send + Sync>;

/// `best` itself, or a plug-in that has it to fall back on.
pub(super) fn seat<'a>(
    plug_in: Option<&'a PlugIn>,
    best: Box<dyn view::Policy + 'a>,
) -> Box<dyn view::Policy + 'a> {
    match plug_in.and_then(PlugIn::maker::<Maker>) {
        Some(maker) => Box::new(Seat { maker, policy: None, best }),
        None => best,
    }
}

struct Seat<'a> {
    maker: &'a Maker,
    policy: Option<Box<dyn Policy>>,
    best: Box<dyn view::Policy + 'a>,
}

impl view::Policy for Seat<'_> {
    fn start_playout(&mut self) {
        self.policy = None;
        self.best.start_playout();
    }

    /// A choice that is not among those offered is an illegal order.
    fn order(&mut self, view: View, turn: Activation, dice: &mut Dice) -> Option<Order> {
        let proposal = self.best.order(view, turn, dice)?;
        let teams = proposal.teams;
        if teams.is_empty() {
            return Some(proposal);
        }
        let legal =
            alternatives(view, teams).filter(|&(_, action)| view.may_order(turn, Order { teams, action }));
        let (choices, actions): (Vec<Choice>, Vec<Action>) =
            [(Choice::Proposal, proposal.action)].into_iter().chain(legal).unzip();
        let at = self
            .policy
            .get_or_insert_with(self.maker)
            .act(&describe(view, teams), &choices, dice)
            .unwrap_or(0);
        Some(
            actions.get(at).map_or(Order { teams: Teams::NONE, action: Action::Look }, |&action| Order {
                teams,
                action,
            }),
        )
    }

    fn place_point(&mut self, view: View, dice: &mut Dice) -> i32 {
        self.best.place_point(view, dice)
    }

    fn start_hand(&mut self, view: View, hand: usize, pips: Pips, dice: &mut Dice) {
        self.best.start_hand(view, hand, pips, dice);
    }

    fn deed(&mut self, view: View, hand: usize, pips: Pips, dice: &mut Dice) -> Option<Deed> {
        self.best.deed(view, hand, pips, dice)
    }

    fn react(&mut self, view: View, enemy: Team, dice: &mut Dice) -> Option<Reaction> {
        self.best.react(view, enemy, dice)
    }

    fn skips_roll(&mut self, view: View, setback: Setback, dice: &mut Dice) -> bool {
        self.best.skips_roll(view, setback, dice)
    }
}
