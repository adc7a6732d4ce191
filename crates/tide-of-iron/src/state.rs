//! All that changes in a playout.

use super::board::{Board, Features, MOST_BAILEYS, MOST_FORCES, MOST_STAKES, ProfileId, Traits};
use super::units::{MOST_UNITS, UnitId, Units};
use arrayvec::ArrayVec;
use bitflags::bitflags;
use sandtable_core::Side;
use sandtable_geometry::hex::{Cell, Slots};

#[derive(Clone, Copy, Debug, Default)]
pub struct Unit {
    /// Stale while it is carried.
    pub at: Cell,
    pub profile: ProfileId,
    /// What each side sees of it.
    pub seen: [ProfileId; 2],
    /// Meaningful while it is carried.
    pub carrier: UnitId,
    /// The squads aboard it.
    pub load: u8,
    pub dug_in: bool,
    /// It is immobile, and has been counted among the hulks of its hex.
    pub is_hulk: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Army {
    /// Yet to arrive.
    pub waiting: Units,
    /// In a hex of their own accord, and not as passengers.
    pub on_map: Units,
    pub aboard: Units,
    pub fresh: Units,
    pub op_fire: Units,
    /// Pinned or disrupted.
    pub shaken: Units,
    pub disrupted: Units,
    pub concealed: Units,
    /// Those that have moved or changed since the enemy was last asked for an order.
    pub altered: Units,
    /// Guns that have already been counted as lost.
    pub written_off: Units,
    pub command: u16,
    /// The command on its initiative card.
    pub initiative: u16,
    /// A bit for each card: not yet drawn; in hand; paid for, without contact; tried this round.
    pub deck: u64,
    pub hand: u64,
    pub paid: u64,
    pub tried: u64,
    pub tanks_lost: u8,
}

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Marks: u8 {
        /// A river with no bridge standing.
        const WATER = 1;
        const NEW_SMOKE = 1 << 1;
        const OLD_SMOKE = 1 << 2;
        const WIRE = 1 << 3;
        const RUIN = 1 << 4;
        const BAILEY = 1 << 5;

        const SMOKE = Self::NEW_SMOKE.bits() | Self::OLD_SMOKE.bits();
    }
}

/// What is in a hex.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spot {
    units: [UnitId; 4],
    pub count: u8,
    pub vehicles: u8,
    pub marks: Marks,
    /// The ground's, or a ruin's.
    pub cover: u8,
    /// Wrecks and immobile vehicles on the road.
    pub hulks: u8,
    pub trenches: u8,
    /// Who controls it, if that matters.
    pub holder: Option<Side>,
}

impl Spot {
    #[inline(always)]
    pub fn units(&self) -> impl Iterator<Item = UnitId> + Clone + use<> {
        self.units.into_iter().take(self.count.into())
    }

    #[inline(always)]
    pub fn has(&self, side: Side) -> bool {
        self.count > 0 && self.units[0].side() == side
    }

    #[inline(always)]
    pub fn is(&self, any: Marks) -> bool {
        self.marks.intersects(any)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Charges {
    pub blown: bool,
    /// The charges are lifted, or the detonator smashed.
    pub dead: bool,
    pub crossed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Building,
    Standing,
    /// The truck will drive off to this hex.
    Lifting(Cell),
}

/// A Bailey bridge that is not on its truck.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub truck: UnitId,
    pub cell: Cell,
    pub stage: Stage,
}

/// A step in the sequence of play. A game can be copied before any of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    SetUp,
    NewRound,
    ActionTurn(Side),
    Command,
    Status,
}

/// All but what is kept by hex.
#[derive(Clone, Debug)]
pub struct Affairs {
    pub next: Phase,
    /// By side: it has not filled an action turn, and is done for the round.
    pub has_passed: [bool; 2],
    pub round: u8,
    pub initiative: Side,
    pub units: [Unit; 2 * MOST_UNITS],
    pub armies: [Army; 2],
    pub charges: [Charges; MOST_STAKES],
    pub spans: ArrayVec<Span, MOST_BAILEYS>,
    /// By force: the round in which it was sent.
    pub sent: [Option<u8>; MOST_FORCES],
    pub landing_losses: u16,
    pub baileys_built: u16,
    pub demolition_attempts: u16,
    pub advance: u16,
}

pub struct State {
    pub now: Affairs,
    pub spots: Slots<Spot>,
    /// By side and cell: the units on the map whose hex sees it, smoke apart. A moving unit sees from its start.
    pub lookouts: [Slots<Units>; 2],
    pub smoke: Vec<Cell>,
}

impl Clone for State {
    fn clone(&self) -> State {
        let mut smoke = Vec::with_capacity(self.smoke.capacity());
        smoke.extend(&self.smoke);
        State { now: self.now.clone(), spots: self.spots.clone(), lookouts: self.lookouts.clone(), smoke }
    }

    fn clone_from(&mut self, other: &State) {
        self.now.clone_from(&other.now);
        self.spots.copy_from_slice(&other.spots);
        for side in Side::BOTH {
            self.lookouts[side].copy_from_slice(&other.lookouts[side]);
        }
        self.smoke.clone_from(&other.smoke);
    }
}

impl State {
    pub fn new(board: &Board) -> State {
        let roster = &board.roster;
        let size = board.terrain.grid().size();
        let mut now = Affairs {
            next: Phase::SetUp,
            has_passed: [false; 2],
            round: 0,
            initiative: board.initiative,
            units: [Unit::default(); 2 * MOST_UNITS],
            armies: Default::default(),
            charges: Default::default(),
            spans: ArrayVec::new(),
            sent: [None; MOST_FORCES],
            landing_losses: 0,
            baileys_built: 0,
            demolition_attempts: 0,
            advance: 0,
        };
        for (unit, profile) in roster.units().map(|unit| (unit, roster.counter(unit).profile)) {
            now.units[unit.index()] = Unit { profile, seen: [profile; 2], ..Unit::default() };
        }
        for force in &roster.forces {
            now.armies[force.side].waiting = now.armies[force.side].waiting | force.units;
        }
        for side in Side::BOTH {
            now.armies[side].deck = roster.armies[side].decks.iter().fold(0, |all, deck| all | deck);
            now.armies[side].written_off =
                roster.units().filter(|&unit| unit.side() == side && roster.counter(unit).is_booty).collect();
        }
        let spots: Vec<Spot> = (board.terrain.ground.iter())
            .map(|ground| Spot {
                cover: ground.cover,
                marks: if ground.is(Features::RIVER) && !ground.is_bridge() {
                    Marks::WATER
                } else {
                    Marks::empty()
                },
                ..Spot::default()
            })
            .collect();
        State {
            spots: Slots::of(&spots),
            lookouts: Side::BOTH.map(|_| Slots::new(Units::NONE, size)),
            smoke: Vec::with_capacity(size),
            now,
        }
    }

    #[inline(always)]
    pub fn unit(&mut self, unit: UnitId) -> &mut Unit {
        &mut self.now.units[unit.index()]
    }

    #[inline(always)]
    pub fn army(&mut self, unit: UnitId) -> &mut Army {
        &mut self.now.armies[unit.side()]
    }

    #[inline(always)]
    pub fn spot(&mut self, cell: Cell) -> &mut Spot {
        &mut self.spots[cell.index()]
    }

    /// Changes what a unit is. One that is concealed stays so.
    #[inline]
    pub fn set_profile(&mut self, unit: UnitId, profile: ProfileId) {
        let is_concealed = self.army(unit).concealed.has(unit);
        (self.unit(unit).profile, self.unit(unit).seen) = (profile, [profile; 2]);
        if is_concealed {
            self.unit(unit).seen[unit.side().enemy()] = ProfileId::MARKER;
        }
        self.army(unit).altered.add(unit);
    }

    pub fn set_concealed(&mut self, unit: UnitId, is_concealed: bool) {
        let profile = self.unit(unit).profile;
        let concealed = &mut self.army(unit).concealed;
        if is_concealed {
            concealed.add(unit)
        } else {
            concealed.remove(unit)
        }
        self.set_profile(unit, profile);
    }

    /// Starts or stops a unit's watch from a hex.
    #[inline]
    pub fn flip_lookout(&mut self, board: &Board, unit: UnitId, from: Cell) {
        let lookouts = &mut self.lookouts[unit.side()];
        board.terrain.vistas.from(from).iter().for_each(|cell| lookouts[cell.index()].flip(unit));
    }

    /// Adds a unit to the stack of its hex, which has room.
    #[inline]
    pub fn stack(&mut self, board: &Board, unit: UnitId) {
        let Unit { at, profile, .. } = *self.unit(unit);
        self.army(unit).altered.add(unit);
        let spot = self.spot(at);
        spot.units[usize::from(spot.count) % 4] = unit;
        spot.count += 1;
        spot.vehicles += u8::from(board.profile(profile).is(Traits::VEHICLE));
    }

    /// Takes a unit out of the stack of its hex. Says whether it was in it, which a moving unit is not.
    #[inline]
    pub fn unstack(&mut self, board: &Board, unit: UnitId) -> bool {
        let Unit { at, profile, .. } = *self.unit(unit);
        let spot = self.spot(at);
        let Some(place) = spot.units().position(|other| other == unit) else { return false };
        spot.count -= 1;
        spot.units[place] = spot.units[usize::from(spot.count) % 4];
        spot.vehicles -= u8::from(board.profile(profile).is(Traits::VEHICLE));
        true
    }

    /// Puts a unit that is off the map, or carried, in a hex that has room.
    pub fn put(&mut self, board: &Board, unit: UnitId, cell: Cell) {
        self.unit(unit).at = cell;
        self.stack(board, unit);
        self.flip_lookout(board, unit, cell);
        self.army(unit).on_map.add(unit);
    }

    /// Takes a unit that stands in a hex off the map.
    pub fn lift(&mut self, board: &Board, unit: UnitId) {
        if self.unstack(board, unit) {
            let at = self.unit(unit).at;
            self.flip_lookout(board, unit, at);
        }
        self.unit(unit).dug_in = false;
        self.army(unit).on_map.remove(unit);
    }
}
