use vorchess_core::Player::{Black, Red, White};
use vorchess_core::Variant;
use vorchess_table::OfferKind::{Draw, Rematch, Takeback};
use vorchess_table::{Action, BadEvent, Event, Table, Viewer};

use crate::{BLITZ, RESIGN, Sitting};

/// Written by format 1. Never change it: it stands for what is in people's databases.
const FORMAT_1: &str = include_str!("format-1.jsonl");

/// A game with every kind of event but an abort and an arrival.
fn eventful() -> Sitting {
    let mut game = Sitting::new(Variant::VorChess3, BLITZ);
    game.play("e3 k3 w3 d3", 1_000);
    game.offer(White, Takeback).unwrap();
    game.accept(Black, Takeback).unwrap();
    game.accept(Red, Takeback).unwrap();
    game.offer(Red, Draw).unwrap();
    game.act(White, Action::Decline { offer: Draw, seq: None }).unwrap();
    game.now = 50_000;
    game.record(game.table.interruption(7_000, game.now));
    game.play("Nc3", 1_000);
    game.act(Black, RESIGN).unwrap();
    game.offer(White, Draw).unwrap();
    game.accept(Red, Draw).unwrap();
    for player in [White, Black, Red] {
        game.offer(player, Rematch).unwrap();
    }
    game.record(Some(game.table.continued_in("next", game.now)));
    game
}

pub(crate) fn read(log: &str) -> Result<Table, BadEvent> {
    let events: Vec<Event> = log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    Table::replay(&events)
}

#[test]
fn a_stored_log_gives_the_same_table_now_and_in_format_1() {
    let game = eventful();
    assert_eq!(game.clocks(), [58_000, 60_000, 60_000]);
    let stored: String =
        game.log.iter().map(|event| serde_json::to_string(event).unwrap() + "\n").collect();
    for log in [&stored, FORMAT_1] {
        assert_eq!(read(log).unwrap().view(&Viewer::new(&[White]), game.now), game.view(White));
    }
}

#[test]
fn a_newer_or_damaged_log_is_refused() {
    assert_eq!(read(&FORMAT_1.replace(r#""v":1"#, r#""v":4"#)).unwrap_err(), BadEvent::Newer(4));
    let headless = FORMAT_1.split_once('\n').unwrap().1;
    for damaged in ["", headless, &FORMAT_1.replace("e2e3", "e2e5")] {
        assert!(matches!(read(damaged), Err(BadEvent::Unfit(_))));
    }
}

#[test]
fn the_record_has_names_clocks_and_the_result() {
    let record = eventful().table.record();
    let pgn = record.to_string().replace('\n', " ");
    for part in
        ["[Red \"Cy\"]", "[TimeControl \"60+2\"]", "2. Nc3 {[%clk 0:00:58]}", "Black:resigns"]
    {
        assert!(pgn.contains(part), "{part} is not in {pgn}");
    }
    assert_eq!(record.outcome(), eventful().table.outcome());
}
