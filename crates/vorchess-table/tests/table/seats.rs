use std::collections::BTreeSet;

use serde_json::{Value, json};
use vorchess_core::Player::{Black, Red, White};
use vorchess_core::{Reason, Variant};
use vorchess_table::{NewGame, Occupant, Refusal, Status, Table};

use crate::{BLITZ, RESIGN, Sitting, mv};

fn open(request: Value, luck: u32) -> Result<Table, Refusal> {
    let request: NewGame = serde_json::from_value(request).unwrap();
    request.open(luck, "key", 0).map(|(table, _)| table)
}

#[test]
fn the_game_starts_when_every_seat_is_taken() {
    let mut table = open(json!({"seats": [{"color": "white"}]}), 0).unwrap();
    let bo = || Occupant::human("  Bo ").unwrap();
    assert_eq!(table.decide(&[White], &mv("e3", None), 0), Err(Refusal::NotStarted));
    assert_eq!(table.join(Some(White), bo(), 0), Err(Refusal::SeatTaken(White)));
    assert_eq!(table.join(Some(Red), bo(), 0).unwrap_err().code().id(), "invalid");

    let (seat, event) = table.join(None, bo(), 0).unwrap();
    table.apply(&event).unwrap();
    assert_eq!((seat, table.status()), (Black, Status::Playing));
    assert_eq!(table.occupant(Black).unwrap().name(), "Bo");
    assert_eq!(table.join(None, bo(), 0), Err(Refusal::Full));
    assert_eq!(table.decide(&[], &mv("e3", None), 0), Err(Refusal::NotSeated));
    assert_eq!(table.decide(&[Black], &mv("e3", None), 0), Err(Refusal::NotYourTurn(White)));
}

#[test]
fn t2_the_bag_gives_every_order_and_every_colour() {
    let request = json!({"variant": "vorchess3", "seats": [{}, {"level": 2}, {"computer": true}]});
    let draws: BTreeSet<_> = (0..36)
        .map(|luck| open(request.clone(), luck).unwrap())
        .map(|table| (table.players().to_vec(), table.seats_with_key("key")))
        .collect();
    assert_eq!(draws.len(), 6 * 3);
}

#[test]
fn bad_requests_say_what_is_wrong() {
    for (request, message) in [
        (json!({"clock": {"initial_ms": 0}}), "initial_ms is 1 to"),
        (json!({"clock": {"initial_ms": 1, "increment_ms": 9_999_999}}), "increment_ms is at most"),
        (json!({"clock": {"days": 15}}), "days is 1 to 14"),
        (json!({"clock": {}}), "a clock has"),
        (json!({"seats": [{}, {}, {}]}), "has 2 seats"),
        (json!({"seats": [{"color": "black"}, {"color": "black"}]}), "Black is asked for twice"),
        (json!({"seats": [{"level": 9}]}), "a level is 1 to 8"),
        (json!({"seats": [{"name": " "}]}), "1 to 40 characters"),
        (json!({"seats": [{"name": "x".repeat(41)}]}), "1 to 40 characters"),
        (json!({"seats": [{"name": "a\u{1b}[2J"}]}), "control characters"),
        (json!({"variant": "chess", "fen": "7k/8/8/8/8/8/8/K7 w"}), "the game is over"),
        (json!({"variant": "chess", "fen": "8/8/8/8/8/8/8/KQ6 w"}), "king"),
    ] {
        let refusal = open(request, 0).unwrap_err().to_string();
        assert!(refusal.contains(message), "{refusal:?} should mention {message:?}");
    }
}

#[test]
fn a_name_must_show() {
    for blank in ["\u{200b}", "\u{feff} \u{2060}", "\u{3164}", "\u{2800}", "\u{200d}\u{fe0f}"] {
        let refusal = Occupant::human(blank).unwrap_err().to_string();
        assert_eq!(refusal, "a name needs a character that can be seen", "{blank:?}");
    }
    for name in ["\u{2764}\u{fe0f}", "\u{645}\u{200c}\u{631}", "-"] {
        assert_eq!(Occupant::human(name).unwrap().name(), name);
    }
}

#[test]
fn t4_t6_a_seat_says_what_put_its_player_out() {
    let reasons = |game: &Sitting| -> Vec<_> {
        game.view(White).seats.iter().map(|seat| seat.out_by.map(|reason| reason.0)).collect()
    };
    for (fen, text, reason) in [
        ("1/Q23/7R1R14/24/8k2p12/4K15~K3 Wbr", "Qi5", Reason::Checkmate),
        ("1/24/R10R1R10/24/12k11/4K15~K3 Wbr", "Ra3", Reason::Stalemate),
    ] {
        let mut game = Sitting::at(Variant::VorChess3, fen);
        game.play(&format!("{text} Kv1"), 0);
        assert_eq!(reasons(&game), [None, Some(reason), None]);
    }
    let mut game = Sitting::new(Variant::VorChess3, BLITZ);
    game.act(Black, RESIGN).unwrap();
    assert_eq!(reasons(&game), [None; 3]);
    game.play("e3", 0);
    assert_eq!(reasons(&game), [None, Some(Reason::Resignation), None]);
}
