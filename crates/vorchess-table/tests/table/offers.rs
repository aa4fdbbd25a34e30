use vorchess_core::Player::{Black, Red, White};
use vorchess_core::{Position, Variant};
use vorchess_table::OfferKind::{Draw, Rematch, Takeback};
use vorchess_table::{Action, Occupant, Status, Terms, TimeControl};

use crate::{BLITZ, RESIGN, Sitting, mv};

#[test]
fn t6_a_draw_needs_everyone_still_in() {
    let mut game = Sitting::new(Variant::VorChess3, BLITZ);
    game.offer(White, Draw).unwrap();
    assert_eq!(game.accept(White, Draw), Err("no-offer"));
    game.accept(Red, Draw).unwrap();
    assert!(game.view(Black).offers[0].yours_to_answer);
    assert_eq!(game.result(), "none");
    game.offer(Black, Draw).unwrap();
    assert_eq!(game.result(), "Draw by agreement");

    let mut game = Sitting::new(Variant::VorChess3, BLITZ);
    game.act(Black, RESIGN).unwrap();
    assert_eq!(game.offer(Black, Draw), Err("not-allowed"));
    game.offer(White, Draw).unwrap();
    game.accept(Red, Draw).unwrap();
    assert_eq!(game.result(), "Draw by agreement");
}

#[test]
fn a_draw_offer_outlives_its_makers_move_but_not_the_reply() {
    let mut game = Sitting::new(Variant::VorChess, BLITZ);
    game.offer(White, Draw).unwrap();
    game.play("e3", 0);
    assert_eq!(game.view(Black).offers.len(), 1);
    game.play("k3", 0);
    assert_eq!(game.accept(Black, Draw), Err("no-offer"));
}

#[test]
fn an_offer_cannot_be_repeated_or_make_a_move_stale() {
    let mut game = Sitting::new(Variant::VorChess, BLITZ);
    let seen = game.table.seq();
    game.offer(Black, Draw).unwrap();
    game.act(White, Action::Decline { offer: Draw, seq: None }).unwrap();
    assert_eq!(game.offer(Black, Draw), Err("not-allowed"));
    game.act(White, mv("e3", Some(seen))).unwrap();
    assert_eq!(game.offer(Black, Draw), Ok(()));
}

#[test]
fn a_takeback_restores_the_board_and_every_clock() {
    let mut game = Sitting::new(Variant::VorChess3, BLITZ);
    game.play("e3 k3 w3 d3 l3 v3", 3_000);
    let (fen, clocks) = (game.view(White).fen, game.clocks());
    game.play("c3 m3", 9_000);
    game.now += 4_000;
    game.offer(White, Takeback).unwrap();
    assert_eq!(game.view(Red).offers[0].plies, Some(2));
    game.accept(Black, Takeback).unwrap();
    assert_eq!(game.view(White).ply, 8);
    game.accept(Red, Takeback).unwrap();
    assert_eq!((game.view(White).fen, game.clocks()), (fen, clocks));
}

#[test]
fn a_takeback_is_tied_to_its_seq() {
    let mut game = Sitting::new(Variant::VorChess, BLITZ);
    assert_eq!(game.offer(White, Takeback), Err("not-allowed"));
    game.play("e3", 0);
    game.offer(White, Takeback).unwrap();
    let seq = Some(game.table.seq());
    game.play("k3", 0);
    assert_eq!(game.accept(Black, Takeback), Err("no-offer"));
    assert_eq!(game.act(White, Action::Offer { offer: Takeback, seq }), Err("stale"));

    game.offer(White, Takeback).unwrap();
    assert_eq!(game.offer(Black, Takeback), Err("not-allowed"));
    assert_eq!(game.act(Black, Action::Accept { offer: Takeback, seq }), Err("stale"));
}

#[test]
fn a_move_sent_before_a_takeback_is_stale_after_it() {
    let mut game = Sitting::new(Variant::VorChess, BLITZ);
    let first = mv("e3", Some(game.table.seq()));
    game.act(White, first.clone()).unwrap();
    game.offer(White, Takeback).unwrap();
    game.accept(Black, Takeback).unwrap();
    assert_eq!(game.act(White, first), Err("stale"));
    assert_eq!(game.act(White, mv("e3", Some(99))), Err("stale"));
}

#[test]
fn no_takeback_brings_back_a_player_who_left() {
    let mut game = Sitting::new(Variant::VorChess3, BLITZ);
    game.play("e3", 0);
    game.act(Red, RESIGN).unwrap();
    assert_eq!(game.offer(White, Takeback), Err("not-allowed"));
    game.play("k3", 0);
    assert_eq!(game.offer(Black, Takeback), Err("not-allowed"));
    game.play("d3", 0);
    game.offer(White, Takeback).unwrap();
    game.accept(Black, Takeback).unwrap();
    assert_eq!(game.view(White).ply, 3);
}

#[test]
fn the_computer_grants_takebacks_and_is_asked_about_draws() {
    let seats = [Occupant::human("Ann").unwrap(), Occupant::computer(5).unwrap()];
    let mut game = Sitting::of(Terms::new(Position::new(Variant::VorChess), BLITZ), seats);
    assert_eq!(game.table.computer_task(0), None);
    game.play("e3", 0);
    let task = game.table.computer_task(0).unwrap();
    let reply = task.play(game.table.game().position().legal_moves()[0]);
    game.offer(White, Takeback).unwrap();
    game.play("d3", 0);
    assert_eq!(game.act(Black, reply), Err("stale"));

    game.offer(White, Draw).unwrap();
    let task = game.table.computer_task(0).unwrap();
    assert_eq!((task.player, task.level, task.draw_offered), (Black, 5, true));
    game.act(Black, task.answer_draw(false)).unwrap();
    assert!(!game.table.computer_task(0).unwrap().draw_offered);
}

#[test]
fn the_computer_may_resign_only_if_allowed_and_against_a_person() {
    let may_resign = |is_allowed, white: Result<Occupant, _>| {
        let mut terms = Terms::new(Position::new(Variant::VorChess), BLITZ);
        terms.computer_resigns = is_allowed;
        let mut game = Sitting::of(terms, [white.unwrap(), Occupant::computer(5).unwrap()]);
        game.play("e3", 0);
        game.table.computer_task(0).unwrap().may_resign
    };
    assert!(may_resign(true, Occupant::human("Ann")));
    assert!(!may_resign(false, Occupant::human("Ann")));
    assert!(!may_resign(true, Occupant::computer(1)));
}

#[test]
fn people_on_one_device_need_no_consent() {
    let mut game = Sitting::new(Variant::VorChess, BLITZ);
    game.play("e3 k3 d3", 0);
    let both = game.table.human_seats();
    game.table.act(&both, &Action::Offer { offer: Takeback, seq: None }, 0).unwrap();
    assert_eq!(game.view(White).ply, 2);
    game.table.act(&both, &RESIGN, 0).unwrap();
    assert_eq!(game.result(), "Black wins by resignation");
}

#[test]
fn abort_is_for_before_everyone_has_moved() {
    let mut game = Sitting::new(Variant::VorChess, BLITZ);
    game.play("e3 k3", 0);
    assert_eq!(game.act(White, Action::Abort), Err("not-allowed"));

    let mut game = Sitting::new(Variant::VorChess3, BLITZ);
    game.play("e3 k3", 0);
    game.act(White, Action::Abort).unwrap();
    assert_eq!((game.table.status(), game.table.outcome()), (Status::Aborted, None));
    assert_eq!(game.act(Red, mv("w3", None)), Err("game-over"));
}

#[test]
fn v15_a_rematch_rotates_the_seats_and_carries_the_score() {
    let mut game = Sitting::new(Variant::VorChess3, BLITZ);
    assert_eq!(game.offer(White, Rematch), Err("not-allowed"));
    for (series_score, ann) in [(["0", "2", "0"], Black), (["0", "2", "2"], Red)] {
        game.act(Black, RESIGN).unwrap();
        game.act(Red, RESIGN).unwrap();
        game.offer(Red, Rematch).unwrap();
        game.accept(White, Rematch).unwrap();
        assert!(game.table.rematch(0).is_none());
        game.accept(Black, Rematch).unwrap();
        let (table, log) = game.table.rematch(0).unwrap();
        game.record(Some(game.table.continued_in("next", 0)));
        assert!(game.table.rematch(0).is_none());
        assert_eq!(game.view(White).next_game.as_deref(), Some("next"));

        game = Sitting { table, log, now: 0 };
        assert_eq!(game.table.seats_with_key("Ann"), [ann]);
        assert_eq!([White, Black, Red].map(|p| game.table.score(p).to_string()), series_score);
    }
    assert_eq!(game.view(White).game_number, 3);
}

#[test]
fn a_tournament_game_has_no_abort_takeback_or_rematch() {
    let mut terms = Terms::new(Position::new(Variant::VorChess), TimeControl::Unlimited);
    terms.strict = true;
    let mut game = Sitting::on(terms);
    game.play("e3", 0);
    assert_eq!(game.act(White, Action::Abort), Err("not-allowed"));
    assert_eq!(game.offer(White, Takeback), Err("not-allowed"));
    game.act(White, RESIGN).unwrap();
    assert_eq!(game.offer(White, Rematch), Err("not-allowed"));
}

#[test]
fn a_resignation_never_falls_on_another_player() {
    let mut game = Sitting::new(Variant::VorChess3, BLITZ);
    let all = game.table.human_seats();
    let resign = |game: &Sitting| Action::Resign { seq: Some(game.table.seq()) };
    let for_white = resign(&game);
    game.play("e3 k3 w3 d3", 0);
    assert_eq!(game.table.decide(&all, &for_white, 0).unwrap_err().code().id(), "stale");
    assert!(game.table.decide(&[White], &for_white, 0).is_ok(), "one seat is in no doubt");

    let (for_black, draw) =
        (resign(&game), Action::Offer { offer: Draw, seq: Some(game.table.seq()) });
    game.now = 61_000;
    game.record(game.table.expire(game.now));
    for action in [&for_black, &draw] {
        assert_eq!(game.table.decide(&all, action, game.now).unwrap_err().code().id(), "stale");
        assert_eq!(game.act(Red, action.clone()), Err("stale"));
    }
    game.table.act(&all, &resign(&game), game.now).unwrap();
    assert_eq!(game.result(), "White wins by resignation");
}

#[test]
fn a_declined_offer_is_on_show_until_its_maker_moves() {
    let mut game = Sitting::new(Variant::VorChess, BLITZ);
    let declined =
        |game: &Sitting| game.view(White).declined.map(|it| (it.offer, it.offered_by.0, it.by.0));
    game.play("e3", 0);
    game.offer(White, Takeback).unwrap();
    game.act(Black, Action::Decline { offer: Takeback, seq: None }).unwrap();
    game.play("k3", 0);
    assert_eq!(declined(&game), Some((Takeback, White, Black)));
    game.play("d3", 0);
    assert_eq!(declined(&game), None);

    game.offer(White, Draw).unwrap();
    game.play("l3", 0);
    assert_eq!(declined(&game), Some((Draw, White, Black)), "a move declines");

    game.act(White, RESIGN).unwrap();
    game.offer(Black, Rematch).unwrap();
    assert_eq!((declined(&game), game.table.summary(0).rematch_offered), (None, true));
    game.act(Black, Action::Decline { offer: Rematch, seq: None }).unwrap();
    assert_eq!(declined(&game), Some((Rematch, Black, Black)));
    assert!(!game.table.summary(0).rematch_offered);
}
