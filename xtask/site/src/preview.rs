//! Serves the site as GitHub Pages would: plain files, under a sub-path.

use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result};
use axum::Router;
use axum::extract::State;
use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use tokio::net::TcpListener;

const BASE: &str = "/vorchess/";

#[tokio::main(flavor = "current_thread")]
pub(crate) async fn serve(folder: PathBuf, port: u16) -> Result<()> {
    let listener = TcpListener::bind(("127.0.0.1", port)).await;
    let listener =
        listener.with_context(|| format!("port {port} is not free; choose another with --port"))?;
    println!("The site is at http://{}{BASE}", listener.local_addr()?);
    let router = Router::new().route("/", get(Redirect::to(BASE))).fallback(file);
    Ok(axum::serve(listener, router.with_state(folder)).await?)
}

async fn file(State(folder): State<PathBuf>, uri: Uri) -> Result<Response, StatusCode> {
    let path = uri.path().strip_prefix(BASE).ok_or(StatusCode::NOT_FOUND)?;
    let path = Path::new(if path.is_empty() { "index.html" } else { path });
    if !path.components().all(|part| matches!(part, Component::Normal(_))) {
        return Err(StatusCode::NOT_FOUND);
    }
    let bytes = fs::read(folder.join(path)).map_err(|_| StatusCode::NOT_FOUND)?;
    let kind = mime_guess::from_path(path).first_or_octet_stream();
    Ok(([(header::CONTENT_TYPE, kind.as_ref())], bytes).into_response())
}
