//! `vorchess endgame`, each test with a data folder of its own.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

const ROOKS: &str = "1/16/3k12/12R3/K15/10r5 w";

struct Home(TempDir);

impl Home {
    fn new() -> Home {
        Home(tempfile::tempdir().unwrap())
    }

    fn command(&self, line: &str, more: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_vorchess"));
        command.args(line.split(' ')).args(more);
        command.envs(["XDG_DATA_HOME", "APPDATA"].map(|name| (name, self.0.path())));
        command
    }

    /// The exit status, standard output and standard error.
    fn run(&self, line: &str, more: &[&str]) -> (i32, String, String) {
        let Output { status, stdout, stderr } = self.command(line, more).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (status.code().unwrap(), text(stdout), text(stderr))
    }

    fn table(&self, name: &str) -> PathBuf {
        self.0.path().join("vorchess/endgames/1/standard").join(name)
    }
}

#[test]
fn a_probe_lists_every_move_with_its_value() {
    let (status, text, _) = Home::new().run("endgame probe --fen", &["1/16/16/16/K15/k15 w"]);
    assert_eq!(status, 0);
    insta::assert_snapshot!(text);
}

#[test]
fn a_probe_builds_what_it_lacks_and_analysis_then_finds_it() {
    let home = Home::new();
    let analysis = || home.run("analyse --fen", &[ROOKS]);
    let (_, verdicts, said) = analysis();
    assert!(verdicts.ends_with("(Draw)\n") && said.contains("Solving KRvKR"), "{verdicts}");
    let (_, json, said) = home.run("endgame probe --json --fen", &[ROOKS]);
    assert!(said.contains("That takes about"), "{said}");
    let answer: Value = serde_json::from_str(&json).unwrap();
    assert_eq!((&answer["result"], &answer["plies"]), (&"draw".into(), &0.into()));
    assert_eq!(answer["moves"].as_array().unwrap().last().unwrap()["result"], "loss");
    assert_eq!(home.run("endgame probe --json --fen", &[ROOKS]), (0, json, String::new()));
    assert_eq!(analysis(), (0, verdicts, String::new()));
}

#[test]
fn a_damaged_table_is_named_and_solved_again() {
    let home = Home::new();
    assert_eq!(home.run("endgame build --men 3", &[]).0, 0);
    let (path, whole) = (home.table("KNvK.table"), fs::read(home.table("KNvK.table")).unwrap());
    fs::write(&path, &whole[..whole.len() / 2]).unwrap();
    let (status, _, said) = home.run("endgame build --men 3", &[]);
    assert!(status == 0 && said.contains("KNvK.table is damaged"), "{said}");
    assert!(fs::read(path).unwrap() == whole);
    assert_eq!(home.run("endgame verify --men 3", &[]).1.lines().count(), 6);
}

#[test]
fn two_processes_build_at_once() {
    let home = Home::new();
    let start = || {
        home.command("endgame build KBvKP", &[])
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
    };
    for build in [start(), start()] {
        let output = build.unwrap().wait_with_output().unwrap();
        assert!(
            output.status.success() && !String::from_utf8_lossy(&output.stderr).contains("warning")
        );
    }
    assert_eq!(home.run("endgame stats KBvKP --json", &[]).2, "");
}

#[test]
fn what_cannot_be_solved_is_refused_with_the_reason() {
    for (line, status, reason) in [
        ("endgame probe", 1, "has 32 men, and endings of up to 5"),
        ("endgame probe --variant chess", 1, "this is Chess"),
        ("endgame build --men 6", 2, "2..=5"),
        ("endgame build KQRvKRB", 2, "not an ending of up to 5 men"),
        ("endgame build --house scheduled-portals", 2, "not a house rule of VorChess"),
    ] {
        let (got, _, said) = Home::new().run(line, &[]);
        assert!(got == status && said.contains(reason), "{line}: {got} {said}");
    }
}
