//! The random events that four sixes bring.

use super::{Referee, successes};
use crate::board::Teams;
use crate::event::{Event, Happening, Rule, Volley};
use crate::state::Shelter;
use sandtable_core::Side;
use sandtable_geometry::plane::{Point, Rect};

impl Referee<'_, '_> {
    pub(super) fn random_event(&mut self, side: Side) {
        let ground = &self.board.ground;
        let dice = &mut self.cx.dice.command[side];
        let happening = match dice.die() {
            1 => {
                let [x, y] =
                    [ground.table.size.x, ground.table.size.y].map(|length| dice.below(length as u32) as i32);
                Happening::Barrage(Point::new(x, y))
            }
            2 => Happening::Aircraft,
            3 => Happening::Fire((ground.buildings - self.state.burning).pick(dice)),
            4 => Happening::Forced,
            5 => Happening::Rain,
            _ => Happening::Heartened,
        };
        match happening {
            Happening::Aircraft => self.state.grounded_until = self.state.phase + 1,
            Happening::Fire(Some(piece)) => self.set_alight(piece),
            Happening::Rain => {
                self.state.is_raining = true;
                self.change_light();
            }
            // Force Morale never passes where it started.
            Happening::Heartened => {
                self.state.sides[side].morale =
                    (self.state.sides[side].morale + 1).min(self.board.armies[side].morale)
            }
            Happening::Barrage(_) | Happening::Fire(None) | Happening::Forced => {}
        }
        self.count(Rule::RandomEvent, true);
        self.tell(side, Event::Happened(happening));
        match happening {
            Happening::Barrage(centre) => Side::BOTH.into_iter().for_each(|side| self.shell(side, centre)),
            Happening::Forced => self.force_on(side.enemy()),
            _ => {}
        }
    }

    /// It gives no more cover.
    fn set_alight(&mut self, piece: usize) {
        self.state.burning.add(piece);
        for troops in &mut self.state.sides {
            let inside =
                troops.on_table().filter(|team| self.board.ground.piece_at(troops.at(team)) == Some(piece));
            troops.shelter(inside, Shelter::default());
        }
    }

    /// Each team under it is fired on, and pinned.
    fn shell(&mut self, side: Side, centre: Point) {
        let command = &self.board.command;
        let troops = &self.state.sides[side];
        let square = Rect::around(centre, Point::new(1, 1).scaled(command.barrage_across.0, 2));
        let teams = (troops.on_table() - self.board.armies[side].vehicles)
            .filter(|team| square.holds(troops.at(team)));
        let needs = self.board.fire.effective.of(self.board.armies[side].quality).0;
        let volley = Volley { dice: [0, command.barrage_dice.0], explosive: true, mortar: true };
        for team in teams {
            if self.state.sides[side].on_table().has(team) {
                let hits = successes(&mut self.cx.dice.fire[side.enemy()], command.barrage_dice.0, needs);
                self.tell(side, Event::Blast { team, hits, is_shelling: true });
                self.share_hits(side, team, hits, Some(volley));
            }
        }
        let standing: Teams = (teams & self.state.sides[side].on_table()) - self.state.sides[side].pinned;
        if standing.any() {
            self.pin(side, standing);
        }
    }

    /// The first section of its reserve comes on at its first open point, if it is awake and has both.
    fn force_on(&mut self, side: Side) {
        let view = self.view(side);
        let section =
            (view.ours().reserve - view.army().vehicles).first().filter(|_| !self.state.sleeps(side));
        let point =
            view.open_points().iter().map(|point| view.ours().points[point]).find(|&at| {
                view.at_grips(at).is_empty() && section.is_some_and(|team| view.has_room(team, at))
            });
        if let Some((team, at)) = section.zip(point) {
            self.bring_on(side, view.mates(team), at, None);
        }
    }
}
