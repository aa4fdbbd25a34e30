//! Refuses an action whose subject has changed since the organiser looked. Changes to anything
//! else do not count, or each result and each entry would get in the way of the next action.

use super::document::Tournament;
use super::error::{Error, Part};
use super::wire::OrganiserAction;

impl Part {
    /// As it is stored.
    fn key(&self) -> String {
        match self {
            Part::Entries => "entries".to_owned(),
            Part::Computers => "computers".to_owned(),
            Part::Length => "length".to_owned(),
            Part::Progress => "progress".to_owned(),
            Part::Pairings(round) => format!("round {round}"),
            Part::Result(round, table) => format!("result {round}.{table}"),
            Part::Player(name) => format!("player {name}"),
        }
    }
}

impl Tournament {
    pub(super) fn require_unchanged(
        &self,
        action: &OrganiserAction,
        seen: u32,
    ) -> Result<(), Error> {
        let has_changed = |part: &Part| self.changed_at.get(&part.key()) > Some(&seen);
        match self.parts(action).into_iter().find(has_changed) {
            Some(part) => Err(Error::Changed(part)),
            None if seen > self.seq => Err(Error::Restored),
            None => Ok(()),
        }
    }

    /// Called before the action, while a name still finds its player. A refusal stores nothing.
    pub(super) fn note_action(&mut self, action: &OrganiserAction) {
        let current = self.event.rounds().len() as u32;
        match action {
            OrganiserAction::StartRound { .. } => self.note(&Part::Pairings(current + 1)),
            OrganiserAction::UndoRound => self.note(&Part::Pairings(current)),
            _ => {}
        }
        if let Some(changed) = self.parts(action).pop() {
            self.note(&changed);
        }
    }

    pub(super) fn note_player(&mut self, name: &str) {
        self.note(&self.player_part(name));
    }

    /// Notes that a part changes with the next `seq`.
    pub(super) fn note(&mut self, part: &Part) {
        self.changed_at.insert(part.key(), self.seq + 1);
    }

    /// What an action depends on. It changes the last of them.
    fn parts(&self, action: &OrganiserAction) -> Vec<Part> {
        use OrganiserAction as A;
        match action {
            A::AddPlayer { .. } => vec![],
            A::AddComputer { .. } => vec![Part::Computers],
            A::Rename { name, .. } | A::FreeName { name } => vec![self.player_part(name)],
            A::Withdraw { name } | A::Reinstate { name } => {
                vec![Part::Progress, self.player_part(name)]
            }
            A::SetEntries { .. } => vec![Part::Entries],
            A::SetRounds { .. } => vec![Part::Progress, Part::Length],
            A::StartRound { .. } | A::UndoRound => vec![Part::Progress],
            A::SetResult { round, table, .. } | A::ClearResult { round, table } => {
                vec![Part::Pairings(*round), Part::Result(*round, *table)]
            }
        }
    }

    fn player_part(&self, name: &str) -> Part {
        Part::Player(self.event.player(name).map_or(name, |player| &player.name).to_owned())
    }
}
