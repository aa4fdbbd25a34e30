//! `vorchess match`: engines against each other, under a referee who knows these variants.

mod book;
pub(crate) mod contestant;
pub(crate) mod entrant;
mod options;
pub(crate) mod outside;
mod process;
mod record;
mod referee;
mod repeats;
mod schedule;
mod score;
mod stats;

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::Duration;

use clap::value_parser;
use miette::Result;
use vorchess_core::Variant;

use self::book::Opening;
use self::entrant::{Entrant, TimeControl};
use self::record::GameLog;
use self::referee::{Conditions, Played, Referee};
use self::schedule::{Openings, Pairing};
use self::score::Scoreboard;
use self::stats::Sprt;
use super::search::{Effort, MOST_THREADS, progress_bar};
use crate::files;
use crate::occasion::random_seed;
use crate::output::{self, note};
use crate::position::PositionArgs;
use crate::report::Usage;

const PLAYERS_HELP: &str = "\
A PLAYER is one of these, then any settings after commas:
  engine          the whole engine; also takes threads=N and hash=MB
  level:N         a level from 1 to 8, of which 8 is the whole engine
  material:DEPTH  a plain searcher that only counts material
  uci:PROGRAM     another program; also takes arg=WORD and option.NAME=VALUE

Any player takes name=TEXT and clock=SECONDS+INCREMENT. engine and uci also take movetime=MS,
nodes=N and depth=PLIES, and think for 100 ms a move if nothing limits them. A player with a limit
of its own ignores the match's.

Examples:
  vorchess match level:5 level:4 --games 200 --concurrency 2
  vorchess match engine level:4 --variant vorchess3 --clock 10+0.1 --pgn games.pgn
  vorchess match engine uci:stockfish,option.Threads=1,depth=8 --variant chess";

#[derive(clap::Args)]
#[command(after_help = PLAYERS_HELP)]
pub(crate) struct Args {
    /// The players. For three seats, the second is copied if there is no third
    #[arg(value_name = "PLAYER", required = true, num_args = 2..=3)]
    players: Vec<Entrant>,
    #[command(flatten)]
    position: PositionArgs,
    /// How many games, rounded up to whole rounds [default: 100, or 100000 with --sprt]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    games: Option<u32>,
    #[command(flatten)]
    effort: Effort,
    /// Play with clocks, such as 10+0.1
    #[arg(long, value_name = "SECONDS+INCREMENT")]
    clock: Option<TimeControl>,
    /// Start the rounds from the positions of an EPD file or the ends of PGN games, in turn
    #[arg(long, value_name = "FILE", conflicts_with = "fen")]
    openings: Option<PathBuf>,
    /// Open with so many random moves [default: the book's openings, then 2 for each player; 0
    /// with --openings]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8))]
    opening_plies: Option<u8>,
    /// Call a game drawn when it is this long
    #[arg(long, value_name = "N")]
    max_plies: Option<usize>,
    /// Repeat a match's openings and its levels' moves [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Play so many games at once
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = value_parser!(u16).range(1..=i64::from(MOST_THREADS)))]
    concurrency: u16,
    /// An outside engine forfeits when an answer is so many milliseconds overdue
    #[arg(long, value_name = "MS", default_value_t = 20_000, value_parser = value_parser!(u32).range(1..))]
    timeout: u32,
    /// Stop once it is clear whether the first player leads by ELO0 or by ELO1
    #[arg(long, value_name = "ELO0,ELO1", value_parser = elo_bounds, allow_hyphen_values = true)]
    sprt: Option<(f64, f64)>,
    /// The chance that --sprt wrongly accepts ELO1
    #[arg(long, value_name = "P", default_value_t = 0.05, value_parser = error_rate, requires = "sprt")]
    alpha: f64,
    /// The chance that --sprt wrongly accepts ELO0
    #[arg(long, value_name = "P", default_value_t = 0.05, value_parser = error_rate, requires = "sprt")]
    beta: f64,
    /// Add the games to the end of this file
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
}

fn elo_bounds(text: &str) -> Result<(f64, f64), &'static str> {
    let elo = |text: &str| text.trim().parse::<f64>().ok().filter(|elo| elo.abs() <= 1000.0);
    let bounds = text.split_once(',').and_then(|(low, high)| elo(low).zip(elo(high)));
    bounds
        .filter(|(low, high)| low < high)
        .ok_or("expected two Elo leads up to 1000, the lower first, such as 0,10")
}

fn error_rate(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|&rate| 0.0 < rate && rate < 0.5)
        .ok_or("expected a number between 0 and 0.5")
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let games = self.games.unwrap_or(if self.sprt.is_some() { 100_000 } else { 100 });
        let starts = self.starts(games as usize)?;
        let ruleset = starts[0].ruleset();
        let conditions = Conditions {
            entrants: self.entrants(ruleset.variant())?,
            max_plies: self.max_plies,
            timeout: Duration::from_millis(self.timeout.into()),
        };
        let seats = conditions.entrants.len();
        let games = (games as usize).next_multiple_of(seats);
        let usual_plies = if self.openings.is_some() { 0 } else { 2 * seats };
        let mut openings =
            Openings::new(starts, self.opening_plies.map_or(usual_plies, usize::from));
        let seed = self.seed.unwrap_or_else(random_seed);
        if self.openings.is_none() && self.position.fen.is_none() && self.opening_plies.is_none() {
            openings = openings.after_the_book(seed);
        }
        let sprt =
            self.sprt.map(|(elo0, elo1)| Sprt { elo0, elo1, alpha: self.alpha, beta: self.beta });

        for Entrant { name, .. } in self.players.iter().filter(|it| it.ignores_its_elo()) {
            note!("warning: {name} ignores UCI_Elo unless you add option.UCI_LimitStrength=true");
        }

        let mut log = self.pgn.as_deref().map(GameLog::open).transpose()?;
        let mut board = Scoreboard::new(ruleset, &conditions.entrants, seed, sprt);
        let bar = progress_bar(games as u64, "games");
        let pairings = schedule::pairings(openings, seed).take(games);
        play_all(&conditions, pairings, games.min(self.concurrency.into()), |played| {
            for (_, why) in &played.forfeits {
                bar.suspend(|| note!("game {}: {why}", played.index + 1));
            }
            log.iter_mut().try_for_each(|log| log.add(&played, &conditions.entrants))?;
            board.add(&played);
            bar.set_message(output::clean(&board.brief()).into_owned());
            bar.inc(1);
            let is_decided = board.standing().is_some_and(|standing| standing.accepted.is_some());
            Ok(if is_decided { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        bar.finish_and_clear();
        if self.json {
            return output::json(&board.json());
        }
        board.print();
        Ok(())
    }

    /// At least one opening, all under the same rules, and enough for so many games.
    fn starts(&self, games: usize) -> Result<Vec<Opening>> {
        if let Some(path) = &self.openings {
            self.pgn.iter().try_for_each(|log| files::protect(path, log))?;
            return book::read(path, self.position.asked(), games);
        }
        let ruleset = self.position.ruleset()?;
        let starts = match self.position.fen {
            Some(_) => vec![self.position.game(&[])?],
            None => Openings::usual_starts(ruleset),
        };
        starts.iter().map(|game| Opening::new(game, ruleset, "the position")).collect()
    }

    /// One for each seat, with its limits settled and a name of its own.
    fn entrants(&self, variant: Variant) -> Result<Vec<Entrant>> {
        let (mut entrants, seats) = (self.players.clone(), variant.players().len());
        if entrants.len() > seats {
            return Err(Usage(format!(
                "{variant} has two seats: for three, use --variant vorchess3"
            ))
            .into());
        }
        entrants.resize(seats, entrants[1].clone());
        for index in 0..seats {
            entrants[index].inherit(self.effort, self.clock);
            let name = entrants[index].name.clone();
            for copy in 2..=seats {
                if entrants[..index].iter().any(|earlier| earlier.name == entrants[index].name) {
                    entrants[index].name = format!("{name} #{copy}");
                }
            }
        }
        Ok(entrants)
    }
}

/// Plays the games on so many threads, until `take` has had enough.
///
/// They reach `take` in the order of the schedule, so that a match that stops early does not favour
/// short games, and the result does not depend on the number of threads.
fn play_all(
    conditions: &Conditions,
    pairings: impl Iterator<Item = Pairing> + Send,
    threads: usize,
    mut take: impl FnMut(Played) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let (pairings, called_off) = (Mutex::new(pairings), AtomicBool::new(false));
    let work = |results: &mpsc::Sender<Result<Played>>| {
        let mut referee = Referee::new(conditions)?;
        let next = || pairings.lock().ok()?.next().filter(|_| !called_off.load(Relaxed));
        while let Some(pairing) = next()
            && let Some(played) = referee.play(pairing, &called_off)?
            && results.send(Ok(played)).is_ok()
        {}
        Ok(())
    };
    thread::scope(|scope| {
        let (results, finished) = mpsc::channel();
        for results in vec![results; threads] {
            scope
                .spawn(move || work(&results).unwrap_or_else(|error| _ = results.send(Err(error))));
        }
        let (mut early, mut due) = (BTreeMap::new(), 0);
        let mut collect = || {
            for played in &finished {
                let played = played?;
                early.insert(played.index, played);
                while let Some(played) = early.remove(&due) {
                    due += 1;
                    if take(played)?.is_break() {
                        return Ok(());
                    }
                }
            }
            Ok(())
        };
        let result = collect();
        called_off.store(true, Relaxed);
        result
    })
}
