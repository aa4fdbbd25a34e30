//! A tournament's games as PGN, with the results that the standings count.

use std::sync::Arc;

use vorchess_core::{Outcome, Reason};
use vorchess_notation::pgn::Record;
use vorchess_table::Table;

use super::document::Tournament;
use super::snapshot::Snapshot;
use crate::games::{self, Games};

fn count_as(record: &mut Record, outcome: Option<Outcome>) {
    if outcome == Some(Outcome::draw(Reason::Forfeit)) {
        // PGN has no result in which everyone loses.
        record.set_outcome(None);
        record.tags_mut().set("Termination", "abandoned");
    } else if outcome.is_some() {
        record.set_outcome(outcome);
    }
}

impl Tournament {
    /// Gives the record of `game` the organiser's result, if that differs.
    pub(crate) fn correct(&self, game: &str, record: &mut Record) {
        count_as(record, self.table_of(game).and_then(|table| table.outcome));
    }
}

/// The tables of one round, read and ready to be written.
pub(crate) struct RoundGames {
    snapshot: Arc<Snapshot>,
    index: usize,
    /// For each table its game, unless that was played on a wooden board.
    played: Vec<Option<(String, Arc<Table>)>>,
}

impl RoundGames {
    pub(crate) async fn read(
        games: &Games,
        snapshot: Arc<Snapshot>,
        index: usize,
    ) -> Result<RoundGames, games::Error> {
        let (round, mut played) = (&snapshot.tournament.event.rounds()[index], Vec::new());
        for table in &round.tables {
            played.push(match snapshot.tournament.link_at(round.number, table.number) {
                Some(link) => {
                    Some((link.game.clone(), games.find(&link.game).await?.read().await?))
                }
                None => None,
            });
        }
        Ok(RoundGames { snapshot, index, played })
    }

    /// How many events and wooden boards there are to write of.
    pub(crate) fn size(&self) -> usize {
        self.played.iter().map(|it| it.as_ref().map_or(1, |(_, game)| game.seq() as usize)).sum()
    }

    /// The text of each game. `site` is as for [`games::record`].
    pub(crate) fn pgn(&self, site: Option<&str>) -> Vec<String> {
        let tournament = &self.snapshot.tournament;
        let (title, round) =
            (&tournament.event.settings().title, &tournament.event.rounds()[self.index]);
        let texts = round.tables.iter().zip(&self.played).map(|(table, played)| {
            let mut record = match played {
                Some((id, game)) => games::record(id, game, site),
                None => Record::new(tournament.start()),
            };
            count_as(&mut record, table.outcome);
            let tags = record.tags_mut();
            tags.set("Event", if title.is_empty() { "?" } else { title });
            tags.set("Round", format!("{}.{}", round.number, table.number));
            table.seats().for_each(|(player, name)| tags.set(player.id(), name));
            record.to_string()
        });
        texts.collect()
    }
}
