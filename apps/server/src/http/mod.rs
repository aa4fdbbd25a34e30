//! The routes.

#![expect(unused_qualifications, reason = "`utoipa::path` writes them")]

mod connections;
mod extract;
pub(crate) mod games;
mod guard;
mod limits;
pub(crate) mod lobby;
pub(crate) mod operations;
mod origin;
mod page;
mod play_socket;
mod socket;
mod study;
mod tournaments;

use std::sync::Arc;

use axum::extract::DefaultBodyLimit;
use axum::routing::get;
use axum::{Json, Router, middleware};
pub(crate) use connections::serve;
pub(crate) use limits::Limits;
use utoipa::OpenApi;
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa::openapi::{Content, Ref, ResponseBuilder};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;
use vorchess_table::{ClientMessage, ServerMessage};

use crate::api_error::ErrorBody;
use crate::app::App;
use crate::tournaments::wire::TournamentMessage;

/// The most bytes in a request's body or a socket's message.
const LARGEST_MESSAGE: usize = 8 * 1024;

type Shared = axum::extract::State<Arc<App>>;

#[derive(OpenApi)]
#[openapi(
    info(title = "vorchess", description = "Play VorChess, Vortex Chess and chess."),
    components(schemas(ErrorBody, ClientMessage, ServerMessage, TournamentMessage))
)]
struct Description;

fn router(app: &Arc<App>) -> Router {
    let (router, mut description) = OpenApiRouter::with_openapi(Description::openapi())
        .routes(routes!(games::create, lobby::summaries))
        .routes(routes!(games::view))
        .routes(routes!(games::join))
        .routes(routes!(games::make_move))
        .routes(routes!(games::act))
        .routes(routes!(games::position))
        .routes(routes!(games::pgn))
        .routes(routes!(play_socket::connect))
        .routes(routes!(lobby::lobby))
        .routes(routes!(tournaments::create))
        .routes(routes!(tournaments::view))
        .routes(routes!(tournaments::join))
        .routes(routes!(tournaments::add_players))
        .routes(routes!(tournaments::organise))
        .routes(routes!(tournaments::of_game))
        .routes(routes!(tournaments::pgn))
        .routes(routes!(tournaments::export))
        .routes(routes!(tournaments::connect))
        .merge(study::router())
        .routes(routes!(operations::about))
        .routes(routes!(operations::qr_code))
        .routes(routes!(operations::health))
        .routes(routes!(operations::metrics))
        .split_for_parts();
    describe_what_all_share(&mut description);
    router
        .route("/api/v1/openapi.json", get(async move || Json(description)))
        .merge(page::router())
        .layer(DefaultBodyLimit::max(LARGEST_MESSAGE))
        .layer(middleware::from_fn_with_state(app.clone(), guard::guard))
        .with_state(app.clone())
}

fn describe_what_all_share(description: &mut utoipa::openapi::OpenApi) {
    let bearer = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    description.components.get_or_insert_default().add_security_scheme("token", bearer);
    let body = Content::new(Some(Ref::from_schema_name("ErrorBody")));
    let refusal = ResponseBuilder::new().description("A refusal").content("application/json", body);
    let refusal = refusal.build();
    for path in description.paths.paths.values_mut() {
        for operation in [&mut path.get, &mut path.post].into_iter().flatten() {
            operation.responses.responses.insert("default".to_owned(), refusal.clone().into());
        }
    }
}
