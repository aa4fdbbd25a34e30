//! Carrying the line of a forced win on to the mate, or to the step into the Vortex.
//!
//! The search's own line ends at the horizon, or after one move if a limit cut it short. The rest is
//! read from the table, with a short look ahead where an entry is missing. Nothing is stored or
//! counted, so the search goes on as it would have.

use vorchess_core::board::{Bits, RawMove, Stage};

use super::Worker;
use crate::eval::Evaluator;
use crate::score::{WIN, is_decided};
use crate::search_board::{SearchBoard, list_moves};

const LONGEST_LOOK: u32 = 6;
/// The positions that looking ahead may cost for one line.
const MOST_POSITIONS: usize = 100_000;

/// The win that the search has found.
struct Claim {
    /// Whether the camp of the player at the root wins.
    root_wins: bool,
    /// The ply at which the game ends.
    end: usize,
    positions_left: usize,
}

impl<B: SearchBoard, E: Evaluator<B>> Worker<'_, B, E> {
    /// Adds the missing moves to a `line` from the root, whose `value` is a win or a loss.
    #[cold]
    pub(super) fn complete_mating_line(&mut self, line: &mut Vec<RawMove>, value: i32) {
        let end = (WIN - value.abs()) as usize;
        let mut claim = Claim { root_wins: value > 0, end, positions_left: MOST_POSITIONS };
        let (mut board, earlier) = (self.root, self.hashes.len());
        for ply in 0.. {
            if ply == line.len() {
                let is_over =
                    board.winner().is_some() || !board.players().contains(&self.root.turn());
                let next = if is_over { None } else { self.next_move(&board, ply, &mut claim) };
                let Some(mv) = next else { break };
                line.push(mv);
            }
            self.hashes.push(board.hash());
            board = after(&board, line[ply]);
        }
        self.hashes.truncate(earlier);
    }

    /// The move that comes nearest to ending the game when the score says that it ends.
    fn next_move(&mut self, board: &B, ply: usize, claim: &mut Claim) -> Option<RawMove> {
        let (moves, mut best) = (list_moves(board, Stage::All, B::Set::FULL), None);
        for look in 0..=LONGEST_LOOK {
            let mut ends = Vec::new();
            for &mv in &moves {
                ends.extend(self.end_after(board, mv, ply, look, claim).map(|end| (end, mv)));
            }
            let is_whole = ends.len() == moves.len();
            best = ends.into_iter().chain(best).min_by_key(|(end, _)| end.abs_diff(claim.end));
            if is_whole || best.is_some_and(|(end, _)| end >= claim.end) {
                break;
            }
        }
        best.map(|(_, mv)| mv)
    }

    /// The ply at which the game ends as claimed after `mv`, if `look` more plies show that it does.
    fn end_after(
        &mut self,
        board: &B,
        mv: RawMove,
        ply: usize,
        look: u32,
        claim: &mut Claim,
    ) -> Option<usize> {
        // Among three, the search does not ask which of the opponents is to enter the Vortex.
        let latest = claim.end + usize::from(board.players().len() == 3 && !claim.root_wins);
        if ply >= latest {
            return None;
        }
        let (next, ply) = (after(board, mv), ply + 1);
        let sign = if self.mover_wins(&next, claim) { 1 } else { -1 };
        let end_of = |value: i32| {
            let end = (WIN - sign * value) as usize;
            (is_decided(value) && end <= latest).then_some(end)
        };
        self.hashes.push(board.hash());
        let end = match self.settled_value(&next, ply) {
            Some(value) => end_of(value),
            None if !next.has_move() => (next.in_check() && sign < 0).then_some(ply),
            None => (self.job.table.probe(self.key(&next), ply))
                .filter(|entry| entry.settles(0))
                .and_then(|entry| end_of(entry.value))
                .or_else(|| self.look_ahead(&next, ply, look.checked_sub(1)?, claim)),
        };
        self.hashes.pop();
        end
    }

    /// One move will do for the winner, and every move must fail for the loser.
    fn look_ahead(&mut self, board: &B, ply: usize, look: u32, claim: &mut Claim) -> Option<usize> {
        let mover_wins = self.mover_wins(board, claim);
        let moves = list_moves(board, Stage::All, B::Set::FULL);
        claim.positions_left = claim.positions_left.checked_sub(moves.len())?;
        let mut ends = moves.into_iter().map(|mv| self.end_after(board, mv, ply, look, claim));
        if mover_wins {
            ends.find_map(|end| end)
        } else {
            ends.try_fold(ply, |last, end| Some(last.max(end?)))
        }
    }

    fn mover_wins(&self, board: &B, claim: &Claim) -> bool {
        self.are_allies(board.turn(), self.root.turn()) == claim.root_wins
    }
}

#[inline(never)]
fn after<B: SearchBoard>(board: &B, mv: RawMove) -> B {
    let mut next = *board;
    next.play(mv);
    next
}
