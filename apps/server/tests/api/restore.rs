//! Putting a backup in the place of a database that was killed with a log beside it.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::json;

use crate::client::Game;
use crate::database::Database;
use crate::server::{Server, attempt, command};

/// A game that has one ply in the backup, and two in the running server.
fn backed_up() -> (Server, Game, PathBuf) {
    let server = Server::start();
    let (game, backup) = (server.game(json!({})), server.database.beside("backup.db"));
    server.play(&game, "e4");
    vorchess_server::backup(Some(&server.database.address), &backup).unwrap();
    server.make_move(&game.black, &game.path, "l4").ok();
    (server, game, backup)
}

fn restore(database: &Database, from: &Path) -> Result<Option<PathBuf>, String> {
    vorchess_server::restore(Some(&database.address), from).map_err(|error| error.to_string())
}

fn plies(database: &Database, game: &Game) -> u64 {
    assert_eq!(database.ask("PRAGMA integrity_check"), "ok");
    Server::on(database).get(&game.path).ok()["ply"].as_u64().unwrap()
}

#[test]
fn the_backup_takes_over_and_the_crashed_database_is_kept_whole() {
    let (mut server, game, backup) = backed_up();
    let database = server.database.clone();
    assert!(restore(&database, &backup).unwrap_err().contains("a server is running on it"));
    server.kill();

    let mut kept = database.clone();
    kept.address = restore(&database, &backup).unwrap().unwrap().display().to_string();
    assert_eq!(plies(&database, &game), 1);
    assert!(restore(&database, &backup).unwrap().unwrap().ends_with("games.db.replaced-2"));
    assert_eq!(plies(&kept, &game), 2);

    kept.address = database.beside("new/folder/games.db").display().to_string();
    assert_eq!(restore(&kept, &backup), Ok(None));
    assert_eq!(plies(&kept, &game), 1);
}

#[test]
fn a_backup_copied_over_a_crashed_database_is_not_mixed_with_its_log() {
    let (mut server, game, backup) = backed_up();
    server.kill();
    fs::copy(&backup, &server.database.address).unwrap();
    let refusal = attempt(&mut command(&server.database)).unwrap_err();
    assert!(refusal.contains("vorchess db restore"), "{refusal}");
    restore(&server.database, &backup).unwrap();
    assert_eq!(plies(&server.database, &game), 1);
}

#[test]
fn what_is_no_sound_backup_replaces_nothing() {
    let (mut server, game, backup) = backed_up();
    server.kill();
    let (database, whole) = (&server.database, fs::read(&backup).unwrap());
    for (bytes, complaint) in [
        (&b""[..], "not a backup of a server"),
        (&[b'x'; 2048], "not a database"),
        (&whole[..whole.len() / 2], "malformed"),
    ] {
        fs::write(&backup, bytes).unwrap();
        let refusal = restore(database, &backup).unwrap_err();
        assert!(refusal.contains("backup.db") && refusal.contains(complaint), "{refusal}");
    }
    assert!(restore(database, database.address.as_ref()).unwrap_err().contains("backup itself"));
    assert!(restore(database, &database.beside("typo.db")).unwrap_err().contains("not found"));
    assert_eq!(plies(database, &game), 2);
}
