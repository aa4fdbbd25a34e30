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
