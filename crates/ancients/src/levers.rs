//! The edits that a designer might make to move the odds.

use crate::board::SIDE_IDS;
use crate::hex::{Hex, Hexes};
use crate::spec::LARGEST_HAND;
use sandtable_core::Side;
use sandtable_input::{Dial, Edit, Levers};

/// The size of one card more or less, and of giving the first turn to the other side.
const A_CARD: f64 = 0.08;
const FIRST_TURN: f64 = 0.05;
const MOST_ADDED: usize = 3;

fn hexes_at(levers: &Levers, path: &str) -> Vec<Hex> {
    let names: Vec<String> = levers.scenario.at(path).and_then(|list| list.read().ok()).unwrap_or_default();
    names.iter().filter_map(|name| Hex::named(name)).collect()
}

pub(crate) fn find(levers: &mut Levers) {
    for side in Side::BOTH {
        let name = &levers.layout.sides[side].name;
        let mut dial = |key: &str, most: i32, size: fn(f64) -> f64, words: &dyn Fn(i32, i32) -> String| {
            let path = format!("sides.{}.{key}", SIDE_IDS[side]);
            let Some(now) = levers.number(&path) else { return };
            levers.dial(Dial {
                now,
                range: (now - 3).max(now.min(2))..=(now + 3).min(most),
                size: size(now.into()),
                set: &|value| vec![(path.clone(), value.to_string())],
                words: &|value| words(value, now),
            });
        };
        dial("banners", 40, |now| 0.5 / now, &|value, now| {
            format!("Have the {name} side need {value} banners, not {now}")
        });
        dial("cards", LARGEST_HAND.into(), |_| A_CARD, &|value, now| {
            format!("Deal the {name} side {value} cards, not {now}")
        });
        if levers
            .scenario
            .get("first")
            .is_some_and(|first| !first.as_setting().eq_ignore_ascii_case(SIDE_IDS[side]))
        {
            let set = vec![("first".to_owned(), SIDE_IDS[side].to_owned())];
            levers.found.push(vec![Edit {
                set,
                variant: None,
                words: format!("Have the {name} side move first"),
                size: FIRST_TURN,
            }]);
        }
        units(levers, side);
    }
}

/// Units without leaders go from the end of their list, and new ones stand on the nearest open hexes of the back rows.
fn units(levers: &mut Levers, side: Side) {
    let lists = |side: Side| levers.entries(&format!("sides.{}.units", SIDE_IDS[side]));
    let all = |paths: Vec<String>| paths.iter().flat_map(|path| hexes_at(levers, path)).collect::<Hexes>();
    let leaders = all(SIDE_IDS.map(|id| format!("sides.{id}.leaders")).into());
    let free =
        Hexes::BOARD - leaders - all(lists(side)) - all(lists(side.enemy())) - all(levers.entries("terrain"));
    let size = 1.0 / f64::from(all(lists(side)).count());
    for path in lists(side) {
        let hexes = hexes_at(levers, &path);
        let Some(&first) = hexes.first() else { continue };
        let kind = levers.name(&path.replace(&format!("sides.{}", SIDE_IDS[side]), "charts"));
        let army = &levers.layout.sides[side].name;
        let mut spare: Vec<Hex> = free.iter().filter(|hex| hex.rows_behind(side) < 2).collect();
        spare.sort_by_key(|hex| hex.distance(first));
        let unled: Vec<Hex> = hexes.iter().rev().copied().filter(|&hex| !leaders.has(hex)).collect();
        let spelt =
            |hexes: &[Hex], between| hexes.iter().map(Hex::to_string).collect::<Vec<_>>().join(between);
        let edit = |changed: &[Hex], verb: &str| {
            let after: Vec<Hex> = hexes
                .iter()
                .chain(changed)
                .copied()
                .filter(|hex| hexes.contains(hex) != changed.contains(hex))
                .collect();
            let words = format!("{verb} {army} {kind} on {}", spelt(changed, ", "));
            Edit {
                set: vec![(path.clone(), spelt(&after, ","))],
                variant: None,
                words,
                size: size * changed.len() as f64,
            }
        };
        let fewer: Vec<Edit> =
            (1..=unled.len()).map(|count| edit(&unled[..count], "Take away the")).collect();
        let more = (1..=spare.len().min(MOST_ADDED)).map(|count| edit(&spare[..count], "Add")).collect();
        levers.found.extend([fewer, more].into_iter().filter(|lever| !lever.is_empty()));
    }
}
