//! Names come out right in the code pages that spreadsheets save.

use super::*;
use encoding_rs::{Encoding, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

#[test]
fn a_short_sheet_in_an_old_code_page_keeps_its_names() {
    let sheets: [(&Encoding, &[&str]); 8] = [
        (WINDOWS_1251, &["Дюны"]),
        (WINDOWS_1251, &["Умань", "Південний Буг"]),
        (WINDOWS_1250, &["Łódź", "Częstochowa", "Gdańsk"]),
        (WINDOWS_1250, &["Plzeň", "České Budějovice", "Přerov", "Košice", "Dukelský průsmyk"]),
        (WINDOWS_1252, &["Mitrailleuse légère"]),
        (WINDOWS_1252, &["Sainte-Mère-Église", "Bénouville"]),
        (WINDOWS_1252, &["Fallschirmjäger", "Großdeutschland"]),
        (WINDOWS_1252, &["División Azul", "A Coruña"]),
    ];
    for (encoding, names) in sheets {
        let rows = names.iter().enumerate().map(|(at, name)| format!("r{at},{name},open\r\n"));
        let csv = format!("id,name,terrain\r\n{}", rows.collect::<String>());
        let table = table_of("a.csv", &encoding.encode(&csv).0);
        let read: Vec<String> =
            table.entries().map(|(_, row)| row.get("name").unwrap().as_setting()).collect();
        assert_eq!(read, names);
    }
}

#[test]
fn utf_16_needs_its_byte_order_mark() {
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes = |text: &str| text.encode_utf16().flat_map(unit).collect::<Vec<u8>>();
        assert_eq!(table_of("a.csv", &bytes("\u{feff}id,name\na,Дюны")).literal(), "{a = {name = \"Дюны\"}}");
        assert_refused("a.csv", &bytes("id,name\na,Дюны"), "a.csv:1:", "UTF-16 with no byte order mark");
    }
}
