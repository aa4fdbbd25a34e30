//! The analysis board, the position editor and the lessons. Nothing of them is stored.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, FromRequest, Query, Request, State};
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use axum::{Extension, Json};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use utoipa::IntoParams;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;
use vorchess_protocol::Code;
use vorchess_protocol::VariantId;
use vorchess_study::{AnalysisRequest, AnalysisView, EditorRequest, EditorView};
use vorchess_study::{Course, ImportedGame, LessonRequest, LessonView, PictureRequest};
use vorchess_study::{LinesRequest, LinesView, ReviewRequest, ReviewView};

use super::Shared;
use super::extract::{Body, parse};
use super::limits::Client;
use crate::api_error::{ApiError, ApiResult};
use crate::app::App;
use crate::engines::analysis::{LONGEST_ANALYSIS, analyse, read};

const LARGEST_GAME: usize = 256 * 1024;
const LARGEST_FILE: usize = 4 * 1024 * 1024;
/// Reading is charged like engine time, at this many bytes to the millisecond.
const BYTES_A_MS: usize = 1024;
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
}

/// A body of at most `LIMIT` bytes, which its sender has been charged for.
pub(super) struct Document<const LIMIT: usize>(pub(super) Bytes);

impl<const LIMIT: usize> FromRequest<Arc<App>> for Document<LIMIT> {
    type Rejection = ApiError;

    async fn from_request(mut request: Request, app: &Arc<App>) -> ApiResult<Self> {
        DefaultBodyLimit::max(LIMIT).apply(&mut request);
        let client = request.extensions().get::<Client>().copied();
        let client = client.ok_or_else(|| ApiError::internal("the guard has named no client"))?;
        let bytes = Bytes::from_request(request, app).await.map_err(|rejection| {
            if rejection.status() != StatusCode::PAYLOAD_TOO_LARGE {
                return ApiError::new(rejection.status(), Code::Malformed, rejection.body_text());
            }
            let message = format!("this server reads at most {} KiB here", LIMIT / 1024);
            ApiError::new(rejection.status(), Code::TooLarge, message)
        })?;
        app.limits.admit_work(client, (bytes.len() / BYTES_A_MS) as u32)?;
        Ok(Document(bytes))
    }
}

impl Document<LARGEST_GAME> {
    async fn answer<R: DeserializeOwned + 'static, T: Send + 'static>(
        self,
        app: &App,
        answer: fn(&R) -> Result<T, vorchess_study::Error>,
    ) -> ApiResult<T> {
        read(app, move || Ok(answer(&parse(&self.0)?)?)).await
    }
}

/// Show or change an analysis board
#[utoipa::path(post, path = "/api/v1/analysis", tag = "analysis", request_body = AnalysisRequest,
    responses((status = 200, description = "The board", body = AnalysisView)))]
async fn analysis(
    State(app): Shared,
    body: Document<LARGEST_GAME>,
) -> ApiResult<Json<AnalysisView>> {
    body.answer(&app, AnalysisRequest::answer).await.map(Json)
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
    Document(bytes): Document<LARGEST_FILE>,
) -> ApiResult<Json<Vec<ImportedGame>>> {
    let house = options.house.as_deref();
    let reading = vorchess_study::Reading::new(options.variant, options.exact, house)?;
    read(&app, move || Ok(Json(vorchess_study::import(&bytes, reading)?))).await
}

/// Draw the position of an analysis board
#[utoipa::path(post, path = "/api/v1/analysis/picture", tag = "analysis",
    request_body = PictureRequest,
    responses((status = 200, description = "SVG", body = String, content_type = "image/svg+xml")))]
async fn picture(State(app): Shared, body: Document<LARGEST_GAME>) -> ApiResult<impl IntoResponse> {
    let svg = body.answer(&app, PictureRequest::answer).await?;
    Ok(([(header::CONTENT_TYPE, "image/svg+xml")], svg))
}

/// Ask the engine for the best lines, for a second at most
#[utoipa::path(post, path = "/api/v1/analysis/lines", tag = "analysis", request_body = LinesRequest,
    responses((status = 200, description = "The lines", body = LinesView)))]
async fn lines(
    State(app): Shared,
    Extension(client): Extension<Client>,
    Document(bytes): Document<LARGEST_GAME>,
) -> ApiResult<Json<LinesView>> {
    let mut request: LinesRequest = parse(&bytes)?;
    request.ms = request.ms.min(LONGEST_ANALYSIS.as_millis() as u32);
    app.limits.admit_work(client, request.ms)?;
    analyse(app, move |engine, host| request.answer(engine, host)).await.map(Json)
}

/// Have the engine review the next few moves of a game
#[utoipa::path(post, path = "/api/v1/analysis/review", tag = "analysis",
    request_body = ReviewRequest,
    responses((status = 200, description = "The game so far reviewed", body = ReviewView)))]
async fn review(
    State(app): Shared,
    Extension(client): Extension<Client>,
    Document(bytes): Document<LARGEST_GAME>,
) -> ApiResult<Json<ReviewView>> {
    let request: ReviewRequest = parse(&bytes)?;
    app.limits.admit_work(client, REVIEW_MS)?;
    analyse(app, move |engine, host| request.answer(engine, host)).await.map(Json)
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
