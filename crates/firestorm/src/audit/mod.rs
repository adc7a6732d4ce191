//! Checks a playout from its events alone. It keeps its own plain records, and shares no code with the rules.

mod battle;
mod position;
mod result;
mod strategic;

use crate::board::{ALLIED, Board, GERMAN, Weather};
use crate::event::{Award, Cause, Event, Flow, Placing};
use crate::orders::Arrow;
use crate::sets::{Id, Links, MOST, Sector, UnitId};
use sandtable_core::scoring::Scorecard;
use sandtable_core::{Check, Observer, Outcome, Side};

type Checked = Result<(), &'static str>;

fn require(fine: bool, breach: &'static str) -> Checked {
    if fine { Ok(()) } else { Err(breach) }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Place {
    /// It has not yet been on the map. Once its turn has come, that is as good as the pool.
    Coming,
    Map(Sector),
    Offshore,
    Pool,
    Gone,
}

/// What an earlier event obliges a later one to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Owed {
    Battle(Arrow),
    Test(Side, UnitId, u8, Cause),
    Loss(Side, UnitId, Cause),
    Score(Award, u8),
    Capture(Side, Sector),
}

/// What is forgotten when a round starts.
#[derive(Default)]
struct Round {
    number: u8,
    weather: usize,
    is_strategic: bool,
    /// A position stands in place of its play.
    is_taken_up: bool,
    arrows_left: u8,
    initiative: Option<Side>,
    arrows: Vec<Arrow>,
    /// Attacks that took a sector, each with the units that fought.
    victories: Vec<(Arrow, Vec<UnitId>)>,
    taken: Vec<Sector>,
    raided: Vec<Sector>,
    exploited: Vec<(Side, Sector)>,
    fought: Vec<(Side, UnitId)>,
    moved: Vec<(Side, UnitId)>,
    /// The zone of each use of aircraft, and of a cruiser.
    air: Vec<usize>,
    cruisers: Vec<usize>,
    incomes: Vec<Sector>,
}

pub(crate) struct Auditor<'a> {
    board: &'a Board,
    round: Round,
    owner: Vec<Option<Side>>,
    /// The sectors that have been taken or fought for.
    contested: Vec<Sector>,
    places: [Vec<Place>; 2],
    stock: Vec<i32>,
    /// Allied sources of supply that are not beaches.
    depots: Vec<Sector>,
    mulberries: Vec<Sector>,
    stranded: Vec<UnitId>,
    /// Zones whose tokens are busy in the first round.
    busy: Vec<usize>,
    /// Points spent that no battle, exploitation or landing has yet accounted for.
    paid: Vec<(Sector, i32)>,
    owed: Vec<Owed>,
    vp: [i32; 2],
    score: Scorecard,
    lost: [u32; 2],
    events: usize,
    /// Those of them that stated a part of a position.
    facts: usize,
    breach: Option<String>,
}

impl<'a> Auditor<'a> {
    pub(crate) fn new(board: &'a Board) -> Auditor<'a> {
        let map = &board.map;
        let sectors = || (0..MOST).map(Sector::new);
        let places = board.roster.armies.each_ref().map(|army| {
            let start = |unit| army.units[unit].home.filter(|_| army.starting.has(unit));
            (0..MOST).map(|at| start(UnitId::new(at)).map_or(Place::Coming, Place::Map)).collect::<Vec<_>>()
        });
        let opening = |sector| match (map.beaches.has(sector), board.drop_zones.has(sector)) {
            (true, _) => map.zones[map.zone_of(sector)].opening_supply.into(),
            (_, true) => {
                places[ALLIED].iter().filter(|&&at| at == Place::Map(sector)).count() as i32
                    * i32::from(board.supply.drop_zone)
            }
            _ => 0,
        };
        let owner =
            |sector| map.all.has(sector).then_some(if board.lodgement.has(sector) { ALLIED } else { GERMAN });
        Auditor {
            board,
            round: Round::default(),
            owner: sectors().map(owner).collect(),
            contested: Vec::new(),
            stock: sectors().map(opening).collect(),
            places,
            depots: board.drop_zones.iter().collect(),
            mulberries: Vec::new(),
            stranded: Vec::new(),
            busy: Vec::new(),
            paid: Vec::new(),
            owed: Vec::new(),
            vp: [0; 2],
            score: board.stakes.shared.start(),
            lost: [0; 2],
            events: 0,
            facts: 0,
            breach: None,
        }
    }

    /// Nothing is owed, and no unit stands on the enemy's ground.
    fn check_settled(&self) -> Checked {
        require(self.owed.is_empty(), "a battle, test, loss, score or capture that was due did not happen")?;
        require(self.paid.is_empty(), "supply was spent on nothing")?;
        let is_home = |side: Side| {
            self.places[side].iter().all(|&at| !matches!(at, Place::Map(sector) if !self.holds(side, sector)))
        };
        require(Side::BOTH.into_iter().all(is_home), "a unit stands in an enemy sector")
    }

    fn holds(&self, side: Side, sector: Sector) -> bool {
        self.owner[sector.index()] == Some(side)
    }

    fn place(&self, side: Side, unit: UnitId) -> Place {
        self.places[side][unit.index()]
    }

    fn stack(&self, side: Side, sector: Sector) -> Vec<UnitId> {
        (0..MOST).map(UnitId::new).filter(|&unit| self.place(side, unit) == Place::Map(sector)).collect()
    }

    /// The fewest steps from `from` to each sector that `open` lets it reach.
    fn steps(&self, links: &Links, from: Sector, open: impl Fn(Sector) -> bool) -> Vec<Option<u8>> {
        let mut steps = vec![None; MOST];
        let mut queue = std::collections::VecDeque::from([(from, 0)]);
        while let Some((sector, count)) = queue.pop_front() {
            if steps[sector.index()].is_none() {
                steps[sector.index()] = Some(count);
                queue
                    .extend(links.of(sector).iter().filter(|&next| open(next)).map(|next| (next, count + 1)));
            }
        }
        steps
    }

    /// Whether a side's roads lead from one of its sectors to another, or to one beside it.
    fn feeds(&self, side: Side, source: Sector, sector: Sector) -> bool {
        let map = &self.board.map;
        let steps = self.steps(&map.roads, source, |next| self.holds(side, next));
        self.holds(side, source)
            && map.links.of(sector).with(sector).iter().any(|near| steps[near.index()].is_some())
    }

    fn is_source(&self, side: Side, sector: Sector) -> bool {
        match side {
            ALLIED => self.board.map.beaches.has(sector) || self.depots.contains(&sector),
            GERMAN => self.board.map.entry_points.has(sector),
        }
    }

    fn is_supplied(&self, side: Side, sector: Sector) -> bool {
        let mut sources = self.board.map.all.iter().filter(|&source| self.is_source(side, source));
        side == GERMAN && self.board.map.ports.has(sector)
            || sources.any(|source| self.feeds(side, source, sector))
    }

    /// Strikes out what was owed.
    fn settle(&mut self, owed: Owed, breach: &'static str) -> Checked {
        let at = self.owed.iter().position(|&other| other == owed).ok_or(breach)?;
        self.owed.remove(at);
        Ok(())
    }

    fn owe_score(&mut self, award: Award, vp: u8) {
        self.owed.extend((vp > 0).then_some(Owed::Score(award, vp)));
    }

    /// Takes the points just spent, which must be the `bill`'s, by zone, from depots that feed `base`.
    fn take_payment(&mut self, base: Option<Sector>, bill: &[(usize, u8)]) -> Checked {
        let paid = std::mem::take(&mut self.paid);
        let map = &self.board.map;
        let linked =
            |depot| self.is_source(ALLIED, depot) && base.is_some_and(|base| self.feeds(ALLIED, depot, base));
        require(paid.iter().all(|&(depot, _)| linked(depot)), "supply came from a depot with no road to it")?;
        let is_own =
            |depot| self.round.number > 1 || !self.board.drop_zones.has(depot) || base == Some(depot);
        require(paid.iter().all(|&(depot, _)| is_own(depot)), "a drop zone paid for a force elsewhere")?;
        let counts = |zone: usize, other: usize| zone == other || self.board.rulings.nations_share_supply;
        let balances = |zone: usize| {
            let taken = paid
                .iter()
                .filter(|&&(depot, _)| counts(zone, map.zone_of(depot)))
                .map(|&(_, points)| points);
            let due =
                bill.iter().filter(|&&(other, _)| counts(zone, other)).map(|&(_, points)| i32::from(points));
            taken.sum::<i32>() == due.sum::<i32>()
        };
        require((0..map.zones.len()).all(balances), "the supply paid is not the price")
    }

    fn check(&mut self, event: Event) -> Checked {
        if let Event::Fought { arrow: Arrow { to: sector, .. }, .. } | Event::Captured { sector, .. } = event
        {
            self.contested.push(sector);
        }
        self.check_order_of_position(event)?;
        match event {
            Event::Stated(fact) => {
                self.learn(fact);
                Ok(())
            }
            Event::TakenUp(number) => self.take_up(number),
            Event::Round(number) if self.round.is_taken_up => self.leave_position(number),
            Event::Round(number) => self.start_round(number),
            Event::StrategicPhase => {
                self.round.is_strategic = true;
                require(self.round.arrows_left == 0, "an arrow was not rolled for")?;
                self.check_settled()
            }
            Event::Invasion { game, winner, decisive } => self.invasion(game, winner, decisive),
            Event::Offshore(units) => {
                units.iter().for_each(|unit| self.places[ALLIED][unit.index()] = Place::Offshore);
                require(self.round.number == 0, "units went back to sea")
            }
            Event::Weather { roll, kind } => {
                self.round.weather = kind.into();
                let by_roll = self.board.calendar.weather_by_roll.get(usize::from(roll).wrapping_sub(1));
                require(
                    self.this_round().rolls_weather && by_roll == Some(&kind),
                    "the weather is not that of its roll",
                )
            }
            Event::Battles { roll, count } => {
                self.round.arrows_left = count;
                require(
                    self.this_round().rolls_weather == (self.round.weather > 0),
                    "the weather was not rolled",
                )?;
                require(
                    count == self.board.calendar.battles_for(roll),
                    "the battles are not those of the roll",
                )
            }
            Event::Initiative { rolls, winner } => self.initiative(rolls, winner),
            Event::Passed(side) => require(
                self.round.initiative.replace(side.enemy()) == Some(side),
                "a side passed out of turn",
            ),
            Event::Arrow(arrow) => self.arrow(arrow),
            Event::Supply { sector, points, why } => self.supply(sector, points, why),
            Event::Fought { arrow, forces, strengths, rolls, winner } => {
                self.battle(arrow, forces, strengths.map(|strength| strength.total()), rolls, winner)
            }
            Event::Tested { side, unit, roll, needs } => self.tested(side, unit, roll, needs),
            Event::Destroyed { side, unit, cause, returns, roll } => {
                self.destroyed(side, unit, cause, returns, roll)
            }
            Event::Captured { side, sector } => {
                self.owner[sector.index()] = Some(side);
                self.round.taken.push(sector);
                self.depots.retain(|&depot| depot != sector || side == ALLIED);
                self.settle(Owed::Capture(side, sector), "a sector changed hands without cause")
            }
            Event::Placed { side, units, to, how } => {
                let units: Vec<UnitId> = units.iter().collect();
                match how {
                    Placing::Retreat => self.retreat(side, &units, to)?,
                    Placing::Advance => self.advance(side, &units, to)?,
                    _ => units.iter().try_for_each(|&unit| self.arrival(side, unit, to, how))?,
                }
                units.iter().for_each(|unit| self.places[side][unit.index()] = Place::Map(to));
                Ok(())
            }
            Event::Marched { side, order, sectors, roll, ends } => {
                self.march(side, order, sectors, roll, ends)
            }
            Event::Crowded { side, unit } => {
                let was = std::mem::replace(&mut self.places[side][unit.index()], Place::Pool);
                let is_full = matches!(was, Place::Map(sector) if !self.has_room(side, sector, 1));
                self.round.moved.push((side, unit));
                require(is_full, "a unit left a sector that had room for it")
            }
            Event::Withdrawn { side, unit } => {
                self.places[side][unit.index()] = Place::Gone;
                require(
                    self.board.unit(side, unit).leaves == Some(self.round.number),
                    "a unit was withdrawn out of time",
                )
            }
            Event::MulberryBuilt(sector) => {
                let is_due = self.round.number >= self.board.supply.mulberries_after_round
                    && !self.mulberries.contains(&sector);
                self.mulberries.push(sector);
                require(
                    is_due && self.board.map.beaches.has(sector) && self.holds(ALLIED, sector),
                    "a Mulberry is out of place",
                )
            }
            Event::MulberryTested { sector, roll, needs } => {
                let in_storm = self.weather().wrecks_mulberry_on == Some(needs);
                let is_due =
                    self.mulberries.contains(&sector) && (in_storm || self.round.raided.contains(&sector));
                self.mulberries.retain(|&other| other != sector || roll < needs);
                require(is_due, "a Mulberry was tested without cause")
            }
            Event::Scored { award, vp } => {
                self.vp[award.side()] += i32::from(vp);
                self.settle(Owed::Score(award, vp), "VP were scored without cause")
            }
            Event::Refused { .. } => Ok(()),
        }
    }

    fn this_round(&self) -> &'a crate::board::Round {
        &self.board.calendar.rounds[usize::from(self.round.number)]
    }

    fn weather(&self) -> &'a Weather {
        &self.board.calendar.weathers[self.round.weather]
    }

    fn supply(&mut self, sector: Sector, points: i32, why: Flow) -> Checked {
        self.stock[sector.index()] += points;
        require(self.stock[sector.index()] >= 0, "more supply was taken than there was")?;
        let weather = self.weather();
        let round = &self.round;
        let has_cause = match why {
            Flow::Income => return self.income(sector, points),
            Flow::Invasion => round.number == 0,
            Flow::Spent => {
                self.paid.push((sector, -points));
                points < 0
            }
            Flow::Raid => points < 0 && round.raided.contains(&sector),
            Flow::Storm => {
                let lost = 1..=i32::from(self.board.supply.mulberry);
                weather.stops_mulberries && self.mulberries.contains(&sector) && lost.contains(&-points)
            }
            Flow::Lapsed => {
                let keeps = self.board.rulings.supply_accumulates && self.is_permanent_depot(sector);
                self.stock[sector.index()] == 0 && !keeps
            }
        };
        require(has_cause, "supply changed without cause")
    }
}

impl Observer<Event> for Auditor<'_> {
    fn notice(&mut self, event: &Event) {
        self.events += 1;
        if self.breach.is_none()
            && let Err(breach) = self.check(*event)
        {
            self.breach =
                Some(format!("audit: {breach}, in round {} at event {}", self.round.number, self.events));
        }
    }

    fn verdict(&mut self, outcome: &Outcome) -> Check {
        let at_end = self.check_outcome(outcome).err().map(|breach| format!("audit: {breach}, at the end"));
        self.breach.clone().or(at_end).map_or(Ok(()), Err)
    }
}

#[cfg(test)]
mod tests;
