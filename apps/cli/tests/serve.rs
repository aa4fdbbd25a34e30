//! `vorchess serve`, `db` and `admin`. The server's own tests are in `apps/server`.

#![cfg(feature = "server")]

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Command, Output, Stdio};

fn serve() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_vorchess"));
    command.args(["serve", "--listen", "127.0.0.1:0"]).env_remove("VORCHESS_DATABASE");
    command
}

fn db(home: &Path, words: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_vorchess"));
    command.env("XDG_DATA_HOME", home).env("APPDATA", home).env_remove("VORCHESS_DATABASE");
    command.current_dir(home).arg("db").args(words).output().unwrap()
}

fn request(first_line: &str, route: &str, body: &str) -> std::io::Result<String> {
    let address =
        first_line.trim().trim_start_matches("Listening on http://").trim_end_matches('/');
    let (mut stream, mut reply) = (TcpStream::connect(address)?, String::new());
    let head = format!("{route} HTTP/1.1\r\nHost: {address}\r\nConnection: close");
    write!(stream, "{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len())?;
    stream.read_to_string(&mut reply)?;
    Ok(reply)
}

#[test]
fn it_serves_the_page_from_a_database_in_the_data_folder() {
    let home = tempfile::tempdir().unwrap();
    let mut command = serve();
    command.env("XDG_DATA_HOME", home.path()).env("APPDATA", home.path());
    let mut server = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut line = String::new();
    let read = BufReader::new(server.stdout.take().unwrap()).read_line(&mut line);
    let reply = read.and_then(|_| request(&line, "GET /", ""));
    server.kill().unwrap();
    server.wait().unwrap();

    let reply = reply.unwrap();
    assert!(reply.starts_with("HTTP/1.1 200") && reply.contains("<html"), "{reply}");
    assert!(home.path().join("vorchess/server.db").is_file());

    let backup = db(home.path(), &["backup", "copy.db"]);
    assert_eq!(String::from_utf8_lossy(&backup.stdout), "Backed up to copy.db\n");
    assert!(std::fs::read(home.path().join("copy.db")).unwrap().starts_with(b"SQLite"));
    let restored = String::from_utf8(db(home.path(), &["restore", "copy.db"]).stdout).unwrap();
    assert!(restored.trim_end().ends_with("server.db.replaced-1"), "{restored}");
    for (words, complaint) in [
        (&["backup", "copy.db"][..], "exists already"),
        (&["backup", "no/copy.db"], "not found"),
        (&["backup", "--database", "typo.db", "other.db"], "no such file"),
        (&["copy", "other.db"], "postgres://"),
    ] {
        let refusal = db(home.path(), words);
        let message = String::from_utf8_lossy(&refusal.stderr);
        assert!(message.contains(complaint) && refusal.status.code() == Some(1), "{message}");
    }
}

#[test]
fn an_administrator_is_named_while_the_server_runs() {
    let folder = tempfile::tempdir().unwrap();
    let database = folder.path().join("site.db");
    let admin = |words: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_vorchess"));
        let output = command.arg("admin").args(words).arg("--database").arg(&database).output();
        let Output { status, stdout, stderr } = output.unwrap();
        (status.code(), String::from_utf8([stdout, stderr].concat()).unwrap())
    };
    assert!(admin(&["list"]).0 == Some(1) && !database.exists());

    let mut command = serve();
    command.arg("--database").arg(&database).stdout(Stdio::piped()).stderr(Stdio::null());
    let (mut server, mut line) = (command.spawn().unwrap(), String::new());
    let read = BufReader::new(server.stdout.take().unwrap()).read_line(&mut line);
    let credentials = r#"{"name": "Ann", "password": "correct horse"}"#;
    let reply = read.and_then(|_| request(&line, "POST /api/v1/accounts", credentials));
    let answers = [&["add", "Bo"][..], &["add", "ann"], &["list"], &["remove", "Ann"], &["list"]];
    let [unknown, answers @ ..] = answers.map(admin);
    server.kill().unwrap();
    server.wait().unwrap();

    assert!(reply.unwrap().starts_with("HTTP/1.1 201"));
    assert!(unknown.0 == Some(1) && unknown.1.contains("no account named Bo"), "{unknown:?}");
    let expected = ["Ann is an administrator\n", "Ann\n", "Ann is not an administrator\n", ""];
    assert_eq!(answers, expected.map(|text| (Some(0), text.to_owned())));
}

#[test]
fn a_database_that_cannot_be_used_is_bad_input() {
    let folder = tempfile::tempdir().unwrap();
    let output = serve().arg("--database").arg(folder.path()).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("folder"));
}

/// A desktop of two scripts: its terminal is util-linux's `script`, and its browser writes to a pipe.
#[cfg(target_os = "linux")]
#[test]
fn a_double_click_opens_the_page_and_a_second_finds_the_first() {
    use std::fs::{self, File};

    let home = tempfile::tempdir().unwrap();
    let set_up = r#"mkfifo opened
        printf '#!/bin/sh\nexec script -qec "$1" /dev/null' > xdg-terminal-exec
        printf '#!/bin/sh\necho "$1" > opened' > xdg-open
        chmod +x xdg-*"#;
    assert!(Command::new("sh").args(["-c", set_up]).current_dir(&home).status().unwrap().success());
    let path = format!("{}:{}", home.path().display(), std::env::var("PATH").unwrap());
    let double_click = |address: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_vorchess"));
        command.env_clear().env("PATH", &path).env("HOME", home.path()).env("DISPLAY", "none");
        command.env("VORCHESS_LISTEN", address).env("VORCHESS_NO_ENDGAMES", "true");
        command.current_dir(&home).stdin(Stdio::null());
        command.stdout(File::create(home.path().join("window")).unwrap());
        command
    };
    let opened = || {
        let (pipe, (sender, url)) = (home.path().join("opened"), std::sync::mpsc::channel());
        std::thread::spawn(move || sender.send(fs::read_to_string(pipe).unwrap()));
        url.recv_timeout(std::time::Duration::from_secs(60)).unwrap_or_default()
    };

    let mut first = double_click("127.0.0.1:0").spawn().unwrap();
    let url = opened();
    let address = url.trim().trim_start_matches("http://").trim_end_matches('/');
    let page = request(address, "GET /", "");
    let second = double_click(address).status();
    let second_url = opened();
    first.kill().unwrap();
    first.wait().unwrap();
    assert!(page.unwrap().contains("<html") && second.unwrap().success());
    assert_eq!(second_url, url);

    let mut engine = double_click("127.0.0.1:0");
    let mut engine = engine.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    engine.stdin.take().unwrap().write_all(b"isready\n").unwrap();
    assert!(engine.wait_with_output().unwrap().stdout.ends_with(b"readyok\n"));
}
