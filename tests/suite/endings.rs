//! How a `Game` ends, who scores, and what undo brings back.

use vorchess_core::Departure::{Forfeit, Resignation, Time};
use vorchess_core::Player::{Black, Red, White};
use vorchess_core::Variant::{Chess, VorChess, VorChess3, Vortex, VortexFree};
use vorchess_core::{Game, Outcome, Ply, Reason, Variant};
use vorchess_notation::{fen, parse_move};

fn game(variant: Variant, text: &str) -> Game {
    Game::from_position(fen::parse(variant, text).unwrap())
}

#[track_caller]
fn play(mut game: Game, moves: &str) -> Game {
    for text in moves.split_whitespace() {
        game.play(parse_move(game.position(), text).unwrap()).unwrap();
    }
    game
}

/// The game goes on until the last of `moves`, which ends it as `expected`.
#[track_caller]
fn assert_ends(game: Game, moves: &str, expected: Outcome) {
    let mut game = play(game, moves);
    assert_eq!(game.outcome(), Some(expected));
    game.undo();
    assert_eq!(game.outcome(), None);
}

const THREE_KINGS: &str = "1/24/24/24/4P19/4K7k7~K3";

#[test]
fn v14_the_third_occurrence_draws_and_a_record_may_go_on() {
    let mut game = play(Game::new(VorChess), "Nc3 Nk3 Nb1 Nj1 Nc3 Nk3 Nb1 Nj1");
    assert_eq!((game.occurrences(), game.outcome()), (3, Some(Outcome::draw(Reason::Repetition))));
    let mv = parse_move(game.position(), "e4").unwrap();
    assert!(game.play(mv).is_err());
    game.replay(Ply::Move(mv)).unwrap();
    assert_eq!(game.outcome(), None);
}

#[test]
fn v14_a_win_on_the_hundredth_move_stands() {
    let brink = || game(VorChess, "1/K15/16/16/16/11k4 w - - 99 80");
    assert_ends(brink(), "K@", Outcome::win(White, Reason::Vortex));
    assert_ends(brink(), "Kb5", Outcome::draw(Reason::FiftyMoves));
    let mate = game(Chess, "k7/8/1K6/8/8/8/8/7R w - - 99 80");
    assert_ends(mate, "Rh8#", Outcome::win(White, Reason::Checkmate));
}

#[test]
fn v14_entering_the_vortex_restarts_the_count() {
    let game = play(game(VorChess, "1/R15/16/16/16/4K6k4 w - - 99 80"), "R@");
    assert_eq!((game.position().halfmove_clock(), game.outcome()), (0, None));
}

#[test]
fn t6_fifty_moves_are_counted_for_each_player_still_in() {
    let fifty = Outcome::draw(Reason::FiftyMoves);
    assert_ends(game(VorChess3, &format!("{THREE_KINGS} Wbr - - 148 60")), "Kd1 Kn1", fifty);
    assert_ends(game(VorChess3, "1/24/24/24/24/4K7k11 Wb - - 98 60"), "Kd1 Kn1", fifty);

    let mut game = game(VorChess3, &format!("{THREE_KINGS} Wbr - - 149 60"));
    game.leave(White, Time).unwrap();
    assert_eq!((game.position().halfmove_clock(), game.outcome()), (0, None));
}

#[test]
fn t6_a_departure_waits_for_the_leavers_turn() {
    let mut game = Game::new(VorChess3);
    game.leave(Red, Time).unwrap();
    assert!(game.leave(Red, Resignation).is_err());
    let game = play(game, "e4");
    assert_eq!((game.leaving(), game.position().is_in(Red)), (Some((Red, Time)), true));

    let mut game = play(game, "m4");
    assert_eq!(game.plies().last(), Some(&Ply::Leave(Red, Time)));
    assert_eq!((game.position().turn(), game.position().move_number()), (White, 2));
    assert_eq!((game.position().players(), game.leaving()), (&[White, Black][..], None));
    assert!(game.leave(Red, Time).is_err());

    assert_eq!(game.undo(), Some(Ply::Leave(Red, Time)));
    assert_eq!((game.position().turn(), game.leaving()), (Red, None));
}

#[test]
fn t6_a_second_departure_ends_the_game_at_once() {
    let mut game = Game::new(VorChess3);
    game.leave(Red, Resignation).unwrap();
    game.leave(Black, Forfeit).unwrap();
    assert_eq!(
        (game.outcome(), game.plies()),
        (Some(Outcome::win(White, Reason::Forfeit)), &[][..])
    );
}

#[test]
fn t6_mating_one_opponent_while_the_other_is_leaving_wins() {
    let mut game = play(Game::new(VorChess3), "c3 l4 Ns3 Qa4 Kl2 t4");
    game.leave(Red, Resignation).unwrap();
    assert_eq!(play(game, "Qxl4").outcome(), Some(Outcome::win(White, Reason::Resignation)));
}

#[test]
fn t4_a_departure_can_leave_the_next_player_checkmated() {
    // Only Black's king keeps the rook on e2 from Red's, whose escapes the rook on ring 3 covers.
    let mut game = game(VorChess3, "1/24/24/12R11/~P~K1kR19/4K19 wBr - - 0 9");
    assert_eq!(game.position().checkers(Red), []);
    game.leave(Black, Resignation).unwrap();
    assert_eq!(game.outcome(), Some(Outcome::win(White, Reason::Checkmate)));
}

#[test]
fn t5_a_king_that_enters_wins_though_another_player_is_leaving() {
    let mut game = game(VorChess3, "1/K23/24/24/24/12k7~K3 Wbr - - 0 9");
    game.leave(Black, Resignation).unwrap();
    let game = play(game, "K@");
    assert_eq!(game.outcome(), Some(Outcome::win(White, Reason::Vortex)));
    assert_eq!(game.position().players().len(), 3);
}

#[test]
fn p9_repetition_is_seen_across_pawn_moves_that_the_portals_undo() {
    let moves = "e4 Ve6 Ve3 Nf6 e5 Ng8 e4 Nf6 e5 Ng8 e4";
    assert_ends(Game::new(VortexFree), moves, Outcome::draw(Reason::Repetition));
}

#[test]
fn p9_a_resting_portal_makes_a_different_position() {
    let moves = "Vb4 Nf6 Nf3 Ng8 Ng1";
    assert_eq!(play(Game::new(Vortex), moves).occurrences(), 1);
    assert_eq!(play(Game::new(VortexFree), moves).occurrences(), 2);
}

#[test]
fn p9_p10_insufficient_material() {
    for (variant, board, insufficient) in [
        (Chess, "4k3/8/8/8/8/8/8/4K3", true),
        (Chess, "4k3/8/8/8/8/8/8/4KN2", true),
        (Chess, "2b1k3/8/8/8/8/8/8/4KB2", true),
        (Chess, "4kb2/8/8/8/8/8/8/4KB2", false),
        (Chess, "4kn2/8/8/8/8/8/8/4KN2", false),
        (Chess, "4k3/8/8/8/8/8/8/3NKN2", false),
        (Chess, "4k3/8/8/8/8/8/P7/4K3", false),
        (Vortex, "4k3/8/8/7v/V7/8/8/4K3", true),
        (Vortex, "4k3/8/8/7v/V7/8/8/4KN2", false),
        (VortexFree, "4k3/8/8/7v/V7/8/8/4KB2", false),
        (VorChess, "1/16/16/16/16/4K6k4", false),
    ] {
        let expected = insufficient.then_some(Outcome::draw(Reason::Material));
        assert_eq!(game(variant, &format!("{board} w")).outcome(), expected, "{variant} {board}");
    }
}

#[test]
fn v14_p9_p10_running_out_of_time() {
    for (variant, board, white_wins) in [
        (VorChess, "1/16/16/16/16/4K6kq3", true),
        (Vortex, "3qk3/8/8/7v/V7/8/8/4K3", false),
        (Vortex, "3qk3/8/8/7v/V7/8/8/4KN2", true),
        (Chess, "3qk3/8/8/8/8/8/8/4K3", false),
        (Chess, "3qk3/8/8/8/8/8/8/4KN2", false),
        (Chess, "4k3/p7/8/8/8/8/8/4KN2", true),
        (Chess, "3rk3/8/8/8/8/8/8/4KB2", false),
        (Chess, "3nk3/8/8/8/8/8/8/4KB2", true),
    ] {
        let mut game = game(variant, &format!("{board} b"));
        game.leave(Black, Time).unwrap();
        let expected = Outcome { winner: white_wins.then_some(White), reason: Reason::Time };
        assert_eq!(game.outcome(), Some(expected), "{variant} {board}");
    }
}

#[test]
fn nothing_follows_a_result_until_it_is_undone() {
    let mut game = play(Game::new(VorChess), "e4");
    game.agree_draw().unwrap();
    let mv = parse_move(game.position(), "l4").unwrap();
    assert!(game.play(mv).is_err() && game.replay(Ply::Move(mv)).is_err());
    assert!(game.leave(Black, Resignation).is_err() && game.agree_draw().is_err());
    assert_eq!(game.outcome(), Some(Outcome::draw(Reason::Agreement)));
    game.undo();
    assert_eq!(game, Game::new(VorChess));
}

#[test]
fn v15_t7_p10_points() {
    let points = |variant: Variant, outcome| -> Vec<f64> {
        let players = variant.players().iter();
        players.map(|&player| variant.scoring().points(outcome, player).as_f64()).collect()
    };
    for reason in [Reason::Vortex, Reason::Resignation, Reason::Time, Reason::Forfeit] {
        assert_eq!(points(VorChess, Outcome::win(Black, reason)), [0.0, 2.0]);
        assert_eq!(points(VorChess3, Outcome::win(Red, reason)), [0.0, 0.0, 2.0]);
    }
    let (mate, draw) = (Outcome::win(White, Reason::Checkmate), Outcome::draw(Reason::Repetition));
    assert_eq!([points(VorChess, mate), points(VorChess, draw)], [[1.0, 0.0], [0.0, 0.0]]);
    assert_eq!([points(VorChess3, mate), points(VorChess3, draw)], [[1.0, 0.0, 0.0], [0.0; 3]]);
    for variant in [Vortex, VortexFree, Chess] {
        assert_eq!([points(variant, mate), points(variant, draw)], [[1.0, 0.0], [0.5, 0.5]]);
        assert_eq!(points(variant, Outcome::win(Black, Reason::Resignation)), [0.0, 1.0]);
    }
}
