//! A scenario's victory conditions, in sentences.

use sandtable_core::Layout;
use sandtable_input::printable;

/// What wins, and then what scores.
pub fn conditions(layout: &Layout) -> Vec<String> {
    thresholds(layout).iter().chain(&layout.conditions).map(|sentence| printable(sentence)).collect()
}

/// The totals at which each side wins, where VP decide and do more than say who won.
fn thresholds(layout: &Layout) -> Option<String> {
    let levels = layout.levels.iter().enumerate().filter(|&(at, _)| layout.unfinished != Some(at));
    let mut firsts: Vec<_> = levels.map(|(_, level)| level).collect();
    firsts.dedup_by_key(|level| level.winner);
    let stretch = |at: usize| {
        let from = firsts[at].from;
        let totals = match (at, firsts.get(at + 1).map(|next| next.from - 1)) {
            (_, None) => format!("{from} or more"),
            (0, Some(to)) => format!("{to} or less"),
            (_, Some(to)) if to == from => from.to_string(),
            (_, Some(to)) => format!("{from} to {to}"),
        };
        let result = firsts[at]
            .winner
            .map_or("a draw".to_owned(), |side| format!("a win for the {} side", layout.sides[side].name));
        format!("{totals} is {result}")
    };
    let stretches: Vec<String> = (0..firsts.len()).rev().map(stretch).collect();
    let has_totals = !layout.by_conditions && firsts.len() > 1;
    has_totals
        .then(|| format!("The result goes by one total, “{}”: {}.", layout.vp_name(), stretches.join("; ")))
}

#[cfg(test)]
mod tests {
    use super::*;
    use sandtable_core::{Level, Named, Side};

    #[test]
    fn levels_with_one_winner_are_one_stretch() {
        let level = |(from, winner)| Level { name: String::new(), winner, from };
        let levels = [(-9, Some(Side::Second)), (-3, Some(Side::Second)), (0, None), (1, Some(Side::First))];
        let sides = ["Blue", "Red"].map(|name| Named { id: String::new(), name: name.into() });
        let layout = Layout { levels: levels.map(level).into(), sides, ..Layout::default() };
        let wins = "1 or more is a win for the Blue side; 0 is a draw; -1 or less is a win for the Red side";
        assert_eq!(conditions(&layout), [format!("The result goes by one total, “Blue VP”: {wins}.")]);
    }
}
