//! The turns of a game, and what each command at the prompt does.

use std::ops::ControlFlow::{self, Break, Continue};
use std::path::Path;

use miette::{IntoDiagnostic, Result, ensure, miette};
use vorchess_core::{Game, Player, Square};
use vorchess_notation::{MoveErrorKind, fen, parse_move, san};
use vorchess_saves::{Clock, LocalGame};
use vorchess_table::{Action, Occupant, OfferKind, Timestamp, Viewer};

use super::computer::Computer;
use super::narrate;
use super::prompt::{COMMANDS, Prompt};
use super::save::{self, quoted};
use crate::games::board::Look;
use crate::games::{moves, rules};
use crate::occasion::now;
use crate::output::{note, out, outln};
use crate::position::without_number;
use crate::report::{self, Underlined};

pub(super) struct Session {
    local: LocalGame,
    computer: Computer,
    prompt: Prompt,
    look: Look,
    is_board_stale: bool,
    has_save_failed: bool,
}

impl Session {
    pub(super) fn new(local: LocalGame, seed: u64, mut look: Look) -> Result<Session> {
        look.view = look.view.or(local.table().human_seats().into_iter().min());
        Ok(Session {
            local,
            computer: Computer::new(seed),
            prompt: Prompt::new(&COMMANDS)?,
            look,
            is_board_stale: true,
            has_save_failed: false,
        })
    }

    fn game(&self) -> &Game {
        self.local.table().game()
    }

    pub(super) fn run(mut self) -> Result<()> {
        self.introduce();
        while self.game().outcome().is_none() {
            if let Some(task) = self.local.table().computer_task(now()) {
                let action = self.computer.decide(self.local.table().game(), &task)?;
                self.act(&[task.player], &action)?;
                continue;
            }
            if self.ask()?.is_break() {
                break;
            }
        }
        self.refresh_board();
        self.finish()
    }

    /// Reads and carries out one line from whoever has to speak.
    fn ask(&mut self) -> Result<ControlFlow<()>> {
        self.refresh_board();
        let offers = self.local.table().view(&Viewer::default(), now()).offers;
        let asked = offers.first().and_then(|offer| Some(offer.waiting_for.first()?.0));
        let position = self.game().position().clone();
        let speaker = asked.unwrap_or(position.turn());
        if asked.is_some() {
            outln!("{} offers a draw. Does {speaker} accept? (yes or no)", position.turn());
        }
        let clock = self.clock(speaker).map_or(String::new(), |clock| format!(" {clock}"));
        let line = self.prompt.read(&format!("{speaker}{clock}> "), &position)?;
        // What was typed too late must not be taken for the next player's words.
        if self.has_flag_fallen(now()) && line.is_some() {
            return Ok(Continue(()));
        }
        let Some(line) = line else { return Ok(Break(())) };
        let obeyed = match asked {
            Some(_) => self.answer_draw(speaker, line.trim()).map(Continue),
            None => self.obey(line.trim()),
        };
        Ok(obeyed.map_err(|error| report::print(&error)).unwrap_or(Continue(())))
    }

    fn introduce(&self) {
        let (table, variant) = (self.local.table(), self.game().variant());
        let players = table.players();
        let describe = |&player: &Player| match table.occupant(player).and_then(Occupant::level) {
            None => format!("{player} (human)"),
            Some(level) => format!("{player} (computer, level {level})"),
        };
        outln!("{}: {}.", variant.name(), Vec::from_iter(players.iter().map(describe)).join(", "));
        for rule in self.game().start().house_rules().iter() {
            outln!("House rule {}: {}", rule.name(), rule.summary());
        }
        if let [first, second, third] = players
            && self.local.saved.record.tags().get("FEN").is_none()
        {
            outln!("The kings came out of the bag in this order: {first}, {second}, {third}.");
        }
        if let Some(last) = self.game().plies().len().checked_sub(1) {
            outln!(
                "Resuming after {}",
                narrate::ply(&self.game().positions()[last], self.game().plies()[last])
            );
        }
        if !table.human_seats().is_empty() {
            note!("Type a move, such as e4 or Nc3, or help, or rules. Tab completes.");
        }
    }

    fn finish(mut self) -> Result<()> {
        if self.has_save_failed
            && let Err(error) = save::update(&mut self.local.saved)
        {
            out!("\n{}", self.local.saved.record);
            return Err(error.wrap_err("the game is printed above, because it is not saved"));
        }
        match (self.local.saved.path(), self.game().outcome()) {
            (Some(path), None) => note!("To go on: vorchess play --resume {}", quoted(path)),
            (Some(path), Some(_)) => note!("The game is in {}", path.display()),
            (None, _) => {}
        }
        Ok(())
    }

    fn refresh_board(&mut self) {
        if std::mem::take(&mut self.is_board_stale) {
            self.look.show(self.game());
            let reading = |&player: &Player| Some(format!("{player} {}", self.clock(player)?));
            let clocks = Vec::from_iter(self.local.table().players().iter().filter_map(reading));
            if !clocks.is_empty() {
                outln!("Clocks: {}", clocks.join(", "));
            }
        }
    }

    fn clock(&self, player: Player) -> Option<String> {
        self.local.table().time_left_ms(player, now()).map(Clock::reading)
    }

    /// A prompt cannot be interrupted, so a flag is seen to fall when the line ends.
    fn has_flag_fallen(&mut self, now: Timestamp) -> bool {
        let (known, mover) = (self.game().plies().len(), self.game().position().turn());
        let has_fallen = self.local.expire(now);
        if has_fallen {
            outln!("{mover} has run out of time.");
            self.save_and_tell(known);
        }
        has_fallen
    }

    fn act(&mut self, seats: &[Player], action: &Action) -> Result<()> {
        let (known, now) = (self.game().plies().len(), now());
        if self.has_flag_fallen(now) {
            return Ok(());
        }
        self.local.act(seats, action, now).into_diagnostic()?;
        if let Action::Decline { .. } = action {
            outln!("{} declines the draw.", seats[0]);
        }
        if self.game().plies().len() != known || self.game().outcome().is_some() {
            self.save_and_tell(known);
        }
        Ok(())
    }

    /// Saves the game, and only then tells of the plies after those `known`.
    fn save_and_tell(&mut self, known: usize) {
        let saved = save::update(&mut self.local.saved);
        let had_failed = std::mem::replace(&mut self.has_save_failed, saved.is_err());
        if let Err(error) = saved
            && !had_failed
        {
            report::print(&miette!(
                help = "type save FILE to keep it elsewhere",
                "the game is not saved: {error:#}"
            ));
        }
        for (position, &ply) in self.game().positions().iter().zip(self.game().plies()).skip(known)
        {
            outln!("{}", narrate::ply(position, ply));
        }
        self.is_board_stale = true;
    }

    fn obey(&mut self, line: &str) -> Result<ControlFlow<()>> {
        let (word, argument) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let mover = self.game().position().turn();
        match (word.to_lowercase().as_str(), argument.trim()) {
            ("", _) => {}
            ("quit" | "exit" | "q", "") => return Ok(Break(())),
            ("help" | "?", _) => help(),
            ("rules", "") => rules::print(self.game().start().ruleset()),
            ("moves", "") => {
                moves::list(self.game().position(), self.game().position().legal_moves());
            }
            ("moves", square) => self.show_reach(square.parse().into_diagnostic()?)?,
            ("hint", "") => {
                let hint = self.computer.hint(self.local.table().game())?;
                outln!("Hint: {}", hint.mv.san);
                note!("{}", hint.why);
            }
            ("undo", "") => self.undo()?,
            ("draw", "") => {
                self.act(&[mover], &Action::Offer { offer: OfferKind::Draw, seq: None })?;
            }
            ("resign", "") => self.act(&[mover], &Action::Resign { seq: None })?,
            ("board", "") => self.is_board_stale = true,
            ("flip", "") => self.flip(),
            (form @ ("round" | "unroll"), "") => {
                (self.look.round, self.look.unrolled) = (form == "round", form == "unroll");
                self.is_board_stale = true;
            }
            ("history", "") => {
                outln!("{}", san::line(self.game().start(), self.game().plies().iter().copied()));
                outln!("{}", fen::write(self.game().position()));
            }
            ("save", path) => self.save(path.trim_matches(['"', '\'']))?,
            _ => self.play(without_number(line).trim_start())?,
        }
        Ok(Continue(()))
    }

    fn play(&mut self, text: &str) -> Result<()> {
        let mv = parse_move(self.game().position(), text).map_err(|error| {
            let is_lost = *error.kind() == MoveErrorKind::Unreadable;
            let help =
                error.hint().or(is_lost.then(|| "type moves for the legal moves, or help".into()));
            Underlined::new(&error, "", 0..0).with_help(help)
        })?;
        self.act(&[self.game().position().turn()], &Action::play(mv, self.local.table().seq()))
    }

    fn show_reach(&self, square: Square) -> Result<()> {
        let position = self.game().position();
        ensure!(position.variant().contains(square), "this board has no space {square}");
        let owner =
            position.piece_at(square).map(|piece| piece.owner).or(position.portal_at(square));
        let owner = owner.ok_or_else(|| miette!("nothing stands on {square}"))?;
        let reach = position.reach(square);
        if reach.is_empty() {
            outln!("What stands on {square} has no move.");
            return Ok(());
        }
        self.look.draw(self.game(), reach.iter().map(|mv| mv.to));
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
        let before = self.game().clone();
        let takeback = Action::Offer { offer: OfferKind::Takeback, seq: None };
        self.act(&self.local.table().human_seats(), &takeback)?;
        let undone = before.plies().get(self.game().plies().len()..).unwrap_or_default();
        if !undone.is_empty() {
            outln!("Took back {}", san::line(self.game().position(), undone.iter().copied()));
        }
        Ok(())
    }

    fn answer_draw(&mut self, player: Player, answer: &str) -> Result<()> {
        let (offer, seq) = (OfferKind::Draw, None);
        let agrees = matches!(answer.to_lowercase().as_str(), "y" | "yes" | "accept" | "draw");
        let action =
            if agrees { Action::Accept { offer, seq } } else { Action::Decline { offer, seq } };
        self.act(&[player], &action)
    }

    fn flip(&mut self) {
        let players = self.game().variant().players();
        let next = self.look.view.unwrap_or(Player::White).index() + 1;
        (self.look.view, self.is_board_stale) = (Some(players[next % players.len()]), true);
    }

    fn save(&mut self, path: &str) -> Result<()> {
        if path.is_empty() || self.local.saved.is_at(Path::new(path)) {
            save::update(&mut self.local.saved)?;
        } else {
            save::move_to(&mut self.local.saved, Path::new(path))?;
        }
        self.has_save_failed = false;
        if let Some(path) = self.local.saved.path() {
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
