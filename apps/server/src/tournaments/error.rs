use std::fmt;

use vorchess_protocol::Code;
use vorchess_table::Refusal;

use crate::fault::Fault;
use crate::store::StoreError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("there is no such tournament")]
    NotFound,
    #[error("only the organiser can change a tournament")]
    NotOrganiser,
    #[error("the 2-1-0 scoring is for the round boards")]
    ForeignScoring,
    #[error("no_show_ms is {least} to {most}")]
    NoShowTime { least: u32, most: u32 },
    #[error("entries are closed; ask the organiser")]
    EntriesClosed,
    #[error("there is already a player called {0}. {1} If not, add an initial")]
    NameTaken(String, NameAdvice),
    #[error("an event takes {0} computers")]
    TooManyComputers(usize),
    #[error("{name} does not play at table {table}")]
    NotAtTable { name: String, table: u32 },
    #[error("a win needs its reason, which decides the points")]
    WinWithoutReason,
    #[error("{0}. Nothing was saved")]
    Changed(Part),
    #[error("the tournament has been restored from a backup. Nothing was saved")]
    Restored,
    #[error(transparent)]
    Event(#[from] vorchess_tournament::Error),
    #[error(transparent)]
    Table(#[from] Refusal),
    #[error(transparent)]
    Fault(#[from] Fault),
}

/// What to do about a name that is taken, by whoever it is taken for.
#[derive(Debug, thiserror::Error)]
pub(crate) enum NameAdvice {
    #[error("If that is you, you are in, and play on a real board.")]
    PlayOnBoard,
    #[error("If that is you, ask the organiser to free the name.")]
    HaveItFreed,
    #[error("If that is you, press Move seat on the device where you joined.")]
    MoveSeat,
}

/// What an organiser's action can be about. It prints as the news that it has changed.
#[derive(Debug)]
pub(crate) enum Part {
    Entries,
    Computers,
    Length,
    /// Which round is the current one, and how it is paired.
    Progress,
    Pairings(u32),
    Result(u32, u32),
    Player(String),
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Part::Entries => write!(f, "entries have been opened or closed meanwhile"),
            Part::Computers => write!(f, "a computer has been added meanwhile"),
            Part::Length => write!(f, "the number of rounds has been changed meanwhile"),
            Part::Progress => write!(f, "a round has been started or undone meanwhile"),
            Part::Pairings(round) => write!(f, "round {round} has been undone meanwhile"),
            Part::Result(_, table) => {
                write!(f, "the result at table {table} has changed meanwhile")
            }
            Part::Player(name) => write!(f, "the entry of {name} has changed meanwhile"),
        }
    }
}

impl Error {
    pub(crate) fn code(&self) -> Code {
        use vorchess_tournament::Error as E;
        match self {
            Error::NotFound => Code::NotFound,
            Error::NotOrganiser => Code::NotOrganiser,
            Error::NameTaken(..) | Error::Event(E::DuplicateName(_)) => Code::NameTaken,
            Error::Changed(_) | Error::Restored => Code::Stale,
            Error::Event(E::ResultsMissing { .. }) => Code::ResultsMissing,
            Error::EntriesClosed
            | Error::Event(E::Full(_) | E::TooFewPlayers { .. } | E::RoundHasResults(_))
            | Error::Event(E::NoRoundLeft | E::TooLateToEnter) => Code::NotAllowed,
            Error::ForeignScoring
            | Error::NoShowTime { .. }
            | Error::TooManyComputers(_)
            | Error::NotAtTable { .. }
            | Error::WinWithoutReason
            | Error::Event(_) => Code::Invalid,
            Error::Table(refusal) => refusal.code(),
            Error::Fault(fault) => fault.code(),
        }
    }
}

impl From<StoreError> for Error {
    fn from(error: StoreError) -> Error {
        Error::Fault(error.into())
    }
}
