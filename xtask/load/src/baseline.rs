//! The least that a move could take: a WebSocket echo that commits one row before it answers,
//! with nothing else running.

use std::net::{Ipv4Addr, TcpListener};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use futures_util::{SinkExt, StreamExt};
use tokio_tungstenite::tungstenite::Message;

use crate::database::Database;
use crate::players::connect;
use crate::report::Delays;

const ECHOES: usize = 2_000;
const PAUSE: Duration = Duration::from_millis(1);

pub(crate) async fn measure(database: Database) -> Result<Delays> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
    let address = listener.local_addr()?;
    let server = std::thread::spawn(move || {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(echo(listener, database))
    });
    let (mut socket, mut delays) = (connect(address, "/", "").await?, Vec::new());
    for _ in 0..ECHOES {
        tokio::time::sleep(PAUSE).await;
        let sent = Instant::now();
        socket.send(Message::text(r#"{"type":"move","move":"e2e4"}"#)).await?;
        socket.next().await.context("the echo has stopped")??;
        delays.push(sent.elapsed());
    }
    drop(socket);
    server.join().expect("the echo does not panic")?;
    Ok(delays.into_iter().collect())
}

async fn echo(listener: TcpListener, database: Database) -> Result<()> {
    let mut connection = database.connect().await?;
    connection.execute("CREATE TABLE echoes (body TEXT)").await?;
    let (stream, _) = listener.accept()?;
    stream.set_nodelay(true)?;
    stream.set_nonblocking(true)?;
    let mut socket =
        tokio_tungstenite::accept_async(tokio::net::TcpStream::from_std(stream)?).await?;
    while let Some(Ok(Message::Text(text))) = socket.next().await {
        connection.execute(&format!("INSERT INTO echoes VALUES ('{text}')")).await?;
        socket.send(Message::Text(text)).await?;
    }
    Ok(())
}
