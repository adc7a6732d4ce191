//! A game at the end of a turn, as a file.

use crate::Ancients;
use crate::board::{Board, TOP};
use crate::hex::{Hex, Hexes};
use crate::orders::{Card, Cards, Piece};
use crate::rules::Referee;
use crate::spec::{GoalKind, HandSize, Sides};
use crate::state::{Source, State};
use crate::view::View;
use sandtable_core::{Context, Diagnostics, Layout, Outcome, Side, find};
use sandtable_input::position::{by_unit, unlisted};
use sandtable_input::{At, Keyed, Name, Positions, Result, Within};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct PositionSpec {
    /// The cards that have been played since the last shuffle. Left out, there are none.
    discards: Vec<Name>,
    /// The card that a Counter Attack would copy. Left out, there is none.
    last_card: Option<Name>,
    /// That card's orders in each section, from west to east. Left out, they are as printed for the side that played
    /// it.
    last_sections: Option<[Within<u8, 0, 9>; 3]>,
    /// Each side's hand and Command.
    cards: Sides<Option<At<Hand>>>,
    /// What each goal has scored, by an id such as `top_capture_i1`: 1 for a hex that has been captured, or the units
    /// that have left by an exit. Left out, it is 0.
    scored: Keyed<u8>,
    /// Units and leaders, by an id that is the side, the type and the starting hex, such as `top_hi_f2`. One that is
    /// left out is as it was set up.
    units: Keyed<Line>,
}

#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
struct Hand {
    /// As many of the cards in its hand as you know. Each playout deals the rest.
    hand: Vec<Name>,
    /// Its Command. Left out, it is what the turns so far have made it.
    command: Option<HandSize>,
}

#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
struct Line {
    /// Its hex. Left out, it is the hex where it started.
    at: Option<Name>,
    /// The blocks that it has left. With 0, the unit or leader is lost. Left out, it has them all.
    steps: Option<At<u8>>,
    /// The blocks that Rally has returned to it, which still count as losses. Left out, it is 0.
    rallied: Option<u16>,
    /// Whether it has left the board alive. Left out, it has not.
    left: Option<bool>,
}

/// Builds the state that a file describes.
struct Reading<'a> {
    board: &'a Board,
    state: State,
}

impl Reading<'_> {
    fn copies(&self, name: &Name) -> Result<Cards> {
        let faces = &self.board.deck.faces;
        Ok(faces[name.among("card", faces.iter().map(|face| &face.id))?].copies)
    }

    fn take_cards(&mut self, names: &[Name]) -> Result<Cards> {
        let take = |name: &Name| {
            let card = (self.copies(name)? & self.state.deck).first();
            let card = card.ok_or_else(|| name.place.error("the deck has no more copies of this card"))?;
            self.state.deck.remove(card);
            Ok(card)
        };
        Ok(Diagnostics::gather(names.iter().map(take))?.into_iter().collect())
    }

    fn deal(&mut self, side: Side, stated: Option<At<Hand>>) -> Result<()> {
        let army = &self.board.armies[side];
        let stated = stated.unwrap_or_default();
        let turns = self.board.turns_of(side, self.state.number);
        let grown = (u16::from(army.cards) + turns).min(army.most_cards.into()) as u8;
        let command = stated.command.map_or(grown, |command| command.0);
        let (least, most) = (army.cards, army.most_cards);
        stated.place.require(
            (least..=most).contains(&command),
            format!("this side's Command is from {least} to {most}"),
        )?;
        stated.place.require(
            stated.hand.len() <= command.into(),
            format!("this hand holds at most {command} cards"),
        )?;
        self.state.command[side] = command;
        self.state.hands[side] = self.take_cards(&stated.hand)?;
        Ok(())
    }

    fn recall(&mut self, name: &Name, sections: Option<[u8; 3]>) -> Result<()> {
        let card = self.copies(name)?.lead();
        let mut printed = self.board.deck.faces[card].command.sections;
        if self.board.side_in(self.state.number) == TOP {
            printed.reverse();
        }
        self.state.last = Some((card, sections.unwrap_or(printed)));
        Ok(())
    }

    fn place(&mut self, piece: Piece, line: &At<Line>) -> Result<()> {
        let profile = &self.board.roster.profiles[piece];
        let steps = line.steps.as_ref().map(|steps| steps.within(0, profile.blocks.max(1))).transpose()?;
        self.state.blocks[piece] = steps.unwrap_or(profile.blocks).min(profile.blocks);
        self.state.rallied[piece] = line.rallied.filter(|_| !profile.is_leader()).unwrap_or(0);
        let has_left = line.left == Some(true);
        if steps == Some(0) || has_left {
            line.place.require(
                line.at.is_none() && !(has_left && steps == Some(0)),
                "a piece is on a hex, or is lost, or has left",
            )?;
            let source = if profile.is_leader() { Source::Leaders } else { Source::Units };
            self.state.banners[profile.side.enemy()][source as usize] += u16::from(!has_left);
            self.state.gone |= crate::Pieces::only(piece).when(has_left);
            return Ok(());
        }
        let hex = line.at.as_ref().map_or(Ok(profile.start), Hex::read)?;
        let view = View { board: self.board, state: &self.state, side: profile.side };
        let alike = if profile.is_leader() { self.state.leaders } else { self.state.units };
        let barred = view.still(self.board.map.barred_to_machines).when(profile.is_machine);
        let open =
            self.board.map.passable - barred - view.occupied(profile.side.enemy()) - alike[profile.side];
        let id = &self.board.roster.ids[piece];
        line.place
            .require(open.has(hex), format!("`{id}` cannot stand on {hex}, which is taken or impassable"))?;
        self.state.put(self.board, piece, hex);
        Ok(())
    }

    fn score(&mut self, id: &str, times: &At<u8>) -> Result<()> {
        let goals = &self.board.goals;
        let at =
            find("goal", id, goals.iter().map(|goal| &goal.id)).map_err(|error| error.or_at(&times.place))?;
        let goal = &goals[at];
        let is_kept = matches!(goal.kind, GoalKind::Capture | GoalKind::Exit);
        times.place.require(is_kept, "this goal follows from where the units stand")?;
        self.state.scored[at] = times.within(0, goal.most_times(&self.board.roster))?;
        self.state.clear(goal.hexes.when(goal.clears && times.value > 0));
        Ok(())
    }

    fn check_score(&self, turn: &At<u16>, side: Side) -> Result<()> {
        let view = View { board: self.board, state: &self.state, side };
        let goals = self.board.goals.iter().zip(self.state.scored).filter(|(goal, _)| goal.side == side);
        let exits: u32 = goals
            .clone()
            .filter(|(goal, _)| goal.kind == GoalKind::Exit)
            .map(|(_, times)| u32::from(times))
            .sum();
        let left = self.state.gone & self.board.roster.of[side] & self.board.roster.units;
        turn.place.require(exits <= left.len(), "more units have scored by exits than have `left`")?;
        let rallied: u32 =
            self.board.roster.of[side].iter().map(|unit| u32::from(self.state.rallied[unit])).sum();
        turn.place.require(
            rallied <= self.board.most_rallied(side, turn.value),
            "so many blocks cannot have been rallied by this turn",
        )?;
        let banners = goals.map(|(goal, times)| match goal.kind {
            GoalKind::Capture | GoalKind::Exit => u16::from(goal.banners) * u16::from(times),
            GoalKind::Majority if turn.value == 0 => 0,
            _ => u16::from(goal.banners) * u16::from(view.is_met(goal, Hexes::NONE)),
        });
        let cause = format!("the {} side has its banners, so the game is over", self.board.armies[side].name);
        turn.place.require(banners.sum::<u16>() < view.banners_needed(side), cause)
    }
}

impl Positions for Ancients {
    type PositionSpec = PositionSpec;
    type Position = State;

    fn write_position(board: &Board, _: &Layout, state: &State, _: &Outcome) -> PositionSpec {
        let name = |card: Card| Name::from(board.deck.faces[card].id.clone());
        let hand = |side: Side| {
            Some(
                Hand {
                    hand: state.hands[side].iter().map(name).collect(),
                    command: Some(Within(state.command[side])),
                }
                .into(),
            )
        };
        let line = |piece: Piece| {
            let is_lost = !(state.on_board | state.gone).has(piece);
            let at = state.on_board.has(piece).then(|| state.at[piece].to_string().into());
            let steps = (is_lost || board.roster.units.has(piece)).then(|| state.blocks[piece].into());
            (
                board.roster.ids[piece].clone(),
                Line {
                    at,
                    steps,
                    rallied: Some(state.rallied[piece]).filter(|&blocks| blocks > 0),
                    left: state.gone.has(piece).then_some(true),
                }
                .into(),
            )
        };
        let kept = board
            .goals
            .iter()
            .zip(state.scored)
            .filter(|(goal, _)| matches!(goal.kind, GoalKind::Capture | GoalKind::Exit));
        let [top, bottom] = Side::BOTH.map(hand);
        PositionSpec {
            discards: state.discards.iter().map(name).collect(),
            last_card: state.last.map(|(card, _)| name(card)),
            last_sections: state
                .last
                .map(|(_, sections)| sections.map(Within))
                .filter(|&sections| sections != [Within(0); 3]),
            cards: Sides { top, bottom },
            scored: kept.map(|(goal, times)| (goal.id.clone(), times.into())).collect(),
            units: board.roster.all().iter().map(line).collect(),
        }
    }

    fn check_position(
        board: &Board,
        layout: &Layout,
        turn: &At<u16>,
        spec: PositionSpec,
        faults: &mut Diagnostics,
    ) -> Option<State> {
        let mut reading = Reading { board, state: State { number: turn.value, ..State::new(board) } };
        faults.keep(reading.deal(TOP, spec.cards.top));
        faults.keep(reading.deal(TOP.enemy(), spec.cards.bottom));
        reading.state.discards = faults.keep(reading.take_cards(&spec.discards)).unwrap_or_default();
        let sections = spec.last_sections.map(|sections| sections.map(|orders| orders.0));
        faults.keep_all(spec.last_card.iter().map(|name| reading.recall(name, sections)));
        faults.keep_all(spec.scored.iter().map(|(id, times)| reading.score(id, times)));
        let lines = by_unit(layout, spec.units, faults);
        let missing = (0..lines.len()).filter(|&at| lines[at].is_none() && turn.value > 0);
        faults.warn_of(unlisted(layout, turn, missing));
        let afresh = At { value: Line::default(), place: turn.place.clone() };
        let placed = board
            .roster
            .all()
            .iter()
            .zip(&lines)
            .map(|(piece, line)| reading.place(piece, line.as_ref().unwrap_or(&afresh)));
        faults.keep_all(placed)?;
        faults.keep_all(Side::BOTH.map(|side| reading.check_score(turn, side)))?;
        faults.faults().is_empty().then_some(reading.state)
    }

    fn take_up<'a>(board: &'a Board, position: &State, state: &mut State, cx: &mut Context<'a, Ancients>) {
        *state = *position;
        Referee::new(board, state, cx).take_up();
        for unit in board.roster.units {
            let profile = &board.roster.profiles[unit];
            let lost = state.lost(board, unit);
            cx.outcome.lose_earlier(profile.side, profile.formation.into(), unit.0.into(), lost);
        }
    }
}
