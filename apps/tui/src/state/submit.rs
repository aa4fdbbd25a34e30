//! Acting on a typed line.

use vorchess_client::{Server, TournamentLink};
use vorchess_notation::{fen, long, parse_move};
use vorchess_saves::AskedRules;
use vorchess_table::Occupant;

use super::app::App;
use super::command::Command;
use super::connection::Connection;
use super::editor::Editor;
use super::list::{Feed, List};
use super::prompt::{self, Prompt, Purpose};
use super::screen::Screen;
use crate::error::Error;
use crate::task::Request;

impl App {
    /// A line that is refused stays, to be corrected.
    pub(super) fn submit(&mut self, prompt: Prompt) {
        if let Err(why) = self.obey(&prompt.purpose, &prompt.text) {
            self.shared.tell(why);
            self.prompt = Some(prompt);
        }
    }

    fn obey(&mut self, purpose: &Purpose, typed: &str) -> Result<(), Error> {
        let (shared, text) = (&mut self.shared, typed.trim());
        match (purpose, self.screens.last_mut()) {
            (Purpose::Comment, Some(Screen::Review(review))) => review.comment(text),
            _ if text.is_empty() => {}
            (Purpose::Move(_), _) => self.obey_on_board(text)?,
            (Purpose::File, _) if fen::looks_like_fen(text) && !prompt::path(text).exists() => {
                let editor = Editor::new(shared.preferences.ruleset(), Some(text));
                self.open(Screen::Editor(editor.map_err(Error::new)?.into()));
            }
            (Purpose::File, _) => {
                let list = List::of_file(&prompt::path(text), AskedRules::default(), shared)?;
                self.open(Screen::List(list));
            }
            (Purpose::Link, _) if let Ok(link) = text.parse::<TournamentLink>() => {
                let list = List::of_tournament(link, shared);
                self.open(Screen::List(list));
            }
            (Purpose::Link, _) => {
                let connection = Connection::join(text.parse().map_err(Error::new)?, shared);
                self.open_online(connection);
            }
            (Purpose::SaveAs, Some(Screen::Review(review))) => {
                let path = review.save(prompt::path(text))?;
                shared.tell(format!("saved in {}.", path.display()));
            }
            (Purpose::Export, _) => shared.export_progress(&prompt::path(text))?,
            (Purpose::Import, _) => shared.import_progress(&prompt::path(text))?,
            (Purpose::Server, _) => {
                let server: Server = text.parse().map_err(Error::new)?;
                shared.change_preferences(|chosen| chosen.server = Some(server.to_string()));
            }
            (Purpose::Name, _) => {
                Occupant::human(text).map_err(Error::new)?;
                shared.change_preferences(|chosen| text.clone_into(&mut chosen.name));
            }
            (Purpose::Entrant, Some(Screen::List(List { feed: Feed::Tournament(event), .. }))) => {
                if shared.preferences.given_name().is_empty() && Occupant::human(text).is_ok() {
                    shared.change_preferences(|chosen| text.clone_into(&mut chosen.name));
                }
                event.enter(text, shared);
            }
            (Purpose::Account, _) => {
                self.prompt = Some(Prompt::filled(Purpose::Password(text.to_owned()), ""));
            }
            (Purpose::Password(name), _) => {
                let server = shared.preferences.server().ok_or(Error::new("no server is set"))?;
                let (name, password) = (name.clone(), typed.to_owned());
                shared.request(Request::SignIn { server, name, password });
            }
            (Purpose::Search | Purpose::Comment | Purpose::SaveAs | Purpose::Entrant, _) => {}
        }
        Ok(())
    }

    fn obey_on_board(&mut self, text: &str) -> Result<(), Error> {
        let named = self.place().commands().find(|entry| entry.word.eq_ignore_ascii_case(text));
        if let Some(command) = named.map(|it| it.command).or((text == "q").then_some(Command::Quit))
        {
            self.run(command);
            return Ok(());
        }
        match self.screens.last_mut() {
            Some(Screen::Editor(editor)) => return editor.obey(text),
            Some(Screen::Play(play)) if play.may_premove() => {
                let turn = play.may_move().err().unwrap_or_default();
                let advice = format!("{turn}; type a premove as from and to, such as e2e4");
                return play.set_premove(long::parse(text).ok_or(Error::new(advice))?);
            }
            _ => self.may_move().map_err(Error::new)?,
        }
        let position = self.position().ok_or(Error::new("there is no game yet"))?;
        let mv = parse_move(position, text).map_err(|error| match error.hint() {
            Some(hint) => Error::new(format!("{error}; {hint}")),
            None => Error::new(error),
        })?;
        self.make_move(mv);
        Ok(())
    }
}
