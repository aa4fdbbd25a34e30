//! What chooses the bot's moves: our engine at a level, or another program.

use std::path::Path;
use std::time::Duration;

use miette::{Report, Result, miette};
use vorchess_core::{Game, Move, Ruleset};
use vorchess_engine::Level;
use vorchess_study::book;

use crate::engine::matches::contestant::{Clock, Contestant, Failure, Turn};
use crate::engine::matches::entrant::Program;
use crate::engine::matches::outside::Outside;
use crate::engine::search::Effort;
use crate::engine::stopwatch;
use crate::occasion::random_seed;
use crate::output::note;
use crate::report::Usage;

/// How long a program may take to start, and to answer after its time is up.
const GRACE: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("brain").required(true))]
pub(super) struct PlayerArgs {
    /// A UCI engine, with any arguments
    #[arg(long, value_name = "COMMAND", group = "brain")]
    engine: Option<String>,
    /// Our own engine, at a level from 1 to 8
    #[arg(long, value_name = "N", group = "brain")]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=8))]
    #[arg(conflicts_with_all = ["option", "movetime", "nodes", "depth"])]
    level: Option<u8>,
    /// Set an option of the UCI engine; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = option)]
    option: Vec<(String, String)>,
    #[command(flatten)]
    effort: Effort,
}

fn option(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("an option is NAME=VALUE, such as Hash=64")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}

impl PlayerArgs {
    pub(super) fn program(&self) -> Result<Option<Program>> {
        let Some(command) = &self.engine else { return Ok(None) };
        let words = match command {
            path if Path::new(path).is_file() => Some(vec![path.clone()]),
            // There a backslash is part of a path.
            _ if cfg!(windows) => shlex::split(&command.replace('\\', "/")),
            _ => shlex::split(command),
        };
        let mut words = words.into_iter().flatten();
        let path = words.next().ok_or_else(|| {
            Usage("--engine needs a program and its arguments, with every quote closed".into())
        })?;
        Ok(Some(Program { path, args: words.collect(), options: self.option.clone() }))
    }
}

pub(super) struct Player<'a> {
    contestant: Contestant<'a>,
    name: String,
    effort: Effort,
    pub(super) ruleset: Ruleset,
    seed: u64,
}

impl<'a> Player<'a> {
    /// Fails if the program cannot play the game, before anybody is kept waiting for it.
    pub(super) fn new(
        args: &PlayerArgs,
        program: Option<&'a Program>,
        ruleset: Ruleset,
    ) -> Result<Player<'a>> {
        let (contestant, name) = match program {
            Some(program) => {
                let stem = Path::new(&program.path).file_stem().unwrap_or_default();
                let name = format!("{:.30} bot", stem.to_string_lossy());
                (Contestant::Outside(Outside::new(program, GRACE)), name)
            }
            None => {
                let level = args.level.and_then(Level::new).unwrap_or(Level::STRONGEST);
                (Contestant::Level(crate::tablebase::engine(), level), format!("Level {level} bot"))
            }
        };
        let mut player = Player { contestant, name, effort: args.effort, ruleset, seed: 0 };
        player.begin_game()?;
        Ok(player)
    }

    pub(super) fn name(&self) -> String {
        self.name.clone()
    }

    pub(super) fn begin_game(&mut self) -> Result<()> {
        self.seed = random_seed();
        self.contestant.begin_game(self.ruleset).map_err(|failure| self.dismiss(failure))
    }

    /// A program that fails is started once more.
    pub(super) fn choose(&mut self, game: &Game, clocks: [Option<Clock>; 3]) -> Result<Move> {
        // The strongest level has no chance in it, and would open every game alike.
        if let Contestant::Level(_, Level::STRONGEST) = self.contestant
            && let Ok(Some(book)) = book(game.variant())
            && let Some(mv) = book.choose(game.position(), self.seed)
        {
            return Ok(mv);
        }
        self.try_to_choose(game, clocks).or_else(|why| {
            note!("Starting it again: {why}");
            self.begin_game().and_then(|()| self.try_to_choose(game, clocks))
        })
    }

    fn try_to_choose(&mut self, game: &Game, clocks: [Option<Clock>; 3]) -> Result<Move> {
        let left = clocks[game.position().turn().index()].map(|clock| clock.remaining);
        let patience = left.unwrap_or_default() + GRACE;
        let turn = Turn { game, effort: self.effort, clocks, patience, seed: self.seed };
        let legal = |mv| match game.position().check_move(mv) {
            Ok(()) => Ok(mv),
            Err(why) => Err(Failure::Forfeit(format!("chose an illegal move: {why}"))),
        };
        self.contestant.choose(&turn).and_then(legal).map_err(|failure| self.dismiss(failure))
    }

    /// UCI has no word for a draw, so another program plays on.
    pub(super) fn accepts_draw(&mut self, game: &Game, own: vorchess_core::Player) -> bool {
        let Contestant::Level(engine, _) = &mut self.contestant else { return false };
        engine.accepts_draw_under(game.variant().scoring(), game, own, &mut stopwatch())
    }

    fn dismiss(&mut self, failure: Failure) -> Report {
        let (Failure::Forfeit(why) | Failure::Unusable(why)) = self.contestant.dismiss(failure);
        miette!("the engine {why}")
    }
}
