//! Which of the sixty moves of a portal aim a bishop, rook or queen at something. It only orders
//! them, so it ignores pins, leaps, and the line that the portal leaves.

use vorchess_core::board::{Bits, Board, Grid};
use vorchess_core::{Player, Role};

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

/// The squares on which the mover's portal would attack the enemy king or queen, and those on which
/// it would attack another officer.
#[inline(always)]
pub(crate) fn aims<const PORTALS: bool>(grid: &Grid<PORTALS>, opponent: Player) -> [u64; 2] {
    let (ours, theirs) = (grid.army(grid.turn()), grid.army(opponent));
    let royals = theirs & (grid.role(Role::King) | grid.role(Role::Queen));
    let prey = [royals, theirs & !royals & !grid.role(Role::Pawn)];
    let sliders =
        [Role::Rook, Role::Bishop].map(|it| ours & (grid.role(it) | grid.role(Role::Queen)));
    let sight = |from: u8| Grid::<PORTALS>::plain_queen_reach(from, ours | theirs);
    // The open squares in one direction from each of `men`.
    let beams = |men: u64, direction: usize| {
        men.ones().fold(0, |all, man| all | sight(man) & RAYS[usize::from(man)][direction])
    };
    let other = grid.portal(opponent);
    let (seen, rays, mut aims) = (sight(other), &RAYS[usize::from(other)], [0; 2]);
    for onward in 0..8 {
        let (sliders, back) = (sliders[onward % 2], (onward + 4) % 8);
        for (aim, prey) in aims.iter_mut().zip(prey) {
            if (seen & rays[back] & sliders).any() {
                *aim |= beams(prey, back);
            }
            if (seen & rays[onward] & prey).any() {
                *aim |= beams(sliders, onward);
            }
        }
    }
    aims
}
