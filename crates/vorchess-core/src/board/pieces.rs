use super::raw_move::role_of;
use super::{Bits, keys};
use crate::{Player, Role};

/// What stands where, with its hash. Only `put`, `take` and `carry` change it, so the views agree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pieces<Set, const WORDS: usize> {
    roles: [Set; 6],
    armies: [Set; 3],
    /// Four bits a space, which keeps every board small enough to be copied in registers.
    mailbox: [u64; WORDS],
    hash: u64,
}

/// A space holds its role's index XOR this, so that 0 is an empty one.
const VACANT: u64 = Role::ALL.len() as u64;

impl<Set: Bits, const WORDS: usize> Pieces<Set, WORDS> {
    pub(super) const NONE: Self =
        Pieces { roles: [Set::EMPTY; 6], armies: [Set::EMPTY; 3], mailbox: [0; WORDS], hash: 0 };

    #[inline(always)]
    pub(super) fn roles(&self) -> &[Set; 6] {
        &self.roles
    }

    #[inline(always)]
    pub(super) fn armies(&self) -> &[Set; 3] {
        &self.armies
    }

    #[inline(always)]
    pub(super) fn hash(&self) -> u64 {
        self.hash
    }

    #[inline(always)]
    pub(super) fn role_at(&self, index: u8) -> Option<Role> {
        let word = self.mailbox[usize::from(index / 16) % WORDS];
        role_of(((word >> (index % 16 * 4) & 7) ^ VACANT) as u32)
    }

    #[inline(always)]
    pub(super) fn put(&mut self, owner: Player, role: Role, index: u8) {
        debug_assert!(self.role_at(index).is_none());
        self.toggle_sets(owner, role, Set::bit(index));
        self.toggle_space(owner, role, index);
    }

    #[inline(always)]
    pub(super) fn take(&mut self, owner: Player, role: Role, index: u8) {
        debug_assert!(self.role_at(index) == Some(role) && self.armies[owner.index()].has(index));
        self.toggle_sets(owner, role, Set::bit(index));
        self.toggle_space(owner, role, index);
    }

    #[inline(always)]
    pub(super) fn carry(&mut self, owner: Player, role: Role, from: u8, to: u8) {
        debug_assert!(self.armies[owner.index()].has(from) && self.role_at(to).is_none());
        self.toggle_sets(owner, role, Set::bit(from) | Set::bit(to));
        self.toggle_space(owner, role, from);
        self.toggle_space(owner, role, to);
    }

    #[inline(always)]
    fn toggle_sets(&mut self, owner: Player, role: Role, spaces: Set) {
        self.roles[role.index()] ^= spaces;
        self.armies[owner.index()] ^= spaces;
    }

    #[inline(always)]
    fn toggle_space(&mut self, owner: Player, role: Role, index: u8) {
        self.mailbox[usize::from(index / 16) % WORDS] ^= (role as u64 ^ VACANT) << (index % 16 * 4);
        self.hash ^= keys::piece(owner, role, index);
    }
}
