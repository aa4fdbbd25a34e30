use super::{Bits, keys};
use crate::{Player, Role};

/// What stands where, with its hash. Only `put`, `take` and `carry` change it, so the views agree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pieces<Set, const SPACES: usize> {
    roles: [Set; 6],
    armies: [Set; 3],
    mailbox: [Option<Role>; SPACES],
    hash: u64,
}

impl<Set: Bits, const SPACES: usize> Pieces<Set, SPACES> {
    pub(super) const NONE: Self = Pieces {
        roles: [Set::EMPTY; 6],
        armies: [Set::EMPTY; 3],
        mailbox: [None; SPACES],
        hash: 0,
    };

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
        self.mailbox[usize::from(index) % SPACES]
    }

    #[inline(always)]
    pub(super) fn put(&mut self, owner: Player, role: Role, index: u8) {
        debug_assert!(self.role_at(index).is_none());
        self.toggle(owner, role, Set::bit(index), keys::piece(owner, role, index));
        self.mailbox[usize::from(index) % SPACES] = Some(role);
    }

    #[inline(always)]
    pub(super) fn take(&mut self, owner: Player, role: Role, index: u8) {
        debug_assert!(self.role_at(index) == Some(role) && self.armies[owner.index()].has(index));
        self.toggle(owner, role, Set::bit(index), keys::piece(owner, role, index));
        self.mailbox[usize::from(index) % SPACES] = None;
    }

    #[inline(always)]
    pub(super) fn carry(&mut self, owner: Player, role: Role, from: u8, to: u8) {
        debug_assert!(self.armies[owner.index()].has(from) && self.role_at(to).is_none());
        let key = keys::piece(owner, role, from) ^ keys::piece(owner, role, to);
        self.toggle(owner, role, Set::bit(from) | Set::bit(to), key);
        self.mailbox[usize::from(from) % SPACES] = None;
        self.mailbox[usize::from(to) % SPACES] = Some(role);
    }

    #[inline(always)]
    fn toggle(&mut self, owner: Player, role: Role, spaces: Set, key: u64) {
        self.roles[role.index()] ^= spaces;
        self.armies[owner.index()] ^= spaces;
        self.hash ^= key;
    }
}
