//! Started by a double click, the program serves the page and opens it.

mod detect;

use std::io::{self, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::process::ExitCode;
use std::time::Duration;

use clap::Parser;
use miette::{Context, IntoDiagnostic, Result};
use vorchess_server::Settings;

use crate::output::{note, outln};
use crate::report;

/// A browser keeps seats and progress by port, so the same few are tried every time.
const PORTS_TRIED: usize = 10;
/// Windows takes two seconds to refuse a connection.
const CONNECT_PATIENCE: Duration = Duration::from_millis(250);
/// A server that was clicked a moment ago has its port, and answers once its database is open.
const ANSWER_PATIENCE: Duration = Duration::from_secs(10);

/// `vorchess serve`, with its defaults and its environment variables.
#[derive(Parser)]
struct Serve {
    #[command(flatten)]
    settings: Settings,
}

#[derive(Debug, PartialEq)]
enum Place {
    Free(SocketAddr),
    /// By an earlier double click, most likely.
    Served(SocketAddr),
}

/// Does nothing unless the program was started by a double click.
pub(crate) fn answer() -> Option<ExitCode> {
    detect::is_double_click().then(|| {
        let result = open_page();
        let has_failed = result.is_err();
        let status = report::finish(result);
        // The window closes with the program, and would take the message with it.
        if has_failed {
            note!("Press Enter to close this window.");
            let _ = io::stdin().read_line(&mut String::new());
        }
        status
    })
}

fn open_page() -> Result<()> {
    let Serve { mut settings } = Serve::try_parse_from(["vorchess", "--open"]).into_diagnostic()?;
    let first = settings.listen;
    let ports = (first.port()..=u16::MAX).take(PORTS_TRIED);
    match choose(ports.map(|port| SocketAddr::new(first.ip(), port))) {
        Some(Place::Served(address)) => {
            let url = format!("http://{address}/");
            let opened = open::that_detached(&url).into_diagnostic();
            return opened.wrap_err(format!("cannot start a browser: open {url} yourself"));
        }
        Some(Place::Free(address)) => settings.listen = address,
        // The server will say what is wrong with the first.
        None => {}
    }
    outln!("vorchess opens in your browser. Keep this window open while you play.");
    outln!("In a terminal, `vorchess --help` lists what else it does.\n");
    vorchess_server::run(settings).into_diagnostic()
}

fn choose(mut addresses: impl Iterator<Item = SocketAddr>) -> Option<Place> {
    addresses.find_map(|address| {
        let local = from_this_machine(address);
        match TcpStream::connect_timeout(&local, CONNECT_PATIENCE) {
            Ok(stream) => is_vorchess(stream).unwrap_or(false).then_some(Place::Served(local)),
            Err(_) => TcpListener::bind(address).is_ok().then_some(Place::Free(address)),
        }
    })
}

fn from_this_machine(address: SocketAddr) -> SocketAddr {
    if address.ip().is_unspecified() { ([127, 0, 0, 1], address.port()).into() } else { address }
}

fn is_vorchess(mut stream: TcpStream) -> io::Result<bool> {
    stream.set_read_timeout(Some(ANSWER_PATIENCE))?;
    let request = format!("GET /api/v1/server HTTP/1.0\r\nHost: {}\r\n\r\n", stream.peer_addr()?);
    stream.write_all(request.as_bytes())?;
    let mut answer = String::new();
    stream.take(1 << 16).read_to_string(&mut answer)?;
    Ok(answer.contains("\"share_url\""))
}

#[test]
fn another_programs_port_is_passed_over() {
    let other = TcpListener::bind("127.0.0.1:0").unwrap();
    let (taken, any) = (other.local_addr().unwrap(), "127.0.0.1:0".parse().unwrap());
    std::thread::spawn(move || other.accept()?.0.write_all(b"HTTP/1.0 404 Not Found\r\n\r\n"));
    assert_eq!(choose([taken, any].into_iter()), Some(Place::Free(any)));
}
