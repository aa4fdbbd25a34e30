//! A second try at a move that the review found wanting.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use vorchess_core::{Game, Move};
use vorchess_engine::{Engine, Host, Limits, TimeBudget};
use vorchess_notation::parse_move;
use vorchess_protocol::{BoardView, MoveView};

use super::merit;
use crate::review::NODES_A_MOVE;
use crate::{Analysis, AnalysisState, Error, Opinion};

/// For each of the two searches.
const PATIENCE: Duration = Duration::from_millis(500);

/// A move to be judged, in place of the one that was played.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct RetryRequest {
    /// The board, with the cursor before the mistake.
    pub state: AnalysisState,
    /// In any notation.
    #[serde(rename = "move")]
    pub mv: String,
}

/// What the engine makes of a second try.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct RetryView {
    /// It is the best move, or so near it that a review would find no fault.
    pub good: bool,
    /// The verdict and its reason.
    pub text: String,
    /// The board after it.
    pub board: BoardView,
    /// The answer that shows what is wrong with it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reply: Option<MoveView>,
    /// The engine's own choice.
    pub best: MoveView,
}

impl RetryRequest {
    /// Judges the move as a review would.
    pub fn answer(&self, engine: &mut Engine, host: &mut dyn Host) -> Result<RetryView, Error> {
        let analysis = Analysis::open(&self.state)?;
        let game = analysis.game();
        let mv = parse_move(game.position(), &self.mv)?;
        // Another search may judge a narrow case otherwise, and would then praise the very mistake.
        judge(&game, mv, analysis.is_marked_as_a_slip(mv), engine, host)
    }
}

/// Judges `mv` as the next move of `game`.
pub fn retry(
    game: &Game,
    mv: Move,
    engine: &mut Engine,
    host: &mut dyn Host,
) -> Result<RetryView, Error> {
    judge(game, mv, false, engine, host)
}

fn judge(
    game: &Game,
    mv: Move,
    is_the_mistake: bool,
    engine: &mut Engine,
    host: &mut dyn Host,
) -> Result<RetryView, Error> {
    let mut next = game.clone();
    next.play(mv)?;
    let limits = Limits::default().nodes(NODES_A_MOVE).time(TimeBudget::PerMove(PATIENCE));
    let opinion = Opinion::of(mv, game, engine, &limits, host).ok_or(Error::GameOver)?;
    let (best, good) = (opinion.best.moves[0], opinion.slip().is_none() && !is_the_mistake);
    let praise = || merit(game, &opinion.played.moves, opinion.played.score);
    let (verdict, reason) = match good {
        true if best == mv => ("That is the best move.", praise()),
        true => ("That is as good as the engine's move.", praise()),
        false if is_the_mistake => ("That is the move that was played.", opinion.fault.clone()),
        false => ("There is a better move.", opinion.fault.clone()),
    };
    let reply = opinion.played.moves.get(1).filter(|_| !good);
    Ok(RetryView {
        good,
        text: reason.map_or(verdict.to_owned(), |reason| format!("{verdict} {reason}")),
        board: BoardView::of_game(&next, next.plies().len()).ok_or(Error::GameOver)?,
        reply: reply.and_then(|&reply| MoveView::new(next.position(), reply).ok()),
        best: MoveView::new(game.position(), best)?,
    })
}
