//! The options that start playouts in the middle of a game.

use super::options;
use sandtable_input::{InputError, Place, Registry, Request};
use sandtable_study::runner::Batch;
use sandtable_study::{Error, from_playout};

/// Where playouts start.
#[derive(clap::Args)]
pub struct Start {
    /// Start every playout from the position in a file
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    position: Option<String>,
    /// Start every playout from this one as it stood after --at-turn, with fresh dice
    #[arg(long, value_name = "I", value_parser = options::count, allow_negative_numbers = true,
        requires = "at_turn", conflicts_with = "position")]
    from_playout: Option<u64>,
    /// The turn at whose end the game is taken up, or written down; 0 is the set-up
    #[arg(long, value_name = "T", allow_negative_numbers = true)]
    at_turn: Option<u16>,
}

impl Start {
    /// The request with its position, if it has one. The batch gives the seed of the playout that it may be from.
    pub fn of(self, request: Request, registry: &Registry, batch: &Batch) -> Result<Request, Error> {
        match (self.from_playout, self.at_turn) {
            (Some(playout), Some(turn)) => from_playout(registry, request, playout, turn, batch),
            (None, Some(turn)) => {
                let error = Place::new(format!("--at-turn {turn}")).error("it does not say of which game");
                Err(error.help("add `--from-playout I`, or to `replay` add `--save-position FILE`").into())
            }
            _ => Ok(self.position.into_iter().fold(request, Request::position)),
        }
    }

    /// Takes `--at-turn` for a position that is to be saved.
    pub fn take_turn(&mut self) -> Result<u16, InputError> {
        let place = Place::new("--save-position");
        place.require(
            self.from_playout.is_none(),
            "`--at-turn` cannot serve both this and `--from-playout`",
        )?;
        self.at_turn.take().ok_or_else(|| place.error("it needs `--at-turn T`"))
    }
}
