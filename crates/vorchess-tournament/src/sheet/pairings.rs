use vorchess_core::Reason;

use super::{Kind, Section, Sheet};
use crate::standings::with_halves;
use crate::{Event, Round, Table};

impl Sheet {
    /// These rounds of the event, with their results or room to write them in.
    pub fn pairings(event: &Event, rounds: &[Round]) -> Sheet {
        Sheet::new(event, rounds.iter().map(|round| section(event, round)).collect())
    }
}

fn section(event: &Event, round: &Round) -> Section {
    let settings = event.settings();
    let of_total = event.total_rounds().map(|total| format!(" of {total}")).unwrap_or_default();
    let mut section =
        Section { heading: format!("Round {}{of_total}", round.number), ..Section::default() };
    section.column("Round", Kind::CsvOnly);
    section.column("Table", Kind::Number);
    settings.variant.players().iter().for_each(|color| section.column(color, Kind::Text));
    section.column("Result", Kind::Text);

    for table in &round.tables {
        let numbers = vec![round.number.to_string(), table.number.to_string()];
        section.rows.push([numbers, table.players.clone(), vec![result(event, table)]].concat());
    }
    for name in &round.byes {
        let mut row = vec![round.number.to_string(), "bye".to_owned(), name.clone()];
        row.resize(section.columns.len() - 1, String::new());
        row.push(format!("scores {}", settings.format.bye_points()));
        section.rows.push(row);
    }
    section
}

/// Such as `2-0 (vortex)`. The words also keep a spreadsheet from reading a date.
fn result(event: &Event, table: &Table) -> String {
    let Some(outcome) = table.outcome else { return String::new() };
    let points =
        table.seats().filter_map(|(color, _)| table.points(event.settings().scoring, color));
    let points: Vec<String> = points.map(|p| with_halves(&p.to_string())).collect();
    let how = match (outcome.winner, outcome.reason) {
        (Some(_), reason) => reason.id(),
        (None, Reason::Forfeit) => "nobody came",
        (None, _) => "draw",
    };
    format!("{} ({how})", points.join("-"))
}
