//! Requests over HTTP.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use ureq::http::{Request, Uri};

use crate::link::BadLink;
use crate::tls;
use crate::trouble::Trouble;

pub(crate) const TIMEOUT: Duration = Duration::from_secs(10);

/// The address of a server, up to its page's folder.
///
/// ```
/// use vorchess_client::Server;
///
/// let server: Server = "club.example:8081/chess/index.html#/game/abc".parse()?;
/// assert_eq!(server.to_string(), "http://club.example:8081/chess");
/// assert!("ftp://club.example".parse::<Server>().is_err());
/// # Ok::<(), vorchess_client::BadLink>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Server(String);

impl FromStr for Server {
    type Err = BadLink;

    fn from_str(text: &str) -> Result<Server, BadLink> {
        let text = text.trim().trim_matches(['<', '>', '"', '\'']);
        let (scheme, rest) = text.split_once("://").unwrap_or(("http", text));
        let scheme = scheme.to_ascii_lowercase();
        let page = rest.split(['?', '#']).next().unwrap_or(rest);
        let page = page.trim_end_matches("index.html").trim_end_matches('/');
        let address = format!("{scheme}://{}", page.trim_end_matches("/api/v1"));
        let has_host = address.parse::<Uri>().is_ok_and(|uri| uri.host().is_some());
        let is_web = matches!(scheme.as_str(), "http" | "https");
        (is_web && has_host).then_some(Server(address)).ok_or(BadLink::Server)
    }
}

impl fmt::Display for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl Server {
    pub(crate) fn api(&self, route: &str) -> String {
        format!("{}/api/v1{route}", self.0)
    }

    pub(crate) fn is_secure(&self) -> bool {
        self.0.starts_with("https")
    }

    /// Reads a `route` under `/api/v1`.
    pub fn get<T: DeserializeOwned>(&self, route: &str, token: Option<&str>) -> Result<T, Trouble> {
        self.call("GET", route, token, String::new())
    }

    /// Sends JSON to a `route` under `/api/v1`. An answer with no body reads as `null`.
    pub fn post<T: DeserializeOwned>(
        &self,
        route: &str,
        token: Option<&str>,
        body: &impl Serialize,
    ) -> Result<T, Trouble> {
        self.call("POST", route, token, serde_json::to_string(body).map_err(Trouble::passing)?)
    }

    /// Deletes what a `route` under `/api/v1` names.
    pub fn delete(&self, route: &str, token: &str) -> Result<(), Trouble> {
        self.call("DELETE", route, Some(token), String::new())
    }

    fn call<T: DeserializeOwned>(
        &self,
        method: &str,
        route: &str,
        token: Option<&str>,
        body: String,
    ) -> Result<T, Trouble> {
        let mut request = Request::builder().method(method).uri(self.api(route));
        if let Some(token) = token {
            request = request.header("Authorization", format!("Bearer {token}"));
        }
        let request = request.header("Content-Type", "application/json").body(body);
        let request = request.map_err(|why| Trouble::Lasting(why.to_string()))?;
        let failed = |error| match error {
            ureq::Error::Io(error) => Trouble::of_io(&error),
            ureq::Error::Timeout(_) => Trouble::silence(),
            other => Trouble::passing(other),
        };
        let mut response = self.agent().run(request).map_err(failed)?;
        let answer = response.body_mut().read_to_vec().map_err(failed)?;
        if !response.status().is_success() {
            return Err(Trouble::of_answer(response.status(), &answer));
        }
        serde_json::from_slice(if answer.is_empty() { b"null" } else { &answer })
            .map_err(|_| Trouble::Lasting(format!("{self} does not answer as a vorchess server")))
    }

    fn agent(&self) -> ureq::Agent {
        // No proxy, as a socket could not use it.
        let settings = ureq::config::Config::builder().http_status_as_error(false).proxy(None);
        let settings = settings.max_redirects(0).timeout_global(Some(TIMEOUT));
        let settings =
            if self.is_secure() { settings.tls_config(tls::for_requests()) } else { settings };
        settings.build().new_agent()
    }
}

/// A token drawn by the client. Asking again with the same one gives the same seat, so a lost
/// answer loses nothing.
pub fn new_secret() -> Result<String, Trouble> {
    let half = || getrandom::u64().map_err(|why| Trouble::Lasting(why.to_string()));
    Ok(format!("{:016x}{:016x}", half()?, half()?))
}
