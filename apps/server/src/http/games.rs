//! Playing over plain HTTP.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{Path, Query, State};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use vorchess_core::Player;
use vorchess_protocol::BoardView;
use vorchess_table::{Action, Refusal, Table, View, Viewer};

use super::answers::JsonText;
use super::app::{App, Shared};
use super::error::{ApiError, ApiResult};
use super::extract::{Body, no_token};
use crate::accounts::Identity;
use crate::client::Client;
use crate::games::{self, Held};
use crate::presence::Spot;
use crate::work::Urgency;

const LONGEST_WAIT: Duration = Duration::from_secs(25);
/// About what a ply adds to a view. In PGN it is less, and as much work.
pub(super) const PLY_BYTES: usize = 500;

/// A move.
#[derive(Debug, Deserialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(crate) struct MoveRequest {
    /// In any notation.
    #[serde(rename = "move")]
    text: String,
    /// The view being answered. If the board has changed since, the move is refused with 409.
    seq: Option<u32>,
}

#[derive(Clone, Copy, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct ViewOptions {
    /// Leave out the plies up to this `seq`.
    since: Option<u32>,
    /// Leave out `board` and `premoves`.
    brief: Option<bool>,
}

impl ViewOptions {
    pub(super) fn viewer(self, seats: &[Player], default_since: u32) -> Viewer {
        let mut viewer = Viewer::new(seats);
        viewer.since = self.since.unwrap_or(default_since);
        viewer.brief = self.brief.unwrap_or(false);
        viewer
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Patience {
    /// Answer only when the game has passed `since`, or after 25 seconds.
    wait: Option<bool>,
}

/// See a game
///
/// With a token, as its player sees it.
#[utoipa::path(get, path = "/api/v1/games/{id}", operation_id = "view_game", tag = "games",
    params(("id" = String, Path), ViewOptions, Patience), security((), ("token" = [])),
    responses((status = 200, description = "The view", body = View)))]
pub(super) async fn view(
    State(app): Shared,
    Path(id): Path<String>,
    Query(options): Query<ViewOptions>,
    Query(patience): Query<Patience>,
    Extension(client): Extension<Client>,
    identity: Identity,
) -> ApiResult<JsonText> {
    let game = app.games.find(&id).await?;
    let (mut table, seats) = game.greet(|table| identity.seats(table)).await?;
    if identity.key.is_some() && identity.member.is_none() && seats.is_empty() {
        return Err(Refusal::NotSeated.into());
    }
    let _visit = app.presence.by_request(Spot::seats(&id, &seats));
    if patience.wait == Some(true) && options.since == Some(table.seq()) {
        let (mut follower, seen) = (game.topic.follow(), table.seq());
        drop(table);
        tokio::select! {
            _ = tokio::time::timeout(LONGEST_WAIT, follower.passed(seen)) => {}
            () = app.shutdown.begun() => {}
        }
        table = game.read().await?;
    }
    show(&app, client, table, options.viewer(&seats, 0), View::into_json).await
}

/// The view of `table`, as `write` writes it.
pub(super) async fn show(
    app: &App,
    client: Client,
    table: Arc<Table>,
    viewer: Viewer,
    write: fn(View) -> serde_json::Result<Vec<u8>>,
) -> ApiResult<JsonText> {
    let unseen = table.seq().checked_sub(viewer.since).unwrap_or(table.seq());
    let urgency = if viewer.seats.is_empty() { Urgency::Watched } else { Urgency::Awaited };
    let games = app.games.clone();
    let make = move || JsonText::written(write(table.view(&viewer, games.now())));
    app.answers.view(client, urgency, unseen as usize * PLY_BYTES, make).await
}

/// Make a move
///
/// The answer comes once the move is safely stored.
#[utoipa::path(post, path = "/api/v1/games/{id}/moves", tag = "games",
    params(("id" = String, Path), ViewOptions), security(("token" = [])), request_body = MoveRequest,
    responses((status = 200, description = "The view, with the new plies only", body = View)))]
pub(super) async fn make_move(
    State(app): Shared,
    Path(id): Path<String>,
    Query(options): Query<ViewOptions>,
    Extension(client): Extension<Client>,
    identity: Identity,
    Body(MoveRequest { text, seq }): Body<MoveRequest>,
) -> ApiResult<JsonText> {
    perform(&app, &id, options, client, &identity, &Action::Move { text, seq }).await
}

/// Move, resign, abort, or make or answer an offer
#[utoipa::path(post, path = "/api/v1/games/{id}/actions", tag = "games",
    params(("id" = String, Path), ViewOptions), security(("token" = [])), request_body = Action,
    responses((status = 200, description = "The view, with the new plies only", body = View)))]
pub(super) async fn act(
    State(app): Shared,
    Path(id): Path<String>,
    Query(options): Query<ViewOptions>,
    Extension(client): Extension<Client>,
    identity: Identity,
    Body(action): Body<Action>,
) -> ApiResult<JsonText> {
    perform(&app, &id, options, client, &identity, &action).await
}

async fn perform(
    app: &App,
    id: &str,
    options: ViewOptions,
    client: Client,
    identity: &Identity,
    action: &Action,
) -> ApiResult<JsonText> {
    let arrived = app.games.now();
    let game = app.games.find(id).await?;
    identity.key.as_ref().ok_or_else(no_token)?;
    let arrival = game.note_arrival(arrived);
    let held = Held::current(&game).await?;
    let seats = identity.seats(&held);
    let _visit = app.presence.by_request(Spot::seats(id, &seats));
    let viewer = options.viewer(&seats, held.seq());
    let table = held.act(client, &seats, action, 0).await?.release();
    drop(arrival);
    show(app, client, table, viewer, View::into_json).await
}

/// See the board after so many plies
#[utoipa::path(get, path = "/api/v1/games/{id}/positions/{ply}", tag = "games",
    params(("id" = String, Path), ("ply" = u32, Path)),
    responses((status = 200, description = "The board", body = BoardView)))]
pub(super) async fn position(
    State(app): Shared,
    Path((id, ply)): Path<(String, u32)>,
) -> ApiResult<Json<BoardView>> {
    let board = app.games.find(&id).await?.read().await?.board_at(ply);
    board.map(Json).map_err(|_| ApiError::not_found("ply"))
}

/// Download a game
#[utoipa::path(get, path = "/api/v1/games/{id}/pgn", operation_id = "game_pgn", tag = "games",
    params(("id" = String, Path)),
    responses((status = 200, description = "PGN", body = String, content_type = PGN)))]
pub(super) async fn pgn(
    State(app): Shared,
    Path(id): Path<String>,
    Extension(client): Extension<Client>,
) -> ApiResult<Response> {
    Ok(download(PGN, &format!("vorchess-{id}.pgn"), pgn_text(&app, client, &id).await?))
}

pub(super) async fn pgn_text(app: &App, client: Client, id: &str) -> ApiResult<String> {
    let game = app.games.find(id).await?;
    let table = game.read().await?;
    let tournament = match &game.listing.tournament {
        Some(tournament) => Some(app.tournaments.open(tournament).read().await?),
        None => None,
    };
    let (size, site) = (table.seq() as usize * PLY_BYTES, app.share_url.clone());
    let write = move || {
        let mut record = games::record(&game.id, &table, site.as_deref());
        tournament.inspect(|it| it.tournament.correct(&game.id, &mut record));
        Ok(record.to_string())
    };
    app.answers.view(client, Urgency::Watched, size, write).await
}

pub(super) const PGN: &str = "application/x-chess-pgn; charset=utf-8";

pub(super) fn download(content_type: &str, file_name: &str, text: impl IntoResponse) -> Response {
    let disposition = format!("attachment; filename=\"{file_name}\"");
    ([(header::CONTENT_TYPE, content_type), (header::CONTENT_DISPOSITION, &disposition)], text)
        .into_response()
}
