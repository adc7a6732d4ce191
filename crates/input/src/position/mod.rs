//! Positions: a game at the end of a turn, as a file that a person can write.

mod render;

use crate::system::without_echoes;
use crate::{AnyBoard, At, InputError, Keyed, Name, Node, Result, find, fold};
use sandtable_core::{
    AnyGame, Compiled, Context, Diagnostics, Layout, Outcome, Side, StartingPosition, System,
};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::any::Any;

/// A system whose games can be written down at the end of a turn, and taken up from there.
pub trait Positions: System {
    /// What a position's file says, less the keys that every position has: `system`, `title`, `turn` and `players`.
    /// It names things by their ids, so that it also fits a changed copy of its scenario.
    type PositionSpec: Serialize + DeserializeOwned + JsonSchema;
    /// A checked position.
    type Position: Send + Sync;

    /// All of a game that stands at a cut which ends a turn, with both sides' secrets.
    fn write_position(
        board: &Self::Board,
        layout: &Layout,
        state: &Self::State,
        outcome: &Outcome,
    ) -> Self::PositionSpec;

    /// Checks a position at the end of `turn`, which is not the last. It gives `None` only with a fault in `faults`.
    fn check_position(
        board: &Self::Board,
        layout: &Layout,
        turn: &At<u16>,
        spec: Self::PositionSpec,
        faults: &mut Diagnostics,
    ) -> Option<Self::Position>;

    /// Turns the state of [`System::start`] into the position, at the cut that ends its turn. The context has
    /// counted that turn. What the position leaves unsaid is drawn with the context's dice, and the observers are
    /// told all that they need to follow the game from here.
    fn take_up<'a>(
        board: &'a Self::Board,
        position: &Self::Position,
        state: &mut Self::State,
        cx: &mut Context<'a, Self>,
    );
}

/// Where a position came from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PositionOrigin {
    /// The path of its file.
    File(String),
    /// A game of the same scenario, policies and seed.
    Playout {
        /// Its number.
        playout: u64,
        /// The turn at whose end it was written down.
        turn: u16,
    },
}

impl PositionOrigin {
    /// The options of the command line that ask for it.
    pub fn options(&self) -> Vec<String> {
        match self {
            PositionOrigin::File(path) => vec!["--position".to_owned(), path.clone()],
            PositionOrigin::Playout { playout, turn } => {
                vec![
                    "--from-playout".to_owned(),
                    playout.to_string(),
                    "--at-turn".to_owned(),
                    turn.to_string(),
                ]
            }
        }
    }

    /// Such as `playout 7 after turn 3`.
    pub fn in_words(&self) -> String {
        match self {
            PositionOrigin::File(path) => format!("the position in {path}"),
            PositionOrigin::Playout { playout, turn } => format!("playout {playout} after turn {turn}"),
        }
    }
}

/// A position that has been read, and not yet checked.
#[derive(Clone, Debug)]
pub struct PositionFile {
    /// Where it came from.
    pub origin: PositionOrigin,
    /// Its values.
    pub values: Node,
}

/// The keys that every position has.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct Cover {
    /// The last turn that has been played. With 0, the forces have just been set up. It must not be the
    /// scenario's last turn.
    turn: At<u16>,
    /// By side, the member of its mix that has been playing and goes on. Left out, or if the mix has no such
    /// member, each playout draws one.
    #[serde(default)]
    players: Keyed<Name>,
}

struct Checked<S: Positions> {
    turn: u16,
    members: [Option<String>; 2],
    position: S::Position,
}

impl<S: Positions> StartingPosition<S> for Checked<S> {
    fn turn(&self) -> u16 {
        self.turn
    }

    fn member(&self, side: Side) -> Option<&str> {
        self.members[side].as_deref()
    }

    fn take_up<'a>(&self, board: &'a S::Board, state: &mut S::State, cx: &mut Context<'a, S>) {
        S::take_up(board, &self.position, state, cx);
    }
}

impl Cover {
    fn members(&self, layout: &Layout) -> Result<[Option<String>; 2]> {
        let mut members = [None, None];
        for (id, member) in &self.players {
            let side = find("side", id, layout.sides.iter().map(|side| &side.id));
            members[side.map_err(|error| error.or_at(&member.place))?] = Some(member.value.value.clone());
        }
        Ok(members)
    }
}

/// Takes the keys of the cover out of a position's values.
fn take_cover(body: &mut Node, system: &str, faults: &mut Diagnostics) -> Option<Cover> {
    body.take("title");
    if let Some(stated) = body.take("system") {
        let cause = format!("the scenario needs a position for the system `{system}`");
        faults.keep(stated.place.require(fold(&stated.as_setting()) == fold(system), cause))?;
    }
    let mut cover = Node::empty_table(&body.place);
    for key in ["turn", "players"] {
        body.take(key).into_iter().for_each(|value| cover.put(&[key], value));
    }
    cover.place = body.place.clone();
    faults.keep(cover.read())
}

/// Checks a position, and has every playout of a scenario start from it.
pub fn start_from<S: Positions>(
    compiled: &mut Compiled<S>,
    file: &Node,
    faults: &mut Diagnostics,
) -> Option<()> {
    let layout = &compiled.description.layout;
    let mut body = file.clone();
    let cover = take_cover(&mut body, S::NAME, faults)?;
    let members = faults.keep(cover.members(layout));
    let last = layout.turns.len() - 1;
    let is_over =
        format!("the scenario ends with turn {last}, so nothing is left to play after turn {}", *cover.turn);
    faults.keep(cover.turn.place.require(usize::from(*cover.turn) < last, is_over))?;
    let spec = body.read_all(&[], faults)?;
    let check = |faults: &mut _| S::check_position(&compiled.board, layout, &cover.turn, spec.value, faults);
    let position = without_echoes(faults, check).filter(|_| spec.is_sound)?;
    compiled.start_from(Box::new(Checked::<S> { turn: *cover.turn, members: members?, position }));
    Some(())
}

/// A game that stands at the end of a turn, and is to be written down.
pub struct Paused<'g, 'a> {
    /// The game.
    pub game: &'g dyn AnyGame<'a>,
    /// The turn that it has ended.
    pub turn: u16,
    /// For people: which game it is.
    pub title: &'g str,
    /// By side: the member of its mix that plays.
    pub members: [Option<&'g str>; 2],
}

/// The text of a position's file. `None` if the board is not one of this system.
pub(crate) fn write<S: Positions>(board: &dyn AnyBoard, paused: &Paused) -> Option<Result<String>> {
    let compiled: &Compiled<S> = (board as &dyn Any).downcast_ref()?;
    let layout = &compiled.description.layout;
    let state = paused.game.state().downcast_ref()?;
    let spec = S::write_position(&compiled.board, layout, state, paused.game.outcome());
    Some(render::text(S::NAME, layout, paused, &spec).map_err(InputError::new))
}

/// What the position of a scenario that has none is refused with.
pub(crate) fn unsupported() -> InputError {
    InputError::new("this kind of scenario has no positions")
}

/// The entries of a position's table of units, in the order of the layout's units. A unit that it leaves out has none.
/// A line with an unknown id is a fault, and the others are still given, so that they are checked in the same pass.
pub fn by_unit<T>(layout: &Layout, table: Keyed<T>, faults: &mut Diagnostics) -> Vec<Option<At<T>>> {
    let ids = || layout.units.iter().map(|unit| &unit.label.id);
    let mut entries: Vec<Option<At<T>>> = ids().map(|_| None).collect();
    let placed = table.into_iter().map(|(id, entry)| {
        let exact = ids().position(|known| *known == id);
        let unit =
            exact.map_or_else(|| find("unit", &id, ids()), Ok).map_err(|error| error.or_at(&entry.place))?;
        entry.place.require(entries[unit].is_none(), "this unit is listed twice")?;
        entries[unit] = Some(entry);
        Ok(())
    });
    faults.keep_all(placed);
    entries
}

/// The warning for some units that should be on the table and that a position leaves out, if there are any.
pub fn unlisted(layout: &Layout, turn: &At<u16>, units: impl Iterator<Item = usize>) -> Option<InputError> {
    const MOST_NAMED: usize = 5;
    let ids: Vec<&str> = units.map(|unit| layout.units[unit].label.id.as_str()).collect();
    let (named, others) = ids.split_at(ids.len().min(MOST_NAMED));
    let more = if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
    let cause = format!(
        "the position leaves out `{}`{more}, so they start afresh at full strength",
        named.join("`, `")
    );
    let help = "list each under `units`, with `steps = 0` if it is lost";
    (!ids.is_empty()).then(|| turn.place.error(cause).help(help))
}

/// The holders that a position's table of objectives states, each with the place of its objective.
pub fn holders(
    layout: &Layout,
    table: &Keyed<Name>,
    faults: &mut Diagnostics,
) -> Option<Vec<(usize, Option<Side>)>> {
    faults.keep_all(table.iter().map(|(id, holder)| {
        let objective = find("objective", id, layout.objectives.iter().map(|objective| &objective.id));
        let objective = objective.map_err(|error| error.or_at(&holder.place))?;
        let side = holder.among("side", layout.sides.iter().map(|side| side.id.as_str()).chain([NOBODY]))?;
        Ok((objective, Side::BOTH.get(side).copied()))
    }))
}

const NOBODY: &str = "none";

/// A position's table of objectives, as [`holders`] reads it.
pub fn holders_table(layout: &Layout, holder: impl Fn(usize) -> Option<Side>) -> Keyed<Name> {
    let name =
        |objective| Name::from(holder(objective).map_or(NOBODY, |side| &layout.sides[side].id).to_owned());
    layout
        .objectives
        .iter()
        .enumerate()
        .map(|(at, objective)| (objective.id.clone(), name(at).into()))
        .collect()
}
