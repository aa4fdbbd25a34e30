//! What the last release offered to scripts is still there: commands and flags, UCI options, and
//! the fields of `--json`. `frozen/` holds what that release printed.
#![cfg(all(feature = "render", feature = "server", feature = "tui"))]

mod flags;
mod json;
mod uci;

use std::path::Path;
use std::process::Command;
use std::{env, fs};

fn vorchess() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_vorchess"));
    for (name, _) in env::vars().filter(|(name, _)| name.starts_with("VORCHESS_")) {
        command.env_remove(name);
    }
    // So wide that help has a line for each flag.
    command.env("COLUMNS", "1000").env("NO_COLOR", "1");
    command
}

#[track_caller]
fn printed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Fails if `breaks` finds any between the frozen file and `current`. With `FREEZE_RELEASE` set,
/// a `current` that passes becomes the frozen file.
#[track_caller]
fn assert_keeps(file: &str, current: &str, breaks: fn(&str, &str) -> Vec<String>) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/frozen").join(file);
    let breaks = breaks(&fs::read_to_string(&path).unwrap(), current);
    assert!(breaks.is_empty(), "this breaks the last release's users:\n{}", breaks.join("\n"));
    if env::var_os("FREEZE_RELEASE").is_some() {
        fs::write(path, current).unwrap();
    }
}

/// The parts of a transcript: each line that begins with `$ `, and the text under it.
fn sections(transcript: &str) -> impl Iterator<Item = (&str, &str)> {
    transcript.split("\n$ ").skip(1).map(|section| section.split_once('\n').unwrap())
}
