//! Trying the moves of a node: which to skip, and how deep to search the rest.

use vorchess_core::board::{Bits, RawMove};

use super::best_reply::Reply;
use super::exchange::gain;
use super::history::{ButterflyIndex, Context, Histories, PieceTo};
use super::node::Node;
use super::params::tuning;
use super::picker::{MovePicker, is_noisy};
use super::{Window, Worker, params};
use crate::eval::Evaluator;
use crate::score::{DECIDED, INFINITY, is_decided};
use crate::search_board::SearchBoard;
use crate::transposition::Bound;

/// Of the moves that failed before one succeeded, so many are held against their history.
const FAILURES_KEPT: usize = 24;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Noisy,
    Quiet,
    Portal,
}

/// A move about to be tried.
struct Candidate {
    mv: RawMove,
    class: Class,
    /// Its place among all the node's moves, and among those of its class, from 1.
    number: i32,
    number_in_class: i32,
    history: i32,
    /// It comes after the captures that win or hold.
    is_late: bool,
}

impl Candidate {
    /// `counts` holds how many of each class have come before.
    #[inline(always)]
    fn next<B: SearchBoard>(
        board: &B,
        mv: RawMove,
        counts: &mut [i32; 3],
        histories: &Histories,
        context: Context,
        picker: &MovePicker<B>,
    ) -> Candidate {
        let class = if is_noisy(board, mv) {
            Class::Noisy
        } else if B::PORTALS && mv.mover().is_none() {
            Class::Portal
        } else {
            Class::Quiet
        };
        counts[class as usize] += 1;
        Candidate {
            mv,
            class,
            is_late: class != Class::Noisy || picker.is_at_losing_captures(),
            number: counts.iter().sum(),
            number_in_class: counts[class as usize],
            history: match class {
                Class::Noisy => histories.noisy_score(board, mv),
                _ => histories.quiet_scores(board, context).of(board, mv),
            },
        }
    }
}

#[derive(PartialEq, Eq)]
enum Pruning {
    Search,
    OnlyIfCheck,
    Skip,
}

impl<B: SearchBoard, E: Evaluator<B>> Worker<'_, B, E> {
    /// The value of the node, and the move that raised alpha if one did.
    #[inline(always)]
    pub(super) fn try_moves(&mut self, board: &B, node: &Node) -> (i32, RawMove) {
        let (ply, mut window) = (node.ply, node.window);
        let (frame, context) = (self.stack[ply], self.context(ply));
        let tt_move = node.entry.map_or(RawMove::NONE, |entry| entry.best);
        let extension = match self.singular_extension(board, node) {
            Ok(extension) => extension,
            Err(cutoff) => return (cutoff, RawMove::NONE),
        };
        let mut picker =
            MovePicker::new(&self.moves, tt_move, frame.killer, context, node.must_bar);
        let (mut best_value, mut best_move) = (-INFINITY, RawMove::NONE);
        let (mut failures, mut searched, mut counts) = ([RawMove::NONE; FAILURES_KEPT], 0, [0; 3]);

        if B::FOR_THREE && node.reply != Reply::Free && frame.excluded == RawMove::NONE {
            best_value = self.value_of_pass(board, node);
            if best_value >= window.beta || self.stopped {
                return (best_value, RawMove::NONE);
            }
            window.alpha = window.alpha.max(best_value);
        }
        let (has_passed, free) = (best_value > -INFINITY, self.free_to_move(board, node.reply));
        if B::FOR_THREE && !free.any() && best_value > -DECIDED {
            picker.skip_quiets();
        }

        while let Some(mv) = picker.next(board, &mut self.moves, self.histories) {
            if mv == frame.excluded {
                continue;
            }
            let candidate =
                Candidate::next(board, mv, &mut counts, self.histories, context, &picker);
            let may_prune = self.techniques.futility && best_value > -DECIDED;
            if B::FOR_THREE && may_prune && candidate.class == Class::Quiet && !free.has(mv.from())
            {
                continue;
            }
            if may_prune && self.is_second_sideline(board, node, &candidate) {
                picker.skip_quiets();
                continue;
            }
            if may_prune && self.is_selfless(board, node, &candidate, &picker) {
                continue;
            }
            let pruning = if may_prune && node.depth <= params::PRUNING_DEPTH {
                pruning_of(board, node, window.alpha, &candidate, &mut picker)
            } else {
                Pruning::Search
            };
            if pruning == Pruning::Skip
                || (pruning == Pruning::OnlyIfCheck && !gives_check(board, mv))
            {
                continue;
            }

            let is_sideline = searched > 0 || has_passed;
            self.stack[ply].is_sideline = is_sideline;
            let next = self.play(board, mv, ply);
            let depth = node.depth - 1 + if mv == tt_move { extension } else { 0 };
            let is_forcing = self.stack[ply + 1].in_check || next.can_enter(board.turn());
            let depth = depth + self.forcing_extension(is_forcing, depth, ply);
            let reduction =
                is_sideline.then(|| self.reduction(board, is_forcing, node, &candidate));
            let value = self.search_move([board, &next], node, window, depth, reduction);
            if self.stopped {
                break;
            }

            best_value = best_value.max(value);
            if value > window.alpha {
                (window.alpha, best_move) = (value, mv);
                if node.window.is_pv() {
                    self.extend_line(ply, mv);
                }
                if value >= window.beta {
                    self.learn_from_cutoff(
                        board,
                        node,
                        mv,
                        &failures[..searched.min(FAILURES_KEPT)],
                    );
                    break;
                }
            }
            if let Some(slot) = failures.get_mut(searched) {
                *slot = mv;
            }
            searched += 1;
        }
        picker.finish(&mut self.moves);

        match best_value {
            _ if self.stopped => (0, RawMove::NONE),
            value if value > -INFINITY => (value, best_move),
            _ if frame.excluded != RawMove::NONE => (window.alpha, best_move),
            _ => (self.value_without_moves(board, ply), best_move),
        }
    }

    /// Of two opponents in a row only one may try more than their likeliest quiet move, which
    /// makes the pair cost about as much as one.
    #[inline(always)]
    fn is_second_sideline(&self, board: &B, node: &Node, candidate: &Candidate) -> bool {
        let last = &self.stack[node.ply - 1];
        B::FOR_THREE
            && node.reply == Reply::Free
            && board.players().len() == 3
            && board.next_player() == self.root.turn()
            && last.is_sideline
            && last.quiet.is_some()
            && candidate.class == Class::Quiet
            && candidate.number_in_class > 1
            && !board.is_racing(candidate.mv)
    }

    /// The opponents are searched as one camp, but neither would give up a piece for the other.
    #[inline(always)]
    fn is_selfless(
        &self,
        board: &B,
        node: &Node,
        candidate: &Candidate,
        picker: &MovePicker<B>,
    ) -> bool {
        B::FOR_THREE
            && board.players().len() == 3
            && board.turn() != self.root.turn()
            && !node.must_bar
            && candidate.is_late
            && !picker.loses_at_most(board, candidate.mv, params::SELFLESS_MARGIN)
    }

    /// A hash move far better than all others earns a ply or two. If even the others beat the window,
    /// the error is the value to cut off with.
    #[inline(always)]
    fn singular_extension(&mut self, board: &B, node: &Node) -> Result<i32, i32> {
        let Node { depth, ply, .. } = *node;
        let may_extend =
            (ply as i32) < 2 * self.root_depth && self.stack[ply].excluded == RawMove::NONE;
        let Some(entry) = node.entry.filter(|entry| {
            may_extend
                && depth >= tuning::<B>().singular_depth
                && entry.best != RawMove::NONE
                && entry.bound != Bound::Upper
                && entry.depth >= depth - 3
                && !is_decided(entry.value)
        }) else {
            return Ok(0);
        };
        let bar = entry.value - params::SINGULAR_MARGIN * depth;
        self.stack[ply].excluded = entry.best;
        let others =
            self.search(board, Window::above(bar - 1), (depth - 1) / 2, ply, node.is_cut_node);
        self.stack[ply].excluded = RawMove::NONE;
        match others < bar {
            true => Ok(1 + i32::from(
                !node.window.is_pv()
                    && others < bar - params::DOUBLE_EXTENSION_MARGIN
                    && (ply as i32) < self.root_depth,
            )),
            false if bar >= node.window.beta && !node.window.is_pv() => Err(bar),
            false => Ok(-i32::from(entry.value >= node.window.beta) - i32::from(node.is_cut_node)),
        }
    }

    /// Checks and threats to enter leave few answers, so near the horizon they are worth a ply.
    #[inline(always)]
    fn forcing_extension(&self, is_forcing: bool, depth: i32, ply: usize) -> i32 {
        let is_near = depth < params::FORCING_DEPTH && ply as i32 + 1 < 2 * self.root_depth;
        i32::from(is_forcing && is_near)
    }

    #[inline(always)]
    fn reduction(&self, board: &B, is_forcing: bool, node: &Node, candidate: &Candidate) -> i32 {
        if !self.techniques.reductions || node.depth < 2 || !candidate.is_late {
            return 0;
        }
        let tt_move_is_noisy = node
            .entry
            .is_some_and(|entry| entry.best != RawMove::NONE && is_noisy(board, entry.best));
        let refutations = self.stack[node.ply + 1].cutoffs;
        tuning::<B>().late_move_reduction(node.depth, candidate.number)
            - candidate.history / tuning::<B>().history_per_ply
            + i32::from(tt_move_is_noisy)
            + i32::from(node.is_cut_node)
            + i32::from(tuning::<B>().many_refutations.is_some_and(|many| refutations >= many))
            + i32::from(!node.improving && node.static_eval.is_some())
            - i32::from(node.window.is_pv())
            - i32::from(is_forcing || board.is_racing(candidate.mv))
            - i32::from(candidate.mv == self.stack[node.ply].killer)
    }

    /// Any move but the first, which has no `reduction`, must beat alpha in cheaper searches first.
    #[inline(always)]
    fn search_move(
        &mut self,
        boards: [&B; 2],
        node: &Node,
        window: Window,
        depth: i32,
        reduction: Option<i32>,
    ) -> i32 {
        let ply = node.ply + 1;
        let flips = !B::FOR_THREE || !self.are_allies(boards[0].turn(), boards[1].turn());
        let child_is_cut_node = !node.window.is_pv() && node.is_cut_node != flips;
        if let Some(reduction) = reduction {
            let (scout, reduced) =
                (Window::above(window.alpha), (depth - reduction).clamp(depth.min(1), depth));
            let mut value = self.search_child(boards, scout, reduced, ply, flips);
            if value > window.alpha && reduced < depth {
                let depth = tuning::<B>().research_depth(depth, reduced, value - window.alpha);
                value = self.search_child(boards, scout, depth, ply, node.is_cut_node != flips);
            }
            if value <= window.alpha || !node.window.is_pv() {
                return value;
            }
        }
        self.search_child(boards, window, depth, ply, child_is_cut_node)
    }

    pub(super) fn extend_line(&mut self, ply: usize, mv: RawMove) {
        let (ours, deeper) = self.lines.split_at_mut(ply + 1);
        ours[ply].clear();
        ours[ply].push(mv);
        ours[ply].extend_from_slice(&deeper[0]);
    }

    #[inline(always)]
    fn learn_from_cutoff(&mut self, board: &B, node: &Node, winner: RawMove, failures: &[RawMove]) {
        let (bonus, context) = (tuning::<B>().history_bonus(node.depth), self.context(node.ply));
        self.stack[node.ply].cutoffs += 1;
        let won_quietly = !is_noisy(board, winner);
        if won_quietly {
            self.stack[node.ply].killer = winner;
        }
        for (mv, bonus) in failures.iter().map(|&mv| (mv, -bonus)).chain([(winner, bonus)]) {
            if is_noisy(board, mv) {
                self.histories.reward_noisy(board, mv, bonus);
            } else if won_quietly {
                self.histories.reward_quiet(ButterflyIndex::of(board, mv), bonus);
                self.histories.reward_continuation::<B>(context, PieceTo::of(board, mv), bonus);
            }
        }
    }
}

/// Whether a move near the horizon is worth searching, and whether the rest of its class is.
#[inline(always)]
fn pruning_of<B: SearchBoard>(
    board: &B,
    node: &Node,
    alpha: i32,
    candidate: &Candidate,
    picker: &mut MovePicker<B>,
) -> Pruning {
    let Candidate { mv, number, number_in_class, .. } = *candidate;
    let reduced = (node.depth - tuning::<B>().late_move_reduction(node.depth, number)).max(0);
    let is_futile =
        node.static_eval.is_some_and(|eval| eval + tuning::<B>().futility_margin(reduced) <= alpha);
    let is_surplus =
        is_futile || number_in_class > tuning::<B>().late_move_count(node.depth, node.improving);
    let is_futile_capture = || {
        let hope = tuning::<B>().hope_of_capture(gain(board, mv), reduced);
        mv.promotion().is_none()
            && node.static_eval.zip(hope).is_some_and(|(eval, hope)| eval + hope <= alpha)
    };
    let [quiet_margin, noisy_margin] = tuning::<B>().exchange_margins;
    let margin = match candidate.class {
        Class::Noisy if is_futile_capture() => return Pruning::OnlyIfCheck,
        Class::Noisy if !candidate.is_late => return Pruning::Search,
        Class::Noisy => noisy_margin * node.depth,
        Class::Quiet if board.is_racing(mv) => return Pruning::Search,
        // Checks are ordered early, so they are through before the rest is given up.
        Class::Quiet if is_surplus && !gives_check(board, mv) => {
            picker.skip_quiets();
            return Pruning::Skip;
        }
        Class::Quiet if candidate.history < params::hopeless_history(node.depth) => {
            return Pruning::OnlyIfCheck;
        }
        Class::Quiet => quiet_margin * reduced,
        Class::Portal if !is_futile && number_in_class <= params::late_portal_count(node.depth) => {
            return Pruning::Search;
        }
        Class::Portal if node.depth >= params::PORTAL_CHECK_DEPTH => return Pruning::OnlyIfCheck,
        Class::Portal => {
            picker.skip_portals();
            return Pruning::Skip;
        }
    };
    if picker.loses_at_most(board, mv, margin) { Pruning::Search } else { Pruning::Skip }
}

#[inline(never)]
fn gives_check<B: SearchBoard>(board: &B, mv: RawMove) -> bool {
    let mut next = *board;
    next.play(mv);
    next.in_check()
}
