//! All that changes in a playout.

use super::board::{Board, Features, MOST_BAILEYS, MOST_FORCES, MOST_STAKES, ProfileId, Traits};
use super::cards::Cards;
use super::lookouts::Lookouts;
use super::units::{MOST_UNITS, UnitId, Units};
use arrayvec::ArrayVec;
use bitflags::bitflags;
use sandtable_core::Side;
use sandtable_core::scoring::Scorecard;
use sandtable_geometry::hex::Cell;

#[derive(Clone, Copy, Debug, Default)]
pub struct Unit {
    /// Stale while it is carried.
    pub(crate) at: Cell,
    pub(crate) profile: ProfileId,
    /// What each side sees of it.
    pub(crate) seen: [ProfileId; 2],
    /// Those of what each side sees.
    pub(crate) traits: [Traits; 2],
    /// The vehicle that it is aboard, or else itself.
    pub(crate) bearer: UnitId,
    /// The last vehicle that it was aboard.
    pub(crate) carrier: UnitId,
    /// The squads aboard it.
    pub(crate) load: u8,
    pub(crate) dug_in: bool,
    /// Where it set up, if it was concealed.
    pub(crate) hidden_in: Cell,
    /// It is immobile, and has been counted among the hulks of its hex.
    pub(crate) is_hulk: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Army {
    /// Yet to arrive.
    pub(crate) waiting: Units,
    /// In a hex of their own accord, and not as passengers.
    pub(crate) on_map: Units,
    pub(crate) aboard: Units,
    pub(crate) fresh: Units,
    pub(crate) op_fire: Units,
    /// Pinned or disrupted.
    pub(crate) shaken: Units,
    pub(crate) disrupted: Units,
    pub(crate) concealed: Units,
    /// Those that have moved or changed since the enemy was last asked for an order.
    pub(crate) altered: Units,
    /// Guns that have already been counted as lost.
    pub(crate) written_off: Units,
    pub(crate) command: u16,
    /// The command on its initiative card.
    pub(crate) initiative: u16,
    /// Not yet drawn.
    pub(crate) deck: Cards,
    pub(crate) hand: Cards,
    /// Paid for, though they made no contact.
    pub(crate) paid: Cards,
    /// Tried in this round.
    pub(crate) tried: Cards,
    /// How often its policy has been asked a question at which it takes in the enemy's `altered` units.
    pub(crate) briefings: u32,
    pub(crate) tanks_lost: u8,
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
        const MINES = 1 << 6;

        const SMOKE = Self::NEW_SMOKE.bits() | Self::OLD_SMOKE.bits();
    }
}

/// What is in a hex.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spot {
    pub(crate) stack: [UnitId; 4],
    pub(crate) count: u8,
    pub(crate) vehicles: u8,
    /// Whose the stack is.
    occupant: Option<Side>,
    pub(crate) marks: Marks,
    /// The ground's, or a ruin's.
    pub(crate) cover: u8,
    /// Wrecks and immobile vehicles on the road.
    pub(crate) hulks: u8,
    pub(crate) trenches: u8,
    /// Who controls it, if that matters.
    pub(crate) holder: Option<Side>,
}

impl Spot {
    #[inline]
    pub(crate) fn units(&self) -> impl Iterator<Item = UnitId> + Clone + use<> {
        let stack = u32::from_le_bytes(self.stack.map(|unit| unit.0));
        (0..u32::from(self.count)).map(move |place| UnitId(stack.wrapping_shr(8 * place) as u8))
    }

    #[inline]
    pub(crate) fn has(&self, side: Side) -> bool {
        self.occupant == Some(side)
    }

    /// Whether nothing in it but wrecks is in the way of a mover who has this `enemy`.
    #[inline]
    pub(crate) fn is_clear_of(&self, enemy: Side) -> bool {
        !self.is(Marks::WATER | Marks::WIRE | Marks::MINES) && !self.has(enemy)
    }

    #[inline]
    pub(crate) fn is(&self, any: Marks) -> bool {
        self.marks.intersects(any)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Charges {
    pub(crate) blown: bool,
    /// The charges are lifted, or the detonator smashed.
    pub(crate) dead: bool,
    pub(crate) crossed: bool,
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
    pub(crate) truck: UnitId,
    pub(crate) cell: Cell,
    pub(crate) stage: Stage,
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
pub struct Situation {
    pub(crate) next: Phase,
    /// By side: it has not filled an action turn, and is done for the round.
    pub(crate) has_passed: [bool; 2],
    pub(crate) round: u8,
    pub(crate) initiative: Side,
    pub(crate) units: [Unit; 2 * MOST_UNITS],
    pub(crate) armies: [Army; 2],
    pub(crate) charges: [Charges; MOST_STAKES],
    pub(crate) spans: ArrayVec<Span, MOST_BAILEYS>,
    /// By force: the round in which it was sent.
    pub(crate) sent: [Option<u8>; MOST_FORCES],
    pub(crate) score: Scorecard,
    /// By exit: the units that have left by it.
    pub(crate) exited: [Units; Scorecard::MOST_COUNTS],
    pub(crate) landing_losses: u16,
    pub(crate) baileys_built: u16,
    pub(crate) demolition_attempts: u16,
    pub(crate) advance: u16,
}

/// A game at a cut. A policy reads it through its [`View`](crate::View).
pub struct State {
    pub(crate) now: Situation,
    pub(crate) spots: Box<[Spot]>,
    pub(crate) lookouts: Lookouts,
    pub(crate) smoke: Vec<Cell>,
}

impl Clone for State {
    fn clone(&self) -> State {
        let mut smoke = Vec::with_capacity(self.smoke.capacity());
        smoke.extend(&self.smoke);
        State { now: self.now.clone(), spots: self.spots.clone(), lookouts: self.lookouts.clone(), smoke }
    }

    fn clone_from(&mut self, other: &State) {
        self.now.clone_from(&other.now);
        self.spots.clone_from(&other.spots);
        self.lookouts.clone_from(&other.lookouts);
        self.smoke.clone_from(&other.smoke);
    }
}

impl State {
    pub(crate) fn new(board: &Board) -> State {
        let roster = &board.roster;
        let size = board.terrain.grid().size();
        let mut now = Situation {
            next: Phase::SetUp,
            has_passed: [false; 2],
            round: 0,
            initiative: board.initiative,
            units: std::array::from_fn(|unit| Unit { bearer: UnitId(unit as u8), ..Unit::default() }),
            armies: Default::default(),
            charges: Default::default(),
            spans: ArrayVec::new(),
            sent: [None; MOST_FORCES],
            score: board.scoring.start(),
            exited: Default::default(),
            landing_losses: 0,
            baileys_built: 0,
            demolition_attempts: 0,
            advance: 0,
        };
        for (unit, profile) in roster.units().map(|unit| (unit, roster.counter(unit).profile)) {
            let traits = [board.profile(profile).traits; 2];
            now.units[unit.index()] = Unit { profile, seen: [profile; 2], traits, ..now.units[unit.index()] };
        }
        for force in &roster.forces {
            now.armies[force.side].waiting |= force.units;
        }
        for side in Side::BOTH {
            now.armies[side].deck = roster.armies[side].all_cards();
            now.armies[side].written_off =
                roster.units().filter(|&unit| unit.side() == side && roster.counter(unit).is_booty).collect();
        }
        let mut spots: Box<[Spot]> = (board.terrain.ground.iter())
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
        let works = &board.works;
        works.entrenchments.iter().for_each(|cell| spots[cell.index()].trenches += 1);
        works.wire.iter().for_each(|cell| spots[cell.index()].marks |= Marks::WIRE);
        works.mines.iter().for_each(|cell| spots[cell.index()].marks |= Marks::MINES);
        for (objective, prize) in board.stakes.objectives.iter().zip(&board.scoring.prizes) {
            spots[objective.cell.index()].holder = prize.holder.filter(|_| objective.is_allotted);
        }
        State { spots, lookouts: Lookouts::new(size), smoke: Vec::with_capacity(size), now }
    }

    #[inline]
    pub(crate) fn unit(&mut self, unit: UnitId) -> &mut Unit {
        &mut self.now.units[unit.index()]
    }

    #[inline]
    pub(crate) fn army(&mut self, unit: UnitId) -> &mut Army {
        &mut self.now.armies[unit.side()]
    }

    #[inline]
    pub(crate) fn spot(&mut self, cell: Cell) -> &mut Spot {
        &mut self.spots[cell.index()]
    }

    /// Changes what a unit is. One that is concealed stays so.
    #[inline]
    pub(crate) fn set_profile(&mut self, board: &Board, unit: UnitId, profile: ProfileId) {
        let is_concealed = self.army(unit).concealed.has(unit);
        self.unit(unit).profile = profile;
        self.unit(unit).seen = [profile; 2];
        self.unit(unit).traits = [board.profile(profile).traits; 2];
        if is_concealed {
            self.unit(unit).traits[unit.side().enemy()] = Traits::empty();
            self.unit(unit).seen[unit.side().enemy()] = ProfileId::MARKER;
        }
        self.army(unit).altered.add(unit);
    }

    pub(crate) fn set_concealed(&mut self, board: &Board, unit: UnitId, is_concealed: bool) {
        let profile = self.unit(unit).profile;
        let concealed = &mut self.army(unit).concealed;
        if is_concealed {
            concealed.add(unit);
            self.unit(unit).hidden_in = self.unit(unit).at;
        } else {
            concealed.remove(unit);
        }
        self.set_profile(board, unit, profile);
    }

    /// Adds a unit to the stack of its hex, which has room.
    #[inline]
    pub(crate) fn stack(&mut self, unit: UnitId) {
        let Unit { at, traits, .. } = *self.unit(unit);
        self.army(unit).altered.add(unit);
        let spot = self.spot(at);
        spot.stack[usize::from(spot.count) % 4] = unit;
        spot.count += 1;
        spot.vehicles += u8::from(traits[unit.side()].contains(Traits::VEHICLE));
        spot.occupant = Some(unit.side());
    }

    /// Takes a unit out of the stack of its hex, if it is in it. A moving unit is not.
    #[inline]
    pub(crate) fn unstack(&mut self, unit: UnitId) {
        let Unit { at, traits, .. } = *self.unit(unit);
        let spot = self.spot(at);
        let Some(place) = spot.units().position(|other| other == unit) else { return };
        spot.count -= 1;
        spot.stack[place] = spot.stack[usize::from(spot.count) % 4];
        spot.vehicles -= u8::from(traits[unit.side()].contains(Traits::VEHICLE));
        spot.occupant = spot.occupant.filter(|_| spot.count > 0);
    }

    /// Puts a unit that is off the map, or carried, in a hex that has room.
    pub(crate) fn put(&mut self, board: &Board, unit: UnitId, cell: Cell) {
        self.unit(unit).at = cell;
        self.stack(unit);
        self.lookouts.post(board, unit, cell);
        self.army(unit).on_map.add(unit);
    }

    /// Puts a squad that is in no stack aboard a vehicle.
    pub(crate) fn embark(&mut self, board: &Board, unit: UnitId, carrier: UnitId) {
        self.unit(carrier).load += 1;
        self.unit(unit).carrier = carrier;
        self.unit(unit).bearer = carrier;
        self.unit(unit).dug_in = false;
        self.army(unit).on_map.remove(unit);
        self.army(unit).aboard.add(unit);
        self.lookouts.post(board, unit, Cell::NOWHERE);
    }

    /// Whether a wreck in a hex is in the way.
    pub(crate) fn is_narrow(&self, board: &Board, cell: Cell) -> bool {
        board.roads.narrow
            && board.ground(cell).is(Features::ROAD)
            && !self.spots[cell.index()].is(Marks::WATER)
    }

    /// A heavily damaged vehicle that stands on a narrow road is in the way.
    #[inline]
    pub(crate) fn block_road(&mut self, board: &Board, unit: UnitId) {
        let counter = *self.unit(unit);
        if counter.traits[unit.side()].contains(Traits::HEAVY_DAMAGE)
            && !counter.is_hulk
            && self.is_narrow(board, counter.at)
        {
            self.unit(unit).is_hulk = true;
            self.spot(counter.at).hulks += 1;
        }
    }

    /// Takes away a bridge, with its markers.
    pub(crate) fn open_water(&mut self, cell: Cell) {
        let spot = self.spot(cell);
        spot.marks = spot.marks & Marks::SMOKE | Marks::WATER;
        spot.hulks = 0;
        spot.holder = None;
    }

    /// Takes a unit that stands in a hex off the map.
    pub(crate) fn lift(&mut self, unit: UnitId) {
        self.unstack(unit);
        self.unit(unit).dug_in = false;
        self.army(unit).on_map.remove(unit);
    }
}
