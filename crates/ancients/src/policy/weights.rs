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
    ($($name:ident)*) => {
        #[derive(Clone, Copy, Deserialize, JsonSchema)]
        pub(super) struct Weights<T = f32> {
            $(pub $name: T,)*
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
    punch wound leader own last_banner push relief momentum focus evade hold_ground reluctance
    gang shaken skirmishers pursuit missiles danger finish evasion cover deter trapped
    company support hope led ground hamper advance_foot advance_light advance_mounted weight menace wounded impatience far
    lead neighbours alone exposed
    capture defended goal guard pull fade
    flight approach wariness keep_order keep_line keep_charge keep_clash keep_strike keep_leadership keep_other follow_up rally skirmish
}
