//! Who reaches what. V10: only the field attacks.

use super::Round;
use crate::Role;
use crate::board::threats::Lines;
use crate::board::{Bits, Board};

impl<const FILES: u8> Round<FILES> {
    #[inline(always)]
    pub(super) fn piece_reach(role: Role, from: u8, occupied: u128) -> u128 {
        match role {
            Role::Pawn => 0,
            Role::Knight => Self::space(from).knight,
            Role::Bishop => Self::diagonal_reach(from, occupied),
            Role::Rook => Self::straight_reach(from, occupied),
            Role::Queen => {
                Self::diagonal_reach(from, occupied) | Self::straight_reach(from, occupied)
            }
            Role::King => Self::space(from).king,
        }
    }

    #[inline(always)]
    fn diagonal_reach(from: u8, occupied: u128) -> u128 {
        let space = Self::space(from);
        Self::along_line(space.rank, space.lines[1], occupied)
            | Self::along_line(space.rank, space.lines[2], occupied)
    }

    #[inline(always)]
    fn straight_reach(from: u8, occupied: u128) -> u128 {
        let space = Self::space(from);
        let ring = if from < 4 * FILES {
            Self::round_field(from, occupied)
        } else {
            Self::round_castle(from, occupied)
        };
        ring | Self::along_line(space.rank, space.lines[0], occupied)
    }

    #[inline(always)]
    fn sliders(&self, role: Role) -> u128 {
        (self.role(role) | self.role(Role::Queen)) & Self::FIELD
    }

    /// The pawns, knights and kings that attack `target`.
    #[inline(always)]
    pub(super) fn leapers(&self, target: u8) -> u128 {
        let space = Self::space(target);
        let pawns = space.pawn_sources & self.role(Role::Pawn);
        let (knights, kings) =
            (space.knight & self.role(Role::Knight), space.king & self.role(Role::King));
        (pawns | knights | kings) & Self::FIELD
    }

    /// Those of `suspects` that attack `target`, a space of the field.
    #[inline(always)]
    pub(super) fn field_attackers(&self, target: u8, occupied: u128, suspects: u128) -> u128 {
        let mut found = self.leapers(target) & suspects;
        let (rooks, bishops) =
            (self.sliders(Role::Rook) & suspects, self.sliders(Role::Bishop) & suspects);
        let (space, occupied) = (Self::space(target), occupied & Self::FIELD);
        if (rooks & (space.ring | space.lines[0])).any() {
            found |= Self::straight_reach(target, occupied) & rooks;
        }
        if (bishops & (space.lines[1] | space.lines[2])).any() {
            found |= Self::diagonal_reach(target, occupied) & bishops;
        }
        found
    }
}

impl<const FILES: u8> Lines for Round<FILES> {
    #[inline(always)]
    fn for_each_line(&self, king: u8, mut visit: impl FnMut(u128)) {
        let space = Self::space(king);
        let enemies = self.enemies(self.turn());
        let (rooks, bishops) =
            (self.sliders(Role::Rook) & enemies, self.sliders(Role::Bishop) & enemies);
        let stops = self.occupied() & !self.army(self.turn()) & Self::FIELD;
        let mut offer = |line: u128| {
            if !(line & stops).rest().any() {
                visit(line);
            }
        };
        let [file, rising, falling] = space.lines;
        for slider in ((file & rooks) | ((rising | falling) & bishops)).ones() {
            let line = space.lines.into_iter().find(|line| line.has(slider)).unwrap_or(0);
            let rings = Self::rings_reached(space.rank, 1 << (slider % 4))
                & Self::rings_reached(slider % 4 + 1, 1 << (king % 4));
            offer(line & rings);
        }
        // One rook has a line each way round.
        for slider in (space.ring & rooks).ones() {
            let inside = u128::bit(king.max(slider)) - u128::bit(king.min(slider));
            offer((space.ring & inside) | u128::bit(slider));
            offer((space.ring & !inside) | u128::bit(slider));
        }
    }
}
