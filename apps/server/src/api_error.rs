//! Why a request is refused.

use axum::Json;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use utoipa::ToSchema;
use vorchess_protocol::Code;
use vorchess_protocol::Problem;
use vorchess_table::Refusal;

use crate::store::StoreError;

const MOST_LOST_RACES: u32 = 32;

pub(crate) type ApiResult<T> = Result<T, ApiError>;

/// A refused request.
#[derive(Debug)]
pub(crate) struct ApiError {
    pub(crate) status: StatusCode,
    pub(crate) problem: Problem,
    /// Another server's write came first.
    lost_race: bool,
}

/// The body of every 4xx and 5xx response.
#[derive(Debug, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ErrorBody {
    error: Problem,
}

impl ApiError {
    pub(crate) fn new(status: StatusCode, code: Code, message: impl Into<String>) -> ApiError {
        ApiError { status, problem: Problem::new(code, message), lost_race: false }
    }

    pub(crate) fn not_found(what: &str) -> ApiError {
        ApiError::new(StatusCode::NOT_FOUND, Code::NotFound, format!("there is no such {what}"))
    }

    pub(crate) fn invalid(message: impl Into<String>) -> ApiError {
        ApiError::new(StatusCode::UNPROCESSABLE_ENTITY, Code::Invalid, message)
    }

    pub(crate) fn busy(message: &str) -> ApiError {
        ApiError::new(StatusCode::SERVICE_UNAVAILABLE, Code::Unavailable, message)
    }

    pub(crate) fn no_database() -> ApiError {
        ApiError::busy("the database cannot be used just now; try again")
    }

    pub(crate) fn too_fast(message: &str) -> ApiError {
        ApiError::new(StatusCode::TOO_MANY_REQUESTS, Code::RateLimited, message)
    }

    /// Whether the same request may well succeed later.
    pub(crate) fn is_passing(&self) -> bool {
        self.status == StatusCode::SERVICE_UNAVAILABLE
    }

    /// Whether to read and decide again at once, after so many `lost_races`, which it counts.
    pub(crate) fn may_retry(&self, lost_races: &mut u32) -> bool {
        *lost_races += 1;
        self.lost_race && *lost_races <= MOST_LOST_RACES
    }

    /// Logs the cause, which is not for the client's eyes.
    pub(crate) fn internal(cause: impl std::fmt::Display) -> ApiError {
        tracing::error!(%cause, "internal error");
        let message = "the server failed; its log says why";
        ApiError::new(StatusCode::INTERNAL_SERVER_ERROR, Code::Internal, message)
    }
}

impl From<Refusal> for ApiError {
    fn from(refusal: Refusal) -> ApiError {
        let status = match refusal {
            Refusal::Invalid(_) | Refusal::IllegalMove(_) => StatusCode::UNPROCESSABLE_ENTITY,
            Refusal::NotSeated => StatusCode::FORBIDDEN,
            _ => StatusCode::CONFLICT,
        };
        ApiError { status, problem: refusal.into(), lost_race: false }
    }
}

impl From<vorchess_study::Error> for ApiError {
    fn from(error: vorchess_study::Error) -> ApiError {
        let status = match error.code() {
            Code::Invalid | Code::IllegalMove => StatusCode::UNPROCESSABLE_ENTITY,
            _ => StatusCode::CONFLICT,
        };
        ApiError { status, problem: error.into(), lost_race: false }
    }
}

impl From<StoreError> for ApiError {
    fn from(error: StoreError) -> ApiError {
        match error {
            StoreError::Conflict => {
                let stale =
                    ApiError::new(StatusCode::CONFLICT, Code::Stale, "another change came first");
                ApiError { lost_race: true, ..stale }
            }
            StoreError::Busy => ApiError::busy("the server is overloaded; try again"),
            StoreError::Failed(cause) => {
                tracing::error!(%cause, "the database failed");
                ApiError::no_database()
            }
        }
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let mut response = (self.status, Json(ErrorBody { error: self.problem })).into_response();
        let (name, value) = match self.status {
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
