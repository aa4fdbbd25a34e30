//! One army on the square board, and the geometry that its terms are written in.

use vorchess_core::board::{Bits, Board, Grid};
use vorchess_core::{Player, Role};

pub(super) const FILE_A: u64 = 0x0101_0101_0101_0101;
pub(super) const DARK: u64 = 0xAA55_AA55_AA55_AA55;

/// One side of the board. Portals aside, pawns are taken to attack as in chess.
pub(super) struct Side {
    pub(super) player: Player,
    pub(super) army: u64,
    pub(super) pawns: u64,
    pub(super) king: u8,
    /// What each role attacks.
    pub(super) attacks: [u64; 6],
}

impl Side {
    #[inline(always)]
    pub(super) fn new<const PORTALS: bool>(grid: &Grid<PORTALS>, player: Player) -> Side {
        let army = grid.army(player);
        let king = (army & grid.role(Role::King)).first();
        let mut side =
            Side { player, army, pawns: army & grid.role(Role::Pawn), king, attacks: [0; 6] };
        side.attacks[Role::Pawn.index()] = beside(side.ahead(side.pawns));
        side.attacks[Role::King.index()] = grid.reach(Role::King, king, 0);
        side
    }

    /// Turns a set so that this side plays up the board, or back again.
    #[inline(always)]
    pub(super) fn view(&self, set: u64) -> u64 {
        if self.player == Player::White { set } else { set.swap_bytes() }
    }

    #[inline(always)]
    pub(super) fn rank(&self, index: u8) -> usize {
        usize::from(if self.player == Player::White { index / 8 } else { 7 - index / 8 })
    }

    #[inline(always)]
    pub(super) fn ahead(&self, set: u64) -> u64 {
        if self.player == Player::White { set << 8 } else { set >> 8 }
    }

    /// Every square in front of `set`.
    #[inline(always)]
    pub(super) fn front_span(&self, set: u64) -> u64 {
        let mut span = self.view(set) << 8;
        span |= span << 8;
        span |= span << 16;
        self.view(span | span << 32)
    }

    #[inline(always)]
    pub(super) fn attacks_but_king(&self) -> u64 {
        self.attacks[..5].iter().fold(0, |all, attacks| all | attacks)
    }

    #[inline(always)]
    pub(super) fn all_attacks(&self) -> u64 {
        self.attacks_but_king() | self.attacks[Role::King.index()]
    }

    /// The pawns that no pawn can stop.
    #[inline(always)]
    pub(super) fn passed_pawns(&self, them: &Side) -> u64 {
        let guarded = them.front_span(them.pawns);
        self.pawns & !(guarded | beside(guarded) | them.front_span(self.pawns))
    }
}

#[inline(always)]
pub(super) fn beside(set: u64) -> u64 {
    (set & !FILE_A) >> 1 | (set << 1) & !FILE_A
}

#[inline(always)]
pub(super) fn whole_files(set: u64) -> u64 {
    let folded = set | set >> 32;
    let folded = folded | folded >> 16;
    ((folded | folded >> 8) & 0xFF) * FILE_A
}

#[inline(always)]
pub(super) fn edge_distance(index: u8) -> usize {
    usize::from((index % 8).min(7 - index % 8))
}

#[inline(always)]
pub(super) fn distance(from: u8, to: u8) -> u8 {
    (from % 8).abs_diff(to % 8).max((from / 8).abs_diff(to / 8))
}
