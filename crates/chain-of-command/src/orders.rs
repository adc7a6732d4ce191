//! What a player may ask for. The rules check each of these.

use super::board::{Leader, Team, Teams};
use sandtable_geometry::plane::Point;

/// The command dice of a hand that can still activate: how many show 1, 2, 3 and 4.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pips(pub [u8; 4]);

impl Pips {
    /// The dice that are left after making a total with as few as possible, if it can be made.
    #[inline(always)]
    pub fn less(self, total: u8) -> Option<Pips> {
        const WAYS: [&[[u8; 4]]; 4] = [
            &[[1, 0, 0, 0]],
            &[[0, 1, 0, 0], [2, 0, 0, 0]],
            &[[0, 0, 1, 0], [1, 1, 0, 0], [3, 0, 0, 0]],
            &[[0, 0, 0, 1], [1, 0, 1, 0], [0, 2, 0, 0], [2, 1, 0, 0], [4, 0, 0, 0]],
        ];
        // A count that goes under 0 borrows from its spare top bit.
        const SPARE: u32 = 0x8080_8080;
        let have = u32::from_le_bytes(self.0) | SPARE;
        let mut left = WAYS[usize::from(total - 1)].iter().map(|&way| have - u32::from_le_bytes(way));
        left.find(|left| left & SPARE == SPARE).map(|left| Pips((left & !SPARE).to_le_bytes()))
    }

    /// How many dice show a face.
    #[inline(always)]
    pub fn showing(self, face: u8) -> u8 {
        self.0[usize::from(face - 1)]
    }
}

/// Who a command die activates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Actor {
    Team(Team),
    /// Those of a team's section that are with it.
    Section(Team),
    Leader(Leader),
}

/// Where a unit comes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrival {
    /// `None` for the table edge: for a vehicle, or where no jump-off point is open.
    pub point: Option<usize>,
    pub at: Point,
    pub with_boat: bool,
}

/// One thing that a player does in his own phase. Only the first two cost command dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    Activate(Actor),
    Deploy(Actor, Arrival),
    /// Takes a team's squad off the table, to come back.
    Recycle(Team),
    LeaveBoat {
        point: usize,
        at: Point,
    },
    /// These two cost a Chain of Command die.
    MovePoint {
        point: usize,
        to: Point,
    },
    EndTurn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    Tactical,
    /// One die, and then fire: at half strength for men, and in full for a vehicle.
    Firing,
    /// A vehicle may then fire its machine gun.
    Normal,
    /// A vehicle goes flat out.
    Double,
}

impl Pace {
    pub const ALL: [Pace; 4] = [Pace::Tactical, Pace::Firing, Pace::Normal, Pace::Double];

    #[inline(always)]
    pub fn dice(self) -> u8 {
        [1, 1, 2, 3][self as usize]
    }
}

/// Straight towards a point, as far as the dice allow. With no `bridge` it stops at the river.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct March {
    pub pace: Pace,
    pub to: Point,
    pub bridge: Option<usize>,
    /// It is fired at afterwards, if it can then be.
    pub target: Option<Team>,
    /// It puts its boat down first, or else picks up any that it ends beside.
    pub without_boat: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Move(March),
    Fire(Team),
    Launch,
    /// Towards the point of the far bank that is so far east.
    Row(i32),
    /// It only looks, which is what spots an attacker.
    Look,
    Searchlight(usize),
    // The rest need a leader.
    /// Facing a point.
    Overwatch(Point),
    CoveringFire(Point),
    /// At a vehicle, it is the section's charge.
    Grenade(Team),
    Rally,
    /// A man goes to another team of the section.
    Transfer(Team),
    /// A senior leader goes towards a point, once, and it takes no order.
    Walk {
        to: Point,
        bridge: Option<usize>,
    },
}

/// For one team, or for teams of a section that are together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Order {
    pub teams: Teams,
    pub action: Action,
}

/// An answer to what an enemy has just done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reaction {
    Overwatch(Teams),
    /// These two cost a Chain of Command die. An interruption is a move or fire.
    Interrupt(Order),
    /// A team from off the table fires at him from a point, and is gone.
    Ambush {
        team: Team,
        point: usize,
        at: Point,
    },
}
