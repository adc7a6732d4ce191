//! A rule system with its types erased, so that a program can hold several and choose one by name.

use crate::{FileKind, Inputs, Node, Schemas, fold};
use sandtable_core::{
    AnyGame, Compiled, Description, Diagnostics, Game, Heading, Layout, MakePolicy, PlayoutKey, Side, System,
};
use std::any::Any;
use std::sync::Arc;

/// A [`System`] as a registry lists it.
#[derive(Clone)]
pub struct SystemEntry {
    /// The name that its files give as their `system`.
    pub name: &'static str,
    /// Its rules are not part of this build's source.
    pub is_outside: bool,
    /// The first plays every scenario that no other is for.
    kinds: Vec<Kind>,
}

/// The rules for the scenarios of one `kind`.
#[derive(Clone)]
struct Kind {
    name: &'static str,
    compile: fn(&Inputs, &mut Diagnostics) -> Option<Arc<dyn AnyBoard>>,
    describe: fn(FileKind, &mut Schemas),
}

impl Kind {
    fn of<S: System>(name: &'static str) -> Kind {
        Kind {
            name,
            compile: |inputs, faults| Some(Arc::new(compile::<S>(inputs, faults)?)),
            describe: |file, schemas| match file {
                FileKind::Scenario => schemas.add::<S::Spec>(),
                FileKind::Policy => schemas.add::<S::PolicySpec>(),
            },
        }
    }
}

impl SystemEntry {
    /// The entry of a system. All its generic code is compiled in the crate that calls this.
    pub fn of<S: System>() -> SystemEntry {
        SystemEntry { name: S::NAME, is_outside: false, kinds: vec![Kind::of::<S>("")] }
    }

    /// Has the scenarios that give this as their `kind` played by other rules, which read the same policy files.
    #[must_use]
    pub fn with_kind<S: System>(mut self, kind: &'static str) -> SystemEntry {
        self.kinds.push(Kind::of::<S>(kind));
        self
    }

    /// Checks a scenario, and works out all that no player and no playout changes.
    pub fn compile(&self, inputs: &Inputs, faults: &mut Diagnostics) -> Option<Arc<dyn AnyBoard>> {
        let stated = inputs.scenario.get("kind").map(|kind| fold(&kind.as_setting()));
        let kind = self.kinds.iter().find(|kind| stated.as_deref() == Some(kind.name));
        (kind.unwrap_or(&self.kinds[0]).compile)(inputs, faults)
    }

    /// Adds the types that its files are read as.
    pub fn describe(&self, file: FileKind, schemas: &mut Schemas) {
        let kinds = if file == FileKind::Policy { &self.kinds[..1] } else { &self.kinds };
        kinds.iter().for_each(|kind| (kind.describe)(file, schemas));
    }
}

/// Reads and checks a scenario of a known system.
pub fn compile<S: System>(inputs: &Inputs, faults: &mut Diagnostics) -> Option<Compiled<S>> {
    let spec = faults.keep(Inputs::body(&inputs.scenario).read())?;
    let heading = Heading {
        title: inputs.header.title.clone(),
        variants: inputs.header.variants.iter().map(|(name, _)| name.clone()).collect(),
        set: inputs.set.keys().cloned().collect(),
    };
    let (board, description) = S::compile(spec, &heading, faults)?;
    let unsound = "its layout has over 64 objectives or 32 metrics, an empty range, no level or no turn";
    faults.keep(inputs.scenario.place.require(description.layout.is_sound(), unsound))?;
    Some(Compiled::new(board, description))
}

/// Reads and checks a side's policy file for a known system.
pub fn player<S: System>(
    board: &S::Board,
    side: Side,
    file: &Node,
    faults: &mut Diagnostics,
) -> Option<S::Player> {
    let spec = faults.keep(Inputs::body(file).read())?;
    S::player(board, side, spec, faults)
}

/// A policy in Rust, which only its own system can use.
#[derive(Clone)]
pub struct PlugIn {
    /// The name of its system.
    pub system: &'static str,
    /// What `--policy` calls it.
    pub name: String,
    maker: Arc<dyn Any + Send + Sync>,
}

impl PlugIn {
    /// `maker` is called for each playout.
    pub fn new<S: System>(name: &str, maker: Box<MakePolicy<S>>) -> PlugIn {
        PlugIn { system: S::NAME, name: name.to_owned(), maker: Arc::new(maker) }
    }
}

/// A [`System::Player`] of any system, with the policy in Rust that stands before it, if there is one.
#[derive(Clone)]
pub struct AnyPlayer {
    player: Arc<dyn Any + Send + Sync>,
    plug_in: Option<PlugIn>,
}

/// A [`Compiled`] scenario of any system.
pub trait AnyBoard: Send + Sync {
    /// The scenario in neutral terms.
    fn description(&self) -> &Description;

    /// Checks a side's policy file. The board is not compiled again.
    fn player(
        &self,
        side: Side,
        file: &Node,
        plug_in: Option<&PlugIn>,
        faults: &mut Diagnostics,
    ) -> Option<AnyPlayer>;

    /// The playout of `key` at its start, between players that this board gave.
    fn game<'a>(&'a self, players: &'a [AnyPlayer; 2], key: PlayoutKey) -> Box<dyn AnyGame<'a> + 'a>;
}

impl<S: System> AnyBoard for Compiled<S> {
    fn description(&self) -> &Description {
        &self.description
    }

    fn player(
        &self,
        side: Side,
        file: &Node,
        plug_in: Option<&PlugIn>,
        faults: &mut Diagnostics,
    ) -> Option<AnyPlayer> {
        let player = Arc::new(player::<S>(&self.board, side, file, faults)?);
        Some(AnyPlayer { player, plug_in: plug_in.cloned() })
    }

    fn game<'a>(&'a self, players: &'a [AnyPlayer; 2], key: PlayoutKey) -> Box<dyn AnyGame<'a> + 'a> {
        let own = |any: &'a AnyPlayer| any.player.downcast_ref().expect("a player is of its board's system");
        let mut game = Game::new(self, players.each_ref().map(own), key);
        for side in Side::BOTH {
            let plug_in = players[side].plug_in.as_ref();
            if let Some(maker) =
                plug_in.and_then(|plug_in| plug_in.maker.downcast_ref::<Box<MakePolicy<S>>>())
            {
                game.hand_over(side, maker.as_ref());
            }
        }
        Box::new(game)
    }
}

/// A board with a player for each side, from which any number of games start. A copy shares them.
#[derive(Clone)]
pub struct Setup {
    board: Arc<dyn AnyBoard>,
    players: [AnyPlayer; 2],
}

impl Setup {
    /// Checks the scenario and both policies. It gives `None` only with a fault in `faults`.
    pub fn compile(inputs: &Inputs, faults: &mut Diagnostics) -> Option<Setup> {
        let board = inputs.system.compile(inputs, faults)?;
        let [first, second] = Side::BOTH
            .map(|side| board.player(side, &inputs.policies[side].1, inputs.plug_ins[side].as_ref(), faults));
        Some(Setup { players: [first?, second?], board })
    }

    /// Of a board and players that were made without files.
    pub fn new<S: System>(compiled: Compiled<S>, players: [S::Player; 2]) -> Setup {
        let players = players.map(|player| AnyPlayer { player: Arc::new(player), plug_in: None });
        Setup { board: Arc::new(compiled), players }
    }

    /// The same board and opponent, with a side played by another policy file. Only that file is checked.
    pub fn with_player(
        &self,
        side: Side,
        file: &Node,
        plug_in: Option<&PlugIn>,
        faults: &mut Diagnostics,
    ) -> Option<Setup> {
        let mut setup = self.clone();
        setup.players[side] = self.board.player(side, file, plug_in, faults)?;
        Some(setup)
    }

    /// The scenario in neutral terms.
    pub fn description(&self) -> &Description {
        self.board.description()
    }

    /// What its playouts report.
    pub fn layout(&self) -> &Layout {
        &self.description().layout
    }

    /// The playout of `key`, at its start.
    pub fn game(&self, key: PlayoutKey) -> Box<dyn AnyGame<'_> + '_> {
        self.board.game(&self.players, key)
    }
}
