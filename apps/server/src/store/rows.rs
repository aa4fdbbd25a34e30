//! Writes as the rows that both databases take.

use serde::Serialize;

use super::error::{StoreError, StoreResult};
use super::records::{Append, News, Write, sql_time, status_id};

/// What a group adds to the games, as JSON arrays of rows, so that one statement takes them all.
pub(super) struct Rows {
    pub(super) events: String,
    pub(super) games: String,
    pub(super) news: Vec<News>,
}

#[derive(Serialize)]
struct EventRow<'a> {
    game: &'a str,
    seq: u32,
    body: &'a str,
}

#[derive(Serialize)]
struct GameRow<'a> {
    id: &'a str,
    public: bool,
    tournament: Option<&'a str>,
    seq: u32,
    status: &'static str,
    updated_at: i64,
    flag_at: Option<i64>,
    computer_at: Option<i64>,
    tournament_at: Option<i64>,
}

impl Rows {
    pub(super) fn new(writes: &[&Write]) -> StoreResult<Rows> {
        let news = writes.iter().filter_map(|write| write.news()).collect();
        let mut appends: Vec<_> = (writes.iter())
            .filter_map(|write| if let Write::Game(append) = write { Some(append) } else { None })
            .collect();
        // Servers that lock rows in the same order do not deadlock.
        appends.sort_by_key(|append| &append.game);
        if appends.windows(2).any(|pair| pair[0].game == pair[1].game) {
            return Err(StoreError::Conflict);
        }
        let events: Vec<_> = appends.iter().flat_map(|append| event_rows(append)).collect();
        let games: Vec<_> = appends.iter().map(|append| game_row(append)).collect();
        Ok(Rows {
            events: serde_json::to_string(&events).map_err(StoreError::failed)?,
            games: serde_json::to_string(&games).map_err(StoreError::failed)?,
            news,
        })
    }
}

fn event_rows(append: &Append) -> impl Iterator<Item = EventRow<'_>> {
    let first = append.seq + 1 - append.events.len() as u32;
    (first..).zip(&append.events).map(|(seq, body)| EventRow { game: &append.game, seq, body })
}

fn game_row(append: &Append) -> GameRow<'_> {
    GameRow {
        id: &append.game,
        public: append.listing.public,
        tournament: append.listing.tournament.as_deref(),
        seq: append.seq,
        status: status_id(append.status),
        updated_at: sql_time(append.at),
        flag_at: append.flag_at.map(sql_time),
        computer_at: append.computer_at.map(sql_time),
        tournament_at: append.game_end_at.map(sql_time),
    }
}
