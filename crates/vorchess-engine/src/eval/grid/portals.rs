//! The terms of the portals.

use vorchess_core::board::{Bits, Board, Grid};
use vorchess_core::{Player, Role};

use super::side::{Side, distance};
use crate::eval::terms::grid::*;
use crate::eval::{Account, Tally};

/// Steps of file and rank. Opposite ones are four apart, and the odd ones are diagonal.
const DIRECTIONS: [(i32, i32); 8] =
    [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];

/// By square and direction, to the edge of the board.
static RAYS: [[u64; 8]; 64] = {
    let (mut rays, mut place) = ([[0; 8]; 64], 0);
    while place < 64 * 8 {
        let (square, (across, up)) = (place / 8, DIRECTIONS[place % 8]);
        let (mut file, mut rank) = (square as i32 % 8 + across, square as i32 / 8 + up);
        while 0 <= file && file < 8 && 0 <= rank && rank < 8 {
            rays[square][place % 8] |= 1 << (8 * rank + file);
            (file, rank) = (file + across, rank + up);
        }
        place += 1;
    }
    rays
};

/// The squares on which the mover's portal would attack the enemy king or queen, and another officer.
#[inline(always)]
pub(crate) fn forcing_squares<const PORTALS: bool>(grid: &Grid<PORTALS>) -> [u64; 2] {
    let theirs = grid.enemies(grid.turn());
    let royals = theirs & (grid.role(Role::King) | grid.role(Role::Queen));
    aims(grid, grid.turn(), [royals, theirs & !royals & !grid.role(Role::Pawn)])
}

/// For each set of `prey`, the squares on which the portal of `player` would aim a bishop, rook or
/// queen at one. It is a guess, which ignores pins and the line that the portal leaves.
#[inline(always)]
fn aims<const PORTALS: bool, const N: usize>(
    grid: &Grid<PORTALS>,
    player: Player,
    prey: [u64; N],
) -> [u64; N] {
    let opponent = player.opponent();
    let (ours, theirs) = (grid.army(player), grid.army(opponent));
    let sliders =
        [Role::Rook, Role::Bishop].map(|it| ours & (grid.role(it) | grid.role(Role::Queen)));
    let sight = |from: u8| Grid::<PORTALS>::plain_queen_reach(from, ours | theirs);
    // The open squares in one direction from each of `men`.
    let beams = |men: u64, direction: usize| {
        men.ones().fold(0, |all, man| all | sight(man) & RAYS[usize::from(man)][direction])
    };
    let other = grid.portal(opponent);
    let (seen, rays, mut aims) = (sight(other), &RAYS[usize::from(other)], [0; N]);
    let all_prey = prey.iter().fold(0, |all, set| all | set);
    for onward in 0..8 {
        let (sliders, back) = (sliders[onward % 2], (onward + 4) % 8);
        if (seen & rays[back] & sliders).any() {
            for (aim, prey) in aims.iter_mut().zip(prey) {
                *aim |= beams(prey, back);
            }
        }
        if (seen & rays[onward] & all_prey).any() {
            let squares = beams(sliders, onward);
            for (aim, prey) in aims.iter_mut().zip(prey) {
                *aim |= squares * u64::from((seen & rays[onward] & prey).any());
            }
        }
    }
    aims
}

#[inline(always)]
pub(super) fn survey<const PORTALS: bool, T: Tally>(
    grid: &Grid<PORTALS>,
    us: &Side,
    them: &Side,
    account: &mut Account<T>,
) {
    let (portal, to_move) = (grid.portal(us.player), usize::from(grid.turn() == us.player));
    account.pick(OWN_PORTAL_RANK, us.rank(portal));
    account.pick(PORTAL_TO_ENEMY_KING, distance(portal, them.king));
    account.pick(PORTAL_TO_OWN_KING, distance(portal, us.king));
    account.add(PORTAL_RESTING, 0u8, grid.is_resting(us.player).into());

    let sight = Grid::<PORTALS>::plain_queen_reach(portal, grid.occupied());
    for square in (sight & (us.army | them.army)).ones() {
        let man =
            6 * usize::from(them.army.has(square)) + grid.role_at(square).map_or(0, Role::index);
        let is_ahead = us.rank(square) > us.rank(portal);
        let line = match square / 8 == portal / 8 {
            true => 4,
            false => 2 * usize::from(is_ahead) + usize::from(square % 8 != portal % 8),
        };
        account
            .pick(PORTAL_SIGHT, 10 * man + 5 * usize::from(distance(portal, square) == 1) + line);
    }

    let (king, queens) = (u64::bit(them.king), them.army & grid.role(Role::Queen));
    let loose = them.army & !king & !queens & !them.all_attacks();
    let prey = [king, queens, loose & !them.pawns, loose & them.pawns];
    let readiness = if grid.is_resting(us.player) { 2 } else { to_move };
    let can_aim = aims(grid, us.player, prey).map(|squares| (squares & !grid.occupied()).any());
    for (prey, can_aim) in can_aim.into_iter().enumerate() {
        account.add(PORTAL_AIM, 4 * readiness + prey, can_aim.into());
    }
    let flights = them.attacks[Role::King.index()] & !them.army & !us.all_attacks();
    account.add(PORTAL_CHECK, 3 * to_move + flights.count().min(2) as usize, can_aim[0].into());
}
