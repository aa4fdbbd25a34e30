use std::fmt;

use vorchess_core::{Player, Position, Variant};
use vorchess_engine::Score;
use vorchess_notation::pgn::Eval;

/// A score, and whose side it is seen from. It prints as `+0.35`, `-1.20`, `#3` or `#-2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Evaluation {
    /// The player whom a positive value favours.
    pub viewpoint: Player,
    /// The value.
    pub eval: Eval,
}

impl Evaluation {
    /// White, as in chess. Among three one player's loss is not another's gain, so it is the mover.
    pub fn viewpoint(position: &Position) -> Player {
        if position.variant() == Variant::VorChess3 { position.turn() } else { Player::White }
    }

    /// `score` is for the player to move in `position`.
    pub fn new(position: &Position, score: Score) -> Evaluation {
        let viewpoint = Evaluation::viewpoint(position);
        let sign = if viewpoint == position.turn() { 1 } else { -1 };
        let eval = match score {
            Score::Centipawns(lead) => Eval::Centipawns(sign * lead),
            Score::Win(moves) => Eval::WinIn(sign * moves as i32),
            Score::Loss(moves) => Eval::WinIn(-sign * moves as i32),
        };
        Evaluation { viewpoint, eval }
    }
}

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if matches!(self.eval, Eval::Centipawns(1..)) { "+" } else { "" };
        f.pad(&format!("{sign}{}", self.eval))
    }
}
