//! The analysis board, the position editor and the lessons. Nothing of them is stored.

mod coach;

use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::extract::{Query, State};
use axum::http::header;
use axum::response::IntoResponse;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;
use vorchess_protocol::VariantId;
use vorchess_study::{AnalysisRequest, AnalysisView, EditorRequest, EditorView};
use vorchess_study::{Course, ImportedGame, LessonRequest, LessonView, PictureRequest};
use vorchess_study::{LinesRequest, LinesView, ReviewRequest, ReviewView};

use self::coach::LARGEST_GAME;
use super::answers::JsonText;
use super::app::{App, Shared};
use super::error::ApiResult;
use super::extract::{Body, Document, parse};
use crate::engines::LONGEST_ANALYSIS;
use crate::work::background::Caller;

const LARGEST_FILE: usize = 4 * 1024 * 1024;
/// About what one request for a review takes.
const REVIEW_MS: u32 = 500;

pub(super) fn router() -> OpenApiRouter<Arc<App>> {
    OpenApiRouter::new()
        .routes(routes!(analysis))
        .routes(routes!(import))
        .routes(routes!(picture))
        .routes(routes!(lines))
        .routes(routes!(review))
        .routes(routes!(editor))
        .routes(routes!(courses, lesson))
        .merge(coach::router())
}

/// Show or change an analysis board
#[utoipa::path(post, path = "/api/v1/analysis", tag = "analysis", request_body = AnalysisRequest,
    responses((status = 200, description = "The board", body = AnalysisView)))]
async fn analysis(
    State(app): Shared,
    Document { bytes, client }: Document<LARGEST_GAME>,
) -> ApiResult<JsonText> {
    let length = bytes.len();
    let answer = move |_: &Caller| JsonText::of(&parse::<AnalysisRequest>(&bytes)?.answer()?);
    app.answers.document(client, length, answer).await
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct ImportOptions {
    /// The game of records that name none; `vorchess` by default.
    variant: Option<VariantId>,
    /// Never read them as chess instead, even if their moves fit only that.
    exact: Option<bool>,
    /// The house rules of a FEN, with commas between.
    house: Option<String>,
}

/// Read a FEN, or the games of a PGN file in any encoding
#[utoipa::path(post, path = "/api/v1/analysis/import", tag = "analysis", params(ImportOptions),
    request_body(content = String, content_type = "application/octet-stream"),
    responses((status = 200, description = "The games", body = Vec<ImportedGame>)))]
async fn import(
    State(app): Shared,
    Query(options): Query<ImportOptions>,
    Document { bytes, client }: Document<LARGEST_FILE>,
) -> ApiResult<JsonText> {
    let (house, length) = (options.house.as_deref(), bytes.len());
    let reading = vorchess_study::Reading::new(options.variant, options.exact, house)?;
    let read = move |caller: &Caller| {
        // As values, the smallest games would take ten times the memory.
        vorchess_study::import_with(&bytes, reading, &|| caller.has_left(), |games| {
            JsonText::list(games)
        })?
    };
    app.answers.document(client, length, read).await
}

/// Draw the position of an analysis board
#[utoipa::path(post, path = "/api/v1/analysis/picture", tag = "analysis",
    request_body = PictureRequest,
    responses((status = 200, description = "SVG", body = String, content_type = "image/svg+xml")))]
async fn picture(
    State(app): Shared,
    Document { bytes, client }: Document<LARGEST_GAME>,
) -> ApiResult<impl IntoResponse> {
    let length = bytes.len();
    let draw = move |_: &Caller| Ok(parse::<PictureRequest>(&bytes)?.answer()?);
    let svg = app.answers.document(client, length, draw).await?;
    Ok(([(header::CONTENT_TYPE, "image/svg+xml")], svg))
}

/// Ask the engine for the best lines, for a second at most
#[utoipa::path(post, path = "/api/v1/analysis/lines", tag = "analysis", request_body = LinesRequest,
    responses((status = 200, description = "The lines", body = LinesView)))]
async fn lines(
    State(app): Shared,
    Document { bytes, client }: Document<LARGEST_GAME>,
) -> ApiResult<Json<LinesView>> {
    let mut request: LinesRequest = parse(&bytes)?;
    request.ms = request.ms.min(LONGEST_ANALYSIS.as_millis() as u32);
    app.limits.admit_work(client, request.ms)?;
    let cost = Duration::from_millis(request.ms.into());
    Ok(Json(
        app.engines.analyse(client, cost, move |engine, host| request.answer(engine, host)).await?,
    ))
}

/// Have the engine review the next few moves of a game
#[utoipa::path(post, path = "/api/v1/analysis/review", tag = "analysis",
    request_body = ReviewRequest,
    responses((status = 200, description = "The game so far reviewed", body = ReviewView)))]
async fn review(
    State(app): Shared,
    Document { bytes, client }: Document<LARGEST_GAME>,
) -> ApiResult<Json<ReviewView>> {
    let request: ReviewRequest = parse(&bytes)?;
    app.limits.admit_work(client, REVIEW_MS)?;
    let cost = Duration::from_millis(REVIEW_MS.into());
    Ok(Json(
        app.engines.analyse(client, cost, move |engine, host| request.answer(engine, host)).await?,
    ))
}

/// Check or change a position that is being set up
#[utoipa::path(post, path = "/api/v1/editor", tag = "analysis", request_body = EditorRequest,
    responses((status = 200, description = "The position", body = EditorView)))]
async fn editor(Body(request): Body<EditorRequest>) -> ApiResult<Json<EditorView>> {
    Ok(Json(request.answer()?))
}

/// List the lessons
#[utoipa::path(get, path = "/api/v1/lessons", tag = "analysis",
    responses((status = 200, description = "The lessons of each game", body = Vec<Course>)))]
async fn courses() -> Json<Vec<Course>> {
    Json(vorchess_study::courses())
}

/// Try moves in a lesson
#[utoipa::path(post, path = "/api/v1/lessons", tag = "analysis", request_body = LessonRequest,
    responses((status = 200, description = "The lesson as it then stands", body = LessonView)))]
async fn lesson(Body(request): Body<LessonRequest>) -> ApiResult<Json<LessonView>> {
    Ok(Json(request.answer()?))
}
