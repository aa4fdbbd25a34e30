//! Among three: what a first move loses before the engine moves again counts twice.
//!
//! Two armies together can nearly always win something, but seldom act together. Without this the
//! search gives up a knight now to be spared a rook's loss that would never come.

use vorchess_core::board::{Bits, RawMove, Stage};

use super::params::{EXPOSURE_RANGE, SURE_LOSS_RANGE};
use super::root::RootMove;
use super::{Window, Worker};
use crate::eval::Evaluator;
use crate::score::{INFINITY, is_decided};
use crate::search_board::{SearchBoard, list_moves};

impl<B: SearchBoard, E: Evaluator<B>> Worker<'_, B, E> {
    /// Holds against each move what the opponents can simply take after it.
    pub(super) fn count_sure_losses_twice(&mut self, moves: &mut [RootMove]) {
        let values: Vec<_> = self.without_hope(|worker| {
            moves.iter().map(|it| worker.search_root_move(it, 0, Window::WHOLE, 1)).collect()
        });
        let Some(&best) = values.iter().max().filter(|_| !self.stopped) else { return };
        // To leave a capture is no loss, or every poisoned one would be forced.
        let par = self.stack[0].static_eval.map_or(best, |it| best.min(self.faded(&self.root, it)));
        let [least, most] = SURE_LOSS_RANGE;
        for (root_move, value) in moves.iter_mut().zip(values) {
            root_move.bias += least - (par - value).clamp(least, most);
        }
    }

    /// What the second opponent can take after `mv` once the first has made any quiet move: one that
    /// opens a line, cuts off a guard or stops guarding. The search prunes such moves, yet they come
    /// about all the time, most of all when a man flees from between two who attack it.
    pub(super) fn exposure(&mut self, mv: RawMove) -> i32 {
        let root = self.root;
        let next = self.play(&root, mv, 0);
        let has_officer_out = (next.officers(root.turn()) & B::OPEN_GROUND).any();
        if !self.is_wary(&next) || next.in_check() || next.winner().is_some() || !has_officer_out {
            return 0;
        }
        self.hashes.push(root.hash());
        self.stack[1].static_eval = None;
        let gain = self.without_hope(|worker| worker.gain_by_a_quiet_move(&next));
        self.hashes.pop();
        if self.stopped { 0 } else { gain }
    }

    fn gain_by_a_quiet_move(&mut self, board: &B) -> i32 {
        let at_once = self.quiesce(board, Window::WHOLE, 1, 0);
        if is_decided(at_once) {
            return 0;
        }
        let [least, most] = EXPOSURE_RANGE;
        let mut window = Window { alpha: at_once + least, beta: INFINITY };
        for mv in list_moves(board, Stage::Quiet, B::Set::FULL) {
            let next = self.play(board, mv, 1);
            if self.is_wary(&next) {
                window.alpha =
                    window.alpha.max(self.search_child([board, &next], window, 0, 2, false));
            }
        }
        if window.alpha > at_once + least { (window.alpha - at_once).min(most) } else { 0 }
    }

    /// Searches as if neither opponent could be tempted to turn on the other.
    fn without_hope<T>(&mut self, search: impl FnOnce(&mut Self) -> T) -> T {
        self.hopes_for_quarrels = false;
        let result = search(self);
        self.hopes_for_quarrels = true;
        result
    }
}
