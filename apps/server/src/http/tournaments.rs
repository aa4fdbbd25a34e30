//! Running and following a tournament.

use std::sync::Arc;

use axum::extract::{Path, Query as Parameters, State, WebSocketUpgrade};
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use axum::{Extension, Json};
use serde::Deserialize;
use utoipa::IntoParams;
use vorchess_notation::text::decode;
use vorchess_protocol::Code;
use vorchess_table::{Query, ServerMessage};
use vorchess_tournament::{EntryList, Sheet};

use super::Shared;
use super::extract::{Body, Caller, parse};
use super::games::{PGN, download};
use super::limits::{Client, SocketPermit};
use super::socket::{self, Closed, Socket};
use super::study::Document;
use crate::api_error::{ApiError, ApiResult};
use crate::app::App;
use crate::engines::analysis::read;
use crate::secret;
use crate::tournaments::wire::{Entered, JoinTournament, NewTournament, OrganiserAction};
use crate::tournaments::wire::{ListEntered, TournamentOfGame};
use crate::tournaments::wire::{TournamentCreated, TournamentMessage, TournamentView};
use crate::tournaments::{Consequences, Feed, Snapshot, Tournament};

const LARGEST_LIST: usize = 2 * 1024 * 1024;
/// What a spreadsheet is charged as work, whatever its size: a small one can unpack to a large.
const SPREADSHEET_MS: u32 = 2_000;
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
    let token = secret::chosen_or_new(request.secret)?;
    let (key, only_listed) = (secret::key_of(&token), request.listed.unwrap_or_default());
    let enter = |tournament: &mut Tournament| {
        tournament.join(&request.name, only_listed, &key).map(|()| Consequences::default())
    };
    let tournament = app.change_tournament(&id, enter).await?;
    let name =
        tournament.name_of(&key).ok_or_else(|| ApiError::internal("an entry has no name"))?;
    Ok(Json(Entered { name: name.to_owned(), token }))
}

/// Enter a list of players, as the organiser
///
/// The body is a text, CSV, `.xlsx` or `.ods` file of up to 2 MiB. All are entered, or none.
#[utoipa::path(post, path = "/api/v1/tournaments/{id}/players", tag = "tournaments",
    params(("id" = String, Path)), security(("token" = [])),
    request_body(content = String, content_type = "application/octet-stream"),
    responses((status = 200, description = "What was read", body = ListEntered)))]
pub(super) async fn add_players(
    State(app): Shared,
    Path(id): Path<String>,
    Extension(client): Extension<Client>,
    caller: Caller,
    Document(bytes): Document<LARGEST_LIST>,
) -> ApiResult<Json<ListEntered>> {
    require_organiser(&app.tournament(&id).await?, caller.required()?)?;
    let is_spreadsheet = EntryList::is_spreadsheet(&bytes);
    app.limits.admit_work(client, if is_spreadsheet { SPREADSHEET_MS } else { 0 })?;
    let read_list = move || {
        let list = match is_spreadsheet {
            true => EntryList::from_spreadsheet(&bytes),
            false => decode(&bytes).parse(),
        };
        list.map_err(|error| ApiError::invalid(format!("the list cannot be used: {error}")))
    };
    let list = read(&app, read_list).await?;
    let enter = |it: &mut Tournament| it.add_list(&list).map(|()| Consequences::default());
    app.change_tournament(&id, enter).await?;
    let names = list.entries.into_iter().map(|entry| entry.name).collect();
    Ok(Json(ListEntered { names, notes: list.notes }))
}

fn require_organiser(tournament: &Tournament, key: &str) -> ApiResult<()> {
    let message = "only the organiser can change a tournament";
    let refusal = || ApiError::new(StatusCode::FORBIDDEN, Code::NotOrganiser, message);
    tournament.is_organiser(key).then_some(()).ok_or_else(refusal)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct ActionOptions {
    /// The view being answered. If what the action is about has changed since, it is `stale`.
    seq: Option<u32>,
}

/// Change a tournament, as its organiser
#[utoipa::path(post, path = "/api/v1/tournaments/{id}/actions", tag = "tournaments",
    params(("id" = String, Path), ActionOptions), security(("token" = [])),
    request_body = OrganiserAction,
    responses((status = 200, description = "The tournament", body = TournamentView)))]
pub(super) async fn organise(
    State(app): Shared,
    Path(id): Path<String>,
    Parameters(options): Parameters<ActionOptions>,
    caller: Caller,
    Body(action): Body<OrganiserAction>,
) -> ApiResult<Json<TournamentView>> {
    let key = caller.required()?;
    let change = |tournament: &mut Tournament| {
        require_organiser(tournament, key)?;
        tournament.organise(action.clone(), options.seq, &app)
    };
    Ok(Json(app.change_tournament(&id, change).await?.view(Some(key))))
}

/// Find a game's tournament
#[utoipa::path(get, path = "/api/v1/games/{id}/tournament", operation_id = "tournament_of_game",
    tag = "tournaments", params(("id" = String, Path)),
    responses((status = 200, description = "Its id, if there is one", body = TournamentOfGame)))]
pub(super) async fn of_game(
    State(app): Shared,
    Path(id): Path<String>,
) -> ApiResult<Json<TournamentOfGame>> {
    Ok(Json(TournamentOfGame { tournament: app.find(&id).await?.listing.tournament.clone() }))
}

/// Download all games of a tournament
#[utoipa::path(get, path = "/api/v1/tournaments/{id}/pgn", operation_id = "tournament_pgn",
    tag = "tournaments", params(("id" = String, Path)),
    responses((status = 200, description = "PGN", body = String, content_type = PGN)))]
pub(super) async fn pgn(State(app): Shared, Path(id): Path<String>) -> ApiResult<Response> {
    let text = app.tournament_pgn(&app.tournament(&id).await?).await?;
    Ok(download(PGN, &format!("tournament-{id}.pgn"), text))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct ExportOptions {
    /// The one round whose pairings are wanted; by default all.
    round: Option<u32>,
}

/// Export a tournament
///
/// The file is `standings`, `crosstable` or `pairings` with `.csv` or `.html`, or `event.json`,
/// which the `vorchess tournament` commands read.
#[utoipa::path(get, path = "/api/v1/tournaments/{id}/export/{file}", tag = "tournaments",
    params(("id" = String, Path), ("file" = String, Path), ExportOptions),
    responses((status = 200, description = "The file", body = String)))]
pub(super) async fn export(
    State(app): Shared,
    Path((id, file)): Path<(String, String)>,
    Parameters(options): Parameters<ExportOptions>,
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
        ("pairings", "csv" | "html") => match options.round {
            Some(round) => Sheet::pairings(&event, std::slice::from_ref(event.round(round)?)),
            None => Sheet::pairings(&event, event.rounds()),
        },
        _ => return Err(ApiError::not_found("export")),
    };
    Ok(match extension {
        // Excel reads a CSV file as UTF-8 only if it starts with a byte order mark.
        "csv" => download("text/csv; charset=utf-8", &file, format!("\u{feff}{}", sheet.to_csv())),
        _ => ([(header::CONTENT_SECURITY_POLICY, SHEET_POLICY)], Html(sheet.to_html()))
            .into_response(),
    })
}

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
    upgrade: WebSocketUpgrade,
) -> ApiResult<Response> {
    let permit = SocketPermit::take(&app, client)?;
    let feed = app.tournaments.feed(&id);
    app.tournaments.heard_of(&id, app.tournament(&id).await?.seq());
    Ok(socket::accept(upgrade, permit, |socket| follow(app, feed, caller, options, socket)))
}

async fn follow(
    app: Arc<App>,
    feed: Arc<Feed>,
    caller: Caller,
    options: FollowOptions,
    mut socket: Socket,
) -> Result<(), Closed> {
    let (mut changes, mut sent) = (feed.subscribe(), None::<Arc<Snapshot>>);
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
        let Ok(latest) = feed.latest(&app).await else { return Err(socket.give_up().await) };
        let message = match &sent {
            Some(sent) if sent.tournament.seq() >= latest.tournament.seq() => continue,
            Some(sent) if options.brief => {
                TournamentMessage::Changes { changes: latest.changes_since(sent, caller.key()) }
            }
            _ => TournamentMessage::Tournament(Box::new(latest.tournament.view(caller.key()))),
        };
        sent = Some(latest);
        socket.send(&message).await?;
    }
}
