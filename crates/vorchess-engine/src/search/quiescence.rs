//! Beyond the horizon: captures, answers to checks, and the last steps of the race to the Vortex.

use vorchess_core::Role;
use vorchess_core::board::{Bits, RawMove, Stage, with_cpu_features};

use super::exchange::gain;
use super::params::tuning;
use super::picker::{MovePicker, is_noisy, sort_best_first};
use super::{Window, Worker, params};
use crate::eval::Evaluator;
use crate::score::{DECIDED, MAX_PLY, is_decided, win_in};
use crate::search_board::{SearchBoard, list_moves};
use crate::transposition::Entry;

/// The best found so far at one node.
struct Progress {
    window: Window,
    value: i32,
    best: RawMove,
    ply: usize,
    /// Plies beyond the horizon.
    beyond: u32,
}

impl Progress {
    fn is_cut_off(&self) -> bool {
        self.value >= self.window.beta
    }

    fn raise(&mut self, value: i32, mv: RawMove) {
        self.value = self.value.max(value);
        if value > self.window.alpha {
            (self.window.alpha, self.best) = (value, mv);
        }
    }
}

impl<B: SearchBoard, E: Evaluator<B>> Worker<'_, B, E> {
    #[inline(always)]
    pub(super) fn quiesce(&mut self, board: &B, window: Window, ply: usize, beyond: u32) -> i32 {
        with_cpu_features(
            #[inline(always)]
            || self.quiesce_node(board, window, ply, beyond),
        )
    }

    #[inline(always)]
    fn quiesce_node(&mut self, board: &B, window: Window, ply: usize, beyond: u32) -> i32 {
        self.lines[ply].clear();
        self.selective_depth = self.selective_depth.max(ply);
        if let Some(value) = self.settled_value(board, ply) {
            return value;
        }
        if ply >= MAX_PLY {
            return self.evaluator.evaluate(board);
        }
        let (in_check, must_bar) = (self.stack[ply].in_check, self.must_bar(board));
        if !in_check
            && !must_bar
            && let Some(value) = self.value_if_tempted(board, window, 0, ply)
        {
            return value;
        }
        // An ally who moves next may still capture, so the evaluation is not the last word.
        let ally_is_next = B::FOR_THREE && self.are_allies(board.turn(), board.next_player());
        let static_eval =
            (!in_check && !must_bar && !ally_is_next).then(|| self.static_eval(board, ply));
        if let Some(value) = static_eval.filter(|&value| value >= window.beta) {
            return value;
        }
        let entry = self.job.table.probe(self.key(board), ply);
        if let Some(entry) = entry.filter(|entry| !window.is_pv() && entry.settles(window.beta)) {
            return entry.value;
        }

        let loss = -win_in(if in_check && !must_bar { ply } else { ply + 2 });
        let mut progress = Progress { window, value: loss, best: RawMove::NONE, ply, beyond };

        if must_bar {
            self.try_barring(board, &mut progress);
        } else {
            if !in_check {
                progress.raise(
                    self.value_of_waiting(board, &progress, static_eval, entry),
                    RawMove::NONE,
                );
            }
            if !progress.is_cut_off() {
                self.try_captures(board, &mut progress, in_check);
            }
            if B::ROUND && !progress.is_cut_off() && !in_check && beyond < 2 {
                self.try_threatening_to_enter(board, &mut progress);
            }
        }

        let Progress { mut value, best, .. } = progress;
        if B::ROUND && value == -win_in(ply) {
            value = -self.mate_by(board.next_player(), ply);
        }
        if !self.stopped {
            let entry = Entry { best, value, depth: 0, bound: window.bound(value) };
            self.job.table.store(self.key(board), ply, entry);
        }
        value
    }

    /// What the mover can count on without capturing: the evaluation, or else passing to an ally.
    #[inline(always)]
    fn value_of_waiting(
        &mut self,
        board: &B,
        progress: &Progress,
        static_eval: Option<i32>,
        entry: Option<Entry>,
    ) -> i32 {
        let Progress { window, ply, beyond, .. } = *progress;
        let Some(static_eval) = static_eval else {
            return self.after_null_move(board, ply, |worker, passed| {
                // A mated ally only goes out, which a pass does not show: the game is not lost.
                if worker.stack[ply + 1].in_check && !passed.has_move() {
                    return worker.evaluator.evaluate(board);
                }
                worker.descend(board, passed, window, |worker, window| {
                    worker.quiesce(passed, window, ply + 1, beyond)
                })
            });
        };
        entry
            .filter(|entry| entry.settles(static_eval) && !is_decided(entry.value))
            .map_or(static_eval, |entry| entry.value)
    }

    /// In check, quiet moves are tried too, until one is found that is not mated.
    #[inline(always)]
    fn try_captures(&mut self, board: &B, progress: &mut Progress, in_check: bool) {
        let (waiting, context) = (progress.value, self.context(progress.ply));
        let mut picker = MovePicker::new(&self.moves, RawMove::NONE, RawMove::NONE, context, false);
        loop {
            let is_safe = !in_check || progress.value > -DECIDED;
            if is_safe {
                picker.skip_quiets();
                picker.skip_portals();
            }
            let Some(mv) = picker.next(board, &mut self.moves, self.histories) else { break };
            if is_safe && picker.is_at_losing_captures() {
                break;
            }
            let is_recapture = context[0].ends_on::<B>(mv.to());
            if is_safe && progress.beyond >= params::FREE_CAPTURE_PLIES && !is_recapture {
                continue;
            }
            // Taking a piece that bars the Vortex can be worth far more than the piece.
            let hope = waiting + gain(board, mv).max(100) + tuning::<B>().quiescence_margin;
            if !in_check
                && hope <= progress.window.alpha
                && !board.barring_spaces(Role::Knight).has(mv.to())
            {
                progress.value = progress.value.max(hope);
                continue;
            }
            if !self.try_beyond(board, mv, progress) {
                break;
            }
        }
        picker.finish(&mut self.moves);
    }

    /// V13: a king enters even out of check, so only barring it helps.
    #[inline(never)]
    fn try_barring(&mut self, board: &B, progress: &mut Progress) {
        let mut answers = board.barring_moves();
        sort_best_first(&mut answers, &|&mv| {
            8 * i32::from(is_noisy(board, mv)) - mv.mover().map_or(0, |role| role as i32)
        });
        if answers.is_empty() && !board.has_move() {
            progress.value = self.value_without_moves(board, progress.ply);
        }
        // Late in a long line, any bar that holds will do.
        for mv in answers {
            if !self.try_beyond(board, mv, progress)
                || (progress.beyond > 1 && progress.value > -DECIDED)
            {
                break;
            }
        }
    }

    #[inline(always)]
    fn try_threatening_to_enter(&mut self, board: &B, progress: &mut Progress) {
        if board.open_threshold().any() {
            self.try_steps_to_threshold(board, progress);
        }
    }

    #[inline(never)]
    fn try_steps_to_threshold(&mut self, board: &B, progress: &mut Progress) {
        for mv in list_moves(board, Stage::Quiet, board.open_threshold()) {
            if board.is_racing(mv) && !self.try_beyond(board, mv, progress) {
                break;
            }
        }
    }

    /// Searches `mv`, and tells whether to go on to other moves.
    #[inline(always)]
    fn try_beyond(&mut self, board: &B, mv: RawMove, progress: &mut Progress) -> bool {
        let Progress { window, ply, beyond, .. } = *progress;
        let next = self.play(board, mv, ply);
        let value = self.descend(board, &next, window, |worker, window| {
            worker.quiesce(&next, window, ply + 1, beyond + 1)
        });
        progress.raise(value, mv);
        !self.stopped && !progress.is_cut_off()
    }
}
