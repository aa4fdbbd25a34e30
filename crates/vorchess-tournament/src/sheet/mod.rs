//! What an organiser pins to the wall.

mod crosstable;
mod pairings;
mod standings;
mod write;

use crate::Event;

/// Pairings, standings or a crosstable, ready to be written out. It displays as plain text.
///
/// ```
/// use vorchess_core::Variant;
/// use vorchess_tournament::{Event, Format, Settings, Sheet};
///
/// let mut event = Event::new(Settings::new(Variant::VorChess, Format::RoundRobin))?;
/// event.add_player("=Ann")?;
/// assert!(Sheet::standings(&event).to_csv().contains("1,'=Ann,0,"));
/// # Ok::<(), vorchess_tournament::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sheet {
    title: String,
    subtitle: String,
    sections: Vec<Section>,
}

#[derive(Clone, Debug, Default)]
struct Section {
    heading: String,
    columns: Vec<(String, Kind)>,
    rows: Vec<Vec<String>>,
    note: String,
    /// Whether it only explains another section, and so stays out of a CSV file.
    is_aside: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Text,
    Number,
    /// A short entry in a crosstable.
    Mark,
    /// What people read from a heading or an aside, and a spreadsheet needs on every row.
    CsvOnly,
}

impl Sheet {
    fn new(event: &Event, sections: Vec<Section>) -> Sheet {
        let settings = event.settings();
        let (variant, format, scoring) =
            (settings.variant.name(), settings.format, settings.scoring);
        let (title, mut subtitle) = match settings.title.as_str() {
            "" => (format!("{variant} tournament"), format!("{format}, scored {scoring}")),
            title => (title.to_owned(), format!("{variant}, {format}, scored {scoring}")),
        };
        if !settings.house_rules.is_empty() {
            let names: Vec<&str> = settings.house_rules.iter().map(|rule| rule.name()).collect();
            subtitle = format!("{subtitle}. House rules: {}", names.join(", "));
        }
        Sheet { title, subtitle, sections }
    }
}

impl Section {
    fn column(&mut self, heading: impl ToString, kind: Kind) {
        self.columns.push((heading.to_string(), kind));
    }
}

/// Such as `Standings after round 2 of 5`.
fn progress(event: &Event, what: &str) -> String {
    let Some(last) = event.rounds().last() else { return format!("{what} before round 1") };
    if event.is_finished() {
        return format!("Final {}", what.to_lowercase());
    }
    let when = if last.is_complete() { "after" } else { "during" };
    let total = event.total_rounds().unwrap_or(last.number);
    let earlier = &event.rounds()[..event.rounds().len() - 1];
    let gap = earlier.iter().find(|round| !round.is_complete());
    let gap = gap.map(|round| format!(", with round {} incomplete", round.number));
    format!("{what} {when} round {} of {total}{}", last.number, gap.unwrap_or_default())
}
