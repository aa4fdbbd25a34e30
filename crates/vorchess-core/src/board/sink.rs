//! Generators hand over whole sets of targets. That merges a piece's several routes to one space,
//! and lets moves be counted without being listed.

use super::{Bits, Board, RawMove};
use crate::Role;

/// A share of the legal moves. The last three are disjoint and together make up the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Every move.
    All,
    /// Captures, promotions, and the king's step into the Vortex.
    Noisy,
    /// The other moves of pieces.
    Quiet,
    /// The moves of the portal.
    Portal,
}

impl Stage {
    #[inline(always)]
    pub(super) fn includes(self, part: Stage) -> bool {
        self == Stage::All || self == part
    }

    /// `set` if this stage includes `part`, else nothing.
    #[inline(always)]
    pub(super) fn keep<Set: Bits>(self, part: Stage, set: Set) -> Set {
        if self.includes(part) { set } else { Set::EMPTY }
    }
}

/// Named by the trait that seals `Board`.
pub trait Sink<Set> {
    /// Without a `mover`, the moves of a portal.
    fn moves(&mut self, mover: Option<Role>, from: u8, targets: Set);

    /// Moves of several pawns, each from the `origin` of its target.
    fn pawn_moves(&mut self, targets: Set, origin: impl Fn(u8) -> u8);

    /// Four moves for each target.
    fn promotions(&mut self, from: u8, targets: Set);
}

struct Counter(u32);

impl<Set: Bits> Sink<Set> for Counter {
    #[inline(always)]
    fn moves(&mut self, _: Option<Role>, _: u8, targets: Set) {
        self.0 += targets.count();
    }

    #[inline(always)]
    fn pawn_moves(&mut self, targets: Set, _: impl Fn(u8) -> u8) {
        self.0 += targets.count();
    }

    #[inline(always)]
    fn promotions(&mut self, _: u8, targets: Set) {
        self.0 += targets.count() * Role::PROMOTIONS.len() as u32;
    }
}

pub(super) struct Visitor<F>(pub(super) F);

impl<Set: Bits, F: FnMut(RawMove)> Sink<Set> for Visitor<F> {
    #[inline(always)]
    fn moves(&mut self, mover: Option<Role>, from: u8, targets: Set) {
        for to in targets.ones() {
            (self.0)(RawMove::new(mover, from, to, None));
        }
    }

    #[inline(always)]
    fn pawn_moves(&mut self, targets: Set, origin: impl Fn(u8) -> u8) {
        for to in targets.ones() {
            (self.0)(RawMove::new(Some(Role::Pawn), origin(to), to, None));
        }
    }

    #[inline(always)]
    fn promotions(&mut self, from: u8, targets: Set) {
        for to in targets.ones() {
            for role in Role::PROMOTIONS {
                (self.0)(RawMove::new(Some(Role::Pawn), from, to, Some(role)));
            }
        }
    }
}

/// Visits the moves that end on one of `listed`, and only counts the rest.
struct Splitter<Set, F> {
    listed: Set,
    visitor: Visitor<F>,
    counter: Counter,
}

impl<Set: Bits, F: FnMut(RawMove)> Sink<Set> for Splitter<Set, F> {
    #[inline(always)]
    fn moves(&mut self, mover: Option<Role>, from: u8, targets: Set) {
        self.counter.moves(mover, from, targets & !self.listed);
        self.visitor.moves(mover, from, targets & self.listed);
    }

    #[inline(always)]
    fn pawn_moves(&mut self, targets: Set, origin: impl Fn(u8) -> u8) {
        self.counter.pawn_moves(targets & !self.listed, &origin);
        self.visitor.pawn_moves(targets & self.listed, origin);
    }

    #[inline(always)]
    fn promotions(&mut self, from: u8, targets: Set) {
        self.counter.promotions(from, targets & !self.listed);
        self.visitor.promotions(from, targets & self.listed);
    }
}

/// Calls `visit` with each legal move that ends on one of `targets`, and counts the other moves.
#[inline(always)]
pub fn split_moves<B: Board>(board: &B, targets: B::Set, visit: impl FnMut(RawMove)) -> u32 {
    let mut splitter = Splitter { listed: targets, visitor: Visitor(visit), counter: Counter(0) };
    board.generate(Stage::All, B::Set::FULL, B::Set::FULL, &mut splitter);
    splitter.counter.0
}

#[inline(always)]
pub(crate) fn count_moves<B: Board>(board: &B) -> u32 {
    let mut counter = Counter(0);
    board.generate(Stage::All, B::Set::FULL, B::Set::FULL, &mut counter);
    counter.0
}

/// Whether `mv`, which another position had among those of [`Stage::Quiet`], is one here too.
#[inline(always)]
pub fn is_quiet_move<B: Board>(board: &B, mv: RawMove) -> bool {
    let mut counter = Counter(0);
    if board.role_at(mv.from()) == mv.mover() {
        board.generate(Stage::Quiet, B::Set::bit(mv.from()), B::Set::bit(mv.to()), &mut counter);
    }
    counter.0 > 0
}

/// Calls `visit` with each legal move of `stage`.
#[inline(always)]
pub fn for_each_move<B: Board>(board: &B, stage: Stage, visit: impl FnMut(RawMove)) {
    for_each_move_within(board, stage, B::Set::FULL, visit);
}

/// Calls `visit` with each legal move of `stage` that ends on one of `targets`.
#[inline(always)]
pub fn for_each_move_within<B: Board>(
    board: &B,
    stage: Stage,
    targets: B::Set,
    visit: impl FnMut(RawMove),
) {
    board.generate(stage, B::Set::FULL, targets, &mut Visitor(visit));
}
