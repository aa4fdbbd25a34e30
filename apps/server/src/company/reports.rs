//! Complaints to the administrator.

use serde::{Deserialize, Serialize};

use super::error::{Error, LONGEST_REPORT, MOST_REPORTS};
use super::room::Companies;
use super::wire::{ChatLine, NewReport, ReportView};
use crate::accounts::Identity;
use crate::fault::Fault;
use crate::secret;
use crate::store::site::body;
use crate::store::site::chat::{self, ReportRow};

const LINES_KEPT: usize = 50;
const MOST_LISTED: u32 = 100;

#[derive(Serialize, Deserialize)]
struct Report {
    by: String,
    game: Option<String>,
    text: String,
    chat: Vec<ChatLine>,
}

fn view(row: ReportRow) -> Result<ReportView, Fault> {
    let Report { by, game, text, chat } = body::read(&row.body)?;
    Ok(ReportView { id: row.id, at: row.at, by, player: row.name, game, text, chat })
}

impl Companies {
    pub(crate) async fn report(&self, identity: &Identity, report: NewReport) -> Result<(), Error> {
        let (NewReport { text, player, game }, store) = (report, &self.publisher.store);
        let (mut table, mut lines) = (None, Vec::new());
        if let Some(id) = &game {
            table = Some(self.games.find(id).await?.read().await?);
            lines = store.all(chat::lines(id)).await?;
        }
        let speaker = self.speaker(identity, table.as_deref()).await?;
        let reporter =
            speaker.account.as_deref().or(identity.person_id()).ok_or(Error::Stranger)?;
        let text = text.trim().to_owned();
        if !(1..=LONGEST_REPORT).contains(&text.chars().count())
            || player.is_none() && game.is_none()
        {
            return Err(Error::UnfitReport);
        }
        let player = match player {
            Some(name) => Some(self.accounts.named(&name).await?.id),
            None => None,
        };
        if store.all(chat::reports_from(reporter)).await?.len() >= MOST_REPORTS {
            return Err(Error::TooManyReports);
        }
        let chat =
            lines[lines.len().saturating_sub(LINES_KEPT)..].iter().map(ChatLine::from).collect();
        let body = body::write(&Report { by: speaker.name, game, text, chat })?;
        let insert =
            chat::report(&secret::new_id(), reporter, player.as_deref(), &body, store.now());
        self.publisher.commit(vec![insert.into()]).await?;
        tracing::info!("a report is waiting for the administrator");
        Ok(())
    }

    pub(crate) async fn reports(&self) -> Result<Vec<ReportView>, Fault> {
        self.publisher.store.all(chat::reports(MOST_LISTED)).await?.into_iter().map(view).collect()
    }

    pub(crate) async fn close_report(&self, id: &str) -> Result<(), Fault> {
        self.publisher.commit(vec![chat::close_report(id).into()]).await
    }

    /// All that an account has written, by game, and its open reports without others' chat.
    pub(crate) async fn written_by(
        &self,
        account: &str,
    ) -> Result<(Vec<(String, ChatLine)>, Vec<ReportView>), Fault> {
        let store = &self.publisher.store;
        let lines = store.all(chat::lines_by(account)).await?;
        let reports = store.all(chat::reports_from(account)).await?.into_iter();
        let reports = reports.map(|row| Ok(ReportView { chat: Vec::new(), ..view(row)? }));
        let lines = lines.iter().map(|line| (line.game.clone(), line.into())).collect();
        Ok((lines, reports.collect::<Result<_, Fault>>()?))
    }
}
