//! The engine's best lines at the cursor of an analysis board.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use vorchess_core::Position;
use vorchess_engine::{Engine, Host, Limits, Line, TimeBudget};
use vorchess_notation::{long, san};
use vorchess_table::{Analysis, AnalysisState, Color, Refusal, Shares};

use crate::Verdict;
use crate::shares::shares;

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
}

/// A way for the game to go on.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct LineView {
    /// Such as `+0.35`, or `#-2` for a loss in two moves.
    pub score: String,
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
    pub fn answer(&self, engine: &mut Engine, host: &mut dyn Host) -> Result<LinesView, Refusal> {
        if !(1..=MOST_LINES).contains(&self.lines) {
            return Err(Refusal::Invalid(format!("lines is 1 to {MOST_LINES}")));
        }
        let game = Analysis::open(&self.state)?.game();
        let (position, viewpoint) = (game.position(), Color(Verdict::viewpoint(game.position())));
        if let Some(outcome) = game.outcome() {
            let shares = Shares::at_end(position, outcome);
            return Ok(LinesView { depth: 0, shares, viewpoint, lines: Vec::new() });
        }
        let time = TimeBudget::PerMove(Duration::from_millis(self.ms.into()));
        let limits = Limits::default().time(time).lines(self.lines as usize);
        let report = engine.search(&game, &limits, host).ok_or(Refusal::Over)?;
        Ok(LinesView {
            depth: report.depth,
            shares: shares(&game, &report.lines[0], engine, report.nodes / 8, host),
            viewpoint,
            lines: report.lines.iter().map(|line| line_view(position, line)).collect(),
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
    LineView { score: Verdict::new(start, line.score).to_string(), moves: moves.collect() }
}
