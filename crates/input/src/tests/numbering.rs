//! Maps that are numbered as they are printed.

use super::*;
use proptest::prelude::*;

fn names(numbering: &str, columns: i16, rows: i16) -> HexNames {
    let (_dir, opened) = folder(&[("s.toml", &format!("format = 1\n{numbering}"))]);
    let numbering: Numbering = opened.unwrap().1.read().unwrap();
    HexNames::new(numbering, columns, vec![(String::new(), rows)], &Place::default()).unwrap()
}

fn name(text: &str) -> Name {
    At { value: text.to_owned(), place: Place::default() }
}

/// Where a hex is drawn, east and north.
fn drawn(names: &HexNames, text: &str) -> (f64, f64) {
    names.drawn(names.hex(&name(text)).unwrap().centre())
}

#[test]
fn the_south_west_corner_has_the_name_that_the_map_prints() {
    let cases = [
        ("", "01.01"),
        ("rows_from = 'north'\nfirst_row = 0", "01.09"),
        ("columns_from = 'east'\nleads = 'rows'", "01.30"),
        ("letters = 'columns'\ncolumns_from = 'east'", "DD1"),
        ("letters = 'columns'\ncolumns_from = 'east'\nafter_z = 'counted'", "AD1"),
        ("letters = 'rows'\nrows_from = 'north'\ntop = 'pointy'\nfirst_column = 0", "J0"),
    ];
    for (numbering, corner) in cases {
        let names = names(numbering, 30, 10);
        assert_eq!(names.name(names.played(Printed { column: 1, row: 1 })), corner, "{numbering}");
    }
}

#[test]
fn the_shifted_columns_lie_north_and_the_shifted_rows_east() {
    let is_even_further = |numbering: &str, odd: &str, even: &str| {
        let names = names(numbering, 6, 6);
        let (odd, even) = (drawn(&names, odd), drawn(&names, even));
        if numbering.contains("pointy") { even.0 > odd.0 } else { even.1 > odd.1 }
    };
    assert!(is_even_further("", "03.03", "04.03") && !is_even_further("shifted = 'odd'", "03.03", "04.03"));
    assert!(is_even_further("top = 'pointy'", "03.03", "03.04"));
    assert!(!is_even_further("top = 'pointy'\nshifted = 'odd'\nrows_from = 'north'", "03.03", "03.04"));
}

#[test]
fn a_hex_off_a_lettered_map_is_refused_with_the_nearest() {
    let fault = names("letters = 'columns'", 6, 6).hex(&name("H3")).unwrap_err().to_string();
    assert!(fault.contains("H3 is off the map") && fault.contains("`F3`"), "{fault}");
}

proptest! {
    #![proptest_config(sandtable_core::testing::seeded(60))]
    #[test]
    fn every_hex_reads_back_from_its_name_and_is_drawn_in_its_column_and_row(
        lines in prop::sample::subsequence(vec![
            "top = 'pointy'", "shifted = 'odd'", "rows_from = 'north'", "columns_from = 'east'", "first_row = 0",
            "first_column = 0", "leads = 'rows'", "after_z = 'counted'",
        ], 0..=8),
        letters in prop::sample::select(vec!["", "letters = 'rows'", "letters = 'columns'"]),
        column in 1..30i16,
        row in 1..30i16,
    ) {
        let names = names(&format!("{}\n{letters}", lines.join("\n")), 30, 30);
        let hex = names.played(Printed { column, row });
        prop_assert_eq!(names.hex(&name(&names.name(hex))).ok(), Some(hex));
        prop_assert_eq!(names.printed(hex), Printed { column, row });
        let [east, north] = [(1, 0), (0, 1)].map(|(x, y)| names.played(Printed { column: column + x, row: row + y }));
        prop_assert_eq!((hex.distance(east), hex.distance(north)), (1, 1));
        let at = |hex: sandtable_geometry::hex::Hex| names.drawn(hex.centre());
        prop_assert!(at(east).0 > at(hex).0 && at(north).1 > at(hex).1);
    }
}
