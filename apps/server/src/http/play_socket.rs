//! Playing and watching over a WebSocket.

use std::sync::Arc;

use axum::Extension;
use axum::extract::{Path, Query as Parameters, State, WebSocketUpgrade};
use axum::response::Response;
use serde::Deserialize;
use vorchess_table::{Query, ServerMessage, Viewer};

use super::Shared;
use super::extract::{Caller, parse};
use super::games::ViewOptions;
use super::limits::{Client, SocketPermit};
use super::socket::{self, Closed, Socket};
use crate::app::App;
use crate::error::ApiResult;
use crate::games::{Held, LiveGame};

/// Play or watch over a WebSocket
///
/// The client sends `ClientMessage`s and the server `ServerMessage`s, the first of them a view.
/// A browser gives its token as a subprotocol: `["vorchess", "token.TOKEN"]`. Without the token of
/// a seat, the client watches.
#[utoipa::path(get, path = "/api/v1/games/{id}/socket", operation_id = "game_socket", tag = "games",
    params(("id" = String, Path), ViewOptions), security((), ("token" = [])),
    responses((status = 101, description = "A WebSocket")))]
pub(super) async fn connect(
    State(app): Shared,
    Path(id): Path<String>,
    Parameters(options): Parameters<ViewOptions>,
    Extension(client): Extension<Client>,
    caller: Caller,
    upgrade: WebSocketUpgrade,
) -> ApiResult<Response> {
    let permit = SocketPermit::take(&app, client)?;
    let (held, seats) = app.hold(&id).await?.greet(caller.key()).await?;
    let session = Session { app, game: held.game.clone(), viewer: options.viewer(&seats, 0) };
    Ok(socket::accept(upgrade, permit, |socket| session.serve(socket)))
}

struct Session {
    app: Arc<App>,
    game: Arc<LiveGame>,
    viewer: Viewer,
}

impl Session {
    async fn serve(mut self, mut socket: Socket) -> Result<(), Closed> {
        let mut changes = self.game.subscribe();
        self.update(&mut socket).await?;
        loop {
            tokio::select! {
                // The view that answers one action goes out before the next message is read.
                biased;
                _ = changes.changed() => {
                    if *changes.borrow() > self.viewer.since {
                        self.update(&mut socket).await?;
                    }
                }
                heard = socket.listen() => {
                    let Some(message) = socket.attend(heard).await? else { continue };
                    match self.answer(&message).await {
                        Ok(Some(answer)) => socket.send(&answer).await?,
                        Ok(None) => {}
                        Err(error) => socket.refuse(error).await?,
                    }
                }
            }
        }
    }

    /// Sends the latest view. A slow client skips some, and still gets every ply.
    async fn update(&mut self, socket: &mut Socket) -> Result<(), Closed> {
        let view = Held::as_heard(&self.app, &self.game).await;
        let view = view.map(|held| held.view(&self.viewer, self.app.now()));
        let Ok(view) = view else { return Err(socket.give_up().await) };
        self.viewer.since = view.seq;
        socket.send(&ServerMessage::View(view.into())).await
    }

    async fn answer(&self, message: &[u8]) -> ApiResult<Option<ServerMessage>> {
        #[derive(Deserialize)]
        struct Envelope {
            r#type: String,
        }
        // Parsing a `ClientMessage` outright could not say which field is at fault.
        let held = match &*parse::<Envelope>(message)?.r#type {
            "ping" => return Ok(Some(ServerMessage::Pong)),
            "position" | "read" => {
                let held = Held::current(&self.app, &self.game).await?;
                return Ok(Some(held.answer(&parse::<Query>(message)?)));
            }
            _ => Held::as_heard(&self.app, &self.game).await?,
        };
        held.act(&self.viewer.seats, &parse(message)?).await?;
        Ok(None)
    }
}
