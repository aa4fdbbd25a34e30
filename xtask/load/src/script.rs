//! Games of VorChess to play, made up in advance so that the players need not think.

use vorchess_core::{Game, Position, Variant};
use vorchess_notation::{fen, long};

pub(crate) struct Script {
    /// In long form.
    pub(crate) moves: Vec<String>,
    /// The position before each move, and after the last.
    pub(crate) fens: Vec<String>,
}

impl Script {
    /// Random moves that do not end the game. They take a piece or push a pawn only now and then,
    /// so the board stays full, and its views large.
    pub(crate) fn new(seed: u64, plies: usize) -> Script {
        let (mut luck, mut game) = (fastrand::Rng::with_seed(seed), Game::new(Variant::VorChess));
        // A very long game has few captures and pawn moves to spare.
        let (mut moves, longest_lull) = (Vec::new(), if plies > 2_000 { 90 } else { 60 });
        while moves.len() < plies {
            let before = game.position().clone();
            let wants_progress = moves.len() < 8 || before.halfmove_clock() > longest_lull;
            let is_fitting = |after: Position| (after.halfmove_clock() == 0) == wants_progress;
            let mut choices = before.legal_moves();
            luck.shuffle(&mut choices);
            choices.sort_by_cached_key(|&mv| !before.after(mv).is_ok_and(is_fitting));
            let chosen = choices.into_iter().find(|&mv| {
                game.play(mv).expect("the move is legal");
                let goes_on = game.outcome().is_none();
                if !goes_on {
                    game.undo();
                }
                goes_on
            });
            match chosen {
                Some(mv) => moves.push(long::write(mv)),
                None => {
                    let kept = moves.len().saturating_sub(luck.usize(1..=200));
                    moves.drain(kept..).for_each(|_| _ = game.undo());
                }
            }
        }
        Script { moves, fens: game.positions().iter().map(fen::write).collect() }
    }

    /// The rest of the game, after so many plies.
    pub(crate) fn after(&self, plies: usize) -> Script {
        Script { moves: self.moves[plies..].to_vec(), fens: self.fens[plies..].to_vec() }
    }
}
