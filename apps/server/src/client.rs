use std::net::{IpAddr, Ipv6Addr};

/// Whom a limit or a share applies to: an IPv4 address, or the /64 that an IPv6 user is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Client(Option<IpAddr>);

impl Client {
    /// Addresses are not stored, so all work that is taken up from the database has one share.
    pub(crate) const UNKNOWN: Client = Client(None);

    pub(crate) fn new(address: IpAddr) -> Client {
        Client(Some(match address.to_canonical() {
            IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
            ip => ip,
        }))
    }
}
