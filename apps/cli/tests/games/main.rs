//! `play`, `show`, `moves`, `rules`, `perft`, `replay` and `fmt`, run as a user runs them.

mod coach;
mod house;
mod play;
mod positions;
mod records;

use std::fs::{self, File};
use std::process::{Command, Stdio};

use tempfile::TempDir;

/// A folder to run in, which is the user's data folder too.
struct Sandbox(TempDir);

struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Sandbox {
    fn new() -> Sandbox {
        Sandbox(TempDir::new().unwrap())
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// `line` is split at spaces, except between single quotes.
    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_vorchess"));
        for (index, part) in line.split('\'').enumerate() {
            if index % 2 == 0 {
                command.args(part.split_whitespace())
            } else {
                command.arg(part)
            };
        }
        command.current_dir(self.0.path()).env_remove("CLICOLOR_FORCE");
        command.envs(["XDG_DATA_HOME", "APPDATA"].map(|name| (name, self.0.path())));
        command
    }

    fn run(&self, line: &str, input: &str) -> Run {
        self.write("input", input);
        let input = File::open(self.0.path().join("input")).unwrap();
        let output = self.command(line).stdin(input).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap().replace("vorchess.exe", "vorchess");
        Run {
            status: output.status.code().unwrap(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    /// Each command line with what it printed, for a snapshot.
    fn transcript(&self, lines: &[&str]) -> String {
        let show = |line: &&str| {
            let Run { status, stdout, stderr } = self.run(line, "");
            let stderr: String = stderr
                .lines()
                .map(|line| format!("! {line}").trim_end().to_owned() + "\n")
                .collect();
            format!("$ vorchess {line}\n{stdout}{stderr}[exit {status}]\n")
        };
        lines.iter().map(show).collect::<Vec<_>>().join("\n")
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let sandbox = Sandbox::new();
    sandbox.write("game.pgn", "1. e4 *");
    for line in [
        "show",
        "moves --json",
        "perft 2 --divide",
        "rules",
        "fmt game.pgn",
        "replay game.pgn",
        "play",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = sandbox.command(line).stdin(Stdio::null()).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &[][..]), "{line}");
    }
}

#[test]
fn bad_usage_exits_with_2() {
    let sandbox = Sandbox::new();
    for (line, cause) in [
        ("show --variant shogi", "the variants are vorchess, vorchess3"),
        ("perft", "<DEPTH>"),
        ("perft 3 --threads 0", "--threads"),
        ("replay", "<FILE>"),
        ("play --level 9", "1..=8"),
        ("play --red human", "only --variant vorchess3 has a Red player"),
        ("play --save -", "--save needs a file"),
    ] {
        let run = sandbox.run(line, "");
        assert_eq!((run.status, run.stdout.as_str()), (2, ""), "{line}");
        assert!(run.stderr.contains(cause), "{line}: {}", run.stderr);
    }
}
