//! The wasm module: what the page asks of a server, answered in the browser, and a small library.

mod bench;
mod endings;
mod host;
mod library;
mod networks;
mod page;
mod tables;

pub use library::Game;
pub use page::ask;
