//! What people do with their own accounts.

use super::error::{Error, LONGEST_LABEL, MOST_BOT_TOKENS, MOST_RELATIONS};
use super::service::{Accounts, new_secrets, ring};
use super::wire::{AccountView, BotToken, NewPassword, Relation, SessionView};
use crate::client::Client;
use crate::fault::lost_race_as;
use crate::store::site::sessions::{self, Member};
use crate::store::site::{accounts, lobby};
use crate::store::{Channel, Write};

impl Accounts {
    pub(crate) async fn view(&self, member: &Member) -> Result<AccountView, Error> {
        let account = &member.account;
        let sessions = self.store.all(sessions::of(&account.id)).await?.into_iter();
        let sessions = sessions.map(|session| SessionView {
            current: session.id == member.session,
            id: session.id,
            bot: session.bot,
            label: session.label,
            created_at: session.created_at,
        });
        let relations = self.store.all(accounts::relations(&account.id)).await?;
        let names = |blocked| {
            relations.iter().filter(|it| it.blocked == blocked).map(|it| it.name.clone()).collect()
        };
        Ok(AccountView {
            name: account.name.clone(),
            bot: account.bot,
            admin: account.admin,
            created_at: account.created_at,
            sessions: sessions.filter(|it| it.current || !member.is_bot_token).collect(),
            muted: names(false),
            blocked: names(true),
        })
    }

    pub(crate) async fn end_session(&self, member: &Member, id: &str) -> Result<(), Error> {
        let account = &member.account.id;
        if !self.store.all(sessions::of(account)).await?.iter().any(|session| session.id == id) {
            return Err(Error::NoSuchSession);
        }
        Ok(self.publisher.commit(vec![sessions::end(account, id).into(), ring(account)]).await?)
    }

    /// Gives the new recovery code.
    pub(crate) async fn change_password(
        &self,
        client: Client,
        member: &Member,
        request: &NewPassword,
    ) -> Result<String, Error> {
        self.require_password(client, &member.account, &request.password).await?;
        let password = self.passwords.hash(client, &request.new_password).await?;
        let (code, writes) = new_secrets(&member.account, &password, Some(&member.session));
        self.publisher.commit(writes).await.map_err(lost_race_as(Error::WrongPassword))?;
        Ok(code)
    }

    pub(crate) async fn add_bot_token(
        &self,
        Member { account, .. }: &Member,
        label: &str,
    ) -> Result<BotToken, Error> {
        if label.chars().count() > LONGEST_LABEL || label.contains(char::is_control) {
            return Err(Error::UnfitLabel);
        }
        let held = self.store.all(sessions::of(&account.id)).await?;
        if held.iter().filter(|session| session.bot).count() >= MOST_BOT_TOKENS {
            return Err(Error::TooManyTokens);
        }
        let session = self.session(true, label.trim());
        let id = session.id.clone();
        let (token, begin) = self.new_token(&account.id, &account.recovery, session);
        let writes = Write::all(accounts::mark_as_bot(&account.id).into_iter().chain([begin]));
        self.publisher.commit(writes).await?;
        Ok(BotToken { id, token })
    }

    pub(crate) async fn relate(
        &self,
        member: &Member,
        name: &str,
        relation: Relation,
    ) -> Result<(), Error> {
        let (id, other) = (&member.account.id, self.named(name).await?.id);
        if *id == other {
            return Err(Error::Oneself);
        }
        let known = self.store.all(accounts::relations(id)).await?;
        if known.len() >= MOST_RELATIONS && known.iter().all(|it| it.id != other) {
            return Err(Error::TooManyRelations);
        }
        let mut writes = Write::all(match relation {
            Relation::None => vec![accounts::unrelate(id, &other)],
            Relation::Muted => vec![accounts::relate(id, &other, false)],
            Relation::Blocked => vec![
                accounts::relate(id, &other, true),
                lobby::end_challenges_between(id, &other),
                // A seek carries its blocks with it.
                lobby::end_seeks_of(std::slice::from_ref(id)),
            ],
        });
        writes.extend([ring(id), ring(&other), Write::Ring(Channel::Lobby)]);
        Ok(self.publisher.commit(writes).await?)
    }

    pub(crate) async fn delete(
        &self,
        client: Client,
        Member { account, .. }: &Member,
        password: &str,
    ) -> Result<(), Error> {
        self.require_password(client, account, password).await?;
        self.commit_and_leave_lobby(&account.id, Write::all(accounts::delete(&account.id))).await?;
        tracing::info!("account deleted");
        Ok(())
    }

    /// Commits `writes`, and takes the account's seeks and challenges away with them.
    pub(super) async fn commit_and_leave_lobby(
        &self,
        id: &str,
        mut writes: Vec<Write>,
    ) -> Result<(), Error> {
        for challenge in self.store.all(lobby::challenges_of(id, self.store.now())).await? {
            writes.extend([ring(&challenge.challenger), ring(&challenge.challenged)]);
        }
        let gone = [lobby::end_seeks_of(&[id.to_owned()]), lobby::end_challenges_of(id)];
        writes.extend(Write::all(gone));
        writes.extend([ring(id), Write::Ring(Channel::Lobby)]);
        Ok(self.publisher.commit(writes).await?)
    }
}
