//! `event-v1.json` and `event-v2.json` stand for the files that organisers already have. Never
//! change them.

use serde_json::Value;
use vorchess_core::{Outcome, Player, Reason};
use vorchess_tournament::Event;

pub(crate) const VERSION_1: &str = include_str!("event-v1.json");

#[test]
fn a_version_1_file_is_written_back_as_it_was() {
    let event: Event = serde_json::from_str(VERSION_1).unwrap();
    assert_eq!(serde_json::to_value(event).unwrap(), VERSION_1.parse::<Value>().unwrap());
}

#[test]
fn house_rules_are_kept_in_version_2_and_must_be_the_variants() {
    let text = include_str!("event-v2.json");
    let event: Event = serde_json::from_str(text).unwrap();
    assert_eq!(event.settings().house_rules.to_string(), "free-castle,safe-entry");
    assert_eq!(serde_json::to_value(event).unwrap(), text.parse::<Value>().unwrap());
    for name in ["scheduled-portals", "no-draws"] {
        let refusal = serde_json::from_str::<Event>(&text.replace("safe-entry", name)).unwrap_err();
        assert!(refusal.to_string().contains(name), "{refusal}");
    }
}

#[test]
fn accents_that_an_editor_has_decomposed_still_match() {
    let event: Event = serde_json::from_str(&VERSION_1.replace('ë', "e\u{308}")).unwrap();
    assert_eq!(serde_json::to_value(event).unwrap(), VERSION_1.parse::<Value>().unwrap());
}

#[test]
fn a_version_1_event_goes_on_as_planned() {
    let mut event: Event = serde_json::from_str(VERSION_1).unwrap();
    assert_eq!(event.total_rounds(), Some(5));
    event.record(2, 2, Outcome::win(Player::White, Reason::Checkmate)).unwrap();
    let round = event.pair().unwrap();
    assert_eq!(round.tables[0].players, ["Cy", "Ann"]);
    assert_eq!((round.tables[1].winner(), &*round.byes[0]), (Some("Zoë"), "Bo"));
    let points = event.standings().into_iter().map(|l| format!("{} {}", l.name, l.points));
    assert_eq!(Vec::from_iter(points), ["Zoë 4", "Cy 2", "Ann 1", "Di 0", "Bo 0"]);
}

#[test]
fn a_damaged_file_is_refused_with_the_place_and_cause() {
    for (old, new, message) in [
        (r#""version": 1,"#, r#""version": 3, "novel": 1,"#, "format version 3"),
        (r#""version": 1,"#, "", "missing field `version`"),
        (r#""withdrawn""#, r#""withdrawm""#, "unknown field `withdrawm`"),
        (r#""vorchess""#, r#""shogi""#, "unknown variant \"shogi\""),
        (r#""vorchess""#, r#""vorchess3""#, "round 1: it needs tables of 3"),
        (r#""name": "Bo""#, r#""name": "ann""#, "already a player called ann"),
        (r#"["Bo", "Zoë"]"#, r#"["Bob", "Zoë"]"#, "round 1: there is no player called Bob"),
        (r#"["Ann"]"#, r#"["Cy"]"#, "round 1: Cy appears twice"),
        (r#""round": 2"#, r#""round": 3"#, "round 2: it is numbered 3"),
        (r#""table": 2"#, r#""table": 5"#, "table 2: it is numbered 5"),
        (r#""winner": "Cy""#, r#""winner": "Ann""#, "round 2: table 1: Ann wins but does not"),
        ("stalemate", "vortex", "cannot be drawn by"),
        ("stalemate", "boredom", "no game ends by"),
        (r#"["Di", "Bo"]"#, r#"["Di"]"#, "planned round: it needs tables of 2"),
        ("round-robin", "swiss", "only a round robin"),
        (r#""rounds": null"#, r#""rounds": 1"#, "from 2 to 200"),
    ] {
        let error = serde_json::from_str::<Event>(&VERSION_1.replace(old, new)).unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
    }
}

#[test]
fn names_that_can_no_longer_be_entered_still_open_and_can_be_mended() {
    let file = VERSION_1.replace("\"Bo\"", "\"\u{3164}\"").replace("\"Di\"", "\"Ann\u{200d}\"");
    let mut event: Event = serde_json::from_str(&file).unwrap();
    event.rename("\u{3164}", "Bo").unwrap();
    event.rename("Ann\u{200d}", "Di").unwrap();
    assert_eq!(serde_json::to_value(event).unwrap(), VERSION_1.parse::<Value>().unwrap());
}
