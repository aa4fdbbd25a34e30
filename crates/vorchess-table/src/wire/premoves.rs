use vorchess_core::board::{AnyBoard, Bits, Board, Stage, for_each_move};
use vorchess_core::{Player, Position};

use vorchess_protocol::{Space, Targets};

/// Every move that `player` may have when their turn comes, recaptures included.
pub(super) fn premoves(position: &Position, player: Player) -> Vec<Targets> {
    // At a table of three some 50,000 moves come by, so they are gathered on the bitboards.
    match position.board() {
        AnyBoard::VorChess(board) => list(board, player),
        AnyBoard::VorChess3(board) => list(board, player),
        AnyBoard::Vortex(board) => list(board, player),
        AnyBoard::Chess(board) => list(board, player),
    }
}

fn list<B: Board>(board: &B, player: Player) -> Vec<Targets> {
    let mut targets = [B::Set::EMPTY; 256];
    gather(board, player, &mut targets);
    let space = |index| Space(board.square_of(index));
    let describe = |(from, to): (u8, B::Set)| {
        let mut spaces = Vec::with_capacity(to.count() as usize);
        spaces.extend(to.ones().map(space));
        spaces.sort_unstable_by_key(|space| space.0);
        Targets { from: space(from), to: spaces }
    };
    let mut list: Vec<_> =
        (0..=255).zip(targets).filter(|(_, to)| to.any()).map(describe).collect();
    list.sort_unstable_by_key(|targets| targets.from.0);
    list
}

/// Adds to `targets`, which has a set for each origin.
fn gather<B: Board>(board: &B, player: Player, targets: &mut [B::Set; 256]) {
    if board.turn() == player {
        return for_each_move(board, Stage::All, |mv| {
            targets[usize::from(mv.from())] |= B::Set::bit(mv.to());
        });
    }
    for_each_move(board, Stage::All, |mv| {
        let mut next = *board;
        next.play(mv);
        if next.players().contains(&player) {
            gather(&next, player, targets);
        }
    });
}
