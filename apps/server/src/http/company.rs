//! Presence, claims, chat and reports.

use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::{Extension, Json};
use vorchess_table::View;

use super::answers::JsonText;
use super::app::Shared;
use super::error::ApiResult;
use super::extract::Body;
use super::games::{ViewOptions, show};
use super::identity::Known;
use super::limits::Ration;
use crate::accounts::Identity;
use crate::client::Client;
use crate::company::wire::{Claim, Company, NewLine, NewReport};

/// See who is at a game, and its chat
#[utoipa::path(get, path = "/api/v1/games/{id}/company", tag = "games",
    params(("id" = String, Path)), security((), ("token" = [])),
    responses((status = 200, description = "As the caller sees it", body = Company)))]
pub(super) async fn company(
    State(app): Shared,
    Path(id): Path<String>,
    identity: Identity,
) -> ApiResult<Json<Company>> {
    let table = app.games.find(&id).await?.read().await?;
    Ok(Json(app.companies.read(&id, &table, &identity).await?))
}

/// Claim a game that another has left
#[utoipa::path(post, path = "/api/v1/games/{id}/claim", tag = "games",
    params(("id" = String, Path), ViewOptions), security(("token" = [])), request_body = Claim,
    responses((status = 200, description = "The view", body = View)))]
pub(super) async fn claim(
    State(app): Shared,
    Path(id): Path<String>,
    Query(options): Query<ViewOptions>,
    Extension(client): Extension<Client>,
    Known(identity): Known,
    Body(Claim { draw }): Body<Claim>,
) -> ApiResult<JsonText> {
    let table = app.companies.claim(client, &id, &identity, draw == Some(true)).await?;
    let viewer = options.viewer(&identity.seats(&table), 0);
    show(&app, client, table, viewer, View::into_json).await
}

/// Say something
///
/// A player writes in the players' room, and any other account in the spectators'.
#[utoipa::path(post, path = "/api/v1/games/{id}/chat", tag = "games",
    params(("id" = String, Path)), security(("token" = [])), request_body = NewLine,
    responses((status = 204, description = "Said")))]
pub(super) async fn say(
    State(app): Shared,
    Path(id): Path<String>,
    Extension(client): Extension<Client>,
    Known(identity): Known,
    Body(NewLine { text }): Body<NewLine>,
) -> ApiResult<StatusCode> {
    app.limits.admit(client, Ration::Chat)?;
    app.companies.say(&id, &identity, &text).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Complain to the administrator
///
/// The token is an account's, or that of a seat in the game.
#[utoipa::path(post, path = "/api/v1/reports", tag = "players", security(("token" = [])),
    request_body = NewReport, responses((status = 204, description = "Reported")))]
pub(super) async fn report(
    State(app): Shared,
    Extension(client): Extension<Client>,
    Known(identity): Known,
    Body(request): Body<NewReport>,
) -> ApiResult<StatusCode> {
    app.limits.admit(client, Ration::Reports)?;
    app.companies.report(&identity, request).await?;
    Ok(StatusCode::NO_CONTENT)
}
