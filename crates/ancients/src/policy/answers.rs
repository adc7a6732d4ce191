//! The choices in and after a combat.

use super::general::General;
use super::judge::Mark;
use crate::event::Blow;
use crate::hex::{Hex, Hexes};
use crate::orders::{Attack, Flags, Passage, Piece, Pieces, Response};
use crate::view::View;

/// Fire goes first where it is nearly as good, since it may soften a target and risks nothing.
const FIRE_FIRST: f32 = 0.3;

fn best_of<T>(weighed: impl Iterator<Item = (T, f32)>) -> Option<(T, f32)> {
    weighed.reduce(|best, other| if other.1 > best.1 { other } else { best })
}

impl General<'_> {
    /// The best battle of some units, if it is worth fighting or is owed.
    pub(super) fn choose_battle(&self, view: View, units: Pieces, blow: Blow) -> Option<Attack> {
        let judge = self.judge(view);
        let turn = &view.state.turn;
        let weigh = |unit: Piece| {
            let targets = if blow == Blow::Bonus { view.neighbours(unit) } else { view.targets(unit) };
            let own = targets.any().then(|| judge.mark(unit))?;
            let (target, worth) = best_of(targets.iter().map(|target| {
                let mark = judge.mark(target);
                let worth = if own.fighter.hex.around().has(mark.fighter.hex) {
                    judge.close_combat(&own, &mark, blow, turn.command)
                } else {
                    let dice = view.fire_dice(
                        unit,
                        turn.moved[unit],
                        own.fighter.terrain,
                        mark.fighter.terrain,
                        turn.command,
                    );
                    judge.fire(&own.fighter, &mark, dice) + FIRE_FIRST
                };
                (target, worth + self.whim(unit, mark.fighter.hex))
            }))?;
            let is_owed = blow != Blow::Bonus && turn.charging.has(unit);
            (is_owed || worth > -self.strategy.weights.reluctance).then_some((Attack { unit, target }, worth))
        };
        let second_volley = turn.reloading.filter(|&unit| units.has(unit)).and_then(weigh);
        second_volley.or_else(|| best_of(units.iter().filter_map(weigh))).map(|(attack, _)| attack)
    }

    pub(super) fn choose_response(&self, view: View, attack: Attack) -> Response {
        let judge = self.judge(view);
        let command = view.state.turn.command;
        let attacker = judge.mark(attack.unit);
        let defender = judge.mark(attack.target);
        let [standing, evading] = judge.outcomes(&attacker, &defender, Blow::Attack, command);
        let cost = |response| match response {
            Response::Stand => standing,
            Response::Evade => evading + self.whim(attack.target, attacker.fighter.hex),
            Response::FirstStrike => {
                let roll = |roller: &Mark, target: &Mark, blow| {
                    judge.harm(
                        &roller.fighter,
                        target,
                        blow,
                        view.close_roll(&roller.fighter, &target.fighter, blow, command),
                    )
                };
                let (odds, harm) = roll(&defender, &attacker, Blow::FirstStrike);
                let (later, suffered) = roll(&attacker, &defender, Blow::Attack);
                odds.stays * (suffered + (1.0 - later.stays) * self.strategy.weights.push) - harm
                    + self.strategy.weights.keep_strike
            }
        };
        let open = [Response::Stand, Response::Evade, Response::FirstStrike]
            .into_iter()
            .filter(|&response| view.can_respond(attack, response));
        best_of(open.map(|response| (response, -cost(response))))
            .map_or(Response::Stand, |(response, _)| response)
    }

    /// It ignores all that it may, unless that would keep it where it is and it is better off one flag back.
    pub(super) fn choose_flags(&mut self, view: View, flags: Flags) -> u8 {
        let way = view.way_back(flags.unit, flags.hexes);
        if flags.ignorable < flags.rolled
            || way.owed > 0
            || view.profile(flags.unit).arm == crate::spec::Arm::Elephant
        {
            return flags.ignorable;
        }
        let here = view.hex(flags.unit);
        self.look_at(view, way.ends | here.only());
        let judge = self.judge(view);
        let bearing = judge.bearing(flags.unit, Hexes::NONE);
        let mut staying =
            judge.post(&bearing, here) + self.strategy.weights.hold_ground + self.whim(flags.unit, here);
        if flags.may_reply {
            let roller = judge.mark(flags.roller);
            let roll = view.close_roll(
                &bearing.mark.fighter,
                &roller.fighter,
                Blow::BattleBack,
                view.state.turn.command,
            );
            staying += judge.harm(&bearing.mark.fighter, &roller, Blow::BattleBack, roll).1;
        }
        flags.ignorable - u8::from(way.ends.iter().any(|hex| judge.post(&bearing, hex) > staying))
    }

    pub(super) fn choose_hex(&mut self, view: View, piece: Piece, hexes: Hexes, passage: Passage) -> Hex {
        let here = view.hex(piece);
        let onward = |hex: Hex| {
            view.extra_hexes(piece, here, hex).when(passage == Passage::Advance && hex != here) | hex.only()
        };
        let all = hexes.iter().fold(Hexes::NONE, |all, hex| all | onward(hex)) & Hexes::BOARD;
        self.look_at(view, all);
        let may_attack = matches!(passage, Passage::Advance | Passage::ExtraHex);
        self.mark_enemy(
            view,
            (all.around() & view.occupied(view.side.enemy())).when(may_attack),
            Hexes::NONE,
        );
        let judge = self.judge(view);
        let bearing = (!view.profile(piece).is_leader()).then(|| judge.bearing(piece, Hexes::NONE));
        let worth = |end: Hex, attacks: bool| {
            let Some(bearing) = &bearing else {
                let survival = (0..view.gauntlet(piece, end)).fold(1.0, |chance, _| chance * 5.0 / 6.0);
                return judge.leader_post(piece, end) - (1.0 - survival) * judge.worth(piece);
            };
            let attack = || {
                self.best_attack(judge, bearing.mark, end, Blow::Bonus, view.state.turn.command).0.max(0.0)
            };
            judge.post(bearing, end)
                + if attacks && view.has_bonus_combat(&view.fighter_at(piece, end)) { attack() } else { 0.0 }
        };
        let weigh = |hex: Hex| {
            let attacks = may_attack && (hex != here || passage == Passage::ExtraHex);
            let best = onward(hex).iter().map(|end| worth(end, attacks)).fold(f32::MIN, f32::max);
            (hex, best + self.whim(piece, hex))
        };
        best_of(hexes.iter().map(weigh)).map_or(here, |(hex, _)| hex)
    }

    /// The unit that is nearest to being lost, and then the strongest.
    pub(super) fn choose_rallied(&self, view: View, units: Pieces) -> Piece {
        let need = |unit: Piece| {
            self.strategy.punch[unit] - f32::from(view.blocks(unit)) + self.whim(unit, view.hex(unit))
        };
        best_of(units.iter().map(|unit| (unit, need(unit)))).map_or(units.lead(), |(unit, _)| unit)
    }
}
