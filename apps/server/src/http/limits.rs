use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::num::NonZeroU32;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use governor::{DefaultDirectRateLimiter, DefaultKeyedRateLimiter, Quota, RateLimiter};

use crate::api_error::{ApiError, ApiResult};
use crate::app::App;

// A whole club may share one address.
const REQUESTS: Quota = Quota::per_second(count(50)).allow_burst(count(300));
const CREATIONS: Quota = Quota::per_minute(count(30)).allow_burst(count(60));
const MESSAGES: Quota = Quota::per_second(count(20)).allow_burst(count(60));
/// Milliseconds of analysis: one engine for good, and two minutes to spare.
const WORK: Quota = Quota::per_second(count(1000)).allow_burst(count(120_000));
const SOCKETS_PER_CLIENT: u32 = 256;
const SOCKETS: i64 = 20_000;

const fn count(n: u32) -> NonZeroU32 {
    NonZeroU32::new(n).expect("a limit is not zero")
}

/// Whom a limit applies to: an IPv4 address, or the /64 that an IPv6 user is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Client(IpAddr);

impl Client {
    pub(super) fn new(address: IpAddr) -> Client {
        Client(match address.to_canonical() {
            IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
            ip => ip,
        })
    }
}

pub(crate) struct Limits {
    enforced: bool,
    requests: DefaultKeyedRateLimiter<Client>,
    creations: DefaultKeyedRateLimiter<Client>,
    work: DefaultKeyedRateLimiter<Client>,
    sockets: Mutex<HashMap<Client, u32>>,
}

impl Limits {
    pub(crate) fn new(enforced: bool) -> Limits {
        Limits {
            enforced,
            requests: RateLimiter::keyed(REQUESTS),
            creations: RateLimiter::keyed(CREATIONS),
            work: RateLimiter::keyed(WORK),
            sockets: Mutex::default(),
        }
    }

    fn require(&self, allowed: impl FnOnce() -> bool, message: &str) -> ApiResult<()> {
        if !self.enforced || allowed() { Ok(()) } else { Err(ApiError::too_fast(message)) }
    }

    pub(super) fn admit_request(&self, client: Client) -> ApiResult<()> {
        self.require(|| self.requests.check_key(&client).is_ok(), "too many requests; slow down")
    }

    pub(super) fn admit_creation(&self, client: Client) -> ApiResult<()> {
        let message = "too many new games or entries from this address; wait a little";
        self.require(|| self.creations.check_key(&client).is_ok(), message)
    }

    pub(super) fn admit_work(&self, client: Client, ms: u32) -> ApiResult<()> {
        let allowed = |ms| matches!(self.work.check_key_n(&client, ms), Ok(Ok(())));
        let message = "too much analysis from this address; wait a little";
        self.require(|| NonZeroU32::new(ms).is_none_or(allowed), message)
    }

    pub(crate) fn forget_idle_clients(&self) {
        self.requests.retain_recent();
        self.creations.retain_recent();
        self.work.retain_recent();
    }

    fn sockets(&self) -> MutexGuard<'_, HashMap<Client, u32>> {
        self.sockets.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The right to hold one socket open.
pub(super) struct SocketPermit {
    pub(super) app: Arc<App>,
    client: Client,
    messages: DefaultDirectRateLimiter,
}

impl SocketPermit {
    pub(super) fn take(app: &Arc<App>, client: Client) -> ApiResult<SocketPermit> {
        if app.metrics.sockets.get() >= SOCKETS {
            return Err(ApiError::busy("the server has no room for another socket"));
        }
        let mut sockets = app.limits.sockets();
        let open = sockets.entry(client).or_default();
        app.limits.require(|| *open < SOCKETS_PER_CLIENT, "too many sockets from this address")?;
        *open += 1;
        app.metrics.sockets.inc();
        Ok(SocketPermit { app: app.clone(), client, messages: RateLimiter::direct(MESSAGES) })
    }

    pub(super) fn admit_message(&self) -> ApiResult<()> {
        self.app.limits.require(|| self.messages.check().is_ok(), "too many messages; slow down")
    }
}

impl Drop for SocketPermit {
    fn drop(&mut self) {
        self.app.metrics.sockets.dec();
        let mut sockets = self.app.limits.sockets();
        if let Some(open @ 2..) = sockets.remove(&self.client) {
            sockets.insert(self.client, open - 1);
        }
    }
}

#[test]
fn analysis_is_rationed_for_each_address() {
    let [greedy, other] = [1, 2].map(|last| Client::new([127, 0, 0, last].into()));
    let limits = Limits::new(true);
    assert!(limits.admit_work(greedy, 120_000).is_ok());
    assert!(limits.admit_work(greedy, 120_000).is_err());
    assert!(limits.admit_work(greedy, 0).is_ok() && limits.admit_work(other, 1000).is_ok());
}
