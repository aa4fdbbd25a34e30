//! Games with days for a move, on a clock that the test moves.

use serde_json::json;

use crate::database::{Database, on_both_stores};
use crate::server::{Server, eventually};

on_both_stores!(a_flag_falls_unasked_after_days_in_which_the_server_was_up);

const HOUR_MS: u64 = 3_600_000;

#[derive(Clone, Copy, PartialEq)]
enum Meanwhile {
    Up,
    Down,
}

/// A server whose clock can be moved on.
struct TimeTraveller(Server);

impl TimeTraveller {
    fn on(database: &Database) -> TimeTraveller {
        if database.is_postgres() {
            database.execute(&clock_ahead_by(0));
            database.prefer_own_functions();
        }
        TimeTraveller(Server::on(database))
    }

    fn pass(&mut self, hours: u64, meanwhile: Meanwhile) {
        if self.0.database.is_postgres() {
            self.move_the_databases_clock(hours * HOUR_MS, meanwhile);
        } else {
            self.move_the_past_back(hours * HOUR_MS, meanwhile);
        }
    }

    /// Under the running server, which takes a leap for an outage unless it is on record as up.
    fn move_the_databases_clock(&self, ms: u64, meanwhile: Meanwhile) {
        let database = &self.0.database;
        let now = "(extract(epoch FROM clock_timestamp()) * 1000)::bigint";
        let ahead = database.ask("SELECT '' || ahead_ms()").parse::<u64>().unwrap();
        let mut leap = clock_ahead_by(ahead + ms);
        if meanwhile == Meanwhile::Up {
            leap += &format!("; UPDATE uptime SET seen_at = {now} WHERE {LAST_PERIOD}");
        }
        database.execute(&leap);
        let leapt = database.ask(&format!("SELECT '' || {now}"));
        let beats = format!("SELECT '' || count(*) FROM uptime WHERE seen_at > {leapt}");
        eventually("the server has read the clock", || database.ask(&beats) != "0");
    }

    /// With SQLite the clock is the machine's, so it is all that is stored that has to move.
    fn move_the_past_back(&mut self, ms: u64, meanwhile: Meanwhile) {
        self.0.kill();
        let ended = if meanwhile == Meanwhile::Up { &format!("NOT {LAST_PERIOD}") } else { "true" };
        self.0.database.execute(&format!(
            "UPDATE events SET body = json_replace(
                 body, '$.at', (body ->> 'at') - {ms}, '$.since', (body ->> 'since') - {ms});
             UPDATE games SET updated_at = updated_at - {ms}, flag_at = flag_at - {ms};
             UPDATE uptime SET began_at = began_at - {ms};
             UPDATE uptime SET seen_at = seen_at - {ms} WHERE {ended}"
        ));
        self.0.restart();
    }
}

const LAST_PERIOD: &str = "period = (SELECT max(period) FROM uptime)";

fn clock_ahead_by(ms: u64) -> String {
    format!(
        "CREATE OR REPLACE FUNCTION ahead_ms() RETURNS bigint LANGUAGE sql AS 'SELECT {ms}';
         CREATE OR REPLACE FUNCTION clock_timestamp() RETURNS timestamptz LANGUAGE sql
         AS $$ SELECT pg_catalog.clock_timestamp() + ahead_ms() * interval '1 millisecond' $$"
    )
}

fn a_flag_falls_unasked_after_days_in_which_the_server_was_up(database: Database) {
    let mut server = TimeTraveller::on(&database);
    let game = server.0.game(json!({"clock": {"days": 3}}));
    let hours_left = |server: &Server, seat: usize| {
        let view = server.get(&game.path).ok();
        assert_eq!(view["status"], "playing");
        (view["seats"][seat]["time_ms"].as_u64().unwrap() + HOUR_MS / 2) / HOUR_MS
    };
    server.0.play(&game, "e3 k3");
    server.pass(71, Meanwhile::Up);
    assert_eq!(hours_left(&server.0, 0), 1);
    server.0.play(&game, "d3");
    assert_eq!((hours_left(&server.0, 0), hours_left(&server.0, 1)), (72, 72));

    server.pass(70, Meanwhile::Up);
    server.pass(240, Meanwhile::Down);
    assert_eq!(hours_left(&server.0, 1), 2);

    server.pass(3, Meanwhile::Up);
    eventually("the flag falls", || server.0.log().contains("White wins on time"));
    server.0.make_move(&game.black, &game.path, "l3").assert_refused("409");
    assert!(server.0.get(&format!("{}/pgn", game.path)).text.contains("[Result \"1-0\"]"));
}
