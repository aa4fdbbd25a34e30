//! The test is the server here. The command's own tests use a real one.

use std::sync::mpsc::Receiver;

use vorchess_core::{Player, Position};
use vorchess_table::{Action, Occupant, OfferKind, Table, Terms, TimeControl, Viewer};

use super::*;
use crate::Link;
use crate::state::{Reply, Signal};

const LINK: &str = "http://localhost:8081/#/game/abc";

struct Server {
    table: Table,
    task: u64,
    link: Link,
    name: Option<String>,
    signals: Receiver<Signal>,
    sent: u32,
}

impl Server {
    fn accept(rig: &mut Rig) -> Server {
        let task = rig.app.shared.tasks.waiting.pop().unwrap();
        let Job::Connect { link, name, signals: (_, signals) } = task.job else { panic!() };
        let terms = Terms::new(Position::new(Variant::VorChess), TimeControl::Unlimited);
        let seats = [(Player::White, "Ann"), (Player::Black, "Bo")];
        let seats = seats.map(|(player, name)| (player, Occupant::human(name).unwrap()));
        let table = Table::with_seats(terms, seats, 0).unwrap().0;
        Server { table, task: task.id, link, name, signals, sent: 0 }
    }

    /// Takes Black's actions, then White's, and sends what has changed.
    fn serve<'a>(&mut self, rig: &'a mut Rig, whites: Option<Action>) -> &'a mut Rig {
        while let Ok(Signal::Send(action)) = self.signals.try_recv() {
            self.table.act(&[Player::Black], &action, 0).unwrap();
        }
        whites.iter().for_each(|action| _ = self.table.act(&[Player::White], action, 0).unwrap());
        let mut viewer = Viewer::new(&[Player::Black]);
        viewer.since = std::mem::replace(&mut self.sent, self.table.seq());
        rig.input(Input::Reply(self.task, Reply::View(self.table.view(&viewer, 0).into())))
    }
}

fn mv(text: &str) -> Option<Action> {
    Some(Action::Move { text: text.to_owned(), seq: None })
}

fn offer(offer: OfferKind) -> Option<Action> {
    Some(Action::Offer { offer, seq: None })
}

#[test]
fn moves_offers_and_a_rematch() {
    let mut rig = Rig::new(Start::Menu);
    rig.paste(LINK).keys("\n").shows("Connecting");
    let mut server = Server::accept(&mut rig);
    rig.input(Input::Reply(server.task, Reply::Seated("secret".to_owned())));
    server.serve(&mut rig, mv("e4")).shows("Your move").click("l2 l4");
    server.serve(&mut rig, mv("d4")).keys("t").shows("no hints online");
    server.serve(&mut rig, offer(OfferKind::Takeback)).shows("White asks for a takeback").keys("y");
    assert_eq!(server.serve(&mut rig, None).moves(), "e4 l4");
    rig.keys("q").shows("The game goes on without you").keys("n");
    server.serve(&mut rig, Some(Action::Resign { seq: None })).shows("Black wins").keys("g");
    server.serve(&mut rig, offer(OfferKind::Rematch));
    server.table.apply(&server.table.continued_in("next", 0)).unwrap();
    server.serve(&mut rig, None);
    assert!(matches!(server.signals.try_recv(), Ok(Signal::Close)));
    let mut next = Server::accept(&mut rig);
    assert_eq!((next.link.game.as_str(), next.link.token.as_deref()), ("next", Some("secret")));
    assert_eq!(next.serve(&mut rig, None).moves(), "");
}

#[test]
fn the_public_link_leads_back_to_the_seat() {
    let mut rig = Rig::new(Start::Join(LINK.parse().unwrap()));
    let server = Server::accept(&mut rig);
    assert_eq!(server.name.as_deref(), Some("Anonymous"));
    rig.input(Input::Reply(server.task, Reply::Seated("secret".to_owned())));
    let mut rig = rig.restart(Start::Join("localhost:8081/g/abc".parse().unwrap()));
    let server = Server::accept(&mut rig);
    assert_eq!((server.name, server.link.token.as_deref()), (None, Some("secret")));
    let server = Server::accept(&mut rig.restart(Start::Watch(LINK.parse().unwrap())));
    assert_eq!((server.name, server.link.token), (None, None));
}

#[test]
fn links() {
    let link: Link =
        " <HTTPS://example.org/club/index.html?x=1#/game/a-1/seat/t_2/> ".parse().unwrap();
    assert_eq!(link.api("/join"), "https://example.org/club/api/v1/games/a-1/join");
    assert_eq!(link.token.as_deref(), Some("t_2"));
    for bad in
        ["", "abc", "ftp://example.org/g/a", "http://example.org/g/", "http:///g/a", "x/g/a b"]
    {
        assert!(bad.parse::<Link>().is_err(), "{bad}");
    }
}
