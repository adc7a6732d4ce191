//! A campaign with its two players, as the runner sees it.

use super::audit::Auditor;
use super::board::{Battles, Board};
use super::describe;
use super::event::Event;
use super::log::Log;
use super::policy::Player;
use super::rules::Play;
use super::spec::Spec;
use super::state::State;
use super::view::Policy;
use super::{pieces, plug_in};
use sandtable_core::{Audit, Description, Hosted, Observer, Outcome, PlayoutKey, Record, Side};
use sandtable_input::{InputError, Inputs, Place, PlugIn, Warnings, fold, level_warnings};

pub struct Campaign {
    pub board: Board,
    opening: State,
    players: [Player; 2],
    description: Description,
    plug_ins: [Option<PlugIn>; 2],
}

impl Campaign {
    pub fn new(inputs: &Inputs, doubts: &mut Warnings) -> Result<Campaign, InputError> {
        let spec = Spec::read(inputs)?;
        let board = Board::new(&spec, doubts)?;
        let mut if_set = |paths: &[&str], cause: &str| {
            let set = inputs.set.keys().find(|path| paths.iter().any(|start| fold(path).starts_with(start)));
            doubts.extend(set.map(|path| Place::new(format!("--set {path}")).error(cause)));
        };
        if board.invasion.games.is_empty() {
            if_set(
                &["invasion."],
                "`invasion` has no effect without a variant that plays a game of invasion day",
            );
        }
        if matches!(board.calendar.battles, Battles::AtOnce(_)) {
            let cause =
                "the number of battles is `battles.at_once_in_each_zone`, so its roll and cap have no effect";
            if_set(&["battles.dice", "battles.plus", "rulings.most_battles"], cause);
        }
        let layout = describe::layout(&inputs.header.title, &spec, &board);
        doubts.extend(level_warnings(&spec.victory, &(layout.vp.least..=layout.vp.most).collect::<Vec<_>>()));
        let mut player = |side: Side| Player::new(&inputs.policies[side].1, &board, side, &spec.id, doubts);
        Ok(Campaign {
            players: [player(Side::First)?, player(Side::Second)?],
            opening: State::new(&board),
            description: Description {
                layout,
                scene: describe::scene(&spec, &board)?,
                kit: pieces::kit(&board),
            },
            plug_ins: inputs.plug_ins.clone(),
            board,
        })
    }
}

impl Hosted for Campaign {
    type Event = Event;
    type Seat<'a> = (State, [Box<dyn Policy + 'a>; 2]);

    fn description(&self) -> &Description {
        &self.description
    }

    fn seat(&self) -> Self::Seat<'_> {
        let policy = |side: Side| {
            plug_in::seat(self.plug_ins[side].as_ref(), side, self.players[side].seat(&self.board, side))
        };
        (self.opening, Side::BOTH.map(policy))
    }

    fn auditor(&self) -> impl Audit<Event> {
        Auditor::new(&self.board)
    }

    fn log<'a>(&'a self, record: &'a mut Record) -> impl Observer<Event> {
        Log::new(&self.board, record)
    }

    fn play(
        &self,
        (state, [first, second]): &mut Self::Seat<'_>,
        key: PlayoutKey,
        outcome: &mut Outcome,
        observer: Option<&mut dyn Observer<Event>>,
    ) {
        let observer = observer.map(|observer| observer as _);
        first.start_playout();
        second.start_playout();
        *state = self.opening;
        Play::new(&self.board, state, key, [first.as_mut(), second.as_mut()], outcome, observer).play();
    }
}
