//! Lists kept as `.xlsx` or `.ods`.

mod size;

use std::collections::BTreeMap;
use std::io::Cursor;

use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Xlsx};

use super::rows::{self, Row};
use super::{EntryList, ListError, columns};
use crate::name;

/// The most bytes of text in all cells together.
const MOST_TEXT: usize = 4 << 20;
/// The most cells in all rows together, counting the empty ones before a filled one.
const MOST_CELLS: usize = 1_000_000;

type File<'a> = Cursor<&'a [u8]>;

impl EntryList {
    /// Whether a file that starts with these bytes is for [`from_spreadsheet`](Self::from_spreadsheet).
    pub fn is_spreadsheet(bytes: &[u8]) -> bool {
        bytes.starts_with(b"PK\x03\x04")
    }

    /// Reads an `.xlsx` or `.ods` file as its CSV would be read. Of several sheets, it takes the
    /// first with a heading such as `Name`, or else the first that is not empty.
    pub fn from_spreadsheet(bytes: &[u8]) -> Result<EntryList, ListError> {
        let mut book = Book::default();
        match size::check(bytes)? {
            Format::Xlsx => book.read_xlsx(Cursor::new(bytes))?,
            Format::Ods => book.read_ods(Cursor::new(bytes))?,
        }
        let mut sheets = book.sheets;
        let headed = sheets.iter().position(|(_, rows)| columns::find_named_header(rows).is_some());
        if sheets.is_empty() {
            return Err(ListError::Empty);
        }
        let (title, rows) = sheets.swap_remove(headed.unwrap_or(0));
        let mut list = EntryList::from_rows(rows)?;
        if !sheets.is_empty() {
            list.notes.insert(0, format!("the names are taken from the sheet {title:?}"));
        }
        Ok(list)
    }
}

enum Format {
    Xlsx,
    Ods,
}

fn unreadable(cause: impl std::fmt::Display) -> ListError {
    ListError::BadSpreadsheet(cause.to_string())
}

fn visible_sheets<'a>(file: &impl Reader<File<'a>>) -> Vec<String> {
    let sheets = file.sheets_metadata().iter();
    sheets
        .filter(|sheet| sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible)
        .map(|sheet| sheet.name.clone())
        .collect()
}

#[derive(Default)]
struct Book {
    /// Those that are not empty, with their titles.
    sheets: Vec<(String, Vec<Row>)>,
    /// The rows of the sheet being read, by index.
    open: BTreeMap<usize, Vec<String>>,
    text: usize,
    cells: usize,
}

impl Book {
    /// Cell by cell, since one stray cell far away would make a range of the whole sheet huge.
    fn read_xlsx(&mut self, file: File) -> Result<(), ListError> {
        let mut file = Xlsx::new(file).map_err(unreadable)?;
        for title in visible_sheets(&file) {
            let mut cells = file.worksheet_cells_reader(&title).map_err(unreadable)?;
            while let Some(cell) = cells.next_cell().map_err(unreadable)? {
                let (row, column) = cell.get_position();
                self.put(row as usize, column as usize, &cell.get_value().clone().into())?;
            }
            self.close_sheet(title);
        }
        Ok(())
    }

    fn read_ods(&mut self, file: File) -> Result<(), ListError> {
        let mut file = Ods::new(file).map_err(unreadable)?;
        for title in visible_sheets(&file) {
            let range = file.worksheet_range(&title).map_err(unreadable)?;
            let (top, left) = range.start().unwrap_or_default();
            for (row, column, value) in range.used_cells() {
                self.put(top as usize + row, left as usize + column, value)?;
            }
            self.close_sheet(title);
        }
        Ok(())
    }

    fn put(&mut self, row: usize, column: usize, value: &Data) -> Result<(), ListError> {
        let text = match value {
            Data::Empty | Data::Error(_) => return Ok(()),
            // As a number, so that the T in the middle of it does not pass for a name.
            Data::DateTimeIso(time) | Data::DurationIso(time) => {
                time.replace(char::is_alphabetic, " ")
            }
            Data::Bool(ticked) => u8::from(*ticked).to_string(),
            _ => value.to_string(),
        };
        let cells = self.open.entry(row).or_default();
        let width = cells.len().max(column.saturating_add(1));
        self.cells = self.cells.saturating_add(width - cells.len());
        self.text += text.len();
        if self.cells > MOST_CELLS || self.text > MOST_TEXT {
            return Err(ListError::LargeSpreadsheet);
        }
        cells.resize(width, String::new());
        cells[column] = name::tidy(&text);
        Ok(())
    }

    fn close_sheet(&mut self, title: String) {
        let mut rows: Vec<Row> = vec![];
        for (index, cells) in std::mem::take(&mut self.open) {
            let follows_blank = rows.last().map_or(0, |above| above.line) < index;
            rows::push(&mut rows, Row { line: index + 1, cells, follows_blank });
        }
        self.sheets.extend((!rows.is_empty()).then_some((title, rows)));
    }
}
