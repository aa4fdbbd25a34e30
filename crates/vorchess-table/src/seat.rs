use serde::{Deserialize, Serialize};

use crate::{Invalid, Refusal};

/// The longest name of an [`Occupant`].
pub const MAX_NAME_CHARS: usize = 40;

/// The strongest level of a computer player. The weakest is 1.
pub const MAX_LEVEL: u8 = 8;

/// Who sits in a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Occupant {
    name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    level: Option<u8>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    key: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    account: Option<Account>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    bot: bool,
}

/// A person's account with the host.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Account {
    /// It never changes, and appears in no view.
    pub id: String,
    /// What others find it by.
    pub name: String,
}

impl Occupant {
    /// A person. The name is trimmed, and refused if it is blank, too long or not plain text.
    pub fn human(name: &str) -> Result<Occupant, Refusal> {
        // Direction overrides would garble the text that follows the name.
        let unfit = |c: char| {
            c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        };
        let name = name.trim();
        if name.is_empty() || name.chars().count() > MAX_NAME_CHARS {
            return Err(Invalid::NameLength.into());
        }
        if name.contains(unfit) {
            return Err(Invalid::NameWithControls.into());
        }
        if name.chars().all(is_blank) {
            return Err(Invalid::InvisibleName.into());
        }
        Ok(Occupant::new(name.to_owned(), None))
    }

    /// The computer at a level from 1 to [`MAX_LEVEL`].
    pub fn computer(level: u8) -> Result<Occupant, Refusal> {
        if !(1..=MAX_LEVEL).contains(&level) {
            return Err(Invalid::Level(level).into());
        }
        Ok(Occupant::new(format!("Computer level {level}"), Some(level)))
    }

    fn new(name: String, level: Option<u8>) -> Occupant {
        Occupant { name, level, key: None, account: None, bot: false }
    }

    /// The same occupant under another name, which is checked as a [person's](Occupant::human) is.
    pub fn named(self, name: &str) -> Result<Occupant, Refusal> {
        Ok(Occupant { name: Occupant::human(name)?.name, ..self })
    }

    /// Adds what the host knows the person by, such as the hash of a token.
    ///
    /// It is stored, follows the person into a rematch and appears in no view.
    #[must_use]
    pub fn with_key(self, key: &str) -> Occupant {
        Occupant { key: Some(key.to_owned()), ..self }
    }

    /// The same occupant with another account, or none. The name stays as it is.
    #[must_use]
    pub fn with_account(self, account: Option<Account>) -> Occupant {
        Occupant { account, ..self }
    }

    /// Says whether a program plays in this person's seat.
    #[must_use]
    pub fn with_bot(self, bot: bool) -> Occupant {
        Occupant { bot, ..self }
    }

    /// The person's account, unless they are a guest.
    pub fn account(&self) -> Option<&Account> {
        self.account.as_ref()
    }

    /// Whether [a program](Occupant::with_bot) other than the host's computer plays.
    pub fn is_bot(&self) -> bool {
        self.bot
    }

    /// Whether the person has the account with this id.
    pub fn has_account(&self, id: &str) -> bool {
        self.account.as_ref().is_some_and(|account| account.id == id)
    }

    pub(crate) fn shares_key_with(&self, other: &Occupant) -> bool {
        self.key.is_some() && self.key == other.key
    }

    /// The name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The level, if this is the computer.
    pub fn level(&self) -> Option<u8> {
        self.level
    }

    /// Whether the host knows the person by [this key](Occupant::with_key).
    pub fn has_key(&self, key: &str) -> bool {
        self.key.as_deref() == Some(key)
    }
}

/// White space, Unicode's default ignorable code points, and the empty Braille cell.
fn is_blank(c: char) -> bool {
    c.is_whitespace()
        || matches!(u32::from(c),
            0xad | 0x34f | 0x61c | 0x115f..=0x1160 | 0x17b4..=0x17b5 | 0x180b..=0x180f
            | 0x200b..=0x200f | 0x202a..=0x202e | 0x2060..=0x206f | 0x2800 | 0x3164
            | 0xfe00..=0xfe0f | 0xfeff | 0xffa0 | 0xfff0..=0xfff8 | 0x1bca0..=0x1bca3
            | 0x1d173..=0x1d17a | 0xe0000..=0xe0fff)
}
