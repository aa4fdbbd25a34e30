//! Seeks and challenges.

use serde::{Deserialize, Serialize};
use serde_json::json;
use vorchess_protocol::{HouseRuleId, Problem, VariantId};
use vorchess_table::ClockSpec;

use crate::game::ListedGame;
use crate::link::Link;
use crate::server::Server;
use crate::socket::Socket;
use crate::trouble::Trouble;

/// A game that somebody would play.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Wish {
    /// VorChess by default.
    pub variant: Option<VariantId>,
    /// The house rules.
    pub house: Vec<HouseRuleId>,
    /// The time control.
    pub clock: Option<ClockSpec>,
    /// It counts for ratings.
    pub rated: bool,
    /// A computer may have the third seat.
    pub computer: bool,
    /// Any real-time clock that the opponent wants will do.
    pub any_clock: bool,
}

/// A request for opponents, which lives as long as its socket.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "type", rename = "seek")]
pub struct Seeking {
    /// The first that is met ends them all.
    pub wishes: Vec<Wish>,
    /// A guest's name.
    pub name: String,
    /// The seeker is a program.
    pub bot: bool,
    /// A program may be the opponent.
    pub bots: bool,
}

/// A seat that has been given.
#[derive(Deserialize)]
pub struct Seated {
    id: String,
    token: String,
}

impl Seated {
    /// The link to it on the server that gave it.
    pub fn link(&self, server: &Server) -> Result<Link, Trouble> {
        let link = Link::new(server, &self.id, Some(&self.token));
        link.ok_or_else(|| Trouble::Lasting("the server named no game".to_owned()))
    }
}

/// Who somebody is.
#[derive(Clone, Debug, Deserialize)]
pub struct PlayerTag {
    /// Their name.
    pub name: String,
    /// They are a program.
    pub bot: bool,
    /// An account's rating in the game concerned.
    pub rating: Option<f64>,
}

/// Somebody who waits for a game. To take it, seek the same wish.
#[derive(Clone, Debug, Deserialize)]
pub struct OpenSeek {
    /// Who.
    pub player: PlayerTag,
    /// For what.
    pub wish: Wish,
}

/// An invitation to one game.
#[derive(Clone, Debug, Deserialize)]
pub struct Challenge {
    /// Its id.
    pub id: String,
    /// The challenger.
    pub from: PlayerTag,
    /// The game.
    #[serde(flatten)]
    pub terms: Wish,
}

/// What is public on a server.
#[derive(Clone, Debug, Deserialize)]
pub struct Lobby {
    /// Who waits for opponents.
    #[serde(default)]
    pub seeks: Vec<OpenSeek>,
    /// Games with a free seat.
    pub open: Vec<ListedGame>,
    /// Games being played.
    pub live: Vec<ListedGame>,
}

/// What the lobby's socket says.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum LobbyMessage {
    /// The answer to a seek, and news that it has ended.
    Seeking {
        /// What is being sought now.
        wishes: Vec<Wish>,
    },
    /// The state of the lobby.
    Lobby {
        /// How many are there.
        online: u32,
    },
    /// The challenges that wait for an answer.
    Challenges {
        /// Oldest first.
        incoming: Vec<Challenge>,
    },
    /// The seek is over.
    Seated(Seated),
    /// The seek was refused.
    Error {
        /// Why.
        error: Problem,
    },
}

impl Server {
    /// A socket of [`LobbyMessage`]s, which holds the seek if there is one. The `token` is an
    /// account's, or a guest's secret.
    pub fn enter_lobby(&self, token: &str, seeking: Option<&Seeking>) -> Result<Socket, Trouble> {
        let mut socket =
            Socket::open(self, "/lobby/socket", Some(token)).map_err(|why| match why {
                Trouble::Refused { status: 404, .. } => {
                    Trouble::Lasting(format!("{self} is not a vorchess server that pairs players"))
                }
                other => other,
            })?;
        seeking.map_or(Ok(()), |seeking| socket.send(seeking))?;
        Ok(socket)
    }

    /// Takes up a challenge, as a `bot` or as a person.
    pub fn accept(&self, challenge: &Challenge, token: &str, bot: bool) -> Result<Link, Trouble> {
        let route = format!("/challenges/{}/accept", challenge.id);
        self.post::<Seated>(&route, Some(token), &json!({ "bot": bot }))?.link(self)
    }

    /// Turns one down.
    pub fn decline(&self, challenge: &Challenge, token: &str) -> Result<(), Trouble> {
        self.delete(&format!("/challenges/{}", challenge.id), token)
    }
}
