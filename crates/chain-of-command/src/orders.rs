//! What a player is asked, and what he may ask for. The rules check each answer.

use super::board::{Leader, Team, Teams};
use sandtable_geometry::plane::Point;

/// The command dice of a hand that can still activate: those that show 1, 2, 3 and 4.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pips(pub(crate) [u8; 4]);

impl Pips {
    /// The dice that are left after making a total of 1 to 4 with as few as possible, if it can be made.
    pub fn less(self, total: u8) -> Option<Pips> {
        const WAYS: [&[[u8; 4]]; 5] = [
            &[],
            &[[1, 0, 0, 0]],
            &[[0, 1, 0, 0], [2, 0, 0, 0]],
            &[[0, 0, 1, 0], [1, 1, 0, 0], [3, 0, 0, 0]],
            &[[0, 0, 0, 1], [1, 0, 1, 0], [0, 2, 0, 0], [2, 1, 0, 0], [4, 0, 0, 0]],
        ];
        WAYS.get(usize::from(total))?.iter().find_map(|&way| self.without(way))
    }

    /// The dice that are left without one that shows a face of 1 to 4, if any does.
    #[inline]
    pub(crate) fn less_one(self, face: u8) -> Option<Pips> {
        self.without((1u32 << (8 * (face - 1))).to_le_bytes())
    }

    /// Whether a total of 1 to 4 can be made.
    #[inline]
    pub(crate) fn can_make(self, total: u8) -> bool {
        let [ones, twos, threes, _] = self.0;
        match total {
            1 => ones > 0,
            2 => twos > 0 || ones > 1,
            3 => threes > 0 || ones > 0 && ones + 2 * twos > 2,
            _ => self.less(total).is_some(),
        }
    }

    /// Subtracts all four counts at once. One that goes under 0 borrows its spare top bit.
    #[inline]
    fn without(self, counts: [u8; 4]) -> Option<Pips> {
        const SPARE: u32 = 0x8080_8080;
        let left = (u32::from_le_bytes(self.0) | SPARE) - u32::from_le_bytes(counts);
        (left & SPARE == SPARE).then(|| Pips((left & !SPARE).to_le_bytes()))
    }

    /// How many dice show a face.
    #[inline]
    pub fn showing(self, face: u8) -> u8 {
        if (1..=4).contains(&face) { (u32::from_le_bytes(self.0) >> (8 * (face - 1))) as u8 } else { 0 }
    }
}

/// Who a command die activates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Actor {
    /// One team, on a 1.
    Team(Team),
    /// Those of a team's section that are with it, on a 2.
    Section(Team),
    /// A junior leader on a 3, or a senior leader on a 4.
    Leader(Leader),
}

/// An activation that is under way.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Activation {
    /// Who has been activated.
    pub actor: Actor,
    /// The orders that he has left.
    pub orders: u8,
    /// He has just come on, so nobody moves at his word.
    pub has_arrived: bool,
    /// He is a senior leader, and has had his one walk.
    pub has_walked: bool,
}

/// Where a unit comes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrival {
    /// The jump-off point. `None` is the table edge: for a vehicle, or where no point is open.
    pub point: Option<usize>,
    /// Where it stands.
    pub at: Point,
    /// It carries a boat from the reserve.
    pub with_boat: bool,
}

/// One thing that a player does in his own phase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    /// Spends command dice on someone who is on the table.
    Activate(Actor),
    /// Spends command dice to bring someone on.
    Deploy(Actor, Arrival),
    /// Takes a team's squad off the table, to come back. It costs a morale roll.
    Recycle(Team),
    /// Puts a boat from the reserve on the ground, at no cost.
    LeaveBoat {
        /// The jump-off point that it is near.
        point: usize,
        /// Where it lies.
        at: Point,
    },
    /// Spends a Chain of Command die to move a jump-off point.
    MovePoint {
        /// The point that moves.
        point: usize,
        /// Where it goes.
        to: Point,
    },
    /// Spends a Chain of Command die to end the turn with this phase.
    EndTurn,
}

/// How fast a unit moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// One die, and better cover afterwards.
    Tactical,
    /// One die, and then fire: at half strength for men, and in full for a vehicle.
    Firing,
    /// Two dice. A vehicle may then fire its machine gun.
    Normal,
    /// Three dice, and a shock for men.
    Double,
}

impl Pace {
    /// From the slowest.
    pub const ALL: [Pace; 4] = [Pace::Tactical, Pace::Firing, Pace::Normal, Pace::Double];

    /// The movement dice that it rolls.
    #[inline]
    pub fn dice(self) -> u8 {
        match self {
            Pace::Tactical | Pace::Firing => 1,
            Pace::Normal => 2,
            Pace::Double => 3,
        }
    }
}

/// A move straight towards a point, as far as the dice allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct March {
    /// How fast it goes.
    pub pace: Pace,
    /// Where it makes for.
    pub to: Point,
    /// The bridge by which it crosses. With none it stops at the river.
    pub bridge: Option<usize>,
    /// An enemy that is fired at afterwards, if it can then be.
    pub target: Option<Team>,
    /// It puts its boat down first, or else picks up any that it ends beside.
    pub without_boat: bool,
}

/// What an order tells teams to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// They move over land.
    Move(March),
    /// They stand and fire at an enemy.
    Fire(Team),
    /// They put their boat in the water.
    Launch,
    /// They row towards the point of the far bank that is so far east.
    Row(i32),
    /// They only look, which is what spots an attacker.
    Look,
    /// A sentry works the searchlight that he stands by.
    Searchlight(usize),
    /// A leader puts one team on overwatch, facing a point.
    Overwatch(Point),
    /// A leader has one team give covering fire on a point.
    CoveringFire(Point),
    /// A leader has one team throw a grenade at men, or the section's charge at a vehicle.
    Grenade(Team),
    /// A leader takes a point of shock off one team.
    Rally,
    /// A leader sends a man from one team to another of its section.
    Transfer(Team),
    /// A senior leader moves by himself, once in an activation. It uses none of his orders.
    Walk {
        /// Where he makes for.
        to: Point,
        /// The bridge by which he crosses.
        bridge: Option<usize>,
    },
}

/// What one who has been activated tells some teams.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Order {
    /// One team, or teams of a section that are together.
    pub teams: Teams,
    /// What they do.
    pub action: Action,
}

/// An enemy's move, shot or arrival, which a player may answer.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Provocation {
    /// The team that has just acted.
    pub enemy: Team,
    /// The player has a Chain of Command die, and has not yet spent one on this.
    pub may_buy: bool,
}

/// An answer to a [`Provocation`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reaction {
    /// Teams on overwatch fire at him, at no cost.
    Overwatch(Teams),
    /// Spends a Chain of Command die on a move or a shot.
    Interrupt(Order),
    /// Spends a Chain of Command die for a team from off the table to fire at him, and be gone.
    Ambush {
        /// The team that fires.
        team: Team,
        /// The jump-off point that it uses.
        point: usize,
        /// Where it fires from.
        at: Point,
    },
}
