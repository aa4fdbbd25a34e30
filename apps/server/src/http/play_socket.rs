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
use crate::api_error::{ApiError, ApiResult};
use crate::app::App;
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
                // A client that keeps sending must still get its views.
                biased;
                _ = changes.changed() => {
                    if *changes.borrow() > self.viewer.since {
                        self.update(&mut socket).await?;
                    }
                }
                heard = socket.listen() => {
                    let Some(message) = socket.attend(heard).await? else { continue };
                    match self.answer(&message).await {
                        Ok(answer) => socket.send_text(answer).await?,
                        Err(error) => socket.refuse(error).await?,
                    }
                }
            }
        }
    }

    /// Sends the latest view. A slow client skips some, and still gets every ply.
    async fn update(&mut self, socket: &mut Socket) -> Result<(), Closed> {
        let held = Held::as_heard(&self.app, &self.game).await;
        match held.and_then(|mut held| held.update_for(&mut self.viewer)) {
            Ok(message) => socket.send_text(message).await,
            Err(_) => Err(socket.give_up().await),
        }
    }

    async fn answer(&mut self, message: &[u8]) -> ApiResult<String> {
        #[derive(Deserialize)]
        struct Envelope {
            r#type: String,
        }
        // Parsing a `ClientMessage` outright could not say which field is at fault.
        let answer = match &*parse::<Envelope>(message)?.r#type {
            "ping" => ServerMessage::Pong,
            "position" | "read" => {
                let query = parse::<Query>(message)?;
                Held::current(&self.app, &self.game).await?.answer(&query)
            }
            _ => {
                let (action, held) =
                    (parse(message)?, Held::as_heard(&self.app, &self.game).await?);
                return held.act(&self.viewer.seats, &action).await?.update_for(&mut self.viewer);
            }
        };
        serde_json::to_string(&answer).map_err(ApiError::internal)
    }
}
