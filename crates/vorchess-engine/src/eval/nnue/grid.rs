//! What the network sees of the square board. Each player sees themselves as White, with the king on
//! the right.

use vorchess_core::board::{Bits, Board, Grid};
use vorchess_core::{Player, Role};

use super::format::Network;
use super::{Accumulator, Row, centipawns};

/// By role, owner and square, from the highest bits to the lowest.
const MEN: usize = 6 * 2 * 64;
/// By owner and square.
const PORTAL_PLACES: usize = 2 * 64;
/// A man on an open line from a portal: by whether the line is a file or a diagonal ahead, either
/// behind, or the rank; then by role, by the portal's owner and by the man's.
const SIGHTS: usize = 5 * 6 * 2 * 2;

const QUEENSIDE: u64 = 0x0F0F_0F0F_0F0F_0F0F;

pub(crate) const fn inputs(portals: bool) -> usize {
    if portals { MEN + PORTAL_PLACES + SIGHTS } else { MEN }
}

/// Where the men stand: who is there at all, who is Black's, and the three bits of each role.
#[derive(Clone, Copy, Default)]
struct Men([u64; 5]);

impl Men {
    #[inline(always)]
    fn of<const PORTALS: bool>(grid: &Grid<PORTALS>) -> Men {
        let [rooks, kings] = [grid.role(Role::Rook), grid.role(Role::King)];
        Men([
            grid.army(Player::White) | grid.army(Player::Black),
            grid.army(Player::Black),
            grid.role(Role::Knight) | rooks | kings,
            grid.role(Role::Bishop) | rooks,
            grid.role(Role::Queen) | kings,
        ])
    }

    /// The input for the man on `square`, before a view is applied.
    #[inline(always)]
    fn input(&self, square: u8) -> usize {
        let bit = |plane: usize| (self.0[plane] >> square & 1) as usize;
        usize::from(square) | bit(1) << 6 | bit(2) << 7 | bit(3) << 8 | bit(4) << 9
    }

    #[inline(always)]
    fn inputs(&self, squares: u64) -> impl Iterator<Item = usize> {
        (squares & self.0[0]).ones().map(|square| self.input(square))
    }

    #[inline(always)]
    fn differences(&self, other: &Men) -> u64 {
        (0..5).fold(0, |squares, plane| squares | (self.0[plane] ^ other.0[plane]))
    }
}

/// What White's view and Black's XOR into an input that ends in an owner and a square.
#[inline(always)]
fn flips<const PORTALS: bool>(grid: &Grid<PORTALS>) -> [usize; 2] {
    let mirror =
        |player| 7 * usize::from((grid.role(Role::King) & grid.army(player) & QUEENSIDE).any());
    [mirror(Player::White), mirror(Player::Black) ^ 56 ^ 64]
}

/// Visits White's and Black's input for each portal, and for each man that it has in sight.
#[inline(always)]
fn for_each_portal_input<const PORTALS: bool>(
    grid: &Grid<PORTALS>,
    men: &Men,
    mut visit: impl FnMut([usize; 2]),
) {
    let flips = flips(grid);
    for owner in [Player::White, Player::Black] {
        let portal = grid.portal(owner);
        let place = MEN + 64 * owner.index() + usize::from(portal);
        visit([place ^ flips[0], place ^ flips[1]]);
        for square in (Grid::<PORTALS>::plain_queen_reach(portal, men.0[0]) & men.0[0]).ones() {
            let man = men.input(square) >> 6;
            let who = 4 * (man >> 1) + 2 * owner.index() + (man & 1);
            let is_on_rank = square / 8 == portal / 8;
            let line = 2 * usize::from(square < portal) + usize::from(square % 8 != portal % 8);
            let lines = if is_on_rank { [4, 4] } else { [line, line ^ 2] };
            let first = MEN + PORTAL_PLACES;
            visit([first + 24 * lines[0] + who, first + 24 * lines[1] + (who ^ 3)]);
        }
    }
}

/// For the kings on each pair of wings, the last men seen and both players' sums.
pub(crate) struct GridSums([(Men, [Row<i16>; 2]); 4]);

impl<const PORTALS: bool> Accumulator<Grid<PORTALS>> for GridSums {
    fn new(network: &Network) -> GridSums {
        GridSums([(Men::default(), [network.bias; 2]); 4])
    }

    #[inline(always)]
    fn corrections(&mut self, network: &Network, grid: &Grid<PORTALS>, phase: i32) -> [i32; 3] {
        let (men, flips) = (Men::of(grid), flips(grid));
        let last = &mut self.0[(flips[0] & 1) | (flips[1] & 2)];
        let (changed, mut sums) = (men.differences(&last.0), last.1);
        for input in last.0.inputs(changed) {
            for (sums, flip) in sums.iter_mut().zip(flips) {
                sums.combine(network.row(input ^ flip), i16::wrapping_sub);
            }
        }
        for input in men.inputs(changed) {
            for (sums, flip) in sums.iter_mut().zip(flips) {
                sums.combine(network.row(input ^ flip), i16::wrapping_add);
            }
        }
        *last = (men, sums);

        if PORTALS {
            for_each_portal_input(
                grid,
                &men,
                #[inline(always)]
                |inputs| {
                    sums[0].combine(network.row(inputs[0]), i16::wrapping_add);
                    sums[1].combine(network.row(inputs[1]), i16::wrapping_add);
                },
            );
        }
        let (outputs, mover) = (network.outputs(phase), grid.turn().index() & 1);
        let [white, black] = [sums[0].output(&outputs[mover]), sums[1].output(&outputs[1 - mover])];
        [centipawns(white), centipawns(black), 0]
    }

    #[cfg(any(test, feature = "lab"))]
    fn views(grid: &Grid<PORTALS>, player: Player) -> Vec<Vec<usize>> {
        let (men, flip) = (Men::of(grid), flips(grid)[player.index()]);
        let mut view: Vec<_> = men.inputs(u64::MAX).map(|input| input ^ flip).collect();
        if PORTALS {
            for_each_portal_input(grid, &men, |inputs| view.push(inputs[player.index()]));
        }
        vec![view]
    }
}
