//! Saying something. It is kept apart from the game's log, where it would restart the computer's
//! search.

use vorchess_protocol::Color;
use vorchess_table::Table;

use super::error::{Error, LINES_IN_A_ROOM, LONGEST_LINE};
use super::room::Companies;
use crate::accounts::{self, Identity};
use crate::fault::{Fault, LostRaces};
use crate::store::site::accounts::with_ids;
use crate::store::site::chat::{self, LineRow};
use crate::store::{Channel, Write};

/// Someone who may be heard.
pub(super) struct Speaker {
    pub(super) name: String,
    pub(super) account: Option<String>,
    pub(super) color: Option<Color>,
}

/// Direction overrides would garble the text round a line.
fn is_plain(c: char) -> bool {
    !c.is_control() && !matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

impl Companies {
    /// A player of `table`, or else anyone with an account.
    pub(super) async fn speaker(
        &self,
        identity: &Identity,
        table: Option<&Table>,
    ) -> Result<Speaker, Error> {
        let seat = table.and_then(|table| {
            let player = *identity.seats(table).first()?;
            Some((Color(player), table.occupant(player)?))
        });
        let color = seat.map(|(color, _)| color);
        let mut account = identity.member.as_ref().map(|member| member.account.clone());
        // A seat's token outlasts a ban.
        if let (None, Some(seated)) = (&account, seat.and_then(|(_, occupant)| occupant.account()))
        {
            account =
                self.publisher.store.first(with_ids(std::slice::from_ref(&seated.id))).await?;
        }
        match (account, seat) {
            (Some(account), _) if account.banned => Err(accounts::Error::Banned.into()),
            (Some(account), _) => {
                Ok(Speaker { name: account.name, account: Some(account.id), color })
            }
            (None, Some((_, guest))) => {
                Ok(Speaker { name: guest.name().to_owned(), account: None, color })
            }
            (None, None) => Err(Error::Stranger),
        }
    }

    pub(crate) async fn say(&self, id: &str, identity: &Identity, text: &str) -> Result<(), Error> {
        if !self.has_chat {
            return Err(Error::ChatIsOff);
        }
        let table = self.games.find(id).await?.read().await?;
        let Speaker { name, account, color } = self.speaker(identity, Some(&table)).await?;
        let text = text.trim().to_owned();
        if !(1..=LONGEST_LINE).contains(&text.chars().count()) || !text.chars().all(is_plain) {
            return Err(Error::UnfitLine);
        }
        let lines = self.publisher.store.all(chat::lines(id)).await?;
        if lines.iter().filter(|it| it.color.is_some() == color.is_some()).count()
            >= LINES_IN_A_ROOM
        {
            return Err(Error::RoomIsFull);
        }
        // By the time, so that the number of a deleted line is not given again.
        let at = self.games.now();
        let number = u32::try_from(at.saturating_sub(table.opened_at()) / 1_000).unwrap_or(0) + 1;
        let line = LineRow { game: id.to_owned(), number, color, account, name, text, at };
        let mut races = LostRaces::default();
        loop {
            let writes =
                vec![chat::say(&line).into(), Write::Ring(Channel::Company(id.to_owned()))];
            match self.publisher.commit(writes).await {
                Err(Fault::LostRace) if races.may_retry() => {}
                said => return Ok(said?),
            }
        }
    }
}
