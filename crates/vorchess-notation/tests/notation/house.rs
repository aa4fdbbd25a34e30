use vorchess_core::HouseRule;
use vorchess_notation::pgn::{Reader, Record};

use crate::read_all;

const SLIDE: &str = "1. Nc3 l4 2. Bb1 *";

#[test]
fn the_tag_is_read_as_people_type_it_and_written_in_the_order_of_the_rules() {
    for tag in
        ["[HouseRules \"safe-entry,free-castle\"]", "[houserules \"Safe Entry, Free Castle\"]"]
    {
        let record: Record = format!("[Variant \"VorChess\"] {tag} {SLIDE}").parse().unwrap();
        let written = record.to_string();
        assert!(written.contains("[HouseRules \"free-castle,safe-entry\"]\n"), "{written}");
        assert!(!written.contains("FEN"), "{written}");
    }
}

#[test]
fn the_usual_start_needs_no_fen_under_any_switch_or_order() {
    for tags in [
        "[Variant \"Vortex Chess\"]\n[HouseRules \"scheduled-portals\"]\n",
        "[Variant \"VorChess 3\"]\n[HouseRules \"dead-pieces-bar\"]\n[Order \"Red Black White\"]\n",
    ] {
        let record: Record = format!("{tags}*").parse().unwrap();
        assert!(record.to_string().ends_with(&format!("{tags}\n*\n")), "{record}");
        assert!(!record.start().house_rules().is_empty());
    }
}

#[test]
fn an_unknown_or_foreign_switch_is_refused_by_name_and_no_rule_leaks_into_the_next_game() {
    let game = |house| format!("[Variant \"VorChess\"]\n[HouseRules \"{house}\"]\n{SLIDE}\n");
    let file = ["no-draws", "scheduled-portals", "free-castle", ""].map(game).concat();
    let read = read_all(file.as_bytes());
    assert!(read[0].starts_with("game 1, line 2, column 14: unknown house rule \"no-draws\""));
    assert!(read[1].contains("scheduled-portals is not a house rule of VorChess"), "{read:?}");
    assert!(read[2] == SLIDE && read[3].contains("Bb1 is not legal"), "{read:?}");
}

#[test]
fn the_readers_house_rules_are_for_games_without_the_tag() {
    let file = format!("[Variant \"VorChess\"] {SLIDE} [Variant \"VorChess\"] [HouseRules \"\"] *");
    let games = Reader::new(file.as_bytes()).with_house_rules(HouseRule::FreeCastle.into());
    let house = games.map(|game| game.unwrap().start().house_rules().to_string());
    assert_eq!(Vec::from_iter(house), ["free-castle", ""]);
}
