//! Every route, and its description.

use std::sync::Arc;

use axum::extract::DefaultBodyLimit;
use axum::routing::get;
use axum::{Json, Router, middleware};
use utoipa::OpenApi;
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa::openapi::{Content, Ref, ResponseBuilder};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;
use vorchess_table::{ClientMessage, ServerMessage};

use super::app::App;
use super::error::ErrorBody;
use super::extract::LARGEST_MESSAGE;
use super::{
    accounts, admin, company, downloads, games, guard, lobby, lobby_socket, operations, page,
    play_socket, players, seats, seeks, study, tournament_socket, tournaments,
};
use crate::company::wire::CompanyMessage;
use crate::lobby::wire::{LobbyMessage, LobbyRequest};
use crate::tournaments::wire::TournamentMessage;

#[derive(OpenApi)]
#[openapi(
    info(title = "vorchess", description = "Play VorChess, Vortex Chess and chess."),
    components(schemas(
        ErrorBody,
        ClientMessage,
        ServerMessage,
        TournamentMessage,
        CompanyMessage,
        LobbyRequest,
        LobbyMessage
    ))
)]
struct Description;

pub(super) fn router(app: &Arc<App>) -> Router {
    let (router, mut description) = OpenApiRouter::with_openapi(Description::openapi())
        .routes(routes!(seats::create, lobby::summaries))
        .routes(routes!(games::view))
        .routes(routes!(seats::join))
        .routes(routes!(games::make_move))
        .routes(routes!(games::act))
        .routes(routes!(games::position))
        .routes(routes!(games::pgn))
        .routes(routes!(play_socket::connect))
        .routes(routes!(lobby::lobby))
        .routes(routes!(lobby_socket::connect))
        .routes(routes!(seeks::seek))
        .routes(routes!(seeks::challenge, seeks::challenges))
        .routes(routes!(seeks::accept_challenge))
        .routes(routes!(seeks::remove_challenge))
        .routes(routes!(company::company))
        .routes(routes!(company::claim))
        .routes(routes!(company::say))
        .routes(routes!(company::report))
        .routes(routes!(accounts::sign_up))
        .routes(routes!(accounts::sign_in, accounts::sign_out))
        .routes(routes!(accounts::recover))
        .routes(routes!(accounts::view_account, accounts::delete_account))
        .routes(routes!(accounts::change_password))
        .routes(routes!(accounts::add_bot_token))
        .routes(routes!(accounts::end_session))
        .routes(routes!(accounts::keep_games))
        .routes(routes!(accounts::relate))
        .routes(routes!(downloads::export_account))
        .routes(routes!(players::profile))
        .routes(routes!(players::rating_history))
        .routes(routes!(players::player_games))
        .routes(routes!(downloads::player_pgn))
        .routes(routes!(players::leaderboard))
        .routes(routes!(admin::reports))
        .routes(routes!(admin::administer))
        .routes(routes!(tournaments::create))
        .routes(routes!(tournaments::view))
        .routes(routes!(tournaments::join))
        .routes(routes!(tournaments::add_players))
        .routes(routes!(tournaments::organise))
        .routes(routes!(tournaments::of_game))
        .routes(routes!(tournaments::pgn))
        .routes(routes!(tournaments::export))
        .routes(routes!(tournament_socket::connect))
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
        for operation in
            [&mut path.get, &mut path.post, &mut path.put, &mut path.delete].into_iter().flatten()
        {
            operation.responses.responses.insert("default".to_owned(), refusal.clone().into());
        }
    }
}
