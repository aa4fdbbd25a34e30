//! What a look at the board tells about its quiet moves, before any history.

use vorchess_core::Role;
use vorchess_core::board::{Bits, RawMove};

use crate::search_board::SearchBoard;

/// For a check, or a step of the king's race.
const FORCING_BONUS: i32 = 10_000;
const BARRING_BONUS: i32 = 1 << 16;
/// For leaving a space that a lesser man attacks, and against entering one.
const DANGER: i32 = 16_000;
const THROWING_AWAY: i32 = 1 << 16;

/// A bit for each [`RawMove::arrival`].
struct Arrivals([u64; 16]);

impl Arrivals {
    #[inline(always)]
    fn of<Set: Bits>(by_role: [Set; 6]) -> Arrivals {
        let mut words = [0; 16];
        for role in 0..by_role.len() {
            let spaces: u128 = by_role[role].into();
            (words[2 * role], words[2 * role + 1]) = (spaces as u64, (spaces >> 64) as u64);
        }
        Arrivals(words)
    }

    #[inline(always)]
    fn count(&self, arrival: usize) -> i32 {
        (self.0[arrival / 64 % 16] >> (arrival % 64) & 1) as i32
    }
}

pub(super) struct ThreatMap<B: SearchBoard> {
    /// Where a man could be taken, or is lost.
    pub(super) guarded: B::Set,
    forcing: Arrivals,
    forcing_bonus: i32,
    /// Where a lesser man could take it.
    dangerous: Arrivals,
}

impl<B: SearchBoard> ThreatMap<B> {
    #[inline(always)]
    pub(super) fn of(board: &B, must_bar: bool) -> Self {
        let (none, enemies) = (B::Set::EMPTY, board.enemies(board.turn()) & B::OPEN_GROUND);
        let attacks = |role: Role| {
            let mut reached = none;
            for from in (enemies & board.role(role)).ones() {
                reached |= board.reach(role, from, board.occupied());
            }
            reached & B::OPEN_GROUND
        };
        let by_pawns = board.enemy_pawn_attacks();
        let by_minors = by_pawns | attacks(Role::Knight) | attacks(Role::Bishop);
        let by_rooks = by_minors | attacks(Role::Rook);
        let (forcing, forcing_bonus) = match must_bar {
            true => (Role::ALL.map(|role| board.barring_spaces(role)), BARRING_BONUS),
            false => (forcing_spaces(board), FORCING_BONUS),
        };
        ThreatMap {
            guarded: by_rooks | attacks(Role::Queen) | attacks(Role::King) | B::VORTEX_SPACE,
            forcing: Arrivals::of(forcing),
            forcing_bonus,
            dangerous: Arrivals::of([none, by_pawns, by_pawns, by_minors, by_rooks, none]),
        }
    }

    #[inline(always)]
    pub(super) fn promise(&self, mv: RawMove) -> i32 {
        let departure = 128 * mv.mover_index() + usize::from(mv.from());
        self.forcing_bonus * self.forcing.count(mv.arrival())
            + DANGER * (self.dangerous.count(departure) - self.dangerous.count(mv.arrival()))
            - THROWING_AWAY * i32::from(B::is_vortex(mv.to()))
    }
}

/// For each role, roughly where it would check the next player; for the king, where it races to.
#[inline(always)]
fn forcing_spaces<B: SearchBoard>(board: &B) -> [B::Set; 6] {
    let none = B::Set::EMPTY;
    let king = board.army(board.next_player()) & board.role(Role::King) & B::OPEN_GROUND;
    if !king.any() {
        return [none, none, none, none, none, board.racing_spaces()];
    }
    let knight = board.reach(Role::Knight, king.first(), none) & B::OPEN_GROUND;
    let bishop = board.reach(Role::Bishop, king.first(), board.occupied()) & B::OPEN_GROUND;
    let rook = board.reach(Role::Rook, king.first(), board.occupied()) & B::OPEN_GROUND;
    [none, knight, bishop, rook, bishop | rook, board.racing_spaces()]
}
