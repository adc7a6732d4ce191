//! Why the heuristic player gave an order, in words.

use super::heuristic::POINT;
use crate::view::View;

/// What a move is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    Wait,
    Water,
    FarBank,
    Support,
    Point,
    Objective,
    Exit,
    Enemy,
    Rear,
    Shelter,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Reason {
    None,
    Crossing,
    Deploy,
    Bound(Goal),
    Assault { dice: [u8; 2] },
    Fire { value: i32 },
    Armour,
    Covering,
    Watch,
    Sentry,
    Grenade,
    Rally,
    Crew,
    Join,
    Spent,
    EndTurn,
    Forward,
    Skip { sixths: i32 },
}

impl Reason {
    pub fn text(self, view: View) -> Option<String> {
        let fixed = match self {
            Reason::None => return None,
            Reason::Assault { dice: [ours, theirs] } => {
                return Some(format!("It would have {ours} dice to {theirs} in close combat"));
            }
            Reason::Fire { value } => {
                return Some(format!("Its best target, worth {} points", value / POINT));
            }
            Reason::Skip { sixths } => {
                return Some(format!(
                    "The roll costs {:.1} on average, and Force Morale is {}",
                    f64::from(sixths) / 6.0,
                    view.ours().morale
                ));
            }
            Reason::Crossing => {
                "It is near the crossing that he likes best, by its sentries, bridges and jump-off points"
            }
            Reason::Deploy => "It is wanted on the table",
            Reason::Bound(Goal::Wait) => "Makes for a place to wait until enough squads are up",
            Reason::Bound(Goal::Water) => "Takes its boat towards the water",
            Reason::Bound(Goal::FarBank) => "Makes for the far bank",
            Reason::Bound(Goal::Support) => "Makes for a place to fire from",
            Reason::Bound(Goal::Point) => "Makes for the enemy's jump-off point",
            Reason::Bound(Goal::Objective) => "Makes for the objective that is worth most for its distance",
            Reason::Bound(Goal::Exit) => "Makes for its side's exit",
            Reason::Bound(Goal::Enemy) => "Closes with the nearest enemy",
            Reason::Bound(Goal::Rear) => "A sentry is only a roll for morale waiting to happen",
            Reason::Bound(Goal::Shelter) => "It is losing the firefight, and makes for a place out of sight",
            Reason::Armour => "It has a weapon that can harm the vehicle",
            Reason::Covering => "Aimed fire would do little",
            Reason::Watch => "It has no target, and an enemy is near",
            Reason::Sentry => "An attacker is in reach of its eyes or its light",
            Reason::Grenade => "The enemy is within an average throw",
            Reason::Rally => "It is the most shaken team that he can reach",
            Reason::Crew => "The machine gun is short of men",
            Reason::Join => "He goes to the squad that most needs him",
            Reason::Spent => "It has too few men left to be of use",
            Reason::EndTurn => "Routs, captures and returning squads favour him",
            Reason::Forward => "It shortens the walk for those still to come",
        };
        Some(fixed.to_owned())
    }
}
