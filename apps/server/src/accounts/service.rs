//! Signing up and in, and finding out who is asking.

use std::slice::from_ref;
use std::sync::Arc;

use vorchess_table::Occupant;

use super::error::Error;
use super::identity::{Identity, Person, guest_id};
use super::passwords::Passwords;
use super::wire::{Credentials, Recovery, SignedIn};
use crate::client::Client;
use crate::fault::lost_race_as;
use crate::hub::Publisher;
use crate::metrics::Metrics;
use crate::store::site::accounts::{self, AccountRow};
use crate::store::site::sessions::{self, SessionRow};
use crate::store::{Channel, Statement, Store, Write};
use crate::{names, secret};

/// A name may have so many wrong passwords at once, and then one for each [`FAILURE_MS`].
const FAILURES: u64 = 10;
const FAILURE_MS: u64 = 60_000;
/// Signing in once more ends the oldest.
const MOST_SESSIONS: u32 = 50;

pub(crate) struct Accounts {
    pub(super) store: Arc<Store>,
    pub(super) publisher: Publisher,
    pub(super) passwords: Passwords,
    limits_failures: bool,
}

impl Accounts {
    pub(crate) fn new(publisher: Publisher, metrics: Arc<Metrics>, limits: bool) -> Accounts {
        let (store, passwords) = (publisher.store.clone(), Passwords::new(metrics));
        Accounts { store, publisher, passwords, limits_failures: limits }
    }

    /// Only an account's token is looked up. Any other is for whatever it is shown to.
    pub(crate) async fn identify(&self, token: Option<&str>) -> Result<Identity, Error> {
        let key = token.map(secret::key_of);
        match key.as_deref().filter(|_| token.is_some_and(secret::is_account_token)) {
            Some(of_session) => self.holder(of_session).await,
            None => Ok(Identity { key, member: None }),
        }
    }

    /// Brings an identity up to date, or fails if its session has ended since.
    pub(crate) async fn confirm(&self, identity: &mut Identity) -> Result<(), Error> {
        if let (Some(key), Some(_)) = (&identity.key, &identity.member) {
            *identity = self.holder(key).await?;
        }
        Ok(())
    }

    async fn holder(&self, key: &str) -> Result<Identity, Error> {
        let member = self.store.first(sessions::holder(key)).await?.ok_or(Error::SessionEnded)?;
        Ok(Identity { key: Some(key.to_owned()), member: Some(member) })
    }

    pub(crate) async fn named(&self, name: &str) -> Result<AccountRow, Error> {
        self.store.first(accounts::named(name)).await?.ok_or(Error::NoSuchPlayer)
    }

    /// Who would take a seat. An account has its own name, and once it plays as a `bot` it is one.
    pub(crate) async fn person(
        &self,
        identity: &Identity,
        name: Option<&str>,
        bot: bool,
    ) -> Result<Person, Error> {
        if let Some(member) = &identity.member {
            let AccountRow { id, name, bot: is_marked, .. } = member.account.clone();
            if bot && !is_marked {
                self.publisher.commit(Write::all(accounts::mark_as_bot(&id))).await?;
            }
            return Ok(Person { id, name, has_account: true, bot: bot || is_marked });
        }
        let name = Occupant::human(name.unwrap_or(names::ANONYMOUS))?.name().to_owned();
        self.require_free_for_guest(&name).await?;
        let key = identity.key.clone().unwrap_or_else(secret::new_token);
        Ok(Person { id: guest_id(&key).to_owned(), name, has_account: false, bot })
    }

    /// Refuses a name that could be mistaken for that of somebody else's account.
    pub(crate) async fn require_free_for(&self, asker: &Identity, name: &str) -> Result<(), Error> {
        match &asker.member {
            Some(member) if names::fold(name) == names::fold(&member.account.name) => Ok(()),
            _ => self.require_free_for_guest(name).await,
        }
    }

    pub(crate) async fn require_free_for_guest(&self, name: &str) -> Result<(), Error> {
        if name != names::ANONYMOUS && self.store.first(accounts::resembling(name)).await?.is_some()
        {
            return Err(Error::NameOfAnAccount);
        }
        Ok(())
    }

    /// Refuses two accounts of which either has blocked the other.
    pub(crate) async fn require_unblocked(&self, id: &str, others: &[String]) -> Result<(), Error> {
        match self.store.first(accounts::blocks_between(others, id)).await? {
            Some(_) => Err(Error::Blocked),
            None => Ok(()),
        }
    }

    /// The name as it would be stored, if it is free for the account `owner`, or for a new one.
    pub(super) async fn free_name(&self, name: &str, owner: Option<&str>) -> Result<String, Error> {
        let alike = self.store.all(accounts::resembling(name)).await?;
        if names::is_reserved(name) || alike.iter().any(|other| Some(&*other.id) != owner) {
            return Err(Error::NameTaken);
        }
        names::for_account(name).ok_or(Error::UnfitName)
    }

    pub(crate) async fn sign_up(
        &self,
        client: Client,
        Credentials { name, password }: &Credentials,
    ) -> Result<SignedIn, Error> {
        let name = self.free_name(name, None).await?;
        let password = self.passwords.hash(client, password).await?;
        let (id, code) = (secret::new_id(), secret::new_recovery_code());
        let recovery = secret::key_of_code(&code);
        let create = accounts::create(&id, &name, &password, &recovery, self.store.now());
        let (token, begin) = self.new_token(&id, &recovery, self.session(false, ""));
        let created = self.publisher.commit(Write::all([create, begin])).await;
        created.map_err(lost_race_as(Error::NameTaken))?;
        tracing::info!(name, "account created");
        Ok(SignedIn { token, name, recovery_code: Some(code) })
    }

    pub(crate) async fn sign_in(
        &self,
        client: Client,
        Credentials { name, password }: &Credentials,
    ) -> Result<SignedIn, Error> {
        // Names are public, so a quick answer gives nothing away.
        let account = self.store.first(accounts::named(name)).await?.ok_or(Error::WrongPassword)?;
        self.require_password(client, &account, password).await?;
        if account.banned {
            return Err(Error::Banned);
        }
        let (token, begin) =
            self.new_token(&account.id, &account.recovery, self.session(false, ""));
        let writes = Write::all([sessions::keep_latest(&account.id, MOST_SESSIONS - 1), begin]);
        self.publisher.commit(writes).await.map_err(lost_race_as(Error::WrongPassword))?;
        Ok(SignedIn { token, name: account.name, recovery_code: None })
    }

    /// Spends the recovery code on a new password, and ends every session.
    pub(crate) async fn recover(
        &self,
        client: Client,
        request: &Recovery,
    ) -> Result<SignedIn, Error> {
        let (account, given) = (accounts::named(&request.name), &request.recovery_code);
        let account = self.store.first(account).await?;
        let account = account.filter(|account| account.recovery == secret::key_of_code(given));
        let account = account.ok_or(Error::WrongCode)?;
        if account.banned {
            return Err(Error::Banned);
        }
        let password = self.passwords.hash(client, &request.password).await?;
        let (code, mut writes) = new_secrets(&account, &password, None);
        let recovery = secret::key_of_code(&code);
        let (token, begin) = self.new_token(&account.id, &recovery, self.session(false, ""));
        writes.push(begin.into());
        self.publisher.commit(writes).await.map_err(lost_race_as(Error::WrongCode))?;
        Ok(SignedIn { token, name: account.name, recovery_code: Some(code) })
    }

    pub(super) async fn require_password(
        &self,
        client: Client,
        account: &AccountRow,
        password: &str,
    ) -> Result<(), Error> {
        self.require_attempt_left(account)?;
        // Guesses sent at once all pass that test. So each is judged again in its turn, which
        // lasts until it has been counted.
        let turn = self.passwords.turn(client).await?;
        let latest = self.store.first(accounts::with_ids(from_ref(&account.id))).await?;
        self.require_attempt_left(&latest.ok_or(Error::WrongPassword)?)?;
        if self.passwords.matches(turn.clone(), password, &account.password).await? {
            return Ok(());
        }
        let failure = accounts::count_failure(&account.id, self.store.now(), FAILURE_MS);
        self.publisher.commit(vec![failure.into()]).await?;
        Err(Error::WrongPassword)
    }

    fn require_attempt_left(&self, account: &AccountRow) -> Result<(), Error> {
        let is_spent = account.failures_until > self.store.now() + (FAILURES - 1) * FAILURE_MS;
        if self.limits_failures && is_spent { Err(Error::TooManyFailures) } else { Ok(()) }
    }

    pub(super) fn session(&self, bot: bool, label: &str) -> SessionRow {
        let (id, label) = (secret::new_id(), label.to_owned());
        SessionRow { id, bot, label, created_at: self.store.now() }
    }

    pub(super) fn new_token(
        &self,
        account: &str,
        recovery: &str,
        session: SessionRow,
    ) -> (String, Statement) {
        let token = secret::new_account_token();
        let begin = sessions::begin(account, recovery, &secret::key_of(&token), &session);
        (token, begin)
    }
}

/// A new recovery code, and the writes that set it and the hash `password`. They end every session
/// and bot token but `kept`.
pub(super) fn new_secrets(
    account: &AccountRow,
    password: &str,
    kept: Option<&str>,
) -> (String, Vec<Write>) {
    let code = secret::new_recovery_code();
    let set = accounts::set_secrets(account, password, &secret::key_of_code(&code));
    (code, vec![set.into(), sessions::end_all(&account.id, kept).into(), ring(&account.id)])
}

/// Has the account's sockets look at their sessions again.
pub(super) fn ring(account: &str) -> Write {
    Write::Ring(Channel::Person(account.to_owned()))
}
