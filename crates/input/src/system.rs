//! A rule system with its types erased, so that a program can hold several and choose one by name.

use crate::de::note_unless_echo;
use crate::{FileKind, Inputs, Name, Node, Result, Schemas};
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
    /// Checks a policy file as far as that can be done with no board.
    read_policy: fn(&Node, &mut Diagnostics),
    describe: fn(FileKind, &mut Schemas),
}

impl Kind {
    fn of<S: System>(name: &'static str) -> Kind {
        Kind {
            name,
            compile: |inputs, faults| Some(Arc::new(compile::<S>(inputs, faults)?)),
            read_policy: |file, faults| _ = Inputs::body(file).read_all::<S::PolicySpec>(&[], faults),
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

    /// Names the `kind` of the scenarios that give none, so that an unknown one can be told from it.
    #[must_use]
    pub fn first_kind(mut self, kind: &'static str) -> SystemEntry {
        self.kinds[0].name = kind;
        self
    }

    /// Has the scenarios that give this as their `kind` played by other rules, which read the same policy files.
    #[must_use]
    pub fn with_kind<S: System>(mut self, kind: &'static str) -> SystemEntry {
        self.kinds.push(Kind::of::<S>(kind));
        self
    }

    /// Checks a scenario, and works out all that no player and no playout changes.
    pub fn compile(&self, inputs: &Inputs, faults: &mut Diagnostics) -> Option<Arc<dyn AnyBoard>> {
        let Some(kind) = faults.keep(self.kind_for(inputs)) else {
            faults.cut_short();
            return None;
        };
        (kind.compile)(inputs, faults)
    }

    fn kind_for(&self, inputs: &Inputs) -> Result<&Kind> {
        let Some(stated) = inputs.scenario.get("kind").filter(|_| self.kinds.len() > 1) else {
            return Ok(&self.kinds[0]);
        };
        let found = stated
            .read::<Name>()
            .and_then(|name| name.among("kind", self.kinds.iter().map(|kind| kind.name)));
        // A first kind with no name takes all that the others do not.
        Ok(&self.kinds
            [found.or_else(|fault| if self.kinds[0].name.is_empty() { Ok(0) } else { Err(fault) })?])
    }

    /// Adds the types that its files are read as.
    pub fn describe(&self, file: FileKind, schemas: &mut Schemas) {
        let kinds = if file == FileKind::Policy { &self.kinds[..1] } else { &self.kinds };
        kinds.iter().for_each(|kind| (kind.describe)(file, schemas));
    }
}

/// Reads and checks a scenario of a known system.
pub fn compile<S: System>(inputs: &Inputs, faults: &mut Diagnostics) -> Option<Compiled<S>> {
    let body = Inputs::body(&inputs.scenario);
    // Every system counts on its two sides.
    let sides =
        body.get("sides").into_iter().flat_map(|table| table.entries().map(|(_, side)| side).chain([table]));
    let spec = body.read_all(&sides.collect::<Vec<_>>(), faults)?;
    let heading = Heading {
        title: inputs.header.title.clone(),
        variants: inputs.header.variants.iter().map(|(name, _)| name.clone()).collect(),
        set: inputs.set.keys().cloned().collect(),
    };
    let (board, description) = without_echoes(faults, |faults| {
        let (board, description) = S::compile(spec.value, &heading, faults)?;
        let unsound = "its layout has over 64 objectives or 32 metrics, an empty range, no level or no turn";
        faults.keep(inputs.scenario.place.require(description.layout.is_sound(), unsound))?;
        Some((board, description))
    })?;
    spec.is_sound.then(|| Compiled::new(board, description))
}

/// Runs a system's own checks, and keeps the faults that do not just follow from what was left out before.
fn without_echoes<T>(
    faults: &mut Diagnostics,
    check: impl FnOnce(&mut Diagnostics) -> Option<T>,
) -> Option<T> {
    let mut found = Diagnostics::default();
    let checked = check(&mut found);
    found.faults().iter().for_each(|fault| note_unless_echo(fault.clone(), faults));
    faults.warn_of(found.warnings().iter().cloned());
    if !found.is_complete() {
        faults.cut_short();
    }
    checked
}

/// Reads and checks a side's policy file for a known system.
pub fn player<S: System>(
    board: &S::Board,
    side: Side,
    file: &Node,
    faults: &mut Diagnostics,
) -> Option<S::Player> {
    let spec = Inputs::body(file).read_all(&[], faults)?;
    without_echoes(faults, |faults| S::player(board, side, spec.value, faults)).filter(|_| spec.is_sound)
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
        let Some(board) = inputs.system.compile(inputs, faults) else {
            for (_, file) in &inputs.policies {
                (inputs.system.kinds[0].read_policy)(file, faults);
                // A plan names forces and places, which only a board knows.
                if file.get("plans").is_some_and(|plans| !plans.place.is_built_in()) {
                    faults.cut_short();
                }
            }
            return None;
        };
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
