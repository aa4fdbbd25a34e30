use std::time::{Duration, UNIX_EPOCH};

use vorchess_notation::pgn::Record;
use vorchess_table::Table;

/// The game with `id` as it was played. `site` is the server's address for others, if it has one.
pub(crate) fn record(id: &str, table: &Table, site: Option<&str>) -> Record {
    let opened = humantime::format_rfc3339(UNIX_EPOCH + Duration::from_millis(table.opened_at()));
    let date: String = opened.to_string().chars().take_while(|&c| c != 'T').collect();
    let mut record = table.record();
    let tags = record.tags_mut();
    let event = match table.terms() {
        terms if terms.strict => "Tournament game",
        terms if terms.rated => "Rated game",
        _ => "Casual game",
    };
    tags.set("Event", event);
    tags.set("Date", date.replace('-', "."));
    if let Some(site) = site {
        tags.set("Site", format!("{site}g/{id}"));
    }
    record
}
