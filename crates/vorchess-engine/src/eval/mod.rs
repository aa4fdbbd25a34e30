//! The evaluation: a weighted sum of terms for each player, blended from opening to ending.
//!
//! `grid` and `round` only say which terms apply. The same survey that adds up weights here lists
//! features for the tuner, so the two cannot disagree.

pub(crate) mod grid;
pub(crate) mod round;
pub(crate) mod terms;
mod weights;

use vorchess_core::board::{Bits, with_cpu_features};
use vorchess_core::{Player, Role};

use self::terms::Term;
pub use self::weights::Weights;
use crate::arena::Arena;

/// The phase of a board with every piece on it; 0 is that of kings and pawns.
pub(crate) const OPENING: i32 = 24;
/// An opponent further than this behind the other counts no less, nor does one who is out.
const HOPELESS: i32 = 1_200;
const LARGEST_VALUE: i32 = 20_000;

/// All that the search asks of an evaluation. Another kind, such as a neural network, implements
/// this and is made in `Worker::new`.
pub(crate) trait Evaluator<B> {
    /// The value of `board` in centipawns for the camp of the player to move.
    fn evaluate(&mut self, board: &B) -> i32;
}

/// Receives the terms of a survey.
pub(crate) trait Tally {
    /// Entry `index` of `term` applies `count` times to `player`.
    fn add(&mut self, player: Player, term: Term, index: usize, count: i32);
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
}

/// Opening and ending weights are added as one number, the ending's in the upper half.
struct Sums<'a> {
    weights: &'a Weights,
    totals: [i32; 3],
}

impl Tally for Sums<'_> {
    #[inline(always)]
    fn add(&mut self, player: Player, term: Term, index: usize, count: i32) {
        self.totals[player.index()] += self.weights.packed(term.slot(index)) * count;
    }
}

#[inline(always)]
pub(crate) fn phase<B: Arena>(board: &B) -> i32 {
    let living = board.army(board.turn()) | board.enemies(board.turn());
    let count = |set: B::Set| (set & living).count() as i32;
    let minors = count(board.role(Role::Knight) | board.role(Role::Bishop));
    let units = minors + 2 * count(board.role(Role::Rook)) + 4 * count(board.role(Role::Queen));
    if board.players().len() == 3 { units * 2 / 3 } else { units }.min(OPENING)
}

/// What each player's own terms add up to.
#[inline(always)]
pub(crate) fn standings<B: Arena>(board: &B, weights: &Weights) -> [i32; 3] {
    let mut sums = Sums { weights, totals: [0; 3] };
    board.survey(&mut sums);
    let phase = phase(board);
    let blend = |packed| {
        let [opening, ending] = weights::unpack(packed);
        (opening * phase + ending * (OPENING - phase)) / OPENING
    };
    [blend(sums.totals[0]), blend(sums.totals[1]), blend(sums.totals[2])]
}

pub(crate) struct Linear<'a> {
    weights: &'a Weights,
    root: Player,
    began_with_three: bool,
}

impl<'a> Linear<'a> {
    pub(crate) fn new<B: Arena>(root: &B, weights: Option<&'a Weights>) -> Linear<'a> {
        let weights = weights.unwrap_or_else(|| Weights::built_in(B::KIND));
        Linear { weights, root: root.turn(), began_with_three: root.players().len() == 3 }
    }

    #[inline(always)]
    fn among_three<B: Arena>(&self, board: &B, standings: [i32; 3]) -> i32 {
        let (mut stronger, mut weaker) = (-LARGEST_VALUE, -LARGEST_VALUE);
        for player in board.players().iter().filter(|&&player| player != self.root) {
            let standing = standings[player.index()];
            (stronger, weaker) = (stronger.max(standing), weaker.max(stronger.min(standing)));
        }
        let weaker = if self.began_with_three { weaker.max(stronger - HOPELESS) } else { stronger };
        let lead = standings[self.root.index()] - stronger.midpoint(weaker);
        if board.turn() == self.root { lead } else { -lead }
    }
}

impl<B: Arena> Evaluator<B> for Linear<'_> {
    #[inline(never)]
    fn evaluate(&mut self, board: &B) -> i32 {
        with_cpu_features(
            #[inline(always)]
            || {
                let standings = standings(board, self.weights);
                let value = if B::FOR_THREE {
                    self.among_three(board, standings)
                } else {
                    let lead = board.winnable(standings[0] - standings[1]);
                    if board.turn() == Player::White { lead } else { -lead }
                };
                value.clamp(-LARGEST_VALUE, LARGEST_VALUE)
            },
        )
    }
}
