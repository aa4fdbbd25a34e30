use std::io::{Read, Write};
use std::net::TcpStream;

use flate2::read::GzDecoder;
use serde_json::json;

use crate::server::Server;

#[test]
fn the_page_and_its_pictures_are_served_under_a_strict_policy() {
    let server = Server::start();
    for (path, content_type) in [
        ("/", "text/html; charset=utf-8"),
        ("/art/sprite.svg", "image/svg+xml"),
        ("/art/vortex-free-black.json", "application/json"),
    ] {
        let reply = server.get(path);
        let header = |name| reply.headers[name].to_str().unwrap();
        assert_eq!((reply.status, header("content-type")), (200, content_type));
        let policy = header("content-security-policy");
        assert!(policy.starts_with("default-src 'self';") && !policy.contains("unsafe"));
        let again = server.send("GET", path, &[("if-none-match", header("etag"))], "").unwrap();
        assert_eq!(again.status, 304);
    }
    assert_eq!(
        server.get("/art/vorchess3-start.json").ok()["pieces"].as_array().unwrap().len(),
        48
    );
    assert_eq!(server.get("/g/abc").headers["location"], "../#/game/abc");
    assert!(server.post("/api/v1/qr", json!({"text": server.url})).text.starts_with("<svg"));
    for missing in ["/art/chess-red.json", "/../Cargo.toml", "/g/a%0ab"] {
        server.get(missing).assert_refused("404 not-found");
    }
}

#[test]
fn files_are_compressed_for_whoever_accepts_gzip() {
    let server = Server::start();
    let fetch = |path: &str, headers: &str| {
        let mut stream = TcpStream::connect(server.url.trim_start_matches("http://")).unwrap();
        write!(stream, "GET {path} HTTP/1.0\r\naccept-encoding: {headers}\r\n\r\n").unwrap();
        let mut reply = Vec::new();
        stream.read_to_end(&mut reply).unwrap();
        let body = reply.split_off(reply.windows(4).position(|it| it == b"\r\n\r\n").unwrap() + 4);
        (String::from_utf8(reply).unwrap(), body)
    };
    for path in ["/", "/main.js", "/art/sprite.svg"] {
        let (plain, (head, packed)) = (server.get(path), fetch(path, "br, gzip;q=0.8"));
        assert!(head.contains("content-encoding: gzip") && head.contains("vary: accept-encoding"));
        assert_eq!(std::io::read_to_string(GzDecoder::new(&*packed)).unwrap(), plain.text);
        assert!(packed.len() < plain.text.len());
        assert_eq!(fetch(path, "gzip; q=0, br").1, plain.text.as_bytes());

        let tag = head.lines().find_map(|line| line.strip_prefix("etag: ")).unwrap();
        assert_ne!(tag, plain.headers["etag"]);
        assert!(fetch(path, &format!("gzip\r\nif-none-match: {tag}")).0.contains(" 304 "));
    }
}

#[test]
fn openapi_is_whole_and_the_manual_has_every_route() {
    let server = Server::start();
    assert_eq!(server.get("/healthz").ok(), json!({"status": "ok"}));
    let api = server.get("/api/v1/openapi.json").ok();
    for reference in api.to_string().split("\"#/components/schemas/").skip(1) {
        let name = reference.split('"').next().unwrap();
        assert!(api["components"]["schemas"][name].is_object(), "{name} is not described");
    }
    assert!(api["paths"]["/api/v1/games/{id}/moves"]["post"]["responses"]["default"].is_object());

    let docs = std::path::Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs"));
    let pages = ["server.md", "api.md", "analysis.md", "coach.md"]
        .map(|page| std::fs::read_to_string(docs.join(page)));
    let manual: String = pages.into_iter().map(Result::unwrap).collect();
    for (path, methods) in api["paths"].as_object().unwrap() {
        for method in methods.as_object().unwrap().keys() {
            let route =
                format!("`{} {}", method.to_uppercase(), path.trim_start_matches("/api/v1"));
            assert!(manual.contains(&route), "{route} is not in the manual");
        }
    }
}
