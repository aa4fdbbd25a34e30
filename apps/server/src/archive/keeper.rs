//! Writing the archive: the job that follows a game, guests' games that become an account's, and
//! pruning.

use std::sync::Arc;

use futures_util::{StreamExt, stream};
use vorchess_core::Player;
use vorchess_table::{Account, Event, Occupant, Refusal, Table, Timestamp};

use super::glicko::{Place, rate};
use super::wire::GuestGame;
use crate::fault::{Fault, LostRaces};
use crate::games::{Error, Games, account_seats, archived};
use crate::hub::Publisher;
use crate::jobs::{Job, Jobs};
use crate::store::site::accounts::{self, AccountRow};
use crate::store::site::archive;
use crate::store::site::ratings::{self, RatingRow};
use crate::store::{Channel, JobKind, Store, Write};
use crate::{names, secret};

const JOBS_AT_ONCE: usize = 16;
const PRUNED_AT_ONCE: u32 = 50;
const DAY_MS: u64 = 86_400_000;
/// How far a series of rematches is followed from a game that a guest names.
const LONGEST_SERIES: usize = 50;

pub(crate) struct Archive {
    pub(super) store: Arc<Store>,
    publisher: Publisher,
    games: Arc<Games>,
    jobs: Arc<Jobs>,
}

impl Archive {
    pub(crate) fn new(publisher: Publisher, games: Arc<Games>, jobs: Arc<Jobs>) -> Archive {
        Archive { store: publisher.store.clone(), publisher, games, jobs }
    }

    /// Does the jobs until the server stops. One that fails comes round again.
    pub(crate) async fn run(self: Arc<Archive>) {
        let archive = &self;
        let one = |job: Job| async move { drop(archive.settle(&job.game).await) };
        let worker = |jobs| stream::iter(jobs).for_each_concurrent(JOBS_AT_ONCE, one);
        self.jobs.work(JobKind::Archive, worker).await;
    }

    async fn settle(&self, id: &str) -> Result<(), Error> {
        let table = match async { self.games.find(id).await?.read().await }.await {
            Ok(table) => table,
            // The log has said what is wrong with it, and need not say so every few seconds.
            Err(Error::Fault(Fault::Internal)) => {
                let given_up = archive::job_done(id, u32::MAX);
                return Ok(self.publisher.commit(vec![given_up.into()]).await?);
            }
            Err(error) => return Err(error),
        };
        let ids: Vec<String> = account_seats(&table).into_iter().map(|(id, _)| id).collect();
        let mut known = Vec::new();
        if !ids.is_empty() {
            known = self.store.all(accounts::with_ids(&ids)).await?;
        }
        let table = self.put_names_right(id, table, &known).await?;
        let mut races = LostRaces::default();
        loop {
            let mut writes = self.count(id, &table, &known).await?;
            writes.push(Write::Archive(archived(id, &table)?));
            writes.push(archive::job_done(id, table.seq()).into());
            match self.publisher.commit(writes).await {
                Err(Fault::LostRace) if races.may_retry() => {}
                done => return Ok(done?),
            }
        }
    }

    /// Carries renamed and deleted accounts into a game's seats.
    async fn put_names_right(
        &self,
        id: &str,
        mut table: Arc<Table>,
        known: &[AccountRow],
    ) -> Result<Arc<Table>, Error> {
        for player in table.players().to_vec() {
            let Some(account) = table.occupant(player).and_then(Occupant::account) else {
                continue;
            };
            let row = known.iter().find(|row| row.id == account.id);
            let present = row.map(|row| Account { id: row.id.clone(), name: row.name.clone() });
            if present.as_ref() == Some(account) {
                continue;
            }
            if present.is_none() {
                let erase = archive::erase_name(id, &account.id, &account.name, names::DELETED);
                self.publisher.commit(vec![erase.into()]).await?;
            }
            let reseat = |table: &Table, now| give_seat(table, player, present.clone(), now);
            table = self.games.hold(id).await?.change(reseat).await?.release();
        }
        Ok(table)
    }

    /// The writes that rate a game, unless it is not to be rated, or has been.
    async fn count(
        &self,
        id: &str,
        table: &Table,
        known: &[AccountRow],
    ) -> Result<Vec<Write>, Error> {
        let (seats, variant) = (account_seats(table), table.game().variant().into());
        let is_in_good_standing = known.iter().filter(|account| !account.banned);
        let counts = table.terms().rated && is_in_good_standing.count() == table.players().len();
        let places = seats.iter().map(|&(_, player)| Place::of(player, table));
        let Some(places) = places.collect::<Option<Vec<_>>>().filter(|_| counts) else {
            return Ok(Vec::new());
        };
        if self.store.first(ratings::changes_by(id)).await?.is_some() {
            return Ok(Vec::new());
        }
        let ids: Vec<String> = seats.into_iter().map(|(id, _)| id).collect();
        let rows = self.store.all(ratings::of(&ids)).await?;
        let before = ids.iter().map(|account| RatingRow::among(&rows, account, variant));
        let players: Vec<_> = before.zip(places).collect();
        let changes = players.iter().zip(rate(&players, self.store.now()));
        let mut writes =
            Write::all(changes.flat_map(|((old, _), new)| ratings::count(id, old, &new)));
        writes.push(Write::Ring(Channel::Company(id.to_owned())));
        Ok(writes)
    }

    /// Gives an account the seats that a guest's token holds, in a game and its rematches. Gives the
    /// ids of the games that it then has a seat in.
    pub(crate) async fn adopt(
        &self,
        account: &Account,
        GuestGame { id, token }: &GuestGame,
    ) -> Result<Vec<String>, Error> {
        let (key, mut kept, mut next) = (secret::key_of(token), Vec::new(), Some(id.clone()));
        let adopt = |table: &Table, now| {
            let seats = table.seats_with_key(&key);
            let is_guests =
                |&seat: &_| table.occupant(seat).is_some_and(|it| it.account().is_none());
            match seats.first() {
                Some(&seat) if seats.iter().all(is_guests) && !has_seat(table, account) => {
                    give_seat(table, seat, Some(account.clone()), now)
                }
                _ => Ok(None),
            }
        };
        while let Some(id) = next.filter(|_| kept.len() < LONGEST_SERIES) {
            let table = match self.games.hold(&id).await {
                Err(Error::NotFound) => break,
                held => held?.change(adopt).await?.release(),
            };
            if !has_seat(&table, account) {
                break;
            }
            kept.push(id);
            next = table.summary(self.store.now()).next_game;
        }
        Ok(kept)
    }

    /// Deletes the guests' games that were abandoned over `days` ago, and says how many.
    pub(crate) async fn prune(&self, days: u32) -> Result<u32, Fault> {
        let before = self.store.now().saturating_sub(u64::from(days) * DAY_MS);
        let (mut pruned, mut after) = (0, String::new());
        loop {
            let games = self.store.all(archive::abandoned(before, &after, PRUNED_AT_ONCE)).await?;
            let Some(last) = games.last() else { return Ok(pruned) };
            match self.publisher.commit(Write::all(games.iter().flat_map(archive::prune))).await {
                Ok(()) => pruned += games.len() as u32,
                // One has come back to life. The others are for the next time.
                Err(Fault::LostRace) => {}
                Err(fault) => return Err(fault),
            }
            after.clone_from(&last.id);
        }
    }
}

fn has_seat(table: &Table, account: &Account) -> bool {
    !table.seats_of_account(&account.id).is_empty()
}

/// Makes a seat that of `account`, or of a deleted one. In a tournament it keeps the name that it
/// was entered under.
fn give_seat(
    table: &Table,
    player: Player,
    account: Option<Account>,
    now: Timestamp,
) -> Result<Option<Event>, Refusal> {
    let Some(mut occupant) = table.occupant(player).cloned() else { return Ok(None) };
    if !table.terms().strict {
        occupant = occupant.named(account.as_ref().map_or(names::DELETED, |it| &it.name))?;
    }
    Ok(table.reseat(player, occupant.with_account(account), now))
}
