//! Endings that the server solves in the background.

use serde_json::{Value, json};

use crate::database::Database;
use crate::server::{Server, command, eventually};

/// A rook each.
const FEN: &str = "1/16/3k12/12R3/K15/10r5 w";

fn start(database: &Database, flags: &[&str]) -> Server {
    let mut command = command(database);
    command.env_remove("VORCHESS_NO_ENDGAMES").arg("--no-rate-limit").args(flags);
    Server::spawn(database, &mut command)
}

fn lines(server: &Server, house: &[&str]) -> Value {
    let asked = json!({"state": {"fen": FEN, "house": house}, "ms": 1, "lines": 1});
    server.post("/api/v1/analysis/lines", asked).ok()
}

fn is_solved(lines: &Value) -> bool {
    lines["solved"][0]["verdict"].is_string() && lines["lines"][0]["verdict"].is_string()
}

#[test]
fn an_ending_is_solved_when_first_needed_and_kept_for_the_next_start() {
    let database = Database::sqlite();
    let server = start(&database, &[]);
    eventually("it is solved", || is_solved(&lines(&server, &["free-castle"])));
    drop(server);
    assert!(database.beside("endgames").is_dir());

    let server = start(&database, &[]);
    assert!(is_solved(&lines(&server, &["free-castle"])));
    drop(server);
    assert!(!is_solved(&lines(&start(&database, &["--no-endgames"]), &["free-castle"])));
}

#[test]
fn without_a_folder_to_write_in_endings_are_solved_in_memory() {
    let database = Database::sqlite();
    let server = start(&database, &["--endgames", &database.address]);
    eventually("it is solved", || is_solved(&lines(&server, &[])));
    assert!(server.log().contains("solved endings will be kept in memory only"));
}
