//! Reads a list of players as people save one.

mod columns;
mod rows;
#[cfg(feature = "spreadsheets")]
mod spreadsheet;
mod titles;

use std::collections::HashMap;
use std::str::FromStr;

use crate::{Error, name};
use columns::Layout;
use rows::Row;

/// The names in a text or CSV file or, with the feature `spreadsheets`, in a spreadsheet.
///
/// The text is one name a line, or a table with commas, semicolons or tabs. It may have a title,
/// a header and blank rows. Whatever had to be guessed or left out is told in `notes`.
///
/// ```
/// use vorchess_tournament::EntryList;
///
/// let list: EntryList = "Spring cup\n\nNo;Surname;First name\n1;Lee;Ann\n2;Wu;Bo\n".parse()?;
/// assert_eq!(list.entries[1].name, "Bo Wu");
/// assert_eq!(list.notes, ["line 1 is taken for a title: Spring cup"]);
/// # Ok::<(), vorchess_tournament::ListError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct EntryList {
    /// The players, in order. No two have one name.
    pub entries: Vec<Entry>,
    /// Sentences for the organiser to check.
    pub notes: Vec<String>,
}

/// One player of an [`EntryList`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The name, with its spaces tidied.
    pub name: String,
    /// Its line in the text or its row in the spreadsheet, from 1.
    pub line: usize,
}

/// Why a text is not a list of players.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ListError {
    /// No name was found.
    #[error("it holds no names: write one name a line, or a table with a column headed Name")]
    Empty,
    /// The table that starts with this row has no column of names.
    #[error("the table that starts \"{0}\" has no column of names: add one, or head it Name")]
    NoNameColumn(String),
    /// The text has control characters, as a program's own file has.
    #[error("it is not plain text: save it as CSV, .xlsx or .ods")]
    NotText,
    /// A quoted cell that starts on this line never ends.
    #[error("line {0}: a quotation mark opens here and never closes")]
    OpenQuote(usize),
    /// A name cannot be used.
    #[error("line {line}: {error}")]
    BadName {
        /// Its line.
        line: usize,
        /// What is wrong with it.
        error: Error,
    },
    /// Names come twice: each is given as first and as later found.
    #[error("{}: remove one, or add an initial to tell them apart", duplicates(.0))]
    Duplicates(Vec<(Entry, Entry)>),
    /// A spreadsheet is damaged or locked, or the archive is something else. This is the cause.
    #[error("it cannot be read as .xlsx or .ods ({0}): save it as CSV")]
    BadSpreadsheet(String),
    /// A spreadsheet holds far more than a list of players does.
    #[error("the spreadsheet is too large: copy the names to a new one")]
    LargeSpreadsheet,
}

fn duplicates(pairs: &[(Entry, Entry)]) -> String {
    const SHOWN: usize = 10;
    let describe = |(first, again): &(Entry, Entry)| {
        format!("duplicate name {} on lines {} and {}", first.name, first.line, again.line)
    };
    let mut parts: Vec<String> = pairs.iter().take(SHOWN).map(describe).collect();
    parts.extend((pairs.len() > SHOWN).then(|| format!("and {} more", pairs.len() - SHOWN)));
    parts.join("; ")
}

impl FromStr for EntryList {
    type Err = ListError;

    fn from_str(text: &str) -> Result<EntryList, ListError> {
        EntryList::from_rows(rows::split(text)?)
    }
}

impl EntryList {
    fn from_rows(mut rows: Vec<Row>) -> Result<EntryList, ListError> {
        let mut list = EntryList::default();
        let named_header = columns::find_named_header(&rows);
        let header = named_header.or_else(|| columns::guess_header(&rows));
        let titles = header.unwrap_or_else(|| titles::count(&rows, &mut list.notes));
        for title in rows.drain(..titles) {
            list.notes.push(format!("line {} is taken for a title: {}", title.line, title.text()));
        }
        let header = header.map(|_| rows.remove(0));
        if let (Some(guess), None) = (&header, named_header) {
            list.notes.push(format!("line {} is taken for a header: {}", guess.line, guess.text()));
        }
        rows.retain(|row| header.as_ref().is_none_or(|header| header.cells != row.cells));
        if let Some(total) = rows.pop_if(|row| titles::is_footer(row)) {
            list.notes.push(format!("line {} is taken for a footer: {}", total.line, total.text()));
        }
        let layout = Layout::choose(header.as_ref(), &rows, &mut list.notes)?;
        list.read_names(&rows, &layout)?;
        list.check()?;
        Ok(list)
    }

    fn read_names(&mut self, rows: &[Row], layout: &Layout) -> Result<(), ListError> {
        let mut found = vec![];
        for row in rows {
            let names = layout.names(row);
            if names.is_empty() {
                self.notes.push(format!("line {} has no name: {}", row.line, row.text()));
            }
            found.extend(names.into_iter().map(|name| (row.line, name)));
        }
        let is_numbered = found.iter().all(|(_, name)| after_list_mark(name).is_some());
        for (line, name) in &found {
            let name = after_list_mark(name).filter(|_| is_numbered).unwrap_or(name);
            // Spreadsheets, and this crate's own CSV, hide a would-be formula behind an apostrophe.
            let bare =
                name.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@']));
            let name = name::visible(bare.unwrap_or(name))
                .map_err(|error| ListError::BadName { line: *line, error })?;
            self.entries.push(Entry { name, line: *line });
        }
        Ok(())
    }

    fn check(&self) -> Result<(), ListError> {
        let mut seen: HashMap<String, &Entry> = HashMap::new();
        let mut duplicates = vec![];
        for entry in &self.entries {
            let first = *seen.entry(name::appearance(&entry.name)).or_insert(entry);
            if !std::ptr::eq(first, entry) {
                duplicates.push((first.clone(), entry.clone()));
            }
        }
        match (self.entries.is_empty(), duplicates.is_empty()) {
            (true, _) => Err(ListError::Empty),
            (_, false) => Err(ListError::Duplicates(duplicates)),
            _ => Ok(()),
        }
    }
}

/// The name in `3. Ann`, `3) Ann` or `- Ann`.
fn after_list_mark(text: &str) -> Option<&str> {
    let after_number = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = match after_number.len() < text.len() {
        true => after_number.strip_prefix(['.', ')'])?,
        false => text.strip_prefix(['-', '*', '•', '–'])?.strip_prefix(' ')?,
    };
    rest.contains(char::is_alphabetic).then_some(rest)
}
