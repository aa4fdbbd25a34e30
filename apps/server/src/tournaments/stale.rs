//! Refuses an action whose subject has changed since the organiser looked. Changes to anything
//! else do not count, or each result and each entry would get in the way of the next action.

use axum::http::StatusCode;
use vorchess_protocol::Code;

use super::Tournament;
use super::wire::OrganiserAction;
use crate::api_error::{ApiError, ApiResult};

/// What an action can be about.
pub(super) enum Part {
    Entries,
    Computers,
    Length,
    /// Which round is the current one, and how it is paired.
    Progress,
    Pairings(u32),
    Result(u32, u32),
    Player(String),
}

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

    fn news(&self) -> String {
        match self {
            Part::Entries => "entries have been opened or closed meanwhile".to_owned(),
            Part::Computers => "a computer has been added meanwhile".to_owned(),
            Part::Length => "the number of rounds has been changed meanwhile".to_owned(),
            Part::Progress => "a round has been started or undone meanwhile".to_owned(),
            Part::Pairings(round) => format!("round {round} has been undone meanwhile"),
            Part::Result(_, table) => format!("the result at table {table} has changed meanwhile"),
            Part::Player(name) => format!("the entry of {name} has changed meanwhile"),
        }
    }
}

impl Tournament {
    pub(super) fn require_unchanged(&self, action: &OrganiserAction, seen: u32) -> ApiResult<()> {
        let has_changed = |part: &Part| self.changed_at.get(&part.key()) > Some(&seen);
        let news = match self.parts(action).into_iter().find(has_changed) {
            Some(part) => part.news(),
            None if seen > self.seq => "the tournament has been restored from a backup".to_owned(),
            None => return Ok(()),
        };
        Err(ApiError::new(StatusCode::CONFLICT, Code::Stale, format!("{news}. Nothing was saved")))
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
