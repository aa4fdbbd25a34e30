//! The yardstick that strength is measured against. It shares nothing with the real search.

use std::cmp::Reverse;

use vorchess_core::board::{Bits, RawMove, Stage};
use vorchess_core::{Game, Move, Player, Role};

use crate::score::{INFINITY, win_in};
use crate::search_board::{SearchBoard, list_moves, on_board};

const VALUES: [i32; 6] = [100, 300, 300, 500, 900, 0];
const QUIESCENCE_PLIES: usize = 8;

/// The move of a plain alpha-beta search of `depth` plies with quiescence, which counts material
/// at 1, 3, 3, 5, 9 and sees wins within its reach. `seed` chooses among equal moves.
pub fn material_search(game: &Game, depth: u32, seed: u64) -> Option<Move> {
    let seed = seed ^ game.position().hash().wrapping_add(game.plies().len() as u64);
    on_board!(game.position(), board => best_move(board, depth.max(1) as usize, seed))
}

fn best_move<B: SearchBoard>(board: &B, depth: usize, seed: u64) -> Option<Move> {
    let mut moves = moves(board, Stage::All);
    let mut random = fastrand::Rng::with_seed(seed);
    moves.sort_by_cached_key(|_| random.u32(..));
    let searcher = Searcher { root: board.turn(), depth };
    let (mut best, mut alpha) = (None, -INFINITY);
    for mv in moves {
        let value = searcher.value_after(board, mv, 1, alpha, INFINITY);
        if value > alpha {
            (best, alpha) = (Some(board.to_move(mv)), value);
        }
    }
    best
}

/// The biggest captures first, by the smallest pieces.
fn moves<B: SearchBoard>(board: &B, stage: Stage) -> Vec<RawMove> {
    let mut moves = list_moves(board, stage, B::Set::FULL);
    moves.sort_by_key(|mv| (Reverse(board.role_at(mv.to())), mv.mover()));
    moves
}

/// Values are always those of `root`, whom every other player opposes.
struct Searcher {
    root: Player,
    depth: usize,
}

impl Searcher {
    fn value_after<B: SearchBoard>(
        &self,
        before: &B,
        mv: RawMove,
        ply: usize,
        mut alpha: i32,
        mut beta: i32,
    ) -> i32 {
        let mut board = *before;
        board.play(mv);
        if let Some(value) = self.ending(&board, ply) {
            return value;
        }
        let ours = board.turn() == self.root;
        let mut consider = |value: &dyn Fn(i32, i32) -> i32| {
            let value = value(alpha, beta);
            if ours {
                alpha = alpha.max(value);
            } else {
                beta = beta.min(value);
            }
            alpha < beta
        };
        let is_quiescent = ply >= self.depth;
        if !is_quiescent
            || (consider(&|_, _| self.material(&board)) && ply < self.depth + QUIESCENCE_PLIES)
        {
            for mv in moves(&board, if is_quiescent { Stage::Noisy } else { Stage::All }) {
                if !consider(&|alpha, beta| self.value_after(&board, mv, ply + 1, alpha, beta)) {
                    break;
                }
            }
        }
        if ours { alpha } else { beta }
    }

    fn ending<B: SearchBoard>(&self, board: &B, ply: usize) -> Option<i32> {
        let win_if = |won: bool| Some(if won { win_in(ply) } else { -win_in(ply) });
        match board.winner() {
            Some(winner) => win_if(winner == self.root),
            None if !board.players().contains(&self.root) => win_if(false),
            None if board.has_move() => None,
            None if board.in_check() => win_if(board.turn() != self.root),
            None => Some(0),
        }
    }

    fn material<B: SearchBoard>(&self, board: &B) -> i32 {
        let worth = |army: B::Set| -> i32 {
            Role::ALL
                .map(|role| VALUES[role.index()] * (army & board.role(role)).count() as i32)
                .iter()
                .sum()
        };
        worth(board.army(self.root)) - worth(board.enemies(self.root))
    }
}
