//! Knowledge of endings that a sum of terms cannot hold.

use vorchess_core::board::{Bits, Board, Grid};
use vorchess_core::{Player, Role};

use super::side::{DARK, FILE_A, distance};

const LAST_RANK: u64 = 0xFF << 56;

/// How much of White's `lead` can be turned into a win.
#[inline(always)]
pub(crate) fn winnable<const PORTALS: bool>(grid: &Grid<PORTALS>, lead: i32) -> i32 {
    let (strong, weak) =
        if lead > 0 { (Player::White, Player::Black) } else { (Player::Black, Player::White) };
    let (pawns, kings, bishops) =
        (grid.role(Role::Pawn), grid.role(Role::King), grid.role(Role::Bishop));
    let officers = |player: Player| grid.army(player) & !pawns & !kings;
    let all_officers = officers(strong) | officers(weak);
    if all_officers.count() > 6 {
        return lead;
    }
    let force = |player: Player| -> i32 {
        let count = |role: Role| (grid.army(player) & grid.role(role)).count() as i32;
        3 * (count(Role::Knight) + count(Role::Bishop))
            + 5 * count(Role::Rook)
            + 9 * count(Role::Queen)
    };
    let surplus = force(strong) - force(weak);
    let own_pawns = (grid.army(strong) & pawns).count() as i32;
    let only_knights = officers(strong) & !grid.role(Role::Knight) == 0 && force(strong) <= 6;
    let cannot_force_mate = force(strong) <= 3 || (only_knights && grid.army(weak).count() == 1);
    if !PORTALS && own_pawns == 0 && cannot_force_mate {
        return 0;
    }
    if own_pawns == 0 && (surplus < 4 || only_knights) {
        return lead / if PORTALS { 2 } else { 8 };
    }
    if surplus >= 4 && (grid.army(weak) & pawns).any() {
        return lead;
    }
    if surplus >= 4 {
        let [hunter, prey] = [strong, weak].map(|player| (grid.army(player) & kings).first());
        let net = mating_net(hunter, prey, officers(strong) & bishops, force(strong));
        // The terms of the portals would drown it.
        return lead + lead.signum() * if PORTALS { 8 * net } else { net };
    }
    let opposite_bishops = !PORTALS
        && surplus == 0
        && [bishops, bishops & DARK, bishops & grid.army(strong)].map(Bits::count) == [2, 1, 1];
    // The fewer pawns are left to promote, the sooner they are all traded.
    let sixty_fourths = match all_officers.count() {
        2 if opposite_bishops => 14 + 4 * own_pawns,
        4 if opposite_bishops => 34 + 4 * own_pawns,
        0..=4 => 38 + 7 * own_pawns,
        _ => 48 + 5 * own_pawns,
    };
    lead * sixty_fourths.min(64) / 64
}

/// Whether a bare king holds off the pawns of `strong` for good, in chess.
pub(crate) fn is_fortress<const PORTALS: bool>(grid: &Grid<PORTALS>, strong: Player) -> bool {
    // As if `strong` were White.
    let view = |set: u64| if strong == Player::White { set } else { set.swap_bytes() };
    let own = |role: Role| view(grid.army(strong) & grid.role(role));
    let (pawns, bishops, king) = (own(Role::Pawn), own(Role::Bishop), view(grid.enemies(strong)));
    if king.count() > 1 || !pawns.any() || (pawns | bishops).count() + 1 < grid.army(strong).count()
    {
        return false;
    }
    // A king in the corner cannot be driven out by a bishop of the other colour.
    let is_cornered = |file: u64, corner: u8, evictors: u64| {
        !(pawns & !file).any() && !(bishops & evictors).any() && distance(king.first(), corner) <= 1
    };
    // A king that blocks a lone pawn short of the last rank always regains the opposition.
    let blocks = !bishops.any() && pawns.count() == 1 && (king & (pawns << 8) & !LAST_RANK).any();
    blocks || is_cornered(FILE_A, 56, !DARK) || is_cornered(FILE_A << 7, 63, DARK)
}

/// Rewards driving the king to the edge, and with bishop and knight to a corner that the bishop covers.
fn mating_net(hunter: u8, prey: u8, bishops: u64, force: i32) -> i32 {
    let (file, rank) = (i32::from(prey % 8), i32::from(prey / 8));
    let from_centre = (2 * file - 7).abs() + (2 * rank - 7).abs();
    let apart = i32::from((hunter % 8).abs_diff(prey % 8) + (hunter / 8).abs_diff(prey / 8));
    let towards_corner = match bishops.count() {
        1 if force == 6 && (bishops & DARK).any() => (7 - file - rank).abs(),
        1 if force == 6 => (file - rank).abs(),
        _ => 0,
    };
    10 * from_centre + 10 * (14 - apart) + 40 * towards_corner
}
