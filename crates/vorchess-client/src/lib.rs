#![doc = include_str!("../README.md")]
#![doc(hidden)]

mod account;
mod game;
mod heartbeat;
mod link;
mod lobby;
mod retry;
mod server;
mod socket;
mod tls;
mod tournament;
mod trouble;

pub use account::Account;
pub use game::{GameMessage, ListedGame, Presence};
pub use link::{BadLink, Link, TournamentLink};
pub use lobby::{Challenge, Lobby, LobbyMessage, OpenSeek, PlayerTag, Seated, Seeking, Wish};
pub use retry::keep_trying;
pub use server::{Server, new_secret};
pub use socket::{News, Remote, Signals, Socket};
pub use tournament::{PairedSeat, Pairing, Round, Stage, Standing, Tournament};
pub use trouble::Trouble;
