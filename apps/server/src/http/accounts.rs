//! Accounts and sessions.

use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::{Extension, Json};
use vorchess_table::Account;

use super::app::Shared;
use super::error::{ApiError, ApiResult};
use super::extract::Body;
use super::identity::{self, Owner};
use super::limits::Ration;
use crate::accounts::wire::{AccountView, BotToken, Confirmation, Credentials, NewBotToken};
use crate::accounts::wire::{NewPassword, NewRelation, Recovery, RecoveryCode, SignedIn};
use crate::archive::wire::{GamesKept, GuestGames};
use crate::client::Client;

const MOST_GUEST_GAMES: usize = 40;

/// Sign up
#[utoipa::path(post, path = "/api/v1/accounts", tag = "accounts", request_body = Credentials,
    responses((status = 201, description = "Signed in", body = SignedIn)))]
pub(super) async fn sign_up(
    State(app): Shared,
    Extension(client): Extension<Client>,
    Body(request): Body<Credentials>,
) -> ApiResult<(StatusCode, Json<SignedIn>)> {
    if app.settings.no_sign_up {
        return Err(ApiError::forbidden("signing up is switched off on this server"));
    }
    app.limits.admit(client, Ration::SignUps)?;
    Ok((StatusCode::CREATED, Json(app.accounts.sign_up(client, &request).await?)))
}

/// Sign in
#[utoipa::path(post, path = "/api/v1/sessions", tag = "accounts", request_body = Credentials,
    responses((status = 200, description = "Signed in", body = SignedIn)))]
pub(super) async fn sign_in(
    State(app): Shared,
    Extension(client): Extension<Client>,
    Body(request): Body<Credentials>,
) -> ApiResult<Json<SignedIn>> {
    app.limits.admit(client, Ration::Passwords)?;
    Ok(Json(app.accounts.sign_in(client, &request).await?))
}

/// End the session of the token
#[utoipa::path(delete, path = "/api/v1/sessions", tag = "accounts", security(("token" = [])),
    responses((status = 204, description = "Signed out")))]
pub(super) async fn sign_out(
    State(app): Shared,
    identity::SignedIn(member): identity::SignedIn,
) -> ApiResult<StatusCode> {
    app.accounts.end_session(&member, &member.session).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Replace a forgotten password
///
/// It spends the recovery code, and ends every session and bot token.
#[utoipa::path(post, path = "/api/v1/recovery", tag = "accounts", request_body = Recovery,
    responses((status = 200, description = "Signed in, with a new code", body = SignedIn)))]
pub(super) async fn recover(
    State(app): Shared,
    Extension(client): Extension<Client>,
    Body(request): Body<Recovery>,
) -> ApiResult<Json<SignedIn>> {
    app.limits.admit(client, Ration::Passwords)?;
    Ok(Json(app.accounts.recover(client, &request).await?))
}

/// See one's own account
#[utoipa::path(get, path = "/api/v1/account", tag = "accounts", security(("token" = [])),
    responses((status = 200, description = "The account", body = AccountView)))]
pub(super) async fn view_account(
    State(app): Shared,
    identity::SignedIn(member): identity::SignedIn,
) -> ApiResult<Json<AccountView>> {
    Ok(Json(app.accounts.view(&member).await?))
}

/// Delete one's account
///
/// Its games stay, without its name.
#[utoipa::path(delete, path = "/api/v1/account", tag = "accounts", security(("token" = [])),
    request_body = Confirmation, responses((status = 204, description = "Deleted")))]
pub(super) async fn delete_account(
    State(app): Shared,
    Extension(client): Extension<Client>,
    Owner(member): Owner,
    Body(Confirmation { password }): Body<Confirmation>,
) -> ApiResult<StatusCode> {
    app.limits.admit(client, Ration::Passwords)?;
    app.accounts.delete(client, &member, &password).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Change one's password
///
/// It ends every other session and bot token, and replaces the recovery code.
#[utoipa::path(post, path = "/api/v1/account/password", tag = "accounts", security(("token" = [])),
    request_body = NewPassword,
    responses((status = 200, description = "The new code", body = RecoveryCode)))]
pub(super) async fn change_password(
    State(app): Shared,
    Extension(client): Extension<Client>,
    Owner(member): Owner,
    Body(request): Body<NewPassword>,
) -> ApiResult<Json<RecoveryCode>> {
    app.limits.admit(client, Ration::Passwords)?;
    let recovery_code = app.accounts.change_password(client, &member, &request).await?;
    Ok(Json(RecoveryCode { recovery_code }))
}

/// Make a token for a bot
///
/// It marks the account as a bot for good.
#[utoipa::path(post, path = "/api/v1/account/tokens", tag = "accounts", security(("token" = [])),
    request_body = NewBotToken, responses((status = 201, description = "Made", body = BotToken)))]
pub(super) async fn add_bot_token(
    State(app): Shared,
    Extension(client): Extension<Client>,
    Owner(member): Owner,
    Body(NewBotToken { label }): Body<NewBotToken>,
) -> ApiResult<(StatusCode, Json<BotToken>)> {
    app.limits.admit(client, Ration::Changes)?;
    let token = app.accounts.add_bot_token(&member, &label.unwrap_or_default()).await?;
    Ok((StatusCode::CREATED, Json(token)))
}

/// End a session or a bot token
#[utoipa::path(delete, path = "/api/v1/account/sessions/{id}", tag = "accounts",
    params(("id" = String, Path)), security(("token" = [])),
    responses((status = 204, description = "Ended")))]
pub(super) async fn end_session(
    State(app): Shared,
    Path(id): Path<String>,
    Owner(member): Owner,
) -> ApiResult<StatusCode> {
    app.accounts.end_session(&member, &id).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Keep the games that one has played as a guest
///
/// It is safe to repeat. A game is left out if the token holds no guest's seat in it.
#[utoipa::path(post, path = "/api/v1/account/games", tag = "accounts", security(("token" = [])),
    request_body = GuestGames, responses((status = 200, description = "Kept", body = GamesKept)))]
pub(super) async fn keep_games(
    State(app): Shared,
    Extension(client): Extension<Client>,
    Owner(member): Owner,
    Body(GuestGames { games }): Body<GuestGames>,
) -> ApiResult<Json<GamesKept>> {
    if games.len() > MOST_GUEST_GAMES {
        return Err(ApiError::invalid(format!("send at most {MOST_GUEST_GAMES} games at once")));
    }
    app.limits.admit(client, Ration::Changes)?;
    let (account, mut kept) =
        (Account { id: member.account.id, name: member.account.name }, vec![]);
    for game in &games {
        kept.extend(app.archive.adopt(&account, game).await?);
    }
    kept.sort();
    kept.dedup();
    Ok(Json(GamesKept { kept }))
}

/// Mute or block a player, or stop doing so
#[utoipa::path(put, path = "/api/v1/account/relations/{name}", tag = "accounts",
    params(("name" = String, Path)), security(("token" = [])), request_body = NewRelation,
    responses((status = 204, description = "Set")))]
pub(super) async fn relate(
    State(app): Shared,
    Path(name): Path<String>,
    Extension(client): Extension<Client>,
    Owner(member): Owner,
    Body(NewRelation { relation }): Body<NewRelation>,
) -> ApiResult<StatusCode> {
    app.limits.admit(client, Ration::Changes)?;
    app.accounts.relate(&member, &name, relation).await?;
    Ok(StatusCode::NO_CONTENT)
}
