//! Too little material on the square board (P9, P10).

use crate::board::{Bits, Board, Grid};
use crate::{Player, Role};

const DARK_SQUARES: u64 = 0xAA55_AA55_AA55_AA55;

/// Whether the material on the board lets `player` mate, given any help from the opponent.
#[inline(always)]
pub(crate) fn could_mate<const PORTALS: bool>(grid: &Grid<PORTALS>, player: Player) -> bool {
    let men = grid.army(player) & !grid.role(Role::King);
    let (knights, bishops) = (grid.role(Role::Knight), grid.role(Role::Bishop));
    if PORTALS || !men.any() || (men & !knights & !bishops).any() {
        men.any()
    } else if (men & knights).any() {
        // A lone knight needs an enemy man to hem the king in, and a queen would capture it.
        let helpers = grid.enemies(player) & !grid.role(Role::King) & !grid.role(Role::Queen);
        men.rest().any() || helpers.any()
    } else {
        let both_colours = (bishops & DARK_SQUARES).any() && (bishops & !DARK_SQUARES).any();
        both_colours || (knights | grid.role(Role::Pawn)).any()
    }
}
