//! Stored data: old, newer, foreign, backed up and moved.

use serde_json::json;

use crate::client::text;
use crate::database::{Database, on_both_stores};
use crate::server::{Server, command, eventually};
use crate::site::sign_up;
use crate::traffic::Traffic;

on_both_stores!(
    a_database_of_format_1_opens_whole,
    a_newer_database_is_refused_untouched,
    a_database_of_another_program_is_refused_untouched,
);

fn fill_with_format_1(database: &Database) {
    database.execute(if database.is_postgres() {
        include_str!("format-1/postgres.sql")
    } else {
        include_str!("format-1/sqlite.sql")
    });
    database.execute(include_str!("format-1/data.sql"));
}

fn assert_serves_format_1(database: &Database) {
    let server = Server::on(database);
    let running = server.make_move("player", "/api/v1/games/running", "b5").ok();
    assert_eq!((&running["ply"], &running["seats"][0]["name"]), (&json!(4), &json!("Zoë")));
    assert_eq!(server.get("/api/v1/lobby").ok()["live"][0]["id"], "running");
    let mated = server.get("/api/v1/games/mated").ok();
    assert_eq!(mated["outcome_text"], "White wins by checkmate");
    let rematch = server.get(&format!("/api/v1/games/{}", text(&mated["next_game"]))).ok();
    assert_eq!((&rematch["status"], &rematch["seats"][1]["score"]), (&json!("aborted"), &json!(1)));
    eventually("the computer moves", || server.get("/api/v1/games/thinking").ok()["ply"] == 1);

    let unlisted = "SELECT '' || count(*) FROM games
                    WHERE archive_at IS NOT NULL OR id NOT IN (SELECT game FROM archive)";
    eventually("every game has its archive row", || database.ask(unlisted) == "0");
    let ann = sign_up(&server, "Ann");
    let games = json!({"games": [{"id": "running", "token": "player"}]});
    assert_eq!(
        server.post_as(&ann, "/api/v1/account/games", games).ok()["kept"],
        json!(["running"])
    );
    assert_eq!(server.get("/api/v1/players/ann/games").ok()["games"][0]["status"], "playing");
    assert!(database.ask("SELECT body FROM archive WHERE game = 'mated'").contains("checkmate"));

    let event = "/api/v1/tournaments/tuesday";
    assert_eq!(server.get_as("ann", event).ok()["you"], "Ann");
    assert!(server.get(&format!("{event}/pgn")).text.contains("[Points \""));
    let view = server.act("organiser", event, json!({"type": "start-round", "round": 2})).ok();
    assert_eq!(view["standings"].as_array().unwrap().len(), 4);
    assert_eq!(view["standings"][0]["points"], 2);
}

fn a_database_of_format_1_opens_whole(database: Database) {
    fill_with_format_1(&database);
    assert_serves_format_1(&database);
}

/// The bytes of a file, or every table of PostgreSQL with its rows.
fn contents(database: &Database) -> Vec<u8> {
    if !database.is_postgres() {
        return std::fs::read(&database.address).unwrap();
    }
    database.ask("SELECT schema_to_xml_and_xmlschema('public', true, false, '')::text").into_bytes()
}

#[track_caller]
fn assert_refused_untouched(database: &Database, why: &str) {
    let before = contents(database);
    let refusal = command(database).output().unwrap();
    let message = String::from_utf8_lossy(&refusal.stderr);
    assert!(message.contains(why) && refusal.status.code() == Some(1), "{message}");
    assert!(contents(database) == before, "the database was changed");
}

fn a_newer_database_is_refused_untouched(database: Database) {
    fill_with_format_1(&database);
    database.execute("UPDATE _sqlx_migrations SET version = 9999");
    assert_refused_untouched(&database, "a newer vorchess wrote it");
}

fn a_database_of_another_program_is_refused_untouched(database: Database) {
    database.execute("CREATE TABLE recipes (name TEXT)");
    assert_refused_untouched(&database, "another program");
}

#[test]
fn a_file_of_text_is_refused_untouched() {
    let database = Database::sqlite();
    std::fs::write(&database.address, "1. e4 e5\n".repeat(100)).unwrap();
    assert_refused_untouched(&database, "not a database");
}

#[test]
fn a_file_has_one_server() {
    let server = Server::start();
    assert_refused_untouched(&server.database, "a server is running on it");
    server.game(json!({}));
}

#[test]
fn a_long_write_ahead_log_is_folded_into_the_file() {
    let server = Server::start();
    let database = &server.database;
    database.execute(
        "PRAGMA wal_autocheckpoint = 0; INSERT INTO tournaments VALUES ('t', 1, zeroblob(17e7))",
    );
    let size = || std::fs::metadata(&database.address).unwrap().len();
    // Under Wine the whole may take minutes, so only a fold that stands still is a failure.
    for megabytes in (10..=170).step_by(10) {
        eventually("the file has more of it", || size() > megabytes * 1_000_000);
    }
}

#[test]
fn a_backup_made_during_play_has_every_move_before_it() {
    let (server, backup) = (Server::start(), Database::sqlite());
    let back_up =
        || vorchess_server::backup(Some(&server.database.address), backup.address.as_ref());
    let mut moves_before = 0;
    let traffic = Traffic::during(&[&server], |traffic| {
        moves_before = traffic.moves();
        back_up().unwrap();
        traffic.wait_for_moves();
    });
    let before = contents(&backup);
    assert!(back_up().unwrap_err().to_string().contains("it exists already"));
    assert!(contents(&backup) == before);
    assert_eq!(backup.ask("PRAGMA integrity_check"), "ok");
    traffic.assert_kept(moves_before, &Server::on(&backup));
}

#[test]
#[ignore = "skipped without PostgreSQL: run `cargo xtask ci postgres`"]
fn a_club_moves_to_postgres_whole_or_not_at_all() {
    let (club, site) = (Database::sqlite(), Database::postgres());
    fill_with_format_1(&club);
    // More than one statement's worth of rows.
    club.execute(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 3000)
         INSERT INTO events SELECT 'filler', i, hex(zeroblob(500)) FROM n",
    );
    let copy = || vorchess_server::copy(Some(&club.address), &site.address);
    let refusal = || copy().unwrap_err().to_string();
    let count = "SELECT '' || count(*) FROM events";

    let server = Server::on(&site);
    assert!(refusal().contains("a server is running on it"));
    drop(server);
    site.jam("tournaments");
    eventually("the copy fails at its last table", || refusal().contains("jam"));
    assert_eq!(site.ask(count), "0");
    site.unjam("tournaments");

    let copied = copy().unwrap();
    assert_eq!((copied.games, copied.tournaments, site.ask(count)), (5, 1, club.ask(count)));
    assert!(refusal().contains("it has games or tournaments already"));
    assert_serves_format_1(&site);
    let _server = Server::on(&club);
    assert!(refusal().contains("games.db: a server is running on it"));
}

#[test]
#[ignore = "skipped without PostgreSQL: run `cargo xtask ci postgres`"]
fn the_password_for_postgres_is_in_no_message() {
    let mut database = Database::postgres();
    let password = database.address.split([':', '@']).nth(2).unwrap().to_owned();
    let server = Server::on(&database);
    eventually("the database is named", || server.log().contains("postgres://127.0.0.1:"));
    assert!(!server.log().contains(&password));

    database.address = database.address.replace(&password, "mistyped");
    let refusal = String::from_utf8(command(&database).output().unwrap().stderr).unwrap();
    assert!(
        refusal.contains("authentication failed") && !refusal.contains("mistyped"),
        "{refusal}"
    );
}
