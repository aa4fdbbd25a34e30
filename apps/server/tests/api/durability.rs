use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use serde_json::json;

use crate::client::{Client, text};
use crate::server::{Server, command, eventually, execute};

/// Plays until the server dies, and gives the last acknowledged move with its ply.
fn play_on(client: &Client, path: &str, token: &str, count: &AtomicU64) -> Option<(usize, String)> {
    let (authorization, mut last) = ([("authorization", &*format!("Bearer {token}"))], None);
    let mut view = client.send("GET", path, &[], "").ok()?.ok();
    while let Some(moves) = view["legal_moves"].as_array().filter(|moves| !moves.is_empty()) {
        let ply = view["ply"].as_u64().unwrap() as usize;
        let choice = &moves[ply * 7 % moves.len()];
        let body = json!({"move": choice, "seq": view["seq"]}).to_string();
        let moves = format!("{path}/moves?brief=true");
        let Ok(reply) = client.send("POST", &moves, &authorization, &body) else { break };
        last = Some((ply, text(choice)));
        view = reply.ok();
        count.fetch_add(1, Ordering::Relaxed);
    }
    last
}

#[test]
fn every_acknowledged_move_outlives_kill_9() {
    let mut server = Server::start();
    for _ in 0..3 {
        let games: Vec<_> = (0..4).map(|_| server.create(json!({"seats": [{}, {}]}))).collect();
        let (client, count) = (Client::clone(&server), AtomicU64::new(0));
        let acknowledged: Vec<_> = std::thread::scope(|scope| {
            let play = |(path, token): &(String, String)| play_on(&client, path, token, &count);
            let players: Vec<_> =
                games.iter().map(|game| scope.spawn(move || play(game))).collect();
            eventually("play is under way", || count.load(Ordering::Relaxed) >= 20);
            server.kill();
            players.into_iter().map(|player| player.join().unwrap()).collect()
        });
        server.restart();
        for ((path, token), last) in games.iter().zip(acknowledged) {
            let view = server.get_as(token, path).ok();
            if let Some((ply, long)) = last {
                assert_eq!(view["plies"][ply]["move"]["long"], long);
            }
        }
    }
}

#[test]
fn downtime_is_charged_to_nobody_and_time_before_it_is_kept() {
    let mut server = Server::start();
    let game = server.game(json!({"clock": {"initial_ms": 600_000, "increment_ms": 0}}));
    let before = Instant::now();
    server.play(&game, "e3 k3");
    // Two commits with no move to store are heartbeats, a second apart.
    let commits = server.metric("commit_writes_count");
    eventually("heartbeats are stored", || server.metric("commit_writes_count") >= commits + 2.0);
    server.kill();
    let first_life = before.elapsed();

    std::thread::sleep(Duration::from_millis(1_500));
    let after = Instant::now();
    server.restart();
    let view = server.get(&game.path).ok();
    let charged = 600_000 - view["seats"][0]["time_ms"].as_u64().unwrap();
    let uptime = (first_life + after.elapsed()).as_millis() as u64;
    assert!((700..=uptime + 2).contains(&charged), "{charged} ms charged in {uptime} ms of uptime");
    assert_eq!(view["running"], "white");
}

#[test]
fn a_computer_that_was_thinking_moves_after_a_restart() {
    let mut server = Server::with(&["--computer-pause-ms", "600000"]);
    let (path, token) = server.create(json!({"seats": [{"color": "white"}, {"level": 2}]}));
    server.make_move(&token, &path, "e4").ok();
    server.restart();
    eventually("it moves unasked", || server.metric("moves_total") == 1.0);
    assert_eq!(server.get_as(&token, &path).ok()["can"]["move"], true);
}

#[test]
fn a_move_that_cannot_be_stored_is_refused_whole() {
    let server = Server::start();
    let game = server.game(json!({}));
    let mut watcher = server.socket(&game.path, "");
    watcher.next();
    let trigger = "CREATE TRIGGER jam BEFORE UPDATE ON games BEGIN SELECT RAISE(FAIL, 'full'); END";
    execute(&server.database, trigger);
    server.make_move(&game.white, &game.path, "e4").assert_refused("503 unavailable");
    assert_eq!(server.get(&game.path).ok()["ply"], 0);

    execute(&server.database, "DROP TRIGGER jam");
    server.play(&game, "d4");
    assert_eq!(watcher.next()["plies"][0]["san"], "d4");
}

#[test]
fn two_servers_on_one_file_agree() {
    let first = Server::start();
    let second = Server::on(&first.database);
    let game = first.game(json!({}));
    let mut watcher = second.socket(&game.path, "");
    watcher.next();
    first.play(&game, "e4");
    assert_eq!(second.make_move(&game.white, &game.path, "d4").status, 409);
    assert_eq!(watcher.next()["plies"][0]["san"], "e4");
}

#[test]
fn a_damaged_game_takes_no_other_with_it() {
    let mut server = Server::start();
    let [broken, sound] = [(); 2].map(|()| server.game(json!({"clock": {"days": 1}})));
    server.play(&broken, "e4 l4");
    server.play(&sound, "d4 l4");
    server.kill();
    execute(&server.database, "UPDATE events SET body = replace(body, 'e2e4', 'e2e5')");
    server.restart();
    server.get(&broken.path).assert_refused("500 internal");
    assert!(server.log().contains("the record of the game is damaged"));
    server.play(&sound, "e4");
}

#[test]
fn a_newer_or_foreign_database_is_refused_untouched() {
    let folder = tempfile::tempdir().unwrap();
    let [newer, foreign, text] = ["newer", "foreign", "text"].map(|name| folder.path().join(name));
    execute(&newer, include_str!("format-1.sql"));
    execute(&newer, "UPDATE _sqlx_migrations SET version = 9999");
    execute(&foreign, "CREATE TABLE recipes (name TEXT)");
    std::fs::write(&text, "1. e4 e5\n".repeat(100)).unwrap();
    for (file, why) in [
        (newer, "a newer vorchess wrote it"),
        (foreign, "another program"),
        (text, "not a database"),
    ] {
        let before = std::fs::read(&file).unwrap();
        let refusal = command(&file).output().unwrap();
        let message = String::from_utf8_lossy(&refusal.stderr);
        assert!(message.contains(why) && refusal.status.code() == Some(1), "{message}");
        assert!(std::fs::read(&file).unwrap() == before, "{} was changed", file.display());
    }
}

#[test]
fn a_database_of_format_1_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    let database = folder.path().join("old.db");
    execute(&database, include_str!("format-1.sql"));
    let server = Server::on(&database);

    let running = server.make_move("player", "/api/v1/games/running", "b5").ok();
    assert_eq!((&running["ply"], &running["seats"][0]["name"]), (&json!(4), &json!("Zoë")));
    let mated = server.get("/api/v1/games/mated").ok();
    assert_eq!(mated["outcome_text"], "White wins by checkmate");
    let rematch = server.get(&format!("/api/v1/games/{}", text(&mated["next_game"]))).ok();
    assert_eq!((&rematch["status"], &rematch["seats"][1]["score"]), (&json!("aborted"), &json!(1)));
    eventually("the computer moves", || server.get("/api/v1/games/thinking").ok()["ply"] == 1);

    let event = "/api/v1/tournaments/tuesday";
    assert_eq!(server.get_as("ann", event).ok()["you"], "Ann");
    assert!(server.get(&format!("{event}/pgn")).text.contains("[Points \""));
    let view = server.act("organiser", event, json!({"type": "start-round", "round": 2})).ok();
    assert_eq!(view["standings"].as_array().unwrap().len(), 4);
    assert_eq!(view["standings"][0]["points"], 2);
}
