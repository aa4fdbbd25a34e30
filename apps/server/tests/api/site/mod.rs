//! A public site. On PostgreSQL each test has two servers, and its people use different ones.

mod accounts;
mod administration;
mod company;
mod guards;
mod lobby;
mod ratings;

use serde_json::{Value, json};

use crate::client::{Client, Game, Socket, text};
use crate::database::Database;
use crate::server::{Server, eventually};

const PASSWORD: &str = "correct horse";

struct Site {
    servers: Vec<Server>,
    one: Client,
    other: Client,
}

impl Site {
    fn on(database: &Database) -> Site {
        let count = if database.is_postgres() { 2 } else { 1 };
        let servers: Vec<_> = (0..count).map(|_| Server::on(database)).collect();
        Site { one: Client::clone(&servers[0]), other: Client::clone(&servers[count - 1]), servers }
    }

    /// A game by a challenge, in which the first account has White.
    fn game_between(&self, [white, black]: [&str; 2], rated: bool) -> Game {
        let to = self.other.get_as(black, "/api/v1/account").ok()["name"].clone();
        let request = json!({"to": to, "color": "white", "clock": blitz(), "rated": rated});
        let made = self.one.post_as(white, "/api/v1/challenges", request).ok();
        let id = text(&made["id"]);
        let seat = self.other.post_as(black, &format!("/api/v1/challenges/{id}/accept"), json!({}));
        let (white, black) = (text(&made["token"]), text(&seat.ok()["token"]));
        Game { path: format!("/api/v1/games/{id}"), id, white, black }
    }

    fn resign(&self, token: &str, path: &str) {
        self.other.act(token, path, json!({"type": "resign"})).ok();
    }

    /// A player's standing, once it counts so many games.
    fn rating_after(&self, name: &str, variant: &str, games: u32) -> Value {
        let rating =
            || self.one.get(&format!("/api/v1/players/{name}")).ok()["ratings"][variant].clone();
        eventually("the game is counted", || rating()["games"].as_u64() >= Some(games.into()));
        assert_eq!(rating()["games"], games);
        rating()
    }
}

fn blitz() -> Value {
    json!({"initial_ms": 180_000, "increment_ms": 2_000})
}

fn credentials(name: &str) -> Value {
    json!({"name": name, "password": PASSWORD})
}

pub(crate) fn sign_up(server: &Client, name: &str) -> String {
    text(&server.post("/api/v1/accounts", credentials(name)).ok()["token"])
}

fn guest_secret(name: &str) -> String {
    format!("{name:-<32}")
}

fn path_of(game: &Value) -> String {
    format!("/api/v1/games/{}", text(&game["id"]))
}

fn of_type(socket: &mut Socket, kind: &str) -> Value {
    socket.until(|message| message["type"] == kind)
}

/// A socket in the lobby, whose seek has been stored.
fn seeking(server: &Client, token: &str, mut request: Value) -> Socket {
    let mut socket = server.socket("/api/v1/lobby", token);
    of_type(&mut socket, "seeking");
    request["type"] = "seek".into();
    socket.send(request);
    let answer = socket.until(|message| message["type"] == "seeking" || message["type"] == "error");
    assert!(answer["wishes"][0].is_object(), "{answer}");
    socket
}
