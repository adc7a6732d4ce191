//! Anti-tank fire, and what it does to a vehicle.

use super::{Referee, successes};
use crate::board::{Team, Teams};
use crate::event::{Cause, Event, Manner, Rule, Setback, Wound};
use crate::spec::{Effect, INCH};
use crate::state::Damage;
use sandtable_core::Side;
use sandtable_geometry::plane::Point;

impl Referee<'_, '_> {
    /// The best weapon of `teams` takes the shot.
    pub(super) fn fire_at_vehicle(&mut self, side: Side, teams: Teams, target: Team, manner: Manner) {
        let roll = self.cx.dice.fire[side].two_dice();
        let view = self.view(side);
        let chart = &self.board.armour;
        let Some((team, dice)) = teams.best(|team| view.piercing(team, target, manner).into()) else {
            return;
        };
        let firer = &view.ours().teams[team];
        let mark = &view.theirs().teams[target];
        let hindrances = [
            manner == Manner::Moving,
            firer.damage.contains(Damage::SIGHTS),
            view.is_under_covering_fire(team),
        ];
        let penalty = i32::from(firer.shock) + hindrances.map(i32::from).iter().sum::<i32>();
        let needs = (chart.hit_on.of(mark.cover).0 + penalty).min(13) as i8;
        let step = view.ours().at(team) - view.theirs().at(target);
        let facing = Point::from(view.theirs().bearings[target].facing);
        let face = if facing.faces(step) {
            chart.front
        } else if facing.faces(step.scaled(-1, 1)) {
            chart.rear
        } else {
            chart.side
        };
        self.engage(side, Teams::only(team));
        self.count(Rule::AntiTank, true);
        self.tell(side, Event::AimedAtArmour { team, target, manner, roll, needs });
        if roll as i8 >= needs {
            self.pierce(side.enemy(), target, dice as u8, face.0);
        }
    }

    /// Strikes less saves choose the row of the damage chart.
    pub(super) fn pierce(&mut self, side: Side, team: Team, dice: u8, needs: u8) {
        let chart = &self.board.armour;
        let army = &self.board.armies[side];
        let stream = &mut self.cx.dice.fire[side.enemy()];
        let strikes = successes(stream, dice, needs);
        let saves = successes(stream, army.teams[team].armour, chart.saves_on.0);
        self.tell(side, Event::Pierced { target: team, dice, needs, strikes, saves });
        if strikes == 0 || strikes < saves {
            return;
        }
        let row = chart.damage.at((strikes - saves).into());
        let roll = self.cx.dice.fire[side.enemy()].die();
        let effect = row.effect[roll];
        self.state.sides[side].teams[team].damage |= match effect {
            Effect::Halts => Damage::HALTED,
            Effect::GunnerOut => Damage::SILENCED,
            Effect::CrewOut => Damage::HALTED | Damage::SILENCED,
            Effect::Engine => Damage::ENGINE,
            Effect::Sights => Damage::SIGHTS,
            Effect::Immobilised => Damage::IMMOBILE,
            Effect::MachineGun => Damage::NO_MACHINE_GUN,
            Effect::MainGun => Damage::NO_GUN,
            _ => Damage::empty(),
        };
        self.count(Rule::VehicleDamage, effect != Effect::Nothing);
        self.tell(side, Event::Damaged { team, roll, effect });
        self.add_shock(side, Teams::only(team), row.shock[roll].0);
        let state = self.state.sides[side].teams[team];
        match effect {
            Effect::KnockedOut | Effect::Explodes => {
                return self.knock_out(side, team, effect == Effect::Explodes);
            }
            Effect::Commander => state
                .leaders
                .iter()
                .for_each(|leader| self.wound(side, leader, 0, Wound::Light, Cause::AntiTank)),
            Effect::Reverses if !state.damage.contains(Damage::IMMOBILE) => {
                let roll = self.roll_to_move(side, 1);
                self.retreat(side, Teams::only(team), roll, i32::from(roll[0]) * INCH);
            }
            _ => {}
        }
        if state.shock > chart.nerve.of(army.quality).0 {
            self.count(Rule::BailOut, true);
            self.remove(side, team, Cause::Rout);
            self.setback(side, Setback::SupportRouts);
        }
    }

    /// One that blows up throws a die of hits at the nearest men of each side.
    fn knock_out(&mut self, side: Side, team: Team, explodes: bool) {
        let at = self.state.sides[side].at(team);
        self.lose_men(side, team, 1, Cause::AntiTank);
        for victims in Side::BOTH.into_iter().filter(|_| explodes) {
            // An ambusher, who is still of the reserve, has kept his head down.
            let troops = &self.state.sides[victims];
            let men = Teams::ALL - self.board.armies[victims].vehicles - troops.reserve;
            let near = troops.places.within(self.board.command.together.0, at, men);
            if let Some(nearest) = troops.places.nearest(at, near) {
                let hits = self.cx.dice.fire[side.enemy()].die();
                self.blast(victims, nearest, hits);
            }
        }
    }
}
