use crate::fault::Fault;

#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum StoreError {
    #[error("another write came first")]
    Conflict,
    #[error("too many requests are waiting")]
    Busy,
    #[error("{0}")]
    Failed(String),
}

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> StoreError {
        const DEADLOCK: &str = "40P01";
        match error {
            sqlx::Error::Database(error) => {
                if error.is_unique_violation() || error.code().is_some_and(|code| code == DEADLOCK)
                {
                    StoreError::Conflict
                } else {
                    StoreError::Failed(error.message().to_owned())
                }
            }
            sqlx::Error::PoolTimedOut => StoreError::failed("no connection to it could be had"),
            _ => StoreError::failed(error),
        }
    }
}

impl StoreError {
    pub(super) fn failed(why: impl ToString) -> StoreError {
        StoreError::Failed(why.to_string())
    }
}

pub(crate) type StoreResult<T> = Result<T, StoreError>;

impl From<StoreError> for Fault {
    fn from(error: StoreError) -> Fault {
        match error {
            StoreError::Conflict => Fault::LostRace,
            StoreError::Busy => Fault::Overloaded,
            StoreError::Failed(cause) => {
                tracing::error!(%cause, "the database failed");
                Fault::NoDatabase
            }
        }
    }
}
