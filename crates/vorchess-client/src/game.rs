//! Taking a seat in a game, and following it.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::json;
use vorchess_protocol::{Color, Problem};
use vorchess_table::{Action, NewGame, Summary, View};

use crate::link::Link;
use crate::lobby::Seated;
use crate::server::Server;
use crate::socket::Socket;
use crate::trouble::Trouble;

/// The most ids that a server sums up at once.
const IDS_A_REQUEST: usize = 50;

/// What a game's socket says.
#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum GameMessage {
    /// The table, on connecting and after each change.
    View(Box<View>),
    /// Who is there.
    Company {
        /// The people's seats.
        seats: Vec<Presence>,
    },
    /// The last action was refused.
    Error {
        /// Why.
        error: Problem,
    },
}

/// Whether a player is there.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Presence {
    /// The seat.
    pub color: Color,
    /// They have the game open.
    pub present: bool,
    /// After so long the game can be [claimed](Link::claim) against them.
    pub claim_in_ms: Option<u32>,
}

/// A game in a list.
#[derive(Clone, Debug, Deserialize)]
pub struct ListedGame {
    /// Its id.
    pub id: String,
    /// How it stands.
    #[serde(flatten)]
    pub summary: Summary,
}

impl Server {
    /// Creates a game, and gives the link to the seat that was asked for in it.
    pub fn create(&self, game: &NewGame, account: Option<&str>) -> Result<Link, Trouble> {
        self.post::<Seated>("/games", account, game)?.link(self)
    }

    /// Those of the games that the server still has, in the same order.
    pub fn summaries(&self, ids: &[String]) -> Result<Vec<ListedGame>, Trouble> {
        let mut games = Vec::new();
        for some in ids.chunks(IDS_A_REQUEST) {
            games.extend(self.get::<Vec<_>>(&format!("/games?ids={}", some.join(",")), None)?);
        }
        Ok(games)
    }
}

impl Link {
    /// Gives the token of a free seat, if there is one. The same `secret` gets the same seat again.
    pub fn join(
        &self,
        name: &str,
        secret: &str,
        account: Option<&str>,
    ) -> Result<Option<String>, Trouble> {
        let body = json!({ "name": name, "secret": secret });
        match self.server.post(&self.route("/join"), account, &body) {
            Ok(Token { token }) => Ok(Some(token)),
            Err(Trouble::Refused { status: 409, code, .. }) if code != "name-taken" => Ok(None),
            Err(trouble) => Err(trouble),
        }
    }

    /// The game as the link's holder sees it, without its board.
    pub fn view(&self) -> Result<View, Trouble> {
        self.server.get(&self.route("?brief=true"), self.token.as_deref())
    }

    /// A socket of [`GameMessage`]s. Views that are `brief` have no board and no premoves.
    pub fn socket(&self, brief: bool) -> Result<Socket, Trouble> {
        let route = self.route(&format!("/socket?brief={brief}&company=true"));
        Socket::open(&self.server, &route, self.token.as_deref())
    }

    /// Acts without a socket.
    pub fn act(&self, action: &Action) -> Result<(), Trouble> {
        let route = self.route("/actions?brief=true");
        self.server.post(&route, self.token.as_deref(), action).map(|IgnoredAny| ())
    }

    /// Ends the game against whoever has left it, or calls it a `draw`.
    pub fn claim(&self, draw: bool) -> Result<(), Trouble> {
        let (route, body) = (self.route("/claim"), json!({ "draw": draw }));
        self.server.post(&route, self.token.as_deref(), &body).map(|IgnoredAny| ())
    }
}

#[derive(Deserialize)]
pub(crate) struct Token {
    pub(crate) token: String,
}
