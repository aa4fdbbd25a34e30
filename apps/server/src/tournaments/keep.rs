//! Reading and storing a tournament, in step with its games.

use std::collections::HashSet;
use std::sync::Arc;

use futures_util::future::join_all;
use vorchess_core::{Outcome, Reason};
use vorchess_table::Table;

use super::stale::Part;
use super::{Consequences, FORMAT_VERSION, Tournament};
use crate::api_error::{ApiError, ApiResult};
use crate::app::App;
use crate::store::{LEASE_MS, Write};

/// The result of a game for the standings. Nobody wins at a table that nobody came to.
fn verdict(table: &Table) -> Option<Outcome> {
    table.outcome().map(|outcome| match outcome.winner {
        Some(winner) if outcome.reason == Reason::Forfeit && !table.has_come(winner) => {
            Outcome::draw(Reason::Forfeit)
        }
        _ => outcome,
    })
}

impl App {
    /// A tournament, with the result of every game that has ended.
    pub(crate) async fn tournament(self: &Arc<App>, id: &str) -> ApiResult<Tournament> {
        let (_turn, mut lost_races) = (self.tournaments.lock_of(id).lock().await, 0);
        loop {
            match self.read_tournament(id).await {
                Err(error) if error.may_retry(&mut lost_races) => {}
                tournament => return tournament,
            }
        }
    }

    /// Changes a tournament, and stores it together with what the change does to games. Should
    /// another server's change come first, `change` is made again on top of it.
    pub(crate) async fn change_tournament(
        self: &Arc<App>,
        id: &str,
        change: impl Fn(&mut Tournament) -> ApiResult<Consequences>,
    ) -> ApiResult<Tournament> {
        let attempt = || async {
            let mut tournament = self.read_tournament(id).await?;
            // Pairing a large field takes a while.
            let consequences = tokio::task::block_in_place(|| change(&mut tournament))?;
            let games = (consequences.cancelled.clone(), consequences.renamed.clone());
            self.save_tournament(&mut tournament, consequences).await?;
            ApiResult::Ok((tournament, games))
        };
        let (turn, mut lost_races) = (self.tournaments.lock_of(id).lock().await, 0);
        let (tournament, (cancelled, renamed)) = loop {
            match attempt().await {
                Err(error) if error.may_retry(&mut lost_races) => {}
                changed => break changed?,
            }
        };
        drop(turn);
        // The change is stored. A game that cannot be called off now will be when its lease ends.
        join_all(cancelled.iter().map(|game| self.settle_with(game, &tournament))).await;
        join_all(renamed.iter().map(|game| self.rename_seats(game, &tournament))).await;
        Ok(tournament)
    }

    async fn rename_seats(self: &Arc<App>, game: &str, tournament: &Tournament) -> ApiResult<()> {
        let mut held = self.hold(game).await?;
        for (player, name) in tournament.seat_names(game) {
            held = held.change(|table, now| table.rename(player, &name, now)).await?;
        }
        Ok(())
    }

    pub(crate) async fn save_tournament(
        self: &Arc<App>,
        tournament: &mut Tournament,
        Consequences { created, cancelled, .. }: Consequences,
    ) -> ApiResult<()> {
        tournament.seq += 1;
        let (id, seq) = (tournament.id.clone(), tournament.seq);
        let body = serde_json::to_string(tournament).map_err(ApiError::internal)?;
        let mut writes = vec![Write::Tournament { id: id.clone(), seq, body }];
        let at = Some(self.now() + LEASE_MS);
        writes.extend(cancelled.into_iter().map(|game| Write::TournamentDuty { game, at }));
        // In a task of its own, so that a client who hangs up cannot keep the news from others.
        let app = self.clone();
        let save = tokio::spawn(async move {
            app.commit_with_games(writes, created).await?;
            app.tournaments.heard_of(&id, seq);
            Ok(())
        });
        save.await.map_err(ApiError::internal)?
    }

    /// Does the [tournament's duty](crate::store::Duty::Tournament) of a game, having its lease.
    pub(crate) fn settle_in_background(self: &Arc<App>, id: String) {
        let app = self.clone();
        tokio::spawn(async move {
            let of = app.find(&id).await?.listing.tournament.clone().unwrap_or_default();
            // Reading it takes the result.
            app.settle_with(&id, &app.tournament(&of).await?).await
        });
    }

    async fn settle_with(self: &Arc<App>, game: &str, tournament: &Tournament) -> ApiResult<()> {
        if !tournament.games.iter().any(|link| link.game == game && !link.settled) {
            self.hold(game).await?.change(|table, now| Ok(table.cancel(now))).await?;
            self.store
                .commit(vec![Write::TournamentDuty { game: game.to_owned(), at: None }])
                .await?;
        }
        Ok(())
    }

    async fn read_tournament(self: &Arc<App>, id: &str) -> ApiResult<Tournament> {
        let stored = self.store.tournament(id).await?;
        let (seq, body) = stored.ok_or_else(|| ApiError::not_found("tournament"))?;
        let unreadable = |why: String| ApiError::internal(format_args!("tournament {id}: {why}"));
        let mut tournament: Tournament =
            serde_json::from_str(&body).map_err(|error| unreadable(error.to_string()))?;
        if tournament.version > FORMAT_VERSION {
            return Err(unreadable("a newer version wrote it".to_owned()));
        }
        (tournament.id, tournament.seq) = (id.to_owned(), seq);
        if self.take_results(&mut tournament).await? {
            self.save_tournament(&mut tournament, Consequences::default()).await?;
        }
        Ok(tournament)
    }

    async fn take_results(self: &Arc<App>, tournament: &mut Tournament) -> ApiResult<bool> {
        if tournament.games.iter().all(|link| link.settled) {
            return Ok(false);
        }
        let finished = self.store.finished_games_of(&tournament.id).await?;
        let (finished, mut changed) = (HashSet::<String>::from_iter(finished), vec![]);
        for link in &mut tournament.games {
            if link.settled || !finished.contains(&link.game) {
                continue;
            }
            let outcome = match self.hold(&link.game).await {
                Ok(held) => verdict(&held),
                Err(error) if error.is_passing() => return Err(error),
                // A damaged game has logged why, and the organiser can enter its result.
                Err(_) => None,
            };
            if let Some(outcome) = outcome {
                tournament.event.record(link.round, link.table, outcome)?;
                link.settled = true;
                changed.push(Part::Result(link.round, link.table));
            }
        }
        changed.iter().for_each(|part| tournament.note(part));
        Ok(!changed.is_empty())
    }
}
