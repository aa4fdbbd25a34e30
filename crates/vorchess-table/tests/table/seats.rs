use std::collections::BTreeSet;

use serde_json::{Value, json};
use vorchess_core::Player::{Black, Red, White};
use vorchess_table::{NewGame, Occupant, Refusal, Status, Table};

use crate::mv;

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
    assert_eq!(table.join(Some(Red), bo(), 0).unwrap_err().code(), "invalid");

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
