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
use crate::work::{Lane, Room, Ticket, Turn, background};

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
        Ok(self.run(self.turn(client).await?, hash).await?.map_err(Fault::internal)?)
    }

    pub(super) async fn turn(&self, client: Client) -> Result<Arc<Turn>, Fault> {
        Ok(Arc::new(self.lane.enter(Ticket::awaited(client, COST)).await?))
    }

    pub(super) async fn matches(
        &self,
        turn: Arc<Turn>,
        password: &str,
        hash: &str,
    ) -> Result<bool, Fault> {
        let (password, Ok(hash)) = (normal(password), PasswordHash::new(hash)) else {
            return Ok(false);
        };
        let verify = move || Argon2::default().verify_password(password.as_bytes(), &hash).is_ok();
        self.run(turn, verify).await
    }

    /// The thread holds the turn too, since it goes on when its caller leaves.
    async fn run<T: Send + 'static>(
        &self,
        turn: Arc<Turn>,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Fault> {
        background::run(&self.metrics, move |caller| (caller.then_rest(work), turn).0).await
    }
}
