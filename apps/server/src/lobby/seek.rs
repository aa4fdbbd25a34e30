use serde::{Deserialize, Serialize};

use super::wire::{PlayerTag, Wish};
use crate::accounts::Person;
use crate::secret;
use crate::store::site::body;
use crate::store::site::lobby::SeekRow;

/// A seek as it is stored: all that any server needs to pair it.
#[derive(Serialize, Deserialize)]
pub(super) struct Seek {
    pub(super) person: Person,
    /// The key of the token that its seat is to have.
    pub(super) key: String,
    /// Each with the person as they appear in its variant.
    pub(super) wishes: Vec<(Wish, PlayerTag)>,
    pub(super) bots: bool,
    /// The ids of the accounts that the person has blocked.
    pub(super) blocked: Vec<String>,
}

/// What the lobby calls a person, which says nothing of their account or secret.
pub(crate) fn public_id(person: &str) -> String {
    secret::key_of(person)[..12].to_owned()
}

impl Seek {
    /// The seek of a row that has no seat yet.
    pub(super) fn open(row: &SeekRow) -> Option<Seek> {
        row.game.is_none().then(|| body::read(&row.body).ok())?
    }

    pub(super) fn suits(&self, other: &Seek) -> bool {
        let accepts = |own: &Seek, other: &Seek| {
            (own.bots || !other.person.bot) && !own.blocked.contains(&other.person.id)
        };
        self.person.id != other.person.id && accepts(self, other) && accepts(other, self)
    }
}
