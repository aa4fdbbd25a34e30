use vorchess_core::Player::{Black, Red, White};
use vorchess_core::{Position, Variant};
use vorchess_notation::fen;
use vorchess_table::{Terms, TimeControl};

use crate::{BLITZ, RESIGN, Sitting, mv};

#[test]
fn clocks_start_once_every_player_has_moved() {
    let mut game = Sitting::new(Variant::VorChess3, BLITZ);
    game.play("e3 k3", 500_000);
    assert_eq!(game.table.deadline(), None);
    game.play("w3", 500_000);
    assert_eq!(game.clocks(), [60_000; 3]);
    assert_eq!(game.table.deadline(), Some(game.now + 60_000));

    game.play("d3", 5_000);
    game.now += 700;
    assert_eq!(game.clocks(), [57_000, 59_300, 60_000]);
    assert_eq!(game.table.running_clock(), Some(Black));
}

#[test]
fn a_flag_falls_at_the_deadline_and_nothing_follows() {
    let mut game = Sitting::new(Variant::VorChess, BLITZ);
    game.play("e3 k3", 1_000);
    assert_eq!(game.table.expire(61_999), None);
    game.now = 62_000;
    assert_eq!(game.act(White, mv("d3", None)), Err("out-of-time"));
    assert_eq!(game.act(Black, RESIGN), Err("out-of-time"));

    game.now = 900_000;
    game.record(game.table.expire(game.now));
    assert_eq!(game.result(), "Black wins on time");
    assert_eq!((game.clocks(), game.table.deadline()), (vec![0, 60_000], None));
    assert_eq!(game.act(White, mv("d3", None)), Err("game-over"));
    assert_eq!(game.act(Black, RESIGN), Err("game-over"));
}

#[test]
fn p9_a_flag_draws_against_a_bare_king() {
    let start = fen::parse(Variant::Chess, "7k/8/8/8/8/8/8/KQ6 w - - 0 1").unwrap();
    let mut game = Sitting::on(Terms::new(start, BLITZ));
    game.play("Ka2 Kg7", 0);
    game.record(game.table.expire(60_000));
    assert_eq!(game.result(), "Draw on time against insufficient material");
}

#[test]
fn t6_the_others_play_on_from_the_moment_a_flag_fell() {
    let mut game = Sitting::new(Variant::VorChess3, BLITZ);
    game.play("e3 k3 w3", 0);
    game.now = 61_000;
    game.record(game.table.expire(game.now));
    assert_eq!(game.clocks(), [0, 59_000, 60_000]);
    assert_eq!(game.view(Red).plies[3].san, "White:time");
    assert!(game.view(Red).seats[0].out);
}

#[test]
fn t6_resigning_out_of_turn_leaves_the_running_clock_alone() {
    let mut game = Sitting::new(Variant::VorChess3, BLITZ);
    game.play("e3 k3 w3", 0);
    let seen = game.table.seq();
    game.now = 10_000;
    game.act(Black, RESIGN).unwrap();
    assert_eq!(game.act(Black, RESIGN), Err("not-allowed"));
    assert_eq!(game.table.deadline(), Some(60_000));
    game.act(White, mv("d3", Some(seen))).unwrap();
    assert_eq!(game.table.running_clock(), Some(Red));
    assert_eq!(game.clocks(), [52_000, 60_000, 60_000]);
}

#[test]
fn days_per_move_are_renewed_and_never_saved_up() {
    let mut game = Sitting::new(Variant::VorChess, TimeControl::DaysPerMove { days: 2 });
    game.play("e3 k3 d3 l3", 100_000_000);
    assert_eq!(game.clocks(), [172_800_000; 2]);
    assert_eq!(game.table.deadline(), Some(game.now + 172_800_000));
}

#[test]
fn downtime_is_charged_to_nobody_even_if_reported_twice() {
    let mut game = Sitting::new(Variant::VorChess, BLITZ);
    assert_eq!(game.table.interruption(0, 10), None);
    game.play("e3 k3", 0);
    for restart in [500_000, 900_000] {
        game.now = restart;
        game.record(game.table.interruption(4_000, restart));
        assert_eq!(game.clocks(), [56_000, 60_000]);
    }
    assert_eq!(game.table.deadline(), Some(956_000));
}

#[test]
fn time_that_runs_backwards_is_no_gift() {
    let mut game = Sitting::new(Variant::VorChess, BLITZ);
    game.play("e3 k3", 5_000);
    game.now = 0;
    assert_eq!(game.clocks(), [60_000; 2]);
}

#[test]
fn a_late_first_move_forfeits_where_the_terms_say_so() {
    let mut terms = Terms::new(Position::new(Variant::VorChess), TimeControl::Unlimited);
    terms.first_move_ms = Some(30_000);
    let mut game = Sitting::on(terms);
    game.play("e3", 29_000);
    assert_eq!(game.view(Black).first_move_ms, Some(30_000));
    let mut in_time = Sitting { table: game.table.clone(), log: vec![], now: game.now };
    in_time.play("k3", 0);
    assert_eq!(in_time.table.deadline(), None);

    game.record(game.table.expire(59_000));
    assert_eq!(game.result(), "White wins by forfeit");
}
