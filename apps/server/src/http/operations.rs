//! Routes about the server itself.

use axum::Json;
use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use fast_qr::convert::svg::SvgBuilder;
use fast_qr::{ECL, QRBuilder};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::app::Shared;
use super::error::{ApiError, ApiResult};
use super::extract::Body;
use crate::fault::Fault;

const LONGEST_QR_TEXT: usize = 400;
const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

/// About the server.
#[derive(Debug, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ServerInfo {
    version: &'static str,
    /// The page's address for other devices, ending in `/`; null if they cannot reach it.
    share_url: Option<String>,
    /// Whether people can sign up.
    sign_up: bool,
    /// Whether games have a chat.
    chat: bool,
}

/// What a QR code is to say.
#[derive(Debug, Deserialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(crate) struct QrRequest {
    /// Up to 400 bytes.
    text: String,
}

/// Learn the version and the address to share
#[utoipa::path(get, path = "/api/v1/server", tag = "server",
    responses((status = 200, description = "About the server", body = ServerInfo)))]
pub(super) async fn about(State(app): Shared) -> Json<ServerInfo> {
    Json(ServerInfo {
        version: env!("CARGO_PKG_VERSION"),
        share_url: app.share_url.clone(),
        sign_up: !app.settings.no_sign_up,
        chat: !app.settings.no_chat,
    })
}

/// Draw a QR code
///
/// The text is a body rather than a query, because a link may hold a token.
#[utoipa::path(post, path = "/api/v1/qr", tag = "server", request_body = QrRequest,
    responses((status = 200, description = "SVG", body = String, content_type = "image/svg+xml")))]
pub(super) async fn qr_code(
    Body(QrRequest { text }): Body<QrRequest>,
) -> ApiResult<impl IntoResponse> {
    if text.is_empty() || text.len() > LONGEST_QR_TEXT {
        return Err(ApiError::invalid(format!("a QR code holds 1 to {LONGEST_QR_TEXT} bytes")));
    }
    let code = QRBuilder::new(text).ecl(ECL::M).build().map_err(Fault::internal)?;
    Ok(([(header::CONTENT_TYPE, "image/svg+xml")], SvgBuilder::default().to_str(&code)))
}

/// Check that the server is up and can read its database
#[utoipa::path(get, path = "/healthz", tag = "server",
    responses((status = 200, description = "Healthy", body = Object)))]
pub(super) async fn health(State(app): Shared) -> ApiResult<Json<serde_json::Value>> {
    app.store.read.check().await.map_err(Fault::from)?;
    Ok(Json(serde_json::json!({"status": "ok"})))
}

/// Read the figures for Prometheus
#[utoipa::path(get, path = "/metrics", tag = "server",
    responses((status = 200, description = "Metrics", body = String, content_type = OPEN_METRICS)))]
pub(super) async fn metrics(State(app): Shared) -> ApiResult<impl IntoResponse> {
    app.metrics.games_in_memory.set(app.games.in_memory() as i64);
    app.metrics.engine_tasks.set(app.computers.busy() as i64);
    app.metrics.unread_bytes.set(app.answers.unread_bytes() as i64);
    Ok(([(header::CONTENT_TYPE, OPEN_METRICS)], app.metrics.encode().map_err(Fault::internal)?))
}
