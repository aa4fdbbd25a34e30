//! Among three: an opponent who can win a piece from the other does not stay loyal to the camp.
//!
//! This is how the search sees that attacking a player who is already attacked wins something.

use vorchess_core::Role;
use vorchess_core::board::{Bits, RawMove, Stage};

use super::exchange::{gain, wins_at_least, worth};
use super::params::{TEMPTATION, TEMPTATION_PLIES};
use super::{Window, Worker};
use crate::eval::Evaluator;
use crate::score::{DECIDED, INFINITY};
use crate::search_board::{SearchBoard, list_moves};

impl<B: SearchBoard, E: Evaluator<B>> Worker<'_, B, E> {
    /// The value of a node whose mover will win a piece, from one player or the other.
    #[inline(always)]
    pub(super) fn value_if_tempted(
        &mut self,
        board: &B,
        window: Window,
        depth: i32,
        ply: usize,
    ) -> Option<i32> {
        let is_opponents_turn = board.turn() != self.root.turn();
        let may_hope = self.hopes_for_quarrels && ply <= TEMPTATION_PLIES;
        if !self.is_wary(board) || !may_hope || !is_opponents_turn {
            return None;
        }
        // With either king in the field, a quiet move may be worth more than any piece.
        let armies = board.army(self.root.turn()) | board.army(board.turn());
        if (armies & board.role(Role::King) & B::OPEN_GROUND).any() {
            return None;
        }
        let spoils = best_spoils(board, board.enemies(board.turn()) & !armies)?;
        self.try_spoils(board, spoils, window, depth, ply)
    }

    #[inline(never)]
    fn try_spoils(
        &mut self,
        board: &B,
        spoils: RawMove,
        mut window: Window,
        depth: i32,
        ply: usize,
    ) -> Option<i32> {
        let mut moves = list_moves(board, Stage::Noisy, board.army(self.root.turn()));
        moves.retain(|&mv| wins_at_least(board, mv, TEMPTATION));
        moves.push(spoils);

        (self.stack[ply].static_eval, self.stack[ply].is_sideline) = (None, false);
        let mut best_value = -INFINITY;
        for mv in moves {
            let next = self.play(board, mv, ply);
            let value = self.search_child([board, &next], window, depth - 1, ply + 1, false);
            best_value = best_value.max(value);
            if self.stopped || value >= window.beta {
                break;
            }
            if value > window.alpha {
                window.alpha = value;
                self.extend_line(ply, mv);
            }
        }
        // A win is claimed only against every defence.
        if best_value < -DECIDED {
            self.lines[ply].clear();
            return None;
        }
        Some(best_value)
    }
}

/// The capture of one of `prey` that wins most, if it wins enough to tempt.
#[inline(never)]
fn best_spoils<B: SearchBoard>(board: &B, prey: B::Set) -> Option<RawMove> {
    let (mut best, mut to_beat) = (None, TEMPTATION - 1);
    for mv in list_moves(board, Stage::Noisy, prey & !board.role(Role::Pawn)) {
        let outright = gain(board, mv);
        for amount in [outright, outright - mv.mover().map_or(0, worth)] {
            if amount > to_beat && wins_at_least(board, mv, amount) {
                (best, to_beat) = (Some(mv), amount);
            }
        }
    }
    best
}
