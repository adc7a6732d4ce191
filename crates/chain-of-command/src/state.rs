//! All that changes in a playout.

use super::board::{ATTACKER, Board, DEFENDER, Leader, Leaders, Team, Teams};
use super::by_id::ById;
use super::digest::{Contenders, Digest};
use super::event::Alarm;
use super::spec::{Cover, MOST_POINTS};
use arrayvec::ArrayVec;
use sandtable_core::Side;
use sandtable_core::scoring::Scorecard;
use sandtable_geometry::Set;
use sandtable_geometry::plane::{Crowd, PackedPoint, Point};

bitflags::bitflags! {
    /// What a vehicle has suffered.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Damage: u8 {
        /// These two last to the end of its side's next phase.
        const HALTED = 1;
        const SILENCED = 2;
        const ENGINE = 4;
        const SIGHTS = 8;
        const IMMOBILE = 16;
        const NO_MACHINE_GUN = 32;
        const NO_GUN = 64;
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TeamState {
    /// The enemy teams in sight, each of which sees it too.
    pub sees: Teams,
    /// Those of its section that are together with it, itself too.
    pub group: Teams,
    pub leaders: Leaders,
    pub men: u8,
    /// Men and leaders.
    pub figures: u8,
    pub shock: u8,
    pub cover: Cover,
    pub is_indoors: bool,
    pub damage: Damage,
    /// A section's first team keeps these for it.
    pub grenades: u8,
    pub has_charge: bool,
}

/// The ways in which a team is turned.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bearings {
    /// A step of any length.
    pub facing: PackedPoint,
    /// The middle of its arc, on overwatch.
    pub watch: PackedPoint,
    /// Of its covering fire.
    pub aim: PackedPoint,
}

/// What the ground at a point gives a team.
#[derive(Clone, Copy, Default)]
pub(crate) struct Shelter {
    pub cover: Cover,
    pub is_indoors: bool,
}

/// An `Option<Team>` in one byte, which keeps the state small.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct MaybeTeam(u8);

impl MaybeTeam {
    pub fn new(team: Option<Team>) -> MaybeTeam {
        MaybeTeam(team.map_or(0, |team| team.0 + 1))
    }

    pub fn get(self) -> Option<Team> {
        self.0.checked_sub(1).map(Team)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LeaderState {
    pub with: Option<Team>,
    /// Where he is when he is with no team.
    pub at: PackedPoint,
    pub orders: u8,
    /// The team with which he has left by an exit.
    pub left_with: MaybeTeam,
}

#[derive(Clone, Debug)]
pub(crate) struct Troops {
    pub places: Crowd<Team, 32, 16>,
    pub teams: ById<Team, TeamState>,
    pub bearings: ById<Team, Bearings>,
    pub leaders: ById<Leader, LeaderState>,
    /// The first of the enemies who last broke each team. He has the credit if it routs.
    pub broken_by: ById<Team, MaybeTeam>,
    pub digest: Digest,
    pub reserve: Teams,
    /// Squads that join the reserve when the turn ends.
    pub returning: Teams,
    /// In this phase.
    pub activated: Teams,
    pub pinned: Teams,
    /// They are pinned too.
    pub broken: Teams,
    pub tactical: Teams,
    pub overwatch: Teams,
    /// Those who have given covering fire in this phase, and those who gave it in the last.
    pub covering: Teams,
    pub were_covering: Teams,
    pub carrying: Teams,
    pub afloat: Teams,
    pub leaders_on: Leaders,
    pub seniors_off: Leaders,
    pub leaders_activated: Leaders,
    /// Until the turn ends.
    pub stunned: Leaders,
    pub morale: i32,
    /// Towards Chain of Command dice.
    pub credit: i32,
    pub points: ArrayVec<Point, MOST_POINTS>,
    /// The jump-off points that it still has, and those that a unit has used in this phase.
    pub kept: Set<usize>,
    pub used: Set<usize>,
    pub unit_entered: bool,
    pub vehicle_entered: bool,
    /// One of its units has left by an exit.
    pub has_exited: bool,
}

impl Troops {
    fn new(board: &Board, side: Side) -> Troops {
        let army = &board.armies[side];
        let size = board.ground.table.size;
        let start =
            army.points.get(army.points.len() / 2).copied().unwrap_or(board.home(side, size.scaled(1, 2)));
        let mut places = Crowd::new(size);
        for team in army.all {
            places.expect(team, army.teams[team].post.unwrap_or(start));
        }
        Troops {
            places,
            teams: ById::new(army.teams.len()),
            bearings: ById::new(army.teams.len()),
            leaders: ById::new(army.leaders.len()),
            broken_by: ById::new(army.teams.len()),
            digest: Digest::default(),
            reserve: army.all,
            returning: Teams::NONE,
            activated: Teams::NONE,
            pinned: Teams::NONE,
            broken: Teams::NONE,
            tactical: Teams::NONE,
            overwatch: Teams::NONE,
            covering: Teams::NONE,
            were_covering: Teams::NONE,
            carrying: Teams::NONE,
            afloat: Teams::NONE,
            leaders_on: Leaders::NONE,
            seniors_off: army.seniors,
            leaders_activated: Leaders::NONE,
            stunned: Leaders::NONE,
            morale: army.morale,
            credit: 0,
            points: army.points.iter().copied().collect(),
            kept: (0..army.points.len()).collect(),
            used: Set::NONE,
            unit_entered: false,
            vehicle_entered: false,
            has_exited: false,
        }
    }

    fn clone_reusing(&self, spare: &mut Troops) -> Troops {
        Troops {
            teams: self.teams.clone_reusing(&mut spare.teams),
            bearings: self.bearings.clone_reusing(&mut spare.bearings),
            leaders: self.leaders.clone_reusing(&mut spare.leaders),
            broken_by: self.broken_by.clone_reusing(&mut spare.broken_by),
            points: self.points.clone(),
            ..*self
        }
    }

    #[inline]
    pub fn on_table(&self) -> Teams {
        self.places.all()
    }

    /// Whether it has nothing on the table or to come.
    #[inline]
    pub fn is_gone(&self) -> bool {
        (self.on_table() | self.reserve | self.returning).is_empty()
    }

    #[inline]
    pub fn at(&self, team: Team) -> Point {
        self.places.at(team)
    }

    #[inline]
    pub fn leader_at(&self, leader: Leader) -> Point {
        self.leaders[leader].with.map_or(self.leaders[leader].at.into(), |team| self.at(team))
    }

    #[inline]
    pub fn add_shock(&mut self, team: Team, shock: u8) {
        let state = &mut self.teams[team];
        state.shock = state.shock.saturating_add(shock);
        self.digest.note_shock(team, state);
    }

    /// The way to make any other change in the men, figures or shock of a team on the table.
    #[inline]
    pub fn alter(&mut self, team: Team, change: impl FnOnce(&mut TeamState)) {
        let state = &mut self.teams[team];
        change(state);
        self.digest.note_strength(team, state);
    }

    #[inline]
    pub fn shelter(&mut self, teams: Teams, Shelter { cover, is_indoors }: Shelter) {
        for team in teams {
            self.teams[team].cover = cover;
            self.teams[team].is_indoors = is_indoors;
        }
        self.digest.note_cover(teams, cover);
    }

    /// Those of a few teams that are within `reach` of a point. For many, [`Crowd::within`] is quicker.
    #[inline]
    pub fn few_within(&self, reach: i32, point: Point, teams: Teams) -> Teams {
        teams.filter(|team| self.at(team).is_within(reach, point))
    }

    /// Of teams on the table.
    #[inline]
    pub fn shock(&self, teams: Teams) -> i32 {
        (teams & self.digest.shocked).sum(|team| self.teams[team].shock.into())
    }

    #[inline]
    pub fn figures(&self, teams: Teams) -> i32 {
        teams.sum(|team| self.teams[team].figures.into())
    }
}

/// Spotting markers, by what put them down.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Markers {
    pub by_eye: u8,
    pub by_light: u8,
}

/// The markers on one of the attacker's teams.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sightings {
    /// Placed in this phase.
    pub fresh: Markers,
    /// To be rolled as it ends.
    pub due: Markers,
}

/// What the defender has noticed, before the alarm.
#[derive(Clone, Debug)]
pub(crate) struct Suspicion {
    pub sightings: ById<Team, Sightings>,
    /// The attackers that have fresh markers, and those that have markers due.
    pub freshly_marked: Teams,
    pub marked: Teams,
    /// The attackers that have moved in this phase, at a tactical pace, by boat, or otherwise.
    pub crept: Teams,
    pub rowed: Teams,
    pub moved: Teams,
}

/// What ends a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TurnEnd {
    /// Three sixes.
    Natural,
    /// A Chain of Command die.
    Bought,
}

/// A step in the sequence of play. A game can be copied between any two.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Step {
    SetUp,
    /// A position stands before this. The phase passes, unless some hands are `repeating` or it is the first.
    TurnStart {
        repeating: Set<usize>,
    },
    /// These hands of the phasing side roll.
    Phase {
        hands: Set<usize>,
    },
    /// The hands that are `repeating` keep the phase into the next turn.
    TurnEnd {
        cause: TurnEnd,
        repeating: Set<usize>,
    },
    Finish,
}

#[derive(Debug)]
pub struct State {
    pub(crate) next: Step,
    /// The side whose phase it is.
    pub(crate) phasing: Side,
    pub(crate) sides: [Troops; 2],
    pub(crate) phase: u16,
    pub(crate) turn: u16,
    pub(crate) natural_turns: u16,
    /// `Some` if the turn ends with this phase.
    pub(crate) turn_ends: Option<TurnEnd>,
    /// As far as darkness or rain allows.
    pub(crate) visibility: i32,
    pub(crate) is_dark: bool,
    pub(crate) is_raining: bool,
    /// The last phase in which aircraft stop all movement.
    pub(crate) grounded_until: u16,
    /// Buildings, which then give no cover.
    pub(crate) burning: Set<usize>,
    pub(crate) is_asleep: bool,
    pub(crate) suspicion: Suspicion,
    pub(crate) boats_in_reserve: u8,
    pub(crate) boats_lying: ArrayVec<Point, 16>,
    pub(crate) score: Scorecard,
    /// By exit: the teams that have left by it.
    pub(crate) exited: [Teams; Scorecard::MOST_COUNTS],
    /// Those for whom the objectives were last judged, unless any has come near one since.
    pub(crate) judged: Option<[Contenders; 2]>,
    pub(crate) beaten: Option<Side>,
    pub(crate) counts: Counts,
    /// It was taken up from a position, so the players have not seen the earlier turns.
    pub(crate) is_taken_up: bool,
}

/// What is only reported.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Counts {
    pub alarm: Option<Alarm>,
    pub alarm_phase: Option<u16>,
    pub across_at_alarm: u32,
    pub dawn_phase: Option<u16>,
    pub recycled: i32,
    pub boats_sunk: i32,
}

impl Clone for State {
    fn clone(&self) -> State {
        State {
            sides: self.sides.clone(),
            suspicion: self.suspicion.clone(),
            boats_lying: self.boats_lying.clone(),
            ..*self
        }
    }

    /// Each playout starts with this, so it must not allocate.
    fn clone_from(&mut self, source: &State) {
        let sightings = source.suspicion.sightings.clone_reusing(&mut self.suspicion.sightings);
        *self = State {
            sides: Side::BOTH.map(|side| source.sides[side].clone_reusing(&mut self.sides[side])),
            suspicion: Suspicion { sightings, ..source.suspicion },
            boats_lying: source.boats_lying.clone(),
            ..*source
        };
    }
}

impl State {
    pub(crate) const UNLIMITED_SIGHT: i32 = 2 * sandtable_geometry::plane::LONGEST;

    pub(crate) fn new(board: &Board) -> State {
        let is_dark = board.night.turns.0 > 0;
        let [attacker, defender] = &board.armies;
        State {
            next: Step::SetUp,
            phasing: if defender.morale > attacker.morale { DEFENDER } else { ATTACKER },
            sides: Side::BOTH.map(|side| Troops::new(board, side)),
            phase: 0,
            turn: 0,
            natural_turns: 0,
            turn_ends: None,
            visibility: if is_dark { board.night.visibility.0 } else { State::UNLIMITED_SIGHT },
            is_dark,
            is_raining: false,
            grounded_until: 0,
            burning: Set::NONE,
            is_asleep: board.night.surprise,
            suspicion: Suspicion {
                sightings: ById::new(attacker.teams.len()),
                freshly_marked: Teams::NONE,
                marked: Teams::NONE,
                crept: Teams::NONE,
                rowed: Teams::NONE,
                moved: Teams::NONE,
            },
            boats_in_reserve: if board.has_boats() { board.boats.count.0 } else { 0 },
            boats_lying: ArrayVec::new(),
            score: board.stakes.scoring.start(),
            exited: [Teams::NONE; _],
            judged: None,
            beaten: None,
            counts: Counts { dawn_phase: (!is_dark).then_some(0), ..Counts::default() },
            is_taken_up: false,
        }
    }

    /// The first side's VP less the second's or, where none are counted, its margin in Force Morale.
    pub(crate) fn vp(&self, board: &Board) -> i32 {
        match board.stakes.counts_vp {
            true => board.stakes.scoring.total(&self.score),
            false => self.sides[ATTACKER].morale - self.sides[DEFENDER].morale,
        }
    }

    /// Whether a side must still wait for the alarm.
    #[inline]
    pub(crate) fn sleeps(&self, side: Side) -> bool {
        self.is_asleep && side == DEFENDER
    }
}
