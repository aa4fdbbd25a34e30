//! Hands out a node's moves, the likeliest first, generating each kind only when its turn comes.

use vorchess_core::Role;
use vorchess_core::board::{Bits, RawMove, Stage, for_each_move, with_cpu_features};

use super::exchange::{gain, wins_at_least};
use super::history::{Context, Memory};
use crate::arena::Arena;

const KILLER_SCORE: i32 = 1 << 20;
const RACING_BONUS: i32 = 6_000;
const BARRING_BONUS: i32 = 1 << 18;

#[derive(Clone, Copy)]
pub(super) struct Scored {
    mv: RawMove,
    score: i32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Stored,
    Noisy,
    Quiet,
    Portal,
    /// The captures that lose material.
    Losing,
}

/// Its moves lie on the worker's stack from `base` up, the losing captures set aside at the bottom.
pub(super) struct Picker {
    phase: Phase,
    stored: RawMove,
    stored_is_due: bool,
    killer: RawMove,
    context: Context,
    must_bar: bool,
    wants_quiets: bool,
    wants_portals: bool,
    base: usize,
    losing_end: usize,
    next: usize,
}

impl Picker {
    pub(super) fn new(
        stack: &[Scored],
        stored: RawMove,
        killer: RawMove,
        context: Context,
        must_bar: bool,
    ) -> Picker {
        let base = stack.len();
        Picker {
            phase: Phase::Stored,
            stored,
            stored_is_due: stored != RawMove::NONE,
            killer,
            context,
            must_bar,
            wants_quiets: true,
            wants_portals: true,
            base,
            losing_end: base,
            next: base,
        }
    }

    pub(super) fn skip_quiets(&mut self) {
        self.wants_quiets = false;
    }

    pub(super) fn skip_portals(&mut self) {
        self.wants_portals = false;
    }

    /// Whether the move last handed out is a capture that loses material.
    pub(super) fn is_at_losing_captures(&self) -> bool {
        self.phase == Phase::Losing
    }

    pub(super) fn finish(self, stack: &mut Vec<Scored>) {
        stack.truncate(self.base);
    }

    #[inline(always)]
    pub(super) fn next<B: Arena>(
        &mut self,
        board: &B,
        stack: &mut Vec<Scored>,
        memory: &Memory,
    ) -> Option<RawMove> {
        // The table checks all 64 bits of the key, so the stored move is this position's own.
        if std::mem::take(&mut self.stored_is_due) {
            return Some(self.stored);
        }
        loop {
            let is_wanted = match self.phase {
                Phase::Quiet => self.wants_quiets,
                Phase::Portal => self.wants_portals,
                _ => true,
            };
            let Some(best) = is_wanted.then(|| self.take_best(stack)).flatten() else {
                self.begin_next_phase(board, stack, memory)?;
                continue;
            };
            if self.phase == Phase::Noisy && best.mv != self.stored && !is_sound(board, best.mv) {
                stack[self.losing_end] = best;
                self.losing_end += 1;
            } else if best.mv != self.stored {
                return Some(best.mv);
            }
        }
    }

    #[inline(always)]
    fn take_best(&mut self, stack: &mut [Scored]) -> Option<Scored> {
        let rest = stack.get_mut(self.next..)?;
        let (mut place, mut best) = (0, *rest.first()?);
        for (other, &scored) in rest.iter().enumerate().skip(1) {
            if scored.score > best.score {
                (place, best) = (other, scored);
            }
        }
        rest[place] = rest[0];
        self.next += 1;
        Some(best)
    }

    #[inline(always)]
    fn begin_next_phase<B: Arena>(
        &mut self,
        board: &B,
        stack: &mut Vec<Scored>,
        memory: &Memory,
    ) -> Option<()> {
        self.phase = match self.phase {
            Phase::Stored => Phase::Noisy,
            Phase::Noisy if self.wants_quiets => Phase::Quiet,
            Phase::Noisy | Phase::Quiet if B::PORTALS && self.wants_portals => Phase::Portal,
            Phase::Losing => return None,
            _ => Phase::Losing,
        };
        stack.truncate(self.losing_end);
        self.next = if self.phase == Phase::Losing { self.base } else { self.losing_end };
        match self.phase {
            Phase::Noisy => push_noisy(board, stack, memory),
            Phase::Quiet => self.push_quiet(board, Stage::Quiet, stack, memory),
            Phase::Portal => self.push_quiet(board, Stage::Portal, stack, memory),
            Phase::Stored | Phase::Losing => {}
        }
        Some(())
    }

    #[inline(never)]
    fn push_quiet<B: Arena>(
        &self,
        board: &B,
        stage: Stage,
        stack: &mut Vec<Scored>,
        memory: &Memory,
    ) {
        with_cpu_features(
            #[inline(always)]
            || {
                let start = stack.len();
                let push = |mv| stack.push(Scored { mv, score: 0 });
                if B::PORTALS && stage == Stage::Portal {
                    for_each_move(board, Stage::Portal, push);
                } else {
                    for_each_move(board, Stage::Quiet, push);
                }
                for Scored { mv, score } in &mut stack[start..] {
                    *score =
                        memory.quiet_score(board, *mv, self.context) + self.promise(board, *mv);
                }
            },
        );
    }

    /// What is known about a quiet move before any history.
    #[inline(always)]
    fn promise<B: Arena>(&self, board: &B, mv: RawMove) -> i32 {
        if mv == self.killer {
            KILLER_SCORE
        } else if board.throws_away(mv) {
            -KILLER_SCORE
        } else if self.must_bar && bars(board, mv) {
            BARRING_BONUS
        } else {
            RACING_BONUS * i32::from(board.is_racing(mv))
        }
    }
}

#[inline(always)]
pub(super) fn bars<B: Arena>(board: &B, mv: RawMove) -> bool {
    board.role_at(mv.from()).is_some_and(|role| B::barring_spaces(role).has(mv.to()))
}

#[inline(always)]
fn is_sound<B: Arena>(board: &B, mv: RawMove) -> bool {
    mv.promotion().is_none_or(|role| role == Role::Queen) && wins_at_least(board, mv, -20)
}

#[inline(never)]
fn push_noisy<B: Arena>(board: &B, stack: &mut Vec<Scored>, memory: &Memory) {
    with_cpu_features(
        #[inline(always)]
        || {
            let start = stack.len();
            for_each_move(board, Stage::Noisy, |mv| stack.push(Scored { mv, score: 0 }));
            for Scored { mv, score } in &mut stack[start..] {
                let attacker = board.role_at(mv.from()).map_or(0, |role| role as i32);
                *score =
                    16 * gain(board, *mv) - 100 * attacker + memory.noisy_score(board, *mv) / 2;
            }
        },
    );
}

/// Whether `mv` captures or promotes. En passant passes for quiet, which only orders it worse.
#[inline(always)]
pub(super) fn is_noisy<B: Arena>(board: &B, mv: RawMove) -> bool {
    board.role_at(mv.to()).is_some() || mv.promotion().is_some()
}
