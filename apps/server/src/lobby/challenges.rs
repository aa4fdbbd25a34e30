//! Challenges by name. One that is accepted becomes the game with its id.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use vorchess_protocol::Color;
use vorchess_table::{Invalid, Refusal};

use super::error::{Error, MOST_CHALLENGES};
use super::terms::{OPEN_GAME_FIRST_MOVE_MS, call_off_ms, lots, opening};
use super::wire::{ChallengeLists, ChallengeMade, ChallengeStatus, ChallengeView, NewChallenge};
use super::wire::{PlayerTag, Seated, Wish};
use crate::accounts::{self, Accounts, Identity, Person};
use crate::client::Client;
use crate::fault::{Fault, lost_race_as};
use crate::games::Games;
use crate::hub::Publisher;
use crate::secret;
use crate::store::site::lobby::{self, ChallengeRow};
use crate::store::site::{body, ratings};
use crate::store::{Channel, Write};

const QUICK_LIFE_MS: u64 = 5 * 60_000;
const SLOW_LIFE_MS: u64 = 7 * 86_400_000;
const OPEN: &str = "open";
const ACCEPTED: &str = "accepted";
const DECLINED: &str = "declined";

pub(crate) struct Challenges {
    pub(crate) publisher: Publisher,
    pub(crate) accounts: Arc<Accounts>,
    pub(crate) games: Arc<Games>,
}

#[derive(Serialize, Deserialize)]
struct Challenge {
    challenger: Person,
    /// The key of the token that the challenger's seat is to have.
    key: String,
    from: PlayerTag,
    to: PlayerTag,
    wish: Wish,
    color: Option<Color>,
}

fn rings(row: &ChallengeRow) -> [Write; 2] {
    [&row.challenger, &row.challenged].map(|person| Write::Ring(Channel::Person(person.clone())))
}

fn view(row: ChallengeRow) -> Result<ChallengeView, Fault> {
    let Challenge { from, to, wish, color, .. } = body::read(&row.body)?;
    let status = match &*row.status {
        OPEN => ChallengeStatus::Open,
        ACCEPTED => ChallengeStatus::Accepted,
        _ => ChallengeStatus::Declined,
    };
    let (variant, ChallengeRow { id, expires_at, .. }) = (wish.variant(), row);
    let Wish { house, clock, rated, .. } = wish;
    Ok(ChallengeView { id, from, to, variant, house, clock, rated, color, status, expires_at })
}

impl Challenges {
    async fn rows_of(&self, person: &str) -> Result<Vec<ChallengeRow>, Error> {
        Ok(self.publisher.store.all(lobby::challenges_of(person, self.games.now())).await?)
    }

    async fn row(&self, id: &str) -> Result<ChallengeRow, Error> {
        let row =
            self.publisher.store.first(lobby::challenge_with_id(id, self.games.now())).await?;
        row.ok_or(Error::NoSuchChallenge)
    }

    pub(crate) async fn of(&self, person: &str) -> Result<ChallengeLists, Error> {
        let mut lists = ChallengeLists { incoming: Vec::new(), outgoing: Vec::new() };
        for row in self.rows_of(person).await? {
            let list =
                if row.challenger == person { &mut lists.outgoing } else { &mut lists.incoming };
            list.push(view(row)?);
        }
        Ok(lists)
    }

    pub(crate) async fn make(
        &self,
        identity: &Identity,
        request: NewChallenge,
    ) -> Result<ChallengeMade, Error> {
        let NewChallenge { to, variant, house, clock, rated, color, name, bot } = request;
        let (house, rated) = (house.unwrap_or_default(), rated == Some(true));
        let wish = Wish { variant, house, clock, rated, ..Wish::default() };
        let wish = wish.checked(identity.member.is_some())?;
        let players = wish.variant().0.players();
        if players.len() != 2 {
            return Err(Error::NotForTwo);
        }
        if let Some(Color(absent)) = color.filter(|color| !players.contains(&color.0)) {
            return Err(Refusal::from(Invalid::NoSuchSeat(absent)).into());
        }
        let challenger = self.accounts.person(identity, name.as_deref(), bot == Some(true)).await?;
        let challenged = self.challengeable(&challenger, &to).await?;

        let both = [challenger.id.clone(), challenged.id.clone()];
        let ratings = self.publisher.store.all(ratings::of(&both)).await?;
        let [from, to] =
            [&challenger, &challenged].map(|it| PlayerTag::new(it, &ratings, wish.variant()));
        let (id, token, now) = (secret::new_id(), secret::new_token(), self.games.now());
        let row = ChallengeRow {
            id: id.clone(),
            challenger: challenger.id.clone(),
            challenged: challenged.id,
            status: OPEN.to_owned(),
            expires_at: now + if wish.is_quick() { QUICK_LIFE_MS } else { SLOW_LIFE_MS },
            body: body::write(&Challenge {
                challenger,
                key: secret::key_of(&token),
                from,
                to,
                wish,
                color,
            })?,
        };
        let mut writes = Write::all(lobby::challenge(&row, now));
        writes.extend(rings(&row));
        self.publisher.commit(writes).await.map_err(lost_race_as(Error::ChallengedAlready))?;
        Ok(ChallengeMade { id, token })
    }

    async fn challengeable(&self, challenger: &Person, name: &str) -> Result<Person, Error> {
        let account = self.accounts.named(name).await?;
        if account.id == challenger.id {
            return Err(Error::Oneself);
        }
        if account.banned {
            return Err(accounts::Error::Banned.into());
        }
        self.accounts.require_unblocked(&challenger.id, std::slice::from_ref(&account.id)).await?;
        // Guests are many and cost nothing, so they must not use up an account's room.
        let is_open = |row: &&ChallengeRow| row.status == OPEN;
        let sent = self.rows_of(&challenger.id).await?;
        let sent = sent.iter().filter(is_open).filter(|row| row.challenger == challenger.id);
        let received = self.rows_of(&account.id).await?;
        let is_from_same_kind = |row: &&ChallengeRow| {
            let challenge = body::read::<Challenge>(&row.body);
            challenge.is_ok_and(|it| it.challenger.has_account == challenger.has_account)
        };
        let received = received.iter().filter(|row| row.challenged == account.id);
        if sent.count().max(received.filter(is_from_same_kind).count()) >= MOST_CHALLENGES {
            return Err(Error::TooManyChallenges);
        }
        Ok(Person { id: account.id, name: account.name, has_account: true, bot: account.bot })
    }

    pub(crate) async fn accept(
        &self,
        client: Client,
        identity: &Identity,
        id: &str,
        bot: bool,
    ) -> Result<Seated, Error> {
        let row = self.row(id).await?;
        if identity.account_id() != Some(&row.challenged) {
            return Err(Error::NotYours);
        }
        let Challenge { challenger, key, wish, color, .. } = body::read(&row.body)?;
        let (challenged, token) =
            (self.accounts.person(identity, None, bot).await?, secret::new_token());
        let mut lots = lots(wish.variant());
        lots.sort_by_key(|&player| color != Some(Color(player)));
        let occupants = [challenger.occupant(&key)?, challenged.occupant(&secret::key_of(&token))?];
        let mut terms = wish.terms()?;
        terms.call_off_ms = Some(call_off_ms(terms.clock, OPEN_GAME_FIRST_MOVE_MS));
        let seats = lots.iter().copied().zip(occupants).collect();
        let game = opening(id, terms, seats, false, self.games.now())?;

        let mut writes = vec![lobby::answer_challenge(id, ACCEPTED).into()];
        writes.extend(rings(&row));
        if wish.is_quick() {
            let end_seeks = lobby::end_seeks_of(&[challenger.id, challenged.id]);
            writes.extend([end_seeks.into(), Write::Ring(Channel::Lobby)]);
        }
        self.games
            .create(vec![game], writes, client)
            .await
            .map_err(lost_race_as(Error::Answered))?;
        Ok(Seated { id: row.id, color: Color(lots[1]), token })
    }

    /// Declines a challenge, withdraws it, or dismisses its answer.
    pub(crate) async fn remove(&self, identity: &Identity, id: &str) -> Result<(), Error> {
        let row = self.row(id).await?;
        let statement = match identity.person_id() {
            Some(person) if person == row.challenger => lobby::remove_challenge(&row),
            Some(person) if person == row.challenged => lobby::answer_challenge(id, DECLINED),
            _ => return Err(Error::NotYours),
        };
        let writes = rings(&row).into_iter().chain([statement.into()]).collect();
        self.publisher.commit(writes).await.map_err(lost_race_as(Error::Answered))
    }

    pub(crate) async fn forget_lapsed(&self) -> Result<(), Fault> {
        Ok(self.publisher.store.execute(lobby::forget_lapsed_challenges(self.games.now())).await?)
    }
}
