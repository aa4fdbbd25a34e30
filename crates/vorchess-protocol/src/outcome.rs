use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use vorchess_core::{Outcome, Player, Scoring, Variant};

use crate::{Color, ReasonId, Score};

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct OutcomeView {
    /// The winner; null in a draw.
    pub winner: Option<Color>,
    /// What ended it.
    pub reason: ReasonId,
    /// What each player scores.
    pub points: BTreeMap<Color, Score>,
}

impl OutcomeView {
    /// Describes the end of a game of `variant`.
    pub fn new(outcome: Outcome, variant: Variant, scoring: Scoring) -> OutcomeView {
        let points = |&player: &Player| (Color(player), Score(scoring.points(outcome, player)));
        OutcomeView {
            winner: outcome.winner.map(Color),
            reason: ReasonId(outcome.reason),
            points: variant.players().iter().map(points).collect(),
        }
    }

    /// The outcome that it describes.
    pub fn outcome(&self) -> Outcome {
        match self.winner {
            Some(winner) => Outcome::win(winner.0, self.reason.0),
            None => Outcome::draw(self.reason.0),
        }
    }
}
