//! The links that a server's page shares.

use std::str::FromStr;

use crate::error::Error;

/// The address of a game on a server, with a seat's token if it is a private link.
///
/// ```
/// use vorchess_tui::Link;
///
/// assert!("http://localhost:8081/#/game/Xk3f9".parse::<Link>().is_ok());
/// assert!("http://localhost:8081/".parse::<Link>().is_err());
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Link {
    /// Up to the page's folder, without the last slash.
    server: String,
    pub(crate) game: String,
    pub(crate) token: Option<String>,
}

impl Link {
    /// The link without its token, which is safe to show and to share.
    pub(crate) fn public(&self) -> String {
        format!("{}/#/game/{}", self.server, self.game)
    }

    pub(crate) fn api(&self, route: &str) -> String {
        format!("{}/api/v1/games/{}{route}", self.server, self.game)
    }

    /// Another game on the same server, unless `game` is no id.
    pub(crate) fn with_game(&self, game: &str) -> Option<Link> {
        is_id(game).then(|| Link { game: game.to_owned(), ..self.clone() })
    }
}

impl std::fmt::Debug for Link {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.public())
    }
}

fn is_id(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_'))
}

impl FromStr for Link {
    type Err = Error;

    fn from_str(text: &str) -> Result<Link, Error> {
        let bad = || Error::new("a link to a game looks like http://HOST:PORT/#/game/ID");
        let text = text.trim().trim_matches(['<', '>', '"', '\'']);
        let (scheme, rest) = text.split_once("://").unwrap_or(("http", text));
        let scheme = scheme.to_ascii_lowercase();
        let mut forms = ["#/game/", "/api/v1/games/", "/g/"].into_iter();
        let (page, route) = forms.find_map(|form| rest.rsplit_once(form)).ok_or_else(bad)?;
        let page = page.split('?').next().unwrap_or(page);
        let page = page.trim_end_matches("index.html").trim_end_matches('/');
        let route = route.trim_end_matches('/');
        let (game, token) =
            route.split_once("/seat/").map_or((route, None), |(game, token)| (game, Some(token)));
        let server = format!("{scheme}://{page}");
        let has_host = server.parse::<ureq::http::Uri>().is_ok_and(|uri| uri.host().is_some());
        let is_web = matches!(scheme.as_str(), "http" | "https");
        if !(is_web && has_host && is_id(game) && token.is_none_or(is_id)) {
            return Err(bad());
        }
        Ok(Link { server, game: game.to_owned(), token: token.map(str::to_owned) })
    }
}
