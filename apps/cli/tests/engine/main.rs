//! `uci`, `analyse`, `match` and `bench`, run as their users run them.

mod analyse;
mod matches;
mod uci;

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

const BINARY: &str = env!("CARGO_BIN_EXE_vorchess");

struct Run {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

/// Runs `vorchess` with the words of `line`, then `more`, which may hold spaces.
fn run_with(line: &str, more: &[&str], input: impl AsRef<[u8]>) -> Run {
    let mut command = Command::new(BINARY);
    command.args(line.split(' ')).args(more).env_remove("CLICOLOR_FORCE");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // A command that fails early closes its input.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

fn run(line: &str) -> Run {
    run_with(line, &[], "")
}

impl Run {
    #[track_caller]
    fn text(&self) -> &str {
        assert_eq!(self.status, Some(0), "{}", self.stderr);
        &self.stdout
    }

    /// The last line of output.
    #[track_caller]
    fn json(&self) -> Value {
        serde_json::from_str(self.text().lines().last().unwrap()).unwrap()
    }

    #[track_caller]
    fn assert_fails(&self, status: i32, message: &str) {
        assert_eq!(self.status, Some(status), "{}", self.stderr);
        assert!(self.stderr.contains(message), "{}", self.stderr);
    }
}

/// Any change to the search or the evaluation changes these counts. One that should not, such as a
/// speed-up, must leave them alone.
#[test]
fn bench_node_counts() {
    insta::with_settings!({ filters => vec![(r" +\d+ nps", " [speed] nps")] }, {
        insta::assert_snapshot!(run("bench").text());
    });
}
