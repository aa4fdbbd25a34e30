//! What the tables say of the moves of a game being played.

use std::cmp::Reverse;

use vorchess_core::board::{AnyBoard, Bits, Board as _};
use vorchess_core::{Game, Move, Ply, Position, Reason};

use crate::fifty::Referee;
use crate::{Board, Tablebase, Value, Verdict};

impl Tablebase {
    /// The verdict on `position` for the player to move, if its tables are at hand.
    pub fn verdict(&self, position: &Position) -> Option<Verdict> {
        match self.moves(&Game::from_position(position.clone()))?.first() {
            Some(&(_, best)) => Some(best),
            None => Some(Verdict { value: self.value(position)?, too_late: false }),
        }
    }

    /// Every legal move with its verdict for the mover, best first, if the tables are at hand.
    ///
    /// A move that repeats a position of `game` for the third time is a draw. Of two draws, the one
    /// that keeps the mover's men and leaves the opponent more ways to go wrong comes first.
    pub fn moves(&self, game: &Game) -> Option<Vec<(Move, Verdict)>> {
        let AnyBoard::VorChess(board) = game.position().board() else { return None };
        let mut referee = Referee::new(self.prober());
        referee.prober.value(board)?;
        let mut trial = Game::from_position(game.start().clone());
        game.plies().iter().try_for_each(|&ply| trial.replay(ply)).ok()?;

        let mut moves = Vec::new();
        for (raw, next, after) in referee.successors(board)? {
            let mv = board.to_move(raw);
            trial.replay(Ply::Move(mv)).ok()?;
            let repeats = trial.outcome().is_some_and(|it| it.reason == Reason::Repetition);
            trial.undo();
            let verdict = match repeats {
                true => Verdict::DRAW,
                false => Verdict {
                    value: after.before_move(),
                    too_late: board.plies_before_fifty() == 0 && after != Value::Draw
                        || referee.is_too_late(&next, after)?,
                },
            };
            let chances = match after {
                Value::Draw if !repeats => share_of_losing_moves(&mut referee, &next)?,
                _ => 0,
            };
            moves.push((mv, verdict, (next.army(board.turn()).count(), chances)));
        }
        moves.sort_by_key(|&(_, verdict, prospects)| Reverse((verdict, prospects)));
        Some(moves.into_iter().map(|(mv, verdict, _)| (mv, verdict)).collect())
    }

    /// The quickest win against the longest defence, from `position` to the end. Nothing for a draw.
    pub fn best_line(&self, position: &Position) -> Vec<Move> {
        let AnyBoard::VorChess(mut board) = *position.board() else { return Vec::new() };
        let (mut referee, mut line) = (Referee::new(self.prober()), Vec::new());
        while let Some(&(raw, next, Value::Win(_) | Value::Loss(_))) =
            referee.successors(&board).as_deref().and_then(<[_]>::first)
        {
            line.push(board.to_move(raw));
            board = next;
        }
        line
    }
}

/// In thousandths.
fn share_of_losing_moves(referee: &mut Referee, board: &Board) -> Option<usize> {
    let successors = referee.successors(board)?;
    let losing = successors.iter().filter(|(.., after)| matches!(after, Value::Win(_))).count();
    Some(1000 * losing / successors.len().max(1))
}
