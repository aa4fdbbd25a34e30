use vorchess_protocol::Code;

use crate::fault::Fault;
use crate::store::StoreError;
use crate::{accounts, games};

pub(super) const LONGEST_LINE: usize = 300;
pub(super) const LINES_IN_A_ROOM: usize = 500;
pub(super) const LONGEST_REPORT: usize = 1_000;
pub(super) const MOST_REPORTS: usize = 10;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("chat is switched off on this server")]
    ChatIsOff,
    #[error("only the players, and spectators with an account, can do that")]
    Stranger,
    #[error("a line has 1 to {LONGEST_LINE} characters, and no control characters")]
    UnfitLine,
    #[error("this chat is full: it holds {LINES_IN_A_ROOM} lines")]
    RoomIsFull,
    #[error("a report has 1 to {LONGEST_REPORT} characters, and names a player or a game")]
    UnfitReport,
    #[error("{MOST_REPORTS} of your reports are waiting for the administrator already")]
    TooManyReports,
    #[error(transparent)]
    Account(#[from] accounts::Error),
    #[error(transparent)]
    Game(#[from] games::Error),
    #[error(transparent)]
    Fault(#[from] Fault),
}

impl Error {
    pub(crate) fn code(&self) -> Code {
        match self {
            Error::ChatIsOff | Error::Stranger => Code::Forbidden,
            Error::UnfitLine | Error::UnfitReport => Code::Invalid,
            Error::RoomIsFull | Error::TooManyReports => Code::NotAllowed,
            Error::Account(error) => error.code(),
            Error::Game(error) => error.code(),
            Error::Fault(fault) => fault.code(),
        }
    }
}

impl From<StoreError> for Error {
    fn from(error: StoreError) -> Error {
        Error::Fault(error.into())
    }
}
