//! Who reaches what, through the portals too (P2, P3, P4).
//!
//! A transit keeps its direction, so a route crosses the portals at most once: a second transit
//! would repeat the first. Slides and steps can be retraced from their end; a knight's leap cannot.

use super::Grid;
use super::tables::{self, Direction};
use crate::board::threats::Lines;
use crate::board::{Bits, Board};
use crate::{Player, Role};

impl<const PORTALS: bool> Grid<PORTALS> {
    /// The portal that is not the one on `entry`.
    #[inline(always)]
    fn exit(&self, entry: u8) -> u8 {
        entry ^ self.portals[0] ^ self.portals[1]
    }

    /// `direct` with each portal in it replaced by what lies `beyond` the other one.
    #[inline(always)]
    fn through(&self, from: u8, direct: u64, beyond: impl Fn(Direction, u8) -> u64) -> u64 {
        let mut reach = direct;
        for entry in (direct & self.portals()).ones() {
            reach |= beyond(Direction::between(from, entry), self.exit(entry));
        }
        reach & !self.portals()
    }

    /// Where the single steps or leaps `direct` land.
    #[inline(always)]
    pub(super) fn stepping(&self, from: u8, direct: u64) -> u64 {
        self.through(from, direct, Direction::step)
    }

    #[inline(always)]
    pub(super) fn reach_through_portals(&self, role: Role, from: u8, occupied: u64) -> u64 {
        let direct = match role {
            Role::Pawn => return 0,
            Role::Knight => return self.stepping(from, tables::knight(from)),
            Role::King => return self.stepping(from, tables::king(from)),
            Role::Bishop => tables::bishop(from, occupied),
            Role::Rook => tables::rook(from, occupied),
            Role::Queen => tables::bishop(from, occupied) | tables::rook(from, occupied),
        };
        self.through(from, direct, |direction, exit| direction.slide(exit, occupied))
    }

    #[inline(always)]
    pub(super) fn sliders(&self, diagonal: bool) -> u64 {
        self.role(Role::Queen) | self.role(if diagonal { Role::Bishop } else { Role::Rook })
    }

    /// The kings and pawns that attack `target` without a portal.
    #[inline(always)]
    fn direct_steppers(&self, target: u8) -> u64 {
        let pawns_of = |owner: Player| {
            tables::pawn_captures(owner.opponent(), u64::bit(target)) & self.army(owner)
        };
        (tables::king(target) & self.role(Role::King))
            | ((pawns_of(Player::White) | pawns_of(Player::Black)) & self.role(Role::Pawn))
    }

    /// The kings, pawns and knights that attack `target` without a portal.
    #[inline(always)]
    pub(super) fn direct_leapers(&self, target: u8) -> u64 {
        self.direct_steppers(target) | (tables::knight(target) & self.role(Role::Knight))
    }

    /// The kings, pawns and knights that attack `target` through the portals.
    #[inline(always)]
    pub(super) fn portal_leapers(&self, target: u8) -> u64 {
        let mut found = 0;
        for near in (tables::king(target) & self.portals()).ones() {
            let (back, far) = (Direction::between(target, near), self.exit(near));
            found |= (back.step(far) & self.direct_steppers(far))
                | (back.leaps(far) & self.role(Role::Knight));
        }
        found & !u64::bit(target)
    }

    #[inline(always)]
    pub(super) fn direct_attackers(&self, target: u8, occupied: u64) -> u64 {
        self.direct_leapers(target)
            | (tables::bishop(target, occupied) & self.sliders(true))
            | (tables::rook(target, occupied) & self.sliders(false))
    }

    #[inline(always)]
    pub(super) fn portal_attackers(&self, target: u8, occupied: u64) -> u64 {
        let seen =
            (tables::bishop(target, occupied) | tables::rook(target, occupied)) & self.portals();
        if !seen.any() {
            return 0;
        }
        let mut found = self.portal_leapers(target);
        for near in seen.ones() {
            let back = Direction::between(target, near);
            found |= back.slide(self.exit(near), occupied) & self.sliders(back.is_diagonal());
        }
        found & !u64::bit(target)
    }
}

impl<const PORTALS: bool> Lines for Grid<PORTALS> {
    #[inline(always)]
    fn for_each_line(&self, king: u8, mut visit: impl FnMut(u64)) {
        let theirs = self.enemies(self.turn);
        let stops = theirs | self.portals();
        let (straight, diagonal) = (tables::straight_lines(king), tables::diagonal_lines(king));
        let aimed = (straight & self.sliders(false)) | (diagonal & self.sliders(true));
        for slider in (aimed & theirs).ones() {
            let line = tables::path(king, slider);
            if !(line & stops).rest().any() {
                visit(line);
            }
        }
        for near in ((straight | diagonal) & self.portals()).ones() {
            let (back, first_leg) = (Direction::between(king, near), tables::path(king, near));
            let second_leg = back.slide(self.exit(near), stops | u64::bit(king));
            let ends_on_slider = (second_leg & theirs & self.sliders(back.is_diagonal())).any();
            if ends_on_slider && !(first_leg & stops).rest().any() {
                visit(first_leg | second_leg);
            }
        }
    }
}
