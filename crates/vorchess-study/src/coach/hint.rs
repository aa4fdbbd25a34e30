//! A hint in three steps: the idea, the piece, the move.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use vorchess_core::{Game, Move};
use vorchess_engine::{Engine, Host, Limits, Score, TimeBudget};
use vorchess_protocol::MoveView;

use super::{Man, merit};
use crate::{Analysis, AnalysisState, Error};

/// Enough for any move that a learner could be expected to find.
const NODES: u64 = 300_000;
/// A slow device stops here, so that the hint still comes within a second.
const PATIENCE: Duration = Duration::from_millis(500);

/// A request for a hint at the cursor.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct HintRequest {
    /// The board.
    pub state: AnalysisState,
}

/// A hint, to be shown a field at a time.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct HintView {
    /// What to look for.
    pub idea: String,
    /// What to move, as a sentence.
    pub piece: String,
    /// The move.
    #[serde(rename = "move")]
    pub mv: MoveView,
    /// Its reason.
    pub why: String,
}

impl HintRequest {
    /// Thinks for half a second at most.
    pub fn answer(&self, engine: &mut Engine, host: &mut dyn Host) -> Result<HintView, Error> {
        hint(&Analysis::open(&self.state)?.game(), engine, host).ok_or(Error::GameOver)
    }
}

/// A hint for the player to move, unless the game is over.
pub fn hint(game: &Game, engine: &mut Engine, host: &mut dyn Host) -> Option<HintView> {
    if game.outcome().is_some() {
        return None;
    }
    let limits = Limits::default().nodes(NODES).time(TimeBudget::PerMove(PATIENCE));
    let best = engine.search(game, &limits, host)?.lines.swap_remove(0);
    HintView::of_line(game, &best.moves, best.score)
}

impl HintView {
    pub(crate) fn of_line(game: &Game, line: &[Move], score: Score) -> Option<HintView> {
        let (position, mv) = (game.position(), *line.first()?);
        let (idea, why) = match (merit(game, line, score), score) {
            (Some(fact), _) => (fact.idea(), fact.to_string()),
            (None, Score::Loss(_)) => (
                "Best play beats you from here, so make it as hard as you can.".to_owned(),
                "Holds out as long as any move that the engine finds.".to_owned(),
            ),
            (None, _) => (
                "Look for a move that improves your position.".to_owned(),
                "The engine likes this best, for no reason that fits in a sentence.".to_owned(),
            ),
        };
        let piece = match Man::on(position, mv.from) {
            Some(man) => format!("Move the {man}."),
            None => format!("Move the portal on {}.", mv.from),
        };
        Some(HintView { idea, piece, mv: MoveView::new(position, mv).ok()?, why })
    }
}
