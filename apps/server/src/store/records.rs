//! What is written, and the news of it.

use vorchess_core::Player;
use vorchess_table::{Status, Timestamp};

use super::statement::Statement;

/// What is fixed about a game and is not the table's business.
#[derive(Clone, Debug, Default)]
pub(crate) struct Listing {
    pub(crate) public: bool,
    pub(crate) tournament: Option<String>,
}

/// The next events of a game, and how it stands after them.
pub(crate) struct Append {
    pub(crate) game: String,
    pub(crate) listing: Listing,
    /// The `seq` of the last of `events`.
    pub(crate) seq: u32,
    pub(crate) events: Vec<String>,
    pub(crate) status: Status,
    pub(crate) at: Timestamp,
    /// When each kind of job may be claimed. The last two stand until they are done.
    pub(crate) flag_at: Option<Timestamp>,
    pub(crate) computer_at: Option<Timestamp>,
    pub(crate) game_end_at: Option<Timestamp>,
    pub(crate) archive_at: Option<Timestamp>,
}

/// What lists show of a game at `seq`. It replaces what they showed at an earlier one.
pub(crate) struct Archived {
    pub(crate) game: String,
    pub(crate) seq: u32,
    pub(crate) status: Status,
    pub(crate) opened_at: Timestamp,
    /// It has days for a move.
    pub(crate) slow: bool,
    /// The id of each account that plays, and its seat.
    pub(crate) accounts: Vec<(String, Player)>,
    pub(crate) body: String,
}

pub(crate) enum Write {
    Game(Append),
    Archive(Archived),
    Statement(Statement),
    /// Changes nothing, but wakes a channel's followers on the other servers.
    Ring(Channel),
    /// Replaces the document whose `seq` is one less.
    Tournament {
        id: String,
        seq: u32,
        body: String,
    },
    /// Sets the job for the end of each of some games, or marks it as done.
    GameEndJobs {
        games: Vec<String>,
        at: Option<Timestamp>,
    },
}

/// What can be followed, by its id.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Subject {
    Game(String),
    Tournament(String),
    Channel(Channel),
}

/// What can be followed, and has no `seq`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Channel {
    /// Seeks and open games.
    Lobby,
    /// A game's chat, presence and ratings.
    Company(String),
    /// A person's challenges and sessions.
    Person(String),
}

/// A subject has reached a `seq`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct News {
    pub(crate) subject: Subject,
    pub(crate) seq: u32,
}

impl From<Statement> for Write {
    fn from(statement: Statement) -> Write {
        Write::Statement(statement)
    }
}

impl Write {
    pub(crate) fn all(statements: impl IntoIterator<Item = Statement>) -> Vec<Write> {
        statements.into_iter().map(Write::Statement).collect()
    }

    pub(crate) fn news(&self) -> Option<News> {
        let (subject, seq) = match self {
            Write::Game(append) => (Subject::Game(append.game.clone()), append.seq),
            Write::Tournament { id, seq, .. } => (Subject::Tournament(id.clone()), *seq),
            Write::Ring(channel) => (Subject::Channel(channel.clone()), 0),
            Write::GameEndJobs { .. } | Write::Archive(_) | Write::Statement(_) => return None,
        };
        Some(News { subject, seq })
    }
}

pub(super) fn status_id(status: Status) -> &'static str {
    match status {
        Status::Waiting => "waiting",
        Status::Playing => "playing",
        Status::Finished => "finished",
        Status::Aborted => "aborted",
    }
}

pub(super) fn sql_time(time: Timestamp) -> i64 {
    i64::try_from(time).unwrap_or(i64::MAX)
}

/// Rows of an id and a `seq`, which was a `u32` when it was written.
pub(super) fn narrow(rows: Vec<(String, i64)>) -> Vec<(String, u32)> {
    rows.into_iter().map(|(id, seq)| (id, seq as u32)).collect()
}
