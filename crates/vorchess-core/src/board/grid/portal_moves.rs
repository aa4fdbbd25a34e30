//! P6: where the portal may go without leaving its king attacked, found for all squares at once.

use super::Grid;
use super::tables::{self, Direction};
use crate::Role;
use crate::board::{Bits, Board};

impl<const PORTALS: bool> Grid<PORTALS> {
    #[inline(always)]
    pub(super) fn safe_portal_targets(&self) -> u64 {
        let (king, theirs) = (self.king_of(self.turn), self.enemies(self.turn));
        let fixed = self.portal(self.turn.opponent());
        // Everything is reckoned with our portal lifted off the board.
        let occupied = self.occupied() ^ u64::bit(self.portal(self.turn));
        let mut safe = !self.occupied();

        // A direct check must be blocked, which only a slider's can be.
        for checker in (self.direct_attackers(king, occupied) & theirs).ones() {
            safe &= if self.is_slider(checker) { tables::path(king, checker) } else { 0 };
        }
        // An attack that enters the fixed portal would come out of ours.
        for attacker in (self.direct_attackers(fixed, occupied) & theirs).ones() {
            let back = Direction::between(fixed, attacker);
            safe &= !if self.is_slider(attacker) {
                back.slide(king, occupied)
            } else {
                back.step(king)
            };
        }
        // An attack that entered ours would come out of the fixed one.
        if (tables::bishop(king, occupied) | tables::rook(king, occupied)).has(fixed) {
            let towards_king = Direction::between(fixed, king);
            for slider in (theirs & self.sliders(towards_king.is_diagonal())).ones() {
                safe &= !towards_king.slide(slider, occupied);
            }
            if tables::king(king).has(fixed) {
                safe &= !self.enemy_steps(towards_king);
            }
        }
        safe
    }

    #[inline(always)]
    fn is_slider(&self, index: u8) -> bool {
        matches!(self.role_at(index), Some(Role::Bishop | Role::Rook | Role::Queen))
    }

    /// The squares that the enemy king, knights and pawns attack by a last step in `direction`.
    fn enemy_steps(&self, direction: Direction) -> u64 {
        let them = self.turn.opponent();
        let mut attacked = direction.step(self.king_of(them));
        for knight in (self.army(them) & self.role(Role::Knight)).ones() {
            attacked |= direction.leaps(knight);
        }
        for pawn in (self.army(them) & self.role(Role::Pawn)).ones() {
            attacked |= direction.step(pawn) & tables::pawn_captures(them, u64::bit(pawn));
        }
        attacked
    }
}
