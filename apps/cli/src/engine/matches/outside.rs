//! The GUI's side of UCI, for engines that are other programs.

use std::time::{Duration, Instant};

use vorchess_core::{Game, Move, Ply, Position, Variant};
use vorchess_notation::{fen, long};

use super::contestant::{Failure, Turn};
use super::entrant::Program;
use super::process::{Process, Silence};
use crate::engine::uci::clock_words;

pub(super) struct Outside<'a> {
    program: &'a Program,
    /// How long anything but a move may take.
    timeout: Duration,
    /// Started for the first game, and again after each forfeit.
    process: Option<Process>,
}

impl<'a> Outside<'a> {
    pub(super) fn new(program: &'a Program, timeout: Duration) -> Outside<'a> {
        Outside { program, timeout, process: None }
    }

    pub(super) fn begin_game(&mut self, variant: Variant) -> Result<(), Failure> {
        let process = self.process.take().map_or_else(|| self.start(variant), Ok)?;
        process.send("ucinewgame");
        ask(&process, "isready", "readyok", self.timeout, |_| {})?;
        self.process = Some(process);
        Ok(())
    }

    pub(super) fn choose(&mut self, turn: &Turn) -> Result<Move, Failure> {
        let process = self.process.as_ref().ok_or(Failure::Forfeit("is not running".into()))?;
        process.send(&position_command(turn.game));
        let answer = ask(process, &go_command(turn), "bestmove", turn.patience, |_| {})?;
        let text = answer.split_whitespace().nth(1).unwrap_or_default();
        long::parse(text).ok_or_else(|| Failure::Forfeit(format!("answered \"{answer:.40}\"")))
    }

    pub(super) fn dismiss(&mut self) {
        self.process = None;
    }

    fn start(&self, variant: Variant) -> Result<Process, Failure> {
        let Program { path, args, options } = self.program;
        let process = Process::start(path, args)
            .map_err(|error| Failure::Unusable(format!("cannot be started as {path}: {error}")))?;
        let mut offers = Vec::new();
        ask(&process, "uci", "uciok", self.timeout, |line| {
            let words = line.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
            offers.extend(words.strip_prefix("option name ").map(|offer| format!("{offer} ")));
        })?;
        let offer = |name: &str| {
            let start = format!("{} type ", name.to_lowercase());
            offers.iter().find(|offer| offer.starts_with(&start))
        };

        // A mistyped option would silently measure another opponent than the one meant.
        if let Some((name, _)) = options.iter().find(|(name, _)| offer(name).is_none()) {
            return Err(Failure::Unusable(format!("has no option {name}")));
        }
        let listed = |offer: &&String| {
            !offer.contains(" var ") || offer.contains(&format!(" var {variant} "))
        };
        if offer("UCI_Variant").filter(listed).is_some() {
            process.send(&format!("setoption name UCI_Variant value {variant}"));
        } else if variant != Variant::Chess {
            return Err(Failure::Unusable(format!(
                "does not offer {variant} in its UCI_Variant option"
            )));
        }
        for (name, value) in options {
            process.send(&format!("setoption name {name} value {value}"));
        }
        Ok(process)
    }
}

/// Sends a command and returns the line that starts with `answer`. Earlier lines go to `overhear`.
fn ask(
    process: &Process,
    command: &str,
    answer: &str,
    patience: Duration,
    mut overhear: impl FnMut(&str),
) -> Result<String, Failure> {
    process.send(command);
    let deadline = Instant::now() + patience;
    loop {
        let line = process.receive(deadline).map_err(|silence| {
            Failure::Forfeit(match silence {
                Silence::Late => format!("sent no {answer} within {:.1} s", patience.as_secs_f64()),
                Silence::Gone => format!("exited before sending {answer}"),
            })
        })?;
        if line.split_whitespace().next() == Some(answer) {
            return Ok(line);
        }
        overhear(&line);
    }
}

/// UCI has no word for a player leaving, so the moves start after that. No position before it can
/// recur, so nothing is lost.
fn position_command(game: &Game) -> String {
    let first =
        game.plies().iter().rposition(|ply| matches!(ply, Ply::Leave(..))).map_or(0, |at| at + 1);
    let start = &game.positions()[first];
    let mut command = if *start == Position::new(game.variant()) {
        "position startpos".to_owned()
    } else {
        format!("position fen {}", fen::write(start))
    };
    for (index, ply) in game.plies()[first..].iter().enumerate() {
        if let Ply::Move(mv) = *ply {
            command += if index == 0 { " moves " } else { " " };
            command += &long::write(mv);
        }
    }
    command
}

fn go_command(turn: &Turn) -> String {
    let mut words = vec!["go".to_owned()];
    if let Some(own) = turn.clock(turn.game.position().turn()) {
        for &player in turn.game.variant().players() {
            // Engines expect every clock, so a player who has none is shown the mover's.
            let (clock, [time, increment]) =
                (turn.clock(player).unwrap_or(own), clock_words(player));
            // To some engines no time at all means no limit.
            words.push(format!("{time} {}", clock.remaining.as_millis().max(1)));
            words.push(format!("{increment} {}", clock.increment.as_millis()));
        }
    }
    words.extend(turn.effort.movetime.map(|millis| format!("movetime {millis}")));
    words.extend(turn.effort.nodes.map(|nodes| format!("nodes {nodes}")));
    words.extend(turn.effort.depth.map(|depth| format!("depth {depth}")));
    words.join(" ")
}
