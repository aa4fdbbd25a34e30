//! Seeks and challenges over plain HTTP.

use std::time::Duration;

use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};

use super::app::Shared;
use super::error::ApiResult;
use super::extract::Body;
use super::identity::Known;
use super::limits::Ration;
use crate::accounts::Identity;
use crate::client::Client;
use crate::lobby::wire::{Acceptance, ChallengeLists, ChallengeMade, NewChallenge};
use crate::lobby::wire::{Seated, SeekRequest};
use crate::presence::Spot;

const LONGEST_SEEK: Duration = Duration::from_secs(25);

/// Wait for opponents
///
/// The seek lives only as long as the request, which is answered within 25 seconds. A rated seek
/// needs an account's token. A guest may send a secret of their own as the token, so that their
/// seeks are known to be one person's.
#[utoipa::path(post, path = "/api/v1/seeks", tag = "lobby", security((), ("token" = [])),
    request_body = SeekRequest,
    responses((status = 200, description = "The seat", body = Seated),
        (status = 204, description = "Nobody came, or the person was seated by another seek")))]
pub(super) async fn seek(
    State(app): Shared,
    Extension(client): Extension<Client>,
    identity: Identity,
    Body(SeekRequest { wish, also, seeker }): Body<SeekRequest>,
) -> ApiResult<Response> {
    let deadline = tokio::time::sleep(LONGEST_SEEK);
    app.limits.admit(client, Ration::Seeks)?;
    let _permit = app.limits.admit_socket(client)?;
    let wishes: Vec<_> = [wish].into_iter().chain(also.into_iter().flatten()).collect();
    let mut seeking = app.seeks.open(&identity, &wishes, &seeker).await?;
    let _visit = app.presence.by_socket(Spot::site(&seeking.person));
    let seated = tokio::select! {
        seated = seeking.seated() => seated,
        () = deadline => seeking.withdraw().await,
        () = app.shutdown.begun() => seeking.withdraw().await,
    };
    Ok(seated.map_or(StatusCode::NO_CONTENT.into_response(), |seat| Json(seat).into_response()))
}

/// Challenge a player
///
/// The token is an account's, or a guest's secret.
#[utoipa::path(post, path = "/api/v1/challenges", tag = "lobby", security(("token" = [])),
    request_body = NewChallenge, responses((status = 201, description = "Sent", body = ChallengeMade)))]
pub(super) async fn challenge(
    State(app): Shared,
    Extension(client): Extension<Client>,
    Known(identity): Known,
    Body(request): Body<NewChallenge>,
) -> ApiResult<(StatusCode, Json<ChallengeMade>)> {
    app.limits.admit(client, Ration::Creations)?;
    Ok((StatusCode::CREATED, Json(app.challenges.make(&identity, request).await?)))
}

/// List one's challenges
#[utoipa::path(get, path = "/api/v1/challenges", tag = "lobby", security(("token" = [])),
    responses((status = 200, description = "The challenges", body = ChallengeLists)))]
pub(super) async fn challenges(
    State(app): Shared,
    Known(identity): Known,
) -> ApiResult<Json<ChallengeLists>> {
    Ok(Json(app.challenges.of(identity.person_id().unwrap_or_default()).await?))
}

/// Accept a challenge
#[utoipa::path(post, path = "/api/v1/challenges/{id}/accept", tag = "lobby",
    params(("id" = String, Path)), security(("token" = [])), request_body = Acceptance,
    responses((status = 200, description = "The seat", body = Seated)))]
pub(super) async fn accept_challenge(
    State(app): Shared,
    Path(id): Path<String>,
    Extension(client): Extension<Client>,
    Known(identity): Known,
    Body(Acceptance { bot }): Body<Acceptance>,
) -> ApiResult<Json<Seated>> {
    Ok(Json(app.challenges.accept(client, &identity, &id, bot == Some(true)).await?))
}

/// Decline or withdraw a challenge, or dismiss its answer
#[utoipa::path(delete, path = "/api/v1/challenges/{id}", tag = "lobby",
    params(("id" = String, Path)), security(("token" = [])),
    responses((status = 204, description = "Done")))]
pub(super) async fn remove_challenge(
    State(app): Shared,
    Path(id): Path<String>,
    Known(identity): Known,
) -> ApiResult<StatusCode> {
    app.challenges.remove(&identity, &id).await?;
    Ok(StatusCode::NO_CONTENT)
}
