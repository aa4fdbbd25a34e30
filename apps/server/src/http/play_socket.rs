//! Playing and watching over a WebSocket.

use std::sync::Arc;

use axum::Extension;
use axum::extract::{Path, Query as Parameters, State};
use axum::response::Response;
use serde::Deserialize;
use vorchess_table::{Query, ServerMessage, Table, View, Viewer};

use super::answers::JsonText;
use super::app::{App, Shared};
use super::error::ApiResult;
use super::extract::{Caller, parse};
use super::games::{ViewOptions, show};
use super::socket::{Closed, Socket, Upgrade};
use crate::client::Client;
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
    upgrade: Upgrade,
) -> ApiResult<Response> {
    let permit = app.limits.admit_socket(client)?;
    let game = app.games.find(&id).await?;
    let (_, seats) = game.greet(caller.key()).await?;
    let session = Session { app: app.clone(), client, game, viewer: options.viewer(&seats, 0) };
    Ok(upgrade.accept(app, client, permit, |socket| session.serve(socket)))
}

struct Session {
    app: Arc<App>,
    client: Client,
    game: Arc<LiveGame>,
    viewer: Viewer,
}

impl Session {
    async fn serve(mut self, mut socket: Socket) -> Result<(), Closed> {
        let mut follower = self.game.topic.follow();
        socket.update(self.latest().await).await?;
        loop {
            tokio::select! {
                // A client that keeps sending must still get its views.
                biased;
                () = follower.passed(self.viewer.since) => socket.update(self.latest().await).await?,
                heard = socket.listen() => {
                    let Some(message) = socket.attend(heard).await? else { continue };
                    socket.reply(self.answer(&message).await).await?;
                }
            }
        }
    }

    /// A slow client skips some views, and still gets every ply.
    async fn latest(&mut self) -> ApiResult<JsonText> {
        self.bring_up_to(self.game.read_as_heard().await?).await
    }

    async fn bring_up_to(&mut self, table: Arc<Table>) -> ApiResult<JsonText> {
        let (seq, write) = (table.seq(), View::into_message_json);
        let text = show(&self.app, self.client, table, self.viewer.clone(), write).await?;
        self.viewer.since = seq;
        Ok(text)
    }

    async fn answer(&mut self, message: &[u8]) -> ApiResult<JsonText> {
        #[derive(Deserialize)]
        struct Envelope {
            r#type: String,
        }
        // Parsing a `ClientMessage` outright could not say which field is at fault.
        match &*parse::<Envelope>(message)?.r#type {
            "ping" => JsonText::of(&ServerMessage::Pong),
            "position" | "read" => {
                let query = parse::<Query>(message)?;
                JsonText::of(&self.game.read().await?.answer(&query))
            }
            _ => {
                let (action, arrival) =
                    (parse(message)?, self.game.note_arrival(self.app.games.now()));
                let held = Held::as_heard(&self.game).await?;
                let table = held.act(self.client, &self.viewer.seats, &action).await?.release();
                drop(arrival);
                self.bring_up_to(table).await
            }
        }
    }
}
