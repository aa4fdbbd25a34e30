use std::num::NonZeroU32;

use governor::{DefaultDirectRateLimiter, DefaultKeyedRateLimiter, Quota, RateLimiter};
use prometheus_client::metrics::gauge::Gauge;
use vorchess_protocol::Code;

use super::error::{ApiError, ApiResult};
use crate::client::Client;
use crate::work::{Counted, Tally};

// A whole club may share one address.
const REQUESTS: Quota = Quota::per_second(count(50)).allow_burst(count(300));
const MESSAGES: Quota = Quota::per_second(count(20)).allow_burst(count(60));
/// Milliseconds of analysis: one engine for good, and two minutes to spare.
const WORK: Quota = Quota::per_second(count(1000)).allow_burst(count(120_000));
const SOCKETS_PER_CLIENT: usize = 256;
const SOCKETS: usize = 20_000;

const fn count(n: u32) -> NonZeroU32 {
    NonZeroU32::new(n).expect("a limit is not zero")
}

fn too_fast(message: &str) -> ApiError {
    ApiError::new(Code::RateLimited, message)
}

/// What an address may do only so often.
#[derive(Clone, Copy)]
pub(super) enum Ration {
    Creations,
    SignUps,
    Passwords,
    Seeks,
    Chat,
    Reports,
    Changes,
    Downloads,
}

/// In the order of [`Ration`]: how many a minute, how many in a burst, and the refusal.
const RATIONS: [(u32, u32, &str); 8] = [
    (30, 60, "too many new games or entries from this address; wait a little"),
    (2, 60, "too many attempts to sign up from this address; wait a minute"),
    (20, 60, "too many attempts to sign in from this address; wait a little"),
    (120, 120, "too many seeks from this address; wait a little"),
    (60, 30, "too many lines of chat from this address; slow down"),
    (1, 10, "too many reports from this address; wait a minute"),
    (30, 60, "too many changes from this address; wait a little"),
    (2, 10, "too many downloads from this address; wait a minute"),
];

pub(crate) struct Limits {
    enforced: bool,
    requests: DefaultKeyedRateLimiter<Client>,
    rations: [DefaultKeyedRateLimiter<Client>; RATIONS.len()],
    work: DefaultKeyedRateLimiter<Client>,
    sockets: Tally<Client>,
    open_sockets: Gauge,
}

impl Limits {
    pub(crate) fn new(enforced: bool, open_sockets: Gauge) -> Limits {
        Limits {
            enforced,
            requests: RateLimiter::keyed(REQUESTS),
            rations: RATIONS.map(|(a_minute, burst, _)| {
                RateLimiter::keyed(Quota::per_minute(count(a_minute)).allow_burst(count(burst)))
            }),
            work: RateLimiter::keyed(WORK),
            sockets: Tally::default(),
            open_sockets,
        }
    }

    fn require(&self, allowed: impl FnOnce() -> bool, message: &str) -> ApiResult<()> {
        if !self.enforced || allowed() { Ok(()) } else { Err(too_fast(message)) }
    }

    pub(super) fn admit_request(&self, client: Client) -> ApiResult<()> {
        self.require(|| self.requests.check_key(&client).is_ok(), "too many requests; slow down")
    }

    pub(super) fn admit(&self, client: Client, ration: Ration) -> ApiResult<()> {
        let (limiter, (_, _, message)) = (&self.rations[ration as usize], RATIONS[ration as usize]);
        self.require(|| limiter.check_key(&client).is_ok(), message)
    }

    pub(super) fn admit_work(&self, client: Client, ms: u32) -> ApiResult<()> {
        let allowed = |ms| matches!(self.work.check_key_n(&client, ms), Ok(Ok(())));
        let message = "too much analysis from this address; wait a little";
        self.require(|| NonZeroU32::new(ms).is_none_or(allowed), message)
    }

    pub(crate) fn forget_idle_clients(&self) {
        self.requests.retain_recent();
        self.rations.iter().for_each(DefaultKeyedRateLimiter::retain_recent);
        self.work.retain_recent();
    }

    pub(super) fn admit_socket(&self, client: Client) -> ApiResult<SocketPermit> {
        let counted = self.sockets.add(client, 1, |own, all| {
            if all >= SOCKETS {
                return Err(ApiError::busy("the server has no room for another socket"));
            }
            self.require(|| own < SOCKETS_PER_CLIENT, "too many sockets from this address")
        })?;
        self.open_sockets.inc();
        let messages = self.enforced.then(|| RateLimiter::direct(MESSAGES));
        Ok(SocketPermit { _counted: counted, open_sockets: self.open_sockets.clone(), messages })
    }
}

/// The right to hold one socket open.
pub(super) struct SocketPermit {
    _counted: Counted<Client>,
    open_sockets: Gauge,
    messages: Option<DefaultDirectRateLimiter>,
}

impl SocketPermit {
    pub(super) fn admit_message(&self) -> ApiResult<()> {
        let allowed = self.messages.as_ref().map_or(Ok(()), DefaultDirectRateLimiter::check);
        allowed.map_err(|_| too_fast("too many messages; slow down"))
    }
}

impl Drop for SocketPermit {
    fn drop(&mut self) {
        self.open_sockets.dec();
    }
}

#[test]
fn analysis_is_rationed_for_each_address() {
    let [greedy, other] = [1, 2].map(|last| Client::new([127, 0, 0, last].into()));
    let limits = Limits::new(true, Gauge::default());
    assert!(limits.admit_work(greedy, 120_000).is_ok());
    assert!(limits.admit_work(greedy, 120_000).is_err());
    assert!(limits.admit_work(greedy, 0).is_ok() && limits.admit_work(other, 1000).is_ok());
}
