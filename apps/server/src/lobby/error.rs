use vorchess_protocol::Code;
use vorchess_table::Refusal;

use crate::accounts;
use crate::fault::Fault;
use crate::store::StoreError;

pub(super) const MOST_WISHES: usize = 12;
pub(super) const MOST_CHALLENGES: usize = 20;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("a rated game needs an account: send its token as `Authorization: Bearer TOKEN`")]
    RatedWithoutAccount,
    #[error("one can seek at most {MOST_WISHES} kinds of game at once")]
    TooManyWishes,
    #[error("a computer can take only the third seat of a casual game of three")]
    NoSeatForComputer,
    #[error("there is no such challenge; it may have been withdrawn, or have lapsed")]
    NoSuchChallenge,
    #[error("a challenge is for a game of two")]
    NotForTwo,
    #[error("you cannot challenge yourself")]
    Oneself,
    #[error("you have challenged this player already")]
    ChallengedAlready,
    #[error("one can have at most {MOST_CHALLENGES} open challenges, from or to oneself")]
    TooManyChallenges,
    #[error("the challenge has been answered or withdrawn")]
    Answered,
    #[error("this challenge is not yours to answer")]
    NotYours,
    #[error(transparent)]
    Account(#[from] accounts::Error),
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Fault(#[from] Fault),
}

impl Error {
    pub(crate) fn code(&self) -> Code {
        match self {
            Error::RatedWithoutAccount => Code::NoToken,
            Error::TooManyWishes | Error::NoSeatForComputer | Error::NotForTwo | Error::Oneself => {
                Code::Invalid
            }
            Error::NoSuchChallenge => Code::NotFound,
            Error::ChallengedAlready | Error::TooManyChallenges => Code::NotAllowed,
            Error::Answered => Code::Stale,
            Error::NotYours => Code::Forbidden,
            Error::Account(error) => error.code(),
            Error::Refused(refusal) => refusal.code(),
            Error::Fault(fault) => fault.code(),
        }
    }
}

impl From<StoreError> for Error {
    fn from(error: StoreError) -> Error {
        Error::Fault(error.into())
    }
}
