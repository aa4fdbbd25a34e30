use std::fmt;

use serde::{Deserialize, Serialize};

/// What players can propose to each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum OfferKind {
    /// End the game in a draw. It lapses when a player moves who has not agreed.
    Draw,
    /// Undo the proposer's last move and all after it. It lapses with any move.
    Takeback,
    /// Play again with the seats rotated.
    Rematch,
}

impl fmt::Display for OfferKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["draw", "takeback", "rematch"][*self as usize])
    }
}
