//! Moves and boats.

use super::{Auditor, Boat, Whereabouts, distance};
use crate::board::{ATTACKER, Bridge, Class, DEFENDER, Teams};
use crate::event::{BoatNews, Event, Motive};
use crate::orders::{Arrival, Pace};
use crate::spec::{Going, INCH};
use sandtable_core::{Check, Side, ensure};
use sandtable_geometry::plane::{Point, Rect};

/// Where a boat is.
#[derive(Clone, Copy)]
enum Berth {
    Reserve,
    Ground,
    Team(Boat),
}

impl Berth {
    const CARRIED: Berth = Berth::Team(Boat::Carried);
    const AFLOAT: Berth = Berth::Team(Boat::Afloat);

    /// What the teams concerned have while the boat is here.
    fn held(self) -> Boat {
        if let Berth::Team(boat) = self { boat } else { Boat::None }
    }
}

impl Auditor<'_> {
    pub(super) fn check_movement(&mut self, side: Side, event: Event) -> Check {
        match event {
            Event::Moved { teams, motive, roll, path, points } => {
                self.moved(side, teams, motive, roll, &path[..points.into()])
            }
            Event::Placed { teams, arrival: Some(Arrival { with_boat: true, .. }), .. } => {
                self.pass_boat(teams, Berth::Reserve, Berth::CARRIED)
            }
            Event::Mined(teams) => {
                let at = self.at(side, teams.lead())?;
                let is_near = |field: Rect| distance(at, at.nearest_in(field)) <= INCH.into();
                ensure(self.minefields().any(is_near), "mines strike where there are none")
            }
            Event::Boat { teams, news } => match news {
                BoatNews::Left(_) => self.pass_boat(teams, Berth::Reserve, Berth::Ground),
                BoatNews::PutDown => self.pass_boat(teams, Berth::CARRIED, Berth::Ground),
                BoatNews::PickedUp => self.pass_boat(teams, Berth::Ground, Berth::CARRIED),
                BoatNews::Launched => {
                    let at = self.at(side, teams.lead())?;
                    let bank = self.bank(ATTACKER);
                    ensure(
                        (0..=self.board.command.contact.0).contains(&(bank - at.y)),
                        "a boat is launched away from the water",
                    )?;
                    teams.iter().for_each(|team| {
                        self.forces[side].teams[team].whereabouts =
                            Whereabouts::At(Point::new(at.x, bank + 1))
                    });
                    self.pass_boat(teams, Berth::CARRIED, Berth::AFLOAT)
                }
                BoatNews::Landed | BoatNews::Sunk => {
                    ensure(
                        news == BoatNews::Sunk || self.at(side, teams.lead())?.y == self.bank(DEFENDER),
                        "a boat lands short of the bank",
                    )?;
                    self.pass_boat(teams, Berth::AFLOAT, Berth::Reserve)
                }
            },
            _ => Ok(()),
        }
    }

    fn minefields(&self) -> impl Iterator<Item = Rect> {
        let ground = &self.board.ground;
        let mined =
            (0..ground.table.kinds.len()).filter(|&piece| ground.terrain(Some(piece)).mines.is_some());
        mined.map(|piece| ground.table.layers.rect(piece))
    }

    fn bank(&self, side: Side) -> i32 {
        self.board.ground.river.as_ref().map_or(0, |river| river.banks[side])
    }

    fn pass_boat(&mut self, teams: Teams, from: Berth, to: Berth) -> Check {
        self.count_boats(from, -1);
        self.count_boats(to, 1);
        let counters = &mut self.forces[ATTACKER].teams;
        let were_so =
            teams.iter().all(|team| std::mem::replace(&mut counters[team].boat, to.held()) == from.held());
        ensure(
            were_so && self.boats_in_reserve >= 0 && self.boats_lying >= 0,
            "a boat is used that is not there",
        )
    }

    fn count_boats(&mut self, berth: Berth, change: i32) {
        match berth {
            Berth::Reserve => self.boats_in_reserve += change,
            Berth::Ground => self.boats_lying += change,
            Berth::Team(_) => {}
        }
    }

    fn moved(&mut self, side: Side, teams: Teams, motive: Motive, roll: [u8; 3], path: &[Point]) -> Check {
        let board = self.board;
        let info = &self.board.armies[side].teams[teams.lead()];
        let counter = self.forces[side].teams[teams.lead()];
        let end = path[path.len() - 1];
        let length = path.windows(2).map(|leg| distance(leg[0], leg[1])).sum::<f64>();
        ensure(
            teams.is_within(self.near(side, path[0], board.command.together.0))
                && self.at(side, teams.lead())? == path[0],
            "a move starts in the wrong place",
        )?;
        ensure(board.ground.table.holds(end), "a move leaves the table")?;
        let dice: Vec<i32> = roll.iter().filter(|&&die| die > 0).map(|&die| die.into()).collect();
        let less = |each: i32| dice.iter().map(move |die| (die - each).max(0));
        let inches = match motive {
            Motive::Retreat => None,
            Motive::Row => Some(less(0).sum()),
            Motive::March(_, _) if matches!(info.class, Class::Tank | Class::Car) => {
                let on_road = if info.class == Class::Car { 2 } else { 1 };
                Some(less(-info.speed).sum::<i32>() * on_road)
            }
            Motive::March(pace, going) => {
                ensure(
                    dice.len() == usize::from(pace.dice()) || pace == Pace::Normal && going != Going::Open,
                    "a move has the wrong dice",
                )?;
                let burden = if counter.boat == Boat::Carried && pace == Pace::Normal {
                    board.boats.burden.0
                } else {
                    0
                };
                let two = || {
                    less(burden + if going == Going::Heavy { board.movement.heavy_going.0 } else { 0 })
                        .take(2)
                };
                match going {
                    Going::Open => Some(less(burden).sum()),
                    Going::Broken | Going::Heavy => Some(two().sum()),
                    Going::LowObstacle => two().max(),
                    Going::MediumObstacle => two().min(),
                }
            }
        };
        let shock = teams.iter().map(|team| self.forces[side].teams[team].shock as i32).max().unwrap_or(0);
        // Each leg's length is rounded down to a tick.
        ensure(
            inches.is_none_or(|inches| length <= f64::from((inches - shock).max(0) * INCH + 4)),
            "a move is longer than its dice",
        )?;
        ensure(
            motive == Motive::Retreat
                || teams.iter().all(|team| self.forces[side].teams[team].nerve.is_none()),
            "a pinned team moves",
        )?;
        ensure(
            (counter.boat == Boat::Afloat) == (motive == Motive::Row),
            "a team rows with no boat, or walks in one",
        )?;
        if let Some(river) = board.ground.river.as_ref().filter(|_| motive != Motive::Row && inches.is_some())
        {
            for leg in path.windows(2).filter(|leg| {
                leg[0].y.max(leg[1].y) > river.banks[0] && leg[0].y.min(leg[1].y) < river.banks[1]
            }) {
                let carries = |bridge: &Bridge| leg.iter().all(|point| bridge.spans(point.x));
                ensure(river.bridges.iter().any(carries), "a team walks on the water")?;
            }
        }
        let goes_through = |field: Rect| {
            let inside: f64 = path.windows(2).map(|leg| field.chord(leg[0], leg[1])).sum();
            !field.holds(path[0]) && inside > INCH.into()
        };
        ensure(
            !matches!(motive, Motive::March(..)) || !self.minefields().any(goes_through),
            "a march goes on through mines",
        )?;
        let crowded = self.near(side, end, board.command.room.0) - info.mates;
        ensure(
            !matches!(motive, Motive::March(..)) || end == path[0] || crowded.is_empty(),
            "a march ends among another section",
        )?;
        for team in teams {
            let counter = &mut self.forces[side].teams[team];
            counter.whereabouts = Whereabouts::At(end);
            counter.watch = None;
            counter.is_tactical = matches!(motive, Motive::March(Pace::Tactical, _));
        }
        Ok(())
    }
}
