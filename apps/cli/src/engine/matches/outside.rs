//! The GUI's side of UCI, for engines that are other programs.

use std::time::{Duration, Instant};

use vorchess_core::{Game, Move, Ply, Position, Ruleset};
use vorchess_notation::{fen, long};

use super::contestant::{Failure, Turn};
use super::entrant::Program;
use super::options::Offers;
use super::process::{Process, Silence};
use crate::engine::uci::clock_words;

pub(crate) struct Outside<'a> {
    program: &'a Program,
    /// How long anything but a move may take.
    timeout: Duration,
    /// Started for the first game, and again after each forfeit.
    process: Option<Process>,
    /// What it has said since its last legal move.
    remark: Remark,
    has_moved: bool,
}

impl<'a> Outside<'a> {
    pub(crate) fn new(program: &'a Program, timeout: Duration) -> Outside<'a> {
        Outside { program, timeout, process: None, remark: Remark::None, has_moved: false }
    }

    pub(crate) fn begin_game(&mut self, ruleset: Ruleset) -> Result<(), Failure> {
        let process = self.process.take().map_or_else(|| self.start(ruleset), Ok)?;
        process.send("ucinewgame");
        ask(&process, "isready", "readyok", self.timeout, |line| self.remark.hear(line))?;
        self.process = Some(process);
        Ok(())
    }

    pub(crate) fn choose(&mut self, turn: &Turn) -> Result<Move, Failure> {
        let process = self.process.as_ref().ok_or(Failure::Forfeit("is not running".into()))?;
        process.send(&position_command(turn.game));
        let go = go_command(turn);
        let answer = ask(process, &go, "bestmove", turn.patience, |line| self.remark.hear(line))?;
        let mv = long::parse(answer.split_whitespace().nth(1).unwrap_or_default())
            .ok_or_else(|| Failure::Forfeit(format!("answered \"{answer:.40}\"")))?;
        if turn.game.position().is_legal(mv) {
            (self.remark, self.has_moved) = (Remark::None, true);
        }
        Ok(mv)
    }

    /// Ends the program after a failure, and adds its own words to that.
    pub(crate) fn dismiss(&mut self, failure: Failure) -> Failure {
        self.process = None;
        match (failure, std::mem::replace(&mut self.remark, Remark::None)) {
            // It would refuse every other game too.
            (Failure::Forfeit(_), Remark::Error(words)) if !self.has_moved => {
                Failure::Unusable(format!("refuses to play, saying \"{words}\""))
            }
            (Failure::Forfeit(why), Remark::Error(words) | Remark::Other(words)) => {
                Failure::Forfeit(format!("{why} (it said \"{words}\")"))
            }
            (failure, _) => failure,
        }
    }

    fn start(&mut self, ruleset: Ruleset) -> Result<Process, Failure> {
        let Program { path, args, options } = self.program;
        let process = Process::start(path, args)
            .map_err(|error| Failure::Unusable(format!("cannot be started as {path}: {error}")))?;
        let mut offers = Offers::default();
        ask(&process, "uci", "uciok", self.timeout, |line| {
            offers.hear(line);
            self.remark.hear(line);
        })?;
        let commands = offers.commands(ruleset, options);
        for command in commands.map_err(|unfit| Failure::Unusable(unfit.to_string()))? {
            // So far it has only greeted, or spoken of settings that it took.
            self.remark = Remark::None;
            process.send(&command);
            ask(&process, "isready", "readyok", self.timeout, |line| self.remark.hear(line))?;
            if let Remark::Error(words) = &self.remark {
                return Err(Failure::Unusable(format!(
                    "refuses \"{command}\", saying \"{words}\""
                )));
            }
        }
        self.remark = Remark::None;
        Ok(process)
    }
}

/// What an engine has said in words of its own: its first error, or else the last thing.
enum Remark {
    None,
    Other(String),
    Error(String),
}

impl Remark {
    fn hear(&mut self, line: &str) {
        let words = match line.split_whitespace().next() {
            _ if matches!(self, Remark::Error(_)) => return,
            _ if let Some(words) = line.strip_prefix("info string ") => words.trim_start(),
            None | Some("info" | "id" | "option") => return,
            Some(_) => line,
        };
        // The protocol has no refusal, so by custom engines mark one this way.
        let is_error = words.get(..5).is_some_and(|start| start.eq_ignore_ascii_case("error"));
        let words = format!("{words:.200}");
        *self = if is_error { Remark::Error(words) } else { Remark::Other(words) };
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
    let mut command = if *start == Position::start(start.ruleset()) {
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
