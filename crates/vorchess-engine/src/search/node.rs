//! A node of the main search, up to the point where its moves must be tried.

use vorchess_core::board::{Bits, RawMove, with_cpu_features};

use super::best_reply::Reply;
use super::history::{ButterflyIndex, Context, PieceTo};
use super::params::tuning;
use super::picker::is_noisy;
use super::{Window, Worker, params};
use crate::eval::Evaluator;
use crate::score::{DECIDED, MAX_PLY, is_decided, win_in};
use crate::search_board::SearchBoard;
use crate::transposition::{Bound, Entry};

/// What is known about a node before its moves are tried.
pub(super) struct Node {
    pub(super) window: Window,
    pub(super) depth: i32,
    pub(super) ply: usize,
    /// The parent expects some move here to refute its own.
    pub(super) is_cut_node: bool,
    pub(super) entry: Option<Entry>,
    pub(super) must_bar: bool,
    pub(super) reply: Reply,
    /// `None` under a check or a threat to enter the Vortex, when it would mean nothing.
    pub(super) static_eval: Option<i32>,
    /// The mover stands better than on their last turn.
    pub(super) improving: bool,
}

impl<B: SearchBoard, E: Evaluator<B>> Worker<'_, B, E> {
    /// The value for the mover of `parent` of its `child`, which is `ply` from the root.
    #[inline(always)]
    pub(super) fn search_child(
        &mut self,
        [parent, child]: [&B; 2],
        window: Window,
        depth: i32,
        ply: usize,
        is_cut_node: bool,
    ) -> i32 {
        self.descend(parent, child, window, |worker, window| {
            if depth > 0 {
                worker.search(child, window, depth, ply, is_cut_node)
            } else {
                worker.quiesce(child, window, ply, 0)
            }
        })
    }

    #[inline(always)]
    pub(super) fn search(
        &mut self,
        board: &B,
        window: Window,
        depth: i32,
        ply: usize,
        is_cut_node: bool,
    ) -> i32 {
        with_cpu_features(
            #[inline(always)]
            || self.search_node(board, window, depth, ply, is_cut_node),
        )
    }

    #[inline(always)]
    fn search_node(
        &mut self,
        board: &B,
        window: Window,
        depth: i32,
        ply: usize,
        is_cut_node: bool,
    ) -> i32 {
        self.lines[ply].clear();
        if let Some(value) = self.settled_value(board, ply) {
            return value;
        }
        if ply >= MAX_PLY {
            return self.evaluator.evaluate(board);
        }
        // Nothing here can beat a quicker win that is already known.
        if window.alpha >= win_in(ply + 1) || window.beta <= -win_in(ply) {
            return if window.alpha > 0 { window.alpha } else { window.beta };
        }

        let (in_check, must_bar) = (self.stack[ply].in_check, self.must_bar(board));
        if !in_check
            && !must_bar
            && let Some(value) = self.value_if_tempted(board, window, depth, ply)
        {
            return value;
        }
        let is_whole = self.stack[ply].excluded == RawMove::NONE;
        let static_eval = (!must_bar && !in_check).then(|| self.static_eval(board, ply));
        let reply = self.reply_at(board, ply);
        let entry = self.job.table.probe(self.key_of_node(board, reply), ply);
        let may_cut = is_whole && !window.is_pv();
        if let Some(entry) = entry
            && may_cut
            && entry.depth >= depth
            && entry.settles(window.beta)
        {
            return entry.value;
        }

        let last_turn =
            ply.checked_sub(board.players().len()).and_then(|ply| self.stack[ply].static_eval);
        let improving = static_eval.is_some() && static_eval > last_turn;
        self.stack[ply].static_eval = static_eval;
        self.stack[ply + 1].killer = RawMove::NONE;
        self.stack[ply + 2].cutoffs = 0;
        let mut node = Node {
            window,
            depth,
            ply,
            is_cut_node,
            entry,
            must_bar,
            reply,
            static_eval,
            improving,
        };

        if is_whole && entry.is_none() {
            self.judge_last_move(board, &node);
        }
        if may_cut && let Some(value) = self.prune_node(board, &node) {
            return value;
        }
        let lacks_tt_move = entry.is_none_or(|entry| entry.best == RawMove::NONE);
        if self.techniques.reductions
            && lacks_tt_move
            && depth >= tuning::<B>().internal_reduction_depth
        {
            node.depth -= 1;
        }

        let (value, best) = self.try_moves(board, &node);
        if is_whole && !self.stopped {
            self.remember(
                board,
                &node,
                Entry { best, value, depth: node.depth, bound: window.bound(value) },
            );
        }
        value
    }

    /// The value of a node whose evaluation is so far from the window that its moves need no trying.
    #[inline(always)]
    fn prune_node(&mut self, board: &B, node: &Node) -> Option<i32> {
        let Node { window, depth, ply, .. } = *node;
        let static_eval = node.static_eval.filter(|_| !is_decided(window.beta))?;
        let searched =
            node.entry.filter(|entry| entry.settles(static_eval) && !is_decided(entry.value));
        let estimate = searched.map_or(static_eval, |entry| entry.value);

        if self.techniques.futility {
            let margin =
                tuning::<B>().reverse_futility_margin * (depth - i32::from(node.improving)) + 15;
            if depth <= params::REVERSE_FUTILITY_DEPTH && estimate - margin >= window.beta {
                return Some(estimate.midpoint(window.beta));
            }
            if depth <= params::RAZORING_DEPTH
                && estimate + tuning::<B>().razoring_margin * depth <= window.alpha
            {
                let value = self.quiesce(board, window, ply, 0);
                if value <= window.alpha {
                    return Some(value);
                }
            }
        }

        let follows_null_move = self.stack[ply - 1].piece_to == PieceTo::NULL_MOVE
            && !(self.expects_one_reply(board) && board.turn() == self.root.turn());
        // With only king and pawns, having to move is often what loses.
        let may_pass = board.officers(board.turn()).any() && !follows_null_move;
        if self.techniques.null_move
            && may_pass
            && depth >= params::NULL_MOVE_DEPTH
            && estimate >= window.beta
        {
            let depth = depth - tuning::<B>().null_move_reduction(depth, estimate - window.beta);
            let value = self.after_null_move(board, ply, |worker, passed| {
                worker.search_child([board, passed], window, depth, ply + 1, !node.is_cut_node)
            });
            if value >= window.beta {
                return Some(if value > DECIDED { window.beta } else { value });
            }
        }
        None
    }

    #[inline(always)]
    pub(super) fn after_null_move(
        &mut self,
        board: &B,
        ply: usize,
        search: impl FnOnce(&mut Self, &B) -> i32,
    ) -> i32 {
        let mut passed = *board;
        passed.pass();
        self.arrive(&passed, ply + 1);
        (self.stack[ply].piece_to, self.stack[ply].quiet) = (PieceTo::NULL_MOVE, None);
        search(self, &passed)
    }

    #[inline(always)]
    fn remember(&mut self, board: &B, node: &Node, entry: Entry) {
        self.job.table.store(self.key_of_node(board, node.reply), node.ply, entry);
        // What a capture wins is no fault of the evaluation.
        if let Some(static_eval) = node.static_eval
            && (entry.best == RawMove::NONE || !is_noisy(board, entry.best))
            && entry.settles(static_eval)
            && !is_decided(entry.value)
        {
            let correction_keys = self.correction_keys(board, node.ply);
            self.histories.corrections.learn(
                correction_keys,
                node.depth,
                entry.value - static_eval,
            );
        }
        // The quiet move that led here had no answer.
        if entry.bound == Bound::Upper
            && let Some(slot) = self.opposing_quiet_move(board, node.ply)
        {
            let bonus = tuning::<B>().history_bonus(node.depth) / 2;
            let (context, piece_to) =
                (self.context(node.ply - 1), self.stack[node.ply - 1].piece_to);
            self.histories.reward_quiet(slot, bonus);
            self.histories.reward_continuation::<B>(context, piece_to, bonus);
        }
    }

    /// A quiet move that raised its maker's evaluation is worth trying early elsewhere.
    #[inline(always)]
    fn judge_last_move(&mut self, board: &B, node: &Node) {
        if let Some(slot) = self.opposing_quiet_move(board, node.ply)
            && let (Some(before), Some(after)) =
                (self.stack[node.ply - 1].static_eval, node.static_eval)
        {
            self.histories.reward_quiet(slot, tuning::<B>().evaluation_bonus(-after - before));
        }
    }

    /// The move that led to `board`, if it was quiet and the other camp's.
    #[inline(always)]
    fn opposing_quiet_move(&self, board: &B, ply: usize) -> Option<ButterflyIndex> {
        // With three in, the player before the mover is also the one after the next.
        let was_ally = B::FOR_THREE
            && board.players().len() == 3
            && self.are_allies(board.turn(), board.player_after(board.next_player()));
        self.stack[ply - 1].quiet.filter(|_| !was_ally)
    }

    #[inline(always)]
    pub(super) fn context(&self, ply: usize) -> Context {
        let back = |plies: usize| {
            self.stack
                .get(ply.wrapping_sub(plies))
                .map_or(PieceTo::NULL_MOVE, |frame| frame.piece_to)
        };
        [back(1), back(2)]
    }
}

impl Window {
    /// What a search within this window has shown by returning `value`.
    #[inline(always)]
    pub(super) fn bound(self, value: i32) -> Bound {
        if value >= self.beta {
            Bound::Lower
        } else if value > self.alpha {
            Bound::Exact
        } else {
            Bound::Upper
        }
    }
}
