//! Following a tournament over a WebSocket.

use std::sync::Arc;

use axum::Extension;
use axum::extract::{Path, Query as Parameters, State};
use axum::response::Response;
use serde::Deserialize;
use utoipa::IntoParams;
use vorchess_table::{Query, ServerMessage};

use super::answers::JsonText;
use super::app::{App, Shared};
use super::error::{ApiError, ApiResult};
use super::extract::{Caller, parse};
use super::socket::{Closed, Socket, Upgrade};
use crate::client::Client;
use crate::tournaments::wire::TournamentMessage;
use crate::tournaments::{LiveTournament, Snapshot};
use crate::work::Urgency;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct FollowOptions {
    /// After the first message, send only what has changed.
    #[serde(default)]
    brief: bool,
}

/// Follow a tournament over a WebSocket
///
/// The server sends a `TournamentMessage` at once and after each change, and answers `ping`.
/// The token is given as for a game's socket.
#[utoipa::path(get, path = "/api/v1/tournaments/{id}/socket", operation_id = "tournament_socket",
    tag = "tournaments", params(("id" = String, Path), FollowOptions),
    security((), ("token" = [])),
    responses((status = 101, description = "A WebSocket")))]
pub(super) async fn connect(
    State(app): Shared,
    Path(id): Path<String>,
    Extension(client): Extension<Client>,
    Parameters(options): Parameters<FollowOptions>,
    caller: Caller,
    upgrade: Upgrade,
) -> ApiResult<Response> {
    let (permit, tournament) = (app.limits.admit_socket(client)?, app.tournaments.open(&id));
    tournament.read().await?;
    let session = Session { app: app.clone(), client, tournament, caller, options, sent: None };
    Ok(upgrade.accept(app, client, permit, |socket| session.serve(socket)))
}

struct Session {
    app: Arc<App>,
    client: Client,
    tournament: Arc<LiveTournament>,
    caller: Caller,
    options: FollowOptions,
    sent: Option<Arc<Snapshot>>,
}

impl Session {
    async fn serve(mut self, mut socket: Socket) -> Result<(), Closed> {
        let mut follower = self.tournament.topic.follow();
        loop {
            let seen = self.sent.as_ref().map_or(0, |sent| sent.tournament.seq());
            tokio::select! {
                biased;
                () = follower.passed(seen) => socket.update(self.latest().await).await?,
                heard = socket.listen() => {
                    let Some(message) = socket.attend(heard).await? else { continue };
                    let answer = match parse(&message) {
                        Ok(Query::Ping) => JsonText::of(&ServerMessage::Pong),
                        _ => Err(ApiError::invalid("this socket takes only ping")),
                    };
                    socket.reply(answer).await?;
                }
            }
        }
    }

    async fn latest(&mut self) -> ApiResult<JsonText> {
        let (latest, answers) = (self.tournament.read_as_heard().await?, &self.app.answers);
        let (sent, key) = (self.sent.replace(latest.clone()), self.caller.0.clone());
        let Some(sent) = sent.filter(|_| self.options.brief) else {
            let size = latest.tournament.view_size();
            let make = move || {
                let view = Box::new(latest.tournament.view(key.as_deref()));
                JsonText::of(&TournamentMessage::Tournament(view))
            };
            return answers.view(self.client, Urgency::Watched, size, make).await;
        };
        let changes = latest.changes_since(&sent, key.as_deref()).await?;
        drop(sent);
        let size = changes.size;
        let make = move || JsonText::of(&TournamentMessage::Changes { changes });
        answers.view(self.client, Urgency::Watched, size, make).await
    }
}
