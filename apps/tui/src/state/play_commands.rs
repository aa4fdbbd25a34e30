//! What a player does in a game.

use vorchess_core::{Move, Player};
use vorchess_notation::san;
use vorchess_table::{Action, OfferKind, Timestamp};

use super::command::Command;
use super::connection::Sending;
use super::play::{Play, Source};
use super::question::{Answer, Question};
use super::shared::Shared;
use crate::error::Error;
use crate::task::{Job, Request};

impl Play {
    pub(super) fn act(&mut self, action: Action, shared: &mut Shared) {
        match &mut self.source {
            Source::Local(local) => local.act(&action, shared),
            Source::Online(connection) => connection.send(action, shared),
        }
        self.refresh(shared);
    }

    pub(super) fn make_move(&mut self, mv: Move, shared: &mut Shared) {
        let seq = self.view.as_ref().map_or(0, |view| view.seq);
        self.act(Action::play(mv, seq), shared);
        if let (Source::Online(connection), Some(before)) =
            (&mut self.source, self.positions.last())
            && connection.trouble.is_none()
        {
            connection.sending = Some(Sending { mv, san: san::write(before, mv), seq });
        }
    }

    /// Carries out a command, unless it gives a question to ask first.
    pub(super) fn run(&mut self, command: Command, shared: &mut Shared) -> Option<Question> {
        let view = self.view.as_ref()?;
        let offer = |offer| Action::Offer { offer, seq: Some(view.seq) };
        let resign = Action::Resign { seq: Some(view.seq) };
        let confirm = |text, action| Some(Question::confirm(text, Answer::Act(action)));
        match (command, &self.source) {
            (Command::Undo, _) => self.act(offer(OfferKind::Takeback), shared),
            (Command::Again, _) => self.act(offer(OfferKind::Rematch), shared),
            (Command::Draw, _) if view.can.draw => {
                let text = if view.you.len() > 1 { "Agree a draw?" } else { "Offer a draw?" };
                return confirm(text, offer(OfferKind::Draw));
            }
            (Command::Draw, _) => self.act(offer(OfferKind::Draw), shared),
            (Command::Resign, Source::Online(_)) if view.can.abort => {
                return confirm("Call the game off?", Action::Abort);
            }
            (Command::Resign, _) if view.can.resign => return confirm("Resign?", resign),
            (Command::Resign, _) => self.act(resign, shared),
            (Command::Hint, _) => _ = self.ask_for_hint(shared),
            (Command::Claim, _) if self.claim_in_ms(shared.now) == Some(0) => {
                let answers = [('w', "win", false), ('d', "draw", true)];
                let answers = answers.map(|(key, word, draw)| (key, word, Answer::Claim { draw }));
                return Some(Question::new("Claim what?", answers));
            }
            (Command::Claim, _) => shared.tell("nobody has been gone for long enough."),
            _ => {}
        }
        None
    }

    pub(super) fn answer_offer(&mut self, accept: bool, shared: &mut Shared) {
        if self.offers_seat()
            && let Source::Online(connection) = &mut self.source
        {
            return connection.answer_house_rules(accept, shared);
        }
        let Some(view) = &self.view else { return };
        let Some(offer) = view.offers.iter().find(|offer| offer.yours_to_answer) else { return };
        let (offer, seq) = (offer.offer, Some(view.seq));
        let answer = [Action::Decline { offer, seq }, Action::Accept { offer, seq }];
        self.act(answer[usize::from(accept)].clone(), shared);
    }

    /// Hints and threats are for one person against the computer.
    pub(super) fn may_be_coached(&self) -> Result<(), &'static str> {
        match &self.source {
            Source::Online(_) => Err("there are no hints online."),
            Source::Local(_) if self.is_hot_seat() => Err("there are no hints between people."),
            Source::Local(_) => Ok(()),
        }
    }

    fn ask_for_hint(&mut self, shared: &mut Shared) -> Option<()> {
        shared.report(self.may_be_coached())?;
        shared.report(self.may_move())?;
        match (&mut self.hint, &self.source) {
            (Some(hint), _) => hint.advance(),
            (None, Source::Local(local)) if self.hinting.is_none() => {
                self.hinting = Some(shared.tasks.start(Job::Hint(local.table().game().clone())));
            }
            (None, _) => {}
        }
        Some(())
    }

    pub(crate) fn is_hinting(&self) -> bool {
        self.hinting.is_some()
    }

    pub(super) fn set_premove(&mut self, mv: Move) -> Result<(), Error> {
        if !self.premoves_from(mv.from).any(|to| to == mv.to) {
            return Err(Error::new(format!(
                "nothing of yours can go from {} to {}",
                mv.from, mv.to
            )));
        }
        self.premove = Some(mv);
        Ok(())
    }

    pub(super) fn take_due_premove(&mut self) -> Option<Move> {
        let is_due = self.may_move().is_ok() && self.trouble().is_none();
        self.premove.take_if(|_| is_due)
    }

    /// The other players who have left a game that is on.
    pub(crate) fn absent(&self) -> Vec<Player> {
        let view = self.view.as_ref().filter(|view| view.can.resign);
        let Some((view, connection)) = view.zip(self.connection()) else { return Vec::new() };
        let is_other = |color: &_| !view.you.contains(color);
        connection.absent.0.iter().map(|seat| seat.color).filter(is_other).map(|it| it.0).collect()
    }

    /// How long it is until the game can be claimed against one of them.
    pub(crate) fn claim_in_ms(&self, now: Timestamp) -> Option<u64> {
        let ((seats, told_at), absent) = (&self.connection()?.absent, self.absent());
        let waits = seats.iter().filter(|seat| absent.contains(&seat.color.0));
        let wait = waits.filter_map(|seat| seat.claim_in_ms).min()?;
        Some((told_at + u64::from(wait)).saturating_sub(now))
    }

    pub(super) fn claim(&self, draw: bool, shared: &mut Shared) {
        if let Some(connection) = self.connection() {
            shared.request(Request::Claim { link: connection.link.clone(), draw });
        }
    }
}
