//! Writes as the rows that both databases take.

use serde::Serialize;

use super::{Append, News, StoreError, StoreResult, Write, sql_time, status_id};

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
        let (mut appends, mut news) = (Vec::new(), Vec::new());
        for write in writes {
            match write {
                Write::Game(append) => {
                    news.push(News::Game(append.game.clone(), append.seq));
                    appends.push(append);
                }
                Write::Tournament { id, seq, .. } => news.push(News::Tournament(id.clone(), *seq)),
                Write::TournamentDuty { .. } => {}
            }
        }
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
        tournament_at: append.tournament_at.map(sql_time),
    }
}
