//! Games of VorChess to play, made up in advance so that the players need not think.

use std::cmp::Reverse;

use vorchess_core::{Game, Position, Role, Variant};
use vorchess_notation::{fen, long};

pub(crate) struct Script {
    /// In long form.
    pub(crate) moves: Vec<String>,
    /// The position before each move, and after the last.
    pub(crate) fens: Vec<String>,
}

/// How often the count towards the fifty-move rule can still be restarted.
fn progress_left(position: &Position) -> u32 {
    let left = position.pieces().map(|(square, piece)| match (piece.role, square.coords()) {
        (Role::Pawn, Some((_, ring))) => 5 - u32::from(ring),
        _ => 1,
    });
    left.sum()
}

impl Script {
    /// Random moves that do not end the game. They take a piece or push a pawn only now and then,
    /// so the board stays full, and its views large.
    pub(crate) fn new(seed: u64, plies: usize) -> Script {
        Script::make(seed, plies, |ply, before, after| {
            let wants_progress = ply < 8 || before.halfmove_clock() > 60;
            u32::from((after.halfmove_clock() == 0) == wants_progress)
        })
    }

    /// Up to about 6,500 plies, for which each capture and step of a pawn is put off to the last.
    pub(crate) fn drawn_out(plies: usize) -> Script {
        Script::make(0, plies, |_, before, after| {
            let is_fitting = (after.halfmove_clock() == 0) == (before.halfmove_clock() > 95);
            1_000 * u32::from(is_fitting) + progress_left(after)
        })
    }

    /// Each move is drawn by lot from those of the greatest `merit`, which is given the ply and the
    /// positions before and after it.
    fn make(seed: u64, plies: usize, merit: fn(usize, &Position, &Position) -> u32) -> Script {
        let (mut luck, mut game) = (fastrand::Rng::with_seed(seed), Game::new(Variant::VorChess));
        let mut moves = Vec::new();
        while moves.len() < plies {
            let before = game.position().clone();
            let merit_of =
                |mv| before.after(mv).map_or(0, |after| merit(moves.len(), &before, &after));
            let mut choices = before.legal_moves();
            luck.shuffle(&mut choices);
            choices.sort_by_cached_key(|&mv| Reverse(merit_of(mv)));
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
                None => return Script::make(luck.u64(..), plies, merit),
            }
        }
        Script { moves, fens: game.positions().iter().map(fen::write).collect() }
    }

    /// The rest of the game, after so many plies.
    pub(crate) fn after(&self, plies: usize) -> Script {
        Script { moves: self.moves[plies..].to_vec(), fens: self.fens[plies..].to_vec() }
    }
}
