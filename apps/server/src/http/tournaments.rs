//! Running a tournament.

use std::sync::Arc;

use axum::extract::{Path, Query as Parameters, State};
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use axum::{Extension, Json};
use serde::Deserialize;
use utoipa::IntoParams;
use vorchess_notation::text::decode;
use vorchess_tournament::{EntryList, Event, Sheet};

use super::answers::JsonText;
use super::app::{App, Shared};
use super::error::{ApiError, ApiResult};
use super::extract::{Body, Caller, Document};
use super::games::{PGN, PLY_BYTES, download};
use super::limits::Ration;
use crate::accounts::Identity;
use crate::client::Client;
use crate::fault::Fault;
use crate::secret;
use crate::tournaments::wire::{Entered, JoinTournament, NewTournament, OrganiserAction};
use crate::tournaments::wire::{ListEntered, TournamentCreated, TournamentOfGame, TournamentView};
use crate::tournaments::{self, Draft, RoundGames, Snapshot};
use crate::work::{Urgency, background};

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
    let draft = Draft::new(&id, &secret::key_of(&token), request)?;
    app.limits.admit(client, Ration::Creations)?;
    app.tournaments.create(draft, client).await?;
    Ok((StatusCode::CREATED, Json(TournamentCreated { id, token })))
}

/// See a tournament
#[utoipa::path(get, path = "/api/v1/tournaments/{id}", operation_id = "view_tournament",
    tag = "tournaments", params(("id" = String, Path)), security((), ("token" = [])),
    responses((status = 200, description = "The tournament", body = TournamentView)))]
pub(super) async fn view(
    State(app): Shared,
    Path(id): Path<String>,
    Extension(client): Extension<Client>,
    caller: Caller,
) -> ApiResult<JsonText> {
    show(&app, client, app.tournaments.open(&id).read().await?, caller).await
}

async fn show(app: &App, client: Client, of: Arc<Snapshot>, caller: Caller) -> ApiResult<JsonText> {
    let size = of.tournament.view_size();
    let make = move || JsonText::of(&of.tournament.view(caller.key()));
    app.answers.view(client, Urgency::Awaited, size, make).await
}

/// Enter a tournament
///
/// Where the games are played online, an account's name needs that account's token.
#[utoipa::path(post, path = "/api/v1/tournaments/{id}/join", operation_id = "join_tournament",
    security((), ("token" = [])),
    tag = "tournaments", params(("id" = String, Path)), request_body = JoinTournament,
    responses((status = 200, description = "The entry", body = Entered)))]
pub(super) async fn join(
    State(app): Shared,
    Path(id): Path<String>,
    Extension(client): Extension<Client>,
    identity: Identity,
    Body(request): Body<JoinTournament>,
) -> ApiResult<Json<Entered>> {
    app.limits.admit(client, Ration::Creations)?;
    // At real boards the organiser sees who comes, and a club's Ann is not the site's.
    if app.tournaments.open(&id).read().await?.tournament.online {
        app.accounts.require_free_for(&identity, &request.name).await?;
    }
    let token = secret::chosen_or_new(request.secret)?;
    let (key, only_listed) = (secret::key_of(&token), request.listed.unwrap_or_default());
    let name = app.tournaments.join(&id, client, &key, &request.name, only_listed).await?;
    Ok(Json(Entered { name, token }))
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
    caller: Caller,
    Document { bytes, client }: Document<LARGEST_LIST>,
) -> ApiResult<Json<ListEntered>> {
    app.tournaments.open(&id).read().await?.tournament.require_organiser(caller.required()?)?;
    let is_spreadsheet = EntryList::is_spreadsheet(&bytes);
    app.limits.admit_work(client, if is_spreadsheet { SPREADSHEET_MS } else { 0 })?;
    let length = bytes.len();
    let read_list = move |_: &background::Caller| {
        let list = match is_spreadsheet {
            true => EntryList::from_spreadsheet(&bytes),
            false => decode(&bytes).parse(),
        };
        list.map_err(|error| ApiError::invalid(format!("the list cannot be used: {error}")))
    };
    let list = app.answers.document(client, length, read_list).await?;
    app.tournaments.add_list(&id, client, &list).await?;
    let names = list.entries.into_iter().map(|entry| entry.name).collect();
    Ok(Json(ListEntered { names, notes: list.notes }))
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
    Extension(client): Extension<Client>,
    caller: Caller,
    Body(action): Body<OrganiserAction>,
) -> ApiResult<JsonText> {
    let key = caller.required()?;
    let changed = app.tournaments.organise(&id, client, key, &action, options.seq).await?;
    show(&app, client, changed, caller).await
}

/// Find a game's tournament
#[utoipa::path(get, path = "/api/v1/games/{id}/tournament", operation_id = "tournament_of_game",
    tag = "tournaments", params(("id" = String, Path)),
    responses((status = 200, description = "Its id, if there is one", body = TournamentOfGame)))]
pub(super) async fn of_game(
    State(app): Shared,
    Path(id): Path<String>,
) -> ApiResult<Json<TournamentOfGame>> {
    Ok(Json(TournamentOfGame { tournament: app.games.find(&id).await?.listing.tournament.clone() }))
}

/// Download all games of a tournament
#[utoipa::path(get, path = "/api/v1/tournaments/{id}/pgn", operation_id = "tournament_pgn",
    tag = "tournaments", params(("id" = String, Path)),
    responses((status = 200, description = "PGN", body = String, content_type = PGN)))]
pub(super) async fn pgn(
    State(app): Shared,
    Path(id): Path<String>,
    Extension(client): Extension<Client>,
) -> ApiResult<Response> {
    let (of, mut games) = (app.tournaments.open(&id).read().await?, Vec::new());
    for index in 0..of.tournament.event.rounds().len() {
        let round = RoundGames::read(&app.games, of.clone(), index).await?;
        let (size, site) = (round.size() * PLY_BYTES, app.share_url.clone());
        let write = move || Ok(round.pgn(site.as_deref()));
        games.extend(app.answers.view(client, Urgency::Watched, size, write).await?);
    }
    let text = games.join("\n");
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
    Extension(client): Extension<Client>,
) -> ApiResult<Response> {
    let of = app.tournaments.open(&id).read().await?;
    let size = of.tournament.view_size();
    let write = move || exported(&id, &of.tournament.event, &file, options.round);
    app.answers.view(client, Urgency::Awaited, size, write).await
}

fn exported(id: &str, event: &Event, file: &str, round: Option<u32>) -> ApiResult<Response> {
    let (name, extension) = file.split_once('.').unwrap_or_default();
    let sheet = match (name, extension) {
        ("event", "json") => {
            let text = serde_json::to_string_pretty(event).map_err(Fault::internal)?;
            return Ok(download("application/json", &format!("tournament-{id}.json"), text));
        }
        ("standings", "csv" | "html") => Sheet::standings(event),
        ("crosstable", "csv" | "html") => Sheet::crosstable(event),
        ("pairings", "csv" | "html") => match round {
            Some(round) => {
                let round = event.round(round).map_err(tournaments::Error::from)?;
                Sheet::pairings(event, std::slice::from_ref(round))
            }
            None => Sheet::pairings(event, event.rounds()),
        },
        _ => return Err(ApiError::not_found("export")),
    };
    Ok(match extension {
        // Excel reads a CSV file as UTF-8 only if it starts with a byte order mark.
        "csv" => download("text/csv; charset=utf-8", file, format!("\u{feff}{}", sheet.to_csv())),
        _ => ([(header::CONTENT_SECURITY_POLICY, SHEET_POLICY)], Html(sheet.to_html()))
            .into_response(),
    })
}
