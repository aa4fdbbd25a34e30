//! Entering people and computers, and tying a name to a device.

use vorchess_table::Occupant;
use vorchess_tournament::EntryList;

use super::document::Tournament;
use super::error::{Error, NameAdvice};
use super::tables::seat_name;

/// One event must not fill the queue for the engines.
const MOST_COMPUTERS: usize = 32;

impl Tournament {
    /// The name of the entrant who holds the token with `key`.
    pub(super) fn name_of(&self, key: &str) -> Option<&str> {
        self.occupants.iter().find(|(_, them)| them.has_key(key)).map(|(name, _)| &**name)
    }

    /// Enters a person who holds the token with `key`, unless they are in already. On real boards,
    /// a name that the organiser has listed becomes theirs; `only_listed` allows nothing else.
    pub(super) fn join(&mut self, name: &str, only_listed: bool, key: &str) -> Result<(), Error> {
        if self.name_of(key).is_some() {
            return Ok(());
        }
        let name = match self.event.player(name) {
            Ok(listed) => self.claimable(&listed.name)?,
            Err(unknown) if only_listed => return Err(unknown.into()),
            Err(_) if !self.entries_open => return Err(Error::EntriesClosed),
            Err(_) => self.event.add_player(name)?.name.clone(),
        };
        let person = Occupant::human(&seat_name(&name))?.with_key(key);
        self.occupants.insert(name, person);
        Ok(())
    }

    fn claimable(&self, name: &str) -> Result<String, Error> {
        let advice = match (self.occupants.contains_key(name), self.online) {
            (false, false) => return Ok(name.to_owned()),
            (false, true) => NameAdvice::PlayOnBoard,
            (true, false) => NameAdvice::HaveItFreed,
            (true, true) => NameAdvice::MoveSeat,
        };
        Err(Error::NameTaken(name.to_owned(), advice))
    }

    /// Unties a person's name from their device, as if the organiser had listed it.
    pub(super) fn free_name(&mut self, name: &str) -> Result<(), Error> {
        let name = &self.event.player(name)?.name;
        self.occupants.retain(|other, occupant| other != name || occupant.level().is_some());
        Ok(())
    }

    /// Enters everyone on a list, or brings them back if they have withdrawn.
    pub(super) fn add_list(&mut self, list: &EntryList) -> Result<(), Error> {
        for entry in &list.entries {
            if self.event.player(&entry.name).is_ok_and(|player| player.withdrawn) {
                self.note_player(&entry.name);
                self.event.reinstate(&entry.name)?;
            } else {
                self.event.add_player(&entry.name)?;
            }
        }
        Ok(())
    }

    pub(super) fn add_computer(&mut self, level: u8, name: Option<&str>) -> Result<(), Error> {
        if self.occupants.values().filter_map(Occupant::level).count() >= MOST_COMPUTERS {
            return Err(Error::TooManyComputers(MOST_COMPUTERS));
        }
        let computer = Occupant::computer(level)?;
        let mut name = name.unwrap_or(computer.name()).to_owned();
        let base = name.clone();
        for number in 2.. {
            if self.event.player(&name).is_err() {
                break;
            }
            name = format!("{base} ({number})");
        }
        let name = self.event.add_player(&name)?.name.clone();
        let computer = computer.named(&seat_name(&name))?;
        self.occupants.insert(name, computer);
        Ok(())
    }

    /// Gives the ids of the player's games, where the name must change too.
    pub(super) fn rename(&mut self, name: &str, new_name: &str) -> Result<Vec<String>, Error> {
        let old_name = self.event.player(name)?.name.clone();
        self.event.rename(name, new_name)?;
        let new_name = &self.event.player(new_name)?.name;
        if let Some(occupant) = self.occupants.remove(&old_name) {
            self.occupants.insert(new_name.clone(), occupant.named(&seat_name(new_name))?);
        }
        let games = self.event.rounds().iter().filter_map(|round| {
            Some(self.link_at(round.number, round.seat_of(new_name)?.0.number)?.game.clone())
        });
        Ok(games.collect())
    }
}
