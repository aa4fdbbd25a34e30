//! Profiles, archives and leaderboards.

use axum::Json;
use axum::extract::{Path, Query, State};
use serde::Deserialize;
use utoipa::IntoParams;
use vorchess_protocol::VariantId;

use super::app::Shared;
use super::error::{ApiError, ApiResult};
use crate::accounts::Identity;
use crate::archive::Cursor;
use crate::archive::wire::{GamePage, Leaderboard, Profile, RatingHistory};
use crate::presence::Spot;
use crate::store::site::archive::Filter;

const USUAL_PAGE: u32 = 30;
const LONGEST_PAGE: u32 = 100;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Paging {
    /// The `next` of the page before.
    #[serde(alias = "next")]
    before: Option<String>,
    /// 1 to 100 games; 30 by default.
    limit: Option<u32>,
    /// Leave out the games that are over.
    unfinished: Option<bool>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Field {
    /// List the bots, in place of the people.
    bots: Option<bool>,
}

fn variant(id: &str) -> ApiResult<VariantId> {
    id.parse().map(VariantId).map_err(|_| ApiError::not_found("variant"))
}

/// See a player
#[utoipa::path(get, path = "/api/v1/players/{name}", tag = "players", params(("name" = String, Path)),
    responses((status = 200, description = "The profile", body = Profile)))]
pub(super) async fn profile(
    State(app): Shared,
    Path(name): Path<String>,
) -> ApiResult<Json<Profile>> {
    let account = app.accounts.named(&name).await?;
    let online = app.presence.empty_since(&Spot::site(&account.id)).await? == [None];
    Ok(Json(app.archive.profile(account, online).await?))
}

/// See how a player's rating has gone
#[utoipa::path(get, path = "/api/v1/players/{name}/ratings/{variant}", tag = "players",
    params(("name" = String, Path), ("variant" = VariantId, Path)),
    responses((status = 200, description = "The oldest first", body = RatingHistory)))]
pub(super) async fn rating_history(
    State(app): Shared,
    Path((name, id)): Path<(String, String)>,
) -> ApiResult<Json<RatingHistory>> {
    let account = app.accounts.named(&name).await?;
    Ok(Json(app.archive.history(&account.id, variant(&id)?).await?))
}

/// List a player's games
///
/// Games that were called off are left out. Those with a free seat are shown only to their player.
#[utoipa::path(get, path = "/api/v1/players/{name}/games", tag = "players",
    params(("name" = String, Path), Paging), security((), ("token" = [])),
    responses((status = 200, description = "The newest first", body = GamePage)))]
pub(super) async fn player_games(
    State(app): Shared,
    Path(name): Path<String>,
    Query(paging): Query<Paging>,
    identity: Identity,
) -> ApiResult<Json<GamePage>> {
    let limit = paging.limit.unwrap_or(USUAL_PAGE);
    if !(1..=LONGEST_PAGE).contains(&limit) {
        return Err(ApiError::invalid(format!("a page has 1 to {LONGEST_PAGE} games")));
    }
    let before = paging.before.map_or(Ok(Cursor::START), |text| text.parse());
    let before = before.map_err(|()| ApiError::invalid("`before` takes the `next` of a page"))?;
    let id = app.accounts.named(&name).await?.id;
    let waiting = identity.account_id() == Some(&id);
    let filter = Filter { waiting, finished: paging.unfinished != Some(true) };
    Ok(Json(app.archive.games_of(&id, filter, &before, limit).await?))
}

/// List the best players of a variant
#[utoipa::path(get, path = "/api/v1/leaderboards/{variant}", tag = "players",
    params(("variant" = VariantId, Path), Field),
    responses((status = 200, description = "The best first", body = Leaderboard)))]
pub(super) async fn leaderboard(
    State(app): Shared,
    Path(id): Path<String>,
    Query(Field { bots }): Query<Field>,
) -> ApiResult<Json<Leaderboard>> {
    Ok(Json(app.archive.leaderboard(variant(&id)?, bots == Some(true)).await?))
}
