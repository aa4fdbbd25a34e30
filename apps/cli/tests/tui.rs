//! `vorchess tui` in a real pseudo-terminal, which tmux provides and reads back.

#![cfg(all(unix, feature = "tui"))]

#[cfg(feature = "server")]
mod running;

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use tempfile::TempDir;

const VORCHESS: &str = env!("CARGO_BIN_EXE_vorchess");
/// Only a test that has failed waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

struct Terminal(TempDir);

impl Terminal {
    /// Runs the app at 80 × 24. Without tmux the test is skipped, except in CI.
    fn open(arguments: &str) -> Option<Terminal> {
        if Command::new("tmux").arg("-V").output().is_err() {
            let is_required = env::var_os("CI").is_some() && cfg!(target_os = "linux");
            assert!(!is_required, "this test needs tmux");
            eprintln!("skipped: tmux is not installed");
            return None;
        }
        let terminal = Terminal(TempDir::new().unwrap());
        let script = format!(
            "export XDG_CONFIG_HOME=\"$PWD\" XDG_DATA_HOME=\"$PWD\" HOME=\"$PWD\"; before=$(stty -g)
            sh -c 'echo $$ > pid; exec \"$@\"' - '{VORCHESS}' tui --ascii --colors none {arguments}
            status=$?; [ \"$before\" = \"$(stty -g)\" ] && echo \"restored, status $status\"; read _"
        );
        let folder = terminal.folder().to_str().unwrap();
        terminal.tmux(&["new", "-d", "-x", "80", "-y", "24", "-c", folder, "sh", "-c", &script]);
        Some(terminal)
    }

    fn folder(&self) -> &Path {
        self.0.path()
    }

    fn tmux(&self, arguments: &[&str]) -> String {
        let mut tmux = Command::new("tmux");
        tmux.args(["-f", "/dev/null", "-S"]).arg(self.folder().join("socket")).args(arguments);
        String::from_utf8(tmux.output().unwrap().stdout).unwrap()
    }

    fn send(&self, keys: &str) -> &Terminal {
        self.tmux(&["send-keys", "-l", keys]);
        self
    }

    /// Waits for some text, and gives its column and row, from 1.
    #[track_caller]
    fn find(&self, text: &str) -> (usize, usize) {
        let started = Instant::now();
        loop {
            let screen = self.tmux(&["capture-pane", "-p"]);
            let mut lines = screen.lines().zip(1..);
            if let Some(found) = lines.find_map(|(line, row)| Some((line.find(text)? + 1, row))) {
                return found;
            }
            assert!(started.elapsed() < PATIENCE, "no {text:?} in\n{screen}");
            thread::sleep(Duration::from_millis(30));
        }
    }

    fn modes(&self) -> String {
        let modes = "screen #{alternate_on}, mouse #{mouse_any_flag}, cursor #{cursor_flag}";
        self.tmux(&["display", "-p", modes]).trim().to_owned()
    }

    #[track_caller]
    fn is_restored(&self) {
        self.find("restored, status 0");
        assert_eq!(self.modes(), "screen 0, mouse 0, cursor 1");
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.tmux(&["kill-server"]);
    }
}

#[test]
fn a_signal_restores_the_terminal_and_the_game_is_saved() {
    let Some(terminal) = Terminal::open("--variant chess --level 1 --save game.pgn") else {
        return;
    };
    terminal.find("Your move");
    assert_eq!(terminal.modes(), "screen 1, mouse 1, cursor 0");
    assert_eq!(terminal.tmux(&["display", "-p", "#{pane_title}"]).trim(), "Your move - vorchess");
    terminal.send(":Nf3\r").find("1 Nf3");
    terminal.find("Your move");
    let pid = fs::read_to_string(terminal.folder().join("pid")).unwrap();
    assert!(Command::new("sh").args(["-c", &format!("kill {pid}")]).status().unwrap().success());
    terminal.is_restored();
    let saved = fs::read_to_string(terminal.folder().join("game.pgn")).unwrap();
    let record: vorchess_notation::pgn::Record = saved.parse().unwrap();
    assert_eq!(record.main_line().count(), 2);
}

#[test]
fn bad_usage_and_a_missing_terminal_are_errors() {
    for (arguments, status, message) in [
        (&["--clock", "soon"][..], 2, "as in 5+3"),
        (&["--join", "abc"], 2, "a link to a game looks like"),
        (&["--red", "human"], 2, "only --variant vorchess3"),
        (&[], 1, "needs a terminal"),
    ] {
        let output = Command::new(VORCHESS).arg("tui").args(arguments).output().unwrap();
        assert_eq!(output.status.code(), Some(status), "{arguments:?}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(message), "{output:?}");
    }
}

#[cfg(feature = "server")]
mod online {
    use serde_json::json;

    use super::running::Server;
    use super::*;

    #[test]
    fn a_game_outlasts_a_restart_of_the_server_and_leads_to_a_rematch() {
        let folder = TempDir::new().unwrap();
        let server = Server::start(folder.path(), "127.0.0.1:0");
        let game = server.call("games", "", json!({"seats": [{"color": "black", "name": "Bo"}]}));
        let [id, token] = ["id", "token"].map(|field| game[field].as_str().unwrap());
        let act =
            |server: &Server, action| server.call(&format!("games/{id}/actions"), token, action);
        let address = server.address.clone();
        let join = format!("--join 'http://{address}/#/game/{id}'");
        let Some(ann) = Terminal::open(&format!("{join} --name Ann")) else { return };
        ann.find("Your move");
        let guest = Terminal::open(&join).unwrap();
        guest.find("watching");

        ann.send(":e4\r");
        guest.find("1 e4");
        act(&server, json!({"type": "move", "move": "l4"}));
        guest.find("White to move");
        drop(server);
        ann.find("Reconnecting");
        let server = Server::start(folder.path(), &address);

        let lost = Terminal::open(&format!("--join http://{address}/g/{id}x")).unwrap();
        lost.find("Not connected");
        let started = Instant::now();
        while ann.tmux(&["capture-pane", "-p"]).contains("Reconnecting") {
            assert!(started.elapsed() < PATIENCE, "it did not reconnect");
            thread::sleep(Duration::from_millis(30));
        }
        for text in ["(Q)", "g4"] {
            let (column, row) = ann.find(text);
            ann.send(&format!("\x1b[<0;{column};{row}M\x1b[<0;{column};{row}m"));
        }
        ann.find("2 Qg4");
        act(&server, json!({"type": "move", "move": "Kl2"}));
        ann.find("Kl2");
        ann.send(":Qxl4\r").find("White wins by checkmate");

        act(&server, json!({"type": "offer", "offer": "rematch"}));
        ann.find("Black offers a rematch");
        ann.send("y").find("[k] Ann");
        guest.find("[k] Ann");
        ann.send("\x03").is_restored();
    }
}
