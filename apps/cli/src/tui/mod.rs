//! `tui`: the flags of the terminal app.

use std::path::PathBuf;
use std::{env, io};

use etcetera::BaseStrategy;
use miette::{Context, IntoDiagnostic, Result};
use vorchess_core::{Player, Variant};
use vorchess_tui::{Colors, GameOptions, Link, Look, Options, Server, Start, TournamentLink};

use crate::files;
use crate::occasion::random_seed;
use crate::output::note;
use crate::position::{PositionArgs, player};
use crate::seating::SeatingArgs;
use crate::terminal::Capabilities;
use crate::terms::TermsArgs;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Play, learn, watch or review on a full-screen board, with mouse or keys
    Tui(Args),
}

/// The flags that describe a game on this machine.
const GAME: [&str; 9] =
    ["fen", "odds", "white", "black", "red", "level", "clock", "save", "resume"];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A PGN file to review
    #[arg(value_name = "FILE", conflicts_with_all = GAME)]
    review: Option<PathBuf>,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    seating: SeatingArgs,
    #[command(flatten)]
    terms: TermsArgs,
    /// Take a seat in the game at this link, or watch it if none is free
    #[arg(long, value_name = "LINK", conflicts_with_all = GAME)]
    #[arg(conflicts_with_all = ["review", "variant", "house"])]
    join: Option<Link>,
    /// Watch the game at this link
    #[arg(long, value_name = "LINK", conflicts_with_all = GAME)]
    #[arg(conflicts_with_all = ["review", "variant", "house", "join"])]
    watch: Option<Link>,
    /// Follow the tournament at this link, and enter it if you like
    #[arg(long, value_name = "LINK", conflicts_with_all = GAME)]
    #[arg(conflicts_with_all = ["review", "variant", "house", "join", "watch"])]
    tournament: Option<TournamentLink>,
    /// Open the puzzle with this id
    #[arg(long, value_name = "ID", conflicts_with_all = GAME)]
    #[arg(conflicts_with_all = ["review", "variant", "house", "join", "watch", "tournament"])]
    puzzle: Option<String>,
    /// The server on which the menu finds games, which is remembered
    #[arg(long, value_name = "URL")]
    server: Option<Server>,
    /// Your name in online games, which is remembered
    #[arg(long)]
    name: Option<String>,
    /// Draw a round board as a table, with its rings as rows
    #[arg(long)]
    unrolled: bool,
    /// Draw a round board round, whichever view was used last
    #[arg(long, conflicts_with = "unrolled")]
    round: bool,
    /// Draw with letters, whatever the terminal can show
    #[arg(long)]
    ascii: bool,
    /// Draw with characters, even where the terminal can show images
    #[arg(long)]
    no_images: bool,
    /// Use this many colours, whatever the terminal says it has
    #[arg(long, value_name = "COUNT")]
    colors: Option<Palette>,
    /// Whose army is at the bottom: white, black or red
    #[arg(long, value_name = "PLAYER", value_parser = player)]
    view: Option<Player>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Palette {
    None,
    #[value(name = "16")]
    Ansi,
    #[value(name = "256")]
    Indexed,
    True,
}

impl Command {
    pub(crate) fn run(self) -> Result<()> {
        let Command::Tui(args) = self;
        let folders = etcetera::choose_base_strategy().into_diagnostic();
        let config = folders.wrap_err("cannot find your config folder")?.config_dir();
        let mut options = Options::new(config.join("vorchess"), files::data_folder()?);
        options.start = args.start()?;
        options.look = args.look();
        options.unrolled = (args.unrolled || args.round).then_some(args.unrolled);
        (options.viewpoint, options.name, options.seed) = (args.view, args.name, args.seating.seed);
        (options.server, options.images) = (args.server, !args.no_images);
        if let Some(farewell) = vorchess_tui::run(options).into_diagnostic()? {
            note!("{farewell}");
        }
        Ok(())
    }
}

impl Args {
    fn start(&self) -> Result<Start> {
        let mut game = GameOptions::default();
        (game.rules, game.clock) = (self.position.asked(), self.terms.clock);
        game.wishes = self.seating.wishes();
        game.position = self.position.fen.as_ref().map(|_| self.position.position()).transpose()?;
        if self.terms.has_odds() {
            let seed = self.seating.seed.unwrap_or_else(random_seed);
            game.position = Some(self.terms.start(self.position.ruleset()?, game.wishes, seed)?);
        }
        game.save.clone_from(&self.seating.save);
        self.seating.check(
            self.seating.resume.is_some() || game.rules.variant == Some(Variant::VorChess3),
        )?;
        Ok(match self {
            Args { review: Some(path), .. } => Start::Review(path.clone(), game.rules),
            Args { join: Some(link), .. } => Start::Join(link.clone()),
            Args { watch: Some(link), .. } => Start::Watch(link.clone()),
            Args { puzzle: Some(id), .. } => Start::Puzzle(id.clone()),
            Args { tournament: Some(link), .. } => Start::Tournament(link.clone()),
            Args { seating: SeatingArgs { resume: Some(path), .. }, .. } => {
                Start::Resume(path.clone(), game)
            }
            _ if game == GameOptions::default() => Start::Menu,
            _ => self.position.ruleset().map(|_| Start::Play(game))?,
        })
    }

    fn look(&self) -> Look {
        let able = Capabilities::of(&io::stdout());
        let variable = |name| env::var(name).unwrap_or_default();
        let colors = match self.colors {
            None if able.colour => Colors::advertised(&variable("TERM"), &variable("COLORTERM")),
            None | Some(Palette::None) => Colors::None,
            Some(Palette::Ansi) => Colors::Ansi,
            Some(Palette::Indexed) => Colors::Indexed,
            Some(Palette::True) => Colors::True,
        };
        Look::new(colors, able.unicode && !self.ascii)
    }
}
