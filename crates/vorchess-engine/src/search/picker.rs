//! Hands out a node's moves, the likeliest first, generating each kind only when its turn comes.

use std::cmp::Reverse;

use vorchess_core::Role;
use vorchess_core::board::{Bits, RawMove, Stage, is_quiet_move, with_cpu_features};

use super::exchange::{gain, wins_at_least};
use super::history::{Context, Histories};
use super::lists::{List, Lists};
use super::threat_map::ThreatMap;
use crate::search_board::SearchBoard;

/// Among the moves of the portal.
const KILLER_BONUS: i32 = 1 << 17;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Stored,
    Noisy,
    /// The quiet move that last cut off at this ply, tried before the others are generated.
    Killer,
    Quiet,
    Portal,
    /// The captures that lose material.
    Losing,
}

pub(super) struct MovePicker<B: SearchBoard> {
    phase: Phase,
    tt_move: RawMove,
    stored_is_due: bool,
    killer: RawMove,
    context: Context,
    must_bar: bool,
    wants_quiets: bool,
    wants_portals: bool,
    /// The height of the lists below this node's.
    base: usize,
    current: List,
    /// The list of captures, of which only those that lose are left.
    losing: List,
    /// What the opponents attack, or everywhere until that is known.
    guarded: B::Set,
}

impl<B: SearchBoard> MovePicker<B> {
    #[inline(always)]
    pub(super) fn new(
        lists: &Lists,
        tt_move: RawMove,
        killer: RawMove,
        context: Context,
        must_bar: bool,
    ) -> Self {
        MovePicker {
            phase: Phase::Stored,
            tt_move,
            stored_is_due: tt_move != RawMove::NONE,
            killer,
            context,
            must_bar,
            wants_quiets: true,
            wants_portals: true,
            base: lists.height(),
            current: List::default(),
            losing: List::default(),
            guarded: B::Set::FULL,
        }
    }

    #[inline(always)]
    pub(super) fn skip_quiets(&mut self) {
        self.wants_quiets = false;
        if self.phase == Phase::Quiet {
            self.current.left = 0;
        }
    }

    #[inline(always)]
    pub(super) fn skip_portals(&mut self) {
        self.wants_portals = false;
        if B::PORTALS && self.phase == Phase::Portal {
            self.current.left = 0;
        }
    }

    /// Whether the move last handed out is a capture that loses material.
    #[inline(always)]
    pub(super) fn is_at_losing_captures(&self) -> bool {
        self.phase == Phase::Losing
    }

    /// Whether the move last handed out gives up `margin` at most.
    #[inline(always)]
    pub(super) fn loses_at_most(&self, board: &B, mv: RawMove, margin: i32) -> bool {
        !self.guarded.has(mv.to()) || wins_at_least(board, mv, -margin)
    }

    #[inline(always)]
    pub(super) fn finish(self, lists: &mut Lists) {
        lists.shrink_to(self.base);
    }

    #[inline(always)]
    pub(super) fn next(
        &mut self,
        board: &B,
        lists: &mut Lists,
        histories: &Histories,
    ) -> Option<RawMove> {
        // The table checks all 64 bits of the key, so the stored move is this position's own.
        if std::mem::take(&mut self.stored_is_due) {
            return Some(self.tt_move);
        }
        loop {
            match lists.take_best(&mut self.current) {
                None if self.phase == Phase::Noisy
                    && self.wants_quiets
                    && self.has_killer(board) =>
                {
                    self.phase = Phase::Killer;
                    return Some(self.killer);
                }
                None => self.begin_next_phase(board, lists, histories)?,
                Some((mv, _))
                    if mv == self.tt_move || (mv == self.killer && self.phase == Phase::Quiet) => {}
                Some((mv, key)) if self.phase == Phase::Noisy && !is_sound(board, mv) => {
                    lists.set_aside(&mut self.losing, key);
                }
                Some((mv, _)) => return Some(mv),
            }
        }
    }

    #[inline(always)]
    fn has_killer(&self, board: &B) -> bool {
        let killer = self.killer;
        killer != RawMove::NONE
            && killer != self.tt_move
            && with_cpu_features(
                #[inline(always)]
                move || is_quiet_move(board, killer),
            )
    }

    #[inline(always)]
    fn begin_next_phase(
        &mut self,
        board: &B,
        lists: &mut Lists,
        histories: &Histories,
    ) -> Option<()> {
        (self.phase, self.current) = match self.phase {
            Phase::Stored => {
                let all = list_noisy(board, lists, histories);
                self.losing = all.aside();
                (Phase::Noisy, all)
            }
            Phase::Noisy | Phase::Killer if self.wants_quiets => {
                let quiet;
                (quiet, self.guarded) = self.list_quiet(board, lists, histories);
                (Phase::Quiet, quiet)
            }
            Phase::Noisy | Phase::Killer | Phase::Quiet if B::PORTALS && self.wants_portals => {
                (Phase::Portal, self.list_portal(board, lists, histories))
            }
            Phase::Losing => return None,
            _ => {
                self.guarded = B::Set::FULL;
                (Phase::Losing, self.losing)
            }
        };
        Some(())
    }

    /// Also returns what the opponents attack.
    #[inline(always)]
    fn list_quiet(&self, board: &B, lists: &mut Lists, histories: &Histories) -> (List, B::Set) {
        let (context, must_bar) = (self.context, self.must_bar);
        with_cpu_features(
            #[inline(always)]
            move || {
                let (threat_map, history) =
                    (ThreatMap::of(board, must_bar), histories.quiet_scores(board, context));
                let score = |mv| history.of(board, mv) + threat_map.promise(mv);
                (lists.add(board, Stage::Quiet, score), threat_map.guarded)
            },
        )
    }

    #[inline(always)]
    fn list_portal(&self, board: &B, lists: &mut Lists, histories: &Histories) -> List {
        let (history, killer) = (histories.quiet_scores(board, self.context), self.killer);
        let score = |mv| history.of(board, mv) + KILLER_BONUS * i32::from(mv == killer);
        with_cpu_features(
            #[inline(always)]
            || lists.add(board, Stage::Portal, score),
        )
    }
}

#[inline(always)]
fn is_sound<B: SearchBoard>(board: &B, mv: RawMove) -> bool {
    mv.promotion().is_none_or(|role| role == Role::Queen) && wins_at_least(board, mv, -20)
}

#[inline(always)]
fn list_noisy<B: SearchBoard>(board: &B, lists: &mut Lists, histories: &Histories) -> List {
    let score = |mv: RawMove| {
        16 * gain(board, mv) - 100 * mv.mover_index() as i32 + histories.noisy_score(board, mv) / 2
    };
    with_cpu_features(
        #[inline(always)]
        || lists.add(board, Stage::Noisy, score),
    )
}

/// Whether `mv` captures or promotes. En passant passes for quiet, which only orders it worse.
#[inline(always)]
pub(super) fn is_noisy<B: SearchBoard>(board: &B, mv: RawMove) -> bool {
    board.role_at(mv.to()).is_some() | mv.promotion().is_some()
}

/// The key is `dyn` so that all boards share one copy of the sort, which keeps the wasm module small.
pub(super) fn sort_best_first<T>(items: &mut [T], worth: &dyn Fn(&T) -> i32) {
    items.sort_by_key(|item| Reverse(worth(item)));
}
