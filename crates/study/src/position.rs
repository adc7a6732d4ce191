//! Writes a game down at the end of a turn, so that a batch can start from there.

use crate::fit::Fitter;
use crate::runner::{self, Batch, Fault};
use crate::{Error, Simulation};
use sandtable_core::{PlayoutKey, Side};
use sandtable_input::position::Paused;
use sandtable_input::{InputError, Place, PositionOrigin, Registry, Request};

/// The same request, with every playout starting from one of its own as that stood at the end of a turn.
/// The batch gives the seed, and any fit takes its threads, its interruption and its listener from it.
pub fn from_playout(
    registry: &Registry,
    request: Request,
    playout: u64,
    turn: u16,
    batch: &Batch,
) -> Result<Request, Error> {
    let whole = Fitter::new(registry, batch).seat(&Simulation::load(&request, registry)?)?;
    let text = whole.position(batch.seed, playout, turn)?;
    Ok(request.position_text(PositionOrigin::Playout { playout, turn }, text))
}

impl Simulation {
    /// The text of a position's file: one playout as it stands at the end of a turn.
    pub fn position(&self, seed: u64, playout: u64, turn: u16) -> Result<String, Error> {
        let setup = self.setup()?;
        let key = PlayoutKey::new(seed, playout);
        let mut game = setup.game(key);
        let mut ended = None;
        let played = runner::guarded(|| {
            ended = std::iter::from_fn(|| game.finish_turn()).find(|&ended| ended >= turn);
            Ok(())
        });
        played.map_err(|cause| self.blame(seed, false, Fault { playout, cause }))?;
        if ended != Some(turn) {
            return Err(self.no_position(playout, turn, ended, game.outcome().row.turns).into());
        }
        let title = format!("{}: playout {playout} of seed {seed}", self.layout().title);
        let members = Side::BOTH.map(|side| setup.drawn(side, key));
        let paused = Paused { game: &*game, turn, title: &title, members };
        Ok(self.inputs().system.write_position(setup.board(), &paused)?)
    }

    /// `next` is the first later turn after which the game stands still, and `reached` the last that it began.
    fn no_position(&self, playout: u64, turn: u16, next: Option<u16>, reached: u16) -> InputError {
        let place = Place::new(format!("--at-turn {turn}"));
        let first = self.layout().turns_before;
        match next {
            _ if turn < first => place.error(format!("the playouts start after turn {first}")),
            Some(next) => {
                let cause = format!("playout {playout} has no pause between turn {turn} and the next");
                place.error(cause).help(format!("choose turn {next}"))
            }
            None => {
                let cause = format!("playout {playout} ends in turn {reached}, so nothing is left to play");
                place.error(cause).help("choose an earlier turn, or another playout")
            }
        }
    }
}
