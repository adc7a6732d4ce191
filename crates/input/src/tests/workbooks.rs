//! Workbooks. Those in `workbooks/` are named for the program that wrote them. But for xlsxwriter.xlsx they have
//! the same two sheets: `Forces`, from B2, with a title, merged cells, a hidden row and formulas; and `Faults`.

use super::*;
use std::io::{Cursor, Read, Write};

const XLSX: &[u8] = include_bytes!("workbooks/libreoffice.xlsx");
const ODS: &[u8] = include_bytes!("workbooks/libreoffice.ods");
const BOTH: [(&str, &[u8]); 2] = [("a.xlsx", XLSX), ("a.ods", ODS)];

/// A workbook with one of its parts changed.
fn edited(book: &[u8], part: &str, edit: impl Fn(String) -> String) -> Vec<u8> {
    let mut archive = zip::ZipArchive::new(Cursor::new(book)).unwrap();
    let mut text = String::new();
    archive.by_name(part).unwrap().read_to_string(&mut text).unwrap();
    let skipped = archive.index_for_name(part);
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for at in (0..archive.len()).filter(|&at| Some(at) != skipped) {
        writer.raw_copy_file(archive.by_index(at).unwrap()).unwrap();
    }
    writer.start_file(part, zip::write::SimpleFileOptions::default()).unwrap();
    writer.write_all(edit(text).as_bytes()).unwrap();
    writer.finish().unwrap().into_inner()
}

/// Of one sheet, whose headings are `id` and `name`.
fn ods_with(rows: &str) -> Vec<u8> {
    let headings = ["id", "name"].map(|text| ods_cell("", text)).concat();
    let table = format!("<table:table-row>{headings}</table:table-row>{rows}");
    edited(ODS, "content.xml", |_| format!("<table:table table:name=\"Only\">{table}</table:table>"))
}

fn ods_cell(attributes: &str, text: &str) -> String {
    format!(
        "<table:table-cell office:value-type=\"string\" {attributes}><text:p>{text}</text:p></table:table-cell>"
    )
}

#[test]
fn typed_cells_are_read_as_the_same_sheet_in_csv_is() {
    let csv = "id,name,side,hex,arrives,date,steps,weight\n\
        commando,#4 Commando,blue,101,08:40,1945-01-10,5,1.1250\n\
        tanks,Танки,blue,8.01,13:00,,2,0.3\n\
        guns,,red,08.10,,,0,";
    for (name, book) in BOTH {
        let mut table = table_of(&format!("{name}#forces"), book);
        // One file has these as true and false, and the other as numbers that are shown so.
        let mut ready =
            |id| table.entry(id, &Place::default()).unwrap().take("ready").unwrap().read::<bool>();
        assert_eq!(["commando", "tanks"].map(&mut ready), [Ok(true), Ok(false)]);
        assert_eq!(table.literal(), table_of("a.csv", csv.as_bytes()).literal(), "{name}");
        assert_eq!(table.at("commando.weight").unwrap().read::<f64>(), Ok(1.125));
        assert!(
            table.at("tanks.hex").unwrap().place.as_str().ends_with(&format!("{name}#Forces:6: t.tanks.hex"))
        );
    }
}

#[test]
fn an_error_cell_is_a_fault_with_its_sheet_and_row_and_a_percentage_is_no_fraction() {
    for (name, book) in BOTH {
        let (table, faults) = included(&format!("{name}#Faults"), book);
        assert_eq!(faults.len(), 3, "{faults:?}");
        for (fault, row) in faults.iter().zip([2, 3, 5]) {
            assert!(
                fault.starts_with(&format!("{name}#Faults:{row}: ")) && fault.contains("error value"),
                "{fault}"
            );
        }
        assert_eq!(table.literal(), "{c = {steps = \"50%\"}}");
    }
}

#[test]
fn a_formula_with_no_result_is_a_fault() {
    let (_, faults) = included("a.xlsx#Forces", include_bytes!("workbooks/openpyxl.xlsx"));
    assert!(
        faults.len() == 6 && faults.iter().all(|fault| fault.contains("without its result")),
        "{faults:?}"
    );
    assert_refused(
        "a.xlsx",
        include_bytes!("workbooks/xlsxwriter.xlsx"),
        "a.xlsx#Sheet1:2:",
        "without its result",
    );
    let row = format!(
        "<table:table-row>{}<table:table-cell table:formula=\"of:=1\"/></table:table-row>",
        ods_cell("", "a")
    );
    assert_refused("a.ods", &ods_with(&row), "a.ods#Only:2:", "without its result");
}

#[test]
fn a_sheet_must_be_named_rightly_if_there_are_several() {
    for (name, book) in BOTH {
        assert_refused(name, book, "s.toml:2:", "its sheets are `Forces`, `Faults`");
        assert_refused(&format!("{name}#Units"), book, "s.toml:2:", "its sheets are `Forces`, `Faults`");
        assert_refused(name, &book[..book.len() / 2], "s.toml:2:", "as a workbook");
    }
}

#[test]
fn a_small_file_that_stands_for_a_huge_sheet_is_refused() {
    let repeated = |rows: u32, columns: u32, text: &str| {
        let cell = ods_cell(&format!("table:number-columns-repeated=\"{columns}\""), text);
        ods_with(&format!("<table:table-row table:number-rows-repeated=\"{rows}\">{cell}</table:table-row>"))
    };
    assert_refused("a.ods", &repeated(1_000_000, 16_000, "x"), "s.toml:2:", "stretch over more than");
    assert_refused(
        "a.ods",
        &repeated(1000, 100, "<text:s text:c=\"30000\"/>"),
        "s.toml:2:",
        "limit of 64 MB",
    );

    let sheet = "xl/worksheets/sheet1.xml";
    let merged = edited(XLSX, sheet, |xml| xml.replace("B2:E2", "B2:XFD1048576"));
    assert_refused("a.xlsx#Forces", &merged, "s.toml:2:", "at most 250000 cells");
    let far = "<row r=\"1048576\"><c r=\"XFD1048576\"><v>1</v></c></row></sheetData>";
    let sparse = edited(XLSX, sheet, |xml| xml.replace("</sheetData>", far));
    assert_refused("a.xlsx#Forces", &sparse, "a.xlsx#Forces:1048576:", "has no id");

    // The unpacked size of a part is 24 bytes into its entry in the archive's directory.
    let stating = |size: u32| {
        let mut book = XLSX.to_vec();
        let entry = book.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
        book[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
        book
    };
    assert_refused("a.xlsx#Forces", &stating(1 << 30), "s.toml:2:", "limit of 64 MB");
    assert_refused("a.xlsx#Forces", &stating(10), "s.toml:2:", "as a workbook");
}

proptest! {
    #![proptest_config(sandtable_core::testing::seeded(40))]
    #[test]
    fn a_workbook_with_any_number_spoilt_is_read_or_refused_with_a_place(
        is_ods: bool,
        at: prop::sample::Index,
        number in prop::sample::select(vec!["", "0", "-1", "99999", "4294967295", "1e300"]),
    ) {
        let (name, book) = BOTH[usize::from(is_ods)];
        let spoilt = edited(book, if is_ods { "content.xml" } else { "xl/worksheets/sheet1.xml" }, |mut xml| {
            let start = xml.find(if is_ods { "<office:body" } else { "<dimension" }).unwrap();
            let digits: Vec<usize> = (start..xml.len()).filter(|&at| xml.as_bytes()[at].is_ascii_digit()).collect();
            let at = *at.get(&digits);
            xml.replace_range(at..=at, number);
            xml
        });
        let (_, faults) = included(&format!("{name}#Forces"), &spoilt);
        prop_assert!(faults.iter().all(|fault| fault.starts_with(name) || fault.starts_with("s.toml:2:")));
    }
}
