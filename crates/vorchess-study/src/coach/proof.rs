//! Proving a short win by trying every defence, with no evaluation and no pruning to doubt.

use vorchess_core::{Move, Player, Position, Role};

use super::tactics::swing;

/// How many moves that worked are remembered at each ply.
const KILLERS: usize = 3;

/// Whether `winner` wins within so many more `moves` of their own, whatever the others do.
///
/// Each position visited is taken from `budget`. When that is spent, nothing more is proved.
pub fn forces_win(position: &Position, winner: Player, moves: u32, budget: &mut u32) -> bool {
    Prover { winner, budget, killers: Vec::new() }.wins(position, moves, 0)
}

struct Prover<'a> {
    winner: Player,
    budget: &'a mut u32,
    killers: Vec<Vec<Move>>,
}

impl Prover<'_> {
    fn wins(&mut self, position: &Position, moves: u32, ply: usize) -> bool {
        *self.budget = self.budget.saturating_sub(1);
        if let Some(outcome) = position.outcome() {
            return outcome.winner == Some(self.winner);
        }
        if moves == 0 || *self.budget == 0 || !position.is_in(self.winner) {
            return false;
        }
        self.killers.resize(self.killers.len().max(ply + 1), Vec::new());
        let attacks = position.turn() == self.winner;
        let mut legal = position.legal_moves();
        let killers = &self.killers[ply];
        legal.sort_by_cached_key(|mv| {
            let is_king = position.piece_at(mv.from).is_some_and(|it| it.role == Role::King);
            let is_forcing = is_king && position.variant().is_round() || swing(position, *mv) > 0;
            killers.iter().position(|it| it == mv).unwrap_or(KILLERS + usize::from(!is_forcing))
        });
        // One win settles the attacker's turn, and one escape a defender's.
        let left = moves - u32::from(attacks);
        let settling =
            position.successors(&legal).find(|(_, next)| self.wins(next, left, ply + 1) == attacks);
        if let Some((mv, _)) = settling {
            let killers = &mut self.killers[ply];
            killers.retain(|&it| it != mv);
            killers.insert(0, mv);
            killers.truncate(KILLERS);
        }
        settling.is_some() == attacks
    }
}
