//! Hands out a node's moves, the likeliest first, generating each kind only when its turn comes.

use std::cmp::Reverse;

use vorchess_core::Role;
use vorchess_core::board::{Bits, RawMove, Stage, for_each_move, with_cpu_features};

use super::exchange::{gain, wins_at_least};
use super::history::{Context, Memory};
use crate::arena::Arena;

const KILLER_SCORE: i32 = 1 << 20;
const CHECK_BONUS: i32 = 10_000;
const RACING_BONUS: i32 = 6_000;
const BARRING_BONUS: i32 = 1 << 18;

/// A score above a move, with room between for a place, so that finding the best needs no branch.
#[derive(Clone, Copy)]
pub(super) struct Scored(i64);

impl Scored {
    #[inline(always)]
    fn new(mv: RawMove, score: i32) -> Scored {
        Scored(i64::from(score) << 32 | i64::from(mv.to_bits()))
    }

    #[inline(always)]
    fn mv(self) -> RawMove {
        RawMove::from_bits(self.0 as u32)
    }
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
            if self.phase == Phase::Noisy && best.mv() != self.stored && !is_sound(board, best.mv())
            {
                stack[self.losing_end] = best;
                self.losing_end += 1;
            } else if best.mv() != self.stored {
                return Some(best.mv());
            }
        }
    }

    #[inline(always)]
    fn take_best(&mut self, stack: &mut [Scored]) -> Option<Scored> {
        let rest = stack.get_mut(self.next..)?;
        let first = *rest.first()?;
        let placed =
            rest.iter().zip(0..).map(|(scored, place): (_, i64)| scored.0 | place << RawMove::BITS);
        let place = placed.fold(i64::MIN, i64::max) as u32 >> RawMove::BITS;
        let best = std::mem::replace(&mut rest[place as usize], first);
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

    #[inline(always)]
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
                let push = |mv| stack.push(Scored::new(mv, 0));
                if B::PORTALS && stage == Stage::Portal {
                    for_each_move(board, Stage::Portal, push);
                } else {
                    for_each_move(board, Stage::Quiet, push);
                }
                let (history, checks) =
                    (memory.quiet_scores(board, self.context), checking_spaces(board));
                for scored in &mut stack[start..] {
                    let mv = scored.mv();
                    let gives_check =
                        checks[board.role_at(mv.from()).map_or(6, Role::index)].has(mv.to());
                    let promise = self.promise(board, mv) + CHECK_BONUS * i32::from(gives_check);
                    *scored = Scored::new(mv, history.of(board, mv) + promise);
                }
            },
        );
    }

    /// What is known about a quiet move before any history.
    #[inline(always)]
    fn promise<B: Arena>(&self, board: &B, mv: RawMove) -> i32 {
        KILLER_SCORE * (i32::from(mv == self.killer) - i32::from(board.throws_away(mv)))
            + BARRING_BONUS * i32::from(self.must_bar && bars(board, mv))
            + RACING_BONUS * i32::from(board.is_racing(mv))
    }
}

/// For each role and then the portal, roughly where it would check the next player.
#[inline(always)]
fn checking_spaces<B: Arena>(board: &B) -> [B::Set; 7] {
    let none = B::Set::EMPTY;
    let king = board.army(board.next_player()) & board.role(Role::King) & B::OPEN_GROUND;
    if !king.any() {
        return [none; 7];
    }
    let knight = board.reach(Role::Knight, king.first(), none) & B::OPEN_GROUND;
    let bishop = board.reach(Role::Bishop, king.first(), board.occupied()) & B::OPEN_GROUND;
    let rook = board.reach(Role::Rook, king.first(), board.occupied()) & B::OPEN_GROUND;

    [none, knight, bishop, rook, bishop | rook, none, none]
}

#[inline(always)]
pub(super) fn bars<B: Arena>(board: &B, mv: RawMove) -> bool {
    board.role_at(mv.from()).is_some_and(|role| B::barring_spaces(role).has(mv.to()))
}

#[inline(always)]
fn is_sound<B: Arena>(board: &B, mv: RawMove) -> bool {
    mv.promotion().is_none_or(|role| role == Role::Queen) && wins_at_least(board, mv, -20)
}

#[inline(always)]
fn push_noisy<B: Arena>(board: &B, stack: &mut Vec<Scored>, memory: &Memory) {
    with_cpu_features(
        #[inline(always)]
        || {
            let start = stack.len();
            for_each_move(board, Stage::Noisy, |mv| stack.push(Scored::new(mv, 0)));
            for scored in &mut stack[start..] {
                let mv = scored.mv();
                let attacker = board.role_at(mv.from()).map_or(0, |role| role as i32);
                *scored = Scored::new(
                    mv,
                    16 * gain(board, mv) - 100 * attacker + memory.noisy_score(board, mv) / 2,
                );
            }
        },
    );
}

/// Whether `mv` captures or promotes. En passant passes for quiet, which only orders it worse.
#[inline(always)]
pub(super) fn is_noisy<B: Arena>(board: &B, mv: RawMove) -> bool {
    board.role_at(mv.to()).is_some() || mv.promotion().is_some()
}

/// The key is `dyn` so that all boards share one copy of the sort, which keeps the wasm module small.
pub(super) fn sort_best_first<T>(items: &mut [T], worth: &dyn Fn(&T) -> i32) {
    items.sort_by_key(|item| Reverse(worth(item)));
}
