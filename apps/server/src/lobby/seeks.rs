//! Seeks, from their request to their seat.
//!
//! A seek is a row, so that any server can pair it, and lives while its own server holds a
//! [`Seeking`] for it. It gets its seat in the commit that creates the game, and only if it has none.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::oneshot;
use vorchess_protocol::Color;
use vorchess_table::Occupant;

use super::error::{Error, MOST_WISHES};
use super::matching::{Match, matches};
use super::seek::Seek;
use super::terms::{lots, opening};
use super::wire::{PlayerTag, Seated, Seeker, Wish};
use crate::accounts::{Accounts, Identity};
use crate::client::Client;
use crate::fault::Fault;
use crate::games::{Games, Opening};
use crate::hub::{Publisher, Topic};
use crate::secret;
use crate::store::site::lobby::{self, SeekRow};
use crate::store::site::{accounts, body, ratings};
use crate::store::{Channel, Statement, Write};

const MOST_SEEKS: usize = 5_000;
const COMPUTER_LEVEL: u8 = 3;
/// A ring may be lost, and a server that dies does not ring.
const LOOK_EVERY: Duration = Duration::from_secs(1);
const LONGEST_WITHDRAWAL: Duration = Duration::from_secs(4);

pub(crate) struct Seeks {
    node: String,
    publisher: Publisher,
    topic: Arc<Topic>,
    accounts: Arc<Accounts>,
    games: Arc<Games>,
    waiting: Mutex<HashMap<String, Waiter>>,
}

struct Waiter {
    stage: Stage,
    /// It is dropped if the seek ends without a seat.
    seat: oneshot::Sender<(String, Color)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    BeingStored,
    Stored,
    Leaving,
}

/// A seek that lives until this is dropped.
pub(crate) struct Seeking {
    pub(crate) wishes: Vec<Wish>,
    pub(crate) person: String,
    seeks: Arc<Seeks>,
    id: String,
    token: String,
    seat: oneshot::Receiver<(String, Color)>,
}

impl Seeks {
    pub(crate) fn new(
        node: &str,
        publisher: Publisher,
        accounts: Arc<Accounts>,
        games: Arc<Games>,
    ) -> Seeks {
        let (node, topic) = (node.to_owned(), publisher.topic(Channel::Lobby));
        Seeks { node, publisher, topic, accounts, games, waiting: Mutex::default() }
    }

    fn waiting(&self) -> MutexGuard<'_, HashMap<String, Waiter>> {
        self.waiting.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn advance(&self, id: &str, stage: Stage) {
        self.waiting().get_mut(id).into_iter().for_each(|waiter| waiter.stage = stage);
        self.topic.ring();
    }

    /// The wishes as they would be sought.
    pub(crate) fn check(identity: &Identity, wishes: &[Wish]) -> Result<Vec<Wish>, Error> {
        if wishes.len() > MOST_WISHES {
            return Err(Error::TooManyWishes);
        }
        let mut checked = Vec::new();
        for wish in wishes {
            let wish = wish.checked(identity.member.is_some())?;
            checked.extend((!checked.contains(&wish)).then_some(wish));
        }
        Ok(checked)
    }

    pub(crate) async fn open(
        self: &Arc<Seeks>,
        identity: &Identity,
        wishes: &[Wish],
        seeker: &Seeker,
    ) -> Result<Seeking, Error> {
        let (store, wishes) = (&self.publisher.store, Seeks::check(identity, wishes)?);
        if self.waiting().len() >= MOST_SEEKS {
            return Err(Fault::Overloaded.into());
        }
        let is_bot = seeker.bot == Some(true);
        let person = self.accounts.person(identity, seeker.name.as_deref(), is_bot).await?;
        let (mut ratings, mut relations) = (Vec::new(), Vec::new());
        if person.has_account {
            ratings = store.all(ratings::of(std::slice::from_ref(&person.id))).await?;
            relations = store.all(accounts::relations(&person.id)).await?;
        }
        let (id, token) = (secret::new_id(), secret::new_token());
        let tagged =
            |wish: &Wish| (wish.clone(), PlayerTag::new(&person, &ratings, wish.variant()));
        let body = body::write(&Seek {
            key: secret::key_of(&token),
            wishes: wishes.iter().map(tagged).collect(),
            bots: seeker.bots.unwrap_or(true),
            blocked: relations.into_iter().filter(|it| it.blocked).map(|it| it.id).collect(),
            person: person.clone(),
        })?;
        let insert = lobby::seek(&id, &person.id, &self.node, &body, store.now());
        let (sender, seat) = oneshot::channel();
        self.waiting().insert(id.clone(), Waiter { stage: Stage::BeingStored, seat: sender });
        let seeking = Seeking { wishes, person: person.id, seeks: self.clone(), id, token, seat };
        self.publisher.commit(vec![insert.into(), Write::Ring(Channel::Lobby)]).await?;
        self.advance(&seeking.id, Stage::Stored);
        Ok(seeking)
    }

    /// Pairs for as long as the program runs: seeks are still withdrawn while the server stops.
    pub(crate) async fn run(self: Arc<Seeks>) {
        let (mut follower, mut has_rows) = (self.topic.follow(), false);
        loop {
            let is_rung = tokio::time::timeout(LOOK_EVERY, follower.rung()).await.is_ok();
            if is_rung || has_rows || !self.waiting().is_empty() {
                // After a lost race, the winner rings. Other faults are logged.
                has_rows = self.look().await.unwrap_or(true);
            }
        }
    }

    /// Hands out seats, clears away what has ended, and pairs. Says whether this server has rows.
    async fn look(&self) -> Result<bool, Fault> {
        let store = &self.publisher.store;
        let is_stored = |(_, waiter): &(&String, &Waiter)| waiter.stage != Stage::BeingStored;
        let stored: Vec<String> =
            self.waiting().iter().filter(is_stored).map(|it| it.0.clone()).collect();
        let mut rows = store.all(lobby::seeks(&self.node, store.now())).await?;
        let has_rows = rows.iter().any(|row| row.node == self.node);
        let mut writes = Write::all(self.attend(&mut rows, &stored));

        let open = rows.iter().filter_map(|row| Some((row, Seek::open(row)?)));
        let (rows, seeks): (Vec<_>, Vec<_>) = open.unzip();
        let (mut games, mut people) = (Vec::new(), Vec::new());
        // A table is left to the server of its newest seek, so that the servers seldom race.
        let is_ours =
            |it: &Match| it.seeks.iter().max().is_some_and(|&it| rows[it].node == self.node);
        for table in matches(&seeks).into_iter().filter(is_ours) {
            let seated: Vec<_> = table.seeks.iter().map(|&it| (rows[it], &seeks[it])).collect();
            let (game, seat) = self.open_game(&table.wish, &seated).map_err(Fault::internal)?;
            people.extend(seated.iter().map(|(_, seek)| seek.person.id.clone()));
            games.push(game);
            writes.push(seat.into());
        }
        writes.extend((!people.is_empty()).then(|| lobby::end_seeks_of(&people).into()));
        if !writes.is_empty() {
            writes.push(Write::Ring(Channel::Lobby));
            self.games.create(games, writes, Client::UNKNOWN).await?;
        }
        Ok(has_rows)
    }

    /// Tells this server's seekers what has become of their rows. Those that must not be paired are
    /// taken out of `rows`, and it gives the statements that remove them.
    fn attend(&self, rows: &mut Vec<SeekRow>, stored: &[String]) -> Vec<Statement> {
        let (mut waiting, mut spent, mut leaving) = (self.waiting(), Vec::new(), Vec::new());
        let found: HashSet<&String> = rows.iter().map(|row| &row.id).collect();
        stored.iter().filter(|id| !found.contains(id)).for_each(|id| drop(waiting.remove(id)));
        rows.retain(|row| {
            if let Some(seat) = row.game.clone().zip(row.color)
                && let Some(waiter) = waiting.remove(&row.id)
            {
                let _ = waiter.seat.send(seat);
            }
            match waiting.get(&row.id).map(|waiter| waiter.stage) {
                None if row.node == self.node => spent.push(row.id.clone()),
                Some(Stage::Leaving) => leaving.push(row.id.clone()),
                _ => return true,
            }
            false
        });
        let forget = (!spent.is_empty()).then(|| lobby::forget(&spent));
        forget.into_iter().chain((!leaving.is_empty()).then(|| lobby::withdraw(&leaving))).collect()
    }

    fn open_game(
        &self,
        wish: &Wish,
        seated: &[(&SeekRow, &Seek)],
    ) -> Result<(Opening, Statement), Error> {
        let (id, lots) = (secret::new_id(), lots(wish.variant()));
        let mut occupants = Vec::new();
        for (place, &player) in lots.iter().enumerate() {
            let occupant = match seated.get(place) {
                Some((_, seek)) => seek.person.occupant(&seek.key)?,
                None => Occupant::computer(COMPUTER_LEVEL)?,
            };
            occupants.push((player, occupant));
        }
        let seats: Vec<_> = lots.into_iter().zip(seated.iter().map(|(row, _)| &*row.id)).collect();
        let game = opening(&id, wish.terms()?, occupants, true, self.games.now())?;
        Ok((game, lobby::seat(&id, &seats)))
    }
}

impl Seeking {
    /// Waits for a seat; `None` if the seek has ended without one. It can be cancelled, but must not
    /// be awaited again once it has resolved.
    pub(crate) async fn seated(&mut self) -> Option<Seated> {
        let (id, color) = (&mut self.seat).await.ok()?;
        Some(Seated { id, color, token: self.token.clone() })
    }

    /// Ends the seek, and gives the seat if it has had one meanwhile.
    pub(crate) async fn withdraw(mut self) -> Option<Seated> {
        self.seeks.advance(&self.id, Stage::Leaving);
        tokio::time::timeout(LONGEST_WITHDRAWAL, self.seated()).await.ok()?
    }
}

impl Drop for Seeking {
    fn drop(&mut self) {
        if self.seeks.waiting().remove(&self.id).is_some() {
            self.seeks.topic.ring();
        }
    }
}
