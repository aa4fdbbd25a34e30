//! What an administrator does with other people's accounts.

use super::error::Error;
use super::service::{Accounts, new_secrets};
use crate::store::Write;
use crate::store::site::accounts::{self, AccountRow};
use crate::store::site::sessions;

impl Accounts {
    /// One administrator must not be able to lock out, or become, another.
    async fn ordinary(&self, name: &str) -> Result<AccountRow, Error> {
        Some(self.named(name).await?).filter(|it| !it.admin).ok_or(Error::IsAdministrator)
    }

    pub(crate) async fn ban(&self, name: &str) -> Result<(), Error> {
        let id = self.ordinary(name).await?.id;
        let ban = accounts::set_banned(&id, true).into_iter().chain([sessions::end_all(&id, None)]);
        self.commit_and_leave_lobby(&id, Write::all(ban)).await
    }

    pub(crate) async fn unban(&self, name: &str) -> Result<(), Error> {
        let id = self.named(name).await?.id;
        Ok(self.publisher.commit(Write::all(accounts::set_banned(&id, false))).await?)
    }

    pub(crate) async fn rename(&self, name: &str, new_name: &str) -> Result<(), Error> {
        let id = self.named(name).await?.id;
        let new_name = self.free_name(new_name, Some(&id)).await?;
        self.commit_and_leave_lobby(&id, Write::all(accounts::rename(&id, &new_name))).await
    }

    /// Gives the recovery code, which is then the only way in.
    pub(crate) async fn reset_password(&self, name: &str) -> Result<String, Error> {
        let (code, writes) = new_secrets(&self.ordinary(name).await?, "", None);
        self.publisher.commit(writes).await?;
        Ok(code)
    }
}
