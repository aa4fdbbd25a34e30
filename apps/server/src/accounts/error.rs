use vorchess_protocol::Code;
use vorchess_table::Refusal;

use crate::fault::Fault;
use crate::names::{LONGEST, SHORTEST};
use crate::store::StoreError;

pub(super) const PASSWORD_CHARS: std::ops::RangeInclusive<usize> = 8..=256;
pub(super) const MOST_BOT_TOKENS: usize = 10;
pub(super) const LONGEST_LABEL: usize = 40;
pub(super) const MOST_RELATIONS: usize = 500;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("there is no such player")]
    NoSuchPlayer,
    #[error("there is no such session")]
    NoSuchSession,
    #[error(
        "a name has {SHORTEST} to {LONGEST} letters of one alphabet, digits, - and _, and begins \
         with a letter or a digit"
    )]
    UnfitName,
    #[error("that name is taken, or looks like one that is")]
    NameTaken,
    #[error("an account has that name, or one that looks like it; sign in or choose another")]
    NameOfAnAccount,
    #[error("a password has {} to {} characters", PASSWORD_CHARS.start(), PASSWORD_CHARS.end())]
    PasswordLength,
    #[error("the name or the password is wrong")]
    WrongPassword,
    #[error("the name or the recovery code is wrong")]
    WrongCode,
    #[error("too many wrong passwords for this name; wait a minute, or use the recovery code")]
    TooManyFailures,
    #[error("this session has ended; sign in again")]
    SessionEnded,
    #[error("this account is banned")]
    Banned,
    #[error("an administrator cannot be banned, or have their password reset, from here")]
    IsAdministrator,
    #[error("one of you has blocked the other")]
    Blocked,
    #[error("you cannot mute or block yourself")]
    Oneself,
    #[error("an account can mute or block at most {MOST_RELATIONS} others")]
    TooManyRelations,
    #[error("an account has at most {MOST_BOT_TOKENS} bot tokens; end one first")]
    TooManyTokens,
    #[error("a label has at most {LONGEST_LABEL} characters, and no control characters")]
    UnfitLabel,
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Fault(#[from] Fault),
}

impl Error {
    pub(crate) fn code(&self) -> Code {
        match self {
            Error::NoSuchPlayer | Error::NoSuchSession => Code::NotFound,
            Error::UnfitName | Error::PasswordLength | Error::Oneself | Error::UnfitLabel => {
                Code::Invalid
            }
            Error::NameTaken | Error::NameOfAnAccount => Code::NameTaken,
            Error::WrongPassword | Error::WrongCode => Code::WrongPassword,
            Error::TooManyFailures => Code::RateLimited,
            Error::SessionEnded => Code::NoToken,
            Error::Banned | Error::Blocked | Error::IsAdministrator => Code::Forbidden,
            Error::TooManyRelations | Error::TooManyTokens => Code::NotAllowed,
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
