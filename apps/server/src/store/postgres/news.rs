//! Hearing of the other servers' writes. News is only a reason to read: it may be lost or late.

use std::time::Duration;

use sqlx::postgres::{PgConnectOptions, PgListener};

use super::sessions::{PRESENCE, pool};
use crate::store::connection::in_time;
use crate::store::error::{StoreError, StoreResult};
use crate::store::records::{Channel, News, Subject};

pub(super) const CHANNEL: &str = "vorchess";
/// A payload holds 8,000 bytes.
const NEWS_PER_PAYLOAD: usize = 200;
/// After so long without news, the connection is asked for a sign of life.
const LONGEST_SILENCE: Duration = Duration::from_secs(10);

/// Lines such as `g 17 ag7x2bshtced`.
pub(super) fn payloads(news: &[News]) -> Vec<String> {
    let line = |News { subject, seq }: &News| match subject {
        Subject::Game(id) => format!("g {seq} {id}\n"),
        Subject::Tournament(id) => format!("t {seq} {id}\n"),
        Subject::Channel(Channel::Lobby) => "l 0 \n".to_owned(),
        Subject::Channel(Channel::Company(game)) => format!("c 0 {game}\n"),
        Subject::Channel(Channel::Person(person)) => format!("p 0 {person}\n"),
    };
    news.chunks(NEWS_PER_PAYLOAD).map(|chunk| chunk.iter().map(line).collect()).collect()
}

/// Lines of a kind that only a later version knows are skipped.
fn parse(line: &str) -> Option<News> {
    let (kind, rest) = line.split_once(' ')?;
    let (seq, id) = rest.split_once(' ')?;
    let subject = match kind {
        "g" => Subject::Game(id.to_owned()),
        "t" => Subject::Tournament(id.to_owned()),
        "l" => Subject::Channel(Channel::Lobby),
        "c" => Subject::Channel(Channel::Company(id.to_owned())),
        "p" => Subject::Channel(Channel::Person(id.to_owned())),
        _ => return None,
    };
    Some(News { subject, seq: seq.parse().ok()? })
}

/// A connection that listens, and shows other servers that this one is running.
pub(crate) struct Listener(PgListener);

impl Listener {
    /// If no other server is connected, none has been serving, and `if_alone` is awaited.
    pub(crate) async fn connect(
        options: &PgConnectOptions,
        if_alone: impl Future<Output = StoreResult<()>>,
    ) -> StoreResult<Listener> {
        let mut listener = PgListener::connect_with(&pool(options, 1)).await?;
        listener.eager_reconnect(false);
        in_time(listener.listen(CHANNEL)).await?;
        let ask = |sql| sqlx::query(sql).bind(PRESENCE);
        let alone = sqlx::query_scalar("SELECT pg_try_advisory_lock($1)").bind(PRESENCE);
        let alone: bool = in_time(alone.fetch_one(&mut listener)).await?;
        in_time(ask("SELECT pg_advisory_lock_shared($1)").execute(&mut listener)).await?;
        if alone {
            if_alone.await?;
            in_time(ask("SELECT pg_advisory_unlock($1)").execute(&mut listener)).await?;
        }
        Ok(Listener(listener))
    }

    /// After an error, news may have been missed, and a new listener is needed.
    pub(crate) async fn next(&mut self) -> StoreResult<Vec<News>> {
        loop {
            let Ok(heard) = tokio::time::timeout(LONGEST_SILENCE, self.0.try_recv()).await else {
                in_time(sqlx::raw_sql("SELECT 1").execute(&mut self.0)).await?;
                continue;
            };
            let heard = heard?.ok_or_else(|| StoreError::failed("the connection was lost"))?;
            return Ok(heard.payload().lines().filter_map(parse).collect());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_news_of_a_large_group_fits_its_payloads_and_reads_back() {
        let mut news: Vec<_> = (0..1_000)
            .map(|n| News { subject: Subject::Game(crate::secret::new_id()), seq: u32::MAX - n })
            .collect();
        news.push(News { subject: Subject::Tournament("tuesday".to_owned()), seq: 7 });
        let channels = [Channel::Lobby, Channel::Company("a".into()), Channel::Person("b".into())];
        news.extend(channels.map(|channel| News { subject: Subject::Channel(channel), seq: 0 }));
        let payloads = payloads(&news);
        assert!(payloads.iter().all(|payload| payload.len() < 8_000));
        let text = payloads.concat() + "x 1 of a later version\n";
        assert_eq!(text.lines().filter_map(parse).collect::<Vec<_>>(), news);
    }
}
