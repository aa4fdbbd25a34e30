//! The terms of the square board.

mod endings;
mod formation;
mod side;

use vorchess_core::board::{Bits, Board, Grid};
use vorchess_core::{Player, Role, Wing};

pub(crate) use self::endings::{is_fortress, winnable};
use self::side::{DARK, Side, beside, distance, whole_files};
use super::terms::grid::*;

use super::{Account, Tally};
use crate::search_board::{SearchBoard, mix};

const OUTPOST_RANKS: u64 = 0x0000_FFFF_FF00_0000;
const FIRST_THREE_RANKS: u64 = 0x00FF_FFFF;

#[inline(always)]
pub(crate) fn survey<const PORTALS: bool>(grid: &Grid<PORTALS>, tally: &mut impl Tally) {
    let (mut white, mut black) = (Side::new(grid, Player::White), Side::new(grid, Player::Black));
    tally.remembered(
        mix(grid.pawn_key(), u64::from(white.king) << 8 | u64::from(black.king)),
        #[inline(always)]
        |tally| {
            formation::survey(&white, &black, &mut Account(tally, Player::White));
            formation::survey(&black, &white, &mut Account(tally, Player::Black));
        },
    );
    let white_siege = officers(grid, &mut white, &black, &mut Account(tally, Player::White));
    let black_siege = officers(grid, &mut black, &white, &mut Account(tally, Player::Black));
    whole_side(grid, &white, &black, white_siege, &mut Account(tally, Player::White));
    whole_side(grid, &black, &white, black_siege, &mut Account(tally, Player::Black));
}

#[inline(always)]
pub(crate) fn pawn_attacks<const PORTALS: bool>(grid: &Grid<PORTALS>, player: Player) -> u64 {
    Side::new(grid, player).attacks[Role::Pawn.index()]
}

/// Fills in what the officers attack, and returns how many attack the enemy king's surroundings.
#[inline(always)]
fn officers<const PORTALS: bool, T: Tally>(
    grid: &Grid<PORTALS>,
    us: &mut Side,
    them: &Side,
    account: &mut Account<T>,
) -> u32 {
    let (knights, bishops) = (us.army & grid.role(Role::Knight), us.army & grid.role(Role::Bishop));
    account.add(BISHOP_PAIR, 0u8, bishops.rest().any().into());
    let bishop_colours = [DARK, !DARK].map(|colour| colour * u64::from((bishops & colour).any()));
    account.each(BAD_BISHOP, 0u8, us.pawns & (bishop_colours[0] | bishop_colours[1]));
    let outposts = us.view(OUTPOST_RANKS) & us.attacks[0] & !beside(them.front_span(them.pawns));
    account.each(OUTPOST, 0u8, outposts & knights);
    account.each(OUTPOST, 1u8, outposts & bishops);
    account.each(BEHIND_PAWN, 0u8, us.ahead(knights | bishops) & (us.pawns | them.pawns));
    let unhindered = us.army & grid.role(Role::Rook) & !whole_files(us.pawns);
    account.each(ROOK_FILE, 0u8, unhindered & whole_files(them.pawns));
    account.each(ROOK_FILE, 1u8, unhindered & !whole_files(them.pawns));

    officers_of(Role::Knight, grid, us, them, account)
        + officers_of(Role::Bishop, grid, us, them, account)
        + officers_of(Role::Rook, grid, us, them, account)
        + officers_of(Role::Queen, grid, us, them, account)
}

#[inline(always)]
fn officers_of<const PORTALS: bool, T: Tally>(
    role: Role,
    grid: &Grid<PORTALS>,
    us: &mut Side,
    them: &Side,
    account: &mut Account<T>,
) -> u32 {
    let (officer, men) = (role.index() - 1, us.army & grid.role(role));
    let stuck_pawns = us.pawns & (them.ahead(grid.occupied()) | us.view(FIRST_THREE_RANKS));
    let safe = !(them.attacks[0] | stuck_pawns | u64::bit(us.king));
    let near_king = them.attacks[Role::King.index()];
    let king_zone = near_king | them.ahead(near_king);
    // A bishop or rook works through its own queen, and a rook through its twin.
    let transparent = grid.role(Role::Queen) | if role == Role::Rook { men } else { 0 };
    let blockers = grid.occupied() & !(us.army & transparent);
    let mut attackers = 0;
    for index in men.ones() {
        let reach = grid.reach(role, index, blockers | u64::bit(index));
        us.attacks[role.index()] |= reach;
        account.mobility(MOBILITY_TERMS, officer, reach & safe);
        attackers += u32::from((reach & king_zone).any());
    }
    account.each(MATERIAL, role.index(), men);
    attackers
}

#[inline(always)]
fn whole_side<const PORTALS: bool, T: Tally>(
    grid: &Grid<PORTALS>,
    us: &Side,
    them: &Side,
    besiegers: u32,
    account: &mut Account<T>,
) {
    account.add(TEMPO, 0u8, (grid.turn() == us.player).into());
    let may_castle = Wing::ALL.map(|wing| grid.has_castling_right(us.player, wing));
    account.add(CASTLING_RIGHT, 0u8, (may_castle[0] | may_castle[1]).into());
    runners(grid, us, them, account);
    king_attack(grid, us, them, besiegers, account);
    threats(grid, us, them, account);
    if PORTALS {
        portal(grid, us, them, account);
    }
}

#[inline(always)]
fn threats<const PORTALS: bool, T: Tally>(
    grid: &Grid<PORTALS>,
    us: &Side,
    them: &Side,
    account: &mut Account<T>,
) {
    let to_move = grid.turn() == us.player;
    let prey = them.army & !(them.pawns & them.attacks[0]);
    let by_kind = [us.attacks[0], us.attacks[1] | us.attacks[2], us.attacks[3]];
    account.threats(THREAT, grid, to_move, by_kind.map(|attacks| attacks & prey));
    let hanging = us.all_attacks() & them.army & !them.all_attacks();
    account.each(HANGING, 2 * u8::from(to_move), hanging & them.pawns);
    account.each(HANGING, 2 * u8::from(to_move) + 1, hanging & !them.pawns);

    let is_held = us.all_attacks() | !them.all_attacks();
    let pushes = us.ahead(us.pawns) & !grid.occupied() & !them.attacks[0] & is_held;
    account.each(PUSH_THREAT, 0u8, beside(us.ahead(pushes)) & them.army & !them.pawns);
    account.each(CONTESTED, 0u8, us.all_attacks() & them.all_attacks() & !them.attacks[0]);
}

/// What stands in the way of the passed pawns that are well on.
#[inline(always)]
fn runners<const PORTALS: bool, T: Tally>(
    grid: &Grid<PORTALS>,
    us: &Side,
    them: &Side,
    account: &mut Account<T>,
) {
    let only_pawns = them.army == them.pawns | u64::bit(them.king);
    let too_far_back = if only_pawns { 0 } else { us.view(FIRST_THREE_RANKS) };
    for index in (us.passed_pawns(them) & !too_far_back).ones() {
        let (rank, stop) = (us.rank(index), us.ahead(u64::bit(index)));
        let (obstacles, path) =
            (grid.occupied() | them.all_attacks(), us.front_span(u64::bit(index)));
        account.add(PASSED_BLOCKED, rank, (stop & them.army).any().into());
        account.add(PASSED_FREE, rank, (!(stop & obstacles).any()).into());
        account.add(PASSED_CLEAR, rank, (!(path & obstacles).any()).into());
        account.add(PASSED_ESCORTED, rank, (stop & us.all_attacks()).any().into());
        if only_pawns {
            let goal = us.view(u64::bit(56 + index % 8)).first();
            let steps = 7 - rank.max(2) + usize::from(grid.turn() == them.player);
            account.add(UNSTOPPABLE, 0u8, (usize::from(distance(them.king, goal)) > steps).into());
        }
    }
}

#[inline(always)]
fn king_attack<const PORTALS: bool, T: Tally>(
    grid: &Grid<PORTALS>,
    us: &Side,
    them: &Side,
    besiegers: u32,
    account: &mut Account<T>,
) {
    let near_king = them.attacks[Role::King.index()];
    let weak = near_king & us.attacks_but_king() & !them.attacks_but_king();

    let has_queen = u32::from((us.army & grid.role(Role::Queen)).any());

    let safe = !(us.army | them.all_attacks());
    let [knight, bishop, rook] = [
        grid.reach(Role::Knight, them.king, 0),
        grid.reach(Role::Bishop, them.king, grid.occupied()),
        grid.reach(Role::Rook, them.king, grid.occupied()),
    ];
    account.each(KING_AIR, has_queen as usize, (bishop | rook) & !them.army);
    let mut danger = 2 * besiegers + weak.count() + (near_king & us.all_attacks()).count();
    for (officer, checks) in [knight, bishop, rook, bishop | rook].into_iter().enumerate() {
        let can_check = (checks & safe & us.attacks[officer + 1]).any();
        account.add(SAFE_CHECK, officer, can_check.into());
        danger += 2 * u32::from(can_check);
    }
    account.add(KING_DANGER, has_queen as usize, (danger.min(20).pow(2) / 8) as i32);
}

#[inline(always)]
fn portal<const PORTALS: bool, T: Tally>(
    grid: &Grid<PORTALS>,
    us: &Side,
    them: &Side,
    account: &mut Account<T>,
) {
    let portal = grid.portal(us.player);
    account.pick(OWN_PORTAL_RANK, us.rank(portal));
    account.pick(PORTAL_TO_ENEMY_KING, distance(portal, them.king));
    account.pick(PORTAL_TO_OWN_KING, distance(portal, us.king));
    account.add(PORTAL_SEES_KING, 0u8, sees(grid, us.king, portal).into());
    account.add(PORTAL_SEES_KING, 1u8, sees(grid, them.king, portal).into());
    account.add(PORTAL_RESTING, 0u8, grid.is_resting(us.player).into());
}

/// Whether a straight or diagonal line joins the two squares, with nothing between.
#[inline(always)]
fn sees<const PORTALS: bool>(grid: &Grid<PORTALS>, from: u8, to: u8) -> bool {
    Grid::<PORTALS>::plain_queen_reach(from, grid.occupied()).has(to)
}
