//! V13, with T4 and H2 to H4: who keeps a king out of the Vortex.

use super::Round;
use crate::board::{Bits, Board, RawMove};
use crate::{HouseRule, Player, Role};

impl<const FILES: u8> Round<FILES> {
    /// Whether the king of `player` could step into the Vortex.
    #[inline(always)]
    pub fn can_enter(&self, player: Player) -> bool {
        (self.role(Role::King) & self.army(player) & Self::RINGS[4]).any()
            && !self.barring(player).any()
    }

    /// The pieces that bar the Vortex to `player`.
    #[inline(always)]
    pub fn barring(&self, player: Player) -> u128 {
        if self.house_rules.is_empty() {
            self.on_posts(self.enemies(player))
        } else {
            self.barring_by_house_rules(player)
        }
    }

    /// The pieces of `player` that bar the Vortex to the next one.
    #[inline(always)]
    pub fn barring_men(&self, player: Player) -> u128 {
        if self.house_rules.is_empty() {
            self.on_posts(self.army(player))
        } else {
            self.barring_men_by_house_rules(player)
        }
    }

    /// Where a piece of `role` would bar the Vortex, as the other pieces stand.
    #[inline(always)]
    pub fn barring_spaces(&self, role: Role) -> u128 {
        if self.house_rules.is_empty() {
            Self::posts(role)
        } else {
            self.barring_spaces_among(role, self.occupied() & !self.role(Role::King))
        }
    }

    /// Every space on which a move that [bars](Round::bars) can end, and maybe more.
    #[inline(always)]
    pub fn barring_targets(&self) -> u128 {
        // A move to anywhere can open the line of another piece.
        if self.house_rules.contains(HouseRule::SafeEntry) {
            u128::FULL
        } else {
            Self::posts(Role::Knight)
        }
    }

    /// Whether a mover who does not bar the Vortex does so after `mv`.
    #[inline]
    pub fn bars(&self, mv: RawMove) -> bool {
        if self.house_rules.is_empty() {
            return mv.mover().is_some_and(|role| Self::posts(role).has(mv.to()));
        }
        let mut next = *self;
        next.rearrange(mv);
        next.barring_men(self.turn()).any()
    }

    /// V13: where a piece of `role` bars, whatever else is on the board.
    #[inline(always)]
    fn posts(role: Role) -> u128 {
        Self::RINGS[4] | if role == Role::Knight { Self::RINGS[3] } else { 0 }
    }

    #[inline(always)]
    fn on_posts(&self, men: u128) -> u128 {
        men & (Self::posts(Role::King) | Self::posts(Role::Knight) & self.role(Role::Knight))
    }

    #[cold]
    #[inline(never)]
    fn barring_by_house_rules(&self, player: Player) -> u128 {
        let (ours, enemies) = (self.army(player), self.enemies(player));
        // H3: the entering king's own space counts as empty.
        let living = self.barring_among(enemies, self.occupied() & !(ours & self.role(Role::King)));
        if !self.house_rules.contains(HouseRule::DeadPiecesBar) {
            return living;
        }
        // H4: a full board leaves the dead no open line.
        living | self.barring_among(self.occupied() & !ours & !enemies, u128::FULL)
    }

    #[cold]
    #[inline(never)]
    fn barring_men_by_house_rules(&self, player: Player) -> u128 {
        let others = self.players().iter().filter(|&&other| other != player);
        others.fold(0, |men, &other| men | self.barring_by_house_rules(other)) & self.army(player)
    }

    #[inline(always)]
    fn barring_among(&self, men: u128, blockers: u128) -> u128 {
        let present = Role::ALL.into_iter().filter(|&role| (men & self.role(role)).any());
        present.fold(0, |barring, role| {
            barring | men & self.role(role) & self.barring_spaces_among(role, blockers)
        })
    }

    #[inline(never)]
    fn barring_spaces_among(&self, role: Role, blockers: u128) -> u128 {
        let on_files = || Self::open_lines(blockers, |set| set);
        let on_diagonals = || {
            Self::open_lines(blockers, |set| Self::sideways(set)[0])
                | Self::open_lines(blockers, |set| Self::sideways(set)[1])
        };
        match role {
            Role::Pawn if self.house_rules.contains(HouseRule::PawnsNeverBar) => 0,
            _ if !self.house_rules.contains(HouseRule::SafeEntry) => Self::posts(role),
            Role::Rook => on_files(),
            Role::Bishop => on_diagonals(),
            Role::Queen => on_files() | on_diagonals(),
            Role::Pawn | Role::Knight | Role::King => Self::posts(role),
        }
    }

    /// H3: the spaces of the field that see the Vortex along lines that `turn` so at each ring.
    #[inline(always)]
    fn open_lines(blockers: u128, turn: impl Fn(u128) -> u128) -> u128 {
        let (mut ring, mut open) = (Self::RINGS[4], Self::RINGS[4]);
        for _ in 0..3 {
            ring = turn((ring & !blockers) >> 1);
            open |= ring;
        }
        open
    }
}
