//! Hints, threats, second tries, puzzles, drills, the opening book, odds and progress. Nothing of
//! them is stored.

use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::extract::State;
use serde::Serialize;
use serde::de::DeserializeOwned;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;
use vorchess_engine::{Engine, Host};
use vorchess_study::{DrillRequest, DrillTitle, DrillView, Error, ExplorerRequest, ExplorerView};
use vorchess_study::{HintRequest, HintView, NextPuzzleRequest, OddsRequest, OddsView};
use vorchess_study::{ProgressRequest, ProgressView, PuzzleInfo, PuzzleRequest, PuzzleView};
use vorchess_study::{RetryRequest, RetryView, ThemeView, ThemesRequest};
use vorchess_study::{ThreatsRequest, ThreatsView, WorksheetPuzzle, WorksheetRequest};

use crate::http::answers::JsonText;
use crate::http::app::{App, Shared};
use crate::http::error::ApiResult;
use crate::http::extract::{Body, Document, parse};
use crate::work::background::Caller;

pub(super) const LARGEST_GAME: usize = 256 * 1024;
/// Room for the longest progress that is kept, and for as much again that is imported.
const LARGEST_PROGRESS: usize = 6 * 1024 * 1024;
/// About what a hint or a second try takes.
const THOUGHT_MS: u32 = 300;
/// The same for a drill whose table is solved.
const DRILL_MS: u32 = 20;

pub(super) fn router() -> OpenApiRouter<Arc<App>> {
    OpenApiRouter::new()
        .routes(routes!(hint))
        .routes(routes!(threats))
        .routes(routes!(retry))
        .routes(routes!(explorer))
        .routes(routes!(puzzle))
        .routes(routes!(next_puzzle))
        .routes(routes!(themes))
        .routes(routes!(worksheet))
        .routes(routes!(drills, drill))
        .routes(routes!(odds))
        .routes(routes!(progress))
}

/// Answers a request that needs no engine.
async fn look<const LIMIT: usize, R: DeserializeOwned + 'static, V: Serialize + 'static>(
    app: &App,
    Document { bytes, client }: Document<LIMIT>,
    answer: fn(&R) -> Result<V, Error>,
) -> ApiResult<JsonText> {
    let length = bytes.len();
    let work = move |_: &Caller| JsonText::of(&answer(&parse(&bytes)?)?);
    app.answers.document(client, length, work).await
}

/// Answers one that takes an engine about `ms`.
async fn think<R: DeserializeOwned + Send + 'static, V: Send + 'static>(
    app: &App,
    Document { bytes, client }: Document<LARGEST_GAME>,
    ms: u32,
    answer: fn(&R, &mut Engine, &mut dyn Host) -> Result<V, Error>,
) -> ApiResult<Json<V>> {
    let request: R = parse(&bytes)?;
    app.limits.admit_work(client, ms)?;
    let cost = Duration::from_millis(ms.into());
    Ok(Json(
        app.engines
            .analyse(client, cost, move |engine, host| answer(&request, engine, host))
            .await?,
    ))
}

/// Ask for a hint in three steps
#[utoipa::path(post, path = "/api/v1/coach/hint", tag = "analysis", request_body = HintRequest,
    responses((status = 200, description = "The hint", body = HintView)))]
async fn hint(State(app): Shared, asked: Document<LARGEST_GAME>) -> ApiResult<Json<HintView>> {
    think(&app, asked, THOUGHT_MS, HintRequest::answer).await
}

/// List what the opponents threaten, and the men that hang
#[utoipa::path(post, path = "/api/v1/coach/threats", tag = "analysis", request_body = ThreatsRequest,
    responses((status = 200, description = "The threats", body = ThreatsView)))]
async fn threats(State(app): Shared, asked: Document<LARGEST_GAME>) -> ApiResult<JsonText> {
    look(&app, asked, ThreatsRequest::answer).await
}

/// Try another move in place of a mistake
#[utoipa::path(post, path = "/api/v1/analysis/retry", tag = "analysis", request_body = RetryRequest,
    responses((status = 200, description = "The verdict", body = RetryView)))]
async fn retry(State(app): Shared, asked: Document<LARGEST_GAME>) -> ApiResult<Json<RetryView>> {
    think(&app, asked, THOUGHT_MS, RetryRequest::answer).await
}

/// Look a position up in the opening book
#[utoipa::path(post, path = "/api/v1/analysis/explorer", tag = "analysis",
    request_body = ExplorerRequest,
    responses((status = 200, description = "The book's moves", body = ExplorerView)))]
async fn explorer(State(app): Shared, asked: Document<LARGEST_GAME>) -> ApiResult<JsonText> {
    look(&app, asked, ExplorerRequest::answer).await
}

/// Try moves in a puzzle
#[utoipa::path(post, path = "/api/v1/puzzles", tag = "analysis", request_body = PuzzleRequest,
    responses((status = 200, description = "The puzzle as it then stands", body = PuzzleView)))]
async fn puzzle(Body(request): Body<PuzzleRequest>) -> ApiResult<Json<PuzzleView>> {
    Ok(Json(request.answer()?))
}

/// Choose a puzzle
#[utoipa::path(post, path = "/api/v1/puzzles/next", tag = "analysis", request_body = NextPuzzleRequest,
    responses((status = 200, description = "The puzzle", body = PuzzleInfo)))]
async fn next_puzzle(State(app): Shared, asked: Document<LARGEST_PROGRESS>) -> ApiResult<JsonText> {
    look(&app, asked, NextPuzzleRequest::answer).await
}

/// List the themes of a game's puzzles
#[utoipa::path(post, path = "/api/v1/puzzles/themes", tag = "analysis", request_body = ThemesRequest,
    responses((status = 200, description = "The themes", body = Vec<ThemeView>)))]
async fn themes(Body(request): Body<ThemesRequest>) -> ApiResult<Json<Vec<ThemeView>>> {
    Ok(Json(request.answer()?))
}

/// Choose puzzles to print, with their answers
#[utoipa::path(post, path = "/api/v1/puzzles/worksheet", tag = "analysis",
    request_body = WorksheetRequest,
    responses((status = 200, description = "The puzzles", body = Vec<WorksheetPuzzle>)))]
async fn worksheet(State(app): Shared, asked: Document<LARGEST_GAME>) -> ApiResult<JsonText> {
    look(&app, asked, WorksheetRequest::answer).await
}

/// List the endgame drills
#[utoipa::path(get, path = "/api/v1/drills", tag = "analysis",
    responses((status = 200, description = "The drills", body = Vec<DrillTitle>)))]
async fn drills() -> Json<Vec<DrillTitle>> {
    Json(vorchess_study::drills())
}

/// Try moves in an endgame drill
#[utoipa::path(post, path = "/api/v1/drills", tag = "analysis", request_body = DrillRequest,
    responses((status = 200, description = "The drill as it then stands", body = DrillView)))]
async fn drill(State(app): Shared, asked: Document<LARGEST_GAME>) -> ApiResult<Json<DrillView>> {
    think(&app, asked, DRILL_MS, |request: &DrillRequest, engine, _| {
        request.answer(engine.tablebase())
    })
    .await
}

/// Make the first position of a game at odds
#[utoipa::path(post, path = "/api/v1/odds", tag = "analysis", request_body = OddsRequest,
    responses((status = 200, description = "The position", body = OddsView)))]
async fn odds(Body(request): Body<OddsRequest>) -> ApiResult<Json<OddsView>> {
    Ok(Json(request.answer()?))
}

/// Add to someone's progress, and work out what follows from it
#[utoipa::path(post, path = "/api/v1/progress", tag = "analysis", request_body = ProgressRequest,
    responses((status = 200, description = "The progress, for the client to keep", body = ProgressView)))]
async fn progress(State(app): Shared, asked: Document<LARGEST_PROGRESS>) -> ApiResult<JsonText> {
    look(&app, asked, ProgressRequest::answer).await
}
