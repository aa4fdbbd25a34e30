//! Every constant that shapes the search. Depths are plies and margins centipawns.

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

pub(super) const ASPIRATION_DEPTH: i32 = 5;
pub(super) const ASPIRATION_WIDTH: i32 = 18;

/// A node without a stored move is searched a ply less from this depth on.
pub(super) const INTERNAL_REDUCTION_DEPTH: i32 = 4;

pub(super) const REVERSE_FUTILITY_DEPTH: i32 = 7;
pub(super) const REVERSE_FUTILITY_MARGIN: i32 = 75;
pub(super) const RAZORING_DEPTH: i32 = 3;
pub(super) const RAZORING_MARGIN: i32 = 260;

pub(super) const NULL_MOVE_DEPTH: i32 = 3;
/// Between two, a pass is not evaluated afresh: it gives away this much.
pub(super) const WORTH_OF_THE_TURN: i32 = 40;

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

pub(super) fn null_move_reduction(depth: i32, surplus: i32) -> i32 {
    3 + depth / 3 + (surplus / 200).min(3)
}

pub(super) fn futility_margin(depth: i32) -> i32 {
    90 + 85 * depth
}

/// How many quiet moves of pieces are tried.
pub(super) fn late_move_count(depth: i32, improving: bool) -> i32 {
    (4 + 3 * depth * depth / 2) / if improving { 1 } else { 2 } + 1
}

/// How many of the sixty portal moves are tried, besides those that give check.
pub(super) fn late_portal_count(depth: i32) -> i32 {
    1 + depth * depth / 2
}

/// A quiet move with less history than this is not tried.
pub(super) fn hopeless_history(depth: i32) -> i32 {
    -1_000 - 4_000 * depth
}

/// For a quiet move that changed its maker's evaluation by `gain`, the loss of the turn included.
pub(super) fn evaluation_bonus(gain: i32) -> i32 {
    (8 * (gain + 30)).clamp(-800, 800)
}

pub(super) fn history_bonus(depth: i32) -> i32 {
    (220 * depth - 120).min(1_800)
}

/// About `0.8 + ln(depth) * ln(count) / 2.3`, in integers so that every machine searches alike.
#[inline(always)]
pub(super) fn late_move_reduction(depth: i32, count: i32) -> i32 {
    (53_000 + 214 * log2_eighths(depth) * log2_eighths(count)) >> 16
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
