//! Cuts the text into rows and cells.

use super::{ListError, columns};
use crate::name;

/// A row that is not blank.
pub(super) struct Row {
    pub(super) line: usize,
    pub(super) cells: Vec<String>,
    pub(super) follows_blank: bool,
}

impl Row {
    pub(super) fn filled(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    pub(super) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// The start of the row, for a message.
    pub(super) fn text(&self) -> String {
        self.filled().collect::<Vec<_>>().join(", ").chars().take(80).collect()
    }
}

pub(super) fn split(text: &str) -> Result<Vec<Row>, ListError> {
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\u{1a}', '\0']);
    if text.contains(|c: char| c.is_ascii_control() && !c.is_whitespace()) {
        return Err(ListError::NotText);
    }
    let text = text.replace("\r\n", "\n").replace(['\r', '\u{85}', '\u{2028}'], "\n");
    // Comments, fences and Excel's `sep=;` line become blank, which keeps the lines' numbers.
    let is_remark = |line: &str| {
        let is_comment = line.starts_with("# ") && !line.contains('\t');
        is_comment || line.starts_with("```") || line.trim_start_matches('"').starts_with("sep=")
    };
    let lines: Vec<&str> = text.lines().map(|l| if is_remark(l) { "" } else { l }).collect();
    let text = lines.join("\n");

    let list = one_cell_a_line(&lines);
    let tables = [b',', b';', b'\t'].map(|delimiter| (delimiter, cut(&text, delimiter)));
    let best = tables.into_iter().max_by_key(|(_, rows)| {
        let rows_cut = rows.iter().filter(|row| row.cells.len() > 1).count();
        (has_wide_header(rows), rows_cut)
    });
    match best {
        Some((delimiter, table)) if is_table(&table, delimiter, &lines, &list) => {
            match table.last().filter(|row| ends_inside_quotes(&lines[row.line - 1..], delimiter)) {
                Some(row) => Err(ListError::OpenQuote(row.line)),
                None => Ok(table),
            }
        }
        _ => Ok(list),
    }
}

fn has_wide_header(rows: &[Row]) -> bool {
    columns::find_named_header(rows).is_some_and(|header| rows[header].cells.len() > 1)
}

/// Whether the delimiter parts columns, and is not just something in the names.
fn is_table(table: &[Row], delimiter: u8, lines: &[&str], list: &[Row]) -> bool {
    let cut_rows = || table.iter().filter(|row| row.cells.len() > 1);
    if has_wide_header(table) || (delimiter != b',' && cut_rows().next().is_some()) {
        return true;
    }
    let is_surname_first = |row: &Row| {
        let is_name =
            |cell: &String| columns::could_be_name(cell) && !cell.contains(char::is_numeric);
        row.cells.len() == 2 && row.cells.iter().all(is_name) && lines[row.line - 1].contains(", ")
    };
    let has_lone_heading = columns::find_named_header(list).is_some();
    !has_lone_heading && cut_rows().filter(|row| !is_surname_first(row)).count() * 3 >= table.len()
}

fn ends_inside_quotes(last_row: &[&str], delimiter: u8) -> bool {
    // An open quote swallows everything after it, so a row added at the end does not come out.
    let text = format!("{}\nend", last_row.join("\n"));
    cut(&text, delimiter).last().is_some_and(|row| row.line == 1)
}

fn cut(text: &str, delimiter: u8) -> Vec<Row> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text.as_bytes());
    let mut rows = vec![];
    let mut follows_blank = false;
    // One record serves all rows: `records` would copy the room of the widest for each.
    let mut record = csv::StringRecord::new();
    // Reading valid text from memory, with rows of any length, cannot fail.
    while let Ok(true) = reader.read_record(&mut record) {
        let Some(position) = record.position() else { continue };
        // The position is from before the empty lines that the reader skipped.
        let skipped =
            text.bytes().skip(position.byte() as usize).take_while(|&b| b == b'\n').count();
        let cells = record.iter().map(unquoted).collect();
        let line = position.line() as usize + skipped;
        follows_blank =
            push(&mut rows, Row { line, cells, follows_blank: follows_blank || skipped > 0 });
    }
    rows
}

fn one_cell_a_line(lines: &[&str]) -> Vec<Row> {
    let mut rows = vec![];
    let mut follows_blank = false;
    for (line, text) in (1..).zip(lines) {
        let cells = vec![unquoted(text.trim().trim_matches([',', ';']))];
        follows_blank = push(&mut rows, Row { line, cells, follows_blank });
    }
    rows
}

/// Keeps the row unless it is blank or a rule such as `-----`, and says whether it was.
pub(super) fn push(rows: &mut Vec<Row>, row: Row) -> bool {
    let is_blank = row.filled().all(|cell| cell.chars().all(|c| "-=_* ".contains(c)));
    rows.extend((!is_blank).then_some(row));
    is_blank
}

/// The cell without quotes that the CSV reader leaves on, as it does after a space.
fn unquoted(cell: &str) -> String {
    let cell = name::tidy(cell);
    let inner = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inner.map(|inner| inner.trim().replace("\"\"", "\"")).unwrap_or(cell)
}
