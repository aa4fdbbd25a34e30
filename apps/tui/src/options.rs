//! What the app is started with.

use std::path::PathBuf;

use vorchess_client::{Link, Server, TournamentLink};
use vorchess_core::{Player, Position};
use vorchess_saves::{AskedRules, Clock, Wishes};

use crate::look::{Colors, Look};

/// How to [run](crate::run) the app.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The first screen.
    pub start: Start,
    /// What the terminal can show.
    pub look: Look,
    /// Whether to begin in the unrolled view; by default as last time.
    pub unrolled: Option<bool>,
    /// Whose army is at the bottom; by default the user's.
    pub viewpoint: Option<Player>,
    /// The user's name in online games; by default the one last used.
    pub name: Option<String>,
    /// Where the menu looks for games online; by default the server last used.
    pub server: Option<Server>,
    /// Whether the board may be a real image, where the terminal shows those.
    pub images: bool,
    /// Makes the bag draw, and the computer's play below level 8, repeatable.
    pub seed: Option<u64>,
    /// Where the preferences are kept.
    pub config_folder: PathBuf,
    /// Where games are saved.
    pub data_folder: PathBuf,
}

impl Options {
    /// Opens the menu on a terminal of 256 colours. The folders are made when first needed.
    pub fn new(config_folder: PathBuf, data_folder: PathBuf) -> Options {
        Options {
            start: Start::Menu,
            look: Look::new(Colors::Indexed, true),
            unrolled: None,
            viewpoint: None,
            name: None,
            server: None,
            images: true,
            seed: None,
            config_folder,
            data_folder,
        }
    }
}

/// The first screen.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Start {
    /// The menu, which offers the unfinished game if there is one.
    Menu,
    /// A new game.
    Play(GameOptions),
    /// The last game of this PGN file, or else the game saved last. What the options leave open is
    /// as it was.
    Resume(Option<PathBuf>, GameOptions),
    /// The games of a PGN file, or of standard input for `-`, and the rules of those that name none.
    Review(PathBuf, AskedRules),
    /// A free seat in a game on a server, or a place to watch if there is none.
    Join(Link),
    /// A game on a server, without taking a seat.
    Watch(Link),
    /// The puzzle with this id.
    Puzzle(String),
    /// The pairings and standings of a tournament on a server.
    Tournament(TournamentLink),
}

/// A game on this machine. By default a human has White in VorChess against level 3.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameOptions {
    /// The game to play, and its house rules.
    pub rules: AskedRules,
    /// Another position to start from.
    pub position: Option<Position>,
    /// Who has each army, and the computer's level.
    pub wishes: Wishes,
    /// The time control.
    pub clock: Option<Clock>,
    /// A new file to keep the game in, instead of one in the data folder.
    pub save: Option<PathBuf>,
}
