//! No row or cell of a spreadsheet is lost in silence.

use super::*;

#[track_caller]
fn ids(csv: &str) -> String {
    table_of("a.csv", csv.as_bytes()).entries().map(|(id, _)| id).collect::<Vec<_>>().join(", ")
}

#[track_caller]
fn refused(csv: &str, line: usize, words: &str) {
    assert_refused("a.csv", csv.as_bytes(), &format!("a.csv:{line}:"), words);
}

#[test]
fn a_numbered_name_is_a_name_in_any_column() {
    for csv in ["name,id\n1st Brigade,a\n#4 Commando,b", "id,name\na,1st Brigade\nb,#4 Commando"] {
        assert_eq!(table_of("a.csv", csv.as_bytes()).at("b.name").unwrap().as_setting(), "#4 Commando");
    }
    assert_eq!(ids("id,class\n#4 Commando,elite\nguards,elite"), "#4 commando, guards");
    assert_eq!(ids("colour,id\n#a9ab72,woods"), "woods");
    assert_eq!(ids("#,id,class\n#1,a,elite\n2,b,elite"), "a, b");
    refused("name,id,class\n#4 Commando,,elite", 2, "has no id");
}

#[test]
fn comments_and_rows_that_are_marked_out_are_skipped() {
    for row in
        ["# from the book, page 4", "#b,Guns", "# b,Guns", "#,Guns", "#4 to do", "####,####", "##4 Para,x"]
    {
        assert_eq!(ids(&format!("# a title, id, and more\nid,name\na,Tanks\n{row}\n")), "a", "{row}");
    }
    for row in ["# from the book, page 4", "##Guns,b", "#Guns,", "#,b"] {
        assert_eq!(ids(&format!("name,id\nTanks,a\n{row}\n")), "a", "{row}");
    }
    assert_eq!(ids("class,id\ninfantry,a\n#elite,b"), "a");
    assert_eq!(ids("row,1,2\n#2,woods,\n1,,woods"), "1");
    assert_eq!(ids("id,terrain\n#0812,woods\n0813,woods"), "0813");
}

#[test]
fn a_mark_that_may_be_part_of_a_name_is_refused() {
    for csv in [
        "name,id\n3 Commando,a\n#4 Commando,b",
        "name,id\nTanks,a\n#Guns,b",
        "name,id\nTanks,a\n# 4 Commando,b",
        "id,class\ntanks,medium\n#4,elite",
        "symbol,id\nw,woods\n#,town",
        "notes,id\n,a\n#check,b",
    ] {
        refused(csv, 3, "start it with `##`");
    }
}

#[test]
fn an_error_value_in_any_language_is_a_fault_with_its_line() {
    let errors = "#REF! #N/A #DIV/0! #NAME? #BEZUG! #NV #¡REF! #¿NOMBRE? #N/D #Н/Д #ССЫЛКА! #DZIEL/0! #YOK Err:502 ###";
    for error in errors.split(' ') {
        refused(&format!("id,name\na,A\n{error},B"), 3, "error value");
        refused(&format!("id,name\na,A\nb,{error}"), 3, "error value");
        refused(&format!("name,id\nA,a\n{error},b"), 3, "error value");
        refused(&format!("id,{error}\na,A"), 1, "error value");
        assert_eq!(ids(&format!("id,name,notes\na,A,{error}")), "a");
    }
    refused("id,name\na,A\n#REF!,", 3, "error value");
}

#[test]
fn an_open_quote_is_a_fault_where_it_opens_even_if_a_later_one_closes_it() {
    let sheet = |rows: &str| format!("id,name,class,notes\n\na,A,elite,\n{rows}");
    for rows in [
        "b,B,elite,\"88s, two\nc,C,elite,\n",
        "b,B,elite,\"88s",
        "b,B,elite,\"88s\nc,C,elite,\"old, worn\"\n",
        "b,B,elite,\"88s\nc,C,elite,calibre 6\"\n",
        "b, B, elite,\"88s\nc, C, elite, calibre 6\"\n",
        "b,\"B,elite,\"old, worn\"\n",
        "b, \"B, C\",\n",
        "# see,\"the book\nc,C,elite,\n",
    ] {
        refused(&sheet(rows), 4, "quote");
    }
    let fine = "b,\"The \"\"Bees\"\"\",elite,\"old, worn,\nand torn, too\"\nc,6\" gun,elite,\nd,\"Tiger\" tank,elite,";
    assert_eq!(ids(&sheet(fine)), "a, b, c, d");
    refused(&sheet(&format!("{fine}\nd,D")), 8, "also the id of line 7");
}

#[test]
fn a_doubled_row_or_column_is_a_fault() {
    refused("row,1,2\n7,a,\n07,,b", 3, "also the id of line 2");
    refused("id,name\nat gun,A\nAT-Gun,B", 3, "also the id of line 2");
    refused("row,7,07\n1,a,b", 1, "two columns");
}

#[test]
fn a_sheet_with_no_rows_is_a_fault() {
    for csv in ["row,1,2\n", "id,name\n,\n#a,A\nid,name"] {
        refused(csv, 1, "no rows");
    }
    refused("", 1, "no row of headings");
}

#[test]
fn entries_above_the_headings_or_under_other_headings_are_faults() {
    refused("guns,elite\nid,class\nrifles,elite", 1, "above the headings");
    refused("guns,Guns,4\nid,name,steps\nrifles,Rifles,5", 1, "above the headings");
    refused("id,fire\na,4\nid,range", 3, "headings differ");
    refused("id,fire\na,4\nsource,4", 3, "not free as an id");
    assert_eq!(ids("Version,2\n,,Movement\nid,steps,foot\na,2,4\nid,steps,foot\nb,2,4"), "a, b");
}

#[test]
fn a_pair_needs_no_space_and_survives_being_written_out() {
    let table = table_of("a.csv", b"id,at\na,\"0,2\"\nb,\"3,0\"\nc,\"2.5,2\"\nd,\"1, 4\"");
    for table in [&table, &parse("a.toml", &as_toml(&table)).unwrap()] {
        let pairs: Vec<[f64; 2]> =
            table.entries().map(|(_, row)| row.get("at").unwrap().read().unwrap()).collect();
        assert_eq!(pairs, [[0.0, 2.0], [3.0, 0.0], [2.5, 2.0], [1.0, 4.0]]);
        // The same cell as a number with a decimal comma, whose hash is that of the plain number.
        let cell = table.at("b.at").unwrap();
        assert_eq!((cell.read::<u8>(), cell.literal().as_str()), (Ok(3), "3"));
        assert!(cell.read::<Vec<u8>>().unwrap_err().cause().contains("ambiguous"));
    }
}

proptest! {
    #![proptest_config(sandtable_core::testing::seeded(300))]
    #[test]
    fn every_row_is_read_or_the_sheet_is_refused(notes in prop::collection::vec("[a \",é#]{0,4}", 1..5)) {
        let rows = notes.iter().enumerate().map(|(at, note)| format!("r{at},x,y,{note}\n"));
        let csv = format!("id,name,class,notes\n{}", rows.collect::<String>());
        let (table, faults) = included("a.csv", csv.as_bytes());
        prop_assert!(!faults.is_empty() || table.entries().count() == notes.len(), "{}", csv);
    }
}
