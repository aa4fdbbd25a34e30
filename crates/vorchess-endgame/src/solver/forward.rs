//! The first pass: what can be said of a position without knowing others of its ending.

use std::sync::atomic::{AtomicU8, AtomicU16};

use vorchess_core::board::{Bits, Board as _, RawMove, split_moves, with_cpu_features};

use crate::layout::Layout;
use crate::value::{Code, ILLEGAL};
use crate::{Board, Prober, Value};

/// More open moves than five men have, so that they never run out.
const NEVER_LOST: u8 = u8::MAX;

/// Fills in one block, and gives the highest code in it.
pub(super) fn begin_block(
    layout: &Layout,
    block: usize,
    prober: &mut Prober,
    codes: &mut [AtomicU16],
    open_moves: &mut [AtomicU8],
) -> Code {
    codes.fill_with(|| ILLEGAL.into());
    open_moves.fill_with(|| NEVER_LOST.into());
    let (mut deepest, mut exits) = (0, Vec::new());
    with_cpu_features(
        #[inline(always)]
        || {
            layout.for_each_position(
                block,
                #[inline(always)]
                |entry, board| {
                    let (value, open) = first_look(board, prober, &mut exits);
                    (codes[entry], open_moves[entry]) = (value.code().into(), open.into());
                    deepest = deepest.max(value.code());
                },
            );
        },
    );
    deepest
}

/// The value of the best move that leaves the ending, and how many other moves must lose before
/// the position does.
#[inline(always)]
fn first_look(board: &Board, prober: &mut Prober, exits: &mut Vec<RawMove>) -> (Value, u8) {
    if board.can_enter(board.turn()) {
        return (Value::Win(1), NEVER_LOST);
    }
    exits.clear();
    let exit_spaces = board.occupied() | u128::bit(Board::VORTEX);
    let staying = split_moves(board, exit_spaces, |mv| exits.push(mv)) as u8;
    let mut best = None;
    for &mv in &*exits {
        let mut next = *board;
        next.play(mv);
        let value = prober.value_inlined(&next).expect("the solver holds every successor's table");
        best = best.max(Some(value.before_move()));
    }
    match best {
        Some(loss @ Value::Loss(_)) => (loss, staying),
        Some(better) => (better, NEVER_LOST),
        None if staying == 0 && board.in_check() => (Value::Loss(0), 0),
        None => (Value::Draw, staying),
    }
}
