//! Checks a game from its events alone. It keeps its own account of the table, and asks the rules nothing.

use crate::board::{BOTTOM, Board, Command, Profile, TOP};
use crate::describe::level_of;
use crate::event::{Blow, Cause, Event, FLAG, Faces, HELMET, Happening, SWORDS};
use crate::hex::{Hex, Hexes};
use crate::orders::{Attack, Cards, Passage, Piece, Pieces};
use crate::spec::{Arm, Effect, GoalKind};
use crate::state::Ending;
use sandtable_core::{Check, Observer, Outcome, Side, ensure};

pub(crate) struct Auditor<'a> {
    board: &'a Board,
    breach: Check,
    at: [Hex; 64],
    blocks: [u8; 64],
    hands: [Cards; 2],
    limits: [u8; 2],
    turn: u16,
    has_started: bool,
    command: Command,
    ordered: Pieces,
    /// By piece, in this turn.
    moves: [u8; 64],
    battles: [u8; 64],
    /// By piece: the hits, flags and hexes of retreat that are still to be paid. A leader's hits kill him.
    hits: [u8; 64],
    flags: [u8; 64],
    owed: [u8; 64],
    scored: [u8; 64],
    banners: [i32; 2],
    lost: [u32; 2],
    ending: Option<Ending>,
}

impl<'a> Auditor<'a> {
    pub(crate) fn new(board: &'a Board) -> Auditor<'a> {
        Auditor {
            board,
            breach: Ok(()),
            at: [Hex::OFF; 64],
            blocks: [0; 64],
            hands: Default::default(),
            limits: [0; 2],
            turn: 0,
            has_started: false,
            command: Command::default(),
            ordered: Pieces::NONE,
            moves: [0; 64],
            battles: [0; 64],
            hits: [0; 64],
            flags: [0; 64],
            owed: [0; 64],
            scored: [0; 64],
            banners: [0; 2],
            lost: [0; 2],
            ending: None,
        }
    }

    fn profile(&self, piece: Piece) -> &'a Profile {
        &self.board.roster.profiles[piece]
    }

    fn on(&self, hexes: Hexes) -> Pieces {
        self.board.roster.all().filter(|piece| (hexes & Hexes::BOARD).has(self.at[piece]))
    }

    fn leader_of(&self, unit: Piece) -> Option<Piece> {
        (self.on(self.at[unit].only()) & self.board.roster.leaders).without(unit).first()
    }

    fn has_won(&self, side: Side) -> bool {
        self.banners[side] >= self.board.armies[side].banners.into()
    }

    /// Before each new action.
    fn is_settled(&self) -> Check {
        ensure(self.hits == [0; 64], "a hit was not taken")?;
        ensure(!self.has_won(TOP) && !self.has_won(BOTTOM), "play went on after a side had its banners")
    }

    fn check_orders(&mut self, pieces: Pieces) -> Check {
        let side = self.board.side_in(self.turn);
        let Command { effect, sections, class, most, .. } = self.command;
        let roster = &self.board.roster;
        self.ordered = pieces;
        let (open, limit) = match effect {
            Effect::Sections => (self.on(self.command.zone()), sections.iter().sum()),
            Effect::Troops | Effect::MoveFireMove => {
                (class.map_or(roster.units, |class| roster.by_class[class as usize]), self.limits[side])
            }
            Effect::Line | Effect::DoubleTime => (roster.foot, u8::MAX),
            Effect::Charge => (roster.units - roster.foot, self.limits[side]),
            Effect::Volleys => (roster.missiles, u8::MAX),
            Effect::Mounted | Effect::Rally => (roster.all(), self.limits[side]),
            Effect::AnyOne => (roster.units, 1),
            Effect::Counter | Effect::FirstStrike => (Pieces::NONE, 0),
            Effect::Leadership | Effect::Clash | Effect::Spartacus => (roster.all(), u8::MAX),
        };
        ensure(
            pieces.is_within(open & roster.of[side] & self.on(Hexes::BOARD)),
            "the card cannot order that piece",
        )?;
        ensure(pieces.len() <= most.unwrap_or(limit).into(), "the card gives fewer orders")?;
        let hexes: Hexes = pieces.iter().map(|piece| self.at[piece]).collect();
        let is_linked = pieces.first().is_none_or(|first| self.at[first].only().linked(hexes) == hexes);
        ensure(
            is_linked || !matches!(effect, Effect::Line | Effect::DoubleTime | Effect::Leadership),
            "the group is not linked",
        )
    }

    fn check_move(&mut self, piece: Piece, from: Hex, to: Hex, passage: Passage) -> Check {
        let profile = self.profile(piece);
        let leader = self.leader_of(piece);
        let distance = if to == Hex::OFF { 1 } else { from.distance(to) };
        let is_back =
            to == Hex::OFF || from.rows_behind(profile.side) == to.rows_behind(profile.side) + distance;
        let effect = self.command.effect;
        ensure(self.at[piece] == from, "a piece moved from where it was not")?;
        match passage {
            Passage::Ordered => {
                self.is_settled()?;
                self.moves[piece] += 1;
                let twice = effect == Effect::MoveFireMove;
                ensure(
                    self.ordered.has(piece) && self.moves[piece] <= 1 + u8::from(twice),
                    "a piece moved with no order",
                )?;
                ensure(twice || self.battles == [0; 64], "a move followed a battle")?;
                let led = leader.map_or(0, |leader| self.profile(leader).leads_foot);
                let own = profile.moves.max(profile.march).max(profile.charge).max(led);
                let most = match effect {
                    Effect::Clash | Effect::Volleys => 0,
                    Effect::Line => own.min(self.command.moves),
                    Effect::DoubleTime if !profile.is_machine => {
                        self.command.moves + u8::from(profile.charge > 0)
                    }
                    _ => own.max(self.command.moves),
                };
                ensure(distance <= most && !profile.is_fixed, "a move was too long")?;
            }
            Passage::Retreat => {
                ensure(is_back && distance <= self.owed[piece], "a retreat was not back, or was not owed")?;
                self.owed[piece] -= distance;
            }
            Passage::Evade => ensure(
                is_back && distance <= 2 + u8::from(profile.is_leader()),
                "an evade was not back, or too long",
            )?,
            _ => ensure(
                distance == 1 && self.battles[piece] > 0 && !profile.is_machine,
                "an advance was not earned",
            )?,
        }
        leader.into_iter().chain([piece]).for_each(|moved| self.at[moved] = to);
        let there = self.on(to.only());
        let roster = &self.board.roster;
        let is_crowded = (there & roster.units).has_several() || (there & roster.leaders).has_several();
        ensure(!is_crowded && there.is_within(roster.of[profile.side]), "a hex was taken")?;
        ensure(to == Hex::OFF || self.board.map.passable.has(to), "a piece entered impassable terrain")
    }

    /// Who may roll, and the most dice that he may have.
    fn check_roller(&mut self, Attack { unit, target }: Attack, blow: Blow, dice: u8) -> Check {
        let [own, other] = [unit, target].map(|piece| self.profile(piece));
        let distance = self.at[unit].distance(self.at[target]);
        if matches!(blow, Blow::Fire | Blow::Attack) {
            self.is_settled()?;
            self.battles[unit] += 1;
            let most = 1 + u8::from(self.command.effect == Effect::Volleys);
            ensure(self.ordered.has(unit) && self.battles[unit] <= most, "a unit battled with no order")?;
        }
        let close = if own.arm == Arm::Elephant && !other.is_leader() {
            other.elephant_dice
        } else {
            own.dice.max(own.reply_dice)
        };
        let close = close
            + u8::from(own.can_be_fresh)
            + self.leader_of(unit).map_or(0, |leader| self.profile(leader).bonus_dice);
        let (reach, most) = match blow {
            Blow::Fire => (2..=own.range, own.fire[usize::from(self.moves[unit] > 0)] + self.command.dice),
            Blow::Attack | Blow::Bonus => (1..=1, close + self.command.dice),
            Blow::BattleBack | Blow::FirstStrike => (1..=1, close),
            Blow::Rampage => (1..=1, self.board.rampage_dice),
            Blow::Escape => (1..=2, close),
        };
        ensure(
            reach.contains(&distance) && (own.side != other.side || blow == Blow::Rampage),
            "a target was out of reach",
        )?;
        ensure(dice <= most, "a unit rolled too many dice")
    }

    fn check_hits(
        &mut self,
        Attack { unit, target }: Attack,
        is_close: bool,
        faces: Faces,
        hits: u8,
    ) -> Check {
        let [own, other] = [unit, target].map(|piece| self.profile(piece));
        let class = faces[if other.is_leader() { HELMET } else { other.class as usize }];
        let is_led = own.arm != Arm::Elephant
            && self
                .on(self.at[unit].around() | self.at[unit].only())
                .meets(self.board.roster.leaders & self.board.roster.of[own.side]);
        let mut possible = class..=class;
        if is_close && !other.is_leader() {
            let spared = u8::from(other.arm == Arm::Elephant && own.has_horses());
            let sure =
                class.saturating_sub(spared) + if is_led || own.helmets_hit { faces[HELMET] } else { 0 };
            let swords = if own.swords && other.arm != Arm::Elephant {
                faces[SWORDS].saturating_sub(other.ignores_swords)
            } else {
                0
            };
            // A camp and a rampart may each stop one more.
            possible = sure + swords.saturating_sub(2)..=sure + swords;
        }
        self.hits[target] = hits;
        ensure(possible.contains(&hits), "the hits are not those of the dice")
    }

    fn check_loss(&mut self, unit: Piece, blocks: u8, cause: Cause) -> Check {
        let due = match cause {
            Cause::BlockedRetreat => self.owed[unit],
            Cause::Elephants if self.hits[unit] == 0 => self.trampled(unit),
            _ => std::mem::take(&mut self.hits[unit]),
        };
        ensure(blocks == due.min(self.blocks[unit]) && blocks > 0, "a loss was not due")?;
        self.blocks[unit] -= blocks;
        let side = self.profile(unit).side;
        self.lost[side] += u32::from(blocks);
        Ok(())
    }

    /// The hexes that are owed by elephants whose retreat a piece blocks.
    fn trampled(&self, piece: Piece) -> u8 {
        let is_blocked = |&unit: &Piece| {
            self.profile(unit).arm == Arm::Elephant
                && self.at[unit].back(self.profile(unit).side).has(self.at[piece])
        };
        self.on(self.at[piece].around())
            .iter()
            .filter(is_blocked)
            .map(|unit| self.owed[unit])
            .max()
            .unwrap_or(0)
    }

    /// Whether a leader has no hex to end in, within so many steps back.
    fn is_cornered(&self, hex: Hex, side: Side, steps: u8) -> bool {
        let roster = &self.board.roster;
        let is_taken = |next: Hex| self.on(next.only()).meets(roster.leaders | roster.of[side.enemy()]);
        let behind = hex.back(side) & self.board.map.passable;
        steps == 0
            || hex.rows_behind(side) > 0
                && behind.iter().all(|next| is_taken(next) && self.is_cornered(next, side, steps - 1))
    }

    fn check_fall(&mut self, piece: Piece) -> Check {
        let profile = self.profile(piece);
        let is_hit = std::mem::take(&mut self.hits[piece]) > 0;
        let here = self.at[piece];
        let is_alone = self.on(here.only()) == Pieces::only(piece);
        let is_due =
            is_hit || is_alone && (self.trampled(piece) > 0 || self.is_cornered(here, profile.side, 3));
        ensure(
            if profile.is_leader() { is_due } else { self.blocks[piece] == 0 },
            "a piece fell for no cause",
        )?;
        self.at[piece] = Hex::OFF;
        self.banners[profile.side.enemy()] += 1;
        Ok(())
    }

    fn check_goal(&mut self, at: usize, times: u8) -> Check {
        let goal = &self.board.goals[at];
        let there = self.on(goal.hexes) & self.board.roster.units;
        let own = (there & self.board.roster.of[goal.side]).len();
        let before = std::mem::replace(&mut self.scored[at], times);
        self.banners[goal.side] += i32::from(goal.banners) * (i32::from(times) - i32::from(before));
        let is_due = match goal.kind {
            GoalKind::Capture => before == 0 && times == 1 && own > 0,
            GoalKind::Exit => {
                times == before + 1 && self.ordered.iter().any(|unit| self.at[unit] == Hex::OFF)
            }
            GoalKind::Hold => times == 0 || own > 0,
            GoalKind::Majority => (times == 1) == (2 * own > there.len()),
        };
        ensure(is_due || !self.has_started, "a goal was not met")
    }

    fn check(&mut self, happening: Happening) -> Check {
        let side = self.board.side_in(self.turn);
        ensure(self.ending.is_none(), "something happened after the end")?;
        match happening {
            Happening::SetUp { turn, command } => (self.turn, self.limits) = (turn, command),
            Happening::Placed { piece, hex, blocks, lost, left } => {
                let profile = self.profile(piece);
                self.at[piece] = hex;
                self.blocks[piece] = blocks;
                self.lost[profile.side] += lost;
                self.banners[profile.side.enemy()] += i32::from(hex == Hex::OFF && !left);
            }
            Happening::Turn { number, side: next } => {
                self.is_settled()?;
                self.limits[side] +=
                    u8::from(self.has_started && self.limits[side] < self.board.armies[side].most_cards);
                ensure(number == self.turn + 1 && next == side.enemy(), "the sides did not take turns")?;
                ensure(self.hands.map(|hand| hand.len() as u8) == self.limits, "a hand is not at its limit")?;
                self.turn = number;
                self.has_started = true;
                self.moves.fill(0);
                self.battles.fill(0);
            }
            Happening::Drew { side, card } => {
                ensure(!(self.hands[TOP] | self.hands[BOTTOM]).has(card), "a card was drawn twice")?;
                self.hands[side].add(card);
            }
            Happening::Played { card, copied, command } => {
                let printed = self.board.deck.faces[copied.unwrap_or(card)].command.effect;
                ensure(
                    self.hands[side].has(card) && [printed, Effect::AnyOne].contains(&command.effect),
                    "the card was not in the hand",
                )?;
                self.hands[side].remove(card);
                self.command = command;
            }
            Happening::StruckFirst { side: striker, card } => {
                ensure(
                    striker != side && (self.hands[striker] & self.board.deck.first_strikes).has(card),
                    "the card was not in the hand",
                )?;
                self.hands[striker].remove(card);
            }
            Happening::Rallied(unit) => {
                self.blocks[unit] += 1;
                ensure(
                    self.command.effect == Effect::Rally && self.blocks[unit] <= self.profile(unit).blocks,
                    "a block came back for no cause",
                )?;
            }
            Happening::Ordered(pieces) => self.check_orders(pieces)?,
            Happening::Moved { piece, from, to, passage } => self.check_move(piece, from, to, passage)?,
            Happening::Rolled { attack, blow, is_evaded, dice, faces, hits, flags } => {
                self.check_roller(attack, blow, dice)?;
                let is_plain = is_evaded || matches!(blow, Blow::Rampage | Blow::Escape);
                self.check_hits(attack, !is_plain && blow != Blow::Fire, faces, hits)?;
                let has_flags = !is_plain && !self.profile(attack.target).is_leader();
                self.flags[attack.target] = flags;
                ensure(flags == faces[FLAG] * u8::from(has_flags), "the flags are not those of the dice")?;
                ensure(
                    !is_evaded || self.profile(attack.target).evades.has(attack.unit),
                    "that unit cannot evade this one",
                )?;
            }
            Happening::Tested { piece, faces, .. } if self.profile(piece).is_leader() => {
                self.hits[piece] = (faces[HELMET] == faces.iter().sum::<u8>()).into();
            }
            Happening::Tested { piece, faces, .. } => {
                self.hits[piece] = faces[self.profile(piece).class as usize]
            }
            Happening::Lost { unit, blocks, cause } => self.check_loss(unit, blocks, cause)?,
            Happening::Fell(piece) => self.check_fall(piece)?,
            Happening::Abandoned(unit) => self.at[unit] = Hex::OFF,
            Happening::Flagged { unit, ignored, hexes } => {
                let taken = std::mem::take(&mut self.flags[unit]).saturating_sub(ignored);
                let each = self.profile(unit).retreat;
                self.owed.fill(0);
                self.owed[unit] = hexes;
                ensure(
                    [each, each + 1].map(|each| each.saturating_mul(taken)).contains(&hexes),
                    "the retreat is not that of the flags",
                )?;
            }
            Happening::Scored { goal, times } => self.check_goal(goal, times)?,
            Happening::Ended(ending) => self.ending = Some(ending),
            Happening::CardDice(_) | Happening::Refused { .. } => {}
        }
        Ok(())
    }
}

impl Observer<Event> for Auditor<'_> {
    fn notice(&mut self, event: &Event) {
        if self.breach.is_ok() {
            self.breach = self
                .check(event.0)
                .map_err(|breach| format!("{breach}, in turn {}: {:?}", self.turn, event.0));
        }
    }

    fn verdict(&mut self, outcome: &Outcome) -> Check {
        self.breach.clone()?;
        let ending = self.ending.ok_or("the game did not end")?;
        let is_due = match ending {
            Ending::Won(side) => self.has_won(side),
            Ending::Drawn => self.has_won(TOP) && self.has_won(BOTTOM),
            Ending::Unfinished => self.turn == self.board.last_turn && self.is_settled().is_ok(),
        };
        ensure(is_due && outcome.row.level == level_of(ending), "the result is not that of the banners")?;
        ensure(
            outcome.row.vp == self.banners[TOP] - self.banners[BOTTOM],
            "the margin is not that of the events",
        )?;
        ensure(outcome.row.steps_lost == self.lost, "the losses are not those of the events")
    }
}
