use serde_json::Value;
use ureq::http::StatusCode;

/// Why a request or a connection failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Trouble {
    /// It may work if tried again.
    #[error("{0}")]
    Passing(String),
    /// The server has said no.
    #[error("{message}")]
    Refused {
        /// The HTTP status.
        status: u16,
        /// The API's id for the cause, if it gave one.
        code: String,
        /// The server's words.
        message: String,
    },
    /// There is no use in trying again.
    #[error("{0}")]
    Lasting(String),
}

impl Trouble {
    pub(crate) fn passing(why: impl ToString) -> Trouble {
        Trouble::Passing(why.to_string())
    }

    pub(crate) fn silence() -> Trouble {
        Trouble::passing("the server does not answer")
    }

    /// What an HTTP error means.
    pub(crate) fn of_answer(status: StatusCode, body: &[u8]) -> Trouble {
        let body: Value = serde_json::from_slice(body).unwrap_or_default();
        let message = body["error"]["message"].as_str().map(str::to_owned);
        let message = message.unwrap_or_else(|| format!("the server answers {status}"));
        if status.is_server_error() || matches!(status.as_u16(), 408 | 429) {
            return Trouble::Passing(message);
        }
        let code = body["error"]["code"].as_str().unwrap_or_default().to_owned();
        Trouble::Refused { status: status.as_u16(), code, message }
    }

    /// What a failure below HTTP means. A certificate that is not trusted now never will be.
    pub(crate) fn of_io(error: &std::io::Error) -> Trouble {
        match error.get_ref().and_then(|inner| inner.downcast_ref()) {
            Some(rustls::Error::InvalidCertificate(why)) => {
                Trouble::Lasting(format!("the server's certificate is not trusted: {why}"))
            }
            _ => Trouble::passing(error),
        }
    }
}

impl From<std::io::Error> for Trouble {
    fn from(error: std::io::Error) -> Trouble {
        Trouble::of_io(&error)
    }
}
