//! What the rules tell of a game, and the rules whose use is counted.

use crate::board::Command;
use crate::hex::Hex;
use crate::orders::{Attack, Card, Passage, Piece, Pieces};
use crate::state::Ending;
use sandtable_core::Side;

/// How many dice show light, medium, heavy, swords, a helmet and a flag.
pub(crate) type Faces = [u8; 6];
pub(crate) const SWORDS: usize = 3;
pub(crate) const HELMET: usize = 4;
pub(crate) const FLAG: usize = 5;

/// What a unit rolls for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blow {
    Fire,
    Attack,
    Bonus,
    BattleBack,
    FirstStrike,
    Rampage,
    /// At a leader who evades through its hex.
    Escape,
}

/// How blocks are lost, in the order of [`Cause::IDS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Fire,
    CloseCombat,
    BattleBack,
    BlockedRetreat,
    Elephants,
    Marsh,
}

impl Cause {
    pub(crate) const IDS: [&str; 6] =
        ["fire", "close_combat", "battle_back", "blocked_retreat", "rampage", "marsh"];
}

impl Blow {
    /// Whether it is the defender's roll.
    pub(crate) fn is_reply(self) -> bool {
        matches!(self, Blow::BattleBack | Blow::FirstStrike)
    }

    pub(crate) fn cause(self) -> Cause {
        match self {
            Blow::Fire => Cause::Fire,
            Blow::Attack | Blow::Bonus | Blow::Escape => Cause::CloseCombat,
            Blow::BattleBack | Blow::FirstStrike => Cause::BattleBack,
            Blow::Rampage => Cause::Elephants,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Happening {
    /// Play starts after this turn, with each side's Command.
    SetUp {
        turn: u16,
        command: [u8; 2],
    },
    /// A piece as play starts. One that is off the board has `left` alive, or has been lost.
    Placed {
        piece: Piece,
        hex: Hex,
        blocks: u8,
        lost: u32,
        left: bool,
    },
    Turn {
        number: u16,
        side: Side,
    },
    Drew {
        side: Side,
        card: Card,
    },
    /// `copied` is what a Counter Attack stands for.
    Played {
        card: Card,
        copied: Option<Card>,
        command: Command,
    },
    /// For I Am Spartacus or Rally.
    CardDice(Faces),
    Rallied(Piece),
    Ordered(Pieces),
    Moved {
        piece: Piece,
        from: Hex,
        to: Hex,
        passage: Passage,
    },
    StruckFirst {
        side: Side,
        card: Card,
    },
    /// `faces` has an elephant's further rolls too.
    Rolled {
        attack: Attack,
        blow: Blow,
        is_evaded: bool,
        dice: u8,
        faces: Faces,
        hits: u8,
        flags: u8,
    },
    /// The dice for a piece that enters a marsh, or for a leader whose unit is hurt.
    Tested {
        piece: Piece,
        in_marsh: bool,
        faces: Faces,
    },
    Lost {
        unit: Piece,
        blocks: u8,
        cause: Cause,
    },
    /// A unit is eliminated or a leader killed, for a banner.
    Fell(Piece),
    /// A war machine that has evaded.
    Abandoned(Piece),
    /// `hexes` are owed for the flags that it takes.
    Flagged {
        unit: Piece,
        ignored: u8,
        hexes: u8,
    },
    /// A goal now counts so many times.
    Scored {
        goal: usize,
        times: u8,
    },
    Refused {
        side: Side,
        what: &'static str,
    },
    Ended(Ending),
}

/// Something that happens in a game.
#[derive(Clone, Copy, Debug)]
pub struct Event(pub(crate) Happening);

sandtable_core::special_rules! {
    SectionCard "section_card" "A section card",
    TroopCard "troop_card" "A card for a kind of troops",
    Leadership "leadership" "A leadership card",
    Clash "clash_of_shields" "Clash of Shields",
    Counter "counter_attack" "Counter Attack copies a card",
    Volleys "darken_the_sky" "Darken the Sky",
    DoubleTime "double_time" "Double Time",
    FirstStrike "first_strike" "First Strike",
    Spartacus "i_am_spartacus" "I Am Spartacus",
    Line "line_command" "Line Command",
    MountedCharge "mounted_charge" "Mounted Charge",
    MoveFireMove "move_fire_move" "Move-Fire-Move",
    Rally "rally" "Rally returns a block",
    AnyOne "any_one_unit" "A card orders any one unit instead",
    GrowingHand "growing_hand" "Command grows",
    Fire "fire" "Missile fire",
    Evade "evade" "A unit evades",
    BattleBack "battle_back" "A unit battles back",
    Advance "advance" "A unit advances after combat",
    ExtraHex "extra_hex" "Cavalry go one more hex",
    BonusCombat "bonus_combat" "A bonus combat",
    Charge "charge" "Warriors charge",
    Fresh "fresh" "A fresh unit rolls one more die",
    IgnoredFlag "ignored_flag" "A flag is ignored",
    IgnoredSword "ignored_sword" "A sword is ignored",
    BlockedRetreat "blocked_retreat" "A blocked retreat costs blocks",
    Helmets "helmets" "A helmet hits",
    Detach "detach" "A leader leaves his unit",
    LeaderEvades "leader_evades" "A leader evades",
    Escape "escape" "A leader evades through the enemy",
    LeaderKilled "leader_killed" "A leader is killed",
    BonusDice "bonus_dice" "A leader adds dice",
    Abandoned "machine_abandoned" "A war machine is abandoned",
    ElephantSwords "elephant_swords" "Elephants roll swords again",
    Frightened "frightened_horses" "Horses flee further from elephants",
    Rampage "rampage" "Elephants rampage",
    Trample "trample" "Elephants crush what blocks their retreat",
    TerrainStop "terrain_stop" "Terrain stops a move",
    TerrainCap "terrain_cap" "Terrain takes dice away",
    Marsh "marsh" "A marsh costs a block",
    Fortified "fortified" "A camp or a rampart protects a unit",
    Capture "capture" "A hex is captured",
    Exit "exit" "A unit leaves by an exit",
    Hold "hold" "A hex is held",
    Majority "majority" "A side has the majority",
}
