//! One game, from the seat to the result.

use std::fmt;
use std::time::{Duration, Instant};

use miette::{IntoDiagnostic, Result, miette};
use serde::Serialize;
use vorchess_client::{GameMessage, Link, Presence};
use vorchess_core::Game;
use vorchess_notation::{fen, parse_ply};
use vorchess_protocol::Color;
use vorchess_table::{Action, OfferKind, SeatView, Status, View};

use super::connection::Connection;
use super::player::Player;
use crate::engine::matches::contestant::Clock;
use crate::output::note;

/// Kept back from the clock, for a move's way to the server.
const OVERHEAD: Duration = Duration::from_millis(100);
/// The most that an engine is told it has before the clocks start, as a first move must come soon.
const FIRST_MOVE_BANK: Duration = Duration::from_secs(20);
/// The game is looked at again after this, should an action have been refused or lost.
const PATIENCE: Duration = Duration::from_secs(2);

/// How a game ended for the bot.
#[derive(Serialize)]
pub(super) struct GameResult {
    id: String,
    link: String,
    color: Color,
    opponents: Vec<String>,
    /// `win`, `draw`, `loss` or `aborted`.
    result: &'static str,
    text: String,
}

impl GameResult {
    pub(super) fn is_finished(&self) -> bool {
        self.result != "aborted"
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let GameResult { link, color, opponents, result, text, .. } = self;
        write!(f, "{link}  {result} as {} against {}: {text}", color.0, opponents.join(" and "))
    }
}

/// The latest view, with the whole game that has led to it.
struct Seen {
    view: Box<View>,
    at: Instant,
    game: Game,
    own: Color,
    /// What has been decided about this view.
    answer: Option<Action>,
}

pub(super) fn play(link: &Link, player: &mut Player) -> Result<GameResult> {
    note!("Playing {}", link.public());
    let connection = Connection::open({
        let link = link.clone();
        move || link.socket(true)
    });
    player.begin_game()?;
    let (mut seen, mut claim_at, mut patience) = (None::<Seen>, None, PATIENCE);
    loop {
        // All that has come is read first, so that no stale view is thought about.
        match connection.next(patience)? {
            Some((GameMessage::View(view), at)) => {
                (seen, patience) = (Some(Seen::after(seen, view, at, player)?), Duration::ZERO);
                continue;
            }
            Some((GameMessage::Company { seats }, at)) => {
                let wait = |seat: &Presence| seat.claim_in_ms.filter(|_| !seat.present);
                let soonest = seats.iter().filter_map(wait).min();
                claim_at = soonest.map(|millis| at + Duration::from_millis(millis.into()));
                continue;
            }
            Some((GameMessage::Error { .. }, _)) => continue,
            None => patience = PATIENCE,
        }
        let Some(seen) = &mut seen else { continue };
        if let Some(result) = seen.result(link) {
            return Ok(result);
        }
        if seen.answer.is_none() {
            seen.answer = seen.decide(player).inspect_err(|_| give_up(link))?;
        }
        // It names its view, so it is harmless to send twice.
        seen.answer.iter().for_each(|action| connection.remote.send(action));
        if claim_at.is_some_and(|at| at <= Instant::now()) && link.claim(false).is_ok() {
            claim_at = None;
        }
    }
}

/// Spares the opponent the wait for a flag.
fn give_up(link: &Link) {
    if let Err(why) = link.act(&Action::Abort).or_else(|_| link.act(&Action::Resign { seq: None }))
    {
        note!("The game could not be resigned: {why}");
    }
}

impl Seen {
    fn after(earlier: Option<Seen>, view: Box<View>, at: Instant, player: &Player) -> Result<Seen> {
        let own = *view.you.first().ok_or_else(|| miette!("the server has given no seat"))?;
        let (mut game, answer) = match earlier {
            Some(seen) => (seen.game, seen.answer.filter(|_| seen.view.seq == view.seq)),
            None => {
                let start = fen::parse_under(player.ruleset, &view.start_fen).into_diagnostic()?;
                (Game::from_position(start), None)
            }
        };
        while game.plies().len() > view.plies_from as usize && game.undo().is_some() {}
        for ply in &view.plies {
            let ply = parse_ply(game.position(), &ply.san).into_diagnostic()?;
            game.replay(ply).into_diagnostic()?;
        }
        Ok(Seen { view, at, game, own, answer })
    }

    fn decide(&self, player: &mut Player) -> Result<Option<Action>> {
        let view = &self.view;
        if let Some(asked) = view.offers.iter().find(|offer| offer.yours_to_answer) {
            let (offer, seq) = (asked.offer, Some(view.seq));
            let agrees = offer == OfferKind::Draw && player.accepts_draw(&self.game, self.own.0);
            let answer =
                if agrees { Action::Accept { offer, seq } } else { Action::Decline { offer, seq } };
            return Ok(Some(answer));
        }
        if !view.can.play {
            return Ok(None);
        }
        let mut clocks = [None; 3];
        view.seats.iter().for_each(|seat| clocks[seat.color.0.index()] = self.clock(seat));
        Ok(Some(Action::play(player.choose(&self.game, clocks)?, view.seq)))
    }

    fn clock(&self, seat: &SeatView) -> Option<Clock> {
        let left = Duration::from_millis(seat.time_ms?.into());
        let increment = Duration::from_millis(self.view.clock?.increment_ms.unwrap_or(0).into());
        Some(match self.view.running {
            None => Clock { remaining: left.min(FIRST_MOVE_BANK), increment: Duration::ZERO },
            Some(running) if running == seat.color => {
                Clock { remaining: left.saturating_sub(self.at.elapsed() + OVERHEAD), increment }
            }
            Some(_) => Clock { remaining: left, increment },
        })
    }

    fn result(&self, link: &Link) -> Option<GameResult> {
        let view = &self.view;
        let is_out = view.seats.iter().any(|seat| seat.color == self.own && seat.out);
        let result = match (view.status, view.outcome.as_ref().map(|outcome| outcome.winner)) {
            (Status::Aborted, _) => "aborted",
            (_, None) => return None,
            (_, Some(Some(winner))) if winner == self.own => "win",
            (_, Some(None)) if !is_out => "draw",
            _ => "loss",
        };
        let others = view.seats.iter().filter(|seat| seat.color != self.own);
        Some(GameResult {
            id: link.game.clone(),
            link: link.public(),
            color: self.own,
            opponents: others.filter_map(|seat| seat.name.clone()).collect(),
            result,
            text: view.outcome_text.clone().unwrap_or_else(|| "The game was called off".to_owned()),
        })
    }
}
