//! Who is asking.

use serde::{Deserialize, Serialize};
use vorchess_core::Player;
use vorchess_table::{Account, Occupant, Refusal, Table};

use crate::store::site::sessions::Member;

/// Enough of a key to tell guests apart, and longer than the id of any account.
const GUEST_ID_CHARS: usize = 20;

/// What a token, or the lack of one, says.
#[derive(Clone, Default)]
pub(crate) struct Identity {
    /// The [key](crate::secret::key_of) of the token.
    pub(crate) key: Option<String>,
    /// Its account, if it is an account's.
    pub(crate) member: Option<Member>,
}

/// Someone who wants a seat: an account or a guest.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Person {
    pub(crate) id: String,
    pub(crate) name: String,
    pub(crate) has_account: bool,
    pub(crate) bot: bool,
}

impl Identity {
    pub(crate) fn account_id(&self) -> Option<&str> {
        self.member.as_ref().map(|member| &*member.account.id)
    }

    /// The id of the [`Person`].
    pub(crate) fn person_id(&self) -> Option<&str> {
        self.account_id().or_else(|| self.key.as_deref().map(guest_id))
    }

    pub(crate) fn seats(&self, table: &Table) -> Vec<Player> {
        match (self.account_id(), &self.key) {
            (Some(id), _) => table.seats_of_account(id),
            (None, Some(key)) => table.seats_with_key(key),
            (None, None) => Vec::new(),
        }
    }
}

pub(super) fn guest_id(key: &str) -> &str {
    &key[..GUEST_ID_CHARS]
}

impl Person {
    pub(crate) fn account(&self) -> Option<Account> {
        self.has_account.then(|| Account { id: self.id.clone(), name: self.name.clone() })
    }

    /// The person in a seat, which the token with `key` holds too.
    pub(crate) fn occupant(&self, key: &str) -> Result<Occupant, Refusal> {
        let occupant = Occupant::human(&self.name)?.with_key(key);
        Ok(occupant.with_account(self.account()).with_bot(self.bot))
    }
}
