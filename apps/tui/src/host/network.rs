//! The tasks that speak with a server.

use vorchess_client::{Account, GameMessage, Link, LobbyMessage, News, Seeking, Server};
use vorchess_client::{Signals, TournamentLink, Trouble, keep_trying, new_secret};
use vorchess_protocol::Code;
use vorchess_table::Status;

use crate::task::{Games, Joining, Listing, Reply, Request};

type Replies<'a> = &'a dyn Fn(Reply);

/// Keeps a connection up for as long as it is wanted. Every `attempt` is given the same secret, so
/// that a lost answer loses nothing.
fn keep_up(
    signals: &Signals,
    reply: Replies,
    mut attempt: impl FnMut(&str) -> Result<(), Trouble>,
) {
    let interrupted = |why| reply(Reply::Interrupted(why));
    let ended = new_secret().and_then(|it| keep_trying(signals, interrupted, || attempt(&it)));
    ended.err().into_iter().for_each(|why| reply(Reply::Failed(why.to_string())));
}

pub(super) fn attend(
    mut link: Link,
    mut joining: Option<Joining>,
    signals: &Signals,
    reply: Replies,
) {
    keep_up(signals, reply, |secret| {
        if let Some(joining) = &joining {
            take_seat(&mut link, joining, secret, reply)?;
        }
        joining = None;
        link.socket(link.token.is_none())?.converse(signals, |news| {
            reply(match news {
                News::Message(GameMessage::View(view)) => Reply::View(view),
                News::Message(GameMessage::Company { seats }) => Reply::Company(seats),
                News::Message(GameMessage::Error { error }) => Reply::Refused(error.message),
                News::Stalled => Reply::Stalled,
                News::Recovered => Reply::Recovered,
            });
        })
    });
}

fn take_seat(
    link: &mut Link,
    joining: &Joining,
    secret: &str,
    reply: Replies,
) -> Result<(), Trouble> {
    let Joining { name, account, knows_house_rules } = joining;
    if !knows_house_rules {
        let as_account = Link { token: account.clone(), ..link.clone() };
        let view = as_account.view()?;
        if !view.you.is_empty() {
            *link = as_account;
            link.token.iter().for_each(|token| reply(Reply::Seated(token.clone())));
            return Ok(());
        } else if view.status == Status::Waiting && !view.house.is_empty() {
            reply(Reply::HouseRulesFirst);
            return Ok(());
        }
    }
    link.token = link.join(name, secret, account.as_deref())?;
    link.token.iter().for_each(|token| reply(Reply::Seated(token.clone())));
    Ok(())
}

pub(super) fn seek(
    server: &Server,
    account: Option<&str>,
    seeking: &Seeking,
    signals: &Signals,
    reply: Replies,
) {
    keep_up(signals, reply, |secret| {
        server.enter_lobby(account.unwrap_or(secret), Some(seeking))?.converse(signals, |news| {
            match news {
                News::Message(LobbyMessage::Lobby { online }) => reply(Reply::Online(online)),
                News::Message(LobbyMessage::Seated(seat)) => reply(begun(seat.link(server))),
                News::Message(LobbyMessage::Error { error }) => reply(Reply::Failed(error.message)),
                _ => {}
            }
        })
    });
}

fn begun(link: Result<Link, Trouble>) -> Reply {
    link.map_or_else(|why| Reply::Failed(why.to_string()), Reply::Begun)
}

pub(super) fn follow(
    link: &TournamentLink,
    mut token: Option<String>,
    mut entering: Option<String>,
    signals: &Signals,
    reply: Replies,
) {
    keep_up(signals, reply, |secret| {
        match entering.as_ref().map(|name| link.enter(name, secret)) {
            Some(Ok(given)) => reply(Reply::Seated(token.insert(given).clone())),
            Some(Err(Trouble::Refused { message, .. })) => reply(Reply::Refused(message)),
            Some(Err(trouble)) => return Err(trouble),
            None => {}
        }
        entering = None;
        link.follow(token.as_deref(), signals, |event| reply(Reply::Tournament(event.into())))
    });
}

pub(super) fn list(listing: &Listing, reply: Replies) {
    let games = match listing {
        Listing::Public(server) => server.get("/lobby", None).map(Games::Public),
        Listing::Own { server, seats, account } => own_games(server, seats, account.as_ref()),
    };
    reply(games.map_or_else(|why| Reply::Failed(why.to_string()), Reply::Games));
    reply(Reply::Done);
}

fn own_games(server: &Server, seats: &[Link], account: Option<&Account>) -> Result<Games, Trouble> {
    let mut ids = Vec::new();
    if let Some(account) = account {
        ids.extend(server.games_of(account, true)?);
        ids.extend(server.games_of(account, false)?);
    }
    ids.extend(seats.iter().map(|seat| seat.game.clone()));
    let mut seen = std::collections::BTreeSet::new();
    ids.retain(|id| seen.insert(id.clone()));
    server.summaries(&ids).map(Games::Own)
}

pub(super) fn ask(request: Request) -> Reply {
    let answer = match request {
        Request::Create { server, game, account } => {
            return begun(server.create(&game, account.as_deref()));
        }
        Request::Claim { link, draw } => link.claim(draw).map(|()| Reply::Done),
        Request::SignIn { server, name, password } => {
            server.sign_in(&name, &password).map(|account| Reply::SignedIn(server, Some(account)))
        }
        Request::SignOut { server, token } => match server.delete("/sessions", &token) {
            Err(Trouble::Refused { code, .. }) if code == Code::NoToken.id() => Ok(()),
            ended => ended,
        }
        .map(|()| Reply::SignedIn(server, None)),
    };
    answer.unwrap_or_else(|why| Reply::Failed(why.to_string()))
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader, Read};
    use std::net::TcpListener;
    use std::thread;

    use vorchess_client::Remote;

    use super::*;

    fn ann(knows_house_rules: bool) -> Option<Joining> {
        Some(Joining { name: "Ann".to_owned(), account: None, knows_house_rules })
    }

    #[test]
    fn both_clients_begin_tls_for_an_https_link() {
        const TLS_HANDSHAKE: u8 = 22;
        for joining in [ann(false), None] {
            let listener = TcpListener::bind("127.0.0.1:0").unwrap();
            let link = format!("https://{}/g/abcdefgh", listener.local_addr().unwrap());
            let server = thread::spawn(move || {
                let mut first = [0];
                listener.accept().unwrap().0.read_exact(&mut first).map(|()| first[0])
            });
            let (_, signals) = Remote::pair();
            attend(link.parse().unwrap(), joining, &signals, &drop);
            assert_eq!(server.join().unwrap().unwrap(), TLS_HANDSHAKE);
        }
    }

    #[test]
    fn a_join_whose_answer_is_lost_is_repeated_with_the_same_secret() {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let link = format!("http://{}/g/abcdefgh", listener.local_addr().unwrap());
        let (remote, signals) = Remote::pair();
        let server = thread::spawn(move || {
            let _closed_at_the_end = remote;
            [(); 2].map(|()| {
                let request = BufReader::new(listener.accept().unwrap().0).split(b'}').next();
                let request = String::from_utf8(request.unwrap().unwrap()).unwrap();
                request.rsplit_once("\"secret\":").unwrap().1.to_owned()
            })
        });
        attend(link.parse().unwrap(), ann(true), &signals, &drop);
        let [first, second] = server.join().unwrap();
        assert_eq!((first.len(), &first), (34, &second));
    }
}
