use serde_json::json;

use crate::server::Server;

#[test]
fn a_game_is_imported_analysed_and_drawn() {
    let server = Server::start();
    let games = server.send("POST", "/api/v1/analysis/import?variant=vortex", &[], "1. ah6");
    let state = json!({"pgn": games.unwrap().ok()[0]["pgn"], "node": 1});
    let view = server.post("/api/v1/analysis", json!({"state": state})).ok();
    assert_eq!(view["board"]["last_move"]["long"], "a2h6");

    // However long a client asks for, the answer comes within the server's own limit.
    let asked = json!({"state": state, "ms": u32::MAX, "lines": 2});
    let found = server.post("/api/v1/analysis/lines", asked).ok();
    assert_eq!(found["lines"][1]["moves"][0]["color"], "black");

    let asked = json!({"state": state, "viewpoint": "black"});
    assert!(server.post("/api/v1/analysis/picture", asked).text.starts_with("<svg"));
}

#[test]
fn bad_and_oversized_requests_are_refused() {
    let server = Server::start();
    let ask = |body| server.post("/api/v1/analysis", body);
    ask(json!({"state": {"fen": "8/8"}})).assert_refused("422 invalid: a VorChess board has");
    ask(json!({"state": {}, "command": {"type": "play", "moves": ["e5"]}}))
        .assert_refused("422 illegal-move");
    ask(json!({"state": {"pgn": " ".repeat(256 * 1024)}})).assert_refused("413 too-large");
    ask(json!({"state": {"pgn": format!("1. e4{}", " ".repeat(100_000))}})).ok();
    let asked = json!({"state": {}, "ms": 1, "lines": 6});
    server.post("/api/v1/analysis/lines", asked).assert_refused("422 invalid: lines is 1 to 5");
}

#[test]
fn the_coach_answers_on_each_of_its_routes() {
    let server = Server::start();
    let ask = |route: &str, body| server.post(&format!("/api/v1/{route}"), body).ok();
    let state = json!({"fen": "1/11k4/16/16/2N13/4K11 w"});
    assert_eq!(ask("coach/hint", json!({"state": state}))["move"]["from"], "c2");
    assert_eq!(ask("coach/threats", json!({"state": state}))["threats"][0]["long"], "l5@");
    assert_eq!(ask("analysis/retry", json!({"state": state, "move": "Kd1"}))["good"], false);
    assert!(ask("analysis/explorer", json!({"state": {}}))["moves"][0]["games"].as_u64() > Some(0));
    assert_eq!(ask("puzzles/themes", json!({"variant": "vorchess"}))[0]["theme"], "vortex");

    let puzzle = ask("puzzles/next", json!({"variant": "vorchess3", "now": 0}));
    let moves = &ask("puzzles", json!({"id": puzzle["id"], "moves": []}))["solution"];
    assert_eq!(ask("puzzles", json!({"id": puzzle["id"], "moves": moves}))["state"], "solved");
    let event = json!({"type": "puzzle", "puzzle": puzzle, "solved": true});
    assert_eq!(ask("progress", json!({"now": 0, "event": event}))["days"], 1);

    let drill = &server.get("/api/v1/drills").ok()[0]["id"];
    assert_eq!(ask("drills", json!({"drill": drill, "seed": 1, "moves": []}))["state"], "open");
    let odds = ask("odds", json!({"variant": "chess", "color": "white", "men": ["queen"]}));
    assert!(odds["fen"].as_str().unwrap().contains("RNB1KBNR"));
    server.post("/api/v1/puzzles", json!({"id": "x", "moves": []})).assert_refused("404 not-found");
}
