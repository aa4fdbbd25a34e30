//! The links that a server's page shares.

use std::fmt;
use std::str::FromStr;

use crate::server::Server;

/// Text that is not the link that was wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadLink {
    /// Not a server's address.
    #[error("a server's address looks like https://HOST or http://HOST:PORT")]
    Server,
    /// Not a game's link.
    #[error("a link to a game looks like http://HOST:PORT/#/game/ID")]
    Game,
    /// Not a tournament's link.
    #[error("a link to a tournament looks like http://HOST:PORT/#/tournament/ID")]
    Tournament,
}

/// The address of a game on a server, with a seat's token if it is a private link.
///
/// ```
/// use vorchess_client::Link;
///
/// assert!("http://localhost:8081/#/game/Xk3f9".parse::<Link>().is_ok());
/// assert!("http://localhost:8081/".parse::<Link>().is_err());
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Link {
    /// Where the game is.
    pub server: Server,
    /// Its id.
    pub game: String,
    /// What holds a seat in it.
    pub token: Option<String>,
}

impl Link {
    /// The link to a game that a server has named, unless `game` is no id.
    pub fn new(server: &Server, game: &str, token: Option<&str>) -> Option<Link> {
        let (server, token) = (server.clone(), token.map(str::to_owned));
        is_id(game).then(|| Link { server, game: game.to_owned(), token })
    }

    /// The link without its token, which is safe to show and to share.
    pub fn public(&self) -> String {
        format!("{}/#/game/{}", self.server, self.game)
    }

    /// One of the game's routes under `/api/v1`.
    pub fn route(&self, rest: &str) -> String {
        format!("/games/{}{rest}", self.game)
    }

    /// Another game on the same server, unless `game` is no id.
    pub fn with_game(&self, game: &str) -> Option<Link> {
        Link::new(&self.server, game, self.token.as_deref())
    }
}

impl fmt::Debug for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.public())
    }
}

impl FromStr for Link {
    type Err = BadLink;

    fn from_str(text: &str) -> Result<Link, BadLink> {
        let forms = ["#/game/", "/api/v1/games/", "/g/"];
        let (server, route) = split(text, forms).ok_or(BadLink::Game)?;
        let (game, token) =
            route.split_once("/seat/").map_or((route, None), |(game, token)| (game, Some(token)));
        Link::new(&server, game, token).filter(|_| token.is_none_or(is_id)).ok_or(BadLink::Game)
    }
}

/// The address of a tournament on a server.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TournamentLink {
    /// Where it is.
    pub server: Server,
    /// Its id.
    pub tournament: String,
}

impl TournamentLink {
    /// The link to share.
    pub fn public(&self) -> String {
        format!("{}/#/tournament/{}", self.server, self.tournament)
    }

    /// One of the tournament's routes under `/api/v1`.
    pub fn route(&self, rest: &str) -> String {
        format!("/tournaments/{}{rest}", self.tournament)
    }
}

impl FromStr for TournamentLink {
    type Err = BadLink;

    fn from_str(text: &str) -> Result<TournamentLink, BadLink> {
        let forms = ["#/tournament/", "/api/v1/tournaments/", "/t/"];
        let (server, route) = split(text, forms).ok_or(BadLink::Tournament)?;
        let id = route.split('/').next().filter(|id| is_id(id)).ok_or(BadLink::Tournament)?;
        Ok(TournamentLink { server, tournament: id.to_owned() })
    }
}

/// The server, and what follows the first of the `forms` that the link has.
fn split<'a>(text: &'a str, forms: [&str; 3]) -> Option<(Server, &'a str)> {
    let text = text.trim().trim_matches(['<', '>', '"', '\'']);
    let (page, route) = forms.into_iter().find_map(|form| text.rsplit_once(form))?;
    Some((page.parse().ok()?, route.trim_end_matches('/')))
}

fn is_id(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_'))
}
