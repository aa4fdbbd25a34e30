//! A game being played or watched. Whether it is here or on a server, the screen shows its view.

use vorchess_core::{Move, Outcome, Player, Ply, Position, Square};
use vorchess_notation::pgn::{NodeId, Record};
use vorchess_notation::{fen, parse_ply};
use vorchess_protocol::{MoveView, ruleset};
use vorchess_table::{OfferKind, Status, Timestamp, View, Viewer};

use super::connection::{Connection, Trouble};
use super::hint::Hint;
use super::local::Local;
use super::shared::Shared;
use crate::task::{Reply, Ticket};

/// Someone who has waited this long for the computer may have looked away.
const LONG_WAIT_MS: u64 = 5000;

pub(super) enum Source {
    Local(Box<Local>),
    Online(Box<Connection>),
}

pub(crate) struct Play {
    pub(super) source: Source,
    /// With every ply; `None` until a server has sent one.
    pub(crate) view: Option<View>,
    pub(super) viewed_at: Timestamp,
    /// The start, and the position after each ply.
    pub(super) positions: Vec<Position>,
    /// The earlier ply that the user is looking at.
    looking_back: Option<usize>,
    pub(super) hinting: Option<Ticket>,
    pub(super) hint: Option<Hint>,
    /// To be played as soon as it is the user's turn.
    pub(crate) premove: Option<Move>,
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
            premove: None,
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

    pub(super) fn refresh(&mut self, shared: &mut Shared) {
        let Source::Local(local) = &self.source else { return };
        let mut viewer = Viewer::new(&local.table().human_seats());
        let number = local.table().terms().games_before + 1;
        let seen = self.view.as_ref().filter(|view| view.game_number == number);
        viewer.since = seen.map_or(0, |view| view.seq);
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
        if old.is_some_and(|old| view.ply < old.ply) || view.status != Status::Playing {
            self.premove = None;
        }
        let may_be_away = self.connection().is_some() || shared.now > self.viewed_at + LONG_WAIT_MS;
        if may_be_away && old.is_some_and(|old| is_news(old, &view)) {
            shared.ring();
        }
        (self.view, self.viewed_at) = (Some(view), shared.now);
    }

    /// What the user is wanted for, in a few words.
    pub(super) fn call(&self) -> Option<&'static str> {
        let view = self.view.as_ref().filter(|view| view.you.len() == 1)?;
        match view.offers.iter().find(|offer| offer.yours_to_answer).map(|offer| offer.offer) {
            Some(OfferKind::Draw) => Some("Draw offered"),
            Some(OfferKind::Rematch) => Some("Rematch offered"),
            Some(_) => Some("Takeback asked"),
            None => view.can.play.then_some("Your move"),
        }
    }

    pub(super) fn awaits(&self, task: u64) -> bool {
        self.hinting.as_ref().is_some_and(|ticket| ticket.id == task)
            || match &self.source {
                Source::Local(local) => local.awaits(task),
                Source::Online(connection) => connection.ticket.id == task,
            }
    }

    pub(super) fn receive(&mut self, task: u64, reply: Reply, shared: &mut Shared) {
        match (&mut self.source, reply) {
            (Source::Local(local), Reply::Act(action)) => {
                local.computer_acts(task, &action, shared);
                self.refresh(shared);
            }
            (_, Reply::Hint(hint)) => (self.hinting, self.hint) = (None, Some(Hint::new(&hint))),
            (Source::Online(connection), reply) => {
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

    pub(super) fn connection(&self) -> Option<&Connection> {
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

    /// The move that led to the position shown.
    pub(super) fn arrival(&self) -> Option<&MoveView> {
        self.view.as_ref()?.plies[..self.ply()].iter().rev().find_map(|ply| ply.played.as_ref())
    }

    pub(super) fn hint(&self) -> Option<&Hint> {
        self.hint.as_ref().filter(|_| self.looking_back.is_none())
    }

    pub(super) fn may_premove(&self) -> bool {
        self.looking_back.is_none() && self.view.as_ref().is_some_and(|it| !it.premoves.is_empty())
    }

    /// Where the man on a space may be able to go when the user's turn comes.
    pub(super) fn premoves_from(&self, from: Square) -> impl Iterator<Item = Square> {
        let all = self.view.iter().filter(|_| self.may_premove()).flat_map(|view| &view.premoves);
        all.filter(move |targets| targets.from.0 == from).flat_map(|it| &it.to).map(|to| to.0)
    }

    pub(super) fn is_over(&self) -> bool {
        self.view.as_ref().is_some_and(|view| view.status == Status::Finished)
    }

    /// The user's army, if they have just one.
    pub(super) fn sole_army(&self) -> Option<Player> {
        self.own_army().filter(|_| !self.is_hot_seat())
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

    pub(super) fn finished_record(&self) -> Result<Record, String> {
        if self.is_over() {
            self.record()
        } else {
            Err("a game can be analysed once it is over".into())
        }
    }

    /// The game so far.
    pub(super) fn record(&self) -> Result<Record, String> {
        if let Source::Local(local) = &self.source {
            return Ok(local.record().clone());
        }
        let view = self.view.as_ref().ok_or("there is no game yet")?;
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

/// Whether a player would want to be called to the board for the change from one view to the next.
fn is_news(old: &View, new: &View) -> bool {
    let asked = |view: &View| view.offers.iter().filter(|offer| offer.yours_to_answer).count();
    let has_turn_come = new.can.play && (!old.can.play || old.ply + 1 < new.ply);
    let is_unexpected = old.status != new.status && !old.can.play;
    new.you.len() == 1 && (has_turn_come || is_unexpected || asked(new) > asked(old))
}
