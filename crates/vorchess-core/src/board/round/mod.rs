//! The round boards of VorChess and VorChess 3.

mod attacks;
mod barring;
mod generate;
mod play;
mod retro;
mod seats;
mod tables;

use self::seats::Seats;
use super::pieces::Pieces;
use super::sink::Sink;
use super::{Bits, Board, Internals, RawMove, Stage, keys};
use crate::{HouseRules, Player, Role, Setup, Square, Variant};

/// A round board of 16 files for two players or 24 for three.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
// Copies of it are slower when they straddle cache lines.
#[cfg_attr(target_arch = "x86_64", repr(align(32)))]
pub struct Round<const FILES: u8> {
    pieces: Pieces<u128, 8>,
    seats: Seats,
    halfmove_clock: u32,
    /// One bit for each player who is out.
    out: u8,
    house_rules: HouseRules,
}

impl<const FILES: u8> Round<FILES> {
    const FOR_THREE: bool = FILES == 24;

    /// Whether a king stands in the Vortex.
    #[inline(always)]
    pub fn is_won(&self) -> bool {
        (self.role(Role::King) & Self::VORTEX_SET).any()
    }

    /// V8, T4: the living pieces that keep every pawn from promoting.
    #[inline(always)]
    pub fn preventing_promotion(&self) -> u128 {
        let living = self.enemies(self.turn()) | self.army(self.turn());
        living & !self.role(Role::Pawn) & !self.role(Role::King)
    }

    #[inline(always)]
    fn living_army(&self, player: Player) -> u128 {
        if self.out & 1 << player.index() == 0 { self.army(player) } else { 0 }
    }

    /// V8: the space of the Castle on a pawn's file.
    #[inline(always)]
    fn promotion_space(pawn: u8) -> u8 {
        tables::index(FILES, pawn / 4, 0)
    }
}

impl<const FILES: u8> Board for Round<FILES> {
    type Set = u128;

    #[inline(always)]
    fn house_rules(&self) -> HouseRules {
        self.house_rules
    }

    #[inline(always)]
    fn turn(&self) -> Player {
        self.seats.turn()
    }

    #[inline(always)]
    fn players(&self) -> &[Player] {
        // Spelt out, so that the compiler knows that there are two.
        if Self::FOR_THREE { self.seats.players() } else { &self.seats.players()[..2] }
    }

    #[inline(always)]
    fn hash(&self) -> u64 {
        let seats = if Self::FOR_THREE { self.seats.key() } else { self.turn() as u8 };
        self.pieces.hash() ^ keys::state(seats)
    }

    #[inline(always)]
    fn halfmove_clock(&self) -> u32 {
        self.halfmove_clock
    }

    #[inline(always)]
    fn square_of(&self, index: u8) -> Square {
        match Self::rank_of(index) {
            0 => Square::at(index - 4 * FILES, 0),
            5 => Square::VORTEX,
            rank => Square::at(index / 4, rank),
        }
    }

    #[inline(always)]
    fn index_of(&self, square: Square) -> Option<u8> {
        match square.coords() {
            Some((file, rank)) => {
                (file < FILES && rank < 5).then(|| tables::index(FILES, file, rank))
            }
            None => Some(Self::VORTEX),
        }
    }

    #[inline(always)]
    fn occupied(&self) -> u128 {
        let red = if Self::FOR_THREE { self.army(Player::Red) } else { 0 };
        self.army(Player::White) | self.army(Player::Black) | red
    }

    #[inline(always)]
    fn enemies(&self, player: Player) -> u128 {
        if !Self::FOR_THREE {
            self.army(player.opponent())
        } else if self.out == 0 {
            self.occupied() ^ self.army(player)
        } else {
            let living = self.living_army(Player::White)
                | self.living_army(Player::Black)
                | self.living_army(Player::Red);
            living & !self.army(player)
        }
    }

    #[inline(always)]
    fn reach(&self, role: Role, from: u8, occupied: u128) -> u128 {
        Self::piece_reach(role, from, occupied)
    }

    #[inline(always)]
    fn attackers(&self, target: u8, occupied: u128) -> u128 {
        // V9: nothing is captured in the Castle.
        if target < 4 * FILES { self.field_attackers(target, occupied, Self::FIELD) } else { 0 }
    }

    #[inline(always)]
    fn checkers(&self, player: Player) -> u128 {
        let king = self.army(player) & self.role(Role::King) & Self::FIELD;
        if king.any() {
            self.field_attackers(king.first(), self.occupied(), self.enemies(player))
        } else {
            0
        }
    }

    #[inline(always)]
    fn play(&mut self, mv: RawMove) {
        self.make(mv);
    }

    #[inline(always)]
    fn pass(&mut self) {
        self.seats.pass();
    }

    #[inline(always)]
    fn has_move(&self) -> bool {
        self.has_obvious_move() || self.has_any_move()
    }

    /// V14: a lone king can win.
    #[inline(always)]
    fn is_insufficient_material(&self) -> bool {
        false
    }
}

impl<const FILES: u8> Internals<u128> for Round<FILES> {
    fn arrange(setup: &Setup) -> Self {
        let out = Player::ALL.into_iter().filter(|player| !setup.order.contains(player));
        let mut round = Round {
            pieces: Pieces::NONE,
            seats: Seats::new(&setup.order, setup.turn, setup.move_number.max(1)),
            halfmove_clock: setup.halfmove_clock,
            out: out.map(|player| 1 << player.index()).sum(),
            house_rules: setup.house_rules,
        };
        for (&square, piece) in &setup.pieces {
            if let Some(index) = round.index_of(square) {
                round.pieces.put(piece.owner, piece.role, index);
            }
        }
        round
    }

    fn adopt_state(&mut self, _: &Setup) {
        self.settle();
    }

    fn variant(&self) -> Variant {
        if Self::FOR_THREE { Variant::VorChess3 } else { Variant::VorChess }
    }

    fn move_number(&self) -> u32 {
        self.seats.move_number()
    }

    #[inline(always)]
    fn armies(&self) -> &[u128; 3] {
        self.pieces.armies()
    }

    #[inline(always)]
    fn roles(&self) -> &[u128; 6] {
        self.pieces.roles()
    }

    #[inline(always)]
    fn mailbox(&self, index: u8) -> Option<Role> {
        self.pieces.role_at(index)
    }

    #[inline(always)]
    fn generate(&self, stage: Stage, movers: u128, within: u128, sink: &mut impl Sink<u128>) {
        if stage != Stage::Portal && !self.is_decided() {
            self.piece_moves(stage, movers, within, sink);
        }
    }

    #[inline(always)]
    fn possible_movers(&self, _: u8) -> u128 {
        u128::FULL
    }

    fn shift(&mut self, mv: RawMove) {
        self.rearrange(mv);
    }
}
