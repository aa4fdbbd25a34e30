use serde_json::json;

use crate::database::{Database, on_both_stores};
use crate::server::{Server, eventually};

on_both_stores!(
    players_and_spectators_each_get_their_own_view,
    a_client_that_reconnects_gets_what_it_missed,
    queries_are_answered_and_bad_messages_explained,
);

fn players_and_spectators_each_get_their_own_view(database: Database) {
    let server = Server::on(&database);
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

fn a_client_that_reconnects_gets_what_it_missed(database: Database) {
    let server = Server::on(&database);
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

fn queries_are_answered_and_bad_messages_explained(database: Database) {
    let server = Server::on(&database);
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

#[test]
fn a_client_that_never_reads_is_dropped_and_holds_up_nobody() {
    let server = Server::start();
    let game = server.game(json!({}));
    let mut white = server.socket(&game.path, &game.white);
    // It asks for far more than the buffers between them hold.
    let mut deaf = server.socket(&game.path, &game.black);
    (0..2_500).for_each(|_| deaf.send(json!({"type": "position", "ply": 0})));
    eventually("it is dropped", || {
        white.send(json!({"type": "position", "ply": 0}));
        white.until(|message| message["type"] == "position");
        std::thread::sleep(std::time::Duration::from_millis(200));
        server.metric("sockets") == 1.0
    });
    server.play(&game, "e4 l4");
    white.until(|view| view["ply"] == 2);
}

#[test]
fn a_broken_frame_closes_its_socket_and_changes_nothing() {
    let server = Server::start();
    let game = server.game(json!({}));
    let not_unicode: &[u8] = &[0x81, 0x82, 0, 0, 0, 0, 0xff, 0xfe];
    let unmasked = &[0x81, 0x02, b'{', b'}'];
    let claims_a_terabyte = &[0x81, 0xff, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0];
    for frame in [not_unicode, unmasked, claims_a_terabyte] {
        let mut socket = server.socket(&game.path, &game.white);
        socket.next();
        socket.send_raw(frame);
        assert_eq!(socket.next(), json!({"closed": 1008}));
    }
    assert_eq!(server.play(&game, "e4")["seq"], 4);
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

    let copy = Database::sqlite();
    std::fs::copy(&server.database.address, &copy.address).unwrap();
    assert_eq!(Server::on(&copy).get(&game.path).ok()["status"], "playing");
}
