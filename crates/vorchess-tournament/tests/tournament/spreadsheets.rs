//! `entries.xlsx` and `entries.ods` hold a sheet of notes, and then the list under a title.

use std::io::{Cursor, Read, Write};

use vorchess_tournament::{EntryList, ListError};
use zip::write::SimpleFileOptions;

const XLSX: &[u8] = include_bytes!("entries.xlsx");
const ODS: &[u8] = include_bytes!("entries.ods");

/// The file with the first `old` in one of its parts replaced.
fn edited(file: &[u8], part: &str, old: &str, new: &str) -> Vec<u8> {
    let mut archive = zip::ZipArchive::new(Cursor::new(file)).unwrap();
    let (wanted, mut text) = (archive.index_for_name(part).unwrap(), String::new());
    archive.by_index(wanted).unwrap().read_to_string(&mut text).unwrap();
    assert!(text.contains(old), "{text}");
    let mut copy = zip::ZipWriter::new(Cursor::new(vec![]));
    for index in (0..archive.len()).filter(|&index| index != wanted) {
        copy.raw_copy_file(archive.by_index(index).unwrap()).unwrap();
    }
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    copy.start_file(part, stored).unwrap();
    copy.write_all(text.replacen(old, new, 1).as_bytes()).unwrap();
    copy.finish().unwrap().into_inner()
}

fn with_ods_row(rows: u32, cells: u32, attributes: &str) -> Vec<u8> {
    let row = format!(
        r#"<table:table-row table:number-rows-repeated="{rows}"><table:table-cell
           table:number-columns-repeated="{cells}" {attributes}/></table:table-row></table:table>"#
    );
    edited(ODS, "content.xml", "</table:table>", &row)
}

#[test]
fn a_spreadsheet_gives_the_names_with_their_rows() {
    let padded = with_ods_row(1_048_000, 16_384, "");
    for file in [XLSX, ODS, &padded] {
        assert!(EntryList::is_spreadsheet(file));
        let list = EntryList::from_spreadsheet(file).unwrap();
        let entries = Vec::from_iter(list.entries.iter().map(|it| (it.line, &*it.name)));
        assert_eq!(entries, [(4, "Ann Lee"), (5, "Bo Wu"), (7, "Zoë Ng")]);
        assert_eq!(
            list.notes,
            [
                "the names are taken from the sheet \"Entries\"",
                "line 1 is taken for a title: Spring cup"
            ]
        );
    }
}

#[test]
fn a_damaged_spreadsheet_is_refused() {
    let unclosed = edited(ODS, "content.xml", "</office:document-content>", "");
    for file in [&XLSX[..XLSX.len() / 2], &unclosed] {
        assert!(matches!(EntryList::from_spreadsheet(file), Err(ListError::BadSpreadsheet(_))));
    }
}

#[test]
fn a_spreadsheet_that_unpacks_to_too_much_is_refused() {
    let sheet = "xl/worksheets/sheet2.xml";
    let long = format!(r#"office:value-type="string" office:string-value="{}""#, "a".repeat(9000));
    let far_rows =
        (10..100).map(|row| format!(r#"<row r="{row}"><c r="XFD{row}"><v>1</v></c></row>"#));
    for file in [
        with_ods_row(5000, 16_000, r#"office:value="1""#),
        with_ods_row(900, 900, &long),
        edited(XLSX, sheet, "</sheetData>", &(far_rows.collect::<String>() + "</sheetData>")),
        edited(XLSX, sheet, "</sheetData>", &(" ".repeat(33 << 20) + "</sheetData>")),
    ] {
        assert_eq!(EntryList::from_spreadsheet(&file), Err(ListError::LargeSpreadsheet));
    }
}
