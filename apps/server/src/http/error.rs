//! Why a request is refused.

use axum::Json;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use utoipa::ToSchema;
use vorchess_protocol::{Code, Problem};
use vorchess_table::Refusal;

use crate::fault::Fault;
use crate::secret::BadSecret;
use crate::{accounts, company, engines, games, lobby, tournaments};

pub(super) type ApiResult<T> = Result<T, ApiError>;

/// A refused request.
#[derive(Debug)]
pub(crate) struct ApiError {
    code: Code,
    message: String,
}

/// The body of every 4xx and 5xx response.
#[derive(Debug, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ErrorBody {
    error: Problem,
}

impl ApiError {
    pub(super) fn new(code: Code, message: impl Into<String>) -> ApiError {
        ApiError { code, message: message.into() }
    }

    pub(super) fn not_found(what: &str) -> ApiError {
        ApiError::new(Code::NotFound, format!("there is no such {what}"))
    }

    pub(super) fn invalid(message: impl Into<String>) -> ApiError {
        ApiError::new(Code::Invalid, message)
    }

    pub(super) fn forbidden(message: &str) -> ApiError {
        ApiError::new(Code::Forbidden, message)
    }

    pub(super) fn code(&self) -> Code {
        self.code
    }

    pub(super) fn busy(message: &str) -> ApiError {
        ApiError::new(Code::Unavailable, message)
    }
}

fn status(code: Code) -> StatusCode {
    match code {
        Code::Malformed => StatusCode::BAD_REQUEST,
        Code::WrongMethod => StatusCode::METHOD_NOT_ALLOWED,
        Code::Timeout => StatusCode::REQUEST_TIMEOUT,
        Code::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
        Code::NoToken | Code::WrongPassword => StatusCode::UNAUTHORIZED,
        Code::NotSeated | Code::NotOrganiser | Code::ForeignOrigin | Code::Forbidden => {
            StatusCode::FORBIDDEN
        }
        Code::NotFound => StatusCode::NOT_FOUND,
        Code::Stale
        | Code::NotYourTurn
        | Code::NotStarted
        | Code::GameOver
        | Code::OutOfTime
        | Code::SeatTaken
        | Code::NoOffer
        | Code::NotAllowed
        | Code::NameTaken
        | Code::ResultsMissing => StatusCode::CONFLICT,
        Code::IllegalMove | Code::Invalid => StatusCode::UNPROCESSABLE_ENTITY,
        Code::RateLimited => StatusCode::TOO_MANY_REQUESTS,
        Code::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
        Code::Internal => StatusCode::INTERNAL_SERVER_ERROR,
    }
}

/// Each of these errors has a `code`, and prints as a sentence for the player.
macro_rules! refusals {
    ($($error:ty),*) => {$(
        impl From<$error> for ApiError {
            fn from(error: $error) -> ApiError {
                ApiError::new(error.code(), error.to_string())
            }
        }
    )*};
}

refusals!(Fault, Refusal, games::Error, tournaments::Error, engines::Error, vorchess_study::Error);
refusals!(accounts::Error, lobby::Error, company::Error);

impl From<BadSecret> for ApiError {
    fn from(error: BadSecret) -> ApiError {
        ApiError::invalid(error.to_string())
    }
}

impl From<ApiError> for Problem {
    fn from(error: ApiError) -> Problem {
        Problem::new(error.code, error.message)
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let status = status(self.code);
        let mut response = (status, Json(ErrorBody { error: self.into() })).into_response();
        let (name, value) = match status {
            StatusCode::UNAUTHORIZED => (header::WWW_AUTHENTICATE, "Bearer"),
            StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE => {
                (header::RETRY_AFTER, "2")
            }
            _ => return response,
        };
        response.headers_mut().insert(name, HeaderValue::from_static(value));
        response
    }
}
