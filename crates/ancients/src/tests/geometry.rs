//! The board and lines of sight.

use super::drill::hex;
use crate::{BOTTOM, Hex, Hexes, TOP, sight};
use proptest::prelude::*;

fn any_hex() -> impl Strategy<Value = Hex> {
    prop::sample::select(Hexes::BOARD.iter().collect::<Vec<_>>())
}

fn centre(hex: Hex) -> [f64; 2] {
    [f64::from(hex.x()) / 2.0, f64::from(hex.row()) * 0.75f64.sqrt()]
}

#[test]
fn the_board_is_as_the_format_describes_it() {
    let set = |names: &str| names.split(' ').map(hex).collect::<Hexes>();
    assert_eq!((Hexes::BOARD.count(), Hexes::SECTIONS.map(Hexes::count)), (113, [41; 3]));
    assert_eq!(hex("C4").around(), set("B4 D4 C3 D3 C5 D5"));
    assert_eq!([TOP, BOTTOM].map(|side| hex("M3").back(side)), [set("L2"), set("L4")]);
    assert_eq!(["M2", "N1", "A0", "A10", "4C", ""].map(Hex::named), [None; 6]);
}

proptest! {
    #![proptest_config(sandtable_testkit::seeded(150))]
    #[test]
    fn names_distances_and_rings_agree(a in any_hex(), b in any_hex(), range in 0..9u8) {
        prop_assert_eq!(Hex::named(&a.to_string().to_lowercase()), Some(a));
        prop_assert_eq!(a.only().distances(Hexes::BOARD, 30)[b], a.distance(b));
        prop_assert_eq!(a.near(range).has(b), (1..=range).contains(&a.distance(b)));
    }

    /// A point is in the hex whose centre is nearest, and on a hexside if two are as near.
    #[test]
    fn a_line_passes_the_hexes_that_its_points_lie_in(a in any_hex(), b in any_hex()) {
        prop_assume!(a.near(9).has(b));
        let (from, to) = (centre(a), centre(b));
        let mut inside = Hexes::NONE;
        for share in (0..1500).map(|step| (f64::from(step) + 0.37) / 1500.0) {
            let away = |hex| (0..2).map(|axis| (from[axis] + share * (to[axis] - from[axis]) - centre(hex)[axis]).powi(2)).sum::<f64>();
            let least = Hexes::BOARD.iter().map(away).fold(f64::MAX, f64::min);
            inside |= Hexes::BOARD.iter().filter(|&hex| away(hex) < least + 1e-9).collect();
        }
        let passed: Hexes = sight::passed(a, b).iter().flatten().copied().collect();
        prop_assert_eq!(passed & Hexes::BOARD, inside - a.only() - b.only());
    }
}
