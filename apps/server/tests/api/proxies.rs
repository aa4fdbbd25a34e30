//! The names that the server answers to, and what a proxy tells it. Only headers hold these names:
//! every request goes to loopback.

use crate::client::Reply;
use crate::server::Server;

/// As a page at `origin` asks, when `host` reaches the server.
fn from_page(server: &Server, origin: &str, host: &str) -> Reply {
    server.send("POST", "/api/v1/games", &[("origin", origin), ("host", host)], "").unwrap()
}

#[test]
fn a_name_that_a_stranger_could_point_here_is_refused() {
    let server = Server::with(&["--allow-host", "Club.example.org,other.example.org"]);
    let at = |host| from_page(&server, &format!("http://{host}"), host);
    for host in [
        "localhost:8081",
        "192.168.1.7:8081",
        "[::1]:8081",
        "annsbook:8081",
        "Anns-Book.local.:8081",
        "club.example.org",
    ] {
        at(host).ok();
        assert_eq!(server.send("GET", "/", &[("host", host)], "").unwrap().status, 200);
    }
    for host in ["example.net:8081", "localhost.example.net", "www.club.example.org"] {
        let name = host.split(':').next().unwrap();
        let refusal = at(host);
        assert!(refusal.text.contains(&format!("--allow-host {name},")), "{}", refusal.text);
        for path in ["/api/v1/lobby", "/metrics"] {
            let reply = server.send("GET", path, &[("host", host)], "").unwrap();
            reply.assert_refused("403 foreign-origin");
        }
    }
    from_page(&server, "http://localhost:3000", "localhost:8081").assert_refused("403 foreign");
}

#[test]
fn the_public_address_is_matched_as_a_browser_writes_it() {
    let server = Server::with(&["--behind-proxy", "--public-url", "https://Bücher.example:443"]);
    let name = "xn--bcher-kva.example";
    for host in [name, "vorchess", "127.0.0.1:8081"] {
        from_page(&server, &format!("https://{name}"), host).ok();
        assert_eq!(server.send("GET", "/", &[("host", host)], "").unwrap().status, 200);
    }
    from_page(&server, &format!("https://{name}:8443"), name).assert_refused("403 foreign");
    from_page(&server, "http://example.net", "example.net").assert_refused("403 foreign");
}

#[test]
fn a_proxy_that_forwards_the_host_needs_no_public_address() {
    let server = Server::with(&["--behind-proxy"]);
    from_page(&server, "https://chess.example.org", "chess.example.org").ok();
    from_page(&server, "https://chess.example.org", "chess.example.org:443").ok();
    from_page(&server, "https://example.net", "chess.example.org").assert_refused("403 foreign");
}

#[test]
fn a_forwarded_address_may_have_a_port() {
    let server = Server::with(&["--behind-proxy"]);
    let create = |client: &str| {
        server.send("POST", "/api/v1/games", &[("x-forwarded-for", client)], "").unwrap().status
    };
    let exhaust = |host: &str| (1..250).position(|port| create(&format!("{host}:{port}")) == 429);
    // Were they not told apart, they would share the proxy's allowance.
    for host in ["127.0.0.7", "127.0.0.8", "[::1]"] {
        assert!(exhaust(host).unwrap() >= 60, "{host}");
    }
}
