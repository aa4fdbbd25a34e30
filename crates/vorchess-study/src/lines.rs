//! The engine's best lines at the cursor of an analysis board.

use std::time::Duration;

use crate::{Analysis, AnalysisState, Error, Shares};
use serde::{Deserialize, Serialize};
use vorchess_core::Position;
use vorchess_engine::{Engine, Host, Limits, Line, TimeBudget};
use vorchess_notation::{long, san};
use vorchess_protocol::Color;

use crate::shares::shares;
use crate::{Evaluation, SolvedMove, solved_moves};

const MOST_LINES: u32 = 5;
const PLIES_SHOWN: usize = 12;

/// A request for the best lines. Asked again, an engine that has kept its memory looks deeper.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct LinesRequest {
    /// The board.
    pub state: AnalysisState,
    /// How long to think. A host may stop sooner.
    pub ms: u32,
    /// How many lines, from 1 to 5.
    pub lines: u32,
}

/// What the engine makes of a position.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct LinesView {
    /// The plies searched in full.
    pub depth: u32,
    /// How the game stands.
    pub shares: Shares,
    /// The player whom a positive score favours: White, or among three the one to move.
    pub viewpoint: Color,
    /// Best first; none if the game is over.
    pub lines: Vec<LineView>,
    /// In a solved ending, every legal move with its verdict, best first; otherwise none.
    pub solved: Vec<SolvedMove>,
}

/// A way for the game to go on.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct LineView {
    /// Such as `+0.35`, or `#-2` for a loss in two moves.
    pub score: String,
    /// In a solved ending, what stands in place of the score: `White wins in 14` or `Draw`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub verdict: Option<String>,
    /// At least one.
    pub moves: Vec<LineMove>,
}

/// A move of a line.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct LineMove {
    /// Such as `e2e4`.
    pub long: String,
    /// Such as `e4`.
    pub san: String,
    /// Whose it is.
    pub color: Color,
    /// The move number.
    pub number: u32,
}

impl LinesRequest {
    /// Thinks, and says what it has found.
    pub fn answer(&self, engine: &mut Engine, host: &mut dyn Host) -> Result<LinesView, Error> {
        if !(1..=MOST_LINES).contains(&self.lines) {
            return Err(Error::LineCount(MOST_LINES));
        }
        let game = Analysis::open(&self.state)?.game();
        let (position, viewpoint) =
            (game.position(), Color(Evaluation::viewpoint(game.position())));
        if let Some(outcome) = game.outcome() {
            let shares = Shares::at_end(position, outcome);
            return Ok(LinesView {
                depth: 0,
                shares,
                viewpoint,
                lines: Vec::new(),
                solved: Vec::new(),
            });
        }
        let time = TimeBudget::PerMove(Duration::from_millis(self.ms.into()));
        let limits = Limits::default().time(time).lines(self.lines as usize);
        let report = engine.search(&game, &limits, host).ok_or(Error::GameOver)?;
        Ok(LinesView {
            depth: report.depth,
            shares: shares(&game, &report.lines[0], engine, report.nodes / 8, host),
            viewpoint,
            lines: report.lines.iter().map(|line| line_view(position, line)).collect(),
            solved: solved_moves(&game, engine.tablebase()),
        })
    }
}

fn line_view(start: &Position, line: &Line) -> LineView {
    let mut position = start.clone();
    let moves = line.moves.iter().take(PLIES_SHOWN).map_while(|&mv| {
        let (color, number) = (Color(position.turn()), position.move_number());
        let shown =
            LineMove { long: long::write(mv), san: san::write(&position, mv), color, number };
        position.play(mv).ok().map(|()| shown)
    });
    LineView {
        score: Evaluation::new(start, line.score).to_string(),
        verdict: line.verdict.map(|verdict| verdict.in_words(start.turn())),
        moves: moves.collect(),
    }
}
