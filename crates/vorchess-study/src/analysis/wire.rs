use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Shares;
use vorchess_protocol::HouseRuleId;
use vorchess_protocol::{BoardView, Color, MoveView, OutcomeView, VariantId};

/// An analysis board: a `pgn`, or else a `fen`, or else the start of a game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct AnalysisState {
    /// The game, unless the `pgn` names another.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub variant: Option<VariantId>,
    /// The house rules, unless the `pgn` has a `HouseRules` tag.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub house: Vec<HouseRuleId>,
    /// A game with its variations.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pgn: Option<String>,
    /// A position with no moves.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fen: Option<String>,
    /// The cursor, as an index of a view's `nodes`; the start by default.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub node: Option<u32>,
}

/// A change at the cursor.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum AnalysisCommand {
    /// Follow these moves, adding those that are new.
    Play {
        /// In any notation.
        moves: Vec<String>,
    },
    /// Delete the move and all that follows it.
    Remove,
    /// Make the main line go through the move.
    Promote,
    /// Replace the comment.
    Comment {
        /// The new one.
        text: String,
    },
    /// Replace the arrows and circles.
    Draw {
        /// As in PGN's `[%cal]` and `[%csl]`: `Ge2e4`, `Rd4`.
        shapes: Vec<String>,
    },
    /// Replace the judgement of the move.
    Glyph {
        /// As PGN numbers them: 1 is `!` and 2 is `?`. Left out, there is none.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        nag: Option<u8>,
    },
}

/// An analysis board to show, or to change and then show.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct AnalysisRequest {
    /// The board.
    pub state: AnalysisState,
    /// The change.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub command: Option<AnalysisCommand>,
}

/// An analysis board. Its `pgn` and `node` are the state for the next request.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct AnalysisView {
    /// The game.
    pub variant: VariantId,
    /// The house rules in force.
    #[serde(default)]
    pub house: Vec<HouseRuleId>,
    /// The whole tree as canonical PGN.
    pub pgn: String,
    /// The cursor.
    pub node: u32,
    /// The PGN's tags.
    pub tags: BTreeMap<String, String>,
    /// The players at the start, in the order of play.
    pub players: Vec<Color>,
    /// The start, then the main line, then the variations.
    pub nodes: Vec<NodeView>,
    /// The board at the cursor.
    pub board: BoardView,
    /// The first other move that the tree has in place of the one at the cursor.
    pub alternative: Option<MoveView>,
    /// The result as a sentence, if the game ends at the cursor.
    pub outcome_text: Option<String>,
    /// The same result, with its points.
    #[serde(default)]
    pub outcome: Option<OutcomeView>,
}

/// The start of a tree, or a ply in it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct NodeView {
    /// The node before; null at the start.
    pub parent: Option<u32>,
    /// The node that continues the line, then its alternatives.
    pub children: Vec<u32>,
    /// Whose ply it is.
    pub color: Color,
    /// The move number.
    pub number: u32,
    /// As in PGN; empty at the start.
    pub san: String,
    /// Such as `??` and `±`.
    pub glyphs: Vec<String>,
    /// The comment before the move.
    pub before: String,
    /// The comment after it.
    pub comment: String,
    /// The arrows and circles on the board after it, such as `Ge2e4` and `Rd4`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub shapes: Vec<String>,
    /// How the game then stands, if it is over or has been reviewed.
    pub shares: Option<Shares>,
}
