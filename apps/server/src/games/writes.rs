//! Turning events into writes, with the duties that follow from them.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use vorchess_table::{Event, Table};

use super::Held;
use crate::api_error::{ApiError, ApiResult};
use crate::app::App;
use crate::store::{Append, LEASE_MS, Listing, Write};

impl App {
    /// The write that stores `events`, which `table` has applied last.
    pub(crate) fn append(
        &self,
        id: &str,
        listing: &Listing,
        table: &Table,
        events: &[Event],
    ) -> ApiResult<Append> {
        let events: Result<_, _> = events.iter().map(serde_json::to_string).collect();
        let now = self.now();
        // The lease on a computer's turn comes with the write, if this server has room for it.
        let lease_ms = || if self.room_for_computers() > 0 { LEASE_MS } else { 0 };
        Ok(Append {
            game: id.to_owned(),
            listing: listing.clone(),
            seq: table.seq(),
            events: events.map_err(ApiError::internal)?,
            status: table.status(),
            at: now,
            flag_at: table.deadline(),
            computer_at: table.computer_task(now).map(|_| now + lease_ms()),
            tournament_at: None,
        })
    }

    /// Commits `writes` together with the logs of new games, and sets their computers going.
    pub(crate) async fn commit_with_games(
        self: &Arc<App>,
        mut writes: Vec<Write>,
        games: Vec<Append>,
    ) -> ApiResult<()> {
        let created: Vec<_> = games.iter().map(|new| (new.game.clone(), leased_seq(new))).collect();
        writes.extend(games.into_iter().map(Write::Game));
        self.store.commit(writes).await?;
        for (id, leased_seq) in created {
            tracing::info!(game = id, "game created");
            self.metrics.games_created.inc();
            if let Some(seq) = leased_seq {
                self.serve_computers(id, seq);
            }
        }
        Ok(())
    }

    /// Sets the computer of a game going in the background, having the lease for `seq`.
    pub(crate) fn serve_computers(self: &Arc<App>, id: String, seq: u32) {
        let app = self.clone();
        tokio::spawn(async move {
            let game = app.find(&id).await?;
            game.leased_seq.fetch_max(seq, Ordering::Relaxed);
            Held::current(&app, &game).await.map(drop)
        });
    }
}

/// The `seq` for which a write takes the lease on the computer seats, if it does.
pub(super) fn leased_seq(append: &Append) -> Option<u32> {
    (append.computer_at > Some(append.at)).then_some(append.seq)
}
