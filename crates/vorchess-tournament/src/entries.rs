//! Who is in an event: entering, leaving, coming back and changing a name.

use crate::{Error, Event, Round, name, pairing};

/// A player in an event.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entrant {
    /// The name, which no other player has in any letter case.
    pub name: String,
    /// Whether the player has left. Their results stand.
    pub withdrawn: bool,
}

impl Event {
    /// The player with this name, in any letter case.
    pub fn player(&self, name: &str) -> Result<&Entrant, Error> {
        Ok(&self.players[self.index_of(name)?])
    }

    /// Enters a player, whose name is kept with its spaces tidied.
    ///
    /// A late entry starts with no points in the next round. A round robin grows by the rounds it
    /// takes for them to meet everyone. Once the last round is paired, nobody can enter.
    pub fn add_player(&mut self, name: &str) -> Result<&Entrant, Error> {
        let name = self.vacant_name(name, None)?;
        if !self.has_round_left() {
            return Err(Error::TooLateToEnter);
        }
        let index = self.players.len();
        if index >= self.settings.format.max_players() {
            return Err(Error::Full(index));
        }
        self.change_field(|players| players.push(Entrant { name, withdrawn: false }));
        Ok(&self.players[index])
    }

    /// Leaves a player out of later rounds. One who is in no round yet is removed altogether.
    ///
    /// A game already paired still needs its result. In a round robin for two, the player
    /// forfeits each later game as its round is paired; for three, the rest is planned afresh.
    pub fn withdraw(&mut self, name: &str) -> Result<(), Error> {
        let index = self.index_of(name)?;
        if self.has_been_paired(&self.players[index].name) {
            self.change_field(|players| players[index].withdrawn = true);
        } else {
            self.change_field(|players| drop(players.remove(index)));
        }
        Ok(())
    }

    /// Brings back a player who withdrew, from the next round on.
    pub fn reinstate(&mut self, name: &str) -> Result<(), Error> {
        let index = self.index_of(name)?;
        self.change_field(|players| players[index].withdrawn = false);
        Ok(())
    }

    /// Changes a player's name everywhere.
    pub fn rename(&mut self, name: &str, new_name: &str) -> Result<(), Error> {
        let index = self.index_of(name)?;
        let new_name = self.vacant_name(new_name, Some(index))?;
        let old_name = std::mem::replace(&mut self.players[index].name, new_name.clone());
        let paired = self.rounds.iter_mut().flat_map(|Round { tables, byes, .. }| {
            tables.iter_mut().flat_map(|table| &mut table.players).chain(byes)
        });
        for name in paired.chain(self.planned.iter_mut().flatten().flatten()) {
            if *name == old_name {
                name.clone_from(&new_name);
            }
        }
        Ok(())
    }

    fn index_of(&self, name: &str) -> Result<usize, Error> {
        let wanted = name::key(name);
        let found = self.players.iter().position(|player| name::key(&player.name) == wanted);
        found.ok_or_else(|| Error::UnknownPlayer(name::tidy(name)))
    }

    /// The name as it will be kept, if it can be told from everyone's but that of `owner`.
    fn vacant_name(&self, text: &str, owner: Option<usize>) -> Result<String, Error> {
        let name = name::visible(text)?;
        let looks = name::appearance(&name);
        let mut others = self.players.iter().enumerate().filter(|&(index, _)| Some(index) != owner);
        match others.find(|(_, other)| name::appearance(&other.name) == looks) {
            Some((_, other)) => Err(Error::DuplicateName(other.name.clone())),
            None => Ok(name),
        }
    }

    fn change_field(&mut self, change: impl FnOnce(&mut Vec<Entrant>)) {
        let before = self.is_following_a_plan().then(|| pairing::round_robin_field(self));
        change(&mut self.players);
        if before.is_some_and(|before| before != pairing::round_robin_field(self)) {
            self.plan_afresh();
        }
    }
}
