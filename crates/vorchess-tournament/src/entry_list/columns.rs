//! Finds the header and the column of names.

use std::collections::HashSet;

use super::{ListError, Row};

/// A header is looked for among this many rows.
const TOP_ROWS: usize = 12;
/// Names are looked for among this many columns.
const LEFT_COLUMNS: usize = 64;

// Headings in lower case, letters only.
const WHOLE_NAME: &str = "fullname playername playersname playernames player players name names \
    entrant entrants participant participants participantname member members membername student \
    studentname pupil competitor yourname displayname spieler teilnehmer joueur joueurs nom \
    jugador jugadores nombre nome naam speler namn navn";
const NICKNAME: &str = "nickname username handle";
const FIRST_NAME: &str = "firstname first givenname forename vorname prénom prenom voornaam";
const LAST_NAME: &str = "lastname last surname familyname nachname apellido apellidos cognome \
    achternaam";
const OTHER: &str = "rating elo club team email id nr number phone grade rank seed points notes";
/// These could also be values, so they tell what a column is but not that a row is a header.
const NEVER_NAMES: &str = "town city country school class section group federation fed gender sex \
    age born dob date timestamp title paid fee status comment comments note score address verein";

fn is_one_of(headings: &str, cell: &str) -> bool {
    let cell = cell.split('(').next().unwrap_or(cell);
    let letters: String = cell.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect();
    headings.split(' ').any(|heading| heading == letters)
}

fn column_headed(header: &Row, headings: &str) -> Option<usize> {
    let cells = &header.cells[..header.cells.len().min(LEFT_COLUMNS)];
    headings.split(' ').find_map(|heading| cells.iter().position(|cell| is_one_of(heading, cell)))
}

fn heads_something_else(cell: &str) -> bool {
    let mut words = cell.split([' ', '_', '/']);
    words.any(|word| is_one_of(OTHER, word) || is_one_of(NEVER_NAMES, word))
}

pub(super) fn could_be_name(cell: &str) -> bool {
    let is_address = cell.split_once('@').is_some_and(|(a, b)| !a.is_empty() && b.contains('.'));
    cell.contains(char::is_alphabetic) && !is_address
}

/// The row with a heading such as `Name`.
pub(super) fn find_named_header(rows: &[Row]) -> Option<usize> {
    let top = &rows[..rows.len().min(TOP_ROWS)];
    let width = |index: usize| top[index].filled().count();
    let is_header = |&index: &usize| {
        let row = &top[index];
        let is_heading = |(column, cell): (usize, &String)| {
            let names = [WHOLE_NAME, NICKNAME, FIRST_NAME, LAST_NAME];
            // A word that recurs in other players' rows, as `member` may, is a value.
            let recurs = |other: &Row| other.cell(column) == cell && other.cells != row.cells;
            names.iter().any(|headings| is_one_of(headings, cell))
                && (width(index) == 1 || !top.iter().any(|r| r.filled().count() > 1 && recurs(r)))
        };
        row.cells.iter().take(LEFT_COLUMNS).enumerate().any(is_heading)
            && !row.filled().any(|cell| cell.parse::<u32>().is_ok_and(|number| number > 99))
    };
    let first = (0..top.len()).find(is_header)?;
    // `Players` may be the title over the real header.
    let is_under_title = |&index: &usize| {
        (index == first + 1 && width(first) == 1) || (first..index).all(|i| width(i) < width(index))
    };
    Some((first + 1..top.len()).find(is_header).filter(is_under_title).unwrap_or(first))
}

/// A header that has no known heading for the names.
pub(super) fn guess_header(rows: &[Row]) -> Option<usize> {
    let Some(first) = rows.iter().take(TOP_ROWS).position(|row| row.filled().count() > 1) else {
        return rows.first().filter(|row| is_one_of(OTHER, &row.text())).map(|_| 0);
    };
    let (row, below) = (&rows[first], &rows[first + 1..]);
    let heads_numbers = |column| {
        row.cell(column).starts_with(char::is_alphabetic)
            && !is_one_of("unrated unr na none new tbc", row.cell(column))
            && below.len() > 1
            && below.iter().all(|row| row.cell(column).parse::<f64>().is_ok())
    };
    let is_header = row.filled().any(|cell| is_one_of(OTHER, cell))
        || row.filled().all(heads_something_else)
        || (0..row.cells.len().min(LEFT_COLUMNS)).any(heads_numbers);
    (is_header && !row.filled().any(|cell| cell.contains(char::is_numeric))).then_some(first)
}

/// Where in a row the names are.
pub(super) enum Layout {
    /// One name, from these columns joined.
    Columns(Vec<usize>),
    /// A name in every cell.
    Across,
}

impl Layout {
    pub(super) fn choose(
        header: Option<&Row>,
        rows: &[Row],
        notes: &mut Vec<String>,
    ) -> Result<Layout, ListError> {
        if let Some(columns) = header.and_then(named_columns) {
            return Ok(Layout::Columns(columns));
        }
        if let (None, [only]) = (header, rows)
            && only.filled().all(could_be_name)
        {
            return Ok(Layout::Across);
        }
        let values = |column| rows.iter().map(move |row| row.cell(column));
        let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0).min(LEFT_COLUMNS);
        let wordy: Vec<usize> = (0..width)
            .filter(|&column| values(column).filter(|v| could_be_name(v)).count() * 2 > rows.len())
            .filter(|&column| header.is_none_or(|row| !heads_something_else(row.cell(column))))
            .collect();
        // Only a bare list may be of numbers or addresses.
        let is_table = rows.iter().any(|row| row.filled().count() > 1);
        if wordy.is_empty() && (header.is_some() || is_table) && !rows.is_empty() {
            return Err(ListError::NoNameColumn(header.unwrap_or(&rows[0]).text()));
        }
        // A column of titles or sections repeats itself, which names do only by mistake.
        let is_varied =
            |&column: &usize| values(column).collect::<HashSet<_>>().len() * 2 > rows.len();
        let first_filled = || (0..width).find(|&column| values(column).any(|v| !v.is_empty()));
        let column = wordy.iter().copied().find(is_varied).or(wordy.first().copied());
        let column = column.or_else(first_filled).unwrap_or(0);
        if wordy.len() > 1 || header.is_some() {
            notes.push(format!(
                "the names are taken from column {}: to use another, head it Name",
                column + 1
            ));
        }
        Ok(Layout::Columns(vec![column]))
    }

    pub(super) fn names(&self, row: &Row) -> Vec<String> {
        match self {
            Layout::Across => row.filled().map(str::to_owned).collect(),
            Layout::Columns(columns) => {
                let parts: Vec<&str> = columns.iter().map(|&column| row.cell(column)).collect();
                let name = parts.join(" ").trim().to_owned();
                if name.is_empty() { vec![] } else { vec![name] }
            }
        }
    }
}

fn named_columns(header: &Row) -> Option<Vec<usize>> {
    let [whole, nickname, first, last] =
        [WHOLE_NAME, NICKNAME, FIRST_NAME, LAST_NAME].map(|h| column_headed(header, h));
    // Beside a first name, `Name` is the last name, and beside a last name, the first.
    let plain = whole.filter(|&column| is_one_of("name nom nombre nome naam", header.cell(column)));
    match (first, last) {
        (Some(first), Some(last)) => Some(vec![first, last]),
        (Some(first), None) if plain.is_some() => Some(vec![first, plain?]),
        (None, Some(last)) if plain.is_some() => Some(vec![plain?, last]),
        _ => whole.or(first).or(last).or(nickname).map(|column| vec![column]),
    }
}
