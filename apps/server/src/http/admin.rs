//! Keeping order.

use std::num::NonZeroU32;

use axum::Json;
use axum::extract::State;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::app::Shared;
use super::error::ApiResult;
use super::extract::Body;
use super::identity::Administrator;
use crate::company::wire::Reports;
use crate::fault::Fault;

/// What an administrator can do.
#[derive(Debug, Deserialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "kebab-case")]
pub(crate) enum AdminAction {
    /// Ends the account's sessions, and keeps it from signing in, chatting and being rated.
    Ban {
        name: String,
    },
    Unban {
        name: String,
    },
    /// Also in the account's games and chat.
    Rename {
        name: String,
        new_name: String,
    },
    /// Ends the account's sessions and its password, and gives a recovery code for its owner.
    ResetPassword {
        name: String,
    },
    /// Takes a game out of the lobby. Its link still works.
    Unlist {
        game: String,
    },
    CloseReport {
        id: String,
    },
    /// Deletes guests' unfinished games that nobody has touched for so many days.
    Prune {
        #[schema(value_type = u32, minimum = 1)]
        days: NonZeroU32,
    },
}

/// What came of an administrator's action.
#[derive(Default, Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct AdminResult {
    /// After `reset-password`.
    recovery_code: Option<String>,
    /// After `prune`, how many games have gone.
    pruned: Option<u32>,
}

/// List the open reports
#[utoipa::path(get, path = "/api/v1/admin/reports", tag = "administration", security(("token" = [])),
    responses((status = 200, description = "The oldest first", body = Reports)))]
pub(super) async fn reports(State(app): Shared, _: Administrator) -> ApiResult<Json<Reports>> {
    Ok(Json(Reports { reports: app.companies.reports().await? }))
}

/// Act as an administrator
#[utoipa::path(post, path = "/api/v1/admin/actions", tag = "administration", security(("token" = [])),
    request_body = AdminAction, responses((status = 200, description = "Done", body = AdminResult)))]
pub(super) async fn administer(
    State(app): Shared,
    Administrator(member): Administrator,
    Body(action): Body<AdminAction>,
) -> ApiResult<Json<AdminResult>> {
    let mut result = AdminResult::default();
    match &action {
        AdminAction::Ban { name } => app.accounts.ban(name).await?,
        AdminAction::Unban { name } => app.accounts.unban(name).await?,
        AdminAction::Rename { name, new_name } => app.accounts.rename(name, new_name).await?,
        AdminAction::ResetPassword { name } => {
            result.recovery_code = Some(app.accounts.reset_password(name).await?);
        }
        AdminAction::Unlist { game } => app.board.unlist(&app.games.find(game).await?.id).await?,
        AdminAction::CloseReport { id } => app.companies.close_report(id).await?,
        &AdminAction::Prune { days } => {
            // In a task of its own, since it may outlast the request.
            let archive = app.archive.clone();
            let pruning = tokio::spawn(async move { archive.prune(days.get()).await });
            result.pruned = Some(pruning.await.map_err(Fault::internal)??);
        }
    }
    tracing::info!(administrator = member.account.name, ?action, "an administrator has acted");
    Ok(Json(result))
}
