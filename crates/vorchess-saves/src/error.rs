use std::io;
use std::path::{Path, PathBuf};

use vorchess_core::{Outcome, Ruleset};
use vorchess_table::{BadEvent, Refusal};

/// Why a game or a table cannot be found or kept.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The file holds something else.
    #[error("{} exists already", .0.display())]
    Exists(PathBuf),
    /// The folder holds no game.
    #[error("no game has been saved in {}", .0.display())]
    NoGame(PathBuf),
    /// A file's game has other rules than were asked for.
    #[error("{} holds a game of {found}, not {asked}", path.display())]
    OtherRules {
        /// The file.
        path: PathBuf,
        /// Those of its game.
        found: Ruleset,
        /// Those asked for.
        asked: Ruleset,
    },
    /// Text is no time control.
    #[error("give up to 1440 minutes and up to 3600 seconds a move, as in 5+3")]
    BadClock,
    /// The game has ended.
    #[error("the game cannot be resumed: it is over ({0})")]
    Over(Outcome),
    /// The players cannot be seated.
    #[error(transparent)]
    Seating(#[from] Refusal),
    /// The game's plies do not apply at a table.
    #[error("the game cannot be resumed: {0}")]
    Unplayable(#[from] BadEvent),
    /// A file of solved endings cannot be believed.
    #[error("{} is damaged and will be solved again: {}", .0.display(), .1)]
    Damaged(PathBuf, vorchess_endgame::Damage),
    /// An ending was to be solved before one that it needs.
    #[error(transparent)]
    MissingTable(#[from] vorchess_endgame::MissingTable),
    /// The system refused to do this with this path.
    #[error("cannot {action} {path}: {why}", action = .0, path = .1.display(), why = .2)]
    Io(&'static str, PathBuf, io::Error),
}

impl Error {
    pub(crate) fn cannot(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Error {
        move |why| Error::Io(action, path.to_owned(), why)
    }
}
