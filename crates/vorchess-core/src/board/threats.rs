//! Checks and pins, alike on every board.
//!
//! A *line* runs from the king (left out) to an enemy slider (included), round a ring or through
//! the portals if need be, and holds no other piece but the mover's own. A move of another piece is
//! safe if every line is still blocked afterwards. Lines may cross and may share their slider, so
//! one move can answer two checks and one piece can be pinned twice.

use super::{Bits, Board};

pub(super) trait Lines: Board {
    fn for_each_line(&self, king: u8, visit: impl FnMut(Self::Set));
}

#[derive(Clone, Copy)]
pub(super) struct Threats<Set> {
    /// Where a move must end to answer every check: everywhere, if there is none.
    pub(super) evasions: Set,
    pub(super) pinned: Set,
}

impl<Set: Bits> Threats<Set> {
    pub(super) const NONE: Self = Threats { evasions: Set::FULL, pinned: Set::EMPTY };

    /// `leapers` are the checking pieces that cannot be blocked.
    #[inline(always)]
    pub(super) fn find<B: Lines<Set = Set>>(board: &B, king: u8, leapers: Set) -> Self {
        let ours = board.army(board.turn());
        let mut threats = Self::NONE;
        if leapers.any() {
            threats.evasions = if leapers.rest().any() { Set::EMPTY } else { leapers };
        }
        board.for_each_line(
            king,
            #[inline(always)]
            |line| {
                let shields = line & ours;
                if !shields.any() {
                    threats.evasions &= line;
                } else if !shields.rest().any() {
                    threats.pinned |= shields;
                }
            },
        );
        threats
    }

    /// Where the piece on `from` may end its move.
    #[inline(always)]
    pub(super) fn allowed<B: Lines<Set = Set>>(self, board: &B, king: u8, from: u8) -> Set {
        if self.pinned.has(from) { self.evasions & pin(board, king, from) } else { self.evasions }
    }
}

/// Pins are rare enough that finding the lines again beats keeping them.
#[inline(never)]
fn pin<B: Lines>(board: &B, king: u8, pinned: u8) -> B::Set {
    let ours = board.army(board.turn());
    let mut allowed = B::Set::FULL;
    board.for_each_line(king, |line| {
        if line & ours == B::Set::bit(pinned) {
            allowed &= line;
        }
    });
    allowed
}
