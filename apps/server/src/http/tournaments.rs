//! Running and following a tournament.

use std::sync::Arc;

use axum::extract::{Path, State, WebSocketUpgrade};
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use axum::{Extension, Json};
use vorchess_table::{Query, ServerMessage};
use vorchess_tournament::Sheet;

use super::Shared;
use super::extract::{Body, Caller, parse};
use super::games::{PGN, download};
use super::limits::{Client, SocketPermit};
use super::socket::{self, Closed, Socket};
use crate::api_error::{ApiError, ApiResult};
use crate::app::App;
use crate::secret;
use crate::tournaments::wire::{Entered, JoinTournament, NewTournament, OrganiserAction};
use crate::tournaments::wire::{TournamentCreated, TournamentMessage, TournamentView};
use crate::tournaments::{Consequences, Feed, Tournament};

const SHEET_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'";

/// Create a tournament
#[utoipa::path(post, path = "/api/v1/tournaments", operation_id = "create_tournament",
    tag = "tournaments", request_body = NewTournament,
    responses((status = 201, description = "Created", body = TournamentCreated)))]
pub(super) async fn create(
    State(app): Shared,
    Extension(client): Extension<Client>,
    Body(request): Body<NewTournament>,
) -> ApiResult<(StatusCode, Json<TournamentCreated>)> {
    let (id, token) = (secret::new_id(), secret::new_token());
    let mut tournament = Tournament::new(&id, &secret::key_of(&token), request)?;
    app.limits.admit_creation(client)?;
    app.save_tournament(&mut tournament, Consequences::default()).await?;
    tracing::info!(tournament = id, "tournament created");
    Ok((StatusCode::CREATED, Json(TournamentCreated { id, token })))
}

/// See a tournament
#[utoipa::path(get, path = "/api/v1/tournaments/{id}", operation_id = "view_tournament",
    tag = "tournaments", params(("id" = String, Path)), security((), ("token" = [])),
    responses((status = 200, description = "The tournament", body = TournamentView)))]
pub(super) async fn view(
    State(app): Shared,
    Path(id): Path<String>,
    caller: Caller,
) -> ApiResult<Json<TournamentView>> {
    Ok(Json(app.tournament(&id).await?.view(caller.key())))
}

/// Enter a tournament
#[utoipa::path(post, path = "/api/v1/tournaments/{id}/join", operation_id = "join_tournament",
    tag = "tournaments", params(("id" = String, Path)), request_body = JoinTournament,
    responses((status = 200, description = "The entry", body = Entered)))]
pub(super) async fn join(
    State(app): Shared,
    Path(id): Path<String>,
    Extension(client): Extension<Client>,
    Body(request): Body<JoinTournament>,
) -> ApiResult<Json<Entered>> {
    app.limits.admit_creation(client)?;
    let token = secret::new_token();
    let enter = |tournament: &mut Tournament| {
        tournament.join(&request.name, &secret::key_of(&token)).map(|()| Consequences::default())
    };
    let name = app.change_tournament(&id, enter).await?.event.player(&request.name)?.name.clone();
    Ok(Json(Entered { name, token }))
}

/// Change a tournament, as its organiser
#[utoipa::path(post, path = "/api/v1/tournaments/{id}/actions", tag = "tournaments",
    params(("id" = String, Path)), security(("token" = [])), request_body = OrganiserAction,
    responses((status = 200, description = "The tournament", body = TournamentView)))]
pub(super) async fn organise(
    State(app): Shared,
    Path(id): Path<String>,
    caller: Caller,
    Body(action): Body<OrganiserAction>,
) -> ApiResult<Json<TournamentView>> {
    let key = caller.required()?;
    let change = |tournament: &mut Tournament| {
        if !tournament.is_organiser(key) {
            let message = "only the organiser can change a tournament";
            return Err(ApiError::new(StatusCode::FORBIDDEN, "not-organiser", message));
        }
        tournament.organise(action.clone(), &app)
    };
    Ok(Json(app.change_tournament(&id, change).await?.view(Some(key))))
}

/// Download all games of a tournament
#[utoipa::path(get, path = "/api/v1/tournaments/{id}/pgn", operation_id = "tournament_pgn",
    tag = "tournaments", params(("id" = String, Path)),
    responses((status = 200, description = "PGN", body = String, content_type = PGN)))]
pub(super) async fn pgn(State(app): Shared, Path(id): Path<String>) -> ApiResult<Response> {
    let text = app.tournament_pgn(&app.tournament(&id).await?).await?;
    Ok(download(PGN, &format!("tournament-{id}.pgn"), text))
}

/// Export a tournament
///
/// The file is `standings`, `crosstable` or `pairings` with `.csv` or `.html`, or `event.json`,
/// which the `vorchess tournament` commands read.
#[utoipa::path(get, path = "/api/v1/tournaments/{id}/export/{file}", tag = "tournaments",
    params(("id" = String, Path), ("file" = String, Path)),
    responses((status = 200, description = "The file", body = String)))]
pub(super) async fn export(
    State(app): Shared,
    Path((id, file)): Path<(String, String)>,
) -> ApiResult<Response> {
    let event = app.tournament(&id).await?.event;
    let (name, extension) = file.split_once('.').unwrap_or_default();
    let sheet = match (name, extension) {
        ("event", "json") => {
            let text = serde_json::to_string_pretty(&event).map_err(ApiError::internal)?;
            return Ok(download("application/json", &format!("tournament-{id}.json"), text));
        }
        ("standings", "csv" | "html") => Sheet::standings(&event),
        ("crosstable", "csv" | "html") => Sheet::crosstable(&event),
        ("pairings", "csv" | "html") => Sheet::pairings(&event, event.rounds()),
        _ => return Err(ApiError::not_found("export")),
    };
    Ok(match extension {
        "csv" => download("text/csv; charset=utf-8", &file, sheet.to_csv()),
        _ => ([(header::CONTENT_SECURITY_POLICY, SHEET_POLICY)], Html(sheet.to_html()))
            .into_response(),
    })
}

/// Follow a tournament over a WebSocket
///
/// The server sends a `TournamentMessage` at once and after each change, and answers `ping`.
/// The token is given as for a game's socket.
#[utoipa::path(get, path = "/api/v1/tournaments/{id}/socket", operation_id = "tournament_socket",
    tag = "tournaments", params(("id" = String, Path)), security((), ("token" = [])),
    responses((status = 101, description = "A WebSocket")))]
pub(super) async fn connect(
    State(app): Shared,
    Path(id): Path<String>,
    Extension(client): Extension<Client>,
    caller: Caller,
    upgrade: WebSocketUpgrade,
) -> ApiResult<Response> {
    let permit = SocketPermit::take(&app, client)?;
    let feed = app.tournaments.feed(&id);
    app.tournaments.heard_of(&id, app.tournament(&id).await?.seq());
    Ok(socket::accept(upgrade, permit, |socket| follow(app, feed, caller, socket)))
}

async fn follow(
    app: Arc<App>,
    feed: Arc<Feed>,
    caller: Caller,
    mut socket: Socket,
) -> Result<(), Closed> {
    let (mut changes, mut sent) = (feed.subscribe(), 0);
    changes.mark_changed();
    loop {
        tokio::select! {
            biased;
            _ = changes.changed() => {}
            heard = socket.listen() => {
                match socket.attend(heard).await?.map(|message| parse(&message)) {
                    Some(Ok(Query::Ping)) => socket.send(&ServerMessage::Pong).await?,
                    Some(_) => socket.refuse(ApiError::invalid("this socket takes only ping")).await?,
                    None => {}
                }
                continue;
            }
        }
        let Ok(tournament) = feed.latest(&app).await else { return Err(socket.give_up().await) };
        if tournament.seq() > sent {
            sent = tournament.seq();
            socket.send(&TournamentMessage::Tournament(tournament.view(caller.key()))).await?;
        }
    }
}
