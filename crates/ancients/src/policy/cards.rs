//! What each card is worth now, whom it would order, and what it is worth in the hand.

use super::general::General;
use crate::board::Command;
use crate::hex::Hex;
use crate::orders::{Card, Piece, Pieces};
use crate::spec::{Effect, LARGEST_HAND};
use crate::view::View;
use arrayvec::ArrayVec;

/// More orders than this make a card no more worth keeping.
const MOST_KEPT_ORDERS: u32 = 5;
/// The share of the dice of I Am Spartacus, and of Rally, that are of some use.
const USEFUL_DICE: f32 = 0.45;

/// By piece: what an order would gain.
pub(super) type Gains = [f32; 64];

/// The best use of a card.
#[derive(Clone, Copy, Default)]
pub(super) struct Plan {
    pub card: Card,
    pub command: Command,
    pub orders: Pieces,
    /// How many orders it could give.
    room: u32,
    pub gain: f32,
    /// The gain, less the worth of keeping the card.
    pub merit: f32,
}

fn greatest(pieces: Pieces, gains: &Gains) -> Option<Piece> {
    pieces.iter().reduce(|best, piece| if gains[piece] > gains[best] { piece } else { best })
}

fn total(pieces: Pieces, gains: &Gains) -> f32 {
    pieces.iter().map(|piece| gains[piece].max(0.0)).sum()
}

/// A linked group of at most so many pieces, grown from one by the greatest gain each time.
fn grow(view: View, seed: Piece, open: Pieces, most: u8, gains: &Gains) -> Pieces {
    let mut group = Pieces::only(seed);
    let mut beside = view.hex(seed).around();
    for _ in 1..most {
        let Some(next) = greatest((open - group).filter(|piece| beside.has(view.hex(piece))), gains) else {
            break;
        };
        group.add(next);
        beside |= view.hex(next).around();
    }
    group
}

/// The pieces that a command had best order.
fn select(view: View, command: Command, open: Pieces, gains: &Gains) -> Pieces {
    let most = view.most_orders(command);
    let mut best = Pieces::NONE;
    let mut most_gained = 0.0;
    let mut consider = |group: Pieces| {
        let gained = total(group, gains);
        if gained > most_gained {
            most_gained = gained;
            best = group;
        }
    };
    match command.effect {
        Effect::Clash | Effect::Volleys => return open,
        Effect::Leadership => {
            let leaders = view.state.leaders[view.side] & command.zone();
            leaders
                .iter()
                .filter_map(|hex| view.piece_at(hex))
                .for_each(|seed| consider(grow(view, seed, open, most, gains)));
            let single = greatest(open & view.board.roster.units, gains).map(Pieces::only);
            consider(single.filter(|&single| view.fits(command, single)).unwrap_or_default());
        }
        Effect::Line | Effect::DoubleTime => {
            let hexes = view.hexes_of(open);
            let mut seeds = open;
            while let Some(seed) = greatest(seeds, gains) {
                let line = view.hex(seed).only().linked(hexes);
                let group = if line.count() <= most {
                    open.filter(|unit| line.has(view.hex(unit)))
                } else {
                    grow(view, seed, open, most, gains)
                };
                seeds -= group;
                consider(group);
            }
        }
        _ => {
            let is_plain = command.effect == Effect::Sections && command.sections.contains(&most);
            let mut untried = open;
            while best.len() < most.into()
                && let Some(next) = greatest(untried, gains).filter(|&next| gains[next] > 0.0)
            {
                untried.remove(next);
                best |= Pieces::only(next).when(is_plain || view.fits(command, best.with(next)));
            }
        }
    }
    best
}

impl General<'_> {
    /// For a command whose dice, if it has any, have been rolled. Most commands are alike to most pieces.
    pub(super) fn plan(&mut self, view: View, command: Command) -> Plan {
        let open = view.open_to_orders(command);
        let special = match command.effect {
            Effect::Line => {
                open.filter(|unit| view.profile(unit).moves.max(view.profile(unit).charge) > command.moves)
            }
            Effect::DoubleTime | Effect::Charge | Effect::Clash | Effect::Volleys | Effect::MoveFireMove => {
                open
            }
            _ => Pieces::NONE,
        };
        for piece in open - special - self.weighed {
            self.usual_gains[piece] = self.glance(view, piece, Command::default());
        }
        self.weighed |= open - special;
        let gains = &mut { self.usual_gains };
        special.iter().for_each(|piece| gains[piece] = self.glance(view, piece, command));
        let orders = select(view, command, open, gains);
        let room = open.len().min(view.most_orders(command).into());
        Plan { command, orders, room, gain: total(orders, gains), ..Plan::default() }
    }

    fn weigh(&mut self, view: View, card: Card) -> Plan {
        let weights = &self.strategy.weights;
        let command = view.command_of(card);
        let useful = |dice: u8| f32::from(dice) * USEFUL_DICE;
        let mut plan = match command.effect {
            Effect::Spartacus => {
                let most = Some(useful(view.spartacus_dice()).round() as u8);
                Plan {
                    command: Command::default(),
                    ..self.plan(view, Command { most, ..Command::default() })
                }
            }
            Effect::Rally => {
                let lost =
                    view.open_to_rally().sum(|unit| (view.profile(unit).blocks - view.blocks(unit)).into());
                Plan {
                    command,
                    gain: weights.rally * useful(view.state.command[view.side]).min(lost as f32),
                    ..Plan::default()
                }
            }
            _ => self.plan(view, command),
        };
        if command.effect == Effect::MoveFireMove {
            plan.gain *= weights.skirmish;
        }
        let printed = view.board.deck.faces[card].command;
        let orders = plan.room.min(MOST_KEPT_ORDERS);
        let keep = match printed.effect {
            Effect::Counter => weights.keep_other,
            _ if command.effect == Effect::AnyOne => 0.0,
            Effect::Sections | Effect::Troops | Effect::Mounted => 0.0,
            Effect::Line | Effect::DoubleTime => weights.keep_line,
            Effect::Charge => weights.keep_charge * orders as f32 / 3.0,
            Effect::Clash => weights.keep_clash,
            Effect::FirstStrike => weights.keep_strike,
            Effect::Leadership => weights.keep_leadership,
            _ => weights.keep_other,
        };
        let merit = plan.gain - keep - weights.keep_order * orders as f32
            + 2.0 * self.whim(Piece(card.0), Hex::default());
        Plan { card, merit, ..plan }
    }

    /// A plan for each kind of card in the hand, the best first.
    pub(super) fn rank_cards(&mut self, view: View) -> ArrayVec<Plan, { LARGEST_HAND as usize }> {
        let mut plans = ArrayVec::new();
        let mut hand = view.hand();
        while let Some(card) = hand.first() {
            hand -= view.board.deck.faces[card].copies;
            plans.push(self.weigh(view, card));
        }
        plans.sort_unstable_by(|a: &Plan, b| b.merit.total_cmp(&a.merit));
        plans
    }
}
