//! Units that have found nowhere to go. One does not look again for a while, unless its own plight changes.

use crate::board::{Team, Teams};
use crate::digest::{Digest, note};

/// Each halt in a row is of the next grade, which lasts up to twice as long.
const GRADES: usize = 4;

/// Each halt is kept under its unit's first team.
#[derive(Clone, Copy, Default)]
pub(super) struct Halts {
    halted: Teams,
    /// For each grade: those that have halted at least once more than its number, since they last moved.
    runs: [Teams; GRADES],
    /// As each was when it halted.
    in_sight: Teams,
    shaky: Teams,
    /// The periods that had passed when halts were last ended.
    period: u16,
}

impl Halts {
    #[inline]
    pub fn start(&mut self, team: Team, digest: &Digest) {
        let only = Teams::only(team);
        self.halted |= only;
        if let Some(run) = self.runs.iter_mut().find(|run| !run.has(team)) {
            run.add(team);
        }
        note(&mut self.in_sight, only, digest.in_sight.has(team));
        note(&mut self.shaky, only, digest.shaky.has(team));
    }

    /// For teams that have somewhere to go, or may well have.
    #[inline]
    pub fn end(&mut self, teams: Teams) {
        self.halted -= teams;
        self.runs.iter_mut().for_each(|run| *run -= teams);
    }

    /// Ends the halts of the first grade in each period, those of the second in every other, and so on.
    #[inline]
    pub fn keep_time(&mut self, period: u16) {
        if let Some(grade) = (period ^ self.period).checked_ilog2() {
            self.halted = self.halted & self.runs.get(grade as usize + 1).copied().unwrap_or_default();
            self.period = period;
        }
    }

    /// Those that are halted, and are as they were.
    #[inline]
    pub fn holding(&self, digest: &Digest) -> Teams {
        self.halted - self.in_sight.differences(digest.in_sight) - self.shaky.differences(digest.shaky)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_halt_in_a_row_lasts_longer_until_the_unit_moves() {
        let team = Team(3);
        let digest = Digest::default();
        let mut halts = Halts::default();
        let mut looks = Vec::new();
        for period in 0..32 {
            halts.keep_time(period);
            if !halts.holding(&digest).has(team) {
                looks.push(period);
                halts.start(team, &digest);
            }
        }
        assert_eq!(looks, [0, 1, 2, 4, 8, 16, 24]);
        assert!(halts.holding(&Digest { in_sight: Teams::only(team), ..digest }).is_empty());
        halts.end(Teams::only(team));
        assert!(halts.holding(&digest).is_empty());
    }
}
