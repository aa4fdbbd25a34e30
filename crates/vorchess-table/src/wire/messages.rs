use serde::{Deserialize, Serialize};
use vorchess_core::Move;
use vorchess_notation::{long, parse_move};

use crate::{Invalid, OfferKind, Refusal, Table, View};
use vorchess_protocol::{BoardView, MoveView, Problem};

/// What a player can do. `seq` is that of the view being answered: with it, an action that comes
/// late or twice is refused as stale.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Action {
    /// Make a move.
    Move {
        /// The move, in any notation.
        #[serde(rename = "move")]
        text: String,
        /// The view being answered.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        seq: Option<u32>,
    },
    /// Propose something. It happens at once if nobody else has to agree.
    Offer {
        /// What is proposed.
        offer: OfferKind,
        /// The view being answered.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        seq: Option<u32>,
    },
    /// Agree to an offer.
    Accept {
        /// The offer.
        offer: OfferKind,
        /// The view being answered.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        seq: Option<u32>,
    },
    /// Turn down an offer, or withdraw one's own.
    Decline {
        /// The offer.
        offer: OfferKind,
        /// The view being answered.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        seq: Option<u32>,
    },
    /// Give up. Whoever holds several seats gives up for the player to move.
    Resign {
        /// The view being answered.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        seq: Option<u32>,
    },
    /// Call the game off before everyone has moved.
    Abort,
}

impl Action {
    /// The action that plays `mv` in answer to the view with `seq`.
    pub fn play(mv: Move, seq: u32) -> Action {
        Action::Move { text: long::write(mv), seq: Some(seq) }
    }
}

/// A question that anyone may ask. It changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Query {
    /// An earlier board, for stepping through the game.
    Position {
        /// How many plies had been played.
        ply: u32,
    },
    /// Which legal move a text means, or why it is none.
    Read {
        /// The move, in any notation.
        #[serde(rename = "move")]
        text: String,
    },
    /// Whether the connection is alive.
    Ping,
}

/// A message from a client.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(untagged)]
pub enum ClientMessage {
    /// Answered by a view or an error.
    Action(Action),
    /// Answered by the message of the same type (`pong` for `ping`) or an error.
    Query(Query),
}

/// A message to a client. Clients skip types that they do not know.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ServerMessage {
    /// The table, on connecting and after each change.
    View(Box<View>),
    /// An earlier board.
    Position {
        /// How many plies had been played.
        ply: u32,
        /// The board then.
        board: Box<BoardView>,
    },
    /// The move that a text means.
    Read {
        /// The move.
        #[serde(rename = "move")]
        meaning: Box<MoveView>,
    },
    /// The connection is alive.
    Pong,
    /// The client's last message was refused.
    Error {
        /// Why.
        error: Problem,
    },
}

// These are not generic, so that they are compiled here for speed, and not in a host for size.
// Writing views is most of what a busy server does.
impl View {
    /// As JSON.
    #[inline(never)]
    pub fn into_json(self) -> serde_json::Result<Vec<u8>> {
        serde_json::to_vec(&self)
    }

    /// As the JSON of a [`ServerMessage`].
    #[inline(never)]
    pub fn into_message_json(self) -> serde_json::Result<Vec<u8>> {
        serde_json::to_vec(&ServerMessage::View(Box::new(self)))
    }
}

impl Table {
    /// The board after `ply` plies.
    pub fn board_at(&self, ply: u32) -> Result<BoardView, Refusal> {
        BoardView::of_game(&self.game, ply as usize)
            .ok_or(Invalid::NoSuchPly { plies: self.notes.len(), asked: ply }.into())
    }

    /// The legal move that `text` means now, in any notation, or why it is none.
    pub fn read_move(&self, text: &str) -> Result<MoveView, Refusal> {
        let position = self.game.position();
        Ok(MoveView::new(position, parse_move(position, text)?).expect("a move read is legal"))
    }

    /// The answer to a query.
    pub fn answer(&self, query: &Query) -> ServerMessage {
        let answer = match *query {
            Query::Position { ply } => {
                self.board_at(ply).map(|board| ServerMessage::Position { ply, board: board.into() })
            }
            Query::Read { ref text } => {
                self.read_move(text).map(|meaning| ServerMessage::Read { meaning: meaning.into() })
            }
            Query::Ping => Ok(ServerMessage::Pong),
        };
        answer.unwrap_or_else(|refusal| ServerMessage::Error { error: refusal.into() })
    }
}
