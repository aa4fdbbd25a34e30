//! Games and tournaments as PGN.

use std::sync::Arc;
use std::time::{Duration, UNIX_EPOCH};

use vorchess_core::{Outcome, Reason};
use vorchess_notation::pgn::Record;

use crate::api_error::ApiResult;
use crate::app::App;
use crate::tournaments::Tournament;

/// Gives a record the result that its tournament counts, if there is one.
fn count_as(record: &mut Record, outcome: Option<Outcome>) {
    if outcome == Some(Outcome::draw(Reason::Forfeit)) {
        // PGN has no result in which everyone loses.
        record.set_outcome(None);
        record.tags_mut().set("Termination", "abandoned");
    } else if outcome.is_some() {
        record.set_outcome(outcome);
    }
}

impl App {
    /// A game, with the organiser's result if that differs.
    pub(crate) async fn game_record(self: &Arc<App>, id: &str) -> ApiResult<Record> {
        let mut record = self.record_as_played(id).await?;
        if let Some(tournament) = self.find(id).await?.listing.tournament.clone() {
            let tournament = self.tournament(&tournament).await?;
            count_as(&mut record, tournament.table_of(id).and_then(|table| table.outcome));
        }
        Ok(record)
    }

    async fn record_as_played(self: &Arc<App>, id: &str) -> ApiResult<Record> {
        let held = self.hold(id).await?;
        let opened =
            humantime::format_rfc3339(UNIX_EPOCH + Duration::from_millis(held.opened_at()));
        let date: String = opened.to_string().chars().take_while(|&c| c != 'T').collect();
        let mut record = held.record();
        record.tags_mut().set("Event", "Casual game");
        record.tags_mut().set("Date", date.replace('-', "."));
        if let Some(site) = &self.share_url {
            record.tags_mut().set("Site", format!("{site}g/{id}"));
        }
        if held.terms().strict {
            record.tags_mut().set("Event", "Tournament game");
        }
        Ok(record)
    }

    /// Every table so far, with the result that the standings count. One that was played on a
    /// wooden board has no moves.
    pub(crate) async fn tournament_pgn(self: &Arc<App>, of: &Tournament) -> ApiResult<String> {
        let (settings, mut games) = (of.event.settings(), Vec::new());
        for round in of.event.rounds() {
            for table in &round.tables {
                let mut record = match of.game_at(round.number, table.number) {
                    Some(id) => self.record_as_played(id).await?,
                    None => Record::new(of.start()),
                };
                count_as(&mut record, table.outcome);
                let tags = record.tags_mut();
                tags.set("Event", if settings.title.is_empty() { "?" } else { &settings.title });
                tags.set("Round", format!("{}.{}", round.number, table.number));
                table.seats().for_each(|(player, name)| tags.set(player.id(), name));
                games.push(record.to_string());
            }
        }
        Ok(games.join("\n"))
    }
}
