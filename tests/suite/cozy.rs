//! `chess` against cozy-chess, a generator written by other people.

use cozy_chess::{Board, BoardBuilder, Color, File, GameStatus};
use vorchess_core::{Leaves, Player, Position, Reason, Square, Variant, Wing, perft};
use vorchess_tests::random;

use crate::support::{fen, long, sorted};

#[test]
fn random_positions_agree() {
    let mut rng = random::rng();
    let mut positions: Vec<Position> = random::positions(Variant::Chess, 1500).collect();
    for _ in 0..random::scaled(10) {
        positions.extend(random::playout(Position::new(Variant::Chess), &mut rng).take(150));
    }
    let mut compared = 0;
    for position in &positions {
        // cozy-chess refuses some positions that play cannot reach, such as a triple check.
        let Some(board) = to_cozy(position) else { continue };
        compared += 1;
        let ours = sorted(position.legal_moves().into_iter().map(long));
        let name = |mv| cozy_chess::util::display_uci_move(&board, mv).to_string();
        assert_eq!(ours, sorted(moves(&board).into_iter().map(name)), "{}", fen(position));
        assert_eq!(position.is_check(), !board.checkers().is_empty(), "{}", fen(position));
        let mated = position.outcome().is_some_and(|end| end.reason == Reason::Checkmate);
        assert_eq!(mated, board.status() == GameStatus::Won, "{}", fen(position));
        let depth = if compared % 20 == 0 { 3 } else { 2 };
        let leaves = perft(position, depth, Leaves::Counted);
        assert_eq!(leaves, cozy_perft(&board, depth), "depth {depth} of {}", fen(position));
    }
    assert!(compared * 10 > positions.len() * 8, "only {compared} positions were compared");
}

fn to_cozy(position: &Position) -> Option<Board> {
    let setup = position.to_setup();
    let colour = |player: Player| Color::index(player.index());
    let place = |square: Square| square.to_string().parse().expect("a square of the 8 × 8 board");
    let mut builder = BoardBuilder::empty();
    for (&square, piece) in &setup.pieces {
        let role = cozy_chess::Piece::index(piece.role.index());
        *builder.square_mut(place(square)) = Some((role, colour(piece.owner)));
    }
    for &(player, wing) in &setup.castling {
        let rights = builder.castle_rights_mut(colour(player));
        match wing {
            Wing::King => rights.short = Some(File::H),
            Wing::Queen => rights.long = Some(File::A),
        }
    }
    builder.side_to_move = colour(setup.turn);
    builder.en_passant = setup.en_passant.map(place);
    builder.build().ok()
}

fn moves(board: &Board) -> Vec<cozy_chess::Move> {
    let mut moves = Vec::new();
    board.generate_moves(|some| {
        moves.extend(some);
        false
    });
    moves
}

fn cozy_perft(board: &Board, depth: u32) -> u64 {
    let mut leaves = 0;
    board.generate_moves(|some| {
        if depth == 1 {
            leaves += some.len() as u64;
        } else {
            for mv in some {
                let mut next = board.clone();
                next.play_unchecked(mv);
                leaves += cozy_perft(&next, depth - 1);
            }
        }
        false
    });
    leaves
}
