//! Sets of a side's teams that follow from the rest of the state. They are kept up as teams change, as they are read
//! far more often.

use crate::board::{Team, Teams};
use crate::spec::Cover;
use crate::state::{TeamState, Troops};

/// A team of so many men or fewer is small.
const FEW_MEN: u8 = 3;

/// Each set holds only teams that are on the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Digest {
    /// Those with any shock, and those with half as much as they have figures.
    pub shocked: Teams,
    pub shaky: Teams,
    pub small: Teams,
    /// Those in any cover, and those in hard cover.
    pub covered: Teams,
    pub fortified: Teams,
    /// Those that stand on the very spot of the team before them in their section. A search may leave them out.
    pub following: Teams,
    /// Those that see an enemy.
    pub in_sight: Teams,
    /// Those of the first side that are on the second's bank of a river.
    pub across: Teams,
    /// Those near enough to one of the enemy's jump-off points to shut it or to take it.
    pub by_points: Teams,
    /// Those near enough to an objective to hold it.
    pub by_objectives: Teams,
}

/// Makes teams members of a set, or no members.
#[inline]
pub(crate) fn note(set: &mut Teams, teams: Teams, are_members: bool) {
    *set = if are_members { *set | teams } else { *set - teams };
}

#[inline]
fn is_shaky(state: &TeamState) -> bool {
    2 * u16::from(state.shock) >= state.figures.into()
}

impl Digest {
    /// After a rise in a team's shock.
    #[inline]
    pub fn note_shock(&mut self, team: Team, state: &TeamState) {
        self.shocked |= Teams::only(team).when(state.shock > 0);
        self.shaky |= Teams::only(team).when(is_shaky(state));
    }

    /// After any change in a team's men, figures or shock.
    #[inline]
    pub fn note_strength(&mut self, team: Team, state: &TeamState) {
        let team = Teams::only(team);
        note(&mut self.shocked, team, state.shock > 0);
        note(&mut self.shaky, team, is_shaky(state));
        note(&mut self.small, team, state.men <= FEW_MEN);
    }

    #[inline]
    pub fn note_cover(&mut self, teams: Teams, cover: Cover) {
        note(&mut self.covered, teams, cover != Cover::Open);
        note(&mut self.fortified, teams, cover == Cover::Hard);
    }

    /// Among others, all that have no more than so many men.
    #[inline]
    pub fn perhaps_as_few_as(&self, men: i32) -> Teams {
        if men <= FEW_MEN.into() { self.small } else { Teams::ALL }
    }

    /// Some teams, and those that follow them.
    #[inline]
    pub fn with_followers(&self, teams: Teams) -> Teams {
        let mut all = teams;
        let mut last = teams;
        while last.any() {
            last = Teams::from_bits(last.0 << 1) & self.following;
            all |= last;
        }
        all
    }

    /// For a team that leaves the table.
    pub fn forget(&mut self, team: Team) {
        for set in [
            &mut self.shocked,
            &mut self.shaky,
            &mut self.small,
            &mut self.covered,
            &mut self.fortified,
            &mut self.following,
            &mut self.in_sight,
            &mut self.across,
            &mut self.by_points,
            &mut self.by_objectives,
        ] {
            set.remove(team);
        }
    }
}

/// The teams of a side that have a say in who holds the objectives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Contenders {
    pub near: Teams,
    across: Teams,
}

impl Contenders {
    #[inline]
    pub fn of(troops: &Troops) -> Contenders {
        Contenders {
            near: troops.digest.by_objectives - troops.broken - troops.afloat,
            across: troops.digest.across - troops.broken,
        }
    }
}
