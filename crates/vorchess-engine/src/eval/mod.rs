//! The evaluation: a weighted sum of terms for each player, blended from opening to ending, and
//! corrected by a network.
//!
//! `grid` and `round` only say which terms apply. The same survey that adds up weights here lists
//! features for the tuner, so the two cannot disagree.

pub(crate) mod grid;
pub(crate) mod nnue;
pub(crate) mod round;
pub(crate) mod terms;
mod three;
pub(crate) mod weights;

use vorchess_core::board::{Bits, Board, with_cpu_features};
use vorchess_core::{Player, Role};

use self::nnue::Accumulator;
use self::nnue::format::Network;
use self::terms::{Mobility, Term};
pub(crate) use self::three::Trading;
use self::three::Viewpoint;
pub use self::weights::Weights;
use crate::search_board::SearchBoard;

/// The phase of a board with every piece on it; 0 is that of kings and pawns.
pub(crate) const OPENING: i32 = 24;
const LARGEST_VALUE: i32 = 20_000;
const MEMOS: usize = 4_096;

/// All that the search asks of an evaluation. Another kind implements this and is made in
/// `Worker::new`.
pub(crate) trait Evaluator<B> {
    /// The value of `board` in centipawns for the camp of the player to move.
    fn evaluate(&mut self, board: &B) -> i32;

    /// Differs between two searches whose values for one position may differ.
    fn salt(&self) -> u64;
}

/// Receives the terms of a survey.
pub(crate) trait Tally {
    /// Entry `index` of `term` applies `count` times to `player`.
    fn add(&mut self, player: Player, term: Term, index: usize, count: i32);

    /// Both terms for an officer who reaches so many safe `spaces`.
    #[inline(always)]
    fn mobility(&mut self, player: Player, terms: Mobility, officer: usize, spaces: u32) {
        for (term, index, count) in terms.entries(officer, spaces) {
            self.add(player, term, index, count);
        }
    }

    /// Takes the terms of `survey`, which are the same whenever `key` is.
    #[inline(always)]
    fn remembered(&mut self, _key: u64, survey: impl FnOnce(&mut Self)) {
        survey(self);
    }
}

/// A tally for one player.
pub(crate) struct Account<'a, T>(pub(crate) &'a mut T, pub(crate) Player);

impl<T: Tally> Account<'_, T> {
    #[inline(always)]
    fn pick(&mut self, term: Term, index: impl Into<usize>) {
        self.0.add(self.1, term, index.into(), 1);
    }

    #[inline(always)]
    fn add(&mut self, term: Term, index: impl Into<usize>, count: i32) {
        self.0.add(self.1, term, index.into(), count);
    }

    #[inline(always)]
    fn each(&mut self, term: Term, index: impl Into<usize>, set: impl Bits) {
        self.add(term, index, set.count() as i32);
    }

    #[inline(always)]
    fn mobility(&mut self, terms: Mobility, officer: usize, spaces: impl Bits) {
        self.0.mobility(self.1, terms, officer, spaces.count());
    }

    /// The [`terms::THREATS`] to the enemies that pawns, minor pieces and rooks attack.
    #[inline(always)]
    fn threats<B: Board>(&mut self, term: Term, board: &B, to_move: bool, attacked: [B::Set; 3]) {
        let [by_pawn, by_minor, by_rook] = attacked;
        let (pawns, queens) = (board.role(Role::Pawn), board.role(Role::Queen));
        let minors = board.role(Role::Knight) | board.role(Role::Bishop);
        let majors = board.role(Role::Rook) | queens;
        let first = usize::from(to_move) * terms::THREATS / 2;
        self.each(term, first, by_pawn & minors);
        self.each(term, first + 1, by_pawn & majors);
        self.each(term, first + 2, by_minor & pawns);
        self.each(term, first + 3, by_minor & minors);
        self.each(term, first + 4, by_minor & majors);
        self.each(term, first + 5, by_rook & pawns);
        self.each(term, first + 6, by_rook & minors);
        self.each(term, first + 7, by_rook & queens);
    }
}

/// Opening and ending weights are added as one number, the ending's in the upper half.
struct Sums<'a> {
    weights: &'a Weights,
    totals: [i32; 3],
    /// A power of two of them.
    memos: &'a mut [Memo],
}

/// What a part of an earlier survey added up to.
#[derive(Clone, Copy, Default)]
struct Memo {
    check: u32,
    totals: [i32; 3],
}

impl Tally for Sums<'_> {
    #[inline(always)]
    fn add(&mut self, player: Player, term: Term, index: usize, count: i32) {
        self.totals[player.index()] += self.weights.packed(term.slot(index)) * count;
    }

    #[inline(always)]
    fn mobility(&mut self, player: Player, _: Mobility, officer: usize, spaces: u32) {
        self.totals[player.index()] += self.weights.mobility(officer, spaces);
    }

    #[inline(always)]
    fn remembered(&mut self, key: u64, survey: impl FnOnce(&mut Self)) {
        let (place, check) = ((key >> 32) as usize & (self.memos.len() - 1), key as u32 | 1);
        let before = std::mem::take(&mut self.totals);
        if self.memos[place].check != check {
            survey(self);
            self.memos[place] = Memo { check, totals: self.totals };
        }
        let part = self.memos[place].totals;
        self.totals = [before[0] + part[0], before[1] + part[1], before[2] + part[2]];
    }
}

#[inline(always)]
pub(crate) fn phase<B: SearchBoard>(board: &B) -> i32 {
    let living = board.army(board.turn()) | board.enemies(board.turn());
    let count = |set: B::Set| (set & living).count() as i32;
    let minors = count(board.role(Role::Knight) | board.role(Role::Bishop));
    let units = minors + 2 * count(board.role(Role::Rook)) + 4 * count(board.role(Role::Queen));
    if board.players().len() == 3 { units * 2 / 3 } else { units }.min(OPENING)
}

/// What each player's own terms add up to.
#[inline(always)]
fn sums_of_terms<B: SearchBoard>(
    board: &B,
    phase: i32,
    weights: &Weights,
    memos: &mut [Memo],
) -> [i32; 3] {
    let mut sums = Sums { weights, totals: [0; 3], memos };
    board.survey(&mut sums);
    let blend = |packed| {
        let [opening, ending] = weights::unpack(packed);
        (opening * phase + ending * (OPENING - phase)) / OPENING
    };
    [blend(sums.totals[0]), blend(sums.totals[1]), blend(sums.totals[2])]
}

/// The terms, and the network's correction.
pub(crate) struct Learned<'a, B: SearchBoard> {
    weights: &'a Weights,
    memos: Vec<Memo>,
    network: Option<(&'a Network, B::Accumulator)>,
    /// Only in VorChess 3.
    viewpoint: Viewpoint,
}

impl<'a, B: SearchBoard> Learned<'a, B> {
    pub(crate) fn new(root: &B, weights: Option<&'a Weights>, trading: Trading) -> Self {
        let (weights, network) = match weights {
            Some(weights) => (weights, weights.network.as_deref()),
            None => (Weights::built_in(B::KIND), nnue::built_in::network(B::KIND)),
        };
        Learned {
            weights,
            memos: vec![Memo::default(); MEMOS],
            network: network.map(|network| (network, B::Accumulator::new(network))),
            viewpoint: Viewpoint::new(root, trading),
        }
    }

    /// Only their differences mean anything.
    #[inline(always)]
    pub(crate) fn standings(&mut self, board: &B) -> [i32; 3] {
        let phase = phase(board);
        let terms = sums_of_terms(board, phase, self.weights, &mut self.memos);
        let Some((network, accumulator)) = &mut self.network else { return terms };
        let corrections = accumulator.corrections(network, board, phase);
        [terms[0] + corrections[0], terms[1] + corrections[1], terms[2] + corrections[2]]
    }
}

impl<B: SearchBoard> Evaluator<B> for Learned<'_, B> {
    fn salt(&self) -> u64 {
        if B::FOR_THREE { self.viewpoint.salt() } else { 0 }
    }

    #[inline(always)]
    fn evaluate(&mut self, board: &B) -> i32 {
        with_cpu_features(
            #[inline(always)]
            || {
                let standings = self.standings(board);
                let value = if B::FOR_THREE {
                    self.viewpoint.lead(board, standings)
                } else {
                    let sign = if board.turn() == Player::White { 1 } else { -1 };
                    sign * board.winnable(standings[0] - standings[1])
                };
                value.clamp(-LARGEST_VALUE, LARGEST_VALUE)
            },
        )
    }
}
