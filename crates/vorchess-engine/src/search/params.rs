//! Every constant that shapes the search. Depths are plies and margins centipawns.

use crate::search_board::{BoardKind, SearchBoard};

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

/// What differs between the boards. A board has an optional part only if games have shown a gain.
pub(super) struct Tuning {
    pub(super) aspiration_width: i32,
    /// A node without a stored move is searched a ply less from this depth on.
    pub(super) internal_reduction_depth: i32,
    pub(super) singular_depth: i32,
    pub(super) reverse_futility_margin: i32,
    pub(super) razoring_margin: i32,
    pub(super) quiescence_margin: i32,
    /// What a quiet move may lose for each ply of depth, and what a capture may.
    pub(super) exchange_margins: [i32; 2],
    /// Between two, a pass is not evaluated afresh: it gives away this much.
    pub(super) worth_of_the_turn: i32,
    least_null_move_reduction: i32,
    /// So much above beta is worth a further ply of reduction after a pass.
    null_move_surplus: i32,
    /// At the horizon, and for each ply of depth.
    futility_margins: [i32; 2],
    /// The same for a capture, beyond what it takes.
    capture_futility_margins: Option<[i32; 2]>,
    /// At the horizon, and in halves for the square of the depth.
    late_moves: [i32; 2],
    /// In 65,536ths of a ply: for any late move, and for the product of the two logarithms.
    reductions: [i32; 2],
    /// The plies by which a first move is reduced less than any other.
    pub(super) root_allowance: i32,
    /// Once so many moves of a node and its siblings were refuted, the rest are reduced a ply more.
    pub(super) many_refutations: Option<i32>,
    /// A reduced move that beats alpha by less than the first is searched again a ply less deeply,
    /// and by more than the second a ply deeper.
    research_margins: Option<[i32; 2]>,
    /// So much history is worth a ply of reduction.
    pub(super) history_per_ply: i32,
    /// Of the usual reward for a cutoff.
    history_percent: i32,
    /// The history for each centipawn that a quiet move gains, and the loss that is usual.
    evaluation_bonus: [i32; 2],
}

const SQUARE: Tuning = Tuning {
    aspiration_width: 18,
    internal_reduction_depth: 4,
    singular_depth: 6,
    reverse_futility_margin: 75,
    razoring_margin: 260,
    quiescence_margin: 160,
    exchange_margins: [55, 95],
    worth_of_the_turn: 40,
    least_null_move_reduction: 3,
    null_move_surplus: 200,
    futility_margins: [90, 85],
    capture_futility_margins: None,
    late_moves: [4, 3],
    reductions: [53_000, 214],
    root_allowance: 1,
    many_refutations: None,
    research_margins: None,
    history_per_ply: 9_000,
    history_percent: 100,
    evaluation_bonus: [8, 30],
};

/// A portal makes many an odd move good, so more moves get a look, and a shorter one.
const WITH_PORTALS: Tuning = Tuning {
    aspiration_width: 12,
    internal_reduction_depth: 2,
    singular_depth: 8,
    reverse_futility_margin: 80,
    razoring_margin: 215,
    quiescence_margin: 105,
    exchange_margins: [105, 125],
    least_null_move_reduction: 4,
    futility_margins: [65, 60],
    capture_futility_margins: Some([150, 120]),
    late_moves: [6, 5],
    reductions: [75_000, 264],
    root_allowance: 0,
    many_refutations: Some(3),
    research_margins: Some([8, 50]),
    history_per_ply: 5_000,
    history_percent: 165,
    ..SQUARE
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
    ..SQUARE
};

#[inline(always)]
pub(super) fn tuning<B: SearchBoard>() -> &'static Tuning {
    match B::KIND {
        BoardKind::VorChess | BoardKind::VorChess3 => &ROUND,
        BoardKind::Vortex => &WITH_PORTALS,
        BoardKind::Chess => &SQUARE,
    }
}

pub(super) const ASPIRATION_DEPTH: i32 = 5;

pub(super) const REVERSE_FUTILITY_DEPTH: i32 = 7;
pub(super) const RAZORING_DEPTH: i32 = 3;

pub(super) const NULL_MOVE_DEPTH: i32 = 3;

pub(super) const SINGULAR_MARGIN: i32 = 2;
pub(super) const DOUBLE_EXTENSION_MARGIN: i32 = 25;

/// Checks and threats to enter are extended below this depth.
pub(super) const FORCING_DEPTH: i32 = 5;

pub(super) const PRUNING_DEPTH: i32 = 8;
/// From this depth on, every portal move that gives check is tried.
pub(super) const PORTAL_CHECK_DEPTH: i32 = 5;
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
pub(super) const SURE_LOSS_RANGE: [i32; 2] = [70, 1_500];
/// The same for what it loses only after a quiet move by the first opponent.
pub(super) const EXPOSURE_RANGE: [i32; 2] = [90, 800];
/// Among three: the most that an opponent gives up for the other's sake.
pub(super) const SELFLESS_MARGIN: i32 = 60;
/// Among three: what an opponent cannot resist winning by taking an officer of the other.
pub(super) const TEMPTATION: i32 = 90;
/// Deeper than the opponents' second moves, the camp could nearly always have avoided being tempted.
pub(super) const TEMPTATION_PLIES: usize = 5;

impl Tuning {
    #[inline(always)]
    pub(super) fn null_move_reduction(&self, depth: i32, surplus: i32) -> i32 {
        self.least_null_move_reduction + depth / 3 + (surplus / self.null_move_surplus).min(3)
    }

    #[inline(always)]
    pub(super) fn futility_margin(&self, depth: i32) -> i32 {
        self.futility_margins[0] + self.futility_margins[1] * depth
    }

    /// The most that a capture which takes `gain` can be expected to bring.
    #[inline(always)]
    pub(super) fn hope_of_capture(&self, gain: i32, depth: i32) -> Option<i32> {
        self.capture_futility_margins.map(|[least, per_ply]| gain * 5 / 4 + least + per_ply * depth)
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

    /// The depth for a move that beat alpha by `surplus` when searched to `reduced`.
    #[inline(always)]
    pub(super) fn research_depth(&self, depth: i32, reduced: i32, surplus: i32) -> i32 {
        let Some([slight, clear]) = self.research_margins else { return depth };
        (depth + i32::from(surplus > clear) - i32::from(surplus < slight)).max(reduced + 1)
    }

    #[inline(always)]
    pub(super) fn history_bonus(&self, depth: i32) -> i32 {
        (220 * depth - 120).min(1_800) * self.history_percent / 100
    }

    /// For a quiet move that changed its maker's evaluation by `gain`, the loss of the turn included.
    #[inline(always)]
    pub(super) fn evaluation_bonus(&self, gain: i32) -> i32 {
        (self.evaluation_bonus[0] * (gain + self.evaluation_bonus[1])).clamp(-800, 800)
    }
}

/// How many of the sixty portal moves are tried, besides those that give check.
pub(super) fn late_portal_count(depth: i32) -> i32 {
    1 + depth * depth
}

/// A quiet move with less history than this is not tried.
pub(super) fn hopeless_history(depth: i32) -> i32 {
    -1_000 - 4_000 * depth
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
