//! The addresses that people use to reach the server.

use std::io::{self, Write};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

/// The address for a browser on this machine.
pub(crate) fn local_url(mut bound: SocketAddr) -> String {
    match bound.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => bound.set_ip(Ipv4Addr::LOCALHOST.into()),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => bound.set_ip(Ipv6Addr::LOCALHOST.into()),
        _ => {}
    }
    format!("http://{bound}/")
}

/// The address for other devices, if they can reach the server.
pub(crate) fn share_url(public_url: Option<&str>, bound: SocketAddr) -> Option<String> {
    if let Some(url) = public_url {
        return Some(format!("{}/", url.trim_end_matches('/')));
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let up = interfaces.iter().filter(|interface| interface.is_oper_up());
    Some(format!("http://{}/", reachable(bound, up.map(|interface| interface.ip()))?))
}

/// Prints the addresses. Scripts read the first line.
pub(crate) fn announce(url: &str, share_url: Option<&str>) -> io::Result<()> {
    let mut out = io::stdout().lock();
    writeln!(out, "Listening on {url}")?;
    let Some(share_url) = share_url else {
        return writeln!(
            out,
            "Only this machine can connect. To let others in: --listen 0.0.0.0:8081"
        );
    };
    writeln!(out, "Share this address: {share_url}")?;
    match fast_qr::QRBuilder::new(share_url).build() {
        Ok(code) => writeln!(out, "{}", code.to_str()),
        Err(_) => Ok(()),
    }
}

fn reachable(bound: SocketAddr, interfaces: impl Iterator<Item = IpAddr>) -> Option<SocketAddr> {
    if !bound.ip().is_unspecified() {
        return Some(bound).filter(|bound| !bound.ip().is_loopback());
    }
    // Home networks are in 192.168 or 10; the bridges of containers are mostly in 172.
    let preference = |ip: Ipv4Addr| match ip.octets() {
        [192, 168, ..] => 0,
        [10, ..] => 1,
        [172, ..] => 3,
        _ => 2,
    };
    let usable = interfaces.filter_map(|ip| match ip {
        IpAddr::V4(ip) if !ip.is_loopback() && !ip.is_link_local() => Some(ip),
        _ => None,
    });
    Some(SocketAddr::new(usable.min_by_key(|&ip| preference(ip))?.into(), bound.port()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shared_address_is_on_the_home_network() {
        let shared = |bound: &str| {
            let interfaces = ["127.0.0.1", "172.17.0.1", "192.168.1.7", "::1"];
            let interfaces = interfaces.into_iter().map(|ip| ip.parse().unwrap());
            reachable(bound.parse().unwrap(), interfaces).map(|address| address.to_string())
        };
        assert_eq!(shared("0.0.0.0:81").as_deref(), Some("192.168.1.7:81"));
        assert_eq!(shared("172.17.0.1:81").as_deref(), Some("172.17.0.1:81"));
        assert_eq!(shared("127.0.0.1:81"), None);
        assert_eq!(local_url("0.0.0.0:81".parse().unwrap()), "http://127.0.0.1:81/");
    }
}
