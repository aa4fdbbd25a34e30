use vorchess_protocol::Code;
use vorchess_table::Refusal;

use crate::fault::Fault;
use crate::store::StoreError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("there is no such game")]
    NotFound,
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Fault(#[from] Fault),
}

impl Error {
    pub(crate) fn code(&self) -> Code {
        match self {
            Error::NotFound => Code::NotFound,
            Error::Refused(refusal) => refusal.code(),
            Error::Fault(fault) => fault.code(),
        }
    }

    /// Whether the same request may well succeed later.
    pub(crate) fn is_passing(&self) -> bool {
        self.code() == Code::Unavailable
    }
}

impl From<StoreError> for Error {
    fn from(error: StoreError) -> Error {
        Error::Fault(error.into())
    }
}
