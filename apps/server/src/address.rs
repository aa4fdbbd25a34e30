//! The addresses that people use to reach the server.

use std::io::{self, Write};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use getifs::Flags;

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
    Some(format!("http://{}/", reachable(bound, adapters)?))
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

/// The address of a network adapter that is connected.
#[derive(Clone, Copy)]
struct Adapter {
    ip: Ipv4Addr,
    /// As one on a network with a router has, and a virtual machine's has not.
    has_gateway: bool,
    has_default_route: bool,
    /// As a VPN's is, which may have the default route although no neighbour can reach it.
    is_tunnel: bool,
}

fn adapters() -> Vec<Adapter> {
    let routed = getifs::best_local_ipv4_addrs().unwrap_or_default();
    let gateways = getifs::gateway_ipv4_addrs().unwrap_or_default();
    let mut adapters = Vec::new();
    for interface in getifs::interfaces().unwrap_or_default() {
        if interface.flags().contains(Flags::RUNNING) {
            adapters.extend(interface.ipv4_addrs().unwrap_or_default().iter().map(|net| Adapter {
                ip: net.addr(),
                has_gateway: gateways.iter().any(|gateway| gateway.index() == interface.index()),
                has_default_route: routed.iter().any(|routed| routed.addr() == net.addr()),
                is_tunnel: interface.flags().contains(Flags::POINTOPOINT),
            }));
        }
    }
    adapters
}

fn reachable(bound: SocketAddr, adapters: impl FnOnce() -> Vec<Adapter>) -> Option<SocketAddr> {
    if !bound.ip().is_unspecified() {
        return Some(bound).filter(|bound| !bound.ip().is_loopback());
    }
    // Home networks are in 192.168 or 10; the bridges of containers are mostly in 172.
    let range = |ip: Ipv4Addr| match ip.octets() {
        [192, 168, ..] => 0,
        [10, ..] => 1,
        [172, ..] => 3,
        _ => 2,
    };
    let usable = adapters().into_iter().filter(|it| !it.ip.is_loopback() && !it.ip.is_link_local());
    let rank = |it: &Adapter| (it.is_tunnel, !it.has_gateway, !it.has_default_route, range(it.ip));
    Some(SocketAddr::new(usable.min_by_key(rank)?.ip.into(), bound.port()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shared(bound: &str, adapters: &[&str]) -> Option<String> {
        let adapter = |text: &&str| Adapter {
            ip: text.split(' ').next().unwrap().parse().unwrap(),
            has_gateway: text.contains("gateway"),
            has_default_route: text.contains("default"),
            is_tunnel: text.contains("tunnel"),
        };
        let adapters = || adapters.iter().map(adapter).collect();
        reachable(bound.parse().unwrap(), adapters).map(|address| address.to_string())
    }

    #[test]
    fn the_shared_address_is_the_default_routes_unless_that_is_a_tunnel() {
        for other in ["192.168.56.1", "192.168.1.7 gateway"] {
            let adapters = [other, "172.20.10.2 gateway default"];
            assert_eq!(shared("[::]:81", &adapters).unwrap(), "172.20.10.2:81", "{other}");
        }
        // Windows does not mark every VPN's adapter as a tunnel.
        for vpn in ["10.8.0.2 gateway default tunnel", "10.8.0.2 default"] {
            let adapters = [vpn, "192.168.56.1", "172.20.10.2 gateway"];
            assert_eq!(shared("0.0.0.0:81", &adapters).unwrap(), "172.20.10.2:81", "{vpn}");
        }
    }

    #[test]
    fn without_a_default_route_the_shared_address_is_on_the_home_network() {
        let adapters = ["127.0.0.1", "172.17.0.1", "192.168.1.7", "169.254.0.9"];
        assert_eq!(shared("0.0.0.0:81", &adapters).unwrap(), "192.168.1.7:81");
        assert_eq!(shared("172.17.0.1:81", &adapters).unwrap(), "172.17.0.1:81");
        assert_eq!(shared("127.0.0.1:81", &adapters), None);
        assert_eq!(local_url("0.0.0.0:81".parse().unwrap()), "http://127.0.0.1:81/");
    }

    #[test]
    fn the_systems_adapters_can_be_listed() {
        assert!(adapters().iter().any(|it| it.ip.is_loopback() && !it.has_default_route));
    }
}
