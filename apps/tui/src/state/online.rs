//! Finding, creating and opening games on a server.

use vorchess_client::{Link, Server, Wish};
use vorchess_notation::fen;
use vorchess_protocol::house_ids;
use vorchess_table::{ClockSpec, NewGame, SeatRequest};

use super::app::App;
use super::connection::Connection;
use super::list::List;
use super::menu::Item;
use super::play::Play;
use super::prompt::{Prompt, Purpose};
use super::screen::Screen;
use super::seek::Seek;
use crate::error::Error;
use crate::task::{Listing, Reply, Request};

impl App {
    /// Does what an item of the menu's online section says.
    pub(super) fn go_online(&mut self, item: Item) {
        let shared = &mut self.shared;
        let Some(server) = shared.preferences.server() else {
            shared.tell("which server? Give its address first.");
            return self.prompt = Some(Prompt::filled(Purpose::Server, ""));
        };
        let account = shared.account(&server).cloned();
        let list = match (item, account) {
            (Item::Seek, _) if self.seek.is_some() => return self.seek = None,
            (Item::Seek, account) => {
                let chosen = &shared.preferences;
                let wish = Wish {
                    variant: Some(chosen.variant),
                    house: house_ids(chosen.ruleset().house_rules()),
                    clock: ClockSpec::new(chosen.clock),
                    rated: chosen.rated && account.is_some(),
                    ..Wish::default()
                };
                return self.seek = Some(Seek::new(server, wish, !chosen.no_bots, shared));
            }
            (Item::Create, _) => {
                let created = self.create_game(server);
                self.shared.report(created);
                return;
            }
            (Item::Account, Some(account)) => {
                return shared.request(Request::SignOut { server, token: account.token });
            }
            (Item::Account, None) => {
                return self.prompt = Some(Prompt::filled(Purpose::Account, ""));
            }
            (Item::OwnGames, account) => {
                let seats = shared.store.seats_on(&server);
                List::of_server("My games", Listing::Own { server, seats, account }, shared)
            }
            _ => List::of_server("Lobby", Listing::Public(server), shared),
        };
        self.open(Screen::List(list));
    }

    fn create_game(&mut self, server: Server) -> Result<(), Error> {
        let shared = &mut self.shared;
        let odds = shared.start_at_odds()?;
        let chosen = &shared.preferences;
        let mut seat = SeatRequest::default();
        (seat.name, seat.color) = (Some(chosen.name.clone()), chosen.side());
        let mut game = NewGame::default();
        (game.variant, game.house) =
            (Some(chosen.variant), house_ids(chosen.ruleset().house_rules()));
        (game.clock, game.seats) = (ClockSpec::new(chosen.clock), vec![seat]);
        (game.fen, game.public) = (odds.as_ref().map(fen::write), chosen.public);
        let account = shared.account_token(&server);
        shared.request(Request::Create { server, game: game.into(), account });
        Ok(())
    }

    pub(super) fn hear_of_seek(&mut self, reply: Reply) {
        let Some(seek) = &mut self.seek else { return };
        match reply {
            Reply::Online(count) => seek.company = Some(Ok(count)),
            Reply::Interrupted(why) => seek.company = Some(Err(why)),
            other => {
                self.seek = None;
                self.hear_of_request(other);
            }
        }
    }

    pub(super) fn hear_of_request(&mut self, reply: Reply) {
        self.shared.notice = None;
        match reply {
            Reply::Begun(link) => self.begin_online(link),
            Reply::SignedIn(server, account) => self.shared.keep_account(&server, account),
            Reply::Failed(why) => self.shared.tell(why),
            _ => {}
        }
    }

    /// Goes to a game that has begun, whatever the user was doing. A game on this machine is saved
    /// and closed, so that its clocks stop.
    pub(super) fn begin_online(&mut self, link: Link) {
        let is_shown = |play: &Play| play.link() == Some(link.public());
        if self.play().is_some_and(is_shown) {
            return;
        }
        if self.play().is_some_and(|play| !play.goes_on_unattended())
            && let Some(Screen::Play(play)) = self.screens.pop()
        {
            play.leave(&mut self.shared);
        }
        self.shared.ring();
        let connection = Connection::join(link, &mut self.shared);
        self.open_online(connection);
    }

    pub(super) fn open_online(&mut self, connection: Connection) {
        self.open(Screen::Play(Play::online(connection).into()));
    }
}
