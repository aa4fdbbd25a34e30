//! Lists of games.

use axum::Json;
use axum::extract::{Query, State};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use vorchess_table::{Status, Summary};

use super::app::{App, Shared};
use super::error::{ApiError, ApiResult};
use crate::lobby::wire::SeekView;

const MOST_IDS: usize = 50;
const MOST_LISTED: u32 = 20;
const LIVE_FOR_MS: u64 = 10 * 60_000;

/// A game in a list.
#[derive(Debug, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct GameSummary {
    id: String,
    #[serde(flatten)]
    summary: Summary,
}

/// The public games, the latest first, and who waits for one.
#[derive(Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Lobby {
    /// With a free seat, from the last hour, or with days for a move, the last 14 days.
    open: Vec<GameSummary>,
    /// Being played, with a move in the last ten minutes.
    live: Vec<GameSummary>,
    /// How many people have the lobby's socket open, or are seeking.
    online: u32,
    seeks: Vec<SeekView>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Ids {
    /// Up to 50 ids, with commas between them.
    ids: String,
}

/// Summarise some games
///
/// Ids that name no game are left out.
#[utoipa::path(get, path = "/api/v1/games", tag = "games", params(Ids),
    responses((status = 200, description = "In the order asked for", body = [GameSummary])))]
pub(super) async fn summaries(
    State(app): Shared,
    Query(Ids { ids }): Query<Ids>,
) -> ApiResult<Json<Vec<GameSummary>>> {
    let ids: Vec<String> = ids.split(',').map(str::to_owned).collect();
    if ids.len() > MOST_IDS {
        return Err(ApiError::invalid(format!("ask for at most {MOST_IDS} games at once")));
    }
    summarise(&app, ids).await.map(Json)
}

/// List open seats and live games
#[utoipa::path(get, path = "/api/v1/lobby", tag = "games",
    responses((status = 200, description = "The public games", body = Lobby)))]
pub(super) async fn lobby(State(app): Shared) -> ApiResult<Json<Lobby>> {
    let open = app.board.open_games().await?.into_iter().map(|game| game.id).collect();
    let live = app.games.public(Status::Playing, LIVE_FOR_MS, MOST_LISTED).await?;
    let (open, live) = (summarise(&app, open).await?, summarise(&app, live).await?);
    let (online, seeks) = (app.presence.online().await?, app.board.seeks().await?);
    Ok(Json(Lobby { open, live, online, seeks }))
}

async fn summarise(app: &App, ids: Vec<String>) -> ApiResult<Vec<GameSummary>> {
    let mut summaries = Vec::new();
    for id in ids {
        match async { app.games.find(&id).await?.read().await }.await {
            Ok(table) => {
                summaries.push(GameSummary { id, summary: table.summary(app.games.now()) });
            }
            // A passing fault must not look as if the game were gone.
            Err(error) if error.is_passing() => return Err(error.into()),
            Err(_) => {}
        }
    }
    Ok(summaries)
}
