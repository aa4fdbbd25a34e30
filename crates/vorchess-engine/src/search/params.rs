//! Every constant that shapes the search. Depths are plies and margins centipawns.

use crate::search_board::SearchBoard;

/// The ways of searching less that may or may not be sound on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Techniques {
    /// Cuts off where even passing keeps the advantage.
    pub null_move: bool,
    /// Searches late moves less deeply.
    pub reductions: bool,
    /// Near the horizon, skips nodes and moves that are far from mattering.
    pub futility: bool,
}

impl Techniques {
    /// What the engine searches with.
    pub const ALL: Techniques = Techniques { null_move: true, reductions: true, futility: true };
}

/// What differs between the boards.
pub(super) struct Tuning {
    pub(super) aspiration_width: i32,
    pub(super) reverse_futility_margin: i32,
    pub(super) razoring_margin: i32,
    /// Between two, a pass is not evaluated afresh: it gives away this much.
    pub(super) worth_of_the_turn: i32,
    /// So much above beta is worth a further ply of reduction after a pass.
    null_move_surplus: i32,
    /// At the horizon, and for each ply of depth.
    futility_margins: [i32; 2],
    /// At the horizon, and in halves for the square of the depth.
    late_moves: [i32; 2],
    /// In 65,536ths of a ply: for any late move, and for the product of the two logarithms.
    reductions: [i32; 2],
    /// The history for each centipawn that a quiet move gains, and the loss that is usual.
    evaluation_bonus: [i32; 2],
}

const SQUARE: Tuning = Tuning {
    aspiration_width: 18,
    reverse_futility_margin: 75,
    razoring_margin: 260,
    worth_of_the_turn: 40,
    null_move_surplus: 200,
    futility_margins: [90, 85],
    late_moves: [4, 3],
    reductions: [53_000, 214],
    evaluation_bonus: [8, 30],
};

/// On a ring a pawn is worth a quarter as much, and a quiet move changes as little.
const ROUND: Tuning = Tuning {
    aspiration_width: 10,
    reverse_futility_margin: 27,
    razoring_margin: 95,
    worth_of_the_turn: 14,
    null_move_surplus: 60,
    futility_margins: [30, 30],
    late_moves: [10, 5],
    reductions: [73_000, 254],
    evaluation_bonus: [16, 12],
};

#[inline(always)]
pub(super) fn tuning<B: SearchBoard>() -> Tuning {
    if B::ROUND { ROUND } else { SQUARE }
}

pub(super) const ASPIRATION_DEPTH: i32 = 5;

/// A node without a stored move is searched a ply less from this depth on.
pub(super) const INTERNAL_REDUCTION_DEPTH: i32 = 4;

pub(super) const REVERSE_FUTILITY_DEPTH: i32 = 7;
pub(super) const RAZORING_DEPTH: i32 = 3;

pub(super) const NULL_MOVE_DEPTH: i32 = 3;

pub(super) const SINGULAR_DEPTH: i32 = 6;
pub(super) const SINGULAR_MARGIN: i32 = 2;
pub(super) const DOUBLE_EXTENSION_MARGIN: i32 = 25;

/// Checks and threats to enter are extended below this depth.
pub(super) const FORCING_DEPTH: i32 = 5;

pub(super) const PRUNING_DEPTH: i32 = 8;
pub(super) const QUIET_EXCHANGE_MARGIN: i32 = 55;
pub(super) const NOISY_EXCHANGE_MARGIN: i32 = 95;
pub(super) const QUIESCENCE_MARGIN: i32 = 160;
/// Among queens that can all take each other, captures never run out. After this many plies of
/// them, only recaptures are tried.
pub(super) const FREE_CAPTURE_PLIES: u32 = 6;

/// After so many plies without a capture or a pawn move, a lead would have faded to nothing.
pub(super) const FADING_PLIES: i32 = 250;

/// With so many men on the board, a level game is as far from a draw as it gets.
pub(super) const LIVELY_MEN: i32 = 24;
/// In play, what throwing a man into the Vortex costs for each ply of the fifty-move count that it
/// undoes. Only a game that is won is worth prolonging so.
pub(super) const RESTART_PENALTY: i32 = 6;

/// Among three: what a move may give up at once without counting twice, and the most that does.
pub(super) const SURE_LOSS_RANGE: [i32; 2] = [50, 1_500];
/// Among three: the most that an opponent gives up for the other's sake.
pub(super) const SELFLESS_MARGIN: i32 = 60;
/// Among three: what an opponent cannot resist winning from the other. A pawn is often left alone.
pub(super) const TEMPTATION: i32 = 180;
/// Deeper than the opponents' second moves, the camp could nearly always have avoided being tempted.
pub(super) const TEMPTATION_PLIES: usize = 5;

/// So much history is worth a ply of reduction.
pub(super) const HISTORY_PER_PLY: i32 = 9_000;

impl Tuning {
    #[inline(always)]
    pub(super) fn null_move_reduction(&self, depth: i32, surplus: i32) -> i32 {
        3 + depth / 3 + (surplus / self.null_move_surplus).min(3)
    }

    #[inline(always)]
    pub(super) fn futility_margin(&self, depth: i32) -> i32 {
        self.futility_margins[0] + self.futility_margins[1] * depth
    }

    /// How many quiet moves of pieces are tried.
    #[inline(always)]
    pub(super) fn late_move_count(&self, depth: i32, improving: bool) -> i32 {
        let count = self.late_moves[0] + self.late_moves[1] * depth * depth / 2;
        count / if improving { 1 } else { 2 } + 1
    }

    /// Grows with `ln(depth) * ln(count)`, in integers so that every machine searches alike.
    #[inline(always)]
    pub(super) fn late_move_reduction(&self, depth: i32, count: i32) -> i32 {
        (self.reductions[0] + self.reductions[1] * log2_eighths(depth) * log2_eighths(count)) >> 16
    }

    /// For a quiet move that changed its maker's evaluation by `gain`, the loss of the turn included.
    #[inline(always)]
    pub(super) fn evaluation_bonus(&self, gain: i32) -> i32 {
        (self.evaluation_bonus[0] * (gain + self.evaluation_bonus[1])).clamp(-800, 800)
    }
}

/// How many of the sixty portal moves are tried, besides those that give check.
pub(super) fn late_portal_count(depth: i32) -> i32 {
    1 + depth * depth / 2
}

/// A quiet move with less history than this is not tried.
pub(super) fn hopeless_history(depth: i32) -> i32 {
    -1_000 - 4_000 * depth
}

pub(super) fn history_bonus(depth: i32) -> i32 {
    (220 * depth - 120).min(1_800)
}

#[inline(always)]
fn log2_eighths(number: i32) -> i32 {
    let whole = (number.max(1)).ilog2() as i32;
    8 * whole + ((number.max(1) << 3 >> whole) & 7) + i32::from(whole > 0)
}

/// The percentage of the usual time that a move gets, by how many depths it has been best and by
/// the percentage of nodes that went into it.
pub(super) fn time_percent(stable_depths: u32, node_share: u32) -> u32 {
    let stability = [150, 120, 100, 90, 80][stable_depths.min(4) as usize];
    stability * (200 - 5 * node_share / 4) / 115
}
