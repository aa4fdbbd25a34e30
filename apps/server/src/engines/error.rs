use vorchess_protocol::Code;

use crate::fault::Fault;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("the computer is playing too many games; try again soon")]
    TooManyGames,
    #[error("the computer is playing too many games for this address; try again soon")]
    OverShare,
    #[error(transparent)]
    Study(#[from] vorchess_study::Error),
    #[error(transparent)]
    Fault(#[from] Fault),
}

impl Error {
    pub(crate) fn code(&self) -> Code {
        match self {
            Error::TooManyGames | Error::OverShare => Code::Unavailable,
            Error::Study(error) => error.code(),
            Error::Fault(fault) => fault.code(),
        }
    }
}
