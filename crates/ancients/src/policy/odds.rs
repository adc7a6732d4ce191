//! The exact odds of a roll, from tables that fill as they are needed.

use crate::rules::Roll;
use crate::spec::MOST_BLOCKS;
use std::sync::OnceLock;

/// A roll of more dice is weighed as one of so many, and so on. Only special rules go beyond these.
const MOST_DICE: u8 = 12;
const MOST_IGNORED_SWORDS: u8 = 3;
const MOST_TOLL: u8 = 3;
/// A target that ignores so many flags is taken to ignore all.
const ALL_FLAGS: u8 = 5;
const COUNTS: usize = MOST_BLOCKS as usize + 1;
const SIXTH: f64 = 1.0 / 6.0;

/// What a roll does to a unit that ignores all the flags that it may.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Odds {
    /// The chance that it is eliminated.
    pub kill: f32,
    /// The mean of the blocks that it loses and survives.
    pub wounds: f32,
    /// The chance that it survives and takes no flag.
    pub stays: f32,
}

/// By blocks less one, ignorable flags and toll.
type Table = [[[Odds; MOST_TOLL as usize + 1]; ALL_FLAGS as usize + 1]; MOST_BLOCKS as usize];
/// By dice, and then by the other figures of a roll.
static TABLES: [[OnceLock<Table>; 64]; MOST_DICE as usize + 1] =
    [const { [const { OnceLock::new() }; 64] }; _];

/// Chances by the swords and the hits that are still to be ignored, and then by hits and flags.
type Spread = [[[[f64; COUNTS]; COUNTS]; 2]; MOST_IGNORED_SWORDS as usize + 1];

/// Adds the results of one more die to `next`.
fn throw(roll: Roll, [swords, spared, hits, flags]: [usize; 4], chance: f64, next: &mut Spread) {
    let one_more = |count: usize| (count + 1).min(COUNTS - 1);
    let chance = chance * SIXTH;
    let cell = &mut next[swords];
    cell[spared][hits][flags] += 2.0 * chance;
    cell[spared][hits][one_more(flags)] += chance;
    cell[spared][if roll.helmets { one_more(hits) } else { hits }][flags] += chance;
    cell[0][if spared == 0 { one_more(hits) } else { hits }][flags] += chance;
    match swords {
        _ if !roll.swords => cell[spared][hits][flags] += chance,
        0 if roll.repeats && hits < COUNTS - 1 => throw(roll, [0, spared, hits + 1, flags], chance, next),
        0 => cell[spared][one_more(hits)][flags] += chance,
        _ => next[swords - 1][spared][hits][flags] += chance,
    }
}

/// The chance of each number of hits and of flags.
fn results(roll: Roll) -> [[f64; COUNTS]; COUNTS] {
    let mut spread = Spread::default();
    spread[usize::from(roll.ignored_swords)][usize::from(roll.ignored_hits)][0][0] = 1.0;
    for _ in 0..roll.dice {
        let mut next = Spread::default();
        for (at, &chance) in spread
            .as_flattened()
            .as_flattened()
            .as_flattened()
            .iter()
            .enumerate()
            .filter(|(_, chance)| **chance > 0.0)
        {
            let ignoring = at / COUNTS / COUNTS;
            throw(roll, [ignoring / 2, ignoring % 2, at / COUNTS % COUNTS, at % COUNTS], chance, &mut next);
        }
        spread = next;
    }
    let total = |hits: usize, flags: usize| spread.as_flattened().iter().map(|part| part[hits][flags]).sum();
    std::array::from_fn(|hits| std::array::from_fn(|flags| total(hits, flags)))
}

#[cold]
fn table(roll: Roll) -> Table {
    let results = results(roll);
    let odds = |blocks: usize, ignorable: usize, toll: usize| {
        let mut odds = Odds::default();
        for (at, &chance) in results.as_flattened().iter().enumerate() {
            let taken =
                if ignorable == usize::from(ALL_FLAGS) { 0 } else { (at % COUNTS).saturating_sub(ignorable) };
            let lost = at / COUNTS + toll * taken;
            if lost >= blocks {
                odds.kill += chance as f32;
            } else {
                odds.wounds += chance as f32 * lost as f32;
                odds.stays += if taken == 0 { chance as f32 } else { 0.0 };
            }
        }
        odds
    };
    std::array::from_fn(|less| {
        std::array::from_fn(|ignorable| std::array::from_fn(|toll| odds(less + 1, ignorable, toll)))
    })
}

impl Odds {
    /// Against a unit of so many blocks, which loses `toll` more for each flag that it takes. A leader counts as one
    /// block, since a helmet is as likely as a class.
    #[inline(always)]
    pub fn of(mut roll: Roll, blocks: u8, ignorable: u8, toll: u8) -> Odds {
        roll.dice = roll.dice.min(MOST_DICE);
        roll.ignored_swords = roll.ignored_swords.min(MOST_IGNORED_SWORDS);
        roll.helmets &= roll.class.is_some();
        let kind = u8::from(roll.swords)
            | u8::from(roll.helmets) << 1
            | u8::from(roll.repeats) << 2
            | roll.ignored_hits << 3;
        let table = TABLES[usize::from(roll.dice)][usize::from(kind | roll.ignored_swords << 4) % 64]
            .get_or_init(|| table(roll));
        let ignorable = if roll.flags { ignorable.min(ALL_FLAGS) } else { ALL_FLAGS };
        table[usize::from(blocks.clamp(1, MOST_BLOCKS) - 1)][usize::from(ignorable)]
            [usize::from(toll.min(MOST_TOLL))]
    }
}
