//! All that changes in a playout. Only the hands and the deck are secret, and the deck has no order.

use crate::board::{Board, Command};
use crate::hex::{Hex, Hexes};
use crate::orders::{Card, Cards, Piece, Pieces};
use crate::spec::Terrain;
use sandtable_core::{Dice, Side};

/// Where a side's banners come from, as places in [`State::banners`].
#[derive(Clone, Copy)]
pub(crate) enum Source {
    Units,
    Leaders,
    Goals,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Won(Side),
    Drawn,
    Unfinished,
}

#[derive(Clone, Copy, Debug)]
pub struct State {
    /// 0 before play.
    pub(crate) number: u16,
    pub(crate) is_set_up: bool,
    pub(crate) ending: Option<Ending>,
    pub(crate) on_board: Pieces,
    /// Those that have left the board alive.
    pub(crate) gone: Pieces,
    /// For a piece on the board.
    pub(crate) at: [Hex; 64],
    pub(crate) blocks: [u8; 64],
    /// By unit: the blocks that it has had back.
    pub(crate) rallied: [u16; 64],
    pub(crate) unit_at: [Option<Piece>; Hex::COUNT],
    pub(crate) leader_at: [Option<Piece>; Hex::COUNT],
    /// By side.
    pub(crate) units: [Hexes; 2],
    pub(crate) leaders: [Hexes; 2],
    /// Captured hexes that have become open.
    pub(crate) cleared: Hexes,
    pub(crate) terrain: [Terrain; Hex::COUNT],
    pub(crate) hands: [Cards; 2],
    pub(crate) deck: Cards,
    pub(crate) discards: Cards,
    /// By side: its hand's limit.
    pub(crate) command: [u8; 2],
    /// The card that the last turn's stood for, with the sections from west to east to which a copy must keep.
    pub(crate) last: Option<(Card, [u8; 3])>,
    /// By side and source.
    pub(crate) banners: [[u16; 3]; 2],
    /// By goal: how often it counts.
    pub(crate) scored: [u8; 64],
    pub(crate) turn: Turn,
}

/// What is forgotten when a turn ends.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Turn {
    pub side: Side,
    pub played: Cards,
    pub command: Command,
    /// What I Am Spartacus has rolled.
    pub faces: [u8; 6],
    pub ordered: Pieces,
    pub may_move: Pieces,
    pub may_battle: Pieces,
    /// Those that have charged, and so must attack.
    pub charging: Pieces,
    /// Those that terrain has stopped.
    pub stopped: Pieces,
    /// By piece, in hexes.
    pub moved: [u8; 64],
    /// The unit that has fired the first of two volleys.
    pub reloading: Option<Piece>,
    pub are_battles_over: bool,
}

impl Turn {
    pub fn of(side: Side) -> Turn {
        let none = Pieces::NONE;
        Turn {
            side,
            played: Cards::NONE,
            command: Command::default(),
            faces: [0; 6],
            ordered: none,
            may_move: none,
            may_battle: none,
            charging: none,
            stopped: none,
            moved: [0; 64],
            reloading: None,
            are_battles_over: false,
        }
    }
}

impl State {
    /// With nothing on the board, and no card dealt.
    pub(crate) fn new(board: &Board) -> State {
        State {
            number: 0,
            is_set_up: false,
            ending: None,
            on_board: Pieces::NONE,
            gone: Pieces::NONE,
            at: [Hex::OFF; 64],
            blocks: board.roster.profiles.map(|profile| profile.blocks),
            rallied: [0; 64],
            unit_at: [None; Hex::COUNT],
            leader_at: [None; Hex::COUNT],
            units: Default::default(),
            leaders: Default::default(),
            cleared: Hexes::NONE,
            terrain: board.map.terrain,
            hands: Default::default(),
            deck: board.deck.all,
            discards: Cards::NONE,
            command: board.armies.each_ref().map(|army| army.cards),
            last: None,
            banners: Default::default(),
            scored: [0; 64],
            turn: Turn::of(board.first),
        }
    }

    /// Puts one piece on a hex, or with [`Hex::OFF`] takes it off the board.
    pub(crate) fn put(&mut self, board: &Board, piece: Piece, to: Hex) {
        let profile = &board.roster.profiles[piece];
        let (by_hex, hexes) = match profile.is_leader() {
            true => (&mut self.leader_at, &mut self.leaders[profile.side]),
            false => (&mut self.unit_at, &mut self.units[profile.side]),
        };
        let from = std::mem::replace(&mut self.at[piece], to);
        by_hex[from] = None;
        *hexes -= from.only();
        self.on_board.remove(piece);
        if to != Hex::OFF {
            by_hex[to] = Some(piece);
            *hexes |= to.only();
            self.on_board.add(piece);
        }
    }

    /// Makes some hexes open.
    pub(crate) fn clear(&mut self, hexes: Hexes) {
        self.cleared |= hexes;
        hexes.iter().for_each(|hex| self.terrain[hex] = Terrain::Open);
    }

    /// All the blocks that a unit has lost, with those that it has had back.
    pub(crate) fn lost(&self, board: &Board, unit: Piece) -> u32 {
        u32::from(board.roster.profiles[unit].blocks - self.blocks[unit]) + u32::from(self.rallied[unit])
    }

    pub(crate) fn draw(&mut self, side: Side, dice: &mut Dice) -> Option<Card> {
        if self.deck.is_empty() {
            self.deck = std::mem::take(&mut self.discards);
        }
        let card = self.deck.pick(dice)?;
        self.deck.remove(card);
        self.hands[side].add(card);
        Some(card)
    }

    /// Deals a side's hand again, from itself and the deck.
    pub(crate) fn deal_again(&mut self, side: Side, dice: &mut Dice) {
        let hand = std::mem::take(&mut self.hands[side]);
        self.deck |= hand;
        hand.iter().for_each(|_| _ = self.draw(side, dice));
    }
}
