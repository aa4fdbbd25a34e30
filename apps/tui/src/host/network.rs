//! A connection to a game on a server, kept up for as long as it is wanted.

use std::io::ErrorKind;
use std::net::{Shutdown, TcpStream, ToSocketAddrs};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use serde::Serialize;
use serde_json::{Value, json};
use tungstenite::client::ClientRequestBuilder;
use tungstenite::stream::MaybeTlsStream;
use tungstenite::{HandshakeError, Message, WebSocket};
use ureq::http::{StatusCode, Uri};
use vorchess_table::{Query, ServerMessage};

use super::heartbeat::{Due, Heartbeat};
use crate::link::Link;
use crate::task::{Joining, Reply, Signal};

const TIMEOUT: Duration = Duration::from_secs(10);
const FIRST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(8);

type Socket = WebSocket<MaybeTlsStream<TcpStream>>;

enum Trouble {
    Passing(String),
    Lasting(String),
}

impl<E: std::error::Error> From<E> for Trouble {
    fn from(error: E) -> Trouble {
        Trouble::Passing(error.to_string())
    }
}

/// What an HTTP error means for the connection.
fn refusal(status: StatusCode, body: &Value) -> Trouble {
    let why = body["error"]["message"].as_str().map(str::to_owned);
    let why = why.unwrap_or_else(|| format!("the server answers {status}"));
    let may_pass = status.is_server_error() || matches!(status.as_u16(), 408 | 429);
    if may_pass { Trouble::Passing(why) } else { Trouble::Lasting(why) }
}

pub(super) fn attend(
    mut link: Link,
    mut joining: Option<Joining>,
    signals: &(Sender<Signal>, Receiver<Signal>),
    reply: &dyn Fn(Reply),
) {
    // Both clients panic at TLS unless a provider has been chosen. An earlier choice serves too.
    #[allow(
        deprecated,
        reason = "ring lacks post-quantum ciphers, but the server links it already"
    )]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let secret = match new_secret() {
        Ok(secret) => secret,
        Err(why) => return reply(Reply::Failed(why.to_string())),
    };
    let mut pause = FIRST_PAUSE;
    for number in 0.. {
        let mut attempt = || {
            if let Some(Joining { name, knows_house_rules }) = &joining {
                if !knows_house_rules && waits_under_house_rules(&link)? {
                    reply(Reply::HouseRulesFirst);
                } else {
                    link.token = join(&link, name, &secret)?;
                    link.token.iter().for_each(|token| reply(Reply::Seated(token.clone())));
                }
            }
            joining = None;
            let (mut socket, stream) = connect(&link)?;
            let opened = Instant::now();
            let ended = converse(&mut socket, &stream, number, signals, reply);
            let _ = stream.shutdown(Shutdown::Both);
            if opened.elapsed() > LONGEST_PAUSE {
                pause = FIRST_PAUSE;
            }
            ended
        };
        match attempt() {
            Ok(()) => return,
            Err(Trouble::Lasting(why)) => return reply(Reply::Failed(why)),
            Err(Trouble::Passing(why)) => reply(Reply::Interrupted(why)),
        }
        let until = Instant::now() + pause;
        while let Ok(signal) = signals.1.recv_timeout(until.duration_since(Instant::now())) {
            if matches!(signal, Signal::Close) {
                return;
            }
        }
        pause = (2 * pause).min(LONGEST_PAUSE);
    }
}

fn new_secret() -> Result<String, getrandom::Error> {
    Ok(format!("{:016x}{:016x}", getrandom::u64()?, getrandom::u64()?))
}

fn agent() -> ureq::Agent {
    // No proxy, as the socket could not use it.
    let settings = ureq::config::Config::builder().http_status_as_error(false).proxy(None);
    settings.max_redirects(0).timeout_global(Some(TIMEOUT)).build().new_agent()
}

/// Whether a seat is free in a game that has house rules.
fn waits_under_house_rules(link: &Link) -> Result<bool, Trouble> {
    let mut response = agent().get(link.api("?brief=true")).call()?;
    let view: Value =
        serde_json::from_slice(&response.body_mut().read_to_vec()?).unwrap_or_default();
    if !response.status().is_success() {
        return Err(refusal(response.status(), &view));
    }
    Ok(view["status"] == "waiting" && !view["house"][0].is_null())
}

/// Gives the token of a free seat, if there is one. The same `secret` gets the same seat again, so
/// a lost answer loses nothing.
fn join(link: &Link, name: &str, secret: &str) -> Result<Option<String>, Trouble> {
    let request = agent().post(link.api("/join")).content_type("application/json");
    let mut response = request.send(json!({ "name": name, "secret": secret }).to_string())?;
    let body: Value =
        serde_json::from_slice(&response.body_mut().read_to_vec()?).unwrap_or_default();
    match (body["token"].as_str(), response.status()) {
        (Some(token), _) => Ok(Some(token.to_owned())),
        (None, StatusCode::CONFLICT) => Ok(None),
        (None, status) => Err(refusal(status, &body)),
    }
}

/// Gives the socket, and a second handle on the stream beneath it.
fn connect(link: &Link) -> Result<(Socket, TcpStream), Trouble> {
    let uri: Uri = link.api("/socket?brief=true").replacen("http", "ws", 1).parse()?;
    let port = uri.port_u16().unwrap_or(if uri.scheme_str() == Some("wss") { 443 } else { 80 });
    let mut stream = Err(ErrorKind::NotFound.into());
    for address in
        (uri.host().unwrap_or_default().trim_matches(['[', ']']), port).to_socket_addrs()?
    {
        stream = stream.or_else(|_| TcpStream::connect_timeout(&address, TIMEOUT));
    }
    let stream = stream?;
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(TIMEOUT))?;
    stream.set_write_timeout(Some(TIMEOUT))?;
    let mut request = ClientRequestBuilder::new(uri);
    if let Some(token) = &link.token {
        request = request.with_header("Authorization", format!("Bearer {token}"));
    }
    match tungstenite::client_tls(request, stream.try_clone()?) {
        Ok((socket, _)) => Ok(stream.set_read_timeout(None).map(|()| (socket, stream))?),
        Err(HandshakeError::Failure(tungstenite::Error::Http(response))) => {
            let body = serde_json::from_slice(response.body().as_deref().unwrap_or_default());
            Err(refusal(response.status(), &body.unwrap_or_default()))
        }
        Err(HandshakeError::Failure(error)) => Err(error.into()),
        Err(HandshakeError::Interrupted(_)) => Err(silence()),
    }
}

fn silence() -> Trouble {
    Trouble::Passing("the server does not answer".to_owned())
}

/// Relays messages until the connection fails or is no longer wanted.
///
/// One thread cannot wait for both a socket and a channel, and polling would keep the processor
/// awake. So a lookout waits for the socket, tells the channel, and rests until it has been read.
fn converse(
    socket: &mut Socket,
    stream: &TcpStream,
    number: u32,
    (sender, signals): &(Sender<Signal>, Receiver<Signal>),
    reply: &dyn Fn(Reply),
) -> Result<(), Trouble> {
    let (look_again, turns) = mpsc::channel();
    let (watched, sender) = (stream.try_clone()?, sender.clone());
    // The first view may have come with the handshake, and be in the socket's buffer already.
    let _ = sender.send(Signal::Readable(number));
    thread::spawn(move || {
        for () in turns {
            let _ = watched.peek(&mut [0]);
            let _ = sender.send(Signal::Readable(number));
        }
    });
    let mut heartbeat = Heartbeat::new(Instant::now());
    loop {
        match signals.recv_timeout(heartbeat.deadline().duration_since(Instant::now())) {
            Ok(Signal::Send(action)) => {
                send(socket, &action)?;
                heartbeat.asked(Instant::now());
            }
            Ok(Signal::Readable(which)) if which == number => {
                if heartbeat.heard(Instant::now()) {
                    reply(Reply::Recovered);
                }
                stream.set_nonblocking(true)?;
                read_all(socket, reply)?;
                stream.set_nonblocking(false)?;
                look_again.send(())?;
            }
            Ok(Signal::Readable(_)) => {}
            Ok(Signal::Close) | Err(RecvTimeoutError::Disconnected) => {
                let _ = socket.close(None);
                return Ok(());
            }
            Err(RecvTimeoutError::Timeout) => match heartbeat.overdue(Instant::now()) {
                Due::Ping => send(socket, &Query::Ping)?,
                Due::Warn => reply(Reply::Stalled),
                Due::GiveUp => return Err(silence()),
            },
        }
    }
}

fn send(socket: &mut Socket, message: &impl Serialize) -> Result<(), Trouble> {
    Ok(socket.send(Message::text(serde_json::to_string(message)?))?)
}

fn read_all(socket: &mut Socket, reply: &dyn Fn(Reply)) -> Result<(), Trouble> {
    loop {
        match socket.read() {
            // Clients skip the messages that they do not know.
            Ok(Message::Text(text)) => match serde_json::from_str(&text) {
                Ok(ServerMessage::View(view)) => reply(Reply::View(view)),
                Ok(ServerMessage::Error { error }) => reply(Reply::Refused(error.message)),
                _ => {}
            },
            Err(tungstenite::Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => {
                return Ok(());
            }
            Ok(Message::Close(_)) | Err(_) => {
                return Err(Trouble::Passing("the connection was lost".to_owned()));
            }
            Ok(_) => {}
        }
    }
}

#[test]
fn both_clients_begin_tls_for_an_https_link() {
    use std::io::Read;

    const TLS_HANDSHAKE: u8 = 22;
    for joining in [Some(Joining { name: "Ann".to_owned(), knows_house_rules: false }), None] {
        let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        let link = format!("https://{}/g/abcdefgh", listener.local_addr().unwrap());
        let server = thread::spawn(move || {
            let mut first = [0];
            listener.accept().unwrap().0.read_exact(&mut first).map(|()| first[0])
        });
        let signals = mpsc::channel();
        signals.0.send(Signal::Close).unwrap();
        attend(link.parse().unwrap(), joining, &signals, &drop);
        assert_eq!(server.join().unwrap().unwrap(), TLS_HANDSHAKE);
    }
}

#[test]
fn a_join_whose_answer_is_lost_is_repeated_with_the_same_secret() {
    use std::io::{BufRead, BufReader};

    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let link = format!("http://{}/g/abcdefgh", listener.local_addr().unwrap());
    let signals = mpsc::channel();
    let close = signals.0.clone();
    let server = thread::spawn(move || {
        let secrets = [(); 2].map(|()| {
            let request = BufReader::new(listener.accept().unwrap().0).split(b'}').next();
            let request = String::from_utf8(request.unwrap().unwrap()).unwrap();
            request.rsplit_once("\"secret\":").unwrap().1.to_owned()
        });
        close.send(Signal::Close).map(|()| secrets)
    });
    let joining = Joining { name: "Ann".to_owned(), knows_house_rules: true };
    attend(link.parse().unwrap(), Some(joining), &signals, &drop);
    let [first, second] = server.join().unwrap().unwrap();
    assert_eq!((first.len(), &first), (34, &second));
}
