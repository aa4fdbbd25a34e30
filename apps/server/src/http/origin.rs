//! Keeping pages of other sites out.
//!
//! A page shows itself in `Origin`. But its owner can point its name at this machine (DNS
//! rebinding), and then `Origin` and `Host` agree, so the name must be one of ours too.

use std::sync::LazyLock;

use axum::http::{HeaderMap, header};
use url::{Host, Url};
use vorchess_protocol::Code;

use super::error::{ApiError, ApiResult};
use crate::settings::Settings;

/// No stranger can get a name under these, nor one without a dot.
const PRIVATE_DOMAINS: [&str; 7] =
    [".localhost", ".local", ".localdomain", ".lan", ".home", ".home.arpa", ".internal"];

static MACHINE_NAME: LazyLock<Option<String>> = LazyLock::new(|| whoami::hostname().ok());

pub(super) fn check(headers: &HeaderMap, is_api: bool, settings: &Settings) -> ApiResult<()> {
    let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let (origin, host) = (text(header::ORIGIN).filter(|_| is_api), text(header::HOST));
    let public_url = || Url::parse(settings.public_url.as_deref()?).ok();
    let asked_for = |scheme: &str| Url::parse(&format!("{scheme}://{}", host?)).ok();

    let asked_for = match origin.map(Url::parse) {
        Some(Ok(origin)) if public_url().is_some_and(|url| is_same_site(&url, &origin)) => None,
        Some(Ok(origin))
            if asked_for(origin.scheme()).is_some_and(|url| is_same_site(&url, &origin)) =>
        {
            Some(origin)
        }
        Some(_) => {
            let message =
                "pages of other sites may not use this server; behind a proxy, set --public-url";
            return Err(refusal(message.to_owned()));
        }
        // A page sends no `Origin` to read from its own site. Nor does a program, which may know
        // a server on the network by any name.
        None => asked_for("http").filter(|_| settings.listen.ip().is_loopback()),
    };
    match asked_for.as_ref().and_then(Url::host) {
        Some(Host::Domain(name)) if !is_ours(name, public_url(), settings) => {
            Err(refusal(format!(
                "this server does not know itself as {name}; if that is its name, start it with \
             --allow-host {name}, or with --public-url behind a proxy"
            )))
        }
        _ => Ok(()),
    }
}

/// A scheme's own port counts as none.
fn is_same_site(a: &Url, b: &Url) -> bool {
    a.host() == b.host() && a.port() == b.port()
}

fn is_ours(name: &str, public_url: Option<Url>, settings: &Settings) -> bool {
    let name = name.trim_end_matches('.');
    let given = settings.allow_host.iter().map(String::as_str);
    let given: Vec<_> = given.chain(public_url.as_ref().and_then(Url::host_str)).collect();
    // Told of a proxy and of no name, we can only leave the names to the proxy.
    settings.behind_proxy && given.is_empty()
        || !name.contains('.')
        || PRIVATE_DOMAINS.iter().any(|domain| name.ends_with(domain))
        || (given.into_iter().chain(MACHINE_NAME.as_deref()))
            .any(|ours| ours.trim_end_matches('.').eq_ignore_ascii_case(name))
}

fn refusal(message: String) -> ApiError {
    ApiError::new(Code::ForeignOrigin, message)
}

#[test]
fn a_server_on_the_network_answers_programs_by_any_name_and_pages_by_its_own() {
    let settings = Settings { listen: ([0, 0, 0, 0], 8081).into(), ..Settings::default() };
    let passes = |host: &str, is_page: bool| {
        let mut headers = HeaderMap::from_iter([(header::HOST, host.parse().unwrap())]);
        headers
            .extend(is_page.then(|| (header::ORIGIN, format!("http://{host}").parse().unwrap())));
        check(&headers, true, &settings).is_ok()
    };
    assert!(passes("chess.example.org:8081", false) && !passes("chess.example.org:8081", true));
    assert!(passes("192.168.1.7:8081", true) && passes(MACHINE_NAME.as_ref().unwrap(), true));
}
