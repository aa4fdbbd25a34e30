//! House rules, by every way in.

use serde_json::{Value, json};

use crate::client::text;
use crate::database::{Database, on_both_stores};
use crate::server::Server;

on_both_stores!(a_stored_tournament_with_house_rules_plays_by_them);

const TAG: &str = "[HouseRules \"free-castle\"]";

fn house() -> Value {
    json!(["free-castle"])
}

#[test]
fn a_game_shows_its_house_rules_and_keeps_them_in_the_rematch() {
    let server = Server::start();
    let (path, token) = server.create(json!({"house": house(), "seats": [{}, {}], "public": true}));
    assert_eq!(server.get("/api/v1/lobby").ok()["live"][0]["house"], house());
    assert_eq!(server.act(&token, &path, json!({"type": "resign"})).ok()["house"], house());
    assert!(server.get(&format!("{path}/pgn")).text.contains(TAG));
    let view = server.act(&token, &path, json!({"type": "offer", "offer": "rematch"})).ok();
    let rematch = server.get(&format!("/api/v1/games/{}", text(&view["next_game"]))).ok();
    assert_eq!(rematch["house"], house());
    assert_eq!(server.get(&server.create(json!({})).0).ok()["house"], json!([]));
}

#[test]
fn the_analysis_board_and_the_editor_carry_house_rules() {
    let server = Server::start();
    let view = server.post("/api/v1/analysis", json!({"state": {"house": house()}})).ok();
    assert!(view["house"] == house() && text(&view["pgn"]).contains(TAG), "{view}");
    let asked = json!({"variant": "vorchess", "house": house()});
    assert_eq!(server.post("/api/v1/editor", asked).ok()["house"], house());
}

#[test]
fn a_switch_that_is_unknown_or_foreign_is_refused_by_name() {
    let server = Server::start();
    for route in ["games", "tournaments", "editor"] {
        for (variant, switch) in [("vorchess", "free-beer"), ("chess", "free-castle")] {
            let asked = json!({"variant": variant, "house": [switch]});
            let reply = server.post(&format!("/api/v1/{route}"), asked);
            assert!(reply.text.contains(switch), "{route}: {}", reply.text);
            reply.assert_refused("422 invalid");
        }
    }
}

#[test]
fn the_rules_and_the_pictures_of_the_switches_are_served() {
    let server = Server::start();
    for (name, kind) in
        [("vorchess-rules.json", "application/json"), ("house-free-castle.svg", "image/svg+xml")]
    {
        let reply = server.get(&format!("/art/{name}"));
        assert_eq!((reply.status, reply.headers["content-type"].to_str().unwrap()), (200, kind));
    }
    server.get("/art/house-free-beer.svg").assert_refused("404 not-found");
}

/// Pairs a field of four, of which one table gets a game and the other a wooden board.
fn assert_plays_by_house_rules(server: &Server, path: &str, organiser: &str) {
    let view = server.act(organiser, path, json!({"type": "start-round"})).ok();
    assert_eq!(view["house"], house());
    let tables = view["rounds"][0]["tables"].as_array().unwrap();
    let game = tables.iter().find_map(|table| table["game"].as_str()).unwrap();
    assert_eq!(server.get(&format!("/api/v1/games/{game}")).ok()["house"], house());
    assert_eq!(server.get(&format!("{path}/pgn")).text.matches(TAG).count(), 2);
    assert_eq!(server.get(&format!("{path}/export/event.json")).ok()["house"], house());
}

#[test]
fn only_a_tournament_with_house_rules_is_stored_in_version_2() {
    let server = Server::start();
    let create = |request| {
        let created = server.post("/api/v1/tournaments", request).ok();
        let id = text(&created["id"]);
        let body = server.database.ask(&format!("SELECT body FROM tournaments WHERE id = '{id}'"));
        (format!("/api/v1/tournaments/{id}"), text(&created["token"]), body)
    };
    let (path, _, body) = create(json!({}));
    assert!(body.starts_with(r#"{"version":1,"#) && !body.contains("house"), "{body}");
    assert_eq!(server.get(&path).ok()["house"], json!([]));

    let (path, organiser, body) = create(json!({"house": house()}));
    assert!(body.starts_with(r#"{"version":2,"#), "{body}");
    server.act(&organiser, &path, json!({"type": "add-computer", "level": 1})).ok();
    for name in ["Ann", "Bo", "Cy"] {
        server.act(&organiser, &path, json!({"type": "add-player", "name": name})).ok();
    }
    assert_plays_by_house_rules(&server, &path, &organiser);
}

fn a_stored_tournament_with_house_rules_plays_by_them(database: Database) {
    let server = Server::on(&database);
    let body = include_str!("format-2/tournament.json").trim();
    database.execute(&format!("INSERT INTO tournaments VALUES ('house', 5, '{body}')"));
    assert_plays_by_house_rules(&server, "/api/v1/tournaments/house", "organiser");
}
