//! A game being played or watched. Whether it is here or on a server, the screen shows its view.

use vorchess_core::{Move, Outcome, Player, Ply, Position};
use vorchess_notation::pgn::{NodeId, Record};
use vorchess_notation::{fen, parse_ply, san};
use vorchess_protocol::ruleset;
use vorchess_table::{Action, OfferKind, Status, Timestamp, View, Viewer};

use super::command::Command;
use super::connection::{Connection, Sending, Trouble};
use super::local::Local;
use super::question::{Answer, Question};
use super::shared::Shared;
use crate::task::{Job, Reply, Ticket};

enum Source {
    Local(Box<Local>),
    Online(Box<Connection>),
}

pub(crate) struct Play {
    source: Source,
    /// With every ply; `None` until a server has sent one.
    pub(crate) view: Option<View>,
    pub(super) viewed_at: Timestamp,
    /// The start, and the position after each ply.
    positions: Vec<Position>,
    /// The earlier ply that the user is looking at.
    looking_back: Option<usize>,
    hinting: Option<Ticket>,
    hint: Option<Move>,
}

impl Play {
    fn new(source: Source) -> Play {
        Play {
            source,
            view: None,
            viewed_at: 0,
            positions: Vec::new(),
            looking_back: None,
            hinting: None,
            hint: None,
        }
    }

    pub(super) fn local(mut local: Local, shared: &mut Shared) -> Play {
        local.think(shared);
        let mut play = Play::new(Source::Local(local.into()));
        play.refresh(shared);
        play
    }

    pub(super) fn online(connection: Connection) -> Play {
        Play::new(Source::Online(connection.into()))
    }

    fn refresh(&mut self, shared: &mut Shared) {
        let Source::Local(local) = &self.source else { return };
        let mut viewer = Viewer::new(&local.table().human_seats());
        let number = local.table().terms().games_before + 1;
        let seen = self.view.as_ref().filter(|view| view.game_number == number);
        (viewer.brief, viewer.since) = (true, seen.map_or(0, |view| view.seq));
        self.show(local.table().view(&viewer, shared.now), shared);
    }

    /// Takes a view that may leave out the plies already seen.
    fn show(&mut self, mut view: View, shared: &mut Shared) {
        let old = self.view.as_ref();
        let kept = old.map_or(&[][..], |old| &old.plies).get(..view.plies_from as usize);
        let ruleset = ruleset(Some(view.variant), &view.house).ok();
        let read = |text: &String| fen::parse_under(ruleset?, text).ok();
        let added: Option<Vec<_>> = view.plies.iter().map(|ply| read(&ply.fen)).collect();
        let (Some(kept), Some(start), Some(added)) = (kept, read(&view.start_fen), added) else {
            if let Source::Online(connection) = &mut self.source {
                connection.trouble = Some(Trouble::Unreadable);
            }
            return;
        };
        let earlier = self.positions.iter().skip(1).take(kept.len()).cloned();
        self.positions = [start].into_iter().chain(earlier).chain(added).collect();
        view.plies.splice(..0, kept.iter().cloned());
        if old.is_none_or(|old| old.fen != view.fen || old.status != view.status) {
            (self.looking_back, self.hinting, self.hint) = (None, None, None);
        } else if let Some(old) = old.filter(|_| view.offers.is_empty())
            && let Some(offer) = old.offers.iter().find(|offer| !offer.yours_to_answer)
            && (offer.offer != OfferKind::Rematch || view.can.rematch)
            && shared.notice.is_none()
        {
            shared.tell(format!("the {} is declined.", offer.offer));
        }
        (self.view, self.viewed_at) = (Some(view), shared.now);
    }

    pub(super) fn receive(&mut self, task: u64, reply: Reply, shared: &mut Shared) {
        match (&mut self.source, reply) {
            (Source::Local(local), Reply::Act(action)) => {
                local.computer_acts(task, &action, shared);
                self.refresh(shared);
            }
            (_, Reply::Hint(mv)) if self.hinting.as_ref().is_some_and(|t| t.id == task) => {
                self.hint = Some(mv);
                if let Some(position) = self.positions.last() {
                    shared.tell(format!("try {}.", san::write(position, mv)));
                }
            }
            (Source::Online(connection), reply) if connection.ticket.id == task => {
                if let Some(view) = connection.receive(reply, shared) {
                    self.show(view, shared);
                }
            }
            _ => {}
        }
    }

    pub(super) fn tick(&mut self, shared: &mut Shared) {
        if let Source::Local(local) = &mut self.source
            && local.expire(shared)
        {
            self.refresh(shared);
        }
    }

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
            (Command::Rematch, _) => self.act(offer(OfferKind::Rematch), shared),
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
            (Command::Hint, Source::Online(_)) => shared.tell("there are no hints online."),
            (Command::Hint, Source::Local(local)) => {
                shared.report(self.may_move())?;
                self.hinting = Some(shared.tasks.start(Job::Hint(local.table().game().clone())));
                shared.tell("looking for a good move…");
            }
            _ => shared.tell("that key is for reviewing a game."),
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

    /// Whether a free seat waits for the user to agree to the house rules.
    pub(crate) fn offers_seat(&self) -> bool {
        let is_free = self.view.as_ref().is_some_and(|view| view.status == Status::Waiting);
        is_free && self.connection().is_some_and(Connection::shows_house_rules)
    }

    pub(super) fn may_move(&self) -> Result<(), String> {
        let view = self.view.as_ref().ok_or("there is no game yet")?;
        match view.status {
            _ if self.looking_back.is_some() => Err("this is an earlier position".to_owned()),
            _ if let Some(san) = self.sending() => Err(format!("{san} is still on its way")),
            _ if view.can.play => Ok(()),
            Status::Waiting => Err("the game starts when every seat is taken".to_owned()),
            Status::Finished | Status::Aborted => Err("the game is over".to_owned()),
            Status::Playing => Err(format!("it is {}'s turn", view.turn.0)),
        }
    }

    fn connection(&self) -> Option<&Connection> {
        match &self.source {
            Source::Local(_) => None,
            Source::Online(connection) => Some(connection),
        }
    }

    pub(crate) fn trouble(&self) -> Option<&Trouble> {
        self.connection()?.trouble.as_ref()
    }

    /// The move that is on its way to the server.
    pub(crate) fn sending(&self) -> Option<&str> {
        Some(&self.connection()?.sending.as_ref()?.san)
    }

    pub(super) fn is_hot_seat(&self) -> bool {
        self.view.as_ref().is_some_and(|view| view.you.len() > 1)
    }

    /// How many plies have been played in the position shown.
    pub(crate) fn ply(&self) -> usize {
        self.looking_back.unwrap_or(self.positions.len().saturating_sub(1))
    }

    pub(super) fn go(&mut self, ply: usize) {
        self.looking_back = Some(ply).filter(|&ply| ply < self.positions.len().saturating_sub(1));
    }

    pub(super) fn step(&mut self, plies: isize) {
        self.go(self.ply().saturating_add_signed(plies));
    }

    pub(super) fn position(&self) -> Option<&Position> {
        self.positions.get(self.ply())
    }

    /// The move that led to the position shown, with the position before it.
    pub(super) fn arrival(&self) -> Option<(&Position, Move)> {
        let mut played = self.view.as_ref()?.plies[..self.ply()].iter().zip(&self.positions).rev();
        played.find_map(|(ply, before)| Some((before, ply.played.as_ref()?.to_move())))
    }

    pub(super) fn hint(&self) -> Option<Move> {
        self.hint.filter(|_| self.looking_back.is_none())
    }

    pub(super) fn own_army(&self) -> Option<Player> {
        self.view.as_ref()?.you.iter().min().map(|color| color.0)
    }

    /// The link to share, if the game is online.
    pub(crate) fn link(&self) -> Option<String> {
        Some(self.connection()?.link.public())
    }

    /// The link to send to the players who are still awaited.
    pub(crate) fn invitation(&self) -> Option<String> {
        let is_waiting = self.view.as_ref().is_some_and(|it| it.status == Status::Waiting);
        self.link().filter(|_| is_waiting && !self.offers_seat())
    }

    pub(super) fn goes_on_unattended(&self) -> bool {
        self.link().is_some() && self.view.as_ref().is_some_and(|view| view.can.resign)
    }

    /// The game, once it is over.
    pub(super) fn record(&self) -> Result<Record, String> {
        let view = self.view.as_ref().filter(|view| view.status == Status::Finished);
        let view = view.ok_or("a game can be analysed once it is over")?;
        let mut record = Record::new(self.positions[0].clone());
        for seat in &view.seats {
            record.tags_mut().set(seat.color.0.id(), seat.name.as_deref().unwrap_or("?"));
        }
        let mut node = NodeId::ROOT;
        for ply in &view.plies {
            let read: Result<Ply, _> = parse_ply(record.position(node), &ply.san);
            let ply = read.map_err(|why| why.to_string())?;
            node = record.add(node, ply).map_err(|why| why.to_string())?;
        }
        let outcome = view.outcome.as_ref();
        record.set_outcome(
            outcome.map(|end| Outcome {
                winner: end.winner.map(|color| color.0),
                reason: end.reason.0,
            }),
        );
        Ok(record)
    }

    /// Stops the clocks of a game on this machine, and says how to come back.
    pub(super) fn leave(mut self, shared: &mut Shared) -> Option<String> {
        let is_unfinished = self.view.as_ref()?.outcome.is_none();
        match &mut self.source {
            Source::Local(local) => {
                shared.notice = None;
                let saved = local.save(shared).map(|path| format!("Saved in {}", path.display()));
                saved.or_else(|| shared.notice.clone())
            }
            Source::Online(connection) => is_unfinished
                .then(|| format!("To return: vorchess tui --join '{}'", connection.link.public())),
        }
    }
}
