use serde_json::json;

use crate::server::{Server, eventually};

#[test]
fn players_and_spectators_each_get_their_own_view() {
    let server = Server::start();
    let game = server.game(json!({}));
    let [mut white, mut black, mut watcher] =
        [&game.white, &game.black, "nobody"].map(|token| server.socket(&game.path, token));
    let seq = white.next()["seq"].clone();
    assert_eq!((&black.next()["you"], &watcher.next()["you"]), (&json!(["black"]), &json!([])));

    let action = json!({"type": "move", "move": "e4", "seq": seq});
    assert_eq!(watcher.ask(&action)["error"]["code"], "not-seated");
    assert_eq!(white.ask(&action)["can"]["move"], false);
    assert_eq!(white.ask(&action)["error"]["code"], "stale");
    assert_eq!(black.next()["can"]["move"], true);
    assert_eq!(watcher.next()["plies"][0]["san"], "e4");

    server.make_move(&game.black, &game.path, "l4").ok();
    let update = watcher.next();
    assert_eq!((&update["plies_from"], &update["plies"][0]["san"]), (&json!(1), &json!("l4")));

    drop((white, black, watcher));
    eventually("the sockets are counted out", || server.metric("sockets") == 0.0);
}

#[test]
fn a_client_that_reconnects_gets_what_it_missed() {
    let server = Server::start();
    let game = server.game(json!({}));
    let seen = server.play(&game, "e4 l4")["seq"].clone();
    server.play(&game, "d4 k4");
    let path = format!("{}/socket?since={seen}&brief=true", game.path);
    let view = server.try_socket(&path, &game.white, &server.url).unwrap().next();
    assert_eq!(
        (&view["plies_from"], &view["ply"], &view["board"]),
        (&json!(2), &json!(4), &json!(null))
    );
    assert_eq!(view["plies"][1]["san"], "k4");
}

#[test]
fn queries_are_answered_and_bad_messages_explained() {
    let server = Server::start();
    let game = server.game(json!({}));
    server.play(&game, "e4 l4");
    let mut socket = server.socket(&game.path, &game.white);
    socket.next();
    assert_eq!(socket.ask(json!({"type": "position", "ply": 1}))["board"]["turn"], "black");
    let read = socket.ask(json!({"type": "read", "move": "ke2"}));
    assert_eq!(read["move"]["king_leaves_castle"], true);
    for (message, complaint) in [
        ("e4", "not a JSON object"),
        (r#"{"type": "move"}"#, "missing field `move`"),
        (r#"{"type": "position", "ply": 9}"#, "has 2 plies"),
        (r#"{"type": "dance"}"#, "unknown variant `dance`"),
    ] {
        let answer = socket.ask(message).to_string();
        assert!(answer.contains(complaint), "{answer}");
    }
    assert_eq!(socket.ask(json!({"type": "ping"})), json!({"type": "pong"}));
    assert_eq!(socket.ask("x".repeat(9_000)), json!({"closed": 1008}));
}

#[cfg(unix)]
#[test]
fn sigterm_closes_the_sockets_and_leaves_one_whole_file() {
    let mut server = Server::start();
    let game = server.game(json!({}));
    let mut socket = server.socket(&game.path, &game.white);
    socket.next();
    let kill = format!("kill -TERM {}", server.process.id());
    assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    assert_eq!(socket.next(), json!({"closed": 1012}));
    assert!(server.process.wait().unwrap().success());

    let copy = server.database.with_file_name("copy.db");
    std::fs::copy(&server.database, &copy).unwrap();
    assert_eq!(Server::on(&copy).get(&game.path).ok()["status"], "playing");
}
