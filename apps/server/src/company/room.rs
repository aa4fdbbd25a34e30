//! Reading a game's company once for all who follow it, and showing it to each.

use std::collections::HashSet;
use std::sync::Arc;

use tokio::sync::Mutex;
use vorchess_core::Player;
use vorchess_protocol::Color;
use vorchess_table::{Occupant, Status, Table, Timestamp};

use super::error::Error;
use super::wire::{ChatLine, Company, Room, SeatCompany};
use crate::accounts::{Accounts, Identity};
use crate::cache::Cache;
use crate::client::Client;
use crate::fault::Fault;
use crate::games::{Games, Held, account_seats};
use crate::hub::{Follower, Publisher, Topic};
use crate::presence::{Presence, Spot};
use crate::store::Channel;
use crate::store::site::accounts;
use crate::store::site::chat::{self, LineRow};
use crate::store::site::ratings::{self, ChangeRow, RatingRow};

pub(crate) struct Companies {
    pub(super) publisher: Publisher,
    pub(super) accounts: Arc<Accounts>,
    pub(super) games: Arc<Games>,
    pub(super) has_chat: bool,
    presence: Arc<Presence>,
    shared: Cache<String, Shared>,
}

struct Shared {
    topic: Arc<Topic>,
    /// With the number of rings that it was read after.
    latest: Mutex<Option<(u32, Arc<Snapshot>)>>,
}

struct Snapshot {
    /// The ids of the accounts that were seated.
    seated: Vec<String>,
    /// In the order of play.
    empty_since: Vec<Option<Timestamp>>,
    ratings: Vec<RatingRow>,
    changes: Vec<ChangeRow>,
    lines: Vec<LineRow>,
}

/// A player or a spectator who follows a game's company, and what they have been sent of it.
pub(crate) struct Onlooker {
    pub(crate) rings: Follower,
    game: String,
    shared: Arc<Shared>,
    account: Option<String>,
    seats: Vec<Player>,
    /// The numbers of the lines that have been sent, or withheld as muted.
    lines_done: HashSet<u32>,
    /// Each with the time of its claim, which stays the same while the wait runs down.
    seats_sent: Vec<(SeatCompany, Option<Timestamp>)>,
}

impl Companies {
    pub(crate) fn new(
        publisher: Publisher,
        accounts: Arc<Accounts>,
        games: Arc<Games>,
        presence: Arc<Presence>,
        has_chat: bool,
    ) -> Companies {
        Companies { publisher, accounts, games, has_chat, presence, shared: Cache::default() }
    }

    pub(crate) fn forget_idle(&self) {
        self.shared.evict(|_| true);
    }

    pub(crate) fn follow(&self, game: &str, identity: &Identity, seats: &[Player]) -> Onlooker {
        let topic = self.publisher.topic(Channel::Company(game.to_owned()));
        let shared = || Shared { topic, latest: Mutex::default() };
        let shared = self.shared.get_or_insert(game.to_owned(), shared);
        Onlooker {
            rings: shared.topic.follow(),
            game: game.to_owned(),
            shared,
            account: identity.account_id().map(str::to_owned),
            seats: seats.to_vec(),
            lines_done: HashSet::new(),
            seats_sent: Vec::new(),
        }
    }

    /// The company as it is now, whichever server changed it last.
    pub(crate) async fn read(
        &self,
        game: &str,
        table: &Table,
        identity: &Identity,
    ) -> Result<Company, Fault> {
        let mut onlooker = self.follow(game, identity, &identity.seats(table));
        let snapshot = self.snapshot(game, table).await?;
        Ok(self.show(&mut onlooker, table, &snapshot).await?.0)
    }

    /// What the onlooker has not had, if anything.
    pub(crate) async fn news(
        &self,
        onlooker: &mut Onlooker,
        table: &Table,
    ) -> Result<Option<Company>, Fault> {
        let snapshot = {
            let mut latest = onlooker.shared.latest.lock().await;
            let (rings, seated) = (onlooker.shared.topic.seq(), seated(table));
            match latest.as_ref().filter(|(read, it)| *read == rings && it.seated == seated) {
                Some((_, snapshot)) => snapshot.clone(),
                None => {
                    let snapshot = Arc::new(self.snapshot(&onlooker.game, table).await?);
                    latest.insert((rings, snapshot)).1.clone()
                }
            }
        };
        let (company, is_news) = self.show(onlooker, table, &snapshot).await?;
        Ok(is_news.then_some(company))
    }

    async fn snapshot(&self, game: &str, table: &Table) -> Result<Snapshot, Fault> {
        let (store, seated) = (&self.publisher.store, seated(table));
        let (mut ratings, mut changes, mut lines) = Default::default();
        if !seated.is_empty() {
            ratings = store.all(ratings::of(&seated)).await?;
            changes = store.all(ratings::changes_by(game)).await?;
        }
        if self.has_chat {
            lines = store.all(chat::lines(game)).await?;
        }
        let empty_since = self.empty_since(game, table).await?;
        Ok(Snapshot { seated, empty_since, ratings, changes, lines })
    }

    async fn empty_since(
        &self,
        game: &str,
        table: &Table,
    ) -> Result<Vec<Option<Timestamp>>, Fault> {
        let times = self.presence.empty_since(&Spot::seats(game, table.players())).await?;
        Ok(times.into_iter().map(|since| Some(since?.max(table.opened_at()))).collect())
    }

    /// The company, and whether any of it is new to the onlooker.
    async fn show(
        &self,
        onlooker: &mut Onlooker,
        table: &Table,
        snapshot: &Snapshot,
    ) -> Result<(Company, bool), Fault> {
        let is_over = matches!(table.status(), Status::Finished | Status::Aborted);
        let is_player = !onlooker.seats.is_empty();
        let may_see = |line: &&LineRow| match line.color {
            Some(_) => is_player,
            None => !is_player || is_over,
        };
        let unseen = snapshot.lines.iter().filter(may_see);
        let mut lines: Vec<_> = unseen.filter(|it| onlooker.lines_done.insert(it.number)).collect();
        if let Some(account) = onlooker.account.as_ref().filter(|_| !lines.is_empty()) {
            let muted = self.publisher.store.all(accounts::relations(account)).await?;
            lines.retain(|line| muted.iter().all(|it| line.account.as_ref() != Some(&it.id)));
        }
        let seats = table.players().iter().zip(&snapshot.empty_since);
        let seats: Vec<_> =
            seats.map(|(&player, &since)| snapshot.seat(table, player, since)).collect();
        let is_news = !lines.is_empty() || seats != onlooker.seats_sent;
        onlooker.seats_sent.clone_from(&seats);

        let now = self.games.now();
        let counted_down = |(seat, claim_at): (SeatCompany, Option<Timestamp>)| SeatCompany {
            claim_in_ms: claim_at.map(|at| at.saturating_sub(now) as u32),
            ..seat
        };
        let room = match (is_player, &onlooker.account) {
            (true, _) => Some(Room::Players),
            (false, account) => account.as_ref().map(|_| Room::Spectators),
        };
        let company = Company {
            seats: seats.into_iter().map(counted_down).collect(),
            chat: lines.into_iter().map(ChatLine::from).collect(),
            room: room.filter(|_| self.has_chat),
        };
        Ok((company, is_news))
    }

    /// Puts out those who have been away for too long, or draws the game.
    pub(crate) async fn claim(
        &self,
        client: Client,
        id: &str,
        identity: &Identity,
        draw: bool,
    ) -> Result<Arc<Table>, Error> {
        let game = self.games.find(id).await?;
        let table = game.read().await?;
        let (seats, empty_since) = (identity.seats(&table), self.empty_since(id, &table).await?);
        let claim = |table: &Table, now: Timestamp| {
            let away_ms = |player| {
                let place = table.players().iter().position(|&other| other == player);
                place.and_then(|place| empty_since[place]).map_or(0, |at| now.saturating_sub(at))
            };
            table.claim(&seats, away_ms, draw, now)
        };
        let first = |table: &Table, now| claim(table, now).map(Some);
        let held = Held::current(&game).await?.change_for(client, first).await?;
        // Of three, both the others may have gone.
        Ok(held.change(|table, now| Ok(claim(table, now).ok())).await?.release())
    }
}

fn seated(table: &Table) -> Vec<String> {
    account_seats(table).into_iter().map(|(id, _)| id).collect()
}

impl Snapshot {
    /// A seat, and when the game can be claimed against it.
    fn seat(
        &self,
        table: &Table,
        player: Player,
        empty_since: Option<Timestamp>,
    ) -> (SeatCompany, Option<Timestamp>) {
        let occupant = table.occupant(player);
        let account = occupant.and_then(Occupant::account).map(|account| &account.id);
        let change = self.changes.iter().find(|change| Some(&change.account) == account);
        let rating =
            account.map(|id| RatingRow::among(&self.ratings, id, table.game().variant().into()));
        let rating = (change.map(|change| (change.rating_before, change.provisional)))
            .or(rating.map(|rating| (rating.rounded(), rating.provisional)));
        let seat = SeatCompany {
            color: Color(player),
            present: occupant.is_some_and(|it| it.level().is_some() || empty_since.is_none()),
            claim_in_ms: None,
            rating: rating.map(|(rating, _)| rating),
            provisional: rating.is_some_and(|(_, provisional)| provisional),
            rating_change: change.map(|change| change.rating_after - change.rating_before),
        };
        let wait = empty_since.zip(table.longest_absence_ms(player));
        (seat, wait.map(|(since, ms)| since + u64::from(ms)))
    }
}

impl From<&LineRow> for ChatLine {
    fn from(line: &LineRow) -> ChatLine {
        ChatLine {
            number: line.number,
            room: if line.color.is_some() { Room::Players } else { Room::Spectators },
            name: line.name.clone(),
            account: line.account.is_some(),
            color: line.color,
            text: line.text.clone(),
            at: line.at,
        }
    }
}
