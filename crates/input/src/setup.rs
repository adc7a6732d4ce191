//! A board and its players with their types erased, from which games start.

use crate::{Inputs, Node, player};
use sandtable_core::{
    AnyGame, Choice, Compiled, Costs, Description, Diagnostics, Game, Layout, MakePolicy, PlayoutKey, Side,
    System, draw_member,
};
use std::any::Any;
use std::sync::Arc;

type Erased = Arc<dyn Any + Send + Sync>;

/// A policy in Rust, which only its own system can use.
#[derive(Clone)]
pub struct PlugIn {
    /// The name of its system.
    pub system: &'static str,
    /// What `--policy` calls it.
    pub name: String,
    maker: Erased,
}

impl PlugIn {
    /// `maker` is called for each playout.
    pub fn new<S: System>(name: &str, maker: Box<MakePolicy<S>>) -> PlugIn {
        PlugIn { system: S::NAME, name: name.to_owned(), maker: Arc::new(maker) }
    }
}

/// A [`System::Player`] of any system, as one of a mix.
#[derive(Clone)]
struct Member {
    name: String,
    share: u32,
    player: Erased,
}

/// What plays a side: one or more players of any system, with the policy in Rust that stands before them, if any.
#[derive(Clone)]
pub struct AnyPlayer {
    /// At least one.
    members: Vec<Member>,
    plug_in: Option<PlugIn>,
}

impl AnyPlayer {
    fn alone(player: Erased) -> AnyPlayer {
        AnyPlayer { members: vec![Member { name: String::new(), share: 1, player }], plug_in: None }
    }

    /// A mix of one or more single players, each with its share.
    pub fn mix<'a>(parts: impl Iterator<Item = (u32, &'a AnyPlayer)>) -> AnyPlayer {
        let members = parts.map(|(share, part)| Member { share, ..part.members[0].clone() });
        AnyPlayer { members: members.collect(), plug_in: None }
    }
}

/// A [`Compiled`] scenario of any system.
pub trait AnyBoard: Any + Send + Sync {
    /// The scenario in neutral terms.
    fn description(&self) -> &Description;

    /// [`System::choices`].
    fn choices(&self, side: Side) -> Vec<Choice>;

    /// [`System::role`].
    fn role(&self, side: Side) -> Side;

    /// [`System::costs`].
    fn costs(&self) -> Costs;

    /// The member of a side's mix that its position has playing, if it starts from one that names any.
    fn member(&self, side: Side) -> Option<&str>;

    /// Checks a side's policy, which is no mix. The board is not compiled again.
    fn single_player(&self, side: Side, policy: &Node, faults: &mut Diagnostics) -> Option<AnyPlayer>;

    /// The playout of `key` at its start, between players that this board gave.
    fn game<'a>(&'a self, players: [&'a AnyPlayer; 2], key: PlayoutKey) -> Box<dyn AnyGame<'a> + 'a>;
}

impl dyn AnyBoard {
    /// Checks a side's policy file, which may be a mix.
    fn player(
        &self,
        side: Side,
        file: &Node,
        plug_in: Option<&PlugIn>,
        faults: &mut Diagnostics,
    ) -> Option<AnyPlayer> {
        let mut members = Vec::new();
        for crate::Member { name, share, policy } in file.members(faults)? {
            let player = self.single_player(side, &policy, faults);
            members.push(player.map(|mut player| Member { name, share, ..player.members.remove(0) }));
        }
        let mut members: Vec<Member> = members.into_iter().collect::<Option<_>>()?;
        if let Some(playing) = members.iter().position(|member| Some(&*member.name) == self.member(side)) {
            members = vec![members.swap_remove(playing)];
        }
        Some(AnyPlayer { members, plug_in: plug_in.cloned() })
    }
}

impl<S: System> AnyBoard for Compiled<S> {
    fn description(&self) -> &Description {
        &self.description
    }

    fn choices(&self, side: Side) -> Vec<Choice> {
        S::choices(&self.board, side)
    }

    fn role(&self, side: Side) -> Side {
        S::role(&self.board, side)
    }

    fn costs(&self) -> Costs {
        S::costs(&self.board)
    }

    fn member(&self, side: Side) -> Option<&str> {
        self.position()?.member(side)
    }

    fn single_player(&self, side: Side, policy: &Node, faults: &mut Diagnostics) -> Option<AnyPlayer> {
        Some(AnyPlayer::alone(Arc::new(player(self, side, policy, faults)?)))
    }

    fn game<'a>(&'a self, players: [&'a AnyPlayer; 2], key: PlayoutKey) -> Box<dyn AnyGame<'a> + 'a> {
        let own =
            |member: &'a Member| member.player.downcast_ref().expect("a player is of its board's system");
        let mut game = Game::new(self, players.map(|player| own(&player.members[0])), key);
        for side in Side::BOTH {
            let AnyPlayer { members, plug_in } = players[side];
            let maker =
                plug_in.as_ref().and_then(|plug_in| plug_in.maker.downcast_ref::<Box<MakePolicy<S>>>());
            if let Some(maker) = maker {
                game.hand_over(side, maker.as_ref());
            } else if members.len() > 1 {
                game.mix(side, members.iter().map(|member| (member.share, own(member))));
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
                inputs.system.read_policy(file, faults);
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
        Setup { board: Arc::new(compiled), players: players.map(|player| AnyPlayer::alone(Arc::new(player))) }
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

    /// What was worked out from the scenario.
    pub fn board(&self) -> &dyn AnyBoard {
        &*self.board
    }

    /// What plays each side.
    pub fn players(&self) -> [&AnyPlayer; 2] {
        self.players.each_ref()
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
        self.board.game(self.players(), key)
    }

    /// The member of a side's mix that plays the playout of `key`. `None` where its policy is no mix.
    pub fn drawn(&self, side: Side, key: PlayoutKey) -> Option<&str> {
        let members = &self.players[side].members;
        let drawn = &members[draw_member(members.iter().map(|member| member.share), key, side)];
        Some(drawn.name.as_str()).filter(|name| !name.is_empty())
    }
}
