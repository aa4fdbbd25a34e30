//! Accepting connections. `axum::serve` would let a silent one stay open for ever.

use std::io;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::ConnectInfo;
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use socket2::SockRef;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::task::JoinSet;

use super::app::App;
use super::router::router;

/// How long a connection may wait before, or between, its requests.
const LONGEST_IDLE: Duration = Duration::from_secs(75);

/// How long an answer may wait for a client that does not read, or has vanished.
#[cfg(target_os = "linux")]
const LONGEST_STALL: Duration = Duration::from_secs(30);

/// Connections that may wait to be accepted, as in the standard library.
const BACKLOG: u32 = 128;

/// As `TcpListener::bind`, but `[::]` takes IPv4 too, which on Windows it otherwise does not.
pub(crate) fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    if address.is_ipv6() {
        // OpenBSD refuses, and serves IPv6 alone.
        let _ = SockRef::from(&socket).set_only_v6(false);
    }
    // On Windows this would let two servers share a port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

/// Serves until the server stops, and then until the requests in progress are answered.
pub(crate) async fn serve(app: Arc<App>, mut listener: TcpListener) {
    let (router, mut connections) = (router(&app), JoinSet::new());
    loop {
        tokio::select! {
            // This `accept` waits and tries again when descriptors run out.
            (stream, peer) = Listener::accept(&mut listener) => {
                connections.spawn(converse(app.clone(), router.clone(), stream, peer));
            }
            Some(_) = connections.join_next() => {}
            () = app.shutdown.begun() => break,
        }
    }
    drop(listener);
    while connections.join_next().await.is_some() {}
}

async fn converse(app: Arc<App>, router: Router, stream: TcpStream, peer: SocketAddr) {
    let _ = stream.set_nodelay(true);
    #[cfg(target_os = "linux")]
    let _ = SockRef::from(&stream).set_tcp_user_timeout(Some(LONGEST_STALL));
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request| {
        request.extensions_mut().insert(ConnectInfo(peer));
        router.call(request)
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(LONGEST_IDLE);
    let mut connection = pin!(http.serve_connection(TokioIo::new(stream), service).with_upgrades());
    tokio::select! {
        _ = connection.as_mut() => return,
        () = app.shutdown.begun() => connection.as_mut().graceful_shutdown(),
    }
    let _ = connection.await;
}
