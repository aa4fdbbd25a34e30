//! The test is the server here. The command's own tests use a real one.

use std::time::Duration;

use vorchess_client::Signals;
use vorchess_core::{Player, Position};
use vorchess_table::{Action, Occupant, OfferKind, Table, Terms, TimeControl, Viewer};

use super::*;
use crate::Link;
use crate::task::Reply;

const LINK: &str = "http://localhost:8081/#/game/abc";

struct Server {
    table: Table,
    task: u64,
    link: Link,
    name: Option<String>,
    signals: Signals,
    sent: u32,
}

impl Server {
    fn accept(rig: &mut Rig) -> Server {
        let task = rig.app.shared.tasks.waiting.pop().unwrap();
        let Job::Connect { link, joining, signals } = task.job else { panic!() };
        let name = joining.map(|joining| joining.name);
        let terms = Terms::new(Position::new(Variant::VorChess), TimeControl::Unlimited);
        let seats = [(Player::White, "Ann"), (Player::Black, "Bo")];
        let seats = seats.map(|(player, name)| (player, Occupant::human(name).unwrap()));
        let table = Table::with_seats(terms, seats, 0).unwrap().0;
        Server { table, task: task.id, link, name, signals, sent: 0 }
    }

    /// Takes Black's actions, then White's, and sends what has changed.
    fn serve<'a>(&mut self, rig: &'a mut Rig, whites: Option<Action>) -> &'a mut Rig {
        while let Some(sent) = self.signals.take_sent() {
            let action: Action = serde_json::from_str(&sent).unwrap();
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
    assert!(server.signals.is_closed_within(Duration::ZERO));
    let mut next = Server::accept(&mut rig);
    assert_eq!((next.link.game.as_str(), next.link.token.as_deref()), ("next", Some("secret")));
    assert_eq!(next.serve(&mut rig, None).moves(), "");
}

#[test]
fn the_bell_and_the_title_call_for_a_move_or_an_answer() {
    let call = |rig: &mut Rig| (rig.app.shared.effects.pop().is_some(), rig.app.title());
    let mut rig = Rig::new(Start::Join(LINK.parse().unwrap()));
    let mut server = Server::accept(&mut rig);
    assert_eq!(call(server.serve(&mut rig, None)), (false, "vorchess".into()));
    assert_eq!(call(server.serve(&mut rig, mv("e4"))), (true, "Your move - vorchess".into()));
    assert_eq!(call(server.serve(rig.play("l4"), None)), (false, "vorchess".into()));
    let offered = call(server.serve(&mut rig, offer(OfferKind::Draw)));
    assert_eq!(offered, (true, "Draw offered - vorchess".into()));
    rig.app.shared.preferences.no_bell = true;
    assert!(!call(server.serve(&mut rig, mv("d4"))).0);
}

#[test]
fn a_game_is_claimed_once_the_opponent_has_been_gone_for_long_enough() {
    let mut rig = Rig::new(Start::Join(LINK.parse().unwrap()));
    let mut server = Server::accept(&mut rig);
    let gone = serde_json::json!([{"color": "white", "present": false, "claim_in_ms": 30_000}]);
    let gone = Reply::Company(serde_json::from_value(gone).unwrap());
    server.serve(&mut rig, None).input(Input::Reply(server.task, gone)).shows("White is away");
    rig.wait(1000).shows("claim in 29 s").keys("o").shows("long enough").wait(29_000).keys("ow");
    let asked = rig.app.shared.tasks.waiting.pop().unwrap().job;
    assert!(matches!(asked, Job::Ask(crate::task::Request::Claim { draw: false, .. })));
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
fn a_move_is_on_its_way_until_the_server_has_it() {
    let mut rig = Rig::new(Start::Join(LINK.parse().unwrap()));
    let mut server = Server::accept(&mut rig);
    let task = server.task;
    let tell = |rig: &mut Rig, reply| rig.input(Input::Reply(task, reply)).screen();
    server.serve(&mut rig, mv("e4"));
    assert!(!tell(&mut rig, Reply::Stalled).contains("Your move"));
    rig.shows("not answering").click("l2 l4").shows("nothing was sent");
    assert!(tell(&mut rig, Reply::Recovered).contains("Your move"));

    assert!(!rig.click("l2 l4").shows("Sending l4").screen().contains("Your move"));
    rig.click("m2 m4").shows("l4 is still on its way");
    assert_eq!(server.serve(&mut rig, mv("d4")).shows("Your move").moves(), "e4 l4 d4");

    rig.click("m2 m4");
    server.signals.take_sent().unwrap();
    tell(&mut rig, Reply::Interrupted("the connection was lost".to_owned()));
    server.serve(&mut rig, None).shows("Sending m4");
    assert_eq!(server.serve(&mut rig, None).moves(), "e4 l4 d4 m4");
    assert!(!tell(&mut rig, Reply::Refused("too late".to_owned())).contains("late"));
}

#[test]
fn two_people_at_one_computer_each_get_their_own_seat() {
    let join = |rig: Rig, name: Option<&str>| {
        let mut options = options(rig.home.path(), Start::Join(LINK.parse().unwrap()));
        options.name = name.map(str::to_owned);
        let mut rig = Rig::with(options, rig.home, NEW_YEAR);
        // The test's tokens are the names of their holders.
        while !rig.app.shared.tasks.waiting.is_empty() {
            let server = Server::accept(&mut rig);
            let holder = server.link.token.or(server.name.clone()).unwrap();
            let seats: &[Player] = match holder.as_str() {
                "Ann" => &[Player::White],
                "Bo" => &[Player::Black],
                _ => &[],
            };
            if server.name.is_some() && !seats.is_empty() {
                rig.input(Input::Reply(server.task, Reply::Seated(holder)));
            }
            let view = server.table.view(&Viewer::new(seats), 0);
            rig.input(Input::Reply(server.task, Reply::View(view.into())));
        }
        rig
    };
    let mut rig = Rig::new(Start::Menu);
    for (name, army, said) in [
        (Some("Ann"), Some(Player::White), "Your move"),
        (Some("Bo"), Some(Player::Black), "White to move"),
        (Some("ann"), Some(Player::White), "Your move"),
        (Some("Cy"), None, "No seat is free"),
        (None, Some(Player::White), "You are playing as Ann"),
    ] {
        rig = join(rig, name);
        let view = rig.shows(said).app.play().unwrap().view.as_ref().unwrap();
        assert_eq!(view.you.first().map(|color| color.0), army, "{name:?}");
    }
}

#[test]
fn the_invitation_has_a_line_to_itself() {
    let link = "https://games.a-chess-club-with-a-long-name.example/vorchess/#/game/Xk3f9Qw2Lm7p";
    for variant in Variant::ALL {
        let mut rig = Rig::new(Start::Join(link.parse().unwrap()));
        let task = Server::accept(&mut rig).task;
        let terms = Terms::new(Position::new(variant), TimeControl::Unlimited);
        let seats = [(Player::White, Occupant::human("Ann").unwrap())];
        let table = Table::with_seats(terms, seats, 0).unwrap().0;
        let view = table.view(&Viewer::new(&[Player::White]), 0);
        rig.input(Input::Reply(task, Reply::View(view.into()))).shows("Waiting for players");
        assert_eq!(rig.screen().lines().last(), Some(link));
        rig.resize(40, 16);
    }
}

#[test]
fn links() {
    let link: Link =
        " <HTTPS://example.org/club/index.html?x=1#/game/a-1/seat/t_2/> ".parse().unwrap();
    assert_eq!(link.public(), "https://example.org/club/#/game/a-1");
    assert_eq!(link.token.as_deref(), Some("t_2"));
    for bad in
        ["", "abc", "ftp://example.org/g/a", "http://example.org/g/", "http:///g/a", "x/g/a b"]
    {
        assert!(bad.parse::<Link>().is_err(), "{bad}");
    }
}
