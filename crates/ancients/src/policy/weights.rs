//! What a policy file says. `policies/ancients/best.toml` explains each weight.

use sandtable_input::{At, PolicyKind, SearchSpec, Within};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Deserialize, JsonSchema)]
pub struct PolicyFile {
    /// How the policy decides: at random among the legal orders, or by its `weights`.
    pub(super) kind: At<PolicyKind>,
    /// What a heuristic policy values. A worth or a cost is in hundredths of a banner. A unit's punch is the hits that
    /// it expects of one attack.
    pub(super) weights: Option<Weights<Figure>>,
    /// Makes the policy play as people do, as `club` does. Left out, it makes no mistakes.
    pub(super) mistakes: Option<Mistakes>,
    /// Makes a heuristic policy try its cards and moves by short playouts. Left out, it does not search.
    pub(super) search: Option<SearchSpec>,
}

/// A worth in hundredths of a banner, or a percentage.
type Figure = Within<u16, 0, 1000>;

/// Has the policy play as people do.
#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
pub(super) struct Mistakes {
    /// The most by which a middling player misjudges a choice, in hundredths of a banner.
    pub size: Figure,
    /// The percentage by which the weakest player's mistakes are larger. The strongest player's are smaller in
    /// proportion. A skill is drawn for each game.
    pub spread: Figure,
    /// The percentage by which the player is keener to close with the enemy.
    pub haste: Figure,
}

pub(super) fn share(figure: Figure) -> f32 {
    f32::from(figure.0) / 100.0
}

macro_rules! weights {
    ($($(#[$doc:meta])* $name:ident)*) => {
        #[derive(Clone, Copy, Deserialize, JsonSchema)]
        pub(super) struct Weights<T = f32> {
            $($(#[$doc])* pub $name: T,)*
        }

        impl Weights<Figure> {
            /// In banners, and as shares.
            pub(super) fn scaled(self) -> Weights {
                Weights { $($name: share(self.$name),)* }
            }
        }
    };
}

weights! {
    /// The worth of a unit for each hit of its punch, besides its banner.
    punch
    /// The percentage of a unit's worth that its blocks have between them, before the last.
    wound
    /// The worth of a leader, besides his banner.
    leader
    /// The percentage of their worth that its own losses count for.
    own
    /// The extra worth of the banner that ends the game. The one before it has half as much.
    last_banner
    /// The worth of driving an enemy back.
    push
    /// The extra worth of driving an enemy back, for each hit of that enemy's punch.
    relief
    /// The worth of a chance of a bonus combat.
    momentum
    /// The percentage that it counts on of the hits that other units promise on a target.
    focus
    /// The cost of giving ground by evading.
    evade
    /// The cost of taking a flag that it could ignore.
    hold_ground
    /// The worth that a battle may be expected to lose and still be fought.
    reluctance
    /// The percentage of their threat that enemies after the strongest add. A threat is the hits expected next turn.
    gang
    /// The percentage of its threat that an enemy with one block has.
    shaken
    /// The percentage of their threat that enemies without swords have.
    skirmishers
    /// The percentage of their threat that enemies beside a unit have after it steps one hex away.
    pursuit
    /// The percentage of their threat that enemy missiles have.
    missiles
    /// The percentage of a unit's worth that is at risk from a threat equal to its blocks.
    danger
    /// As `danger`, but for the square of the threat's share of the blocks. It tells most on a weak unit.
    finish
    /// The percentage of a threat that is left for a unit that can evade.
    evasion
    /// The percentage that it counts on of the dice that terrain would take from the enemy.
    cover
    /// The worth of each hit of a unit's punch, where it would battle back.
    deter
    /// The cost of each block that a flag would take, where a unit is threatened.
    trapped
    /// The worth of a friend beside a unit.
    company
    /// The extra worth of a second friend beside a unit. It counts twice where the unit is threatened.
    support
    /// The percentage of `support` that a friend who could come up is worth.
    hope
    /// The worth of a leader beside a unit whose swords hit.
    led
    /// The worth of a hill, a camp or a rampart.
    ground
    /// The cost of ground that takes a unit's own dice away.
    hamper
    /// The worth of each hex nearer the enemy, for foot that fight hand to hand.
    advance_foot
    /// The worth of each hex nearer the enemy, for units whose swords do not hit.
    advance_light
    /// The worth of each hex nearer the enemy, for mounted units whose swords hit.
    advance_mounted
    /// The percentage added to the worth of advancing, for each hit of a unit's punch over one.
    weight
    /// The worth of each hit of a unit's punch, where it could attack next turn.
    menace
    /// The percentage of the worth of advancing that each lost block takes away.
    wounded
    /// The percentage that each turn adds to the worth of advancing, so that a stand-off ends.
    impatience
    /// The percentage of the worth of advancing that is left beyond four hexes from the enemy.
    far
    /// The worth to a leader of each hit of his unit's punch, when it is at the front.
    lead
    /// As `lead`, but for each unit beside him.
    neighbours
    /// The cost of a leader's being alone.
    alone
    /// The percentage of his unit's risk that a leader is taken to share.
    exposed
    /// The worth of standing on a hex that it has to capture, as a percentage of the goal's banners.
    capture
    /// The percentage by which each hit of the enemy's punch near such a hex divides `capture`.
    defended
    /// The worth of standing on any other goal of its own, as a percentage of the goal's banners.
    goal
    /// The worth of standing on a goal of the enemy's, as a percentage of the goal's banners.
    guard
    /// The percentage of a goal's worth that the hexes beside it have.
    pull
    /// The percentage of a goal's pull that is left with each hex further off.
    fade
    /// The percentage of its danger that an order is taken to spare a unit.
    flight
    /// The percentage of its worth that a move toward the enemy counts for, in choosing a card.
    approach
    /// The percentage of the danger of a new hex that counts against an order.
    wariness
    /// The worth of keeping a card, for each order that it would give.
    keep_order
    /// The extra worth of keeping Line Command or Double Time.
    keep_line
    /// The extra worth of keeping Mounted Charge.
    keep_charge
    /// The extra worth of keeping Clash of Shields.
    keep_clash
    /// The extra worth of keeping First Strike.
    keep_strike
    /// The extra worth of keeping a leadership card.
    keep_leadership
    /// The extra worth of keeping any other card that is not for sections or troops.
    keep_other
    /// The percentage added to the worth of advancing in a section, for each card in hand that orders there.
    follow_up
    /// The worth of a block that Rally returns.
    rally
    /// The percentage of their usual worth that the orders of Move-Fire-Move have.
    skirmish
}
