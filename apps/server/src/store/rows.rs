//! Writes as the rows that both databases take.

use std::cmp::Reverse;
use std::collections::HashSet;

use serde::Serialize;

use super::error::{StoreError, StoreResult};
use super::records::{Append, Archived, News, Write, sql_time, status_id};

/// What a group adds to the games, as JSON arrays of rows, so that one statement takes them all.
pub(super) struct Rows {
    pub(super) events: String,
    pub(super) games: String,
    /// Most groups have only moves, which change none.
    pub(super) archive: Option<ArchiveRows>,
    pub(super) news: Vec<News>,
}

pub(super) struct ArchiveRows {
    pub(super) games: String,
    pub(super) accounts: String,
}

#[derive(Serialize)]
struct ArchiveRow<'a> {
    game: &'a str,
    seq: u32,
    slow: bool,
    has_account: bool,
    body: &'a str,
}

#[derive(Serialize)]
struct AccountGameRow<'a> {
    game: &'a str,
    account: &'a str,
    seq: u32,
    color: &'static str,
    status: &'static str,
    opened_at: i64,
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
    archive_at: Option<i64>,
}

impl Rows {
    pub(super) fn new(writes: &[&Write]) -> StoreResult<Rows> {
        let (mut news, mut told) = (Vec::new(), HashSet::new());
        news.extend(writes.iter().filter_map(|write| write.news()));
        news.retain(|news: &News| told.insert((news.subject.clone(), news.seq)));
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
            archive: ArchiveRows::new(writes)?,
            news,
        })
    }
}

impl ArchiveRows {
    fn new(writes: &[&Write]) -> StoreResult<Option<ArchiveRows>> {
        let mut all: Vec<_> = (writes.iter())
            .filter_map(|write| if let Write::Archive(game) = write { Some(game) } else { None })
            .collect();
        if all.is_empty() {
            return Ok(None);
        }
        all.sort_by_key(|archived| (&archived.game, Reverse(archived.seq)));
        all.dedup_by_key(|archived| &archived.game);
        let games: Vec<_> = all.iter().map(|archived| archive_row(archived)).collect();
        let accounts: Vec<_> = all.iter().flat_map(|archived| account_rows(archived)).collect();
        Ok(Some(ArchiveRows {
            games: serde_json::to_string(&games).map_err(StoreError::failed)?,
            accounts: serde_json::to_string(&accounts).map_err(StoreError::failed)?,
        }))
    }
}

fn archive_row(archived: &Archived) -> ArchiveRow<'_> {
    let Archived { game, seq, slow, accounts, body, .. } = archived;
    ArchiveRow { game, seq: *seq, slow: *slow, has_account: !accounts.is_empty(), body }
}

fn account_rows(archived: &Archived) -> impl Iterator<Item = AccountGameRow<'_>> {
    archived.accounts.iter().map(|(account, player)| AccountGameRow {
        game: &archived.game,
        account,
        seq: archived.seq,
        color: player.id(),
        status: status_id(archived.status),
        opened_at: sql_time(archived.opened_at),
    })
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
        archive_at: append.archive_at.map(sql_time),
    }
}
