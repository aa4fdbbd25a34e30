//! Playing and watching over a WebSocket.

use std::sync::Arc;

use axum::Extension;
use axum::extract::{Path, Query as Parameters, State};
use axum::response::Response;
use serde::Deserialize;
use utoipa::IntoParams;
use vorchess_table::{Query, ServerMessage, Table, View, Viewer};

use super::answers::JsonText;
use super::app::{App, Shared};
use super::error::ApiResult;
use super::extract::parse;
use super::games::{ViewOptions, show};
use super::socket::{Closed, Socket, Upgrade};
use crate::accounts::Identity;
use crate::client::Client;
use crate::company::Onlooker;
use crate::company::wire::CompanyMessage;
use crate::games::{Held, LiveGame};
use crate::hub::Follower;
use crate::presence::Spot;
use crate::store::Channel;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Extras {
    /// Also send `CompanyMessage`s: who is there, and the chat.
    company: Option<bool>,
}

/// Play or watch over a WebSocket
///
/// The client sends `ClientMessage`s and the server `ServerMessage`s, the first of them a view.
/// A browser gives its token as a subprotocol: `["vorchess", "token.TOKEN"]`. Without the token of
/// a seat, the client watches.
#[utoipa::path(get, path = "/api/v1/games/{id}/socket", operation_id = "game_socket", tag = "games",
    params(("id" = String, Path), ViewOptions, Extras), security((), ("token" = [])),
    responses((status = 101, description = "A WebSocket")))]
pub(super) async fn connect(
    State(app): Shared,
    Path(id): Path<String>,
    Parameters(options): Parameters<ViewOptions>,
    Extension(client): Extension<Client>,
    Parameters(extras): Parameters<Extras>,
    identity: Identity,
    upgrade: Upgrade,
) -> ApiResult<Response> {
    let permit = app.limits.admit_socket(client)?;
    let game = app.games.find(&id).await?;
    let (_, seats) = game.greet(|table| identity.seats(table)).await?;
    let onlooker =
        (extras.company == Some(true)).then(|| app.companies.follow(&id, &identity, &seats));
    let viewer = options.viewer(&seats, 0);
    let session = Session { app: app.clone(), client, identity, game, viewer, onlooker };
    Ok(upgrade.accept(app, client, permit, |socket| session.serve(socket)))
}

struct Session {
    app: Arc<App>,
    client: Client,
    game: Arc<LiveGame>,
    identity: Identity,
    viewer: Viewer,
    onlooker: Option<Onlooker>,
}

async fn rung(follower: Option<&mut Follower>) {
    match follower {
        Some(follower) => follower.rung().await,
        None => std::future::pending().await,
    }
}

impl Session {
    async fn serve(mut self, mut socket: Socket) -> Result<(), Closed> {
        let mut follower = self.game.topic.follow();
        let account = self.identity.account_id().map(|id| Channel::Person(id.to_owned()));
        let mut own = account.map(|channel| self.app.publisher.topic(channel).follow());
        let _visit = self.app.presence.by_socket(Spot::seats(&self.game.id, &self.viewer.seats));
        match (self.viewer.seats.is_empty(), &self.onlooker) {
            (true, _) => {}
            (false, Some(_)) => socket.ping_often(),
            (false, None) => socket.ping_soon(),
        }
        socket.update(self.latest().await).await?;
        loop {
            self.send_company(&mut socket).await?;
            tokio::select! {
                // A client that keeps sending must still get its views.
                biased;
                () = follower.passed(self.viewer.since) => socket.update(self.latest().await).await?,
                () = rung(self.onlooker.as_mut().map(|onlooker| &mut onlooker.rings)) => {}
                () = rung(own.as_mut()) => socket.require_session(&mut self.identity).await?,
                heard = socket.listen() => {
                    let Some(message) = socket.attend(heard).await? else { continue };
                    let lag_ms = socket.lag_ms();
                    socket.reply(self.answer(&message, lag_ms).await).await?;
                }
            }
        }
    }

    async fn send_company(&mut self, socket: &mut Socket) -> Result<(), Closed> {
        let Some(onlooker) = &mut self.onlooker else { return Ok(()) };
        let news = async {
            let table = self.game.read_as_heard().await?;
            let company = self.app.companies.news(onlooker, &table).await?;
            company.map(|company| JsonText::of(&CompanyMessage::Company(company))).transpose()
        };
        match news.await.transpose() {
            Some(text) => socket.update(text).await,
            None => Ok(()),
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

    async fn answer(&mut self, message: &[u8], lag_ms: u32) -> ApiResult<JsonText> {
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
                let table =
                    held.act(self.client, &self.viewer.seats, &action, lag_ms).await?.release();
                drop(arrival);
                self.bring_up_to(table).await
            }
        }
    }
}
