//! What every WebSocket has in common: limits, signs of life and closing.

use std::pin::Pin;
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use axum::response::Response;
use serde::Serialize;
use tokio::time::{Instant, Interval, interval_at, timeout};
use vorchess_table::ServerMessage;

use super::LARGEST_MESSAGE;
use super::limits::SocketPermit;
use crate::api_error::ApiError;

const PING_EVERY: Duration = Duration::from_secs(25);
const LONGEST_SILENCE: Duration = Duration::from_secs(80);
/// Nothing is queued for a client that does not read: it is dropped after this long.
const LONGEST_SEND: Duration = Duration::from_secs(10);

/// The connection is over.
pub(super) struct Closed;

pub(super) struct Socket {
    socket: WebSocket,
    permit: SocketPermit,
    pings: Interval,
    heard: Instant,
    /// Kept, since all sockets wait on one list, which is dear to join and leave.
    stopped: Pin<Box<dyn Future<Output = ()> + Send + Sync>>,
}

/// What [`Socket::listen`] heard.
pub(super) enum Heard {
    Message(Bytes),
    TimeToPing,
    Nothing,
    End(u16, &'static str),
}

pub(super) fn accept<F: Future<Output = Result<(), Closed>> + Send>(
    upgrade: WebSocketUpgrade,
    permit: SocketPermit,
    serve: impl FnOnce(Socket) -> F + Send + 'static,
) -> Response {
    upgrade
        .protocols(["vorchess"])
        .max_message_size(LARGEST_MESSAGE)
        .max_frame_size(LARGEST_MESSAGE)
        // The default, 128 KiB, would be most of the server's memory.
        .read_buffer_size(1024)
        .write_buffer_size(0)
        .on_upgrade(async move |socket| {
            let heard = Instant::now();
            let pings = interval_at(heard + PING_EVERY, PING_EVERY);
            let app = permit.app.clone();
            let stopped = Box::pin(async move { app.stopped().await });
            let _ = serve(Socket { socket, permit, pings, heard, stopped }).await;
        })
}

impl Socket {
    /// Waits for something to [attend](Socket::attend) to. It sends nothing, so it can be cancelled.
    pub(super) async fn listen(&mut self) -> Heard {
        let received = tokio::select! {
            received = self.socket.recv() => received,
            _ = self.pings.tick() => return Heard::TimeToPing,
            () = &mut self.stopped => {
                return Heard::End(close_code::RESTART, "the server is stopping");
            }
        };
        self.heard = Instant::now();
        match received {
            Some(Ok(Message::Text(text))) => Heard::Message(text.into()),
            Some(Ok(Message::Binary(bytes))) => Heard::Message(bytes),
            Some(Ok(_)) => Heard::Nothing,
            Some(Err(_)) => Heard::End(close_code::POLICY, "a message was too large or broken"),
            None => Heard::End(close_code::NORMAL, ""),
        }
    }

    /// Does the housework, and gives the message if there is one to answer.
    pub(super) async fn attend(&mut self, heard: Heard) -> Result<Option<Bytes>, Closed> {
        match heard {
            Heard::Message(bytes) => match self.permit.admit_message() {
                Ok(()) => return Ok(Some(bytes)),
                Err(error) => self.refuse(error).await?,
            },
            Heard::TimeToPing if self.heard.elapsed() > LONGEST_SILENCE => return Err(Closed),
            Heard::TimeToPing => self.write(Message::Ping(Bytes::new())).await?,
            // The protocol's own pings cannot be refused one by one.
            Heard::Nothing if self.permit.admit_message().is_err() => {
                return Err(self.close(close_code::POLICY, "too many pings").await);
            }
            Heard::Nothing => {}
            Heard::End(code, reason) => return Err(self.close(code, reason).await),
        }
        Ok(None)
    }

    pub(super) async fn send(&mut self, message: &(impl Serialize + Sync)) -> Result<(), Closed> {
        self.send_text(serde_json::to_string(message).map_err(|_| Closed)?).await
    }

    pub(super) async fn send_text(&mut self, text: String) -> Result<(), Closed> {
        self.write(Message::text(text)).await
    }

    pub(super) async fn refuse(&mut self, error: ApiError) -> Result<(), Closed> {
        self.send(&ServerMessage::Error { error: error.problem }).await
    }

    /// Hangs up on a client whose update cannot be made, so that it reconnects and catches up.
    pub(super) async fn give_up(&mut self) -> Closed {
        self.close(close_code::AGAIN, "try again").await
    }

    async fn close(&mut self, code: u16, reason: &'static str) -> Closed {
        let _ = self.write(Message::Close(Some(CloseFrame { code, reason: reason.into() }))).await;
        Closed
    }

    async fn write(&mut self, message: Message) -> Result<(), Closed> {
        timeout(LONGEST_SEND, self.socket.send(message))
            .await
            .map_err(|_| Closed)?
            .map_err(|_| Closed)
    }
}
