//! The preview server, as a process on a free port.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Command, Stdio};

#[test]
fn only_the_folder_is_served_and_only_under_the_sub_path() -> anyhow::Result<()> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../apps/server/web");
    let mut command = Command::new(env!("CARGO_BIN_EXE_xtask-site"));
    let mut server = command.args(["preview", folder, "0"]).stdout(Stdio::piped()).spawn()?;
    let mut line = String::new();
    BufReader::new(server.stdout.take().unwrap()).read_line(&mut line)?;
    let status = |path| -> std::io::Result<String> {
        let mut stream = TcpStream::connect(line.split('/').nth(2).unwrap_or_default())?;
        write!(stream, "GET {path} HTTP/1.0\r\n\r\n")?;
        let mut reply = String::new();
        stream.read_to_string(&mut reply)?;
        Ok(reply.split(' ').nth(1).unwrap_or_default().to_owned())
    };
    let paths = ["/", "/vorchess/", "/vorchess/main.js?x", "/main.js", "/vorchess/../Cargo.toml"];
    let statuses: Result<Vec<_>, _> = paths.into_iter().map(status).collect();
    server.kill()?;
    server.wait()?;
    assert_eq!(statuses?, ["303", "200", "200", "404", "404"]);
    Ok(())
}
