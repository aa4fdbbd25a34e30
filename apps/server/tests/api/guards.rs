use serde_json::json;

use crate::database::{Database, on_both_stores};
use crate::server::{Server, command};

on_both_stores!(bad_input_gets_a_4xx_that_names_the_cause);

fn bad_input_gets_a_4xx_that_names_the_cause(database: Database) {
    let server = Server::on(&database);
    let (game, _) = server.create(json!({}));
    let (games, join) = ("/api/v1/games", format!("{game}/join"));
    let oversized = json!({"fen": "1".repeat(9_000)}).to_string();
    let long_name = json!({"name": "n".repeat(41)}).to_string();
    for (method, path, body, refusal) in [
        ("POST", games, "{", "400 malformed: this is not a JSON object"),
        ("POST", games, "[]", "400 malformed: this is not a JSON object"),
        ("POST", games, r#"{"variant": "go"}"#, "422 invalid: variant: \"go\" is not one of"),
        ("POST", games, r#"{"fen": "8/8 w"}"#, "422 invalid"),
        ("POST", games, r#"{"clock": {"initial_ms": -1}}"#, "422 invalid: clock.initial_ms:"),
        ("POST", games, &oversized, "413 too-large"),
        ("POST", &join, "", "422 invalid: missing field `name`"),
        ("POST", &join, &long_name, "422 invalid: a name has 1 to 40"),
        ("POST", &join, r#"{"name": "a\nb"}"#, "422 invalid: a name cannot hold control"),
        ("POST", &join, r#"{"name": "a", "color": "red"}"#, "422 invalid: this game has no seat"),
        ("PUT", games, "", "405 wrong-method"),
        ("GET", "/api/v1/games/none", "", "404 not-found: there is no such game"),
        ("GET", "/api/v1/games/%ff", "", "400 malformed"),
        ("GET", "/api/v1/games/%00", "", "404 not-found: there is no such game"),
        ("GET", "/api/v1/tournaments/%00", "", "404 not-found: there is no such tournament"),
        ("GET", "/api/v2", "", "404 not-found"),
        ("GET", &format!("{game}?since=x"), "", "400 malformed"),
        ("GET", &format!("{game}/positions/1"), "", "404 not-found"),
        ("GET", &format!("{game}/socket"), "", "400 malformed"),
        ("GET", &format!("{games}?ids={}", ",".repeat(50)), "", "422 invalid"),
        ("POST", "/api/v1/qr", r#"{"text": ""}"#, "422 invalid"),
    ] {
        server.send(method, path, &[], body).unwrap().assert_refused(refusal);
    }
    assert_eq!(server.get(&game).ok()["seq"], 1);
}

#[test]
fn pages_of_other_sites_are_kept_out() {
    let server = Server::with(&["--public-url", "https://chess.example.org/club"]);
    let from = |origin| server.send("POST", "/api/v1/games", &[("origin", origin)], "").unwrap();
    from(&server.url).ok();
    from("https://chess.example.org").ok();
    let (game, _) = server.create(json!({}));
    for origin in ["https://example.org", "https://chess.example.org.example.net", "null"] {
        from(origin).assert_refused("403 foreign-origin");
        assert_eq!(server.try_socket(&format!("{game}/socket"), "", origin).err(), Some(403));
    }
    assert_eq!(server.second_line, "Share this address: https://chess.example.org/club/");
    assert_eq!(server.get("/api/v1/server").ok()["share_url"], "https://chess.example.org/club/");
}

#[test]
fn rates_are_limited_for_each_client() {
    let server = Server::with(&["--behind-proxy"]);
    let create = |chain: &str| {
        server.send("POST", "/api/v1/games", &[("x-forwarded-for", chain)], "").unwrap()
    };
    // Only the proxy's own entry counts: a client can write the earlier ones.
    let replies = (0..250).map(|forged| create(&format!("127.1.0.{forged}, 127.0.0.7")));
    let (allowed, refusal) = replies.enumerate().find(|(_, reply)| reply.status != 201).unwrap();
    assert!(allowed >= 60 && refusal.headers.contains_key("retry-after"));
    refusal.assert_refused("429 rate-limited");
    create("127.0.0.8").ok();

    let mut socket = server.socket(&server.create(json!({})).0, "");
    socket.next();
    (0..1_000).for_each(|_| socket.send(json!({"type": "ping"})));
    let answers: Vec<_> = (0..1_000).map(|_| socket.next()).collect();
    assert!(answers[..60].iter().all(|answer| answer["type"] == "pong"));
    assert!(answers.iter().any(|answer| answer["error"]["code"] == "rate-limited"));

    socket.send_raw(&[0x89, 0x80, 0, 0, 0, 0].repeat(150));
    assert_eq!(socket.next(), json!({"closed": 1008}));
}

#[test]
fn one_address_holds_a_limited_number_of_sockets() {
    let server = Server::with(&[]);
    let (game, _) = server.create(json!({}));
    let connect = || server.try_socket(&format!("{game}/socket?brief=true"), "", &server.url);
    let mut sockets: Vec<_> = (0..256).map(|_| connect().unwrap()).collect();
    assert_eq!(connect().err(), Some(429));
    sockets.pop();
    crate::server::eventually("there is room again", || connect().is_ok());
}

#[test]
fn tokens_are_neither_stored_nor_logged_nor_shown() {
    let server = Server::with(&["--log-requests", "--log-format", "json"]);
    let game = server.game(json!({"public": true}));
    server.play(&game, "e4");
    server.socket(&game.path, &game.white).next();
    let mut everything = server.get(&game.path).text + &server.get("/api/v1/lobby").text;
    assert!(!everything.contains("key"));
    for file in std::fs::read_dir(server.database.beside("")).unwrap() {
        everything += &String::from_utf8_lossy(&std::fs::read(file.unwrap().path()).unwrap());
    }
    assert!(everything.contains(r#""long":"e2e4""#) && !everything.contains(&game.white));

    let entry = |line| serde_json::from_str::<serde_json::Value>(line).unwrap();
    let log = server.log();
    assert!(log.lines().map(entry).any(|entry| entry["route"] == "/api/v1/games/{id}/moves"));
}

#[test]
fn a_taken_port_is_explained_before_any_file_is_made() {
    let server = Server::start();
    let database = Database::sqlite();
    let taken = ["--listen", server.url.trim_start_matches("http://")];
    let second = command(&database).args(taken).output().unwrap();
    assert!(
        String::from_utf8_lossy(&second.stderr).contains("choose another address with --listen")
    );
    assert_eq!((second.status.code(), database.beside("games.db").exists()), (Some(1), false));
}
