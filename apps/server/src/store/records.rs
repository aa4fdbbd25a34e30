//! What is written, and the news of it.

use vorchess_table::{Status, Timestamp};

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
    /// When each kind of job may be claimed. That for a game's end stands until it is done.
    pub(crate) flag_at: Option<Timestamp>,
    pub(crate) computer_at: Option<Timestamp>,
    pub(crate) game_end_at: Option<Timestamp>,
}

pub(crate) enum Write {
    Game(Append),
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
}

/// A subject has reached a `seq`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct News {
    pub(crate) subject: Subject,
    pub(crate) seq: u32,
}

impl Write {
    pub(crate) fn news(&self) -> Option<News> {
        let (subject, seq) = match self {
            Write::Game(append) => (Subject::Game(append.game.clone()), append.seq),
            Write::Tournament { id, seq, .. } => (Subject::Tournament(id.clone()), *seq),
            Write::GameEndJobs { .. } => return None,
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
