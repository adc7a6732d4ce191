//! Fire and close combat.

use super::{Fighter, Played, Referee, Roll};
use crate::board::Command;
use crate::event::{Blow, Cause, HELMET, Happening, Rule, SWORDS};
use crate::hex::{Hex, Hexes};
use crate::orders::{Attack, Piece, Pieces, Response};
use crate::spec::Effect;
use crate::view::View;
use sandtable_core::Side;

impl Command {
    pub(crate) fn allows_fire(self) -> bool {
        !matches!(self.effect, Effect::Clash | Effect::DoubleTime | Effect::Charge)
    }

    pub(crate) fn allows_close_combat(self) -> bool {
        !matches!(self.effect, Effect::Volleys | Effect::MoveFireMove)
    }
}

impl View<'_> {
    /// The ordered units that may still battle.
    pub fn ready(self) -> Pieces {
        self.state.turn.may_battle & self.state.on_board
    }

    /// The enemy within the range of a unit that has moved so far to a hex, if it may fire at all.
    pub(crate) fn in_range(self, unit: Piece, hex: Hex, moved: u8, command: Command) -> Hexes {
        let profile = self.profile(unit);
        let enemy = profile.side.enemy();
        let is_free = !hex.around().meets(self.state.units[enemy]);
        let may_fire = is_free && moved <= profile.fire_moves && command.allows_fire();
        (self.occupied(enemy) & (hex.near(profile.range) - hex.around())).when(may_fire)
    }

    /// What one of those can attack or fire at.
    pub fn targets(self, unit: Piece) -> Pieces {
        let turn = &self.state.turn;
        let here = self.hex(unit);
        if !here.near(self.profile(unit).range.max(1)).meets(self.occupied(self.profile(unit).side.enemy())) {
            return Pieces::NONE;
        }
        let moved = turn.moved[unit];
        let has_dice =
            |hex| self.fire_dice(unit, moved, self.terrain(here), self.terrain(hex), turn.command) > 0;
        let far = self
            .in_range(unit, here, moved, turn.command)
            .iter()
            .filter(|&hex| has_dice(hex) && self.sees(here, here, hex));
        self.neighbours(unit).when(turn.command.allows_close_combat())
            | far.filter_map(|hex| self.piece_at(hex)).collect()
    }

    /// The enemy's units and lone leaders beside a unit.
    pub fn neighbours(self, unit: Piece) -> Pieces {
        let hexes = self.hex(unit).around() & self.occupied(self.profile(unit).side.enemy());
        hexes.iter().filter_map(|hex| self.piece_at(hex)).collect()
    }

    /// A unit that has charged, and so must attack before the turn ends.
    pub fn owing_an_attack(self) -> Option<Piece> {
        (self.state.turn.charging & self.ready()).iter().find(|&unit| self.targets(unit).any())
    }

    /// Whether the target of a close combat may answer so.
    pub fn can_respond(self, Attack { unit, target }: Attack, response: Response) -> bool {
        let profile = self.profile(target);
        match response {
            Response::Stand => true,
            Response::Evade => {
                profile.evades.has(unit)
                    && !profile.is_fixed
                    && self.hex(target).back(profile.side).meets(self.open_to(target))
            }
            Response::FirstStrike => {
                profile.side == self.side && self.hand().meets(self.board.deck.first_strikes)
            }
        }
    }
}

impl Referee<'_, '_> {
    pub(super) fn fight_battles(&mut self) -> Played {
        while self.view().ready().any()
            && let Some(attack) = self.choose_battle()
        {
            let Attack { unit, target } = attack;
            let turn = &mut self.state.turn;
            let earlier = turn.reloading.take();
            turn.may_battle -= earlier.into_iter().collect();
            if turn.command.effect == Effect::Volleys && earlier != Some(unit) {
                turn.reloading = Some(unit);
            } else {
                turn.may_battle.remove(unit);
            }
            if self.state.at[unit].around().has(self.state.at[target]) {
                self.attack_with_momentum(attack)?;
            } else {
                self.fire(attack)?;
            }
        }
        Ok(())
    }

    /// An illegal answer ends the battles, unless an attack is owed.
    fn choose_battle(&mut self) -> Option<Attack> {
        let side = self.state.turn.side;
        let chosen = self.ask(side, |policy, view, dice| policy.next_battle(view, dice));
        let view = self.view();
        let is_legal = |&Attack { unit, target }: &Attack| {
            unit.0.max(target.0) < 64 && view.ready().has(unit) && view.targets(unit).has(target)
        };
        if let Some(attack) = chosen.filter(is_legal) {
            return Some(attack);
        }
        let owed = view.owing_an_attack().map(|unit| Attack { unit, target: view.targets(unit).lead() });
        self.allows(side, chosen.is_none() && owed.is_none(), "battle");
        owed
    }

    fn fire(&mut self, Attack { unit, target }: Attack) -> Played {
        let view = self.view();
        let turn = &self.state.turn;
        let [firer, target] = [unit, target].map(|piece| view.fighter(piece));
        let dice = view.fire_dice(unit, turn.moved[unit], firer.terrain, target.terrain, turn.command);
        let roll = view.fire_roll(dice, target.piece);
        self.count(Rule::Fire, true);
        self.strike(&firer, &target, Blow::Fire, roll)
    }

    /// Says whether the attacker has emptied its target's hex, and may follow up.
    pub(super) fn close_combat(&mut self, attack: Attack, blow: Blow) -> Played<bool> {
        let [attacker, defender] = [attack.unit, attack.target].map(|piece| self.view().fighter(piece));
        let is_unit = !self.profile(attack.target).is_leader();
        let response = if is_unit { self.choose_response(attack) } else { Response::Stand };
        let stands = |referee: &Self, fighter: &Fighter| referee.state.at[fighter.piece] == fighter.hex;
        self.has_struck_first = response == Response::FirstStrike;
        if self.has_struck_first {
            self.play_first_strike(self.state.turn.side.enemy());
            self.swing(&defender, &attacker, Blow::FirstStrike, false)?;
            if !stands(self, &attacker) || !stands(self, &defender) {
                return Ok(false);
            }
        }
        self.swing(&attacker, &defender, blow, response == Response::Evade)?;
        if response == Response::Evade {
            return self.evade(attack.target).map(|()| false);
        } else if !is_unit || !stands(self, &attacker) {
            return Ok(false);
        } else if !stands(self, &defender) {
            return Ok(true);
        }
        if response == Response::Stand {
            self.count(Rule::BattleBack, true);
            self.swing(&defender, &attacker, Blow::BattleBack, false)?;
        }
        Ok(false)
    }

    fn choose_response(&mut self, attack: Attack) -> Response {
        let side = self.state.turn.side.enemy();
        let can = |referee: &Self, response| View { side, ..referee.view() }.can_respond(attack, response);
        if !can(self, Response::Evade) && !can(self, Response::FirstStrike) {
            return Response::Stand;
        }
        let response = self.ask(side, |policy, view, dice| policy.respond(view, attack, dice));
        if self.allows(side, can(self, response), "response") { response } else { Response::Stand }
    }

    fn play_first_strike(&mut self, side: Side) {
        let card = (self.state.hands[side] & self.board.deck.first_strikes).lead();
        self.state.hands[side].remove(card);
        self.state.discards.add(card);
        self.count(Rule::FirstStrike, true);
        self.tell(Happening::StruckFirst { side, card });
    }

    /// One side's roll in a close combat. Each unit is as fresh as it was when that started.
    fn swing(&mut self, roller: &Fighter, target: &Fighter, blow: Blow, is_evaded: bool) -> Played {
        let view = self.view();
        let [roller, target] =
            [roller, target].map(|then| Fighter { is_fresh: then.is_fresh, ..view.fighter(then.piece) });
        let roll = view.close_roll(&roller, &target, blow, self.state.turn.command);
        self.count(Rule::Fresh, roller.is_fresh && !roll.is_capped);
        self.count(Rule::BonusDice, roller.bonus_dice > 0);
        self.count(Rule::TerrainCap, roll.is_capped);
        self.strike(&roller, &target, blow, if is_evaded { roll.evaded() } else { roll })
    }

    /// A roll with all that comes of it: hits, the leader's test, and then flags.
    fn strike(&mut self, roller: &Fighter, target: &Fighter, blow: Blow, roll: Roll) -> Played {
        self.tested = Pieces::NONE;
        self.count(Rule::Fortified, roll.flags && self.view().defences(roller.hex, target, blow) > 0);
        let attack = Attack { unit: roller.piece, target: target.piece };
        let flags = self.land_hits(attack, blow, roll)?;
        if flags > 0 && self.state.on_board.has(target.piece) {
            self.take_flags(roller, target, blow, flags)?;
        }
        Ok(())
    }

    /// Rolls, and removes blocks. A lone leader dies or evades. It gives the flags.
    pub(super) fn land_hits(&mut self, attack: Attack, blow: Blow, roll: Roll) -> Played<u8> {
        let (hits, flags) = self.throw(attack, blow, roll);
        match roll.class {
            Some(_) => self.hurt(attack.target, hits, blow.cause(), Some(attack.unit))?,
            None if hits > 0 => self.fall(attack.target)?,
            None => self.leader_evades(attack.target)?,
        }
        Ok(flags)
    }

    /// The hits and the flags of a roll.
    pub(super) fn throw(&mut self, attack: Attack, blow: Blow, roll: Roll) -> (u8, u8) {
        let mut faces = self.roll(roll.dice);
        self.count(Rule::IgnoredSword, roll.swords && roll.sword_hits(faces) < faces[SWORDS]);
        let mut again = if roll.repeats { roll.sword_hits(faces) } else { 0 };
        self.count(Rule::ElephantSwords, again > 0);
        while again > 0 {
            let more = self.roll(again);
            faces = std::array::from_fn(|face| faces[face].saturating_add(more[face]));
            again = more[SWORDS];
        }
        let (hits, flags) = (roll.hits(faces), roll.flags(faces));
        let is_evaded = matches!(blow, Blow::Attack | Blow::Bonus) && roll.class.is_some() && !roll.flags;
        self.count(Rule::Helmets, roll.class.is_some() && roll.helmets && faces[HELMET] > 0);
        for fighter in self.view().leader_of(attack.unit).into_iter().chain([attack.unit]) {
            self.cx.outcome.fire(fighter.0.into());
        }
        self.tell(Happening::Rolled { attack, blow, is_evaded, dice: roll.dice, faces, hits, flags });
        (hits, flags)
    }

    /// Takes blocks from a unit, and tests its leader. A unit that did this to an enemy has the credit.
    pub(super) fn hurt(&mut self, unit: Piece, hits: u8, cause: Cause, by: Option<Piece>) -> Played {
        let blocks = hits.min(self.state.blocks[unit]);
        if blocks == 0 {
            return Ok(());
        }
        let profile = self.profile(unit);
        let leader = self.view().leader_of(unit);
        self.state.blocks[unit] -= blocks;
        let enemy = by.filter(|&by| self.board.roster.of[profile.side.enemy()].has(by));
        let outcome = &mut self.cx.outcome;
        outcome.lose(
            profile.side,
            profile.formation.into(),
            cause as usize,
            self.state.at[unit].index(),
            blocks.into(),
        );
        outcome.suffer(unit.0.into(), blocks.into());
        outcome.inflict(enemy.into_iter().map(|enemy| enemy.0.into()), blocks.into());
        self.tell(Happening::Lost { unit, blocks, cause });
        let is_eliminated = self.state.blocks[unit] == 0;
        if is_eliminated {
            self.fall(unit)?;
        }
        leader.map_or(Ok(()), |leader| self.leader_shares_loss(leader, is_eliminated))
    }
}
