//! The cards, and the pieces that each may order.

use super::Referee;
use crate::board::{Command, TOP};
use crate::event::{HELMET, Happening, Rule};
use crate::hex::Hexes;
use crate::orders::{Card, Pieces};
use crate::spec::{Arm, Effect};
use crate::view::View;

impl View<'_> {
    /// The card that one of the hand stands for, with its sections from west to east.
    fn standing_for(self, card: Card) -> (Card, [u8; 3]) {
        let Command { effect, mut sections, .. } = self.board.deck.faces[card].command;
        if self.side == TOP {
            sections.reverse();
        }
        self.state.last.filter(|_| effect == Effect::Counter).unwrap_or((card, sections))
    }

    /// What a card would do now.
    pub(crate) fn command_of(self, card: Card) -> Command {
        let (card, sections) = self.standing_for(card);
        let command = Command { sections, ..self.board.deck.faces[card].command };
        let has_nobody = match command.effect {
            Effect::Sections | Effect::Clash | Effect::Counter | Effect::FirstStrike => false,
            Effect::Rally => !self.state.leaders[self.side].any(),
            _ => self.open_to_orders(command).is_empty(),
        };
        if has_nobody { Command::default() } else { command }
    }

    /// The pieces among which a command chooses.
    pub(crate) fn open_to_orders(self, command: Command) -> Pieces {
        let roster = &self.board.roster;
        let pieces = self.pieces(self.side);
        let units = pieces & roster.units;
        let standing_in = |pieces: Pieces, zone: Hexes| pieces.filter(|piece| zone.has(self.hex(piece)));
        match command.effect {
            Effect::Sections => standing_in(pieces, command.zone()),
            Effect::Troops | Effect::MoveFireMove => {
                command.class.map_or(units, |class| units & roster.by_class[class as usize])
            }
            Effect::Mounted if units.is_within(roster.foot) => pieces,
            Effect::Mounted => pieces - roster.foot,
            Effect::Charge => units - roster.foot,
            Effect::Leadership => units | standing_in(pieces - units, self.lone_leaders(self.side)),
            Effect::Clash => standing_in(units, self.state.units[self.side.enemy()].around()),
            Effect::Volleys => units & roster.missiles,
            Effect::DoubleTime | Effect::Line => units & roster.foot,
            Effect::Spartacus => pieces,
            Effect::AnyOne => units,
            Effect::Counter | Effect::FirstStrike | Effect::Rally => Pieces::NONE,
        }
    }

    /// The most pieces that a command orders.
    pub(crate) fn most_orders(self, command: Command) -> u8 {
        command.most.unwrap_or(match command.effect {
            Effect::Sections => command.sections.iter().sum(),
            Effect::Clash | Effect::Volleys | Effect::Line | Effect::Spartacus => u8::MAX,
            Effect::AnyOne => 1,
            _ => self.state.command[self.side],
        })
    }

    /// The pieces among which this turn's card chooses.
    pub fn orderable(self) -> Pieces {
        self.open_to_orders(self.state.turn.command)
    }

    /// Whether this turn's card can order all of some pieces. It can always order none.
    pub fn can_order(self, pieces: Pieces) -> bool {
        let command = self.state.turn.command;
        pieces.is_within(self.orderable())
            && pieces.len() <= self.most_orders(command).into()
            && self.fits(command, pieces)
    }

    /// Whether few enough pieces, each of which is open to a command, can have it together.
    pub(crate) fn fits(self, command: Command, pieces: Pieces) -> bool {
        let roster = &self.board.roster;
        let is_linked = || {
            let hexes = self.hexes_of(pieces);
            pieces.first().is_none_or(|first| self.hex(first).only().linked(hexes) == hexes)
        };
        match command.effect {
            // Hall's condition: no run of sections has more pieces that lie in it alone than it has orders.
            Effect::Sections => [0..1, 1..2, 2..3, 0..2, 1..3].into_iter().all(|run| {
                let others = (0..3).filter(|at| !run.contains(at) && command.sections[*at] > 0);
                let elsewhere = others.fold(Hexes::NONE, |hexes, at| hexes | Hexes::SECTIONS[at]);
                pieces.filter(|piece| !elsewhere.has(self.hex(piece))).len()
                    <= command.sections[run].iter().sum::<u8>().into()
            }),
            Effect::Mounted => !pieces.meets(roster.foot) || !pieces.has_several(),
            Effect::Leadership => {
                let is_anywhere =
                    self.board.rulings.inspired_unit_anywhere || self.hexes_of(pieces).meets(command.zone());
                let is_one_unit = !pieces.has_several() && pieces.meets(roster.units) && is_anywhere;
                pieces.is_empty() || is_one_unit || self.inspirers(command, pieces).any() && is_linked()
            }
            Effect::DoubleTime | Effect::Line => is_linked(),
            Effect::Spartacus => {
                let faces = self.state.turn.faces;
                let matched: u32 = (0..3)
                    .map(|class| (pieces & roster.by_class[class]).len().min(faces[class].into()))
                    .sum();
                pieces.len() - matched <= faces[HELMET].into()
            }
            _ => true,
        }
    }

    /// The hexes of the leaders among some pieces who could have given a leadership card's orders.
    fn inspirers(self, command: Command, pieces: Pieces) -> Hexes {
        self.hexes_of(pieces) & self.state.leaders[self.side] & command.zone()
    }

    /// The units to which Rally could return a block.
    pub(crate) fn open_to_rally(self) -> Pieces {
        let leaders = self.state.leaders[self.side];
        let near = leaders | leaders.around();
        self.units(self.side).filter(|unit| {
            let profile = self.profile(unit);
            near.has(self.hex(unit))
                && self.blocks(unit) < profile.blocks
                && matches!(profile.arm, Arm::Foot | Arm::Cavalry)
        })
    }

    /// Those that I Am Spartacus rolls.
    pub(crate) fn spartacus_dice(self) -> u8 {
        let extra = (self.pieces(self.side) & self.board.roster.leaders)
            .iter()
            .map(|leader| self.profile(leader).spartacus_dice);
        extra.fold(self.state.command[self.side], u8::saturating_add)
    }
}

impl Referee<'_, '_> {
    pub(super) fn choose_card(&mut self) -> Card {
        let side = self.state.turn.side;
        let hand = self.state.hands[side];
        let card = self.ask(side, |policy, view, dice| policy.card(view, dice));
        self.cx.explain(side, |policy| policy.explain());
        if self.allows(side, card.0 < 64 && hand.has(card), "card") { card } else { hand.lead() }
    }

    pub(super) fn give_orders(&mut self, card: Card) {
        let side = self.state.turn.side;
        let (meant, sections) = self.view().standing_for(card);
        let command = self.view().command_of(card);
        self.tell(Happening::Played { card, copied: (meant != card).then_some(meant), command });
        self.state.hands[side].remove(card);
        self.state.turn.played.add(card);
        self.state.turn.command = command;
        self.count(Rule::Counter, meant != card);
        let ordered = self.name_pieces(command);
        self.tell(Happening::Ordered(ordered));
        self.count_card(command.effect, ordered.any());

        let led_from = self.view().inspirers(command, ordered);
        let is_kept = command.effect == Effect::Leadership
            && self.board.rulings.counter_keeps_section
            && led_from.any();
        let kept = |at: usize| if is_kept && !led_from.meets(Hexes::SECTIONS[at]) { 0 } else { sections[at] };
        let does_nothing = matches!(command.effect, Effect::Counter | Effect::FirstStrike);
        self.state.last = (!does_nothing).then(|| (meant, [0, 1, 2].map(kept)));

        let turn = &mut self.state.turn;
        turn.ordered = ordered;
        turn.may_move = ordered.when(!matches!(command.effect, Effect::Clash | Effect::Volleys));
        turn.may_battle = ordered & self.board.roster.units;
    }

    fn name_pieces(&mut self, command: Command) -> Pieces {
        let side = self.state.turn.side;
        let open = self.view().open_to_orders(command);
        match command.effect {
            Effect::Rally => return self.rally(),
            Effect::Clash | Effect::Volleys => return open,
            Effect::Spartacus => {
                self.state.turn.faces = self.roll(self.view().spartacus_dice());
                self.tell(Happening::CardDice(self.state.turn.faces));
            }
            _ if open.is_empty() => return open,
            _ => {}
        }
        let named = self.ask(side, |policy, view, dice| policy.orders(view, dice));
        named.when(self.allows(side, self.view().can_order(named), "orders"))
    }

    /// The helmets are used last, since they serve for any class.
    fn rally(&mut self) -> Pieces {
        let side = self.state.turn.side;
        let faces = self.roll(self.state.command[side]);
        self.tell(Happening::CardDice(faces));
        let roster = &self.board.roster;
        let mut rallied = Pieces::NONE;
        for (face, kind) in roster.by_class.into_iter().enumerate().chain([(HELMET, roster.units)]) {
            for _ in 0..faces[face] {
                let open = self.view().open_to_rally() & kind;
                let Some(first) = open.first() else { break };
                let chosen = self.ask(side, |policy, view, dice| policy.rally(view, open, dice));
                let unit = if self.allows(side, chosen.0 < 64 && open.has(chosen), "rally") {
                    chosen
                } else {
                    first
                };
                self.state.blocks[unit] += 1;
                self.state.rallied[unit] += 1;
                self.tell(Happening::Rallied(unit));
                rallied.add(unit);
            }
        }
        rallied
    }

    fn count_card(&mut self, effect: Effect, has_ordered: bool) {
        let rule = match effect {
            Effect::Sections => Rule::SectionCard,
            Effect::Troops | Effect::Mounted => Rule::TroopCard,
            Effect::Leadership => Rule::Leadership,
            Effect::Clash => Rule::Clash,
            Effect::Volleys => Rule::Volleys,
            Effect::DoubleTime => Rule::DoubleTime,
            Effect::Spartacus => Rule::Spartacus,
            Effect::Line => Rule::Line,
            Effect::Charge => Rule::MountedCharge,
            Effect::MoveFireMove => Rule::MoveFireMove,
            Effect::Rally => Rule::Rally,
            Effect::AnyOne | Effect::Counter | Effect::FirstStrike => Rule::AnyOne,
        };
        self.count(rule, has_ordered);
    }
}
