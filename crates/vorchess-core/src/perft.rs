use std::hint::black_box;

use crate::Position;
use crate::board::{Board, RawMove, Stage, count_moves, for_each_move, with_cpu_features};
use crate::position::on_board;

/// What [`perft`] does with the moves of the last ply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Leaves {
    /// Counts them in bulk, without listing them.
    Counted,
    /// Plays each one.
    Played,
}

/// Counts the sequences of `depth` legal moves, ignoring draws by rule.
///
/// ```
/// use vorchess_core::{Leaves, Position, Variant, perft};
///
/// assert_eq!(perft(&Position::new(Variant::VorChess), 3, Leaves::Counted), 9664);
/// ```
pub fn perft(position: &Position, depth: u32, leaves: Leaves) -> u64 {
    on_board!(position.board(), board => match (depth, leaves) {
        (0, _) => 1,
        (1, Leaves::Counted) => count_moves(board).into(),
        _ => descend(board, depth, leaves, &mut Vec::new()),
    })
}

/// The moves of every ply being walked share one `stack`.
fn descend<B: Board>(board: &B, depth: u32, leaves: Leaves, stack: &mut Vec<RawMove>) -> u64 {
    with_cpu_features(
        #[inline(always)]
        || {
            let start = stack.len();
            for_each_move(board, Stage::All, |mv| stack.push(mv));
            let mut total = 0;
            for place in start..stack.len() {
                let mut next = *board;
                next.play(stack[place]);
                total += match (depth, leaves) {
                    (1, _) => {
                        black_box(&next);
                        1
                    }
                    (2, Leaves::Counted) => count_moves(&next).into(),
                    _ => descend(&next, depth - 1, leaves, stack),
                };
            }
            stack.truncate(start);
            total
        },
    )
}
