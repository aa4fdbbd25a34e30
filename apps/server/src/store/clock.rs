//! The only clock that games see: the database's.
//!
//! For a file that is this machine's. PostgreSQL is asked every second, and between its answers
//! this machine only counts the time that passes.

use std::sync::atomic::{AtomicI64, Ordering};
use std::time::{Instant, SystemTime, UNIX_EPOCH};

use vorchess_table::Timestamp;

use super::connection::{Pool, run};
use super::error::StoreResult;

pub(super) struct Clock {
    is_remote: bool,
    origin: Instant,
    /// The database's time at `origin`, in microseconds.
    offset: AtomicI64,
}

impl Clock {
    pub(super) fn new(is_remote: bool) -> Clock {
        Clock { is_remote, origin: Instant::now(), offset: AtomicI64::new(0) }
    }

    fn ticks(&self) -> i64 {
        self.origin.elapsed().as_micros() as i64
    }

    /// The database read `time` at some moment from `asked` to `answered`. The clock moves only as
    /// far as it must to agree, so a slow answer does not shake it.
    fn agree(&self, asked: i64, time: i64, answered: i64) {
        let offset = self.offset.load(Ordering::Relaxed).clamp(time - answered, time - asked);
        self.offset.store(offset, Ordering::Relaxed);
    }

    pub(super) fn now(&self) -> Timestamp {
        if self.is_remote {
            return (self.offset.load(Ordering::Relaxed) + self.ticks()) as u64 / 1_000;
        }
        SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_millis() as Timestamp)
    }

    pub(super) async fn set_by(&self, database: &Pool) -> StoreResult<()> {
        if self.is_remote {
            let sql = "SELECT (extract(epoch FROM clock_timestamp()) * 1000000)::bigint";
            let mut connection = database.acquire().await?;
            let asked = self.ticks();
            let time = run!(connection, |on| sqlx::query_scalar(sql).fetch_one(on))?;
            self.agree(asked, time, self.ticks());
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slow_answer_leaves_the_clock_alone_and_a_true_step_moves_it() {
        let clock = Clock::new(true);
        let offset_after = |asked, time, answered| {
            clock.agree(asked, time, answered);
            clock.offset.load(Ordering::Relaxed)
        };
        assert_eq!(offset_after(10, 9_011, 12), 8_999);
        assert_eq!(offset_after(100, 9_101, 5_000), 8_999);
        assert_eq!(offset_after(6_000, 7_001, 6_002), 1_001);
    }
}
