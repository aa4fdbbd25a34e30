//! Servers that die, and stores that fail.

use std::time::{Duration, Instant};

use serde_json::json;

use crate::client::text;
use crate::database::{Database, on_both_stores};
use crate::server::{Server, eventually};
use crate::tournaments::{Club, game_path};
use crate::traffic::Traffic;

on_both_stores!(
    every_acknowledged_move_outlives_kill_9,
    downtime_is_charged_to_nobody_and_time_before_it_is_kept,
    a_computer_that_was_thinking_moves_after_a_restart,
    a_move_that_cannot_be_stored_is_refused_whole,
    no_flag_falls_while_the_store_takes_no_writes,
    a_tournament_step_that_was_cut_short_is_finished_unasked,
    a_damaged_game_takes_no_other_with_it,
);

fn every_acknowledged_move_outlives_kill_9(database: Database) {
    let mut server = Server::on(&database);
    let traffic = Traffic::during(&[&server.clone()], |traffic| {
        for _ in 0..5 {
            server.restart();
            traffic.direct_to(&[&server]);
            traffic.wait_for_moves();
        }
        server.kill();
    });
    server.restart();
    traffic.assert_kept(traffic.moves(), &server);
}

fn downtime_is_charged_to_nobody_and_time_before_it_is_kept(database: Database) {
    let mut server = Server::on(&database);
    let game = server.game(json!({"clock": {"initial_ms": 600_000, "increment_ms": 0}}));
    let before = Instant::now();
    server.play(&game, "e3 k3");
    let moved_at = database.ask("SELECT '' || updated_at FROM games");
    let seen = format!("SELECT '' || count(*) FROM uptime WHERE seen_at >= {moved_at} + 1000");
    eventually("a second is on record", || database.ask(&seen) != "0");
    server.kill();
    let first_life = before.elapsed();

    std::thread::sleep(Duration::from_millis(1_500));
    let after = Instant::now();
    server.restart();
    let view = server.get(&game.path).ok();
    let charged = 600_000 - view["seats"][0]["time_ms"].as_u64().unwrap();
    let uptime = (first_life + after.elapsed()).as_millis() as u64;
    assert!((1_000..=uptime + 20).contains(&charged), "{charged} ms charged in {uptime} ms");
    assert_eq!(view["running"], "white");
}

fn a_computer_that_was_thinking_moves_after_a_restart(database: Database) {
    let mut server = Server::launch(&database, &["--computer-pause-ms", "600000"]);
    let (path, token) = server.create(json!({"seats": [{"color": "white"}, {"level": 2}]}));
    server.make_move(&token, &path, "e4").ok();
    server.restart();
    eventually("it moves unasked", || server.metric("moves_total") == 1.0);
    assert_eq!(server.get_as(&token, &path).ok()["can"]["move"], true);
}

fn a_move_that_cannot_be_stored_is_refused_whole(database: Database) {
    let server = Server::on(&database);
    let game = server.game(json!({}));
    let mut black = server.socket(&game.path, &game.black);
    black.next();
    // A move writes to both tables, and either may be the one that fails.
    for table in ["games", "events"] {
        database.jam(table);
        server.make_move(&game.white, &game.path, "e4").assert_refused("503 unavailable");
        assert_eq!(black.ask(json!({"type": "resign"}))["error"]["code"], "unavailable");
        server.post("/api/v1/games", json!({})).assert_refused("503 unavailable");
        assert_eq!(server.get(&game.path).ok()["seq"], 3);
        database.unjam(table);
    }
    assert_eq!(database.ask("SELECT '' || count(*) FROM events"), "3");
    assert_eq!(server.metric("failed_commits_total"), 6.0);
    server.play(&game, "d4");
    assert_eq!(black.next()["plies"][0]["san"], "d4");
}

fn no_flag_falls_while_the_store_takes_no_writes(database: Database) {
    let server = Server::on(&database);
    let game = server.game(json!({"clock": {"initial_ms": 8_000, "increment_ms": 0}}));
    server.play(&game, "e3 k3");
    let tables = ["uptime", "games"];
    tables.iter().for_each(|table| database.jam(table));

    eventually("the time seems to be up", || {
        server.get(&game.path).ok()["seats"][0]["time_ms"] == 0
    });
    server.make_move(&game.white, &game.path, "e4").assert_refused("503 unavailable");
    tables.iter().rev().for_each(|table| database.unjam(table));
    assert_eq!(server.make_move(&game.white, &game.path, "e4").ok()["status"], "playing");
}

fn a_tournament_step_that_was_cut_short_is_finished_unasked(database: Database) {
    let mut club = Club::new(&database, json!({}), &["Ann", "Bo", "Cy", "Di"]);
    let tables = club.start_round();
    let [overruled, resigned] = [0, 1].map(|table| game_path(&tables[table]["game"]));
    database.jam("events");
    club.organise(json!({"type": "set-result", "round": 1, "table": 1})).ok();
    database.unjam("events");
    database.jam("tournaments");
    let loser = &club.tokens[&text(&tables[1]["seats"][0]["name"])];
    club.server.act(loser, &resigned, json!({"type": "resign"})).ok();
    club.server.kill();
    database.unjam("tournaments");

    // Only the database is watched: reading the tournament would itself fetch the result.
    club.server.restart();
    let open = "SELECT '' || count(*) FROM games WHERE tournament_at IS NOT NULL";
    eventually("both steps are done", || database.ask(open) == "0");
    assert!(!database.ask("SELECT body FROM tournaments").contains(r#""settled":false"#));
    assert_eq!(club.server.get(&overruled).ok()["status"], "aborted");
}

fn a_damaged_game_takes_no_other_with_it(database: Database) {
    let mut server = Server::on(&database);
    let [broken, sound] = [(); 2].map(|()| server.game(json!({"clock": {"days": 1}})));
    server.play(&broken, "e4 l4");
    server.play(&sound, "d4 l4");
    server.kill();
    database.execute("UPDATE events SET body = replace(body, 'e2e4', 'e2e5')");
    server.restart();
    server.get(&broken.path).assert_refused("500 internal");
    assert!(server.log().contains("the record of the game is damaged"));
    server.play(&sound, "e4");
}
