//! Argon2id, one hash at a time, on a thread that serves no player.

use std::sync::Arc;
use std::time::Duration;

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use unicode_normalization::UnicodeNormalization;

use super::error::{Error, PASSWORD_CHARS};
use crate::client::Client;
use crate::fault::Fault;
use crate::metrics::Metrics;
use crate::secret;
use crate::work::{Lane, Room, Ticket, background};

const ROOM: Room = Room { for_one_client: 128, for_all: 512 };
const COST: Duration = Duration::from_millis(25);

pub(super) struct Passwords {
    lane: Lane,
    metrics: Arc<Metrics>,
}

/// Keyboards differ in how they put an accent on a letter.
fn normal(password: &str) -> String {
    password.nfc().collect()
}

impl Passwords {
    pub(super) fn new(metrics: Arc<Metrics>) -> Passwords {
        Passwords { lane: Lane::new(1, ROOM), metrics }
    }

    pub(super) async fn hash(&self, client: Client, password: &str) -> Result<String, Error> {
        let password = normal(password);
        if !PASSWORD_CHARS.contains(&password.chars().count()) {
            return Err(Error::PasswordLength);
        }
        let hash = move || {
            let hash: Result<PasswordHash, _> =
                Argon2::default().hash_password_with_salt(password.as_bytes(), &secret::salt());
            hash.map(|hash| hash.to_string())
        };
        Ok(self.in_turn(client, hash).await?.map_err(Fault::internal)?)
    }

    pub(super) async fn matches(
        &self,
        client: Client,
        password: &str,
        hash: &str,
    ) -> Result<bool, Fault> {
        let (password, Ok(hash)) = (normal(password), PasswordHash::new(hash)) else {
            return Ok(false);
        };
        let verify = move || Argon2::default().verify_password(password.as_bytes(), &hash).is_ok();
        self.in_turn(client, verify).await
    }

    async fn in_turn<T: Send + 'static>(
        &self,
        client: Client,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Fault> {
        let turn = self.lane.enter(Ticket::awaited(client, COST)).await?;
        background::run(&self.metrics, move |caller| (caller.then_rest(work), turn).0).await
    }
}
