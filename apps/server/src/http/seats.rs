//! Creating a game, and taking a seat in one.

use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::{Extension, Json};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use vorchess_protocol::Color;
use vorchess_table::{NewGame, Occupant, Table};

use super::app::{App, Shared};
use super::error::{ApiError, ApiResult};
use super::extract::{Body, Sent};
use super::limits::Ration;
use crate::accounts::Identity;
use crate::client::Client;
use crate::fault::Fault;
use crate::games::{Held, Opening, account_seats};
use crate::lobby::{self, OPEN_GAME_FIRST_MOVE_MS, call_off_ms};
use crate::secret;
use crate::store::Listing;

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
