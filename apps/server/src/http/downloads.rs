//! All of an account's games. They are written one by one, as fast as the client reads.

use std::io;
use std::sync::Arc;

use axum::Extension;
use axum::body::Body;
use axum::extract::{Path, State};
use axum::response::Response;
use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use serde_json::{Map, json};
use vorchess_core::Variant;
use vorchess_protocol::{Code, Problem};
use vorchess_table::Status;

use super::app::{App, Shared};
use super::error::{ApiError, ApiResult};
use super::games::{PGN, download, pgn_text};
use super::identity::Owner;
use super::limits::Ration;
use crate::archive::Cursor;
use crate::client::Client;
use crate::games::ArchivedGame;
use crate::store::site::archive::Filter;

const PAGE: u32 = 100;
const EXPORT_VERSION: u32 = 1;

/// Each game of the account with its PGN, the newest first. A damaged game has none.
fn records(
    app: Arc<App>,
    client: Client,
    account: String,
    only_finished: bool,
) -> impl Stream<Item = ApiResult<(ArchivedGame, Option<String>)>> {
    let archive = app.archive.clone();
    let pages = stream::try_unfold(Some(Cursor::START), move |before| {
        let (archive, account) = (archive.clone(), account.clone());
        async move {
            let Some(before) = before else { return ApiResult::Ok(None) };
            let filter = Filter { waiting: true, finished: true };
            let mut page = archive.games_of(&account, filter, &before, PAGE).await?;
            let next = page.next.and(page.games.last()).map(Cursor::after);
            page.games.retain(|game| game.status == Status::Finished || !only_finished);
            Ok(Some((stream::iter(page.games).map(Ok), next)))
        }
    });
    pages.try_flatten().and_then(move |game: ArchivedGame| {
        let app = app.clone();
        async move {
            match pgn_text(&app, client, &game.id).await {
                Err(error) if error.code() == Code::Internal => Ok((game, None)),
                text => Ok((game, Some(text?))),
            }
        }
    })
}

/// After a fault the connection is broken, so that half a file cannot pass for all of it.
fn body(parts: impl Stream<Item = ApiResult<String>> + Send + 'static) -> Body {
    Body::from_stream(
        parts.map_err(|error: ApiError| io::Error::other(Problem::from(error).message)),
    )
}

/// Download all of a player's finished games
#[utoipa::path(get, path = "/api/v1/players/{name}/pgn", tag = "players",
    params(("name" = String, Path)),
    responses((status = 200, description = "PGN, the newest first", body = String, content_type = PGN)))]
pub(super) async fn player_pgn(
    State(app): Shared,
    Path(name): Path<String>,
    Extension(client): Extension<Client>,
) -> ApiResult<Response> {
    let account = app.accounts.named(&name).await?;
    app.limits.admit(client, Ration::Downloads)?;
    let texts = records(app, client, account.id, true)
        .map_ok(|(_, text)| text.map_or(String::new(), |text| format!("{}\n\n", text.trim_end())));
    let name = account.name.replace(|c: char| !c.is_ascii(), "_");
    Ok(download(PGN, &format!("vorchess-{name}.pgn"), body(texts)))
}

/// Download all that is stored about one's account
#[utoipa::path(get, path = "/api/v1/account/export", tag = "accounts", security(("token" = [])),
    responses((status = 200, description = "The account, its ratings, chat, reports, challenges and games", body = Object)))]
pub(super) async fn export_account(
    State(app): Shared,
    Extension(client): Extension<Client>,
    Owner(member): Owner,
) -> ApiResult<Response> {
    app.limits.admit(client, Ration::Downloads)?;
    let id = member.account.id.clone();
    let mut history = Map::new();
    for variant in Variant::ALL {
        let points = app.archive.history(&id, variant.into()).await?;
        history.insert(variant.id().to_owned(), json!(points));
    }
    let (lines, reports) = app.companies.written_by(&id).await?;
    let chat: Vec<_> =
        lines.iter().map(|(game, line)| json!({"game": game, "line": line})).collect();
    let head = json!({
        "version": EXPORT_VERSION,
        "account": app.accounts.view(&member).await?,
        "profile": app.archive.profile(member.account.clone(), true).await?,
        "rating_history": history,
        "chat": chat,
        "reports": reports,
        "challenges": app.challenges.of(&id).await?,
        "games": [],
    });
    let mut head = head.to_string();
    let tail = head.split_off(head.len() - "]}".len());
    let games = records(app, client, id, false).enumerate().map(|(place, record)| {
        let (game, pgn) = record?;
        let mut game = json!(game);
        game["pgn"] = pgn.into();
        Ok(format!("{}\n{game}", if place == 0 { "" } else { "," }))
    });
    let parts = stream::iter([Ok(head)]).chain(games).chain(stream::iter([Ok(tail)]));
    Ok(download("application/json", "vorchess-account.json", body(parts)))
}
