//! The turns of a game, and what each command at the prompt does.

use std::ops::ControlFlow::{self, Break, Continue};
use std::path::Path;

use miette::{IntoDiagnostic, Result, ensure, miette};
use vorchess_core::{Departure, Game, Player, Square};
use vorchess_notation::pgn::Record;
use vorchess_notation::{MoveErrorKind, fen, parse_move, san};
use vorchess_saves::{GameFile, Seats};

use super::computer::Computer;
use super::narrate;
use super::prompt::{COMMANDS, Prompt};
use super::save::{self, quoted};
use crate::games::board::{Look, status};
use crate::games::{moves, rules};
use crate::output::{note, out, outln};
use crate::position::without_number;
use crate::report::{self, Underlined};

pub(super) struct Session {
    game: Game,
    /// The game with its tags and with any notes that it was resumed with.
    record: Record,
    seats: Seats,
    computer: Computer,
    prompt: Prompt,
    file: GameFile,
    look: Look,
    is_board_stale: bool,
    has_save_failed: bool,
}

impl Session {
    pub(super) fn new(
        record: Record,
        seats: Seats,
        seed: u64,
        file: GameFile,
        mut look: Look,
    ) -> Result<Session> {
        let first_human = record.variant().players().iter().find(|&&player| seats.is_human(player));
        look.view = look.view.or(first_human.copied());
        Ok(Session {
            game: record.to_game(),
            record,
            seats,
            computer: Computer::new(seed),
            prompt: Prompt::new()?,
            file,
            look,
            is_board_stale: true,
            has_save_failed: false,
        })
    }

    pub(super) fn run(mut self) -> Result<()> {
        self.introduce();
        while self.game.outcome().is_none() {
            let player = self.game.position().turn();
            if let Some(level) = self.seats.level(player) {
                let mv = self.computer.choose(&self.game, level)?;
                self.change(|game| game.play(mv).into_diagnostic())?;
                continue;
            }
            self.refresh_board();
            let Some(line) = self.prompt.read(&format!("{player}> "), self.game.position())? else {
                break;
            };
            match self.obey(line.trim()) {
                Ok(Continue(())) => {}
                Ok(Break(())) => break,
                Err(error) => report::print(&error),
            }
        }
        self.refresh_board();
        self.finish()
    }

    fn introduce(&self) {
        let (variant, players) = (self.game.variant(), self.game.start().players());
        let describe = |&player: &Player| match self.seats.level(player) {
            None => format!("{player} (human)"),
            Some(level) => format!("{player} (computer, level {level})"),
        };
        outln!("{}: {}.", variant.name(), Vec::from_iter(players.iter().map(describe)).join(", "));
        if let [first, second, third] = players
            && self.record.tags().get("FEN").is_none()
        {
            outln!("The kings came out of the bag in this order: {first}, {second}, {third}.");
        }
        if let Some(last) = self.game.plies().len().checked_sub(1) {
            outln!(
                "Resuming after {}",
                narrate::ply(&self.game.positions()[last], self.game.plies()[last])
            );
        }
        if players.iter().any(|&player| self.seats.is_human(player))
            && self.game.outcome().is_none()
        {
            note!("Type a move, such as e4 or Nc3, or help, or rules. Tab completes.");
        }
    }

    fn finish(mut self) -> Result<()> {
        if self.has_save_failed
            && let Err(error) = save::update(&mut self.file, &self.record)
        {
            out!("\n{}", self.record);
            return Err(error.wrap_err("the game is printed above, because it is not saved"));
        }
        match (self.file.path(), self.game.outcome()) {
            (Some(path), None) => note!("To go on: vorchess play --resume {}", quoted(path)),
            (Some(path), Some(_)) => note!("The game is in {}", path.display()),
            (None, _) => {}
        }
        Ok(())
    }

    fn refresh_board(&mut self) {
        if std::mem::take(&mut self.is_board_stale) {
            self.look.draw(&self.game, []);
            outln!("{}", status(&self.game));
        }
    }

    /// Changes the game, saves it, and only then tells of any new plies.
    fn change(&mut self, change: impl FnOnce(&mut Game) -> Result<()>) -> Result<()> {
        let known = self.game.plies().len();
        change(&mut self.game)?;
        self.record.follow(&self.game);
        let saved = save::update(&mut self.file, &self.record);
        let had_failed = std::mem::replace(&mut self.has_save_failed, saved.is_err());
        if let Err(error) = saved
            && !had_failed
        {
            report::print(&miette!(
                help = "type save FILE to keep it elsewhere",
                "the game is not saved: {error:#}"
            ));
        }
        for (position, &ply) in self.game.positions().iter().zip(self.game.plies()).skip(known) {
            outln!("{}", narrate::ply(position, ply));
        }
        self.is_board_stale = true;
        Ok(())
    }

    fn obey(&mut self, line: &str) -> Result<ControlFlow<()>> {
        let (word, argument) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match (word.to_lowercase().as_str(), argument.trim()) {
            ("", _) => {}
            ("quit" | "exit" | "q", "") => return Ok(Break(())),
            ("help" | "?", _) => help(),
            ("rules", "") => out!("{}", rules::summary(self.game.variant())),
            ("moves", "") => moves::list(self.game.position(), self.game.position().legal_moves()),
            ("moves", square) => self.show_reach(square.parse().into_diagnostic()?)?,
            ("hint", "") => {
                let mv = self.computer.hint(&self.game)?;
                outln!("Hint: {}", san::write(self.game.position(), mv));
            }
            ("undo", "") => self.undo()?,
            ("draw", "") => return self.offer_draw(),
            ("resign", "") => self.change(|game| {
                game.leave(game.position().turn(), Departure::Resignation).into_diagnostic()
            })?,
            ("board", "") => self.is_board_stale = true,
            ("flip", "") => self.flip(),
            (form @ ("round" | "unroll"), "") => {
                (self.look.round, self.look.unrolled) = (form == "round", form == "unroll");
                self.is_board_stale = true;
            }
            ("history", "") => {
                outln!("{}", san::line(self.game.start(), self.game.plies().iter().copied()));
                outln!("{}", fen::write(self.game.position()));
            }
            ("save", path) => self.save(path.trim_matches(['"', '\'']))?,
            _ => self.play(without_number(line).trim_start())?,
        }
        Ok(Continue(()))
    }

    fn play(&mut self, text: &str) -> Result<()> {
        let mv = parse_move(self.game.position(), text).map_err(|error| {
            let is_lost = *error.kind() == MoveErrorKind::Unreadable;
            let help =
                error.hint().or(is_lost.then(|| "type moves for the legal moves, or help".into()));
            Underlined::new(&error, "", 0..0).with_help(help)
        })?;
        self.change(|game| game.play(mv).into_diagnostic())
    }

    fn show_reach(&self, square: Square) -> Result<()> {
        let position = self.game.position();
        ensure!(position.variant().contains(square), "this board has no space {square}");
        let owner =
            position.piece_at(square).map(|piece| piece.owner).or(position.portal_at(square));
        let owner = owner.ok_or_else(|| miette!("nothing stands on {square}"))?;
        let reach = position.reach(square);
        if reach.is_empty() {
            outln!("What stands on {square} has no move.");
            return Ok(());
        }
        self.look.draw(&self.game, reach.iter().map(|mv| mv.to));
        if owner == position.turn() {
            moves::list(position, reach);
        } else {
            let mut targets: Vec<String> = reach.iter().map(|mv| mv.to.to_string()).collect();
            targets.sort();
            targets.dedup();
            outln!("From {square}, {owner} could go to {}.", targets.join(" "));
        }
        Ok(())
    }

    /// Goes back to the last turn that a person had.
    fn undo(&mut self) -> Result<()> {
        let before = &self.game.positions()[..self.game.plies().len()];
        let turn = before.iter().rposition(|position| self.seats.is_human(position.turn()));
        let turn = turn.ok_or_else(|| miette!("there is no move of yours to take back"))?;
        let undone = san::line(&before[turn], self.game.plies()[turn..].iter().copied());
        self.change(|game| {
            while game.plies().len() > turn {
                game.undo();
            }
            Ok(())
        })?;
        outln!("Took back {undone}");
        Ok(())
    }

    /// T6: everyone still in has to agree.
    fn offer_draw(&mut self) -> Result<ControlFlow<()>> {
        let position = self.game.position().clone();
        for &other in position.players().iter().filter(|&&other| other != position.turn()) {
            let agrees = if self.seats.is_human(other) {
                outln!("{} offers a draw. Does {other} accept? (yes or no)", position.turn());
                let Some(answer) = self.prompt.read(&format!("{other}> "), &position)? else {
                    return Ok(Break(()));
                };
                matches!(answer.trim().to_lowercase().as_str(), "y" | "yes" | "accept" | "draw")
            } else {
                self.computer.accepts_draw(&self.game, other)
            };
            if !agrees {
                outln!("{other} declines the draw.");
                return Ok(Continue(()));
            }
        }
        self.change(|game| game.agree_draw().into_diagnostic()).map(Continue)
    }

    fn flip(&mut self) {
        let players = self.game.variant().players();
        let next = self.look.view.unwrap_or(Player::White).index() + 1;
        (self.look.view, self.is_board_stale) = (Some(players[next % players.len()]), true);
    }

    fn save(&mut self, path: &str) -> Result<()> {
        if path.is_empty() || self.file.is_at(Path::new(path)) {
            save::update(&mut self.file, &self.record)?;
        } else {
            self.file = save::create(Path::new(path), &self.record)?;
        }
        self.has_save_failed = false;
        if let Some(path) = self.file.path() {
            outln!("Saved in {}", path.display());
        }
        Ok(())
    }
}

fn help() {
    outln!("Type a move in short form (e4, Nc3, K@, Ve2) or as from and to (e2e4), or:");
    for (usage, meaning) in COMMANDS {
        outln!("  {usage:<16}{meaning}");
    }
}
