//! Whether a win beats the fifty-move rule.
//!
//! Tables hold the distance to the end. A win no longer than the plies that are left is in time,
//! and a longer one is if the winner can force a move that restarts the count. That is searched
//! for. If the search grows too large, the quickest win against the longest defence decides.

use std::collections::BTreeMap;

use vorchess_core::board::{Board as _, RawMove, Stage, for_each_move};

use crate::{Board, Prober, Value};

/// The positions that one referee may expand: a few milliseconds' worth.
const BUDGET: u32 = 6_000;

pub(crate) struct Referee<'a> {
    pub(crate) prober: Prober<'a>,
    /// By position and plies left: whether the winner is in time.
    settled: BTreeMap<(u64, u32), bool>,
    budget: u32,
}

/// A move, where it leads, and the value there.
pub(crate) type Successor = (RawMove, Board, Value);

impl<'a> Referee<'a> {
    pub(crate) fn new(prober: Prober<'a>) -> Referee<'a> {
        Referee { prober, settled: BTreeMap::new(), budget: BUDGET }
    }

    /// Whether the fifty-move rule draws before `value`, which is that of `board`, comes about.
    pub(crate) fn is_too_late(&mut self, board: &Board, value: Value) -> Option<bool> {
        Some(!self.search(board, value).or_else(|| self.follow_best_line(*board, value))?)
    }

    /// Every move of `board`, the best first, if all of their tables are at hand.
    pub(crate) fn successors(&mut self, board: &Board) -> Option<Vec<Successor>> {
        let mut moves = Vec::new();
        for_each_move(board, Stage::All, |mv| moves.push(mv));
        let mut successors = Vec::with_capacity(moves.len());
        for mv in moves {
            let mut next = *board;
            next.play(mv);
            successors.push((mv, next, self.prober.value(&next)?));
        }
        successors.sort_by_key(|&(_, next, value)| (value, next.halfmove_clock()));
        Some(successors)
    }

    /// Whether the winner is in time against every defence, unless the budget runs out.
    fn search(&mut self, board: &Board, value: Value) -> Option<bool> {
        let key = (board.hash(), board.plies_before_fifty());
        if let Some(in_time) = at_a_glance(board, value).or_else(|| self.settled.get(&key).copied())
        {
            return Some(in_time);
        }
        self.budget = self.budget.checked_sub(1)?;
        // The winner needs one move that is in time, and the loser one that is not.
        let is_winner = matches!(value, Value::Win(_));
        let mut successors = self.successors(board)?;
        successors.retain(|&(.., after)| !is_winner || matches!(after, Value::Loss(_)));
        let mut suffices =
            successors.iter().any(|(_, next, after)| at_a_glance(next, *after) == Some(is_winner));
        for (_, next, after) in &successors {
            suffices = suffices || self.search(next, *after)? == is_winner;
        }
        let in_time = suffices == is_winner;
        self.settled.insert(key, in_time);
        Some(in_time)
    }

    fn follow_best_line(&mut self, mut board: Board, mut value: Value) -> Option<bool> {
        loop {
            if let Some(in_time) = at_a_glance(&board, value) {
                return Some(in_time);
            }
            let successors = self.successors(&board)?;
            // Among equals the winner would restart the count, and the loser would not.
            let best = successors.first()?.2;
            let mut equals = successors.into_iter().take_while(|&(.., after)| after == best);
            (_, board, value) =
                if matches!(value, Value::Win(_)) { equals.next() } else { equals.last() }?;
        }
    }
}

/// V14: a win on the move that completes the fifty stands.
fn at_a_glance(board: &Board, value: Value) -> Option<bool> {
    match board.plies_before_fifty() {
        left if u32::from(value.plies()) <= left => Some(true),
        0 => Some(false),
        _ => None,
    }
}
