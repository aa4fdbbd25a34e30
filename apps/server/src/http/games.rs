//! Playing over plain HTTP.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{Path, Query, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use vorchess_core::Player;
use vorchess_protocol::{BoardView, Color};
use vorchess_table::{Action, NewGame, Occupant, Refusal, Table, View, Viewer};

use super::answers::JsonText;
use super::app::{App, Shared};
use super::error::{ApiError, ApiResult};
use super::extract::{Body, Sent, no_token};
use super::limits::Ration;
use crate::accounts::Identity;
use crate::client::Client;
use crate::fault::Fault;
use crate::games::{self, Held, Opening, account_seats};
use crate::lobby::{self, OPEN_GAME_FIRST_MOVE_MS, call_off_ms};
use crate::presence::Spot;
use crate::secret;
use crate::store::Listing;
use crate::work::Urgency;

const LONGEST_WAIT: Duration = Duration::from_secs(25);
/// About what a ply adds to a view. In PGN it is less, and as much work.
pub(super) const PLY_BYTES: usize = 500;

/// A game that has been created.
#[derive(Debug, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct GameCreated {
    id: String,
    /// The secret for `colors`; null if the request took no seat.
    token: Option<String>,
    /// The seats that the request took for people.
    colors: Vec<Color>,
}

/// A request for a seat.
#[derive(Debug, Deserialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(crate) struct JoinGame {
    /// A guest must give one. An account has its own.
    name: Option<String>,
    /// A program plays. This marks an account as a bot for good.
    bot: Option<bool>,
    /// By default the first free seat in the order of play.
    color: Option<Color>,
    /// The token to be, drawn at random by the client: 32 to 128 letters, digits, `-` and `_`.
    /// With it the request is safe to repeat, and gives the seat that the secret already holds.
    secret: Option<String>,
}

/// A seat that has been taken.
#[derive(Debug, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct SeatTaken {
    color: Color,
    /// The secret that acts for the seat, here and in rematches. The server keeps only its hash.
    token: String,
}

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

/// Create a game
///
/// With an account's token, the first seat for a person is the account's.
#[utoipa::path(post, path = "/api/v1/games", operation_id = "create_game", tag = "games",
    security((), ("token" = [])),
    request_body = NewGame, responses((status = 201, description = "Created", body = GameCreated)))]
pub(super) async fn create(
    State(app): Shared,
    Extension(client): Extension<Client>,
    identity: Identity,
    Body(request): Body<NewGame>,
) -> ApiResult<(StatusCode, Json<GameCreated>)> {
    let (id, token) = (secret::new_id(), secret::new_token());
    let (luck, key) = (secret::luck(), secret::key_of(&token));
    if request.rated && identity.member.is_none() {
        return Err(lobby::Error::RatedWithoutAccount.into());
    }
    let mut terms = request.terms(luck)?;
    terms.call_off_ms = request.public.then(|| call_off_ms(terms.clock, OPEN_GAME_FIRST_MOVE_MS));
    let mut seats = request.occupants(&terms.start, luck, &key)?;
    let people = seats.iter_mut().map(|seat| &mut seat.1).filter(|it| it.level().is_none());
    for (place, occupant) in people.enumerate() {
        if place == 0 && identity.member.is_some() {
            *occupant = app.accounts.person(&identity, None, false).await?.occupant(&key)?;
        } else {
            app.accounts.require_free_for_guest(occupant.name()).await?;
        }
    }
    let (table, log) = Table::with_seats(terms, seats, app.games.now())?;
    app.limits.admit(client, Ration::Creations)?;
    let colors: Vec<Color> = table.human_seats().into_iter().map(Color).collect();
    app.computers.require_room(client, &table)?;
    let listing = Listing { public: request.public, tournament: None };
    app.games.create(vec![Opening { id: id.clone(), listing, table, log }], vec![], client).await?;
    let token = (!colors.is_empty()).then_some(token);
    Ok((StatusCode::CREATED, Json(GameCreated { id, token, colors })))
}

/// Take a free seat
///
/// The game starts when every seat is taken. An account that has a seat already is given that
/// one, and without the `secret` of before, the token that it came with.
#[utoipa::path(post, path = "/api/v1/games/{id}/join", operation_id = "join_game", tag = "games",
    params(("id" = String, Path)), request_body = JoinGame, security((), ("token" = [])),
    responses((status = 200, description = "The seat", body = SeatTaken)))]
pub(super) async fn join(
    State(app): Shared,
    Path(id): Path<String>,
    Extension(client): Extension<Client>,
    Sent(sent): Sent,
    identity: Identity,
    Body(request): Body<JoinGame>,
) -> ApiResult<Json<SeatTaken>> {
    if request.name.is_none() && identity.member.is_none() {
        return Err(ApiError::invalid("missing field `name`"));
    }
    let (game, token) =
        (app.games.find(&id).await?, secret::chosen_or_new(request.secret.clone())?);
    let key = secret::key_of(&token);
    let own_seat = |table: &Table| {
        let by_account = identity.account_id().map(|account| table.seats_of_account(account));
        table.seats_with_key(&key).into_iter().chain(by_account.into_iter().flatten()).next()
    };
    let mut table = game.read().await?;
    if own_seat(&table).is_none() {
        let occupant = newcomer(&app, &identity, &request, &table, &key).await?;
        let color = request.color.map(|color| color.0);
        let seat = |table: &Table, now| match own_seat(table) {
            None => Ok(Some(table.join(color, occupant.clone(), now)?.1)),
            Some(_) => Ok(None),
        };
        table = Held::as_heard(&game).await?.change_for(client, seat).await?.release();
    }
    let player = own_seat(&table).ok_or_else(|| Fault::internal("a player has no seat"))?;
    let token = sent.filter(|_| table.seats_with_key(&key).is_empty()).unwrap_or(token);
    Ok(Json(SeatTaken { color: Color(player), token }))
}

/// Who would take a seat at `table`, if they may.
async fn newcomer(
    app: &App,
    identity: &Identity,
    request: &JoinGame,
    table: &Table,
    key: &str,
) -> ApiResult<Occupant> {
    if let Some(account) = identity.account_id() {
        let seated: Vec<String> = account_seats(table).into_iter().map(|(id, _)| id).collect();
        app.accounts.require_unblocked(account, &seated).await?;
    } else if table.terms().rated {
        return Err(lobby::Error::RatedWithoutAccount.into());
    }
    let (name, is_bot) = (request.name.as_deref(), request.bot == Some(true));
    Ok(app.accounts.person(identity, name, is_bot).await?.occupant(key)?)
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
