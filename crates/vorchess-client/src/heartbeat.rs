//! Noticing that a server has stopped answering, though its connection stays open.

use std::time::{Duration, Instant};

/// After this much silence the server is pinged.
const QUIET: Duration = Duration::from_secs(3);
/// An answer that takes longer is worth a word to the user.
const SLOW: Duration = Duration::from_secs(2);
/// One that takes this much longer still is not waited for.
const HOPELESS: Duration = Duration::from_secs(15);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Due {
    Ping,
    Warn,
    GiveUp,
}

/// What is due when, unless the server speaks first.
pub(crate) struct Heartbeat {
    due: Due,
    deadline: Instant,
}

impl Heartbeat {
    pub(crate) fn new(now: Instant) -> Heartbeat {
        Heartbeat { due: Due::Ping, deadline: now + QUIET }
    }

    pub(crate) fn deadline(&self) -> Instant {
        self.deadline
    }

    /// Something was sent that the server must answer.
    pub(crate) fn asked(&mut self, now: Instant) {
        if self.due == Due::Ping {
            *self = Heartbeat { due: Due::Warn, deadline: now + SLOW };
        }
    }

    /// The server has spoken. Tells whether a warning is to be taken back.
    pub(crate) fn heard(&mut self, now: Instant) -> bool {
        std::mem::replace(self, Heartbeat::new(now)).due == Due::GiveUp
    }

    /// What to do, now that the deadline has come.
    pub(crate) fn overdue(&mut self, now: Instant) -> Due {
        let due = self.due;
        match due {
            Due::Ping => self.asked(now),
            Due::Warn | Due::GiveUp => {
                *self = Heartbeat { due: Due::GiveUp, deadline: now + HOPELESS }
            }
        }
        due
    }
}

#[test]
fn silence_leads_to_a_ping_a_warning_and_a_new_connection() {
    let start = Instant::now();
    let next = |heartbeat: &mut Heartbeat| {
        let now = heartbeat.deadline();
        ((now - start).as_secs(), heartbeat.overdue(now))
    };
    let mut idle = Heartbeat::new(start);
    let steps = [(); 3].map(|()| next(&mut idle));
    assert_eq!(steps, [(3, Due::Ping), (5, Due::Warn), (20, Due::GiveUp)]);

    // A second question does not put off the warning about the first.
    let mut busy = Heartbeat::new(start);
    busy.asked(start);
    busy.asked(start + Duration::from_secs(1));
    assert_eq!(next(&mut busy), (2, Due::Warn));
    assert_eq!([busy.heard(start), busy.heard(start)], [true, false]);
}
