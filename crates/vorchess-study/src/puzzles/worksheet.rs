//! Puzzles for paper, with their answers.

use fastrand::Rng;
use serde::{Deserialize, Serialize};
use vorchess_core::{Game, Ply, Position};
use vorchess_engine::Score;
use vorchess_notation::san;
use vorchess_protocol::{Color, PieceView, PortalView, Space, VariantId, colors};

use super::Puzzle;
use super::choice::pool;
use crate::{Error, Theme};

const MOST_PUZZLES: u32 = 48;

/// A third of the puzzles, by their ratings.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Difficulty {
    /// The lowest third.
    Easy,
    /// The middle one.
    Medium,
    /// The highest.
    Hard,
}

/// A request for different puzzles to print.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct WorksheetRequest {
    /// The game.
    pub variant: VariantId,
    /// How many, from 1 to 48. A rare theme may have fewer.
    pub count: u32,
    /// The same seed gives the same puzzles.
    pub seed: u32,
    /// Only puzzles with this theme.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub theme: Option<Theme>,
    /// Any, by default.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub difficulty: Option<Difficulty>,
}

/// A puzzle with its answer.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct WorksheetPuzzle {
    /// What a link calls it.
    pub id: String,
    /// The pieces.
    pub pieces: Vec<PieceView>,
    /// The portals.
    pub portals: Vec<PortalView>,
    /// The solver.
    pub color: Color,
    /// The players still in, in the order of play.
    pub players: Vec<Color>,
    /// Where a pawn can be taken en passant.
    pub en_passant: Option<Space>,
    /// What to do.
    pub task: String,
    /// The solution with the replies, as in PGN, from move 1.
    pub solution: String,
    /// Why it works.
    pub why: String,
}

impl WorksheetRequest {
    /// The puzzles, the easiest first.
    pub fn answer(&self) -> Result<Vec<WorksheetPuzzle>, Error> {
        if !(1..=MOST_PUZZLES).contains(&self.count) {
            return Err(Error::WorksheetSize(MOST_PUZZLES));
        }
        let pool = pool(self.variant.0, self.theme)?;
        let count = pool.len().min(self.count as usize);
        // A third that is too small takes in its neighbours.
        let width = self.difficulty.map_or(pool.len(), |_| count.max(pool.len() / 3));
        let first = self.difficulty.map_or(0, |third| (pool.len() - width) * third as usize / 2);
        // Each is taken with the chance that leaves `count` in all, so they stay in their order.
        let (mut random, mut sheet) = (Rng::with_seed(self.seed.into()), Vec::new());
        for (passed, puzzle) in pool[first..first + width].iter().enumerate() {
            if (random.u32(..(width - passed) as u32) as usize) < count - sheet.len() {
                sheet.push(puzzle.for_worksheet()?);
            }
        }
        Ok(sheet)
    }
}

impl Puzzle {
    fn for_worksheet(&self) -> Result<WorksheetPuzzle, Error> {
        let in_its_game = self.position()?;
        let mut setup = in_its_game.to_setup();
        setup.move_number = 1;
        let start = Game::from_position(Position::from_setup(&setup).unwrap_or(in_its_game));
        let (position, solver) = (start.position(), start.position().turn());
        Ok(WorksheetPuzzle {
            id: self.id.clone(),
            pieces: PieceView::all(position),
            portals: PortalView::all(position),
            color: Color(solver),
            players: colors(position.players()),
            en_passant: position.en_passant().map(Space),
            task: match self.score(&start, 0) {
                Score::Win(1) => format!("{solver} wins in one move."),
                Score::Win(moves) => format!("{solver} wins in {moves} moves."),
                _ => format!("Find the best move for {solver}."),
            },
            solution: san::line(position, self.moves.iter().copied().map(Ply::Move)),
            why: self.moral(&start),
        })
    }
}
