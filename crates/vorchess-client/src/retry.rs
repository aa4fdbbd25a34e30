use std::time::{Duration, Instant};

use crate::socket::Signals;
use crate::trouble::Trouble;

const FIRST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(8);

/// Makes the `attempt` again, ever less often, while its trouble may pass. Each such trouble goes
/// to `interrupted`. Gives `None` if the [`Remote`](crate::Remote) of `signals` is closed first.
pub fn keep_trying<T>(
    signals: &Signals,
    mut interrupted: impl FnMut(String),
    mut attempt: impl FnMut() -> Result<T, Trouble>,
) -> Result<Option<T>, Trouble> {
    let mut pause = FIRST_PAUSE;
    loop {
        let began = Instant::now();
        match attempt() {
            Err(Trouble::Passing(why)) => interrupted(why),
            ended => return ended.map(Some),
        }
        // After a connection that lasted, the next is not kept waiting.
        if began.elapsed() > 2 * LONGEST_PAUSE {
            pause = FIRST_PAUSE;
        }
        if signals.is_closed_within(pause) {
            return Ok(None);
        }
        pause = (2 * pause).min(LONGEST_PAUSE);
    }
}
