//! `vorchess bot` on a real server, with the test as its opponent.

#![cfg(all(feature = "bot", feature = "server"))]

mod running;
#[cfg(target_os = "linux")]
mod tls_proxy;

use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};

use running::{Running, Server};
use serde_json::{Value, json};
use tempfile::TempDir;

const VORCHESS: &str = env!("CARGO_BIN_EXE_vorchess");

fn bot(folder: &Path, address: &str, arguments: &[&str]) -> Command {
    let mut command = Command::new(VORCHESS);
    command.args(["bot", "--server", address, "--games", "1", "--json"]).args(arguments);
    command.envs(["XDG_DATA_HOME", "APPDATA"].map(|name| (name, folder)));
    command.env_remove("VORCHESS_TOKEN").stdout(Stdio::piped());
    command
}

/// What the bot has printed by the time that it exits by itself.
fn result_of(mut bot: Running) -> Value {
    let mut printed = String::new();
    bot.0.stdout.take().unwrap().read_to_string(&mut printed).unwrap();
    assert!(bot.0.wait().unwrap().success());
    serde_json::from_str(&printed).unwrap()
}

/// The test's seat in a game.
struct Seat(String, String);

impl Seat {
    fn of(answer: &Value) -> Seat {
        let [id, token] = ["id", "token"].map(|field| answer[field].as_str().unwrap().to_owned());
        Seat(id, token)
    }

    fn act(&self, server: &Server, action: Value) {
        server.call(&format!("games/{}/actions", self.0), &self.1, action);
    }

    fn view_when(&self, server: &Server, is_ready: impl Fn(&Value) -> bool) -> Value {
        let mut seq = json!(0);
        loop {
            let view =
                server.call(&format!("games/{}?since={seq}&wait=true", self.0), &self.1, None);
            if is_ready(&view) {
                return view;
            }
            assert_ne!(std::mem::replace(&mut seq, view["seq"].clone()), view["seq"], "{view}");
        }
    }

    /// Makes some move, and gives the view once the bot has replied.
    fn exchange_moves(&self, server: &Server) -> Value {
        let own_turn = |view: &Value| view["can"]["move"] == true;
        let first = self.view_when(server, own_turn)["legal_moves"][0].clone();
        self.act(server, json!({"type": "move", "move": first}));
        self.view_when(server, own_turn)
    }
}

fn minute() -> Value {
    json!({"initial_ms": 60_000, "increment_ms": 1000})
}

#[test]
fn a_guest_seeks_is_marked_outlasts_a_restart_and_exits_after_its_game() {
    let folder = TempDir::new().unwrap();
    let server = Server::start(folder.path(), "127.0.0.1:0");
    let address = server.address.clone();
    let mut command = bot(folder.path(), &address, &["--level", "1", "--variant", "vortex"]);
    let bot = Running(command.spawn().unwrap());
    let seek = json!({"variant": "vortex", "clock": minute(), "name": "Ann"});
    let seat = Seat::of(&server.call("seeks", "", seek));
    let view = seat.exchange_moves(&server);
    let marked = view["seats"].as_array().unwrap().iter().filter(|seat| seat["bot"] == true);
    assert_eq!(Vec::from_iter(marked.map(|seat| &seat["name"])), ["Level 1 bot"]);

    drop(server);
    let server = Server::start(folder.path(), &address);
    seat.exchange_moves(&server);
    seat.act(&server, json!({"type": "offer", "offer": "takeback"}));
    seat.view_when(&server, |view| view["declined"]["offer"] == "takeback");
    seat.act(&server, json!({"type": "resign"}));
    let result = result_of(bot);
    assert_eq!((&result["result"], &result["opponents"]), (&json!("win"), &json!(["Ann"])));
}

#[test]
fn an_account_with_a_uci_engine_takes_a_fitting_challenge_and_resumes_its_game() {
    let folder = TempDir::new().unwrap();
    let server = Server::start(folder.path(), "127.0.0.1:0");
    let account =
        server.call("accounts", "", json!({"name": "Robo", "password": "a long password"}));
    let token = server.call("account/tokens", account["token"].as_str().unwrap(), json!({}));
    let start = || {
        let engine = format!("'{VORCHESS}' uci");
        let arguments = ["--engine", &engine, "--nodes", "100", "--option", "Hash=1"];
        let mut command = bot(folder.path(), &server.address, &arguments);
        Running(command.env("VORCHESS_TOKEN", token["token"].as_str().unwrap()).spawn().unwrap())
    };
    let guests = ["a", "b"].map(|letter| letter.repeat(32));
    let challenge = |guest: &str, variant| {
        server.call(
            "challenges",
            guest,
            json!({"to": "Robo", "variant": variant, "clock": minute()}),
        )
    };
    challenge(&guests[0], "chess");
    let seat = Seat::of(&challenge(&guests[1], "vorchess"));
    let bot = start();
    let status =
        |guest: &str| server.call("challenges", guest, None)["outgoing"][0]["status"].clone();
    let asked = std::time::Instant::now();
    while status(&guests[1]) == "open" {
        assert!(asked.elapsed().as_secs() < 60, "the challenge is not answered");
        std::thread::sleep(std::time::Duration::from_millis(100));
    }
    assert_eq!(status(&guests[0]), "declined");
    seat.exchange_moves(&server);

    drop(bot);
    let bot = start();
    seat.exchange_moves(&server);
    seat.act(&server, json!({"type": "resign"}));
    assert_eq!(result_of(bot)["id"], seat.0);
}

#[test]
fn what_cannot_work_is_refused_before_anybody_is_paired() {
    let folder = TempDir::new().unwrap();
    let server = Server::start(folder.path(), "127.0.0.1:0");
    for (arguments, token, status, message) in [
        (&[][..], "", 2, "--engine"),
        (&["--level", "2", "--engine", "x"], "", 2, "cannot be used with"),
        (&["--engine", "'x"], "", 2, "every quote closed"),
        (&["--engine", "no-such-engine"], "", 1, "cannot be started"),
        (&["--level", "2"], "no.such-token", 1, "cannot sign in with VORCHESS_TOKEN"),
    ] {
        let mut command = bot(folder.path(), &server.address, arguments);
        let output = command.env("VORCHESS_TOKEN", token).output().unwrap();
        assert_eq!(output.status.code(), Some(status), "{output:?}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(message), "{output:?}");
    }
}

/// The terminal app has the same client.
#[cfg(target_os = "linux")]
#[test]
fn a_private_authority_is_trusted_for_requests_and_sockets_once_the_system_lists_it() {
    let folder = TempDir::new().unwrap();
    let server = Server::start(folder.path(), "127.0.0.1:0");
    let url = tls_proxy::start(folder.path(), &server.address);
    let mut command = bot(folder.path(), &url, &["--level", "1"]);
    let refused = command.output().unwrap();
    assert!(String::from_utf8_lossy(&refused.stderr).contains("is not trusted"), "{refused:?}");

    command.env("SSL_CERT_FILE", folder.path().join(tls_proxy::AUTHORITY));
    let bot = Running(command.spawn().unwrap());
    let seat = Seat::of(&server.call("seeks", "", json!({"clock": minute(), "name": "Ann"})));
    seat.exchange_moves(&server);
    seat.act(&server, json!({"type": "resign"}));
    assert_eq!(result_of(bot)["result"], "win");
}
