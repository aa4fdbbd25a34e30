//! Waiting for a game: by a seek, or by a challenge that the seek would have met.

use std::time::{Duration, Instant};

use miette::{IntoDiagnostic, Result, bail};
use vorchess_client::{Challenge, Link, LobbyMessage, Seeking, Server, Wish};
use vorchess_protocol::{Code, Problem};

use super::connection::Connection;
use crate::output::note;

/// A seek that has ended without a game is made again after this.
const PAUSE: Duration = Duration::from_secs(5);

pub(super) fn find_game(server: &Server, token: &str, seeking: &Seeking) -> Result<Link> {
    note!("Looking for a game on {server}.");
    let lobby = Connection::open({
        let (server, token, seeking) = (server.clone(), token.to_owned(), seeking.clone());
        move || server.enter_lobby(&token, Some(&seeking))
    });
    let (mut seek_ended, mut chosen) = (None::<Instant>, None::<Challenge>);
    loop {
        match lobby.next(PAUSE)?.map(|(message, _)| message) {
            Some(LobbyMessage::Seated(seat)) => return seat.link(server).into_diagnostic(),
            Some(LobbyMessage::Error { error }) if may_pass(&error) => {
                note!("Trying again: {}", error.message);
                seek_ended = Some(Instant::now());
            }
            Some(LobbyMessage::Error { error }) => bail!("the server refuses: {}", error.message),
            Some(LobbyMessage::Challenges { incoming }) => {
                let (fit, unfit): (Vec<_>, _) =
                    incoming.into_iter().partition(|challenge| suits(challenge, seeking));
                for challenge in unfit {
                    note!("Declining {}, who asks for another game.", challenge.from.name);
                    // If this is lost, the challenge lapses by itself.
                    let _ = server.decline(&challenge, token);
                }
                chosen = fit.into_iter().next();
                if chosen.is_some() {
                    // The seek goes first, or both might give a game.
                    lobby.remote.send(&Seeking { wishes: Vec::new(), ..seeking.clone() });
                }
            }
            Some(LobbyMessage::Seeking { wishes }) => {
                seek_ended = wishes.is_empty().then(Instant::now);
                if let Some(challenge) = chosen.take_if(|_| wishes.is_empty()) {
                    match server.accept(&challenge, token, true) {
                        Ok(link) => return Ok(link),
                        Err(why) => {
                            note!("The challenge of {} is lost: {why}", challenge.from.name);
                        }
                    }
                }
            }
            Some(LobbyMessage::Lobby { .. }) | None => {}
        }
        if seek_ended.take_if(|at| at.elapsed() >= PAUSE).is_some() {
            lobby.remote.send(seeking);
        }
    }
}

fn may_pass(problem: &Problem) -> bool {
    [Code::RateLimited, Code::Unavailable, Code::Internal]
        .iter()
        .any(|code| code.id() == problem.code)
}

/// A game with no clock, or with days for a move, would keep the bot from everybody else.
fn suits(challenge: &Challenge, seeking: &Seeking) -> bool {
    let asked = &challenge.terms;
    let pace = |wish: &Wish| wish.clock?.time_control().ok();
    let is_met = |wish: &Wish| {
        let rules = |wish: &Wish| vorchess_protocol::ruleset(wish.variant, &wish.house).ok();
        (rules(wish), wish.rated) == (rules(asked), asked.rated)
            && (wish.any_clock || pace(wish) == pace(asked))
    };
    asked.clock.is_some_and(|clock| clock.initial_ms.is_some())
        && (seeking.bots || !challenge.from.bot)
        && seeking.wishes.iter().any(is_met)
}
