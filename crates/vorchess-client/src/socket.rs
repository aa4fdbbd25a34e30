//! A WebSocket that one thread reads while others write to it.

use std::cell::Cell;
use std::io::ErrorKind;
use std::net::{Shutdown, TcpStream, ToSocketAddrs};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use serde::Serialize;
use serde::de::DeserializeOwned;
use tungstenite::client::ClientRequestBuilder;
use tungstenite::stream::MaybeTlsStream;
use tungstenite::{Connector, HandshakeError, Message, WebSocket};
use ureq::http::Uri;

use crate::heartbeat::{Due, Heartbeat};
use crate::server::{Server, TIMEOUT};
use crate::tls;
use crate::trouble::Trouble;

/// What wakes the thread of a connection.
enum Signal {
    Send(String),
    /// The connection with this number has something to read.
    Readable(u32),
    Close,
}

/// The handle by which another thread speaks on a connection. Dropping it closes the connection.
pub struct Remote(Sender<Signal>);

impl Remote {
    /// A handle, and the signals for the thread that keeps the connection.
    pub fn pair() -> (Remote, Signals) {
        let (sender, receiver) = mpsc::channel();
        (Remote(sender.clone()), Signals { sender, receiver, connections: Cell::new(0) })
    }

    /// Sends a message. It is lost if the connection is down.
    pub fn send(&self, message: &impl Serialize) {
        let _ = serde_json::to_string(message).map(|text| self.0.send(Signal::Send(text)));
    }
}

impl Drop for Remote {
    fn drop(&mut self) {
        let _ = self.0.send(Signal::Close);
    }
}

/// The other end of a [`Remote`].
pub struct Signals {
    sender: Sender<Signal>,
    receiver: Receiver<Signal>,
    connections: Cell<u32>,
}

impl Signals {
    /// Waits so long for the remote to be dropped, and discards what it sends meanwhile.
    pub fn is_closed_within(&self, pause: Duration) -> bool {
        let until = Instant::now() + pause;
        let next = || self.receiver.recv_timeout(until.duration_since(Instant::now())).ok();
        std::iter::from_fn(next).any(|signal| matches!(signal, Signal::Close))
    }

    /// The next message that waits to be sent, for a test that plays the server.
    pub fn take_sent(&self) -> Option<String> {
        match self.receiver.try_recv().ok()? {
            Signal::Send(text) => Some(text),
            Signal::Readable(_) => None,
            Signal::Close => self.sender.send(Signal::Close).ok().and(None),
        }
    }
}

/// What happens on a connection.
#[derive(Debug)]
pub enum News<M> {
    /// The server has said this.
    Message(M),
    /// It is slow to answer, though the connection may still be good.
    Stalled,
    /// It has answered after all.
    Recovered,
}

/// An open WebSocket.
pub struct Socket {
    socket: WebSocket<MaybeTlsStream<TcpStream>>,
    /// A second handle on the stream beneath it.
    stream: TcpStream,
}

impl Drop for Socket {
    fn drop(&mut self) {
        let _ = self.stream.shutdown(Shutdown::Both);
    }
}

impl Socket {
    /// Connects to a `route` under `/api/v1`.
    pub fn open(server: &Server, route: &str, token: Option<&str>) -> Result<Socket, Trouble> {
        let uri: Uri =
            server.api(route).replacen("http", "ws", 1).parse().map_err(Trouble::passing)?;
        let stream = reach(&uri, if server.is_secure() { 443 } else { 80 })?;
        let mut request = ClientRequestBuilder::new(uri);
        if let Some(token) = token {
            request = request.with_header("Authorization", format!("Bearer {token}"));
        }
        let tls = server.is_secure().then(tls::for_sockets).transpose();
        let connector = tls.map_err(Trouble::passing)?.map_or(Connector::Plain, Connector::Rustls);
        let inner = stream.try_clone()?;
        match tungstenite::client_tls_with_config(request, inner, None, Some(connector)) {
            Ok((socket, _)) => {
                Ok(stream.set_read_timeout(None).map(|()| Socket { socket, stream })?)
            }
            Err(HandshakeError::Failure(tungstenite::Error::Http(answer))) => Err(
                Trouble::of_answer(answer.status(), answer.body().as_deref().unwrap_or_default()),
            ),
            Err(HandshakeError::Failure(tungstenite::Error::Io(error))) => Err(error.into()),
            Err(HandshakeError::Failure(error)) => Err(Trouble::passing(error)),
            Err(HandshakeError::Interrupted(_)) => Err(Trouble::silence()),
        }
    }

    /// Sends a message at once.
    pub fn send(&mut self, message: &impl Serialize) -> Result<(), Trouble> {
        self.write(Message::text(serde_json::to_string(message).map_err(Trouble::passing)?))
    }

    fn write(&mut self, message: Message) -> Result<(), Trouble> {
        self.socket.send(message).map_err(Trouble::passing)
    }

    /// Relays messages until the connection fails or its remote is dropped. Those that are no `M`
    /// are skipped, as the API asks.
    ///
    /// One thread cannot wait for both a socket and a channel, and polling would keep the processor
    /// awake. So a lookout waits for the socket, tells the channel, and rests until it has been read.
    pub fn converse<M: DeserializeOwned>(
        mut self,
        signals: &Signals,
        mut tell: impl FnMut(News<M>),
    ) -> Result<(), Trouble> {
        let number = signals.connections.replace(signals.connections.get() + 1);
        let (look_again, turns) = mpsc::channel();
        let (watched, sender) = (self.stream.try_clone()?, signals.sender.clone());
        // The first message may have come with the handshake, and be in the socket's buffer already.
        let _ = sender.send(Signal::Readable(number));
        thread::spawn(move || {
            for () in turns {
                let _ = watched.peek(&mut [0]);
                let _ = sender.send(Signal::Readable(number));
            }
        });
        let mut heartbeat = Heartbeat::new(Instant::now());
        loop {
            match signals.receiver.recv_timeout(heartbeat.deadline().duration_since(Instant::now()))
            {
                Ok(Signal::Send(text)) => {
                    self.write(Message::text(text))?;
                    heartbeat.asked(Instant::now());
                }
                Ok(Signal::Readable(which)) if which == number => {
                    if heartbeat.heard(Instant::now()) {
                        tell(News::Recovered);
                    }
                    self.stream.set_nonblocking(true)?;
                    self.read_all(&mut tell)?;
                    self.stream.set_nonblocking(false)?;
                    look_again.send(()).map_err(Trouble::passing)?;
                }
                Ok(Signal::Readable(_)) => {}
                Ok(Signal::Close) => {
                    let _ = self.socket.close(None);
                    return Ok(());
                }
                Err(_) => match heartbeat.overdue(Instant::now()) {
                    Due::Ping => self.write(Message::Ping(Default::default()))?,
                    Due::Warn => tell(News::Stalled),
                    Due::GiveUp => return Err(Trouble::silence()),
                },
            }
        }
    }

    fn read_all<M: DeserializeOwned>(
        &mut self,
        tell: &mut impl FnMut(News<M>),
    ) -> Result<(), Trouble> {
        loop {
            match self.socket.read() {
                Ok(Message::Text(text)) => {
                    serde_json::from_str(&text).into_iter().for_each(|it| tell(News::Message(it)));
                }
                Err(tungstenite::Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => {
                    return Ok(());
                }
                Ok(Message::Close(_)) | Err(_) => {
                    return Err(Trouble::passing("the connection was lost"));
                }
                Ok(_) => {}
            }
        }
    }
}

fn reach(uri: &Uri, usual_port: u16) -> Result<TcpStream, Trouble> {
    let host = uri.host().unwrap_or_default().trim_matches(['[', ']']);
    let mut stream = Err(ErrorKind::NotFound.into());
    for address in (host, uri.port_u16().unwrap_or(usual_port)).to_socket_addrs()? {
        stream = stream.or_else(|_| TcpStream::connect_timeout(&address, TIMEOUT));
    }
    let stream = stream?;
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(TIMEOUT))?;
    stream.set_write_timeout(Some(TIMEOUT))?;
    Ok(stream)
}
