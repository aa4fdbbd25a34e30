//! Games between people who do not know each other.

use vorchess_core::Player::{Black, Red, White};
use vorchess_table::{Account, Status};

use super::*;

fn blitz(variant: Variant, change: impl FnOnce(&mut Terms)) -> Terms {
    let mut terms = Terms::new(Position::new(variant), BLITZ);
    change(&mut terms);
    terms
}

fn member(name: &str) -> Occupant {
    let account = Account { id: name.to_lowercase(), name: name.to_owned() };
    Occupant::human(name).unwrap().with_account(Some(account))
}

impl Sitting {
    fn play_any(&mut self, plies: usize) {
        for _ in 0..plies {
            self.play(&self.view(White).legal_moves[0], 0);
        }
    }
}

#[test]
fn a_game_is_called_off_only_for_a_persons_first_move() {
    let terms = blitz(Variant::Chess, |terms| terms.call_off_ms = Some(30_000));
    let mut game = Sitting::on(terms.clone());
    game.play("e4", 29_999);
    assert_eq!(
        (game.view(White).call_off_ms, game.view(White).first_move_ms),
        (Some(30_000), None)
    );
    game.record(game.table.expire(59_999));
    assert_eq!((game.table.status(), game.table.outcome()), (Status::Aborted, None));

    let mut game = Sitting::of(terms, [Occupant::computer(1).unwrap(), member("Bo")]);
    assert_eq!(game.table.deadline(), None);
    game.play("e4 e5", 0);
    game.record(game.table.expire(60_000));
    assert_eq!(game.result(), "Black wins on time");
}

#[test]
fn of_three_the_absent_are_put_out_and_a_draw_needs_both_gone() {
    let mut game = Sitting::on(blitz(Variant::VorChess3, |_| ()));
    let claim = |game: &Sitting, away: [u64; 3], draw| {
        game.table.claim(&[White], |player| away[player.index()], draw, 0).ok()
    };
    assert!(claim(&game, [0, 20_000, 20_000], false).is_none(), "nobody has moved");
    game.play_any(3);
    assert!(claim(&game, [20_000, 19_999, 0], false).is_none());
    assert!(claim(&game, [0, 0, 20_000], true).is_none());
    assert!(claim(&game, [0, 20_000, 20_000], true).is_some());
    game.record(claim(&game, [0, 0, 20_000], false));
    assert_eq!((game.result(), game.table.longest_absence_ms(Red)), ("none".into(), None));
    assert!(game.table.claim(&[Red], |_| u64::MAX, false, 0).is_err());
    game.record(claim(&game, [0, 20_000, 20_000], false));
    assert_eq!(game.result(), "White wins by forfeit");
}

#[test]
fn nobody_is_claimed_against_in_a_slow_game_or_a_tournament() {
    let changes: [fn(&mut Terms); 3] = [
        |terms| terms.clock = TimeControl::Unlimited,
        |terms| terms.clock = TimeControl::DaysPerMove { days: 1 },
        |terms| terms.strict = true,
    ];
    for change in changes {
        let mut game = Sitting::on(blitz(Variant::Chess, change));
        game.play_any(2);
        assert!(game.table.claim(&[White], |_| u64::MAX, false, 0).is_err());
    }
}

#[test]
fn lag_gives_back_no_more_than_the_move_took_and_replays() {
    let mut game = Sitting::new(Variant::Chess, BLITZ);
    game.play("e4 e5", 0);
    for (player, text, now) in [(White, "d4", 1_000), (Black, "d5", 1_100)] {
        let event = game.table.decide(&[player], &mv(text, None), now).unwrap();
        game.record(Some(event.allowing_for_lag(300)));
    }
    let stored: Vec<Event> = serde_json::from_value(serde_json::json!(game.log)).unwrap();
    (game.table, game.now) = (Table::replay(&stored).unwrap(), 1_100);
    assert_eq!(game.clocks(), [61_300, 62_000]);
}

#[test]
fn a_rated_game_seats_each_account_once_and_its_rematch_is_rated() {
    let terms = blitz(Variant::Chess, |terms| terms.rated = true);
    let waiting = Sitting::of(terms.clone(), [member("Ann")]).table;
    for unfit in [member("Ann"), Occupant::human("Bo").unwrap()] {
        assert!(waiting.join(None, unfit, 0).is_err());
    }
    let mut game = Sitting::of(terms, [member("Ann"), member("Bo")]);
    game.act(White, RESIGN).unwrap();
    game.offer(White, OfferKind::Rematch).and(game.accept(Black, OfferKind::Rematch)).unwrap();
    let (next, log) = game.table.rematch(0).unwrap();
    assert!(next.terms().rated && next.seats_of_account("ann") == [Black]);
    assert_eq!(serde_json::json!(log[0])["v"], 3);
}

#[test]
fn a_rematch_at_odds_keeps_the_seats_and_the_score() {
    let mut game = Sitting::on(blitz(Variant::Chess, |terms| terms.keep_seats = true));
    game.act(White, RESIGN).unwrap();
    game.offer(White, OfferKind::Rematch).and(game.accept(Black, OfferKind::Rematch)).unwrap();
    let next = Table::replay(&game.table.rematch(0).unwrap().1).unwrap();
    assert_eq!((next.seats_with_key("Bo"), next.score(Black).as_f64()), (vec![Black], 1.0));
}
