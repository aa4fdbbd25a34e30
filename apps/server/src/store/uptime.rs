//! The record of when games could be played, so that the time in between is on nobody's clock.
//!
//! Every server extends the latest period each second. A new period begins only when none has:
//! so one server that starts, stops or dies among others changes nothing.

use std::sync::Arc;

use tokio::sync::{Mutex, watch};
use vorchess_table::Timestamp;

use super::clock::Clock;
use super::connection::{Connections, run};
use super::error::StoreResult;
use super::records::sql_time;

/// A longer time without a beat from any server is an outage.
const LONGEST_GAP_MS: u64 = 4_000;

/// A time in which no server could serve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Outage {
    pub(crate) since: Timestamp,
    pub(crate) until: Timestamp,
}

pub(crate) struct Uptime {
    connections: Connections,
    clock: Arc<Clock>,
    /// Sent again after each attempt at a beat.
    record: watch::Sender<Record>,
    /// The latest period, and when any server last saw it.
    latest: Mutex<(i64, Timestamp)>,
}

#[derive(Default)]
struct Record {
    outages: Vec<Outage>,
    /// This server's last beat. No outage can end within the longest gap after it.
    beat_at: Timestamp,
}

impl Uptime {
    pub(super) fn new(connections: Connections, clock: Arc<Clock>) -> Uptime {
        Uptime { connections, clock, record: watch::Sender::default(), latest: Mutex::default() }
    }

    /// Records that this server is serving.
    pub(crate) async fn beat(&self) -> StoreResult<()> {
        self.attempt_beat(false).await
    }

    /// Records that this server is serving, and that none was, however short the time.
    pub(super) async fn begin_period(&self) -> StoreResult<()> {
        self.attempt_beat(true).await
    }

    /// The time, if every outage up to it is known. Only then can a clock be read.
    pub(crate) async fn trusted_now(&self) -> Option<Timestamp> {
        let trusted = || {
            let now = self.clock.now();
            (now <= self.record.borrow().beat_at + LONGEST_GAP_MS).then_some(now)
        };
        if let Some(now) = trusted() {
            return Some(now);
        }
        // The attempt under way may have begun too long ago to help.
        let mut attempts = self.record.subscribe();
        for _ in 0..2 {
            if trusted().is_none() {
                let _ = attempts.changed().await;
            }
        }
        trusted()
    }

    /// The first outage that ended after `time`.
    pub(crate) fn outage_after(&self, time: Timestamp) -> Option<Outage> {
        let outages = &self.record.borrow().outages;
        outages.get(outages.partition_point(|outage| outage.until <= time)).copied()
    }

    /// When the latest outage ended.
    pub(crate) fn up_since(&self) -> Timestamp {
        self.record.borrow().outages.last().map_or(0, |outage| outage.until)
    }

    async fn attempt_beat(&self, after_outage: bool) -> StoreResult<()> {
        let mut latest = self.latest.lock().await;
        let result = self.write_beat(&mut latest, after_outage).await;
        self.record.send_modify(|record| {
            record.beat_at = *result.as_ref().unwrap_or(&record.beat_at);
        });
        result.map(drop)
    }

    async fn write_beat(
        &self,
        latest: &mut (i64, Timestamp),
        after_outage: bool,
    ) -> StoreResult<Timestamp> {
        self.clock.set_by(&self.connections.readers).await?;
        self.read_periods(latest).await?;
        let (now, (period, seen_at)) = (self.clock.now(), *latest);
        let seen_at = seen_at.max(self.record.borrow().beat_at);
        let begins = after_outage || now > seen_at + LONGEST_GAP_MS;
        let sql = if begins {
            "INSERT INTO uptime VALUES ($1 + 1, $2, $2) ON CONFLICT DO NOTHING"
        } else if self.connections.is_shared() {
            "UPDATE uptime SET seen_at = $2 WHERE period = $1 AND seen_at < $2"
        } else {
            // While no clock runs, the disk is left in peace.
            "UPDATE uptime SET seen_at = $2
             WHERE period = $1 AND EXISTS (SELECT 1 FROM games WHERE flag_at IS NOT NULL)"
        };
        let mut turn = self.connections.line.turn().await?;
        let written = run!(turn.connection, |on| async {
            sqlx::query(sql).bind(period).bind(sql_time(now)).execute(on).await.map(drop)
        });
        turn.end(written)?;
        if begins {
            self.read_periods(latest).await?;
        }
        Ok(now)
    }

    async fn read_periods(&self, latest: &mut (i64, Timestamp)) -> StoreResult<()> {
        let sql = "SELECT period, began_at, seen_at FROM uptime WHERE period >= $1 ORDER BY period";
        let periods: Vec<(i64, i64, i64)> =
            run!(self.connections.readers.acquire().await?, |on| {
                sqlx::query_as(sql).bind(latest.0).fetch_all(on)
            })?;
        let gaps = (periods.windows(2))
            .map(|pair| Outage { since: pair[0].2 as Timestamp, until: pair[1].1 as Timestamp });
        self.record.send_if_modified(|record| {
            for outage in gaps.filter(|outage| outage.since < outage.until) {
                // A clock that was put back must not disorder the list.
                record.outages.retain(|earlier| earlier.until < outage.until);
                record.outages.push(outage);
            }
            false
        });
        if let Some(&(period, _, seen_at)) = periods.last() {
            *latest = (period, seen_at as Timestamp);
        }
        Ok(())
    }
}
