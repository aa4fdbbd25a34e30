//! What every WebSocket has in common: the handshake, limits, signs of life and closing.

use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::{FromRequest, Request};
use axum::http::{HeaderValue, header};
use axum::response::Response;
use futures_util::{SinkExt, StreamExt};
use hyper::upgrade::{OnUpgrade, Upgraded};
use hyper_util::rt::TokioIo;
use tokio::io::AsyncWriteExt;
use tokio::time::{Instant, Interval, MissedTickBehavior, interval_at, timeout};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;
use tokio_tungstenite::tungstenite::protocol::frame::FrameHeader;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{CloseCode, Data, OpCode};
use tokio_tungstenite::tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{self, Message};
use vorchess_protocol::Code;
use vorchess_table::ServerMessage;

use super::answers::JsonText;
use super::app::App;
use super::error::{ApiError, ApiResult};
use super::extract::LARGEST_MESSAGE;
use super::limits::SocketPermit;
use crate::accounts::{self, Identity};
use crate::client::Client;

const PROTOCOL: &str = "vorchess";
const PING_EVERY: Duration = Duration::from_secs(25);
const LONGEST_SILENCE: Duration = Duration::from_secs(80);
/// For a client whose lag, or being there, matters to others.
const FIRST_QUICK_PING: Duration = Duration::from_secs(1);
const QUICK_PING_EVERY: Duration = Duration::from_secs(5);
const SHORT_SILENCE: Duration = Duration::from_secs(14);
/// Nothing is queued for a client that does not read: it is dropped after this long.
const LONGEST_SEND: Duration = Duration::from_secs(10);
/// A socket's buffer never shrinks, so a longer message goes past it.
const LONGEST_BUFFERED: usize = 32 * 1024;

/// The connection is over.
pub(super) struct Closed;

/// A request for a WebSocket.
pub(super) struct Upgrade {
    response: Response,
    connection: OnUpgrade,
}

pub(super) struct Socket {
    app: Arc<App>,
    client: Client,
    stream: WebSocketStream<TokioIo<Upgraded>>,
    permit: SocketPermit,
    pings: Interval,
    heard: Instant,
    longest_silence: Duration,
    /// When the ping went out that has not been answered.
    pinged: Option<Instant>,
    /// How long the last two took to be answered.
    round_trips: [Option<Duration>; 2],
    /// Kept, since all sockets wait on one list, which is dear to join and leave.
    stopped: Pin<Box<dyn Future<Output = ()> + Send>>,
}

/// What [`Socket::listen`] heard.
pub(super) enum Heard {
    Message(Bytes),
    TimeToPing,
    Nothing,
    End(CloseCode, &'static str),
}

impl<S: Sync> FromRequest<S> for Upgrade {
    type Rejection = ApiError;

    async fn from_request(mut request: Request, _: &S) -> ApiResult<Upgrade> {
        let mut response =
            create_response_with_body(&request, Default::default).map_err(|why| {
                ApiError::new(Code::Malformed, format!("this route is for a WebSocket: {why}"))
            })?;
        let lists = request.headers().get_all(header::SEC_WEBSOCKET_PROTOCOL).into_iter();
        let mut offered = lists.flat_map(HeaderValue::to_str).flat_map(|list| list.split(','));
        if offered.any(|name| name.trim() == PROTOCOL) {
            let chosen = HeaderValue::from_static(PROTOCOL);
            response.headers_mut().insert(header::SEC_WEBSOCKET_PROTOCOL, chosen);
        }
        Ok(Upgrade { response, connection: hyper::upgrade::on(&mut request) })
    }
}

impl Upgrade {
    pub(super) fn accept<F: Future<Output = Result<(), Closed>> + Send>(
        self,
        app: Arc<App>,
        client: Client,
        permit: SocketPermit,
        serve: impl FnOnce(Socket) -> F + Send + 'static,
    ) -> Response {
        let config = WebSocketConfig::default()
            .max_message_size(Some(LARGEST_MESSAGE))
            .max_frame_size(Some(LARGEST_MESSAGE))
            // The default, 128 KiB, would be most of the server's memory.
            .read_buffer_size(1024)
            .write_buffer_size(0);
        tokio::spawn(async move {
            let Ok(connection) = self.connection.await.map(TokioIo::new) else { return };
            let stream =
                WebSocketStream::from_raw_socket(connection, Role::Server, Some(config)).await;
            let (heard, shutdown) = (Instant::now(), app.shutdown.clone());
            let pings = interval_at(heard + PING_EVERY, PING_EVERY);
            let stopped = Box::pin(async move { shutdown.begun().await });
            let socket = Socket {
                app,
                client,
                stream,
                permit,
                pings,
                heard,
                stopped,
                longest_silence: LONGEST_SILENCE,
                pinged: None,
                round_trips: [None; 2],
            };
            let _ = serve(socket).await;
        });
        self.response
    }
}

impl Socket {
    /// Has the lag measured before the clocks start.
    pub(super) fn ping_soon(&mut self) {
        self.pings.reset_after(FIRST_QUICK_PING);
    }

    /// Finds out within seconds if the client has vanished.
    pub(super) fn ping_often(&mut self) {
        self.pings = interval_at(Instant::now() + FIRST_QUICK_PING, QUICK_PING_EVERY);
        self.pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
        self.longest_silence = SHORT_SILENCE;
    }

    /// How long a message takes there and back. One slow answer is not lag.
    pub(super) fn lag_ms(&self) -> u32 {
        self.round_trips.iter().flatten().min().map_or(0, |time| time.as_millis() as u32)
    }

    /// Brings `identity` up to date, and hangs up if its session has ended.
    pub(super) async fn require_session(&mut self, identity: &mut Identity) -> Result<(), Closed> {
        match self.app.accounts.confirm(identity).await {
            Ok(()) => Ok(()),
            Err(accounts::Error::SessionEnded) => {
                Err(self.close(CloseCode::Policy, "the session has ended").await)
            }
            Err(error) => self.update(Err(error.into())).await,
        }
    }

    /// Waits for something to [attend](Socket::attend) to. It sends nothing, so it can be cancelled.
    pub(super) async fn listen(&mut self) -> Heard {
        let received = tokio::select! {
            received = self.stream.next() => received,
            _ = self.pings.tick() => return Heard::TimeToPing,
            () = &mut self.stopped => {
                return Heard::End(CloseCode::Restart, "the server is stopping");
            }
        };
        self.heard = Instant::now();
        match received {
            Some(Ok(Message::Text(text))) => Heard::Message(text.into()),
            Some(Ok(Message::Binary(bytes))) => Heard::Message(bytes),
            Some(Ok(Message::Pong(_))) => {
                if let Some(pinged) = self.pinged.take() {
                    self.round_trips = [Some(pinged.elapsed()), self.round_trips[0]];
                }
                Heard::Nothing
            }
            Some(Ok(_)) => Heard::Nothing,
            Some(Err(_)) => Heard::End(CloseCode::Policy, "a message was too large or broken"),
            None => Heard::End(CloseCode::Normal, ""),
        }
    }

    /// Does the housework, and gives the message if there is one to answer.
    pub(super) async fn attend(&mut self, heard: Heard) -> Result<Option<Bytes>, Closed> {
        match heard {
            Heard::Message(bytes) => match self.permit.admit_message() {
                Ok(()) => return Ok(Some(bytes)),
                Err(error) => self.reply(Err(error)).await?,
            },
            Heard::TimeToPing if self.heard.elapsed() > self.longest_silence => return Err(Closed),
            Heard::TimeToPing => {
                self.pinged.get_or_insert_with(Instant::now);
                in_time(self.stream.send(Message::Ping(Bytes::new()))).await?;
            }
            // The protocol's own pings cannot be refused one by one.
            Heard::Nothing if self.permit.admit_message().is_err() => {
                return Err(self.close(CloseCode::Policy, "too many pings").await);
            }
            Heard::Nothing => {}
            Heard::End(code, reason) => return Err(self.close(code, reason).await),
        }
        Ok(None)
    }

    /// Answers a message, or says why it is refused.
    pub(super) async fn reply(&mut self, answer: ApiResult<JsonText>) -> Result<(), Closed> {
        let refusal = |error: ApiError| JsonText::of(&ServerMessage::Error { error: error.into() });
        self.update(answer.or_else(refusal)).await
    }

    /// Sends an update. If there is none to send it hangs up, so that the client reconnects and
    /// catches up.
    pub(super) async fn update(&mut self, text: ApiResult<JsonText>) -> Result<(), Closed> {
        match text.and_then(|text| self.app.answers.count(self.client, text.0)) {
            Ok(text) => in_time(self.write(text)).await,
            Err(_) => Err(self.close(CloseCode::Again, "try again").await),
        }
    }

    async fn write(&mut self, text: Bytes) -> tungstenite::Result<()> {
        if text.len() <= LONGEST_BUFFERED {
            return self.stream.send(Message::Text(text.try_into()?)).await;
        }
        let mut head = Vec::new();
        let frame = FrameHeader { opcode: OpCode::Data(Data::Text), ..FrameHeader::default() };
        frame.format(text.len() as u64, &mut head)?;
        self.stream.flush().await?;
        self.stream.get_mut().write_all(&head).await?;
        Ok(self.stream.get_mut().write_all(&text).await?)
    }

    async fn close(&mut self, code: CloseCode, reason: &'static str) -> Closed {
        let frame = CloseFrame { code, reason: reason.into() };
        let _ = in_time(self.stream.send(Message::Close(Some(frame)))).await;
        Closed
    }
}

async fn in_time(send: impl Future<Output = tungstenite::Result<()>>) -> Result<(), Closed> {
    timeout(LONGEST_SEND, send).await.map_err(|_| Closed)?.map_err(|_| Closed)
}
