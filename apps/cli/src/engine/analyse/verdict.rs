//! Scores and lines as people and scripts are shown them.

use std::fmt;

use serde_json::{Value, json};
use vorchess_core::{Player, Position, Variant};
use vorchess_engine::{Line, Score};
use vorchess_notation::pgn::Eval;
use vorchess_notation::{long, san};

/// A score, and whose side it is seen from.
#[derive(Clone, Copy)]
pub(super) struct Verdict {
    pub(super) viewpoint: Player,
    pub(super) eval: Eval,
}

impl Verdict {
    /// White, as in chess. Among three one player's loss is not another's gain, so it is the mover.
    pub(super) fn viewpoint(position: &Position) -> Player {
        if position.variant() == Variant::VorChess3 { position.turn() } else { Player::White }
    }

    /// `score` is for the player to move in `position`.
    pub(super) fn new(position: &Position, score: Score) -> Verdict {
        let viewpoint = Verdict::viewpoint(position);
        let sign = if viewpoint == position.turn() { 1 } else { -1 };
        let eval = match score {
            Score::Centipawns(lead) => Eval::Centipawns(sign * lead),
            Score::Win(moves) => Eval::WinIn(sign * moves as i32),
            Score::Loss(moves) => Eval::WinIn(-sign * moves as i32),
        };
        Verdict { viewpoint, eval }
    }

    fn json(self) -> Value {
        match self.eval {
            Eval::Centipawns(lead) => json!({"for": self.viewpoint.id(), "centipawns": lead}),
            Eval::WinIn(moves) => json!({"for": self.viewpoint.id(), "win_in": moves}),
        }
    }
}

/// `+0.35`, `-1.20`, `#3` or `#-2`.
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if matches!(self.eval, Eval::Centipawns(1..)) { "+" } else { "" };
        f.pad(&format!("{sign}{}", self.eval))
    }
}

/// A line of the engine's from `start`, with its score and its moves in both forms.
pub(super) fn line_json(start: &Position, line: &Line) -> Value {
    let mut position = start.clone();
    let short = line.moves.iter().map_while(|&mv| {
        let text = san::write(&position, mv);
        position.play(mv).ok().map(|()| text)
    });
    json!({
        "score": Verdict::new(start, line.score).json(),
        "san": short.collect::<Vec<_>>(),
        "long": line.moves.iter().map(|&mv| long::write(mv)).collect::<Vec<_>>(),
    })
}
